from dataclasses import replace

import numpy as np
import pytest

from wildfire_grid_risk.core.power.flow.ac_power_flow import (
    DIVERGED,
    GENERATION_DEFICIT,
    NO_SUPPLY,
    SOLVED,
    solve_power_flow,
)
from wildfire_grid_risk.core.power.network.matpower import read_case
from wildfire_grid_risk.core.power.network.model import build_network
from wildfire_grid_risk.core.power.network.topology import DcFlow, find_islands
from wildfire_grid_risk.tests.core.power.cases import create_tables, find_case_path, read_reference_rows

PGLIB = [f"pglib_opf_case{name}" for name in ("14_ieee", "73_ieee_rts", "118_ieee", "2383wp_k")]


def read_network(shared, name):
    return build_network(*read_case(find_case_path(shared, name))[:3])


def create_feeder(load_mw):
    buses = {"bus": [1, 2], "pd_mw": [0, load_mw]}
    return build_network(
        *create_tables(buses, {"f_bus": [1], "t_bus": [2], "x_pu": [0.5]}, {"bus": [1], "pmax_mw": [500]})
    )


@pytest.mark.parametrize("name", [*PGLIB, "case14", "case6515rte", "t_case9_pf"])
def test_voltages_and_eigenvalues_match_the_references(shared, name):
    network = read_network(shared, name)
    flow = solve_power_flow(network, enforce_q_limits=False)
    path = next(
        (shared / "reference" / "power").glob(f"*/*{'t_case9_pf_pub' if '9_pf' in name else 'voltages_' + name}*.csv*")
    )
    bus, magnitude, angle = np.loadtxt(path, delimiter=",", skiprows=1).T
    assert (network.buses.ids.astype(int) == bus).all()
    assert np.abs(flow.voltage_pu - magnitude * np.exp(1j * np.radians(angle))).max() < 1e-6
    for case, *values in map(dict.values, read_reference_rows(shared, "computed/qv_eigenvalues.csv")):
        if case == name:
            assert flow.islands[0].compute_weakest_modes()[0][:3] == pytest.approx(list(map(float, values)), abs=1e-5)


def test_dc_flows_match_the_reference(shared):
    network = read_network(shared, "pglib_opf_case300_ieee")
    injection = network.sum_by_bus(network.generators.p_mw) - network.buses.compute_demand_mw()
    injection[network.buses.bus_type == 3] -= injection.sum()
    expected = [
        float(row["p_from_mw"]) for row in read_reference_rows(shared, "computed/dc_flows_pglib_opf_case300_ieee.csv")
    ]
    assert DcFlow(network, find_islands(network)).compute_flows_mw(injection) == pytest.approx(expected, abs=1e-5)


def test_weakness_is_the_participation_in_a_jacobian_by_finite_differences(shared):
    network = read_network(shared, "pglib_opf_case118_ieee")
    island = solve_power_flow(network, enforce_q_limits=False).islands[0]
    bus_count = network.bus_count
    voltage = island.voltage_pu

    def compute_power(state):
        complex_power = island.newton.compute_power_pu(state[bus_count:] * np.exp(1j * state[:bus_count]))
        return np.append(complex_power.real, complex_power.imag)

    state = np.append(np.angle(voltage), np.abs(voltage))
    jacobian = (
        np.array([compute_power(state + step) - compute_power(state - step) for step in 1e-6 * np.eye(2 * bus_count)]).T
        / 2e-6
    )
    p_indices = np.flatnonzero(network.buses.bus_type != 3)
    q_indices = bus_count + np.flatnonzero(~island.is_regulated)
    reduced = jacobian[np.ix_(q_indices, q_indices)] - jacobian[np.ix_(q_indices, p_indices)] @ np.linalg.solve(
        *(jacobian[np.ix_(p_indices, columns)] for columns in (p_indices, q_indices))
    )
    eigenvalues, right_vectors = np.linalg.eig(reduced)
    weakest = np.abs(eigenvalues).argmin()
    expected = np.abs(right_vectors[:, weakest] * np.linalg.inv(right_vectors)[weakest])
    assert island.compute_weakest_modes()[1][q_indices - bus_count] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("name", ["pglib_opf_case118_ieee", "case6515rte"])
def test_each_unit_holds_its_voltage_or_is_at_the_matching_limit(shared, name):
    network = read_network(shared, name)
    flow = solve_power_flow(network)
    units = network.generators
    lines = network.branches
    buses = network.buses
    magnitude = np.abs(flow.voltage_pu)
    branch_mvar = np.bincount(np.append(lines.from_bus, lines.to_bus), np.append(flow.from_mva, flow.to_mva).imag)
    mvar = branch_mvar + buses.load_mvar - buses.shunt_mvar * magnitude**2
    min_mvar, max_mvar = (
        network.sum_by_bus(limit_mvar * units.in_service) for limit_mvar in (units.min_mvar, units.max_mvar)
    )
    is_regulating = units.in_service & (buses.bus_type[units.bus] == 2)
    bus = units.bus[is_regulating]
    excess = magnitude[bus] - units.v_pu[is_regulating]
    assert flow.islands[0].limited_bus_count > 10
    assert (mvar[bus] > min_mvar[bus] - 1e-3).all() and (mvar[bus] < max_mvar[bus] + 1e-3).all()
    assert mvar[bus][excess < -1e-5] == pytest.approx(max_mvar[bus][excess < -1e-5], abs=1e-3)
    assert mvar[bus][excess > 1e-5] == pytest.approx(min_mvar[bus][excess > 1e-5], abs=1e-3)


def test_a_feeder_follows_the_nose_curve_and_has_no_voltage_past_it():
    flows = [solve_power_flow(create_feeder(mw)) for mw in (60, 99, 101)]  # the nose is at 1 / 2x = 100 MW
    expected = [np.sqrt(0.5 + np.sqrt(0.25 - (0.5 * pu) ** 2)) for pu in (0.6, 0.99)]
    assert [abs(flow.voltage_pu[1]) for flow in flows[:2]] == pytest.approx(expected)
    assert 0 < flows[1].islands[0].compute_weakest_modes()[0][0] < flows[0].islands[0].compute_weakest_modes()[0][0] / 3
    assert flows[2].islands[0].state == DIVERGED and np.isnan(flows[2].voltage_pu).all()


def test_each_island_has_its_own_state():
    network = build_network(
        *create_tables(
            {"bus": [1, 2, 3, 4, 5, 6, 7], "pd_mw": [0, 60, 0, 30, 0, 20, 10]},
            {"f_bus": [1, 3, 5], "t_bus": [2, 4, 6], "x_pu": [0.5, 0.5, 0.5]},
            {"bus": [1, 3, 5], "pmax_mw": [500, 500, 5]},
        )
    )
    flow = solve_power_flow(network)
    assert [island.state for island in flow.islands] == [SOLVED, SOLVED, GENERATION_DEFICIT, NO_SUPPLY]
    assert flow.voltage_pu[2:4] == pytest.approx(solve_power_flow(create_feeder(30)).voltage_pu)
    assert np.isnan(flow.voltage_pu[4:]).all()


def test_a_distributed_slack_is_proportional_to_output(shared):
    network = read_network(shared, "t_case9_pf")
    network = replace(network, generators=replace(network.generators, p_mw=np.array([50.0, 100, 150])))
    flow = solve_power_flow(network, control="shared")
    output = np.array([flow.from_mva[0], flow.from_mva[3], flow.to_mva[6]]).real
    assert output == pytest.approx((315 + (flow.from_mva + flow.to_mva).real.sum()) * np.array([1, 2, 3]) / 6)
