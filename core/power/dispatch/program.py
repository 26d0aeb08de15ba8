"""The restricted linear program of an economic dispatch, as a HiGHS model that grows by rows and columns.

``economic_dispatch`` states the full program, and decides which rows and columns to add.
"""

from typing import Any, NamedTuple

import numpy as np
import scipy

from ...arrays import FloatArray, IntArray
from ...errors import InputError
from ...i18n import tr
from ...progress import Progress
from ..solver import create_solver, run_cancellably

FEASIBILITY_TOLERANCE = 1e-6
_DUAL_TOLERANCE_USD_MWH = 1e-3
_MIN_CANCELLABLE_COEFFICIENTS = 1_000_000  # a smaller program solves too quickly to need cancellation
_SOLVE_ATTEMPT_COUNT = 2  # a warm start, then a cold start


class ProgramSolution(NamedTuple):
    """An optimal solution of a ``DispatchProgram``. Duals are in $/MWh."""

    values_mw: FloatArray  # per column
    balance_duals: FloatArray  # per energized island
    branch_duals: FloatArray  # per monitored branch


class DispatchProgram:
    """An LP whose rows are the island balances, then the reserve, then the limits of the monitored branches.

    Every variable is in MW and has a lower bound of 0. A column is defined by what it injects at each bus, from which
    its coefficients in all present and future rows follow.

    :param balance_row: the index of each bus's balance row, shape (bus_count,).
    :param balance_count: the number of balance rows.
    :param progress: polled for cancellation.
    """

    def __init__(self, balance_row: IntArray, balance_count: int, progress: Progress) -> None:
        bus_count = len(balance_row)
        self.balance_count = balance_count
        self.injection_matrix = scipy.sparse.csc_matrix((bus_count, 0))  # MW at each bus per MW of each column
        self.column_upper_mw: FloatArray = np.empty(0)  # the caller may assign entries between solves
        self.monitored_branches: IntArray = np.empty(0, int)
        self._ptdf = np.empty((0, bus_count))  # one row per monitored branch
        self._shift_flow_mw = np.empty(0)
        self._balance_row = balance_row
        self._first_branch_row = balance_count + 1
        self._progress = progress
        # All coefficients are of order 1, so scaling is disabled.
        self._solver = create_solver(presolve="off", simplex_scale_strategy=0, small_matrix_value=1e-11)
        self._append_rows(np.zeros((self._first_branch_row, 0)))

    def add_columns(self, injection: Any, price_usd_mwh: FloatArray, upper_mw: Any, reserve_use: Any = 0) -> IntArray:
        """Add n variables, and return their column indices.

        :param injection: sparse (bus_count, n) matrix of the MW injected per MW of each variable.
        :param price_usd_mwh: objective coefficients, shape (n,).
        :param upper_mw: upper bounds, scalar or shape (n,).
        :param reserve_use: MW of reserve consumed per MW of each variable, scalar or shape (n,).
        """
        entries = injection.tocoo()
        system_rows = np.zeros((self._first_branch_row, injection.shape[1]))
        np.add.at(system_rows, (self._balance_row[entries.row], entries.col), entries.data)
        system_rows[-1] = reserve_use
        coefficients = np.vstack([system_rows, self._ptdf @ injection])
        return self._append_columns(coefficients, injection, price_usd_mwh, upper_mw)

    def add_branch_limits(
        self, branches: IntArray, ptdf: FloatArray, shift_flow_mw: FloatArray, overload_usd_mwh: float
    ) -> None:
        """Add a soft flow limit for each of n ``branches``: one row, and one overload column per direction.

        :param ptdf: their flows per MW injected at each bus, shape (n, bus_count).
        :param shift_flow_mw: their flows at zero injection, due to phase shifters.
        :param overload_usd_mwh: the penalty for flow above a limit.
        """
        self._append_rows(ptdf @ self.injection_matrix)
        self.monitored_branches = np.append(self.monitored_branches, branches)
        self._ptdf = np.vstack([self._ptdf, ptdf])
        self._shift_flow_mw = np.append(self._shift_flow_mw, shift_flow_mw)

        new_count = len(branches)
        row_count = self._first_branch_row + len(self.monitored_branches)
        slack = np.eye(row_count, new_count, new_count - row_count)  # an identity matrix in the new rows
        no_injection = scipy.sparse.csc_matrix((len(self._balance_row), 2 * new_count))
        price_usd_mwh = np.full(2 * new_count, overload_usd_mwh)
        self._append_columns(np.hstack([slack, -slack]), no_injection, price_usd_mwh, np.inf)

    def solve_restricted(
        self, base_injection_mw: FloatArray, surplus_reserve_mw: float, limit_mw: FloatArray
    ) -> ProgramSolution:
        """Return the optimum for these right-hand sides. Only bounds change, so the previous basis stays valid.

        :param base_injection_mw: each bus's net injection when all variables are 0.
        :param surplus_reserve_mw: the reserve above the requirement when all variables are 0.
        :param limit_mw: the flow limit of every branch of the network.
        """
        column_count = len(self.column_upper_mw)
        columns = np.arange(column_count, dtype=np.int32)
        self._solver.changeColsBounds(column_count, columns, np.zeros(column_count), self.column_upper_mw)

        deficit_mw = -np.bincount(self._balance_row, base_injection_mw, self.balance_count)
        base_flow_mw = self._ptdf @ base_injection_mw + self._shift_flow_mw
        monitored_limit_mw = limit_mw[self.monitored_branches]
        row_lower = np.concatenate([deficit_mw, [-np.inf], -monitored_limit_mw - base_flow_mw])
        row_upper = np.concatenate([deficit_mw, [surplus_reserve_mw], monitored_limit_mw - base_flow_mw])
        row_count = len(row_lower)
        self._solver.changeRowsBounds(row_count, np.arange(row_count, dtype=np.int32), row_lower, row_upper)

        self._run_solver(coefficient_count=row_count * column_count)
        solution = self._solver.getSolution()
        duals = np.array(solution.row_dual)
        values_mw = np.array(solution.col_value)
        return ProgramSolution(values_mw, duals[: self.balance_count], duals[self._first_branch_row :])

    def compute_nodal_prices(self, solution: ProgramSolution) -> FloatArray:
        """Return each bus's price in $/MWh at ``solution``: its island's energy price plus the congestion term."""
        return solution.balance_duals[self._balance_row] + solution.branch_duals @ self._ptdf

    def _run_solver(self, coefficient_count: int) -> None:
        solver = self._solver
        for _ in range(_SOLVE_ATTEMPT_COUNT):
            if coefficient_count < _MIN_CANCELLABLE_COEFFICIENTS:
                solver.run()
            else:
                run_cancellably(solver, self._progress)
            status = solver.getModelStatus()
            if status.name == "kOptimal" or _is_optimal_within_tolerance(solver.getInfo()):
                return
            solver.clearSolver()
        raise InputError(
            tr("The dispatch could not be solved ({name}). Look for extreme reactances or costs.", name=status.name)
        )

    def _append_columns(
        self, coefficients: FloatArray, injection: Any, price_usd_mwh: FloatArray, upper_mw: Any
    ) -> IntArray:
        first_column = len(self.column_upper_mw)
        count = len(price_usd_mwh)
        matrix = scipy.sparse.csc_matrix(coefficients)
        zeros = np.zeros(count)  # ``solve_restricted`` sets the bounds
        self._solver.addCols(count, price_usd_mwh, zeros, zeros, matrix.nnz, matrix.indptr, matrix.indices, matrix.data)
        self.injection_matrix = scipy.sparse.hstack([self.injection_matrix, injection], format="csc")
        self.column_upper_mw = np.append(self.column_upper_mw, zeros + upper_mw)
        return np.arange(first_column, first_column + count)

    def _append_rows(self, coefficients: FloatArray) -> None:
        matrix = scipy.sparse.csr_matrix(coefficients)
        zeros = np.zeros(len(coefficients))  # ``solve_restricted`` sets the bounds
        self._solver.addRows(len(zeros), zeros, zeros, matrix.nnz, matrix.indptr, matrix.indices, matrix.data)


def _is_optimal_within_tolerance(info: Any) -> bool:
    """Return whether to accept a solution. HiGHS can stop early on costs as close as the tie-breaking perturbations."""
    is_feasible = info.valid and info.max_primal_infeasibility <= FEASIBILITY_TOLERANCE
    return is_feasible and info.max_dual_infeasibility <= _DUAL_TOLERANCE_USD_MWH
