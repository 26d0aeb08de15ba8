"""Segmentation of lines, and risk aggregated by circuit or region."""

import numpy as np
import pytest
from qgis.core import QgsDistanceArea, QgsProject

from helpers import ProcessingError, create_layer, open_layer, read_column, read_numbers, run_algorithm

KM_PER_DEGREE = 111.31949  # along the equator


def create_equator_lines(*spans):
    return [f"LineString({west} 0, {east} 0)" for west, east in spans]


def measure_km(source):
    distance_area = QgsDistanceArea()
    distance_area.setSourceCrs(open_layer(source).crs(), QgsProject.instance().transformContext())
    distance_area.setEllipsoid("WGS84")
    return sum(distance_area.measureLength(feature.geometry()) for feature in open_layer(source).getFeatures()) / 1000


def test_segments_of_real_lines_sum_to_their_length_as_qgis_measures_it(shared):
    lines = shared / "data/grid/california_lines/transmission_lines.shp"
    segments = run_algorithm("segmentlines", INPUT=lines, LENGTH_KM=5)["OUTPUT"]
    assert read_numbers(segments, "length_km").sum() == pytest.approx(measure_km(lines), rel=1e-7)
    assert measure_km(segments) == pytest.approx(measure_km(lines), rel=1e-7)
    assert len(set(read_column(segments, "source_id"))) == 4829


def test_segments_retain_ids_and_crs_and_rows_without_geometry():
    lines = create_layer(["LineString(0 8400000, 5000 8400000)", None], "EPSG:3857", line=["007", "x"])
    results = run_algorithm("segmentlines", INPUT=lines)  # 5 km on this map is 2.5 km on the ground
    assert read_column(results["OUTPUT"], "line") == ["007", "007", "007", "x"]
    assert read_column(results["OUTPUT"], "segment") == [1, 2, 3, None]
    assert results["OUTPUT"].crs().authid() == "EPSG:3857" and results["SET_ASIDE"] == 1


def test_batch_of_empty_rows_does_not_shift_row_indices():
    """Lines are segmented and assigned to regions in batches of several thousand rows."""
    lines = create_layer(
        [*create_equator_lines((1, 2)), *[None] * 10_000, *create_equator_lines((2, 4))], risk=np.ones(10_002)
    )
    segments = run_algorithm("segmentlines", INPUT=lines, LENGTH_KM=120)["OUTPUT"]
    assert read_column(segments, "segment") == [1, *[None] * 10_000, 1, 2]
    assert measure_km(segments) == pytest.approx(3 * KM_PER_DEGREE)
    boxes = [f"Polygon(({west} -1, {west + 3} -1, {west + 3} 1, {west} 1, {west} -1))" for west in (0, 3)]
    summary = run_algorithm("summarizerisk", INPUT=lines, REGIONS=create_layer(boxes, name=["west", "east"]))["OUTPUT"]
    assert read_column(summary, "assets") == [2, 1]
    assert read_numbers(summary, "length_km") == pytest.approx([2 * KM_PER_DEGREE, KM_PER_DEGREE], abs=0.1)


def test_points_and_too_many_segments_are_rejected():
    with pytest.raises(ProcessingError, match="holds no lines"):
        run_algorithm("segmentlines", INPUT=create_layer([(1, 1)], name=["a"]))
    with pytest.raises(ProcessingError, match="limit of 10,000,000 segments"):
        run_algorithm(
            "segmentlines",
            INPUT=create_layer(create_equator_lines(*[(1, 100)] * 10), line=np.arange(10)),
            LENGTH_KM=0.01,
        )


@pytest.fixture
def circuits():
    return create_layer(
        create_equator_lines((1, 2), (2, 5), (5, 6), (6, 7), (7, 8)),
        circuit=["A", "A ", "B", "B", None],
        base_risk=[0.8, 0.2, 0.9, None, 0.1],
        customers=[10, 30, 100, None, 1],
        driver=["f_hist", "f_veg", "f_prox", None, "f_veg"],
    )


def test_circuits_are_summed_by_length(circuits):
    summary = run_algorithm("summarizerisk", INPUT=circuits, GROUP_FIELD="circuit")["OUTPUT"]
    assert read_column(summary, "circuit") == ["A", "B", None]
    assert read_numbers(summary, "length_km") / KM_PER_DEGREE == pytest.approx([4, 2, 1])
    assert read_numbers(summary, "unscored") / KM_PER_DEGREE == pytest.approx([0, 1, 0])
    assert read_numbers(summary, "total_risk") / KM_PER_DEGREE == pytest.approx([1.4, 0.9, 0.1])
    assert read_numbers(summary, "risk_mi") / 1.609344 == pytest.approx([0.35, 0.9, 0.1])
    assert read_numbers(summary, "cum_share") == pytest.approx([1.4 / 2.4, 2.3 / 2.4, 1])
    assert read_column(summary, "driver") == ["f_hist", None, "f_veg"]
    by_mean = run_algorithm("summarizerisk", INPUT=circuits, GROUP_FIELD="circuit", RANK_BY="mean")["OUTPUT"]
    assert read_column(by_mean, "circuit") == ["B", "A", None]


def test_group_field_with_an_output_name_is_renamed():
    lines = create_layer(create_equator_lines((1, 2), (2, 3)), f_prox=[0.9, 0.0], f_hist=[0.2, 0.8])
    summary = run_algorithm(
        "summarizerisk", INPUT=run_algorithm("riskscore", INPUT=lines)["OUTPUT"], GROUP_FIELD="driver"
    )["OUTPUT"]
    assert read_column(summary, "driver_1") == ["f_hist", "f_prox"]


def test_consequence_multiplies_risk_independently_of_segmentation(circuits):
    for assets in (circuits, run_algorithm("segmentlines", INPUT=circuits, LENGTH_KM=7)["OUTPUT"]):
        summary = run_algorithm("summarizerisk", INPUT=assets, GROUP_FIELD="circuit", CONSEQUENCE_FIELD="customers")[
            "OUTPUT"
        ]
        assert read_numbers(summary, "total_risk") / KM_PER_DEGREE == pytest.approx([90, 26, 0.1])
        assert read_numbers(summary, "likelihood") * read_numbers(summary, "conseq") == pytest.approx([90, 6.5, 0.1])


def test_line_is_divided_among_the_regions_that_it_crosses(circuits):
    boxes = [
        f"Polygon(({west} -1, {east} -1, {east} 1, {west} 1, {west} -1))"
        for west, east in ((0.5, 3), (3, 5.5), (20, 21))
    ]
    results = run_algorithm("summarizerisk", INPUT=circuits, REGIONS=create_layer(boxes, name=["west", "east", "far"]))
    assert read_column(results["OUTPUT"], "name") == ["west", "east", "far"]
    np.testing.assert_allclose(
        read_numbers(results["OUTPUT"], "total_risk") / KM_PER_DEGREE, [1, 0.85, np.nan], rtol=2e-3
    )
    assert "lie outside" in results["log"]


@pytest.mark.parametrize("shapes", [None, [(1, 1), (2, 2), (3, 3)], ["Polygon((1 1, 2 1, 2 2, 1 1))"] * 3])
def test_assets_without_length_count_once_each(shapes, tmp_path):
    assets = create_layer(shapes, area=["<script>", "<script>", "b"], risk=[0.5, 0.25, 0.5])
    summary = run_algorithm("summarizerisk", INPUT=assets, GROUP_FIELD="area", REPORT=tmp_path / "r.html")["OUTPUT"]
    assert read_column(summary, "total_risk") == [0.75, 0.5] and read_column(summary, "risk_km") == [None, None]
    assert "<script>" not in (tmp_path / "r.html").read_text()


def test_null_consequence_is_rejected():
    assets = create_layer(None, area=["a", "b"], risk=[0.5, 0.5], mw=[3.0, None])
    with pytest.raises(ProcessingError, match=r"feature 2: mw .* is empty"):
        run_algorithm("summarizerisk", INPUT=assets, GROUP_FIELD="area", CONSEQUENCE_FIELD="mw")
