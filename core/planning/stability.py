"""Sensitivity of each asset's rank to random variation of the factor weights."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray, IntArray, divide_or_nan
from ..parallel.thread_pool import map_in_threads
from ..progress import SILENT, Progress
from ..risk.score import Scores, compute_fire_term, compute_scores
from ..risk.weights import PROXIMITY
from .ranking_metrics import compute_top_membership

_TAIL_FRACTION = 0.05
_STABLE_PROBABILITY = 0.9
_SCORE_DECIMALS = 9  # as in ``core.risk.score``


@dataclass(frozen=True)
class RankRanges:
    """The distribution of each asset's rank over the draws."""

    best_rank: IntArray  # 5th percentile
    worst_rank: IntArray  # 95th percentile
    top_probability: FloatArray  # of being in the top fifth by size


@dataclass(frozen=True)
class StabilityAnalysis:
    """The result of ``analyze_stability``. Arrays by asset cover only the scored assets."""

    rows: IntArray  # the indices of the scored assets
    rank: IntArray  # under the given weights
    ranges: RankRanges
    stable_fraction: float  # of the top fifth by size, which remains there in 90 % of the draws
    weight_draws: FloatArray  # shape (draws, factors)

    @property
    def median_range(self) -> float:
        """The median difference between the worst and the best rank."""
        return float(np.median(self.ranges.worst_rank - self.ranges.best_rank))

    @property
    def weight_percentiles(self) -> FloatArray:
        """The 5th and 95th percentiles of the normalized weights, shape (2, factors)."""
        return np.percentile(self.weight_draws / self.weight_draws.sum(axis=1, keepdims=True), [5, 95], axis=0)


def sample_weights(weights: FloatArray, spread: float, draw_count: int, seed: int) -> FloatArray:
    """Return ``weights`` times log-uniform multipliers from 1 / ``spread`` to ``spread``, drawn with ``seed``.

    The shape is (``draw_count``, factors).
    """
    return weights * spread ** np.random.default_rng(seed).uniform(-1, 1, (draw_count, len(weights)))


def rank_assets(risk: FloatArray, size: FloatArray) -> tuple[IntArray, FloatArray]:
    """Return each asset's rank by ``risk``, and its fraction in the top fifth by ``size``. Ties get equal values.

    >>> rank_assets(np.array([0.1, 0.9, 0.9]), np.array([8.0, 1, 1]))
    (array([3, 1, 1], dtype=int32), array([0., 1., 1.]))
    """
    order = np.argsort(-risk)
    tie_starts = np.flatnonzero(np.diff(risk[order], prepend=np.inf))
    tie_counts = np.diff(tie_starts, append=len(risk))
    rank = np.empty(len(risk), np.int32)
    rank[order] = np.repeat(tie_starts + 1, tie_counts)
    top_membership = np.empty(len(risk))
    top_membership[order] = np.repeat(compute_top_membership(np.add.reduceat(size[order], tie_starts)), tie_counts)
    return rank, top_membership


def compute_rank_ranges(
    factors: FloatArray,
    size: FloatArray,
    weight_draws: FloatArray,
    progress: Progress = SILENT,
    proximity_index: int | None = None,
) -> RankRanges:
    """Return the range of each asset's rank under ``weight_draws``, of shape (draws, factors).

    :param factors: shape (assets, factors); NaN is unknown, and each asset needs one known factor.
    :param size: each asset's weight in the top fifth.
    :param proximity_index: the column of f_prox under the standard rule; None for the weighted mean.
    """
    values = np.nan_to_num(factors.T).copy()
    is_valid = (~np.isnan(factors.T)).astype(float, order="C")

    def rank_draw(weights: FloatArray) -> tuple[IntArray, FloatArray]:
        weighted_sum = np.einsum("f,fn->n", weights, values)
        valid_weight = np.einsum("f,fn->n", weights, is_valid)
        risk = weighted_sum / valid_weight
        if proximity_index is not None:
            proximity = values[proximity_index]
            fire_weight = weights[proximity_index] * is_valid[proximity_index]
            base_risk = np.nan_to_num(divide_or_nan(weighted_sum - fire_weight * proximity, valid_weight - fire_weight))
            fire_term = compute_fire_term(proximity, fire_weight / valid_weight)
            risk = fire_term + (1 - fire_term) * base_risk
        return rank_assets(risk.round(_SCORE_DECIMALS), size)

    # The percentiles need only the two tails of each asset's ranks, so the buffer is a fifth of the size of all ranks.
    # When it is full, it is sorted and the middle is discarded.
    tail_count = int(_TAIL_FRACTION * len(weight_draws)) + 1
    rank_buffer = np.empty((len(size), 4 * tail_count), np.int32)
    used_count = 0
    top_count = np.zeros(len(size))
    for rank, top_membership in map_in_threads(rank_draw, progress.iter_items(list(weight_draws))):
        if used_count == rank_buffer.shape[1]:
            rank_buffer.sort()
            rank_buffer[:, tail_count : 2 * tail_count] = rank_buffer[:, -tail_count:]
            used_count = 2 * tail_count
        rank_buffer[:, used_count] = rank
        used_count += 1
        top_count += top_membership
    rank_buffer[:, :used_count].sort()
    return RankRanges(
        best_rank=rank_buffer[:, tail_count - 1].copy(),
        worst_rank=rank_buffer[:, used_count - tail_count].copy(),
        top_probability=top_count / len(weight_draws),
    )


def analyze_stability(
    factors: Mapping[str, FloatArray],
    scores: Scores,
    size: FloatArray,
    spread: float,
    draw_count: int,
    seed: int,
    progress: Progress = SILENT,
) -> StabilityAnalysis:
    """Return the stability of the ranks of ``scores``, which were computed from ``factors``.

    :param size: each asset's weight in the top fifth; NaN is 0.
    :param spread: the maximum ratio by which a weight is multiplied or divided.
    :param draw_count: the number of sets of weights, which are drawn with ``seed``.
    """
    rows = np.flatnonzero(~np.isnan(scores.risk))
    factor_matrix = np.column_stack([factors[name][rows] for name in scores.weights])
    size = np.nan_to_num(size[rows])
    weight_draws = sample_weights(np.array(list(scores.weights.values())), spread, draw_count, seed)
    has_fire_term = scores.method == "standard" and PROXIMITY in scores.weights
    proximity_index = list(scores.weights).index(PROXIMITY) if has_fire_term else None
    ranges = compute_rank_ranges(factor_matrix, size, weight_draws, progress, proximity_index)
    rank, top_membership = rank_assets(scores.risk[rows], size)
    is_stable = ranges.top_probability >= _STABLE_PROBABILITY * top_membership
    stable_fraction = np.average(is_stable, weights=top_membership * size)
    return StabilityAnalysis(rows, rank, ranges, stable_fraction, weight_draws)


def infer_scoring_method(factors: Mapping[str, FloatArray], weights: Mapping[str, float], risk: FloatArray) -> str:
    """Return "standard" or "published", whichever scores ``factors`` and ``weights`` closer to ``risk``."""

    def compute_error(method: str) -> float:
        return np.nansum(np.abs(compute_scores(factors, weights, method).risk - risk))

    return min(("standard", "published"), key=compute_error)
