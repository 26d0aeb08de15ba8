"""Infinite and placeholder power limits, as MATPOWER cases and PyPSA exports contain them."""

from dataclasses import replace

import numpy as np

from ...arrays import BoolArray
from .model import SLACK, Network
from .schema import ColumnTable
from .topology import find_islands

# The optimization models need finite bounds for these columns. In the other limit columns, NaN means no limit.
BOUNDED_COLUMNS = ("pmin_mw", "pmax_mw", "dc_min_mw", "dc_max_mw")
LIMIT_COLUMNS = (*BOUNDED_COLUMNS, "rate_mw", "qmin_mvar", "qmax_mvar")
_LOAD_MULTIPLE = 10  # the maximum LOAD_SCALE


def replace_infinite_limits(table: ColumnTable, buses: ColumnTable) -> ColumnTable:
    """Return ``table`` with each infinite limit replaced by NaN, or by a bound far above the load of ``buses``."""
    bound_mw = _LOAD_MULTIPLE * max(np.abs(buses.read_numbers("pd_mw", is_required=False)).sum(), 1)
    columns = dict(table.columns)
    for name in columns.keys() & LIMIT_COLUMNS:
        replacement = np.copysign(bound_mw, columns[name]) if name in BOUNDED_COLUMNS else np.nan
        columns[name] = np.where(np.isinf(columns[name]), replacement, columns[name])
    return replace(table, columns=columns)


def find_placeholder_slacks(network: Network) -> BoolArray:
    """Return, for each bus of ``network``, whether it is a slack whose ``pmax_mw`` cannot be a real limit.

    That is so if the limit is 0, or if the load exceeds the capacity even with every unit and branch in service.
    """
    generators = network.generators
    island = find_islands(network, np.ones(len(network.branches.ids), bool))
    capacity_mw = network.sum_by_bus(generators.max_mw)
    has_deficit = np.bincount(island, network.buses.load_mw - capacity_mw) > 0
    is_slack = (network.buses.bus_type == SLACK) & (network.sum_by_bus(1.0 * generators.in_service) > 0)
    return is_slack & (has_deficit[island] | (capacity_mw == 0))
