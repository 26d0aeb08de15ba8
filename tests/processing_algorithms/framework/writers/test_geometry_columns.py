"""CSV files and spreadsheets keep their geometry, and KML takes any field name."""

import numpy as np
import pytest
import shapely
from osgeo import gdal
from qgis.core import QgsCoordinateReferenceSystem, QgsCoordinateTransform, QgsProject

from helpers import create_layer, read_column, read_field_names, read_numbers, run_algorithm

TABLE_SUFFIXES = [".csv", ".xlsx", ".ods"]
LONG_LINE = shapely.LineString(np.column_stack([np.linspace(-120, -119, 3000), np.linspace(39, 40, 3000)])).wkt
LAYERS = {
    "points": lambda: create_layer([(-120.123456789, 39.5), None, (-121, 40)], pole=[1, 2, 3]),
    "projected points": lambda: create_layer(
        [(10_000, 150_000), (20_000, 160_000)], "EPSG:3310", x=[10_000.0, 20_000.0]
    ),
    "stale coordinates": lambda: create_layer([(-120, 39), (-121, 40)], lon=[5.0, 6.0], lat=[7.0, 8.0]),
    "lines with heights": lambda: create_layer(["LineString Z (-120 39 10, -120.1 39.1 20)"]),
    "projected polygons": lambda: create_layer(
        ["Polygon((0 1000, 5000 1000, 0 6000, 0 1000))", None], "EPSG:3310", zone=[1, 2]
    ),
    "another wkt column": lambda: create_layer(["LineString(-120 39, -120.1 39.1)"], WKT=["POINT (1 2)"]),
    "longer than a cell": lambda: create_layer([LONG_LINE, "LineString(-120 39, -120.1 39.1)"]),
}


def copy_layer(source, **parameters):
    return run_algorithm("fireproximity", INPUT=source, FIRES=create_layer([(-120, 39)]), **parameters)["OUTPUT"]


def get_lonlat_geometries(source):
    transform = QgsCoordinateTransform(source.crs(), QgsCoordinateReferenceSystem("EPSG:4326"), QgsProject.instance())
    geometries = [feature.geometry() for feature in source.getFeatures()]
    for geometry in geometries:
        geometry.transform(transform)
    return [shapely.from_wkb(geometry.asWkb().data()) if geometry else None for geometry in geometries]


@pytest.mark.parametrize("suffix", TABLE_SUFFIXES)
@pytest.mark.parametrize("layer_name", LAYERS)
def test_table_reads_back_as_the_same_layer(layer_name, suffix, tmp_path):
    source = LAYERS[layer_name]()
    restored = copy_layer(copy_layer(source, OUTPUT=tmp_path / f"out{suffix}"))
    for actual, expected in zip(get_lonlat_geometries(restored), get_lonlat_geometries(source), strict=True):
        assert shapely.get_type_id(actual) == shapely.get_type_id(expected)
        coordinates = [shapely.get_coordinates(geometry, include_z=True) for geometry in (actual, expected)]
        np.testing.assert_allclose(*coordinates, rtol=0, atol=1e-9)


def test_no_cell_exceeds_the_limit_of_excel(tmp_path):
    path = copy_layer(LAYERS["longer than a cell"](), OUTPUT=tmp_path / "out.xlsx")
    lengths = [len(read_column(path, name)[0]) for name in read_field_names(path) if name.startswith("wkt")]
    assert len(lengths) > 1 and max(lengths) <= 32_767


def test_coordinate_columns_are_not_written_twice(tmp_path):
    (tmp_path / "in.csv").write_text("Lat,Lng\n39.5,-120.25\n")
    path = copy_layer(tmp_path / "in.csv", OUTPUT=tmp_path / "out.csv")
    assert read_field_names(path) == ["Lat", "Lng", "fire_km", "fire_id", "f_prox"]


@pytest.mark.parametrize("suffix", TABLE_SUFFIXES)
def test_circuit_lengths_are_preserved_in_a_table(suffix, sample, tmp_path):
    summaries = []
    for output in (tmp_path / "ranked.gpkg", tmp_path / f"ranked{suffix}"):
        ranked = run_algorithm(
            "assessrisk", INPUT=sample / "lines.gpkg", OUTPUT=output, HISTORY=sample / "fire_history.gpkg"
        )
        summaries.append(run_algorithm("summarizerisk", INPUT=ranked["OUTPUT"], GROUP_FIELD="circuit")["OUTPUT"])
    expected, actual = summaries
    assert read_column(actual, "circuit") == read_column(expected, "circuit")
    np.testing.assert_allclose(read_numbers(actual, "length_km"), read_numbers(expected, "length_km"), rtol=1e-9)


@pytest.fixture(params=["LIBKML", "KML"])
def kml_driver(request):
    """With the second value, GDAL behaves like a build without libkml, such as Debian's of GDAL 3.13."""
    driver = gdal.GetDriverByName("LIBKML") if request.param == "KML" else None
    if driver:
        driver.Deregister()
    yield
    if driver:
        driver.Register()


def test_kml_reads_back_with_any_field_name(kml_driver, tmp_path):
    source = create_layer(
        [(-120, 39.1), (-120, 39.2)], **{"T&D": ["a<&b", "c"], "T_D": ["071", "x"], "kv": [60.5, None]}
    )
    restored = copy_layer(copy_layer(source, OUTPUT=tmp_path / "out.kml"))
    assert read_column(restored, "T_D_1") == ["a<&b", "c"]
    assert read_column(restored, "T_D") == ["071", "x"]
    assert read_column(restored, "kv") == [60.5, None]
