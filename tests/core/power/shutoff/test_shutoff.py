from dataclasses import replace
from itertools import product

import highspy
import numpy as np
import pytest

from wildfire_grid_risk.core.errors import Cancelled
from wildfire_grid_risk.core.power.dispatch.economic_dispatch import Dispatcher
from wildfire_grid_risk.core.power.network.costs import Costs
from wildfire_grid_risk.core.power.shutoff.optimization import ShutoffOptimizer
from wildfire_grid_risk.core.power.shutoff.study import (
    compute_risk_curve,
    compute_threshold_plans,
    create_branch_risks,
    select_riskiest_branches,
)
from wildfire_grid_risk.core.progress import Progress
from wildfire_grid_risk.tests.core.power.cases import create_two_bus_problem, find_case_path, read_problem


@pytest.fixture(scope="module")
def enumerated_plans(shared):
    """A congested grid with six risky branches, and the risk and load of all 64 plans, by the dispatcher."""
    problem = read_problem(find_case_path(shared, "pglib_opf_case14_ieee"), overload_usd_mwh=1e7)
    network = replace(
        problem.network, branches=replace(problem.network.branches, limit_mw=0.8 * problem.network.branches.limit_mw)
    )
    problem = replace(problem, network=network, costs=Costs.from_prices(np.zeros(5)))
    risk = np.zeros(20)
    plans = []
    risk[[0, 2, 3, 6, 9, 12]] = [0.3, 0.9, 0.5, 0.2, 0.7, 0.4]
    for closed in product([False, True], repeat=6):
        opened = np.flatnonzero(risk)[~np.array(closed)]
        shed = (
            Dispatcher(problem, opened)
            .solve_step(network.buses.compute_demand_mw(), network.generators.max_mw)
            .shed_mw.sum()
        )
        plans.append((risk.sum() - risk[opened].sum(), 259 - shed))
    return ShutoffOptimizer(network, create_branch_risks(network, risk), risk > 0), risk, *np.array(plans).T


@pytest.mark.parametrize("alpha", [0.1, 0.5, 0.8])
def test_the_tradeoff_plan_matches_exhaustive_search(enumerated_plans, alpha):
    shutoff, _, risks, served = enumerated_plans
    plan = shutoff.optimize_tradeoff(alpha, 20.0, [])
    expected = ((1 - alpha) * served / 259 - alpha * risks / 3).max()
    assert (1 - alpha) * plan.served_mw.sum() / 259 - alpha * plan.risk / 3 == pytest.approx(expected, abs=1e-5)


def test_the_curve_matches_exhaustive_search_and_improves_on_the_threshold_rule(enumerated_plans):
    shutoff, risk, risks, served = enumerated_plans
    rule_plans = compute_threshold_plans(shutoff, risk, 8, 20.0)
    curve = compute_risk_curve(shutoff, rule_plans, rule_plans[np.inf], 20.0)
    for point in curve:
        assert point.best_risk_pct == pytest.approx(100 * risks[served >= 2.59 * point.served_pct - 1e-4].min() / 3)
    assert any(point.best_risk_pct < point.rule_risk_pct - 5 for point in curve)


def test_a_dc_line_is_switchable():
    network = create_two_bus_problem({"dc": [0, 1], "rate_mw": [50, 70]}).network
    shutoff = ShutoffOptimizer(network, create_branch_risks(network, np.array([1.0, 2.0])), np.ones(2, bool))
    assert [shutoff.minimize_risk(mw, 20.0, []).is_closed.tolist() for mw in (40, 90, 100)] == [[0, 0], [1, 0], [0, 1]]


def test_an_optimum_that_violates_a_row_by_rounding_is_accepted(monkeypatch):
    def get_infeasible_info(solver, original_get_info=highspy.Highs.getInfo):
        info = original_get_info(solver)
        info.primal_solution_status = 1
        return info

    monkeypatch.setattr(highspy.Highs, "getInfo", get_infeasible_info)
    network = create_two_bus_problem().network
    shutoff = ShutoffOptimizer(network, create_branch_risks(network, np.ones(2)), np.ones(2, bool))
    assert shutoff.maximize_load(np.array([True, False]), 20.0).served_mw.sum() == pytest.approx(90)


def test_branches_with_zero_or_unknown_risk_are_not_selected():
    risk = np.array([0, np.nan, 0.2, 0.9, 0.5])
    in_service = np.array([1, 1, 1, 0, 1], bool)
    assert [np.flatnonzero(select_riskiest_branches(risk, in_service, count)).tolist() for count in (1, 9)] == [
        [4],
        [2, 4],
    ]


def test_the_search_can_be_cancelled(enumerated_plans):
    with pytest.raises(Cancelled):
        enumerated_plans[0].optimize_tradeoff(0.5, 20.0, [], Progress(is_cancelled=lambda: True))
