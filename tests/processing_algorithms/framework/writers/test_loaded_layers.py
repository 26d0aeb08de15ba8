"""Overwriting an output that is loaded in the project."""

import numpy as np
import processing
import pytest
from qgis.core import Qgis, QgsMarkerSymbol, QgsProject, QgsVectorLayer

from helpers import (
    ProcessingError,
    create_layer,
    open_layer,
    read_column,
    read_field_names,
    run_algorithm,
    stringify_paths,
    write_raster,
)
from wildfire_grid_risk.core import i18n

POINTS = [(10, 10), (10.1, 10)]


@pytest.fixture(autouse=True)
def _disable_main_window(monkeypatch):
    monkeypatch.setattr("processing.gui.Postprocessing.iface", None)


def run_and_load(name, **parameters):
    processing.runAndLoadResults(f"gridrisk:{name}", stringify_paths(parameters))
    return list(QgsProject.instance().mapLayers().values())


def load_proximity_layer(assets, output):
    (loaded_layer,) = run_and_load("fireproximity", INPUT=assets, FIRES=create_layer([(10, 10)]), OUTPUT=output)
    return loaded_layer


@pytest.mark.parametrize("file", ["out.gpkg", "out.shp", "out.geojson", "study.gpkg|layername=near"])
def test_loaded_layer_has_the_new_fields_geometry_and_crs(tmp_path, file):
    load_proximity_layer(create_layer(POINTS, name=["a", "b"], kv=[115, 230]), tmp_path / file)
    loaded_layer = load_proximity_layer(
        create_layer(["LineString(1113200 1118900, 1114200 1118900)"], "EPSG:3857", kv=[60]), tmp_path / file
    )
    file_layer = open_layer(tmp_path / file)
    assert read_field_names(loaded_layer) == read_field_names(file_layer) and read_column(loaded_layer, "kv") == [60]
    assert read_column(loaded_layer, "fire_km") == read_column(file_layer, "fire_km")
    assert (loaded_layer.geometryType(), loaded_layer.crs().authid()) == (Qgis.GeometryType.Line, "EPSG:3857")


def test_user_style_is_preserved(tmp_path):
    loaded_layer = load_proximity_layer(create_layer(POINTS), tmp_path / "out.gpkg")
    loaded_layer.renderer().updateRangeSymbol(0, QgsMarkerSymbol.createSimple({"color": "#123456"}))
    ranges = load_proximity_layer(create_layer(POINTS), tmp_path / "out.gpkg").renderer().ranges()
    assert ranges[0].symbol().color().name() == "#123456"


@pytest.mark.parametrize("is_reopened", [False, True])
def test_data_dependent_legend_is_updated(tmp_path, is_reopened):
    fuel = write_raster(tmp_path / "fuel.tif", np.full((99, 99), 102, np.uint8), 600_000, 4_400_000, 100, 32610)
    parameters = {"FUEL": fuel, "IGNITIONS": create_layer([(602_000, 4_395_000)], "EPSG:32610")}
    parameters |= {"OUTPUT": tmp_path / "arrival.tif", "PERIMETERS": tmp_path / "perimeters.gpkg"}
    run_and_load("spreadfire", **parameters, HOURS=2)
    if is_reopened:
        assert QgsProject.instance().write(str(tmp_path / "study.qgs")) and QgsProject.instance().read()
    raster, perimeters = sorted(run_and_load("spreadfire", **parameters, HOURS=8), key=lambda result: result.source())
    assert raster.renderer().classificationMax() == 480
    assert raster.dataProvider().bandStatistics(1).maximumValue > 120
    colors = {category.symbol().color().name() for category in perimeters.renderer().categories() if category.value()}
    assert len(colors) == 8


def test_layer_that_is_being_edited_is_not_replaced(tmp_path):
    loaded_layer = load_proximity_layer(create_layer(POINTS), tmp_path / "out.gpkg")
    loaded_layer.startEditing()
    with pytest.raises(ProcessingError, match="is being edited"):
        load_proximity_layer(create_layer(POINTS[:1]), tmp_path / "out.gpkg")
    loaded_layer.rollBack()
    assert open_layer(tmp_path / "out.gpkg").featureCount() == 2


def test_model_results_have_translated_names_with_points_on_top(inputs_of, monkeypatch):
    monkeypatch.setattr(i18n, "_active_catalog", i18n.read_catalog("es"))
    outputs = ("watch_list", "fire_perimeters", "branches_reached", "load_at_risk", "operational_risk")
    run_and_load("todaysfires", **inputs_of("todaysfires"), **dict.fromkeys(outputs, "TEMPORARY_OUTPUT"))
    layer_tree_names = [node.name() for node in QgsProject.instance().layerTreeRoot().children()]
    expected = ("Load at risk", "Branches reached", "Watch list", "Fire perimeters")
    assert layer_tree_names[:4] == [i18n.read_catalog("es")[title] for title in expected]


def test_invalid_path_of_another_layer_does_not_fail_the_run(tmp_path):
    QgsProject.instance().addMapLayer(QgsVectorLayer(str(tmp_path / ("out" * 200)), "broken", "ogr"))
    (tmp_path / "out.gpkg").touch()
    assert (
        open_layer(
            run_algorithm("fireproximity", INPUT=create_layer(POINTS), OUTPUT=tmp_path / "out.gpkg")["OUTPUT"]
        ).featureCount()
        == 2
    )
