import itertools

import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, milp

from wildfire_grid_risk.core.errors import Cancelled
from wildfire_grid_risk.core.planning.hardening import HardeningProblem, optimize_plan, plan_greedily, rank_upgrades
from wildfire_grid_risk.core.progress import Progress


def create_per_km_problem(risk, length_km, cost_per_km, effectiveness):
    return HardeningProblem(risk, np.outer(cost_per_km, length_km), effectiveness)


def create_small_problem(rng, with_ties):
    segment_count = rng.integers(1, 8)
    measure_count = rng.integers(1, 4)
    if with_ties:
        sizes = (segment_count, segment_count, measure_count, measure_count)
        risk, length_km, cost, effectiveness = (rng.integers(1, 5, size).astype(float) for size in sizes)
        return create_per_km_problem(risk - 1, length_km, cost, (effectiveness - 1) / 3)
    risk = rng.random(segment_count) * 10 ** rng.uniform(-9, 9)
    return create_per_km_problem(
        risk, rng.uniform(0.1, 3, segment_count), rng.uniform(1e5, 2e6, measure_count), rng.random(measure_count)
    )


def create_problem(segment_count, seed=0):
    rng = np.random.default_rng(seed)
    length_km = rng.uniform(0.1, 3, segment_count)
    return create_per_km_problem(
        length_km * rng.random(segment_count), length_km, np.array([1.864e6, 5e5, 5e4]), np.array([0.99, 0.65, 0.15])
    )


def solve_with_scipy(problem, budget, integrality):
    cost = problem.cost.T
    risk_removed = np.outer(problem.risk, problem.effectiveness)
    rows = sparse.vstack([cost.reshape(1, -1) / budget, sparse.kron(sparse.eye(len(cost)), np.ones((1, 3)))])
    constraints = LinearConstraint(rows, ub=1)
    options = {"mip_rel_gap": 0}
    return -milp(
        -risk_removed.ravel(), integrality=integrality, bounds=Bounds(0, 1), constraints=constraints, options=options
    ).fun


@pytest.mark.parametrize("with_ties", [False, True])
def test_small_plans_equal_brute_force(with_ties):
    rng = np.random.default_rng(1)
    for _ in range(150):
        problem = create_small_problem(rng, with_ties)
        budget = round(rng.random() * problem.cost.sum(axis=1).max())
        plans = np.array(list(itertools.product(range(-1, len(problem.effectiveness)), repeat=len(problem.risk))))
        optimum = (
            problem.compute_risk_removed(plans).sum(axis=1)[problem.compute_cost(plans).sum(axis=1) <= budget].max()
        )
        plan = optimize_plan(problem, budget, 0.005, 60)
        assert problem.compute_cost(plan.measure).sum() <= budget
        assert problem.compute_risk_removed(plan.measure).sum() == pytest.approx(optimum, rel=1e-9, abs=0)
        assert plan.gap < 1e-6


@pytest.mark.parametrize("time_limit_s", [0, 60])
def test_bound_is_valid_and_plan_is_no_worse_than_greedy(time_limit_s):
    for seed in range(6):
        problem = create_problem(120, seed)
        budget = problem.cost[2].sum() / 5 * 10 ** (seed / 2.5)
        plan = optimize_plan(problem, budget, 1e-5, time_limit_s)
        optimum = solve_with_scipy(problem, budget, 1)
        assert (
            problem.compute_risk_removed(plan_greedily(problem, budget)).sum()
            <= plan.risk_removed
            <= optimum * (1 + 1e-9)
        )
        assert problem.compute_cost(plan.measure).sum() <= budget
        order = np.argsort(-problem.risk / problem.cost[0])
        for cost, effectiveness in zip(problem.cost, problem.effectiveness, strict=True):
            selected = order[np.cumsum(cost[order]) <= budget]
            assert plan.risk_removed >= effectiveness * problem.risk[selected].sum() * (1 - 1e-12)
        assert plan.upper_bound >= optimum * (1 - 1e-9)
        assert not time_limit_s or plan.gap <= 1e-5


def test_arbitrary_costs_and_eligibility_equal_brute_force():
    rng = np.random.default_rng(2)
    for _ in range(100):
        cost = np.where(rng.random((3, 5)) < 0.3, np.inf, rng.integers(1, 9, (3, 5)))
        problem = HardeningProblem(rng.integers(0, 9, 5).astype(float), cost, rng.integers(0, 5, 3) / 4)
        budget = rng.integers(0, 25)
        optimum = max(
            sum(problem.risk[segment] * problem.effectiveness[measure] for segment, measure in options)
            for plan in itertools.product(range(-1, 3), repeat=5)
            for options in [[(segment, measure) for segment, measure in enumerate(plan) if measure >= 0]]
            if sum(cost[measure, segment] for segment, measure in options) <= budget
        )
        plan = optimize_plan(problem, budget, 0, 60)
        assert problem.compute_cost(plan.measure).sum() <= budget
        assert problem.compute_risk_removed(plan.measure).sum() == pytest.approx(optimum)
        assert np.interp(budget, *rank_upgrades(problem).compute_curve()) >= optimum - 1e-9


def test_greedy_plan_skips_unaffordable_options():
    problem = create_per_km_problem(np.array([9.0, 16, 1]), np.array([3.0, 8, 1]), np.ones(1), np.ones(1))
    assert plan_greedily(problem, 5).tolist() == [0, -1, 0]


def test_buy_down_curve_equals_linear_relaxation():
    problem = create_problem(40)
    for budget in (1e6, 2e7, 9e7):
        assert np.interp(budget, *rank_upgrades(problem).compute_curve()) == pytest.approx(
            solve_with_scipy(problem, budget, 0)
        )


def test_large_problem_is_solved_within_the_gap():
    problem = create_problem(100_000)
    plan = optimize_plan(problem, 3e10, 0.005, 60)
    assert plan.gap <= 0.005 and problem.compute_cost(plan.measure).sum() <= 3e10


def test_the_search_can_be_cancelled():
    length_km = np.random.default_rng(0).uniform(1, 3, 60)
    poll_counter = itertools.count()
    subset_sum = create_per_km_problem(length_km, length_km, np.ones(1), np.ones(1))
    with pytest.raises(Cancelled):
        optimize_plan(subset_sum, 50.123, 0, 600, Progress(is_cancelled=lambda: next(poll_counter) > 3))


def test_small_budget_with_nearly_equal_segments_is_solved_to_optimality():
    rng = np.random.default_rng(0)
    length_km = rng.uniform(0.93, 1, 2000)
    problem = create_per_km_problem(
        length_km * rng.uniform(0.8, 0.85, 2000), length_km, np.array([5e5]), np.array([0.65])
    )
    plan = optimize_plan(problem, 2.2e6, 0, 60)  # any four segments, and never five
    assert plan.risk_removed == pytest.approx(0.65 * np.sort(problem.risk)[-4:].sum()) and plan.gap < 1e-9
