import numpy as np
import pytest

from wildfire_grid_risk.core.power.operational_risk.failures import Failures


def test_failures_match_their_probability_and_use_common_random_numbers():
    failures = Failures.from_probabilities(np.array([0, 0.3, 1]), 4000, 12, seed=1)
    assert np.bincount(failures.branch) / 4000 == pytest.approx([0, 0.3, 1], abs=0.02)
    assert np.sum((failures.branch == 1) & (failures.step < 6)) / 4000 == pytest.approx(1 - 0.7**0.5, abs=0.02)
    assert not failures.step[failures.branch == 2].any() and failures.step.max() == 11
    hardened = Failures.from_probabilities(np.array([0, 0.1, 0]), 4000, 12, seed=1)
    assert set(hardened.scenario) < set(failures.scenario[failures.branch == 1])


def test_a_branch_is_out_from_the_step_in_which_the_fire_arrives():
    failures = Failures.from_arrival_times(np.array([12, np.nan, -3, 20]), scenario_count=2, step_count=4)
    assert failures.list_topologies(1, 4) == [(2,), (2,), (0, 2), (0, 2)]
