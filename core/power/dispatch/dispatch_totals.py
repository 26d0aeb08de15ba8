"""System-wide totals of an economic dispatch."""

from typing import NamedTuple

from .economic_dispatch import Dispatch


class DispatchTotals(NamedTuple):
    """Sums over all generators, buses or branches."""

    cost_usd_h: float
    shed_mw: float
    cut_off_mw: float  # the part of ``shed_mw`` at buses that are disconnected from every generator
    reserve_shortfall_mw: float
    overload_mw: float
    spill_mw: float


def compute_dispatch_totals(dispatch: Dispatch, required_reserve_mw: float) -> DispatchTotals:
    """Return the totals of ``dispatch``, with its shortfall from ``required_reserve_mw``."""
    return DispatchTotals(
        cost_usd_h=dispatch.cost_usd_h.sum(),
        shed_mw=dispatch.shed_mw.sum(),
        cut_off_mw=dispatch.shed_mw[~dispatch.is_energized].sum(),
        reserve_shortfall_mw=max(required_reserve_mw - dispatch.reserve_mw.sum(), 0),
        overload_mw=dispatch.overload_mw.sum(),
        spill_mw=dispatch.spill_mw.sum(),
    )
