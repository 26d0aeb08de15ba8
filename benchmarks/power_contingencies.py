"""All single-branch outages of the French grid, beside lightsim2grid. The peer's times exclude converting the case."""

from dataclasses import replace

import numpy as np

from wildfire_grid_risk.core.power.contingency.analysis import analyze_contingencies
from wildfire_grid_risk.core.power.contingency.base_case import solve_base_case
from wildfire_grid_risk.core.power.network import matpower, matpower_parser
from wildfire_grid_risk.core.power.network.model import build_network
from wildfire_grid_risk.tests.core.power.cases import find_case_path

from .harness import SHARED_DIRECTORY, Benchmark

CHECKED_OUTAGE_STRIDE = 97


def benchmark_contingencies(directory):
    from lightsim2grid.algorithm import AlgorithmType
    from lightsim2grid.contingencyAnalysis import ContingencyAnalysisCPP
    from lightsim2grid.network import init_from_matpower

    path = find_case_path(SHARED_DIRECTORY, "case6515rte")
    network = build_network(*matpower.read_case(path)[:3])
    # The peer has one slack, so it gets the balanced injections as loads. Without phase shifts, conventions agree.
    network = replace(network, branches=replace(network.branches, shift_rad=0 * network.branches.shift_rad))
    base = solve_base_case(network)
    file = matpower_parser.CaseFile(path)
    case = {"version": "2", "baseMVA": 100.0} | {key: file.read_matrix(key, 1) for key in ("bus", "gen", "branch")}
    case["bus"][:, 2] = -base.injection_mw
    case["bus"][:, 4] = 0
    case["gen"][:, 1] = 0
    case["branch"][:, 9] = 0
    peer_order = np.argsort(case["branch"][:, 8] != 0, kind="stable")  # lines, then transformers
    limit_mw = network.branches.limit_mw[peer_order]
    grid = init_from_matpower(case)
    grid.change_algorithm(AlgorithmType.DC_KLU)
    flat_start = np.ones(grid.total_bus(), complex)

    def compute_peer_lodf():
        grid.dc_pf(flat_start, 1, 1e-8)
        lodf = grid.get_lodf()
        flow_mw = np.append(grid.get_line_res1()[0], grid.get_trafo_res1()[0])
        return lambda outage: flow_mw + lodf[:, outage] * flow_mw[outage]

    def run_peer_analysis():
        analysis = ContingencyAnalysisCPP(grid)
        analysis.change_algorithm(AlgorithmType.DC_KLU)
        analysis.add_all_n1()
        analysis.compute(flat_start, 1, 1e-8)
        analysis.compute_power_flows()
        return lambda outage: analysis.get_power_flows()[outage]

    def assert_equivalent(results, get_peer_flows_mw):  # the peer does not solve the outages that split the grid
        for outage in np.flatnonzero(results.bus_count[peer_order] == 0)[::CHECKED_OUTAGE_STRIDE]:
            expected = (np.abs(get_peer_flows_mw(outage)) / limit_mw).max()
            np.testing.assert_allclose(results.loading[peer_order[outage]], expected, rtol=1e-6)

    for name, peer, target_ratio, repeat_count in (
        ("lightsim2grid, LODF matrix only", compute_peer_lodf, 2, 3),
        ("lightsim2grid, DC contingency analysis", run_peer_analysis, 10, 1),
    ):
        yield Benchmark(
            "all 9,037 single outages, case6515rte",
            lambda: analyze_contingencies(solve_base_case(network)),
            {name: peer},
            assert_equivalent,
            target_ratio,
            repeat_count,
        )
