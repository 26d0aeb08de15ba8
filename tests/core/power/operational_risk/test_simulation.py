import numpy as np
import pytest

from wildfire_grid_risk.core.power.dispatch.unit_commitment import Commitment
from wildfire_grid_risk.core.power.operational_risk import simulation
from wildfire_grid_risk.core.power.operational_risk.failures import Failures
from wildfire_grid_risk.core.power.operational_risk.simulation import SHED, simulate_scenarios
from wildfire_grid_risk.tests.core.power.cases import create_load_scenarios, create_two_bus_problem


def test_load_is_shed_from_the_step_of_each_failure_with_or_without_threads(monkeypatch):
    problem = create_two_bus_problem()
    scenarios = create_load_scenarios(problem.network, 25, steps=15, deviation=0)
    failures = Failures.from_arrival_times(np.array([10, 65]), 25, 15)
    monkeypatch.setattr(simulation, "_STEPS_PER_TASK", 1)
    for min_bus_count in (0, 1000):
        monkeypatch.setattr(simulation, "_MIN_THREADED_BUS_COUNT", min_bus_count)
        shed = simulate_scenarios(problem, scenarios, Commitment.commit_all(scenarios, 2), failures)[:, :, SHED, 1]
        assert shed == pytest.approx(np.tile([0] * 2 + [10] * 11 + [60] * 2, (25, 1)))
