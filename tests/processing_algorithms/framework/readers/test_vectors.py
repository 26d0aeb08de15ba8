"""Reading of vector layers: CRSs, invalid geometry, layer state and size limits."""

import shutil

import numpy as np
import pytest
from osgeo import gdal
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsField,
    QgsGeometry,
    QgsProcessingFeatureSourceDefinition,
    QgsProject,
    QgsVectorLayerJoinInfo,
)
from qgis.PyQt.QtCore import QMetaType

from helpers import (
    ProcessingError,
    create_layer,
    open_layer,
    read_column,
    read_field_names,
    read_numbers,
    run_algorithm,
)
from wildfire_grid_risk.processing_algorithms.framework import limits


def run_fire_proximity(assets, fires, **parameters):
    return run_algorithm("fireproximity", INPUT=assets, FIRES=fires, **parameters)


def compute_distances_km(assets, fires, **parameters):
    return read_numbers(run_fire_proximity(assets, fires, **parameters)["OUTPUT"], "fire_km")


def write_csv(directory, content):
    (directory / "table.csv").write_text(content)
    return directory / "table.csv"


def test_nearest_fire_uses_geodesic_distance():
    output = run_fire_proximity(create_layer([(-120, 40)]), create_layer([(-120, 40.1), (-119.88, 40)]))["OUTPUT"]
    assert read_column(output, "fire_id") == [2] and read_numbers(output, "fire_km") == pytest.approx(
        [10.25], abs=0.005
    )


def test_distance_and_density_cross_the_antimeridian(tmp_path):
    assets = create_layer([(179.9, 0), (-179.7, 0)])
    fires = create_layer([(-179.9, 0)])
    output = run_algorithm("assessrisk", INPUT=assets, HISTORY=fires, ACTIVE=fires, REPORT=tmp_path / "a.html")[
        "OUTPUT"
    ]
    np.testing.assert_allclose(read_numbers(output, "fire_km"), 22.264, atol=1e-3)
    np.testing.assert_allclose(read_numbers(output, "fire_dens"), 1.5915 * np.exp(-0.5 * 2.2264**2), rtol=0.02)


def test_layers_in_different_crss_are_reprojected_and_keep_their_own():
    output = run_fire_proximity(
        create_layer([(500_000, 0)], "EPSG:32632"), create_layer([(1_001_875.417, 1113.195)], "EPSG:3857")
    )["OUTPUT"]
    assert read_numbers(output, "fire_km") == pytest.approx([1.1057], abs=1e-3)
    assert output.crs().authid() == "EPSG:32632" and next(output.getFeatures()).geometry().asWkt() == "Point (500000 0)"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("lon,lat\n38.5,-122.5\n38.6,-122.4\n", "row 2: longitude and latitude look swapped"),
        ("x,y\n543000,4268000\n", "not in degrees, and no CRS is given.*FIRES_CRS"),
        ("lon,lat\n122.5,38.5\n", "lost their minus sign"),
    ],
)
def test_invalid_coordinates_error_names_the_cause(tmp_path, content, message):
    with pytest.raises(ProcessingError, match=message):
        run_fire_proximity(create_layer([(-122.5, 38.5)]), write_csv(tmp_path, content))


def test_swapped_axes_are_detected_within_the_valid_range():
    with pytest.raises(ProcessingError, match="look swapped"):
        run_fire_proximity(create_layer([(12, 43)]), create_layer([(43.1, 12.1)]))


def test_distant_history_is_rejected_but_distant_active_fires_are_accepted():
    assets = create_layer([(-122, 38)])
    distant_fires = create_layer([(150, -30)])
    with pytest.raises(ProcessingError, match="do not overlap"):
        run_algorithm("firehistory", INPUT=assets, FIRES=distant_fires)
    assert "Is it the right area?" in run_fire_proximity(assets, distant_fires)["log"]


def test_coordinate_columns_and_crs_can_be_set(tmp_path):
    coordinate_parameters = {"INPUT_X": "Rechts", "INPUT_Y": "hoch", "INPUT_CRS": "EPSG:32632"}
    output = run_fire_proximity(
        write_csv(tmp_path, "rechts;hoch\n500000;1000,0\n"), create_layer([(9, 0)]), **coordinate_parameters
    )["OUTPUT"]
    assert (
        read_numbers(output, "fire_km") == pytest.approx([1.0004], abs=1e-4) and output.crs().authid() == "EPSG:32632"
    )


def test_projected_coordinates_require_a_crs():
    assets = create_layer([(500_000, 1000)])
    assets.setCrs(QgsCoordinateReferenceSystem())
    with pytest.raises(ProcessingError, match="no CRS is given"):
        run_fire_proximity(assets, create_layer([(9, 0)]))
    assert compute_distances_km(assets, create_layer([(9, 0)]), INPUT_CRS="EPSG:32632") == pytest.approx(
        [1.0004], abs=1e-4
    )


def test_rows_without_location_are_excluded_counted_and_logged(tmp_path):
    assets = write_csv(tmp_path, "lat,lon,pu\n38,-122,1\n5487,-122,1\nNot Provided,-122,1\n0,0,1\n,,1\n38.1,-122,1\n")
    fires = shutil.copy(assets, tmp_path / "fires.csv")
    results = run_algorithm("assessrisk", INPUT=assets, HISTORY=fires, ACTIVE=fires, VOLTAGE_FIELD="pu")
    assert [risk is not None for risk in read_column(results["OUTPUT"], "risk")] == [
        True,
        False,
        False,
        False,
        False,
        True,
    ]
    assert results["SET_ASIDE"] == 12 and read_column(results["OUTPUT"], "lat")[1:3] == ["5487", "Not Provided"]
    for line in ("not on the earth: row 3.", "no readable coordinates: row 4, 6.", "unknown place: row 5."):
        assert line in results["log"]


def test_null_and_empty_geometries_keep_their_rows():
    assets = create_layer(["LineString(10 0, 10 1)", None, "LineString EMPTY"])
    np.testing.assert_allclose(compute_distances_km(assets, create_layer([(10, 0.5)])), [0, np.nan, np.nan], atol=1e-6)


def test_self_intersecting_polygon_retains_both_parts():
    bow_tie = create_layer(["Polygon((10 0, 12 2, 12 0, 10 2, 10 0))"])
    assert compute_distances_km(create_layer([(10.2, 1), (11.8, 1)]), bow_tie).tolist() == [0, 0]


@pytest.mark.parametrize(
    "wkt",
    [
        "CircularString(9.9 0.11, 10 0.01, 10.1 0.11)",
        "CurvePolygon(CircularString(10 0.01, 10 0.21, 10 0.01))",
        "MultiLineString((20 20, 21 21), (9 0.01, 10 0.01))",
        "LineString ZM(10 0.01 900 1, 10 1 950 2)",
        "MultiPoint Z((10 0.01 5), (11 11 5))",
        "Point M(10 0.01 7)",
    ],
)
@pytest.mark.parametrize("output", ["memory:", "out.gpkg"])
def test_curves_multi_parts_and_z_are_measured_and_written_back_unchanged(tmp_path, monkeypatch, wkt, output):
    monkeypatch.chdir(tmp_path)
    output = open_layer(run_fire_proximity(create_layer([wkt]), create_layer([(10, 0)]), OUTPUT=output)["OUTPUT"])
    assert read_numbers(output, "fire_km") == pytest.approx([1.1057], abs=2e-3)
    assert next(output.getFeatures()).geometry().asWkt() == QgsGeometry.fromWkt(wkt).asWkt()


@pytest.mark.parametrize("suffix", ["gpkg", "shp"])
def test_the_bulk_reader_and_the_iterator_agree(tmp_path, suffix):
    wkt = ["MultiLineString((10 0, 10 1))", "MultiLineString((11 0, 11 1), (12 0, 12 1))", None]
    assets = create_layer(wkt, name=["Peña", None, "c"], count=[1, None, 3], share=[0.5, None, 1.5])
    path = run_algorithm("voltagerisk", INPUT=assets, OUTPUT=tmp_path / f"in.{suffix}")["OUTPUT"]
    iterated = QgsProcessingFeatureSourceDefinition(path, featureLimit=99)
    bulk_output, iterated_output = (
        run_fire_proximity(source, create_layer([(10.5, 0.5)]))["OUTPUT"] for source in (path, iterated)
    )
    assert read_field_names(bulk_output) == read_field_names(iterated_output) and read_column(bulk_output, "name") == [
        "Peña",
        None,
        "c",
    ]
    for actual, expected in zip(bulk_output.getFeatures(), iterated_output.getFeatures(), strict=True):
        assert (actual.attributes(), actual.geometry().asWkt()) == (expected.attributes(), expected.geometry().asWkt())


def test_filters_edits_joins_and_virtual_fields_are_applied(tmp_path):
    path = run_algorithm(
        "voltagerisk", INPUT=create_layer([(10, 10), (11, 11)], key=[1, 2]), OUTPUT=tmp_path / "in.gpkg"
    )["OUTPUT"]
    filtered, edited, joined, computed = (QgsProject.instance().addMapLayer(open_layer(path)) for _ in range(4))
    filtered.setSubsetString('"key" = 2')
    edited.startEditing()
    edited.changeAttributeValue(1, edited.fields().indexOf("key"), 5)
    join = QgsVectorLayerJoinInfo()
    lookup = QgsProject.instance().addMapLayer(create_layer(None, key=[2, 1], pu=[1.05, 1.0]))
    join.setJoinLayer(lookup)
    join.setJoinFieldName("key")
    join.setTargetFieldName("key")
    joined.addJoin(join)
    computed.addExpressionField('"key" * 3', QgsField("triple", QMetaType.Type.Int))
    cases = (
        (filtered, "key", [2]),
        (edited, "key", [5, 2]),
        (joined, "test_pu", [1, 1.05]),
        (computed, "triple", [3, 6]),
    )
    actual = [read_column(run_algorithm("voltagerisk", INPUT=source.id())["OUTPUT"], name) for source, name, _ in cases]
    edited.rollBack()
    assert actual == [expected for _, _, expected in cases]


def test_error_omits_the_password_in_a_source():
    with pytest.raises(ProcessingError) as raised:
        run_fire_proximity("/absent/data.gpkg password='secret'", None)
    assert "secret" not in str(raised.value)


def test_tables_over_the_row_limit_are_rejected(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 2)
    for assets in (create_layer([(1, 1)] * 3), write_csv(tmp_path, "lon,lat\n1,1\n1,1\n1,1\n")):
        with pytest.raises(ProcessingError, match="more than the limit of 2 rows"):
            run_fire_proximity(assets, None)


def test_raster_over_the_cell_limit_is_rejected(sample, tmp_path):
    large_raster = gdal.Translate(str(tmp_path / "huge.vrt"), str(sample / "ndvi.tif"), width=70_000, height=70_000)
    large_raster.Close()
    with pytest.raises(ProcessingError, match="limit of 4,000,000,000 cells"):
        run_algorithm("classifyvegetation", INPUT=tmp_path / "huge.vrt")
    with pytest.raises(ProcessingError, match="limit of 1,000 cells in the radius"):
        run_algorithm("vegetationrisk", INPUT=sample / "lines.gpkg", NDVI=tmp_path / "huge.vrt", RADIUS_M=5000)


def test_output_is_written_to_spatialite(provider, tmp_path):
    path = str(tmp_path / "grid.sqlite")
    gdal.GetDriverByName("SQLite").Create(path, 0, 0, 0, gdal.GDT_Unknown, ["SPATIALITE=YES"]).Close()
    buses = create_layer([(10, 10), (11, 12)], name=["Peña", None], v=[1.0, 0.9])
    run_algorithm("voltagerisk", INPUT=buses, FIELD="v", OUTPUT=f"spatialite://dbname='{path}' table=\"buses\" (geom)")
    table_uri = f"{path}|layername=buses"
    assert read_column(table_uri, "name") == ["Peña", None] and read_column(table_uri, "f_volt") == [0, 1]
    assert [feature.geometry().asWkt() for feature in open_layer(table_uri).getFeatures()] == [
        "Point (10 10)",
        "Point (11 12)",
    ]


@pytest.mark.parametrize(
    ("name", "fires"), [("assessrisk", "HISTORY"), ("watchlist", "FIRES"), ("linestoworklist", "HISTORY")]
)
def test_same_layer_for_assets_and_fires_is_rejected(sample, name, fires):
    with pytest.raises(ProcessingError, match="is the same layer as"):
        run_algorithm(name, **dict.fromkeys(("INPUT", fires), sample / "lines.gpkg"))
