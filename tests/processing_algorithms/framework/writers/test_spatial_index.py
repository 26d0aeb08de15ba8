"""The bulk-loaded R-tree against SQLite's rtreecheck, GDAL's envelopes and a brute-force search."""

import sqlite3
from contextlib import closing

import numpy as np
import pytest
import shapely
from osgeo import gdal
from qgis.core import QgsFeature, QgsFeatureRequest, QgsGeometry, QgsRectangle

from helpers import create_layer, open_layer, run_algorithm

pytestmark = pytest.mark.usefixtures("provider")


def write_indexed_layer(geometries, path):
    return run_algorithm("voltagerisk", INPUT=create_layer(geometries, name=["x"] * len(geometries)), OUTPUT=path)[
        "OUTPUT"
    ]


def read_index(path):
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("SELECT rtreecheck('rtree_out_geom')").fetchone() == ("ok",)
        return {key: box for key, *box in database.execute("SELECT * FROM rtree_out_geom")}


def query_feature_ids(path, box):
    return sorted(feature.id() for feature in open_layer(path).getFeatures(QgsFeatureRequest(QgsRectangle(*box))))


@pytest.mark.parametrize("feature_count", [1, 51, 52, 2601, 2602, 7000])  # a node holds 51
@pytest.mark.parametrize("geometry_type", ["points", "lines"])
def test_box_query_matches_brute_force(feature_count, geometry_type, tmp_path):
    generator = np.random.default_rng(feature_count)
    xy = generator.uniform([-122, 37], [-121, 38], (feature_count, 2))
    paths = xy[:, None] + generator.normal(0, 0.01, (feature_count, 3, 2))
    shapes = shapely.points(xy) if geometry_type == "points" else shapely.linestrings(paths)
    path = write_indexed_layer(shapely.to_wkt(shapes, -1).tolist(), tmp_path / "out.gpkg")
    assert len(read_index(path)) == feature_count
    np.testing.assert_allclose(open_layer(path).extent().toRectF().getCoords(), shapely.total_bounds(shapes), atol=1e-9)
    for west, south in [*xy[:10], (-122.5, 36.9)]:  # points on the box's edge, which inward rounding would exclude
        box = (west, south, west + 0.6, south + 0.3)
        assert (
            query_feature_ids(path, box) == (1 + np.flatnonzero(shapely.intersects(shapes, shapely.box(*box)))).tolist()
        )


@pytest.mark.parametrize(
    "shapes",
    [
        ["CircularString(10 10, 11 11.3, 12.5 10)", None, "CircularString(10 10, 10.2 10.7, 11 10)"],
        ["LineStringZ(10 10 5, 11 12 900)", "LineStringZ(20 20 1)"],
        ["Polygon((10 10, 11 10, 11 11, 10 10))", "Polygon EMPTY", "Polygon((20 20, 21 20, 21 22))"],
        ["Point(10 10)", None, "Point(-170.1 -45)"],
    ],
)
def test_boxes_of_curved_and_degenerate_geometries_match_gdal(shapes, tmp_path):
    path = write_indexed_layer(shapes, tmp_path / "out.gpkg")
    with gdal.OpenEx(path) as dataset:
        located_features = [
            feature for feature in dataset.GetLayer(0) if feature.geometry() and not feature.geometry().IsEmpty()
        ]
        expected = {feature.GetFID(): feature.geometry().GetEnvelope() for feature in located_features}
    boxes = read_index(path)
    assert boxes.keys() == expected.keys()
    np.testing.assert_allclose([boxes[key] for key in expected], list(expected.values()), rtol=3e-7)


def test_index_remains_valid_after_edits(tmp_path):
    path = write_indexed_layer(np.random.default_rng(0).uniform(10, 11, (300, 2)).tolist(), tmp_path / "out.gpkg")
    edited_layer = open_layer(path)
    new_feature = QgsFeature(edited_layer.fields())
    new_feature.setGeometry(QgsGeometry.fromWkt("Point(20 20)"))
    assert edited_layer.dataProvider().addFeatures([new_feature] * 100)[0]
    assert edited_layer.dataProvider().deleteFeatures(list(range(1, 200)))
    assert edited_layer.dataProvider().changeGeometryValues({250: QgsGeometry.fromWkt("Point(30 30)")})
    del edited_layer
    assert len(read_index(path)) == 201
    assert query_feature_ids(path, (29, 29, 31, 31)) == [250] and len(query_feature_ids(path, (19, 19, 21, 21))) == 100
