from dataclasses import replace

import highspy
import numpy as np
import pytest

from wildfire_grid_risk.core.errors import InputError
from wildfire_grid_risk.core.power import solver
from wildfire_grid_risk.core.power.dispatch.economic_dispatch import Dispatcher
from wildfire_grid_risk.tests.core.power.cases import (
    ReferenceDispatch,
    compute_objective,
    create_two_bus_problem,
    find_case_path,
    read_problem,
    read_reference_rows,
)


def solve_dispatch(problem, failed=(), scale=1.0, **options):
    network = problem.network
    dispatcher = Dispatcher(problem, np.array(failed, int))
    return dispatcher.solve_step(network.buses.compute_demand_mw(scale), network.generators.available_mw, **options)


@pytest.mark.parametrize(("convention", "column"), [("pglib", "series_admittance"), ("matpower", "tap_and_shift")])
def test_costs_match_the_references(shared, convention, column):
    rows = read_reference_rows(shared, "computed/dc_objectives.csv")
    results = [solve_dispatch(read_problem(find_case_path(shared, row["case"]), convention=convention)) for row in rows]
    expected = [float(row[f"{column}_usd_per_h"]) for row in rows]
    assert len(rows) == 7
    assert [result.cost_usd_h.sum() for result in results] == pytest.approx(expected, rel=2e-4)


@pytest.mark.parametrize(("name", "trial_count"), [("118_ieee", 12), ("300_ieee", 12), ("2383wp_k", 1)])
def test_random_outages_with_islands_equal_a_full_network_program(shared, name, trial_count):
    intact = read_problem(find_case_path(shared, f"pglib_opf_case{name}"), reserve_mw=400)
    rng = np.random.default_rng(3)
    split_count = 0
    for _ in range(trial_count):
        network = intact.network.open_branches(rng.random(len(intact.network.branches.ids)) < rng.uniform(0.15, 0.35))
        problem = replace(intact, network=network)
        dispatcher = Dispatcher(problem)
        reference = ReferenceDispatch(problem)
        result = None
        for _ in range(3 if trial_count > 1 else 2):  # warm, and within ramp limits
            demand = network.buses.compute_demand_mw(rng.uniform(0.7, 1.2))
            expected = reference.solve_objective(demand, result and result.output_mw)
            result = dispatcher.solve_step(demand, network.generators.available_mw, previous=result)
            assert compute_objective(problem, result) == pytest.approx(expected, rel=1e-6)
        split_count += len(np.unique(dispatcher.island[result.is_energized])) > 1
        assert result.shed_mw[~reference.is_energized] == pytest.approx(demand[~reference.is_energized].clip(0))
    assert split_count > trial_count / 2


def test_a_line_outage_raises_the_price_and_sheds_load():
    intact = solve_dispatch(create_two_bus_problem(), scale=0.9)
    one_out = solve_dispatch(create_two_bus_problem(), [0])
    assert intact.price_usd_mwh == pytest.approx([10, 10], abs=0.01)
    assert [*one_out.output_mw, *one_out.shed_mw, *one_out.flow_mw] == pytest.approx([50, 40, 0, 10, 0, 50])
    assert one_out.price_usd_mwh == pytest.approx([10, 10_000], abs=0.01)


def test_a_low_overload_price_gives_a_reported_overload():
    result = solve_dispatch(create_two_bus_problem(overload_usd_mwh=1500), [0])
    assert [result.shed_mw.sum(), *result.overload_mw] == pytest.approx([0, 0, 10])


def test_an_island_is_energized_only_if_islands_survive():
    problem = create_two_bus_problem(generators={"pmax_mw": [200, 40]})
    buses = replace(problem.network.buses, load_mw=np.array([120.0, 100]))
    problem = replace(problem, network=replace(problem.network, buses=buses))
    assert solve_dispatch(problem, [0, 1]).shed_mw == pytest.approx([0, 60])
    blackout = solve_dispatch(replace(problem, settings=replace(problem.settings, islands_survive=False)), [0, 1])
    assert blackout.shed_mw == pytest.approx([0, 100]) and blackout.is_energized.tolist() == [True, False]


def test_reserve_does_not_cross_islands():
    assert solve_dispatch(create_two_bus_problem(reserve_mw=30), [0, 1], 0.3).reserve_mw == pytest.approx([0, 10])


def test_reserve_is_held_only_while_its_price_exceeds_its_cost():
    # Each MW of reserve moves 1 MW from the plant at $10 to the one at $50, which cannot hold any.
    units = {"pmax_mw": [100, 40], "ramp_mw_m": [50, 1e-9]}
    problem = create_two_bus_problem(
        generators=units, reserve_mw=30, reserve_fractions=(1, 0.5), reserve_usd_mwh=(20, 1100)
    )
    assert solve_dispatch(problem).reserve_mw.sum() == pytest.approx(15)


def test_ramps_bind_both_ways_but_not_on_a_unit_that_starts():
    problem = create_two_bus_problem(generators={"ramp_mw_m": [2, 1]})
    before = solve_dispatch(problem, scale=0.5)
    up, down = (solve_dispatch(problem, scale=scale, previous=before) for scale in (0.7, 0.3))
    assert [*up.output_mw, up.shed_mw.sum(), down.spill_mw.sum()] == pytest.approx([60, 5, 5, 10])
    single_unit = solve_dispatch(problem, scale=0.5, committed=np.array([True, False]))
    assert solve_dispatch(problem, scale=0.9, previous=single_unit).output_mw == pytest.approx([60, 30])


@pytest.mark.parametrize(("ends", "flow_mw"), [((1, 2), 70), ((2, 1), -70)])
def test_a_dc_line_supplies_another_island_less_its_losses(ends, flow_mw):
    dc_line = {"f_bus": [1, ends[0]], "t_bus": [2, ends[1]], "dc": [0, 1], "rate_mw": [50, 70], "dc_loss": [0, 0.1]}
    result = solve_dispatch(create_two_bus_problem(dc_line), [0])
    assert [*result.output_mw, *result.flow_mw] == pytest.approx([70, 37, 0, flow_mw])


def test_a_piecewise_linear_cost_is_dispatched_to_its_breakpoint():
    result = solve_dispatch(create_two_bus_problem(generators={"cost_curve": ["0:100 70:800 200:11200", ""]}))
    assert [*result.output_mw, *result.cost_usd_h] == pytest.approx([70, 30, 800, 1500])


def test_an_unknown_solver_status_is_accepted_only_at_the_optimum(monkeypatch):
    monkeypatch.setattr(highspy.Highs, "getModelStatus", lambda self: highspy.HighsModelStatus.kUnknown)
    assert solve_dispatch(create_two_bus_problem(), [0]).shed_mw == pytest.approx([0, 10])
    monkeypatch.setitem(solver._OPTIONS, "simplex_iteration_limit", 0)
    with pytest.raises(InputError, match="could not be solved"):
        solve_dispatch(create_two_bus_problem(), [0])
