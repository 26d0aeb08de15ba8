"""No run may change an input, lose a row or a value, or leave a partial output."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys

import numpy as np
import pytest
from osgeo import gdal
from qgis.core import (
    Qgis,
    QgsProcessingFeedback,
    QgsProcessingModelAlgorithm,
    QgsProject,
    QgsVectorLayer,
    QgsVectorLayerJoinInfo,
)
from qgis.PyQt.QtCore import QDate, QDateTime, Qt

from helpers import (
    ProcessingError,
    create_context,
    create_layer,
    get_algorithm,
    hash_directory,
    open_layer,
    read_column,
    read_field_names,
    read_numbers,
    run_algorithm,
    stringify_paths,
)
from wildfire_grid_risk.processing_algorithms.framework.file_types import LAYER_SUFFIXES
from wildfire_grid_risk.processing_algorithms.framework.writers import geopackage

POINTS = [(10, 10), (10.1, 10), (10.2, 10)]


def run_proximity(assets, **parameters):
    return run_algorithm("fireproximity", INPUT=assets, FIRES=create_layer([(10, 10)]), **parameters)["OUTPUT"]


def read_layer_names(path):
    with gdal.OpenEx(str(path)) as dataset:
        return {dataset_layer.GetName() for dataset_layer in dataset}


@pytest.mark.parametrize("route", ["same", "relative", "symlink", "hard link", "loaded", "part"])
def test_output_that_overwrites_an_input_is_rejected(tmp_path, monkeypatch, route):
    source = run_proximity(create_layer(POINTS), OUTPUT=tmp_path / "assets.shp")
    output = source
    monkeypatch.chdir(tmp_path)
    if route in ("symlink", "hard link"):
        output = tmp_path / "link.shp"
        create_link = os.symlink if route == "symlink" else os.link
        create_link(source, output)
    elif route == "loaded":
        source = QgsProject.instance().addMapLayer(QgsVectorLayer(source, "mine")).name()
    elif route == "relative":
        output = "./assets.shp"
    elif route == "part":
        source = "assets.dbf"
    expected_hashes = hash_directory(tmp_path)
    with pytest.raises(ProcessingError, match="would overwrite the input INPUT"):
        run_proximity(source, OUTPUT=output)
    assert hash_directory(tmp_path) == expected_hashes


def test_user_copy_of_a_model_cannot_overwrite_its_input(sample, tmp_path):
    assets = shutil.copy(sample / "lines.gpkg", tmp_path)
    model = get_algorithm("standardassessment").create().create_editable_copy()
    expected_hashes = hash_directory(tmp_path)
    assert type(model) is QgsProcessingModelAlgorithm
    parameters = stringify_paths({"INPUT": assets, "HISTORY": sample / "fire_history.gpkg", "ranked_assets": assets})
    with pytest.raises(ProcessingError, match="would overwrite the input INPUT"):
        model.run(parameters, create_context(), QgsProcessingFeedback(), {}, False)
    assert hash_directory(tmp_path) == expected_hashes


def test_two_outputs_cannot_share_a_file_but_can_share_a_geopackage(sample, tmp_path):
    fires = sample / "fire_history.gpkg"
    shared_path = tmp_path / "both.gpkg"
    with pytest.raises(ProcessingError, match="would overwrite the output OUTPUT"):
        run_algorithm("clusterfires", INPUT=fires, OUTPUT=shared_path, HOTSPOTS=shared_path)
    results = run_algorithm(
        "clusterfires",
        INPUT=fires,
        OUTPUT=f"{shared_path}|layername=a",
        HOTSPOTS=f"ogr:dbname='{shared_path}' table=\"b\" (geom)",
    )
    assert (open_layer(results["OUTPUT"]).featureCount(), open_layer(results["HOTSPOTS"]).featureCount()) == (700, 3)


@pytest.mark.parametrize("suffix", LAYER_SUFFIXES)
def test_every_format_can_be_written_and_replaced(tmp_path, suffix):
    for points in (POINTS, POINTS[:2]):
        result = run_proximity(create_layer(points), OUTPUT=tmp_path / f"out{suffix}")
    restored = run_algorithm("voltagerisk", INPUT=result)["OUTPUT"]  # without a field, it passes the rows through
    np.testing.assert_allclose(read_numbers(restored, "fire_km"), [0, 10.964], atol=1e-3)


def test_other_layers_of_an_existing_geopackage_are_preserved(tmp_path):
    path = tmp_path / "study.gpkg"
    user_layer = run_proximity(create_layer(POINTS, Name=["a", "b", "c"]), OUTPUT=f"{path}|layername=mine")
    for points in (POINTS, POINTS[:2]):
        result = run_proximity(create_layer(points), OUTPUT=path)
    assert open_layer(result).hasSpatialIndex() == Qgis.SpatialIndexPresence.Present
    assert open_layer(result).fields().field("f_prox").alias() == "Active fire factor"
    assert open_layer(result).featureCount() == 2 and open_layer(result).renderer().type() == "graduatedSymbol"
    assert read_column(run_proximity(user_layer, OUTPUT=f"{path}|layername=beside"), "Name") == ["a", "b", "c"]
    assert read_layer_names(path) - {"layer_styles"} == {"mine", "study", "beside"}
    with pytest.raises(ProcessingError, match="would overwrite"):
        run_proximity(user_layer, OUTPUT=f"{path}|layername=MINE")
    with pytest.raises(ProcessingError, match="holds 3 layers"):
        run_proximity(path)


def test_invalid_geopackage_is_not_overwritten(tmp_path):
    (tmp_path / "notes.gpkg").write_text("my notes")
    with pytest.raises(ProcessingError, match="a layer cannot be added"):
        run_proximity(create_layer(POINTS), OUTPUT=tmp_path / "notes.gpkg")
    assert (tmp_path / "notes.gpkg").read_text() == "my notes"


@pytest.mark.parametrize("fids", [[7, 7, 2], ["b", "a", "a"], [9, 3, 5], [1, None, 2], [2, 5, 9]])
@pytest.mark.parametrize("output", ["memory:", "out.gpkg", "existing.gpkg", "out.shp", "out.geojson", "out.csv"])
def test_fid_column_keeps_every_row_and_value(tmp_path, monkeypatch, fids, output):
    monkeypatch.chdir(tmp_path)
    run_proximity(create_layer(POINTS), OUTPUT="existing.gpkg")
    result = run_proximity(create_layer(POINTS, fid=fids, geom=["x", "y", "z"]), OUTPUT=output)
    assert [str(value or "") for value in read_column(result, "fid")] == [str(value or "") for value in fids]
    assert read_column(result, "geom") == ["x", "y", "z"]


@pytest.mark.parametrize("output", ["memory:", "out.gpkg"])
def test_values_of_every_field_type_are_preserved(tmp_path, monkeypatch, output):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.geojson").write_text(
        '{"type": "FeatureCollection", "features": ['
        '{"type": "Feature", "geometry": {"type": "Point", "coordinates": [10, 10, 5]}, "properties": {"big": '
        '9007199254740993, "real": 0.1, "flag": true, "day": "2020-09-27", "time": "2020-09-27T03:50:01.250-07:00", '
        '"text": "Peñas \\"n\\"\\n", "list": [1, 2], "code": "071"}}, '
        '{"type": "Feature", "geometry": null, "properties": {}}]}',
        encoding="utf-8",
    )
    first_output = run_proximity("in.geojson", OUTPUT="once.gpkg")
    for result in (
        run_proximity("in.geojson", OUTPUT=output),
        run_proximity(first_output, OUTPUT="again.gpkg"),
    ):  # iterated, and read in bulk
        expected = {"big": 9007199254740993, "real": 0.1, "flag": True, "day": QDate(2020, 9, 27), "code": "071"}
        expected |= {"time": QDateTime.fromString("2020-09-27T10:50:01.250Z", Qt.DateFormat.ISODateWithMs)}
        for name, value in (expected | {"text": 'Peñas "n"\n', "list": "[1, 2]"}).items():
            assert read_column(result, name) == [value, None], name
        assert next(open_layer(result).getFeatures()).geometry().asWkt() == "Point Z (10 10 5)"


def test_user_fields_are_preserved_and_plugin_fields_are_replaced():
    assets = create_layer(None, Risk=["mine"], rank=[42], f_hist=[0.5])
    first = run_algorithm("riskscore", INPUT=assets)
    assert "'Risk' is kept as 'Risk_1'" in first["log"]
    second = run_algorithm("riskscore", INPUT=first["OUTPUT"])["OUTPUT"]
    assert read_field_names(second) == read_field_names(first["OUTPUT"])
    assert [read_column(second, name) for name in ("Risk_1", "rank_1", "risk", "rank")] == [["mine"], [42], [0.5], [1]]


@pytest.mark.parametrize("output", ["memory:", "out.gpkg", "out.shp"])
def test_aliases_and_styles_are_written_to_every_output_type(tmp_path, monkeypatch, output):
    monkeypatch.chdir(tmp_path)
    assets = create_layer(POINTS, kv=[1, 2, 3])
    assets.setFieldAlias(0, "Voltage class")
    result = open_layer(run_proximity(assets, OUTPUT=output))
    assert [result.fields().field(name).alias() for name in ("kv", "f_prox")] == ["Voltage class", "Active fire factor"]
    assert result.renderer().type() == "graduatedSymbol"


def test_user_style_file_is_not_replaced(tmp_path):
    (tmp_path / "out.qml").write_text("<qgis>mine</qgis>")
    run_proximity(create_layer(POINTS), OUTPUT=tmp_path / "out.shp")
    assert (tmp_path / "out.qml").read_text() == "<qgis>mine</qgis>"


def test_text_too_long_for_a_shapefile_is_rejected(tmp_path):
    with pytest.raises(ProcessingError, match="too long for a shapefile"):
        run_proximity(create_layer(POINTS[:1], note=["x" * 300]), OUTPUT=tmp_path / "out.shp")


def test_formulas_stay_text_in_spreadsheets(tmp_path):
    assets = create_layer(POINTS, name=["=SUM(A1)", "-12.5", "@x"])
    assert read_column(run_proximity(assets, OUTPUT=tmp_path / "out.csv"), "name") == ["'=SUM(A1)", "-12.5", "'@x"]
    run_proximity(assets, OUTPUT=tmp_path / "out.xlsx")
    worksheet_file = gdal.VSIFOpenL(f"/vsizip/{{{tmp_path}/out.xlsx}}/xl/worksheets/sheet1.xml", "rb")
    assert b"<f>" not in gdal.VSIFReadL(1, 100_000, worksheet_file)
    assert read_column(tmp_path / "out.xlsx", "name")[0] == "=SUM(A1)"


def test_failure_during_commit_preserves_all_previous_files(sample, tmp_path, monkeypatch):
    outputs = {"OUTPUT": tmp_path / "a.gpkg", "HOTSPOTS": tmp_path / "b.gpkg", "REPORT": tmp_path / "c.html"}
    inputs = {"INPUT": sample / "lines.gpkg", "HISTORY": sample / "fire_history.gpkg"}
    run_algorithm("assessrisk", **inputs, **outputs)
    expected_hashes = hash_directory(tmp_path)
    copy_into_container = geopackage.copy_into_container
    copies = []

    def fail_on_second_copy(*arguments):
        copies.append(copy_into_container(*arguments))
        if len(copies) == 2:
            raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(geopackage, "copy_into_container", fail_on_second_copy)
    with pytest.raises(ProcessingError, match="disk is full"):
        run_algorithm("assessrisk", **inputs, **outputs, KERNEL_KM=20)
    assert hash_directory(tmp_path) == expected_hashes


def run_in_subprocess(setup_code, name, **parameters):
    script = f"""
import os, resource, signal
from qgis.core import QgsApplication
app = QgsApplication([], False)
app.initQgis()
import helpers, wildfire_grid_risk
from wildfire_grid_risk.processing_algorithms.framework.writers import formats, geopackage
plugin = wildfire_grid_risk.classFactory(None)
plugin.initProcessing()
def kill_after(module, name):
    function = getattr(module, name)
    setattr(module, name, lambda *arguments: (function(*arguments), os.kill(os.getpid(), signal.SIGKILL)))
{setup_code}
try:
    helpers.run_algorithm({name!r}, **{stringify_paths(parameters)!r})
except helpers.ProcessingError as error:
    print(error, flush=True)
os._exit(0)
"""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=environment)


@pytest.fixture(scope="module")
def large_asset_file(tmp_path_factory):
    """Return a CSV file with so many rows that SQLite spills an open transaction into the file."""
    path = tmp_path_factory.mktemp("many") / "assets.csv"
    np.savetxt(path, np.random.default_rng(0).uniform(10, 11, (60_000, 2)), "%.6f", ",", header="lon,lat", comments="")
    shutil.copy(path, path.with_stem("fires"))
    return path


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(
    ("output", "kill_point"),
    [("old.gpkg", "geopackage, 'copy_into_container'"), ("old.shp", "formats, 'convert_to_file'")],
)
def test_process_killed_while_writing_preserves_previous_files(large_asset_file, tmp_path, output, kill_point):
    previous_output = run_proximity(create_layer(POINTS), OUTPUT=tmp_path / output)
    expected_hashes = hash_directory(tmp_path)
    process = run_in_subprocess(
        f"kill_after({kill_point})",
        "fireproximity",
        INPUT=large_asset_file,
        FIRES=large_asset_file.with_stem("fires"),
        OUTPUT=previous_output,
    )
    assert process.returncode == -signal.SIGKILL
    assert read_numbers(previous_output, "f_prox").shape == (3,)  # opening it rolls the journal back
    assert {
        path: digest for path, digest in hash_directory(tmp_path).items() if path in expected_hashes
    } == expected_hashes


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX resource limits")
@pytest.mark.parametrize(
    ("output", "size_limit_bytes"),
    [("old.gpkg", 1e6), ("old.gpkg", 5.5e6), ("full.gpkg", 1e6), ("old.geojson", 5.5e6), ("old.tif", 2e5)],
)
def test_full_disk_is_reported_and_preserves_the_previous_file(
    large_asset_file, sample, tmp_path, output, size_limit_bytes
):
    name = "fireproximity"
    inputs = {"INPUT": large_asset_file, "FIRES": large_asset_file.with_stem("fires")}
    if output.startswith("full"):  # only the container exceeds the limit, during the copy
        run_proximity(large_asset_file, OUTPUT=f"{tmp_path / output}|layername=mine")
        run_proximity(create_layer(POINTS), OUTPUT=tmp_path / output)
        size_limit_bytes += (tmp_path / output).stat().st_size
    elif output.endswith(".tif"):
        name = "ndvi"
        inputs = {"RED": sample / "red.tif", "NIR": sample / "nir.tif"}
        (tmp_path / output).write_text("earlier")
    else:
        run_proximity(create_layer(POINTS), OUTPUT=tmp_path / output)
    expected_hashes = hash_directory(tmp_path)
    setup_code = f"resource.setrlimit(resource.RLIMIT_FSIZE, ({int(size_limit_bytes)},) * 2)"
    message = run_in_subprocess(setup_code, name, **inputs, OUTPUT=tmp_path / output).stdout
    assert "disk has room" in message and "Traceback" not in message
    assert hash_directory(tmp_path) == expected_hashes


def test_mixed_geometry_is_preserved_in_temporary_outputs_and_models(tmp_path):
    (tmp_path / "in.csv").write_text('wkt\nPOINT (10 10)\n"LINESTRING (10.1 10, 10.2 10)"\nPOINT (10.4 10)\n')
    inputs = {"INPUT": tmp_path / "in.csv", "HISTORY": create_layer([(10.15, 10)])}
    assert read_column(run_algorithm("assessrisk", **inputs)["OUTPUT"], "rank") == [2, 1, 3]
    assert read_column(
        run_algorithm("standardassessment", **inputs, ranked_assets="memory:")["ranked_assets"], "rank"
    ) == [2, 1, 3]
    with pytest.raises(ProcessingError, match="cannot mix"):
        run_algorithm("assessrisk", **inputs, OUTPUT=tmp_path / "out.shp")


def test_files_that_an_input_reads_indirectly_are_protected(sample, tmp_path):
    (tmp_path / "joined.csv").write_text("key,pu\n1,1.0\n")
    assets, table = QgsProject.instance().addMapLayers(
        [create_layer(POINTS, key=[1, 2, 3]), open_layer(tmp_path / "joined.csv")]
    )
    join = QgsVectorLayerJoinInfo()
    join.setJoinLayer(table)
    join.setJoinFieldName("key")
    join.setTargetFieldName("key")
    assets.addJoin(join)
    with pytest.raises(ProcessingError, match="would overwrite"):
        run_proximity(assets, OUTPUT=tmp_path / "joined.csv")
    source_raster = shutil.copy(sample / "ndvi.tif", tmp_path)
    gdal.BuildVRT(str(tmp_path / "mosaic.vrt"), [source_raster]).Close()
    with pytest.raises(ProcessingError, match="would overwrite"):
        run_algorithm("classifyvegetation", INPUT=tmp_path / "mosaic.vrt", OUTPUT=source_raster)


def test_adding_a_sheet_to_an_existing_workbook_is_rejected(tmp_path):
    workbook = run_proximity(create_layer(POINTS), OUTPUT=tmp_path / "book.xlsx")
    with pytest.raises(ProcessingError, match="only a GeoPackage"):
        run_proximity(create_layer(POINTS), OUTPUT=f"{workbook}|layername=risk")


def test_truncated_shapefile_field_does_not_replace_a_plugin_field(tmp_path):
    results = run_algorithm(
        "riskscore", INPUT=create_layer(POINTS[:1], risk_class_2023=["old"], f_hist=[0.5]), OUTPUT=tmp_path / "a.shp"
    )
    assert [read_column(results["OUTPUT"], name) for name in ("risk_class", "risk_cla_1")] == [["moderate"], ["old"]]


def test_geojson_without_an_epsg_code_is_written_in_wgs84(tmp_path):
    assets = create_layer([(0, 0.001)], "PROJ:+proj=tmerc +lat_0=10 +lon_0=10 +ellps=GRS80")
    point = next(open_layer(run_proximity(assets, OUTPUT=tmp_path / "a.geojson")).getFeatures()).geometry().asPoint()
    assert (point.x(), point.y()) == pytest.approx((10, 10))


def test_chained_geopackage_outputs_add_no_further_primary_key(tmp_path):
    lines = run_proximity(create_layer(["LineString(10 10, 10.03 10)"]), OUTPUT=tmp_path / "lines.gpkg")
    segments = run_algorithm("segmentlines", INPUT=lines, OUTPUT=tmp_path / "segments.gpkg")["OUTPUT"]
    assert (
        read_field_names(run_proximity(segments, OUTPUT=tmp_path / "again.gpkg"))[:2]
        == read_field_names(segments)[:2]
        == ["fid_1", "fid"]
    )


def test_table_is_not_written_as_a_shapefile(tmp_path):
    with pytest.raises(ProcessingError, match="has no geometry"):
        run_algorithm("riskscore", INPUT=create_layer(None, f_hist=[0.5]), OUTPUT=tmp_path / "out.shp")
