from dataclasses import replace

import numpy as np
import pytest

from wildfire_grid_risk.core.power.dispatch.unit_commitment import Commitment
from wildfire_grid_risk.core.power.operational_risk.failures import Failures
from wildfire_grid_risk.core.power.operational_risk.real_time import CLEARED, OUT_OF_RANGE, UNSEEN, assess_real_time
from wildfire_grid_risk.core.power.operational_risk.simulation import (
    Samples,
    compute_network_id,
    is_unsafe,
    simulate_scenarios,
)
from wildfire_grid_risk.core.power.operational_risk.training import train_surrogates
from wildfire_grid_risk.tests.core.power.cases import create_load_scenarios, create_two_bus_problem

NO_FAILURES = Failures.create_empty()


@pytest.fixture(scope="module")
def problem_and_surrogates():
    problem = create_two_bus_problem(reserve_mw=20)
    scenarios = create_load_scenarios(problem.network, 60, steps=4, deviation=0.04, scale=1.2)
    commitment = Commitment.commit_all(scenarios, 2)
    samples = Samples(
        compute_network_id(problem),
        problem.settings,
        scenarios,
        commitment,
        NO_FAILURES,
        simulate_scenarios(problem, scenarios, commitment, NO_FAILURES),
    )
    return problem, train_surrogates(problem, samples, 150, 4, 1)[0]


def run_assessment(problem, surrogates, scale, failures=NO_FAILURES, commitment=None):
    scenarios = create_load_scenarios(problem.network, 200, 4, 0.03, scale, seed=5)
    commitment = commitment or surrogates.commitment
    update = assess_real_time(problem, surrogates, scenarios, commitment, failures, 20, 1)
    return update, is_unsafe(simulate_scenarios(problem, scenarios, commitment, failures), problem.settings).any(axis=1)


def test_low_risk_is_mostly_cleared_and_high_risk_has_no_misses(problem_and_surrogates):
    low_risk, _ = run_assessment(*problem_and_surrogates, 1.2)
    assert 20 <= low_risk.is_exact.sum() < 30 and low_risk.audit_cost_error < 0.01
    high_risk, expected_unsafe = run_assessment(*problem_and_surrogates, 1.35)
    assert 0.1 < expected_unsafe.mean() < 0.5 and (high_risk.is_unsafe == expected_unsafe).all()
    assert not high_risk.is_exact.all()


def test_conditions_outside_the_training_data_are_solved_exactly(problem_and_surrogates):
    problem, surrogates = problem_and_surrogates
    failures = Failures.from_probabilities(np.array([0.2, 0]), 200, 4, 1)
    update, expected_unsafe = run_assessment(*problem_and_surrogates, 1.2, failures)
    assert np.flatnonzero(update.screening_status == UNSEEN).tolist() == failures.scenario.tolist()
    assert (update.is_unsafe == expected_unsafe).all() and expected_unsafe.any()
    assert (run_assessment(*problem_and_surrogates, 0.5)[0].screening_status == OUT_OF_RANGE).all()
    derated = create_two_bus_problem({"rate_mw": [50, 30]}, reserve_mw=20)
    assert (run_assessment(derated, surrogates, 1.2)[0].screening_status == UNSEEN).all()
    stopped = surrogates.commitment.apply_changes(np.array([1]), np.zeros(1), np.array([False]))
    assert (run_assessment(problem, surrogates, 1.2, commitment=stopped)[0].screening_status == UNSEEN).all()


def test_an_audit_miss_causes_all_scenarios_to_be_solved(problem_and_surrogates):
    problem, surrogates = problem_and_surrogates
    biased_models = replace(surrogates.models, target_center=surrogates.models.target_center + 100)
    update, expected_unsafe = run_assessment(problem, replace(surrogates, models=biased_models), 1.36)
    assert (update.screening_status == CLEARED).mean() > 0.8 and update.audit_miss_count
    assert update.is_exact.all() and (update.is_unsafe == expected_unsafe).all()
