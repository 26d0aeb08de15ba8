"""Shutoff plans for a target of load served, and the load that a plan de-energizes."""

import numpy as np

from ...arrays import FloatArray
from ...errors import InputError
from ...i18n import tr
from ...progress import SILENT, Progress
from .optimization import ShutoffOptimizer, ShutoffPlan

_LOAD_TOLERANCE_MW = 1e-4
_MIN_LOAD_MW = 1e-9  # prevents division by zero


def plan_for_load_target(
    shutoff: ShutoffOptimizer,
    serve_pct: float | None,
    rule_plans: list[ShutoffPlan],
    time_limit_s: float,
    progress: Progress = SILENT,
) -> ShutoffPlan:
    """Return the plan of minimum risk for ``shutoff`` that serves ``serve_pct`` of the load, within ``time_limit_s``.

    :param serve_pct: None means the load that is served when no branch is opened.
    :param rule_plans: the plans of the threshold rule, which start the search. The first opens no branch.
    :raises InputError: if none of ``rule_plans`` serves that much.
    """
    total_load_mw = shutoff.load_mw.sum()
    max_served_mw = max(plan.served_mw.sum() for plan in rule_plans)
    target_mw = rule_plans[0].served_mw.sum() if serve_pct is None else total_load_mw * serve_pct / 100
    if target_mw > max_served_mw + _LOAD_TOLERANCE_MW:
        raise InputError(
            tr(
                "Only {share:.2%} of the load can be served at all. Lower SERVE_PCT.",
                share=max_served_mw / total_load_mw,
            )
        )
    return shutoff.minimize_risk(min(target_mw, max_served_mw), time_limit_s, rule_plans, progress)


def compute_deenergized_fraction(shutoff: ShutoffOptimizer, plan: ShutoffPlan) -> FloatArray:
    """Return the fraction of each bus's load in ``shutoff`` that ``plan`` does not serve; 0 for a bus without load."""
    return (shutoff.load_mw - plan.served_mw) / np.maximum(shutoff.load_mw, _MIN_LOAD_MW)
