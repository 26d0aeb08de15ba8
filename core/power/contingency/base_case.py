"""The balanced DC power flow from which outages start."""

from dataclasses import dataclass

import numpy as np

from ...arrays import BoolArray, FloatArray, IntArray
from ..dispatch.economic_dispatch import Dispatch
from ..network.model import Network
from ..network.topology import DcFlow, find_islands


@dataclass(frozen=True)
class BaseCase:
    """An operating point. Bus values have shape (bus_count,), and are 0 in islands without a source."""

    network: Network
    dc_flow: DcFlow
    island: IntArray
    is_energized: BoolArray
    participation: FloatArray  # each bus's fraction of its island's imbalance
    load_mw: FloatArray  # positive load that is served
    generation_mw: FloatArray
    headroom_mw: FloatArray  # available capacity minus generation
    injection_mw: FloatArray
    flow_mw: FloatArray  # shape (branch_count,); 0 on DC lines
    dc_line_mw: FloatArray  # shape (branch_count,); 0 on AC branches
    imbalance_mw: float  # the absolute imbalances of the islands before balancing, summed


def solve_base_case(network: Network, dispatch: Dispatch | None = None) -> BaseCase:
    """Return the DC power flow of ``network``, with each island's imbalance shared in proportion to ``pmax_mw``.

    An island without generators is balanced at its DC terminals, if it has any.

    :param dispatch: the outputs, shed load and DC transfers; by default, the set points of ``network``.
    """
    branches = network.branches
    generators = network.generators
    bus_count = network.bus_count
    island = find_islands(network)
    is_dc_line = branches.in_service & branches.is_dc

    # Participation factors.
    capacity_mw = network.sum_by_bus(generators.max_mw * generators.can_supply)
    terminal_count = np.bincount(np.append(branches.from_bus[is_dc_line], branches.to_bus[is_dc_line]), None, bus_count)
    weight = np.where(np.bincount(island, capacity_mw)[island] > 0, capacity_mw, terminal_count)
    island_weight = np.bincount(island, weight)[island]
    is_energized = island_weight > 0
    participation = weight / np.where(is_energized, island_weight, 1)

    # Injections.
    output_mw = generators.p_mw * generators.in_service if dispatch is None else dispatch.output_mw
    shed_mw = 0 if dispatch is None else dispatch.shed_mw
    spill_mw = 0 if dispatch is None else dispatch.spill_mw
    dc_line_mw = np.where(is_dc_line, branches.dc_mw if dispatch is None else dispatch.flow_mw, 0)
    dc_loss_mw = branches.dc_loss * np.abs(dc_line_mw)
    receiving_bus = np.where(dc_line_mw > 0, branches.to_bus, branches.from_bus)
    dc_flow = DcFlow(network, island)
    dc_outflow_mw = dc_flow.incidence_matrix.T @ dc_line_mw + np.bincount(receiving_bus, dc_loss_mw, bus_count)
    demand_mw = (network.buses.compute_demand_mw() - shed_mw + dc_outflow_mw) * is_energized
    generation_mw = (network.sum_by_bus(output_mw) - spill_mw) * is_energized
    deficit_mw = np.bincount(island, demand_mw - generation_mw)
    generation_mw = generation_mw + participation * deficit_mw[island]
    injection_mw = generation_mw - demand_mw

    available_mw = network.sum_by_bus(generators.available_mw * generators.can_supply)
    return BaseCase(
        network=network,
        dc_flow=dc_flow,
        island=island,
        is_energized=is_energized,
        participation=participation,
        load_mw=np.maximum(network.buses.load_mw - shed_mw, 0) * is_energized,
        generation_mw=generation_mw,
        headroom_mw=np.where(capacity_mw > 0, available_mw - generation_mw, 0),
        injection_mw=injection_mw,
        flow_mw=dc_flow.compute_flows_mw(injection_mw) * is_energized[branches.from_bus],
        dc_line_mw=dc_line_mw,
        imbalance_mw=float(np.abs(deficit_mw).sum()),
    )
