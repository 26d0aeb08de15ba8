import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import linprog
from scipy.sparse.csgraph import connected_components

from wildfire_grid_risk.core.power.dispatch.economic_dispatch import Dispatcher
from wildfire_grid_risk.tests.core.power.cases import create_two_bus_problem, find_case_path, read_problem


def solve_every_pair(problem, rating_factor):
    """Return the production cost and shed load of the LP with a row for every branch, outage and direction.

    Each outage's flows come from inverting the network without that branch. For linear costs and no phase shifts.
    """
    network = problem.network
    branches = network.branches
    generators = network.generators
    branch_count = len(branches.ids)
    bus_eye = np.eye(network.bus_count)
    incidence = bus_eye[branches.from_bus] - bus_eye[branches.to_bus]
    susceptance = 1 / (branches.x_pu * branches.tap)

    # The variables are the outputs, the shed loads and the base-case flows, in which post-outage rows are sparse.
    def compute_ptdf(is_closed):
        angle_to_flow = (susceptance * is_closed)[:, None] * incidence[:, 1:]
        return np.c_[np.zeros(branch_count), angle_to_flow @ np.linalg.inv(incidence[:, 1:].T @ angle_to_flow)]

    base_ptdf = compute_ptdf(True)
    flow_eye = np.eye(branch_count)
    blocks = []
    for outage in range(branch_count):
        is_closed = np.arange(branch_count) != outage
        if connected_components(np.abs(incidence[is_closed].T) @ np.abs(incidence[is_closed]))[0] == 1:
            response = compute_ptdf(is_closed) @ incidence[outage]
            blocks.append(sparse.csr_matrix(flow_eye * is_closed + np.outer(response, flow_eye[outage])))
    post_outage = sparse.vstack(blocks)
    injection = np.c_[bus_eye[generators.bus].T, bus_eye]
    demand_mw = network.buses.compute_demand_mw()
    rows = sparse.hstack([sparse.csr_matrix((post_outage.shape[0], injection.shape[1])), post_outage])
    result = linprog(
        np.r_[problem.costs.slope[0], np.full(network.bus_count, 10_000), np.zeros(branch_count)],
        sparse.vstack([rows, -rows]),
        np.tile(rating_factor * branches.limit_mw, 2 * len(blocks)),
        np.r_[np.c_[base_ptdf @ injection, -flow_eye], [np.r_[injection.sum(axis=0), np.zeros(branch_count)]]],
        np.r_[base_ptdf @ demand_mw, demand_mw.sum()],
        np.c_[
            np.r_[generators.min_mw, 0 * demand_mw, -branches.limit_mw],
            np.r_[generators.max_mw, demand_mw, branches.limit_mw],
        ],
    )
    assert result.success, result.message
    output_mw, shed_mw, _ = np.split(result.x, [len(generators.ids), injection.shape[1]])
    return problem.costs.slope[0] @ output_mw, shed_mw.sum()


def solve_dispatch(problem):
    dispatcher = Dispatcher(problem)
    result = dispatcher.solve_step(problem.network.buses.compute_demand_mw(), problem.network.generators.available_mw)
    return result, dispatcher.compute_outage_overloads_mw(result)


def test_case118_equals_the_program_with_every_pair(shared):
    problem = read_problem(find_case_path(shared, "pglib_opf_case118_ieee"), outage_rating_factor=1.3)
    result, overload_mw = solve_dispatch(problem)
    assert [result.cost_usd_h.sum(), result.shed_mw.sum()] == pytest.approx(solve_every_pair(problem, 1.3), rel=1e-6)
    assert result.cost_usd_h.sum() == pytest.approx(106_786.50, abs=0.01)
    assert not len(overload_mw)


def test_a_low_overload_price_leaves_reported_post_outage_overloads():
    result, overload_mw = solve_dispatch(create_two_bus_problem(outage_rating_factor=1, overload_usd_mwh=1000))
    assert result.output_mw == pytest.approx([60, 40])
    assert overload_mw == pytest.approx([10, 10])


def test_a_network_of_bridges_has_no_post_outage_limits():
    result, _ = solve_dispatch(create_two_bus_problem({"status": [1, 0]}, outage_rating_factor=0.5))
    assert result.output_mw == pytest.approx([50, 40])
