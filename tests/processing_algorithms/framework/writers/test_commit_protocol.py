"""File outputs: dataset identity, and a commit of all outputs or none."""

import os
import shutil
import sqlite3
import stat
import subprocess
import sys
import zipfile
from contextlib import closing, suppress
from pathlib import Path

import numpy as np
import processing
import pytest
from processing.modeler.ProjectProvider import ProjectProvider
from qgis.core import (
    QgsApplication,
    QgsProcessingAlgRunnerTask,
    QgsProcessingFeedback,
    QgsProcessingModelAlgorithm,
    QgsProcessingModelChildAlgorithm,
    QgsProcessingModelChildDependency,
    QgsProcessingModelChildParameterSource,
    QgsProcessingModelOutput,
    QgsProject,
    QgsRasterLayer,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QEventLoop

from helpers import (
    ProcessingError,
    create_context,
    create_layer,
    create_output_paths,
    get_algorithm,
    get_profile_environment,
    hash_directory,
    open_layer,
    read_column,
    run_algorithm,
    stringify_paths,
    write_raster,
)
from wildfire_grid_risk.processing_algorithms.framework.writers import geopackage, staging

POINTS = [(10, 10), (10.1, 10), (10.2, 10)]


def write_output(assets, destination, **parameters):
    return run_algorithm(
        "fireproximity", INPUT=assets, FIRES=create_layer([(10, 10)]), OUTPUT=destination, **parameters
    )["OUTPUT"]


def execute_sql(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


@pytest.mark.parametrize("route", ["embedded", "referenced", "filter", "query", "nested vrt", "view"])
def test_indirect_geopackage_input_is_rejected(tmp_path, route):
    path = write_output(create_layer(POINTS, kv=[1, 2, 3]), tmp_path / "assets.gpkg")
    if route == "embedded":
        source = QgsVectorLayer(f"?layer=ogr:{path}:a&query=SELECT * FROM a WHERE kv = 1", "subset", "virtual")
    elif route == "referenced":
        layer_id = QgsProject.instance().addMapLayer(open_layer(path)).id()
        source = QgsVectorLayer(f"?layer_ref={layer_id}:a&query=SELECT * FROM a WHERE kv = 1", "subset", "virtual")
    elif route == "filter":
        source = f"{path}|layername=assets|subset=kv = 1"
    elif route == "query":
        source = f"{path}|subset=SELECT * FROM assets WHERE kv = 1"
    elif route == "view":
        execute_sql(path, "CREATE VIEW subset AS SELECT * FROM assets WHERE kv = 1")
        source = f"{path}|layername=subset"
    else:
        source = path
        for name in ("inner.vrt", "outer.vrt"):
            content = f'<OGRVRTLayer name="assets"><SrcDataSource>{source}</SrcDataSource></OGRVRTLayer>'
            source = tmp_path / name
            source.write_text(f"<OGRVRTDataSource>{content}</OGRVRTDataSource>")
    with pytest.raises(ProcessingError, match="would overwrite the input INPUT"):
        write_output(source, f"{path}|layername=assets")
    assert read_column(f"{path}|layername=assets", "kv") == [1, 2, 3]


@pytest.mark.parametrize("template", ["/vsizip/{}/fires.csv", "/vsizip/{{{}}}/fires.csv"])
def test_archive_of_an_input_is_rejected(tmp_path, template):
    archive_path = tmp_path / "fires.zip"
    with zipfile.ZipFile(archive_path, "w") as archive:
        archive.writestr("fires.csv", "lon,lat\n10,10\n")
    with pytest.raises(ProcessingError, match="would overwrite the input HISTORY"):
        run_algorithm(
            "assessrisk", INPUT=create_layer(POINTS), HISTORY=template.format(archive_path), REPORT=archive_path
        )


def test_shapefile_in_an_input_directory_is_rejected(tmp_path):
    path = write_output(create_layer(POINTS), tmp_path / "assets.shp")
    with pytest.raises(ProcessingError, match="would overwrite the input INPUT"):
        write_output(f"{tmp_path}|layername=assets", path)


def test_new_outputs_that_differ_only_by_case_are_rejected(sample, tmp_path):
    with pytest.raises(ProcessingError, match="would overwrite the output OUTPUT"):
        run_algorithm(
            "clusterfires", INPUT=sample / "fire_history.gpkg", OUTPUT=tmp_path / "a.csv", HOTSPOTS=tmp_path / "A.csv"
        )


def create_step(step_id, source):
    step = QgsProcessingModelChildAlgorithm("gridrisk:segmentlines")
    step.setChildId(step_id)
    step.addParameterSources("INPUT", [source])
    return step


def create_user_model(path, reader, sample):
    """Return a model in which ``reader``, relative to the step that writes the output, reads the fixed ``path``."""
    fixed_step = create_step("fixed", QgsProcessingModelChildParameterSource.fromStaticValue(path))
    if reader == "earlier step":
        source = QgsProcessingModelChildParameterSource.fromChildOutput("fixed", "OUTPUT")
    else:
        source = QgsProcessingModelChildParameterSource.fromStaticValue(str(sample / "lines.gpkg"))
        fixed_step.setDependencies([QgsProcessingModelChildDependency("writer")])
    writer_step = create_step("writer", source)
    output = QgsProcessingModelOutput("segments")
    output.setChildId("writer")
    output.setChildOutputName("OUTPUT")
    writer_step.setModelOutputs({"segments": output})
    model = QgsProcessingModelAlgorithm("user model")
    model.addChildAlgorithm(fixed_step)
    model.addChildAlgorithm(writer_step)
    model.updateDestinationParameters()
    return model


@pytest.mark.parametrize("reader", ["earlier step", "later step"])
def test_fixed_path_in_a_project_model_is_rejected_as_its_output(sample, tmp_path, reader):
    path = shutil.copy(sample / "lines.gpkg", tmp_path)
    model = create_user_model(path, reader, sample)
    provider = ProjectProvider(QgsProject())
    assert QgsApplication.processingRegistry().addProvider(provider)
    provider.add_model(model)
    expected = hash_directory(tmp_path)
    try:
        with pytest.raises(ProcessingError, match="would overwrite the input fixed:INPUT"):
            processing.run("project:user model", {model.destinationParameterDefinitions()[0].name(): path})
    finally:
        QgsApplication.processingRegistry().removeProvider(provider)
    assert hash_directory(tmp_path) == expected


def test_fixed_path_in_a_model_file_is_rejected_by_qgis_process(sample, tmp_path):
    path = shutil.copy(sample / "lines.gpkg", tmp_path)
    model = create_user_model(path, "later step", sample)
    assert model.toFile(str(tmp_path / "user.model3"))
    expected = hash_directory(tmp_path)
    output_name = model.destinationParameterDefinitions()[0].name()
    command = ["qgis_process", "run", "user.model3", "--", f"{output_name}={path}"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, env=get_profile_environment())
    assert "would overwrite the input fixed:INPUT" in result.stderr
    assert hash_directory(tmp_path) == expected


@pytest.mark.parametrize("reader", ["earlier step", "later step"])
def test_fixed_path_in_a_user_model_is_rejected_as_its_output(sample, tmp_path, reader):
    path = shutil.copy(sample / "lines.gpkg", tmp_path)
    model = create_user_model(path, reader, sample)
    if reader == "later step":
        assert model.toFile(str(tmp_path / "user.model3"))
        model.setSourceFilePath(str(tmp_path / "user.model3"))
    output_name = model.destinationParameterDefinitions()[0].name()
    expected = hash_directory(tmp_path)
    with pytest.raises(ProcessingError, match="would overwrite the input fixed:INPUT"):
        model.run({output_name: path}, create_context(), QgsProcessingFeedback(), {}, False)
    assert hash_directory(tmp_path) == expected
    results, _ = model.run(
        {output_name: str(tmp_path / "new.gpkg")}, create_context(), QgsProcessingFeedback(), {}, False
    )
    assert open_layer(results[output_name]).featureCount() > 84


@pytest.mark.parametrize("fault", ["invalid input", "cancel"])
def test_model_that_stops_replaces_no_output(inputs_of, tmp_path, fault):
    outputs = create_output_paths(tmp_path, "linestoworklist")
    write_output(create_layer(POINTS), outputs["ranked_segments"])
    parameters = inputs_of("linestoworklist") | outputs
    feedback = QgsProcessingFeedback()
    if fault == "cancel":
        feedback.progressChanged.connect(lambda percent: percent > 70 and feedback.cancel())
    else:
        parameters["MEASURES"] = tmp_path / "measures.csv"
        parameters["MEASURES"].write_text("unrelated\n1\n")
    expected = hash_directory(tmp_path)
    with pytest.raises(ProcessingError, match=r"(?i)measures|cancel"):
        run_algorithm("linestoworklist", feedback, **parameters)
    assert hash_directory(tmp_path) == expected


def test_model_loads_and_reloads_its_committed_output(tmp_path, monkeypatch):
    monkeypatch.setattr("processing.gui.Postprocessing.iface", None)
    path = str(tmp_path / "ranked.gpkg")
    for row_count in (3, 2):
        parameters = {
            "INPUT": create_layer(POINTS[:row_count]),
            "HISTORY": create_layer([(10.05, 10)]),
            "ranked_assets": path,
        }
        processing.runAndLoadResults("gridrisk:standardassessment", parameters)
        (loaded_layer,) = QgsProject.instance().mapLayers().values()
        assert (loaded_layer.source(), loaded_layer.featureCount()) == (path, row_count)


def test_layer_of_a_run_that_creates_the_geopackage_first_is_preserved(tmp_path, monkeypatch):
    """The second process starts its commit after this one has found the file absent."""
    path = tmp_path / "shared.gpkg"
    (tmp_path / "assets.csv").write_text("lon,lat\n10,10\n")
    script = f"""
import os
from qgis.core import QgsApplication
app = QgsApplication([], False)
app.initQgis()
import helpers, wildfire_grid_risk
from wildfire_grid_risk.processing_algorithms.framework.writers.staging import Staging
plugin = wildfire_grid_risk.classFactory(None)
plugin.initProcessing()
commit = Staging.commit
Staging.commit = lambda *arguments: (print("committing", flush=True), commit(*arguments))
helpers.run_algorithm("fireproximity", INPUT={str(tmp_path / "assets.csv")!r}, OUTPUT={f"{path}|layername=second"!r})
os._exit(0)
"""
    processes = []
    apply_moves = staging.apply_moves

    def apply_moves_after_other_process(moves):
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        processes.append(subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, env=environment))
        assert processes[0].stdout.readline().strip() == b"committing"
        with suppress(subprocess.TimeoutExpired):  # it finishes within the timeout only if nothing locks it out
            processes[0].wait(1)
        return apply_moves(moves)

    monkeypatch.setattr(staging, "apply_moves", apply_moves_after_other_process)
    write_output(create_layer(POINTS), f"{path}|layername=first")
    processes[0].communicate(timeout=60)
    assert [open_layer(f"{path}|layername={name}").featureCount() for name in ("first", "second")] == [3, 1]


def test_cancel_while_indexing_keeps_the_previous_layer(tmp_path, monkeypatch):
    path = write_output(create_layer(POINTS), tmp_path / "out.gpkg")
    expected = hash_directory(tmp_path)
    feedback = QgsProcessingFeedback()
    create_index = geopackage._create_index_and_style
    monkeypatch.setattr(
        geopackage, "_create_index_and_style", lambda *arguments: (feedback.cancel(), create_index(*arguments))
    )
    with pytest.raises(ProcessingError, match="Cancelled"):
        write_output(create_layer(POINTS[:1]), path, feedback=feedback)
    assert hash_directory(tmp_path) == expected


def test_geopackage_layer_keeps_its_views_and_indexes(tmp_path):
    path = write_output(create_layer(POINTS, kv=[1, 2, 3]), tmp_path / "out.gpkg")
    execute_sql(path, "CREATE VIEW voltages AS SELECT kv FROM out")
    execute_sql(path, "CREATE INDEX by_voltage ON out (kv)")
    write_output(create_layer(POINTS[:1], kv=[60]), path)
    assert execute_sql(path, "SELECT kv FROM voltages") == [(60,)]
    assert execute_sql(path, "SELECT tbl_name FROM sqlite_master WHERE name = 'by_voltage'") == [("out",)]


@pytest.fixture
def _windows_file_rules(monkeypatch):
    """A file that this process has open can be neither renamed, replaced nor deleted."""
    if not Path("/proc/self/fd").is_dir():
        pytest.skip("needs /proc")

    def reject_open_files(function):
        def call_if_closed(*paths, **options):
            open_paths = {os.path.realpath(link) for link in Path("/proc/self/fd").iterdir()}
            if open_paths & set(map(os.path.realpath, paths)):
                raise PermissionError(13, "The file is being used by another process", str(paths[-1]))
            return function(*paths, **options)

        return call_if_closed

    for name in ("replace", "rename", "unlink"):
        monkeypatch.setattr(os, name, reject_open_files(getattr(os, name)))


@pytest.mark.usefixtures("_windows_file_rules")
def test_windows_loaded_shapefile_is_replaced_from_a_worker_thread(tmp_path):
    path = write_output(create_layer(POINTS), tmp_path / "out.shp")
    loaded_layer = QgsProject.instance().addMapLayer(open_layer(path))
    loaded_layer.setOpacity(0.25)
    assert len(read_column(loaded_layer, "fire_km")) == 3
    (tmp_path / "in.csv").write_text("lon,lat,kv\n10,10,60\n")
    context = create_context()
    feedback = QgsProcessingFeedback()
    parameters = stringify_paths({"INPUT": tmp_path / "in.csv", "OUTPUT": path})
    task = QgsProcessingAlgRunnerTask(get_algorithm("fireproximity"), parameters, context, feedback)
    event_loop = QEventLoop()
    task.executed.connect(event_loop.quit)
    QgsApplication.taskManager().addTask(task)
    event_loop.exec()
    assert read_column(loaded_layer, "kv") == [60], feedback.textLog()
    assert (loaded_layer.source(), loaded_layer.opacity()) == (path, 0.25)


@pytest.mark.usefixtures("_windows_file_rules")
def test_windows_loaded_geotiff_is_replaced(tmp_path):
    path = str(tmp_path / "ndvi.tif")
    red = write_raster(tmp_path / "red.tif", np.full((4, 4), 0.1, np.float32))
    run_algorithm("ndvi", RED=red, NIR=write_raster(tmp_path / "a.tif", np.full((4, 4), 0.3, np.float32)), OUTPUT=path)
    loaded_layer = QgsProject.instance().addMapLayer(QgsRasterLayer(path))
    run_algorithm("ndvi", RED=red, NIR=write_raster(tmp_path / "b.tif", np.full((4, 4), 0.9, np.float32)), OUTPUT=path)
    assert loaded_layer.dataProvider().block(1, loaded_layer.extent(), 4, 4).value(0, 0) == pytest.approx(0.8)


@pytest.mark.usefixtures("_windows_file_rules")
@pytest.mark.parametrize("has_hard_links", [True, False])
@pytest.mark.parametrize("open_suffix", [".shp", ".dbf", ".prj"])
def test_windows_locked_file_rolls_back_every_file(tmp_path, monkeypatch, open_suffix, has_hard_links):
    def fail_to_link(*paths):
        raise OSError("operation not supported")

    if not has_hard_links:
        monkeypatch.setattr(os, "link", fail_to_link)
    path = write_output(create_layer(POINTS), tmp_path / "out.shp")
    (tmp_path / "out.qix").write_text("index")
    expected = hash_directory(tmp_path)
    with (
        Path(path).with_suffix(open_suffix).open("rb"),
        pytest.raises(ProcessingError, match="used by another process"),
    ):
        write_output(create_layer([(1113200, 1118900)], "EPSG:3857"), path)
    assert hash_directory(tmp_path) == expected


@pytest.mark.usefixtures("_windows_file_rules")
@pytest.mark.parametrize("file_name", ["segments.gpkg", "segments.shp"])
def test_windows_model_commits_a_file_that_a_later_step_has_read(inputs_of, tmp_path, file_name):
    outputs = create_output_paths(tmp_path, "linestoworklist") | {"ranked_segments": str(tmp_path / file_name)}
    results = run_algorithm("linestoworklist", **inputs_of("linestoworklist"), **outputs)
    assert {name: results[name] for name in outputs} == outputs
    assert all(Path(path).is_file() for path in outputs.values())
    assert not list(tmp_path.glob(".gridrisk*"))


def test_staging_directory_has_the_default_permissions(tmp_path):
    """On Windows, Python gives a directory an owner-only ACL when its mode is 0o700."""
    (tmp_path / "reference").mkdir()
    directory = staging.Staging().create_staging_directory(tmp_path / "out.gpkg")
    assert stat.S_IMODE(directory.stat().st_mode) == stat.S_IMODE((tmp_path / "reference").stat().st_mode)


@pytest.mark.parametrize("locked_name", ["OUTPUT", "HOTSPOTS"])
def test_reader_of_one_geopackage_leaves_both_geopackages_unchanged(sample, tmp_path, monkeypatch, locked_name):
    monkeypatch.setenv("SQLITE_BUSY_TIMEOUT", "50")
    outputs = {name: tmp_path / f"{name}.gpkg" for name in ("OUTPUT", "HOTSPOTS")}
    for path in outputs.values():
        write_output(create_layer(POINTS), path)
    with closing(sqlite3.connect(outputs[locked_name])) as connection:
        connection.execute("BEGIN")
        connection.execute("SELECT * FROM gpkg_contents").fetchall()  # takes a shared lock, which blocks a commit
        with pytest.raises(ProcessingError, match="locked"):
            run_algorithm("clusterfires", INPUT=sample / "fire_history.gpkg", **outputs)
    assert [open_layer(str(path)).featureCount() for path in outputs.values()] == [len(POINTS)] * 2
