"""What every algorithm and model of the provider must do. A new one fails here until it has an example."""

import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from osgeo import gdal
from qgis.core import (
    QgsApplication,
    QgsCoordinateReferenceSystem,
    QgsFeatureRequest,
    QgsProcessingAlgRunnerTask,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingFeedback,
    QgsProcessingModelAlgorithm,
    QgsProcessingModelChildAlgorithm,
    QgsProcessingModelChildParameterSource,
    QgsProcessingModelParameter,
    QgsProcessingParameterEnum,
    QgsProject,
    QgsRasterLayer,
)
from qgis.PyQt.QtCore import QEventLoop

from helpers import (
    ProcessingError,
    create_context,
    create_output_paths,
    get_algorithm,
    hash_directory,
    omit_reports,
    open_layer,
    read_numbers,
    run_algorithm,
    run_qgis_process,
)
from wildfire_grid_risk.core.fire.physical import training as fire_training
from wildfire_grid_risk.core.paths import RESOURCES_DIRECTORY
from wildfire_grid_risk.core.power.operational_risk import mlp
from wildfire_grid_risk.plugin.algorithm_registry import ALGORITHMS
from wildfire_grid_risk.processing_algorithms.framework.file_types import INTERMEDIATE_KEY_FIELD
from wildfire_grid_risk.processing_algorithms.framework.parameters.choices import EnumParameter

STEPS = [definition.algorithm_name for definition in ALGORITHMS]
ALGORITHM_NAMES = STEPS + sorted(path.stem for path in (RESOURCES_DIRECTORY / "models").glob("*.model3"))
CHOICES = [
    (definition, setting)
    for definition in ALGORITHMS
    for setting in definition.parameters
    if isinstance(setting, EnumParameter)
]
for_each_algorithm = pytest.mark.parametrize("name", ALGORITHM_NAMES)


@pytest.fixture(autouse=True)
def shorten_training(request, monkeypatch):
    """No contract concerns accuracy, and full training would take most of these algorithms' time."""
    if "[train" in request.node.name:
        monkeypatch.setattr(mlp, "_UPDATE_COUNT", 100)
        monkeypatch.setattr(fire_training, "_EPOCH_COUNT", 10)


def get_input_names(name, inputs, *types):
    return [key for key in inputs if get_algorithm(name).parameterDefinition(key).type() in types]


def require_cases(cases, applicable_definitions):
    """Return ``cases``. Skip only if the algorithm has no applicable parameter; fail if its example sets none."""
    if not applicable_definitions:
        pytest.skip("the algorithm has no parameter to which this contract applies")
    assert cases, f"The example sets none of {[definition.name() for definition in applicable_definitions]}"
    return cases


def get_definitions(name, *types):
    return [definition for definition in get_algorithm(name).parameterDefinitions() if definition.type() in types]


def get_layer_input_names(name, inputs):
    return require_cases(get_input_names(name, inputs, "source"), get_definitions(name, "source"))


def get_compatible_outputs(name, input_definition):
    """Return the names of the outputs that can have the same file format as an input."""
    if input_definition.type() == "file":
        outputs = get_definitions(name, "fileDestination")
        return [
            definition.name()
            for definition in outputs
            if f"*.{definition.defaultFileExtension()}" in input_definition.fileFilter()
        ]
    output_type = {"source": "sink", "raster": "rasterDestination"}[input_definition.type()]
    return [definition.name() for definition in get_definitions(name, output_type)]


def read_output_values(outputs):
    """Return the numbers in the layers, rasters and JSON files, by output and field."""
    values_by_key = {}
    for key, path in outputs.items():
        if path.endswith(".gpkg"):
            layer = open_layer(path)
            fields = [field.name() for field in layer.fields() if field.isNumeric() and field.name() != "fid"]
            values_by_key |= {(key, field): read_numbers(layer, field) for field in fields}
        elif path.endswith(".tif"):
            values_by_key[key] = gdal.Open(path).ReadAsArray()
        elif path.endswith(".json"):
            values_by_key[key] = np.array(re.findall(r"-?\d[\d.e+-]*", Path(path).read_text()), float)
    return values_by_key


def assert_results_close(name, inputs, other_inputs, directory, tolerance):
    outputs = omit_reports(create_output_paths(directory / "one", name))
    other_outputs = omit_reports(create_output_paths(directory / "other", name))
    run_algorithm(name, **inputs, **outputs)
    run_algorithm(name, **other_inputs | other_outputs)
    expected = read_output_values(outputs)
    actual = read_output_values(other_outputs)
    assert expected and expected.keys() == actual.keys()
    for key, values in expected.items():
        np.testing.assert_allclose(actual[key], values, rtol=tolerance, atol=tolerance, err_msg=str(key))


def test_the_provider_registers_exactly_the_declared_algorithms(provider):
    assert sorted(instance.name() for instance in provider.algorithms()) == sorted(ALGORITHM_NAMES)


def test_a_contract_without_a_case_fails():
    assert STEPS and CHOICES and set(ALGORITHM_NAMES) > set(STEPS)
    with pytest.raises(AssertionError, match=r"sets none of \['INPUT'"):
        get_layer_input_names("segmentlines", {})


@pytest.mark.parametrize("name", sorted(set(ALGORITHM_NAMES) - set(STEPS)))
def test_a_model_has_only_our_steps(name):
    """No other algorithm knows the files in which its steps pass rows on."""
    model = get_algorithm(name).create()
    assert {step.algorithmId().partition(":")[0] for step in model.childAlgorithms().values()} == {"gridrisk"}


@for_each_algorithm
def test_the_algorithm_and_every_parameter_have_help(name):
    instance = get_algorithm(name)
    assert instance.shortDescription() and instance.shortHelpString()
    for definition in instance.parameterDefinitions():
        assert definition.description()
        assert definition.help() or (name not in STEPS and definition.isDestination()), definition.name()


@for_each_algorithm
def test_outputs_are_written_and_styled_and_inputs_untouched(name, inputs_of, sample, tmp_path):
    inputs = inputs_of(name)
    outputs = create_output_paths(tmp_path, name)
    assert outputs
    before = hash_directory(sample)
    results = run_algorithm(name, **inputs, **outputs)
    # QGIS itself keeps a raster's statistics beside it, once a model has opened it as a layer.
    assert {
        path: digest for path, digest in hash_directory(sample).items() if path in before or path.suffix != ".xml"
    } == before
    assert not list(tmp_path.rglob(".gridrisk-*"))
    for key, path in outputs.items():
        assert results[key] == path and Path(path).exists()
        if path.endswith(".gpkg") and (layer := open_layer(path)).isSpatial():
            assert layer.crs().isValid() and INTERMEDIATE_KEY_FIELD not in layer.fields().names()
            assert layer.loadDefaultStyle()[1], key
        elif path.endswith(".tif"):
            raster = QgsRasterLayer(path)
            assert raster.renderer().type() in ("paletted", "singlebandpseudocolor"), key


@pytest.fixture
def single_worker_thread():
    """Limit QGIS's task manager to one thread, so that consecutive tasks share it."""
    thread_pool = QgsApplication.taskManager().threadPool()
    thread_count = thread_pool.maxThreadCount()
    thread_pool.setMaxThreadCount(1)
    yield
    thread_pool.setMaxThreadCount(thread_count)


@for_each_algorithm
def test_the_algorithm_runs_twice_on_one_worker_thread(name, inputs_of, single_worker_thread, tmp_path):
    """Some libraries crash QGIS only on a worker thread's second use."""
    parameters = inputs_of(name) | create_output_paths(tmp_path, name, only_required=True)
    successes = []
    for _ in range(2):
        context = create_context()
        feedback = QgsProcessingFeedback()
        loop = QEventLoop()
        task = QgsProcessingAlgRunnerTask(get_algorithm(name), parameters, context, feedback)
        task.executed.connect(lambda succeeded, _, loop=loop: (successes.append(succeeded), loop.quit()))
        QgsApplication.taskManager().addTask(task)
        loop.exec()
    assert successes == [True, True], feedback.textLog()


@pytest.mark.parametrize("name", STEPS)
def test_cancelling_before_the_commit_writes_no_file(name, inputs_of, tmp_path, monkeypatch):
    kind = type(get_algorithm(name).create())
    feedback = QgsProcessingFeedback()
    inputs = inputs_of(name)
    compute = kind.compute
    monkeypatch.setattr(kind, "compute", lambda self, run: (compute(self, run), feedback.cancel()))
    with pytest.raises(ProcessingError, match="Cancelled"):
        run_algorithm(name, feedback, **inputs, **create_output_paths(tmp_path, name))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("row_count", [0, 1])
@for_each_algorithm
def test_few_rows_give_a_result_or_a_clear_message(name, row_count, inputs_of, tmp_path):
    inputs = inputs_of(name)
    for key in get_layer_input_names(name, inputs):
        subset = open_layer(inputs[key]).materialize(QgsFeatureRequest().setLimit(row_count))
        outputs = create_output_paths(tmp_path / key, name)
        try:
            run_algorithm(name, **inputs | {key: subset}, **outputs)
        except ProcessingError as error:
            assert "Traceback" not in str(error), key
            assert name not in STEPS or not list((tmp_path / key).iterdir())
        else:
            assert all(Path(path).exists() for path in outputs.values())


@for_each_algorithm
def test_an_output_that_overwrites_an_input_is_rejected(name, inputs_of, tmp_path):
    inputs = inputs_of(name)
    outputs = create_output_paths(tmp_path / "out", name)
    definitions = get_definitions(name, "source", "raster", "file")
    definitions = [definition for definition in definitions if get_compatible_outputs(name, definition)]
    for definition in require_cases(
        [definition for definition in definitions if definition.name() in inputs], definitions
    ):
        key = definition.name()
        copy = shutil.copy(inputs[key], tmp_path)
        before = hash_directory(tmp_path)
        for output in get_compatible_outputs(name, definition):
            with pytest.raises(ProcessingError, match="would overwrite the input"):
                run_algorithm(name, **inputs | {key: copy}, **outputs | {output: copy})
            assert hash_directory(tmp_path) == before


@for_each_algorithm
def test_a_selection_is_honoured(name, inputs_of, tmp_path):
    inputs = inputs_of(name)
    keys = get_layer_input_names(name, inputs)
    full_layer = QgsProject.instance().addMapLayer(open_layer(inputs[keys[0]]))
    selected_ids = sorted(full_layer.allFeatureIds())[: full_layer.featureCount() * 3 // 4]
    full_layer.selectByIds(selected_ids)
    subset = full_layer.materialize(QgsFeatureRequest().setLimit(len(selected_ids)))
    selection = QgsProcessingFeatureSourceDefinition(full_layer.id(), selectedFeaturesOnly=True)
    assert_results_close(name, inputs | {keys[0]: subset}, inputs | {keys[0]: selection}, tmp_path, 1e-9)


@for_each_algorithm
def test_the_crs_does_not_change_the_result(name, inputs_of, tmp_path):
    inputs = inputs_of(name)
    keys = [key for key in get_input_names(name, inputs, "source") if open_layer(inputs[key]).isSpatial()]
    located_inputs = [definition for definition in get_definitions(name, "crs") if definition.name().endswith("_CRS")]
    require_cases(keys, keys or located_inputs)
    versions = [dict(inputs), dict(inputs)]
    for version, crs in zip(versions, ("EPSG:4326", "EPSG:3857"), strict=True):
        for key in keys:
            version[key] = str(tmp_path / f"{key}_{crs[5:]}.gpkg")
            gdal.VectorTranslate(version[key], inputs[key], dstSRS=crs, layers=[_get_first_layer_name(inputs[key])])
            assert open_layer(version[key]).crs() == QgsCoordinateReferenceSystem(crs)
    versions[1] |= create_output_paths(tmp_path / "other", name)  # the reports must accept any CRS too
    assert_results_close(name, *versions, tmp_path, 1e-6)


def _get_first_layer_name(path):
    with gdal.OpenEx(path) as dataset:
        return dataset.GetLayer(0).GetName()


@pytest.mark.parametrize(("kind", "choice"), CHOICES, ids=[f"{a.algorithm_name}-{c.name}" for a, c in CHOICES])
def test_every_enum_option_is_passed_by_a_model(kind, choice, inputs_of, tmp_path, monkeypatch):
    name = kind.algorithm_name
    source = QgsProcessingModelChildParameterSource
    received = []
    model = QgsProcessingModelAlgorithm("test")
    step = QgsProcessingModelChildAlgorithm(f"gridrisk:{name}")
    model.addModelParameter(QgsProcessingParameterEnum("WORD", "", choice.choices), QgsProcessingModelParameter("WORD"))
    for key, value in inputs_of(name).items():
        step.addParameterSources(key, [source.fromStaticValue(value)])
    step.addParameterSources(choice.name, [source.fromModelParameter("WORD")])
    model.addChildAlgorithm(step)
    monkeypatch.setattr(kind, "compute", lambda self, run: received.append(run[choice]))
    for index in range(len(choice.choices)):
        model.run({"WORD": index}, create_context(), QgsProcessingFeedback(), {}, False)
    assert received == list(choice.choices)
    with pytest.raises(ProcessingError, match="must be one of"):
        run_algorithm(name, **inputs_of(name) | {choice.name: "nonsense"})


@for_each_algorithm
def test_qgis_process_prints_valid_json(name, inputs_of, tmp_path):
    outputs = create_output_paths(tmp_path, name, only_required=True)
    process = run_qgis_process(name, **inputs_of(name), **outputs)
    assert process.returncode == 0, process.stderr
    results = json.loads(process.stdout)["results"]
    assert {key: results[key] for key in outputs} == outputs
    for output in get_algorithm(name).outputDefinitions():
        if output.type() == "outputNumber":
            assert results[output.name()] is None or isinstance(results[output.name()], int | float)
