"""The restricted linear program of ``economic_dispatch`` for many scenarios of one topology, on a ``BatchSimplex``."""

from typing import Any

import numpy as np
import scipy

from ...arrays import FloatArray, IntArray
from ...progress import Progress
from .batch_simplex import BatchSimplex

_UNBOUNDED_MW = 1e6  # the simplex needs finite bounds


class BatchProgram:
    """Equality rows for the reserve, then for the island balances, then for the monitored branches.

    A *source* is a pattern of bus injections. Each variable adds to the level of one source, from which its
    coefficients in all present and future rows follow. Every row has a slack column, and a penalized column for a
    violation in either direction, so the program is always feasible.

    :param sources: sparse (bus_count, source_count) CSC matrix of the MW injected per unit of level.
    :param progress: polled for cancellation.
    """

    def __init__(self, sources: Any, progress: Progress) -> None:
        self.simplex = BatchSimplex(1, progress)
        self.sources = sources
        self.bus_coefficients = np.empty((0, sources.shape[0]))  # of each row, per MW injected at each bus
        self.column_upper_mw: FloatArray = np.empty(0)  # 0 where the bound depends on the scenario
        self._source_coefficients = np.empty((0, sources.shape[1]))
        self._column_to_source = scipy.sparse.csc_matrix((sources.shape[1], 0))
        self._row_upper_mw: FloatArray = np.empty(0)
        self._violation_columns = np.empty((2, 0), int)

    def add_rows(
        self, bus_coefficients: FloatArray, upper_mw: FloatArray, range_mw: FloatArray, penalty_usd_mwh: float
    ) -> None:
        """Add n rows ``upper_mw - range_mw <= bus_coefficients @ injection <= upper_mw``.

        :param bus_coefficients: shape (n, bus_count).
        :param penalty_usd_mwh: the price of a violation.
        """
        count = len(bus_coefficients)
        source_coefficients = bus_coefficients @ self.sources
        self.bus_coefficients = np.vstack([self.bus_coefficients, bus_coefficients])
        self._source_coefficients = np.vstack([self._source_coefficients, source_coefficients])
        self._row_upper_mw = np.append(self._row_upper_mw, upper_mw)
        slack_columns = self.simplex.add_rows(source_coefficients @ self._column_to_source)
        slack = self.simplex.matrix[:, slack_columns]
        columns = self.simplex.add_columns(np.hstack([slack, -slack]), np.full(2 * count, penalty_usd_mwh))
        self._violation_columns = np.hstack([self._violation_columns, columns.reshape(2, -1)])
        self.column_upper_mw = np.concatenate(
            [self.column_upper_mw, np.minimum(range_mw, _UNBOUNDED_MW), np.full(2 * count, _UNBOUNDED_MW)]
        )
        self._column_to_source.resize(self.sources.shape[1], len(self.column_upper_mw))

    def add_sources(self, injection: Any) -> IntArray:
        """Add the columns of the sparse (bus_count, n) matrix ``injection`` as sources, and return their indices."""
        first_source = self.sources.shape[1]
        self.sources = scipy.sparse.hstack([self.sources, injection], format="csc")
        self._source_coefficients = np.hstack([self._source_coefficients, self.bus_coefficients @ injection])
        self._column_to_source.resize(self.sources.shape[1], len(self.column_upper_mw))
        return np.arange(first_source, self.sources.shape[1])

    def add_columns(
        self, source: IntArray, price_usd_mwh: FloatArray, upper_mw: Any = 0, reserve_use: Any = 0
    ) -> IntArray:
        """Add n variables, and return their column indices.

        :param source: the index of the source to which each adds, shape (n,).
        :param price_usd_mwh: objective coefficients, shape (n,).
        :param upper_mw: upper bounds, scalar or shape (n,).
        :param reserve_use: MW of reserve consumed per MW of each variable, scalar or shape (n,).
        """
        count = len(source)
        coefficients = self._source_coefficients[:, source]
        coefficients[0] = reserve_use
        incidence = scipy.sparse.csc_matrix(
            (np.ones(count), source, np.arange(count + 1)), (self.sources.shape[1], count)
        )
        self._column_to_source = scipy.sparse.hstack([self._column_to_source, incidence], format="csc")
        self.column_upper_mw = np.append(self.column_upper_mw, np.zeros(count) + upper_mw)
        return self.simplex.add_columns(coefficients, price_usd_mwh)

    def compute_right_sides_mw(self, base_levels: FloatArray, surplus_reserve_mw: FloatArray) -> FloatArray:
        """Return the right-hand sides, shape (scenario_count, row_count).

        :param base_levels: the levels of the first n sources when all variables are 0, shape (scenario_count, n).
        :param surplus_reserve_mw: each scenario's reserve above the requirement when all variables are 0.
        """
        right_side_mw = self._row_upper_mw - base_levels @ self._source_coefficients[:, : base_levels.shape[1]].T
        right_side_mw[:, 0] = surplus_reserve_mw
        return right_side_mw

    def compute_levels(self, base_levels: FloatArray, values_mw: FloatArray) -> FloatArray:
        """Return each scenario's source levels: ``base_levels`` plus the variables ``values_mw``."""
        levels = np.ascontiguousarray(values_mw @ self._column_to_source.T)
        levels[:, : base_levels.shape[1]] += base_levels
        return levels

    def compute_violations_mw(self, values_mw: FloatArray) -> FloatArray:
        """Return the violation of each row at ``values_mw``, shape (scenario_count, row_count)."""
        return values_mw[:, self._violation_columns].sum(axis=1)
