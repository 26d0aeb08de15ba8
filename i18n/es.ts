<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="es" sourcelanguage="en">
<context>
<name>core/dependencies.py</name>
<message>
<source>To install, run this in a terminal, and then restart QGIS:</source>
<translation>Para instalar, ejecute esto en una terminal y luego reinicie QGIS:</translation>
</message>
<message>
<source>To install, run this in the OSGeo4W Shell, and then restart QGIS:</source>
<translation>Para instalar, ejecute esto en OSGeo4W Shell y luego reinicie QGIS:</translation>
</message>
<message>
<source>All the arithmetic</source>
<translation>Todo el cálculo numérico</translation>
</message>
<message>
<source>Searches, graphs and solvers</source>
<translation>Búsquedas, grafos y solucionadores</translation>
</message>
<message>
<source>Geometry</source>
<translation>Geometría</translation>
</message>
<message>
<source>Distances on the ellipsoid</source>
<translation>Distancias sobre el elipsoide</translation>
</message>
<message>
<source>Charts in reports</source>
<translation>Gráficos de los informes</translation>
</message>
<message>
<source>Reports</source>
<translation>Informes</translation>
</message>
<message>
<source>Reading dates</source>
<translation>Lectura de fechas</translation>
</message>
<message>
<source>Reading CSV files</source>
<translation>Lectura de archivos CSV</translation>
</message>
<message>
<source>Reading Excel workbooks, and mitigation plans</source>
<translation>Leer libros de Excel, y planes de mitigación</translation>
</message>
<message>
<source>Writing PostGIS tables</source>
<translation>Escribir tablas de PostGIS</translation>
</message>
<message>
<source>Dispatch, operational risk, shutoffs and hardening plans</source>
<translation>Despacho, riesgo operativo, cortes preventivos y planes de refuerzo</translation>
</message>
<message>
<source>Learning weights, and training fire surrogates</source>
<translation>Aprendizaje de pesos y entrenamiento de modelos sustitutos del fuego</translation>
</message>
<message>
<source>Running on a Dask cluster</source>
<translation>Ejecución en un clúster de Dask</translation>
</message>
<message>
<source>{purpose} needs the Python package {package}, which could not be loaded ({error}).</source>
<translation>{purpose} necesita el paquete de Python {package}, que no se pudo cargar ({error}).</translation>
</message>
</context>
<context>
<name>core/fire/footprints.py</name>
<message>
<source>These shapes have more than the limit of {limit:,} contacts with fuel. Shorten the reach (REACH_M), or run on a part of the layer.</source>
<translation>Estas formas superan el límite de {limit:,} contactos con el combustible. Acorte el alcance (REACH_M) o ejecute sobre una parte de la capa.</translation>
</message>
</context>
<context>
<name>core/fire/fuel_codings.py</name>
<message>
<source>class numbers, such as burn severity or Prometheus fuel types</source>
<translation>números de clase, como la severidad de quema o los tipos de combustible de Prometheus</translation>
</message>
<message>
<source>Canadian FBP fuel types</source>
<translation>tipos de combustible del FBP canadiense</translation>
</message>
<message>
<source>ESA WorldCover land cover classes</source>
<translation>clases de cobertura del suelo de ESA WorldCover</translation>
</message>
<message>
<source>Portuguese fuel models</source>
<translation>modelos de combustible portugueses</translation>
</message>
<message>
<source>NLCD land cover classes</source>
<translation>clases de cobertura del suelo de NLCD</translation>
</message>
<message>
<source>IGBP land cover classes</source>
<translation>clases de cobertura del suelo de IGBP</translation>
</message>
</context>
<context>
<name>core/fire/physical/surrogate.py</name>
<message>
<source>Choose a file written by 'Train fire surrogate'.</source>
<translation>Elija un archivo escrito por 'Entrenar un modelo sustituto del fuego'.</translation>
</message>
<message>
<source>'{path}' is not a fire surrogate: there is no such file, or it is far too large. {hint}</source>
<translation>'{path}' no es un modelo sustituto del fuego: el archivo no existe o es demasiado grande. {hint}</translation>
</message>
<message>
<source>{name} has format version {stored}, not {version}. Train it again.</source>
<translation>{name} tiene la versión de formato {stored}, no la {version}. Entrénelo de nuevo.</translation>
</message>
<message>
<source>{name} is not a fire surrogate, or is damaged. {hint}</source>
<translation>{name} no es un modelo sustituto del fuego, o está dañado. {hint}</translation>
</message>
</context>
<context>
<name>core/fire/physical/training.py</name>
<message>
<source>Training a fire surrogate</source>
<translation>Entrenar un modelo sustituto del fuego</translation>
</message>
<message>
<source>Only {count} of {runs:,} runs spread at a credible rate. Widen the ranges, or add runs.</source>
<translation>Solo {count} de {runs:,} simulaciones se propagan a una velocidad creíble. Amplíe los rangos o agregue simulaciones.</translation>
</message>
</context>
<context>
<name>core/geo/sampling.py</name>
<message>
<source>These shapes need {count:,} sample points, and the limit is {limit:,}. Run on a part of the layer, or with a larger radius.</source>
<translation>Estas formas necesitan {count:,} puntos de muestreo y el límite es {limit:,}. Ejecute con una parte de la capa o con un radio mayor.</translation>
</message>
</context>
<context>
<name>core/live/firms.py</name>
<message>
<source>it is not a table of detections</source>
<translation>no es una tabla de detecciones</translation>
</message>
<message>
<source>a row is incomplete</source>
<translation>una fila está incompleta</translation>
</message>
<message>
<source>a row has no date</source>
<translation>una fila no tiene fecha</translation>
</message>
</context>
<context>
<name>core/live/firms_countries.py</name>
<message>
<source>it is not a list of archives</source>
<translation>no es una lista de archivos</translation>
</message>
</context>
<context>
<name>core/live/modis_grid.py</name>
<message>
<source>it does not cover the place that was asked for</source>
<translation>no cubre el lugar solicitado</translation>
</message>
</context>
<context>
<name>core/parallel/dask_executor.py</name>
<message>
<source>Install this version of the plugin with pip on the scheduler and every worker, and restart them.</source>
<translation>Instale esta versión del complemento con pip en el planificador y en cada trabajador, y reinícielos.</translation>
</message>
<message>
<source>Running on a cluster</source>
<translation>Ejecutar en un clúster</translation>
</message>
<message>
<source>has no workers. Start some with 'dask worker'.</source>
<translation>no tiene trabajadores. Inicie algunos con 'dask worker'.</translation>
</message>
<message>
<source>The cluster could not do the work ({error}). Check the workers' logs and memory.</source>
<translation>El clúster no pudo hacer el trabajo ({error}). Revise los registros y la memoria de los trabajadores.</translation>
</message>
<message>
<source>{node} cannot load {module} ({error}).</source>
<translation>{node} no puede cargar {module} ({error}).</translation>
</message>
<message>
<source>A worker that joined later</source>
<translation>Un trabajador que se unió después</translation>
</message>
<message>
<source>The scheduler</source>
<translation>El planificador</translation>
</message>
<message>
<source>could not be reached ({reason}). Check the address, and that it is running.</source>
<translation>no está accesible ({reason}). Revise la dirección y que esté en marcha.</translation>
</message>
<message>
<source>was lost during the run. Start it, and run again.</source>
<translation>se perdió durante la ejecución. Inícielo y ejecute de nuevo.</translation>
</message>
<message>
<source>has lost all its workers, or stopped answering. Restart them.</source>
<translation>perdió todos sus trabajadores o dejó de responder. Reinícielos.</translation>
</message>
<message>
<source>On the cluster: {error}</source>
<translation>En el clúster: {error}</translation>
</message>
<message>
<source>{node} has another version of the plugin's code.</source>
<translation>{node} tiene otra versión del código del complemento.</translation>
</message>
<message>
<source>Worker {address}</source>
<translation>El trabajador {address}</translation>
</message>
<message>
<source>The Dask scheduler at {address} {problem}</source>
<translation>El planificador de Dask en {address} {problem}</translation>
</message>
<message>
<source>no answer</source>
<translation>sin respuesta</translation>
</message>
<message>
<source>Or leave SCHEDULER empty, to run on this machine.</source>
<translation>O deje SCHEDULER vacío para ejecutar en este equipo.</translation>
</message>
</context>
<context>
<name>core/planning/fitting.py</name>
<message>
<source>Fitting weights</source>
<translation>El ajuste de pesos</translation>
</message>
<message>
<source>Fires reach the assets in only {count} blocks of the map, and cross-validation needs {folds}. Give more years of fires or a larger area, or use a smaller BLOCK_KM.</source>
<translation>Los incendios alcanzan los activos en solo {count} bloques del mapa, y la validación cruzada necesita {folds}. Indique más años de incendios o un área mayor, o use un BLOCK_KM menor.</translation>
</message>
<message>
<source>Away from the held-out blocks there are not both assets that fires reached and assets that they did not. Give a larger area, or use a smaller RADIUS_KM or a larger BLOCK_KM.</source>
<translation>Lejos de los bloques reservados no hay a la vez activos alcanzados por incendios y activos no alcanzados. Indique un área mayor, o use un RADIUS_KM menor o un BLOCK_KM mayor.</translation>
</message>
</context>
<context>
<name>core/planning/knapsack.py</name>
<message>
<source>Planning hardening</source>
<translation>La planificación del refuerzo</translation>
</message>
</context>
<context>
<name>core/planning/poisson.py</name>
<message>
<source>A rate cannot be fitted: the count of events is 0 in every row.</source>
<translation>No se puede ajustar una tasa: el número de eventos es 0 en todas las filas.</translation>
</message>
</context>
<context>
<name>core/power/contingency/distribution_factors.py</name>
<message>
<source>Without branch {branch}, reactances cancel and flows are undefined. Check negative or tiny x_pu.</source>
<translation>Sin la rama {branch}, las reactancias se anulan y los flujos quedan indefinidos. Revise los x_pu negativos o diminutos.</translation>
</message>
</context>
<context>
<name>core/power/dispatch/program.py</name>
<message>
<source>The dispatch could not be solved ({name}). Look for extreme reactances or costs.</source>
<translation>No se pudo resolver el despacho ({name}). Busque reactancias o costos extremos.</translation>
</message>
</context>
<context>
<name>core/power/dispatch/unit_commitment.py</name>
<message>
<source>The day-ahead assessment covers {first} to {last} UTC, and these scenarios go outside it. Generate them with a START inside it, or with fewer STEPS.</source>
<translation>La evaluación del día anterior abarca de {first} a {last} UTC, y estos escenarios se salen de ella. Genérelos con un START dentro de ese período, o con menos STEPS.</translation>
</message>
</context>
<context>
<name>core/power/feeders/program.py</name>
<message>
<source>No plan was found in {seconds:g} s. Raise TIME_LIMIT_S.</source>
<translation>No se encontró ningún plan en {seconds:g} s. Aumente TIME_LIMIT_S.</translation>
</message>
</context>
<context>
<name>core/power/network/costs.py</name>
<message>
<source>is empty, and so is cost_curve. A dispatch needs a cost, even if it is 0</source>
<translation>está vacío, y cost_curve también. Un despacho necesita un costo, aunque sea 0</translation>
</message>
<message>
<source>makes the cost non-convex. It must be 0 or more</source>
<translation>hace que el costo no sea convexo. Debe ser 0 o más</translation>
</message>
<message>
<source>is not two or more points of rising MW. Write it like 0:0 50:900</source>
<translation>no son dos o más puntos de MW crecientes. Escríbalo como 0:0 50:900</translation>
</message>
<message>
<source>is non-convex. Its price per MWh must not fall as output rises</source>
<translation>no es convexa. Su precio por MWh no debe bajar al subir la potencia</translation>
</message>
</context>
<context>
<name>core/power/network/matpower.py</name>
<message>
<source>{name} is not a MATPOWER case: it needs mpc.baseMVA, mpc.bus, mpc.gen and mpc.branch.</source>
<translation>{name} no es un caso de MATPOWER: necesita mpc.baseMVA, mpc.bus, mpc.gen y mpc.branch.</translation>
</message>
<message>
<source>the fixed losses of its DC lines</source>
<translation>las pérdidas fijas de sus líneas de CC</translation>
</message>
<message>
<source>{row} is neither a polynomial nor a curve of {terms:g} terms. Correct the row.</source>
<translation>{row} no es un polinomio ni una curva de {terms:g} términos. Corrija la fila.</translation>
</message>
<message>
<source>{row} is a cubic cost, or higher. Give it as a quadratic, or as a curve.</source>
<translation>{row} es un costo cúbico o de grado mayor. Indíquelo como cuadrático o como curva.</translation>
</message>
</context>
<context>
<name>core/power/network/matpower_parser.py</name>
<message>
<source>{file}, mpc.{table}, row {number}</source>
<translation>{file}, mpc.{table}, fila {number}</translation>
</message>
<message>
<source>{file}: mpc.{table} has {count:,} rows, where {expected:,} are expected.</source>
<translation>{file}: mpc.{table} tiene {count:,} filas, y se esperan {expected:,}.</translation>
</message>
<message>
<source>{name} holds more than the limit of {limit:,} bytes. Reduce the case.</source>
<translation>{name} supera el límite de {limit:,} bytes. Reduzca el caso.</translation>
</message>
<message>
<source>{name} is a binary MAT file. In MATPOWER, write it as text: savecase('case.m', mpc).</source>
<translation>{name} es un archivo MAT binario. En MATPOWER, guárdelo como texto: savecase('case.m', mpc).</translation>
</message>
<message>
<source>{file_name} is not a MATPOWER case of version 2: it has no mpc.bus. Choose another file.</source>
<translation>{file_name} no es un caso de MATPOWER de la versión 2: no tiene mpc.bus. Elija otro archivo.</translation>
</message>
<message>
<source>{row} has {count} numbers, where {expected} are expected. Correct the row.</source>
<translation>{row} tiene {count} números, y se esperan {expected}. Corrija la fila.</translation>
</message>
<message>
<source>{file}: mpc.{table} does not have {count:,} rows. Correct it, or remove it.</source>
<translation>{file}: mpc.{table} no tiene {count:,} filas. Corríjala o elimínela.</translation>
</message>
<message>
<source>{name} is a damaged gzip file ({error}). Download it again.</source>
<translation>{name} es un archivo gzip dañado ({error}). Descárguelo de nuevo.</translation>
</message>
<message>
<source>{file_name}, line {line}: '{code}' is code, or a table that is cut short. Code can change the numbers, as when it converts units, so it cannot be ignored. In MATPOWER, write the case as plain data: savecase('plain.m', loadcase(...)).</source>
<translation>{file_name}, línea {line}: '{code}' es código, o una tabla incompleta. El código puede cambiar los números, como al convertir unidades, así que no se puede ignorar. En MATPOWER, guarde el caso como datos simples: savecase('plain.m', loadcase(...)).</translation>
</message>
<message>
<source>{row}: {error}. Write plain numbers, with no arithmetic.</source>
<translation>{row}: {error}. Escriba números simples, sin operaciones.</translation>
</message>
</context>
<context>
<name>core/power/network/model.py</name>
<message>
<source>is a zero reactance. Give it a small one, such as 0.0001, or merge its two buses</source>
<translation>es una reactancia nula. Asígnele una pequeña, como 0.0001, o fusione sus dos barras</translation>
</message>
<message>
<source>must be 1, 2, 3 or 4</source>
<translation>debe ser 1, 2, 3 o 4</translation>
</message>
<message>
<source>is also its f_bus. Correct it, or set its status to 0</source>
<translation>es también su f_bus. Corríjalo, o ponga su status en 0</translation>
</message>
<message>
<source>is negative. Use 0 for no limit</source>
<translation>es negativo. Use 0 si no hay límite</translation>
</message>
<message>
<source>is negative. Use 1 for a line</source>
<translation>es negativo. Use 1 para una línea</translation>
</message>
<message>
<source>is not a share from 0 to below 1. Write 2 % as 0.02</source>
<translation>no es una fracción de 0 a menos de 1. Escriba 2 % como 0.02</translation>
</message>
<message>
<source>is above dc_max_mw. Correct one of them</source>
<translation>es mayor que dc_max_mw. Corrija uno de los dos</translation>
</message>
<message>
<source>is above pmax_mw. Correct one of them</source>
<translation>es mayor que pmax_mw. Corrija uno de los dos</translation>
</message>
<message>
<source>is negative. Enter a fixed consumer as its bus's load</source>
<translation>es negativo. Ingrese un consumidor fijo como carga de su barra</translation>
</message>
<message>
<source>is above qmax_mvar. Correct one of them</source>
<translation>es mayor que qmax_mvar. Corrija uno de los dos</translation>
</message>
<message>
<source>is not per unit. Give a value near 1</source>
<translation>no está en por unidad. Indique un valor cercano a 1</translation>
</message>
<message>
<source>is negative. Give its size, or leave it empty</source>
<translation>es negativo. Indique su magnitud, o déjelo vacío</translation>
</message>
<message>
<source>is negative. Correct it, or leave it empty</source>
<translation>es negativo. Corríjalo, o déjelo vacío</translation>
</message>
</context>
<context>
<name>core/power/network/psse/case_builder.py</name>
<message>
<source>an unused bus number</source>
<translation>un número de barra no usado</translation>
</message>
<message>
<source>the number of a bus</source>
<translation>el número de una barra</translation>
</message>
<message>
<source>zero reactances, which become 0.00001 per unit</source>
<translation>reactancias nulas, que pasan a 0.00001 por unidad</translation>
</message>
</context>
<context>
<name>core/power/network/psse/conversion.py</name>
<message>
<source>{name} needs buses, branches and generators. Save the whole case.</source>
<translation>{name} necesita barras, ramas y generadores. Guarde el caso completo.</translation>
</message>
<message>
<source>line {number}</source>
<translation>línea {number}</translation>
</message>
<message>
<source>remote voltage control by generators</source>
<translation>control remoto de tensión por generadores</translation>
</message>
<message>
<source>step-up transformers within generator records</source>
<translation>transformadores elevadores dentro de los registros de generadores</translation>
</message>
<message>
<source>negative greatest outputs, which become 0</source>
<translation>potencias máximas negativas, que pasan a 0</translation>
</message>
<message>
<source>the voltage dependence of constant-current loads</source>
<translation>la dependencia de la tensión de las cargas de corriente constante</translation>
</message>
</context>
<context>
<name>core/power/network/psse/omissions.py</name>
<message>
<source>DC lines</source>
<translation>líneas de CC</translation>
</message>
<message>
<source>FACTS devices</source>
<translation>dispositivos FACTS</translation>
</message>
<message>
<source>induction machines</source>
<translation>máquinas de inducción</translation>
</message>
<message>
<source>{kind} ({count:,}; {power_mw:,.1f} MW)</source>
<translation>{kind} ({count:,}; {power_mw:,.1f} MW)</translation>
</message>
<message>
<source>GNE devices ({count:,}; power unknown)</source>
<translation>dispositivos GNE ({count:,}; potencia desconocida)</translation>
</message>
<message>
<source>the nodes and switches within substations</source>
<translation>los nodos e interruptores internos de las subestaciones</translation>
</message>
</context>
<context>
<name>core/power/network/psse/parser.py</name>
<message>
<source>{file}, line {number}</source>
<translation>{file}, línea {number}</translation>
</message>
<message>
<source>{line}: field {number} is '{value}', where {expected} is expected. Correct it.</source>
<translation>{line}: el campo {number} es '{value}', y se espera {expected}. Corríjalo.</translation>
</message>
<message>
<source>{name} states the RAW version '{version}', where 33, 34 or 35 is expected. Save it as one of those.</source>
<translation>{name} declara la versión RAW '{version}', y se espera 33, 34 o 35. Guárdelo en una de ellas.</translation>
</message>
<message>
<source>{name} holds changes to another case (IC is 1). Save the whole case.</source>
<translation>{name} contiene cambios a otro caso (IC es 1). Guarde el caso completo.</translation>
</message>
<message>
<source>{name} is truncated: it ends before its final Q. Save or copy it again.</source>
<translation>{name} está truncado: termina antes de su Q final. Guárdelo o cópielo de nuevo.</translation>
</message>
<message>
<source>a number</source>
<translation>un número</translation>
</message>
<message>
<source>a positive number</source>
<translation>un número positivo</translation>
</message>
<message>
<source>an integer from {minimum} to {maximum}</source>
<translation>un entero de {minimum} a {maximum}</translation>
</message>
</context>
<context>
<name>core/power/network/psse/transformers.py</name>
<message>
<source>impedance corrections of transformers</source>
<translation>correcciones de impedancia de transformadores</translation>
</message>
</context>
<context>
<name>core/power/network/schema.py</name>
<message>
<source>row {number}</source>
<translation>fila {number}</translation>
</message>
<message>
<source>must be 1 or 0</source>
<translation>debe ser 1 o 0</translation>
</message>
<message>
<source>is empty. Give each row its own</source>
<translation>está vacío. Dé a cada fila el suyo</translation>
</message>
<message>
<source>is used by an earlier row. Give each row its own</source>
<translation>ya se usa en una fila anterior. Dé a cada fila el suyo</translation>
</message>
<message>
<source>is an unknown bus. Correct it, or add it to the buses</source>
<translation>es una barra desconocida. Corríjala, o agréguela a las barras</translation>
</message>
<message>
<source>is not a number. Fill it in</source>
<translation>no es un número. Complételo</translation>
</message>
</context>
<context>
<name>core/power/network/topology.py</name>
<message>
<source>Some reactances cancel exactly, so flows are undefined. Check negative x_pu.</source>
<translation>Algunas reactancias se anulan exactamente, y los flujos quedan indefinidos. Revise los x_pu negativos.</translation>
</message>
</context>
<context>
<name>core/power/operational_risk/archive.py</name>
<message>
<source>{file} is damaged, or is not a file that '{made_by}' writes.</source>
<translation>{file} está dañado o no es un archivo escrito por '{made_by}'.</translation>
</message>
<message>
<source>{name} unpacks to more than the limit of {limit:,} bytes.</source>
<translation>{name} supera, al descomprimirse, el límite de {limit:,} bytes.</translation>
</message>
<message>
<source>{file} holds {kind}. Give the file that '{made_by}' writes.</source>
<translation>{file} contiene {kind}. Indique el archivo que escribe '{made_by}'.</translation>
</message>
<message>
<source>{name} is of format {found}, not {version}. Make it again.</source>
<translation>{name} tiene el formato {found}, no el {version}. Genérelo de nuevo.</translation>
</message>
</context>
<context>
<name>core/power/operational_risk/scenarios.py</name>
<message>
<source>The scenarios are for the zones {zones}, not for these buses'. Generate them again for this network.</source>
<translation>Los escenarios son de las zonas {zones}, no de las de estas barras. Genérelos de nuevo para esta red.</translation>
</message>
<message>
<source>The scenarios have a generator '{name}' that is not here. Generate them again for this network.</source>
<translation>Los escenarios tienen un generador '{name}' que no está aquí. Genérelos de nuevo para esta red.</translation>
</message>
</context>
<context>
<name>core/power/shutoff/load_targets.py</name>
<message>
<source>Only {share:.2%} of the load can be served at all. Lower SERVE_PCT.</source>
<translation>Solo se puede servir el {share:.2%} de la carga. Reduzca SERVE_PCT.</translation>
</message>
</context>
<context>
<name>core/power/shutoff/optimization.py</name>
<message>
<source>No shutoff plan was found in {seconds:g} s. Raise TIME_LIMIT_S, or check the limits.</source>
<translation>No se encontró un plan de corte en {seconds:g} s. Aumente TIME_LIMIT_S, o revise los límites.</translation>
</message>
</context>
<context>
<name>core/power/solver.py</name>
<message>
<source>Dispatch</source>
<translation>El despacho</translation>
</message>
</context>
<context>
<name>core/risk/likelihood/fitting.py</name>
<message>
<source>REFIT needs dated fires over at least {count} years. Give a longer HISTORY, or turn REFIT off.</source>
<translation>REFIT necesita incendios con fecha de al menos {count} años. Indique un HISTORY más largo o desactive REFIT.</translation>
</message>
<message>
<source>REFIT needs burned land in at least {minimum} blocks of 50 km, and HISTORY has it in {count}. Give a wider record with fire sizes and rasters that cover it, or turn REFIT off.</source>
<translation>REFIT necesita terreno quemado en al menos {minimum} bloques de 50 km, y HISTORY lo tiene en {count}. Indique un registro más amplio, con tamaños de incendio y rásteres que lo cubran, o desactive REFIT.</translation>
</message>
</context>
<context>
<name>core/risk/likelihood/model.py</name>
<message>
<source>{name} is not a file of burn likelihood coefficients of version {version} ({error}). Choose the FITTED output of 'Burn likelihood'.</source>
<translation>{name} no es un archivo de coeficientes de propensión a quemarse de la versión {version} ({error}). Elija la salida FITTED de 'Propensión a quemarse'.</translation>
</message>
</context>
<context>
<name>core/risk/score.py</name>
<message>
<source>There is nothing to score: none of the weighted factors ({weights}) has a value. Run a factor step first, or change the weights.</source>
<translation>No hay nada que puntuar: ninguno de los factores con peso ({weights}) tiene valor. Ejecute antes un paso de factor, o cambie los pesos.</translation>
</message>
</context>
<context>
<name>core/risk/weights.py</name>
<message>
<source>PCA needs at least two rows in which all of {factors} are known, and there are {count}. Use the published weights, or leave a factor out.</source>
<translation>El PCA necesita al menos dos filas en las que se conozcan {factors}, y hay {count}. Use los pesos publicados, u omita un factor.</translation>
</message>
<message>
<source>PCA needs a factor that differs between assets, and none does. Use the published weights.</source>
<translation>El PCA necesita un factor que difiera entre activos, y ninguno lo hace. Use los pesos publicados.</translation>
</message>
</context>
<context>
<name>core/tabular/timestamps.py</name>
<message>
<source>could have either the day or the month first</source>
<translation>podría tener primero el día o el mes</translation>
</message>
<message>
<source>has the day first, but '{month_first}' has the month first</source>
<translation>tiene primero el día, pero '{month_first}' tiene primero el mes</translation>
</message>
<message>
<source>came twice</source>
<translation>ocurrió dos veces</translation>
</message>
<message>
<source>never came</source>
<translation>nunca ocurrió</translation>
</message>
<message>
<source>{problem} in {zone}, as the clocks changed. Add its offset from UTC</source>
<translation>{problem} en {zone}, por el cambio de hora. Agregue su diferencia con UTC</translation>
</message>
<message>
<source>has no year</source>
<translation>no tiene año</translation>
</message>
<message>
<source>does not have the order of day and month that date_order states</source>
<translation>no tiene el orden de día y mes que indica date_order</translation>
</message>
<message>
<source>is not a date, or names its time zone by an ambiguous abbreviation</source>
<translation>no es una fecha, o indica su zona horaria con una abreviatura ambigua</translation>
</message>
</context>
<context>
<name>core/tabular/validation.py</name>
<message>
<source>must be a number from {lowest:g} to {highest:g}</source>
<translation>debe ser un número de {lowest:g} a {highest:g}</translation>
</message>
<message>
<source> ({count:,} rows are like this)</source>
<translation> (hay {count:,} filas así)</translation>
</message>
</context>
<context>
<name>core/weather/daily.py</name>
<message>
<source>The weather spans {days:,} days at {stations:,} stations, over the limit of {limit:,} station-days. Keep fewer stations or years.</source>
<translation>Los datos meteorológicos abarcan {days:,} días en {stations:,} estaciones, más del límite de {limit:,} días-estación. Conserve menos estaciones o años.</translation>
</message>
</context>
<context>
<name>core/weather/hourly.py</name>
<message>
<source>the time '{text}' has no offset from UTC</source>
<translation>la hora '{text}' no indica su diferencia con UTC</translation>
</message>
<message>
<source>'{text}' is not an interval of days, hours and minutes</source>
<translation>'{text}' no es un intervalo de días, horas y minutos</translation>
</message>
</context>
<context>
<name>plugin/dependencies.py</name>
<message>
<source>Dependencies of Wildfire Grid Risk</source>
<translation>Dependencias de Wildfire Grid Risk</translation>
</message>
<message>
<source>Everything is installed.</source>
<translation>Todo está instalado.</translation>
</message>
<message>
<source>Copy the Command</source>
<translation>Copiar el comando</translation>
</message>
<message>
<source>Missing</source>
<translation>Falta</translation>
</message>
<message>
<source>Installed</source>
<translation>Instalado</translation>
</message>
<message>
<source>Required</source>
<translation>Obligatorio</translation>
</message>
<message>
<source>Optional</source>
<translation>Opcional</translation>
</message>
<message>
<source>Does not load: {error}</source>
<translation>No se carga: {error}</translation>
</message>
<message>
<source>Package</source>
<translation>Paquete</translation>
</message>
<message>
<source>Version</source>
<translation>Versión</translation>
</message>
<message>
<source>Need</source>
<translation>Necesidad</translation>
</message>
<message>
<source>What it is for</source>
<translation>Para qué sirve</translation>
</message>
</context>
<context>
<name>plugin/menu.py</name>
<message>
<source>Load the Sample Project</source>
<translation>Cargar el proyecto de ejemplo</translation>
</message>
<message>
<source>Assess Wildfire Risk…</source>
<translation>Evaluar el riesgo de incendio…</translation>
</message>
<message>
<source>Check Dependencies…</source>
<translation>Comprobar dependencias…</translation>
</message>
<message>
<source>Help</source>
<translation>Ayuda</translation>
</message>
</context>
<context>
<name>plugin/model_action.py</name>
<message>
<source>Edit a Copy in the Model Designer…</source>
<translation>Editar una copia en el diseñador de modelos…</translation>
</message>
</context>
<context>
<name>plugin/models.py</name>
<message>
<source>{description} ({name}) is missing, or cannot be opened.</source>
<translation>{description} ({name}) falta o no se puede abrir.</translation>
</message>
<message>
<source>{description} ({name}) needs a file to write to, or TEMPORARY_OUTPUT.</source>
<translation>{description} ({name}) necesita un archivo en el que escribir, o TEMPORARY_OUTPUT.</translation>
</message>
</context>
<context>
<name>plugin/plugin.py</name>
<message>
<source>Wildfire Grid Risk cannot start without: {packages}.</source>
<translation>Wildfire Grid Risk no puede iniciarse sin: {packages}.</translation>
</message>
<message>
<source>See Plugins → Wildfire Grid Risk → Check Dependencies.</source>
<translation>Vea Complementos → Wildfire Grid Risk → Comprobar dependencias.</translation>
</message>
</context>
<context>
<name>plugin/sample_project.py</name>
<message>
<source>Wildfire Grid Risk sample</source>
<translation>Ejemplo de Wildfire Grid Risk</translation>
</message>
<message>
<source>These data are invented. To rank the lines, choose Plugins → Wildfire Grid Risk → Assess Wildfire Risk.</source>
<translation>Estos datos son inventados. Para clasificar las líneas, elija Complementos → Wildfire Grid Risk → Evaluar el riesgo de incendio.</translation>
</message>
<message>
<source>Close the open project, and load the sample in its place?</source>
<translation>¿Cerrar el proyecto abierto y cargar el ejemplo en su lugar?</translation>
</message>
<message>
<source>Detections</source>
<translation>Detecciones</translation>
</message>
<message>
<source>Generators</source>
<translation>Generadores</translation>
</message>
<message>
<source>Buses</source>
<translation>Barras</translation>
</message>
<message>
<source>Branches</source>
<translation>Ramas</translation>
</message>
<message>
<source>Fuel models</source>
<translation>Modelos de combustible</translation>
</message>
<message>
<source>Elevation</source>
<translation>Elevación</translation>
</message>
<message>
<source>Hazard tiers</source>
<translation>Niveles de peligro</translation>
</message>
<message>
<source>Measures</source>
<translation>Medidas</translation>
</message>
<message>
<source>Active fires</source>
<translation>Incendios activos</translation>
</message>
<message>
<source>Substations</source>
<translation>Subestaciones</translation>
</message>
<message>
<source>Lines</source>
<translation>Líneas</translation>
</message>
<message>
<source>Past fires</source>
<translation>Incendios pasados</translation>
</message>
<message>
<source>For fire spread and dispatch</source>
<translation>Para la propagación del fuego y el despacho</translation>
</message>
<message>
<source>For a mitigation plan</source>
<translation>Para un plan de mitigación</translation>
</message>
<message>
<source>Synthetic distribution feeders</source>
<translation>Alimentadores de distribución sintéticos</translation>
</message>
<message>
<source>Feeder sources</source>
<translation>Fuentes de los alimentadores</translation>
</message>
<message>
<source>Devices</source>
<translation>Dispositivos</translation>
</message>
<message>
<source>Customer points</source>
<translation>Puntos de clientes</translation>
</message>
<message>
<source>Feeder ignitions</source>
<translation>Igniciones de los alimentadores</translation>
</message>
<message>
<source>Feeder lines</source>
<translation>Líneas de los alimentadores</translation>
</message>
<message>
<source>Weather forecast</source>
<translation>Pronóstico meteorológico</translation>
</message>
<message>
<source>Past weather</source>
<translation>Datos meteorológicos pasados</translation>
</message>
</context>
<context>
<name>plugin/search_tags.py</name>
<message>
<source>wildfire, bushfire, ranking, hazard, exposure, threat</source>
<translation>incendio forestal, clasificación, peligro, exposición, amenaza</translation>
</message>
<message>
<source>fire history, hotspot, cluster, density</source>
<translation>historial de incendios, punto crítico, conglomerado, densidad</translation>
</message>
<message>
<source>factor, weight, score, sensitivity</source>
<translation>factor, peso, puntuación, sensibilidad</translation>
</message>
<message>
<source>validation, accuracy, AUC</source>
<translation>validación, exactitud, AUC</translation>
</message>
<message>
<source>vegetation, NDVI, Sentinel-2, MODIS, greenness</source>
<translation>vegetación, NDVI, Sentinel-2, MODIS, verdor</translation>
</message>
<message>
<source>LANDFIRE, WorldCover, CORINE, NLCD, fuel, canopy, land cover, DEM, elevation</source>
<translation>LANDFIRE, WorldCover, CORINE, NLCD, combustible, dosel, cobertura del suelo, MDE, elevación</translation>
</message>
<message>
<source>slope, relief, DEM, elevation</source>
<translation>pendiente, relieve, MDE, elevación</translation>
</message>
<message>
<source>FPA-FOD, MTBS, EFFIS, FIRMS, NIFC, perimeter</source>
<translation>FPA-FOD, MTBS, EFFIS, FIRMS, NIFC, perímetro</translation>
</message>
<message>
<source>wildfire, bushfire, active fire, satellite, FIRMS, VIIRS, MODIS, NIFC, alert</source>
<translation>incendio forestal, incendio activo, satélite, FIRMS, VIIRS, MODIS, NIFC, alerta</translation>
</message>
<message>
<source>weather, forecast, wind, gust, humidity, red flag</source>
<translation>meteorología, pronóstico, viento, ráfaga, humedad, alerta roja</translation>
</message>
<message>
<source>FWI, Fosberg, Hot-Dry-Windy, fuel moisture, fire danger</source>
<translation>FWI, Fosberg, Hot-Dry-Windy, humedad del combustible, peligro de incendio</translation>
</message>
<message>
<source>ignition, fire start, powerline, conductor, consequence</source>
<translation>ignición, inicio de incendio, línea eléctrica, conductor, consecuencia</translation>
</message>
<message>
<source>wildfire, bushfire, spread, simulation, crown fire, ember, spotting, Rothermel, FARSITE, FlamMap</source>
<translation>incendio forestal, propagación, simulación, fuego de copas, pavesa, focos secundarios, Rothermel, FARSITE, FlamMap</translation>
</message>
<message>
<source>Behave, Rothermel, rate of spread, flame length</source>
<translation>Behave, Rothermel, velocidad de propagación, longitud de llama</translation>
</message>
<message>
<source>surrogate, neural network, machine learning</source>
<translation>modelo sustituto, red neuronal, aprendizaje automático</translation>
</message>
<message>
<source>hardening, undergrounding, covered conductor, mitigation, budget, investment, WMP</source>
<translation>refuerzo, soterramiento, conductor cubierto, mitigación, presupuesto, inversión, WMP</translation>
</message>
<message>
<source>WMP, wildfire mitigation plan, filing, regulator, HFTD, tier, circuit miles, PSPS, Excel</source>
<translation>WMP, plan de mitigación de incendios, presentación, regulador, HFTD, nivel, millas de circuito, PSPS, Excel</translation>
</message>
<message>
<source>circuit, span, segment, feeder</source>
<translation>circuito, vano, segmento, alimentador</translation>
</message>
<message>
<source>PDF, print, map book, layout, crew, work order, feeder, span</source>
<translation>PDF, imprimir, libro de mapas, composición, cuadrilla, orden de trabajo, alimentador, vano</translation>
</message>
<message>
<source>PSPS, public safety power shutoff, de-energization, switching</source>
<translation>PSPS, corte preventivo, desenergización, maniobra</translation>
</message>
<message>
<source>distribution, feeder, customers, recloser, fuse, switch, sectionalizing, tie</source>
<translation>distribución, alimentador, clientes, reconectador, fusible, seccionador, seccionamiento, enlace</translation>
</message>
<message>
<source>transmission, network, bus, branch, MATPOWER, PSS/E, RAW</source>
<translation>transmisión, red, barra, rama, MATPOWER, PSS/E, RAW</translation>
</message>
<message>
<source>N-1, corridor, security, overload</source>
<translation>N-1, corredor, seguridad, sobrecarga</translation>
</message>
<message>
<source>load flow, voltage</source>
<translation>flujo de carga, tensión</translation>
</message>
<message>
<source>transmission, load shedding, reserve, supply, Monte Carlo</source>
<translation>transmisión, deslastre de carga, reserva, suministro, Montecarlo</translation>
</message>
<message>
<source>outage, blackout, interruption, customers, smart meter, AMI</source>
<translation>corte, apagón, interrupción, clientes, medidor inteligente, AMI</translation>
</message>
<message>
<source>SAIDI, SAIFI, CAIDI, major event day, IEEE 1366</source>
<translation>SAIDI, SAIFI, CAIDI, día de evento mayor, IEEE 1366</translation>
</message>
<message>
<source>example, demo, tutorial</source>
<translation>ejemplo, demostración, tutorial</translation>
</message>
</context>
<context>
<name>processing_algorithms/fire/burn_probability.py</name>
<message>
<source>Burns many random fires, and maps the share of them that reach each cell and asset.</source>
<translation>Simula muchos incendios al azar y representa la fracción de ellos que alcanza cada celda y cada activo.</translation>
</message>
<message>
<source>This is the chance of burning given one fire somewhere on the raster: multiply it by the fires per year for a yearly rate. It is too low near the upwind edge, as no fire comes from outside. 'f_burn' is the asset's highest cell over the raster's highest.</source>
<translation>Es la probabilidad de quema dado un incendio en algún lugar del ráster: multiplíquela por los incendios por año para obtener una tasa anual. Es demasiado baja cerca del borde de barlovento, pues ningún incendio llega desde fuera. 'f_burn' es la celda más alta del activo dividida por la más alta del ráster.</translation>
</message>
<message>
<source>Past ignitions</source>
<translation>Igniciones pasadas</translation>
</message>
<message>
<source>Fires start more often near these. Without it, evenly.</source>
<translation>Los incendios empiezan más a menudo cerca de ellas. Sin esta capa, de manera uniforme.</translation>
</message>
<message>
<source>Fire weathers</source>
<translation>Condiciones meteorológicas de incendio</translation>
</message>
<message>
<source>Number of fires</source>
<translation>Número de incendios</translation>
</message>
<message>
<source>Too few leave cells at 0 by chance.</source>
<translation>Con muy pocos, algunas celdas quedan en 0 por azar.</translation>
</message>
<message>
<source>Smoothing of past ignitions (km)</source>
<translation>Suavizado de las igniciones pasadas (km)</translation>
</message>
<message>
<source>The Gaussian kernel's sigma.</source>
<translation>La sigma del núcleo gaussiano.</translation>
</message>
<message>
<source>Burn probability</source>
<translation>Probabilidad de quema</translation>
</message>
<message>
<source>The share of the fires that burn each cell.</source>
<translation>La fracción de los incendios que quema cada celda.</translation>
</message>
<message>
<source>Exposed assets</source>
<translation>Activos expuestos</translation>
</message>
<message>
<source>The assets, with burn_prob, burn_se and f_burn.</source>
<translation>Los activos, con burn_prob, burn_se y f_burn.</translation>
</message>
<message>
<source>Mean fire size (ha)</source>
<translation>Tamaño medio del incendio (ha)</translation>
</message>
<message>
<source>Each fire burns in one row, drawn at random, or by a column weight if there is one.</source>
<translation>Cada incendio arde con una fila, elegida al azar o según la columna weight, si existe.</translation>
</message>
<message>
<source>Share of fires that reach it</source>
<translation>Fracción de los incendios que lo alcanzan</translation>
</message>
<message>
<source>Standard error of that share</source>
<translation>Error estándar de esa fracción</translation>
</message>
<message>
<source>Burn probability factor</source>
<translation>Factor de probabilidad de quema</translation>
</message>
<message>
<source>{title} has no cell that can burn. Choose another fuel raster.</source>
<translation>{title} no tiene ninguna celda que pueda arder. Elija otro ráster de combustible.</translation>
</message>
<message>
<source>{title} and {raster} do not overlap: no past ignition is near any fuel. Check their CRSs, or leave the past ignitions out.</source>
<translation>{title} y {raster} no se superponen: ninguna ignición pasada está cerca de combustible. Revise sus SRC u omita las igniciones pasadas.</translation>
</message>
<message>
<source>% of fires</source>
<translation>% de los incendios</translation>
</message>
<message>
<source>off the fuel raster</source>
<translation>fuera del ráster de combustible</translation>
</message>
</context>
<context>
<name>processing_algorithms/fire/classify_land_cover.py</name>
<message>
<source>Turns land cover or Canadian fuel types into standard fuel models.</source>
<translation>Convierte la cobertura del suelo o los tipos de combustible canadienses en modelos de combustible estándar.</translation>
</message>
<message>
<source>The fuel model of each class is our own assumption, for dry summers: no standard mapping exists, and ours is not calibrated. Write the table, edit it to suit your country, and pass it back.</source>
<translation>El modelo de combustible de cada clase es una suposición nuestra, para veranos secos: no existe una correspondencia estándar, y la nuestra no está calibrada. Genere la tabla, adáptela a su país y vuelva a pasarla.</translation>
</message>
<message>
<source>Land cover legend</source>
<translation>Leyenda de la cobertura del suelo</translation>
</message>
<message>
<source>auto infers it from the codes. corine runs from 111 to 523, and corine_grid from 1 to 44. In fbp the Canadian type C-1 is 1, and in fbp_2014 it is 101.</source>
<translation>auto la deduce de los códigos. corine va de 111 a 523, y corine_grid de 1 a 44. En fbp el tipo canadiense C-1 es 1, y en fbp_2014 es 101.</translation>
</message>
<message>
<source>Your fuel model for each class</source>
<translation>Su modelo de combustible para cada clase</translation>
</message>
<message>
<source>A table with the columns code and fuel_model (a number or a code such as GR2). Classes that it omits keep our assumption.</source>
<translation>Una tabla con las columnas code y fuel_model (un número o un código como GR2). Las clases que omita conservan nuestra suposición.</translation>
</message>
<message>
<source>The standard fuel model of each cell's class.</source>
<translation>El modelo de combustible estándar de la clase de cada celda.</translation>
</message>
<message>
<source>Fuel models of the classes</source>
<translation>Modelos de combustible de las clases</translation>
</message>
<message>
<source>Each class in the raster, with its fuel model. Edit it and pass it back as CLASSES.</source>
<translation>Cada clase del ráster, con su modelo de combustible. Edítela y vuelva a pasarla como CLASSES.</translation>
</message>
<message>
<source>Classify land cover</source>
<translation>Clasificar la cobertura del suelo</translation>
</message>
<message>
<source>WorldCover, IGBP (MODIS), NLCD or CORINE classes, Canadian FBP fuel types, or a map of your own.</source>
<translation>Clases de WorldCover, IGBP (MODIS), NLCD o CORINE, tipos de combustible FBP canadienses, o un mapa propio.</translation>
</message>
<message>
<source>must be a whole number of at most 7 digits</source>
<translation>debe ser un número entero de 7 cifras como máximo</translation>
</message>
<message>
<source>is listed twice. Remove one</source>
<translation>aparece dos veces. Elimine una</translation>
</message>
<message>
<source>Class</source>
<translation>Clase</translation>
</message>
<message>
<source>Name</source>
<translation>Nombre</translation>
</message>
<message>
<source>Fuel model</source>
<translation>Modelo de combustible</translation>
</message>
<message>
<source>Share of the cells (%)</source>
<translation>Proporción de las celdas (%)</translation>
</message>
<message>
<source>The fuel model of each class is our assumption. Check TABLE, and edit it as CLASSES.</source>
<translation>El modelo de combustible de cada clase es una suposición nuestra. Revise TABLE y edítela como CLASSES.</translation>
</message>
<message>
<source>{title} has codes that fit no legend, or not the chosen one: {codes}. Set SCHEME, or list the codes in CLASSES. Resample land cover only by nearest neighbour or mode.</source>
<translation>{title} tiene códigos que no corresponden a ninguna leyenda, o no a la elegida: {codes}. Defina SCHEME o incluya los códigos en CLASSES. Remuestree la cobertura del suelo solo por vecino más próximo o por moda.</translation>
</message>
<message>
<source>{title} has no data in any cell. Choose another raster.</source>
<translation>{title} no tiene datos en ninguna celda. Elija otro ráster.</translation>
</message>
</context>
<context>
<name>processing_algorithms/fire/fire_weather.py</name>
<message>
<source>Adds the Fosberg, Hot-Dry-Windy and Canadian fire weather indices, and dead fuel moisture, to a weather table.</source>
<translation>Añade a una tabla meteorológica los índices de Fosberg, Hot-Dry-Windy y canadienses, y la humedad del combustible muerto.</translation>
</message>
<message>
<source>Percentiles compare each row with the other rows of its station, so give several years. The Canadian indices are daily, from the weather at local noon, and need a few months of earlier rows to reflect a drought.</source>
<translation>Los percentiles comparan cada fila con las demás de su estación, así que proporcione varios años. Los índices canadienses son diarios, a partir del tiempo del mediodía local, y necesitan algunos meses de filas anteriores para reflejar una sequía.</translation>
</message>
<message>
<source>Weather table</source>
<translation>Tabla meteorológica</translation>
</message>
<message>
<source>Hourly or daily rows, at one station or many, with time, wind_kmh, temperature_c, humidity_pct and, for the Canadian indices, rain_mm. Other spellings and units, and a FARSITE weather stream (.wxs), are read too.</source>
<translation>Filas horarias o diarias, de una o varias estaciones, con time, wind_kmh, temperature_c, humidity_pct y, para los índices canadienses, rain_mm. También se leen otros nombres y unidades, y un archivo meteorológico de FARSITE (.wxs).</translation>
</message>
<message>
<source>Weather with indices</source>
<translation>Datos meteorológicos con índices</translation>
</message>
<message>
<source>The rows, with the indices and their percentiles.</source>
<translation>Las filas, con los índices y sus percentiles.</translation>
</message>
<message>
<source>Highest Fosberg index</source>
<translation>Índice de Fosberg máximo</translation>
</message>
<message>
<source>Highest Hot-Dry-Windy index</source>
<translation>Índice Hot-Dry-Windy máximo</translation>
</message>
<message>
<source>Highest Fire Weather Index</source>
<translation>Índice meteorológico de incendios (FWI) máximo</translation>
</message>
<message>
<source>Fire weather indices</source>
<translation>Índices meteorológicos de incendios</translation>
</message>
<message>
<source>Fosberg index</source>
<translation>Índice de Fosberg</translation>
</message>
<message>
<source>Surface Hot-Dry-Windy index</source>
<translation>Índice Hot-Dry-Windy en superficie</translation>
</message>
<message>
<source>Fine Fuel Moisture Code</source>
<translation>Código de humedad del combustible fino</translation>
</message>
<message>
<source>Duff Moisture Code</source>
<translation>Código de humedad del mantillo</translation>
</message>
<message>
<source>Drought Code</source>
<translation>Código de sequía</translation>
</message>
<message>
<source>Initial Spread Index</source>
<translation>Índice de propagación inicial</translation>
</message>
<message>
<source>Buildup Index</source>
<translation>Índice de combustible disponible</translation>
</message>
<message>
<source>Fire Weather Index</source>
<translation>Índice meteorológico de incendios (FWI)</translation>
</message>
<message>
<source>Percentile of the Fosberg index</source>
<translation>Percentil del índice de Fosberg</translation>
</message>
<message>
<source>Percentile of Hot-Dry-Windy</source>
<translation>Percentil de Hot-Dry-Windy</translation>
</message>
<message>
<source>Percentile of the Fire Weather Index</source>
<translation>Percentil del FWI</translation>
</message>
<message>
<source>1-h fuel moisture (fraction)</source>
<translation>Humedad del combustible de 1 h (fracción)</translation>
</message>
<message>
<source>10-h fuel moisture (fraction)</source>
<translation>Humedad del combustible de 10 h (fracción)</translation>
</message>
<message>
<source>100-h fuel moisture (fraction)</source>
<translation>Humedad del combustible de 100 h (fracción)</translation>
</message>
<message>
<source>no wind, temperature or humidity</source>
<translation>sin viento, temperatura o humedad</translation>
</message>
<message>
<source>(percentile of Hot-Dry-Windy)</source>
<translation>(percentil de Hot-Dry-Windy)</translation>
</message>
<message>
<source>{title} has no rain_mm, so the Canadian indices are empty.</source>
<translation>{title} no tiene rain_mm, así que los índices canadienses quedan vacíos.</translation>
</message>
<message>
<source>{title} is daily. The Canadian indices are defined for noon, and daily extremes raise them: use the percentiles, not official danger classes.</source>
<translation>{title} tiene datos diarios. Los índices canadienses se definen para el mediodía, y los extremos diarios los elevan: use los percentiles, no las clases oficiales de peligro.</translation>
</message>
<message>
<source>{title} covers less than a year. Percentiles compare only its own days, and the Canadian codes start from spring values, which understate a drought. Add earlier rows.</source>
<translation>{title} abarca menos de un año. Los percentiles solo comparan sus propios días, y los códigos canadienses parten de valores de primavera, que subestiman una sequía. Añada filas anteriores.</translation>
</message>
</context>
<context>
<name>processing_algorithms/fire/ignition_consequence.py</name>
<message>
<source>Tells, for each asset, what a fire that starts there would burn.</source>
<translation>Indica, para cada activo, qué quemaría un incendio que empezara allí.</translation>
</message>
<message>
<source>An asset on ground that does not burn lights the nearest fuel within reach, and burns nothing if there is none. 'f_conseq' rises with the logarithm of 'burn_ha': 0.5 at 100 ha and 1 at 10,000 ha. Use it in 'Risk score', and 'burn_ha', 'burn_bldg' or 'burn_value' as the consequence in 'Ignition risk' or a summary by circuit.</source>
<translation>Un activo en terreno que no arde enciende el combustible más cercano a su alcance, y no quema nada si no lo hay. 'f_conseq' crece con el logaritmo de 'burn_ha': 0,5 con 100 ha y 1 con 10 000 ha. Úselo en 'Puntuación de riesgo', y 'burn_ha', 'burn_bldg' o 'burn_value' como consecuencia en 'Riesgo de ignición' o en un resumen por circuito.</translation>
</message>
<message>
<source>Buildings</source>
<translation>Edificios</translation>
</message>
<message>
<source>Points or footprints. burn_bldg and worst_bldg count the structures that fire reaches, each once.</source>
<translation>Puntos o huellas. burn_bldg y worst_bldg cuentan las edificaciones que alcanza el fuego, cada una una vez.</translation>
</message>
<message>
<source>Other values at risk</source>
<translation>Otros valores en riesgo</translation>
</message>
<message>
<source>Such as the population of census blocks. An area counts by its share reached.</source>
<translation>Como la población de las manzanas censales. Un área cuenta según la parte alcanzada.</translation>
</message>
<message>
<source>Value field</source>
<translation>Campo de valor</translation>
</message>
<message>
<source>Left empty, each counts as 1.</source>
<translation>Si se deja vacío, cada uno cuenta como 1.</translation>
</message>
<message>
<source>Spacing of ignitions (m)</source>
<translation>Separación entre igniciones (m)</translation>
</message>
<message>
<source>A line or an area gets a fire about this often.</source>
<translation>Una línea o un área recibe un incendio aproximadamente cada esta distancia.</translation>
</message>
<message>
<source>Ignition consequence</source>
<translation>Consecuencia de una ignición</translation>
</message>
<message>
<source>The assets, with the mean and the worst of their fires.</source>
<translation>Los activos, con la media y el peor de sus incendios.</translation>
</message>
<message>
<source>Each ignition burns once in each row. Means are weighted by a column weight, if there is one.</source>
<translation>Cada ignición arde una vez con cada fila. Las medias se ponderan con una columna weight, si la hay.</translation>
</message>
<message>
<source>Raise SPACING_M, or run it in parts.</source>
<translation>Aumente SPACING_M o ejecute por partes.</translation>
</message>
<message>
<source>Fires simulated</source>
<translation>Incendios simulados</translation>
</message>
<message>
<source>Mean area burned (ha)</source>
<translation>Área quemada media (ha)</translation>
</message>
<message>
<source>Largest area burned (ha)</source>
<translation>Mayor área quemada (ha)</translation>
</message>
<message>
<source>Mean value reached</source>
<translation>Valor medio alcanzado</translation>
</message>
<message>
<source>Largest value reached</source>
<translation>Mayor valor alcanzado</translation>
</message>
<message>
<source>Consequence factor</source>
<translation>Factor de consecuencia</translation>
</message>
<message>
<source>Mean structures reached</source>
<translation>Media de edificaciones alcanzadas</translation>
</message>
<message>
<source>Most structures reached</source>
<translation>Máximo de edificaciones alcanzadas</translation>
</message>
<message>
<source>Mean area burned (acres)</source>
<translation>Superficie quemada media (acres)</translation>
</message>
<message>
<source>Largest area burned (acres)</source>
<translation>Mayor superficie quemada (acres)</translation>
</message>
<message>
<source>ignitions</source>
<translation>igniciones</translation>
</message>
<message>
<source>{unit} burned</source>
<translation>{unit} de superficie quemada</translation>
</message>
<message>
<source>{count:,} assets have no fuel within {reach_m:g} m (REACH_M), so they burn nothing.</source>
<translation>{count:,} activos no tienen combustible a menos de {reach_m:g} m (REACH_M), así que no queman nada.</translation>
</message>
<message>
<source>structures reached</source>
<translation>edificaciones alcanzadas</translation>
</message>
</context>
<context>
<name>processing_algorithms/fire/outputs/model_limits.py</name>
<message>
<source>Only surface fire is modelled: no crown fire, no embers, no suppression, and no bending of the wind by terrain. In strong wind a real fire throws embers over barriers, and can arrive much sooner.</source>
<translation>Solo se modela el fuego de superficie: no hay fuego de copas, pavesas, combate del incendio ni desvío del viento por el terreno. Con viento fuerte, un incendio real lanza pavesas por encima de las barreras y puede llegar mucho antes.</translation>
</message>
<message>
<source>Suppression and the bending of wind by terrain are not modelled, and the defaults rest on three real fires. Give the wind on the ridges: with a sheltered station's wind, fire is far too slow. 'Not reached' never means safe.</source>
<translation>No se modelan el combate del incendio ni el desvío del viento por el terreno, y los valores predeterminados se basan en tres incendios reales. Indique el viento de las crestas: con el de una estación resguardada, el fuego es demasiado lento. 'No alcanzado' nunca significa seguro.</translation>
</message>
<message>
<source>In {count:,} of {total:,} cells the fuel, wind or slope lies outside the surrogate's training range. It was not extrapolated: Rothermel's model was used there.</source>
<translation>En {count:,} de {total:,} celdas, el combustible, el viento o la pendiente están fuera del rango de entrenamiento del modelo sustituto. No se extrapoló: allí se usó el modelo de Rothermel.</translation>
</message>
<message>
<source>Fire reaches the edge of {title}. What lies beyond is not counted: a larger raster would show it.</source>
<translation>El fuego llega al borde de {title}. Lo que queda más allá no se cuenta: un ráster mayor lo mostraría.</translation>
</message>
<message>
<source>Fire meets {area_ha:,.1f} ha where {title} has no data. It was taken as {fuel} (GAP_FUEL).</source>
<translation>El fuego toca {area_ha:,.1f} ha donde {title} no tiene datos. Se tomaron como {fuel} (GAP_FUEL).</translation>
</message>
</context>
<context>
<name>processing_algorithms/fire/outputs/perimeters.py</name>
<message>
<source>Fire perimeters</source>
<translation>Perímetros del incendio</translation>
</message>
<message>
<source>Hourly, or up to 24 for a longer fire.</source>
<translation>Cada hora, o hasta 24 para un incendio más largo.</translation>
</message>
<message>
<source>burned before the start</source>
<translation>quemado antes del inicio</translation>
</message>
<message>
<source>Hours after ignition</source>
<translation>Horas desde la ignición</translation>
</message>
<message>
<source>Area burned (ha)</source>
<translation>Área quemada (ha)</translation>
</message>
<message>
<source>Newly burned area (ha)</source>
<translation>Nueva superficie quemada (ha)</translation>
</message>
<message>
<source>Area burned (acres)</source>
<translation>Superficie quemada (acres)</translation>
</message>
<message>
<source>Newly burned area (acres)</source>
<translation>Nueva superficie quemada (acres)</translation>
</message>
</context>
<context>
<name>processing_algorithms/fire/outputs/styles.py</name>
<message>
<source>m of flame</source>
<translation>m de llama</translation>
</message>
<message>
<source>not reached</source>
<translation>no alcanzado</translation>
</message>
<message>
<source>reached after {hours} h</source>
<translation>alcanzado después de {hours} h</translation>
</message>
<message>
<source>reached within {hours} h</source>
<translation>alcanzado en {hours} h o menos</translation>
</message>
</context>
<context>
<name>processing_algorithms/fire/reports/consequence.py</name>
<message>
<source>Largest area burned ({unit})</source>
<translation>Mayor superficie quemada ({unit})</translation>
</message>
<message>
<source>Each fire starts on an asset and burns unfought for {hours:g} h. The mean and the largest are over the asset's ignition points and the weather scenarios. What fire reaches is not necessarily destroyed.</source>
<translation>Cada incendio empieza en un activo y arde sin extinción durante {hours:g} h. La media y el máximo abarcan los puntos de ignición del activo y los escenarios meteorológicos. Lo que el fuego alcanza no queda necesariamente destruido.</translation>
</message>
<message>
<source>Mean area burned ({unit})</source>
<translation>Superficie quemada media ({unit})</translation>
</message>
<message>
<source>Assets with the largest mean consequence</source>
<translation>Activos con la mayor consecuencia media</translation>
</message>
</context>
<context>
<name>processing_algorithms/fire/reports/fire_weather.py</name>
<message>
<source>Each day's highest value at any station. 3 % of days exceed the dashed line.</source>
<translation>El valor máximo de cada día en cualquier estación. El 3 % de los días supera la línea discontinua.</translation>
</message>
<message>
<source>Date</source>
<translation>Fecha</translation>
</message>
<message>
<source>Station</source>
<translation>Estación</translation>
</message>
<message>
<source>Humidity (%)</source>
<translation>Humedad (%)</translation>
</message>
<message>
<source>Wind (km/h)</source>
<translation>Viento (km/h)</translation>
</message>
<message>
<source>days</source>
<translation>días</translation>
</message>
<message>
<source>weather stations</source>
<translation>estaciones meteorológicas</translation>
</message>
<message>
<source>The days with the highest Hot-Dry-Windy index</source>
<translation>Los días con mayor índice Hot-Dry-Windy</translation>
</message>
<message>
<source>Percentiles by station (at most {count} stations)</source>
<translation>Percentiles por estación (como máximo {count} estaciones)</translation>
</message>
</context>
<context>
<name>processing_algorithms/fire/reports/spread.py</name>
<message>
<source>Fire reaches {count:,} of the {total:,} assets on the fuel raster.</source>
<translation>El fuego alcanza {count:,} de los {total:,} activos que están en el ráster de combustible.</translation>
</message>
<message>
<source>Within {duration}</source>
<translation>En {duration}</translation>
</message>
<message>
<source>Burned out</source>
<translation>Ya apagado</translation>
</message>
<message>
<source>Fire at the start</source>
<translation>Incendio al inicio</translation>
</message>
<message>
<source>When the fire arrives, in at least a quarter of the members.</source>
<translation>Cuándo llega el fuego, en al menos una cuarta parte de los miembros.</translation>
</message>
<message>
<source>Each member of the ensemble is a run in a slightly different wind. The arrival is when a quarter of them have arrived, or the last one if fewer do.</source>
<translation>Cada miembro del conjunto es una simulación con un viento algo distinto. La llegada es cuando ha llegado una cuarta parte de ellos, o el último si llegan menos.</translation>
</message>
<message>
<source>at the start</source>
<translation>al inicio</translation>
</message>
<message>
<source>Wind and fuel moisture</source>
<translation>Viento y humedad del combustible</translation>
</message>
<message>
<source>Herb (%)</source>
<translation>Herbáceo (%)</translation>
</message>
<message>
<source>Woody (%)</source>
<translation>Leñoso (%)</translation>
</message>
<message>
<source>Until hour</source>
<translation>Hasta la hora</translation>
</message>
<message>
<source>Wind ({unit})</source>
<translation>Viento ({unit})</translation>
</message>
<message>
<source>Wind from (°)</source>
<translation>Viento desde (°)</translation>
</message>
<message>
<source>newly burned by hour {hours:g}</source>
<translation>de nueva superficie quemada hasta la hora {hours:g}</translation>
</message>
<message>
<source>Assets</source>
<translation>Activos</translation>
</message>
<message>
<source>{count:,} of them are inside the fire at the start.</source>
<translation>{count:,} de ellos están dentro del incendio al inicio.</translation>
</message>
<message>
<source>The first {count} are listed.</source>
<translation>Se listan los primeros {count}.</translation>
</message>
<message>
<source>Assets reached</source>
<translation>Activos alcanzados</translation>
</message>
<message>
<source>Arrival</source>
<translation>Llegada</translation>
</message>
<message>
<source>Earliest arrival</source>
<translation>Llegada más temprana</translation>
</message>
<message>
<source>Members that reach it (%)</source>
<translation>Miembros que lo alcanzan (%)</translation>
</message>
<message>
<source>Longest flame ({unit})</source>
<translation>Llama más larga ({unit})</translation>
</message>
</context>
<context>
<name>processing_algorithms/fire/reports/surrogate.py</name>
<message>
<source>Spread rate (m/s)</source>
<translation>Velocidad de propagación (m/s)</translation>
</message>
<message>
<source>Flame length (m)</source>
<translation>Longitud de llama (m)</translation>
</message>
<message>
<source>Flame zone depth (m)</source>
<translation>Profundidad de la zona de llama (m)</translation>
</message>
<message>
<source>Training</source>
<translation>Entrenamiento</translation>
</message>
<message>
<source>Validation</source>
<translation>Validación</translation>
</message>
<message>
<source>Test</source>
<translation>Prueba</translation>
</message>
<message>
<source>Predicted against true, on the test runs. A perfect surrogate would lie on the line.</source>
<translation>Valores predichos frente a los verdaderos, en las simulaciones de prueba. Un modelo sustituto perfecto quedaría sobre la línea.</translation>
</message>
<message>
<source>Mean absolute errors, with their standard deviations</source>
<translation>Errores absolutos medios, con sus desviaciones estándar</translation>
</message>
<message>
<source>Of the {spread:,} test fires that spread, {missed:,} were said not to. Of the {went_out:,} that went out, {false_alarms:,} were said to spread. {too_fast:,} runs over {limit:g} m/s were left out. These errors are against the physical model, not against real fires.</source>
<translation>De los {spread:,} fuegos de prueba que se propagaron, se predijo que {missed:,} no lo harían. De los {went_out:,} que se apagaron, se predijo que {false_alarms:,} se propagarían. Se omitieron {too_fast:,} simulaciones de más de {limit:g} m/s. Estos errores son respecto del modelo físico, no de incendios reales.</translation>
</message>
<message>
<source>Training ranges</source>
<translation>Rangos de entrenamiento</translation>
</message>
<message>
<source>Part</source>
<translation>Parte</translation>
</message>
<message>
<source>Runs</source>
<translation>Simulaciones</translation>
</message>
<message>
<source>Spread or not</source>
<translation>Se propaga o no</translation>
</message>
<message>
<source>Input</source>
<translation>Entrada</translation>
</message>
<message>
<source>From</source>
<translation>Desde</translation>
</message>
<message>
<source>To</source>
<translation>Hasta</translation>
</message>
<message>
<source>Physical model</source>
<translation>Modelo físico</translation>
</message>
<message>
<source>Surrogate</source>
<translation>Modelo sustituto</translation>
</message>
<message>
<source>Spread told from no spread</source>
<translation>Aciertos sobre si hay propagación</translation>
</message>
</context>
<context>
<name>processing_algorithms/fire/simulate_fuel_bed.py</name>
<message>
<source>Burns beds of one dead fuel in a one-dimensional physical model, or in its neural surrogate.</source>
<translation>Quema lechos de un solo combustible muerto en un modelo físico unidimensional o en su modelo sustituto neuronal.</translation>
</message>
<message>
<source>Cells of 2 cm heat, dry, ignite and burn out, with gaps and gusts. All results are 0 if the fire goes out. A bed outside the surrogate's training range gets no result from it, and 'flag' names the inputs at fault.</source>
<translation>Celdas de 2 cm se calientan, se secan, se encienden y se consumen, con huecos y ráfagas. Todos los resultados son 0 si el fuego se apaga. El modelo sustituto no da resultado para un lecho fuera de su rango de entrenamiento, y 'flag' nombra las entradas que lo causan.</translation>
</message>
<message>
<source>The model is our own, fitted to wind-tunnel fires. Its flame lengths and its response to slope have not been checked against measurements. It has no crown fire, no embers and no suppression.</source>
<translation>El modelo es propio, ajustado a fuegos en túnel de viento. Sus longitudes de llama y su respuesta a la pendiente no se han comprobado con mediciones. No incluye fuego de copas, pavesas ni combate del incendio.</translation>
</message>
<message>
<source>Fuel beds</source>
<translation>Lechos de combustible</translation>
</message>
<message>
<source>Required: depth_m, load_kg_m2, diameter_m, moisture_pct and wind_m_s. Optional: slope_deg, bed_width_m, clump_m, gap_m, ignition_depth_m, wind_type, wind_amplitude, wind_period_s and density_kg_m3.</source>
<translation>Obligatorias: depth_m, load_kg_m2, diameter_m, moisture_pct y wind_m_s. Opcionales: slope_deg, bed_width_m, clump_m, gap_m, ignition_depth_m, wind_type, wind_amplitude, wind_period_s y density_kg_m3.</translation>
</message>
<message>
<source>Model</source>
<translation>Modelo</translation>
</message>
<message>
<source>physical burns each bed cell by cell. surrogate imitates it, thousands of times faster.</source>
<translation>physical quema cada lecho celda por celda. surrogate lo imita, miles de veces más rápido.</translation>
</message>
<message>
<source>Fuel bed fires</source>
<translation>Fuego en los lechos de combustible</translation>
</message>
<message>
<source>The beds, with ros_m_min, flame_m, zone_m and flag.</source>
<translation>Los lechos, con ros_m_min, flame_m, zone_m y flag.</translation>
</message>
<message>
<source>Simulate fuel beds</source>
<translation>Simular lechos de combustible</translation>
</message>
<message>
<source>is more than a solid bed of that depth would hold. Check the units</source>
<translation>es más de lo que contendría un lecho macizo de esa profundidad. Revise las unidades</translation>
</message>
<message>
<source>Spread rate (m/min)</source>
<translation>Velocidad de propagación (m/min)</translation>
</message>
<message>
<source>Why the result is missing or doubtful</source>
<translation>Por qué el resultado falta o es dudoso</translation>
</message>
<message>
<source>rows for the physical model</source>
<translation>filas para el modelo físico</translation>
</message>
<message>
<source>Use the surrogate.</source>
<translation>Use el modelo sustituto.</translation>
</message>
<message>
<source>outside the surrogate's training range (use the physical model)</source>
<translation>fuera del rango de entrenamiento del modelo sustituto (use el modelo físico)</translation>
</message>
</context>
<context>
<name>processing_algorithms/fire/spread_fire.py</name>
<message>
<source>Spreads a fire over the landscape, and tells when it reaches each asset.</source>
<translation>Propaga un incendio por el paisaje e indica cuándo alcanza cada activo.</translation>
</message>
<message>
<source>Give either ignitions of your own, or today's active fires. A fire that is already burning spreads from its active front, where recent detections or the growth of its perimeter show one, and otherwise from its whole outline.</source>
<translation>Indique sus propias igniciones o los incendios activos de hoy. Un incendio que ya arde se propaga desde su frente activo, si lo muestran las detecciones recientes o el crecimiento de su perímetro, y si no, desde todo su contorno.</translation>
</message>
<message>
<source>An ensemble of runs spreads surface fire, crown fire and embers in varied wind. 'arrive_min' is when a quarter of the members have reached the asset, or the last arrival if fewer do. It is NULL only if no member reaches the asset. 'f_arrive' is 1 at ignition, 0.37 at six hours, 0 if not reached, and NULL off the raster.</source>
<translation>Un conjunto de simulaciones propaga el fuego de superficie, el fuego de copas y las pavesas con distintos vientos. 'arrive_min' es cuando una cuarta parte de los miembros ha alcanzado el activo, o la última llegada si son menos. Solo es NULL si ningún miembro alcanza el activo. 'f_arrive' es 1 en la ignición, 0,37 a las seis horas, 0 si no se alcanza y NULL fuera del ráster.</translation>
</message>
<message>
<source>Hourly weather</source>
<translation>Meteorología horaria</translation>
</message>
<message>
<source>Ensemble members</source>
<translation>Miembros del conjunto</translation>
</message>
<message>
<source>They differ in wind speed, wind direction and embers. 1 is a single run in the given wind, on the fuel grid.</source>
<translation>Difieren en la velocidad y la dirección del viento y en las pavesas. 1 es una sola simulación con el viento indicado, en la cuadrícula del combustible.</translation>
</message>
<message>
<source>Fire arrival</source>
<translation>Llegada del fuego</translation>
</message>
<message>
<source>Minutes from ignition until a quarter of the members have arrived. No data where fewer arrive.</source>
<translation>Minutos desde la ignición hasta que ha llegado una cuarta parte de los miembros. Sin datos donde llegan menos.</translation>
</message>
<message>
<source>Probability of reach</source>
<translation>Probabilidad de alcance</translation>
</message>
<message>
<source>The fraction of the members that reach each cell. It ranks cells, but is not calibrated.</source>
<translation>La fracción de los miembros que alcanzan cada celda. Ordena las celdas, pero no está calibrada.</translation>
</message>
<message>
<source>The assets, with arrive_min, first_min, reach_prob, flame_m and f_arrive.</source>
<translation>Los activos, con arrive_min, first_min, reach_prob, flame_m y f_arrive.</translation>
</message>
<message>
<source>Area of the fire at the start (ha)</source>
<translation>Superficie del incendio al inicio (ha)</translation>
</message>
<message>
<source>Spread a fire</source>
<translation>Propagar un incendio</translation>
</message>
<message>
<source>In place of the steady wind: a row per hour, or timed by a column time or hour.</source>
<translation>En lugar del viento constante: una fila por hora, o según una columna time u hour.</translation>
</message>
<message>
<source>Fire arrival (minutes)</source>
<translation>Llegada del fuego (minutos)</translation>
</message>
<message>
<source>Earliest fire arrival (minutes)</source>
<translation>Llegada más temprana del fuego (minutos)</translation>
</message>
<message>
<source>Fraction of members that reach it</source>
<translation>Fracción de miembros que lo alcanzan</translation>
</message>
<message>
<source>Longest head-fire flame (m)</source>
<translation>Llama más larga en la cabeza del incendio (m)</translation>
</message>
<message>
<source>Fire arrival factor</source>
<translation>Factor de llegada del fuego</translation>
</message>
<message>
<source>The fire reaches no further cell: its fuel is too damp, cut off, or too slow for the time.</source>
<translation>El fuego no alcanza ninguna otra celda: su combustible está demasiado húmedo, aislado o es demasiado lento para ese tiempo.</translation>
</message>
<message>
<source>Fire spread</source>
<translation>Propagación del incendio</translation>
</message>
<message>
<source>assets reached</source>
<translation>activos alcanzados</translation>
</message>
</context>
<context>
<name>processing_algorithms/fire/surface_fire.py</name>
<message>
<source>Maps how fast and how fiercely a head fire would burn in each cell.</source>
<translation>Representa con qué rapidez e intensidad ardería la cabeza de un incendio en cada celda.</translation>
</message>
<message>
<source>It includes crown fire and the minimum rate in dry wind, unless SURFACE_ONLY is set. Developed land has a rate, but no flame length or intensity. Ground that does not burn gets 0. A cell with no fuel data gets no data.</source>
<translation>Incluye el fuego de copas y la velocidad mínima con viento seco, salvo que se active SURFACE_ONLY. El suelo urbano tiene velocidad, pero no longitud de llama ni intensidad. El terreno que no arde recibe 0. Una celda sin datos de combustible queda sin datos.</translation>
</message>
<message>
<source>Surface fire</source>
<translation>Fuego de superficie</translation>
</message>
<message>
<source>Four bands: spread rate (m/min), flame length (m), fireline intensity (kW/m), heading (degrees from north).</source>
<translation>Cuatro bandas: velocidad de propagación (m/min), longitud de llama (m), intensidad lineal (kW/m), rumbo (grados desde el norte).</translation>
</message>
<message>
<source>Surface fire (raster)</source>
<translation>Fuego de superficie (ráster)</translation>
</message>
</context>
<context>
<name>processing_algorithms/fire/surface_fire_table.py</name>
<message>
<source>Works out Rothermel's surface fire for each row of a table, as Behave does.</source>
<translation>Calcula el fuego de superficie de Rothermel para cada fila de una tabla, como lo hace Behave.</translation>
</message>
<message>
<source>Results are for the head of the fire. If wind_from_deg or aspect_deg is missing, the wind is taken to blow uphill, which is the worst case.</source>
<translation>Los resultados son para la cabeza del incendio. Si falta wind_from_deg o aspect_deg, se supone que el viento sopla ladera arriba, que es el peor caso.</translation>
</message>
<message>
<source>Cases</source>
<translation>Casos</translation>
</message>
<message>
<source>Columns: fuel_model (102 or GR2); m_1h, m_10h, m_100h, m_herb and m_woody as fractions, or moisture (such as d2l2); wind_midflame_m_s; and optionally wind_from_deg, slope_tan (rise over run) and aspect_deg.</source>
<translation>Columnas: fuel_model (102 o GR2); m_1h, m_10h, m_100h, m_herb y m_woody como fracciones, o moisture (como d2l2); wind_midflame_m_s; y opcionalmente wind_from_deg, slope_tan (desnivel entre distancia) y aspect_deg.</translation>
</message>
<message>
<source>The cases, with ros_m_min, flame_m, inten_kw_m and head_deg.</source>
<translation>Los casos, con ros_m_min, flame_m, inten_kw_m y head_deg.</translation>
</message>
<message>
<source>Surface fire (table)</source>
<translation>Fuego de superficie (tabla)</translation>
</message>
<message>
<source>is not a standard fuel model. Use a number or a code such as GR2</source>
<translation>no es un modelo de combustible estándar. Use un número o un código como GR2</translation>
</message>
<message>
<source>Fireline intensity (kW/m)</source>
<translation>Intensidad lineal del fuego (kW/m)</translation>
</message>
<message>
<source>Heading (degrees from north)</source>
<translation>Rumbo (grados desde el norte)</translation>
</message>
<message>
<source>(rise over run: 30 % is 0.3)</source>
<translation>(desnivel entre distancia: 30 % es 0.3)</translation>
</message>
</context>
<context>
<name>processing_algorithms/fire/time_to_assets.py</name>
<message>
<source>Maps how long a fire starting in each cell would take to reach the first asset.</source>
<translation>Representa cuánto tardaría un incendio iniciado en cada celda en alcanzar el primer activo.</translation>
</message>
<message>
<source>Use it to draw trigger lines for one steady weather. A cell from which fire cannot get to an asset has no data.</source>
<translation>Úselo para trazar líneas de alerta con condiciones meteorológicas constantes. Una celda desde la que el fuego no puede llegar a un activo queda sin datos.</translation>
</message>
<message>
<source>Time to the first asset</source>
<translation>Tiempo hasta el primer activo</translation>
</message>
<message>
<source>Minutes from an ignition here until fire reaches an asset.</source>
<translation>Minutos desde una ignición aquí hasta que el fuego alcanza un activo.</translation>
</message>
<message>
<source>Time to assets</source>
<translation>Tiempo hasta los activos</translation>
</message>
<message>
<source>Longest time (hours)</source>
<translation>Tiempo máximo (horas)</translation>
</message>
<message>
<source>Cells further away get no data.</source>
<translation>Las celdas más lejanas quedan sin datos.</translation>
</message>
<message>
<source>{title}: no asset has fuel within {reach_m:g} m. Raise REACH_M.</source>
<translation>{title}: ningún activo tiene combustible a menos de {reach_m:g} m. Aumente REACH_M.</translation>
</message>
</context>
<context>
<name>processing_algorithms/fire/train_fire_surrogate.py</name>
<message>
<source>Trains a neural surrogate of the physical fire model.</source>
<translation>Entrena un modelo sustituto neuronal del modelo físico del fuego.</translation>
</message>
<message>
<source>The physical model is run on beds spread evenly over the ranges. Of these runs 65 % train a spread-or-not classifier and a regressor, 15 % choose the best epoch, and 20 % are kept for the test. It needs scikit-learn.</source>
<translation>El modelo físico se ejecuta en lechos repartidos de manera uniforme por los rangos. De estas simulaciones, el 65 % entrena un clasificador de propagación y un regresor, el 15 % elige la mejor época y el 20 % se reserva para la prueba. Necesita scikit-learn.</translation>
</message>
<message>
<source>Trained surrogates come with the plugin. Train your own only for other ranges.</source>
<translation>El complemento incluye modelos sustitutos entrenados. Entrene el suyo solo para otros rangos.</translation>
</message>
<message>
<source>Ranges to start from</source>
<translation>Rangos de partida</translation>
</message>
<message>
<source>beds varies all 13 inputs, for 'Simulate fuel beds'. landscape covers the standard fuel models, for spread.</source>
<translation>beds varía las 13 entradas, para 'Simular lechos de combustible'. landscape cubre los modelos de combustible estándar, para la propagación.</translation>
</message>
<message>
<source>Your own ranges</source>
<translation>Sus propios rangos</translation>
</message>
<message>
<source>A table of input (such as wind_m_s), min and max, for those you change.</source>
<translation>Una tabla con input (como wind_m_s), min y max, para los que quiera cambiar.</translation>
</message>
<message>
<source>Runs of the physical model</source>
<translation>Simulaciones del modelo físico</translation>
</message>
<message>
<source>20,000 take a few minutes.</source>
<translation>20,000 tardan unos minutos.</translation>
</message>
<message>
<source>Fire surrogate</source>
<translation>Modelo sustituto del fuego</translation>
</message>
<message>
<source>The two networks and their ranges, as plain numbers.</source>
<translation>Las dos redes y sus rangos, como simples números.</translation>
</message>
<message>
<source>Share of test runs where spread is told from no spread</source>
<translation>Fracción de simulaciones de prueba en que se acierta si hay propagación</translation>
</message>
<message>
<source>Train fire surrogate</source>
<translation>Entrenar un modelo sustituto del fuego</translation>
</message>
<message>
<source>Mean absolute error in spread rate (m/s)</source>
<translation>Error absoluto medio en la velocidad de propagación (m/s)</translation>
</message>
<message>
<source>Mean absolute error in flame length (m)</source>
<translation>Error absoluto medio en la longitud de llama (m)</translation>
</message>
<message>
<source>Mean absolute error in flame zone depth (m)</source>
<translation>Error absoluto medio en la profundidad de la zona de llama (m)</translation>
</message>
<message>
<source>is unknown, or comes twice. Name each of these at most once: {names}</source>
<translation>es desconocido o aparece dos veces. Nombre cada uno de estos una vez como máximo: {names}</translation>
</message>
<message>
<source>needs a min and a max, in that order, from {minimum:g} to {maximum:g}</source>
<translation>necesita un min y un max, en ese orden, de {minimum:g} a {maximum:g}</translation>
</message>
<message>
<source>With {name} above 0, the range of {dependent_name} must start at {minimum} or more.</source>
<translation>Con {name} mayor que 0, el rango de {dependent_name} debe empezar en {minimum} o más.</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/algorithm.py</name>
<message>
<source>A file could not be read or written: {error}. Check that the disk has room and that no other program holds the file.</source>
<translation>No se pudo leer o escribir un archivo: {error}. Revise que el disco tenga espacio y que ningún otro programa esté usando el archivo.</translation>
</message>
<message>
<source>Cancelled. Nothing was written.</source>
<translation>Cancelado. No se escribió nada.</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/arguments.py</name>
<message>
<source>there is no file or layer '{given}'. Check the path.</source>
<translation>no existe el archivo o la capa '{given}'. Revise la ruta.</translation>
</message>
<message>
<source>Did you mean {meant}?</source>
<translation>¿Quiso decir {meant}?</translation>
</message>
<message>
<source>Its parameters are {names}.</source>
<translation>Sus parámetros son {names}.</translation>
</message>
<message>
<source>{title} has no parameter {unknown}. {advice}</source>
<translation>{title} no tiene el parámetro {unknown}. {advice}</translation>
</message>
<message>
<source>the source could not be opened as {expected}. Check it in QGIS.</source>
<translation>la fuente no se pudo abrir como {expected}. Revísela en QGIS.</translation>
</message>
<message>
<source>'{given}' could not be opened as {expected}. Check that it is one, and that it is complete.</source>
<translation>'{given}' no se pudo abrir como {expected}. Revise que lo sea y que esté completo.</translation>
</message>
<message>
<source>{fires} is the same layer as {assets}. Choose the layer that holds the fires.</source>
<translation>{fires} es la misma capa que {assets}. Elija la capa que contiene los incendios.</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/column_lookups.py</name>
<message>
<source> or </source>
<translation> o </translation>
</message>
<message>
<source>'{expected}' is read from the column '{actual}'.</source>
<translation>'{expected}' se lee de la columna '{actual}'.</translation>
</message>
<message>
<source>no column was found for '{expected}', and {similar} was not used. To use it, set {setting}.</source>
<translation>no se encontró una columna para '{expected}', y no se usó {similar}. Para usarla, indique {setting}.</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/crs.py</name>
<message>
<source>a custom CRS</source>
<translation>un SRC personalizado</translation>
</message>
<message>
<source>no CRS</source>
<translation>sin SRC</translation>
</message>
<message>
<source>QGIS has lost its definition of {crs}. Reopen the project.</source>
<translation>QGIS perdió su definición de {crs}. Vuelva a abrir el proyecto.</translation>
</message>
<message>
<source>QGIS cannot convert {source} to {target}. Check the CRSs.</source>
<translation>QGIS no puede convertir {source} a {target}. Revise los SRC.</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/fields.py</name>
<message>
<source>{title}: your field '{name}' is kept as '{new_name}', as its name is taken.</source>
<translation>{title}: su campo '{name}' se conserva como '{new_name}', porque ese nombre ya está en uso.</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/inference.py</name>
<message>
<source>{subject}: inferred as {label}. Set {parameter} if that is incorrect.</source>
<translation>{subject}: se deduce {label}. Indique {parameter} si eso es incorrecto.</translation>
</message>
<message>
<source>{subject}: {label}, as the input declares.</source>
<translation>{subject}: {label}, según declara la entrada.</translation>
</message>
<message>
<source>{subject} cannot be inferred. Set {parameter}.</source>
<translation>{subject}: no se puede deducir. Indique {parameter}.</translation>
</message>
<message>
<source>{subject} is ambiguous: it could be {labels}. Set {parameter}.</source>
<translation>{subject}: hay ambigüedad, podría ser {labels}. Indique {parameter}.</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/limits.py</name>
<message>
<source>rows</source>
<translation>filas</translation>
</message>
<message>
<source>Filter it to the study area, or run it in parts.</source>
<translation>Fíltrela al área de estudio o ejecútela por partes.</translation>
</message>
<message>
<source>{title} has more than the limit of {limit:,} {unit}. {cure}</source>
<translation>{title} supera el límite de {limit:,} {unit}. {cure}</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/model_binding.py</name>
<message>
<source>{message} (To set {names}, run this step by itself or edit a copy of the model.)</source>
<translation>{message} (Para indicar {names}, ejecute este paso por separado o edite una copia del modelo.)</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/parameters/auto_detected_field.py</name>
<message>
<source>{help} Left empty, a field such as '{usual}' is found by its name.</source>
<translation>{help} Si se deja vacío, se busca por su nombre un campo como '{usual}'.</translation>
</message>
<message>
<source>{title} has no field such as '{usual}'. Choose the {label} ({name}).</source>
<translation>{title} no tiene un campo como '{usual}'. Elija uno en {label} ({name}).</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/parameters/choices.py</name>
<message>
<source>one of {words}</source>
<translation>uno de estos valores: {words}</translation>
</message>
<message>
<source>true or false</source>
<translation>true o false</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/parameters/common.py</name>
<message>
<source>Substations, lines or areas: any layer, or a CSV or spreadsheet with longitude and latitude columns.</source>
<translation>Subestaciones, líneas o áreas: cualquier capa, o un CSV u hoja de cálculo con columnas de longitud y latitud.</translation>
</message>
<message>
<source>Random seed</source>
<translation>Semilla aleatoria</translation>
</message>
<message>
<source>The same seed gives the same result.</source>
<translation>La misma semilla da el mismo resultado.</translation>
</message>
<message>
<source>Any layer or table of assets. It needs no geometry.</source>
<translation>Cualquier capa o tabla de activos. No necesita geometría.</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/parameters/data_sources.py</name>
<message>
<source>Only for a table whose coordinate columns are not recognised.</source>
<translation>Solo para una tabla cuyas columnas de coordenadas no se reconocen.</translation>
</message>
<message>
<source>Only if its coordinates are not degrees and it has no CRS, or a wrong one.</source>
<translation>Solo si sus coordenadas no están en grados y no tiene SRC, o tiene uno equivocado.</translation>
</message>
<message>
<source>{label}: column names</source>
<translation>{label}: nombres de las columnas</translation>
</message>
<message>
<source>Only for columns that are not recognised by name. Write expected=actual, with ; between pairs. If the run asks, add decimal_mark=comma or point, date_order=day_first or month_first, or sheet=NAME.</source>
<translation>Solo para columnas que no se reconocen por su nombre. Escriba esperado=real, con ; entre los pares. Si la ejecución lo pide, agregue decimal_mark=comma o point, date_order=day_first o month_first, o sheet=NOMBRE.</translation>
</message>
<message>
<source>a CRS such as EPSG:3310</source>
<translation>un SRC como EPSG:3310</translation>
</message>
<message>
<source>{label}: longitude or x column</source>
<translation>{label}: columna de longitud o x</translation>
</message>
<message>
<source>{label}: latitude or y column</source>
<translation>{label}: columna de latitud o y</translation>
</message>
<message>
<source>{label}: true CRS</source>
<translation>{label}: SRC verdadero</translation>
</message>
<message>
<source>pairs such as time=Valid; wind_kmh=Speed</source>
<translation>pares como time=Valid; wind_kmh=Speed</translation>
</message>
<message>
<source>a file</source>
<translation>un archivo</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/parameters/expression.py</name>
<message>
<source>a valid expression ({error})</source>
<translation>una expresión válida ({error})</translation>
</message>
<message>
<source>a condition that is true or false, such as branch IN (4, 7)</source>
<translation>una condición verdadera o falsa, como branch IN (4, 7)</translation>
</message>
<message>
<source>{label} ({name}): {title} has no field '{field}'. Check the spelling.</source>
<translation>{label} ({name}): {title} no tiene el campo '{field}'. Revise cómo está escrito.</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/parameters/map_layers.py</name>
<message>
<source>{label} ({name}): the layer '{layer}' has no CRS. Set its CRS, or leave it out.</source>
<translation>{label} ({name}): la capa '{layer}' no tiene SRC. Asígnele un SRC u omítala.</translation>
</message>
<message>
<source>a layer</source>
<translation>una capa</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/parameters/matrix.py</name>
<message>
<source>rows of {count} cells: {names}</source>
<translation>filas de {count} celdas: {names}</translation>
</message>
<message>
<source>row</source>
<translation>fila</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/parameters/numbers.py</name>
<message>
<source>a whole number</source>
<translation>un número entero</translation>
</message>
<message>
<source>{kind} from {lowest:.12g} to {highest:.12g}</source>
<translation>{kind} de {lowest:.12g} a {highest:.12g}</translation>
</message>
<message>
<source>{kind}, {lowest:g} or more</source>
<translation>{kind}, {lowest:g} o más</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/parameters/optional_values.py</name>
<message>
<source>a date like 2020-09-27, or a time like 2020-09-27T14:30Z</source>
<translation>una fecha como 2020-09-27 o una hora como 2020-09-27T14:30Z</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/parameters/outputs.py</name>
<message>
<source>Report</source>
<translation>Informe</translation>
</message>
<message>
<source>One self-contained page with charts, the inputs and settings, and every row that was set aside.</source>
<translation>Una página autónoma con gráficos, las entradas y los ajustes, y cada fila descartada.</translation>
</message>
<message>
<source>Rows set aside</source>
<translation>Filas descartadas</translation>
</message>
<message>
<source>HTML files</source>
<translation>Archivos HTML</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/parameters/parameter.py</name>
<message>
<source>{label} ({name}) must be {expected}, not '{given}'.</source>
<translation>{label} ({name}) debe ser {expected}, no '{given}'.</translation>
</message>
<message>
<source>{label} ({name}) is required.</source>
<translation>Falta {label} ({name}), que es obligatorio.</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/parameters/partial_date.py</name>
<message>
<source>a year, month or day such as 2016, 2016-06 or 2016-06-30</source>
<translation>un año, mes o día como 2016, 2016-06 o 2016-06-30</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/parameters/scheduler.py</name>
<message>
<source>Dask scheduler</source>
<translation>Planificador de Dask</translation>
</message>
<message>
<source>Left empty, the work is done on this machine. With an address, tcp://host:port or tls://host:port, the inputs are sent to that cluster and simulated there. Use only a cluster that you trust.</source>
<translation>Si se deja vacío, el trabajo se hace en este equipo. Con una dirección, tcp://host:port o tls://host:port, las entradas se envían a ese clúster y se simulan allí. Use solo un clúster de confianza.</translation>
</message>
<message>
<source>{label} ({name}) must be tcp://host:port or tls://host:port, or empty.</source>
<translation>{label} ({name}) debe ser tcp://host:port o tls://host:port, o quedar vacío.</translation>
</message>
<message>
<source>The cluster has {workers} workers, {threads} threads.</source>
<translation>El clúster tiene {workers} trabajadores y {threads} hilos.</translation>
</message>
<message>
<source>Workers have {other_versions}. Results may differ from this machine's.</source>
<translation>Los trabajadores tienen {other_versions}. Los resultados pueden diferir de los de este equipo.</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/parameters/units.py</name>
<message>
<source>Units of the results</source>
<translation>Unidades de los resultados</translation>
</message>
<message>
<source>metric: hectares, km/h and metres. us: acres, mph and feet in reports and legends, and added fields in acres.</source>
<translation>metric: hectáreas, km/h y metros. us: acres, mph y pies en informes y leyendas, y campos adicionales en acres.</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/parameters/weights.py</name>
<message>
<source>a list with at least one weight above 0</source>
<translation>una lista con al menos un peso mayor que 0</translation>
</message>
<message>
<source>pairs such as f_hist=3; f_veg=0.5, with no weight below 0</source>
<translation>pares como f_hist=3; f_veg=0.5, sin pesos menores que 0</translation>
</message>
<message>
<source>a list that names each factor once</source>
<translation>una lista que nombre cada factor una sola vez</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/raster_credit.py</name>
<message>
<source>{credit} (data of {period}, downloaded on {date})</source>
<translation>{credit} (datos de {period}, descargados el {date})</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/readers/coded_values.py</name>
<message>
<source>is not recognised. Expected {expected}</source>
<translation>no se reconoce. Se esperaba {expected}</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/readers/coordinates.py</name>
<message>
<source>{title}: name both coordinate columns, {parameter}_X and {parameter}_Y, or neither.</source>
<translation>{title}: indique ambas columnas de coordenadas, {parameter}_X y {parameter}_Y, o ninguna.</translation>
</message>
<message>
<source>coordinates are read from '{x}' and '{y}'.</source>
<translation>las coordenadas se leen de '{x}' y '{y}'.</translation>
</message>
<message>
<source>{title} has several coordinate columns ({names}). Name the right ones in the advanced parameters {parameter}_X and {parameter}_Y.</source>
<translation>{title} tiene varias columnas de coordenadas ({names}). Indique las correctas en los parámetros avanzados {parameter}_X y {parameter}_Y.</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/readers/csv_files.py</name>
<message>
<source>{title} is not text in UTF-8, UTF-16 or Windows-1252. Save it as CSV UTF-8.</source>
<translation>{title} no es texto en UTF-8, UTF-16 ni Windows-1252. Guárdelo como CSV UTF-8.</translation>
</message>
<message>
<source>{title}, row {number}: a quotation mark is not closed ({error}). Close it or remove it.</source>
<translation>{title}, fila {number}: hay unas comillas sin cerrar ({error}). Ciérrelas o quítelas.</translation>
</message>
<message>
<source>it runs on over the next rows</source>
<translation>el texto continúa en las filas siguientes</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/readers/geometry_validation.py</name>
<message>
<source>{place} {problem}. Give the layer's true CRS in the advanced parameter {parameter}_CRS.</source>
<translation>{place} {problem}. Indique el SRC verdadero de la capa en el parámetro avanzado {parameter}_CRS.</translation>
</message>
<message>
<source>no geometry or no readable coordinates</source>
<translation>sin geometría o sin coordenadas legibles</translation>
</message>
<message>
<source>at (0, 0), which stands for an unknown place</source>
<translation>en (0, 0), que indica un lugar desconocido</translation>
</message>
<message>
<source>coordinates that are not on the earth</source>
<translation>coordenadas que no están en la Tierra</translation>
</message>
<message>
<source>longitude and latitude look swapped in {place}, as in most rows. Swap them back.</source>
<translation>la longitud y la latitud parecen intercambiadas en {place}, como en la mayoría de las filas. Intercámbielas.</translation>
</message>
<message>
<source>is not a place in {crs}</source>
<translation>no es un lugar en {crs}</translation>
</message>
<message>
<source>is not in degrees, and no CRS is given</source>
<translation>no está en grados y no se indica ningún SRC</translation>
</message>
<message>
<source>{title}: no row has a usable location. Coordinates must be decimal numbers, such as -122.5.</source>
<translation>{title}: ninguna fila tiene una ubicación utilizable. Las coordenadas deben ser números decimales, como -122.5.</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/readers/kml_attributes.py</name>
<message>
<source>{title}: this build of GDAL cannot read its attributes. Use a GeoPackage.</source>
<translation>{title}: esta compilación de GDAL no puede leer sus atributos. Use un GeoPackage.</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/readers/optional_dates.py</name>
<message>
<source>{title}: {count:,} cells of '{name}' are not dates and are read as empty, such as '{cell}' in {row_name}.</source>
<translation>{title}: {count:,} celdas de '{name}' no son fechas y se leen como vacías, como '{cell}' en {row_name}.</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/readers/overlap.py</name>
<message>
<source>longitude and latitude look swapped in one of them</source>
<translation>la longitud y la latitud están intercambiadas en una de ellas</translation>
</message>
<message>
<source>the longitudes of one of them look to have lost their minus sign</source>
<translation>las longitudes de una de ellas perdieron el signo menos</translation>
</message>
<message>
<source>the latitudes of one of them look to have lost their minus sign</source>
<translation>las latitudes de una de ellas perdieron el signo menos</translation>
</message>
<message>
<source>{one} and {other} do not overlap: they are {gap_km:,.0f} km apart at their closest. It seems that {cause}. Mend that layer, or choose one for the same area.</source>
<translation>{one} y {other} no se superponen: la menor distancia entre ambas es de {gap_km:,.0f} km. Parece que {cause}. Corrija esa capa o elija una de la misma área.</translation>
</message>
<message>
<source>they cover different areas, or one has the wrong CRS</source>
<translation>cubren áreas distintas, o una tiene el SRC equivocado</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/readers/raster_bands.py</name>
<message>
<source>{label}: band number</source>
<translation>{label}: número de banda</translation>
</message>
<message>
<source>For a file with several bands. 0 selects it by its name, or by its order in a landscape file.</source>
<translation>Para un archivo con varias bandas. 0 la selecciona por su nombre, o por su orden en un archivo de paisaje.</translation>
</message>
<message>
<source>{title}, band number</source>
<translation>{title}, número de banda</translation>
</message>
<message>
<source>{title} has {count} bands, like a colour picture, and none is named as {content}. Set {parameter}, or choose another raster.</source>
<translation>{title} tiene {count} bandas, como una imagen en color, y ninguna se llama '{content}'. Indique {parameter}, o elija otro ráster.</translation>
</message>
<message>
<source>band {number}</source>
<translation>banda {number}</translation>
</message>
<message>
<source>{title} is a {content} raster. Choose the {expected} raster instead.</source>
<translation>{title} es un ráster de tipo '{content}'. Elija en su lugar el de tipo '{expected}'.</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/readers/raster_sources.py</name>
<message>
<source>{width:,} × {height:,} cells</source>
<translation>{width:,} × {height:,} celdas</translation>
</message>
<message>
<source>, without cloud and snow</source>
<translation>, sin nubes ni nieve</translation>
</message>
<message>
<source>{title} has no part called '{part}'. Load the right part in QGIS, and choose that.</source>
<translation>{title} no tiene ninguna parte llamada '{part}'. Cargue la parte correcta en QGIS y elíjala.</translation>
</message>
<message>
<source>{title} has no CRS or no position on the map. Assign its projection first.</source>
<translation>{title} no tiene SRC o no tiene posición en el mapa. Asigne primero su proyección.</translation>
</message>
<message>
<source>{title} has no band {band}: it has {count}.</source>
<translation>{title} no tiene la banda {band}: tiene {count}.</translation>
</message>
<message>
<source>{label} ({name}) is not a raster file. Export it as a GeoTIFF.</source>
<translation>{label} ({name}) no es un archivo ráster. Expórtelo como GeoTIFF.</translation>
</message>
<message>
<source>a raster</source>
<translation>un ráster</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/readers/rasters.py</name>
<message>
<source>Choose one that covers them, and check both CRSs.</source>
<translation>Elija uno que los cubra y revise ambos SRC.</translation>
</message>
<message>
<source>Use a smaller RADIUS_M, or a coarser raster.</source>
<translation>Use un RADIUS_M menor o un ráster de menor resolución.</translation>
</message>
<message>
<source>cells</source>
<translation>celdas</translation>
</message>
<message>
<source>Clip it to the study area.</source>
<translation>Recórtelo al área de estudio.</translation>
</message>
<message>
<source>cells in the radius</source>
<translation>celdas en el radio</translation>
</message>
<message>
<source>{title} does not overlap the assets. {cure}</source>
<translation>{title} no se superpone con los activos. {cure}</translation>
</message>
<message>
<source>{title} has no data at any asset. {cure}</source>
<translation>{title} no tiene datos en ningún activo. {cure}</translation>
</message>
<message>
<source>{title} is rotated or upside down. Warp it to north-up first.</source>
<translation>{title} está girado o invertido. Reproyéctelo primero con el norte arriba.</translation>
</message>
<message>
<source>{title} is damaged or cut short ({error}). Get the file again.</source>
<translation>{title} está dañado o incompleto ({error}). Obtenga el archivo de nuevo.</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/readers/text_tables.py</name>
<message>
<source>bytes</source>
<translation>bytes</translation>
</message>
<message>
<source>Save it as a GeoPackage.</source>
<translation>Guárdelo como GeoPackage.</translation>
</message>
<message>
<source>{where} has {count} cells, but the header has {width}. Name every column, and put quotation marks around text that holds the delimiter.</source>
<translation>{where} tiene {count} celdas, pero el encabezado tiene {width}. Dé nombre a cada columna y ponga entre comillas el texto que contenga el separador.</translation>
</message>
<message>
<source>{title}: the decimal mark is inferred to be a comma.</source>
<translation>{title}: se deduce que el separador decimal es la coma.</translation>
</message>
<message>
<source>{title} is empty: it has not even a header row. Export or download it again.</source>
<translation>{title} está vacío: ni siquiera tiene una fila de encabezado. Expórtelo o descárguelo de nuevo.</translation>
</message>
<message>
<source>{title}: the data start at row {number}, below the header.</source>
<translation>{title}: los datos empiezan en la fila {number}, debajo del encabezado.</translation>
</message>
<message>
<source>{title}: cells to the right of the last header, '{name}', are ignored in {count:,} rows.</source>
<translation>{title}: las celdas a la derecha del último encabezado, '{name}', se ignoran en {count:,} filas.</translation>
</message>
<message>
<source>{title}: single quotes are read as quotation marks.</source>
<translation>{title}: las comillas simples se leen como delimitadores de texto.</translation>
</message>
<message>
<source>{title}, row {number}</source>
<translation>{title}, fila {number}</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/readers/vector_sources.py</name>
<message>
<source>{label} (from the step before)</source>
<translation>{label} (del paso anterior)</translation>
</message>
<message>
<source>{title} holds {count} layers or sheets with data ({names}). Load the right one in QGIS, or add |layername=NAME to the path.</source>
<translation>{title} contiene {count} capas u hojas con datos ({names}). Cargue la correcta en QGIS o agregue |layername=NOMBRE a la ruta.</translation>
</message>
<message>
<source>a vector layer or a table</source>
<translation>una capa vectorial o una tabla</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/readers/vectors.py</name>
<message>
<source>{count:,} rows</source>
<translation>{count:,} filas</translation>
</message>
<message>
<source>{title} has no geometry, and no longitude and latitude columns that can be recognised. Name them in the advanced parameters {name}_X and {name}_Y.</source>
<translation>{title} no tiene geometría ni columnas reconocibles de longitud y latitud. Indíquelas en los parámetros avanzados {name}_X y {name}_Y.</translation>
</message>
<message>
<source>{title} has no rows. Check its filter or selection, or choose another layer.</source>
<translation>{title} no tiene filas. Revise su filtro o su selección, o elija otra capa.</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/readers/workbooks.py</name>
<message>
<source>Reading an Excel workbook</source>
<translation>La lectura de un libro de Excel</translation>
</message>
<message>
<source>the sheet '{name}' is read. For another, set {setting}.</source>
<translation>se lee la hoja '{name}'. Para otra, indique {setting}.</translation>
</message>
<message>
<source>{title} holds {count} layers or sheets with data ({names}). Set {setting} to one of them.</source>
<translation>{title} contiene {count} capas u hojas con datos ({names}). Indique una de ellas en {setting}.</translation>
</message>
<message>
<source>{title} is empty: none of its sheets has a value.</source>
<translation>{title} está vacío: ninguna de sus hojas tiene valores.</translation>
</message>
<message>
<source>{title} could not be opened as a spreadsheet: {error}</source>
<translation>{title} no se pudo abrir como hoja de cálculo: {error}</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/reports/asset_labels.py</name>
<message>
<source>Label field</source>
<translation>Campo de etiqueta</translation>
</message>
<message>
<source>Identifies each row in the report. Left empty, a name or id field whose values are all different.</source>
<translation>Identifica cada fila en el informe. Si se deja vacío, un campo de nombre o de id cuyos valores sean todos distintos.</translation>
</message>
<message>
<source>{title} has no single field of unique names or ids, so the report numbers its rows. Set {parameter} to use a field.</source>
<translation>{title} no tiene un único campo de nombres o id sin repetir, así que el informe numera sus filas. Indique {parameter} para usar un campo.</translation>
</message>
<message>
<source>{title}: the report identifies rows by '{name}'. Set {parameter} to use another field.</source>
<translation>{title}: el informe identifica las filas por '{name}'. Indique {parameter} para usar otro campo.</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/reports/compass.py</name>
<message>
<source>N NE E SE S SW W NW</source>
<translation>N NE E SE S SO O NO</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/reports/maps/basemap.py</name>
<message>
<source>{distance} {direction} of {town}</source>
<translation>{distance} al {direction} de {town}</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/reports/maps/chart.py</name>
<message>
<source>Centre: {location}. North is up. Base map: Natural Earth and GeoNames.</source>
<translation>Centro: {location}. El norte está arriba. Mapa base: Natural Earth y GeoNames.</translation>
</message>
<message>
<source>There is no map, because none of its rows has a location.</source>
<translation>No hay mapa, porque ninguna de sus filas tiene ubicación.</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/reports/report.py</name>
<message>
<source>Contents</source>
<translation>Contenido</translation>
</message>
<message>
<source>Setting</source>
<translation>Ajuste</translation>
</message>
<message>
<source>Value</source>
<translation>Valor</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/run_log.py</name>
<message>
<source>{parameter} assigns a column to '{name}', but this run reads no column of that name.</source>
<translation>{parameter} asigna una columna a '{name}', pero esta ejecución no lee ninguna columna con ese nombre.</translation>
</message>
<message>
<source> and more</source>
<translation> y más</translation>
</message>
<message>
<source>{title}: {count:,} set aside, {reason}: {id_word} {listed}.</source>
<translation>{title}: {count:,} descartados, {reason}: {id_word} {listed}.</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/styles.py</name>
<message>
<source>{low:g} to {high:g}</source>
<translation>{low:g} a {high:g}</translation>
</message>
<message>
<source>unknown</source>
<translation>desconocido</translation>
</message>
<message>
<source>{field} {number}, and every {count}th after</source>
<translation>{field} {number}, y luego de {count} en {count}</translation>
</message>
<message>
<source>under {high:g}</source>
<translation>menos de {high:g}</translation>
</message>
<message>
<source>at least {low:g}</source>
<translation>al menos {low:g}</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/table.py</name>
<message>
<source>feature</source>
<translation>objeto</translation>
</message>
<message>
<source>is not a number, or is ambiguous. Write it like 1234.5, with no unit</source>
<translation>no es un número o es ambiguo. Escríbalo como 1234.5, sin unidad</translation>
</message>
<message>
<source>{title} has no field '{name}'. Check the spelling, or choose another field.</source>
<translation>{title} no tiene el campo '{name}'. Revise cómo está escrito o elija otro campo.</translation>
</message>
<message>
<source>is not a number, or is ambiguous. Set {setting}</source>
<translation>no es un número, o es ambiguo. Indique {setting}</translation>
</message>
<message>
<source>is negative. Correct it, or leave it empty if it is unknown</source>
<translation>es negativo. Corríjalo, o déjelo vacío si se desconoce</translation>
</message>
<message>
<source>the order of day and month in '{name}' is inferred, so '{example}' is read as {date}.</source>
<translation>se deduce el orden del día y el mes en '{name}', así que '{example}' se lee como {date}.</translation>
</message>
<message>
<source>{title}: '{expected}' could be the column {candidates}, and their values differ. Set {setting}.</source>
<translation>{title}: '{expected}' podría ser la columna {candidates}, y sus valores difieren. Indique {setting}.</translation>
</message>
<message>
<source>{problem}. Set {setting}</source>
<translation>{problem}. Indique {setting}</translation>
</message>
<message>
<source>{problem}. Write dates like 2020-09-27 or 2020-09-27T14:30Z</source>
<translation>{problem}. Escriba las fechas como 2020-09-27 o 2020-09-27T14:30Z</translation>
</message>
<message>
<source>{title}: '{name}' could be {twins}. Rename one of them.</source>
<translation>{title}: '{name}' podría ser {twins}. Cambie el nombre de uno de ellos.</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/table_options.py</name>
<message>
<source>{parameter}: {key} is '{value}', but must be {choices}.</source>
<translation>{parameter}: {key} es '{value}', pero debe ser {choices}.</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/toolbox_groups.py</name>
<message>
<source>Wildfire risk</source>
<translation>Riesgo de incendio</translation>
</message>
<message>
<source>Ready-made models</source>
<translation>Modelos listos</translation>
</message>
<message>
<source>Planning</source>
<translation>Planificación</translation>
</message>
<message>
<source>Distribution feeders</source>
<translation>Alimentadores de distribución</translation>
</message>
<message>
<source>Live data</source>
<translation>Datos en vivo</translation>
</message>
<message>
<source>Fire behaviour</source>
<translation>Comportamiento del fuego</translation>
</message>
<message>
<source>Grid operations</source>
<translation>Operación de la red</translation>
</message>
<message>
<source>Outages</source>
<translation>Cortes de suministro</translation>
</message>
<message>
<source>Research tools</source>
<translation>Herramientas de investigación</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/writers/column_renaming.py</name>
<message>
<source>The column '{name}' is kept as '{new_name}'.</source>
<translation>La columna '{name}' se conserva como '{new_name}'.</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/writers/datasets.py</name>
<message>
<source>The table {table} could not be written, and is unchanged. The database reported: {reason}</source>
<translation>No se pudo escribir la tabla {table}, que queda sin cambios. La base de datos informó: {reason}</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/writers/destinations.py</name>
<message>
<source>{path} is a folder. Give the name of a file.</source>
<translation>{path} es una carpeta. Indique el nombre de un archivo.</translation>
</message>
<message>
<source>the folder {folder} does not exist. Create it, or choose another.</source>
<translation>la carpeta {folder} no existe. Créela o elija otra.</translation>
</message>
<message>
<source>{path} is read-only, or its folder is. Choose another place.</source>
<translation>{path} o su carpeta son de solo lectura. Elija otro lugar.</translation>
</message>
<message>
<source>rasters are written as GeoTIFF. End the name with .tif.</source>
<translation>los rásteres se escriben como GeoTIFF. Termine el nombre con .tif.</translation>
</message>
<message>
<source>layers are not written as {suffix}. Use one of {formats}.</source>
<translation>las capas no se escriben como {suffix}. Use uno de estos formatos: {formats}.</translation>
</message>
<message>
<source>the input {name}</source>
<translation>la entrada {name}</translation>
</message>
<message>
<source>the output {name}</source>
<translation>la salida {name}</translation>
</message>
<message>
<source>{label} ({name}) must be a path on this computer.</source>
<translation>{label} ({name}) debe ser una ruta de este equipo.</translation>
</message>
<message>
<source>{label} ({name}): only a GeoPackage can take another layer. Use a new file.</source>
<translation>{label} ({name}): solo un GeoPackage admite otra capa. Use un archivo nuevo.</translation>
</message>
<message>
<source>{path} is a file. Choose a folder.</source>
<translation>{path} es un archivo. Elija una carpeta.</translation>
</message>
<message>
<source>{label} ({name}) must be a file or a database table, such as postgres://dbname='grid' table=risk (geom).</source>
<translation>{label} ({name}) debe ser un archivo o una tabla de base de datos, como postgres://dbname='grid' table=risk (geom).</translation>
</message>
<message>
<source>{label} ({name}) cannot append to a table. Choose a new table.</source>
<translation>{label} ({name}) no puede agregar filas a una tabla. Elija una tabla nueva.</translation>
</message>
<message>
<source>{name} would overwrite {owner} ({path}). Choose another file or table.</source>
<translation>{name} sobrescribiría {owner} ({path}). Elija otro archivo u otra tabla.</translation>
</message>
<message>
<source>{name} would replace the layer '{layer}', which is being edited. Stop editing it, or choose another file.</source>
<translation>{name} sustituiría la capa '{layer}', que se está editando. Termine la edición, o elija otro archivo.</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/writers/file_moves.py</name>
<message>
<source>the previous {path} could not be restored from {backup}</source>
<translation>no se pudo restaurar la versión anterior de {path} desde {backup}</translation>
</message>
<message>
<source>a lock file could not be created in {directory}</source>
<translation>no se pudo crear un archivo de bloqueo en {directory}</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/writers/formats.py</name>
<message>
<source>{name}: a spreadsheet cannot hold {count:,} rows. Write a GeoPackage.</source>
<translation>{name}: una hoja de cálculo no admite {count:,} filas. Escriba un GeoPackage.</translation>
</message>
<message>
<source>{name}: this table has no geometry. Write a CSV file or a GeoPackage.</source>
<translation>{name}: esta tabla no tiene geometría. Escriba un archivo CSV o un GeoPackage.</translation>
</message>
<message>
<source>{name}: a shapefile cannot mix kinds of geometry. Write a GeoPackage.</source>
<translation>{name}: un shapefile no puede mezclar tipos de geometría. Escriba un GeoPackage.</translation>
</message>
<message>
<source>is too long for a shapefile. Write a GeoPackage</source>
<translation>es demasiado largo para un shapefile. Escriba un GeoPackage</translation>
</message>
<message>
<source>In the shapefile, '{name}' is shortened to '{short}'.</source>
<translation>En el shapefile, '{name}' se abrevia como '{short}'.</translation>
</message>
<message>
<source>{name} could not be written in full</source>
<translation>{name} no se pudo escribir por completo</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/writers/geopackage.py</name>
<message>
<source>the layer {layer} could not be copied in full</source>
<translation>la capa {layer} no se pudo copiar por completo</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/writers/postgres.py</name>
<message>
<source>The output has no columns {names}, so they are dropped from the table {table}, with their indexes and constraints.</source>
<translation>La salida no tiene las columnas {names}, así que se eliminan de la tabla {table}, con sus índices y restricciones.</translation>
</message>
<message>
<source>invalid connection</source>
<translation>conexión no válida</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/writers/sqlite_tables.py</name>
<message>
<source>{path} is not a writable SpatiaLite database. Create it, or choose another.</source>
<translation>{path} no es una base de datos SpatiaLite en la que se pueda escribir. Créela, o elija otra.</translation>
</message>
<message>
<source>The table {table} was not replaced: the new columns or rows do not fit its views, indexes or triggers ({names}). Drop those, or choose another table.</source>
<translation>La tabla {table} no se reemplazó: las nuevas columnas o filas no son compatibles con sus vistas, índices o disparadores ({names}). Elimínelos, o elija otra tabla.</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/writers/staging.py</name>
<message>
<source>{path} exists, but a layer cannot be added to it ({error}). Choose another file.</source>
<translation>{path} existe, pero no se le puede agregar una capa ({error}). Elija otro archivo.</translation>
</message>
</context>
<context>
<name>processing_algorithms/framework/writers/writer.py</name>
<message>
<source>{label} could not be copied in full</source>
<translation>{label} no se pudo copiar por completo</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/active_fires.py</name>
<message>
<source>Fires burning now, as points (such as FIRMS detections) or perimeters. A layer with no rows means no fires.</source>
<translation>Incendios que arden ahora, como puntos (por ejemplo, detecciones de FIRMS) o perímetros. Una capa sin filas significa que no hay incendios.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/asset_groups.py</name>
<message>
<source>Circuit field</source>
<translation>Campo de circuito</translation>
</message>
<message>
<source>Assets with the same value are summed. Left empty, segments are summed into the lines that they were cut from.</source>
<translation>Los activos con el mismo valor se suman. Si se deja vacío, los tramos se suman en las líneas de las que se cortaron.</translation>
</message>
<message>
<source>Regions</source>
<translation>Regiones</translation>
</message>
<message>
<source>Polygons to sum by instead. A line that crosses a border is shared.</source>
<translation>Polígonos por los que sumar en su lugar. Una línea que cruza un límite se reparte.</translation>
</message>
<message>
<source>Label field of the regions</source>
<translation>Campo de etiqueta de las regiones</translation>
</message>
<message>
<source>Give either GROUP_FIELD or REGIONS, not both.</source>
<translation>Indique GROUP_FIELD o REGIONS, no ambos.</translation>
</message>
<message>
<source>Say how to group {title}: choose a GROUP_FIELD, such as the circuit, or REGIONS.</source>
<translation>Indique cómo agrupar {title}: elija un GROUP_FIELD, como el circuito, o REGIONS.</translation>
</message>
<message>
<source>{count:,} assets have no {name}, and are summed in a row of their own.</source>
<translation>{count:,} activos no tienen {name}, y se suman en una fila aparte.</translation>
</message>
<message>
<source>{title} has no geometry, so it cannot be summed by region. Choose a GROUP_FIELD.</source>
<translation>{title} no tiene geometría, así que no se puede sumar por región. Elija un GROUP_FIELD.</translation>
</message>
<message>
<source>No asset lies in {title}. Choose regions that cover {assets}.</source>
<translation>Ningún activo está en {title}. Elija regiones que cubran {assets}.</translation>
</message>
<message>
<source>{outside:,.1f} {unit} lie outside {title}, and are left out.</source>
<translation>{outside:,.1f} {unit} quedan fuera de {title}, y se omiten.</translation>
</message>
<message>
<source>(no {name})</source>
<translation>(sin {name})</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/asset_weights.py</name>
<message>
<source>Risk field</source>
<translation>Campo de riesgo</translation>
</message>
<message>
<source>Risk for each km of line. Left empty: loss_km or ign_rate, for the fires that the line starts; or base_risk or risk, for the fires that reach it.</source>
<translation>Riesgo por km de línea. Si se deja vacío: loss_km o ign_rate, para los incendios que inicia la línea; o base_risk o risk, para los que la alcanzan.</translation>
</message>
<message>
<source>Consequence field</source>
<translation>Campo de consecuencia</translation>
</message>
<message>
<source>What is lost if the asset is hit, such as customers or MW. It multiplies the risk.</source>
<translation>Lo que se pierde si el activo resulta afectado, como clientes o MW. Multiplica el riesgo.</translation>
</message>
<message>
<source>is empty, and the asset would seem to carry no risk. Fill it in, with 0 if nothing would be lost</source>
<translation>está vacío, y el activo parecería no tener riesgo. Complételo, con 0 si no se perdería nada</translation>
</message>
<message>
<source>no length</source>
<translation>sin longitud</translation>
</message>
<message>
<source>{title}: the unit of '{name}'</source>
<translation>{title}: la unidad de '{name}'</translation>
</message>
<message>
<source>Risk is taken from the field {name}.</source>
<translation>El riesgo se toma del campo {name}.</translation>
</message>
<message>
<source>no {name}</source>
<translation>sin {name}</translation>
</message>
<message>
<source>line length</source>
<translation>longitud de línea</translation>
</message>
<message>
<source>assets</source>
<translation>activos</translation>
</message>
<message>
<source>{title}: no row has any length. Choose a layer of lines.</source>
<translation>{title}: ninguna fila tiene longitud. Elija una capa de líneas.</translation>
</message>
<message>
<source>{title}: {name} is empty in every row. Choose another RISK_FIELD.</source>
<translation>{title}: {name} está vacío en todas las filas. Elija otro RISK_FIELD.</translation>
</message>
<message>
<source>{name} already includes a consequence. Clear CONSEQUENCE_FIELD, or set RISK_FIELD to ign_rate.</source>
<translation>{name} ya incluye una consecuencia. Vacíe CONSEQUENCE_FIELD o ponga RISK_FIELD en ign_rate.</translation>
</message>
<message>
<source>{title} has no field base_risk or risk. Score it first, or choose RISK_FIELD.</source>
<translation>{title} no tiene un campo base_risk ni risk. Puntúela primero, o elija RISK_FIELD.</translation>
</message>
<message>
<source>{title} has two kinds of risk: '{ignition_name}' is for the fires that a line starts, and '{score_name}' for the fires that reach it. Set RISK_FIELD to one.</source>
<translation>{title} tiene dos clases de riesgo: '{ignition_name}' es el de los incendios que inicia una línea y '{score_name}' el de los que la alcanzan. Indique uno en RISK_FIELD.</translation>
</message>
<message>
<source>{title} holds no lines, so lengths come from its field {field}.</source>
<translation>{title} no contiene líneas, así que las longitudes provienen de su campo {field}.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/branch_units.py</name>
<message>
<source>Unit of branch impedances</source>
<translation>Unidad de las impedancias de las ramas</translation>
</message>
<message>
<source>Only for columns such as x and r, whose names state no unit: pu (on 100 MVA) or ohm.</source>
<translation>Solo para columnas como x y r, cuyos nombres no indican la unidad: pu (en base 100 MVA) u ohm.</translation>
</message>
<message>
<source>cannot be converted without a nominal voltage. Add kv to the branches or base_kv to the buses</source>
<translation>no se puede convertir sin una tensión nominal. Agregue kv a las ramas o base_kv a las barras</translation>
</message>
<message>
<source>{title}, unit of '{name}'</source>
<translation>{title}, unidad de '{name}'</translation>
</message>
<message>
<source>{title}: c_nf_per_km was not used, as the frequency is unknown. Add b_pu.</source>
<translation>{title}: no se usó c_nf_per_km, porque se desconoce la frecuencia. Agregue b_pu.</translation>
</message>
<message>
<source>{title} has no field 'rate_mw', but '{name}' may be a limit. Set {setting}, or add a field rate_mw of 0 for no limit.</source>
<translation>{title} no tiene el campo 'rate_mw', pero '{name}' puede ser un límite. Indique {setting}, o agregue un campo rate_mw con 0 si no hay límite.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/burn_record.py</name>
<message>
<source>Fire record starts (year or date)</source>
<translation>Inicio del registro de incendios (año o fecha)</translation>
</message>
<message>
<source>The burn rate is per year of the record, and omits fires outside it. Left empty, the fires' dates give it.</source>
<translation>La tasa de quema es por año del registro y omite los incendios fuera de él. Si se deja vacío, se toma de las fechas de los incendios.</translation>
</message>
<message>
<source>Past fires' date field</source>
<translation>Campo de fecha de los incendios pasados</translation>
</message>
<message>
<source>Fire record ends (year or date)</source>
<translation>Fin del registro de incendios (año o fecha)</translation>
</message>
<message>
<source>{title}: the burn rate takes the record to run from {first} to {last}.</source>
<translation>{title}: la tasa de quema supone que el registro va de {first} a {last}.</translation>
</message>
<message>
<source>{title} has nothing in the period: it runs from {span}. Change HISTORY_START or HISTORY_END.</source>
<translation>{title} no tiene nada en el periodo: va de {span}. Cambie HISTORY_START o HISTORY_END.</translation>
</message>
<message>
<source>{title} has only {count} fires over {acres} acres, so the burn rate rests on little history. Use a longer or a wider record.</source>
<translation>{title} solo tiene {count} incendios de más de {acres} acres, así que la tasa de quema se basa en poco historial. Use un registro más largo o más amplio.</translation>
</message>
<message>
<source>{title}: {count:,} dates are years apart from the rest of the record and are read as empty, such as {date} in {row_name}. If they are correct, set HISTORY_START and HISTORY_END.</source>
<translation>{title}: {count:,} fechas distan años del resto del registro y se leen como vacías, como {date} en {row_name}. Si son correctas, defina HISTORY_START y HISTORY_END.</translation>
</message>
<message>
<source>{title} has no dates, so the burn rate assumes a record of {count} years. Set HISTORY_DATE_FIELD, or HISTORY_START and HISTORY_END.</source>
<translation>{title} no tiene fechas, así que la tasa de quema supone un registro de {count} años. Defina HISTORY_DATE_FIELD, o HISTORY_START y HISTORY_END.</translation>
</message>
<message>
<source>HISTORY_END ({end}) is before HISTORY_START ({start}).</source>
<translation>HISTORY_END ({end}) es anterior a HISTORY_START ({start}).</translation>
</message>
<message>
<source>{title} is a short record: its length in years is {count:.0f}, and {minimum} or more are advised. The burn rate follows a few fire seasons.</source>
<translation>{title} es un registro corto: su duración en años es {count:.0f}, y se aconsejan {minimum} o más. La tasa de quema refleja pocas temporadas de incendios.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/bus_details.py</name>
<message>
<source>Bus name field</source>
<translation>Campo de nombre de la barra</translation>
</message>
<message>
<source>Names the buses that lose supply in the report.</source>
<translation>Nombra en el informe las barras que pierden suministro.</translation>
</message>
<message>
<source>Customer count field of the buses</source>
<translation>Campo de número de clientes de las barras</translation>
</message>
<message>
<source>The customers that each bus supplies, for the report.</source>
<translation>Los clientes que abastece cada barra, para el informe.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/canopy.py</name>
<message>
<source>Canopy cover unit</source>
<translation>Unidad de la cobertura del dosel</translation>
</message>
<message>
<source>auto takes percent if any value is over 1, and stops if the only values are 0 and 1.</source>
<translation>auto toma percent si algún valor supera 1, y se detiene si los únicos valores son 0 y 1.</translation>
</message>
<message>
<source>Canopy height unit</source>
<translation>Unidad de la altura del dosel</translation>
</message>
<message>
<source>auto takes the file's unit, or else tells metres from LANDFIRE's decimetres. It stops if it cannot tell.</source>
<translation>auto toma la unidad del archivo o, si no la hay, distingue los metros de los decímetros de LANDFIRE. Se detiene si no puede distinguirlos.</translation>
</message>
<message>
<source>Canopy cover scale and offset</source>
<translation>Escala y desplazamiento de la cobertura del dosel</translation>
</message>
<message>
<source>Canopy height scale and offset</source>
<translation>Escala y desplazamiento de la altura del dosel</translation>
</message>
<message>
<source>Canopy cover</source>
<translation>Cobertura del dosel</translation>
</message>
<message>
<source>In percent or as a fraction. With height, it shelters fire from wind.</source>
<translation>En porcentaje o como fracción. Junto con la altura, resguarda el fuego del viento.</translation>
</message>
<message>
<source>Canopy height</source>
<translation>Altura del dosel</translation>
</message>
<message>
<source>In metres, or LANDFIRE's metres × 10.</source>
<translation>En metros, o en metros × 10 como en LANDFIRE.</translation>
</message>
<message>
<source>{title}, unit</source>
<translation>{title}, unidad</translation>
</message>
<message>
<source>{title} holds cover categories 0 to 4. Export it in percent.</source>
<translation>{title} contiene categorías de cobertura de 0 a 4. Exporte la cobertura en porcentaje.</translation>
</message>
<message>
<source>{title} has values over 100, so it is not cover in percent. Choose another raster.</source>
<translation>{title} tiene valores mayores que 100, así que no es cobertura en porcentaje. Elija otro ráster.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/class_rasters.py</name>
<message>
<source>Vegetation classes</source>
<translation>Clases de vegetación</translation>
</message>
<message>
<source>The main output of 'Classify vegetation'. Where it has data, it replaces NDVI.</source>
<translation>La salida principal de 'Clasificar la vegetación'. Donde tiene datos, sustituye al NDVI.</translation>
</message>
<message>
<source>{title} has the value {example:g}, but the class numbers run from 1 to {count}.</source>
<translation>{title} tiene el valor {example:g}, pero los números de clase van de 1 a {count}.</translation>
</message>
<message>
<source>{title} does not define its classes. Run 'Classify vegetation' again, or give its table as CLASSES.</source>
<translation>{title} no define sus clases. Ejecute de nuevo 'Clasificar la vegetación', o indique su tabla en CLASSES.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/clearing_evidence.py</name>
<message>
<source>Area in which the fire layer is complete</source>
<translation>Área en la que la capa de incendios está completa</translation>
</message>
<message>
<source>Only for fires that do not come from 'Download active fires', which records its own area. Without it, such a layer clears no asset.</source>
<translation>Solo para incendios que no provienen de 'Descargar incendios activos', que registra su propia área. Sin ella, una capa así no retira ningún activo de la lista.</translation>
</message>
<message>
<source>It has {row_count:,} of the {expected_count:,} rows that were downloaded.</source>
<translation>Tiene {row_count:,} de las {expected_count:,} filas que se descargaron.</translation>
</message>
<message>
<source>It may be out of date: it has nothing from the last {max_age_h:g} hours. Download the fires again, or set AS_OF.</source>
<translation>Puede estar desactualizada: no tiene nada de las últimas {max_age_h:g} horas. Descargue de nuevo los incendios, o indique AS_OF.</translation>
</message>
<message>
<source>It has no record of its area and completeness: use 'Download active fires', or set COVERAGE.</source>
<translation>No tiene registro de su área ni de su completitud: use 'Descargar incendios activos', o indique COVERAGE.</translation>
</message>
<message>
<source>Its download record is damaged, or is from a later version of the plugin.</source>
<translation>Su registro de descarga está dañado, o es de una versión posterior del complemento.</translation>
</message>
<message>
<source>A feed failed, was empty, may be truncated or is out of date.</source>
<translation>Una fuente falló, estaba vacía, puede estar truncada o está desactualizada.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/crown_fuel.py</name>
<message>
<source>Canopy base height unit</source>
<translation>Unidad de la altura de la base del dosel</translation>
</message>
<message>
<source>auto takes the file's unit, or else that of the canopy height if the values agree.</source>
<translation>auto toma la unidad del archivo o, si no, la de la altura del dosel si los valores concuerdan.</translation>
</message>
<message>
<source>Canopy bulk density unit</source>
<translation>Unidad de la densidad aparente del dosel</translation>
</message>
<message>
<source>auto takes the file's unit, or else kg/m³ × 100 if values reach 1.</source>
<translation>auto toma la unidad del archivo o, si no, kg/m³ × 100 si los valores llegan a 1.</translation>
</message>
<message>
<source>Canopy base height scale and offset</source>
<translation>Escala y desplazamiento de la altura de la base del dosel</translation>
</message>
<message>
<source>Canopy bulk density scale and offset</source>
<translation>Escala y desplazamiento de la densidad aparente del dosel</translation>
</message>
<message>
<source>Canopy base height</source>
<translation>Altura de la base del dosel</translation>
</message>
<message>
<source>For crown fire. In metres, or LANDFIRE's metres × 10. Without it, 2 m is assumed.</source>
<translation>Para el fuego de copas. En metros, o en los metros × 10 de LANDFIRE. Sin ella, se suponen 2 m.</translation>
</message>
<message>
<source>Canopy bulk density</source>
<translation>Densidad aparente del dosel</translation>
</message>
<message>
<source>For crown fire. In kg/m³, or LANDFIRE's kg/m³ × 100. Without it, 0.1 kg/m³ is assumed.</source>
<translation>Para el fuego de copas. En kg/m³, o en los kg/m³ × 100 de LANDFIRE. Sin ella, se suponen 0,1 kg/m³.</translation>
</message>
<message>
<source>{title} has densities of {density:g} kg/m³, but at most 1 is expected. Set BULK_DENSITY_UNIT, or choose another raster.</source>
<translation>{title} tiene densidades de {density:g} kg/m³, pero se espera como máximo 1. Defina BULK_DENSITY_UNIT o elija otro ráster.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/customers_served.py</name>
<message>
<source>Customers served in all</source>
<translation>Clientes atendidos en total</translation>
</message>
<message>
<source>Leave it 0 to add up those of the groups.</source>
<translation>Déjelo en 0 para sumar los de los grupos.</translation>
</message>
<message>
<source>Monitored from</source>
<translation>Monitoreado desde</translation>
</message>
<message>
<source>When each sensor began.</source>
<translation>Cuándo empezó cada sensor.</translation>
</message>
<message>
<source>Monitored until</source>
<translation>Monitoreado hasta</translation>
</message>
<message>
<source>When each sensor stopped.</source>
<translation>Cuándo se detuvo cada sensor.</translation>
</message>
<message>
<source>Site field of the roster</source>
<translation>Campo de sitio de la lista de sensores</translation>
</message>
<message>
<source>Sensors that lose power together, for the intervals. With none, a site is a square of about 500 m.</source>
<translation>Sensores que pierden el suministro juntos, para los intervalos. Si no hay ninguno, un sitio es un cuadrado de unos 500 m.</translation>
</message>
<message>
<source>Group by something larger.</source>
<translation>Agrupe por algo más grande.</translation>
</message>
<message>
<source>not monitored then, by the roster</source>
<translation>no se monitoreaba entonces, según la lista de sensores</translation>
</message>
<message>
<source>in no region with a count of customers</source>
<translation>en ninguna región con un número de clientes</translation>
</message>
<message>
<source>groups</source>
<translation>grupos</translation>
</message>
<message>
<source>{problem} A table by group goes in SERVED_TABLE.</source>
<translation>{problem} Una tabla por grupo va en SERVED_TABLE.</translation>
</message>
<message>
<source>SAIDI and SAIFI are NULL: they need the customers served, or a roster of sensors.</source>
<translation>SAIDI y SAIFI son NULL: necesitan los clientes atendidos, o una lista de sensores.</translation>
</message>
<message>
<source>With no roster, each sensor counts as one customer, as when all have smart meters.</source>
<translation>Sin lista de sensores, cada sensor cuenta como un cliente, como cuando todos tienen medidores inteligentes.</translation>
</message>
<message>
<source>{title}, {row_name}: its sensor is not in {roster} ({count:,} of {total:,} are not). Add them to the roster, or remove their reports.</source>
<translation>{title}, {row_name}: su sensor no está en {roster} (faltan {count:,} de {total:,}). Añádalos a la lista de sensores, o quite sus avisos.</translation>
</message>
<message>
<source>{title}: no sensor was monitoring customers in the period. Check its dates and places.</source>
<translation>{title}: ningún sensor monitoreaba clientes en el período. Revise sus fechas y lugares.</translation>
</message>
<message>
<source>{unsensed:,.0f} customers are in groups with no sensor. The indices leave them out.</source>
<translation>{unsensed:,.0f} clientes están en grupos sin sensores. Los índices los excluyen.</translation>
</message>
<message>
<source>is before the sensor began. Correct it</source>
<translation>es anterior al inicio del sensor. Corríjalo</translation>
</message>
<message>
<source>{title}, {row_name} interrupts {count:,.0f} customers, but only {total:,.0f} are served. Check the customers served, and the customers field.</source>
<translation>{title}, {row_name} interrumpe a {count:,.0f} clientes, pero solo se atiende a {total:,.0f}. Revise los clientes atendidos, y el campo de clientes.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/daily_weather.py</name>
<message>
<source>Height of the wind measurement</source>
<translation>Altura de la medición del viento</translation>
</message>
<message>
<source>For a column whose name states none. Agricultural stations measure at 2m, and US fire stations at 20ft.</source>
<translation>Para una columna cuyo nombre no la indica. Las estaciones agrícolas miden a 2m, y las de incendios de EE. UU. a 20ft.</translation>
</message>
<message>
<source>Latitude (degrees)</source>
<translation>Latitud (grados)</translation>
</message>
<message>
<source>Sets the day length at stations without a location.</source>
<translation>Fija la duración del día en las estaciones sin ubicación.</translation>
</message>
<message>
<source>Local standard time minus UTC (hours)</source>
<translation>Hora estándar local menos UTC (horas)</translation>
</message>
<message>
<source>For times in UTC, such as -8 in California. By default it comes from the longitude.</source>
<translation>Para horas en UTC, como -8 en California. Por defecto se obtiene de la longitud.</translation>
</message>
<message>
<source>{title}: local time</source>
<translation>{title}: la hora local</translation>
</message>
<message>
<source>{title} has gaps: {count:,} station-days are missing or incomplete, and the moisture codes skip them.</source>
<translation>{title} tiene lagunas: {count:,} días-estación faltan o están incompletos, y los códigos de humedad los omiten.</translation>
</message>
<message>
<source>UTC plus one hour for each 15° of longitude</source>
<translation>UTC más una hora por cada 15° de longitud</translation>
</message>
<message>
<source>{title}: the latitude</source>
<translation>{title}: la latitud</translation>
</message>
<message>
<source>{title} has no dates. Add a column named time or date.</source>
<translation>{title} no tiene fechas. Añada una columna llamada time o date.</translation>
</message>
<message>
<source>{title} has no row with wind, temperature and humidity.</source>
<translation>{title} no tiene ninguna fila con viento, temperatura y humedad.</translation>
</message>
<message>
<source>Stations with the most: {listed}.</source>
<translation>Estaciones con más: {listed}.</translation>
</message>
<message>
<source>north of 30° N</source>
<translation>al norte de 30° N</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/detections.py</name>
<message>
<source>Known heat sources</source>
<translation>Fuentes de calor conocidas</translation>
</message>
<message>
<source>Refineries, flares and the like, as points or areas; or a FIRMS archive of several months, from which they are learned. A detection there that is much stronger than usual still counts as a fire.</source>
<translation>Refinerías, antorchas de gas y similares, como puntos o áreas; o un archivo histórico de FIRMS de varios meses, del que se deducen. Una detección allí mucho más intensa de lo habitual sigue contando como incendio.</translation>
</message>
<message>
<source>is not a time. Write it like 0648, in UTC</source>
<translation>no es una hora. Escríbala como 0648, en UTC</translation>
</message>
<message>
<source>{title}: {count:,} static sources are learned from this archive.</source>
<translation>{title}: se aprenden {count:,} fuentes fijas de este archivo.</translation>
</message>
<message>
<source>{title} has no frp column, so static heat sources cannot be told from fires.</source>
<translation>{title} no tiene columna frp, por lo que no se pueden distinguir las fuentes de calor fijas de los incendios.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/dispatch_settings.py</name>
<message>
<source>Reserve requirement (MW)</source>
<translation>Requisito de reserva (MW)</translation>
</message>
<message>
<source>What running units must be able to add within 10 minutes. Left empty: the largest unit in service, but at most what the other units can add, so 0 with one source.</source>
<translation>Lo que las unidades en operación deben poder agregar en 10 minutos. Si se deja vacío: la mayor unidad en servicio, pero como máximo lo que pueden agregar las demás, es decir, 0 con una sola fuente.</translation>
</message>
<message>
<source>Reserve demand curve</source>
<translation>Curva de demanda de reserva</translation>
</message>
<message>
<source>A table of share and price: below that share of the requirement, a missing MW costs that many $/MWh. Left empty: one step of 1,100.</source>
<translation>Una tabla de share y price: por debajo de esa fracción del requisito, cada MW faltante cuesta esos $/MWh. Si se deja vacío: un solo escalón de 1,100.</translation>
</message>
<message>
<source>Value of lost load ($/MWh)</source>
<translation>Costo de la energía no servida ($/MWh)</translation>
</message>
<message>
<source>The cost of shedding load.</source>
<translation>El costo de dejar carga sin servir.</translation>
</message>
<message>
<source>Overload price ($/MWh)</source>
<translation>Precio de la sobrecarga ($/MWh)</translation>
</message>
<message>
<source>Keep it well above the value of lost load, or the dispatch overloads lines in place of shedding.</source>
<translation>Manténgalo muy por encima del costo de la energía no servida, o el despacho sobrecargará líneas en vez de cortar carga.</translation>
</message>
<message>
<source>When the grid splits</source>
<translation>Cuando la red se divide</translation>
</message>
<message>
<source>survive lets each island run on its own generators, which is optimistic. blackout supplies only the main part.</source>
<translation>survive deja que cada isla opere con sus propios generadores, lo cual es optimista. blackout abastece solo la parte principal.</translation>
</message>
<message>
<source>DC convention</source>
<translation>Convención de CC</translation>
</message>
<message>
<source>matpower uses 1/(x × tap) and phase shifts. pglib uses x/(r² + x²) and neither, as PGLib's published costs do.</source>
<translation>matpower usa 1/(x × tap) y los desfases. pglib usa x/(r² + x²) y ninguno de los dos, como los costos publicados de PGLib.</translation>
</message>
<message>
<source>Security</source>
<translation>Seguridad</translation>
</message>
<message>
<source>n-1 also keeps flows within their limits after the outage of any one branch that does not split the grid, and sheds load in advance if it must. It is much slower.</source>
<translation>n-1 también mantiene los flujos dentro de sus límites tras la salida de cualquier rama que no divida la red, y desconecta carga por anticipado si es necesario. Es mucho más lento.</translation>
</message>
<message>
<source>Post-outage rating factor</source>
<translation>Factor del límite tras la contingencia</translation>
</message>
<message>
<source>The limit after an outage, as a multiple of rate_mw.</source>
<translation>El límite tras una contingencia, como múltiplo de rate_mw.</translation>
</message>
<message>
<source>Load scale</source>
<translation>Escala de la carga</translation>
</message>
<message>
<source>Multiplies every positive load.</source>
<translation>Multiplica toda carga positiva.</translation>
</message>
<message>
<source>The reserve requirement is {reserve_mw:,.1f} MW.</source>
<translation>El requisito de reserva es de {reserve_mw:,.1f} MW.</translation>
</message>
<message>
<source>is not above 0 and at most 1. Write 96 % as 0.96</source>
<translation>no es mayor que 0 y como máximo 1. Escriba 96 % como 0.96</translation>
</message>
<message>
<source>is the highest. The curve must start at 1, the whole requirement</source>
<translation>es el mayor. La curva debe empezar en 1, el requisito completo</translation>
</message>
<message>
<source>is not a positive price. Correct it</source>
<translation>no es un precio positivo. Corríjalo</translation>
</message>
<message>
<source>falls as reserve runs out. It must rise or stay level</source>
<translation>baja al agotarse la reserva. Debe subir o mantenerse</translation>
</message>
<message>
<source>The other units cannot replace the largest ({largest_mw:,.1f} MW) within 10 minutes, so the reserve requirement is what they can add. Set RESERVE_MW for another requirement.</source>
<translation>Las demás unidades no pueden reemplazar a la mayor ({largest_mw:,.1f} MW) en 10 minutos, así que el requisito de reserva es lo que pueden agregar. Indique RESERVE_MW para otro requisito.</translation>
</message>
<message>
<source>SECURITY skips the outages that split the intact grid ({count:,}), such as of the branches {ids}. 'Contingency analysis' lists them.</source>
<translation>SECURITY omite las contingencias que dividen la red intacta ({count:,}), como las de las ramas {ids}. 'Análisis de contingencias' las enumera.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/download_area.py</name>
<message>
<source>Extent</source>
<translation>Extensión</translation>
</message>
<message>
<source>west,east,south,north, in degrees unless a CRS follows. 175,-178,-20,-15 crosses the antimeridian.</source>
<translation>oeste,este,sur,norte, en grados salvo que siga un SRC. 175,-178,-20,-15 cruza el antimeridiano.</translation>
</message>
<message>
<source>Or around these assets</source>
<translation>O alrededor de estos activos</translation>
</message>
<message>
<source>In place of an extent: any layer, or a table with coordinates.</source>
<translation>En lugar de una extensión: cualquier capa, o una tabla con coordenadas.</translation>
</message>
<message>
<source>Margin around the assets (km)</source>
<translation>Margen alrededor de los activos (km)</translation>
</message>
<message>
<source>Not added to an extent.</source>
<translation>No se añade a una extensión.</translation>
</message>
<message>
<source>The area is {box} (west, south, east, north).</source>
<translation>El área es {box} (oeste, sur, este, norte).</translation>
</message>
<message>
<source>west,east,south,north and a CRS, like -123,-122,38,39 [EPSG:4326]</source>
<translation>oeste,este,sur,norte y un SRC, como -123,-122,38,39 [EPSG:4326]</translation>
</message>
<message>
<source>Say where to download: give either an EXTENT, or the assets in AROUND.</source>
<translation>Indique dónde descargar: dé una extensión en EXTENT, o bien los activos en AROUND.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/elevation.py</name>
<message>
<source>Elevation scale and offset</source>
<translation>Escala y desplazamiento de la elevación</translation>
</message>
<message>
<source>Gives slope and aspect. Without it the ground is level.</source>
<translation>Aporta la pendiente y la orientación. Sin ella, el terreno es llano.</translation>
</message>
<message>
<source>Elevation unit</source>
<translation>Unidad de la elevación</translation>
</message>
<message>
<source>auto takes the file's unit, or else metres. It stops if the CRS, the name or the values suggest another.</source>
<translation>auto toma la unidad del archivo o, si no la hay, metros. Se detiene si el SRC, el nombre o los valores sugieren otra.</translation>
</message>
<message>
<source>{title} does not look like elevation, but like aspect, slope or an index: its values run from {low:.6g} to {high:.6g}. Choose a raster of heights or, if this is one, set {parameter}.</source>
<translation>{title} no parece elevación, sino orientación, pendiente o un índice: sus valores van de {low:.6g} a {high:.6g}. Elija un ráster de alturas o, si este lo es, indique {parameter}.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/eligibility.py</name>
<message>
<source>Eligible segments</source>
<translation>Tramos elegibles</translation>
</message>
<message>
<source>An expression that selects the segments that may get work. Left empty: all but those that a field marks as underground or covered.</source>
<translation>Una expresión que selecciona los tramos que pueden recibir trabajos. Si se deja vacío: todos menos los que un campo marca como subterráneos o de conductor cubierto.</translation>
</message>
<message>
<source>Job field</source>
<translation>Campo de trabajo</translation>
</message>
<message>
<source>Segments with the same value, such as a section's name, get one measure together or none.</source>
<translation>Los tramos con el mismo valor, como el nombre de una sección, reciben juntos una misma medida o ninguna.</translation>
</message>
<message>
<source>Shortest job (m)</source>
<translation>Trabajo más corto (m)</translation>
</message>
<message>
<source>A shorter job is merged with an adjacent one. If it has none, it gets no work.</source>
<translation>Un trabajo más corto se une a uno contiguo. Si no lo hay, no se realiza.</translation>
</message>
<message>
<source>{count:,} segments get no work: the field '{name}' marks them as underground or covered. Set ELIGIBLE if that is incorrect.</source>
<translation>{count:,} tramos no reciben trabajos: el campo '{name}' los marca como subterráneos o de conductor cubierto. Indique ELIGIBLE si eso es incorrecto.</translation>
</message>
<message>
<source>{count:,} assets start no fires: the field '{name}' marks them as underground. Set {parameter} if that is incorrect.</source>
<translation>{count:,} activos no provocan incendios: el campo '{name}' los marca como subterráneos. Indique {parameter} si no es correcto.</translation>
</message>
<message>
<source>The field '{name}' marks {count:,} assets as underground.</source>
<translation>El campo '{name}' marca {count:,} activos como subterráneos.</translation>
</message>
<message>
<source>{title} has no eligible job. Check ELIGIBLE and MIN_JOB_M.</source>
<translation>{title} no tiene ningún trabajo elegible. Revise ELIGIBLE y MIN_JOB_M.</translation>
</message>
<message>
<source>{count:,} segments get no work: they are shorter than MIN_JOB_M and adjoin no eligible segment.</source>
<translation>{count:,} tramos no reciben trabajos: son más cortos que MIN_JOB_M y no lindan con ningún tramo elegible.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/event_dates.py</name>
<message>
<source>Date field</source>
<translation>Campo de fecha</translation>
</message>
<message>
<source>Left empty, a field such as DISCOVERY_DATE, ig_date, date or year is found by its name.</source>
<translation>Si se deja vacío, se busca por su nombre un campo como DISCOVERY_DATE, ig_date, date o year.</translation>
</message>
<message>
<source>From (year or date)</source>
<translation>Desde (año o fecha)</translation>
</message>
<message>
<source>The first year or day to count, as 2016 or 2016-06-30.</source>
<translation>El primer año o día que cuenta, como 2016 o 2016-06-30.</translation>
</message>
<message>
<source>{low} to {high}</source>
<translation>{low} a {high}</translation>
</message>
<message>
<source>Until (year or date)</source>
<translation>Hasta (año o fecha)</translation>
</message>
<message>
<source>The last year or day to count, all of it.</source>
<translation>El último año o día que cuenta, completo.</translation>
</message>
<message>
<source>no date</source>
<translation>sin fecha</translation>
</message>
<message>
<source>{title}: dates come from '{name}'.</source>
<translation>{title}: las fechas provienen de '{name}'.</translation>
</message>
<message>
<source>{title} has no dates that can be found, and a period needs them. Choose DATE_FIELD.</source>
<translation>No se encuentran fechas en {title}, y un período las necesita. Elija DATE_FIELD.</translation>
</message>
<message>
<source>{title} gives only years. Give START_DATE and END_DATE as years, or choose DATE_FIELD.</source>
<translation>{title} solo da años. Indique START_DATE y END_DATE como años, o elija DATE_FIELD.</translation>
</message>
<message>
<source>{title} has nothing in the period: it runs from {span}. Change START_DATE or END_DATE.</source>
<translation>{title} no tiene nada en el período: va de {span}. Cambie START_DATE o END_DATE.</translation>
</message>
<message>
<source>{title}: the date field</source>
<translation>{title}: el campo de fecha</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/feeder_circuits.py</name>
<message>
<source>Line feeder field</source>
<translation>Campo del alimentador de la línea</translation>
</message>
<message>
<source>The feeder of each line. Coincident lines of different feeders are a double circuit, on which devices and customers need a field of the same name.</source>
<translation>El alimentador de cada línea. Las líneas coincidentes de distintos alimentadores son un doble circuito, en el que los dispositivos y los clientes necesitan un campo del mismo nombre.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/feeder_devices.py</name>
<message>
<source>Device type field</source>
<translation>Campo del tipo de dispositivo</translation>
</message>
<message>
<source>breaker, recloser, sectionalizer, fuse, switch, tie, or open_point for line ends that cannot be connected.</source>
<translation>breaker, recloser, sectionalizer, fuse, switch, tie, u open_point para extremos de línea que no se pueden conectar.</translation>
</message>
<message>
<source>Normal state field</source>
<translation>Campo del estado normal</translation>
</message>
<message>
<source>open or closed, for each device in the normal state.</source>
<translation>open (abierto) o closed (cerrado), para cada dispositivo en el estado normal.</translation>
</message>
<message>
<source>no known device type, so they count as switches</source>
<translation>sin tipo de dispositivo conocido, por lo que cuentan como seccionadores</translation>
</message>
<message>
<source>{title} has no normal state, so its devices count as closed. Set DEVICE_STATE_FIELD.</source>
<translation>{title} no tiene estado normal, por lo que sus dispositivos cuentan como cerrados. Indique DEVICE_STATE_FIELD.</translation>
</message>
<message>
<source>{title}: the device {device} has '{value}' in '{field}', which must be open or closed. Devices with an unknown state: {count:,}.</source>
<translation>{title}: el dispositivo {device} tiene '{value}' en '{field}', que debe ser open o closed. Dispositivos con estado desconocido: {count:,}.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/feeder_issues.py</name>
<message>
<source>gap or overshoot, joined</source>
<translation>hueco o sobrepaso, unido</translation>
</message>
<message>
<source>T-junction, joined</source>
<translation>derivación en T, unida</translation>
</message>
<message>
<source>duplicate line, counted once</source>
<translation>línea duplicada, contada una vez</translation>
</message>
<message>
<source>near miss, not joined</source>
<translation>extremo cercano, no unido</translation>
</message>
<message>
<source>customer far from any line</source>
<translation>cliente lejos de toda línea</translation>
</message>
<message>
<source>device whose line is inferred</source>
<translation>dispositivo cuya línea se deduce</translation>
</message>
<message>
<source>device on no line</source>
<translation>dispositivo fuera de toda línea</translation>
</message>
<message>
<source>source on no line</source>
<translation>fuente fuera de toda línea</translation>
</message>
<message>
<source>line without a source</source>
<translation>línea sin fuente</translation>
</message>
<message>
<source>connection to a double circuit, feeder unknown</source>
<translation>conexión a un doble circuito, alimentador desconocido</translation>
</message>
<message>
<source>closed loop</source>
<translation>bucle cerrado</translation>
</message>
<message>
<source>These feeders are not planned, because of a closed loop or a double circuit: {names}. Their lines may still be hazardous. Correct the topology errors, and plan again.</source>
<translation>Estos alimentadores no se planifican, por un bucle cerrado o un doble circuito: {names}. Sus líneas pueden seguir siendo peligrosas. Corrija los errores de topología y vuelva a planificar.</translation>
</message>
<message>
<source>Customer points over {limit:g} m from any line ({count:,}): {names}. Each joins the nearest line.</source>
<translation>Puntos de clientes a más de {limit:g} m de toda línea ({count:,}): {names}. Cada uno se une a la línea más cercana.</translation>
</message>
<message>
<source>Devices whose line is inferred ({count:,}): {names}. Give each one's line in DEVICE_LINE_FIELD.</source>
<translation>Dispositivos cuya línea se deduce ({count:,}): {names}. Indique la línea de cada uno en DEVICE_LINE_FIELD.</translation>
</message>
<message>
<source>Devices farther than SNAP_M from any line ({count:,}): {names}. They are ignored until they are moved.</source>
<translation>Dispositivos a más de SNAP_M de toda línea ({count:,}): {names}. Se ignoran hasta que se muevan.</translation>
</message>
<message>
<source>Sources farther than SNAP_M from any line ({count:,}): {names}. Move each onto its feeder.</source>
<translation>Fuentes a más de SNAP_M de toda línea ({count:,}): {names}. Mueva cada una a su alimentador.</translation>
</message>
<message>
<source>Lines that no source supplies ({count:,}): {names}. No result or plan covers them. Add the missing source, or close the gap.</source>
<translation>Líneas que ninguna fuente alimenta ({count:,}): {names}. Ningún resultado ni plan las cubre. Añada la fuente que falta o cierre el hueco.</translation>
</message>
<message>
<source>Points and lines that could belong to either feeder of a double circuit ({count:,}), on the lines {names}. Give each its feeder, in a field named like LINE_FEEDER_FIELD.</source>
<translation>Puntos y líneas que podrían pertenecer a cualquiera de los alimentadores de un doble circuito ({count:,}), en las líneas {names}. Indique el alimentador de cada uno en un campo con el mismo nombre que LINE_FEEDER_FIELD.</translation>
</message>
<message>
<source>Closed loops ({count:,}), through the lines {names}. Add the missing open device, or correct its state.</source>
<translation>Bucles cerrados ({count:,}), por las líneas {names}. Añada el dispositivo abierto que falta o corrija su estado.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/feeder_sections.py</name>
<message>
<source>Operable devices</source>
<translation>Dispositivos maniobrables</translation>
</message>
<message>
<source>An expression that selects the devices that can be operated, such as type &lt;&gt; 'fuse'. Left empty: all.</source>
<translation>Una expresión que selecciona los dispositivos que se pueden maniobrar, como type &lt;&gt; 'fuse'. Si se deja vacía: todos.</translation>
</message>
<message>
<source>Time limit (seconds)</source>
<translation>Límite de tiempo (segundos)</translation>
</message>
<message>
<source>For each search. At the limit, the best plan so far is given with its gap.</source>
<translation>Para cada búsqueda. Al llegar al límite se da el mejor plan hallado, con su brecha.</translation>
</message>
<message>
<source>The time limit came first. The plan is within {gap:.2%} of the best possible.</source>
<translation>Se alcanzó el límite de tiempo. El plan está a no más de {gap:.2%} del mejor posible.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/feeder_weather.py</name>
<message>
<source>Times, wind, gusts and humidity, at one station or many. Times without an offset need TIME_ZONE.</source>
<translation>Horas, viento, ráfagas y humedad, en una o varias estaciones. Las horas sin desfase necesitan TIME_ZONE.</translation>
</message>
<message>
<source>Gust threshold (km/h)</source>
<translation>Umbral de ráfaga (km/h)</translation>
</message>
<message>
<source>An overhead line is de-energized at this gust.</source>
<translation>Una línea aérea se desenergiza con esta ráfaga.</translation>
</message>
<message>
<source>Gust threshold field (km/h)</source>
<translation>Campo del umbral de ráfaga (km/h)</translation>
</message>
<message>
<source>Each line's own threshold. Where it is empty, GUST_KMH applies.</source>
<translation>El umbral propio de cada línea. Donde está vacío se aplica GUST_KMH.</translation>
</message>
<message>
<source>Gust factor</source>
<translation>Factor de racha</translation>
</message>
<message>
<source>For weather without gusts: a missing gust is the sustained wind times this, such as 2. Left empty: unknown.</source>
<translation>Para datos meteorológicos sin rachas: una racha ausente es el viento sostenido por este factor, por ejemplo 2. Si se deja vacío: desconocida.</translation>
</message>
<message>
<source>Humidity threshold (%)</source>
<translation>Umbral de humedad (%)</translation>
</message>
<message>
<source>A gust counts only while the humidity is below this.</source>
<translation>Una ráfaga solo cuenta mientras la humedad es inferior a este valor.</translation>
</message>
<message>
<source>Overhead field</source>
<translation>Campo de línea aérea</translation>
</message>
<message>
<source>1 for an overhead line and 0 for an underground one. A line without a value is overhead.</source>
<translation>1 para una línea aérea y 0 para una subterránea. Una línea sin valor es aérea.</translation>
</message>
<message>
<source>Switching time (hours)</source>
<translation>Tiempo de maniobra (horas)</translation>
</message>
<message>
<source>A section is opened this long before the wind.</source>
<translation>Una sección se abre con esta antelación al viento.</translation>
</message>
<message>
<source>All-clear delay (hours)</source>
<translation>Espera tras el fin del peligro (horas)</translation>
</message>
<message>
<source>From the end of the wind to the patrol.</source>
<translation>Desde el fin del viento hasta la inspección.</translation>
</message>
<message>
<source>Patrol speed (km/h)</source>
<translation>Velocidad de inspección (km/h)</translation>
</message>
<message>
<source>Each section is patrolled in daylight, by its own crew, before it is restored.</source>
<translation>Cada sección se inspecciona de día, con su propia cuadrilla, antes de restablecerla.</translation>
</message>
<message>
<source>{title}: the gusts of {count:,} of {total:,} rows are estimates, at {factor:g} times the sustained wind (GUST_FACTOR). Real gusts may be stronger.</source>
<translation>{title}: las rachas de {count:,} de {total:,} filas son estimaciones, de {factor:g} veces el viento sostenido (GUST_FACTOR). Las rachas reales pueden ser más fuertes.</translation>
</message>
<message>
<source>{title}: the gust or the humidity is unknown for {hours:g} h. An unknown value counts as hazardous.</source>
<translation>{title}: se desconoce la ráfaga o la humedad durante {hours:g} h. Un valor desconocido cuenta como peligroso.</translation>
</message>
<message>
<source>{title} needs a date and time in 'time' to plan a shutoff.</source>
<translation>{title} necesita fecha y hora en 'time' para planificar un corte.</translation>
</message>
<message>
<source>{title} has no gusts in 'gust_kmh'. To estimate them from the sustained wind, set GUST_FACTOR, such as 2.</source>
<translation>{title} no tiene rachas en 'gust_kmh'. Para estimarlas a partir del viento sostenido, indique GUST_FACTOR, por ejemplo 2.</translation>
</message>
<message>
<source>{title}: some lines are {km:,.0f} km from the nearest station.</source>
<translation>{title}: algunas líneas están a {km:,.0f} km de la estación más cercana.</translation>
</message>
<message>
<source>{title} has several stations. Give each a longitude and a latitude.</source>
<translation>{title} tiene varias estaciones. Dé a cada una su longitud y su latitud.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/feeders.py</name>
<message>
<source>The spans or line sections. They need no bus numbers.</source>
<translation>Los vanos o tramos de línea. No necesitan números de barra.</translation>
</message>
<message>
<source>One point per feeder, on the line where it is supplied.</source>
<translation>Un punto por alimentador, sobre la línea donde se alimenta.</translation>
</message>
<message>
<source>Points: breakers, reclosers, switches, fuses and normally open ties.</source>
<translation>Puntos: interruptores, reconectadores, seccionadores, fusibles y enlaces normalmente abiertos.</translation>
</message>
<message>
<source>Transformers or meters.</source>
<translation>Transformadores o medidores.</translation>
</message>
<message>
<source>Snapping tolerance (m)</source>
<translation>Tolerancia de ajuste (m)</translation>
</message>
<message>
<source>Line ends, devices and sources within this distance are connected. Keep it below the shortest span.</source>
<translation>Los extremos de línea, dispositivos y fuentes a menos de esta distancia se conectan. Debe ser menor que el vano más corto.</translation>
</message>
<message>
<source>Line id field</source>
<translation>Campo del id de línea</translation>
</message>
<message>
<source>Identifies each line.</source>
<translation>Identifica cada línea.</translation>
</message>
<message>
<source>Feeder name field</source>
<translation>Campo del nombre del alimentador</translation>
</message>
<message>
<source>The name of each source's feeder.</source>
<translation>El nombre del alimentador de cada fuente.</translation>
</message>
<message>
<source>Device id field</source>
<translation>Campo del id de dispositivo</translation>
</message>
<message>
<source>The name by which operators know each device.</source>
<translation>El nombre con el que los operadores conocen cada dispositivo.</translation>
</message>
<message>
<source>Device line field</source>
<translation>Campo de la línea del dispositivo</translation>
</message>
<message>
<source>The id of the line that each device is installed on. It decides which line a device at a junction opens.</source>
<translation>El id de la línea en la que está instalado cada dispositivo. Decide qué línea abre un dispositivo en una derivación.</translation>
</message>
<message>
<source>Customer count field</source>
<translation>Campo del número de clientes</translation>
</message>
<message>
<source>The customers at each point. Without such a field, each point is one customer.</source>
<translation>Los clientes de cada punto. Sin este campo, cada punto es un cliente.</translation>
</message>
<message>
<source>Critical customers field</source>
<translation>Campo de clientes críticos</translation>
</message>
<message>
<source>How many of the customers at each point are critical, such as hospitals and water pumps.</source>
<translation>Cuántos clientes de cada punto son críticos, como hospitales y bombas de agua.</translation>
</message>
<message>
<source>Load field (kW)</source>
<translation>Campo de carga (kW)</translation>
</message>
<message>
<source>The load at each customer point.</source>
<translation>La carga de cada punto de clientes.</translation>
</message>
<message>
<source>not a line</source>
<translation>no es una línea</translation>
</message>
<message>
<source>on a line that no source supplies</source>
<translation>en una línea que ninguna fuente alimenta</translation>
</message>
<message>
<source>on a feeder that is not planned</source>
<translation>en un alimentador que no se planifica</translation>
</message>
<message>
<source>'{field}' is empty, and counts as 0</source>
<translation>'{field}' está vacío y cuenta como 0</translation>
</message>
<message>
<source>CUSTOMERS is the same layer as SOURCES. Choose the layer that holds the customers.</source>
<translation>CUSTOMERS es la misma capa que SOURCES. Elija la capa que contiene los clientes.</translation>
</message>
<message>
<source>{title} has no lines. Choose a line layer for INPUT.</source>
<translation>{title} no tiene líneas. Elija una capa de líneas para INPUT.</translation>
</message>
<message>
<source>No point of SOURCES is on a line. {reason}</source>
<translation>Ningún punto de SOURCES está sobre una línea. {reason}</translation>
</message>
<message>
<source>A plan needs radial feeders. {reason}</source>
<translation>Un plan necesita alimentadores radiales. {reason}</translation>
</message>
<message>
<source>is not a whole number of customers</source>
<translation>no es un número entero de clientes</translation>
</message>
<message>
<source>{title}: {feature} has no valid location, and the topology depends on it. Correct its coordinates, or remove it. Rows without a location: {count:,}.</source>
<translation>{title}: {feature} no tiene una ubicación válida, y la topología depende de ella. Corrija sus coordenadas o elimine la fila. Filas sin ubicación: {count:,}.</translation>
</message>
<message>
<source>{title}: {feature} is over {limit:,.0f} km from the center of the lines. Check its location and CRS.</source>
<translation>{title}: {feature} está a más de {limit:,.0f} km del centro de las líneas. Revise su ubicación y su SRC.</translation>
</message>
<message>
<source>is there more than once. Keep one row for each</source>
<translation>aparece más de una vez. Deje una fila por cada uno</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/fire_history.py</name>
<message>
<source>Fire origins, perimeters or satellite detections, over as many years as you have.</source>
<translation>Orígenes de incendios, perímetros o detecciones satelitales, de todos los años que tenga.</translation>
</message>
<message>
<source>Reach of a past fire (km)</source>
<translation>Alcance de un incendio pasado (km)</translation>
</message>
<message>
<source>The standard deviation of the bell curve over which each past fire is spread. Standard method only.</source>
<translation>La desviación estándar de la campana sobre la que se reparte cada incendio pasado. Solo en el método standard.</translation>
</message>
<message>
<source>{title} gives no fire sizes, so small fires count as much as large ones.</source>
<translation>{title} no da el tamaño de los incendios, así que los pequeños cuentan tanto como los grandes.</translation>
</message>
<message>
<source>is empty. Fill it in, or remove the row</source>
<translation>está vacío. Complételo, o elimine la fila</translation>
</message>
<message>
<source>{count:,} satellite detections make {fires:,} fires, which count once each.</source>
<translation>{count:,} detecciones satelitales forman {fires:,} incendios, que cuentan una vez cada uno.</translation>
</message>
<message>
<source>{large:,} of {count:,} past fires reach {acres:.0f} acres and count in full. Smaller ones count less, by the square of their size.</source>
<translation>{large:,} de {count:,} incendios pasados llegan a {acres:.0f} acres y cuentan por completo. Los menores cuentan menos, según el cuadrado de su tamaño.</translation>
</message>
<message>
<source>marked by FIRMS as a volcano, industry or offshore</source>
<translation>marcado por FIRMS como volcán, industria o mar adentro</translation>
</message>
<message>
<source>{title}: {unknown:,} fires have no size, and count as an average one.</source>
<translation>{title}: {unknown:,} incendios no tienen tamaño, y cuentan como uno promedio.</translation>
</message>
<message>
<source>is not a vegetation fire, nor is any other row. Choose another history</source>
<translation>no es un incendio de vegetación, ni lo es ninguna otra fila. Elija otro historial</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/fire_names.py</name>
<message>
<source>{acres:,.0f} acres</source>
<translation>{acres:,.0f} acres</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/fire_outcomes.py</name>
<message>
<source>Later fires</source>
<translation>Incendios posteriores</translation>
</message>
<message>
<source>Origins or perimeters of fires that came after everything the scores rest on.</source>
<translation>Orígenes o perímetros de incendios posteriores a todo aquello en que se basan las puntuaciones.</translation>
</message>
<message>
<source>Reach of a fire (km)</source>
<translation>Alcance de un incendio (km)</translation>
</message>
<message>
<source>Line within this distance of a later fire is exposed. Left empty, it is 0 for perimeters and 10 for points.</source>
<translation>La línea a esta distancia o menos de un incendio posterior está expuesta. Si se deja vacío, es 0 para perímetros y 10 para puntos.</translation>
</message>
<message>
<source>Smallest fire (acres)</source>
<translation>Incendio más pequeño (acres)</translation>
</message>
<message>
<source>Leaves out smaller fires, which follow people more than danger. 300 or 1,000 is usual.</source>
<translation>Omite los incendios menores, que siguen más a la gente que al peligro. Lo habitual es 300 o 1,000.</translation>
</message>
<message>
<source>Block size (km)</source>
<translation>Tamaño de bloque (km)</translation>
</message>
<message>
<source>Neighbours share their fires, so the map is resampled in squares of this side. Keep it above twice the reach.</source>
<translation>Los vecinos comparten sus incendios, así que el mapa se remuestrea en cuadrados de este lado. Manténgalo por encima del doble del alcance.</translation>
</message>
<message>
<source>Bootstrap draws</source>
<translation>Remuestreos bootstrap</translation>
</message>
<message>
<source>How many resamples make each interval.</source>
<translation>Cuántos remuestreos forman cada intervalo.</translation>
</message>
<message>
<source>{count:,} of {total:,} later fires count.</source>
<translation>Cuentan {count:,} de {total:,} incendios posteriores.</translation>
</message>
<message>
<source>blocks</source>
<translation>bloques</translation>
</message>
<message>
<source>Use a larger BLOCK_KM.</source>
<translation>Use un BLOCK_KM mayor.</translation>
</message>
<message>
<source>Line counts as exposed within {radius_km:g} km of a later fire. Perimeters would test where it burned.</source>
<translation>La línea cuenta como expuesta a {radius_km:g} km o menos de un incendio posterior. Con perímetros se evaluaría dónde se quemó.</translation>
</message>
<message>
<source>no size</source>
<translation>sin tamaño</translation>
</message>
<message>
<source>None of the {count:,} later fires came within {radius_km:g} km of an asset, so there are no positives to test against. Use a larger RADIUS_KM, a smaller MIN_ACRES or more years of fires.</source>
<translation>Ninguno de los {count:,} incendios posteriores llegó a {radius_km:g} km de un activo, así que no hay positivos con los que probar. Use un RADIUS_KM mayor, un MIN_ACRES menor o más años de incendios.</translation>
</message>
<message>
<source>Later fires came within {radius_km:g} km of every asset, so no ranking can be better than another. Use a smaller RADIUS_KM, a larger MIN_ACRES or fewer years of fires.</source>
<translation>Los incendios posteriores llegaron a {radius_km:g} km de todos los activos, así que ninguna clasificación puede ser mejor que otra. Use un RADIUS_KM menor, un MIN_ACRES mayor o menos años de incendios.</translation>
</message>
<message>
<source>Fires reached the assets in only {count} of the {block_km:g} km blocks. With fewer than {fewest} the intervals are themselves unsure, and often too narrow.</source>
<translation>Los incendios alcanzaron los activos en solo {count} de los bloques de {block_km:g} km. Con menos de {fewest}, los propios intervalos son inciertos, y a menudo demasiado estrechos.</translation>
</message>
<message>
<source>Line counts as exposed inside a later perimeter. Set RADIUS_KM for a wider reach.</source>
<translation>La línea cuenta como expuesta dentro de un perímetro posterior. Defina RADIUS_KM para un alcance mayor.</translation>
</message>
<message>
<source>{title} gives no fire sizes, and MIN_ACRES needs them. Choose SIZE_FIELD.</source>
<translation>{title} no da el tamaño de los incendios, y MIN_ACRES lo necesita. Elija SIZE_FIELD.</translation>
</message>
<message>
<source>{title} has no fire of {min_acres:,.0f} acres or more in the period, so there are no positives to test against. Lower MIN_ACRES, or widen the dates.</source>
<translation>{title} no tiene ningún incendio de {min_acres:,.0f} acres o más en el período, así que no hay positivos con los que probar. Reduzca MIN_ACRES, o amplíe las fechas.</translation>
</message>
<message>
<source>{title}: {name} is empty in every row that could be tested. Leave it out.</source>
<translation>{title}: {name} está vacío en todas las filas que podrían probarse. Omítalo.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/fire_screening.py</name>
<message>
<source>Count static sources and prescribed burns as fires</source>
<translation>Contar las fuentes fijas y las quemas prescritas como incendios</translation>
</message>
<message>
<source>By default they are left out, and listed in the log and the report. So are incidents that are no fire and, among active fires, those that are contained or stale. A watch list and a fire spread always keep a static source that is only suspected.</source>
<translation>De forma predeterminada se excluyen, y se enumeran en el registro y en el informe. También los incidentes que no son incendios y, entre los incendios activos, los contenidos o desactualizados. Una lista de vigilancia y una propagación conservan siempre una fuente fija que solo es posible.</translation>
</message>
<message>
<source>a static heat source (faint and repeated)</source>
<translation>una fuente de calor fija (débil y repetida)</translation>
</message>
<message>
<source>a static heat source (persistent)</source>
<translation>una fuente de calor fija (persistente)</translation>
</message>
<message>
<source>a static heat source (marked by FIRMS)</source>
<translation>una fuente de calor fija (marcada por FIRMS)</translation>
</message>
<message>
<source>a static heat source (known source)</source>
<translation>una fuente de calor fija (fuente conocida)</translation>
</message>
<message>
<source>a prescribed burn</source>
<translation>una quema prescrita</translation>
</message>
<message>
<source>an incident that is not a fire</source>
<translation>un incidente que no es un incendio</translation>
</message>
<message>
<source>a fire not updated for over {days} days</source>
<translation>un incendio sin actualizar desde hace más de {days} días</translation>
</message>
<message>
<source>a fire whose date of containment or extinction has passed</source>
<translation>un incendio cuya fecha de contención o extinción ya pasó</translation>
</message>
<message>
<source>a fire that is 100 % contained</source>
<translation>un incendio contenido al 100 %</translation>
</message>
<message>
<source>a static heat source (its static field is 1)</source>
<translation>una fuente de calor fija (su campo static es 1)</translation>
</message>
<message>
<source>seen inside a prescribed burn</source>
<translation>vista dentro de una quema prescrita</translation>
</message>
<message>
<source>a fire whose status is '{status}'</source>
<translation>un incendio cuyo estado es '{status}'</translation>
</message>
<message>
<source>{title} was downloaded {waited_h:,.1f} hours ago.</source>
<translation>{title} se descargó hace {waited_h:,.1f} horas.</translation>
</message>
<message>
<source>{title} may lack fires, as it was downloaded without: {gaps}.</source>
<translation>En {title} pueden faltar incendios, pues se descargó sin: {gaps}.</translation>
</message>
<message>
<source>{title} may lack fires: a feed was empty or out of date.</source>
<translation>Pueden faltar incendios en {title}: una fuente estaba vacía o desactualizada.</translation>
</message>
<message>
<source>{title} has no satellite detections with an acq_date, so known sources are not used.</source>
<translation>{title} no tiene detecciones satelitales con acq_date, por lo que no se usan las fuentes conocidas.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/fire_sizes.py</name>
<message>
<source>Fire size field</source>
<translation>Campo de tamaño del incendio</translation>
</message>
<message>
<source>Large fires count most. Left empty, a field such as FIRE_SIZE, acres or hectares is found by its name.</source>
<translation>Los incendios grandes cuentan más. Si se deja vacío, se busca por su nombre un campo como FIRE_SIZE, acres o hectares.</translation>
</message>
<message>
<source>Fire size unit</source>
<translation>Unidad del tamaño del incendio</translation>
</message>
<message>
<source>auto takes the unit from the field's name or from the perimeters. FIRE_SIZE or IncidentSize in the United States is in acres. Otherwise the run asks.</source>
<translation>auto toma la unidad del nombre del campo o de los perímetros. En Estados Unidos, FIRE_SIZE o IncidentSize está en acres. En otro caso, la ejecución pide la unidad.</translation>
</message>
<message>
<source>{title}: the size field</source>
<translation>{title}: el campo de tamaño</translation>
</message>
<message>
<source>{title}: {count:,} sizes are measured from the perimeters.</source>
<translation>{title}: {count:,} tamaños se miden a partir de los perímetros.</translation>
</message>
<message>
<source>is no size, nor is any other in that field. Choose another size field</source>
<translation>no es un tamaño, ni lo es ningún otro valor de ese campo. Elija otro campo de tamaño</translation>
</message>
<message>
<source>{title}: sizes come from '{name}', in {unit}.</source>
<translation>{title}: los tamaños provienen de '{name}', en {unit}.</translation>
</message>
<message>
<source>{title}: '{name}' holds size classes or words, which are read as unknown sizes. To use another field, set SIZE_FIELD.</source>
<translation>{title}: '{name}' contiene clases de tamaño o palabras, que se leen como tamaños desconocidos. Para usar otro campo, indique SIZE_FIELD.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/forecast_time_zone.py</name>
<message>
<source>Such as America/Los_Angeles. Forecast times with no offset are read in it, and local times use it.</source>
<translation>Por ejemplo, America/Los_Angeles. En ella se leen las horas del pronóstico sin desfase y se dan las horas locales.</translation>
</message>
<message>
<source>{title}: the time zone of '{time}'</source>
<translation>{title}: la zona horaria de '{time}'</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/fuel_beds.py</name>
<message>
<source>Fire surrogates</source>
<translation>Modelos sustitutos del fuego</translation>
</message>
<message>
<source>Your own surrogate</source>
<translation>Su propio modelo sustituto</translation>
</message>
<message>
<source>A file from 'Train fire surrogate', to use in place of the shipped one when the model is surrogate.</source>
<translation>Un archivo de 'Entrenar un modelo sustituto del fuego', que se usa en lugar del incluido cuando el modelo es surrogate.</translation>
</message>
<message>
<source>needs a wind_period_s of {minimum} or more</source>
<translation>necesita un wind_period_s de {minimum} o más</translation>
</message>
<message>
<source>must be 0 for steady or 1 for gusty</source>
<translation>debe ser 0 para viento constante o 1 para ráfagas</translation>
</message>
<message>
<source>needs a clump_m of {minimum} or more</source>
<translation>necesita un clump_m de {minimum} o más</translation>
</message>
<message>
<source>empty unless MODEL is surrogate</source>
<translation>un valor vacío, salvo que MODEL sea surrogate</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/georeferenced_landscape.py</name>
<message>
<source>Substations, lines or areas. Cut long lines into segments first.</source>
<translation>Subestaciones, líneas o áreas. Divida antes las líneas largas en tramos.</translation>
</message>
<message>
<source>Reach over ground that does not burn (m)</source>
<translation>Alcance sobre terreno que no arde (m)</translation>
</message>
<message>
<source>An asset in a town, a yard or a road is in contact with the fuel within this distance, or in the next cell.</source>
<translation>Un activo en un poblado, un patio o un camino está en contacto con el combustible dentro de esta distancia o en la celda vecina.</translation>
</message>
<message>
<source>urban</source>
<translation>urbano</translation>
</message>
<message>
<source>snow or ice</source>
<translation>nieve o hielo</translation>
</message>
<message>
<source>agriculture</source>
<translation>agricultura</translation>
</message>
<message>
<source>water</source>
<translation>agua</translation>
</message>
<message>
<source>bare</source>
<translation>suelo desnudo</translation>
</message>
<message>
<source>outside the fuel raster</source>
<translation>fuera del ráster de combustible</translation>
</message>
<message>
<source>{title} and {raster} do not overlap. The raster spans longitude {west} to {east} and latitude {south} to {north}. Check the CRSs, and that longitude and latitude are not swapped.</source>
<translation>{title} y {raster} no se superponen. El ráster abarca las longitudes {west} a {east} y las latitudes {south} a {north}. Revise los SRC y que la longitud y la latitud no estén intercambiadas.</translation>
</message>
<message>
<source>{count:,} of {total:,} assets lie off the fuel raster, so no fire is followed to them.</source>
<translation>{count:,} de {total:,} activos están fuera del ráster de combustible, así que no se sigue ningún incendio hasta ellos.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/hardening_costs.py</name>
<message>
<source>Budget</source>
<translation>Presupuesto</translation>
</message>
<message>
<source>In the currency of the measures' costs.</source>
<translation>En la moneda de los costos de las medidas.</translation>
</message>
<message>
<source>Yearly budgets</source>
<translation>Presupuestos anuales</translation>
</message>
<message>
<source>Instead of one budget: one for each year, as in 2000000; 3000000. What a year leaves is carried over.</source>
<translation>En lugar de un presupuesto: uno por año, como en 2000000; 3000000. Lo que sobra de un año pasa al siguiente.</translation>
</message>
<message>
<source>Cost factor field</source>
<translation>Campo del factor de costo</translation>
</message>
<message>
<source>Multiplies every cost on a segment: 1 is usual, and 2 might be rock or a town.</source>
<translation>Multiplica todos los costos de un tramo: 1 es lo habitual, y 2 podría ser roca o una ciudad.</translation>
</message>
<message>
<source>Years of recurring cost</source>
<translation>Años de costo recurrente</translation>
</message>
<message>
<source>A measure's recurring cost for this many years counts against the budget.</source>
<translation>El costo recurrente de una medida durante estos años se carga al presupuesto.</translation>
</message>
<message>
<source>Discount rate (%)</source>
<translation>Tasa de descuento (%)</translation>
</message>
<message>
<source>Per year, for the present value of recurring costs.</source>
<translation>Anual, para el valor presente de los costos recurrentes.</translation>
</message>
<message>
<source>must be yes or no, true or false, or 1 or 0</source>
<translation>debe ser sí o no, verdadero o falso, o 1 o 0</translation>
</message>
<message>
<source>leaves the segment without a cost. Give a number above 0; 1 is usual</source>
<translation>deja el tramo sin costo. Indique un número mayor que 0; 1 es lo habitual</translation>
</message>
<message>
<source>Either BUDGET or YEARLY_BUDGETS is required, and not both.</source>
<translation>Se requiere BUDGET o YEARLY_BUDGETS, pero no ambos.</translation>
</message>
<message>
<source>numbers of 0 or more, as in 2000000; 3000000</source>
<translation>números de 0 o más, como en 2000000; 3000000</translation>
</message>
<message>
<source>is empty. Give the count, with 0 for none</source>
<translation>está vacío. Indique la cantidad, con 0 si no hay ninguna</translation>
</message>
<message>
<source>Costs include the present value of {year_count} years of recurring cost, discounted at {rate:g} %.</source>
<translation>Los costos incluyen el valor presente de {year_count} años de costo recurrente, descontado al {rate:g} %.</translation>
</message>
<message>
<source>{title}: '{name}' has a cost per unit. In the column unit_field, name the field that counts its units on each segment.</source>
<translation>{title}: '{name}' tiene un costo por unidad. En la columna unit_field, nombre el campo que cuenta sus unidades en cada tramo.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/hardening_measures.py</name>
<message>
<source>A table with the columns measure, cost_per_km (or cost_per_mile) and effectiveness, the share of risk that it removes, from 0 to 1. Optional columns: cost_per_unit with unit_field, yearly_cost_per_km, yearly_cost_per_unit and eligible_field. Left empty: two illustrative measures in US dollars.</source>
<translation>Una tabla con las columnas measure, cost_per_km (o cost_per_mile) y effectiveness, la proporción del riesgo que elimina, de 0 a 1. Columnas opcionales: cost_per_unit con unit_field, yearly_cost_per_km, yearly_cost_per_unit y eligible_field. Si se deja vacía: dos medidas ilustrativas en dólares estadounidenses.</translation>
</message>
<message>
<source>Or type the measures</source>
<translation>O escriba las medidas</translation>
</message>
<message>
<source>Instead of a table: one row per measure, with the same columns. Only the name, one cost and the effectiveness are required. gust_kmh is the shutoff threshold after the work: 999 for underground line.</source>
<translation>En lugar de una tabla: una fila por medida, con las mismas columnas. Solo se requieren el nombre, un costo y la eficacia. gust_kmh es el umbral de corte tras la obra: 999 para una línea subterránea.</translation>
</message>
<message>
<source>measures</source>
<translation>medidas</translation>
</message>
<message>
<source>Keep those that you would really build.</source>
<translation>Conserve las que realmente construiría.</translation>
</message>
<message>
<source>must be a share from 0 to 1: write 99 % as 0.99</source>
<translation>debe ser una fracción de 0 a 1: escriba 99 % como 0.99</translation>
</message>
<message>
<source>{title} has no costs. Add a column cost_per_km or cost_per_mile.</source>
<translation>{title} no tiene costos. Agregue una columna cost_per_km o cost_per_mile.</translation>
</message>
<message>
<source>MEASURES and MEASURE_VALUES are both set. Give the measures in only one of them.</source>
<translation>Se han indicado MEASURES y MEASURE_VALUES. Indique las medidas solo en uno de ellos.</translation>
</message>
<message>
<source>The costs and effects are illustrative. Give your own as MEASURES before relying on the plan.</source>
<translation>Los costos y los efectos son ilustrativos. Indique los suyos en MEASURES antes de confiar en el plan.</translation>
</message>
<message>
<source>{title}: with WEATHER, at least one measure needs a gust_kmh, the shutoff threshold after the work. Write 999 for underground line.</source>
<translation>{title}: con WEATHER, al menos una medida necesita gust_kmh, el umbral de corte tras la obra. Escriba 999 para una línea subterránea.</translation>
</message>
<message>
<source>{title}, {row_name}: give the measure '{name}' a name of its own.</source>
<translation>{title}, {row_name}: dé a la medida '{name}' un nombre propio.</translation>
</message>
<message>
<source>leaves '{name}' without a cost. Give a number above 0, or remove the row</source>
<translation>deja '{name}' sin costo. Indique un número mayor que 0, o elimine la fila</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/hardening_shutoffs.py</name>
<message>
<source>Risk that one customer-hour of shutoff is worth</source>
<translation>Riesgo al que equivale una hora-cliente de corte</translation>
</message>
<message>
<source>In the unit of the risk, such as ha. With 0, the plan is chosen for fire risk alone. Needs WEATHER.</source>
<translation>En la unidad del riesgo, como ha. Con 0, el plan se elige solo por el riesgo de incendio. Requiere WEATHER.</translation>
</message>
<message>
<source>Years of past weather</source>
<translation>Años de datos meteorológicos pasados</translation>
</message>
<message>
<source>The years that WEATHER stands for. Left empty: its span, rounded up to whole years.</source>
<translation>Los años que representa WEATHER. Si se deja vacío: su duración, redondeada hacia arriba a años enteros.</translation>
</message>
<message>
<source>For distribution lines: one point per feeder. Each section between devices is then one job.</source>
<translation>Para líneas de distribución: un punto por alimentador. Cada sección entre dispositivos es entonces un trabajo.</translation>
</message>
<message>
<source>Times, wind, gusts and humidity of past fire seasons, to count the shutoff hours that the plan avoids.</source>
<translation>Horas, viento, ráfagas y humedad de temporadas de incendios pasadas, para contar las horas de corte que evita el plan.</translation>
</message>
<message>
<source>a duplicate of another line</source>
<translation>un duplicado de otra línea</translation>
</message>
<message>
<source>no source supplies it</source>
<translation>ninguna fuente la alimenta</translation>
</message>
<message>
<source>Shutoff hours are divided by the years of WEATHER: {count:g} (RECORD_YEARS).</source>
<translation>Las horas de corte se dividen entre los años de WEATHER: {count:g} (RECORD_YEARS).</translation>
</message>
<message>
<source>WEATHER has no gust for {hours:,.0f} h of its span. Any shutoff in those hours is not counted.</source>
<translation>WEATHER no tiene ráfagas en {hours:,.0f} h de su duración. No se cuenta ningún corte en esas horas.</translation>
</message>
<message>
<source>WEATHER causes no shutoff at these thresholds. Check GUST_KMH and HUMIDITY_PCT.</source>
<translation>WEATHER no causa ningún corte con estos umbrales. Revise GUST_KMH y HUMIDITY_PCT.</translation>
</message>
<message>
<source>{name} is set, so {required} is required.</source>
<translation>Se ha indicado {name}, por lo que se requiere {required}.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/heights.py</name>
<message>
<source>auto applies the file's scale and offset if its values agree. none ignores them.</source>
<translation>auto aplica la escala y el desplazamiento del archivo si sus valores concuerdan. none los ignora.</translation>
</message>
<message>
<source>declared (scale {scale:g}, offset {offset:g})</source>
<translation>declared (escala {scale:g}, desplazamiento {offset:g})</translation>
</message>
<message>
<source>{title}, scaling</source>
<translation>{title}, escalado</translation>
</message>
<message>
<source>{title}, vertical unit</source>
<translation>{title}, unidad vertical</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/ignition_fields.py</name>
<message>
<source>ignitions per year</source>
<translation>igniciones por año</translation>
</message>
<message>
<source>{unit} per year</source>
<translation>{unit} por año</translation>
</message>
<message>
<source>Ignitions per km per year</source>
<translation>Igniciones por km y año</translation>
</message>
<message>
<source>Ignitions per year</source>
<translation>Igniciones por año</translation>
</message>
<message>
<source>Overhead length (km)</source>
<translation>Longitud aérea (km)</translation>
</message>
<message>
<source>Overhead km per km of geometry</source>
<translation>Km aéreos por km de geometría</translation>
</message>
<message>
<source>Loss per ignition</source>
<translation>Pérdida por ignición</translation>
</message>
<message>
<source>Expected loss per km per year</source>
<translation>Pérdida esperada por km y año</translation>
</message>
<message>
<source>Expected loss per year</source>
<translation>Pérdida esperada por año</translation>
</message>
<message>
<source>Unit of the loss</source>
<translation>Unidad de la pérdida</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/ignition_predictors.py</name>
<message>
<source>Covariates</source>
<translation>Covariables</translation>
</message>
<message>
<source>Fields that may explain the rate, such as conductor type, age, canopy height or faults per km.</source>
<translation>Campos que pueden explicar la tasa, como el tipo de conductor, la antigüedad, la altura del dosel o las fallas por km.</translation>
</message>
<message>
<source>Cause field</source>
<translation>Campo de causa</translation>
</message>
<message>
<source>The cause of each ignition, for a rate by cause.</source>
<translation>La causa de cada ignición, para obtener una tasa por causa.</translation>
</message>
<message>
<source>rare or no cause</source>
<translation>causa infrecuente o sin causa</translation>
</message>
<message>
<source>covariates</source>
<translation>covariables</translation>
</message>
<message>
<source>Choose fewer fields.</source>
<translation>Elija menos campos.</translation>
</message>
<message>
<source>The covariate '{name}' does not vary, and is not used.</source>
<translation>La covariable '{name}' no varía y no se usa.</translation>
</message>
<message>
<source>all causes</source>
<translation>todas las causas</translation>
</message>
<message>
<source>{title}: '{name}' has {count:,} different texts, and a covariate may have {limit}. Group them, or remove it from FIELDS.</source>
<translation>{title}: '{name}' tiene {count:,} textos distintos y una covariable admite {limit}. Agrúpelos o quítela de FIELDS.</translation>
</message>
<message>
<source>{count:,} assets have no '{name}', and count as average in it.</source>
<translation>{count:,} activos no tienen '{name}' y cuentan con el valor medio.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/ignition_records.py</name>
<message>
<source>Ignition record</source>
<translation>Registro de igniciones</translation>
</message>
<message>
<source>The fires that your equipment started: one row for each, with its date.</source>
<translation>Los incendios que iniciaron sus equipos: una fila por cada uno, con su fecha.</translation>
</message>
<message>
<source>{title}: {count:,} of {total:,} ignitions are in the period from {first} to {last} ({years:.1f} years). If the record covers another period, set START_DATE and END_DATE.</source>
<translation>{title}: {count:,} de {total:,} igniciones están en el período del {first} al {last} ({years:.1f} años). Si el registro cubre otro período, indique START_DATE y END_DATE.</translation>
</message>
<message>
<source>{title} has no dates that can be found, and a rate needs them. Choose {parameter}.</source>
<translation>En {title} no se encuentran fechas, y una tasa las necesita. Elija {parameter}.</translation>
</message>
<message>
<source>{title} has no ignition from {first} to {last}. If none were recorded then, the rate is too low: set START_DATE and END_DATE to the period that the record covers.</source>
<translation>{title} no tiene igniciones del {first} al {last}. Si entonces no se registraban, la tasa es demasiado baja: indique en START_DATE y END_DATE el período que cubre el registro.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/ignitions.py</name>
<message>
<source>Ignitions</source>
<translation>Igniciones</translation>
</message>
<message>
<source>Points, lines or perimeters, taken as they are. All start at once.</source>
<translation>Puntos, líneas o perímetros, tomados tal cual. Todos empiezan a la vez.</translation>
</message>
<message>
<source>Already burned</source>
<translation>Ya quemado</translation>
</message>
<message>
<source>Polygons of ground that does not burn again, such as yesterday's perimeter. A perimeter that overlaps them spreads only from where it has grown.</source>
<translation>Polígonos de terreno que no vuelve a arder, como el perímetro de ayer. Un perímetro que se solapa con ellos solo se propaga desde donde ha crecido.</translation>
</message>
<message>
<source>Spread from the whole outline</source>
<translation>Propagar desde todo el contorno</translation>
</message>
<message>
<source>The worst case: every perimeter and detection is burning, wherever the active front is.</source>
<translation>El peor caso: arden todos los perímetros y detecciones, esté donde esté el frente activo.</translation>
</message>
<message>
<source>In place of ignitions: today's detections or perimeters. A fire spreads from its latest detections, or from where its perimeter has grown. Known heat sources, prescribed burns and contained fires are left out. With no fire on the fuel raster, nothing burns.</source>
<translation>En lugar de igniciones: las detecciones o los perímetros de hoy. Un incendio se propaga desde sus últimas detecciones, o desde donde ha crecido su perímetro. Se excluyen las fuentes de calor conocidas, las quemas prescritas y los incendios controlados. Sin incendios en el ráster de combustible, no arde nada.</translation>
</message>
<message>
<source>on ground that does not burn</source>
<translation>en terreno que no arde</translation>
</message>
<message>
<source>Give either Ignitions (IGNITIONS) or Active fires (ACTIVE), and not both.</source>
<translation>Indique Igniciones (IGNITIONS) o Incendios activos (ACTIVE), pero no ambos.</translation>
</message>
<message>
<source>Fire spreads only from its active front: within {margin_m:g} m of the detections of the last {hours} hours of the data, or of the growth of its perimeter. The rest is taken to be out, but cloud or smoke can hide a front. WHOLE_OUTLINE gives the worst case.</source>
<translation>El fuego solo se propaga desde su frente activo: a menos de {margin_m:g} m de las detecciones de las últimas {hours} horas de los datos, o del crecimiento de su perímetro. El resto se da por apagado, pero las nubes o el humo pueden ocultar un frente. WHOLE_OUTLINE da el peor caso.</translation>
</message>
<message>
<source>A fire with no recent detection or growth on its outline is assumed to burn along all of it, which can overstate its spread many times. Give detections with the perimeter in ACTIVE, or an earlier perimeter in BURNED.</source>
<translation>Se supone que un incendio sin detecciones recientes ni crecimiento en su contorno arde en todo él, lo que puede exagerar muchas veces su propagación. Indique detecciones junto con el perímetro en ACTIVE, o un perímetro anterior en BURNED.</translation>
</message>
<message>
<source>{title} has points or lines, but BURNED takes polygons. Give detections in ACTIVE.</source>
<translation>{title} tiene puntos o líneas, pero BURNED admite polígonos. Indique las detecciones en ACTIVE.</translation>
</message>
<message>
<source>{count:,} detections may be static heat sources or smouldering fires, and are spread as fires. If they are static, give their sites in KNOWN_SOURCES.</source>
<translation>{count:,} detecciones pueden ser fuentes de calor fijas o incendios latentes, y se propagan como incendios. Si son fijas, indique sus ubicaciones en KNOWN_SOURCES.</translation>
</message>
<message>
<source>There are no active fires, so nothing burns.</source>
<translation>No hay incendios activos, así que nada arde.</translation>
</message>
<message>
<source>{title}, {row}: this ignition is on ground that does not burn ({ground}), and no other is on fuel. Move it onto fuel, or buffer it into a perimeter.</source>
<translation>{title}, {row}: esta ignición está en terreno que no arde ({ground}), y ninguna otra está sobre combustible. Muévala al combustible o conviértala en un perímetro con un búfer.</translation>
</message>
<message>
<source>{count:,} of {total:,} active fires are off the fuel raster or have no fuel within reach. They are not spread, and may still threaten assets.</source>
<translation>{count:,} de {total:,} incendios activos están fuera del ráster de combustible o no tienen combustible a su alcance. No se propagan, y aun así pueden amenazar activos.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/incident_columns.py</name>
<message>
<source>The column '{name}' is not used. {error}</source>
<translation>La columna '{name}' no se usa. {error}</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/incident_types.py</name>
<message>
<source>{title} holds only prescribed burns and non-fire incidents. Choose a record of wildfires.</source>
<translation>{title} solo contiene quemas prescritas e incidentes que no son incendios. Elija un registro de incendios forestales.</translation>
</message>
<message>
<source>not a wildfire ({name} is '{value}')</source>
<translation>no es un incendio forestal ({name} es '{value}')</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/interruptions.py</name>
<message>
<source>End field</source>
<translation>Campo de fin</translation>
</message>
<message>
<source>When the last customer had power again.</source>
<translation>Cuándo recuperó el suministro el último cliente.</translation>
</message>
<message>
<source>Customer minutes field</source>
<translation>Campo de minutos-cliente</translation>
</message>
<message>
<source>Minutes without power, summed over the customers. It is used before the end, as power returns in steps.</source>
<translation>Minutos sin suministro, sumados sobre los clientes. Se usa con preferencia al fin, pues el suministro vuelve por etapas.</translation>
</message>
<message>
<source>Customers interrupted field</source>
<translation>Campo de clientes interrumpidos</translation>
</message>
<message>
<source>With none, each row is one customer.</source>
<translation>Si no hay ninguno, cada fila es un cliente.</translation>
</message>
<message>
<source>First day</source>
<translation>Primer día</translation>
</message>
<message>
<source>Such as 2024-01-01. Left empty, the day of the first interruption.</source>
<translation>Por ejemplo, 2024-01-01. Si se deja vacío, el día de la primera interrupción.</translation>
</message>
<message>
<source>Last day</source>
<translation>Último día</translation>
</message>
<message>
<source>It is included. Left empty, the day of the last restore.</source>
<translation>Se incluye. Si se deja vacío, el día del último restablecimiento.</translation>
</message>
<message>
<source>began outside {first_day} to {last_day}</source>
<translation>empezó fuera del período del {first_day} al {last_day}</translation>
</message>
<message>
<source>'{end_name}' is before the start</source>
<translation>'{end_name}' es anterior al inicio</translation>
</message>
<message>
<source>makes it last over a year. Correct it</source>
<translation>hace que dure más de un año. Corríjalo</translation>
</message>
<message>
<source>{title} has no field of customers interrupted, so each row counts as one customer.</source>
<translation>{title} no tiene un campo de clientes interrumpidos, así que cada fila cuenta como un cliente.</translation>
</message>
<message>
<source>{false_count:,} false reports and {repeat_count:,} repeats are not counted. {unrestored_count:,} reports with no restore take that of their outage.</source>
<translation>No se cuentan {false_count:,} avisos falsos ni {repeat_count:,} repetidos. {unrestored_count:,} avisos sin restablecimiento toman el de su corte.</translation>
</message>
<message>
<source>a date from 1971 to 2099, written like 2024-01-31</source>
<translation>una fecha de 1971 a 2099, escrita como 2024-01-31</translation>
</message>
<message>
<source>{title} gives no durations. Choose {end} or {minutes}.</source>
<translation>{title} no da duraciones. Elija {end} o {minutes}.</translation>
</message>
<message>
<source>{unknown:,} interruptions have no end. They count in SAIFI, but add no minutes to SAIDI.</source>
<translation>{unknown:,} interrupciones no tienen fin. Cuentan en SAIFI, pero no añaden minutos a SAIDI.</translation>
</message>
<message>
<source>With a roster each row must be one sensor, but {title} is given as whole outages. Use the reports that 'Detect outages' writes, or give the customers served instead of {name}.</source>
<translation>Con una lista de sensores cada fila debe ser un sensor, pero {title} se da como cortes completos. Use los avisos que escribe 'Detectar cortes', o dé los clientes atendidos en lugar de {name}.</translation>
</message>
<message>
<source>The restores in 'on_utc' are used instead of '{end_name}', which has the false ones too.</source>
<translation>Se usan los restablecimientos de 'on_utc' en lugar de '{end_name}', que incluye también los falsos.</translation>
</message>
<message>
<source>'{name}' is unknown</source>
<translation>'{name}' es desconocido</translation>
</message>
<message>
<source>The period would run from {first} back to {last}. Check FIRST_DAY and LAST_DAY.</source>
<translation>El período iría hacia atrás, del {first} al {last}. Revise FIRST_DAY y LAST_DAY.</translation>
</message>
<message>
<source>is no number of customers, nor is any other in that field. Choose another</source>
<translation>no es un número de clientes, ni lo es ningún otro valor de ese campo. Elija otro</translation>
</message>
<message>
<source>{title} has the field '{field}', so a row may stand for many customers. Choose the {label} ({parameter}), or rename that field.</source>
<translation>{title} tiene el campo '{field}', así que una fila puede representar a muchos clientes. Elíjalo en {label} ({parameter}), o cambie el nombre de ese campo.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/land_surfaces.py</name>
<message>
<source>auto infers it from the codes. corine has codes from 111 to 523, and corine_grid from 1 to 44.</source>
<translation>auto la deduce de los códigos. corine tiene códigos de 111 a 523, y corine_grid de 1 a 44.</translation>
</message>
<message>
<source>Land cover</source>
<translation>Cobertura del suelo</translation>
</message>
<message>
<source>IGBP (MODIS), WorldCover, NLCD or CORINE classes, which give the share of land with wildland fuel.</source>
<translation>Clases de IGBP (MODIS), WorldCover, NLCD o CORINE, que dan la proporción de terreno con combustible forestal.</translation>
</message>
<message>
<source>{title}, coding</source>
<translation>{title}, codificación</translation>
</message>
<message>
<source>Rugged land burns more often. Cells of 1 km or finer are best.</source>
<translation>El terreno abrupto se quema más a menudo. Lo mejor son celdas de 1 km o menos.</translation>
</message>
<message>
<source>{title} does not hold IGBP, WorldCover, NLCD or CORINE classes: its values run from {low:.6g} to {high:.6g}. Choose another raster, or set LAND_COVER_CODING.</source>
<translation>{title} no contiene clases de IGBP, WorldCover, NLCD ni CORINE: sus valores van de {low:.6g} a {high:.6g}. Elija otro ráster o defina LAND_COVER_CODING.</translation>
</message>
<message>
<source>{title} has cells of {cell_km:.3g} km, and relief needs {limit_km:g} km or finer. Choose a finer DEM, or none.</source>
<translation>{title} tiene celdas de {cell_km:.3g} km, y el relieve necesita {limit_km:g} km o menos. Elija un DEM más fino, o ninguno.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/landscape.py</name>
<message>
<source>Fire model</source>
<translation>Modelo de fuego</translation>
</message>
<message>
<source>rothermel is the operational standard. surrogate imitates our own physical model, and is experimental.</source>
<translation>rothermel es el estándar operativo. surrogate imita nuestro propio modelo físico y es experimental.</translation>
</message>
<message>
<source>Apply Rothermel's wind limit</source>
<translation>Aplicar el límite de viento de Rothermel</translation>
</message>
<message>
<source>It caps the wind's effect in sparse or damp fuel, and can cut the rate a hundredfold. Off, as in Behave.</source>
<translation>Limita el efecto del viento en combustible escaso o húmedo, y puede reducir cien veces la velocidad. Desactivado, como en Behave.</translation>
</message>
<message>
<source>Surface fire only</source>
<translation>Solo fuego de superficie</translation>
</message>
<message>
<source>For comparison with Behave: no crown fire, minimum rate in dry wind, spread in developed land, embers or ensemble. It is far too slow for a wind-driven fire.</source>
<translation>Para comparar con Behave: sin fuego de copas, velocidad mínima con viento seco, propagación en suelo urbano, pavesas ni conjunto. Es demasiado lento para un incendio impulsado por el viento.</translation>
</message>
<message>
<source>Fuel model where there is no data</source>
<translation>Modelo de combustible donde no hay datos</translation>
</message>
<message>
<source>A hole in the data is not a firebreak, so fire crosses it as grass (102). Use 98 if the holes are water.</source>
<translation>Un hueco en los datos no es un cortafuegos, así que el fuego lo cruza como pasto (102). Use 98 si los huecos son agua.</translation>
</message>
<message>
<source>Anderson's 13 or Scott and Burgan's 40 fuel codes, as in LANDFIRE or from 'Classify vegetation'. Results come on its grid.</source>
<translation>Los 13 códigos de combustible de Anderson o los 40 de Scott y Burgan, como en LANDFIRE o de 'Clasificar la vegetación'. Los resultados usan su cuadrícula.</translation>
</message>
<message>
<source>a standard fuel model: 1 to 13, 91 to 99 or 101 to 204</source>
<translation>un modelo de combustible estándar: 1 a 13, 91 a 99 o 101 a 204</translation>
</message>
<message>
<source>{title}: {count:,} cells hold codes that are no standard fuel model ({codes}). Reclassify them to 1 to 13, 91 to 99 or 101 to 204. Resample fuel only by nearest neighbour.</source>
<translation>{title}: {count:,} celdas tienen códigos que no son un modelo de combustible estándar ({codes}). Reclasifíquelas a 1 a 13, 91 a 99 o 101 a 204. Remuestree el combustible solo por vecino más cercano.</translation>
</message>
<message>
<source>{title} covers so much that its cells differ in size or direction by more than {limit:.0%}, or its CRS is wrong. Clip it to the study area, or check its CRS.</source>
<translation>{title} abarca tanto que sus celdas difieren en tamaño o dirección en más de {limit:.0%}, o su SRC es incorrecto. Recórtelo al área de estudio o revise su SRC.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/network.py</name>
<message>
<source>As 'Import network' writes them, or your own layer or table with at least these fields: {fields}.</source>
<translation>Tal como los escribe 'Importar red', o su propia capa o tabla con al menos estos campos: {fields}.</translation>
</message>
<message>
<source>Branches out of service</source>
<translation>Ramas fuera de servicio</translation>
</message>
<message>
<source>An expression over the branches, such as fire_km &lt; 2 or branch IN (4, 7).</source>
<translation>Una expresión sobre las ramas, como fire_km &lt; 2 o branch IN (4, 7).</translation>
</message>
<message>
<source>buses</source>
<translation>barras</translation>
</message>
<message>
<source>Reduce the network to the area of study.</source>
<translation>Reduzca la red al área de estudio.</translation>
</message>
<message>
<source>is a placeholder at the slack bus. Give the unit's capacity, or inf for no limit</source>
<translation>es un valor de relleno en la barra de referencia. Indique la capacidad de la unidad, o inf si no hay límite</translation>
</message>
<message>
<source>{title} has no geometry, so it is drawn straight between buses.</source>
<translation>{title} no tiene geometría, así que se dibuja con líneas rectas entre las barras.</translation>
</message>
<message>
<source>OUT_OF_SERVICE takes out {count:,} of {total:,} branches.</source>
<translation>OUT_OF_SERVICE saca de servicio {count:,} de {total:,} ramas.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/network_columns.py</name>
<message>
<source>{title} has no field '{name}': {alias}. Check that it is the right layer, or set {setting}.</source>
<translation>{title} no tiene el campo '{name}': {alias}. Compruebe que sea la capa correcta, o indique {setting}.</translation>
</message>
<message>
<source>is not a number. Write one, or leave it empty</source>
<translation>no es un número. Escriba uno, o déjelo vacío</translation>
</message>
<message>
<source>1 or 0, true or false, or closed or open</source>
<translation>1 o 0, true o false, o closed u open</translation>
</message>
<message>
<source>1, 2, 3 or 4, or PQ, PV or slack</source>
<translation>1, 2, 3 o 4, o PQ, PV o slack</translation>
</message>
<message>
<source>1 or 0</source>
<translation>1 o 0</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/network_labels.py</name>
<message>
<source>In service (1 or 0)</source>
<translation>En servicio (1 o 0)</translation>
</message>
<message>
<source>Risk while energized</source>
<translation>Riesgo con tensión</translation>
</message>
<message>
<source>Risk in any case</source>
<translation>Riesgo en cualquier caso</translation>
</message>
<message>
<source>Bus</source>
<translation>Barra</translation>
</message>
<message>
<source>Zone</source>
<translation>Zona</translation>
</message>
<message>
<source>Type (1 load, 2 regulating, 3 slack, 4 off)</source>
<translation>Tipo (1 carga, 2 reguladora, 3 de referencia, 4 desconectada)</translation>
</message>
<message>
<source>Nominal voltage (kV)</source>
<translation>Tensión nominal (kV)</translation>
</message>
<message>
<source>Load (MW)</source>
<translation>Carga (MW)</translation>
</message>
<message>
<source>Reactive load (Mvar)</source>
<translation>Carga reactiva (Mvar)</translation>
</message>
<message>
<source>Shunt load (MW)</source>
<translation>Carga en derivación (MW)</translation>
</message>
<message>
<source>Shunt injection (Mvar)</source>
<translation>Inyección en derivación (Mvar)</translation>
</message>
<message>
<source>Starting voltage (per unit)</source>
<translation>Tensión inicial (por unidad)</translation>
</message>
<message>
<source>Starting angle (degrees)</source>
<translation>Ángulo inicial (grados)</translation>
</message>
<message>
<source>Branch</source>
<translation>Rama</translation>
</message>
<message>
<source>Circuit id</source>
<translation>Id del circuito</translation>
</message>
<message>
<source>From bus</source>
<translation>Barra de origen</translation>
</message>
<message>
<source>To bus</source>
<translation>Barra de destino</translation>
</message>
<message>
<source>Resistance (per unit on 100 MVA)</source>
<translation>Resistencia (por unidad, base 100 MVA)</translation>
</message>
<message>
<source>Reactance (per unit on 100 MVA)</source>
<translation>Reactancia (por unidad, base 100 MVA)</translation>
</message>
<message>
<source>Charging (per unit on 100 MVA)</source>
<translation>Susceptancia (por unidad, base 100 MVA)</translation>
</message>
<message>
<source>Limit (MW, 0 for none)</source>
<translation>Límite (MW, 0 si no hay)</translation>
</message>
<message>
<source>Tap ratio</source>
<translation>Relación de toma</translation>
</message>
<message>
<source>Phase shift (degrees)</source>
<translation>Desfase (grados)</translation>
</message>
<message>
<source>DC line (1 or 0)</source>
<translation>Línea de CC (1 o 0)</translation>
</message>
<message>
<source>DC set-point (MW)</source>
<translation>Consigna de CC (MW)</translation>
</message>
<message>
<source>DC least flow (MW)</source>
<translation>Flujo mínimo de CC (MW)</translation>
</message>
<message>
<source>DC greatest flow (MW)</source>
<translation>Flujo máximo de CC (MW)</translation>
</message>
<message>
<source>DC loss (share of flow)</source>
<translation>Pérdida de CC (fracción del flujo)</translation>
</message>
<message>
<source>Generator</source>
<translation>Generador</translation>
</message>
<message>
<source>Fuel</source>
<translation>Combustible</translation>
</message>
<message>
<source>Set-point (MW)</source>
<translation>Consigna (MW)</translation>
</message>
<message>
<source>Reactive set-point (Mvar)</source>
<translation>Consigna de reactiva (Mvar)</translation>
</message>
<message>
<source>Voltage set-point (per unit)</source>
<translation>Consigna de tensión (por unidad)</translation>
</message>
<message>
<source>Least output (MW)</source>
<translation>Potencia mínima (MW)</translation>
</message>
<message>
<source>Greatest output (MW)</source>
<translation>Potencia máxima (MW)</translation>
</message>
<message>
<source>Wind or solar available now (MW)</source>
<translation>Eólica o solar disponible ahora (MW)</translation>
</message>
<message>
<source>Least reactive output (Mvar)</source>
<translation>Potencia reactiva mínima (Mvar)</translation>
</message>
<message>
<source>Greatest reactive output (Mvar)</source>
<translation>Potencia reactiva máxima (Mvar)</translation>
</message>
<message>
<source>Ramp rate (MW per minute)</source>
<translation>Rampa (MW por minuto)</translation>
</message>
<message>
<source>Minimum up time (h)</source>
<translation>Tiempo mínimo en marcha (h)</translation>
</message>
<message>
<source>Minimum down time (h)</source>
<translation>Tiempo mínimo de parada (h)</translation>
</message>
<message>
<source>Cost ($/h)</source>
<translation>Costo ($/h)</translation>
</message>
<message>
<source>Cost ($/MWh)</source>
<translation>Costo ($/MWh)</translation>
</message>
<message>
<source>Cost ($/MW²h)</source>
<translation>Costo ($/MW²h)</translation>
</message>
<message>
<source>Cost curve (MW:$/h points)</source>
<translation>Curva de costo (puntos MW:$/h)</translation>
</message>
<message>
<source>Running (1 or 0)</source>
<translation>En operación (1 o 0)</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/operating_conditions.py</name>
<message>
<source>NumPy archives</source>
<translation>Archivos de NumPy</translation>
</message>
<message>
<source>Scenarios</source>
<translation>Escenarios</translation>
</message>
<message>
<source>The file that 'Generate scenarios' writes.</source>
<translation>El archivo que escribe 'Generar escenarios'.</translation>
</message>
<message>
<source>Commitment schedule</source>
<translation>Programa de predespacho</translation>
</message>
<message>
<source>A table of gen, time and on (1 or 0). A row holds from its hour until that unit's next row.</source>
<translation>Una tabla de gen, time y on (1 o 0). Cada fila rige desde su hora hasta la siguiente fila de esa unidad.</translation>
</message>
<message>
<source>Branch failure field</source>
<translation>Campo de falla de las ramas</translation>
</message>
<message>
<source>Say what it holds in OUTAGE_KIND.</source>
<translation>Indique qué contiene en OUTAGE_KIND.</translation>
</message>
<message>
<source>The failure field holds</source>
<translation>El campo de falla contiene</translation>
</message>
<message>
<source>probability: of failing within the scenarios' horizon. arrival: minutes until the fire reaches the branch, empty if it never does. score: a relative risk from 0 to 1, which PROBABILITY_AT_1 turns into a probability.</source>
<translation>probability: de fallar dentro del horizonte de los escenarios. arrival: minutos hasta que el incendio alcanza la rama, vacío si nunca llega. score: un riesgo relativo de 0 a 1, que PROBABILITY_AT_1 convierte en probabilidad.</translation>
</message>
<message>
<source>Chance that a branch scored 1 fails</source>
<translation>Probabilidad de que falle una rama con puntuación 1</translation>
</message>
<message>
<source>Within the scenarios' horizon, from 0 to 1. It is your assumption: a risk score says nothing of it.</source>
<translation>Dentro del horizonte de los escenarios, de 0 a 1. Es un supuesto suyo: una puntuación de riesgo no dice nada al respecto.</translation>
</message>
<message>
<source>Score exponent</source>
<translation>Exponente de la puntuación</translation>
</message>
<message>
<source>Probability = PROBABILITY_AT_1 × score ^ this.</source>
<translation>Probabilidad = PROBABILITY_AT_1 × puntuación ^ este valor.</translation>
</message>
<message>
<source>Age of the fire at the first step (minutes)</source>
<translation>Edad del incendio en el primer paso (minutos)</translation>
</message>
<message>
<source>Taken off the arrival times. Negative if the fire starts later.</source>
<translation>Se resta de los tiempos de llegada. Negativa si el incendio empieza después.</translation>
</message>
<message>
<source>is not a probability from 0 to 1. Scale the field</source>
<translation>no es una probabilidad de 0 a 1. Cambie la escala del campo</translation>
</message>
<message>
<source>is not a score from 0 to 1. Scale the field</source>
<translation>no es una puntuación de 0 a 1. Cambie la escala del campo</translation>
</message>
<message>
<source>Generate scenarios</source>
<translation>Generar escenarios</translation>
</message>
<message>
<source>{count:,} of {steps} steps, from {start}</source>
<translation>{count:,} de {steps} pasos, desde {start}</translation>
</message>
<message>
<source>is an unknown generator. Use the generators' gen field</source>
<translation>es un generador desconocido. Use el campo gen de los generadores</translation>
</message>
<message>
<source>is scheduled within an hour. Commitments change on the hour, in UTC</source>
<translation>está programado en medio de una hora. El predespacho cambia a la hora en punto, en UTC</translation>
</message>
<message>
<source>Use fewer scenarios, or lower probabilities.</source>
<translation>Use menos escenarios, o probabilidades menores.</translation>
</message>
<message>
<source>On average {count:,.2f} branches fail in a scenario.</source>
<translation>En promedio fallan {count:,.2f} ramas por escenario.</translation>
</message>
<message>
<source>{title} starts after the scenarios end. Check its times, and the scenarios' START.</source>
<translation>{title} empieza después del final de los escenarios. Revise sus horas, y el START de los escenarios.</translation>
</message>
<message>
<source>For branch failures, give OUTAGE_FIELD and also say in OUTAGE_KIND whether it holds a probability, a fire's arrival time or a risk score. A risk score is not a probability.</source>
<translation>Para las fallas de ramas, indique OUTAGE_FIELD y diga además en OUTAGE_KIND si contiene una probabilidad, el tiempo de llegada de un incendio o una puntuación de riesgo. Una puntuación de riesgo no es una probabilidad.</translation>
</message>
<message>
<source>A risk score needs PROBABILITY_AT_1, the chance that a branch scored 1 fails. Nothing else does.</source>
<translation>Una puntuación de riesgo necesita PROBABILITY_AT_1, la probabilidad de que falle una rama con puntuación 1. Nada más lo necesita.</translation>
</message>
<message>
<source>is a negative time. Leave it empty if the fire never arrives</source>
<translation>es un tiempo negativo. Déjelo vacío si el incendio nunca llega</translation>
</message>
<message>
<source>no value, so they never fail</source>
<translation>sin valor, por lo que nunca fallan</translation>
</message>
<message>
<source>The assessment</source>
<translation>La evaluación</translation>
</message>
<message>
<source>branch failures</source>
<translation>fallas de ramas</translation>
</message>
<message>
<source>Assumed, not estimated: a branch fails within the horizon with probability {mapping}.</source>
<translation>Supuesto, no estimado: una rama falla dentro del horizonte con probabilidad {mapping}.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/outage_fields.py</name>
<message>
<source>Outage (NULL for a false report)</source>
<translation>Corte (NULL si el aviso es falso)</translation>
</message>
<message>
<source>Verdict</source>
<translation>Veredicto</translation>
</message>
<message>
<source>Power lost (UTC)</source>
<translation>Pérdida del suministro (UTC)</translation>
</message>
<message>
<source>Power back (UTC)</source>
<translation>Vuelta del suministro (UTC)</translation>
</message>
<message>
<source>Fire-related (1) or not (0)</source>
<translation>Relacionado con un incendio (1) o no (0)</translation>
</message>
<message>
<source>Linked fire (feature or row)</source>
<translation>Incendio vinculado (objeto o fila)</translation>
</message>
<message>
<source>Distance to that fire (km)</source>
<translation>Distancia a ese incendio (km)</translation>
</message>
<message>
<source>Hours after fire was first near (negative if the outage came first)</source>
<translation>Horas desde que hubo fuego cerca (negativo si el corte fue antes)</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/outage_groups.py</name>
<message>
<source>Outage groups</source>
<translation>Grupos de contingencia</translation>
</message>
<message>
<source>A table of outage_id and branch. The branches of one outage_id fail together.</source>
<translation>Una tabla de outage_id y branch. Las ramas de un mismo outage_id fallan juntas.</translation>
</message>
<message>
<source>Corridor width (m)</source>
<translation>Ancho del corredor (m)</translation>
</message>
<message>
<source>Lines that run within this distance of each other for 1.6 km also fail together. 0 finds no corridors.</source>
<translation>Las líneas que discurren a esta distancia o menos entre sí durante 1.6 km también fallan juntas. Con 0 no se buscan corredores.</translation>
</message>
<message>
<source>is empty. Name the group in every row</source>
<translation>está vacío. Indique el grupo en cada fila</translation>
</message>
<message>
<source>is also the id of a branch. Rename the group</source>
<translation>es también el id de una rama. Cambie el nombre del grupo</translation>
</message>
<message>
<source>is an unknown branch. Use the branches' branch field</source>
<translation>es una rama desconocida. Use el campo branch de las ramas</translation>
</message>
<message>
<source>is a DC line. Take it out with OUT_OF_SERVICE</source>
<translation>es una línea de CC. Retírela con OUT_OF_SERVICE</translation>
</message>
<message>
<source>Shared corridors found: {count:,}.</source>
<translation>Corredores compartidos encontrados: {count:,}.</translation>
</message>
<message>
<source>branches</source>
<translation>ramas</translation>
</message>
<message>
<source>Use OUT_OF_SERVICE for so large an outage.</source>
<translation>Use OUT_OF_SERVICE para una contingencia tan grande.</translation>
</message>
<message>
<source>CORRIDOR_WIDTH_M needs lines, and {title} has none. Give coordinates, or set it to 0.</source>
<translation>CORRIDOR_WIDTH_M necesita líneas, y {title} no tiene ninguna. Indique coordenadas, o póngalo en 0.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/overhead_lines.py</name>
<message>
<source>Id field</source>
<translation>Campo de identificador</translation>
</message>
<message>
<source>Names the span or circuit, both in the assets and in the ignition record. Left empty, an ignition belongs to the nearest overhead asset.</source>
<translation>Nombra el vano o el circuito, tanto en los activos como en el registro de igniciones. Si se deja vacío, cada ignición pertenece al activo aéreo más cercano.</translation>
</message>
<message>
<source>Overhead length field (km)</source>
<translation>Campo de longitud aérea (km)</translation>
</message>
<message>
<source>Left empty: the length of the lines, or for other assets a field such as overhead_km or length_km.</source>
<translation>Si se deja vacío: la longitud de las líneas o, para otros activos, un campo como overhead_km o length_km.</translation>
</message>
<message>
<source>Overhead assets</source>
<translation>Activos aéreos</translation>
</message>
<message>
<source>An expression that selects them. Left empty: all but those that a field marks as underground.</source>
<translation>Una expresión que los selecciona. Si se deja vacía: todos salvo los que un campo marca como subterráneos.</translation>
</message>
<message>
<source>Largest distance of an ignition (m)</source>
<translation>Distancia máxima de una ignición (m)</translation>
</message>
<message>
<source>Without an id field, an ignition farther than this from every overhead asset is set aside.</source>
<translation>Sin campo de identificador, se aparta la ignición que esté a más de esta distancia de todos los activos aéreos.</translation>
</message>
<message>
<source>over {distance_m:g} m from every overhead asset</source>
<translation>a más de {distance_m:g} m de todos los activos aéreos</translation>
</message>
<message>
<source>its '{name}' matches no overhead asset</source>
<translation>su '{name}' no coincide con ningún activo aéreo</translation>
</message>
<message>
<source>is empty, so no ignition can match it. Fill it in, or clear ID_FIELD</source>
<translation>está vacío, así que ninguna ignición puede coincidir con él. Complételo o vacíe ID_FIELD</translation>
</message>
<message>
<source>{title} has no overhead line. Check OVERHEAD and LENGTH_FIELD.</source>
<translation>{title} no tiene líneas aéreas. Revise OVERHEAD y LENGTH_FIELD.</translation>
</message>
<message>
<source>Only {count:,} of the {total:,} ignitions of {record} match an overhead asset of {title}. Check ID_FIELD and MAX_DISTANCE_M.</source>
<translation>Solo {count:,} de las {total:,} igniciones de {record} coinciden con un activo aéreo de {title}. Revise ID_FIELD y MAX_DISTANCE_M.</translation>
</message>
<message>
<source>A rate is per km, and {title} has no lengths. Give lines, or LENGTH_FIELD.</source>
<translation>Una tasa es por km y {title} no tiene longitudes. Indique líneas o LENGTH_FIELD.</translation>
</message>
<message>
<source>{count:,} ignitions without a location still count, by their id.</source>
<translation>{count:,} igniciones sin ubicación cuentan igualmente, por su identificador.</translation>
</message>
<message>
<source>{title} has no locations to match ignitions by. Choose ID_FIELD.</source>
<translation>{title} no tiene ubicaciones con las que asignar las igniciones. Elija ID_FIELD.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/planned_work.py</name>
<message>
<source>Work list</source>
<translation>Lista de trabajos</translation>
</message>
<message>
<source>The output of 'Plan hardening within a budget' for the same assets and the same risk.</source>
<translation>La lista de trabajos de planhardening para los mismos activos y el mismo riesgo.</translation>
</message>
<message>
<source>{title}: in {count:,} of {total:,} rows, 'risk_total' per km is that of no overhead asset. Use the same INPUT, RISK_FIELD and CONSEQUENCE_FIELD as in planhardening, and save the numbers unrounded.</source>
<translation>{title}: en {count:,} de {total:,} filas, 'risk_total' por km no es el de ningún activo aéreo. Use los mismos INPUT, RISK_FIELD y CONSEQUENCE_FIELD que en planhardening, y guarde los números sin redondear.</translation>
</message>
<message>
<source>is not a year, such as 1 or 2027</source>
<translation>no es un año, como 1 o 2027</translation>
</message>
<message>
<source>must be above 0</source>
<translation>debe ser mayor que 0</translation>
</message>
<message>
<source>exceeds 'risk_total'</source>
<translation>supera 'risk_total'</translation>
</message>
<message>
<source>is empty. Fill it in, or delete the row</source>
<translation>está vacío. Complételo o elimine la fila</translation>
</message>
<message>
<source>{title}: rows were removed or moved to other years, so 'cum_hours' no longer holds and is left out.</source>
<translation>{title}: se quitaron filas o se pasaron a otros años, así que 'cum_hours' ya no es válido y se omite.</translation>
</message>
<message>
<source>{title}: 'risk_total' sums to {actual:.6g}, but all overhead line has {total:.6g}. Use the same INPUT as in planhardening, and list each segment once.</source>
<translation>{title}: 'risk_total' suma {actual:.6g}, pero toda la línea aérea tiene {total:.6g}. Use el mismo INPUT que en planhardening e incluya cada segmento una sola vez.</translation>
</message>
<message>
<source>{title} has no field '{name}'. WORK_LIST must be an output of planhardening.</source>
<translation>{title} no tiene el campo '{name}'. WORK_LIST debe ser una salida de planhardening.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/regions.py</name>
<message>
<source>Polygons to compare, such as counties or service areas.</source>
<translation>Polígonos para comparar, como condados o áreas de servicio.</translation>
</message>
<message>
<source>{title}, {row_name} is not a polygon. Choose a polygon layer.</source>
<translation>{title}, {row_name} no es un polígono. Elija una capa de polígonos.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/reliability_groups.py</name>
<message>
<source>Group field</source>
<translation>Campo de grupo</translation>
</message>
<message>
<source>Such as the circuit. With a roster, it is read from the roster.</source>
<translation>Por ejemplo, el circuito. Si hay lista de sensores, se lee de ella.</translation>
</message>
<message>
<source>Group field of the roster</source>
<translation>Campo de grupo de la lista de sensores</translation>
</message>
<message>
<source>In place of the group field, if the reports do not have it.</source>
<translation>En lugar del campo de grupo, si los avisos no lo tienen.</translation>
</message>
<message>
<source>Customers served by group</source>
<translation>Clientes atendidos por grupo</translation>
</message>
<message>
<source>A table with the group field and its customers.</source>
<translation>Una tabla con el campo de grupo y sus clientes.</translation>
</message>
<message>
<source>Customers served field</source>
<translation>Campo de clientes atendidos</translation>
</message>
<message>
<source>Of that table, or of the regions.</source>
<translation>De esa tabla, o de las regiones.</translation>
</message>
<message>
<source>Customers served field of the regions</source>
<translation>Campo de clientes atendidos de las regiones</translation>
</message>
<message>
<source>Only if it is not found by its name.</source>
<translation>Solo si no se encuentra por su nombre.</translation>
</message>
<message>
<source>Polygons to group by, instead of a field.</source>
<translation>Polígonos por los que agrupar, en lugar de un campo.</translation>
</message>
<message>
<source>has no customers in {title}. Add it there, or check its spelling</source>
<translation>no tiene clientes en {title}. Añádalo allí, o revise cómo está escrito</translation>
</message>
<message>
<source>a total, not a group</source>
<translation>un total, no un grupo</translation>
</message>
<message>
<source>{title} has no places, so it cannot be grouped by regions. Use GROUP_FIELD.</source>
<translation>{title} no tiene lugares, por lo que no se puede agrupar por regiones. Use GROUP_FIELD.</translation>
</message>
<message>
<source>Group either by REGIONS, or by GROUP_FIELD with its SERVED_TABLE, but not by both.</source>
<translation>Agrupe por REGIONS, o por GROUP_FIELD con su SERVED_TABLE, pero no por ambos.</translation>
</message>
<message>
<source>SERVED_TABLE needs a GROUP_FIELD, such as the circuit, that both tables have.</source>
<translation>SERVED_TABLE necesita un GROUP_FIELD, como el circuito, que esté en ambas tablas.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/risk_method.py</name>
<message>
<source>Method</source>
<translation>Método</translation>
</message>
<message>
<source>standard puts each factor on a fixed scale and predicts later fires better. published follows the source paper, for comparing with it.</source>
<translation>standard pone cada factor en una escala fija y predice mejor los incendios posteriores. published sigue el artículo original, para comparar con él.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/scores.py</name>
<message>
<source>Active fire</source>
<translation>Incendio activo</translation>
</message>
<message>
<source>Fire history</source>
<translation>Historial de incendios</translation>
</message>
<message>
<source>Vegetation</source>
<translation>Vegetación</translation>
</message>
<message>
<source>Voltage</source>
<translation>Tensión</translation>
</message>
<message>
<source>Burn likelihood</source>
<translation>Propensión a quemarse</translation>
</message>
<message>
<source>Weights</source>
<translation>Pesos</translation>
</message>
<message>
<source>A table with the columns factor (a field's name, such as f_hist) and weight. They need not sum to 1.</source>
<translation>Una tabla con las columnas factor (el nombre de un campo, como f_hist) y weight. No es necesario que sumen 1.</translation>
</message>
<message>
<source>Or type the weights, as in f_hist=3; f_veg=1</source>
<translation>O escriba los pesos, como f_hist=3; f_veg=1</translation>
</message>
<message>
<source>Instead of a table: factor=weight, with ; between pairs. They need not sum to 1.</source>
<translation>En lugar de una tabla: factor=peso, con ; entre los pares. No tienen que sumar 1.</translation>
</message>
<message>
<source>is empty. Name a field, such as f_hist</source>
<translation>está vacío. Nombre un campo, como f_hist</translation>
</message>
<message>
<source>is listed twice. Keep one row</source>
<translation>aparece dos veces. Conserve una fila</translation>
</message>
<message>
<source>must be a number, 0 or more</source>
<translation>debe ser un número, 0 o más</translation>
</message>
<message>
<source>Risk without active fires</source>
<translation>Riesgo sin incendios activos</translation>
</message>
<message>
<source>Rank (1 is highest)</source>
<translation>Posición (1 es la más alta)</translation>
</message>
<message>
<source>Risk class</source>
<translation>Clase de riesgo</translation>
</message>
<message>
<source>Main driver</source>
<translation>Factor dominante</translation>
</message>
<message>
<source>Factors that are unknown</source>
<translation>Factores desconocidos</translation>
</message>
<message>
<source>Rank without active fires</source>
<translation>Puesto sin incendios activos</translation>
</message>
<message>
<source>Risk class without active fires</source>
<translation>Clase de riesgo sin incendios activos</translation>
</message>
<message>
<source>Factor</source>
<translation>Factor</translation>
</message>
<message>
<source>Weight</source>
<translation>Peso</translation>
</message>
<message>
<source>WEIGHTS and WEIGHT_VALUES are both set. Give the weights in only one of them.</source>
<translation>Se han indicado WEIGHTS y WEIGHT_VALUES. Indique los pesos solo en uno de ellos.</translation>
</message>
<message>
<source>{title}: every weight is 0. Give at least one factor a positive weight.</source>
<translation>{title}: todos los pesos son 0. Dé un peso positivo al menos a un factor.</translation>
</message>
<message>
<source>is not a factor: scale the field to run from 0 (safe) to 1 (dangerous)</source>
<translation>no es un factor: escale el campo para que vaya de 0 (seguro) a 1 (peligroso)</translation>
</message>
<message>
<source>{title}: the factor '{name}' is not used, as it has no weight. List it in a WEIGHTS table.</source>
<translation>{title}: el factor '{name}' no se usa, porque no tiene peso. Inclúyalo en una tabla WEIGHTS.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/sensors.py</name>
<message>
<source>Sensor field</source>
<translation>Campo de sensor</translation>
</message>
<message>
<source>Its id. With none, the reports from one place are of one sensor.</source>
<translation>Su identificador. Sin él, los avisos de un mismo lugar son de un solo sensor.</translation>
</message>
<message>
<source>Sensor roster</source>
<translation>Lista de sensores</translation>
</message>
<message>
<source>Every sensor, one to a row, with those that never lost power.</source>
<translation>Todos los sensores, uno por fila, incluidos los que nunca perdieron el suministro.</translation>
</message>
<message>
<source>Sensor field of the roster</source>
<translation>Campo de sensor de la lista de sensores</translation>
</message>
<message>
<source>Only if it is not named as in the reports. With none, sensors are matched by place.</source>
<translation>Solo si no se llama como en los avisos. Si no hay ninguno, los sensores se emparejan por lugar.</translation>
</message>
<message>
<source>Choose {of_reports} and {of_roster}, so that sensors are matched by id.</source>
<translation>Elija {of_reports} y {of_roster}, para que los sensores se emparejen por id.</translation>
</message>
<message>
<source>'{field}' is empty</source>
<translation>'{field}' está vacío</translation>
</message>
<message>
<source>{name} needs the sensor roster. Give SENSORS too.</source>
<translation>{name} necesita la lista de sensores. Indique también SENSORS.</translation>
</message>
<message>
<source>{reports} and {roster} share neither ids nor places. {advice}</source>
<translation>{reports} y {roster} no comparten ni ids ni lugares. {advice}</translation>
</message>
<message>
<source>{title} has several sensors at one place. {advice}</source>
<translation>{title} tiene varios sensores en un mismo lugar. {advice}</translation>
</message>
<message>
<source>is empty, as in every row. Choose another sensor field</source>
<translation>está vacío, como en todas las filas. Elija otro campo de sensor</translation>
</message>
<message>
<source>{title} has no sensor field, so the reports from one place are of one sensor.</source>
<translation>{title} no tiene campo de sensor, así que los avisos de un mismo lugar son de un mismo sensor.</translation>
</message>
<message>
<source>{title} has neither places nor sensor ids. Choose the {name}.</source>
<translation>{title} no tiene ni lugares ni ids de sensor. Elija {name}.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/shutoff_impacts.py</name>
<message>
<source>Customers in a shutoff</source>
<translation>Clientes de un corte</translation>
</message>
<message>
<source>The output 'Customers to notify' of 'Plan a feeder shutoff'. Merge several to cover several events.</source>
<translation>La salida NOTIFICATIONS de planfeedershutoff. Una varias para abarcar varios eventos.</translation>
</message>
<message>
<source>{title} has no field '{name}'. SHUTOFF must be the output NOTIFICATIONS of planfeedershutoff.</source>
<translation>{title} no tiene el campo '{name}'. SHUTOFF debe ser la salida NOTIFICATIONS de planfeedershutoff.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/spread_weather.py</name>
<message>
<source>{title} has {count:,} stations. Keep one, or give each a longitude and a latitude.</source>
<translation>{title} tiene {count:,} estaciones. Conserve una, o dé a cada una su longitud y su latitud.</translation>
</message>
<message>
<source>{title}: the nearest station is used, '{name}'.</source>
<translation>{title}: se usa la estación más cercana, '{name}'.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/switches.py</name>
<message>
<source>Switch field</source>
<translation>Campo de equipo de maniobra</translation>
</message>
<message>
<source>1 or 0, or a device type such as recloser, for whether a branch can be opened. Left empty: a field such as switchable, is_switch or device_type.</source>
<translation>1 o 0, o un tipo de equipo como recloser, según se pueda abrir o no una rama. Si se deja vacío: un campo como switchable, is_switch o device_type.</translation>
</message>
<message>
<source>Switchable branches</source>
<translation>Ramas maniobrables</translation>
</message>
<message>
<source>An expression that selects the branches that can be opened, in place of the switch field.</source>
<translation>Una expresión que selecciona las ramas que se pueden abrir, en lugar del campo de equipo de maniobra.</translation>
</message>
<message>
<source>1 or 0, or a device type such as recloser. For other values, set SWITCH_EXPRESSION</source>
<translation>1 o 0, o un tipo de equipo como recloser. Para otros valores, indique SWITCH_EXPRESSION</translation>
</message>
<message>
<source>{count:,} branches have a switch, by '{source}'.</source>
<translation>{count:,} ramas tienen un equipo de maniobra, según '{source}'.</translation>
</message>
<message>
<source>Give either SWITCH_FIELD or SWITCH_EXPRESSION, not both.</source>
<translation>Indique SWITCH_FIELD o SWITCH_EXPRESSION, no ambos.</translation>
</message>
<message>
<source>{title}: '{source}' selects no branch in service. Check SWITCH_FIELD or SWITCH_EXPRESSION.</source>
<translation>{title}: '{source}' no selecciona ninguna rama en servicio. Revise SWITCH_FIELD o SWITCH_EXPRESSION.</translation>
</message>
<message>
<source>{title} is a radial network, and no field identifies its switches. Set SWITCH_FIELD or SWITCH_EXPRESSION; SWITCH_EXPRESSION=true states that every branch can be opened.</source>
<translation>{title} es una red radial, y ningún campo identifica sus equipos de maniobra. Indique SWITCH_FIELD o SWITCH_EXPRESSION; SWITCH_EXPRESSION=true declara que todas las ramas se pueden abrir.</translation>
</message>
<message>
<source>No field identifies switches, so every branch is taken to have circuit breakers.</source>
<translation>Ningún campo identifica los equipos de maniobra, así que se supone que todas las ramas tienen interruptores.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/terrain.py</name>
<message>
<source>Where they have canopy cover, they take the median canopy height.</source>
<translation>Donde tienen cobertura de copas, toman la mediana de la altura de copas.</translation>
</message>
<message>
<source>{title} has no data for {percent:.3g} % of the fuel's cells.</source>
<translation>{title} no tiene datos en el {percent:.3g} % de las celdas de combustible.</translation>
</message>
<message>
<source>They are taken as level.</source>
<translation>Se toman como terreno llano.</translation>
</message>
<message>
<source>They are taken as open.</source>
<translation>Se toman como terreno abierto.</translation>
</message>
<message>
<source>They take {value:g} {unit}.</source>
<translation>Toman {value:g} {unit}.</translation>
</message>
<message>
<source>{title} and {raster} do not overlap. Choose rasters of one area, or check their CRSs.</source>
<translation>{title} y {raster} no se superponen. Elija rásteres de una misma área o revise sus SRC.</translation>
</message>
<message>
<source>Shelter from the wind needs both CANOPY_COVER and CANOPY_HEIGHT. Give both, or neither.</source>
<translation>El resguardo del viento necesita CANOPY_COVER y CANOPY_HEIGHT. Indique ambos o ninguno.</translation>
</message>
<message>
<source>Without CANOPY_COVER and CANOPY_HEIGHT the ground is taken as open, so there is no crown fire. In forest, a real fire can be much faster.</source>
<translation>Sin CANOPY_COVER ni CANOPY_HEIGHT el terreno se toma como abierto, así que no hay fuego de copas. En el bosque, un incendio real puede ser mucho más rápido.</translation>
</message>
<message>
<source>Without {name}, {value:g} {unit} is assumed.</source>
<translation>Sin {name}, se supone {value:g} {unit}.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/tiers.py</name>
<message>
<source>Polygons such as a regulator's fire-threat districts.</source>
<translation>Polígonos, como los distritos de amenaza de incendio de un regulador.</translation>
</message>
<message>
<source>Tier field</source>
<translation>Campo del nivel</translation>
</message>
<message>
<source>Polygons with the same value form one tier.</source>
<translation>Los polígonos con el mismo valor forman un nivel.</translation>
</message>
<message>
<source>Order of the tiers</source>
<translation>Orden de los niveles</translation>
</message>
<message>
<source>Every tier, the highest first, with ; between them. Line in several tiers counts in the highest. Left empty, the tier with the larger number is higher.</source>
<translation>Todos los niveles, el más alto primero, separados por ;. La línea en varios niveles cuenta en el más alto. Si se deja vacío, es más alto el nivel con el número mayor.</translation>
</message>
<message>
<source>is a tier without any usable polygon. Repair it, or filter it out</source>
<translation>es un nivel sin ningún polígono utilizable. Repárelo o exclúyalo con un filtro</translation>
</message>
<message>
<source>is empty. Name the tier, or filter the polygon out</source>
<translation>está vacío. Nombre el nivel o excluya el polígono con un filtro</translation>
</message>
<message>
<source>tiers</source>
<translation>niveles</translation>
</message>
<message>
<source>Choose another TIER_FIELD.</source>
<translation>Elija otro TIER_FIELD.</translation>
</message>
<message>
<source>a list that holds each of these once: {names}</source>
<translation>una lista con cada uno de estos una sola vez: {names}</translation>
</message>
<message>
<source>{length_km:,.1f} km of line lie in more than one tier, and the names do not say which is higher. List them in TIER_ORDER, the highest first: {names}</source>
<translation>{length_km:,.1f} km de línea están en más de un nivel, y los nombres no indican cuál es más alto. Enumérelos en TIER_ORDER, el más alto primero: {names}</translation>
</message>
<message>
<source>{length_km:,.3f} km of line lie in more than one tier, and count in the first of: {names}.</source>
<translation>{length_km:,.3f} km de línea están en más de un nivel y cuentan en el primero de: {names}.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/time_series.py</name>
<message>
<source>{first} to {last}</source>
<translation>{first} a {last}</translation>
</message>
<message>
<source>is empty. Give the row a time, or remove it</source>
<translation>está vacío. Dé una hora a la fila, o elimínela</translation>
</message>
<message>
<source>is a negative load. Correct it, or leave it empty</source>
<translation>es una carga negativa. Corríjala, o déjela vacía</translation>
</message>
<message>
<source>{title} has no column 'time'. Add one, with times such as 2020-09-27T14:00Z.</source>
<translation>{title} no tiene la columna 'time'. Agregue una, con horas como 2020-09-27T14:00Z.</translation>
</message>
<message>
<source>{title}: {count:,} generators are out of service, so their columns are not used ({idle}). To use them, set their status to 1.</source>
<translation>{title}: {count:,} generadores están fuera de servicio, así que sus columnas no se usan ({idle}). Para usarlas, ponga su status en 1.</translation>
</message>
<message>
<source>{title}, {row}: its time is also that of {earlier}. Give one row for each time, with the date and the hour in one column.</source>
<translation>{title}, {row}: su hora es también la de {earlier}. Indique una fila por momento, con la fecha y la hora en una sola columna.</translation>
</message>
<message>
<source>{title}: no bus has load to share '{name}' among. Give the buses pd_mw.</source>
<translation>{title}: ninguna barra tiene carga entre la cual repartir '{name}'. Dé pd_mw a las barras.</translation>
</message>
<message>
<source>{title}: the column '{name}' is not just one of a generator's gen, a zone (such as load_{zone}), or 'load' for the whole system. Rename it, or remove it.</source>
<translation>{title}: la columna '{name}' no es exactamente una de estas cosas: el gen de un generador, una zona (como load_{zone}) o 'load' para todo el sistema. Cámbiele el nombre, o elimínela.</translation>
</message>
<message>
<source>is above that unit's pmax_mw of {max_mw:g}. Give it in MW</source>
<translation>supera el pmax_mw de esa unidad, {max_mw:g}. Indíquelo en MW</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/timestamps.py</name>
<message>
<source>Time zone</source>
<translation>Zona horaria</translation>
</message>
<message>
<source>Such as America/Los_Angeles. Times with no offset are read in it, and days begin at its midnight.</source>
<translation>Por ejemplo, America/Los_Angeles. Las horas sin desfase se leen en ella, y los días comienzan en su medianoche.</translation>
</message>
<message>
<source>Start field</source>
<translation>Campo de inicio</translation>
</message>
<message>
<source>When power was lost.</source>
<translation>Cuándo se perdió el suministro.</translation>
</message>
<message>
<source>UTC, or a name such as America/Los_Angeles or Africa/Accra</source>
<translation>UTC, o un nombre como America/Los_Angeles o Africa/Accra</translation>
</message>
<message>
<source>is not between 1971 and 2099. If the time is unknown, leave it empty</source>
<translation>no está entre 1971 y 2099. Si se desconoce la hora, déjela vacía</translation>
</message>
<message>
<source>'{name}' is empty</source>
<translation>'{name}' está vacío</translation>
</message>
<message>
<source>has no time of day. Choose a field with both the date and the time</source>
<translation>no tiene hora del día. Elija un campo con fecha y hora</translation>
</message>
<message>
<source>is empty, as in every row. Choose another field</source>
<translation>está vacío, como en todas las filas. Elija otro campo</translation>
</message>
<message>
<source>is before the start. Check that the two fields are not swapped</source>
<translation>es anterior al inicio. Revise que los dos campos no estén intercambiados</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/unlocated_customers.py</name>
<message>
<source>{title}: rows without a location that are counted after all, on the line or transformer that they name: {count:,}.</source>
<translation>{title}: filas sin ubicación que sí se cuentan, en la línea o el transformador que indican: {count:,}.</translation>
</message>
<message>
<source>{title}: rows that are neither counted nor notified, because they have no location and no 'line_id' or 'transformer_id' that lies in one supplied section: {count:,}.</source>
<translation>{title}: filas que no se cuentan ni se notifican, porque no tienen ubicación ni un 'line_id' o 'transformer_id' que esté en una sola sección alimentada: {count:,}.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/vegetation.py</name>
<message>
<source>A vegetation index image: from -1 to 1, times 10,000, or a MODIS HDF file. The year's greenest is best.</source>
<translation>Una imagen de índice de vegetación: de -1 a 1, multiplicada por 10,000, o un archivo HDF de MODIS. Lo mejor es la más verde del año.</translation>
</message>
<message>
<source>Fuel model coding</source>
<translation>Codificación de los modelos de combustible</translation>
</message>
<message>
<source>auto stops if the codes could be another classification. standard confirms Anderson's or Scott and Burgan's.</source>
<translation>auto se detiene si los códigos podrían ser de otra clasificación. standard confirma la de Anderson o la de Scott y Burgan.</translation>
</message>
<message>
<source>Anderson's 13 or Scott and Burgan's 40 fuel codes, as in LANDFIRE. Where it has data, it replaces NDVI.</source>
<translation>Los 13 códigos de combustible de Anderson o los 40 de Scott y Burgan, como en LANDFIRE. Donde tiene datos, reemplaza al NDVI.</translation>
</message>
<message>
<source>NDVI scale</source>
<translation>Escala del NDVI</translation>
</message>
<message>
<source>auto works it out, and stops if the raster could be something else. plain is -1 to 1; copernicus is 0 to 250.</source>
<translation>auto la deduce, y se detiene si el ráster podría ser otra cosa. plain es de -1 a 1; copernicus es de 0 a 250.</translation>
</message>
<message>
<source>Table of vegetation classes</source>
<translation>Tabla de clases de vegetación</translation>
</message>
<message>
<source>Your own classes: a table with the columns name, ndvi_min and fuel_model (a number or a code such as GR2).</source>
<translation>Sus propias clases: una tabla con las columnas name, ndvi_min y fuel_model (un número o un código como GR2).</translation>
</message>
<message>
<source>{title}, scale</source>
<translation>{title}, escala</translation>
</message>
<message>
<source>scale {scale:g} and offset {offset:g}</source>
<translation>escala {scale:g} y desplazamiento {offset:g}</translation>
</message>
<message>
<source>burn severity classes</source>
<translation>clases de severidad de quema</translation>
</message>
<message>
<source>must be from -1 to 1</source>
<translation>debe estar entre -1 y 1</translation>
</message>
<message>
<source>starts two classes. Remove one</source>
<translation>inicia dos clases. Elimine una</translation>
</message>
<message>
<source>{title} does not look like NDVI: its values run from about {low:.6g} to {high:.6g}, not from -1 to 1. Choose an NDVI raster or, if this is scaled NDVI, set NDVI_SCALE to its scale.</source>
<translation>{title} no parece NDVI: sus valores van de cerca de {low:.6g} a {high:.6g}, no de -1 a 1. Elija un ráster de NDVI o, si este es NDVI escalado, indique su escala en NDVI_SCALE.</translation>
</message>
<message>
<source>{title} does not hold standard fuel model codes: values such as {example:g} look like {coding}. Reclassify it to Anderson's or Scott and Burgan's models: 1 to 13, 91 to 99 or 101 to 204.</source>
<translation>{title} no contiene códigos de modelos de combustible estándar: valores como {example:g} parecen {coding}. Reclasifíquelo a los modelos de Anderson o de Scott y Burgan: 1 a 13, 91 a 99 o 101 a 204.</translation>
</message>
<message>
<source>{title} does not hold standard fuel model codes: it has values such as {example:.6g}. Choose a raster with codes 1 to 13, 91 to 99 or 101 to 204.</source>
<translation>{title} no contiene códigos de modelos de combustible estándar: tiene valores como {example:.6g}. Elija un ráster con códigos de 1 a 13, 91 a 99 o 101 a 204.</translation>
</message>
<message>
<source>{title}: cells with codes that are no standard fuel model ({codes}) count as unknown.</source>
<translation>{title}: las celdas con códigos que no son un modelo de combustible estándar ({codes}) cuentan como desconocidas.</translation>
</message>
<message>
<source>standard fuel models</source>
<translation>modelos de combustible estándar</translation>
</message>
<message>
<source>{title} has {count:,} rows, and the limit is {limit}. Merge some classes.</source>
<translation>{title} tiene {count:,} filas, y el límite es {limit}. Combine algunas clases.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/watch_list.py</name>
<message>
<source>Detections, perimeters or incidents. A layer with no rows means no fires.</source>
<translation>Detecciones, perímetros o incidentes. Una capa sin filas significa que no hay incendios.</translation>
</message>
<message>
<source>Previous watch list</source>
<translation>Lista de vigilancia anterior</translation>
</message>
<message>
<source>This algorithm's output from the run before. Without it, every threat is new.</source>
<translation>La salida de este algoritmo en la ejecución anterior. Sin ella, toda amenaza es nueva.</translation>
</message>
<message>
<source>Forget a fire after (hours)</source>
<translation>Olvidar un incendio después de (horas)</translation>
</message>
<message>
<source>Leaves out a fire that has not been seen or updated for so long. 0 keeps all detections. Cloud can hide a fire for days.</source>
<translation>Excluye un incendio que no se ha visto ni actualizado en ese tiempo. 0 conserva todas las detecciones. Las nubes pueden ocultar un incendio durante días.</translation>
</message>
<message>
<source>a fire not seen for {max_age_h:g} hours</source>
<translation>un incendio no visto en {max_age_h:g} horas</translation>
</message>
<message>
<source>is not from this version. Run once without a previous list</source>
<translation>no es de esta versión. Ejecute una vez sin lista anterior</translation>
</message>
<message>
<source>threatened before, but moved or no longer among the assets</source>
<translation>amenazado antes, pero se movió o ya no está entre los activos</translation>
</message>
<message>
<source>{title} is not a watch list. Choose the OUTPUT of an earlier run.</source>
<translation>{title} no es una lista de vigilancia. Elija el OUTPUT de una ejecución anterior.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/weather.py</name>
<message>
<source>Columns: wind_kmh at 10 m and wind_from_deg; optionally moisture (such as dry or d2l2), or any of m_1h, m_10h, m_100h, m_herb and m_woody as fractions. Otherwise temperature_c and humidity_pct give the dead fuel moisture. Other spellings and units, and a FARSITE weather stream (.wxs), are read too.</source>
<translation>Columnas: wind_kmh a 10 m y wind_from_deg; opcionalmente moisture (como dry o d2l2), o cualquiera de m_1h, m_10h, m_100h, m_herb y m_woody como fracciones. Si no, temperature_c y humidity_pct dan la humedad del combustible muerto. También se leen otras grafías y unidades, y un archivo meteorológico de FARSITE (.wxs).</translation>
</message>
<message>
<source>Wind speed at 10 m (km/h)</source>
<translation>Velocidad del viento a 10 m (km/h)</translation>
</message>
<message>
<source>The sustained wind in the open.</source>
<translation>El viento sostenido en campo abierto.</translation>
</message>
<message>
<source>Or wind speed at 10 m (mph)</source>
<translation>O velocidad del viento a 10 m (mph)</translation>
</message>
<message>
<source>In place of the speed in km/h. Multiply a 20-ft wind, as in US fire weather forecasts, by 1.15.</source>
<translation>En lugar de la velocidad en km/h. Multiplique por 1,15 un viento a 20 pies, como el de los pronósticos de incendios de EE. UU.</translation>
</message>
<message>
<source>Wind from (degrees; 270 is a west wind)</source>
<translation>Viento desde (grados; 270 es viento del oeste)</translation>
</message>
<message>
<source>Where it blows from, clockwise from true north.</source>
<translation>De dónde sopla, en sentido horario desde el norte verdadero.</translation>
</message>
<message>
<source>Fuel moisture</source>
<translation>Humedad del combustible</translation>
</message>
<message>
<source>very dry, dry, moderate and damp are Scott and Burgan's scenarios d1l1, d2l2, d3l3 and d4l4. d1 to d4: fine dead fuel at 3, 6, 9 and 12 %. l1 to l4: grass fully cured, two thirds cured, one third cured and green.</source>
<translation>very dry (muy seco), dry (seco), moderate (moderado) y damp (húmedo) son los escenarios d1l1, d2l2, d3l3 y d4l4 de Scott y Burgan. d1 a d4: combustible fino muerto al 3, 6, 9 y 12 %. l1 a l4: pasto totalmente curado, curado en dos tercios, curado en un tercio y verde.</translation>
</message>
<message>
<source>Burn time (hours)</source>
<translation>Tiempo de quema (horas)</translation>
</message>
<message>
<source>How long the fire spreads, unfought.</source>
<translation>Cuánto tiempo se propaga el fuego sin ser combatido.</translation>
</message>
<message>
<source>is not a scenario. Use very dry, dry, moderate, damp or d1l1 to d4l4, or give fractions in m_1h</source>
<translation>no es un escenario. Use very dry, dry, moderate, damp o de d1l1 a d4l4, o indique fracciones en m_1h</translation>
</message>
<message>
<source>{title}: temperature and humidity give a 1-h fuel moisture of {minimum:.1f} to {maximum:.1f} %. MOISTURE sets only the live fuel.</source>
<translation>{title}: la temperatura y la humedad dan una humedad del combustible de 1 h de {minimum:.1f} a {maximum:.1f} %. MOISTURE solo fija el combustible vivo.</translation>
</message>
<message>
<source>WIND_KMH is {kmh:g} and WIND_MPH is {mph:g}. Clear WIND_MPH, or leave WIND_KMH at {default:g}.</source>
<translation>WIND_KMH es {kmh:g} y WIND_MPH es {mph:g}. Borre WIND_MPH, o deje WIND_KMH en {default:g}.</translation>
</message>
<message>
<source>(a fraction: 6 % is 0.06)</source>
<translation>(una fracción: 6 % es 0.06)</translation>
</message>
<message>
<source>{title}: these columns are not used: {names}. Spread depends on the sustained wind and on fuel moisture, which comes from the columns moisture and m_1h to m_woody, else from temperature and humidity, else from MOISTURE.</source>
<translation>{title}: estas columnas no se usan: {names}. La propagación depende del viento sostenido y de la humedad del combustible, que procede de las columnas moisture y m_1h a m_woody; si no, de la temperatura y la humedad; y si no, de MOISTURE.</translation>
</message>
<message>
<source>{title} has no row between hours {start:g} and {end:g} of the fire, so the weather of hour {start:g} is used throughout. Add the missing rows if the wind changed.</source>
<translation>{title} no tiene ninguna fila entre las horas {start:g} y {end:g} del incendio, por lo que se usa la meteorología de la hora {start:g} en todo ese intervalo. Añada las filas que faltan si el viento cambió.</translation>
</message>
<message>
<source>{title} covers {covered:g} hours, but the fire is to burn for {hours:g}. Add rows, or shorten the burn time (HOURS).</source>
<translation>{title} cubre {covered:g} horas, pero el incendio debe arder durante {hours:g}. Agregue filas o acorte el tiempo de quema (HOURS).</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/weather_quantities.py</name>
<message>
<source>{title} has no field '{name}'. Add it, or set {setting}.</source>
<translation>{title} no tiene el campo '{name}'. Añádalo, o indique {setting}.</translation>
</message>
<message>
<source>must be a number. Fill it in, or remove the row</source>
<translation>debe ser un número. Complételo, o elimine la fila</translation>
</message>
<message>
<source>is at most 1 %, as in every row. Write 20 % as 20</source>
<translation>es como máximo el 1 %, como en todas las filas. Escriba 20 % como 20</translation>
</message>
<message>
<source>{title}: '{name}' is multiplied by {factor:g} for the wind at 10 m.</source>
<translation>{title}: '{name}' se multiplica por {factor:g} para obtener el viento a 10 m.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/weather_scenarios.py</name>
<message>
<source>is 0, as is every other. Give at least one weather a positive weight</source>
<translation>es 0, como todos los demás. Dé un peso positivo al menos a una fila</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/weather_series.py</name>
<message>
<source>is empty. Name the station</source>
<translation>está vacío. Indique la estación</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/weather_stream.py</name>
<message>
<source>Keep only the days of the fire.</source>
<translation>Conserve solo los días del incendio.</translation>
</message>
<message>
<source>{count:,} records in {units} units</source>
<translation>{count:,} registros en unidades {units}</translation>
</message>
<message>
<source>{title} needs a line RAWS_UNITS: English or RAWS_UNITS: Metric, and at least one record.</source>
<translation>{title} necesita una línea RAWS_UNITS: English o RAWS_UNITS: Metric, y al menos un registro.</translation>
</message>
<message>
<source>{title}, row {number}: '{line}' is not a record of the form {expected}.</source>
<translation>{title}, fila {number}: '{line}' no es un registro de la forma {expected}.</translation>
</message>
</context>
<context>
<name>processing_algorithms/inputs/weather_times.py</name>
<message>
<source>is earlier than the row above. Count on past 24, or give a date and time in a column named time</source>
<translation>es anterior a la fila de arriba. Siga contando después de 24, o indique fecha y hora en una columna llamada time</translation>
</message>
<message>
<source>is no time. Fill it in, or remove the row</source>
<translation>no es una hora. Complétela o elimine la fila</translation>
</message>
<message>
<source>comes twice. Keep one row for each time</source>
<translation>aparece dos veces. Deje una fila para cada hora</translation>
</message>
<message>
<source>could be a clock time (HHMM). Count hours, or give a date and time in a column named time</source>
<translation>podría ser una hora de reloj (HHMM). Cuente horas, o indique fecha y hora en una columna llamada time</translation>
</message>
<message>
<source>{title} has no time column, so each row lasts an hour.</source>
<translation>{title} no tiene una columna de tiempo, así que cada fila dura una hora.</translation>
</message>
<message>
<source>{title}: the column '{name}' may hold the time of each row. Set {setting}, with hour or minute in place of time if it counts those. If rows are an hour apart, remove the column.</source>
<translation>{title}: la columna '{name}' puede contener el momento de cada fila. Indique {setting}, con hour o minute en lugar de time si cuenta horas o minutos. Si hay una hora entre filas, quite la columna.</translation>
</message>
</context>
<context>
<name>processing_algorithms/live/download_active_fires.py</name>
<message>
<source>Downloads the fires burning now: NASA FIRMS detections, or NIFC perimeters in the United States.</source>
<translation>Descarga los incendios que arden ahora: detecciones de NASA FIRMS, o perímetros del NIFC en Estados Unidos.</translation>
</message>
<message>
<source>A detection is a hot pixel seen some hours ago. Cloud hides fires, and flares show as fires: the steps that take active fires leave those out.</source>
<translation>Una detección es un píxel caliente visto hace algunas horas. Las nubes ocultan incendios, y las antorchas industriales parecen incendios: los pasos que usan incendios activos las excluyen.</translation>
</message>
<message>
<source>If one satellite's feed fails the others are still used, and the rows say so in 'gaps'. The field 'download' records the time, area and completeness. A layer with no rows has that record as metadata.</source>
<translation>Si falla la fuente de un satélite se usan las demás, y las filas lo indican en 'gaps'. El campo 'download' registra el momento, el área y la completitud. Una capa sin filas lleva ese registro como metadatos.</translation>
</message>
<message>
<source>Source</source>
<translation>Fuente</translation>
</message>
<message>
<source>firms is NASA's satellite detections, with no key. firms_api asks for just your area, and needs a key. wfigs is named perimeters in the United States. firms_and_wfigs gives both in one layer, with detections drawn as pixels.</source>
<translation>firms son las detecciones satelitales de la NASA, sin clave. firms_api pide solo su área, y necesita una clave. wfigs son perímetros con nombre en Estados Unidos. firms_and_wfigs da ambos en una capa, con las detecciones dibujadas como píxeles.</translation>
</message>
<message>
<source>Days of detections</source>
<translation>Días de detecciones</translation>
</message>
<message>
<source>The open files hold 1, 2 or 7 days; the API takes up to 31. Static sources are found best in 7 or more.</source>
<translation>Los archivos abiertos contienen 1, 2 o 7 días; la API admite hasta 31. Las fuentes fijas se reconocen mejor con 7 o más.</translation>
</message>
<message>
<source>For firms_api, within the last two months or so. Empty is today.</source>
<translation>Para firms_api, dentro de los últimos dos meses aproximadamente. Si se deja vacío, hoy.</translation>
</message>
<message>
<source>Satellites</source>
<translation>Satélites</translation>
</message>
<message>
<source>Any of {sensors}.</source>
<translation>Cualesquiera de {sensors}.</translation>
</message>
<message>
<source>Detections, perimeters or both, with when they were seen and fetched.</source>
<translation>Detecciones, perímetros o ambos, con el momento en que se vieron y se descargaron.</translation>
</message>
<message>
<source>Feeds that failed or are out of date</source>
<translation>Fuentes de datos que fallaron o están desactualizadas</translation>
</message>
<message>
<source>Download active fires</source>
<translation>Descargar incendios activos</translation>
</message>
<message>
<source>one or more of {sensors}</source>
<translation>uno o más de {sensors}</translation>
</message>
<message>
<source>1, 2 or 7 unless the source is firms_api</source>
<translation>1, 2 o 7, salvo que la fuente sea firms_api</translation>
</message>
<message>
<source>today or earlier</source>
<translation>hoy o antes</translation>
</message>
<message>
<source>The area is outside the United States, so there are no WFIGS perimeters.</source>
<translation>El área está fuera de Estados Unidos, por lo que no hay perímetros de WFIGS.</translation>
</message>
<message>
<source>Only the source firms_api takes an END_DATE. For past years, use Download fire history.</source>
<translation>Solo la fuente firms_api admite END_DATE. Para años anteriores, use 'Descargar el historial de incendios'.</translation>
</message>
<message>
<source>{title} may have stopped.</source>
<translation>{title} puede haberse detenido.</translation>
</message>
<message>
<source>{problems} Nothing was written: this does not mean there are no fires.</source>
<translation>{problems} No se escribió nada: esto no significa que no haya incendios.</translation>
</message>
<message>
<source>{problem} The result may lack fires.</source>
<translation>{problem} Pueden faltar incendios en el resultado.</translation>
</message>
<message>
<source>The services answered, and report no fires in the area.</source>
<translation>Los servicios respondieron, y no informan de incendios en el área.</translation>
</message>
<message>
<source>A feed failed, was empty, may be truncated or is out of date, so this download cannot clear an asset from a watch list.</source>
<translation>Una fuente falló, estaba vacía, puede estar truncada o está desactualizada, así que esta descarga no puede retirar un activo de una lista de vigilancia.</translation>
</message>
<message>
<source>{title} may have stopped: it has seen nothing in the whole region for {stale_h} hours.</source>
<translation>{title} puede haberse detenido: no ha visto nada en toda la región durante {stale_h} horas.</translation>
</message>
<message>
<source>FIRMS may no longer hold {first}. For past years, use Download fire history.</source>
<translation>Puede que FIRMS ya no conserve el {first}. Para años anteriores, use 'Descargar el historial de incendios'.</translation>
</message>
</context>
<context>
<name>processing_algorithms/live/download_fire_history.py</name>
<message>
<source>Downloads past fires, ready for the fire history factor.</source>
<translation>Descarga incendios pasados, listos para el factor de historial de incendios.</translation>
</message>
<message>
<source>By default, in the United States these are NIFC's perimeters, with prescribed burns left out and each fire once. Elsewhere they are NASA FIRMS detections, which also serve to learn where the static heat sources are.</source>
<translation>De forma predeterminada, en Estados Unidos son los perímetros del NIFC, sin las quemas prescritas y con cada incendio una sola vez. En otros lugares son detecciones de NASA FIRMS, que también sirven para localizar las fuentes de calor estáticas.</translation>
</message>
<message>
<source>In the United States, wfigs is mapped perimeters, mtbs those of large fires, and fpa_fod origins with their causes. effis is burnt areas in Europe. firms is satellite detections for any country. auto takes wfigs, with mtbs for 2020, if nine tenths of the area's land, or of the assets, are in the United States, and otherwise firms.</source>
<translation>En Estados Unidos, wfigs son perímetros cartografiados, mtbs los de grandes incendios y fpa_fod orígenes con sus causas. effis son áreas quemadas en Europa. firms son detecciones satelitales de cualquier país. auto usa wfigs, con mtbs para 2020, si nueve décimas de la tierra del área, o de los activos, están en Estados Unidos, y si no, firms.</translation>
</message>
<message>
<source>First year (0 for the usual span)</source>
<translation>Primer año (0 para el período habitual)</translation>
</message>
<message>
<source>0 takes 25 years of perimeters, or 10 of detections.</source>
<translation>0 toma 25 años de perímetros, o 10 de detecciones.</translation>
</message>
<message>
<source>Last year (0 for the latest)</source>
<translation>Último año (0 para el más reciente)</translation>
</message>
<message>
<source>0 is the latest that the source has.</source>
<translation>0 es el más reciente que tiene la fuente.</translation>
</message>
<message>
<source>Smallest perimeter (acres)</source>
<translation>Perímetro más pequeño (acres)</translation>
</message>
<message>
<source>Small fires hardly count in the ranking.</source>
<translation>Los incendios pequeños apenas cuentan en la clasificación.</translation>
</message>
<message>
<source>Satellite archive</source>
<translation>Archivo satelital</translation>
</message>
<message>
<source>modis runs from 2000. noaa20 (2018) and snpp (2012) see fainter heat, so learn static sources from those.</source>
<translation>modis empieza en 2000. noaa20 (2018) y snpp (2012) ven calor más débil, así que úselos para aprender las fuentes fijas.</translation>
</message>
<message>
<source>Countries</source>
<translation>Países</translation>
</message>
<message>
<source>Separated by semicolons: United States; Canada. Left empty, every country with land in the area.</source>
<translation>Separados por punto y coma: United States; Canada. Si se deja vacío, todos los países con territorio en el área.</translation>
</message>
<message>
<source>One perimeter or origin for each wildfire, or every detection.</source>
<translation>Un perímetro u origen por cada incendio forestal, o todas las detecciones.</translation>
</message>
<message>
<source>Download fire history</source>
<translation>Descargar el historial de incendios</translation>
</message>
<message>
<source>There are {count:,} perimeters from {first_year} to {last_year}. {burn_count:,} are prescribed burns and are left out. The rest make {fire_count:,} fires.</source>
<translation>Hay {count:,} perímetros de {first_year} a {last_year}. {burn_count:,} son quemas prescritas y se excluyen. Los demás forman {fire_count:,} incendios.</translation>
</message>
<message>
<source>Asking for the {satellite} archives of {countries}, {first_year} to {last_year}.</source>
<translation>Se solicitan los archivos de {satellite} de {countries}, de {first_year} a {last_year}.</translation>
</message>
<message>
<source>{title} covers only the United States, and the area lies outside. Use the source firms.</source>
<translation>{title} cubre solo Estados Unidos, y el área queda fuera. Use la fuente firms.</translation>
</message>
<message>
<source>{share:.1%} of the area is outside the United States, where {title} has no fires.</source>
<translation>El {share:.1%} del área está fuera de Estados Unidos, donde {title} no tiene incendios.</translation>
</message>
<message>
<source>The years must run forward between {earliest} and {latest}, not from {first} to {last}.</source>
<translation>Los años deben ir en orden creciente entre {earliest} y {latest}, no de {first} a {last}.</translation>
</message>
<message>
<source>The service answered, and has no fires in that area and those years, so nothing is written. Choose a larger area, more years or another SOURCE, or try again in an hour.</source>
<translation>El servicio respondió y no tiene incendios en esa área y esos años, así que no se escribe nada. Elija un área mayor, más años u otra SOURCE, o vuelva a intentarlo dentro de una hora.</translation>
</message>
<message>
<source>FPA-FOD has no fires after {year}, so the record ends there.</source>
<translation>FPA-FOD no tiene incendios posteriores a {year}, por lo que el registro termina ahí.</translation>
</message>
<message>
<source>MTBS may not have mapped all fires after {year} yet.</source>
<translation>Puede que MTBS aún no haya cartografiado todos los incendios posteriores a {year}.</translation>
</message>
<message>
<source>Part of the area is outside Europe and the Mediterranean, where EFFIS has no fires.</source>
<translation>Parte del área está fuera de Europa y el Mediterráneo, donde EFFIS no tiene incendios.</translation>
</message>
<message>
<source>The area seems to be all sea. Check it, or name the COUNTRY.</source>
<translation>El área parece ser solo mar. Revísela, o indique el país en COUNTRY.</translation>
</message>
<message>
<source>The download</source>
<translation>La descarga</translation>
</message>
<message>
<source>The archive of {year} is not published yet.</source>
<translation>El archivo de {year} aún no se ha publicado.</translation>
</message>
<message>
<source>FIRMS has published no {satellite} archive for {year}. Change START_YEAR or END_YEAR.</source>
<translation>FIRMS no ha publicado un archivo de {satellite} para {year}. Cambie START_YEAR o END_YEAR.</translation>
</message>
<message>
<source>{problem} To do without MTBS, and so lack some fires of 2020, set SOURCE to wfigs.</source>
<translation>{problem} Para prescindir de MTBS, y con ello de algunos incendios de 2020, ponga SOURCE en wfigs.</translation>
</message>
</context>
<context>
<name>processing_algorithms/live/download_landscape.py</name>
<message>
<source>Downloads fuel models, elevation, land cover and canopy for an area anywhere, on one grid.</source>
<translation>Descarga modelos de combustible, elevación, cobertura del suelo y dosel de un área en cualquier lugar, en una misma malla.</translation>
</message>
<message>
<source>In the United States they are LANDFIRE's. Elsewhere the fuel models are our assumption for the classes of ESA WorldCover, the elevation is the Copernicus DEM, and there is no canopy. Downloads are cached, and a run that was stopped resumes.</source>
<translation>En Estados Unidos son los de LANDFIRE. En otros lugares los modelos de combustible son nuestra suposición para las clases de ESA WorldCover, la elevación es el DEM de Copernicus y no hay dosel. Las descargas se guardan en la caché, y una ejecución interrumpida se reanuda.</translation>
</message>
<message>
<source>auto takes landfire in the contiguous United States and Hawaii. Elsewhere it takes worldcover, with the Copernicus DEM and no canopy.</source>
<translation>auto usa landfire en los Estados Unidos contiguos y Hawái. En otros lugares usa worldcover, con el DEM de Copernicus y sin dosel.</translation>
</message>
<message>
<source>Cell size (m)</source>
<translation>Tamaño de celda (m)</translation>
</message>
<message>
<source>Left empty, it is 30 m for an area of up to 90 km by 90 km, and coarser for a larger one.</source>
<translation>Si se deja vacío, es de 30 m para un área de hasta 90 km por 90 km, y mayor para una más grande.</translation>
</message>
<message>
<source>LANDFIRE edition</source>
<translation>Edición de LANDFIRE</translation>
</message>
<message>
<source>To replay a past fire, choose an edition from before it.</source>
<translation>Para reproducir un incendio pasado, elija una edición anterior a él.</translation>
</message>
<message>
<source>Download fuel and terrain</source>
<translation>Descargar combustible y terreno</translation>
</message>
<message>
<source>LANDFIRE covers only the United States, and the area lies outside. Use worldcover.</source>
<translation>LANDFIRE solo cubre Estados Unidos, y el área queda fuera. Use worldcover.</translation>
</message>
<message>
<source>The source has no land in the area. Check the area and its CRS, or try another SOURCE.</source>
<translation>La fuente no tiene tierra firme en el área. Revise el área y su SRC, o pruebe otra SOURCE.</translation>
</message>
<message>
<source>These cells suit a ranking. For fire spread, download a smaller area round the fire.</source>
<translation>Estas celdas sirven para una clasificación. Para la propagación, descargue un área menor alrededor del incendio.</translation>
</message>
<message>
<source>The fuel models are our assumption for WorldCover's classes: 'Classify land cover' takes your own. WorldCover has no canopy, so no canopy raster is written.</source>
<translation>Los modelos de combustible son nuestra suposición para las clases de WorldCover: 'Clasificar la cobertura del suelo' admite los suyos. WorldCover no tiene dosel, así que no se escribe ningún ráster de dosel.</translation>
</message>
<message>
<source>The source has no data for {name} in the area. Try later, or another SOURCE.</source>
<translation>La fuente no tiene datos para {name} en el área. Pruebe más tarde, o con otra SOURCE.</translation>
</message>
<message>
<source>The source has no data for {name} on {percent:.3g} % of the land. Those cells are left empty.</source>
<translation>La fuente no tiene datos para {name} en el {percent:.3g} % de la tierra firme. Esas celdas quedan vacías.</translation>
</message>
</context>
<context>
<name>processing_algorithms/live/download_ndvi.py</name>
<message>
<source>Downloads NDVI from Sentinel-2, or from MODIS for the past, with cloud and snow masked.</source>
<translation>Descarga el NDVI de Sentinel-2, o de MODIS para el pasado, con las nubes y la nieve enmascaradas.</translation>
</message>
<message>
<source>A large area takes long the first time. Tiles are cached, and a run that was stopped picks up where it was. Given assets, only tiles near them are fetched.</source>
<translation>Un área grande tarda mucho la primera vez. Las teselas se guardan en la caché, y una ejecución interrumpida continúa donde quedó. Si se dan activos, solo se descargan las teselas cercanas a ellos.</translation>
</message>
<message>
<source>auto takes sentinel2, or modis for a date before 2027.</source>
<translation>auto usa sentinel2, o modis para una fecha anterior a 2027.</translation>
</message>
<message>
<source>Image</source>
<translation>Imagen</translation>
</message>
<message>
<source>latest takes each cell's newest clear value of the last 48 days. yearly_max takes its greenest of the last year, which shows the fuel that has grown, and needs three to five times the download.</source>
<translation>latest toma el valor despejado más reciente de cada celda en los últimos 48 días. yearly_max toma el más verde del último año, que muestra el combustible que ha crecido, y necesita una descarga de tres a cinco veces mayor.</translation>
</message>
<message>
<source>For Sentinel-2. Left empty, it is 80 m for an area of up to 320 km by 320 km, and coarser for a larger one.</source>
<translation>Para Sentinel-2. Si se deja vacío, es de 80 m para un área de hasta 320 km por 320 km, y mayor para una más grande.</translation>
</message>
<message>
<source>Up to this date</source>
<translation>Hasta esta fecha</translation>
</message>
<message>
<source>Left empty, the newest that the service has.</source>
<translation>Si se deja vacío, la más reciente que tiene el servicio.</translation>
</message>
<message>
<source>From -1 to 1. Cloud and snow are no data, and in MODIS so is water.</source>
<translation>De -1 a 1. Las nubes y la nieve quedan sin datos, y en MODIS también el agua.</translation>
</message>
<message>
<source>Cells with a clear value (%)</source>
<translation>Celdas con un valor despejado (%)</translation>
</message>
<message>
<source>Download NDVI</source>
<translation>Descargar NDVI</translation>
</message>
<message>
<source>{count:,} tiles of {composite_count} composites, from {first_day} to {last_day}.</source>
<translation>{count:,} teselas de {composite_count} compuestos, del {first_day} al {last_day}.</translation>
</message>
<message>
<source>The area is too large for the ORNL MODIS service: it needs {needs}. Choose a smaller one, or order MOD13Q1 from NASA AppEEARS or Earthdata Search, and give that file to Assess wildfire risk as NDVI.</source>
<translation>El área es demasiado grande para el servicio MODIS de ORNL: necesita {needs}. Elija una más pequeña, o pida MOD13Q1 a NASA AppEEARS o Earthdata Search, y dé ese archivo como NDVI a 'Evaluar el riesgo de incendio'.</translation>
</message>
<message>
<source>{count:,} files of the listed scenes do not exist, and are skipped.</source>
<translation>{count:,} archivos de las escenas listadas no existen y se omiten.</translation>
</message>
<message>
<source>Sentinel-2 has no clear view of the area from {first_day} to {last_day}, in {count:,} listed scenes. Set COMPOSITE to yearly_max, choose another END_DATE, or set SOURCE to modis.</source>
<translation>Sentinel-2 no tiene ninguna vista despejada del área del {first_day} al {last_day}, en {count:,} escenas listadas. Ponga COMPOSITE en yearly_max, elija otra END_DATE o ponga SOURCE en modis.</translation>
</message>
<message>
<source>MODIS keeps its own cells of 232 m, so CELL_SIZE_M is not used.</source>
<translation>MODIS conserva sus propias celdas de 232 m, así que CELL_SIZE_M no se usa.</translation>
</message>
<message>
<source>All of the area is cloud, snow or water from {first_day} to {last_day}. Set COMPOSITE to yearly_max, or choose another END_DATE.</source>
<translation>Toda el área es nube, nieve o agua del {first_day} al {last_day}. Ponga COMPOSITE en yearly_max, o elija otra END_DATE.</translation>
</message>
<message>
<source>{count:,} cells, and the limit is {limit:,}</source>
<translation>{count:,} celdas, y el límite es {limit:,}</translation>
</message>
<message>
<source>{request_count:,} requests, and the limit is {max_requests}</source>
<translation>{request_count:,} solicitudes, y el límite es {max_requests}</translation>
</message>
<message>
<source>{title} has no image of the area up to {end}. MOD13Q1 covers land, from 2000-02-18.</source>
<translation>{title} no tiene ninguna imagen del área hasta el {end}. MOD13Q1 cubre la tierra firme, desde el 2000-02-18.</translation>
</message>
<message>
<source>The newest NDVI up to {end} is from {newest}, so it may not show the vegetation then.</source>
<translation>El NDVI más reciente hasta el {end} es del {newest}, por lo que puede no mostrar la vegetación de entonces.</translation>
</message>
</context>
<context>
<name>processing_algorithms/live/download_weather.py</name>
<message>
<source>Downloads an hourly forecast, or past weather, at locations that cover the assets.</source>
<translation>Descarga un pronóstico horario, o la meteorología pasada, en ubicaciones que cubren los activos.</translation>
</message>
<message>
<source>The result is a weather table for fire spread, fire weather, daily ignitions and feeder shutoffs. The services are told only rounded locations. A gust that a service does not give is NULL.</source>
<translation>El resultado es una tabla meteorológica para la propagación, los índices de peligro, las igniciones diarias y los cortes de alimentadores. A los servicios solo se les comunican ubicaciones redondeadas. Una ráfaga que el servicio no da es NULL.</translation>
</message>
<message>
<source>nws is the forecast for the United States, with gusts. met_norway is a forecast for the world, mostly without gusts. nasa_power is past weather. auto takes nasa_power if a date is given, and otherwise nws where it has a forecast and met_norway elsewhere.</source>
<translation>nws es el pronóstico de Estados Unidos, con ráfagas. met_norway es un pronóstico mundial, casi siempre sin ráfagas. nasa_power es la meteorología pasada. auto usa nasa_power si se da una fecha y, si no, nws donde tiene pronóstico y met_norway en el resto.</translation>
</message>
<message>
<source>Forecast length (hours)</source>
<translation>Duración del pronóstico (horas)</translation>
</message>
<message>
<source>From the current hour. NWS has about 7 days, and MET Norway 9.</source>
<translation>Desde la hora actual. NWS tiene unos 7 días, y MET Norway, 9.</translation>
</message>
<message>
<source>Past weather from (year or date)</source>
<translation>Meteorología pasada desde (año o fecha)</translation>
</message>
<message>
<source>From 2001. Left empty, nasa_power gives 365 days.</source>
<translation>Desde 2001. Si se deja vacío, nasa_power da 365 días.</translation>
</message>
<message>
<source>Maximum number of locations</source>
<translation>Número máximo de ubicaciones</translation>
</message>
<message>
<source>They are spread over the assets. Each needs one or two requests for a forecast, or one for each past year.</source>
<translation>Se reparten entre los activos. Cada una necesita una o dos solicitudes para un pronóstico, o una por cada año pasado.</translation>
</message>
<message>
<source>A weather table, with one point for each location and hour.</source>
<translation>Una tabla meteorológica, con un punto por ubicación y hora.</translation>
</message>
<message>
<source>Weather locations</source>
<translation>Ubicaciones meteorológicas</translation>
</message>
<message>
<source>Greatest distance to a weather location (km)</source>
<translation>Mayor distancia a una ubicación meteorológica (km)</translation>
</message>
<message>
<source>Download weather</source>
<translation>Descargar la meteorología</translation>
</message>
<message>
<source>Past weather until (year or date)</source>
<translation>Meteorología pasada hasta (año o fecha)</translation>
</message>
<message>
<source>Left empty, the latest that the service has, which is a few days old.</source>
<translation>Si se deja vacío, lo más reciente del servicio, que es de hace unos días.</translation>
</message>
<message>
<source>Weather locations: {count}, at most {km:,.0f} km from any asset.</source>
<translation>Ubicaciones meteorológicas: {count}, a un máximo de {km:,.0f} km de cualquier activo.</translation>
</message>
<message>
<source>Part of the area is {km:,.0f} km from the nearest weather location. Raise MAX_LOCATIONS.</source>
<translation>Parte del área está a {km:,.0f} km de la ubicación meteorológica más cercana. Aumente MAX_LOCATIONS.</translation>
</message>
<message>
<source>The weather runs from {start} to {end}.</source>
<translation>La meteorología va de {start} a {end}.</translation>
</message>
<message>
<source>The weather runs only from {start} to {end}: {count:,} of the {requested_count:,} hours requested.</source>
<translation>La meteorología va solo de {start} a {end}: {count:,} de las {requested_count:,} horas solicitadas.</translation>
</message>
<message>
<source>{source} will close this version of its service. Update the plugin.</source>
<translation>{source} cerrará esta versión de su servicio. Actualice el complemento.</translation>
</message>
<message>
<source>The forecast of {source} at {location} is stale: it was issued {age_h:,.0f} hours ago, and the limit is {limit_h}. Check this computer's clock, try later, or choose another SOURCE.</source>
<translation>El pronóstico de {source} en {location} está desactualizado: se emitió hace {age_h:,.0f} horas, y el límite es {limit_h}. Revise el reloj de este equipo, inténtelo más tarde o elija otro SOURCE.</translation>
</message>
<message>
<source>START_DATE and END_DATE must run forward between {earliest} and {latest}, not from {first} to {last}.</source>
<translation>START_DATE y END_DATE deben ir en orden entre {earliest} y {latest}, no de {first} a {last}.</translation>
</message>
<message>
<source>The download would have {row_count:,} rows, about {size_mb:,.0f} MB, and the limit is {limit:,} rows. Lower MAX_LOCATIONS, or set a later START_DATE.</source>
<translation>La descarga tendría {row_count:,} filas, unos {size_mb:,.0f} MB, y el límite es de {limit:,} filas. Reduzca MAX_LOCATIONS o indique un START_DATE posterior.</translation>
</message>
<message>
<source>SOURCE is {source}, which has no past weather. Clear START_DATE and END_DATE, or use nasa_power.</source>
<translation>SOURCE es {source}, que no tiene meteorología pasada. Borre START_DATE y END_DATE, o use nasa_power.</translation>
</message>
<message>
<source>NWS has no forecast at latitude {lat:g}, longitude {lon:g}. Set SOURCE to auto or met_norway.</source>
<translation>NWS no tiene pronóstico en la latitud {lat:g}, longitud {lon:g}. Ponga SOURCE en auto o met_norway.</translation>
</message>
</context>
<context>
<name>processing_algorithms/live/group_detections.py</name>
<message>
<source>Groups satellite hot pixels into fire events, and flags static heat sources such as refineries.</source>
<translation>Agrupa los píxeles calientes de satélite en eventos de incendio, y marca las fuentes de calor fijas, como las refinerías.</translation>
</message>
<message>
<source>A site is static if it is faint, alone and seen night after night, or if it comes back for months without spreading. A lone detection is a fire unless it is at a known source.</source>
<translation>Un sitio es fijo si es débil, está aislado y se ve noche tras noche, o si reaparece durante meses sin extenderse. Una detección aislada es un incendio, salvo que esté en una fuente conocida.</translation>
</message>
<message>
<source>The steps that take active fires follow the 'static' field, so you can correct it by hand.</source>
<translation>Los pasos que usan incendios activos siguen el campo 'static', así que puede corregirlo a mano.</translation>
</message>
<message>
<source>NASA FIRMS hot pixels from MODIS, VIIRS or both, as a layer or a CSV.</source>
<translation>Píxeles calientes de NASA FIRMS, de MODIS, VIIRS o ambos, como capa o CSV.</translation>
</message>
<message>
<source>Linking distance (km)</source>
<translation>Distancia de enlace (km)</translation>
</message>
<message>
<source>Detections this close are one fire.</source>
<translation>Las detecciones así de cercanas son un mismo incendio.</translation>
</message>
<message>
<source>Linking time (days)</source>
<translation>Tiempo de enlace (días)</translation>
</message>
<message>
<source>The longest gap within one fire.</source>
<translation>La pausa más larga dentro de un mismo incendio.</translation>
</message>
<message>
<source>Grouped detections</source>
<translation>Detecciones agrupadas</translation>
</message>
<message>
<source>The detections, with event, static and static_why.</source>
<translation>Las detecciones, con event, static y static_why.</translation>
</message>
<message>
<source>Fire events</source>
<translation>Eventos de incendio</translation>
</message>
<message>
<source>An outline for each event, with its dates and power.</source>
<translation>Un contorno por cada evento, con sus fechas y su potencia.</translation>
</message>
<message>
<source>Detections of static sources</source>
<translation>Detecciones de fuentes fijas</translation>
</message>
<message>
<source>Group detections into fires</source>
<translation>Agrupar detecciones en incendios</translation>
</message>
<message>
<source>Event</source>
<translation>Evento</translation>
</message>
<message>
<source>Static heat source (1) or fire (0)</source>
<translation>Fuente de calor fija (1) o incendio (0)</translation>
</message>
<message>
<source>Why it is static</source>
<translation>Por qué es fija</translation>
</message>
<message>
<source>First seen</source>
<translation>Visto por primera vez</translation>
</message>
<message>
<source>Last seen</source>
<translation>Visto por última vez</translation>
</message>
<message>
<source>Radiative power when last seen (MW)</source>
<translation>Potencia radiativa la última vez que se vio (MW)</translation>
</message>
<message>
<source>Most radiative power in one overpass (MW)</source>
<translation>Mayor potencia radiativa en una pasada (MW)</translation>
</message>
<message>
<source>Strongest pixel (MW)</source>
<translation>Píxel más intenso (MW)</translation>
</message>
<message>
<source>Area of the outline (km²)</source>
<translation>Área del contorno (km²)</translation>
</message>
<message>
<source>static source</source>
<translation>fuente fija</translation>
</message>
<message>
<source>fire</source>
<translation>incendio</translation>
</message>
<message>
<source>not a detection, as it has no acq_date</source>
<translation>no es una detección, pues no tiene acq_date</translation>
</message>
<message>
<source>{count:,} detections make {fire_count:,} fires and {static_count:,} static sources.</source>
<translation>{count:,} detecciones forman {fire_count:,} incendios y {static_count:,} fuentes fijas.</translation>
</message>
<message>
<source>{title} has no dates in an acq_date column. Use FIRMS's CSV or shapefile.</source>
<translation>{title} no tiene fechas en una columna acq_date. Use el CSV o el shapefile de FIRMS.</translation>
</message>
</context>
<context>
<name>processing_algorithms/live/outputs/credits.py</name>
<message>
<source>Source: {credit}. Downloaded on {date}.</source>
<translation>Fuente: {credit}. Descargado el {date}.</translation>
</message>
</context>
<context>
<name>processing_algorithms/live/outputs/data_age.py</name>
<message>
<source>Age of the newest data (hours)</source>
<translation>Antigüedad de los datos más recientes (horas)</translation>
</message>
<message>
<source>The newest data are from {time}.</source>
<translation>Los datos más recientes son de {time}.</translation>
</message>
</context>
<context>
<name>processing_algorithms/live/outputs/fires_layer.py</name>
<message>
<source>Detections and perimeters</source>
<translation>Detecciones y perímetros</translation>
</message>
<message>
<source>Seen or last mapped</source>
<translation>Visto o cartografiado por última vez</translation>
</message>
<message>
<source>Downloaded</source>
<translation>Descargado</translation>
</message>
<message>
<source>Time, area and completeness of the download</source>
<translation>Momento, área y completitud de la descarga</translation>
</message>
<message>
<source>prescribed burn</source>
<translation>quema prescrita</translation>
</message>
<message>
<source>wildfire</source>
<translation>incendio forestal</translation>
</message>
<message>
<source>hot pixel</source>
<translation>píxel caliente</translation>
</message>
</context>
<context>
<name>processing_algorithms/live/outputs/history_layer.py</name>
<message>
<source>Period that the download covers</source>
<translation>Período que cubre la descarga</translation>
</message>
<message>
<source>Fire</source>
<translation>Incendio</translation>
</message>
<message>
<source>Year</source>
<translation>Año</translation>
</message>
<message>
<source>Size (acres)</source>
<translation>Tamaño (acres)</translation>
</message>
<message>
<source>Local date of discovery</source>
<translation>Fecha local del descubrimiento</translation>
</message>
<message>
<source>General cause</source>
<translation>Causa general</translation>
</message>
<message>
<source>FPA-FOD id</source>
<translation>Id de FPA-FOD</translation>
</message>
</context>
<context>
<name>processing_algorithms/live/outputs/landscape_rasters.py</name>
<message>
<source>LANDFIRE's 40 fuel models, or those that we assume for WorldCover's classes.</source>
<translation>Los 40 modelos de combustible de LANDFIRE, o los que suponemos para las clases de WorldCover.</translation>
</message>
<message>
<source>In metres.</source>
<translation>En metros.</translation>
</message>
<message>
<source>WorldCover's classes, with either source.</source>
<translation>Las clases de WorldCover, con cualquiera de las fuentes.</translation>
</message>
<message>
<source>In percent. Only from LANDFIRE.</source>
<translation>En porcentaje. Solo de LANDFIRE.</translation>
</message>
<message>
<source>In metres. Only from LANDFIRE.</source>
<translation>En metros. Solo de LANDFIRE.</translation>
</message>
<message>
<source>In kg/m³. Only from LANDFIRE.</source>
<translation>En kg/m³. Solo de LANDFIRE.</translation>
</message>
<message>
<source>tree cover</source>
<translation>arbolado</translation>
</message>
<message>
<source>shrubland</source>
<translation>matorral</translation>
</message>
<message>
<source>grassland</source>
<translation>pastizal</translation>
</message>
<message>
<source>cropland</source>
<translation>cultivos</translation>
</message>
<message>
<source>built-up</source>
<translation>zona edificada</translation>
</message>
<message>
<source>bare or sparse vegetation</source>
<translation>suelo desnudo o vegetación escasa</translation>
</message>
<message>
<source>snow and ice</source>
<translation>nieve y hielo</translation>
</message>
<message>
<source>permanent water</source>
<translation>agua permanente</translation>
</message>
<message>
<source>herbaceous wetland</source>
<translation>humedal herbáceo</translation>
</message>
<message>
<source>mangroves</source>
<translation>manglares</translation>
</message>
<message>
<source>moss and lichen</source>
<translation>musgo y liquen</translation>
</message>
</context>
<context>
<name>processing_algorithms/live/outputs/watch_bands.py</name>
<message>
<source>cleared</source>
<translation>sin amenaza</translation>
</message>
<message>
<source>suspected static source</source>
<translation>posible fuente fija</translation>
</message>
<message>
<source>{low:g} to {high:g} km</source>
<translation>{low:g} a {high:g} km</translation>
</message>
</context>
<context>
<name>processing_algorithms/live/outputs/weather_layer.py</name>
<message>
<source>Location (latitude, longitude)</source>
<translation>Ubicación (latitud, longitud)</translation>
</message>
<message>
<source>Start of the hour</source>
<translation>Inicio de la hora</translation>
</message>
<message>
<source>Wind from (degrees)</source>
<translation>Viento desde (grados)</translation>
</message>
<message>
<source>Gust (km/h)</source>
<translation>Ráfaga (km/h)</translation>
</message>
<message>
<source>Air temperature (°C)</source>
<translation>Temperatura del aire (°C)</translation>
</message>
<message>
<source>Relative humidity (%)</source>
<translation>Humedad relativa (%)</translation>
</message>
<message>
<source>Rain in the hour (mm)</source>
<translation>Lluvia en la hora (mm)</translation>
</message>
<message>
<source>Forecast issued</source>
<translation>Emisión del pronóstico</translation>
</message>
<message>
<source>{count:,} of {row_count:,} rows lack wind, direction, temperature or humidity, which is NULL there.</source>
<translation>A {count:,} de {row_count:,} filas les falta el viento, la dirección, la temperatura o la humedad, que ahí es NULL.</translation>
</message>
<message>
<source>The service gives no gust for {count:,} of {row_count:,} rows, so gust_kmh is NULL there.</source>
<translation>El servicio no da ráfagas en {count:,} de {row_count:,} filas, por lo que gust_kmh es NULL en ellas.</translation>
</message>
<message>
<source>{source} has no weather at {location} from {start} to {end}.</source>
<translation>{source} no tiene meteorología en {location} de {start} a {end}.</translation>
</message>
</context>
<context>
<name>processing_algorithms/live/reports/watch_list.py</name>
<message>
<source>new</source>
<translation>nuevo</translation>
</message>
<message>
<source>closer</source>
<translation>más cerca</translation>
</message>
<message>
<source>same</source>
<translation>igual</translation>
</message>
<message>
<source>farther</source>
<translation>más lejos</translation>
</message>
<message>
<source>unconfirmed</source>
<translation>sin confirmar</translation>
</message>
<message>
<source>The layer has no active fires.</source>
<translation>La capa no tiene incendios activos.</translation>
</message>
<message>
<source>The newest sighting is {age_h:,.1f} hours old.</source>
<translation>La observación más reciente es de hace {age_h:,.1f} horas.</translation>
</message>
<message>
<source>The fires carry no dates.</source>
<translation>Los incendios no traen fechas.</translation>
</message>
<message>
<source>These are the first {shown} of {count:,}.</source>
<translation>Se muestran las primeras {shown} filas de {count:,}.</translation>
</message>
<message>
<source>{age_h:,.1f} h ago</source>
<translation>hace {age_h:,.1f} h</translation>
</message>
<message>
<source>unnamed, near {place}</source>
<translation>sin nombre, cerca de {place}</translation>
</message>
<message>
<source>{name} (suspected static source at {distance})</source>
<translation>{name} (posible fuente fija a {distance})</translation>
</message>
<message>
<source>{name} ({percent:g} % contained)</source>
<translation>{name} (contenido al {percent:g} %)</translation>
</message>
<message>
<source>other assets</source>
<translation>otros activos</translation>
</message>
<message>
<source>active fire</source>
<translation>incendio activo</translation>
</message>
<message>
<source>left out</source>
<translation>excluido</translation>
</message>
<message>
<source>Assets by distance from the nearest active fire.</source>
<translation>Activos según su distancia al incendio activo más cercano.</translation>
</message>
<message>
<source>New or closer</source>
<translation>Nuevos o más cerca</translation>
</message>
<message>
<source>Nearest</source>
<translation>Más cercano</translation>
</message>
<message>
<source>Change</source>
<translation>Cambio</translation>
</message>
<message>
<source>Distance</source>
<translation>Distancia</translation>
</message>
<message>
<source>Before</source>
<translation>Antes</translation>
</message>
<message>
<source>Fire lies</source>
<translation>Rumbo al incendio</translation>
</message>
<message>
<source>assets {band} from a fire</source>
<translation>activos a {band} de un incendio</translation>
</message>
<message>
<source>new or closer</source>
<translation>nuevos o más cerca</translation>
</message>
<message>
<source>near only a suspected static source</source>
<translation>cerca solo de una posible fuente fija</translation>
</message>
<message>
<source>As of {clock}. {age} Satellites pass a few times a day and cannot see through cloud, so an asset that is not listed, or is cleared, is not proven safe.</source>
<translation>A fecha de {clock}. {age} Los satélites pasan pocas veces al día y no ven a través de las nubes, así que no está probado que un activo que no figura, o que figura sin amenaza, esté a salvo.</translation>
</message>
<message>
<source>Still threatened</source>
<translation>Aún amenazados</translation>
</message>
<message>
<source>Near a suspected static source, which may be a smouldering fire</source>
<translation>Cerca de una posible fuente fija, que puede ser un incendio latente</translation>
</message>
<message>
<source>Cleared</source>
<translation>Ya sin amenaza</translation>
</message>
<message>
<source>Lat, lon</source>
<translation>Lat, lon</translation>
</message>
<message>
<source>Why</source>
<translation>Motivo</translation>
</message>
<message>
<source>Rows</source>
<translation>Filas</translation>
</message>
<message>
<source>From an asset</source>
<translation>Distancia a un activo</translation>
</message>
<message>
<source>Fires</source>
<translation>Incendios</translation>
</message>
<message>
<source>Left out, nearest to an asset first</source>
<translation>Excluidos, primero los más cercanos a un activo</translation>
</message>
</context>
<context>
<name>processing_algorithms/live/watch_list.py</name>
<message>
<source>Lists the assets near an active fire, and what has changed since the previous list.</source>
<translation>Enumera los activos cercanos a un incendio activo, y lo que ha cambiado desde la lista anterior.</translation>
</message>
<message>
<source>Each has its distance band, the nearest fire's name, bearing and age, and a change: new, closer, same, farther or cleared. Clearing needs a recent, complete download that covers the asset. Otherwise an asset that seems safer is 'unconfirmed' and keeps its earlier distance.</source>
<translation>Cada uno tiene su franja de distancia, el nombre, el rumbo y la antigüedad del incendio más cercano, y un cambio: new (nuevo), closer (más cerca), same (igual), farther (más lejos) o cleared (sin amenaza). Para quedar sin amenaza hace falta una descarga reciente y completa que cubra el activo. De lo contrario, un activo que parece más seguro queda como 'unconfirmed' y conserva su distancia anterior.</translation>
</message>
<message>
<source>Known heat sources, prescribed burns, and contained or stale fires are left out, and listed in the report. An asset that is near only a suspected static source is listed after the others, in the band 'suspected static'.</source>
<translation>Las fuentes de calor conocidas, las quemas prescritas y los incendios contenidos o desactualizados se excluyen, y se enumeran en el informe. Un activo que solo está cerca de una posible fuente fija figura después de los demás, en la banda 'suspected static'.</translation>
</message>
<message>
<source>Distance bands (km)</source>
<translation>Franjas de distancia (km)</translation>
</message>
<message>
<source>Up to five. Assets beyond the last are not listed.</source>
<translation>Hasta cinco. Los activos más allá de la última no se enumeran.</translation>
</message>
<message>
<source>Ages as of</source>
<translation>Antigüedad a fecha de</translation>
</message>
<message>
<source>For replaying a past day. Left empty, now.</source>
<translation>Para reproducir un día pasado. Si se deja vacío, ahora.</translation>
</message>
<message>
<source>Watch list</source>
<translation>Lista de vigilancia</translation>
</message>
<message>
<source>Assets near a fire, nearest first; then those near a suspected static source; then those just cleared.</source>
<translation>Los activos cercanos a un incendio, primero los más próximos; luego los cercanos a una posible fuente fija; y luego los que acaban de quedar fuera de peligro.</translation>
</message>
<message>
<source>Assets threatened</source>
<translation>Activos amenazados</translation>
</message>
<message>
<source>Threatened assets near only a suspected static source</source>
<translation>Activos amenazados cerca solo de una posible fuente fija</translation>
</message>
<message>
<source>Assets newly threatened</source>
<translation>Activos recién amenazados</translation>
</message>
<message>
<source>Assets with a fire closer</source>
<translation>Activos con un incendio más cerca</translation>
</message>
<message>
<source>Assets cleared</source>
<translation>Activos ya sin amenaza</translation>
</message>
<message>
<source>It does not cover their surroundings, ends before their fire was last seen, or lacks the satellites that saw it.</source>
<translation>No cubre sus alrededores, termina antes de la última vez que se vio su incendio, o carece de los satélites que lo vieron.</translation>
</message>
<message>
<source>{count:,} assets are unconfirmed, since {title} cannot show that they are safer. {problem}</source>
<translation>{count:,} activos quedan sin confirmar, porque {title} no puede demostrar que estén más seguros. {problem}</translation>
</message>
<message>
<source>Distance band</source>
<translation>Franja de distancia</translation>
</message>
<message>
<source>Distance to the fire (km)</source>
<translation>Distancia al incendio (km)</translation>
</message>
<message>
<source>Bearing to the fire (degrees)</source>
<translation>Rumbo al incendio (grados)</translation>
</message>
<message>
<source>Direction to the fire</source>
<translation>Dirección hacia el incendio</translation>
</message>
<message>
<source>Hours since the fire was last seen</source>
<translation>Horas desde que se vio el incendio por última vez</translation>
</message>
<message>
<source>Fire first seen</source>
<translation>Incendio visto por primera vez</translation>
</message>
<message>
<source>Detections of the fire</source>
<translation>Detecciones del incendio</translation>
</message>
<message>
<source>Change since the previous list</source>
<translation>Cambio desde la lista anterior</translation>
</message>
<message>
<source>Distance on the previous list (km)</source>
<translation>Distancia en la lista anterior (km)</translation>
</message>
<message>
<source>Checked</source>
<translation>Comprobado</translation>
</message>
<message>
<source>Key for the next run</source>
<translation>Clave para la próxima ejecución</translation>
</message>
<message>
<source>Containment of the fire (%)</source>
<translation>Contención del incendio (%)</translation>
</message>
<message>
<source>Distance to a suspected static heat source (km)</source>
<translation>Distancia a una posible fuente de calor fija (km)</translation>
</message>
<message>
<source>one to five rising distances, like 0.5, 2, 10</source>
<translation>de una a cinco distancias crecientes, como 0.5, 2, 10</translation>
</message>
<message>
<source>Fire watch list</source>
<translation>Lista de vigilancia de incendios</translation>
</message>
</context>
<context>
<name>processing_algorithms/outages/detect_outages.py</name>
<message>
<source>Groups loss-of-power reports into outages, and marks the false ones.</source>
<translation>Agrupa los avisos de pérdida de suministro en cortes, y marca los falsos.</translation>
</message>
<message>
<source>Reports within the distance and the time window of each other are neighbours. An outage is a chain of neighbours from at least two different sensors. A restore that the sensors nearby do not share, as on a generator, is marked, and 'on_utc' takes theirs. No row is deleted.</source>
<translation>Los avisos que están dentro de la distancia y de la ventana de tiempo son vecinos. Un corte es una cadena de vecinos de al menos dos sensores distintos. Un restablecimiento que los sensores cercanos no comparten, como con un generador, se marca, y 'on_utc' toma el de ellos. No se elimina ninguna fila.</translation>
</message>
<message>
<source>Both layers play in the temporal controller. The log suggests distances from the spacing of the sensors.</source>
<translation>Ambas capas se reproducen en el controlador temporal. El registro sugiere distancias según la separación de los sensores.</translation>
</message>
<message>
<source>Loss-of-power reports</source>
<translation>Avisos de pérdida de suministro</translation>
</message>
<message>
<source>One row each time that a sensor or smart meter lost power.</source>
<translation>Una fila por cada vez que un sensor o medidor inteligente perdió el suministro.</translation>
</message>
<message>
<source>Time field</source>
<translation>Campo de hora</translation>
</message>
<message>
<source>Restore field</source>
<translation>Campo de restablecimiento</translation>
</message>
<message>
<source>When power came back.</source>
<translation>Cuándo volvió el suministro.</translation>
</message>
<message>
<source>Feeder field</source>
<translation>Campo de alimentador</translation>
</message>
<message>
<source>The best evidence for joining. It may be in the roster instead.</source>
<translation>La mejor evidencia para unir avisos. También puede estar en la lista de sensores.</translation>
</message>
<message>
<source>Feeder field of the roster</source>
<translation>Campo de alimentador de la lista de sensores</translation>
</message>
<message>
<source>If the reports do not name the feeder, or name its field otherwise.</source>
<translation>Si los avisos no indican el alimentador, o su campo se llama de otro modo.</translation>
</message>
<message>
<source>Distance (m)</source>
<translation>Distancia (m)</translation>
</message>
<message>
<source>The longest distance between two customers of one transformer. A wider outage is classed as upstream.</source>
<translation>La mayor distancia entre dos clientes de un mismo transformador. Un corte más extenso se clasifica como aguas arriba.</translation>
</message>
<message>
<source>Time window (minutes)</source>
<translation>Ventana de tiempo (minutos)</translation>
</message>
<message>
<source>Reports this close in time are simultaneous. Allow for the sensors' clocks.</source>
<translation>Los avisos así de próximos en el tiempo son simultáneos. Deje margen para los relojes de los sensores.</translation>
</message>
<message>
<source>Fewest sensors in an outage</source>
<translation>Mínimo de sensores en un corte</translation>
</message>
<message>
<source>What fewer saw is a false report.</source>
<translation>Lo que vieron menos sensores es un aviso falso.</translation>
</message>
<message>
<source>Join split outages</source>
<translation>Unir cortes fragmentados</translation>
</message>
<message>
<source>Joins simultaneous pieces on one feeder, or with no powered sensor between.</source>
<translation>Une fragmentos simultáneos de un mismo alimentador, o sin ningún sensor con suministro entre ellos.</translation>
</message>
<message>
<source>Widest gap to join (m)</source>
<translation>Mayor separación que se une (m)</translation>
</message>
<message>
<source>Pieces on one feeder join at any distance.</source>
<translation>Los fragmentos de un mismo alimentador se unen a cualquier distancia.</translation>
</message>
<message>
<source>Reports with verdicts</source>
<translation>Avisos con veredicto</translation>
</message>
<message>
<source>Every report, with its outage, or NULL if it is false.</source>
<translation>Todos los avisos, con su corte, o NULL si son falsos.</translation>
</message>
<message>
<source>An outline of each outage.</source>
<translation>Un contorno de cada corte.</translation>
</message>
<message>
<source>False reports</source>
<translation>Avisos falsos</translation>
</message>
<message>
<source>Least distance that suits the sensors' spacing (m)</source>
<translation>Menor distancia adecuada a la separación de los sensores (m)</translation>
</message>
<message>
<source>Detect outages</source>
<translation>Detectar cortes</translation>
</message>
<message>
<source>'{name}' is before the loss of power, so only the loss is used</source>
<translation>'{name}' es anterior a la pérdida de suministro, así que solo se usa la pérdida</translation>
</message>
<message>
<source>{count:,} of {total:,} reports form {outage_count:,} outages.</source>
<translation>{count:,} de {total:,} avisos forman {outage_count:,} cortes.</translation>
</message>
<message>
<source>{title} has no restore field, so the outages have no durations.</source>
<translation>{title} no tiene campo de restablecimiento, por lo que los cortes no tienen duración.</translation>
</message>
<message>
<source>{count:,} of the {total:,} sensors that reported are not on the roster.</source>
<translation>{count:,} de los {total:,} sensores que avisaron no están en la lista de sensores.</translation>
</message>
<message>
<source>{help} Without it, only sensors that reported can show that power stayed on.</source>
<translation>{help} Sin ella, solo los sensores que avisaron pueden mostrar que el suministro se mantuvo.</translation>
</message>
<message>
<source>{title}: no row has a place, a time and a sensor. Check the fields.</source>
<translation>{title}: ninguna fila tiene lugar, hora y sensor. Revise los campos.</translation>
</message>
<message>
<source>Outages detected</source>
<translation>Cortes detectados</translation>
</message>
</context>
<context>
<name>processing_algorithms/outages/link_outages_to_fires.py</name>
<message>
<source>Marks the outages that began near a fire, at about the time that it burned there.</source>
<translation>Marca los cortes que empezaron cerca de un incendio, más o menos cuando este ardía allí.</translation>
</message>
<message>
<source>'Reliability indices' then splits its figures into fire-related and other. A link is a coincidence in space and time, not a finding of cause. A negative 'fire_lag_h' means that the outage came before the fire was seen.</source>
<translation>'Índices de confiabilidad' divide entonces sus cifras en las relacionadas con incendios y las demás. Un vínculo es una coincidencia en el espacio y el tiempo, no una determinación de la causa. Un 'fire_lag_h' negativo significa que el corte ocurrió antes de que se viera el incendio.</translation>
</message>
<message>
<source>Among sensor reports, a whole outage is fire-related if any of its reports is.</source>
<translation>Con avisos de sensores, todo un corte se relaciona con un incendio si lo hace alguno de sus avisos.</translation>
</message>
<message>
<source>An interruption log with places, or either layer of 'Detect outages'.</source>
<translation>Un registro de interrupciones con lugares, o cualquiera de las dos capas de 'Detectar cortes'.</translation>
</message>
<message>
<source>Satellite detections, incidents or perimeters, with dates. Left empty, the outages pass through.</source>
<translation>Detecciones satelitales, incidentes o perímetros, con fechas. Si se deja vacío, los cortes pasan sin cambios.</translation>
</message>
<message>
<source>Fire start field</source>
<translation>Campo de inicio del incendio</translation>
</message>
<message>
<source>When each fire was seen, or began. A date alone stands for the whole day.</source>
<translation>Cuándo se vio o empezó cada incendio. Una fecha sola representa todo el día.</translation>
</message>
<message>
<source>Fire end field</source>
<translation>Campo de fin del incendio</translation>
</message>
<message>
<source>When each fire was contained.</source>
<translation>Cuándo se contuvo cada incendio.</translation>
</message>
<message>
<source>Distance (km)</source>
<translation>Distancia (km)</translation>
</message>
<message>
<source>The furthest that a fire can be from its outage.</source>
<translation>Lo más lejos que puede estar un incendio de su corte.</translation>
</message>
<message>
<source>Time window (hours)</source>
<translation>Ventana de tiempo (horas)</translation>
</message>
<message>
<source>An outage can begin this long before or after the fire. A satellite passes about twice a day.</source>
<translation>Un corte puede empezar hasta este tiempo antes o después del incendio. Un satélite pasa unas dos veces al día.</translation>
</message>
<message>
<source>Days that a perimeter burns</source>
<translation>Días que arde un perímetro</translation>
</message>
<message>
<source>For a perimeter with no end. A point with no end marks only its own moment, or day.</source>
<translation>Para un perímetro sin fin. Un punto sin fin marca solo su propio momento, o su día.</translation>
</message>
<message>
<source>Outages linked to fires</source>
<translation>Cortes vinculados con incendios</translation>
</message>
<message>
<source>The outages, with by_fire, fire_id, fire_km and fire_lag_h.</source>
<translation>Los cortes, con by_fire, fire_id, fire_km y fire_lag_h.</translation>
</message>
<message>
<source>Rows linked to a fire</source>
<translation>Filas vinculadas con un incendio</translation>
</message>
<message>
<source>Link outages to fires</source>
<translation>Vincular cortes con incendios</translation>
</message>
<message>
<source>'{name}' is before the start, so only the start is used</source>
<translation>'{name}' es anterior al inicio, así que solo se usa el inicio</translation>
</message>
<message>
<source>other</source>
<translation>otro</translation>
</message>
<message>
<source>fire-related</source>
<translation>relacionado con incendios</translation>
</message>
<message>
<source>{count:,} of {total:,} rows are linked to a fire.</source>
<translation>{count:,} de {total:,} filas están vinculadas con un incendio.</translation>
</message>
<message>
<source>No fire burned within the dates of the outages. Are the two of the same period?</source>
<translation>Ningún incendio ardió en las fechas de los cortes. ¿Son ambos del mismo período?</translation>
</message>
</context>
<context>
<name>processing_algorithms/outages/outputs/index_tables.py</name>
<message>
<source>minutes of SAIDI</source>
<translation>minutos de SAIDI</translation>
</message>
<message>
<source>customer minutes</source>
<translation>minutos-cliente</translation>
</message>
<message>
<source>SAIDI (minutes)</source>
<translation>SAIDI (minutos)</translation>
</message>
<message>
<source>CAIDI (minutes)</source>
<translation>CAIDI (minutos)</translation>
</message>
<message>
<source>Customers served, or sensors</source>
<translation>Clientes atendidos, o sensores</translation>
</message>
<message>
<source>Customers interrupted</source>
<translation>Clientes interrumpidos</translation>
</message>
<message>
<source>Customer minutes</source>
<translation>Minutos-cliente</translation>
</message>
<message>
<source>without major event days</source>
<translation>sin días de evento mayor</translation>
</message>
<message>
<source>contribution to the overall figure</source>
<translation>contribución a la cifra global</translation>
</message>
<message>
<source>95 % interval from</source>
<translation>intervalo del 95 % desde</translation>
</message>
<message>
<source>95 % interval to</source>
<translation>intervalo del 95 % hasta</translation>
</message>
<message>
<source>not fire-related</source>
<translation>no relacionado con incendios</translation>
</message>
<message>
<source>Local day</source>
<translation>Día local</translation>
</message>
<message>
<source>Major event day (1)</source>
<translation>Día de evento mayor (1)</translation>
</message>
</context>
<context>
<name>processing_algorithms/outages/outputs/outage_table.py</name>
<message>
<source>Outage</source>
<translation>Corte</translation>
</message>
<message>
<source>Low voltage or upstream</source>
<translation>Baja tensión o aguas arriba</translation>
</message>
<message>
<source>Median restore (UTC)</source>
<translation>Restablecimiento mediano (UTC)</translation>
</message>
<message>
<source>Last sensor back (UTC)</source>
<translation>Vuelta del último sensor (UTC)</translation>
</message>
<message>
<source>Minutes to the median restore</source>
<translation>Minutos hasta el restablecimiento mediano</translation>
</message>
<message>
<source>Sensors affected</source>
<translation>Sensores afectados</translation>
</message>
<message>
<source>Sensor minutes without power</source>
<translation>Minutos-sensor sin suministro</translation>
</message>
<message>
<source>Span (m)</source>
<translation>Amplitud (m)</translation>
</message>
<message>
<source>Pieces joined</source>
<translation>Fragmentos unidos</translation>
</message>
</context>
<context>
<name>processing_algorithms/outages/outputs/styles.py</name>
<message>
<source>upstream</source>
<translation>aguas arriba</translation>
</message>
<message>
<source>low voltage</source>
<translation>baja tensión</translation>
</message>
<message>
<source>false report</source>
<translation>aviso falso</translation>
</message>
<message>
<source>repeat</source>
<translation>repetido</translation>
</message>
<message>
<source>confirmed</source>
<translation>confirmado</translation>
</message>
<message>
<source>early step</source>
<translation>etapa temprana</translation>
</message>
<message>
<source>no restore</source>
<translation>sin restablecimiento</translation>
</message>
<message>
<source>late restore</source>
<translation>restablecimiento tardío</translation>
</message>
<message>
<source>false restore</source>
<translation>restablecimiento falso</translation>
</message>
<message>
<source>set aside</source>
<translation>descartado</translation>
</message>
</context>
<context>
<name>processing_algorithms/outages/recurring_outages.py</name>
<message>
<source>Ranks the sites where outages keep striking nearly the same sensors.</source>
<translation>Clasifica los sitios donde los cortes afectan una y otra vez a casi los mismos sensores.</translation>
</message>
<message>
<source>Such a site points to one failing transformer, fuse or line. Sites are ranked by their outages, then by their sensor minutes, and matched to the equipment nearest their centre. Where 'span_m' is wider than a transformer's reach, the fault lies upstream of the whole site, and the nearest equipment only says where to start.</source>
<translation>Un sitio así señala un transformador, un fusible o una línea que falla. Los sitios se clasifican por sus cortes, luego por sus minutos-sensor, y se asocian al equipo más cercano a su centro. Donde 'span_m' supera el alcance de un transformador, la falla está aguas arriba de todo el sitio, y el equipo más cercano solo indica por dónde empezar.</translation>
</message>
<message>
<source>The reports that 'Detect outages' writes.</source>
<translation>Los avisos que escribe 'Detectar cortes'.</translation>
</message>
<message>
<source>Equipment</source>
<translation>Equipos</translation>
</message>
<message>
<source>Transformers, fuses or lines, of any geometry.</source>
<translation>Transformadores, fusibles o líneas, con cualquier geometría.</translation>
</message>
<message>
<source>Equipment name field</source>
<translation>Campo de nombre del equipo</translation>
</message>
<message>
<source>Copied to each site.</source>
<translation>Se copia a cada sitio.</translation>
</message>
<message>
<source>Share of sensors in common</source>
<translation>Proporción de sensores en común</translation>
</message>
<message>
<source>Of the sensors in either of two outages, at least this share must be in both. 0.6 takes in two of three.</source>
<translation>De los sensores de cualquiera de dos cortes, al menos esta proporción debe estar en ambos. 0.6 admite dos de tres.</translation>
</message>
<message>
<source>Fewest outages at a site</source>
<translation>Mínimo de cortes en un sitio</translation>
</message>
<message>
<source>Sites with fewer are left out.</source>
<translation>Los sitios con menos se excluyen.</translation>
</message>
<message>
<source>Suspect sites</source>
<translation>Sitios sospechosos</translation>
</message>
<message>
<source>A point amid the sensors of each site, the worst first.</source>
<translation>Un punto en medio de los sensores de cada sitio, primero el peor.</translation>
</message>
<message>
<source>2 outages</source>
<translation>2 cortes</translation>
</message>
<message>
<source>3 outages</source>
<translation>3 cortes</translation>
</message>
<message>
<source>4 or 5 outages</source>
<translation>4 o 5 cortes</translation>
</message>
<message>
<source>6 to 10 outages</source>
<translation>6 a 10 cortes</translation>
</message>
<message>
<source>over 10 outages</source>
<translation>más de 10 cortes</translation>
</message>
<message>
<source>Find recurring outages</source>
<translation>Buscar cortes recurrentes</translation>
</message>
<message>
<source>Rank</source>
<translation>Posición</translation>
</message>
<message>
<source>First outage (UTC)</source>
<translation>Primer corte (UTC)</translation>
</message>
<message>
<source>Last outage (UTC)</source>
<translation>Último corte (UTC)</translation>
</message>
<message>
<source>Outage numbers (the first 30)</source>
<translation>Números de corte (los primeros 30)</translation>
</message>
<message>
<source>Nearest equipment</source>
<translation>Equipo más cercano</translation>
</message>
<message>
<source>Nearest equipment (feature or row)</source>
<translation>Equipo más cercano (objeto o fila)</translation>
</message>
<message>
<source>Distance to it (m)</source>
<translation>Distancia a él (m)</translation>
</message>
<message>
<source>{count:,} of {total:,} outages recur, at {site_count:,} sites.</source>
<translation>{count:,} de {total:,} cortes se repiten, en {site_count:,} sitios.</translation>
</message>
<message>
<source>{title} has no outages marked. Run 'Detect outages' first, and use its reports.</source>
<translation>{title} no tiene cortes marcados. Ejecute primero 'Detectar cortes', y use sus avisos.</translation>
</message>
</context>
<context>
<name>processing_algorithms/outages/reliability_indices.py</name>
<message>
<source>Computes SAIDI, SAIFI, CAIDI, MAIFI, ASAI, CEMI and major event days, after IEEE 1366.</source>
<translation>Calcula SAIDI, SAIFI, CAIDI, MAIFI, ASAI, CEMI y los días de evento mayor, según IEEE 1366.</translation>
</message>
<message>
<source>From a log, give the customers served: in all, by group in a table, or as a field of the regions. From sensors, give the roster, and the figures come with 95 % intervals. CEMI needs the id of the sensor, customer or transformer.</source>
<translation>Con un registro, dé los clientes atendidos: en total, por grupo en una tabla, o como campo de las regiones. Con sensores, dé la lista de sensores, y las cifras llevan intervalos del 95 %. CEMI necesita el id del sensor, del cliente o del transformador.</translation>
</message>
<message>
<source>Figures are for the period, not scaled to a year. After 'Link outages to fires' they are also split into fire-related and other.</source>
<translation>Las cifras son del período, sin escalar a un año. Después de 'Vincular cortes con incendios' también se dividen en las relacionadas con incendios y las demás.</translation>
</message>
<message>
<source>Interruptions</source>
<translation>Interrupciones</translation>
</message>
<message>
<source>A utility's log, with or without places, or the reports that 'Detect outages' writes.</source>
<translation>El registro de una empresa eléctrica, con o sin lugares, o los avisos que escribe 'Detectar cortes'.</translation>
</message>
<message>
<source>Interruptions for CEMI</source>
<translation>Interrupciones para CEMI</translation>
</message>
<message>
<source>CEMI is the share of customers with this many or more.</source>
<translation>CEMI es la proporción de clientes con esta cantidad o más.</translation>
</message>
<message>
<source>Major event day threshold (minutes)</source>
<translation>Umbral de día de evento mayor (minutos)</translation>
</message>
<message>
<source>The daily SAIDI from your last five years, if you have it. Leave it 0 to compute it from these data.</source>
<translation>El SAIDI diario de sus últimos cinco años, si lo tiene. Déjelo en 0 para calcularlo con estos datos.</translation>
</message>
<message>
<source>Reliability indices</source>
<translation>Índices de confiabilidad</translation>
</message>
<message>
<source>A row for each group or region, or one row for all.</source>
<translation>Una fila por grupo o región, o una sola fila para todo.</translation>
</message>
<message>
<source>Overall indices</source>
<translation>Índices globales</translation>
</message>
<message>
<source>One row for all the groups together.</source>
<translation>Una fila para todos los grupos juntos.</translation>
</message>
<message>
<source>Indices by month</source>
<translation>Índices por mes</translation>
</message>
<message>
<source>A row for each month.</source>
<translation>Una fila por cada mes.</translation>
</message>
<message>
<source>Daily SAIDI</source>
<translation>SAIDI diario</translation>
</message>
<message>
<source>A row for each day, with the major event days marked.</source>
<translation>Una fila por cada día, con los días de evento mayor marcados.</translation>
</message>
<message>
<source>Major event days</source>
<translation>Días de evento mayor</translation>
</message>
<message>
<source>Major event day threshold</source>
<translation>Umbral de día de evento mayor</translation>
</message>
<message>
<source>SAIDI without major event days</source>
<translation>SAIDI sin días de evento mayor</translation>
</message>
<message>
<source>Fire-related SAIDI</source>
<translation>SAIDI relacionado con incendios</translation>
</message>
<message>
<source>SAIDI, low end of the 95 % interval</source>
<translation>SAIDI, extremo inferior del intervalo del 95 %</translation>
</message>
<message>
<source>SAIDI, high end of the 95 % interval</source>
<translation>SAIDI, extremo superior del intervalo del 95 %</translation>
</message>
<message>
<source>The id of the sensor or, in a log, of the customer or transformer.</source>
<translation>El id del sensor o, en un registro, del cliente o del transformador.</translation>
</message>
<message>
<source>{unplaced:,} interruptions with no place are not on the map, but do count.</source>
<translation>{unplaced:,} interrupciones sin lugar no están en el mapa, pero sí cuentan.</translation>
</message>
<message>
<source>{name} is a daily SAIDI, so it needs the customers served. Give them too.</source>
<translation>{name} es un SAIDI diario, por lo que necesita los clientes atendidos. Indíquelos también.</translation>
</message>
<message>
<source>The threshold for major event days rests on {count:,} days, where the standard uses five years. If you have your own, give it as {name}.</source>
<translation>El umbral de los días de evento mayor se basa en {count:,} días, mientras que la norma usa cinco años. Si tiene el suyo, indíquelo en {name}.</translation>
</message>
</context>
<context>
<name>processing_algorithms/outages/reports/detection.py</name>
<message>
<source>Part of an outage, with a restore that agrees with the others.</source>
<translation>Parte de un corte, con un restablecimiento que concuerda con los demás.</translation>
</message>
<message>
<source>Back before the outage's median, together with its neighbours: a step of the restoration.</source>
<translation>Volvió antes de la mediana del corte, junto con sus vecinos: una etapa del restablecimiento.</translation>
</message>
<message>
<source>Back early and alone, as on a generator. It takes the restore of the others.</source>
<translation>Volvió pronto y solo, como con un generador. Toma el restablecimiento de los demás.</translation>
</message>
<message>
<source>Back late and alone. It takes the restore of the others.</source>
<translation>Volvió tarde y solo. Toma el restablecimiento de los demás.</translation>
</message>
<message>
<source>It takes the restore of the others, if any gave one.</source>
<translation>Toma el restablecimiento de los demás, si alguno lo dio.</translation>
</message>
<message>
<source>The sensor had already reported this outage.</source>
<translation>El sensor ya había avisado de este corte.</translation>
</message>
<message>
<source>Too few sensors agree: an unplugged sensor, spent credit, or an outage that only one saw.</source>
<translation>Coinciden muy pocos sensores: un sensor desenchufado, saldo agotado, o un corte que solo uno vio.</translation>
</message>
<message>
<source>{isolated_count:,} of {count:,} sensors have no other within {distance_m:,.0f} m, so an outage of their transformer alone is taken for a false report.</source>
<translation>{isolated_count:,} de {count:,} sensores no tienen otro a menos de {distance_m:,.0f} m, así que un corte solo de su transformador se toma por un aviso falso.</translation>
</message>
<message>
<source>Start</source>
<translation>Inicio</translation>
</message>
<message>
<source>Level</source>
<translation>Nivel</translation>
</message>
<message>
<source>Sensors</source>
<translation>Sensores</translation>
</message>
<message>
<source>Minutes</source>
<translation>Minutos</translation>
</message>
<message>
<source>Pieces</source>
<translation>Fragmentos</translation>
</message>
<message>
<source>sensor</source>
<translation>sensor</translation>
</message>
<message>
<source>The sensors, the outlines of upstream outages, and the centres of low-voltage ones.</source>
<translation>Los sensores, los contornos de los cortes aguas arriba, y los centros de los de baja tensión.</translation>
</message>
<message>
<source>Each outage, from its start to its last restore.</source>
<translation>Cada corte, desde su inicio hasta su último restablecimiento.</translation>
</message>
<message>
<source>outages</source>
<translation>cortes</translation>
</message>
<message>
<source>upstream of one transformer</source>
<translation>aguas arriba de un transformador</translation>
</message>
<message>
<source>joined from pieces</source>
<translation>unidos a partir de fragmentos</translation>
</message>
<message>
<source>false reports, of {count:,}</source>
<translation>avisos falsos, de {count:,}</translation>
</message>
<message>
<source>The largest outages, by sensor minutes</source>
<translation>Los mayores cortes, por minutos-sensor</translation>
</message>
<message>
<source>Verdicts on the reports</source>
<translation>Veredictos sobre los avisos</translation>
</message>
<message>
<source>Sensor spacing</source>
<translation>Separación de los sensores</translation>
</message>
<message>
<source>A DISTANCE_M of {suggested_m:,.0f} or more gives {suggested_share:.0%} of them a neighbour.</source>
<translation>Un DISTANCE_M de {suggested_m:,.0f} o más da un vecino al {suggested_share:.0%} de ellos.</translation>
</message>
<message>
<source>A GAP_M of {suggested_m:,.0f} or more spans {suggested_share:.0%} of the gaps between groups.</source>
<translation>Un GAP_M de {suggested_m:,.0f} o más abarca el {suggested_share:.0%} de las separaciones entre grupos.</translation>
</message>
<message>
<source>Sensor reports</source>
<translation>Avisos de sensores</translation>
</message>
<message>
<source>Meaning</source>
<translation>Significado</translation>
</message>
</context>
<context>
<name>processing_algorithms/outages/reports/indices.py</name>
<message>
<source>From {first_day} to {last_day}: the figures are for these {day_count:,} days, and are not scaled to a year. {sustained_count:,} of {total:,} interruptions lasted over 5 minutes.</source>
<translation>Del {first_day} al {last_day}: las cifras son de estos {day_count:,} días, y no se escalan a un año. {sustained_count:,} de {total:,} interrupciones duraron más de 5 minutos.</translation>
</message>
<message>
<source>All interruptions</source>
<translation>Todas las interrupciones</translation>
</message>
<message>
<source>Without major event days</source>
<translation>Sin días de evento mayor</translation>
</message>
<message>
<source>Month</source>
<translation>Mes</translation>
</message>
<message>
<source>These are estimates from sensors. The 95 % intervals are {saidi} for SAIDI and {saifi} for SAIFI. They allow for which sites have sensors, but not for outages that only one sensor saw, which make the estimates low.</source>
<translation>Son estimaciones a partir de sensores. Los intervalos del 95 % son de {saidi} para SAIDI y de {saifi} para SAIFI. Tienen en cuenta qué sitios tienen sensores, pero no los cortes que solo un sensor vio, que hacen que las estimaciones queden bajas.</translation>
</message>
<message>
<source>interruption</source>
<translation>interrupción</translation>
</message>
<message>
<source>Where customers lost power.</source>
<translation>Dónde perdieron el suministro los clientes.</translation>
</message>
<message>
<source>An interruption belongs to the day on which it began.</source>
<translation>Una interrupción pertenece al día en que empezó.</translation>
</message>
<message>
<source>none</source>
<translation>ninguno</translation>
</message>
<message>
<source>Major event days, with a daily SAIDI over {threshold:,.3f} minutes: {days}.</source>
<translation>Días de evento mayor, con un SAIDI diario de más de {threshold:,.3f} minutos: {days}.</translation>
</message>
<message>
<source>The worst circuits or regions, by SAIDI</source>
<translation>Los peores circuitos o regiones, por SAIDI</translation>
</message>
<message>
<source>The worst circuits or regions, by customer minutes</source>
<translation>Los peores circuitos o regiones, por minutos-cliente</translation>
</message>
<message>
<source>SAIDI: minutes per customer</source>
<translation>SAIDI: minutos por cliente</translation>
</message>
<message>
<source>SAIFI: interruptions per customer</source>
<translation>SAIFI: interrupciones por cliente</translation>
</message>
<message>
<source>CAIDI: minutes per interruption</source>
<translation>CAIDI: minutos por interrupción</translation>
</message>
<message>
<source>MAIFI: momentary interruptions per customer</source>
<translation>MAIFI: interrupciones momentáneas por cliente</translation>
</message>
<message>
<source>ASAI: share of the time with power</source>
<translation>ASAI: proporción del tiempo con suministro</translation>
</message>
<message>
<source>CEMI: customers interrupted {cemi_count} times or more</source>
<translation>CEMI: clientes interrumpidos {cemi_count} veces o más</translation>
</message>
<message>
<source>Day by day</source>
<translation>Día a día</translation>
</message>
<message>
<source>Month by month</source>
<translation>Mes a mes</translation>
</message>
<message>
<source>Fire-related</source>
<translation>Relacionadas con incendios</translation>
</message>
<message>
<source>Not fire-related</source>
<translation>No relacionadas con incendios</translation>
</message>
<message>
<source>region</source>
<translation>región</translation>
</message>
<message>
<source>{count} with most customer minutes</source>
<translation>las {count} con más minutos-cliente</translation>
</message>
<message>
<source>ordinary day</source>
<translation>día ordinario</translation>
</message>
<message>
<source>major event day</source>
<translation>día de evento mayor</translation>
</message>
<message>
<source>Major event days: {days}.</source>
<translation>Días de evento mayor: {days}.</translation>
</message>
<message>
<source>Part of overall SAIDI</source>
<translation>Parte del SAIDI global</translation>
</message>
<message>
<source>threshold</source>
<translation>umbral</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/atlas/ranked_circuits.py</name>
<message>
<source>Ranked assets</source>
<translation>Activos clasificados</translation>
</message>
<message>
<source>Spans or other assets with a risk field.</source>
<translation>Vanos u otros activos con un campo de riesgo.</translation>
</message>
<message>
<source>Assets with the same value share a sheet.</source>
<translation>Los activos con el mismo valor comparten hoja.</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/atlas/reasons.py</name>
<message>
<source>Fire frequency</source>
<translation>Frecuencia de incendios</translation>
</message>
<message>
<source>Burned area</source>
<translation>Superficie quemada</translation>
</message>
<message>
<source>Relief</source>
<translation>Relieve</translation>
</message>
<message>
<source>Mean consequence: {value}</source>
<translation>Consecuencia media: {value}</translation>
</message>
<message>
<source>Risk is in {unit} per year.</source>
<translation>El riesgo se expresa en {unit} por año.</translation>
</message>
<message>
<source>Ignitions per year: {value}</source>
<translation>Igniciones al año: {value}</translation>
</message>
<message>
<source>Expected loss per year: {value} {unit}</source>
<translation>Pérdida esperada al año: {value} {unit}</translation>
</message>
<message>
<source>Burn rate: {rate:.2%} per year</source>
<translation>Tasa de quema: {rate:.2%} al año</translation>
</message>
<message>
<source>Against a typical location: {terms}</source>
<translation>Frente a un lugar típico: {terms}</translation>
</message>
<message>
<source>Mean factors (0 to 1): {terms}</source>
<translation>Factores medios (de 0 a 1): {terms}</translation>
</message>
<message>
<source>Past fires near the highest-risk span: {fires}</source>
<translation>Incendios pasados cerca del vano de mayor riesgo: {fires}</translation>
</message>
<message>
<source>Nearest active fire: {distance:,.1f} km</source>
<translation>Incendio activo más cercano: {distance:,.1f} km</translation>
</message>
<message>
<source>Spans with an unknown factor: {count:,}</source>
<translation>Vanos con un factor desconocido: {count:,}</translation>
</message>
<message>
<source>Mean {name}: {value}</source>
<translation>Media de {name}: {value}</translation>
</message>
<message>
<source>Main driver: {driver}</source>
<translation>Factor dominante: {driver}</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/atlas/sheet_content.py</name>
<message>
<source>Rank {rank:,.0f} of {count:,}</source>
<translation>Posición {rank:,.0f} de {count:,}</translation>
</message>
<message>
<source>Assets: {count:,}</source>
<translation>Activos: {count:,}</translation>
</message>
<message>
<source>Work sheet {number} of {count}</source>
<translation>Hoja de trabajo {number} de {count}</translation>
</message>
<message>
<source>Overview. Spans listed, the highest risk first: {count:,} of {total:,}</source>
<translation>Vista general. Vanos listados, de mayor a menor riesgo: {count:,} de {total:,}</translation>
</message>
<message>
<source>{subtitle}. Span 1: {location}.</source>
<translation>{subtitle}. Vano 1: {location}.</translation>
</message>
<message>
<source>Sheet {number:,} of {count:,} · {date} · North is up · Midpoints: WGS 84 · Towns: GeoNames</source>
<translation>Hoja {number:,} de {count:,} · {date} · Norte arriba · Puntos medios: WGS 84 · Localidades: GeoNames</translation>
</message>
<message>
<source>Spans with work: {count:,}</source>
<translation>Vanos con trabajos: {count:,}</translation>
</message>
<message>
<source>Risk per km</source>
<translation>Riesgo por km</translation>
</message>
<message>
<source>Risk</source>
<translation>Riesgo</translation>
</message>
<message>
<source>not scored</source>
<translation>sin puntuar</translation>
</message>
<message>
<source>Underground: {size}</source>
<translation>Subterráneo: {size}</translation>
</message>
<message>
<source>Share of all risk: {fraction:.2%}</source>
<translation>Parte del riesgo total: {fraction:.2%}</translation>
</message>
<message>
<source>Customers downstream of a span: up to {count:,.0f}</source>
<translation>Clientes aguas abajo de un vano: hasta {count:,.0f}</translation>
</message>
<message>
<source>Spans without a score: {count:,}</source>
<translation>Vanos sin puntuar: {count:,}</translation>
</message>
<message>
<source>No work list was given.</source>
<translation>No se indicó una lista de trabajos.</translation>
</message>
<message>
<source>No work is planned on this circuit.</source>
<translation>No hay trabajos previstos en este circuito.</translation>
</message>
<message>
<source>Cost: {cost:,.0f}</source>
<translation>Costo: {cost:,.0f}</translation>
</message>
<message>
<source>Work sheets: {count:,}</source>
<translation>Hojas de trabajo: {count:,}</translation>
</message>
<message>
<source>Length (m)</source>
<translation>Longitud (m)</translation>
</message>
<message>
<source>Underground</source>
<translation>Subterráneo</translation>
</message>
<message>
<source>Customers</source>
<translation>Clientes</translation>
</message>
<message>
<source>Customers downstream</source>
<translation>Clientes aguas abajo</translation>
</message>
<message>
<source>Protective device</source>
<translation>Dispositivo de protección</translation>
</message>
<message>
<source>Latitude, longitude</source>
<translation>Latitud, longitud</translation>
</message>
<message>
<source>Measure</source>
<translation>Medida</translation>
</message>
<message>
<source>Job</source>
<translation>Trabajo</translation>
</message>
<message>
<source>yes</source>
<translation>sí</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/atlas/sheet_map.py</name>
<message>
<source>Highest {fraction:.0%}</source>
<translation>{fraction:.0%} más alto</translation>
</message>
<message>
<source>Lower risk</source>
<translation>Riesgo menor</translation>
</message>
<message>
<source>Not scored</source>
<translation>Sin puntuar</translation>
</message>
<message>
<source>Planned work</source>
<translation>Trabajos previstos</translation>
</message>
<message>
<source>Other circuits</source>
<translation>Otros circuitos</translation>
</message>
<message>
<source>The circuit '{name}' extends over more than {limit:,} km. Check GROUP_FIELD and the coordinates.</source>
<translation>El circuito '{name}' abarca más de {limit:,} km. Revise GROUP_FIELD y las coordenadas.</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/atlas/span_work.py</name>
<message>
<source>A hardening plan for the same assets, as a layer or a spreadsheet.</source>
<translation>Un plan de refuerzo de los mismos activos, como capa u hoja de cálculo.</translation>
</message>
<message>
<source>no asset with the same midpoint, length and circuit</source>
<translation>sin activo con el mismo punto medio, longitud y circuito</translation>
</message>
<message>
<source>No row of {title} has the midpoint, length and circuit of an asset of {assets}. Set INPUT to the layer from which WORK_LIST was planned, and save the numbers unrounded.</source>
<translation>Ninguna fila de {title} tiene el punto medio, la longitud y el circuito de un activo de {assets}. Indique en INPUT la capa con la que se planificó WORK_LIST, y guarde los números sin redondear.</translation>
</message>
<message>
<source>{title} has no field '{name}'. Set WORK_LIST to the work list of a hardening plan.</source>
<translation>{title} no tiene el campo '{name}'. Indique en WORK_LIST la lista de trabajos de un plan de refuerzo.</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/atlas/template.py</name>
<message>
<source>Circuit</source>
<translation>Circuito</translation>
</message>
<message>
<source>Why it ranks here</source>
<translation>Por qué ocupa esta posición</translation>
</message>
<message>
<source>Choose a smaller template.</source>
<translation>Elija una plantilla más pequeña.</translation>
</message>
<message>
<source>pages</source>
<translation>páginas</translation>
</message>
<message>
<source>{title} has no map with the item id 'map'. Add one.</source>
<translation>{title} no tiene un mapa con el id de elemento 'map'. Añada uno.</translation>
</message>
<message>
<source>{title} has no item with these ids, so the sheets omit them: {ids}.</source>
<translation>{title} no tiene elementos con estos id, así que las hojas los omiten: {ids}.</translation>
</message>
<message>
<source>{title} is not a QGIS layout template. In the layout designer, use Save as Template.</source>
<translation>{title} no es una plantilla de composición de QGIS. En el diseñador de composiciones, use Guardar como plantilla.</translation>
</message>
<message>
<source>{title}: the item id '{item_id}' must belong to one {expected}, not to {actual}.</source>
<translation>{title}: el id de elemento '{item_id}' debe pertenecer a un solo {expected}, no a {actual}.</translation>
</message>
<message>
<source>{title}: the item 'spans' has no room for a header and a row. Make it taller.</source>
<translation>{title}: en el elemento 'spans' no caben un encabezado y una fila. Aumente su altura.</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/backtest.py</name>
<message>
<source>Tests whether scores predicted the fires that came later.</source>
<translation>Comprueba si las puntuaciones predijeron los incendios posteriores.</translation>
</message>
<message>
<source>Line counts as exposed inside a later perimeter, or within reach of a later origin, and every km counts the same. Each score gets its AUC, and the share of the exposure that its top fifth holds, with intervals. With dated perimeters, the layer's 'burn_rate' is set beside the observed rate.</source>
<translation>La línea cuenta como expuesta dentro de un perímetro posterior o al alcance de un origen posterior, y cada km cuenta igual. Cada puntuación recibe su AUC y la parte de la exposición que contiene su quinto superior, con intervalos. Con perímetros fechados, el campo 'burn_rate' de la capa se compara con la tasa observada.</translation>
</message>
<message>
<source>The test is fair only if the scores were made, and chosen, without these fires. To test whether lines start fires, which is another question, give later ignitions instead of later fires. They are scored per km of overhead line, with length alone beside them.</source>
<translation>La prueba solo es justa si las puntuaciones se crearon y se eligieron sin estos incendios. Para probar si las líneas inician incendios, que es otra cuestión, indique igniciones posteriores en lugar de incendios posteriores. Se evalúan por km de línea aérea, junto a la longitud sola.</translation>
</message>
<message>
<source>Scores</source>
<translation>Puntuaciones</translation>
</message>
<message>
<source>Numeric fields in which higher means more dangerous. Put the main one first.</source>
<translation>Campos numéricos en los que más alto significa más peligroso. Ponga primero el principal.</translation>
</message>
<message>
<source>Back-test</source>
<translation>Prueba retrospectiva</translation>
</message>
<message>
<source>One row for each score, with 95 % intervals.</source>
<translation>Una fila por puntuación, con intervalos del 95 %.</translation>
</message>
<message>
<source>The assets, with how much of each the fires reached.</source>
<translation>Los activos, con la parte de cada uno que alcanzaron los incendios.</translation>
</message>
<message>
<source>AUC of the first score</source>
<translation>AUC de la primera puntuación</translation>
</message>
<message>
<source>Share of exposure in the first score's top fifth</source>
<translation>Parte de la exposición en el quinto superior de la primera puntuación</translation>
</message>
<message>
<source>Back-test against later fires</source>
<translation>Prueba retrospectiva con incendios posteriores</translation>
</message>
<message>
<source>The fires that the scores were made from. Their plain kernel density is tested too, as the score to beat.</source>
<translation>Los incendios con los que se hicieron las puntuaciones. También se prueba su densidad de kernel simple, como puntuación a superar.</translation>
</message>
<message>
<source>Kernel density counts every past fire once, with σ = {kernel_km:g} km.</source>
<translation>La densidad de kernel cuenta una vez cada incendio pasado, con σ = {kernel_km:g} km.</translation>
</message>
<message>
<source>Score</source>
<translation>Puntuación</translation>
</message>
<message>
<source>AUC</source>
<translation>AUC</translation>
</message>
<message>
<source>AUC, low end</source>
<translation>AUC, límite inferior</translation>
</message>
<message>
<source>AUC, high end</source>
<translation>AUC, límite superior</translation>
</message>
<message>
<source>Share of exposure in the top fifth</source>
<translation>Parte de la exposición en el quinto superior</translation>
</message>
<message>
<source>Top fifth, low end</source>
<translation>Quinto superior, límite inferior</translation>
</message>
<message>
<source>Top fifth, high end</source>
<translation>Quinto superior, límite superior</translation>
</message>
<message>
<source>Gain in AUC over the last row</source>
<translation>Ganancia de AUC sobre la última fila</translation>
</message>
<message>
<source>Gain, low end</source>
<translation>Ganancia, límite inferior</translation>
</message>
<message>
<source>Gain, high end</source>
<translation>Ganancia, límite superior</translation>
</message>
<message>
<source>Share reached by later fires</source>
<translation>Parte alcanzada por incendios posteriores</translation>
</message>
<message>
<source>Weight in the test (km, or 1)</source>
<translation>Peso en la prueba (km, o 1)</translation>
</message>
<message>
<source>{name} is a total, and the test is per km. Choose ign_rate or loss_km.</source>
<translation>{name} es un total y la prueba es por km. Elija ign_rate o loss_km.</translation>
</message>
<message>
<source>Back-test against ignitions</source>
<translation>Prueba retrospectiva con igniciones</translation>
</message>
<message>
<source>Without dates in both fire layers, it cannot be checked that the test follows the history.</source>
<translation>Sin fechas en ambas capas de incendios, no se puede comprobar que la prueba sea posterior al historial.</translation>
</message>
<message>
<source>The test overlaps the history in time: {early:,} of the later fires ({span}) began by {day}, when the history ends. The scores may have seen them, and will look better than they are. Set START_DATE after that day.</source>
<translation>La prueba se solapa en el tiempo con el historial: {early:,} de los incendios posteriores ({span}) empezaron a más tardar el {day}, cuando termina el historial. Las puntuaciones pueden haberlos visto, y parecerán mejores de lo que son. Fije START_DATE después de ese día.</translation>
</message>
<message>
<source>Give either FIRES or IGNITIONS: fires that reach the lines, or that the lines start.</source>
<translation>Indique FIRES o IGNITIONS: incendios que alcanzan las líneas o que las líneas inician.</translation>
</message>
<message>
<source>{title} has no locations, and HISTORY needs them.</source>
<translation>{title} no tiene ubicaciones y HISTORY las necesita.</translation>
</message>
<message>
<source>{name} does worse than luck. Does a low value mean danger in it, as in a rank?</source>
<translation>{name} acierta menos que el azar. ¿Un valor bajo significa peligro en ese campo, como en una posición?</translation>
</message>
<message>
<source>% exposed</source>
<translation>% expuesto</translation>
</message>
<message>
<source>kernel density</source>
<translation>densidad de kernel</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/circuit_atlas.py</name>
<message>
<source>Prints a PDF with a map sheet for each circuit, the highest risk first.</source>
<translation>Imprime un PDF con una hoja de mapa por circuito, de mayor a menor riesgo.</translation>
</message>
<message>
<source>A sheet has a map over your background layers, the circuit's rank and the reasons for it, its customers and its planned work. Its highest-risk spans are numbered on the map, and listed with their coordinates. Circuits are ranked by total risk, as in 'Summarize risk by circuit'.</source>
<translation>Cada hoja tiene un mapa sobre sus capas de fondo, la posición del circuito y sus motivos, sus clientes y sus trabajos previstos. Los vanos de mayor riesgo se numeran en el mapa y se listan con sus coordenadas. Los circuitos se ordenan por riesgo total, como en 'Resumir el riesgo por circuito'.</translation>
</message>
<message>
<source>To change the paper, fonts or logo, save 'Template to edit', edit it in the layout designer, and choose it as the layout template. An atlas has at most 2,000 sheets.</source>
<translation>Para cambiar el papel, las fuentes o el logotipo, guarde 'Plantilla para editar', edítela en el diseñador de composiciones y elíjala como plantilla de composición. Un atlas tiene como máximo 2000 hojas.</translation>
</message>
<message>
<source>Layout templates</source>
<translation>Plantillas de composición</translation>
</message>
<message>
<source>Background layers</source>
<translation>Capas de fondo</translation>
</message>
<message>
<source>Roads, imagery or any other layers, drawn with their own styles. The first is on top.</source>
<translation>Carreteras, imágenes u otras capas, dibujadas con sus propios estilos. La primera queda encima.</translation>
</message>
<message>
<source>Circuits to print (0 for all)</source>
<translation>Circuitos que imprimir (0 para todos)</translation>
</message>
<message>
<source>Only this many, from the highest risk down.</source>
<translation>Solo esta cantidad, empezando por el de mayor riesgo.</translation>
</message>
<message>
<source>Add work sheets</source>
<translation>Añadir hojas de trabajo</translation>
</message>
<message>
<source>Zoomed sheets that list all the planned work of a circuit with more spans than its overview lists.</source>
<translation>Hojas ampliadas con todos los trabajos previstos de un circuito que tiene más vanos de los que lista su vista general.</translation>
</message>
<message>
<source>Layout template</source>
<translation>Plantilla de composición</translation>
</message>
<message>
<source>Your edited copy of the template. Left empty: the plugin's, for A4 paper.</source>
<translation>Su copia editada de la plantilla. Si se deja vacío: la del complemento, para papel A4.</translation>
</message>
<message>
<source>Circuit atlas</source>
<translation>Atlas de circuitos</translation>
</message>
<message>
<source>The sheets, the highest risk first.</source>
<translation>Las hojas, de mayor a menor riesgo.</translation>
</message>
<message>
<source>Sheet index</source>
<translation>Índice de hojas</translation>
</message>
<message>
<source>The outline of each sheet's map, with its circuit and page.</source>
<translation>El contorno del mapa de cada hoja, con su circuito y su página.</translation>
</message>
<message>
<source>Template to edit</source>
<translation>Plantilla para editar</translation>
</message>
<message>
<source>A copy of the template, to open in the layout designer.</source>
<translation>Una copia de la plantilla, para abrirla en el diseñador de composiciones.</translation>
</message>
<message>
<source>Sheets</source>
<translation>Hojas</translation>
</message>
<message>
<source>Print a circuit atlas</source>
<translation>Imprimir un atlas de circuitos</translation>
</message>
<message>
<source>Set TOP_COUNT to {count} or less, or select fewer assets.</source>
<translation>Ponga TOP_COUNT en {count} o menos, o seleccione menos activos.</translation>
</message>
<message>
<source>PDF files</source>
<translation>Archivos PDF</translation>
</message>
<message>
<source>sheets</source>
<translation>hojas</translation>
</message>
<message>
<source>Page</source>
<translation>Página</translation>
</message>
<message>
<source>Work sheet (0 is the overview)</source>
<translation>Hoja de trabajo (0 es la vista general)</translation>
</message>
<message>
<source>A layer of BACKGROUND could not be drawn on sheet {number}: {error}</source>
<translation>No se pudo dibujar una capa de BACKGROUND en la hoja {number}: {error}</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/custom_factor.py</name>
<message>
<source>Turns any field or raster into a factor from 0 to 1.</source>
<translation>Convierte cualquier campo o ráster en un factor de 0 a 1.</translation>
</message>
<message>
<source>Use it for wind, asset age, burn probability or whatever else you know. Then name the factor in a table of weights, or let 'Fit weights to later fires' weigh it.</source>
<translation>Úselo para el viento, la edad del activo, la probabilidad de quema o cualquier otro dato. Luego nombre el factor en una tabla de pesos, o deje que 'Ajustar pesos a incendios posteriores' lo pondere.</translation>
</message>
<message>
<source>Give the low and high values if scores must be comparable from run to run: otherwise the scale is that of these assets.</source>
<translation>Indique los valores bajo y alto si las puntuaciones deben ser comparables entre ejecuciones: si no, la escala es la de estos activos.</translation>
</message>
<message>
<source>Field</source>
<translation>Campo</translation>
</message>
<message>
<source>A numeric field, such as asset age.</source>
<translation>Un campo numérico, como la edad del activo.</translation>
</message>
<message>
<source>Raster</source>
<translation>Ráster</translation>
</message>
<message>
<source>In place of a field: wind speed or burn probability.</source>
<translation>En lugar de un campo: velocidad del viento o probabilidad de quema.</translation>
</message>
<message>
<source>Scaling</source>
<translation>Escala</translation>
</message>
<message>
<source>linear runs from the low value to the high one. percentile goes by rank, which suits very skewed values.</source>
<translation>linear va del valor bajo al alto. percentile va por posición, lo que conviene a valores muy sesgados.</translation>
</message>
<message>
<source>Low value</source>
<translation>Valor bajo</translation>
</message>
<message>
<source>The bottom of the linear scale. Left empty: the lowest found.</source>
<translation>El inicio de la escala lineal. Si se deja vacío: el menor encontrado.</translation>
</message>
<message>
<source>High value</source>
<translation>Valor alto</translation>
</message>
<message>
<source>The top of the linear scale. Left empty: the highest found.</source>
<translation>El final de la escala lineal. Si se deja vacío: el mayor encontrado.</translation>
</message>
<message>
<source>Low values are the dangerous ones</source>
<translation>Los valores bajos son los peligrosos</translation>
</message>
<message>
<source>As with year built, or fuel moisture.</source>
<translation>Como el año de construcción o la humedad del combustible.</translation>
</message>
<message>
<source>Raster radius (m)</source>
<translation>Radio en el ráster (m)</translation>
</message>
<message>
<source>The raster is averaged this far around.</source>
<translation>El ráster se promedia hasta esta distancia.</translation>
</message>
<message>
<source>Raster band</source>
<translation>Banda del ráster</translation>
</message>
<message>
<source>Counted from 1.</source>
<translation>Se cuenta desde 1.</translation>
</message>
<message>
<source>Factor from a field or raster</source>
<translation>Factor a partir de un campo o ráster</translation>
</message>
<message>
<source>Value behind {name}</source>
<translation>Valor de origen de {name}</translation>
</message>
<message>
<source>{title} has no geometry, so {raster} cannot be read at it. Choose a layer.</source>
<translation>{title} no tiene geometría, así que no se puede leer {raster} en ella. Elija una capa.</translation>
</message>
<message>
<source>Give either FIELD or RASTER, not both. Run this step again for a second factor.</source>
<translation>Indique FIELD o RASTER, no ambos. Ejecute este paso de nuevo para un segundo factor.</translation>
</message>
<message>
<source>LOW and HIGH belong to linear scaling. Clear them, or set SCALING to linear.</source>
<translation>LOW y HIGH son de la escala lineal. Bórrelos, o ponga SCALING en linear.</translation>
</message>
<message>
<source>{title}: {source} is empty in every row. Choose another field.</source>
<translation>{title}: {source} está vacío en todas las filas. Elija otro campo.</translation>
</message>
<message>
<source>The scale of {source} would run from {low:g} to {high:g}. Give a LOW below HIGH, with linear scaling. If low values are the dangerous ones, set INVERT.</source>
<translation>La escala de {source} iría de {low:g} a {high:g}. Indique un LOW menor que HIGH, con escala lineal. Si los valores bajos son los peligrosos, active INVERT.</translation>
</message>
<message>
<source>{name} is 0 at {safe:g} and 1 at {dangerous:g}.</source>
<translation>{name} vale 0 en {safe:g} y 1 en {dangerous:g}.</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/density_factor.py</name>
<message>
<source>Scores assets by how many events happened around them, the recent ones counting most.</source>
<translation>Puntúa los activos según cuántos eventos ocurrieron a su alrededor; los recientes cuentan más.</translation>
</message>
<message>
<source>Past ignitions from your own equipment say where the next will be far better than wildfire history does. The factor is 0.5 where events are as dense as around a typical one. Their sizes play no part.</source>
<translation>Las igniciones pasadas de sus propios equipos indican dónde será la próxima mucho mejor que el historial de incendios. El factor es 0.5 donde los eventos son tan densos como alrededor de uno típico. Su tamaño no influye.</translation>
</message>
<message>
<source>Events</source>
<translation>Eventos</translation>
</message>
<message>
<source>Your own ignitions or faults, or a record of large fires.</source>
<translation>Sus propias igniciones o fallas, o un registro de incendios grandes.</translation>
</message>
<message>
<source>Half-life (years)</source>
<translation>Semivida (años)</translation>
</message>
<message>
<source>An event this much older than the latest counts half. With 0, or with no dates, all count the same.</source>
<translation>Un evento anterior en este tiempo al más reciente cuenta la mitad. Con 0, o sin fechas, todos cuentan igual.</translation>
</message>
<message>
<source>Factor from past events</source>
<translation>Factor a partir de eventos pasados</translation>
</message>
<message>
<source>Reach of an event (km)</source>
<translation>Alcance de un evento (km)</translation>
</message>
<message>
<source>The standard deviation of the bell curve over which each event is spread.</source>
<translation>La desviación estándar de la campana sobre la que se reparte cada evento.</translation>
</message>
<message>
<source>Events per 1,000 km²</source>
<translation>Eventos por 1,000 km²</translation>
</message>
<message>
<source>{count:,} events, from {span}, count as {weight:,.1f} new ones.</source>
<translation>{count:,} eventos, de {span}, cuentan como {weight:,.1f} nuevos.</translation>
</message>
<message>
<source>{count:,} events count the same, whatever their age.</source>
<translation>{count:,} eventos cuentan igual, sea cual sea su antigüedad.</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/fit_weights.py</name>
<message>
<source>Learns factor weights from where later fires came.</source>
<translation>Aprende los pesos de los factores a partir de dónde ocurrieron incendios posteriores.</translation>
</message>
<message>
<source>Make the factors from fires up to some year, and give the fires after it here. The weights are those of a logistic regression, none negative, and sum to 1. They are judged only on blocks of the map that they were not fitted to.</source>
<translation>Calcule los factores con los incendios hasta cierto año, e indique aquí los posteriores. Los pesos son los de una regresión logística, ninguno es negativo y suman 1. Solo se evalúan en bloques del mapa a los que no se ajustaron.</translation>
</message>
<message>
<source>Keep the latest years out of this step if you want a fair back-test afterwards. Needs scikit-learn.</source>
<translation>Deje los últimos años fuera de este paso si quiere después una prueba retrospectiva justa. Necesita scikit-learn.</translation>
</message>
<message>
<source>fitted weights (held out)</source>
<translation>pesos ajustados (bloques reservados)</translation>
</message>
<message>
<source>equal weights</source>
<translation>pesos iguales</translation>
</message>
<message>
<source>Factors</source>
<translation>Factores</translation>
</message>
<message>
<source>Fields from 0 to 1, made without the later fires, such as f_hist and f_terr.</source>
<translation>Campos de 0 a 1, calculados sin los incendios posteriores, como f_hist y f_terr.</translation>
</message>
<message>
<source>Fitted weights</source>
<translation>Pesos ajustados</translation>
</message>
<message>
<source>A table of factor and weight, as 'Risk score' takes it.</source>
<translation>Una tabla de factor y weight, tal como la recibe 'Puntuación de riesgo'.</translation>
</message>
<message>
<source>AUC on held-out blocks</source>
<translation>AUC en los bloques reservados</translation>
</message>
<message>
<source>Share of exposure in the top fifth, on held-out blocks</source>
<translation>Parte de la exposición en el quinto superior, en los bloques reservados</translation>
</message>
<message>
<source>Fit weights to later fires</source>
<translation>Ajustar pesos a incendios posteriores</translation>
</message>
<message>
<source>The blocks were dealt into {folds} folds. Each fold was scored with weights fitted to the others, less all that lies within {radius_km:g} km of it. The weights below use all the folds. A weight that varies widely between folds is not well known.</source>
<translation>Los bloques se repartieron en {folds} particiones. Cada partición se puntuó con pesos ajustados a las demás, sin lo que queda a menos de {radius_km:g} km de ella. Los pesos de abajo usan todas las particiones. Un peso que varía mucho entre particiones no se conoce bien.</translation>
</message>
<message>
<source>Held-out AUC {auc:.3f}; equal weights give {equal_auc:.3f}.</source>
<translation>AUC en los bloques reservados: {auc:.3f}; con pesos iguales: {equal_auc:.3f}.</translation>
</message>
<message>
<source>Active fire proximity describes one day, and says little of later years.</source>
<translation>La proximidad a incendios activos describe un solo día, y dice poco de los años posteriores.</translation>
</message>
<message>
<source>None of {factors} is higher where the later fires came, so there are no weights to give. Check that 1 means dangerous in each, or try other factors.</source>
<translation>Ninguno de {factors} es mayor donde ocurrieron los incendios posteriores, así que no hay pesos que dar. Revise que 1 signifique peligroso en cada uno, o pruebe otros factores.</translation>
</message>
<message>
<source>{name} gets no weight: beside the other factors, it does not rise with exposure.</source>
<translation>{name} no recibe peso: junto a los demás factores, no aumenta con la exposición.</translation>
</message>
<message>
<source>{name} alone</source>
<translation>solo {name}</translation>
</message>
<message>
<source>Lowest in a fold</source>
<translation>Mínimo en una partición</translation>
</message>
<message>
<source>Highest in a fold</source>
<translation>Máximo en una partición</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/ignition_forecast.py</name>
<message>
<source>Forecasts how many fires your equipment starts on each day, from the season and the weather.</source>
<translation>Pronostica cuántos incendios inician sus equipos cada día, a partir de la época del año y del tiempo.</translation>
</message>
<message>
<source>It is trained on the days that the ignition record and the past weather share. With assets from 'Ignition rate', it also divides each day's ignitions among them. It says nothing of how large a fire becomes.</source>
<translation>Se entrena con los días comunes al registro de igniciones y a los datos meteorológicos pasados. Con activos de 'Tasa de ignición', también reparte entre ellos las igniciones de cada día. No dice nada del tamaño que alcanza un incendio.</translation>
</message>
<message>
<source>Hourly or daily wind, temperature, humidity and rain in the years of the ignitions, at one station or many.</source>
<translation>Viento, temperatura, humedad y lluvia, horarios o diarios, de los años de las igniciones, en una o varias estaciones.</translation>
</message>
<message>
<source>Forecast weather</source>
<translation>Pronóstico meteorológico</translation>
</message>
<message>
<source>The same quantities for the days to forecast, at the same stations.</source>
<translation>Las mismas variables para los días que se pronostican, en las mismas estaciones.</translation>
</message>
<message>
<source>Ignitions per day</source>
<translation>Igniciones por día</translation>
</message>
<message>
<source>One row per day, with date and ign_count.</source>
<translation>Una fila por día, con date e ign_count.</translation>
</message>
<message>
<source>Ignitions per asset and day</source>
<translation>Igniciones por activo y día</translation>
</message>
<message>
<source>Each asset once per day, with date and ign_count.</source>
<translation>Cada activo una vez por día, con date e ign_count.</translation>
</message>
<message>
<source>Expected ignitions in all days</source>
<translation>Igniciones esperadas en todos los días</translation>
</message>
<message>
<source>Ignition forecast</source>
<translation>Pronóstico de igniciones</translation>
</message>
<message>
<source>The model misses the worst wind days, so it is no criterion for a shutoff.</source>
<translation>El modelo subestima los peores días de viento, así que no es un criterio para un corte preventivo.</translation>
</message>
<message>
<source>The model is trained on {count:,} ignitions in {days:,} days, from {first} to {last}.</source>
<translation>El modelo se entrena con {count:,} igniciones en {days:,} días, del {first} al {last}.</translation>
</message>
<message>
<source>Height of the forecast wind</source>
<translation>Altura del viento pronosticado</translation>
</message>
<message>
<source>The output of ignitionrate, for a forecast per asset.</source>
<translation>La salida de ignitionrate, para un pronóstico por activo.</translation>
</message>
<message>
<source>{title}: {count:,} stations are not in the past weather, and are compared with its nearest station. If they are windier or drier than it, the forecast is too high.</source>
<translation>{title}: {count:,} estaciones no están en los datos pasados, y se comparan con la más cercana de estos. Si son más ventosas o secas que ella, el pronóstico es demasiado alto.</translation>
</message>
<message>
<source>no weather on that day</source>
<translation>sin datos meteorológicos ese día</translation>
</message>
<message>
<source>Days without a forecast, as their weather is missing or incomplete</source>
<translation>Días sin pronóstico, porque sus datos meteorológicos faltan o están incompletos</translation>
</message>
<message>
<source>Days without a forecast, as no training day is in their season</source>
<translation>Días sin pronóstico, porque ningún día de entrenamiento es de su época del año</translation>
</message>
<message>
<source>Days drier or windier than any in training, whose forecast is an extrapolation</source>
<translation>Días más secos o ventosos que cualquiera del entrenamiento, cuyo pronóstico es una extrapolación</translation>
</message>
<message>
<source>Days that were also used in training, and so are no test of the model</source>
<translation>Días que también se usaron en el entrenamiento, y que por tanto no ponen a prueba el modelo</translation>
</message>
<message>
<source>no ignition rate</source>
<translation>sin tasa de ignición</translation>
</message>
<message>
<source>{title} accounts for {percent:.1f} % of the record's yearly ignitions, and gets that part of each day's.</source>
<translation>{title} supone el {percent:.1f} % de las igniciones anuales del registro, y recibe esa parte de las de cada día.</translation>
</message>
<message>
<source>Forecast fewer days or assets.</source>
<translation>Pronostique menos días o activos.</translation>
</message>
<message>
<source>Expected ignitions on the day</source>
<translation>Igniciones esperadas en el día</translation>
</message>
<message>
<source>Mean ignitions per day in that season</source>
<translation>Media de igniciones por día en esa época</translation>
</message>
<message>
<source>Percentile among the training days</source>
<translation>Percentil entre los días de entrenamiento</translation>
</message>
<message>
<source>{title} gives only years, and a forecast needs days.</source>
<translation>{title} solo indica años, y un pronóstico necesita días.</translation>
</message>
<message>
<source>A weather table has no rain_mm, so the model leaves out the Fire Weather Index.</source>
<translation>Una tabla meteorológica no tiene rain_mm, así que el modelo omite el FWI.</translation>
</message>
<message>
<source>{title} and the ignition record ({first} to {last}) share {days:,} days with {count:,} ignitions. Training needs at least {min_days} days and {min_count} ignitions.</source>
<translation>{title} y el registro de igniciones (del {first} al {last}) comparten {days:,} días con {count:,} igniciones. El entrenamiento necesita al menos {min_days} días y {min_count} igniciones.</translation>
</message>
<message>
<source>{title} needs the field ign_year, or lines with ign_rate. Run ignitionrate on it.</source>
<translation>{title} necesita el campo ign_year, o líneas con ign_rate. Ejecute antes ignitionrate.</translation>
</message>
<message>
<source>{title}: the station '{name}' is not in the past weather. Use the same names in the column station, or give both tables locations.</source>
<translation>{title}: la estación '{name}' no está en los datos pasados. Use los mismos nombres en la columna station, o dé ubicaciones a ambas tablas.</translation>
</message>
<message>
<source>A forecast per asset needs both INPUT and ASSETS.</source>
<translation>Un pronóstico por activo necesita tanto INPUT como ASSETS.</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/ignition_rate.py</name>
<message>
<source>Estimates how often each line starts a fire, in ignitions per km of overhead line per year.</source>
<translation>Estima con qué frecuencia inicia un incendio cada línea, en igniciones por km de línea aérea y año.</translation>
</message>
<message>
<source>The rate comes from your ignition record: the asset's own ignitions, those of the lines within about 20 km, and any covariates that you choose. Underground line gets 0. Without a record, every km gets the default rate.</source>
<translation>La tasa procede de su registro de igniciones: las del propio activo, las de las líneas a unos 20 km y las covariables que elija. Las líneas subterráneas reciben 0. Sin registro, cada km recibe la tasa predeterminada.</translation>
</message>
<message>
<source>This is not the risk that a fire reaches the line. To weigh each ignition by what it would burn, run 'Ignition consequence' and then 'Ignition risk'.</source>
<translation>No es el riesgo de que un incendio alcance la línea. Para ponderar cada ignición por lo que quemaría, ejecute 'Consecuencia de una ignición' y después 'Riesgo de ignición'.</translation>
</message>
<message>
<source>Default rate (per km per year)</source>
<translation>Tasa predeterminada (por km y año)</translation>
</message>
<message>
<source>Used only without an ignition record. The default is that of PG&amp;E's distribution lines from 2015 to 2020.</source>
<translation>Solo se usa sin registro de igniciones. El valor predeterminado es el de las líneas de distribución de PG&amp;E de 2015 a 2020.</translation>
</message>
<message>
<source>Ignition rates</source>
<translation>Tasas de ignición</translation>
</message>
<message>
<source>The assets, with the fires that each is expected to start.</source>
<translation>Los activos, con los incendios que se espera que inicie cada uno.</translation>
</message>
<message>
<source>Ignition rates by cause</source>
<translation>Tasas de ignición por causa</translation>
</message>
<message>
<source>One row for each overhead asset and cause.</source>
<translation>Una fila por cada activo aéreo y causa.</translation>
</message>
<message>
<source>Expected ignitions per year</source>
<translation>Igniciones esperadas por año</translation>
</message>
<message>
<source>Ignition rate (the line starts a fire)</source>
<translation>Tasa de ignición (la línea inicia un incendio)</translation>
</message>
<message>
<source>ignitions per 1,000 km per year</source>
<translation>igniciones por 1000 km y año</translation>
</message>
<message>
<source>There is no ignition record, so every overhead km gets {rate:g} ignitions per year (DEFAULT_RATE), and no covariate is used. Your own rate may differ severalfold: give IGNITIONS.</source>
<translation>No hay registro de igniciones, así que cada km aéreo recibe {rate:g} igniciones por año (DEFAULT_RATE) y no se usa ninguna covariable. Su tasa puede ser varias veces mayor o menor: indique IGNITIONS.</translation>
</message>
<message>
<source>The result</source>
<translation>El resultado</translation>
</message>
<message>
<source>Leave BY_CAUSE empty, or run it in parts.</source>
<translation>Deje BY_CAUSE vacío o ejecútelo por partes.</translation>
</message>
<message>
<source>Cause</source>
<translation>Causa</translation>
</message>
<message>
<source>Share of the asset's ignitions</source>
<translation>Proporción de las igniciones del activo</translation>
</message>
<message>
<source>Ignition rates: how often the lines start fires</source>
<translation>Tasas de ignición: con qué frecuencia inician incendios las líneas</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/ignition_risk.py</name>
<message>
<source>Multiplies each line's ignition rate by its consequence, giving expected hectares or structures per year.</source>
<translation>Multiplica la tasa de ignición de cada línea por su consecuencia y da las hectáreas o estructuras esperadas por año.</translation>
</message>
<message>
<source>Run 'Ignition rate' and 'Ignition consequence' first, in either order. The summary by circuit, the hardening plan and the shutoff plan then use this risk.</source>
<translation>Ejecute antes 'Tasa de ignición' y 'Consecuencia de una ignición', en cualquier orden. El resumen por circuito, el plan de refuerzo y el plan de corte usan entonces este riesgo.</translation>
</message>
<message>
<source>Every ignition counts as a fire that spreads in the weather of the consequence, with no suppression. Most real ones stay small, so the total overstates the loss. Use it to compare lines and plans.</source>
<translation>Cada ignición cuenta como un incendio que se propaga con el tiempo atmosférico de la consecuencia, sin extinción. La mayoría de las reales quedan pequeñas, así que el total sobrestima la pérdida. Úselo para comparar líneas y planes.</translation>
</message>
<message>
<source>The loss from one ignition: burn_ha or burn_ac for area, burn_bldg for structures, or burn_value.</source>
<translation>La pérdida por una ignición: burn_ha o burn_ac para superficie, burn_bldg para edificaciones, o burn_value.</translation>
</message>
<message>
<source>How reports name it, such as people. Left empty: ha, acres or structures, or else the field's name.</source>
<translation>Cómo la nombran los informes, por ejemplo personas. Si se deja vacío: ha, acres o structures, o si no, el nombre del campo.</translation>
</message>
<message>
<source>Ignition risk</source>
<translation>Riesgo de ignición</translation>
</message>
<message>
<source>The assets, with the expected loss from the fires that they start.</source>
<translation>Los activos, con la pérdida esperada por los incendios que inician.</translation>
</message>
<message>
<source>Ignition risk (expected loss per year)</source>
<translation>Riesgo de ignición (pérdida esperada por año)</translation>
</message>
<message>
<source>{unit} per 1,000 km per year</source>
<translation>{unit} por 1000 km y año</translation>
</message>
<message>
<source>A rate is per km, and {title} has no lengths. Run ignitionrate on it first.</source>
<translation>Una tasa es por km y {title} no tiene longitudes. Ejecute antes ignitionrate.</translation>
</message>
<message>
<source>{title} has no field '{name}'. Run {algorithm} on it first.</source>
<translation>{title} no tiene el campo '{name}'. Ejecute antes {algorithm}.</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/mitigation/areas.py</name>
<message>
<source>heightened risk, mostly in a tier</source>
<translation>riesgo elevado, sobre todo en un nivel</translation>
</message>
<message>
<source>heightened risk, mostly outside</source>
<translation>riesgo elevado, sobre todo fuera</translation>
</message>
<message>
<source>The land within {radius} of the {fraction:.1%} of the overhead line that has the highest risk per length.</source>
<translation>El terreno a menos de {radius} del {fraction:.1%} de la línea aérea con mayor riesgo por longitud.</translation>
</message>
<message>
<source>Areas of heightened risk</source>
<translation>Áreas de riesgo elevado</translation>
</message>
<message>
<source>Main circuit</source>
<translation>Circuito principal</translation>
</message>
<message>
<source>Circuits</source>
<translation>Circuitos</translation>
</message>
<message>
<source>Length (km)</source>
<translation>Longitud (km)</translation>
</message>
<message>
<source>Length (miles)</source>
<translation>Longitud (millas)</translation>
</message>
<message>
<source>Outside all tiers (km)</source>
<translation>Fuera de todos los niveles (km)</translation>
</message>
<message>
<source>Outside all tiers (miles)</source>
<translation>Fuera de todos los niveles (millas)</translation>
</message>
<message>
<source>Area (ha)</source>
<translation>Superficie (ha)</translation>
</message>
<message>
<source>Total risk</source>
<translation>Riesgo total</translation>
</message>
<message>
<source>Share of all risk</source>
<translation>Parte del riesgo total</translation>
</message>
<message>
<source>Location</source>
<translation>Ubicación</translation>
</message>
<message>
<source>Line of heightened risk</source>
<translation>Línea de riesgo elevado</translation>
</message>
<message>
<source>Area ({unit})</source>
<translation>Superficie ({unit})</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/mitigation/change_sheets.py</name>
<message>
<source>Since the run of {created}. A change can come from work, from new data or from other settings.</source>
<translation>Desde la ejecución de {created}. Un cambio puede deberse a trabajos, a datos nuevos o a otros ajustes.</translation>
</message>
<message>
<source>Change by circuit</source>
<translation>Cambio por circuito</translation>
</message>
<message>
<source>The largest change is first.</source>
<translation>El mayor cambio va primero.</translation>
</message>
<message>
<source>PREVIOUS measures risk as {previous}, and this run as {current}, so only lengths are compared.</source>
<translation>PREVIOUS mide el riesgo como {previous} y esta ejecución como {current}, así que solo se comparan las longitudes.</translation>
</message>
<message>
<source>Change by tier</source>
<translation>Cambio por nivel</translation>
</message>
<message>
<source>PREVIOUS takes circuits from '{previous}', and this run from '{current}', so they are not compared.</source>
<translation>PREVIOUS toma los circuitos de '{previous}' y esta ejecución de '{current}', así que no se comparan.</translation>
</message>
<message>
<source>Tier</source>
<translation>Nivel</translation>
</message>
<message>
<source>Status</source>
<translation>Estado</translation>
</message>
<message>
<source>Previous line</source>
<translation>Línea anterior</translation>
</message>
<message>
<source>Current line</source>
<translation>Línea actual</translation>
</message>
<message>
<source>Change in line</source>
<translation>Cambio de línea</translation>
</message>
<message>
<source>Previous risk</source>
<translation>Riesgo anterior</translation>
</message>
<message>
<source>Current risk</source>
<translation>Riesgo actual</translation>
</message>
<message>
<source>Change in risk</source>
<translation>Cambio de riesgo</translation>
</message>
<message>
<source>Only one of PREVIOUS and this run has TIERS, so tiers are not compared.</source>
<translation>TIERS solo figura en PREVIOUS o en esta ejecución, así que los niveles no se comparan.</translation>
</message>
<message>
<source>Previous rank</source>
<translation>Puesto anterior</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/mitigation/columns.py</name>
<message>
<source>Outside all tiers</source>
<translation>Fuera de todos los niveles</translation>
</message>
<message>
<source>Overhead line</source>
<translation>Línea aérea</translation>
</message>
<message>
<source>Total</source>
<translation>Total</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/mitigation/documents.py</name>
<message>
<source>These tables follow no regulator's format, and make no claim of compliance.</source>
<translation>Estas tablas no siguen el formato de ningún regulador ni declaran cumplimiento alguno.</translation>
</message>
<message>
<source>Lengths are on the ellipsoid, and count each feature once. {length:,.2f} {unit} of underground line are left out of every length and of the risk.</source>
<translation>Las longitudes se miden sobre el elipsoide y cuentan cada objeto una vez. Se excluyen {length:,.2f} {unit} de línea subterránea de todas las longitudes y del riesgo.</translation>
</message>
<message>
<source>Lengths are on the ellipsoid, and count each feature once. No line is marked as underground.</source>
<translation>Las longitudes se miden sobre el elipsoide y cuentan cada objeto una vez. Ninguna línea figura como subterránea.</translation>
</message>
<message>
<source>Kind</source>
<translation>Tipo</translation>
</message>
<message>
<source>overhead line</source>
<translation>línea aérea</translation>
</message>
<message>
<source>The areas of heightened risk. The numbers are the ranks of the first ten.</source>
<translation>Las áreas de riesgo elevado. Los números son los puestos de las diez primeras.</translation>
</message>
<message>
<source>Created</source>
<translation>Creado</translation>
</message>
<message>
<source>of overhead line</source>
<translation>de línea aérea</translation>
</message>
<message>
<source>of the risk is on the line of heightened risk</source>
<translation>del riesgo está en la línea de riesgo elevado</translation>
</message>
<message>
<source>in the tiers</source>
<translation>en los niveles</translation>
</message>
<message>
<source>of heightened risk outside all tiers</source>
<translation>de riesgo elevado fuera de todos los niveles</translation>
</message>
<message>
<source>These are the first {count} of the {total:,} rows in the workbook. The total is of all rows.</source>
<translation>Estas son las primeras {count} de las {total:,} filas del libro. El total es de todas las filas.</translation>
</message>
<message>
<source>Note</source>
<translation>Nota</translation>
</message>
<message>
<source>Sheet</source>
<translation>Hoja</translation>
</message>
<message>
<source>Warning</source>
<translation>Advertencia</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/mitigation/line_sheets.py</name>
<message>
<source>Lines are split at the boundaries. Line in several tiers counts once, in the highest.</source>
<translation>Las líneas se dividen en los límites. La línea en varios niveles cuenta una vez, en el más alto.</translation>
</message>
<message>
<source>The circuits with the most risk in total. A long circuit can lead with a low risk per length.</source>
<translation>Los circuitos con más riesgo total. Un circuito largo puede encabezar la lista con poco riesgo por longitud.</translation>
</message>
<message>
<source>Overhead line by tier</source>
<translation>Línea aérea por nivel</translation>
</message>
<message>
<source>Overhead line by circuit</source>
<translation>Línea aérea por circuito</translation>
</message>
<message>
<source>Every circuit, in order of its total risk.</source>
<translation>Todos los circuitos, por orden de riesgo total.</translation>
</message>
<message>
<source>Top circuits</source>
<translation>Circuitos de mayor riesgo</translation>
</message>
<message>
<source>Share of the length</source>
<translation>Parte de la longitud</translation>
</message>
<message>
<source>Without a score</source>
<translation>Sin puntuación</translation>
</message>
<message>
<source>Risk per {unit}</source>
<translation>Riesgo por {unit}</translation>
</message>
<message>
<source>Risk removed</source>
<translation>Riesgo eliminado</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/mitigation/snapshot.py</name>
<message>
<source>Snapshot</source>
<translation>Instantánea</translation>
</message>
<message>
<source>A later run reads this sheet as PREVIOUS. Do not edit it.</source>
<translation>Una ejecución posterior lee esta hoja como PREVIOUS. No la modifique.</translation>
</message>
<message>
<source>PREVIOUS must be an .xlsx workbook of mitigationplan with its sheet 'snapshot' unchanged, but {name} has: {actual}</source>
<translation>PREVIOUS debe ser un libro .xlsx de mitigationplan con su hoja 'snapshot' sin cambios, pero {name} tiene: {actual}</translation>
</message>
<message>
<source>PREVIOUS: {name} has the format version '{actual}', and this release reads {expected}. Update the plugin.</source>
<translation>PREVIOUS: {name} tiene la versión de formato '{actual}', y esta versión lee la {expected}. Actualice el complemento.</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/mitigation/study.py</name>
<message>
<source>Lines with the same value form one circuit.</source>
<translation>Las líneas con el mismo valor forman un circuito.</translation>
</message>
<message>
<source>Ranked lines</source>
<translation>Líneas clasificadas</translation>
</message>
<message>
<source>Lines or segments with a wildfire score or an ignition risk.</source>
<translation>Líneas o segmentos con una puntuación de incendio o un riesgo de ignición.</translation>
</message>
<message>
<source>Risk (relative)</source>
<translation>Riesgo (relativo)</translation>
</message>
<message>
<source>Risk here is {basis} × km, in the unit of those fields.</source>
<translation>Aquí el riesgo es {basis} × km, en la unidad de esos campos.</translation>
</message>
<message>
<source>circuits</source>
<translation>circuitos</translation>
</message>
<message>
<source>Choose another GROUP_FIELD.</source>
<translation>Elija otro GROUP_FIELD.</translation>
</message>
<message>
<source>Ignition risk ({unit} per year)</source>
<translation>Riesgo de ignición ({unit} por año)</translation>
</message>
<message>
<source>Exposure (relative)</source>
<translation>Exposición (relativa)</translation>
</message>
<message>
<source>Risk here is that the line starts a fire: {basis} × overhead km, in {unit} per year. It does not cover fires that reach the line.</source>
<translation>Aquí el riesgo es que la línea inicie un incendio: {basis} × km aéreos, en {unit} por año. No abarca los incendios que alcanzan la línea.</translation>
</message>
<message>
<source>Risk here is that a fire reaches the line: {basis} × km. It is relative, is not an expected loss, and says nothing of where lines start fires.</source>
<translation>Aquí el riesgo es que un incendio alcance la línea: {basis} × km. Es relativo, no es una pérdida esperada y no dice dónde inician incendios las líneas.</translation>
</message>
<message>
<source>{title} has no overhead line with a risk above 0. Check OVERHEAD and RISK_FIELD.</source>
<translation>{title} no tiene línea aérea con un riesgo mayor que 0. Revise OVERHEAD y RISK_FIELD.</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/mitigation/work_sheets.py</name>
<message>
<source>Risk removed is in the unit of the risk, and rests on the effectiveness of each measure.</source>
<translation>El riesgo eliminado está en la unidad del riesgo y depende de la eficacia de cada medida.</translation>
</message>
<message>
<source>Costs are those of the work list, with any recurring cost at its present value.</source>
<translation>Los costos son los de la lista de trabajos, con los costos recurrentes a su valor presente.</translation>
</message>
<message>
<source>The planned shutoff, which is no record of a real one. A customer counts once in each event.</source>
<translation>El corte planificado, que no es el registro de uno real. Un cliente cuenta una vez en cada evento.</translation>
</message>
<message>
<source>{title}: '{name}' is missing, or names circuits that INPUT lacks, so the top circuits show no work.</source>
<translation>{title}: falta '{name}', o nombra circuitos que INPUT no tiene, así que los circuitos de mayor riesgo no muestran trabajos.</translation>
</message>
<message>
<source>Year of the plan</source>
<translation>Año del plan</translation>
</message>
<message>
<source>What each year's work avoids in every later year, if the past weather recurs.</source>
<translation>Lo que evitan los trabajos de cada año en cada año posterior, si se repite el tiempo pasado.</translation>
</message>
<message>
<source>Shutoff impacts by feeder</source>
<translation>Impactos del corte por alimentador</translation>
</message>
<message>
<source>Cumulative share of all risk removed</source>
<translation>Parte acumulada del riesgo total eliminada</translation>
</message>
<message>
<source>Risk remaining</source>
<translation>Riesgo restante</translation>
</message>
<message>
<source>Work and risk removed by year</source>
<translation>Trabajos y riesgo eliminado por año</translation>
</message>
<message>
<source>Work by year and measure</source>
<translation>Trabajos por año y medida</translation>
</message>
<message>
<source>Jobs</source>
<translation>Trabajos</translation>
</message>
<message>
<source>Cost</source>
<translation>Costo</translation>
</message>
<message>
<source>Feeder</source>
<translation>Alimentador</translation>
</message>
<message>
<source>Customers de-energized</source>
<translation>Clientes desenergizados</translation>
</message>
<message>
<source>Critical customers de-energized</source>
<translation>Clientes críticos desenergizados</translation>
</message>
<message>
<source>Customers whose supply is shut off upstream</source>
<translation>Clientes cuyo suministro se corta aguas arriba</translation>
</message>
<message>
<source>Customer-hours de-energized</source>
<translation>Horas-cliente sin energía</translation>
</message>
<message>
<source>Most hours for one customer</source>
<translation>Máximo de horas de un cliente</translation>
</message>
<message>
<source>Customer-hours of shutoff avoided per year</source>
<translation>Horas-cliente de corte evitadas por año</translation>
</message>
<message>
<source>Shutoff hours avoided</source>
<translation>Horas de corte evitadas</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/mitigation_plan.py</name>
<message>
<source>Writes the tables that a wildfire mitigation plan needs, as one workbook and a report.</source>
<translation>Escribe las tablas que necesita un plan de mitigación de incendios, en un libro y un informe.</translation>
</message>
<message>
<source>From ranked lines it gives the areas of heightened risk, the top circuits, and the overhead length by circuit and by tier. A work list adds the work and the risk removed by year, a shutoff plan adds its impacts, and an earlier workbook adds what has changed.</source>
<translation>A partir de líneas clasificadas da las áreas de riesgo elevado, los circuitos de mayor riesgo y la longitud aérea por circuito y por nivel. Una lista de trabajos añade los trabajos y el riesgo eliminado por año, un plan de corte añade sus impactos y un libro anterior añade lo que ha cambiado.</translation>
</message>
<message>
<source>One run uses one kind of risk: that a fire reaches the line, or that the line starts a fire. Underground line is left out.</source>
<translation>Cada ejecución usa un solo tipo de riesgo: que un incendio alcance la línea, o que la línea inicie un incendio. La línea subterránea se excluye.</translation>
</message>
<message>
<source>The tables follow no regulator's format. Needs openpyxl.</source>
<translation>Las tablas no siguen el formato de ningún regulador. Necesita openpyxl.</translation>
</message>
<message>
<source>Excel workbooks</source>
<translation>Libros de Excel</translation>
</message>
<message>
<source>Previous workbook</source>
<translation>Libro anterior</translation>
</message>
<message>
<source>The workbook of an earlier run, to list what has changed since.</source>
<translation>El libro de una ejecución anterior, para enumerar lo que ha cambiado desde entonces.</translation>
</message>
<message>
<source>Line of heightened risk (%)</source>
<translation>Línea de riesgo elevado (%)</translation>
</message>
<message>
<source>This share of the scored overhead length, with the highest risk per km, forms the areas.</source>
<translation>Esta parte de la longitud aérea con puntuación, la de mayor riesgo por km, forma las áreas.</translation>
</message>
<message>
<source>Reach of an area (m)</source>
<translation>Alcance de un área (m)</translation>
</message>
<message>
<source>An area reaches this far from its line. Areas that touch are merged.</source>
<translation>Un área llega hasta esta distancia de su línea. Las áreas que se tocan se unen.</translation>
</message>
<message>
<source>The number of circuits in that table.</source>
<translation>El número de circuitos de esa tabla.</translation>
</message>
<message>
<source>Workbook</source>
<translation>Libro</translation>
</message>
<message>
<source>The tables, one on each sheet.</source>
<translation>Las tablas, una en cada hoja.</translation>
</message>
<message>
<source>One polygon for each area, the highest risk first.</source>
<translation>Un polígono por área, primero el de mayor riesgo.</translation>
</message>
<message>
<source>Tables for a mitigation plan</source>
<translation>Tablas para un plan de mitigación</translation>
</message>
<message>
<source>Writing an Excel workbook</source>
<translation>Escribir un libro de Excel</translation>
</message>
<message>
<source>{title} has no rows, so the plan shows no work.</source>
<translation>{title} no tiene filas, así que el plan no muestra trabajos.</translation>
</message>
<message>
<source>metric: km and hectares. us: miles and acres.</source>
<translation>metric: km y hectáreas. us: millas y acres.</translation>
</message>
<message>
<source>OUTPUT must end in .xlsx, but is '{name}'.</source>
<translation>OUTPUT debe terminar en .xlsx, pero es '{name}'.</translation>
</message>
<message>
<source>All overhead line has the same risk per km, so no area has a heightened risk.</source>
<translation>Toda la línea aérea tiene el mismo riesgo por km, así que ningún área tiene un riesgo elevado.</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/outputs/factors.py</name>
<message>
<source>Assets with the factor</source>
<translation>Activos con el factor</translation>
</message>
<message>
<source>The assets, with the factor and the value behind it.</source>
<translation>Los activos, con el factor y su valor de origen.</translation>
</message>
<message>
<source>The factor counts once a table of weights names it. Up to 8 characters suit a shapefile.</source>
<translation>El factor cuenta cuando una tabla de pesos lo nombra. Hasta 8 caracteres sirven para un shapefile.</translation>
</message>
<message>
<source>Name of the factor</source>
<translation>Nombre del factor</translation>
</message>
<message>
<source>{title} has no data at {unknown:,} assets, whose factor is NULL.</source>
<translation>{title} no tiene datos en {unknown:,} activos, cuyo factor es NULL.</translation>
</message>
<message>
<source>a letter and then letters, digits or _, such as f_wind</source>
<translation>una letra seguida de letras, dígitos o _, como f_wind</translation>
</message>
<message>
<source>Factor {name}</source>
<translation>Factor {name}</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/outputs/ignition_backtest.py</name>
<message>
<source>Later ignitions</source>
<translation>Igniciones posteriores</translation>
</message>
<message>
<source>Instead of later fires: the fires that your equipment started after everything the scores rest on.</source>
<translation>En lugar de incendios posteriores: los que iniciaron sus equipos después de todo aquello en que se basan las puntuaciones.</translation>
</message>
<message>
<source>Ignitions' date field</source>
<translation>Campo de fecha de las igniciones</translation>
</message>
<message>
<source>AUC for whether an asset had an ignition</source>
<translation>AUC de si un activo tuvo una ignición</translation>
</message>
<message>
<source>MIN_ACRES applies only to FIRES. Set it to 0, and filter IGNITIONS instead.</source>
<translation>MIN_ACRES solo se aplica a FIRES. Póngalo en 0 y filtre IGNITIONS.</translation>
</message>
<message>
<source>No ignition of {title} is on an asset that has every score.</source>
<translation>Ninguna ignición de {title} está en un activo que tenga todas las puntuaciones.</translation>
</message>
<message>
<source>Ignitions lie in only {count} blocks, so the intervals are unsure. Lower BLOCK_KM.</source>
<translation>Las igniciones están en solo {count} bloques, así que los intervalos son inciertos. Reduzca BLOCK_KM.</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/outputs/work_list.py</name>
<message>
<source>Cumulative customer-hours of shutoff avoided per year</source>
<translation>Horas-cliente de corte evitadas por año, acumuladas</translation>
</message>
<message>
<source>Priority</source>
<translation>Prioridad</translation>
</message>
<message>
<source>Risk before</source>
<translation>Riesgo previo</translation>
</message>
<message>
<source>Risk removed per million spent</source>
<translation>Riesgo eliminado por millón gastado</translation>
</message>
<message>
<source>Cumulative cost</source>
<translation>Costo acumulado</translation>
</message>
<message>
<source>Longitude of the middle</source>
<translation>Longitud del punto medio</translation>
</message>
<message>
<source>Latitude of the middle</source>
<translation>Latitud del punto medio</translation>
</message>
<message>
<source>Job number</source>
<translation>Número de trabajo</translation>
</message>
<message>
<source>Recurring cost per year</source>
<translation>Costo recurrente por año</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/plan_hardening.py</name>
<message>
<source>Chooses the work that removes the most risk within a budget.</source>
<translation>Elige los trabajos que eliminan más riesgo dentro de un presupuesto.</translation>
</message>
<message>
<source>Each segment gets at most one measure. Its risk is its score times its length, and times its consequence if you give one. A measure costs so much per km, and removes a share of that risk.</source>
<translation>Cada tramo recibe como máximo una medida. Su riesgo es su puntuación por su longitud, y por su consecuencia si usted la indica. Una medida cuesta un tanto por km, y elimina una parte de ese riesgo.</translation>
</message>
<message>
<source>Segments that are already underground or covered get no work. A very short segment is treated only together with an adjacent one.</source>
<translation>Los tramos que ya son subterráneos o de conductor cubierto no reciben trabajos. Un tramo muy corto solo se trata junto con uno contiguo.</translation>
</message>
<message>
<source>A measure may also cost so much per pole or other unit, have a recurring cost, or suit only some segments. With yearly budgets, each job gets its year.</source>
<translation>Una medida también puede tener un costo por poste u otra unidad, tener un costo recurrente o servir solo para algunos tramos. Con presupuestos anuales, cada trabajo recibe su año.</translation>
</message>
<message>
<source>On distribution feeders, give the sources and devices, and each section is treated as a whole. With customers and past weather too, the run counts the shutoff hours that the plan avoids.</source>
<translation>En alimentadores de distribución, indique las fuentes y los dispositivos, y cada sección se trata entera. Si indica además los clientes y los datos meteorológicos pasados, la ejecución cuenta las horas de corte que evita el plan.</translation>
</message>
<message>
<source>The run states how far from the best possible plan its own can be. Needs highspy.</source>
<translation>La ejecución indica cuánto puede distar su plan del mejor posible. Necesita highspy.</translation>
</message>
<message>
<source>Gap (%)</source>
<translation>Brecha (%)</translation>
</message>
<message>
<source>The search ends once the plan is proven this near the best.</source>
<translation>La búsqueda termina al demostrarse que el plan está así de cerca del mejor.</translation>
</message>
<message>
<source>Time limit (s)</source>
<translation>Límite de tiempo (s)</translation>
</message>
<message>
<source>The search then ends, and states its gap.</source>
<translation>La búsqueda termina entonces, e indica su brecha.</translation>
</message>
<message>
<source>The segments to treat, best value first. Save as .xlsx for a spreadsheet.</source>
<translation>Los tramos que se deben tratar, primero los más rentables. Guarde como .xlsx para obtener una hoja de cálculo.</translation>
</message>
<message>
<source>Buy-down curve</source>
<translation>Curva de reducción del riesgo</translation>
</message>
<message>
<source>The most risk that each budget removes.</source>
<translation>El máximo riesgo que elimina cada presupuesto.</translation>
</message>
<message>
<source>Cost of the plan</source>
<translation>Costo del plan</translation>
</message>
<message>
<source>Share of all risk removed</source>
<translation>Parte del riesgo total eliminada</translation>
</message>
<message>
<source>Proven gap to the best plan (%)</source>
<translation>Brecha demostrada respecto al mejor plan (%)</translation>
</message>
<message>
<source>Customer-hours of shutoff per year, before the work</source>
<translation>Horas-cliente de corte por año, antes de la obra</translation>
</message>
<message>
<source>Plan hardening within a budget</source>
<translation>Planificar el refuerzo dentro de un presupuesto</translation>
</message>
<message>
<source>The plan removes {share:.2%} of the risk, within {gap:.4%} of the best.</source>
<translation>El plan elimina el {share:.2%} del riesgo, a no más de {gap:.4%} del mejor.</translation>
</message>
<message>
<source>segments times measures</source>
<translation>tramos por medidas</translation>
</message>
<message>
<source>Use longer segments.</source>
<translation>Use tramos más largos.</translation>
</message>
<message>
<source>The plan avoids {avoided:,.0f} of the {total:,.0f} customer-hours of shutoff per year.</source>
<translation>El plan evita {avoided:,.0f} de las {total:,.0f} horas-cliente de corte por año.</translation>
</message>
<message>
<source>The search ended at a gap of {gap:.3%}. A longer TIME_LIMIT_S may narrow it.</source>
<translation>La búsqueda terminó con una brecha de {gap:.3%}. Un TIME_LIMIT_S mayor puede reducirla.</translation>
</message>
<message>
<source>No job is eligible for any measure. Check the eligible_field and unit_field of MEASURES.</source>
<translation>Ningún trabajo admite medida alguna. Revise eligible_field y unit_field en MEASURES.</translation>
</message>
<message>
<source>The budget buys nothing that removes risk. The cheapest job costs {cost:,.2f}.</source>
<translation>El presupuesto no alcanza para nada que elimine riesgo. El trabajo más barato cuesta {cost:,.2f}.</translation>
</message>
<message>
<source>Costs are per km, and {title} has no lengths. Give lines, or a field {field}.</source>
<translation>Los costos son por km, y {title} no tiene longitudes. Indique líneas, o un campo {field}.</translation>
</message>
<message>
<source>{title} has no risk to remove: it is 0 in every row. Check RISK_FIELD.</source>
<translation>{title} no tiene riesgo que eliminar: es 0 en todas las filas. Revise RISK_FIELD.</translation>
</message>
<message>
<source>Hardening plan</source>
<translation>Plan de refuerzo</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/rank_stability.py</name>
<message>
<source>Shows how far each asset's rank moves when the weights vary.</source>
<translation>Muestra cuánto se mueve la posición de cada activo cuando varían los pesos.</translation>
</message>
<message>
<source>Each weight is multiplied by its own random number, many times over. Each asset gets the range that holds 90 % of its ranks, and its chance of being in the top fifth, by length for lines.</source>
<translation>Cada peso se multiplica por su propio número aleatorio, muchas veces. Cada activo recibe el intervalo que contiene el 90 % de sus posiciones, y su probabilidad de estar en el quinto superior, por longitud si son líneas.</translation>
</message>
<message>
<source>Give the same weights as you gave 'Risk score'. Only the weights vary: errors in the factors are not covered.</source>
<translation>Indique los mismos pesos que dio a 'Puntuación de riesgo'. Solo varían los pesos: no se cubren los errores de los factores.</translation>
</message>
<message>
<source>Doubt in each weight (times)</source>
<translation>Incertidumbre de cada peso (veces)</translation>
</message>
<message>
<source>2 lets each weight run from half to twice its value.</source>
<translation>Con 2, cada peso va de la mitad al doble de su valor.</translation>
</message>
<message>
<source>risk is what 'rank' follows. base_risk leaves out active fires.</source>
<translation>risk es lo que sigue 'rank'. base_risk omite los incendios activos.</translation>
</message>
<message>
<source>How active fires enter the score, as in 'Risk score'. auto takes the method that reproduces the layer's risk.</source>
<translation>Cómo entran los incendios activos en la puntuación, como en 'Puntuación de riesgo'. auto toma el método que reproduce el riesgo de la capa.</translation>
</message>
<message>
<source>Draws</source>
<translation>Sorteos</translation>
</message>
<message>
<source>How many sets of weights are tried.</source>
<translation>Cuántos conjuntos de pesos se prueban.</translation>
</message>
<message>
<source>Rank stability</source>
<translation>Estabilidad de las posiciones</translation>
</message>
<message>
<source>The assets, with the range of their rank.</source>
<translation>Los activos, con el intervalo de su posición.</translation>
</message>
<message>
<source>Share of the top fifth that stays there in 9 draws of 10</source>
<translation>Parte del quinto superior que sigue en él en 9 de cada 10 sorteos</translation>
</message>
<message>
<source>{title}, scoring method</source>
<translation>{title}, método de puntuación</translation>
</message>
<message>
<source>Rank with the given weights</source>
<translation>Posición con los pesos dados</translation>
</message>
<message>
<source>Best rank (5th percentile)</source>
<translation>Mejor posición (percentil 5)</translation>
</message>
<message>
<source>Worst rank (95th percentile)</source>
<translation>Peor posición (percentil 95)</translation>
</message>
<message>
<source>Chance of the top fifth</source>
<translation>Probabilidad del quinto superior</translation>
</message>
<message>
<source>rows times draws</source>
<translation>filas por sorteos</translation>
</message>
<message>
<source>Use fewer DRAWS.</source>
<translation>Use un DRAWS menor.</translation>
</message>
<message>
<source>% of draws in the top fifth</source>
<translation>% de los sorteos en el quinto superior</translation>
</message>
<message>
<source>These weights do not give the layer's {name}. Give the WEIGHTS that made it.</source>
<translation>Estos pesos no dan el {name} de la capa. Indique los WEIGHTS con que se calculó.</translation>
</message>
<message>
<source>Only {weights} counts, so no change of weight can move a rank.</source>
<translation>Solo cuenta {weights}, así que ningún cambio de peso puede mover una posición.</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/reports/hardening_plan.py</name>
<message>
<source>Km</source>
<translation>Km</translation>
</message>
<message>
<source>The plan avoids {removed:,.3f} of the {total:,.3f} {unit} per year from fires that the lines start.</source>
<translation>El plan evita {removed:,.3f} de {total:,.3f} {unit} por año de los incendios que inician las líneas.</translation>
</message>
<message>
<source>A customer is spared only if every overhead line in the sections back to the source withstands the gust. Back-feed through ties is not counted.</source>
<translation>Un cliente evita el corte solo si todas las líneas aéreas de las secciones hasta la fuente resisten la ráfaga. No se cuenta la transferencia de carga por los enlaces.</translation>
</message>
<message>
<source>The plan gives up fire risk where the shutoff hours are worth more, at RISK_PER_HOUR.</source>
<translation>El plan elimina menos riesgo de incendio donde las horas de corte valen más, según RISK_PER_HOUR.</translation>
</message>
<message>
<source>Shutoff hours did not affect the choice of work. To weigh them, raise RISK_PER_HOUR: at {weight:.2g}, all the shutoffs count as much as all the fire risk.</source>
<translation>Las horas de corte no influyeron en la elección de las obras. Para ponderarlas, aumente RISK_PER_HOUR: con {weight:.2g}, todos los cortes pesan tanto como todo el riesgo de incendio.</translation>
</message>
<message>
<source>Cost per km</source>
<translation>Costo por km</translation>
</message>
<message>
<source>Effectiveness</source>
<translation>Eficacia</translation>
</message>
<message>
<source>Segments</source>
<translation>Tramos</translation>
</message>
<message>
<source>The risk buy-down curve, near this budget and in full. No plan can lie below it.</source>
<translation>La curva de reducción del riesgo, cerca de este presupuesto y completa. Ningún plan puede quedar por debajo.</translation>
</message>
<message>
<source>no work</source>
<translation>sin trabajos</translation>
</message>
<message>
<source>Where each measure goes.</source>
<translation>Dónde va cada medida.</translation>
</message>
<message>
<source>Going down a list by risk removed per unit of cost would remove {share:.1%}. The plan takes each measure to remove its stated share of a segment's risk, whatever is done to the segments beside it.</source>
<translation>Seguir una lista ordenada por riesgo eliminado por unidad de costo eliminaría el {share:.1%}. El plan supone que cada medida elimina la parte indicada del riesgo de un tramo, se haga lo que se haga en los tramos vecinos.</translation>
</message>
<message>
<source>What other budgets would buy</source>
<translation>Qué lograrían otros presupuestos</translation>
</message>
<message>
<source>The work</source>
<translation>Los trabajos</translation>
</message>
<message>
<source>customer-hours of shutoff avoided per year</source>
<translation>horas-cliente de corte evitadas por año</translation>
</message>
<message>
<source>remain, of {total:,.0f}</source>
<translation>quedan, de {total:,.0f}</translation>
</message>
<message>
<source>Spending (millions)</source>
<translation>Gasto (millones)</translation>
</message>
<message>
<source>Spending</source>
<translation>Gasto</translation>
</message>
<message>
<source>Risk removed, at most</source>
<translation>Riesgo eliminado, como máximo</translation>
</message>
<message>
<source>this plan</source>
<translation>este plan</translation>
</message>
<message>
<source>Risk that remains (%)</source>
<translation>Riesgo restante (%)</translation>
</message>
<message>
<source>of the risk removed</source>
<translation>del riesgo eliminado</translation>
</message>
<message>
<source>spent, of {budget}</source>
<translation>gastados, de {budget}</translation>
</message>
<message>
<source>treated, in {count:,} segments</source>
<translation>tratados, en {count:,} tramos</translation>
</message>
<message>
<source>is the most that it can fall short of the best plan</source>
<translation>es lo máximo que puede distar del mejor plan</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/reports/ignition_backtest.py</name>
<message>
<source>length alone</source>
<translation>solo la longitud</translation>
</message>
<message>
<source>AUC per km</source>
<translation>AUC por km</translation>
</message>
<message>
<source>Top fifth</source>
<translation>Quinto superior</translation>
</message>
<message>
<source>AUC per asset</source>
<translation>AUC por activo</translation>
</message>
<message>
<source>The AUC per km is the chance that an ignition has a higher score than a random km of overhead line. The AUC per asset asks which assets had any ignition, by score times length. It mostly measures length, so compare it with length alone. Brackets hold 95 % intervals.</source>
<translation>El AUC por km es la probabilidad de que una ignición tenga mayor puntuación que un km de línea aérea al azar. El AUC por activo pregunta qué activos tuvieron alguna ignición, según la puntuación por la longitud. Mide sobre todo la longitud, así que compárelo con la longitud sola. Entre paréntesis, intervalos del 95 %.</translation>
</message>
<message>
<source>of the ignitions are on the top fifth of the length</source>
<translation>de las igniciones están en el quinto superior de la longitud</translation>
</message>
<message>
<source>ignitions from {first} to {last}</source>
<translation>igniciones del {first} al {last}</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/reports/ignition_forecast.py</name>
<message>
<source>Vapour pressure deficit over its mean</source>
<translation>Déficit de presión de vapor respecto a su media</translation>
</message>
<message>
<source>Wind over its mean</source>
<translation>Viento respecto a su media</translation>
</message>
<message>
<source>Logarithm of the Fire Weather Index over its mean</source>
<translation>Logaritmo del FWI respecto a su media</translation>
</message>
<message>
<source>Expected ignitions</source>
<translation>Igniciones esperadas</translation>
</message>
<message>
<source>Expected ignitions per day. The grey line is the usual number for the season.</source>
<translation>Igniciones esperadas por día. La línea gris es el número habitual en esa época.</translation>
</message>
<message>
<source>ignitions expected</source>
<translation>igniciones esperadas</translation>
</message>
<message>
<source>usual for those dates</source>
<translation>habituales en esas fechas</translation>
</message>
<message>
<source>The days with the most expected ignitions</source>
<translation>Los días con más igniciones esperadas</translation>
</message>
<message>
<source>The training days with the most ignitions</source>
<translation>Los días de entrenamiento con más igniciones</translation>
</message>
<message>
<source>These show by how much the model can understate the worst days.</source>
<translation>Muestran cuánto puede subestimar el modelo los peores días.</translation>
</message>
<message>
<source>The weather terms of the model</source>
<translation>Los términos meteorológicos del modelo</translation>
</message>
<message>
<source>Usual for the season</source>
<translation>Habitual en esa época</translation>
</message>
<message>
<source>Percentile</source>
<translation>Percentil</translation>
</message>
<message>
<source>Recorded ignitions</source>
<translation>Igniciones registradas</translation>
</message>
<message>
<source>Term</source>
<translation>Término</translation>
</message>
<message>
<source>Coefficient</source>
<translation>Coeficiente</translation>
</message>
<message>
<source>Standard error</source>
<translation>Error estándar</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/reports/ignition_rate.py</name>
<message>
<source>Fitted only to the ignitions before {first}, the model expected {expected:,.0f} from then on, and there were {observed:,.0f}. Its AUC per km is {auc:.3f} ({low:.3f} to {high:.3f}), where length alone scores 0.5. The fifth of the length with the highest rates had {share:.0%} of the ignitions.</source>
<translation>Ajustado solo con las igniciones anteriores al {first}, el modelo esperaba {expected:,.0f} desde entonces, y hubo {observed:,.0f}. Su AUC por km es {auc:.3f} ({low:.3f} a {high:.3f}); la longitud sola obtiene 0.5. El quinto de la longitud con las tasas más altas tuvo el {share:.0%} de las igniciones.</translation>
</message>
<message>
<source>How well the rates predict</source>
<translation>Capacidad predictiva de las tasas</translation>
</message>
<message>
<source>The rates are untested: a test needs two years, with {count} ignitions in the last and as many before it.</source>
<translation>Las tasas no se han probado: la prueba necesita dos años, con {count} igniciones en el último y otras tantas antes.</translation>
</message>
<message>
<source>Ignitions in the test period, with 95 % Poisson intervals.</source>
<translation>Igniciones del período de prueba, con intervalos de Poisson del 95 %.</translation>
</message>
<message>
<source>one standard deviation higher</source>
<translation>una desviación estándar más</translation>
</message>
<message>
<source>These are fires that the lines start, of any size. They are not fires that reach the lines.</source>
<translation>Son incendios que inician las líneas, de cualquier tamaño. No son incendios que alcanzan las líneas.</translation>
</message>
<message>
<source>The {count} assets with the most expected ignitions</source>
<translation>Los {count} activos con más igniciones esperadas</translation>
</message>
<message>
<source>From {first} to {last}, {count:,} of {total:,} ignitions match an overhead asset. Only those count.</source>
<translation>Del {first} al {last}, {count:,} de {total:,} igniciones coinciden con un activo aéreo. Solo esas cuentan.</translation>
</message>
<message>
<source>observed</source>
<translation>observado</translation>
</message>
<message>
<source>Fifth of the length, from the lowest score</source>
<translation>Quinto de la longitud, desde la puntuación más baja</translation>
</message>
<message>
<source>Per 1,000 km per year</source>
<translation>Por 1000 km y año</translation>
</message>
<message>
<source>one standard deviation higher, on a log scale</source>
<translation>una desviación estándar más, en escala logarítmica</translation>
</message>
<message>
<source>against a typical category</source>
<translation>frente a una categoría típica</translation>
</message>
<message>
<source>A ratio above 1 goes with more ignitions per km. It is an association, and shows no cause.</source>
<translation>Una razón mayor que 1 acompaña a más igniciones por km. Es una asociación y no demuestra una causa.</translation>
</message>
<message>
<source>Share</source>
<translation>Parte</translation>
</message>
<message>
<source>predicted</source>
<translation>previsto</translation>
</message>
<message>
<source>Comparison</source>
<translation>Comparación</translation>
</message>
<message>
<source>Rate ratio</source>
<translation>Razón de tasas</translation>
</message>
<message>
<source>95 % interval</source>
<translation>Intervalo del 95 %</translation>
</message>
<message>
<source>ignitions expected per year</source>
<translation>igniciones esperadas por año</translation>
</message>
<message>
<source>km of overhead line</source>
<translation>km de línea aérea</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/reports/rank_stability.py</name>
<message>
<source>Range of ranks</source>
<translation>Intervalo de posiciones</translation>
</message>
<message>
<source>Chance of the top fifth (%)</source>
<translation>Probabilidad del quinto superior (%)</translation>
</message>
<message>
<source>An asset that stays in the top fifth belongs there whichever of these weights one believes.</source>
<translation>Un activo que sigue en el quinto superior pertenece a él con cualquiera de estos pesos.</translation>
</message>
<message>
<source>The range that holds 90% of each asset's ranks, and its chance of the top fifth.</source>
<translation>El intervalo que contiene el 90% de las posiciones de cada activo, y su probabilidad del quinto superior.</translation>
</message>
<message>
<source>Weights tried</source>
<translation>Pesos probados</translation>
</message>
<message>
<source>Given</source>
<translation>Dado</translation>
</message>
<message>
<source>5th percentile</source>
<translation>Percentil 5</translation>
</message>
<message>
<source>95th percentile</source>
<translation>Percentil 95</translation>
</message>
<message>
<source>of the top fifth stays there in 9 draws of 10</source>
<translation>del quinto superior sigue en él en 9 de cada 10 sorteos</translation>
</message>
<message>
<source>places is the typical range, among {count:,} assets</source>
<translation>puestos es el intervalo típico, entre {count:,} activos</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/reports/ranking_metrics.py</name>
<message>
<source>{value} ({low} to {high})</source>
<translation>{value} ({low} a {high})</translation>
</message>
<message>
<source>The higher a curve, the better the ranking. The dotted line is luck.</source>
<translation>Cuanto más alta la curva, mejor la clasificación. La línea de puntos es el azar.</translation>
</message>
<message>
<source>top fifth</source>
<translation>quinto superior</translation>
</message>
<message>
<source>later fire</source>
<translation>incendio posterior</translation>
</message>
<message>
<source>most influential</source>
<translation>más influyentes</translation>
</message>
<message>
<source>Reached by it alone ({unit})</source>
<translation>Alcanzado solo por él ({unit})</translation>
</message>
<message>
<source>AUC without it</source>
<translation>AUC sin él</translation>
</message>
<message>
<source>AUC is the chance that a place which a later fire reached outranks one that none did: 0.5 is luck and 1 is perfect. 'Top fifth' is the share of the exposure in the 20% of {noun} ranked highest, where luck gives 20%. Brackets hold 95% intervals from resampling {blocks:,} blocks of the map. A gain whose interval spans 0 has not been shown.</source>
<translation>El AUC es la probabilidad de que un lugar alcanzado por un incendio posterior supere a uno no alcanzado: 0.5 es azar y 1 es perfecto. 'Quinto superior' es la parte de la exposición en el 20% de {noun} con mayor puntuación, donde el azar da 20%. Los paréntesis contienen intervalos del 95% obtenidos al remuestrear {blocks:,} bloques del mapa. Una ganancia cuyo intervalo incluye 0 no está demostrada.</translation>
</message>
<message>
<source>False alarms (%)</source>
<translation>Falsas alarmas (%)</translation>
</message>
<message>
<source>ROC curve</source>
<translation>Curva ROC</translation>
</message>
<message>
<source>Share of {noun}, highest score first (%)</source>
<translation>Parte de {noun}, de mayor a menor (%)</translation>
</message>
<message>
<source>Capture curve</source>
<translation>Curva de captura</translation>
</message>
<message>
<source>The most influential fires</source>
<translation>Los incendios más influyentes</translation>
</message>
<message>
<source>Leaving out any one of these moves the AUC of {name}, {auc:.3f}, the most. Check where they lie: one record misplaced in a city, where lines are dense, can turn a comparison around.</source>
<translation>Omitir cualquiera de estos es lo que más mueve el AUC de {name}, {auc:.3f}. Revise dónde están: un solo registro mal ubicado en una ciudad, donde las líneas son densas, puede invertir una comparación.</translation>
</message>
<message>
<source>The later fires, over the top fifth by {name}.</source>
<translation>Los incendios posteriores, sobre el quinto superior según {name}.</translation>
</message>
<message>
<source>Gain in AUC over {baseline}</source>
<translation>Ganancia de AUC sobre {baseline}</translation>
</message>
<message>
<source>Exposure found (%)</source>
<translation>Exposición encontrada (%)</translation>
</message>
<message>
<source>AUC of {name}</source>
<translation>AUC de {name}</translation>
</message>
<message>
<source>of the exposure is in its top fifth</source>
<translation>de la exposición está en su quinto superior</translation>
</message>
<message>
<source>later fires</source>
<translation>incendios posteriores</translation>
</message>
<message>
<source>of {size:,.0f} {unit} exposed</source>
<translation>de {size:,.0f} {unit} expuestos</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/reports/reliability.py</name>
<message>
<source>Over {years:.1f} years, burn_rate predicts that {predicted:.2%} of the assets burn, and {observed:.2%} did.</source>
<translation>En {years:.1f} años, burn_rate predice que se quema el {predicted:.2%} de los activos, y se quemó el {observed:.2%}.</translation>
</message>
<message>
<source>Burn rate (% per year)</source>
<translation>Tasa de quema (% anual)</translation>
</message>
<message>
<source>Share of the assets</source>
<translation>Proporción de los activos</translation>
</message>
<message>
<source>Predicted to burn</source>
<translation>Quema prevista</translation>
</message>
<message>
<source>Observed to burn</source>
<translation>Quema observada</translation>
</message>
<message>
<source>Predicted and observed burning</source>
<translation>Quema prevista y observada</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/reports/risk_summary.py</name>
<message>
<source>Total risk is the sum of {terms}. It compares circuits, and is not an expected loss.</source>
<translation>El riesgo total es la suma de {terms}. Compara circuitos, y no es una pérdida esperada.</translation>
</message>
<message>
<source>Risk is the expected total from the fires that these lines start: {total:,.2f} {unit} per year in all.</source>
<translation>El riesgo es el total esperado de los incendios que inician estas líneas: {total:,.2f} {unit} por año en conjunto.</translation>
</message>
<message>
<source>Share of {noun}, in order of rank (%)</source>
<translation>Parte de {noun}, por orden de posición (%)</translation>
</message>
<message>
<source>Share of all risk (%)</source>
<translation>Parte del riesgo total (%)</translation>
</message>
<message>
<source>Consequence</source>
<translation>Consecuencia</translation>
</message>
<message>
<source>Per km</source>
<translation>Por km</translation>
</message>
<message>
<source>Per mile</source>
<translation>Por milla</translation>
</message>
<message>
<source>length in km</source>
<translation>longitud en km</translation>
</message>
<message>
<source>consequence</source>
<translation>consecuencia</translation>
</message>
<message>
<source>Mean score</source>
<translation>Puntuación media</translation>
</message>
<message>
<source>How the risk adds up down the ranking. On the dotted line it would be spread evenly.</source>
<translation>Cómo se acumula el riesgo a lo largo de la clasificación. Sobre la línea de puntos estaría repartido por igual.</translation>
</message>
<message>
<source>The {count} ranked highest</source>
<translation>Los {count} primeros de la clasificación</translation>
</message>
<message>
<source>Cumulative</source>
<translation>Acumulado</translation>
</message>
<message>
<source>circuits or regions</source>
<translation>circuitos o regiones</translation>
</message>
<message>
<source>hold half the risk, on {taken:.0%} of the {noun}</source>
<translation>contienen la mitad del riesgo, en el {taken:.0%} del total de {noun}</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/segment_lines.py</name>
<message>
<source>Cuts lines into segments of true length, so that risk can vary along them.</source>
<translation>Corta las líneas en tramos de longitud real, para que el riesgo pueda variar a lo largo de ellas.</translation>
</message>
<message>
<source>Each line, or each part of it, is cut into the fewest equal pieces that are no longer than the length you give. Every segment keeps its line's fields unchanged, so do not add up a field such as customers over segments.</source>
<translation>Cada línea, o cada parte de ella, se corta en el menor número de piezas iguales que no superen la longitud indicada. Cada tramo conserva sin cambios los campos de su línea, así que no sume sobre los tramos un campo como los clientes.</translation>
</message>
<message>
<source>Segments are flat: heights and measures (Z and M) are left out.</source>
<translation>Los tramos son planos: se omiten las alturas y las medidas (Z y M).</translation>
</message>
<message>
<source>Power lines, in any CRS.</source>
<translation>Líneas eléctricas, en cualquier SRC.</translation>
</message>
<message>
<source>Longest segment (km)</source>
<translation>Tramo más largo (km)</translation>
</message>
<message>
<source>Measured on the ground, whatever the CRS.</source>
<translation>Medido sobre el terreno, sea cual sea el SRC.</translation>
</message>
<message>
<source>Each line's segments in order, with all the line's fields.</source>
<translation>Los tramos de cada línea en orden, con todos los campos de la línea.</translation>
</message>
<message>
<source>Total length (km)</source>
<translation>Longitud total (km)</translation>
</message>
<message>
<source>Cut lines into segments</source>
<translation>Cortar líneas en tramos</translation>
</message>
<message>
<source>Feature id of the line</source>
<translation>Id de objeto de la línea</translation>
</message>
<message>
<source>Segment of the line</source>
<translation>Tramo de la línea</translation>
</message>
<message>
<source>segments</source>
<translation>tramos</translation>
</message>
<message>
<source>Use a larger LENGTH_KM, or fewer lines.</source>
<translation>Use un LENGTH_KM mayor, o menos líneas.</translation>
</message>
<message>
<source>not a line of any length</source>
<translation>no es una línea con longitud</translation>
</message>
<message>
<source>{title} holds no lines. Points and areas need no cutting: score them as they are.</source>
<translation>{title} no contiene líneas. Los puntos y las áreas no necesitan cortarse: puntúelos tal como están.</translation>
</message>
<message>
<source>not cut</source>
<translation>sin cortar</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/summarize_risk.py</name>
<message>
<source>Sums risk over circuits or regions, and ranks them.</source>
<translation>Suma el riesgo por circuitos o regiones, y los clasifica.</translation>
</message>
<message>
<source>Total risk is score times length in km, summed, and times the consequence if you give one. Points and areas count once each. However finely the lines were cut, the totals are the same.</source>
<translation>El riesgo total es la suma de la puntuación por la longitud en km, y por la consecuencia si usted la indica. Los puntos y las áreas cuentan una vez cada uno. Por finos que sean los tramos, los totales son los mismos.</translation>
</message>
<message>
<source>'likelihood' is the mean score, a relative figure and not a probability. 'conseq' is the consequence averaged by risk, so likelihood times conseq is the risk per km.</source>
<translation>'likelihood' es la puntuación media, una cifra relativa y no una probabilidad. 'conseq' es la consecuencia promediada según el riesgo, así que likelihood por conseq es el riesgo por km.</translation>
</message>
<message>
<source>After 'Ignition risk', 'likelihood' is ignitions per km per year, 'conseq' is the loss per ignition, and the total is the expected loss per year.</source>
<translation>Tras 'Riesgo de ignición', 'likelihood' son las igniciones por km y año, 'conseq' es la pérdida por ignición y el total es la pérdida esperada por año.</translation>
</message>
<message>
<source>Rank by</source>
<translation>Clasificar por</translation>
</message>
<message>
<source>total finds where most of the risk is. mean, the risk per km, finds where work removes most for its length.</source>
<translation>total encuentra dónde está la mayor parte del riesgo. mean, el riesgo por km, encuentra dónde los trabajos eliminan más para su longitud.</translation>
</message>
<message>
<source>Risk by circuit</source>
<translation>Riesgo por circuito</translation>
</message>
<message>
<source>One row for each circuit or region, the highest first.</source>
<translation>Una fila por circuito o región, de mayor a menor.</translation>
</message>
<message>
<source>Circuits or regions</source>
<translation>Circuitos o regiones</translation>
</message>
<message>
<source>last fifth of the risk</source>
<translation>último quinto del riesgo</translation>
</message>
<message>
<source>fourth fifth of the risk</source>
<translation>cuarto quinto del riesgo</translation>
</message>
<message>
<source>third fifth of the risk</source>
<translation>tercer quinto del riesgo</translation>
</message>
<message>
<source>second fifth of the risk</source>
<translation>segundo quinto del riesgo</translation>
</message>
<message>
<source>first fifth of the risk</source>
<translation>primer quinto del riesgo</translation>
</message>
<message>
<source>Summarize risk by circuit</source>
<translation>Resumir el riesgo por circuito</translation>
</message>
<message>
<source>Km, or assets, with no score</source>
<translation>Km, o activos, sin puntuación</translation>
</message>
<message>
<source>Highest score</source>
<translation>Puntuación máxima</translation>
</message>
<message>
<source>Risk per mile</source>
<translation>Riesgo por milla</translation>
</message>
<message>
<source>Cumulative share</source>
<translation>Parte acumulada</translation>
</message>
<message>
<source>Risk by circuit or region</source>
<translation>Riesgo por circuito o región</translation>
</message>
</context>
<context>
<name>processing_algorithms/planning/terrain_risk.py</name>
<message>
<source>Scores assets by how rugged the land around them is.</source>
<translation>Puntúa los activos según lo accidentado del terreno que los rodea.</translation>
</message>
<message>
<source>Fires grow large in rugged country, where they climb fast and crews are slow. Relief is the standard deviation of height around the asset. The factor is 0 on a plain and 0.5 at 100 m of relief, and nears 1 in high mountains.</source>
<translation>Los incendios crecen en terreno accidentado, donde suben rápido y las brigadas son lentas. El relieve es la desviación estándar de la altura alrededor del activo. El factor es 0 en una llanura y 0.5 con 100 m de relieve, y se acerca a 1 en alta montaña.</translation>
</message>
<message>
<source>f_terr counts in a risk score once a table of weights names it.</source>
<translation>f_terr cuenta en una puntuación de riesgo cuando una tabla de pesos lo nombra.</translation>
</message>
<message>
<source>Terrain radius (m)</source>
<translation>Radio del terreno (m)</translation>
</message>
<message>
<source>Relief is measured this far around.</source>
<translation>El relieve se mide hasta esta distancia.</translation>
</message>
<message>
<source>Terrain factor</source>
<translation>Factor de terreno</translation>
</message>
<message>
<source>A digital elevation model. Cells of 1 km are fine enough, and far quicker than 30 m.</source>
<translation>Un modelo digital de elevación. Bastan celdas de 1 km, que son mucho más rápidas que las de 30 m.</translation>
</message>
<message>
<source>Height unit</source>
<translation>Unidad de altura</translation>
</message>
<message>
<source>Relief (m)</source>
<translation>Relieve (m)</translation>
</message>
<message>
<source>{title} is too coarse to show relief. Use a larger RADIUS_M, or a finer raster.</source>
<translation>{title} es demasiado grueso para mostrar el relieve. Use un RADIUS_M mayor, o un ráster más fino.</translation>
</message>
</context>
<context>
<name>processing_algorithms/power/build_lines.py</name>
<message>
<source>Draws a straight line for each row of a table of node pairs, so that the lines can be ranked or segmented.</source>
<translation>Traza una línea recta por cada fila de una tabla de pares de nodos, para que las líneas se puedan clasificar o dividir en tramos.</translation>
</message>
<message>
<source>Distances to fires are measured from these straight lines. Use surveyed routes where you have them.</source>
<translation>Las distancias a los incendios se miden desde estas líneas rectas. Use los trazados reales si los tiene.</translation>
</message>
<message>
<source>Node pairs</source>
<translation>Pares de nodos</translation>
</message>
<message>
<source>A table with a row for each line, and its nodes in fields such as f_bus and t_bus.</source>
<translation>Una tabla con una fila por línea, y sus nodos en campos como f_bus y t_bus.</translation>
</message>
<message>
<source>Nodes</source>
<translation>Nodos</translation>
</message>
<message>
<source>Points, or a table with coordinates, with an id in a field such as bus or node_id.</source>
<translation>Puntos, o una tabla con coordenadas, con un id en un campo como bus o node_id.</translation>
</message>
<message>
<source>The rows of the table, with straight geometry.</source>
<translation>Las filas de la tabla, con geometría recta.</translation>
</message>
<message>
<source>Build lines from node pairs</source>
<translation>Construir líneas a partir de pares de nodos</translation>
</message>
<message>
<source>a node that is unknown or has no location</source>
<translation>un nodo desconocido o sin ubicación</translation>
</message>
<message>
<source>{title}: no row has both its nodes in {nodes}. Choose the id field with {setting}.</source>
<translation>{title}: ninguna fila tiene sus dos nodos en {nodes}. Elija el campo de id con {setting}.</translation>
</message>
</context>
<context>
<name>processing_algorithms/power/contingency_analysis.py</name>
<message>
<source>Finds the load that is lost and the lines that overload when a branch, a group or a whole corridor fails.</source>
<translation>Calcula la carga que se pierde y las líneas que se sobrecargan cuando falla una rama, un grupo o un corredor entero.</translation>
</message>
<message>
<source>Every AC branch is taken out in turn. Add your own groups, or a corridor width to find lines that one fire can reach together. With a fire likelihood field, outages are ranked by likelihood times impact.</source>
<translation>Cada rama de CA se retira por turno. Añada sus propios grupos, o un ancho de corredor para hallar las líneas que un mismo incendio puede alcanzar. Con un campo de probabilidad de incendio, las contingencias se ordenan por probabilidad por impacto.</translation>
</message>
<message>
<source>It is a DC model, with no voltages, cascading trips or operator action. When the grid splits, only the supplied part with most load stays energized.</source>
<translation>Es un modelo de CC, sin tensiones, disparos en cascada ni acciones del operador. Si la red se divide, solo sigue energizada la parte con suministro que tiene más carga.</translation>
</message>
<message>
<source>Fire likelihood field</source>
<translation>Campo de probabilidad de incendio</translation>
</message>
<message>
<source>A probability or yearly rate for each branch, such as burn_prob. Outages are ranked by it times their impact.</source>
<translation>Una probabilidad o tasa anual de cada rama, como burn_prob. Las contingencias se ordenan por su producto con el impacto.</translation>
</message>
<message>
<source>Generation before the outage</source>
<translation>Generación antes de la contingencia</translation>
</message>
<message>
<source>filed uses pg_mw. optimal uses the least-cost dispatch within line limits, without reserve.</source>
<translation>filed usa pg_mw. optimal usa el despacho de menor costo dentro de los límites de las líneas, sin reserva.</translation>
</message>
<message>
<source>Outages studied</source>
<translation>Contingencias estudiadas</translation>
</message>
<message>
<source>Outages that disconnect buses</source>
<translation>Contingencias que desconectan barras</translation>
</message>
<message>
<source>Contingency analysis</source>
<translation>Análisis de contingencias</translation>
</message>
<message>
<source>no likelihood, so they are ranked last</source>
<translation>sin probabilidad, por lo que quedan al final</translation>
</message>
<message>
<source>{title} has no unit in service with a positive pmax_mw. Correct it.</source>
<translation>{title} no tiene ninguna unidad en servicio con pmax_mw positivo. Corríjalo.</translation>
</message>
<message>
<source>{power_mw:,.1f} MW of load is not served before any outage, and is not counted.</source>
<translation>{power_mw:,.1f} MW de carga no se sirven antes de cualquier contingencia, y no se cuentan.</translation>
</message>
<message>
<source>pg_mw and the load differ by {power_mw:,.1f} MW, which the units share by pmax_mw. Consider DISPATCH=optimal.</source>
<translation>pg_mw y la carga difieren en {power_mw:,.1f} MW, que las unidades se reparten según pmax_mw. Considere DISPATCH=optimal.</translation>
</message>
<message>
<source>Before any outage, units exceed their capacity by {power_mw:,.1f} MW.</source>
<translation>Antes de cualquier contingencia, las unidades superan su capacidad en {power_mw:,.1f} MW.</translation>
</message>
<message>
<source>Before any outage, overloads sum to {power_mw:,.1f} MW. The impact counts only what an outage adds.</source>
<translation>Antes de cualquier contingencia, las sobrecargas suman {power_mw:,.1f} MW. El impacto solo cuenta lo que añade una contingencia.</translation>
</message>
<message>
<source>After {count:,} outages the remaining units lack up to {power_mw:,.1f} MW, which is not counted as lost load.</source>
<translation>Tras {count:,} contingencias, a las unidades restantes les faltan hasta {power_mw:,.1f} MW, que no se cuentan como carga perdida.</translation>
</message>
<message>
<source>{title} has no AC branch in service. Check status and OUT_OF_SERVICE.</source>
<translation>{title} no tiene ninguna rama de CA en servicio. Revise status y OUT_OF_SERVICE.</translation>
</message>
</context>
<context>
<name>processing_algorithms/power/dispatch.py</name>
<message>
<source>Finds the cheapest way to supply the load within line limits, and the load that must be shed.</source>
<translation>Halla la forma más barata de abastecer la carga dentro de los límites de las líneas, y la carga que queda sin servir.</translation>
</message>
<message>
<source>Take branches out with an expression, such as fire_km &lt; 2. Every island is dispatched, and every unit in service runs. It is a DC model: it leaves out losses and voltages, and single outages unless SECURITY is n-1.</source>
<translation>Retire ramas con una expresión, como fire_km &lt; 2. Se despacha cada isla, y funciona toda unidad en servicio. Es un modelo de CC: omite las pérdidas y las tensiones, y las contingencias simples salvo que SECURITY sea n-1.</translation>
</message>
<message>
<source>The load of a bus that is cut off is certain. Elsewhere, trust the total shed more than its map: several buses can often relieve the same shortage.</source>
<translation>La carga de una barra aislada se pierde con certeza. En el resto, confíe más en el total no servido que en su mapa: a menudo varias barras pueden aliviar el mismo déficit.</translation>
</message>
<message>
<source>Prices and shed load</source>
<translation>Precios y carga no servida</translation>
</message>
<message>
<source>The buses, with their price and the load that they lose.</source>
<translation>Las barras, con su precio y la carga que pierden.</translation>
</message>
<message>
<source>Dispatched flows</source>
<translation>Flujos despachados</translation>
</message>
<message>
<source>The branches, with their flows and overloads.</source>
<translation>Las ramas, con sus flujos y sobrecargas.</translation>
</message>
<message>
<source>Generator schedule</source>
<translation>Programa de generación</translation>
</message>
<message>
<source>The generators, with output and reserve.</source>
<translation>Los generadores, con su potencia y su reserva.</translation>
</message>
<message>
<source>Production cost ($/h)</source>
<translation>Costo de producción ($/h)</translation>
</message>
<message>
<source>Load shed (MW)</source>
<translation>Carga no servida (MW)</translation>
</message>
<message>
<source>Of that, at buses cut off from supply (MW)</source>
<translation>De ella, en barras aisladas del suministro (MW)</translation>
</message>
<message>
<source>Reserve shortfall (MW)</source>
<translation>Déficit de reserva (MW)</translation>
</message>
<message>
<source>Overloads, summed (MW)</source>
<translation>Suma de sobrecargas (MW)</translation>
</message>
<message>
<source>Generation that must trip (MW)</source>
<translation>Generación que debe desconectarse (MW)</translation>
</message>
<message>
<source>Economic dispatch</source>
<translation>Despacho económico</translation>
</message>
<message>
<source>Price ($/MWh)</source>
<translation>Precio ($/MWh)</translation>
</message>
<message>
<source>Cut off from supply (1 or 0)</source>
<translation>Aislada del suministro (1 o 0)</translation>
</message>
<message>
<source>Island (1 has most load)</source>
<translation>Isla (la 1 tiene más carga)</translation>
</message>
<message>
<source>Flow (MW)</source>
<translation>Flujo (MW)</translation>
</message>
<message>
<source>Flow as a share of the limit</source>
<translation>Flujo como fracción del límite</translation>
</message>
<message>
<source>Overload (MW)</source>
<translation>Sobrecarga (MW)</translation>
</message>
<message>
<source>Output (MW)</source>
<translation>Potencia (MW)</translation>
</message>
<message>
<source>Reserve (MW)</source>
<translation>Reserva (MW)</translation>
</message>
<message>
<source>supplied</source>
<translation>abastecida</translation>
</message>
<message>
<source>sheds load</source>
<translation>pierde carga</translation>
</message>
<message>
<source>cut off</source>
<translation>aislada</translation>
</message>
<message>
<source>The dispatch is not N-1 secure: single outages overload {count:,} branches, by up to {power_mw:,.1f} MW.</source>
<translation>El despacho no cumple el criterio N-1: las contingencias simples sobrecargan {count:,} ramas, hasta en {power_mw:,.1f} MW.</translation>
</message>
</context>
<context>
<name>processing_algorithms/power/generate_scenarios.py</name>
<message>
<source>Draws paths of load, wind and solar around a forecast, correlated across zones and in time.</source>
<translation>Sortea trayectorias de carga, eólica y solar en torno a un pronóstico, correlacionadas entre zonas y en el tiempo.</translation>
</message>
<message>
<source>With actuals, the errors' distributions, correlations and memory are fitted from the past, and the paths set out from the latest error: that is a real-time update. Without, they are normal, with the deviations that you set.</source>
<translation>Con valores reales, las distribuciones, las correlaciones y la memoria de los errores se ajustan al pasado, y las trayectorias parten del último error: es una actualización en tiempo real. Sin ellos, los errores son normales, con las desviaciones que usted fije.</translation>
</message>
<message>
<source>Standard deviation, where there are no actuals to fit from, as a percentage of the forecast.</source>
<translation>Desviación estándar, si no hay valores reales para ajustarla, como porcentaje del pronóstico.</translation>
</message>
<message>
<source>Standard deviation, where there are no actuals to fit from, as a percentage of capacity.</source>
<translation>Desviación estándar, si no hay valores reales para ajustarla, como porcentaje de la capacidad.</translation>
</message>
<message>
<source>Forecast</source>
<translation>Pronóstico</translation>
</message>
<message>
<source>A table with a time column, and MW in a column for each zone (load_ZONE, or load for all) and for each generator that follows the weather (its gen). Left empty: the network as it stands.</source>
<translation>Una tabla con una columna time, y los MW en una columna por zona (load_ZONE, o load para todas) y por cada generador que depende del tiempo atmosférico (su gen). Si se deja vacío: la red tal como está.</translation>
</message>
<message>
<source>Actuals</source>
<translation>Valores reales</translation>
</message>
<message>
<source>What happened at earlier times of the forecast, in the same layout. The errors are fitted from it.</source>
<translation>Lo que ocurrió en momentos anteriores del pronóstico, con el mismo formato. Con ello se ajustan los errores.</translation>
</message>
<message>
<source>Number of scenarios</source>
<translation>Número de escenarios</translation>
</message>
<message>
<source>1,000 put a probability within 3 points.</source>
<translation>Con 1,000, una probabilidad tiene un margen de 3 puntos.</translation>
</message>
<message>
<source>Steps of 5 minutes</source>
<translation>Pasos de 5 minutos</translation>
</message>
<message>
<source>12 for the next hour, 288 for a day.</source>
<translation>12 para la próxima hora, 288 para un día.</translation>
</message>
<message>
<source>Start (UTC)</source>
<translation>Inicio (UTC)</translation>
</message>
<message>
<source>Such as 2020-09-27T14:00Z, or now. Left empty: just after the last actuals, else the forecast's first time.</source>
<translation>Como 2020-09-27T14:00Z, o now (ahora). Si se deja vacío: justo después de los últimos valores reales o, si no hay, el primer momento del pronóstico.</translation>
</message>
<message>
<source>Time of the assessment (UTC)</source>
<translation>Momento de la evaluación (UTC)</translation>
</message>
<message>
<source>Later actuals are not used. Left empty: the start. To replay a day-ahead assessment, give the day before.</source>
<translation>No se usan valores reales posteriores. Si se deja vacío: el inicio. Para reproducir una evaluación del día anterior, indique la víspera.</translation>
</message>
<message>
<source>Correlation between zones</source>
<translation>Correlación entre zonas</translation>
</message>
<message>
<source>Of errors that are not fitted.</source>
<translation>De los errores que no se ajustan.</translation>
</message>
<message>
<source>For the operational and real-time risk assessments.</source>
<translation>Para las evaluaciones de riesgo operativo y en tiempo real.</translation>
</message>
<message>
<source>has no forecast, so it would give its full output day and night. Add its column, or fill in its avail_mw</source>
<translation>no tiene pronóstico, así que daría toda su potencia día y noche. Agregue su columna, o complete su avail_mw</translation>
</message>
<message>
<source>Load error (%)</source>
<translation>Error de la carga (%)</translation>
</message>
<message>
<source>Wind error (%)</source>
<translation>Error de la eólica (%)</translation>
</message>
<message>
<source>Solar error (%)</source>
<translation>Error de la solar (%)</translation>
</message>
<message>
<source>zones</source>
<translation>zonas</translation>
</message>
<message>
<source>Merge some in the zone field.</source>
<translation>Fusione algunas en el campo zone.</translation>
</message>
<message>
<source>The set of scenarios</source>
<translation>El conjunto de escenarios</translation>
</message>
<message>
<source>zonal values</source>
<translation>valores zonales</translation>
</message>
<message>
<source>Use fewer scenarios, steps or zones.</source>
<translation>Use menos escenarios, pasos o zonas.</translation>
</message>
<message>
<source>The scenarios run from {first} to {last}.</source>
<translation>Los escenarios van de {first} a {last}.</translation>
</message>
<message>
<source>{title} has no values for any zone, or any generator in service. Check it.</source>
<translation>{title} no tiene valores para ninguna zona ni para ningún generador en servicio. Revise la tabla.</translation>
</message>
<message>
<source>{title} has no value for '{name}' at {time}. It runs from {span}: fill it in, or change START or STEPS.</source>
<translation>{title} no tiene valor para '{name}' en {time}. Va de {span}: complételo, o cambie START o STEPS.</translation>
</message>
<message>
<source>Zones or units with no forecast stay as they are ({count:,}): {lacking}.</source>
<translation>Las zonas o unidades sin pronóstico quedan como están ({count:,}): {lacking}.</translation>
</message>
<message>
<source>{title} ({span}) has nothing to compare with the forecast ({forecast_span}) up to {time}. Give past forecasts too, or a later START.</source>
<translation>{title} ({span}) no tiene nada que comparar con el pronóstico ({forecast_span}) hasta {time}. Indique también pronósticos pasados, o un START posterior.</translation>
</message>
<message>
<source>Errors are actuals less forecasts. Give the FORECAST too, covering the actuals' times.</source>
<translation>Los errores son los valores reales menos los pronósticos. Indique también FORECAST, y que abarque los momentos de los valores reales.</translation>
</message>
<message>
<source>Errors are fitted for {count} of {total} zonal series. Any with under {hours} hours of history keep the assumed errors.</source>
<translation>Se ajustaron los errores de {count} de {total} series zonales. Las que tienen menos de {hours} horas de historia conservan los errores supuestos.</translation>
</message>
<message>
<source>Scenarios of load, wind and solar</source>
<translation>Escenarios de carga, eólica y solar</translation>
</message>
</context>
<context>
<name>processing_algorithms/power/import_network.py</name>
<message>
<source>Turns a MATPOWER or PSS/E RAW case into three ordinary layers: buses, branches and generators.</source>
<translation>Convierte un caso de MATPOWER o PSS/E RAW en tres capas ordinarias: barras, ramas y generadores.</translation>
</message>
<message>
<source>Edit them as you like, or use your own layers with the same fields. Without coordinates they are plain tables, which serve for everything but maps and wildfire risk.</source>
<translation>Edítelas a su gusto, o use sus propias capas con los mismos campos. Sin coordenadas son simples tablas, que sirven para todo salvo los mapas y el riesgo de incendio.</translation>
</message>
<message>
<source>MATPOWER or PSS/E case</source>
<translation>Caso de MATPOWER o PSS/E</translation>
</message>
<message>
<source>A .m file, or a .raw file of version 33 to 35, gzipped or not.</source>
<translation>Un archivo .m, o un archivo .raw de la versión 33 a 35, comprimido con gzip o no.</translation>
</message>
<message>
<source>Bus coordinates</source>
<translation>Coordenadas de las barras</translation>
</message>
<message>
<source>Points, or a table with longitude and latitude, that name their bus in a field such as bus, bus_i or Bus ID.</source>
<translation>Puntos, o una tabla con longitud y latitud, que indican su barra en un campo como bus, bus_i o Bus ID.</translation>
</message>
<message>
<source>Minimum up and down times</source>
<translation>Tiempos mínimos en marcha y de parada</translation>
</message>
<message>
<source>A case has none, so a commitment may otherwise start and stop any unit every hour. A table of gen, min_up_h and min_down_h, or RTS-GMLC's gen.csv.</source>
<translation>Un caso no los incluye, y sin ellos la programación puede arrancar y parar cualquier unidad cada hora. Una tabla con gen, min_up_h y min_down_h, o el gen.csv de RTS-GMLC.</translation>
</message>
<message>
<source>Put all wind and solar in service</source>
<translation>Poner en servicio toda la eólica y la solar</translation>
</message>
<message>
<source>For cases that switch them off and leave their output to time series, as RTS-GMLC does.</source>
<translation>Para casos que las desconectan y dejan su potencia a las series de tiempo, como RTS-GMLC.</translation>
</message>
<message>
<source>With their loads and zones.</source>
<translation>Con sus cargas y zonas.</translation>
</message>
<message>
<source>Lines, transformers and DC lines, drawn straight from bus to bus.</source>
<translation>Líneas, transformadores y líneas de CC, trazados en recta de barra a barra.</translation>
</message>
<message>
<source>With their limits and costs.</source>
<translation>Con sus límites y costos.</translation>
</message>
<message>
<source>Import network</source>
<translation>Importar red</translation>
</message>
<message>
<source>is not a generator of the case. Use its names, such as {name}</source>
<translation>no es un generador del caso. Use sus nombres, como {name}</translation>
</message>
<message>
<source>All files</source>
<translation>Todos los archivos</translation>
</message>
<message>
<source>MATPOWER and PSS/E cases</source>
<translation>Casos de MATPOWER y PSS/E</translation>
</message>
<message>
<source>{title} has no field of bus numbers. Name that field 'bus'.</source>
<translation>{title} no tiene un campo con números de barra. Llame 'bus' a ese campo.</translation>
</message>
<message>
<source>{title}: no value of '{name}' is a bus of this case. Check the two files.</source>
<translation>{title}: ningún valor de '{name}' es una barra de este caso. Revise los dos archivos.</translation>
</message>
<message>
<source>{count:,} buses, and their branches, have no place: {unplaced}.</source>
<translation>{count:,} barras, y sus ramas, no tienen ubicación: {unplaced}.</translation>
</message>
<message>
<source>Not imported: {left_out}.</source>
<translation>No se importó: {left_out}.</translation>
</message>
<message>
<source>{count:,} wind and solar units are out of service. See RENEWABLES_ON.</source>
<translation>{count:,} unidades eólicas y solares están fuera de servicio. Vea RENEWABLES_ON.</translation>
</message>
<message>
<source>Mend this before a dispatch. {error}</source>
<translation>Corrija esto antes de un despacho. {error}</translation>
</message>
</context>
<context>
<name>processing_algorithms/power/operational_risk.py</name>
<message>
<source>Estimates the risk to reserves, supply and cost, by dispatching every scenario exactly.</source>
<translation>Estima el riesgo para la reserva, el suministro y el costo, despachando cada escenario de forma exacta.</translation>
</message>
<message>
<source>For each step and zone it gives the mean of the worst cases, the probability of failure and the expected cost. The report names the buses that lose supply. Branches can fail by chance, or when a fire reaches them.</source>
<translation>Para cada paso y zona da la media de los peores casos, la probabilidad de falla y el costo esperado. El informe nombra las barras que pierden suministro. Las ramas pueden fallar al azar, o cuando las alcanza un incendio.</translation>
</message>
<message>
<source>A wildfire risk score ranks branches, and is not a probability. To use one, you must say how likely a branch scored 1 is to fail, and the result is only as good as that assumption.</source>
<translation>Una puntuación de riesgo de incendio clasifica las ramas, y no es una probabilidad. Para usarla, debe indicar la probabilidad de que falle una rama con puntuación 1, y el resultado vale lo que valga ese supuesto.</translation>
</message>
<message>
<source>Units that run, unless the schedule says</source>
<translation>Unidades que operan, salvo que el programa diga otra cosa</translation>
</message>
<message>
<source>all: every unit in service. simple: the cheapest that cover the forecast, a margin and the reserve, hour by hour. auto: simple if you give no schedule and the scenarios are longer than an hour, and otherwise all.</source>
<translation>all: todas las unidades en servicio. simple: las más baratas que cubren el pronóstico, un margen y la reserva, hora por hora. auto: simple si no indica un programa y los escenarios duran más de una hora, y all en otro caso.</translation>
</message>
<message>
<source>Margin of the simple commitment (%)</source>
<translation>Margen del predespacho simple (%)</translation>
</message>
<message>
<source>Of forecast load.</source>
<translation>De la carga pronosticada.</translation>
</message>
<message>
<source>Samples</source>
<translation>Muestras</translation>
</message>
<message>
<source>Every dispatch's outcome, for 'Train risk surrogates'.</source>
<translation>El resultado de cada despacho, para 'Entrenar modelos sustitutos de riesgo'.</translation>
</message>
<message>
<source>Commitment used</source>
<translation>Predespacho usado</translation>
</message>
<message>
<source>Edit it, and give it back as the commitment schedule.</source>
<translation>Edítelo y vuelva a darlo como programa de predespacho.</translation>
</message>
<message>
<source>Operational risk</source>
<translation>Riesgo operativo</translation>
</message>
<message>
<source>From (UTC)</source>
<translation>Desde (UTC)</translation>
</message>
<message>
<source>Units are committed by a simple merit order, with no start-up costs. {count:,} have a minimum up or down time (min_up_h, min_down_h), which it respects.</source>
<translation>Las unidades se programan por un orden de mérito simple, sin costos de arranque. {count:,} tienen un tiempo mínimo en marcha o de parada (min_up_h, min_down_h), que se respeta.</translation>
</message>
</context>
<context>
<name>processing_algorithms/power/outputs/bus_losses.py</name>
<message>
<source>Buses that lose supply</source>
<translation>Barras que pierden suministro</translation>
</message>
<message>
<source>Every bus that is cut off or sheds load in any scenario.</source>
<translation>Cada barra que queda aislada o pierde carga en algún escenario.</translation>
</message>
<message>
<source>% of the scenarios</source>
<translation>% de los escenarios</translation>
</message>
<message>
<source>Probability of losing load</source>
<translation>Probabilidad de perder carga</translation>
</message>
<message>
<source>Kind of loss (cut_off, shed or both)</source>
<translation>Tipo de pérdida (cut_off, shed o both)</translation>
</message>
<message>
<source>Largest loss (MW)</source>
<translation>Mayor pérdida (MW)</translation>
</message>
<message>
<source>Expected loss (MWh)</source>
<translation>Pérdida esperada (MWh)</translation>
</message>
<message>
<source>Earliest loss (minutes from the start)</source>
<translation>Primera pérdida (minutos desde el inicio)</translation>
</message>
</context>
<context>
<name>processing_algorithms/power/outputs/contingencies.py</name>
<message>
<source>Contingencies</source>
<translation>Contingencias</translation>
</message>
<message>
<source>A row for each outage, with its lost load and overloads.</source>
<translation>Una fila por contingencia, con su carga perdida y sus sobrecargas.</translation>
</message>
<message>
<source>Worst flows</source>
<translation>Peores flujos</translation>
</message>
<message>
<source>The branches, with their highest flow in any outage.</source>
<translation>Las ramas, con su mayor flujo en cualquier contingencia.</translation>
</message>
<message>
<source>% of the limit</source>
<translation>% del límite</translation>
</message>
<message>
<source>out, unsolved or unlimited</source>
<translation>fuera de servicio, sin solución o sin límite</translation>
</message>
<message>
<source>Contingency</source>
<translation>Contingencia</translation>
</message>
<message>
<source>Kind (branch or group)</source>
<translation>Tipo (branch o group)</translation>
</message>
<message>
<source>Branches out</source>
<translation>Ramas fuera de servicio por la contingencia</translation>
</message>
<message>
<source>Buses disconnected</source>
<translation>Barras desconectadas</translation>
</message>
<message>
<source>Load disconnected (MW)</source>
<translation>Carga desconectada (MW)</translation>
</message>
<message>
<source>Generation disconnected (MW)</source>
<translation>Generación desconectada (MW)</translation>
</message>
<message>
<source>Highest flow as a share of its limit</source>
<translation>Mayor flujo como fracción de su límite</translation>
</message>
<message>
<source>Largest added overload (MW)</source>
<translation>Mayor sobrecarga añadida (MW)</translation>
</message>
<message>
<source>Branch with that overload</source>
<translation>Rama con esa sobrecarga</translation>
</message>
<message>
<source>Lost load plus added overload (MW)</source>
<translation>Carga perdida más sobrecarga añadida (MW)</translation>
</message>
<message>
<source>Fire likelihood</source>
<translation>Probabilidad de incendio en la rama</translation>
</message>
<message>
<source>Likelihood × impact (MW)</source>
<translation>Probabilidad × impacto (MW)</translation>
</message>
<message>
<source>Rank (1 is worst)</source>
<translation>Puesto (1 es la peor contingencia)</translation>
</message>
<message>
<source>Highest flow in any outage (MW)</source>
<translation>Mayor flujo en cualquier contingencia (MW)</translation>
</message>
<message>
<source>Highest flow as a share of the post-outage limit</source>
<translation>Mayor flujo como fracción del límite tras la contingencia</translation>
</message>
<message>
<source>Contingency that causes it</source>
<translation>Contingencia que lo causa</translation>
</message>
<message>
<source>MW × likelihood</source>
<translation>MW × probabilidad</translation>
</message>
</context>
<context>
<name>processing_algorithms/power/outputs/feeder_shutoff.py</name>
<message>
<source>open the device</source>
<translation>abrir el dispositivo</translation>
</message>
<message>
<source>close the device</source>
<translation>cerrar el dispositivo</translation>
</message>
<message>
<source>de-energize the lines beyond it</source>
<translation>desenergizar las líneas aguas abajo</translation>
</message>
<message>
<source>isolate a section that stays off</source>
<translation>aislar una sección que sigue desenergizada</translation>
</message>
<message>
<source>move load to another supply</source>
<translation>transferir carga a otra fuente</translation>
</message>
<message>
<source>back-feed through the tie</source>
<translation>alimentar a través del enlace</translation>
</message>
<message>
<source>restore the lines beyond it</source>
<translation>restablecer las líneas aguas abajo</translation>
</message>
<message>
<source>not planned</source>
<translation>sin planificar</translation>
</message>
<message>
<source>De-energized at (local time)</source>
<translation>Desenergizado a las (hora local)</translation>
</message>
<message>
<source>Restored at (local time)</source>
<translation>Restablecido a las (hora local)</translation>
</message>
<message>
<source>De-energized at (UTC)</source>
<translation>Hora de desenergización (UTC)</translation>
</message>
<message>
<source>Restored at (UTC)</source>
<translation>Hora de reposición (UTC)</translation>
</message>
<message>
<source>The forecast covers {start} to {stop}.</source>
<translation>El pronóstico abarca de {start} a {stop}.</translation>
</message>
<message>
<source>Gusts at the overhead lines reach {gust:.0f} km/h. The lowest threshold is {limit:g} km/h, at a humidity below {humidity:g} %.</source>
<translation>Las ráfagas en las líneas aéreas alcanzan {gust:.0f} km/h. El umbral más bajo es de {limit:g} km/h, con una humedad inferior al {humidity:g} %.</translation>
</message>
<message>
<source>Hours de-energized</source>
<translation>Horas sin energía</translation>
</message>
<message>
<source>Energized (1 or 0)</source>
<translation>Energizada (1 o 0)</translation>
</message>
<message>
<source>Section</source>
<translation>Sección</translation>
</message>
<message>
<source>Cause of the outage</source>
<translation>Causa del corte de suministro</translation>
</message>
<message>
<source>Switching step</source>
<translation>Paso de maniobra</translation>
</message>
<message>
<source>Device</source>
<translation>Dispositivo</translation>
</message>
<message>
<source>Switching action</source>
<translation>Acción de maniobra</translation>
</message>
<message>
<source>Purpose of the step</source>
<translation>Finalidad del paso</translation>
</message>
<message>
<source>Switched at (local time)</source>
<translation>Maniobrado a las (hora local)</translation>
</message>
<message>
<source>Switched at (UTC)</source>
<translation>Hora de maniobra (UTC)</translation>
</message>
<message>
<source>Customers back-fed</source>
<translation>Clientes transferidos</translation>
</message>
<message>
<source>Load back-fed (kW)</source>
<translation>Carga transferida (kW)</translation>
</message>
<message>
<source>Risk removed (%)</source>
<translation>Riesgo eliminado (%)</translation>
</message>
<message>
<source>Factor on the gust thresholds</source>
<translation>Factor sobre los umbrales de ráfaga</translation>
</message>
<message>
<source>energized</source>
<translation>energizada</translation>
</message>
<message>
<source>shut off</source>
<translation>desenergizada</translation>
</message>
<message>
<source>supply shut off upstream</source>
<translation>suministro cortado aguas arriba</translation>
</message>
<message>
<source>own section shut off</source>
<translation>sección propia cortada</translation>
</message>
</context>
<context>
<name>processing_algorithms/power/outputs/risk_levels.py</name>
<message>
<source>Tail (%)</source>
<translation>Cola (%)</translation>
</message>
<message>
<source>Level 1 averages this share of worst cases.</source>
<translation>El nivel 1 promedia esta parte de los peores casos.</translation>
</message>
<message>
<source>Acceptable extra cost (%)</source>
<translation>Sobrecosto aceptable (%)</translation>
</message>
<message>
<source>Cost fails when it is this far above the cost of the forecast with no branch failures.</source>
<translation>El costo falla cuando supera en esta medida el costo del pronóstico sin fallas de ramas.</translation>
</message>
<message>
<source>The three levels of risk, by quantity, step and zone.</source>
<translation>Los tres niveles de riesgo, por magnitud, paso y zona.</translation>
</message>
<message>
<source>Chance of a reserve shortage or shed load at any step</source>
<translation>Probabilidad de déficit de reserva o carga no servida en algún paso</translation>
</message>
<message>
<source>Chance of shed load at any step</source>
<translation>Probabilidad de carga no servida en algún paso</translation>
</message>
<message>
<source>Expected energy not served (MWh)</source>
<translation>Energía no servida esperada (MWh)</translation>
</message>
<message>
<source>Expected cost of production, shortage and shed load ($)</source>
<translation>Costo esperado de producción, déficit y carga no servida ($)</translation>
</message>
<message>
<source>Quantity: reserve (MW), shed (MW) or cost ($/h)</source>
<translation>Magnitud: reserve (MW), shed (MW) o cost ($/h)</translation>
</message>
<message>
<source>Step</source>
<translation>Paso</translation>
</message>
<message>
<source>Time (UTC)</source>
<translation>Hora (UTC)</translation>
</message>
<message>
<source>Zone, or 'system'</source>
<translation>Zona, o 'system'</translation>
</message>
<message>
<source>Mean</source>
<translation>Media</translation>
</message>
<message>
<source>Limit</source>
<translation>Límite</translation>
</message>
<message>
<source>Level 1: mean of the worst cases</source>
<translation>Nivel 1: media de los peores casos</translation>
</message>
<message>
<source>Level 2: probability of failure</source>
<translation>Nivel 2: probabilidad de falla</translation>
</message>
<message>
<source>Its 95 % interval, from</source>
<translation>Su intervalo del 95 %, desde</translation>
</message>
<message>
<source>Its 95 % interval, to</source>
<translation>Su intervalo del 95 %, hasta</translation>
</message>
<message>
<source>Level 3: expected cost in the step ($)</source>
<translation>Nivel 3: costo esperado en el paso ($)</translation>
</message>
<message>
<source>The forecast itself, with no branch failures, is short of reserve or sheds load.</source>
<translation>El propio pronóstico, sin fallas de ramas, tiene déficit de reserva o deja carga sin servir.</translation>
</message>
<message>
<source>In {count:,} of the scenarios a line is overloaded, by up to {mw:,.1f} MW in all.</source>
<translation>En {count:,} de los escenarios hay una línea sobrecargada, hasta en {mw:,.1f} MW en total.</translation>
</message>
<message>
<source>In {count:,} of the scenarios generation that cannot back down must trip, by up to {mw:,.1f} MW in all.</source>
<translation>En {count:,} de los escenarios debe desconectarse generación que no puede bajar, hasta {mw:,.1f} MW en total.</translation>
</message>
<message>
<source>Whole system</source>
<translation>Todo el sistema</translation>
</message>
</context>
<context>
<name>processing_algorithms/power/outputs/scenario_summary.py</name>
<message>
<source>Scenario summary</source>
<translation>Resumen de los escenarios</translation>
</message>
<message>
<source>The spread by step, kind and zone.</source>
<translation>La dispersión por paso, tipo y zona.</translation>
</message>
<message>
<source>Forecast (MW)</source>
<translation>Pronóstico (MW)</translation>
</message>
<message>
<source>5th percentile (MW)</source>
<translation>Percentil 5 (MW)</translation>
</message>
<message>
<source>Median (MW)</source>
<translation>Mediana (MW)</translation>
</message>
<message>
<source>95th percentile (MW)</source>
<translation>Percentil 95 (MW)</translation>
</message>
</context>
<context>
<name>processing_algorithms/power/plan_feeder_shutoff.py</name>
<message>
<source>Chooses the devices to open and the ties to close on distribution feeders, and lists who loses power.</source>
<translation>Elige los dispositivos que abrir y los enlaces que cerrar en alimentadores de distribución, y lista quién pierde el suministro.</translation>
</message>
<message>
<source>For a share of the risk, the plan de-energizes the fewest customers, exactly. From a weather forecast, it de-energizes each section while gusts reach its threshold in dry air, and gives the times. Unknown weather counts as hazardous.</source>
<translation>Para una parte del riesgo, el plan desenergiza al menor número de clientes, de forma exacta. Con un pronóstico meteorológico, desenergiza cada sección mientras las ráfagas alcanzan su umbral con aire seco, y da las horas. El tiempo desconocido cuenta como peligroso.</translation>
</message>
<message>
<source>The plan follows connectivity only. Back-feed needs an engineer's check of ampacity, voltage, phasing and protection.</source>
<translation>El plan solo sigue la conectividad. La transferencia de carga requiere que un ingeniero revise ampacidad, tensión, fases y protecciones.</translation>
</message>
<message>
<source>The risk of each whole line, which must be additive: multiply a score or a rate per km by the length first.</source>
<translation>El riesgo de cada línea entera, que debe ser aditivo: multiplique antes una puntuación o una tasa por km por la longitud.</translation>
</message>
<message>
<source>Risk to remove (%)</source>
<translation>Riesgo que eliminar (%)</translation>
</message>
<message>
<source>The de-energized lines hold at least this share of the risk. Give this or WEATHER.</source>
<translation>Las líneas desenergizadas reúnen al menos esta parte del riesgo. Indique esto o WEATHER.</translation>
</message>
<message>
<source>Back-feed through ties</source>
<translation>Transferir carga por los enlaces</translation>
</message>
<message>
<source>Closes normally open devices to keep customers supplied.</source>
<translation>Cierra dispositivos normalmente abiertos para mantener el suministro a los clientes.</translation>
</message>
<message>
<source>Weight of a critical customer</source>
<translation>Peso de un cliente crítico</translation>
</message>
<message>
<source>Counts as this many customers in a plan for a share of risk. With 1, the fewest customers are de-energized.</source>
<translation>Cuenta como este número de clientes en un plan para una parte del riesgo. Con 1 se desenergiza al menor número de clientes.</translation>
</message>
<message>
<source>Feeder shutoff plan</source>
<translation>Plan de corte de alimentadores</translation>
</message>
<message>
<source>The lines, and whether each stays energized.</source>
<translation>Las líneas, y si cada una sigue energizada.</translation>
</message>
<message>
<source>Switching order</source>
<translation>Orden de maniobras</translation>
</message>
<message>
<source>The devices to open and to close, in order.</source>
<translation>Los dispositivos que abrir y cerrar, en orden.</translation>
</message>
<message>
<source>Customers to notify</source>
<translation>Clientes que avisar</translation>
</message>
<message>
<source>The de-energized customer points, critical first.</source>
<translation>Los puntos de clientes desenergizados, primero los críticos.</translation>
</message>
<message>
<source>Risk against customers</source>
<translation>Riesgo frente a clientes</translation>
</message>
<message>
<source>The risk that other plans remove, and the customers that they de-energize.</source>
<translation>El riesgo que eliminan otros planes y los clientes que desenergizan.</translation>
</message>
<message>
<source>Distance from the proven best, at most (share)</source>
<translation>Distancia máxima al óptimo demostrado (fracción)</translation>
</message>
<message>
<source>Feeders not planned</source>
<translation>Alimentadores sin planificar</translation>
</message>
<message>
<source>Plan a feeder shutoff</source>
<translation>Planificar un corte de alimentadores</translation>
</message>
<message>
<source>is no risk value, and a plan would treat the line as safe. Fill it in, with 0 for no risk</source>
<translation>no es un valor de riesgo, y un plan trataría la línea como segura. Complételo, con 0 si no hay riesgo</translation>
</message>
<message>
<source>The best plan with ties for each 5 % of the risk.</source>
<translation>El mejor plan con enlaces para cada 5 % del riesgo.</translation>
</message>
<message>
<source>The best plans that close no tie and give critical customers no extra weight.</source>
<translation>Los mejores planes que no cierran ningún enlace ni dan más peso a los clientes críticos.</translation>
</message>
<message>
<source>The plans for gust thresholds from 50 % to 150 % of those given.</source>
<translation>Los planes para umbrales de ráfaga del 50 % al 150 % de los indicados.</translation>
</message>
<message>
<source>There is no RISK_FIELD, so risk is measured by length.</source>
<translation>No hay RISK_FIELD, por lo que el riesgo se mide por la longitud.</translation>
</message>
<message>
<source>{title}: no supplied line has any '{field}'. Choose another RISK_FIELD.</source>
<translation>{title}: ninguna línea alimentada tiene '{field}'. Elija otro RISK_FIELD.</translation>
</message>
<message>
<source>The forecast ends in hazardous weather, so the last restoration times are the earliest possible.</source>
<translation>El pronóstico termina con tiempo peligroso, por lo que las últimas horas de reposición son las más tempranas posibles.</translation>
</message>
<message>
<source>Give exactly one of RISK_REMOVED_PCT and WEATHER.</source>
<translation>Indique exactamente uno de RISK_REMOVED_PCT y WEATHER.</translation>
</message>
<message>
<source>TIME_LIMIT_S ended the search for the curve. Its plans are within {gap:.2%} of the best.</source>
<translation>TIME_LIMIT_S puso fin a la búsqueda de la curva. Sus planes están a menos de un {gap:.2%} del óptimo.</translation>
</message>
</context>
<context>
<name>processing_algorithms/power/plan_shutoff.py</name>
<message>
<source>Chooses the branches to de-energize that remove most wildfire risk for the least lost load.</source>
<translation>Elige las ramas por desenergizar que eliminan más riesgo de incendio con la menor pérdida de carga.</translation>
</message>
<message>
<source>Only branches with a switch are opened. A radial feeder must identify them by a field or an expression.</source>
<translation>Solo se abren las ramas con un equipo de maniobra. En un alimentador radial hay que identificarlas con un campo o una expresión.</translation>
</message>
<message>
<source>The report sets the best plans beside the plain rule that opens every branch above a threshold.</source>
<translation>El informe compara los mejores planes con la regla simple que abre todas las ramas que superan un umbral.</translation>
</message>
<message>
<source>This is advice for planners, not a switching order. It is a DC model in which every island with a generator survives. It knows nothing of voltages, stability, N-1 security, protection or critical customers.</source>
<translation>Es una orientación para planificadores, no una orden de maniobra. Es un modelo de CC en el que sobrevive toda isla con un generador. No considera tensiones, estabilidad, seguridad N-1, protecciones ni clientes críticos.</translation>
</message>
<message>
<source>What each branch risks while energized. Without a field risk: loss_year, or ign_year.</source>
<translation>El riesgo de cada rama mientras está energizada. Sin un campo risk: loss_year o ign_year.</translation>
</message>
<message>
<source>Weight of risk against load</source>
<translation>Peso del riesgo frente a la carga</translation>
</message>
<message>
<source>From 0, which serves all it can, to 1, which only lowers risk. Give this or SERVE_PCT. With neither, the plan has the least risk that sheds no more load.</source>
<translation>De 0, que sirve todo lo posible, a 1, que solo reduce el riesgo. Indique este valor o SERVE_PCT. Sin ninguno, el plan tiene el menor riesgo que no corta más carga.</translation>
</message>
<message>
<source>Load to serve (%)</source>
<translation>Carga por servir (%)</translation>
</message>
<message>
<source>The plan has the least risk that serves this much.</source>
<translation>El plan tiene el menor riesgo que sirve esta cantidad.</translation>
</message>
<message>
<source>standard weighs shares of the total load and of the total branch risk. published weighs load per unit against risk as given, and counts the power_risk of buses and generators too, as PowerModelsWildfire.jl does.</source>
<translation>standard pondera fracciones de la carga total y del riesgo total de las ramas. published pondera la carga en por unidad frente al riesgo tal como se da, y cuenta también el power_risk de barras y generadores, como PowerModelsWildfire.jl.</translation>
</message>
<message>
<source>Branches that may be opened</source>
<translation>Ramas que se pueden abrir</translation>
</message>
<message>
<source>This many of the riskiest that have a switch. More is slower.</source>
<translation>Esta cantidad de las de mayor riesgo que tienen un equipo de maniobra. Con más, tarda más.</translation>
</message>
<message>
<source>For the plan, and as much again for the curve. At the limit, the best plan so far is given with its gap.</source>
<translation>Para el plan, y otro tanto para la curva. Al llegar al límite se da el mejor plan hallado, con su brecha.</translation>
</message>
<message>
<source>Shutoff plan</source>
<translation>Plan de corte</translation>
</message>
<message>
<source>The branches, and whether each stays energized.</source>
<translation>Las ramas, y si cada una sigue energizada.</translation>
</message>
<message>
<source>Load served</source>
<translation>Carga servida</translation>
</message>
<message>
<source>The buses, with the load that they keep.</source>
<translation>Las barras, con la carga que conservan.</translation>
</message>
<message>
<source>Risk against load</source>
<translation>Riesgo frente a carga</translation>
</message>
<message>
<source>For the threshold rule and the best plans.</source>
<translation>Para la regla del umbral y los mejores planes.</translation>
</message>
<message>
<source>Load served (MW)</source>
<translation>Carga servida (MW)</translation>
</message>
<message>
<source>Risk that remains</source>
<translation>Riesgo restante</translation>
</message>
<message>
<source>Branches opened</source>
<translation>Ramas abiertas</translation>
</message>
<message>
<source>% shut off</source>
<translation>% cortado</translation>
</message>
<message>
<source>Plan a power shutoff</source>
<translation>Planificar un corte preventivo</translation>
</message>
<message>
<source>Identifies each branch in the report. Left empty, its id in the network.</source>
<translation>Identifica cada rama en el informe. Si se deja vacío, su id en la red.</translation>
</message>
<message>
<source>no risk value, so they are never opened</source>
<translation>sin valor de riesgo, por lo que nunca se abren</translation>
</message>
<message>
<source>The {count:,} riskiest branches may be opened. They hold {share:.1%} of the risk.</source>
<translation>Se pueden abrir las {count:,} ramas de mayor riesgo. Reúnen el {share:.1%} del riesgo.</translation>
</message>
<message>
<source>Opened by the plan (1 or 0)</source>
<translation>Abierta por el plan (1 o 0)</translation>
</message>
<message>
<source>Share of its load that is shut off</source>
<translation>Fracción de su carga que se corta</translation>
</message>
<message>
<source>A shutoff plan</source>
<translation>Un plan de corte</translation>
</message>
<message>
<source>{title}: no branch in service has any '{field}'. Choose another RISK_FIELD.</source>
<translation>{title}: ninguna rama en servicio tiene '{field}'. Elija otro RISK_FIELD.</translation>
</message>
<message>
<source>{title} has no load to weigh against the risk. Fill in pd_mw.</source>
<translation>{title} no tiene carga que ponderar frente al riesgo. Complete pd_mw.</translation>
</message>
<message>
<source>no risk value</source>
<translation>sin valor de riesgo</translation>
</message>
<message>
<source>The {count:,} switches that isolate most risk may be opened.</source>
<translation>Se pueden abrir los {count:,} equipos de maniobra que aíslan más riesgo.</translation>
</message>
<message>
<source>Give either ALPHA or SERVE_PCT, not both.</source>
<translation>Indique ALPHA o SERVE_PCT, no ambos.</translation>
</message>
<message>
<source>Power shutoff plan</source>
<translation>Plan de corte preventivo</translation>
</message>
</context>
<context>
<name>processing_algorithms/power/power_flow.py</name>
<message>
<source>Solves the AC voltages and flows, and finds where the grid is nearest to voltage collapse.</source>
<translation>Calcula las tensiones y los flujos de CA, y halla dónde está la red más cerca del colapso de tensión.</translation>
</message>
<message>
<source>Each island is solved by itself. One that has no solution gets no voltages, and 'ac_state' says why. If the main island does not converge, the run fails.</source>
<translation>Cada isla se resuelve por separado. La que no tiene solución queda sin tensiones, y 'ac_state' dice por qué. Si la isla principal no converge, la ejecución falla.</translation>
</message>
<message>
<source>'weakness' is a bus's share in the weakest mode of the Q-V Jacobian: reactive support helps most where it is high. Give 'vm_pu' to the wildfire risk assessment as its voltage field.</source>
<translation>'weakness' es la participación de una barra en el modo más débil del jacobiano Q-V: el apoyo de reactiva ayuda más donde es alta. Indique 'vm_pu' como campo de tensión en la evaluación del riesgo de incendio.</translation>
</message>
<message>
<source>Load shed at each bus (MW)</source>
<translation>Carga no servida en cada barra (MW)</translation>
</message>
<message>
<source>Give the output of 'Economic dispatch' as the buses, and choose shed_mw. That load is removed at a constant power factor.</source>
<translation>Indique como barras la salida de 'Despacho económico' y elija shed_mw. Esa carga se retira con factor de potencia constante.</translation>
</message>
<message>
<source>Fail if the main island has no solution</source>
<translation>Fallar si la isla principal no tiene solución</translation>
</message>
<message>
<source>Otherwise its buses get no voltages, with a warning, so that a model's other steps keep their results.</source>
<translation>Si no, sus barras quedan sin tensión calculada, con un aviso, para que los demás pasos de un modelo conserven sus resultados.</translation>
</message>
<message>
<source>Enforce reactive limits</source>
<translation>Aplicar los límites de reactiva</translation>
</message>
<message>
<source>Without them, voltages and their margins look better than they are.</source>
<translation>Sin ellos, las tensiones y sus márgenes parecen mejores de lo que son.</translation>
</message>
<message>
<source>Voltage control and slack</source>
<translation>Control de tensión y barra de referencia</translation>
</message>
<message>
<source>filed keeps the bus types and one slack. shared lets every unit with a reactive range regulate, and shares the imbalance among all units. auto tries filed, then shared. The log says which was used.</source>
<translation>filed conserva los tipos de barra y una sola de referencia. shared deja regular a toda unidad con rango de reactiva, y reparte el desbalance entre todas. auto prueba filed y luego shared. El registro dice cuál se usó.</translation>
</message>
<message>
<source>Bus voltages</source>
<translation>Tensiones de las barras</translation>
</message>
<message>
<source>The buses, with their voltage and their part in the weakest mode.</source>
<translation>Las barras, con su tensión y su participación en el modo más débil.</translation>
</message>
<message>
<source>AC flows</source>
<translation>Flujos de CA</translation>
</message>
<message>
<source>The branches, with flows and the voltage of their worse end.</source>
<translation>Las ramas, con sus flujos y la tensión de su peor extremo.</translation>
</message>
<message>
<source>Weakest modes</source>
<translation>Modos más débiles</translation>
</message>
<message>
<source>Each island's five Q-V eigenvalues of least size.</source>
<translation>Los cinco autovalores Q-V de menor magnitud de cada isla.</translation>
</message>
<message>
<source>Q-V eigenvalue of least size (0 is voltage collapse)</source>
<translation>Autovalor Q-V de menor magnitud (0 es colapso de tensión)</translation>
</message>
<message>
<source>Lowest voltage (per unit)</source>
<translation>Tensión mínima (por unidad)</translation>
</message>
<message>
<source>Losses (MW)</source>
<translation>Pérdidas (MW)</translation>
</message>
<message>
<source>Buses with no voltage</source>
<translation>Barras sin tensión</translation>
</message>
<message>
<source>% from nominal</source>
<translation>% de desvío de la nominal</translation>
</message>
<message>
<source>They are cut off from every generator.</source>
<translation>Están aisladas de todos los generadores.</translation>
</message>
<message>
<source>They are in islands with more load than generating capacity.</source>
<translation>Están en islas con más carga que capacidad de generación.</translation>
</message>
<message>
<source>They are in islands whose power flow did not converge.</source>
<translation>Están en islas cuyo flujo de potencia no convergió.</translation>
</message>
<message>
<source>AC power flow</source>
<translation>Flujo de potencia de CA</translation>
</message>
<message>
<source>is not between 0 and the bus's load. Use a dispatch with the same loads and LOAD_SCALE</source>
<translation>no está entre 0 y la carga de la barra. Use un despacho con las mismas cargas y el mismo LOAD_SCALE</translation>
</message>
<message>
<source>{mw:,.1f} MW of load is shed at {count:,} buses.</source>
<translation>Se dejan de servir {mw:,.1f} MW de carga en {count:,} barras.</translation>
</message>
<message>
<source>{count:,} buses are held at a reactive limit.</source>
<translation>{count:,} barras quedan en un límite de reactiva.</translation>
</message>
<message>
<source>Voltage (per unit)</source>
<translation>Tensión (por unidad)</translation>
</message>
<message>
<source>Angle (degrees)</source>
<translation>Ángulo (grados)</translation>
</message>
<message>
<source>Share in the island's weakest mode</source>
<translation>Participación en el modo más débil de la isla</translation>
</message>
<message>
<source>Outcome of the power flow</source>
<translation>Resultado del flujo de potencia</translation>
</message>
<message>
<source>Flow at the from end (MW)</source>
<translation>Flujo en el extremo de origen (MW)</translation>
</message>
<message>
<source>Reactive flow at the from end (Mvar)</source>
<translation>Flujo reactivo en el extremo de origen (Mvar)</translation>
</message>
<message>
<source>Loss (MW)</source>
<translation>Pérdida (MW)</translation>
</message>
<message>
<source>MVA as a share of the limit</source>
<translation>MVA como fracción del límite</translation>
</message>
<message>
<source>Voltage of the worse end (per unit)</source>
<translation>Tensión del peor extremo (por unidad)</translation>
</message>
<message>
<source>Island</source>
<translation>Isla</translation>
</message>
<message>
<source>Mode</source>
<translation>Modo</translation>
</message>
<message>
<source>Eigenvalue (per unit)</source>
<translation>Autovalor (por unidad)</translation>
</message>
<message>
<source>The power flow did not converge, so there are no voltages. That is not proof of collapse: check that pg_mw and vg_pu are a real operating point and that impedances are per unit on 100 MVA, or try without reactive limits (Q_LIMITS). After outages, apply the shed load of a dispatch (SHED_FIELD).</source>
<translation>El flujo de potencia no convergió, así que no hay tensiones. Eso no demuestra un colapso: compruebe que pg_mw y vg_pu son un punto de operación real y que las impedancias están en por unidad sobre 100 MVA, o pruebe sin límites de reactiva (Q_LIMITS). Tras desconexiones, aplique la carga no servida de un despacho (SHED_FIELD).</translation>
</message>
<message>
<source>The main buses have no voltages. {why} Check the generators.</source>
<translation>Las barras principales no tienen tensión. {why} Revise los generadores.</translation>
</message>
<message>
<source>Control is 'shared' for {shared:,} buses: every unit with a reactive range regulates, and all share the imbalance. By default this happens where there is no filed slack, or no convergence with it.</source>
<translation>El control es 'shared' en {shared:,} barras: regula toda unidad con rango de reactiva, y todas se reparten el desbalance. De forma predeterminada ocurre donde no hay barra de referencia declarada, o no hay convergencia con ella.</translation>
</message>
<message>
<source>Control is 'filed' for {count:,} buses: the bus types as given, and one slack.</source>
<translation>El control es 'filed' en {count:,} barras: los tipos de barra dados, y una sola de referencia.</translation>
</message>
<message>
<source>The slack gives {excess:,.1f} MW beyond its capacity. Check pmax_mw and pg_mw, or set CONTROL to shared.</source>
<translation>La barra de referencia entrega {excess:,.1f} MW por encima de su capacidad. Revise pmax_mw y pg_mw, o ponga CONTROL en shared.</translation>
</message>
<message>
<source>{count:,} buses with {mw:,.1f} MW have no voltage. {why}</source>
<translation>{count:,} barras con {mw:,.1f} MW no tienen tensión. {why}</translation>
</message>
</context>
<context>
<name>processing_algorithms/power/real_time_risk.py</name>
<message>
<source>Updates the operational risk quickly, with the surrogates that were trained on the day ahead.</source>
<translation>Actualiza rápidamente el riesgo operativo, con los modelos sustitutos entrenados el día anterior.</translation>
</message>
<message>
<source>The surrogates only clear scenarios as safe. Any that is unsafe, doubtful or out of their range, or that meets a topology or commitment they have not seen, is dispatched exactly. So it is fast when the risk is low, and as slow as 'Operational risk' when it is high. The reserve requirement and prices are those of the day-ahead run.</source>
<translation>Los modelos sustitutos solo declaran seguros los escenarios. Todo el que sea inseguro o dudoso, quede fuera de su rango o tenga una topología o un predespacho que no han visto se despacha de forma exacta. Por eso es rápido cuando el riesgo es bajo, y tan lento como 'Riesgo operativo' cuando es alto. El requisito de reserva y los precios son los del día anterior.</translation>
</message>
<message>
<source>Risk surrogates</source>
<translation>Modelos sustitutos de riesgo</translation>
</message>
<message>
<source>The file that 'Train risk surrogates' writes.</source>
<translation>El archivo que escribe 'Entrenar modelos sustitutos de riesgo'.</translation>
</message>
<message>
<source>Scenarios audited</source>
<translation>Escenarios auditados</translation>
</message>
<message>
<source>This many of those cleared as safe are solved exactly too. If one is unsafe, they all are.</source>
<translation>Esta cantidad de los declarados seguros se resuelve también de forma exacta. Si uno es inseguro, se resuelven todos.</translation>
</message>
<message>
<source>Scenarios solved exactly</source>
<translation>Escenarios resueltos de forma exacta</translation>
</message>
<message>
<source>Audited scenarios that were unsafe</source>
<translation>Escenarios auditados que eran inseguros</translation>
</message>
<message>
<source>Flagged scenarios that were safe</source>
<translation>Escenarios señalados que eran seguros</translation>
</message>
<message>
<source>Real-time risk</source>
<translation>Riesgo en tiempo real</translation>
</message>
<message>
<source>Changes to the day-ahead commitment</source>
<translation>Cambios al predespacho del día anterior</translation>
</message>
<message>
<source>Train risk surrogates</source>
<translation>Entrenar modelos sustitutos de riesgo</translation>
</message>
<message>
<source>The reserve requirement is {reserve_mw:,.1f} MW, as on the day ahead.</source>
<translation>El requisito de reserva es de {reserve_mw:,.1f} MW, como el día anterior.</translation>
</message>
<message>
<source>{count:,} of {total:,} scenarios were solved exactly.</source>
<translation>{count:,} de {total:,} escenarios se resolvieron de forma exacta.</translation>
</message>
<message>
<source>{name} holds a commitment for other generators. Give the same rows in the same order; to take a unit out, set its status to 0.</source>
<translation>{name} contiene un predespacho de otros generadores. Indique las mismas filas en el mismo orden; para sacar una unidad, ponga su status en 0.</translation>
</message>
<message>
<source>The audit found an unsafe scenario among the cleared, so all were solved exactly.</source>
<translation>La auditoría halló un escenario inseguro entre los declarados seguros, así que todos se resolvieron de forma exacta.</translation>
</message>
</context>
<context>
<name>processing_algorithms/power/reports/bus_losses.py</name>
<message>
<source>cut off or sheds load</source>
<translation>aislada o pierde carga</translation>
</message>
<message>
<source>A bus that is cut off loses all its load. One that sheds load may lose only a part, and another bus could often shed in its place. Customers are all those at a bus, where they are known.</source>
<translation>Una barra aislada pierde toda su carga. Una que pierde carga puede perder solo una parte, y a menudo otra barra podría perderla en su lugar. Los clientes son todos los de la barra, donde se conocen.</translation>
</message>
<message>
<source>These are the {count:,} of {total:,} buses with the largest expected loss. The output BUS_LOSSES has all.</source>
<translation>Estas son las {count:,} de {total:,} barras con mayor pérdida esperada. La salida BUS_LOSSES las tiene todas.</translation>
</message>
<message>
<source>The buses that lose supply in any scenario.</source>
<translation>Las barras que pierden suministro en algún escenario.</translation>
</message>
<message>
<source>Who loses supply</source>
<translation>Quién pierde suministro</translation>
</message>
<message>
<source>In at least one scenario</source>
<translation>En al menos un escenario</translation>
</message>
<message>
<source>Loss</source>
<translation>Pérdida</translation>
</message>
<message>
<source>Scenarios (%)</source>
<translation>Escenarios (%)</translation>
</message>
<message>
<source>Earliest (minutes)</source>
<translation>Primera pérdida (minutos)</translation>
</message>
<message>
<source>No bus loses supply in any scenario.</source>
<translation>Ninguna barra pierde suministro en ningún escenario.</translation>
</message>
</context>
<context>
<name>processing_algorithms/power/reports/contingencies.py</name>
<message>
<source>Between buses</source>
<translation>Entre barras</translation>
</message>
<message>
<source>An outage's impact is the load that it disconnects plus the largest overload that it adds to one branch. Outages are ranked by fire likelihood × impact, or by impact if no likelihood is given. This is a DC model, with no voltages, cascading trips or operator action.</source>
<translation>El impacto de una contingencia es la carga que desconecta más la mayor sobrecarga que añade a una rama. Las contingencias se ordenan por probabilidad de incendio × impacto, o por impacto si no se da la probabilidad. Es un modelo de CC, sin tensiones, disparos en cascada ni acciones del operador.</translation>
</message>
<message>
<source>Worst groups and corridors</source>
<translation>Peores grupos y corredores</translation>
</message>
<message>
<source>Worst single outages</source>
<translation>Peores contingencias simples</translation>
</message>
<message>
<source>The outages in the tables below.</source>
<translation>Las contingencias de las tablas siguientes.</translation>
</message>
<message>
<source>outages studied</source>
<translation>contingencias estudiadas</translation>
</message>
<message>
<source>disconnect load</source>
<translation>desconectan carga</translation>
</message>
<message>
<source>add at least 1 MW of overload</source>
<translation>añaden al menos 1 MW de sobrecarga</translation>
</message>
</context>
<context>
<name>processing_algorithms/power/reports/feeder_shutoff.py</name>
<message>
<source>The plan follows connectivity only. Back-feed through a tie needs an engineer's check of ampacity, voltage, phasing and protection. Devices are opened before others are closed, so back-fed customers have a short interruption that is not counted.</source>
<translation>El plan solo sigue la conectividad. La transferencia de carga por un enlace requiere que un ingeniero revise ampacidad, tensión, fases y protecciones. Se abren unos dispositivos antes de cerrar otros, por lo que los clientes transferidos sufren una breve interrupción que no se cuenta.</translation>
</message>
<message>
<source>Energized</source>
<translation>Energizadas</translation>
</message>
<message>
<source>Shut off</source>
<translation>Desenergizadas</translation>
</message>
<message>
<source>The lines that the plan de-energizes.</source>
<translation>Las líneas que el plan desenergiza.</translation>
</message>
<message>
<source>Customers in the section</source>
<translation>Clientes de la sección</translation>
</message>
<message>
<source>Critical customers</source>
<translation>Clientes críticos</translation>
</message>
<message>
<source>of {count:,.0f} customers de-energized</source>
<translation>de {count:,.0f} clientes desenergizados</translation>
</message>
<message>
<source>of risk removed</source>
<translation>del riesgo eliminado</translation>
</message>
<message>
<source>switching operations</source>
<translation>maniobras</translation>
</message>
<message>
<source>De-energized sections</source>
<translation>Secciones desenergizadas</translation>
</message>
<message>
<source>Risk removed against customers de-energized</source>
<translation>Riesgo eliminado frente a clientes desenergizados</translation>
</message>
<message>
<source>Not planned</source>
<translation>Sin planificar</translation>
</message>
<message>
<source>Operated devices</source>
<translation>Dispositivos maniobrados</translation>
</message>
<message>
<source>This plan</source>
<translation>Este plan</translation>
</message>
<message>
<source>customer-hours</source>
<translation>horas-cliente</translation>
</message>
<message>
<source>critical customers de-energized</source>
<translation>clientes críticos desenergizados</translation>
</message>
</context>
<context>
<name>processing_algorithms/power/reports/operational_risk.py</name>
<message>
<source>The median, with the middle half, the middle 90 % and the whole range of the scenarios.</source>
<translation>La mediana, con la mitad central, el 90 % central y todo el rango de los escenarios.</translation>
</message>
<message>
<source>Each step is a DC dispatch of five minutes. It leaves out losses, voltages, N-1 constraints, storage, and units that operators would start in response. The intervals cover sampling error only.</source>
<translation>Cada paso es un despacho de CC de cinco minutos. Omite pérdidas, tensiones, restricciones N-1, almacenamiento y las unidades que los operadores arrancarían en respuesta. Los intervalos solo cubren el error de muestreo.</translation>
</message>
<message>
<source>Each step is a DC dispatch of five minutes with N-1 constraints, so load may be shed to prevent an overload. It leaves out losses, voltages, storage, and units that operators would start in response. The intervals cover sampling error only.</source>
<translation>Cada paso es un despacho de CC de cinco minutos con restricciones N-1, por lo que puede cortarse carga para prevenir una sobrecarga. Omite pérdidas, tensiones, almacenamiento y las unidades que los operadores arrancarían en respuesta. Los intervalos solo cubren el error de muestreo.</translation>
</message>
<message>
<source>Reserve short (%)</source>
<translation>Déficit de reserva (%)</translation>
</message>
<message>
<source>Load shed (%)</source>
<translation>Carga no servida (%)</translation>
</message>
<message>
<source>Cost above its limit (%)</source>
<translation>Costo sobre su límite (%)</translation>
</message>
<message>
<source>Reserve short ($ a step)</source>
<translation>Déficit de reserva ($ por paso)</translation>
</message>
<message>
<source>Load shed ($ a step)</source>
<translation>Carga no servida ($ por paso)</translation>
</message>
<message>
<source>Production ($ a step)</source>
<translation>Producción ($ por paso)</translation>
</message>
<message>
<source>Orange is the mean of the worst {tail_pct:g} %, and the dashed line the limit.</source>
<translation>El naranja es la media del peor {tail_pct:g} %, y la línea discontinua, el límite.</translation>
</message>
<message>
<source>The scenarios cover {hours:.3g} h from {start}.</source>
<translation>Los escenarios cubren {hours:.3g} h desde {start}.</translation>
</message>
<message>
<source>The scenarios are undated, and cover {hours:.3g} h.</source>
<translation>Los escenarios no tienen fecha y cubren {hours:.3g} h.</translation>
</message>
<message>
<source>Hours from the start</source>
<translation>Horas desde el inicio</translation>
</message>
<message>
<source>Minutes from the start</source>
<translation>Minutos desde el inicio</translation>
</message>
<message>
<source>Level 1: the worst cases</source>
<translation>Nivel 1: los peores casos</translation>
</message>
<message>
<source>Level 2: the probability of failure</source>
<translation>Nivel 2: la probabilidad de falla</translation>
</message>
<message>
<source>The line is the estimate at each step, and the band its 95 % interval.</source>
<translation>La línea es la estimación en cada paso, y la banda, su intervalo del 95 %.</translation>
</message>
<message>
<source>Level 3: the expected cost</source>
<translation>Nivel 3: el costo esperado</translation>
</message>
<message>
<source>Short reserve is priced by its demand curve, and shed load at the value of lost load.</source>
<translation>El déficit de reserva se valora según su curva de demanda, y la carga no servida al costo de la energía no servida.</translation>
</message>
<message>
<source>Over the whole horizon</source>
<translation>En todo el horizonte</translation>
</message>
<message>
<source>A zone's reserve fails when the system is short and the zone holds less than its share by load. When the whole system lacks power, which zone sheds is one choice among equals.</source>
<translation>La reserva de una zona falla cuando el sistema tiene déficit y la zona tiene menos de lo que le corresponde por su carga. Cuando falta potencia en todo el sistema, qué zona pierde carga es una elección entre iguales.</translation>
</message>
<message>
<source>chance of short reserve or shed load at any step</source>
<translation>probabilidad de déficit de reserva o carga no servida en algún paso</translation>
</message>
<message>
<source>expected shed, {cut_off_mwh:,.1f} of it at buses that are cut off</source>
<translation>energía no servida esperada, {cut_off_mwh:,.1f} de ella en barras aisladas</translation>
</message>
<message>
<source>expected cost of production, shortage and shed load</source>
<translation>costo esperado de producción, déficit y carga no servida</translation>
</message>
<message>
<source>Quantity</source>
<translation>Magnitud</translation>
</message>
<message>
<source>Tail mean at the worst step</source>
<translation>Media de la cola en el peor paso</translation>
</message>
<message>
<source>Fails at any step</source>
<translation>Falla en algún paso</translation>
</message>
<message>
<source>Expected cost ($)</source>
<translation>Costo esperado ($)</translation>
</message>
</context>
<context>
<name>processing_algorithms/power/reports/real_time_audit.py</name>
<message>
<source>cleared as safe</source>
<translation>declarado seguro</translation>
</message>
<message>
<source>doubtful</source>
<translation>dudoso</translation>
</message>
<message>
<source>predicted unsafe</source>
<translation>previsto como inseguro</translation>
</message>
<message>
<source>out of the trained range</source>
<translation>fuera del rango de entrenamiento</translation>
</message>
<message>
<source>unseen topology or schedule</source>
<translation>topología o programa no vistos</translation>
</message>
<message>
<source>False alarms: {false_alarms:,} scenarios were flagged and proved safe, which costs only time.</source>
<translation>Falsas alarmas: {false_alarms:,} escenarios fueron señalados y resultaron seguros, lo que solo cuesta tiempo.</translation>
</message>
<message>
<source>Misses: {audit_misses} of the {audited:,} audited, out of {cleared:,} cleared. An audit of this size can only show that under {most:.1%} of the cleared are unsafe. On it, the surrogates' cost was off by {audit_cost_error:.2%} on average. Reserve and cost in cleared scenarios are the surrogates' estimates.</source>
<translation>Omisiones: {audit_misses} de los {audited:,} auditados, entre {cleared:,} declarados seguros. Una auditoría de este tamaño solo puede mostrar que menos del {most:.1%} de los declarados seguros son inseguros. En ella, el costo de los modelos sustitutos erró un {audit_cost_error:.2%} en promedio. La reserva y el costo de los escenarios declarados seguros son estimaciones de los modelos sustitutos.</translation>
</message>
<message>
<source>What the surrogates did</source>
<translation>Qué hicieron los modelos sustitutos</translation>
</message>
<message>
<source>Solved exactly</source>
<translation>Resueltos de forma exacta</translation>
</message>
<message>
<source>Proved unsafe</source>
<translation>Resultaron inseguros</translation>
</message>
</context>
<context>
<name>processing_algorithms/power/reports/removed_risk.py</name>
<message>
<source>Risk is '{name}'. The de-energized lines hold {removed} of {total} {unit}. That is a yearly rate, not what this one shutoff avoids.</source>
<translation>El riesgo es '{name}'. Las líneas desenergizadas reúnen {removed} de {total} {unit}. Es una tasa anual, no lo que evita este único corte.</translation>
</message>
<message>
<source>Risk is '{name}'. The de-energized lines hold {removed} of {total}.</source>
<translation>El riesgo es '{name}'. Las líneas desenergizadas reúnen {removed} de {total}.</translation>
</message>
</context>
<context>
<name>processing_algorithms/power/reports/scenarios.py</name>
<message>
<source>Load</source>
<translation>Carga</translation>
</message>
<message>
<source>Wind</source>
<translation>Viento</translation>
</message>
<message>
<source>Solar</source>
<translation>Solar</translation>
</message>
<message>
<source>Errors</source>
<translation>Errores</translation>
</message>
<message>
<source>Median</source>
<translation>Mediana</translation>
</message>
<message>
<source>Correlation after an hour</source>
<translation>Correlación tras una hora</translation>
</message>
<message>
<source>Errors, as shares</source>
<translation>Errores, como fracciones</translation>
</message>
<message>
<source>fitted</source>
<translation>ajustados</translation>
</message>
<message>
<source>assumed</source>
<translation>supuestos</translation>
</message>
<message>
<source>The forecast is dashed.</source>
<translation>El pronóstico va en línea discontinua.</translation>
</message>
</context>
<context>
<name>processing_algorithms/power/reports/shutoff.py</name>
<message>
<source>This is advice for planners, not a switching order. It is a DC model in which every island with a generator survives. It knows nothing of voltages, stability, N-1 security, protection or critical customers, and a plan can need much more shedding to work in AC.</source>
<translation>Es una orientación para planificadores, no una orden de maniobra. Es un modelo de CC en el que sobrevive toda isla con un generador. No considera tensiones, estabilidad, seguridad N-1, protecciones ni clientes críticos, y un plan puede requerir cortar mucha más carga para funcionar en CA.</translation>
</message>
<message>
<source>Threshold</source>
<translation>Umbral</translation>
</message>
<message>
<source>Load served (%)</source>
<translation>Carga servida (%)</translation>
</message>
<message>
<source>Risk left by the rule (%)</source>
<translation>Riesgo que deja la regla (%)</translation>
</message>
<message>
<source>Risk left by the best plan (%)</source>
<translation>Riesgo que deja el mejor plan (%)</translation>
</message>
<message>
<source>Threshold rule</source>
<translation>Regla del umbral</translation>
</message>
<message>
<source>Best plan for the same load</source>
<translation>Mejor plan para la misma carga</translation>
</message>
<message>
<source>Risk against load served</source>
<translation>Riesgo frente a carga servida</translation>
</message>
<message>
<source>The rule opens every switchable branch at or above a threshold, then serves all that it can.</source>
<translation>La regla abre toda rama maniobrable que alcanza o supera un umbral, y luego sirve todo lo que puede.</translation>
</message>
<message>
<source>Branches to open</source>
<translation>Ramas por abrir</translation>
</message>
<message>
<source>Branches that are opened, or left with no source.</source>
<translation>Ramas que se abren, o que quedan sin fuente.</translation>
</message>
<message>
<source>of load served</source>
<translation>de la carga servida</translation>
</message>
<message>
<source>branches opened</source>
<translation>ramas abiertas</translation>
</message>
</context>
<context>
<name>processing_algorithms/power/reports/surrogates.py</name>
<message>
<source>The two losses</source>
<translation>Las dos pérdidas</translation>
</message>
<message>
<source>On the fifth of the scenarios that was held out, stressed ones included. A step is unsafe if it is short of reserve or sheds load. The last column is the fair comparison, since any model misses less if it raises more alarms. The loss is our reconstruction of the published method.</source>
<translation>En la quinta parte de los escenarios que se reservó, incluidos los de estrés. Un paso es inseguro si tiene déficit de reserva o deja carga sin servir. La última columna es la comparación justa, pues todo modelo omite menos si da más alarmas. La pérdida es nuestra reconstrucción del método publicado.</translation>
</message>
<message>
<source>Each surrogate</source>
<translation>Cada modelo sustituto</translation>
</message>
<message>
<source>These errors are the bare nets'. In real time a scenario is cleared only if it still looks safe with the guard's extra load. A surrogate with no guard failed its validation, and clears nothing.</source>
<translation>Estos errores son los de las redes solas. En tiempo real, un escenario se declara seguro solo si aún lo parece con la carga adicional del resguardo. Un modelo sustituto sin resguardo no superó su validación, y no declara seguro ninguno.</translation>
</message>
</context>
<context>
<name>processing_algorithms/power/site_devices.py</name>
<message>
<source>Finds where new sectionalizing devices spare the most customers in a set of shutoff events.</source>
<translation>Halla dónde los nuevos dispositivos de seccionamiento evitan el corte a más clientes en un conjunto de eventos.</translation>
</message>
<message>
<source>The events are fields of the lines, or the wind events in a record of past weather.</source>
<translation>Los eventos son campos de las líneas, o los eventos de viento de un registro meteorológico histórico.</translation>
</message>
<message>
<source>In each event, the nearest device upstream of every flagged line opens. The new devices are chosen together and exactly, because they complement each other. Ties are not used, and protection is not coordinated.</source>
<translation>En cada evento se abre el dispositivo más cercano aguas arriba de cada línea marcada. Los nuevos dispositivos se eligen juntos y de forma exacta, porque se complementan. No se usan enlaces ni se coordinan las protecciones.</translation>
</message>
<message>
<source>Event fields</source>
<translation>Campos de eventos</translation>
</message>
<message>
<source>One field per past or expected shutoff: 1 for each line that must be de-energized in it, and 0 otherwise.</source>
<translation>Un campo por corte pasado o previsto: 1 para cada línea que debe desenergizarse en él, y 0 para las demás.</translation>
</message>
<message>
<source>Number of new devices</source>
<translation>Número de dispositivos nuevos</translation>
</message>
<message>
<source>At most this many. One that gains nothing is omitted.</source>
<translation>Como máximo este número. Se omite el que no aporta nada.</translation>
</message>
<message>
<source>New devices</source>
<translation>Dispositivos nuevos</translation>
</message>
<message>
<source>A point at the upstream end of each chosen line.</source>
<translation>Un punto en el extremo aguas arriba de cada línea elegida.</translation>
</message>
<message>
<source>Interruptions against devices</source>
<translation>Interrupciones frente a dispositivos</translation>
</message>
<message>
<source>The fewest interruptions for smaller numbers of devices.</source>
<translation>El mínimo de interrupciones con menos dispositivos.</translation>
</message>
<message>
<source>Customer interruptions without new devices</source>
<translation>Interrupciones a clientes sin dispositivos nuevos</translation>
</message>
<message>
<source>Customer interruptions</source>
<translation>Interrupciones a clientes</translation>
</message>
<message>
<source>Site sectionalizing devices</source>
<translation>Ubicar dispositivos de seccionamiento</translation>
</message>
<message>
<source>Times, wind, gusts and humidity, from which the events are found. Give this or EVENT_FIELDS.</source>
<translation>Horas, viento, ráfagas y humedad, de donde se obtienen los eventos. Indique esto o EVENT_FIELDS.</translation>
</message>
<message>
<source>Wind events: {count:,}, from {first} to {last}.</source>
<translation>Eventos de viento: {count:,}, de {first} a {last}.</translation>
</message>
<message>
<source>Line of the device</source>
<translation>Línea del dispositivo</translation>
</message>
<message>
<source>Interruptions added if it is omitted</source>
<translation>Interrupciones añadidas si se omite</translation>
</message>
<message>
<source>WEATHER has no gust for {hours:,.0f} h. Any event in those hours is missing.</source>
<translation>WEATHER no tiene ráfagas durante {hours:,.0f} h. Falta cualquier evento de esas horas.</translation>
</message>
<message>
<source>WEATHER has no event: no gust reaches a line's threshold (GUST_KMH is {gust:g}) at a humidity below HUMIDITY_PCT ({humidity:g}). Give a longer record.</source>
<translation>WEATHER no tiene ningún evento: ninguna ráfaga alcanza el umbral de una línea (GUST_KMH es {gust:g}) con una humedad inferior a HUMIDITY_PCT ({humidity:g}). Indique un registro más largo.</translation>
</message>
<message>
<source>Each row is a separate optimum, so a smaller set need not be part of a larger one.</source>
<translation>Cada fila es un óptimo distinto, por lo que un conjunto menor puede no formar parte de uno mayor.</translation>
</message>
<message>
<source>Give exactly one of EVENT_FIELDS and WEATHER.</source>
<translation>Indique exactamente uno de EVENT_FIELDS y WEATHER.</translation>
</message>
</context>
<context>
<name>processing_algorithms/power/trace_feeders.py</name>
<message>
<source>Finds the feeder, section, protective device and downstream customers of every distribution line.</source>
<translation>Halla el alimentador, la sección, el dispositivo de protección y los clientes aguas abajo de cada línea de distribución.</translation>
</message>
<message>
<source>Connectivity comes from the geometry, so the lines need no bus numbers and may be drawn in any direction. Gaps, overshoots, T-junctions and duplicates within the snapping tolerance are repaired in the result, never in the inputs. Lines that only cross are not connected.</source>
<translation>La conectividad sale de la geometría, por lo que las líneas no necesitan números de barra y pueden dibujarse en cualquier sentido. Los huecos, sobrepasos, derivaciones en T y duplicados dentro de la tolerancia de ajuste se reparan en el resultado, nunca en las entradas. Las líneas que solo se cruzan no se conectan.</translation>
</message>
<message>
<source>Check the topology errors before planning: they hold every repair and doubt.</source>
<translation>Revise los errores de topología antes de planificar: recogen cada reparación y cada duda.</translation>
</message>
<message>
<source>Traced lines</source>
<translation>Líneas trazadas</translation>
</message>
<message>
<source>The lines, with their feeder, section, protector and downstream customers.</source>
<translation>Las líneas, con su alimentador, sección, protección y clientes aguas abajo.</translation>
</message>
<message>
<source>Feeder sections</source>
<translation>Secciones de los alimentadores</translation>
</message>
<message>
<source>The conductor between devices: the smallest units that can be de-energized.</source>
<translation>El conductor entre dispositivos: las unidades más pequeñas que se pueden desenergizar.</translation>
</message>
<message>
<source>Topology errors</source>
<translation>Errores de topología</translation>
</message>
<message>
<source>A point for every repair and doubt.</source>
<translation>Un punto por cada reparación y cada duda.</translation>
</message>
<message>
<source>Lines without a source</source>
<translation>Líneas sin fuente</translation>
</message>
<message>
<source>Closed loops</source>
<translation>Bucles cerrados</translation>
</message>
<message>
<source>customers</source>
<translation>clientes</translation>
</message>
<message>
<source>Trace distribution feeders</source>
<translation>Trazar alimentadores de distribución</translation>
</message>
<message>
<source>Load downstream (kW)</source>
<translation>Carga aguas abajo (kW)</translation>
</message>
<message>
<source>Upstream section</source>
<translation>Sección aguas arriba</translation>
</message>
<message>
<source>Kind of topology error</source>
<translation>Tipo de error de topología</translation>
</message>
<message>
<source>Feature concerned</source>
<translation>Objeto afectado</translation>
</message>
</context>
<context>
<name>processing_algorithms/power/train_risk_surrogates.py</name>
<message>
<source>Trains a small neural net for each hour of a day-ahead assessment, for 'Real-time risk'.</source>
<translation>Entrena una pequeña red neuronal por cada hora de una evaluación del día anterior, para 'Riesgo en tiempo real'.</translation>
</message>
<message>
<source>The nets learn reserve, shed load and cost from zonal load, wind and solar. Their hazard-aware loss counts an error more when it makes an unsafe step look safe. The loss and the stress augmentation are our reconstruction of the just-in-time learning method (JITRALF), not its authors' own.</source>
<translation>Las redes aprenden la reserva, la carga no servida y el costo a partir de la carga, la eólica y la solar zonales. Su pérdida sensible al peligro cuenta más un error cuando hace que un paso inseguro parezca seguro. La pérdida y el aumento con escenarios de estrés son nuestra reconstrucción del método de aprendizaje justo a tiempo (JITRALF), no los de sus autores.</translation>
</message>
<message>
<source>The file that 'Operational risk' wrote for this network.</source>
<translation>El archivo que 'Riesgo operativo' escribió para esta red.</translation>
</message>
<message>
<source>Stressed scenarios an hour</source>
<translation>Escenarios de estrés por hora</translation>
</message>
<message>
<source>Solved with more or less load, so that the surrogates see both sides of the limit. They count in no estimate.</source>
<translation>Se resuelven con más o menos carga, para que los modelos sustitutos vean ambos lados del límite. No cuentan en ninguna estimación.</translation>
</message>
<message>
<source>Weight of optimistic errors</source>
<translation>Peso de los errores optimistas</translation>
</message>
<message>
<source>How many times an error counts when it makes an unsafe step look safer. 1 is plain absolute error.</source>
<translation>Cuántas veces cuenta un error cuando hace que un paso inseguro parezca más seguro. 1 es el error absoluto simple.</translation>
</message>
<message>
<source>For 'Real-time risk'.</source>
<translation>Para 'Riesgo en tiempo real'.</translation>
</message>
<message>
<source>Each surrogate's errors on held-out scenarios.</source>
<translation>Los errores de cada modelo sustituto en escenarios reservados.</translation>
</message>
<message>
<source>Share of held-out unsafe steps missed, before the guard</source>
<translation>Fracción omitida de los pasos inseguros reservados, antes del resguardo</translation>
</message>
<message>
<source>Share of held-out safe steps called unsafe</source>
<translation>Fracción de los pasos seguros reservados que se declaran inseguros</translation>
</message>
<message>
<source>The hazard-aware loss beside a symmetric one.</source>
<translation>La pérdida sensible al peligro junto a una simétrica.</translation>
</message>
<message>
<source>Hour (UTC)</source>
<translation>Hora (UTC)</translation>
</message>
<message>
<source>Branches failed</source>
<translation>Ramas en falla</translation>
</message>
<message>
<source>Steps trained on</source>
<translation>Pasos de entrenamiento</translation>
</message>
<message>
<source>Unsafe steps held out</source>
<translation>Pasos inseguros reservados</translation>
</message>
<message>
<source>Share missed</source>
<translation>Fracción omitida</translation>
</message>
<message>
<source>Share of false alarms</source>
<translation>Fracción de falsas alarmas</translation>
</message>
<message>
<source>Cost error (share)</source>
<translation>Error del costo (fracción)</translation>
</message>
<message>
<source>Guard (% of load)</source>
<translation>Resguardo (% de la carga)</translation>
</message>
<message>
<source>Share of unsafe steps missed</source>
<translation>Fracción omitida de los pasos inseguros</translation>
</message>
<message>
<source>Share missed at {share:.0%} false alarms</source>
<translation>Fracción omitida con {share:.0%} de falsas alarmas</translation>
</message>
<message>
<source>{name} was made on another network. Give the same layers and OUT_OF_SERVICE, or run 'Operational risk' again.</source>
<translation>{name} se hizo con otra red. Indique las mismas capas y OUT_OF_SERVICE, o ejecute de nuevo 'Riesgo operativo'.</translation>
</message>
<message>
<source>{name} has too few scenarios to learn from. Use {least_scenarios} or more.</source>
<translation>{name} tiene muy pocos escenarios para aprender. Use {least_scenarios} o más.</translation>
</message>
<message>
<source>{untrusted} of {count} surrogates miss too much. Their hours will be solved exactly.</source>
<translation>{untrusted} de {count} modelos sustitutos omiten demasiado. Sus horas se resolverán de forma exacta.</translation>
</message>
<message>
<source>hazard-aware</source>
<translation>sensible al peligro</translation>
</message>
<message>
<source>symmetric</source>
<translation>simétrica</translation>
</message>
</context>
<context>
<name>processing_algorithms/risk/assess_risk.py</name>
<message>
<source>Ranks grid assets by wildfire risk, and says what drives each score.</source>
<translation>Clasifica los activos de la red por riesgo de incendio, e indica qué domina cada puntuación.</translation>
</message>
<message>
<source>Give your assets and a record of past fires. Elevation and land cover improve the ranking most, and active fires raise it. Lines are scored along their length. Flares, prescribed burns and contained fires are not active.</source>
<translation>Indique sus activos y un registro de incendios pasados. La elevación y la cobertura del suelo son lo que más mejora la clasificación, y los incendios activos elevan el riesgo. Las líneas se puntúan en toda su longitud. Las antorchas, las quemas prescritas y los incendios controlados no son activos.</translation>
</message>
<message>
<source>'risk' runs from 0 to 1 and includes today's fires. 'base_risk' leaves them out: use it for planning. It follows 'burn_rate', how often the asset is inside a fire perimeter. Neither is the chance that an asset starts a fire.</source>
<translation>'risk' va de 0 a 1 e incluye los incendios de hoy. 'base_risk' los omite: úselo para planificar. Sigue a 'burn_rate', la frecuencia con que el activo queda dentro de un perímetro de incendio. Ninguno es la probabilidad de que un activo provoque un incendio.</translation>
</message>
<message>
<source>Weighting</source>
<translation>Ponderación</translation>
</message>
<message>
<source>auto ranks by burn likelihood, or by the paper's weights under the published method. The others weight the four factors: pca from these data, custom as you give them, and published as the paper does.</source>
<translation>auto clasifica por la propensión a quemarse, o por los pesos del artículo con el método published. Las demás opciones ponderan los cuatro factores: pca según estos datos, custom como usted indique y published como el artículo.</translation>
</message>
<message>
<source>Assets ranked</source>
<translation>Activos clasificados</translation>
</message>
<message>
<source>Highest risk</source>
<translation>Riesgo máximo</translation>
</message>
<message>
<source>Assess wildfire risk</source>
<translation>Evaluar el riesgo de incendio</translation>
</message>
<message>
<source>Polygons such as counties, by which the published method rates fire history. Only that method uses them.</source>
<translation>Polígonos, como condados, por los que el método published evalúa el historial de incendios. Solo ese método los usa.</translation>
</message>
<message>
<source>The published method rates fire history by region. Give REGIONS, such as counties.</source>
<translation>El método published evalúa el historial de incendios por región. Indique REGIONS, como condados.</translation>
</message>
<message>
<source>For your own weights, give WEIGHTS or WEIGHT_VALUES and also set WEIGHTING to custom.</source>
<translation>Para usar sus propios pesos, indique WEIGHTS o WEIGHT_VALUES y ponga además WEIGHTING en custom.</translation>
</message>
<message>
<source>The regions are not used: only the published method needs them.</source>
<translation>Las regiones no se usan: solo las necesita el método published.</translation>
</message>
<message>
<source>{title} is labelled '{label}'.</source>
<translation>{title} lleva la etiqueta '{label}'.</translation>
</message>
<message>
<source>DEM and LAND_COVER are not used: this METHOD and WEIGHTING have no burn rate.</source>
<translation>DEM y LAND_COVER no se usan: con estos METHOD y WEIGHTING no hay tasa de quema.</translation>
</message>
</context>
<context>
<name>processing_algorithms/risk/burn_likelihood.py</name>
<message>
<source>Estimates how often each asset is inside a fire perimeter.</source>
<translation>Estima con qué frecuencia cada activo queda dentro de un perímetro de incendio.</translation>
</message>
<message>
<source>The annual rate is a product of four terms: how often large fires start nearby, how much land has burned, the share of fuel, and relief. Only past fires are required; elevation and land cover improve the ranking most.</source>
<translation>La tasa anual es el producto de cuatro términos: la frecuencia de grandes incendios cercanos, la superficie quemada, la proporción de combustible y el relieve. Solo son obligatorios los incendios pasados; la elevación y la cobertura del suelo son lo que más mejora la clasificación.</translation>
</message>
<message>
<source>'f_like' is that rate on a fixed scale from 0 to 1, where 0.5 is once in 200 years. The coefficients come from the western United States, and the level is uncertain by a factor of two even there. Elsewhere, refit them.</source>
<translation>'f_like' es esa tasa en una escala fija de 0 a 1, donde 0.5 es una vez cada 200 años. Los coeficientes proceden del oeste de Estados Unidos, e incluso allí el nivel es incierto en un factor de dos. En otros lugares, reajústelos.</translation>
</message>
<message>
<source>Fit the coefficients to this record</source>
<translation>Ajustar los coeficientes a este registro</translation>
</message>
<message>
<source>Needs 8 years or more of dated fires with sizes. The log compares the fit with the coefficients it replaces.</source>
<translation>Necesita 8 años o más de incendios con fecha y tamaño. El registro de ejecución compara el ajuste con los coeficientes que sustituye.</translation>
</message>
<message>
<source>Assets with burn likelihood</source>
<translation>Activos con propensión a quemarse</translation>
</message>
<message>
<source>The assets, with burn_rate, f_like and each term's effect.</source>
<translation>Los activos, con burn_rate, f_like y el efecto de cada término.</translation>
</message>
<message>
<source>Burn rate raster</source>
<translation>Ráster de la tasa de quema</translation>
</message>
<message>
<source>The burn rate per year around the assets, in cells of 0.01°, or coarser over a continent.</source>
<translation>La tasa de quema anual alrededor de los activos, en celdas de 0.01°, o mayores para un continente.</translation>
</message>
<message>
<source>Coefficients used</source>
<translation>Coeficientes usados</translation>
</message>
<message>
<source>With their provenance. Give this file as COEFFICIENTS to use a fit again.</source>
<translation>Con su procedencia. Indique este archivo como COEFFICIENTS para reutilizar un ajuste.</translation>
</message>
<message>
<source>Highest burn rate (per year)</source>
<translation>Tasa de quema máxima (anual)</translation>
</message>
<message>
<source>Fitted to {title}.</source>
<translation>Ajustado a {title}.</translation>
</message>
<message>
<source>On blocks of the map that the fit did not see, its AUC is {fitted:.3f}. The coefficients that it replaces have {previous:.3f}.</source>
<translation>En los bloques del mapa que el ajuste no vio, su AUC es {fitted:.3f}. Los coeficientes que sustituye obtienen {previous:.3f}.</translation>
</message>
<message>
<source>No asset has a burn rate. Give a HISTORY and COEFFICIENTS that apply to them.</source>
<translation>Ningún activo tiene tasa de quema. Indique un HISTORY y unos COEFFICIENTS que les sean aplicables.</translation>
</message>
</context>
<context>
<name>processing_algorithms/risk/classify_vegetation.py</name>
<message>
<source>Turns NDVI into vegetation classes and their fuel models.</source>
<translation>Convierte el NDVI en clases de vegetación y sus modelos de combustible.</translation>
</message>
<message>
<source>The default classes, from water to forest, are our own proposal: no standard mapping from NDVI to fuel exists. Give a table of classes to suit your country.</source>
<translation>Las clases predeterminadas, de agua a bosque, son una propuesta nuestra: no existe una correspondencia estándar entre NDVI y combustible. Indique una tabla de clases adecuada a su país.</translation>
</message>
<message>
<source>Class numbers from 1, in rising order of NDVI.</source>
<translation>Números de clase desde 1, en orden creciente de NDVI.</translation>
</message>
<message>
<source>Fuel parameters of the classes</source>
<translation>Parámetros de combustible de las clases</translation>
</message>
<message>
<source>Load, depth, surface-to-volume ratio, packing ratio and flame length. Edit it and pass it back as the classes.</source>
<translation>Carga, profundidad, relación superficie-volumen, compactación y longitud de llama. Edítela y vuelva a pasarla como las clases.</translation>
</message>
<message>
<source>water or snow</source>
<translation>agua o nieve</translation>
</message>
<message>
<source>sparse or cured grass</source>
<translation>pasto ralo o seco</translation>
</message>
<message>
<source>grass</source>
<translation>pasto</translation>
</message>
<message>
<source>grass and shrub</source>
<translation>pasto y matorral</translation>
</message>
<message>
<source>dense shrub</source>
<translation>matorral denso</translation>
</message>
<message>
<source>forest</source>
<translation>bosque</translation>
</message>
<message>
<source>Classify vegetation</source>
<translation>Clasificar la vegetación</translation>
</message>
<message>
<source>Only a model may leave it empty.</source>
<translation>Solo un modelo puede dejarlo vacío.</translation>
</message>
<message>
<source>Lowest NDVI</source>
<translation>NDVI mínimo</translation>
</message>
<message>
<source>Fuel load (kg/m²)</source>
<translation>Carga de combustible (kg/m²)</translation>
</message>
<message>
<source>Fuel bed depth (m)</source>
<translation>Profundidad del lecho de combustible (m)</translation>
</message>
<message>
<source>Surface-to-volume ratio (1/m)</source>
<translation>Relación superficie-volumen (1/m)</translation>
</message>
<message>
<source>Packing ratio</source>
<translation>Relación de compactación</translation>
</message>
<message>
<source>Flame length in the reference weather (m)</source>
<translation>Longitud de llama con el tiempo de referencia (m)</translation>
</message>
<message>
<source>Hazard</source>
<translation>Peligro</translation>
</message>
<message>
<source>There is no NDVI to classify.</source>
<translation>No hay NDVI que clasificar.</translation>
</message>
<message>
<source>NDVI (INPUT) is required.</source>
<translation>NDVI (INPUT) es obligatorio.</translation>
</message>
</context>
<context>
<name>processing_algorithms/risk/cluster_fires.py</name>
<message>
<source>Finds fire hot spots of any shape and density, with HDBSCAN.</source>
<translation>Encuentra zonas calientes de incendios de cualquier forma y densidad, con HDBSCAN.</translation>
</message>
<message>
<source>Distances are great circles, whatever the CRS. Cluster 1 is the largest, and fires in no cluster are noise. 'strength' is 1 in the densest part of a cluster, and falls towards its edge.</source>
<translation>Las distancias son de círculo máximo, sea cual sea el SRC. El grupo 1 es el mayor, y los incendios sin grupo son ruido. 'strength' es 1 en la parte más densa de un grupo, y baja hacia su borde.</translation>
</message>
<message>
<source>Fire origins or detections. A perimeter counts as one point inside it.</source>
<translation>Orígenes o detecciones de incendios. Un perímetro cuenta como un punto en su interior.</translation>
</message>
<message>
<source>Clustered fires</source>
<translation>Incendios agrupados</translation>
</message>
<message>
<source>The fires, each with its cluster, or NULL for noise.</source>
<translation>Los incendios, cada uno con su grupo, o NULL si es ruido.</translation>
</message>
<message>
<source>Clusters</source>
<translation>Grupos</translation>
</message>
<message>
<source>Cluster fires (HDBSCAN)</source>
<translation>Agrupar incendios (HDBSCAN)</translation>
</message>
<message>
<source>Cluster (NULL for noise)</source>
<translation>Grupo (NULL si es ruido)</translation>
</message>
<message>
<source>Strength of membership</source>
<translation>Grado de pertenencia</translation>
</message>
<message>
<source>noise</source>
<translation>ruido</translation>
</message>
</context>
<context>
<name>processing_algorithms/risk/factors/clusters.py</name>
<message>
<source>Fewest fires in a cluster</source>
<translation>Mínimo de incendios en un grupo</translation>
</message>
<message>
<source>Smaller groups are noise.</source>
<translation>Los grupos menores son ruido.</translation>
</message>
<message>
<source>Fires that measure density</source>
<translation>Incendios que miden la densidad</translation>
</message>
<message>
<source>Density at a fire comes from the distance to this many fires, itself included. More gives smoother clusters.</source>
<translation>La densidad en un incendio proviene de la distancia a este número de incendios, incluido él mismo. Con más, los grupos son más suaves.</translation>
</message>
<message>
<source>Least persistence (km)</source>
<translation>Persistencia mínima (km)</translation>
</message>
<message>
<source>A cluster that merges into another within this much distance of forming is pruned.</source>
<translation>Se poda el grupo que se une a otro dentro de esta distancia desde que se forma.</translation>
</message>
<message>
<source>Precision of fire locations (km)</source>
<translation>Precisión de la ubicación de los incendios (km)</translation>
</message>
<message>
<source>Fires closer than this count as this far apart, so that many on one coordinate do not break up a cluster.</source>
<translation>Los incendios más cercanos que esto cuentan como separados por esta distancia, para que muchos en una misma coordenada no rompan un grupo.</translation>
</message>
<message>
<source>Fire hot spots</source>
<translation>Zonas calientes de incendios</translation>
</message>
<message>
<source>An outline of each cluster of fires.</source>
<translation>Un contorno de cada grupo de incendios.</translation>
</message>
<message>
<source>Cluster</source>
<translation>Grupo</translation>
</message>
<message>
<source>Area (km²)</source>
<translation>Área (km²)</translation>
</message>
<message>
<source>{count:,} fires form {clusters:,} clusters.</source>
<translation>{count:,} incendios forman {clusters:,} grupos.</translation>
</message>
<message>
<source>There are no clusters: one needs {needed:,} fires, and {title} has {count:,}.</source>
<translation>No hay grupos: uno necesita {needed:,} incendios, y {title} tiene {count:,}.</translation>
</message>
<message>
<source>The normalised frequency is NULL: it needs at least two regions that differ.</source>
<translation>La frecuencia normalizada es NULL: necesita al menos dos regiones que difieran.</translation>
</message>
</context>
<context>
<name>processing_algorithms/risk/factors/history.py</name>
<message>
<source>Past fires per 1,000 km²</source>
<translation>Incendios pasados por 1,000 km²</translation>
</message>
<message>
<source>Fire history factor</source>
<translation>Factor de historial de incendios</translation>
</message>
<message>
<source>{count:,} assets, from {row_name} on, lie over {reach_km} km outside the fire record, and have no fire history factor. Check their coordinates, or use a wider record.</source>
<translation>{count:,} activos, a partir de {row_name}, están a más de {reach_km} km fuera del registro de incendios, y no tienen factor de historial. Revise sus coordenadas, o use un registro más amplio.</translation>
</message>
<message>
<source>{outside:,} assets lie outside {title}, and have no fire history factor.</source>
<translation>{outside:,} activos quedan fuera de {title}, y no tienen factor de historial de incendios.</translation>
</message>
</context>
<context>
<name>processing_algorithms/risk/factors/likelihood.py</name>
<message>
<source>Burn rate coefficients</source>
<translation>Coeficientes de la tasa de quema</translation>
</message>
<message>
<source>A file that 'Burn likelihood' fitted to your record. Left empty, those of the western United States apply.</source>
<translation>Un archivo que 'Propensión a quemarse' ajustó a su registro. Si se deja vacío, se aplican los del oeste de Estados Unidos.</translation>
</message>
<message>
<source>The first set of COEFFICIENTS needs terms that these inputs do not give ({terms}). Give the DEM, LAND_COVER, FUEL or NDVI that it was fitted with.</source>
<translation>El primer conjunto de COEFFICIENTS necesita términos que estas entradas no aportan ({terms}). Indique el DEM, LAND_COVER, FUEL o NDVI con que se ajustó.</translation>
</message>
<message>
<source>{message} This set is used instead: {name}</source>
<translation>{message} En su lugar se usa este conjunto: {name}</translation>
</message>
<message>
<source>Burn rate (per year)</source>
<translation>Tasa de quema (anual)</translation>
</message>
<message>
<source>Burn likelihood factor</source>
<translation>Factor de propensión a quemarse</translation>
</message>
<message>
<source>Effect of fire frequency (times)</source>
<translation>Efecto de la frecuencia de incendios (veces)</translation>
</message>
<message>
<source>Effect of burned area (times)</source>
<translation>Efecto de la superficie quemada (veces)</translation>
</message>
<message>
<source>Effect of fuel (times)</source>
<translation>Efecto del combustible (veces)</translation>
</message>
<message>
<source>Effect of relief (times)</source>
<translation>Efecto del relieve (veces)</translation>
</message>
<message>
<source>Past fires that count most</source>
<translation>Incendios pasados que más cuentan</translation>
</message>
<message>
<source>The burn rate lacks the share of fuel. Give LAND_COVER or FUEL for a better ranking.</source>
<translation>A la tasa de quema le falta la proporción de combustible. Indique LAND_COVER o FUEL para una mejor clasificación.</translation>
</message>
<message>
<source>The burn rate lacks relief. Give DEM for a better ranking.</source>
<translation>A la tasa de quema le falta el relieve. Indique DEM para una mejor clasificación.</translation>
</message>
<message>
<source>{count:,} assets lie over {reach_km} km outside the fire record, and have no burn rate.</source>
<translation>{count:,} activos están a más de {reach_km} km del registro de incendios y no tienen tasa de quema.</translation>
</message>
<message>
<source>{count:,} assets lie within {margin_km:g} km of the edge of the fire record, or beyond it. If the record is cut off there, and not by the sea, their burn rate is too low: use one that extends 75 km beyond the assets.</source>
<translation>{count:,} activos están a {margin_km:g} km o menos del borde del registro de incendios, o fuera de él. Si el registro se corta ahí, y no por el mar, su tasa de quema es demasiado baja: use uno que llegue 75 km más allá de los activos.</translation>
</message>
<message>
<source>{name} has no data at any asset. Choose a raster that covers them, and check both CRSs.</source>
<translation>{name} no tiene datos en ningún activo. Elija un ráster que los cubra y compruebe ambos SRC.</translation>
</message>
<message>
<source>{name} has no data at {count:,} assets, whose burn rate omits it.</source>
<translation>{name} no tiene datos en {count:,} activos, cuya tasa de quema lo omite.</translation>
</message>
</context>
<context>
<name>processing_algorithms/risk/factors/proximity.py</name>
<message>
<source>Reach of an active fire (km)</source>
<translation>Alcance de un incendio activo (km)</translation>
</message>
<message>
<source>The distance at which the factor has fallen from 1 to 0.37. Standard method only.</source>
<translation>La distancia a la que el factor ha bajado de 1 a 0.37. Solo en el método standard.</translation>
</message>
<message>
<source>Nearest active fire (km)</source>
<translation>Incendio activo más cercano (km)</translation>
</message>
<message>
<source>Nearest active fire (feature or row)</source>
<translation>Incendio activo más cercano (objeto o fila)</translation>
</message>
<message>
<source>Active fire factor</source>
<translation>Factor de incendios activos</translation>
</message>
<message>
<source>Containment of the nearest active fire (%)</source>
<translation>Contención del incendio activo más cercano (%)</translation>
</message>
<message>
<source>Nearest active fire (name and size)</source>
<translation>Incendio activo más cercano (nombre y tamaño)</translation>
</message>
<message>
<source>Nearest active fire (acres)</source>
<translation>Incendio activo más cercano (acres)</translation>
</message>
<message>
<source>There are no active fires, so the active fire factor is 0 everywhere.</source>
<translation>No hay incendios activos, así que el factor de incendio activo es 0 en todas partes.</translation>
</message>
<message>
<source>{title}: the nearest is {closest_km:,.0f} km from any asset. Is it the right area?</source>
<translation>{title}: el más cercano está a {closest_km:,.0f} km de cualquier activo. ¿Es el área correcta?</translation>
</message>
<message>
<source>The published active fire factor is NULL: it needs assets at different distances.</source>
<translation>El factor de incendio activo published es NULL: necesita activos a distintas distancias.</translation>
</message>
</context>
<context>
<name>processing_algorithms/risk/factors/scoring.py</name>
<message>
<source>Weights: {used}.</source>
<translation>Pesos: {used}.</translation>
</message>
<message>
<source>None of the factors has a value. Run a factor step first, or choose the fields.</source>
<translation>Ninguno de los factores tiene valor. Ejecute antes un paso de factor, o elija los campos.</translation>
</message>
<message>
<source>{name} is the same for every asset, so PCA gives it no weight.</source>
<translation>{name} es igual en todos los activos, así que el PCA no le da peso.</translation>
</message>
<message>
<source>Not supplied, and left out: {absent}.</source>
<translation>No se indicaron, y se omiten: {absent}.</translation>
</message>
<message>
<source>{partial:,} assets lack a factor, named in 'missing', and are scored on the others.</source>
<translation>A {partial:,} activos les falta un factor, nombrado en 'missing', y se puntúan con los demás.</translation>
</message>
</context>
<context>
<name>processing_algorithms/risk/factors/vegetation.py</name>
<message>
<source>Vegetation radius (m)</source>
<translation>Radio de vegetación (m)</translation>
</message>
<message>
<source>Vegetation is averaged by area within this distance of each asset.</source>
<translation>La vegetación se promedia por área hasta esta distancia de cada activo.</translation>
</message>
<message>
<source>Mean NDVI</source>
<translation>NDVI medio</translation>
</message>
<message>
<source>Vegetation class</source>
<translation>Clase de vegetación</translation>
</message>
<message>
<source>Vegetation factor</source>
<translation>Factor de vegetación</translation>
</message>
<message>
<source>{unknown:,} assets have no vegetation data around them, and so no vegetation factor.</source>
<translation>{unknown:,} activos no tienen datos de vegetación a su alrededor, y por tanto tampoco factor de vegetación.</translation>
</message>
<message>
<source>The published vegetation factor is NULL: it needs assets whose vegetation differs.</source>
<translation>El factor de vegetación published es NULL: necesita activos con distinta vegetación.</translation>
</message>
</context>
<context>
<name>processing_algorithms/risk/factors/voltage.py</name>
<message>
<source>Voltage field</source>
<translation>Campo de tensión</translation>
</message>
<message>
<source>Measured or solved voltage: per unit, or in any unit together with a nominal voltage field.</source>
<translation>Tensión medida o calculada: en por unidad, o en cualquier unidad junto con un campo de tensión nominal.</translation>
</message>
<message>
<source>Nominal voltage field</source>
<translation>Campo de tensión nominal</translation>
</message>
<message>
<source>Needed when the voltage is not per unit. Both fields must be in the same unit.</source>
<translation>Necesario cuando la tensión no está en por unidad. Ambos campos deben estar en la misma unidad.</translation>
</message>
<message>
<source>The factor reaches 1 here.</source>
<translation>El factor llega a 1 aquí.</translation>
</message>
<message>
<source>Highest voltage (per unit)</source>
<translation>Tensión máxima (por unidad)</translation>
</message>
<message>
<source>is far from its nominal voltage. Give '{field}' and '{nominal_field}' in the same unit</source>
<translation>está lejos de su tensión nominal. Indique '{field}' y '{nominal_field}' en la misma unidad</translation>
</message>
<message>
<source>is not per unit. For voltages in kV, also choose the nominal voltage field (NOMINAL_FIELD)</source>
<translation>no está en por unidad. Para tensiones en kV, elija también el campo de tensión nominal (NOMINAL_FIELD)</translation>
</message>
<message>
<source>Voltage factor</source>
<translation>Factor de tensión</translation>
</message>
<message>
<source>is not a nominal voltage. Correct it, or leave it empty</source>
<translation>no es una tensión nominal. Corríjala, o déjela vacía</translation>
</message>
<message>
<source>{title}: '{field}' has no values, so there is no voltage factor.</source>
<translation>{title}: '{field}' no tiene valores, así que no hay factor de tensión.</translation>
</message>
<message>
<source>Every voltage is exactly nominal, so it tells no asset from another. Is a power flow solved?</source>
<translation>Todas las tensiones son exactamente nominales, así que no distinguen un activo de otro. ¿Se resolvió un flujo de potencia?</translation>
</message>
</context>
<context>
<name>processing_algorithms/risk/fire_history.py</name>
<message>
<source>Scores assets by how often large fires have burned around them.</source>
<translation>Puntúa los activos según la frecuencia de incendios grandes a su alrededor.</translation>
</message>
<message>
<source>Give past fires or regional susceptibility. From fires, the factor is 0.5 where they are as dense as around a typical past fire, and nears 1 where they are far denser. From regions, it is the published factor: the normalised frequency of the asset's region.</source>
<translation>Indique incendios pasados o la susceptibilidad regional. Con incendios, el factor es 0.5 donde son tan densos como alrededor de uno típico, y se acerca a 1 donde son mucho más densos. Con regiones, es el factor published: la frecuencia normalizada de la región del activo.</translation>
</message>
<message>
<source>Regional susceptibility</source>
<translation>Susceptibilidad regional</translation>
</message>
<message>
<source>Instead of past fires: the output of 'Voronoi susceptibility of regions'. It gives the published factor.</source>
<translation>En lugar de incendios pasados: la salida de 'Susceptibilidad de Voronoi de las regiones'. Da el factor published.</translation>
</message>
<message>
<source>Assets with fire history</source>
<translation>Activos con historial de incendios</translation>
</message>
<message>
<source>The assets, with fire_dens and f_hist.</source>
<translation>Los activos, con fire_dens y f_hist.</translation>
</message>
<message>
<source>f_hist is the published factor, from the regions of SUSCEPTIBILITY.</source>
<translation>f_hist es el factor published, de las regiones de SUSCEPTIBILITY.</translation>
</message>
<message>
<source>The published method takes SUSCEPTIBILITY, not FIRES. Give it, or change METHOD.</source>
<translation>El método published usa SUSCEPTIBILITY, no FIRES. Indíquelo, o cambie METHOD.</translation>
</message>
<message>
<source>SUSCEPTIBILITY is not used, because FIRES is given. Leave FIRES empty to use it.</source>
<translation>SUSCEPTIBILITY no se usa, porque se ha indicado FIRES. Deje FIRES vacío para usarlo.</translation>
</message>
<message>
<source>If both sources are given, standard uses the fires and published the regions.</source>
<translation>Si se indican ambas fuentes, standard usa los incendios y published las regiones.</translation>
</message>
</context>
<context>
<name>processing_algorithms/risk/fire_proximity.py</name>
<message>
<source>Scores assets by their distance from the nearest active fire.</source>
<translation>Puntúa los activos según su distancia al incendio activo más cercano.</translation>
</message>
<message>
<source>The distance is true on the ellipsoid, from the nearest part of the asset, and is 0 inside a perimeter. 'fire_id' is that fire's feature id, or its row number in a CSV file or spreadsheet.</source>
<translation>La distancia es real sobre el elipsoide, desde la parte más cercana del activo, y es 0 dentro de un perímetro. 'fire_id' es el id de objeto de ese incendio, o su número de fila en un CSV o una hoja de cálculo.</translation>
</message>
<message>
<source>Static heat sources, prescribed burns, and contained or stale fires are left out and listed in the log.</source>
<translation>Las fuentes de calor fijas, las quemas prescritas y los incendios contenidos o desactualizados se excluyen, y se enumeran en el registro.</translation>
</message>
<message>
<source>Assets with fire proximity</source>
<translation>Activos con proximidad a incendios</translation>
</message>
<message>
<source>The assets, with fire_km, fire_id and f_prox.</source>
<translation>Los activos, con fire_km, fire_id y f_prox.</translation>
</message>
</context>
<context>
<name>processing_algorithms/risk/ndvi.py</name>
<message>
<source>Computes NDVI, (near infrared − red) / (near infrared + red), from satellite bands.</source>
<translation>Calcula el NDVI, (infrarrojo cercano − rojo) / (infrarrojo cercano + rojo), a partir de bandas satelitales.</translation>
</message>
<message>
<source>Landsat and recent Sentinel-2 numbers carry an offset that does not cancel: left in, it turns forest into grass. It is removed here.</source>
<translation>Los valores de Landsat y de Sentinel-2 reciente llevan un desplazamiento que no se cancela: si se deja, convierte el bosque en pasto. Aquí se elimina.</translation>
</message>
<message>
<source>Red</source>
<translation>Rojo</translation>
</message>
<message>
<source>Landsat 8 or 9 band 4, Sentinel-2 B04, or a MODIS HDF file.</source>
<translation>Banda 4 de Landsat 8 o 9, B04 de Sentinel-2, o un archivo HDF de MODIS.</translation>
</message>
<message>
<source>Near infrared</source>
<translation>Infrarrojo cercano</translation>
</message>
<message>
<source>Landsat 8 or 9 band 5, Sentinel-2 B08, or the same MODIS HDF file.</source>
<translation>Banda 5 de Landsat 8 o 9, B08 de Sentinel-2, o el mismo archivo HDF de MODIS.</translation>
</message>
<message>
<source>Product</source>
<translation>Producto</translation>
</message>
<message>
<source>landsat is Collection 2 Level 2, and landsat_level1 is Level 1 of Landsat 8 or 9. sentinel2 is Level 2A with the offset of baseline 04.00 (2022) on. reflectance is anything with no offset, such as older or harmonised Sentinel-2. auto stops if it cannot tell.</source>
<translation>landsat es Collection 2 Level 2, y landsat_level1 es Level 1 de Landsat 8 o 9. sentinel2 es Level 2A con el desplazamiento de la línea base 04.00 (2022) en adelante. reflectance es todo lo que no tiene desplazamiento, como Sentinel-2 antiguo o armonizado. auto se detiene si no puede distinguirlo.</translation>
</message>
<message>
<source>Red band number</source>
<translation>Número de la banda roja</translation>
</message>
<message>
<source>For an image with several bands.</source>
<translation>Para una imagen con varias bandas.</translation>
</message>
<message>
<source>Near infrared band number</source>
<translation>Número de la banda de infrarrojo cercano</translation>
</message>
<message>
<source>From -1 to 1, on the red raster's grid.</source>
<translation>De -1 a 1, en la cuadrícula del ráster rojo.</translation>
</message>
<message>
<source>NDVI from red and near infrared</source>
<translation>NDVI a partir del rojo y el infrarrojo cercano</translation>
</message>
<message>
<source>{title}, product</source>
<translation>{title}, producto</translation>
</message>
<message>
<source>Red and near infrared are the same band. Choose another raster, or set NIR_BAND.</source>
<translation>El rojo y el infrarrojo cercano son la misma banda. Elija otro ráster, o fije NIR_BAND.</translation>
</message>
<message>
<source>{title} and {other} have no cell with data in common. Choose bands of one image.</source>
<translation>{title} y {other} no tienen ninguna celda con datos en común. Elija bandas de una misma imagen.</translation>
</message>
<message>
<source>{title} is Level 1 of Landsat 1 to 7, whose gain differs by band and scene. Use Level 2, or convert it to reflectance and set PRODUCT to reflectance.</source>
<translation>{title} es Level 1 de Landsat 1 a 7, cuya ganancia varía según la banda y la escena. Use Level 2, o conviértalo a reflectancia y ponga PRODUCT en reflectance.</translation>
</message>
</context>
<context>
<name>processing_algorithms/risk/outputs/map_tip.py</name>
<message>
<source>Base risk</source>
<translation>Riesgo base</translation>
</message>
<message>
<source>Nearest fire</source>
<translation>Incendio más cercano</translation>
</message>
</context>
<context>
<name>processing_algorithms/risk/outputs/scores.py</name>
<message>
<source>Assets ranked by risk</source>
<translation>Activos clasificados por riesgo</translation>
</message>
<message>
<source>The assets, with their score, rank and what drives it.</source>
<translation>Los activos, con su puntuación, su posición y su factor dominante.</translation>
</message>
<message>
<source>very low</source>
<translation>muy bajo</translation>
</message>
<message>
<source>low</source>
<translation>bajo</translation>
</message>
<message>
<source>moderate</source>
<translation>moderado</translation>
</message>
<message>
<source>high</source>
<translation>alto</translation>
</message>
<message>
<source>very high</source>
<translation>muy alto</translation>
</message>
</context>
<context>
<name>processing_algorithms/risk/pca_weights.py</name>
<message>
<source>Derives factor weights from principal component analysis.</source>
<translation>Deriva los pesos de los factores mediante análisis de componentes principales.</translation>
</message>
<message>
<source>A factor's weight is the size of its loading on each component, times that component's share of variance, summed. This favours factors that vary, which are not always those that predict fire.</source>
<translation>El peso de un factor es la suma de la magnitud de su carga en cada componente por la parte de la varianza de ese componente. Esto favorece a los factores que varían, que no siempre son los que predicen incendios.</translation>
</message>
<message>
<source>Left empty: those of f_prox, f_hist, f_veg and f_volt that are present.</source>
<translation>Si se deja vacío: los que estén presentes de f_prox, f_hist, f_veg y f_volt.</translation>
</message>
<message>
<source>PCA weights</source>
<translation>Pesos por PCA</translation>
</message>
<message>
<source>Principal components</source>
<translation>Componentes principales</translation>
</message>
<message>
<source>Eigenvalue, share of variance and loadings.</source>
<translation>Autovalor, parte de la varianza y cargas.</translation>
</message>
<message>
<source>Projected scores</source>
<translation>Puntuaciones proyectadas</translation>
</message>
<message>
<source>The assets, with their place on each component.</source>
<translation>Los activos, con su lugar en cada componente.</translation>
</message>
<message>
<source>Component</source>
<translation>Componente</translation>
</message>
<message>
<source>Eigenvalue</source>
<translation>Autovalor</translation>
</message>
<message>
<source>Share of variance</source>
<translation>Parte de la varianza</translation>
</message>
<message>
<source>Loading of {factor}</source>
<translation>Carga de {factor}</translation>
</message>
<message>
<source>Score on component {number}</source>
<translation>Puntuación en el componente {number}</translation>
</message>
</context>
<context>
<name>processing_algorithms/risk/reports/assessment.py</name>
<message>
<source>top {count}</source>
<translation>primeros {count}</translation>
</message>
<message>
<source>Wildfire risk assessment</source>
<translation>Evaluación del riesgo de incendio</translation>
</message>
<message>
<source>Assets by risk class. The classes break at {breaks}.</source>
<translation>Activos por clase de riesgo. Las clases se separan en {breaks}.</translation>
</message>
<message>
<source>What makes up the risk</source>
<translation>Composición del riesgo</translation>
</message>
<message>
<source>With the PCA weights of these data, {shared:.0%} of the top tenth would stay in the top tenth, and the two rankings would have a Spearman correlation of {correlation:.2f}.</source>
<translation>Con los pesos PCA de estos datos, el {shared:.0%} del décimo superior seguiría en el décimo superior, y las dos clasificaciones tendrían una correlación de Spearman de {correlation:.2f}.</translation>
</message>
<message>
<source>How many assets have each value of each factor, and of the risk.</source>
<translation>Cuántos activos tienen cada valor de cada factor, y del riesgo.</translation>
</message>
<message>
<source>assets ranked</source>
<translation>activos clasificados</translation>
</message>
<message>
<source>at high or very high risk</source>
<translation>con riesgo alto o muy alto</translation>
</message>
<message>
<source>scored with a factor unknown</source>
<translation>puntuados con un factor desconocido</translation>
</message>
<message>
<source>Risk combines weighted factors from 0 to 1. It ranks how exposed assets are to wildfire. It is not a probability, nor the chance that an asset starts a fire. Base risk omits active fires: plan with that.</source>
<translation>El riesgo combina factores ponderados de 0 a 1. Clasifica cuán expuestos están los activos a los incendios. No es una probabilidad, ni la posibilidad de que un activo inicie un incendio. El riesgo base omite los incendios activos: planifique con él.</translation>
</message>
<message>
<source>The {count} assets at most risk</source>
<translation>Los {count} activos con más riesgo</translation>
</message>
<message>
<source>Used</source>
<translation>Usado</translation>
</message>
<message>
<source>Published</source>
<translation>Publicado</translation>
</message>
<message>
<source>PCA of these data</source>
<translation>PCA de estos datos</translation>
</message>
<message>
<source>These data are too few or too alike for PCA weights.</source>
<translation>Estos datos son demasiado pocos o parecidos para obtener pesos PCA.</translation>
</message>
<message>
<source>within 2 km of an active fire</source>
<translation>a 2 km o menos de un incendio activo</translation>
</message>
</context>
<context>
<name>processing_algorithms/risk/reports/explanation.py</name>
<message>
<source>Why they rank there</source>
<translation>Por qué ocupan ese puesto</translation>
</message>
<message>
<source>The burn rate is how often a point of the asset is expected to be inside a fire perimeter. Its level is uncertain by a factor of two. Each term multiplies the rate of a typical location: ×2 doubles it.</source>
<translation>La tasa de quema es la frecuencia con que se espera que un punto del activo quede dentro de un perímetro de incendio. Su nivel es incierto en un factor de dos. Cada término multiplica la tasa de un lugar típico: ×2 la duplica.</translation>
</message>
</context>
<context>
<name>processing_algorithms/risk/reports/pca.py</name>
<message>
<source>The variance that each component explains, and the assets on the first two.</source>
<translation>La varianza que explica cada componente, y los activos sobre los dos primeros.</translation>
</message>
<message>
<source>Each weight is the sum, over the components, of the share of variance times the size of the loading.</source>
<translation>Cada peso es la suma, sobre los componentes, de la parte de la varianza por la magnitud de la carga.</translation>
</message>
<message>
<source>Components</source>
<translation>Componentes</translation>
</message>
<message>
<source>Share of variance (%)</source>
<translation>Parte de la varianza (%)</translation>
</message>
<message>
<source>Component 1</source>
<translation>Componente 1</translation>
</message>
<message>
<source>Component 2</source>
<translation>Componente 2</translation>
</message>
<message>
<source>PCA weight</source>
<translation>Peso PCA</translation>
</message>
</context>
<context>
<name>processing_algorithms/risk/risk_score.py</name>
<message>
<source>Combines factors into a risk score, and ranks the assets.</source>
<translation>Combina los factores en una puntuación de riesgo, y clasifica los activos.</translation>
</message>
<message>
<source>The default weights are the published ones: f_prox 0.4497, f_hist 0.2986, f_veg 0.1984 and f_volt 0.0533. A table of weights may name any field that runs from 0 to 1. With the standard method and no weights, 'base_risk' is the f_like of 'Burn likelihood', if the layer has it.</source>
<translation>Los pesos predeterminados son los publicados: f_prox 0.4497, f_hist 0.2986, f_veg 0.1984 y f_volt 0.0533. Una tabla de pesos puede nombrar cualquier campo que vaya de 0 a 1. Con el método standard y sin pesos, 'base_risk' es el f_like de 'Propensión a quemarse', si la capa lo tiene.</translation>
</message>
<message>
<source>A factor that is absent or NULL leaves the sum, and the other weights are rescaled. 'base_risk' leaves out f_prox.</source>
<translation>Un factor ausente o NULL sale de la suma, y los demás pesos se reescalan. 'base_risk' omite f_prox.</translation>
</message>
<message>
<source>published is the paper's weighted mean, in which a distant fire lowers the score. With standard, as in 'Assess wildfire risk', an active fire can only raise risk above base_risk.</source>
<translation>published es la media ponderada del artículo, en la que un incendio lejano reduce la puntuación. Con standard, como en 'Evaluar el riesgo de incendio', un incendio activo solo puede elevar risk por encima de base_risk.</translation>
</message>
<message>
<source>Risk score</source>
<translation>Puntuación de riesgo</translation>
</message>
</context>
<context>
<name>processing_algorithms/risk/vegetation_risk.py</name>
<message>
<source>Scores assets by how fiercely the vegetation around them would burn.</source>
<translation>Puntúa los activos según la intensidad con que ardería la vegetación que los rodea.</translation>
</message>
<message>
<source>Each cell gets a fuel model, and from it a flame length in dry reference weather. The factor is the mean around the asset, with 1 for flames of 2.4 m (8 ft) or more.</source>
<translation>Cada celda recibe un modelo de combustible, y de él una longitud de llama con un tiempo seco de referencia. El factor es la media alrededor del activo, con 1 para llamas de 2.4 m (8 ft) o más.</translation>
</message>
<message>
<source>NDVI measures greenness, not fuel: lawns and irrigated crops look like forest. Use a fuel raster if you have one.</source>
<translation>El NDVI mide el verdor, no el combustible: el césped y los cultivos de riego parecen bosque. Use un ráster de combustible si lo tiene.</translation>
</message>
<message>
<source>Assets with vegetation</source>
<translation>Activos con vegetación</translation>
</message>
<message>
<source>The assets, with ndvi, veg_class and f_veg.</source>
<translation>Los activos, con ndvi, veg_class y f_veg.</translation>
</message>
</context>
<context>
<name>processing_algorithms/risk/voltage_risk.py</name>
<message>
<source>Scores assets by how far their voltage is from nominal.</source>
<translation>Puntúa los activos según cuánto se aleja su tensión de la nominal.</translation>
</message>
<message>
<source>The factor is 0 at nominal voltage, and 1 at and beyond the limits. It needs measured or solved voltages: a voltage class such as 115 kV says nothing of stress.</source>
<translation>El factor es 0 a la tensión nominal, y 1 en los límites y más allá. Necesita tensiones medidas o calculadas: un nivel de tensión como 115 kV no dice nada del esfuerzo.</translation>
</message>
<message>
<source>Assets with voltage</source>
<translation>Activos con tensión</translation>
</message>
<message>
<source>The assets, with volt_pu and f_volt.</source>
<translation>Los activos, con volt_pu y f_volt.</translation>
</message>
</context>
<context>
<name>processing_algorithms/risk/voronoi_susceptibility.py</name>
<message>
<source>Rates regions by how much of them lies nearest to a clustered fire.</source>
<translation>Evalúa las regiones según qué parte de ellas tiene como incendio más cercano uno agrupado.</translation>
</message>
<message>
<source>S is the share of a region that the Voronoi cells of clustered fires cover. F is its clustered fires per km². WF is F times the covered area, and NF is WF scaled from 0 to 1 across the regions.</source>
<translation>S es la parte de una región que cubren las celdas de Voronoi de los incendios agrupados. F son sus incendios agrupados por km². WF es F por el área cubierta, y NF es WF escalada de 0 a 1 entre las regiones.</translation>
</message>
<message>
<source>NF is the published method's fire history factor: pass these regions to 'Fire history factor'.</source>
<translation>NF es el factor de historial de incendios del método published: pase estas regiones a 'Factor de historial de incendios'.</translation>
</message>
<message>
<source>The output of 'Cluster fires', noise included.</source>
<translation>La salida de 'Agrupar incendios', incluido el ruido.</translation>
</message>
<message>
<source>Cluster field</source>
<translation>Campo de grupo</translation>
</message>
<message>
<source>Whole numbers; NULL or negative for noise.</source>
<translation>Números enteros; NULL o negativo si es ruido.</translation>
</message>
<message>
<source>The regions, with S, F, WF and NF.</source>
<translation>Las regiones, con S, F, WF y NF.</translation>
</message>
<message>
<source>Voronoi cells</source>
<translation>Celdas de Voronoi</translation>
</message>
<message>
<source>Each fire's cell, clipped to the regions.</source>
<translation>La celda de cada incendio, recortada a las regiones.</translation>
</message>
<message>
<source>Voronoi susceptibility of regions</source>
<translation>Susceptibilidad de Voronoi de las regiones</translation>
</message>
<message>
<source>Susceptibility S (%)</source>
<translation>Susceptibilidad S (%)</translation>
</message>
<message>
<source>Frequency F (clustered fires per km²)</source>
<translation>Frecuencia F (incendios agrupados por km²)</translation>
</message>
<message>
<source>Weighted frequency WF</source>
<translation>Frecuencia ponderada WF</translation>
</message>
<message>
<source>Normalised frequency NF</source>
<translation>Frecuencia normalizada NF</translation>
</message>
<message>
<source>is not a cluster number. Choose the cluster field</source>
<translation>no es un número de grupo. Elija el campo de grupo</translation>
</message>
</context>
<context>
<name>processing_algorithms/sample/sample_data.py</name>
<message>
<source>Writes a small invented study area, with an input for every algorithm.</source>
<translation>Escribe una pequeña área de estudio inventada, con una entrada para cada algoritmo.</translation>
</message>
<message>
<source>It has substations, lines, past and active fires, regions, NDVI, fuel and terrain, and two distribution feeders with their customers, ignitions and weather. Nothing in it is real.</source>
<translation>Tiene subestaciones, líneas, incendios pasados y activos, regiones, NDVI, combustible y terreno, y dos alimentadores de distribución con sus clientes, igniciones y meteorología. Nada de ello es real.</translation>
</message>
<message>
<source>Create sample data</source>
<translation>Crear datos de ejemplo</translation>
</message>
</context>
<context>
<name>processing_algorithms/sample/writer.py</name>
<message>
<source>Sample folder</source>
<translation>Carpeta de ejemplo</translation>
</message>
<message>
<source>A new or empty folder, or one that holds an earlier sample.</source>
<translation>Una carpeta nueva o vacía, o una que contenga un ejemplo anterior.</translation>
</message>
<message>
<source>{folder} already holds other files. Choose a new or empty folder for the sample.</source>
<translation>{folder} ya contiene otros archivos. Elija una carpeta nueva o vacía para el ejemplo.</translation>
</message>
</context>
<context>
<name>processing_algorithms/services/arcgis.py</name>
<message>
<source>reported an error: '{text}'</source>
<translation>informó de un error: '{text}'</translation>
</message>
<message>
<source>fires</source>
<translation>incendios</translation>
</message>
<message>
<source>Ask for a smaller area or fewer years.</source>
<translation>Pida un área más pequeña o menos años.</translation>
</message>
<message>
<source>it promises more fires, but holds none</source>
<translation>promete más incendios, pero no contiene ninguno</translation>
</message>
<message>
<source>{title} repeated a fire from one page on the next, so one may be missing. Try again.</source>
<translation>{title} repitió un incendio de una página en la siguiente, por lo que puede faltar alguno. Inténtelo de nuevo.</translation>
</message>
</context>
<context>
<name>processing_algorithms/services/block_grid.py</name>
<message>
<source>The grid has {width:,} × {height:,} cells of {cell_m:g} m, in EPSG:{epsg}.</source>
<translation>La malla tiene {width:,} × {height:,} celdas de {cell_m:g} m, en EPSG:{epsg}.</translation>
</message>
<message>
<source>The area is too large: {cell_count:,} cells of {cell_m:g} m, and about {size_mb:,.0f} MB to download. The limits are {max_cell_count:,} cells and {max_mb:,.0f} MB. Choose a smaller area, or a larger CELL_SIZE_M.</source>
<translation>El área es demasiado grande: {cell_count:,} celdas de {cell_m:g} m, y unos {size_mb:,.0f} MB de descarga. Los límites son {max_cell_count:,} celdas y {max_mb:,.0f} MB. Elija un área menor o un CELL_SIZE_M mayor.</translation>
</message>
<message>
<source>The area is too large: it spans {width_deg:.0f}° of longitude, and the limit for one grid is {limit}°. Download it in parts.</source>
<translation>El área es demasiado grande: abarca {width_deg:.0f}° de longitud, y el límite para una malla es {limit}°. Descárguela por partes.</translation>
</message>
</context>
<context>
<name>processing_algorithms/services/byte_ranges.py</name>
<message>
<source>it is not the requested byte range</source>
<translation>no es el rango de bytes solicitado</translation>
</message>
<message>
<source>ignores requests for byte ranges</source>
<translation>ignora las solicitudes de rangos de bytes</translation>
</message>
</context>
<context>
<name>processing_algorithms/services/cog.py</name>
<message>
<source>its format is {actual}, but {expected} is expected</source>
<translation>su formato es {actual}, pero se espera {expected}</translation>
</message>
<message>
<source>it is not a Cloud Optimized GeoTIFF with overviews</source>
<translation>no es un GeoTIFF optimizado para la nube con vistas generales</translation>
</message>
<message>
<source>it is not a complete GeoTIFF</source>
<translation>no es un GeoTIFF completo</translation>
</message>
<message>
<source>{title} sent a file that cannot be used, {name}: {error}. Try later.</source>
<translation>{title} envió un archivo que no se puede usar, {name}: {error}. Pruebe más tarde.</translation>
</message>
</context>
<context>
<name>processing_algorithms/services/connection.py</name>
<message>
<source>Service address</source>
<translation>Dirección del servicio</translation>
</message>
<message>
<source>A mirror to ask in place of the public service. Given just a host, the service's usual path is added.</source>
<translation>Un servidor espejo al que consultar en lugar del servicio público. Si solo se indica un host, se agrega la ruta habitual del servicio.</translation>
</message>
<message>
<source>Credentials for that address</source>
<translation>Credenciales para esa dirección</translation>
</message>
<message>
<source>Stored credentials, for a mirror.</source>
<translation>Credenciales guardadas, para un servidor espejo.</translation>
</message>
<message>
<source>Time-out (s)</source>
<translation>Tiempo de espera (s)</translation>
</message>
<message>
<source>How long the service may be silent before it is asked again.</source>
<translation>Cuánto puede callar el servicio antes de volver a consultarlo.</translation>
</message>
<message>
<source>Use the cache</source>
<translation>Usar la caché</translation>
</message>
<message>
<source>Active fires are kept for 2 minutes, past perimeters for a week, and archives and rasters for 90 days.</source>
<translation>Los incendios activos se guardan 2 minutos, los perímetros pasados una semana, y los archivos anuales y los rásteres 90 días.</translation>
</message>
<message>
<source>AUTH_CONFIG is for a mirror: give BASE_URL too. A FIRMS key goes in KEY_CONFIG.</source>
<translation>AUTH_CONFIG es para un servidor espejo: dé también BASE_URL. La clave de FIRMS va en KEY_CONFIG.</translation>
</message>
<message>
<source>{label} ({name}) must start with https:// or http://, and hold no password and no query. Give credentials in AUTH_CONFIG.</source>
<translation>{label} ({name}) debe empezar por https:// o http://, y no contener contraseña ni consulta. Dé las credenciales en AUTH_CONFIG.</translation>
</message>
<message>
<source>{label} ({name}) must be the id of an entry under Settings, Options, Authentication. Never give the key or password itself.</source>
<translation>{label} ({name}) debe ser el id de una entrada de Configuración, Opciones, Autenticación. Nunca dé la clave o la contraseña misma.</translation>
</message>
</context>
<context>
<name>processing_algorithms/services/contact.py</name>
<message>
<source>Contact for the forecast service</source>
<translation>Contacto para el servicio de pronóstico</translation>
</message>
<message>
<source>An e-mail address or a website, sent with each forecast request. Left empty, the variable gridrisk_contact.</source>
<translation>Un correo electrónico o un sitio web, que se envía con cada solicitud de pronóstico. Si se deja vacío, la variable gridrisk_contact.</translation>
</message>
<message>
<source>CONTACT or the variable gridrisk_contact is {contact!r}, but must be one line of ASCII characters.</source>
<translation>CONTACT o la variable gridrisk_contact es {contact!r}, pero debe ser una sola línea de caracteres ASCII.</translation>
</message>
<message>
<source>The forecast services ask for a contact, and may block a user without one. Give an e-mail address or a website in CONTACT, or in the variable gridrisk_contact under Settings, Options, Variables.</source>
<translation>Los servicios de pronóstico piden un contacto, y pueden bloquear a quien no lo dé. Indique un correo electrónico o un sitio web en CONTACT, o en la variable gridrisk_contact en Configuración, Opciones, Variables.</translation>
</message>
</context>
<context>
<name>processing_algorithms/services/downloaded_columns.py</name>
<message>
<source>{title} gave no usable outline for {count:,} fires, which are left out: {names}.</source>
<translation>{title} no dio un contorno utilizable para {count:,} incendios, que se excluyen: {names}.</translation>
</message>
</context>
<context>
<name>processing_algorithms/services/earth_search.py</name>
<message>
<source>The Sentinel-2 archive</source>
<translation>El archivo de Sentinel-2</translation>
</message>
<message>
<source>{title} listed {count:,} of {matched_count:,} scenes. Try later, or choose a smaller area.</source>
<translation>{title} listó {count:,} de {matched_count:,} escenas. Pruebe más tarde o elija un área menor.</translation>
</message>
<message>
<source>a scene has no outline</source>
<translation>una escena no tiene contorno</translation>
</message>
<message>
<source>its reflectance has the scale {scale:g} and the offset {offset:g}, so the unit has changed</source>
<translation>su reflectancia tiene la escala {scale:g} y el desplazamiento {offset:g}, así que la unidad ha cambiado</translation>
</message>
</context>
<context>
<name>processing_algorithms/services/effis.py</name>
<message>
<source>EFFIS covers only Europe and the Mediterranean, and the area lies outside.</source>
<translation>EFFIS cubre solo Europa y el Mediterráneo, y el área queda fuera.</translation>
</message>
<message>
<source>The area needs {count:,} requests to EFFIS, about {size_mb:,} MB, and the limit is {limit}. Choose a smaller area.</source>
<translation>El área necesita {count:,} solicitudes a EFFIS, unos {size_mb:,} MB, y el límite es {limit}. Elija un área menor.</translation>
</message>
<message>
<source>its fires are outside the requested box {box}</source>
<translation>sus incendios están fuera del rectángulo solicitado {box}</translation>
</message>
</context>
<context>
<name>processing_algorithms/services/firms.py</name>
<message>
<source>FIRMS key</source>
<translation>Clave de FIRMS</translation>
</message>
<message>
<source>For firms_api: a stored Basic authentication entry whose password is your key. Left empty, the environment variable {key_variable} is used. The key itself is never a parameter, since QGIS logs those.</source>
<translation>Para firms_api: una entrada guardada de autenticación básica cuya contraseña es su clave. Si se deja vacío, se usa la variable de entorno {key_variable}. La clave misma nunca es un parámetro, pues QGIS los anota en el registro.</translation>
</message>
<message>
<source>Latitude</source>
<translation>Latitud</translation>
</message>
<message>
<source>Longitude</source>
<translation>Longitud</translation>
</message>
<message>
<source>Date seen (UTC)</source>
<translation>Fecha de observación (UTC)</translation>
</message>
<message>
<source>Time seen (UTC, HHMM)</source>
<translation>Hora de observación (UTC, HHMM)</translation>
</message>
<message>
<source>Satellite</source>
<translation>Satélite</translation>
</message>
<message>
<source>Confidence</source>
<translation>Confianza</translation>
</message>
<message>
<source>Radiative power (MW)</source>
<translation>Potencia radiativa (MW)</translation>
</message>
<message>
<source>Pixel width (km)</source>
<translation>Ancho del píxel (km)</translation>
</message>
<message>
<source>Pixel height (km)</source>
<translation>Alto del píxel (km)</translation>
</message>
<message>
<source>Day or night</source>
<translation>Día o noche</translation>
</message>
<message>
<source>FIRMS type (archives only)</source>
<translation>Tipo de FIRMS (solo en archivos anuales)</translation>
</message>
<message>
<source>The FIRMS area API needs a key of letters and digits. Store it as the password of a Basic authentication entry and choose that in KEY_CONFIG, or set the environment variable {key_variable}. The source firms needs no key.</source>
<translation>La API de áreas de FIRMS necesita una clave de letras y dígitos. Guárdela como contraseña de una entrada de autenticación básica y elíjala en KEY_CONFIG, o defina la variable de entorno {key_variable}. La fuente firms no necesita clave.</translation>
</message>
<message>
<source>the archive has no rows</source>
<translation>el archivo histórico no tiene filas</translation>
</message>
</context>
<context>
<name>processing_algorithms/services/firms_archive.py</name>
<message>
<source>The area needs {count:,} FIRMS archives, about {size_mb:,} MB, and the limit is {limit:,}. Ask for a smaller area or fewer years.</source>
<translation>El área necesita {count:,} archivos de FIRMS, unos {size_mb:,} MB, y el límite es {limit:,}. Pida un área menor o menos años.</translation>
</message>
<message>
<source>{title} did not mark the end of an archive, so rows may be missing. Try later, or check the proxy or mirror.</source>
<translation>{title} no marcó el final de un archivo histórico, así que pueden faltar filas. Inténtelo más tarde, o revise el proxy o el espejo.</translation>
</message>
<message>
<source>FIRMS lists no {satellite} file of {country} for {year}, so it has no detections there.</source>
<translation>FIRMS no lista ningún archivo de {satellite} de {country} para {year}, así que no tiene detecciones allí.</translation>
</message>
<message>
<source>FIRMS has no archive of '{country}' for any year. Give COUNTRY as FIRMS spells it on its page of yearly summaries, or leave it empty.</source>
<translation>FIRMS no tiene un archivo de '{country}' para ningún año. Escriba COUNTRY como lo hace FIRMS en su página de resúmenes anuales, o déjelo vacío.</translation>
</message>
</context>
<context>
<name>processing_algorithms/services/forest_service.py</name>
<message>
<source>{title} has changed its format: discovery_date is not in milliseconds within fire_year.</source>
<translation>{title} ha cambiado su formato: discovery_date no está en milisegundos dentro de fire_year.</translation>
</message>
<message>
<source>The download would have about {count:,.0f} fires, or {size_mb:,.0f} MB, and the limit is {limit:,}. Raise MIN_ACRES, or ask for a smaller area or fewer years.</source>
<translation>La descarga tendría unos {count:,.0f} incendios, o {size_mb:,.0f} MB, y el límite es {limit:,}. Aumente MIN_ACRES, o pida un área menor o menos años.</translation>
</message>
<message>
<source>MTBS has {count:,} burns of a prescribed or unknown type, which are left out.</source>
<translation>MTBS tiene {count:,} quemas de tipo prescrito o desconocido, que se excluyen.</translation>
</message>
</context>
<context>
<name>processing_algorithms/services/hourly_weather.py</name>
<message>
<source>the unit of {name} is '{unit}', and not one of {expected}</source>
<translation>la unidad de {name} es '{unit}', y no una de {expected}</translation>
</message>
<message>
<source>{name} is {value:g}, and not from {minimum:g} to {maximum:g}</source>
<translation>{name} es {value:g}, y no está entre {minimum:g} y {maximum:g}</translation>
</message>
<message>
<source>it holds no forecast of wind</source>
<translation>no contiene un pronóstico de viento</translation>
</message>
<message>
<source>no hour has wind, direction, temperature and humidity</source>
<translation>ninguna hora tiene viento, dirección, temperatura y humedad</translation>
</message>
</context>
<context>
<name>processing_algorithms/services/http_client.py</name>
<message>
<source>{problem}. Trying again in {wait_s:g} s.</source>
<translation>{problem}. Se reintentará en {wait_s:g} s.</translation>
</message>
<message>
<source>gave a reply that cannot be used ({error}){quoted}</source>
<translation>dio una respuesta que no se puede usar ({error}){quoted}</translation>
</message>
<message>
<source>answered HTTP {status}{quoted}</source>
<translation>respondió HTTP {status}{quoted}</translation>
</message>
<message>
<source>cut its reply short</source>
<translation>cortó su respuesta</translation>
</message>
<message>
<source>could not be reached</source>
<translation>no estuvo accesible</translation>
</message>
<message>
<source>The stored credentials could not be used. Check them, and QGIS's master password.</source>
<translation>No se pudieron usar las credenciales guardadas. Revíselas, y también la contraseña maestra de QGIS.</translation>
</message>
<message>
<source>sent more than the limit of {max_reply_bytes:,} bytes. Ask for less</source>
<translation>envió más del límite de {max_reply_bytes:,} bytes. Pida menos</translation>
</message>
<message>
<source>was silent for {timeout_s:g} s</source>
<translation>no respondió durante {timeout_s:g} s</translation>
</message>
<message>
<source>Try later, or check the connection and QGIS's proxy settings.</source>
<translation>Inténtelo más tarde, o revise la conexión y los ajustes de proxy de QGIS.</translation>
</message>
</context>
<context>
<name>processing_algorithms/services/landfire.py</name>
<message>
<source>{product} has the value {value:g}, so its unit or coding has changed</source>
<translation>{product} tiene el valor {value:g}, así que su unidad o su codificación ha cambiado</translation>
</message>
<message>
<source>its cells are not those requested</source>
<translation>sus celdas no son las solicitadas</translation>
</message>
</context>
<context>
<name>processing_algorithms/services/landscape_sources.py</name>
<message>
<source>WorldCover has no tile for land in the area: {names}. It covers 60° S to 84° N. Try later, or check BASE_URL.</source>
<translation>WorldCover no tiene tesela para tierra firme del área: {names}. Cubre de 60° S a 84° N. Pruebe más tarde o revise BASE_URL.</translation>
</message>
</context>
<context>
<name>processing_algorithms/services/nasa_power.py</name>
<message>
<source>its times are in {standard}, and not in UTC</source>
<translation>sus horas están en {standard}, y no en UTC</translation>
</message>
<message>
<source>it holds no values of {parameter}</source>
<translation>no contiene valores de {parameter}</translation>
</message>
</context>
<context>
<name>processing_algorithms/services/ornl.py</name>
<message>
<source>The ORNL MODIS service</source>
<translation>El servicio MODIS de ORNL</translation>
</message>
<message>
<source>its cells are not those of MOD13Q1</source>
<translation>sus celdas no son las de MOD13Q1</translation>
</message>
<message>
<source>it lacks the image of {day}</source>
<translation>le falta la imagen del {day}</translation>
</message>
</context>
<context>
<name>processing_algorithms/services/wfigs.py</name>
<message>
<source>WFIGS covers only the United States, and the area lies outside. Use the source firms.</source>
<translation>WFIGS cubre solo Estados Unidos, y el área queda fuera. Use la fuente firms.</translation>
</message>
<message>
<source>Wildfire or prescribed</source>
<translation>Incendio forestal o quema prescrita</translation>
</message>
<message>
<source>Contained (%)</source>
<translation>Contenido (%)</translation>
</message>
<message>
<source>Discovered</source>
<translation>Descubierto</translation>
</message>
<message>
<source>IRWIN id</source>
<translation>Id de IRWIN</translation>
</message>
</context>
<context>
<name>resources/templates/report.html</name>
<message>
<source>{count:,} set aside, {reason}.</source>
<translation>{count:,} descartados, {reason}.</translation>
</message>
<message>
<source>en</source>
<translation>es</translation>
</message>
<message>
<source>Inputs and settings</source>
<translation>Entradas y ajustes</translation>
</message>
<message>
<source>Earlier step: {title}</source>
<translation>Paso anterior: {title}</translation>
</message>
<message>
<source>None.</source>
<translation>Ninguna.</translation>
</message>
</context>
<context>
<name>resources/models/feederstoworklist.model3</name>
<message>
<source>From feeders to work list (model)</source>
<translation>De los alimentadores a la lista de trabajos (modelo)</translation>
</message>
<message>
<source>Fuel moisture (d1l1 is the driest)</source>
<translation>Humedad del combustible (d1l1 es la más seca)</translation>
</message>
<message>
<source>Consequence report</source>
<translation>Informe de consecuencias</translation>
</message>
<message>
<source>Ignition report</source>
<translation>Informe de igniciones</translation>
</message>
<message>
<source>Plan report</source>
<translation>Informe del plan</translation>
</message>
<message>
<source>Scott and Burgan's scenarios. d1 to d4: fine dead fuel at 3, 6, 9 and 12 %. l1 to l4: grass fully cured, two thirds cured, one third cured and green. The default is the driest.</source>
<translation>Escenarios de Scott y Burgan. d1 a d4: combustible fino muerto al 3, 6, 9 y 12 %. l1 a l4: pasto totalmente seco, seco en dos tercios, seco en un tercio y verde. El predeterminado es el más seco.</translation>
</message>
<message>
<source>In hectares burned. With 0, the plan is chosen for fire risk alone. Needs WEATHER.</source>
<translation>En hectáreas quemadas. Con 0, el plan se elige solo por el riesgo de incendio. Requiere WEATHER.</translation>
</message>
<message>
<source>Traces the feeders, estimates how often each line starts a fire and the hectares that it would burn in the wind that you give, and chooses whole sections to harden. With customers and past weather, it also counts the shutoff hours avoided. Fires spread unsuppressed, so use the hectares only to compare lines and plans.</source>
<translation>Traza los alimentadores, estima con qué frecuencia inicia un incendio cada línea y las hectáreas que quemaría con el viento indicado, y elige secciones enteras para reforzar. Con clientes y datos meteorológicos pasados, cuenta también las horas de corte evitadas. Los incendios se propagan sin extinción, así que use las hectáreas solo para comparar líneas y planes.</translation>
</message>
<message>
<source>From feeder layers to the sections to harden within a budget.</source>
<translation>De las capas de los alimentadores a las secciones que reforzar dentro de un presupuesto.</translation>
</message>
</context>
<context>
<name>resources/models/firetosupply.model3</name>
<message>
<source>From fire to supply (model)</source>
<translation>Del incendio al suministro (modelo)</translation>
</message>
<message>
<source>MATPOWER case</source>
<translation>Caso de MATPOWER</translation>
</message>
<message>
<source>NDVI</source>
<translation>NDVI</translation>
</message>
<message>
<source>Take out branches within (km)</source>
<translation>Desconectar las ramas a menos de (km)</translation>
</message>
<message>
<source>Load at risk</source>
<translation>Carga en riesgo</translation>
</message>
<message>
<source>Ranked branches</source>
<translation>Ramas clasificadas</translation>
</message>
<message>
<source>A .m file, gzipped or not.</source>
<translation>Un archivo .m, comprimido con gzip o no.</translation>
</message>
<message>
<source>'Load at risk' and 'AC flows' show the grid without the branches this near an active fire. It does not change the operational risk.</source>
<translation>'Carga en riesgo' y 'Flujos de CA' muestran la red sin las ramas que están a esta distancia de un incendio activo. No cambia el riesgo operativo.</translation>
</message>
<message>
<source>Within the hour, from 0 to 1. It is your assumption: a risk score says nothing of it.</source>
<translation>Dentro de la hora, de 0 a 1. Es un supuesto suyo: una puntuación de riesgo no dice nada al respecto.</translation>
</message>
<message>
<source>Imports a MATPOWER case, solves its voltages, ranks its branches by wildfire risk, and lets them fail during the next hour. A risk score is not a probability: each branch fails with the chance that you give, times its score. It also dispatches the grid without the branches near an active fire, and solves the voltages with that load shed. To change the model, right-click it in the toolbox and choose 'Edit a Copy in the Model Designer'.</source>
<translation>Importa un caso de MATPOWER, calcula sus tensiones, clasifica sus ramas por riesgo de incendio y las deja fallar durante la próxima hora. Una puntuación de riesgo no es una probabilidad: cada rama falla con la probabilidad que usted indique, multiplicada por su puntuación. También despacha la red sin las ramas cercanas a un incendio activo y calcula las tensiones con esa carga deslastrada. Para cambiar el modelo, haga clic derecho sobre él en la caja de herramientas y elija 'Editar una copia en el diseñador de modelos'.</translation>
</message>
<message>
<source>Imports a case, solves its voltages, ranks its branches by wildfire risk, and estimates the risk to supply in the next hour.</source>
<translation>Importa un caso, calcula sus tensiones, clasifica sus ramas por riesgo de incendio y estima el riesgo para el suministro en la próxima hora.</translation>
</message>
<message>
<source>Dispatch without the branches near a fire</source>
<translation>Despacho sin las ramas cercanas a un incendio</translation>
</message>
<message>
<source>AC power flow with that load shed</source>
<translation>Flujo de potencia de CA con esa carga no servida</translation>
</message>
</context>
<context>
<name>resources/models/forecasttoshutoff.model3</name>
<message>
<source>From a forecast to tomorrow's shutoff (model)</source>
<translation>Del pronóstico al corte de mañana (modelo)</translation>
</message>
<message>
<source>Estimates the ignitions of each line, traces the feeders, and de-energizes each section while forecast gusts reach the threshold in dry air. Back-feed needs an engineer's check.</source>
<translation>Estima las igniciones de cada línea, traza los alimentadores y deja sin energía cada sección mientras las ráfagas pronosticadas alcanzan el umbral con aire seco. La transferencia de carga requiere la revisión de un ingeniero.</translation>
</message>
<message>
<source>From feeder layers and a weather forecast to the switching order and the customers to notify.</source>
<translation>De las capas de los alimentadores y un pronóstico meteorológico al orden de maniobras y los clientes que avisar.</translation>
</message>
</context>
<context>
<name>resources/models/linestoworklist.model3</name>
<message>
<source>From lines to work list (model)</source>
<translation>De las líneas a la lista de trabajos (modelo)</translation>
</message>
<message>
<source>Circuit report</source>
<translation>Informe de circuitos</translation>
</message>
<message>
<source>Ranked circuits</source>
<translation>Circuitos clasificados</translation>
</message>
<message>
<source>Ranked segments</source>
<translation>Tramos clasificados</translation>
</message>
<message>
<source>A table with the columns measure, cost_per_km (or cost_per_mile) and effectiveness, the share of risk that it removes, from 0 to 1. Left empty: two illustrative measures in US dollars.</source>
<translation>Una tabla con las columnas measure, cost_per_km (o cost_per_mile) y effectiveness, la fracción del riesgo que elimina, de 0 a 1. Si se deja vacío: dos medidas ilustrativas en dólares estadounidenses.</translation>
</message>
<message>
<source>Scores are the burn likelihood, unless you give weights. Active fires play no part in a plan. To add terrain or a factor of your own, right-click the model in the toolbox, choose 'Edit a Copy in the Model Designer', put the factor's step before 'Risk score' and name the factor in the weights.</source>
<translation>Las puntuaciones son la propensión a quemarse, salvo que indique pesos. Los incendios activos no intervienen en un plan. Para añadir el terreno o un factor propio, haga clic derecho en el modelo en la caja de herramientas, elija 'Editar una copia en el diseñador de modelos', ponga el paso del factor antes de 'Puntuación de riesgo' y nombre el factor en los pesos.</translation>
</message>
<message>
<source>Cuts lines into segments, scores them, ranks the circuits and plans the work within a budget.</source>
<translation>Corta las líneas en tramos, los puntúa, clasifica los circuitos y planifica los trabajos dentro de un presupuesto.</translation>
</message>
</context>
<context>
<name>resources/models/publicdataassessment.model3</name>
<message>
<source>Assess my grid from public data</source>
<translation>Evaluar mi red con datos públicos</translation>
</message>
<message>
<source>NDVI image</source>
<translation>Imagen de NDVI</translation>
</message>
<message>
<source>Download elevation and land cover</source>
<translation>Descargar la elevación y la cobertura del suelo</translation>
</message>
<message>
<source>Fire history source</source>
<translation>Fuente del historial de incendios</translation>
</message>
<message>
<source>NDVI source</source>
<translation>Fuente del NDVI</translation>
</message>
<message>
<source>As FIRMS spells them, separated by semicolons: United States; Canada. Left empty, they are found on a map.</source>
<translation>Tal como los escribe FIRMS, separados por punto y coma: United States; Canada. Si se deja vacío, se buscan en un mapa.</translation>
</message>
<message>
<source>They improve the ranking. Turn it off for a mirror that lacks them.</source>
<translation>Mejoran la clasificación. Desactívelo con un servidor espejo que no las tenga.</translation>
</message>
<message>
<source>Give only your assets, on any continent. The first run on a large grid can take an hour, and later ones use the cache. The report credits each source and gives its date. The services are told the area around your assets, and nothing else. To change it, right-click it in the toolbox and choose 'Edit a Copy in the Model Designer'.</source>
<translation>Indique solo sus activos, en cualquier continente. La primera ejecución con una red grande puede tardar una hora, y las siguientes usan la caché. El informe cita cada fuente e indica su fecha. A los servicios se les comunica el área que rodea sus activos, y nada más. Para cambiarlo, haga clic derecho sobre él en la caja de herramientas y elija 'Editar una copia en el diseñador de modelos'.</translation>
</message>
<message>
<source>Downloads NDVI, terrain, land cover, past fires and today's fires around your assets, and ranks the assets.</source>
<translation>Descarga el NDVI, el terreno, la cobertura del suelo, los incendios pasados y los de hoy alrededor de sus activos, y clasifica los activos.</translation>
</message>
</context>
<context>
<name>resources/models/publicdataforecast.model3</name>
<message>
<source>Assess my grid and forecast its fires from public data</source>
<translation>Evaluar mi red y pronosticar sus incendios con datos públicos</translation>
</message>
<message>
<source>Fire report</source>
<translation>Informe del incendio</translation>
</message>
<message>
<source>Give only your assets. The model downloads NDVI, terrain, fuel, past fires, today's fires and a weather forecast. It ranks the assets, and tells when today's fires would reach them if unfought. A large grid gets coarser cells, and each fire spreads in the weather of its nearest location. The services are told the area around your assets, and rounded locations in it. To change it, right-click it in the toolbox and choose 'Edit a Copy in the Model Designer'.</source>
<translation>Indique solo sus activos. El modelo descarga el NDVI, el terreno, el combustible, los incendios pasados, los de hoy y un pronóstico meteorológico. Clasifica los activos e indica cuándo los alcanzarían los incendios de hoy si no se combaten. Una red grande recibe celdas más gruesas, y cada incendio se propaga con la meteorología de su ubicación más cercana. A los servicios se les comunica el área que rodea sus activos, y ubicaciones redondeadas en ella. Para cambiarlo, haga clic derecho sobre él en la caja de herramientas y elija 'Editar una copia en el diseñador de modelos'.</translation>
</message>
<message>
<source>Downloads everything around your assets, ranks them, and spreads today's fires in the forecast.</source>
<translation>Descarga todo lo que rodea sus activos, los clasifica y propaga los incendios de hoy con el pronóstico.</translation>
</message>
<message>
<source>Spread today's fires</source>
<translation>Propagar los incendios de hoy</translation>
</message>
</context>
<context>
<name>resources/models/publishedassessment.model3</name>
<message>
<source>Published assessment (model)</source>
<translation>Evaluación publicada (modelo)</translation>
</message>
<message>
<source>Clusters the past fires, rates the regions by their Voronoi cells, adds proximity, vegetation and voltage, and weights the factors by PCA. It is for comparing with the paper: the standard assessment predicts later fires better. To change it, right-click it in the toolbox and choose 'Edit a Copy in the Model Designer'.</source>
<translation>Agrupa los incendios pasados, califica las regiones según sus celdas de Voronoi, agrega proximidad, vegetación y tensión, y pondera los factores por PCA. Sirve para comparar con el artículo: la evaluación estándar predice mejor los incendios posteriores. Para cambiarlo, haga clic derecho sobre él en la caja de herramientas y elija 'Editar una copia en el diseñador de modelos'.</translation>
</message>
<message>
<source>The source paper's method, as single steps that you can change.</source>
<translation>El método del artículo original, en pasos individuales que usted puede cambiar.</translation>
</message>
<message>
<source>Voronoi susceptibility</source>
<translation>Susceptibilidad de Voronoi</translation>
</message>
</context>
<context>
<name>resources/models/reportstoindices.model3</name>
<message>
<source>From reports to indices (model)</source>
<translation>De los avisos a los índices (modelo)</translation>
</message>
<message>
<source>Indices</source>
<translation>Índices</translation>
</message>
<message>
<source>Satellite detections, incidents or perimeters, with dates.</source>
<translation>Detecciones satelitales, incidentes o perímetros, con fechas.</translation>
</message>
<message>
<source>A field of the roster, such as the circuit.</source>
<translation>Un campo de la lista de sensores, como el circuito.</translation>
</message>
<message>
<source>When power came back. Left empty, a field such as 'restore' is found by its name.</source>
<translation>Cuándo volvió el suministro. Si se deja vacío, se busca por su nombre un campo como 'restore'.</translation>
</message>
<message>
<source>Its id. With none, the reports from one place are of one sensor. Left empty, a field such as 'sensor' is found by its name.</source>
<translation>Su identificador. Sin él, los avisos de un mismo lugar son de un solo sensor. Si se deja vacío, se busca por su nombre un campo como 'sensor'.</translation>
</message>
<message>
<source>When power was lost. Left empty, a field such as 'time' is found by its name.</source>
<translation>Cuándo se perdió el suministro. Si se deja vacío, se busca por su nombre un campo como 'time'.</translation>
</message>
<message>
<source>Runs 'Detect outages', 'Link outages to fires' and 'Reliability indices' in turn. To change it, right-click it in the toolbox and choose 'Edit a Copy in the Model Designer'.</source>
<translation>Ejecuta 'Detectar cortes', 'Vincular cortes con incendios' e 'Índices de confiabilidad', en ese orden. Para cambiarlo, haga clic derecho sobre él en la caja de herramientas y elija 'Editar una copia en el diseñador de modelos'.</translation>
</message>
<message>
<source>Detects outages in sensor reports, links them to fires, and estimates SAIDI and SAIFI.</source>
<translation>Detecta cortes en los avisos de los sensores, los vincula con incendios y estima SAIDI y SAIFI.</translation>
</message>
</context>
<context>
<name>resources/models/standardassessment.model3</name>
<message>
<source>Standard assessment (model)</source>
<translation>Evaluación estándar (modelo)</translation>
</message>
<message>
<source>Ranks assets as 'Assess wildfire risk' does by default, from the single steps. To change it, right-click it in the toolbox and choose 'Edit a Copy in the Model Designer'.</source>
<translation>Clasifica los activos como lo hace 'Evaluar el riesgo de incendio' de forma predeterminada, a partir de los pasos individuales. Para cambiarlo, haga clic derecho sobre él en la caja de herramientas y elija 'Editar una copia en el diseñador de modelos'.</translation>
</message>
<message>
<source>The standard assessment, as single steps that you can change.</source>
<translation>La evaluación estándar, en pasos individuales que usted puede cambiar.</translation>
</message>
</context>
<context>
<name>resources/models/todaysfires.model3</name>
<message>
<source>From today's fires to load at risk (model)</source>
<translation>De los incendios de hoy a la carga en riesgo (modelo)</translation>
</message>
<message>
<source>Download the weather forecast</source>
<translation>Descargar el pronóstico meteorológico</translation>
</message>
<message>
<source>Fuel models (empty to download)</source>
<translation>Modelos de combustible (vacío para descargarlos)</translation>
</message>
<message>
<source>Branches reached</source>
<translation>Ramas alcanzadas</translation>
</message>
<message>
<source>Supply report</source>
<translation>Informe del suministro</translation>
</message>
<message>
<source>Detections, perimeters or incidents. A fire spreads from its latest detections, or from where its perimeter has grown. A layer with no rows means no fires.</source>
<translation>Detecciones, perímetros o incidentes. Un incendio se propaga desde sus últimas detecciones, o desde donde ha crecido su perímetro. Una capa sin filas significa que no hay incendios.</translation>
</message>
<message>
<source>Lines on the map, with at least f_bus, t_bus and x_pu, as 'Import network' writes them.</source>
<translation>Líneas en el mapa, con al menos f_bus, t_bus y x_pu, tal como las escribe 'Importar red'.</translation>
</message>
<message>
<source>As 'Import network' writes them, or your own layer or table with at least bus and pd_mw.</source>
<translation>Tal como las escribe 'Importar red', o su propia capa o tabla con al menos bus y pd_mw.</translation>
</message>
<message>
<source>Paths of load, wind and solar. 100 put a probability within 10 points.</source>
<translation>Trayectorias de carga, eólica y solar. Con 100, una probabilidad tiene un margen de 10 puntos.</translation>
</message>
<message>
<source>In place of the steady wind, from the current hour. A table in WEATHER has priority.</source>
<translation>En lugar del viento constante, desde la hora actual. Una tabla en WEATHER tiene prioridad.</translation>
</message>
<message>
<source>Anderson's 13 or Scott and Burgan's 40 fuel codes. Results come on its grid. Left empty, fuel is downloaded around the branches, with the elevation and canopy that you do not give.</source>
<translation>Los 13 códigos de combustible de Anderson o los 40 de Scott y Burgan. Los resultados usan su cuadrícula. Si se deja vacío, se descarga el combustible alrededor de las ramas, con la elevación y el dosel que no indique.</translation>
</message>
<message>
<source>As 'Import network' writes them, or your own layer or table with at least bus and pmax_mw.</source>
<translation>Tal como los escribe 'Importar red', o su propia capa o tabla con al menos bus y pmax_mw.</translation>
</message>
<message>
<source>In place of the steady wind: a row per hour, or timed by a column time or hour. Columns: wind_kmh at 10 m and wind_from_deg; optionally moisture (such as dry or d2l2), or any of m_1h, m_10h, m_100h, m_herb and m_woody as fractions. Otherwise temperature_c and humidity_pct give the dead fuel moisture. Other spellings and units, and a FARSITE weather stream (.wxs), are read too.</source>
<translation>En lugar del viento constante: una fila por hora, o con los tiempos de una columna time u hour. Columnas: wind_kmh a 10 m y wind_from_deg; opcionalmente moisture (como dry o d2l2), o cualquiera de m_1h, m_10h, m_100h, m_herb y m_woody como fracciones. Si no, temperature_c y humidity_pct dan la humedad del combustible muerto. También se leen otras grafías y unidades, y un archivo meteorológico de FARSITE (.wxs).</translation>
</message>
<message>
<source>Give it the layer from 'Download active fires', or your own detections or perimeters. Known heat sources, prescribed burns and contained fires are left out. Each branch fails if any member of the fire's ensemble reaches it. 'Load at risk' maps the load that is lost once all of those are out, and 'Operational risk' follows it in steps of five minutes. With no fire, or none that reaches a branch, you get the results of the intact grid. Suppression and fires off the fuel raster are not modelled, so read the watch list too.</source>
<translation>Dele la capa de 'Descargar incendios activos', o sus propias detecciones o perímetros. Se omiten las fuentes de calor conocidas, las quemas prescritas y los incendios contenidos. Cada rama falla si algún miembro del conjunto del incendio la alcanza. 'Carga en riesgo' muestra la carga que se pierde cuando todas ellas están fuera de servicio, y 'Riesgo operativo' la sigue en pasos de cinco minutos. Sin incendios, o si ninguno alcanza una rama, se obtienen los resultados de la red intacta. No se modelan el combate del incendio ni los incendios fuera del ráster de combustible, así que lea también la lista de vigilancia.</translation>
</message>
<message>
<source>Spreads today's fires, takes out the branches that they reach, and finds the load at risk.</source>
<translation>Propaga los incendios de hoy, retira las ramas que alcanzan y calcula la carga en riesgo.</translation>
</message>
<message>
<source>Dispatch without those branches</source>
<translation>Despacho sin esas ramas</translation>
</message>
<message>
<source>Branches near a fire</source>
<translation>Ramas cerca de un incendio</translation>
</message>
</context>
</TS>