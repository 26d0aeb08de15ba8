import numpy as np
import pytest
from scipy import stats

from wildfire_grid_risk.core.power.dispatch.unit_commitment import Commitment
from wildfire_grid_risk.core.power.operational_risk import simulation
from wildfire_grid_risk.core.power.operational_risk.failures import Failures
from wildfire_grid_risk.core.power.operational_risk.metrics import (
    compute_cvar,
    compute_risk_metrics,
    compute_wilson_interval,
)
from wildfire_grid_risk.core.power.operational_risk.simulation import simulate_scenarios
from wildfire_grid_risk.tests.core.power.cases import create_load_scenarios, create_two_bus_problem

NO_FAILURES = Failures.create_empty()


def test_cvar_equals_the_rockafellar_uryasev_minimum():
    values = np.random.default_rng(1).normal(size=37).clip(0.5)
    for tail_fraction in (0.05, 0.5, 1):
        assert compute_cvar(values, tail_fraction) == pytest.approx(
            min(t + (values - t).clip(0).mean() / tail_fraction for t in values)
        )


@pytest.mark.parametrize("failure_count", [0, 7, 50])
def test_the_wilson_interval_matches_scipy(failure_count):
    expected = stats.binomtest(failure_count, 50).proportion_ci(method="wilson")
    assert compute_wilson_interval(np.array(failure_count / 50), 50) == pytest.approx(tuple(expected))


def test_the_three_levels_match_the_normal_distribution():
    problem = create_two_bus_problem(reserve_mw=0)  # 140 MW can reach the load, which is 130 ± 13
    scenarios = create_load_scenarios(problem.network, 3000, steps=1, deviation=0.1, scale=1.3)
    outcomes = simulate_scenarios(problem, scenarios, Commitment.commit_all(scenarios, 2), NO_FAILURES)
    shed = compute_risk_metrics(outcomes, problem.settings, scenarios.forecast_mw, np.zeros((1, 2)), 0.05)["shed"]
    load = stats.norm(130, 13)
    assert shed.probability[0] == pytest.approx([load.sf(140), 0, load.sf(140)], abs=0.02)
    assert shed.cvar[0, 0] == pytest.approx(load.expect(lb=load.isf(0.05), conditional=True) - 140, rel=0.08)
    assert shed.expected_usd[0, 0] == pytest.approx(load.expect(lambda mw: mw - 140, lb=140) * 10_000 / 12, rel=0.1)


def test_shortage_cost_is_allocated_by_zonal_shortfall():
    outcomes = np.zeros((2, 1, 6, 2))
    outcomes[:, 0, simulation.RESERVE] = [[0, 100], [20, 40]]  # only the second is short
    risk = compute_risk_metrics(
        outcomes, create_two_bus_problem(reserve_mw=100).settings, np.ones((1, 2)), np.zeros((1, 2)), 0.5
    )["reserve"]
    assert risk.probability[0] == pytest.approx([0.5, 0.5, 0.5])
    assert risk.expected_usd[0] == pytest.approx(np.array([40, 30, 10]) * 1100 / 12 / 2)
