"""Sections: the parts of a network between its switches."""

import numpy as np

from ...arrays import BoolArray, FloatArray, label_components
from .model import Network

_MAX_FEEDER_LOOPS_PER_BUS = 0.05  # transmission networks have 0.2 or more
_MIN_TRANSMISSION_KV = 60


def find_source_buses(network: Network) -> BoolArray:
    """Return, for each bus of ``network``, whether a generator or a negative load can energize it."""
    return (network.sum_by_bus(1.0 * network.generators.can_supply) > 0) | (network.buses.load_mw < 0)


def is_distribution_feeder(network: Network, branch_kv: FloatArray) -> bool:
    """Return whether the branches of ``network`` may be spans without circuit breakers.

    That is so if it is radial or nearly radial, unless it is at transmission voltage or every branch ends at a source.

    :param branch_kv: the nominal voltage of each branch; NaN if unknown.
    """
    branches = network.branches
    start = branches.from_bus[branches.in_service]
    end = branches.to_bus[branches.in_service]
    is_source = find_source_buses(network)
    if (is_source[start] | is_source[end]).all() or np.mean(branch_kv >= _MIN_TRANSMISSION_KV) > 0.5:
        return False
    # Parallel branches, such as one per phase, form no loop.
    edge_count = len(np.unique(np.sort([start, end], axis=0), axis=1).T)
    island_count = len(np.unique(label_components(network.bus_count, start, end)))
    loop_count = edge_count - network.bus_count + island_count
    return loop_count <= _MAX_FEEDER_LOOPS_PER_BUS * network.bus_count


def compute_switch_risk(network: Network, risk: FloatArray, has_switch: BoolArray) -> FloatArray:
    """Return, for each branch with a switch, its risk plus that of the adjacent sections without a source; else 0.

    :param risk: of each branch while it is energized; NaN counts as 0.
    :param has_switch: whether each branch can be opened.
    """
    branches = network.branches
    risk = np.nan_to_num(risk)
    is_fixed = branches.in_service & ~has_switch
    section = label_components(network.bus_count, branches.from_bus[is_fixed], branches.to_bus[is_fixed])
    section_risk = np.bincount(section[branches.from_bus], risk * is_fixed, network.bus_count)
    section_risk[section[find_source_buses(network)]] = 0
    return has_switch * (risk + section_risk[section[branches.from_bus]] + section_risk[section[branches.to_bus]])
