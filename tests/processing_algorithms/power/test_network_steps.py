import csv

import numpy as np
import pytest
from qgis.core import Qgis, QgsProject

from helpers import (
    ProcessingError,
    create_layer,
    open_layer,
    read_column,
    read_field_names,
    read_numbers,
    run_algorithm,
)

TEMPORARY = "TEMPORARY_OUTPUT"
LAYERS = dict.fromkeys(("BUSES", "BRANCHES", "GENERATORS"), TEMPORARY)


def import_network(**inputs):
    results = run_algorithm("importnetwork", **inputs, **LAYERS)
    return {name: results[name] for name in LAYERS}


def create_network_layers(buses=None, branches=None, generators=None):
    """Return minimal network layers: text ids, no geometry and only the required fields."""
    branch_columns = {"F_BUS": ["Dam", "Dam"], "T_BUS": ["Town", "Town"], "x_pu": [0.1, 0.1], "rate_mw": [50, 50]}
    generator_columns = {"bus": ["Dam", "Town"], "pmax_mw": [200, 40], "cost_1": [10, 50]}
    return {
        "BUSES": create_layer(None, **{"bus": ["Dam", "Town"], "pd_mw": [None, 100.0]} | (buses or {})),
        "BRANCHES": create_layer(None, **branch_columns | (branches or {})),
        "GENERATORS": create_layer(None, **generator_columns | (generators or {})),
    }


def test_coordinates_are_joined_by_bus_and_do_not_affect_dispatch(sample):
    coordinates = create_layer([(-120.5, 38.5), (-121, 39)], **{"Bus ID": [2, 1]})
    spatial_network = import_network(CASE=sample / "case.m", COORDINATES=coordinates)
    tabular_network = import_network(CASE=sample / "case.m")
    shapes = [feature.geometry().asWkt() for feature in open_layer(spatial_network["BUSES"]).getFeatures()]
    assert shapes[:3] == ["Point (-121 39)", "Point (-120.5 38.5)", ""]
    assert not open_layer(tabular_network["BUSES"]).isSpatial()
    assert run_algorithm("dispatch", **spatial_network)["COST"] == run_algorithm("dispatch", **tabular_network)["COST"]


@pytest.mark.parametrize("extension", ["shp", "csv", "xlsx"])
def test_layers_round_trip_through_other_formats(sample, tmp_path, extension):
    files = {name: tmp_path / f"{name}.{extension}" for name in LAYERS}
    run_algorithm("importnetwork", CASE=sample / "case.m", COORDINATES=sample / "buses.gpkg", **files)
    assert run_algorithm("dispatch", **files)["COST"] == pytest.approx(
        run_algorithm("dispatch", **import_network(CASE=sample / "case.m"))["COST"]
    )


def test_user_layers_are_dispatched_with_an_outage_expression(provider):
    network = create_network_layers(branches={"fire_km": [1.5, None]})
    results = run_algorithm("dispatch", **network, OUT_OF_SERVICE="fire_km < 2", RESERVE_MW=0, FLOWS=TEMPORARY)
    assert [results["COST"], results["SHED_MW"], results["CUT_OFF_MW"]] == pytest.approx([2500, 10, 0])
    assert read_column(results["FLOWS"], "loading") == [None, pytest.approx(1)]
    second_results = run_algorithm("dispatch", **network | {"BUSES": results["OUTPUT"]})
    assert read_field_names(second_results["OUTPUT"]) == read_field_names(results["OUTPUT"])


@pytest.mark.skipif(Qgis.versionInt() < 34400, reason="QGIS 3.40's own overlay_nearest picks every branch here")
def test_an_expression_can_use_the_geometry_and_other_layers(sample):
    network = {name: sample / f"{name.lower()}.gpkg" for name in LAYERS}
    fires = QgsProject.instance().addMapLayer(open_layer(sample / "active_fires.gpkg"))
    expression = f"array_length(overlay_nearest('{fires.id()}', $id, max_distance:=7575)) > 0"
    flows = run_algorithm("dispatch", **network, OUT_OF_SERVICE=expression, FLOWS=TEMPORARY)["FLOWS"]
    is_out = np.isnan(read_numbers(flows, "loading"))
    assert is_out.any() and (is_out == (read_numbers(flows, "reach_min") <= 50)).all()


@pytest.mark.parametrize(
    ("changes", "settings", "message"),
    [
        ({"branches": {"T_BUS": ["Town", "Tonw"]}}, {}, "Branches .*feature 2: t_bus 'Tonw' is an unknown bus"),
        ({"branches": {"x_pu": [0.1, 0.0]}}, {}, "feature 2: x_pu '0' is a zero reactance"),
        ({"branches": {"x_pu": [None, 0.1]}}, {}, "feature 1: x_pu '' is not a number"),
        ({"branches": {"x_pu": [-0.1, 0.1]}}, {}, "reactances cancel"),
        ({"branches": {"status": ["1", "ajar"]}}, {}, "feature 2: status 'ajar' is not recognised"),
        ({"generators": {"cost_2": [0.0, -1.0]}}, {}, "Generators .*feature 2: cost_2 '-1' makes the cost non-convex"),
        ({"generators": {"cost_1": [10, None]}}, {}, "feature 2: cost_1 '' is empty"),
        ({"generators": {"cost_curve": ["0,0 5,9", ""]}}, {}, "feature 1: cost_curve .* Write it like"),
        ({}, {"OUT_OF_SERVICE": "fire_km <"}, "a valid expression"),
        ({}, {"OUT_OF_SERVICE": "fire_km < 2"}, "fire_km"),
        ({}, {"OUT_OF_SERVICE": "7"}, "true or false"),
    ],
)
def test_invalid_network_is_rejected_with_its_row(provider, changes, settings, message):
    with pytest.raises(ProcessingError, match=message):
        run_algorithm("dispatch", **create_network_layers(**changes), **settings)


def test_reserve_curve_is_read_in_any_order_and_must_be_increasing(provider):
    network = create_network_layers(generators={"pmax_mw": [100, 40], "ramp_mw_m": [50, 1e-9]}) | {"RESERVE_MW": 30}
    curve = create_layer(None, share=[0.5, 1.0], price=[1100, 20])
    assert run_algorithm("dispatch", **network, RESERVE_CURVE=curve)["RESERVE_SHORT_MW"] == pytest.approx(15)
    with pytest.raises(ProcessingError, match="feature 1: price '20' falls"):
        run_algorithm("dispatch", **network, RESERVE_CURVE=create_layer(None, share=[0.5, 1.0], price=[20, 1100]))


def test_non_convergence_fails_the_run_and_writes_nothing(provider, tmp_path):
    network = create_network_layers(branches={"x_pu": [9.0, 9.0]}, generators={"bus": ["Dam", "Dam"]})
    with pytest.raises(ProcessingError, match="did not converge"):
        run_algorithm("powerflow", **network, OUTPUT=tmp_path / "voltages.gpkg")
    assert not list(tmp_path.iterdir())


def test_disconnected_bus_has_no_voltage_and_no_voltage_factor(provider):
    results = run_algorithm(
        "powerflow", **create_network_layers(buses={"bus": ["Dam", "Town", "Farm"], "pd_mw": [0, 100, 5]})
    )
    assert read_column(results["OUTPUT"], "ac_state") == ["solved", "solved", "no supply"] and results["UNSOLVED"] == 1
    assert (
        read_column(run_algorithm("voltagerisk", INPUT=results["OUTPUT"], FIELD="vm_pu")["OUTPUT"], "f_volt")[2] is None
    )


@pytest.mark.parametrize("case", ["case5_risk_sys1", "case5_risk_sys2", "case14_risk"])
def test_the_published_shutoff_plans_are_reproduced(provider, shared, case):
    directory = shared / "reference" / "power"
    published, computed = (
        next(row for row in csv.DictReader((directory / name).read_text().splitlines()) if row["case"] == case)
        for name in ("shutoff/published_values.csv", "computed/shutoff_optima.csv")
    )
    network = import_network(CASE=directory / "shutoff" / f"{case}.m")
    results = run_algorithm("planshutoff", **network, RISK_FIELD="power_risk", METHOD="published", ALPHA=0.5)
    energized = np.flatnonzero(read_numbers(results["OUTPUT"], "energized")) + 1
    assert " ".join(map(str, energized)) == published["energised_branch_rows"]
    assert results["RISK"] == pytest.approx(float(computed["total_risk"]))
    assert results["SERVED_MW"] == pytest.approx(100 * float(computed["load_served_pu"]))


def test_shutoff_sheds_no_load_by_default(provider):
    network = create_network_layers(branches={"risk": [0.2, 0.7]})
    plans = [
        run_algorithm("planshutoff", **network, **settings) for settings in ({}, {"SERVE_PCT": 85}, {"ALPHA": 0.9})
    ]
    assert [read_column(plan["OUTPUT"], "energized") for plan in plans] == [[1, 1], [1, 0], [0, 0]]
    assert [plan["SERVED_MW"] for plan in plans] == pytest.approx([100, 90, 40])
    with pytest.raises(ProcessingError, match=r"Only 90\.00% of the load can be served"):
        run_algorithm("planshutoff", **network, OUT_OF_SERVICE="risk > 0.5", SERVE_PCT=95)


def test_california_import_power_flow_ranking_and_glass_fire_dispatch(provider, shared, tmp_path):
    data_directory = shared / "data"
    network = import_network(
        CASE=data_directory / "grid/cats/CaliforniaTestSystem.m",
        COORDINATES=data_directory / "grid/cats/CATS_buses.csv",
    )
    solved = run_algorithm("powerflow", **network, FLOWS=TEMPORARY)
    assert "Control is 'shared' for 8,870 buses" in solved["log"]
    assert solved["MIN_VM_PU"] == pytest.approx(0.878, abs=0.002)
    detections_path = data_directory / "active_fires" / "SUOMI_VIIRS_C2_USA_contiguous_and_Hawaii_7d.csv"
    lat, lon = np.loadtxt(detections_path, delimiter=",", skiprows=1, usecols=(0, 1)).T
    is_glass = (lat > 38.4) & (lat < 38.75) & (lon > -122.7) & (lon < -122.35)
    ranked = run_algorithm(
        "assessrisk",
        INPUT=solved["FLOWS"],
        HISTORY=data_directory / "fires" / "fpa_fod_us_large_1992_2015.csv",
        ACTIVE=create_layer(list(zip(lon[is_glass], lat[is_glass], strict=True)), frp=lat[is_glass]),
        VOLTAGE_FIELD="vm_pu",
    )["OUTPUT"]
    assert np.isfinite(read_numbers(ranked, "f_volt")).all()
    outage_results = run_algorithm("dispatch", **network | {"BRANCHES": ranked}, OUT_OF_SERVICE="fire_km < 2")
    assert "takes out 24 of" in outage_results["log"]
    assert outage_results["SHED_MW"] == pytest.approx(374, abs=1) and outage_results["OVERLOAD_MW"] == 0
    damaged = network | {"BUSES": outage_results["OUTPUT"], "BRANCHES": ranked, "OUT_OF_SERVICE": "fire_km < 2"}
    with pytest.raises(ProcessingError, match=r"did not converge.*SHED_FIELD"):
        run_algorithm("powerflow", **damaged)
    after_shed = run_algorithm("powerflow", **damaged, SHED_FIELD="shed_mw")
    is_cut_off = read_numbers(after_shed["OUTPUT"], "cut_off") == 1
    assert (np.isnan(read_numbers(after_shed["OUTPUT"], "vm_pu")) == is_cut_off).all()


def test_shed_load_gives_the_voltages_of_a_smaller_load_with_the_same_power_factor():
    def solve(buses, **inputs):
        return run_algorithm("powerflow", **create_network_layers(buses), **inputs)

    loads = {"pd_mw": [0.0, 100.0], "qd_mvar": [0.0, 40.0], "bus_type": [3, 1]}
    actual = solve(loads | {"shed": [None, 25.0]}, SHED_FIELD="shed")
    expected = solve(loads | {"pd_mw": [0.0, 75.0], "qd_mvar": [0.0, 30.0]})
    for name in ("vm_pu", "va_deg"):
        assert read_numbers(actual["OUTPUT"], name) == pytest.approx(read_numbers(expected["OUTPUT"], name))
    assert "25.0 MW of load is shed at 1 buses" in actual["log"]
    for shed_mw in (-1.0, 101.0):
        with pytest.raises(ProcessingError, match="is not between 0 and the bus's load"):
            solve(loads | {"shed": [0.0, shed_mw]}, SHED_FIELD="shed")


def test_an_unsolved_main_island_is_a_warning_if_no_solution_is_required():
    network = create_network_layers(branches={"x_pu": [9.0, 9.0]})
    results = run_algorithm("powerflow", **network, REQUIRE_SOLUTION=False)
    assert read_column(results["OUTPUT"], "ac_state") == ["not converged"] * 2
    assert results["UNSOLVED"] == 2 and "did not converge" in results["log"]
