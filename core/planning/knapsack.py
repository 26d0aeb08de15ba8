"""The optimal set of changes to a hardening plan, as a binary program that HiGHS solves."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import scipy

from ..arrays import FloatArray, IntArray
from ..dependencies import require_module
from ..i18n import tr
from ..progress import Progress

PURPOSE = tr("Planning hardening")  # names the task in the error for a missing library
_DIVISOR_QUANTILES = (0, 0.02, 0.1, 0.3)
# HiGHS's tolerances are absolute, so costs and gains are scaled to this maximum, whatever the user's units.
_SCALED_MAXIMUM = 1000
_SOLVER_OPTIONS = {
    "output_flag": False,
    "presolve": "off",  # reduced-cost fixing has already reduced the problem, and presolve is slow on a dense row
    "mip_rel_gap": 0.0,
    "mip_feasibility_tolerance": 1e-9,
}


@dataclass(frozen=True)
class PlanChanges:
    """Candidate changes to a plan. Each replaces the measure of one segment."""

    segment: IntArray
    measure: IntArray  # the new measure
    old_cost: FloatArray
    new_cost: FloatArray
    gain: FloatArray  # the increase in risk removed
    reduced_cost: FloatArray  # the extra cost at the budget's shadow price, minus the gain

    def __len__(self) -> int:
        return len(self.segment)

    def __getitem__(self, rows: slice) -> PlanChanges:
        return PlanChanges(*(values[rows] for values in vars(self).values()))


def _build_constraints(changes: PlanChanges, budget_slack: float) -> tuple[scipy.sparse.csc_matrix, FloatArray]:
    """Return the constraint matrix and its upper bounds: one change per segment, the budget, and rounding cuts.

    Segments of nearly equal length leave a remainder of the budget that no plan can use, which branch and bound is
    slow to prove. Dividing the costs and the budget by a small cost and rounding down (a Chvátal-Gomory cut) states it.
    """
    _, first_changes, segment_index = np.unique(changes.segment, return_index=True, return_inverse=True)
    costs = np.r_[changes.old_cost, changes.new_cost]
    cost_unit = costs.max() / _SCALED_MAXIMUM

    divisors = np.maximum(np.quantile(costs[costs > 0], _DIVISOR_QUANTILES, method="lower"), cost_unit)
    divisors = np.unique(divisors)[:, None] * (1 - 1e-9)  # a cost equal to a divisor must not round down to 0
    old_multiples = changes.old_cost // divisors
    new_multiples = changes.new_cost // divisors
    available_budget = budget_slack + changes.old_cost[first_changes].sum()
    cut_bounds = available_budget // divisors[:, 0] - old_multiples[:, first_changes].sum(axis=1)

    cost_rows = np.vstack([(changes.new_cost - changes.old_cost) / cost_unit, new_multiples - old_multiples])
    segment_rows = scipy.sparse.csc_matrix((np.ones(len(changes)), (segment_index, np.arange(len(changes)))))
    upper_bounds = np.r_[np.ones(len(first_changes)), budget_slack / cost_unit, cut_bounds]
    return scipy.sparse.vstack([segment_rows, cost_rows], "csc"), upper_bounds


def select_changes(
    changes: PlanChanges, budget_slack: float, limits: dict[str, float], progress: Progress
) -> tuple[IntArray, float]:
    """Return the indices of the ``changes`` with the largest total gain, and an upper bound on that gain.

    :param budget_slack: the maximum increase in cost.
    :param limits: HiGHS options that end the search. ``mip_abs_gap`` is required, in units of risk.
    """
    highspy = require_module("highspy", PURPOSE)
    matrix, upper_bounds = _build_constraints(changes, budget_slack)
    gain_unit = np.abs(changes.gain).max() / _SCALED_MAXIMUM or 1

    model = highspy.HighsLp()
    model.num_row_, model.num_col_ = matrix.shape
    model.col_cost_ = -changes.gain / gain_unit
    model.col_lower_ = np.zeros(len(changes))
    model.col_upper_ = np.ones(len(changes))
    model.row_lower_ = np.full(len(upper_bounds), -np.inf)
    model.row_upper_ = upper_bounds
    model.a_matrix_.start_ = matrix.indptr
    model.a_matrix_.index_ = matrix.indices
    model.a_matrix_.value_ = matrix.data
    model.integrality_ = [highspy.HighsVarType.kInteger] * len(changes)

    solver = highspy.Highs()
    options = _SOLVER_OPTIONS | limits | {"mip_abs_gap": limits["mip_abs_gap"] / gain_unit}
    for name, value in options.items():
        solver.setOptionValue(name, value)
    solver.passModel(model)
    solver.cbMipInterrupt.subscribe(lambda event: event.interrupt(progress.is_cancelled()))
    solver.run()
    progress.raise_if_cancelled()
    solution = solver.getSolution()
    selected = np.flatnonzero(np.array(solution.col_value) > 0.5) if solution.value_valid else np.empty(0, int)
    return selected, -solver.getInfo().mip_dual_bound * gain_unit
