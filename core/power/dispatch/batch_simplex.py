"""A bounded dual simplex method that solves many linear programs (LPs) at once.

The LPs share their matrix and costs, and differ in their right-hand sides and upper bounds::

    minimize cost @ x  subject to  matrix @ x = right_side,  0 <= x <= upper

Every variable is boxed, so any basis is dual feasible once each nonbasic variable is at the bound that the sign of its
reduced cost selects. Each LP therefore restarts from its last basis after any change of bounds, rows or columns.

Sources: the leaving row follows the dual steepest edge rule (Forrest and Goldfarb, 1992), and the entering column the
bound flipping ratio test (Koberstein, "The dual simplex method", 2005).
"""

from dataclasses import dataclass, fields
from typing import NamedTuple, Self

import numpy as np
import scipy

from ...arrays import BoolArray, FloatArray, IntArray
from ...progress import Progress

_PRIMAL_TOLERANCE = 1e-7
_RESIDUAL_TOLERANCE = 1e-6
_DUAL_TOLERANCE = 1e-9
_MAX_BASIC_REDUCED_COST = 1e-7  # above it, rounding errors have accumulated in the inverse
_OPTIMALITY_TOLERANCE = 1e-5
_MIN_PIVOT = 1e-8
_MIN_DUAL_SLACK = 1e-13
_BREAKPOINT_COUNT = 64  # the most bounds that one iteration flips
_MAX_ITERATIONS = 1000


class BatchSolution(NamedTuple):
    """One row per LP. The other arrays are meaningless where ``is_optimal`` is False."""

    values: FloatArray  # per column
    duals: FloatArray  # per row
    is_optimal: BoolArray


@dataclass
class _Iterates:
    """The state of the LPs that are not yet optimal, one along the first axis of each array."""

    index: IntArray  # in the arguments of ``_run_iterations``
    basis: IntArray  # the basic column of each row
    inverse: FloatArray  # of the basis matrix
    basic_values: FloatArray
    direction: FloatArray  # in which each variable can move: 1 up, -1 down, 0 if it is basic or fixed
    reduced_cost: FloatArray

    def select_rows(self, is_selected: BoolArray) -> Self:
        return type(self)(*(getattr(self, field.name)[is_selected] for field in fields(self)))


class BatchSimplex:
    """The shared matrix and costs of ``lp_count`` LPs, and the basis of each. It starts with no rows or columns.

    :param progress: polled for cancellation.
    """

    def __init__(self, lp_count: int, progress: Progress) -> None:
        self.matrix = np.empty((0, 0))
        self.cost = np.empty(0)
        self._basis = np.empty((lp_count, 0), int)
        self._inverse = np.empty((lp_count, 0, 0))
        self._progress = progress

    def add_columns(self, coefficients: FloatArray, cost: FloatArray) -> IntArray:
        """Add n variables with ``coefficients`` of shape (row_count, n) and ``cost``, and return their indices."""
        self.matrix = np.hstack([self.matrix, coefficients])
        self.cost = np.append(self.cost, cost)
        return np.arange(len(self.cost) - len(cost), len(self.cost))

    def add_rows(self, coefficients: FloatArray) -> IntArray:
        """Add n rows with ``coefficients`` of shape (n, column_count), and return their new, basic slack columns."""
        old_count = len(self.matrix)
        new_count = len(coefficients)
        identity = np.eye(old_count + new_count)
        inverse = np.tile(identity, (len(self._basis), 1, 1))
        inverse[:, :old_count, :old_count] = self._inverse
        inverse[:, old_count:, :old_count] = -coefficients.T[self._basis].transpose(0, 2, 1) @ self._inverse
        self._inverse = inverse
        self.matrix = np.vstack([self.matrix, coefficients])
        slack_columns = self.add_columns(identity[:, old_count:], np.zeros(new_count))
        self._basis = np.hstack([self._basis, np.tile(slack_columns, (len(self._basis), 1))])
        return slack_columns

    def select_lps(self, lps: IntArray) -> None:
        """Replace the LPs by those with the indices ``lps``. A repeated index copies its basis."""
        self._basis = self._basis[lps]
        self._inverse = self._inverse[lps]

    def solve_lps(self, lps: IntArray, right_side: FloatArray, upper: FloatArray) -> BatchSolution:
        """Return the optima of the LPs with the indices ``lps``.

        :param right_side: shape (len(lps), row_count).
        :param upper: finite upper bounds, shape (len(lps), column_count).
        """
        is_used = upper.any(axis=0)
        is_used[self._basis[lps]] = True
        columns = np.flatnonzero(is_used)
        matrix = self.matrix[:, columns]
        cost = self.cost[columns]
        upper = upper.take(columns, axis=1)
        basis = (np.cumsum(is_used) - 1)[self._basis[lps]]
        inverse = self._inverse[lps]
        rows = np.arange(len(lps))[:, None]

        reduced_cost = cost - _compute_duals(cost, basis, inverse) @ matrix
        has_drifted = np.abs(reduced_cost[rows, basis]).max(axis=1) > _MAX_BASIC_REDUCED_COST
        if has_drifted.any():
            inverse[has_drifted] = np.linalg.pinv(matrix.T[basis[has_drifted]].transpose(0, 2, 1))
            reduced_cost = cost - _compute_duals(cost, basis, inverse) @ matrix
        direction = (1.0 - 2.0 * (reduced_cost < -_DUAL_TOLERANCE)) * (upper > 0)
        direction[rows, basis] = 0
        basic_values = _multiply_each(inverse, right_side - (upper * (direction < 0)) @ matrix.T)

        result = _Iterates(np.arange(len(lps)), basis, inverse, basic_values, direction, reduced_cost)
        is_optimal = _run_iterations(result, matrix, upper, self._progress)
        self._basis[lps] = columns[basis]
        self._inverse[lps] = inverse

        # The solution is verified against the matrix, since the iterations accumulate rounding errors.
        duals = _compute_duals(cost, basis, inverse)
        reduced_cost = cost - duals @ matrix
        is_optimal &= (reduced_cost * direction).min(axis=1) >= -_OPTIMALITY_TOLERANCE
        is_optimal &= np.abs(reduced_cost[rows, basis]).max(axis=1) <= _OPTIMALITY_TOLERANCE
        used_values = upper * (direction < 0)
        used_values[rows, basis] = basic_values
        is_optimal &= np.abs(used_values @ matrix.T - right_side).max(axis=1) <= _RESIDUAL_TOLERANCE
        values = np.zeros((len(lps), len(self.cost)))
        values[:, columns] = used_values
        return BatchSolution(values, duals, is_optimal)


def _multiply_each(matrices: FloatArray, vectors: FloatArray) -> FloatArray:
    return (matrices @ vectors[:, :, None])[:, :, 0]


def _compute_duals(cost: FloatArray, basis: IntArray, inverse: FloatArray) -> FloatArray:
    return (cost[basis][:, None, :] @ inverse)[:, 0]


def _find_largest(values: FloatArray, count: int) -> IntArray:
    """Return the indices of the ``count`` largest ``values`` of each row, in descending order, overwriting ``values``.

    Each index replaces the lowest bits of its value, since a partition is several times faster than an argpartition.
    Non-negative floats have the same order as their bits.
    """
    column_count = values.shape[1]
    index_mask = (1 << column_count.bit_length()) - 1
    keys = values.view(np.int64)
    keys &= ~index_mask
    keys |= np.arange(column_count)
    keys.partition(-count, axis=1)
    return np.sort(keys[:, -count:], axis=1)[:, ::-1] & index_mask


def _run_iterations(result: _Iterates, matrix: FloatArray, upper: FloatArray, progress: Progress) -> BoolArray:
    """Pivot until the LPs are primal feasible, and return which are. Their final state is written to ``result``."""
    is_optimal = np.zeros(len(upper), bool)
    has_pivot = np.ones(len(upper), bool)
    column_vectors = np.ascontiguousarray(matrix.T)
    state = result
    for _ in range(_MAX_ITERATIONS):
        progress.raise_if_cancelled()
        violation = np.maximum(-state.basic_values, state.basic_values - upper[state.index[:, None], state.basis])
        is_feasible = violation.max(axis=1) <= _PRIMAL_TOLERANCE
        is_active = has_pivot & ~is_feasible
        if state is result or not is_active.all():
            is_finished = has_pivot & is_feasible
            finished = state.index[is_finished]
            is_optimal[finished] = True
            result.basis[finished] = state.basis[is_finished]
            result.inverse[finished] = state.inverse[is_finished]
            result.basic_values[finished] = state.basic_values[is_finished]
            result.direction[finished] = state.direction[is_finished]
            if not is_active.any():
                break
            state = state.select_rows(is_active)
            violation = violation[is_active]
        has_pivot = _pivot(state, violation, matrix, column_vectors, upper)
    return is_optimal


def _pivot(
    state: _Iterates, violation: FloatArray, matrix: FloatArray, column_vectors: FloatArray, upper: FloatArray
) -> BoolArray:
    """Do one iteration of each LP in ``state``, and return whether each had an entering column."""
    lps = np.arange(len(violation))
    rows = lps[:, None]

    # The leaving row.
    edge_weight = np.einsum("lij,lij->li", state.inverse, state.inverse)
    leaving_row = np.argmax(violation**2 * (violation > _PRIMAL_TOLERANCE) / edge_weight, axis=1)
    leaving = state.basis[lps, leaving_row]
    leaving_sign = np.sign(state.basic_values[lps, leaving_row])  # 1 if it leaves at its upper bound
    inverse_row = state.inverse[lps, leaving_row]
    pivot_row = (inverse_row * leaving_sign[:, None]) @ matrix

    # The ratio test: the variables whose reduced costs reach 0 first are flipped while the row remains violated.
    rate = pivot_row * state.direction
    rate *= rate > _MIN_PIVOT
    priority = np.abs(state.reduced_cost)
    priority += _MIN_DUAL_SLACK
    np.divide(rate, priority, out=priority)
    breakpoint_count = min(_BREAKPOINT_COUNT, priority.shape[1])
    breakpoints = _find_largest(priority, breakpoint_count)
    breakpoint_rate = rate[rows, breakpoints]
    breakpoint_range = upper[state.index[:, None], breakpoints]
    is_passed = np.cumsum(breakpoint_rate * breakpoint_range, axis=1) < violation[lps, leaving_row][:, None]
    eligible_count = np.count_nonzero(breakpoint_rate, axis=1)
    has_pivot = eligible_count > 0
    flip_count = np.minimum(is_passed.sum(axis=1), eligible_count - 1)
    entering = breakpoints[lps, flip_count]

    # The bound flips.
    flip_lps, flip_ranks = np.nonzero(np.arange(breakpoint_count) < flip_count[:, None])
    flipped = breakpoints[flip_lps, flip_ranks]
    change = breakpoint_range[flip_lps, flip_ranks] * state.direction[flip_lps, flipped]
    state.direction[flip_lps, flipped] *= -1
    row_starts = np.append(0, np.cumsum(flip_count.clip(0)))
    changes = scipy.sparse.csr_matrix((change, flipped, row_starts), state.direction.shape)
    state.basic_values -= _multiply_each(state.inverse, changes @ column_vectors)

    # The change of basis.
    entering_column = _multiply_each(state.inverse, column_vectors[entering])
    pivot = np.where(has_pivot, entering_column[lps, leaving_row], 1)
    leaving_upper = upper[state.index, leaving]
    primal_step = (state.basic_values[lps, leaving_row] - leaving_upper * (leaving_sign > 0)) / pivot
    entering_value = upper[state.index, entering] * (state.direction[lps, entering] < 0)
    state.basic_values -= primal_step[:, None] * entering_column
    state.basic_values[lps, leaving_row] = entering_value + primal_step
    pivot_row *= (state.reduced_cost[lps, entering] * leaving_sign / pivot)[:, None]
    state.reduced_cost -= pivot_row
    state.direction[lps, entering] = 0
    state.direction[lps, leaving] = -leaving_sign * (leaving_upper > 0)
    state.basis[lps, leaving_row] = entering
    entering_column[lps, leaving_row] -= 1
    state.inverse -= np.einsum("li,lj->lij", entering_column, inverse_row / pivot[:, None])
    return has_pivot
