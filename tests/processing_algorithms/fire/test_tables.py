import numpy as np
import pytest

from helpers import ProcessingError, create_layer, read_column, read_numbers, run_algorithm

CASE = {"fuel_model": "GR2", "moisture": "D2L2", "wind_midflame_m_s": 2.2352}
BED = {"depth_m": 0.3, "load_kg_m2": 0.6, "diameter_m": 0.001, "moisture_pct": 8.0, "wind_m_s": 2.0}


def create_table(*rows):
    return create_layer(
        None, **{name: [row.get(name) for row in rows] for name in {name: 0 for row in rows for name in row}}
    )


def test_all_behave_cases_match(shared):
    result = run_algorithm("surfacefiretable", INPUT=shared / "reference/fire/rothermel_cases.csv", WIND_LIMIT=False)[
        "OUTPUT"
    ]
    assert result.featureCount() == 2385
    pairs = {"ros_m_min": "ros_m_min", "flame_m": "flame_length_m", "inten_kw_m": "fireline_intensity_kw_m"}
    for actual_name, expected_name in pairs.items():
        np.testing.assert_allclose(
            read_numbers(result, actual_name), read_numbers(result, f"behave_{expected_name}"), rtol=1e-5
        )
    has_heading = (read_numbers(result, "behave_ros_m_min") > 0) & (
        read_numbers(result, "wind_midflame_m_s") + read_numbers(result, "slope_tan") > 0
    )
    error_deg = (read_numbers(result, "head_deg") - read_numbers(result, "behave_direction_deg") + 180) % 360 - 180
    np.testing.assert_allclose(error_deg, np.where(has_heading, 0, np.nan), atol=1e-3)


def test_wind_limit_matches_behave_and_pyretechnics(shared):
    result = run_algorithm("surfacefiretable", INPUT=shared / "reference/fire/rothermel_cases.csv", WIND_LIMIT=True)[
        "OUTPUT"
    ]
    actual_rate = read_numbers(result, "ros_m_min")
    unlimited_rate = read_numbers(result, "behave_ros_m_min")
    is_limited = (read_numbers(result, "wind_limit_reached") == 1) & (unlimited_rate > 0)
    np.testing.assert_array_equal(actual_rate < unlimited_rate * (1 - 1e-5), is_limited)
    is_level = is_limited & (read_numbers(result, "slope_tan") == 0)
    assert (
        np.median(np.abs(actual_rate[is_level] / read_numbers(result, "pyre_limited_ros_m_min")[is_level] - 1)) < 0.005
    )


def test_wind_blows_upslope_when_directions_are_missing():
    sloping = CASE | {"slope_tan": 0.4}
    rows = CASE, sloping, sloping | {"wind_from_deg": 90.0, "aspect_deg": 90.0}, CASE | {"fuel_model": "98"}
    result = run_algorithm("surfacefiretable", INPUT=create_table(*rows))["OUTPUT"]
    level, undirected, uphill, water = read_numbers(result, "ros_m_min")
    assert (level, undirected, water) == pytest.approx((11.6622, uphill, 0), rel=1e-5)
    assert read_column(result, "head_deg") == [None, None, pytest.approx(270), None]


@pytest.mark.parametrize(
    ("name", "row", "message"),
    [
        ("surfacefiretable", CASE | {"fuel_model": "110"}, "fuel_model '110' is not a standard fuel model"),
        ("surfacefiretable", CASE | {"m_1h": 6.0}, "6 % is 0.06"),
        ("surfacefiretable", CASE | {"slope_tan": 30.0}, "rise over run"),
        ("surfacefiretable", CASE | {"wind_midflame_m_s": None}, "wind_midflame_m_s '' must be a number"),
        ("surfacefiretable", {"fuel_model": "1", "wind_midflame_m_s": 1.0}, "no field 'm_1h'"),
        ("simulatefuelbed", BED | {"diameter_m": 1.0}, "diameter_m '1.0' must be a number from 0.0001 to 0.02"),
        ("simulatefuelbed", BED | {"moisture_pct": 0.08}, "moisture_pct '0.08' must be"),
        ("simulatefuelbed", BED | {"gap_m": 0.2}, "needs a clump_m"),
        ("simulatefuelbed", BED | {"wind_amplitude": 0.5}, "needs a wind_period_s"),
    ],
)
def test_invalid_row_error_names_the_column(name, row, message):
    with pytest.raises(ProcessingError, match=message):
        run_algorithm(name, INPUT=create_table(row))


def test_physical_model_predicts_held_out_wind_tunnel_fires(shared):
    fires = np.genfromtxt(shared / "reference/fire/wind_tunnel_fires.csv", delimiter=",", names=True)[1::2]
    beds = create_layer(
        None,
        **{name: fires[name] for name in ("depth_m", "load_kg_m2", "wind_m_s")},
        diameter_m=4 / fires["sav_per_m"],
        moisture_pct=100 * fires["moisture"],
        density_kg_m3=fires["particle_density_kg_m3"],
        bed_width_m=np.ones(len(fires)),
    )
    ratio = read_numbers(run_algorithm("simulatefuelbed", INPUT=beds)["OUTPUT"], "ros_m_min") / 60 / fires["ros_m_s"]
    assert np.mean((ratio >= 0.5) & (ratio <= 2)) >= 0.85
    assert np.abs(ratio - 1).mean() <= 0.35


def test_beds_outside_the_training_range_get_a_flag_and_no_result():
    beds = create_table(BED, BED | {"wind_m_s": 12.0, "slope_deg": 35.0}, BED | {"density_kg_m3": 400.0})
    physical, result = (
        run_algorithm("simulatefuelbed", INPUT=beds, MODEL=model) for model in ("physical", "surrogate")
    )
    expected = pytest.approx(read_column(physical["OUTPUT"], "ros_m_min")[0], rel=0.1)
    assert read_column(result["OUTPUT"], "ros_m_min") == [expected, None, None]
    flags = [None, "outside the training range: slope_deg, wind_m_s", "outside the training range: density_kg_m3"]
    assert (read_column(result["OUTPUT"], "flag"), result["SET_ASIDE"]) == (flags, 2)


def test_training_on_custom_ranges_is_reproducible_and_usable(tmp_path):
    fixed = {name: value for name, value in BED.items() if name != "wind_m_s"} | {"slope_deg": 0.0}
    ranges = create_table(*({"input": name, "min": value, "max": value} for name, value in fixed.items()))
    parameters = {"PURPOSE": "landscape", "RANGES": ranges, "RUNS": 200}
    trained = run_algorithm(
        "trainfiresurrogate", **parameters, OUTPUT=tmp_path / "first.json", REPORT=tmp_path / "report.html"
    )
    run_algorithm("trainfiresurrogate", **parameters, OUTPUT=tmp_path / "second.json")
    assert (tmp_path / "first.json").read_bytes() == (tmp_path / "second.json").read_bytes()
    assert trained["ACCURACY"] == 1 and trained["ROS_ERROR_M_S"] < 0.078
    assert "Predicted against true" in (tmp_path / "report.html").read_text(encoding="utf-8")
    beds = create_table(BED | {"wind_m_s": 12.0}, BED | {"depth_m": 0.4})
    result = run_algorithm("simulatefuelbed", INPUT=beds, MODEL="surrogate", SURROGATE=tmp_path / "first.json")[
        "OUTPUT"
    ]
    expected = read_column(run_algorithm("simulatefuelbed", INPUT=beds)["OUTPUT"], "ros_m_min")[0]
    assert read_column(result, "ros_m_min") == [pytest.approx(expected, rel=0.15), None]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"input": "wind", "min": 0.0, "max": 1.0}, "is unknown"),
        ({"input": "wind_m_s", "min": 5.0, "max": 1.0}, "in that order"),
        ({"input": "clump_m", "min": 0.0, "max": 1.0}, "range of clump_m must start at"),
    ],
)
def test_invalid_ranges_are_rejected(row, message):
    with pytest.raises(ProcessingError, match=message):
        run_algorithm("trainfiresurrogate", RANGES=create_table(row))
