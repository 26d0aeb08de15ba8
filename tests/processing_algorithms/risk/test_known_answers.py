"""The paper's tables (Wildfire-Induced Risk Assessment..., Tables 1 and 2), and cases calculated by hand."""

import numpy as np
import pytest

from helpers import ProcessingError, create_layer, read_column, read_field_names, read_numbers, run_algorithm

TABLE_2 = {
    "f_prox": [0.823764, 0.250358, 0.394821, 0.352715, 0.724938],
    "f_hist": [0.783512, 0.330914, 0.452317, 0.418944, 0.691423],
    "f_veg": [0.764915, 0.418276, 0.730256, 0.654727, 0.374526],
    "f_volt": [0.671243, 0.592117, 0.623489, 0.610596, 0.641278],
}


def test_table_2_gives_the_published_scores_and_ranks():
    output = run_algorithm("riskscore", INPUT=create_layer(None, **TABLE_2))["OUTPUT"]
    np.testing.assert_allclose(read_numbers(output, "risk"), [0.7919, 0.3259, 0.4907, 0.4462, 0.6409], atol=1e-4)
    assert read_column(output, "rank") == [1, 5, 3, 4, 2]
    assert read_column(output, "risk_class") == ["high", "low", "moderate", "moderate", "high"]


def test_table_2_gives_the_known_components_and_weights():
    result = run_algorithm("pcaweights", INPUT=create_layer(None, **TABLE_2), COMPONENTS="memory:", SCORES="memory:")
    np.testing.assert_allclose(read_numbers(result["COMPONENTS"], "share"), [0.76396, 0.23602, 0.00003, 0], atol=1e-5)
    assert read_column(result["OUTPUT"], "factor") == list(TABLE_2)
    np.testing.assert_allclose(read_numbers(result["OUTPUT"], "weight"), [0.4134, 0.3128, 0.2219, 0.0518], atol=1e-4)
    variance = read_numbers(result["SCORES"], "pc1").var(ddof=1)
    assert variance == pytest.approx(read_numbers(result["COMPONENTS"], "eigenvalue")[0])


def test_constant_factor_gets_no_pca_weight_and_a_message():
    result = run_algorithm("pcaweights", INPUT=create_layer(None, **TABLE_2 | {"f_volt": [0.5] * 5}))
    assert read_numbers(result["OUTPUT"], "weight")[3] == 0
    assert "f_volt is the same for every asset" in result["log"]


def test_susceptibility_and_frequencies_match_a_hand_calculation():
    """Three regions of 10 by 10 km in a row, and fires along their middle, on an equal-area map.

    Clustered fires at x = 2 (twice), 6 and 14 km; noise at 18 and 26. The border between the cells of 14 and 18 is at
    16. So V covers 100, 60 and 0 km², the regions hold 3, 1 and 0 clustered fires, and WF is 3, 0.6 and 0.
    """
    crs = "EPSG:3035"
    west = 4_321_000
    south = 3_210_000
    boxes = [
        f"Polygon(({x} {south}, {x + 1e4} {south}, {x + 1e4} {south + 1e4}, {x} {south + 1e4}, {x} {south}))"
        for x in west + np.array([0, 1e4, 2e4])
    ]
    fires = create_layer(
        [(west + km * 1000, south + 5000) for km in (2, 2, 6, 14, 18, 26)], crs, cluster=[1, 1, 1, 2, None, None]
    )
    result = run_algorithm("voronoisusceptibility", INPUT=fires, REGIONS=create_layer(boxes, crs), CELLS="memory:")
    expected = {"suscept": [100, 60, 0], "freq": [0.03, 0.01, 0], "wfreq": [3, 0.6, 0], "nfreq": [1, 0.2, 0]}
    for name, values in expected.items():
        np.testing.assert_allclose(read_numbers(result["OUTPUT"], name), values, rtol=1e-3, atol=1e-9)
    assert read_column(result["CELLS"], "fires") == [2, 1, 1, 1, 1]
    np.testing.assert_allclose(read_numbers(result["CELLS"], "area_km2"), [40, 60, 60, 60, 80], rtol=1e-3)

    line = create_layer([f"LineString({west + 5000} {south + 500}, {west + 15000} {south + 500})"], crs)
    factor = run_algorithm("firehistory", INPUT=line, SUSCEPTIBILITY=result["OUTPUT"], METHOD="published")["OUTPUT"]
    assert read_numbers(factor, "f_hist") == pytest.approx([0.6], abs=1e-3)


def test_proximity_factor_of_both_methods():
    assets = create_layer([(10, 0), (10, 0.1), (10, 0.4)])
    fires = create_layer([(10, 0)])
    standard = run_algorithm("fireproximity", INPUT=assets, FIRES=fires, METHOD="standard")
    published = run_algorithm("fireproximity", INPUT=assets, FIRES=fires, METHOD=1)
    np.testing.assert_allclose(read_numbers(standard["OUTPUT"], "f_prox"), np.exp([0, -1.10574, -4.42297]), atol=1e-5)
    np.testing.assert_allclose(read_numbers(published["OUTPUT"], "f_prox"), [1, 0.75, 0], atol=1e-9)


def test_no_active_fires_mean_zero_at_full_weight_and_no_layer_means_no_factor():
    assets = create_layer([(10, 10)], f_hist=[1.0])
    for fires, expected in ((create_layer([]), 0.2986 / (0.4497 + 0.2986)), (None, 1)):
        proximity_output = run_algorithm("fireproximity", INPUT=assets, FIRES=fires)["OUTPUT"]
        assert read_numbers(run_algorithm("riskscore", INPUT=proximity_output)["OUTPUT"], "risk") == pytest.approx(
            [expected]
        )


def test_voltage_per_unit_and_in_kv():
    assets = create_layer(None, kv=[115.0, 112.125, 126.5, None], nominal=[115] * 4)
    result = run_algorithm("voltagerisk", INPUT=assets, FIELD="kv", NOMINAL_FIELD="nominal")["OUTPUT"]
    np.testing.assert_allclose(read_numbers(result, "f_volt"), [0, 0.5, 1, np.nan])
    with pytest.raises(ProcessingError, match=r"feature 1: kv '115.0' is not per unit.*NOMINAL_FIELD"):
        run_algorithm("voltagerisk", INPUT=assets, FIELD="kv")
    with pytest.raises(ProcessingError, match="in the same unit"):
        run_algorithm(
            "voltagerisk", INPUT=create_layer(None, kv=[115.0], volts=[115_000]), FIELD="kv", NOMINAL_FIELD="volts"
        )


def test_unknown_factor_is_flagged_and_the_others_are_rescaled():
    output = run_algorithm("riskscore", INPUT=create_layer(None, f_prox=[1.0, 1.0], f_veg=[0.0, None], f_bus=[7, 8]))[
        "OUTPUT"
    ]
    np.testing.assert_allclose(read_numbers(output, "risk"), [0.4497 / (0.4497 + 0.1984), 1])
    assert read_column(output, "base_risk") == [0, None]
    assert read_column(output, "missing") == [None, "f_veg"]


def test_weights_may_name_any_field():
    weights = create_layer(None, Factor=["AGE", "F_HIST"], Weight=[3, 1])
    output = run_algorithm(
        "riskscore", INPUT=create_layer(None, age=[1.0], f_hist=[0.2], f_veg=[0.9]), WEIGHTS=weights
    )["OUTPUT"]
    assert read_numbers(output, "risk") == pytest.approx([0.8])


@pytest.mark.parametrize(
    ("factor", "weight", "message"),
    [
        (["f_hist", "f_hist"], [1, 1], "listed twice"),
        (["f_hist"], [-1], "0 or more"),
        (["f_hist"], [0], "every weight is 0"),
        (["f_hsit"], [1], "no field 'f_hsit'"),
        (["years"], [1], "years '40' is not a factor"),
    ],
)
def test_invalid_weights_are_rejected(factor, weight, message):
    with pytest.raises(ProcessingError, match=message):
        run_algorithm(
            "riskscore",
            INPUT=create_layer(None, f_hist=[0.5], years=[40]),
            WEIGHTS=create_layer(None, factor=factor, weight=weight),
        )


def test_fires_are_weighted_by_size():
    locations = [(10, 10)] + [(11, 10)] * 50
    assets = create_layer([(10, 10), (11, 10)])
    for field, sizes in (("acres", [300.0] + [3.0] * 50), ("area_ha", [121.406] + [1.21406] * 50)):
        result = run_algorithm("firehistory", INPUT=assets, FIRES=create_layer(locations, **{field: sizes}))["OUTPUT"]
        np.testing.assert_allclose(read_numbers(result, "f_hist"), [0.5, 0.005 / 1.005], atol=1e-3)
        assert read_numbers(result, "fire_dens")[0] == pytest.approx(1000 / (2 * np.pi * 100), rel=0.01)


def test_detections_count_as_events_not_pixels():
    large_fire_detections = [(10 + step / 2000, 10) for step in range(40)]
    dates = ["2020-09-27"] * 40 + ["2018-07-01", "2020-09-27"]
    fires = create_layer([*large_fire_detections, (11, 10), (11, 10)], acq_date=dates)
    density = read_numbers(
        run_algorithm("firehistory", INPUT=create_layer([(10.01, 10), (11, 10)]), FIRES=fires)["OUTPUT"], "fire_dens"
    )
    assert density[1] / density[0] == pytest.approx(2, rel=0.02)


def test_long_line_is_scored_along_its_length():
    line = create_layer(["LineString(10 0, 12 0)"])
    result = run_algorithm(
        "assessrisk", INPUT=line, HISTORY=create_layer([(10.3, 0)]), ACTIVE=create_layer([(11.9, 0.01)])
    )["OUTPUT"]
    assert read_numbers(result, "fire_km") == pytest.approx([1.10574], abs=1e-3)
    assert read_numbers(result, "fire_dens") == pytest.approx([1000 / (np.sqrt(2 * np.pi) * 10) / 222.64], rel=0.01)


def test_step_without_a_source_copies_rows_and_removes_its_stale_fields():
    assets = create_layer([(10, 10)], name=["a"])
    proximity_output = run_algorithm("fireproximity", INPUT=assets, FIRES=assets.clone())["OUTPUT"]
    assert read_field_names(run_algorithm("fireproximity", INPUT=proximity_output)["OUTPUT"]) == ["name"]
    for step in ("firehistory", "vegetationrisk", "voltagerisk"):
        assert read_field_names(run_algorithm(step, INPUT=proximity_output)["OUTPUT"]) == read_field_names(
            proximity_output
        )


def test_unmarked_fields_of_an_earlier_run_are_renamed():
    stale = create_layer([(10, 10)], fire_km=[0.0], f_prox=[1.0])
    assert read_field_names(run_algorithm("fireproximity", INPUT=stale)["OUTPUT"]) == ["fire_km_1", "f_prox_1"]


def test_discovery_size_is_not_used_as_the_final_size():
    fires = create_layer([(10, 10), (11, 10), (12, 10)], DiscoveryAcres=[0.1, 5.0, 1.0], IncidentSize=[5e4, 5.0, None])
    results = run_algorithm("assessrisk", INPUT=create_layer([(10, 10), (11, 10)]), HISTORY=fires, SIZE_UNIT="acres")
    assert read_column(results["OUTPUT"], "rank") == [1, 2]


def test_history_is_unknown_beyond_the_record_and_zero_in_its_gaps():
    fires = create_layer([(10, 10), (20, 5), (20, 15)])
    assets = create_layer([(10, 10), (16, 10), (-10, 10)])
    result = run_algorithm("firehistory", INPUT=assets, FIRES=fires)
    np.testing.assert_allclose(read_numbers(result["OUTPUT"], "f_hist"), [0.5, 0, np.nan], atol=0.01)
    assert "from feature 3 on" in result["log"]


def test_empty_geojson_means_no_active_fires(tmp_path):
    (tmp_path / "none.geojson").write_text('{"type": "FeatureCollection", "features": []}')
    result = run_algorithm("fireproximity", INPUT=create_layer([(10, 10)]), FIRES=tmp_path / "none.geojson")
    assert read_column(result["OUTPUT"], "f_prox") == [0]
