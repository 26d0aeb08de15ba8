"""Forecast errors that are correlated across groups and in time.

Each group has its own distribution of errors. A Gaussian copula joins them, and each normal score follows a
first-order autoregression.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy

from ...arrays import BoolArray, FloatArray, IntArray
from ...progress import SILENT, Progress
from ...units import SECONDS_PER_HOUR
from ..dispatch.settings import STEP_S

MIN_HISTORY_HOURS = 48
_NORMAL_SCORES = np.linspace(-4.5, 4.5, 181)
_DEFAULT_CORRELATION_TIME_S = 3 * SECONDS_PER_HOUR


@dataclass(frozen=True)
class ErrorModel:
    """The joint distribution of the groups' relative forecast errors. ``Series`` defines the groups."""

    quantiles: FloatArray  # the error at each of _NORMAL_SCORES, shape (group_count, score_count)
    correlation: FloatArray  # of the normal scores, shape (group_count, group_count)
    autocorrelation: FloatArray  # of each group's normal score, at a lag of one step
    is_fitted: BoolArray  # per group; False if its distribution is assumed

    @classmethod
    def from_deviations(cls, kind: IntArray, deviation: FloatArray, zone_correlation: float) -> Self:
        """Return a model of normal errors with each group's standard ``deviation``.

        Groups of the same ``kind`` have the correlation ``zone_correlation``, and other groups are independent.
        """
        correlation = np.where(np.eye(len(kind)), 1, zone_correlation * (kind[:, None] == kind))
        autocorrelation = np.full(len(kind), np.exp(-STEP_S / _DEFAULT_CORRELATION_TIME_S))
        return cls(np.outer(deviation, _NORMAL_SCORES), correlation, autocorrelation, np.zeros(len(kind), bool))

    def fit_history(self, times_s: FloatArray, errors: FloatArray) -> "ErrorModel":
        """Return a model fitted to past errors. A group with fewer than ``MIN_HISTORY_HOURS`` is unchanged.

        :param times_s: ascending times, shape (time_count,).
        :param errors: shape (time_count, group_count); NaN if unknown.
        """
        hour_counts = [len(np.unique(times_s[~np.isnan(column)] // SECONDS_PER_HOUR)) for column in errors.T]
        is_fitted = np.array(hour_counts) >= MIN_HISTORY_HOURS
        quantiles = self.quantiles.copy()
        autocorrelation = self.autocorrelation.copy()
        scores = np.full(errors.shape, np.nan)

        # The lag is one hour, since measurement noise biases the autocorrelation of adjacent steps downward.
        lagged_rows = np.searchsorted(times_s, times_s + SECONDS_PER_HOUR).clip(max=len(times_s) - 1)
        lag_s = np.median(times_s[lagged_rows] - times_s) if is_fitted.any() else SECONDS_PER_HOUR
        paired_rows = np.flatnonzero(times_s[lagged_rows] - times_s == lag_s)
        for group in np.flatnonzero(is_fitted):
            is_valid = ~np.isnan(errors[:, group])
            group_errors = errors[is_valid, group]
            sorted_errors = np.sort(group_errors)
            quantiles[group] = np.quantile(sorted_errors, scipy.special.ndtr(_NORMAL_SCORES))
            midranks = sum(np.searchsorted(sorted_errors, group_errors, side) for side in ("left", "right")) / 2
            scores[is_valid, group] = scipy.special.ndtri(midranks / len(sorted_errors))
            score_pairs = np.column_stack([scores[paired_rows, group], scores[lagged_rows[paired_rows], group]])
            lag_correlation = _compute_correlations(score_pairs)[0, 1]
            autocorrelation[group] = np.clip(lag_correlation, 0.01, 0.999) ** (STEP_S / lag_s)
        correlation = np.where(np.outer(is_fitted, is_fitted), _compute_correlations(scores), self.correlation)
        return ErrorModel(quantiles, correlation, autocorrelation, is_fitted)

    def sample_errors(
        self,
        scenario_count: int,
        step_count: int,
        seed: int,
        last_error: FloatArray,
        age_s: FloatArray,
        progress: Progress = SILENT,
    ) -> FloatArray:
        """Return error paths sampled with ``seed``, of shape (``scenario_count``, ``step_count``, group_count).

        :param last_error: each group's latest observed error, on which the paths are conditioned; NaN if unknown.
        :param age_s: the time from that observation to the first step.
        """
        rng = np.random.default_rng(seed)
        group_count = len(self.autocorrelation)
        shape = (scenario_count, group_count)
        last_score = np.array([_compute_normal_score(*pair) for pair in zip(last_error, self.quantiles, strict=True)])
        initial_correlation = np.where(np.isnan(last_score), 0, self.autocorrelation ** np.nan_to_num(age_s / STEP_S))
        initial_matrix = self._compute_innovation_matrix(initial_correlation)
        score = initial_correlation * np.nan_to_num(last_score) + rng.normal(size=shape) @ initial_matrix

        innovation_matrix = self._compute_innovation_matrix(self.autocorrelation)
        errors = np.empty((scenario_count, step_count, group_count), np.float32)
        for step in progress.iter_items(range(step_count)):
            for group, quantiles in enumerate(self.quantiles):
                errors[:, step, group] = np.interp(score[:, group], _NORMAL_SCORES, quantiles)
            score = self.autocorrelation * score + rng.normal(size=shape) @ innovation_matrix
        return errors

    def summarize_group(self, group: int) -> list[float]:
        """Return the 5th, 50th and 95th error percentiles of ``group``, and its autocorrelation over one hour."""
        percentiles = np.interp(scipy.special.ndtri([0.05, 0.5, 0.95]), _NORMAL_SCORES, self.quantiles[group])
        return [*percentiles, self.autocorrelation[group] ** (SECONDS_PER_HOUR / STEP_S)]

    def _compute_innovation_matrix(self, autocorrelation: FloatArray) -> FloatArray:
        """Return the map from independent normals to innovations that preserve the scores' variance and correlation."""
        eigenvalues, eigenvectors = np.linalg.eigh(self.correlation * (1 - np.outer(autocorrelation, autocorrelation)))
        # Pairwise correlation estimates need not be positive semidefinite.
        square_root = eigenvectors * np.sqrt(eigenvalues.clip(0)) @ eigenvectors.T
        return square_root * np.sqrt(1 - autocorrelation**2) / np.maximum(np.linalg.norm(square_root, axis=0), 1e-12)


def _compute_normal_score(error: float, quantiles: FloatArray) -> float:
    """Return the normal score of ``error``, averaging over tied ``quantiles``; NaN if it is undefined."""
    if np.isnan(error) or not np.ptp(quantiles):
        return np.nan
    unique_quantiles, inverse = np.unique(quantiles, return_inverse=True)
    return float(np.interp(error, unique_quantiles, np.bincount(inverse, _NORMAL_SCORES) / np.bincount(inverse)))


def _compute_correlations(scores: FloatArray) -> FloatArray:
    """Return the correlation matrix of the zero-mean columns of ``scores``, omitting NaN pairwise."""
    is_valid = (~np.isnan(scores)).astype(float)
    filled = np.nan_to_num(scores)
    square_sums = (filled**2).T @ is_valid
    norms = np.maximum(np.sqrt(square_sums * square_sums.T), 1e-12)
    return np.where(np.eye(scores.shape[1]), 1, filled.T @ filled / norms)
