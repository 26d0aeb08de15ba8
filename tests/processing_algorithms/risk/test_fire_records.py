"""Fire records in the formats of agencies in several countries."""

import numpy as np
import pytest
import shapely

from helpers import ProcessingError, create_layer, read_numbers, run_algorithm

PORTUGAL = [(-8.0, 40.0), (-8.1, 40.1), (-8.3, 40.3)]
CALIFORNIA = [(-121.0, 39.0), (-121.1, 39.1), (-121.3, 39.3)]
HECTARES = [50.0, 200.0, 900.0]
ACRES = [hectares * 2.4710538 for hectares in HECTARES]
DATES = ["2005-07-14", "2012-08-20", "2021-09-30"]


def compute_density(columns, locations=PORTUGAL, geometries=None, **inputs):
    results = run_algorithm(
        "firehistory", INPUT=create_layer(locations), FIRES=create_layer(geometries or locations, **columns), **inputs
    )
    return read_numbers(results["OUTPUT"], "fire_dens")


def run_density_factor(columns, **inputs):
    return run_algorithm(
        "densityfactor", INPUT=create_layer(PORTUGAL), EVENTS=create_layer(PORTUGAL, **columns), **inputs
    )


@pytest.mark.parametrize("name", ["area_total", "Superficie", "FIRE_SIZE"])
def test_size_without_a_unit_requires_size_unit(name):
    for inputs in ({}, {"SIZE_FIELD": name}):
        with pytest.raises(ProcessingError, match=r"acres or hectares\. Set SIZE_UNIT"):
            compute_density({name: HECTARES}, **inputs)
    assert compute_density({name: HECTARES}, SIZE_UNIT="hectares") == pytest.approx(compute_density({"acres": ACRES}))


def test_fire_size_in_the_united_states_is_in_acres():
    expected = compute_density({"acres": ACRES}, CALIFORNIA)
    assert compute_density({"FIRE_SIZE": ACRES}, CALIFORNIA) == pytest.approx(expected)


@pytest.mark.parametrize("name", ["Hectáreas", "AreaTotal_ha", "Área ardida (ha)", "SuperficieHa"])
def test_hectares_are_detected_in_spanish_and_portuguese(name):
    assert compute_density({name: HECTARES}) == pytest.approx(compute_density({"acres": ACRES}))


def test_unit_is_inferred_from_perimeters():
    squares = [shapely.box(lon, lat, lon + 0.01, lat + 0.01).wkt for lon, lat in PORTUGAL]  # about 95 ha
    expected = compute_density({"hectares": [95.0] * 3}, geometries=squares)
    assert compute_density({"area_total": [95.0] * 3}, geometries=squares) == pytest.approx(expected)


def test_total_is_preferred_and_other_conflicting_sizes_require_size_field():
    parts = {"AreaPov_ha": [1.0, 2.0, 3.0], "AreaMato_ha": [49.0, 198.0, 897.0]}
    assert compute_density(parts | {"AreaTotal_ha": HECTARES}) == pytest.approx(compute_density({"acres": ACRES}))
    with pytest.raises(ProcessingError, match="Set SIZE_FIELD"):
        compute_density(parts)


@pytest.mark.parametrize("classes", [["< 0.25", "10 - 99", "5000+"], ["Less Than .25 Acres", "A", "100-299 Acres"]])
def test_size_classes_do_not_stop_the_run(classes):
    results = run_algorithm("firehistory", INPUT=create_layer(PORTUGAL), FIRES=create_layer(PORTUGAL, Size=classes))
    assert "'Size' holds size classes" in results["log"]
    assert read_numbers(results["OUTPUT"], "fire_dens") == pytest.approx(compute_density({}))


@pytest.mark.parametrize("name", ["Fecha de inicio", "DataHoraAlerta", "fecha", "Data Início"])
def test_dates_are_detected_in_spanish_and_portuguese(name):
    assert "2005-07-14 to 2021-09-30" in run_density_factor({name: DATES})["log"]


@pytest.mark.parametrize("word", ["Unknown", "desconocida", "Summer 2019"])
def test_word_among_dates_is_an_undated_event(word):
    results = run_density_factor({"date": [DATES[0], word, DATES[2]]})
    expected = run_density_factor({"date": [DATES[0], None, DATES[2]]})
    assert f"such as '{word}'" in results["log"]
    np.testing.assert_array_equal(read_numbers(results["OUTPUT"], "f_dens"), read_numbers(expected["OUTPUT"], "f_dens"))


def test_conflicting_dates_of_equal_priority_require_date_field():
    with pytest.raises(ProcessingError, match="Set DATE_FIELD"):
        run_density_factor({"start_date": DATES, "ignition_date": DATES[::-1]})


def test_fire_times_are_taken_in_order_of_priority():
    fires = create_layer(PORTUGAL[:1], alarm_date=["2020-08-20T10:00Z"], date=["2021-01-01"], end=["ongoing"])
    output = run_algorithm(
        "linkoutagestofires", INPUT=create_layer(PORTUGAL[:1], start=["2020-08-20T12:00Z"]), FIRES=fires
    )["OUTPUT"]
    assert read_numbers(output, "fire_lag_h").tolist() == [2]


@pytest.mark.parametrize(
    ("name", "types"),
    [
        ("Incid_Type", ["Wildfire", "Prescribed Fire", "Hazmat"]),
        ("Tipo", ["Incêndio florestal", "Fogo controlado", "Falso alarme"]),
    ],
)
def test_only_wildfires_count_in_a_history(name, types):
    expected = compute_density({"acres": ACRES[:1]}, geometries=PORTUGAL[:1])
    assert compute_density({"acres": ACRES, name: types}) == pytest.approx(expected, nan_ok=True)


def test_density_factor_excludes_prescribed_burns_and_counts_faults():
    expected = run_algorithm("densityfactor", INPUT=create_layer(PORTUGAL), EVENTS=create_layer(PORTUGAL[:2]))["OUTPUT"]
    output = run_density_factor({"type": ["Wildfire", "Tree down", "RX"]})["OUTPUT"]
    assert read_numbers(output, "f_dens") == pytest.approx(read_numbers(expected, "f_dens"))


def test_prescribed_burns_form_no_cluster():
    locations = [(lon + index / 1000, 40.0) for lon in (-8.0, -7.0, -6.0) for index in range(6)]
    fires = create_layer(locations, type=["RX"] * 6 + ["Wildfire"] * 12)
    results = run_algorithm("clusterfires", INPUT=fires, MIN_CLUSTER_SIZE=5, MIN_SAMPLES=3)
    assert results["CLUSTER_COUNT"] == 2
    assert np.isnan(read_numbers(results["OUTPUT"], "cluster")).tolist() == [True] * 6 + [False] * 12


def test_prescribed_burns_have_no_voronoi_cell():
    fires = create_layer([*PORTUGAL, (-8.2, 40.0)], cluster=[1, 1, None, None], type=["WF", "WF", "WF", "RX"])
    regions = create_layer([shapely.box(-8.5, 39.8, -7.8, 40.5).wkt])
    results = run_algorithm("voronoisusceptibility", INPUT=fires, REGIONS=regions, CELLS="TEMPORARY_OUTPUT")
    assert read_numbers(results["CELLS"], "fires").sum() == 3
