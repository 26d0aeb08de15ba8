"""Metrics of how well a score ranks the assets that later fires exposed, with block bootstrap intervals.

A level is one distinct value of the score. The metrics are computed from the exposed and the unexposed weight at each
level, in descending order along the last axis. Ties count half, so no result depends on the order of the rows.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import scipy

from ..arrays import BoolArray, FloatArray, IntArray, divide_or_nan
from ..progress import SILENT, Progress
from .exposure import Exposure

TOP_FRACTION = 0.2
BLOCK_KM = 50.0  # well above 20 km, the distance over which one fire can expose two samples
_BOOTSTRAP_LEVEL_COUNT = 500  # binning into this many levels changes a resampled AUC by less than 0.001
_DRAW_BATCH_SIZE = 200


def compute_auc(exposed: FloatArray, unexposed: FloatArray) -> FloatArray:
    """Return the ROC AUC: the probability that a unit of ``exposed`` weight outranks a unit of ``unexposed`` weight.

    >>> float(compute_auc(np.array([1.0, 1, 0]), np.array([0.0, 1, 1])))
    0.875
    """
    exposed_above = np.cumsum(exposed, axis=-1) - exposed / 2
    return divide_or_nan((unexposed * exposed_above).sum(axis=-1), exposed.sum(axis=-1) * unexposed.sum(axis=-1))


def compute_top_membership(weight: FloatArray) -> FloatArray:
    """Return the fraction of each level's ``weight`` that is in the top ``TOP_FRACTION`` of the total.

    >>> compute_top_membership(np.array([1.0, 4, 5]))
    array([1.  , 0.25, 0.  ])
    """
    weight_above = np.cumsum(weight, axis=-1) - weight
    remaining_weight = TOP_FRACTION * weight.sum(axis=-1, keepdims=True) - weight_above
    return np.clip(remaining_weight, 0, weight) / np.maximum(weight, np.finfo(float).tiny)


def compute_top_capture(exposed: FloatArray, unexposed: FloatArray) -> FloatArray:
    """Return the fraction of ``exposed`` in the top ``TOP_FRACTION`` of ``exposed`` plus ``unexposed``."""
    return divide_or_nan((exposed * compute_top_membership(exposed + unexposed)).sum(axis=-1), exposed.sum(axis=-1))


def _assign_levels(score: FloatArray) -> IntArray:
    """Return the dense rank of each ``score``, with 0 for the maximum."""
    return np.unique(-score, return_inverse=True)[1]


def compute_percentile_ranks(score: FloatArray, weight: FloatArray) -> FloatArray:
    """Return for each ``score`` the fraction of the total ``weight`` with a lower score. Ties count half.

    >>> compute_percentile_ranks(np.array([5.0, 1, 5]), np.array([1.0, 2, 1]))
    array([0.75, 0.25, 0.75])
    """
    level = _assign_levels(score)
    level_weight = np.bincount(level, weight)
    fraction_above = (np.cumsum(level_weight) - level_weight / 2) / level_weight.sum()
    return 1 - fraction_above[level]


def select_top_ranked(score: FloatArray, weight: FloatArray) -> BoolArray:
    """Return whether each ``score`` is in the top ``TOP_FRACTION`` by ``weight``."""
    return compute_percentile_ranks(score, weight) > 1 - TOP_FRACTION


class Estimate(NamedTuple):
    """A value with its 95 % bootstrap interval."""

    value: float
    low: float
    high: float

    @classmethod
    def from_draws(cls, value: float, draws: FloatArray) -> Self:
        """Return ``value`` with the percentile interval of ``draws``.

        A draw with only one class is NaN, and is ignored. The limits are NaN if all draws are.
        """
        valid_draws = draws[~np.isnan(draws)]
        if not len(valid_draws):
            return cls(value, np.nan, np.nan)
        low, high = np.percentile(valid_draws, [2.5, 97.5])
        return cls(value, low, high)


@dataclass(frozen=True)
class RankingMetrics:
    """The metrics of one score."""

    exposed_by_level: FloatArray
    unexposed_by_level: FloatArray
    auc_draws: FloatArray  # one value per bootstrap draw
    top_capture_draws: FloatArray

    @property
    def auc(self) -> Estimate:
        value = compute_auc(self.exposed_by_level, self.unexposed_by_level)
        return Estimate.from_draws(float(value), self.auc_draws)

    @property
    def top_capture(self) -> Estimate:
        value = compute_top_capture(self.exposed_by_level, self.unexposed_by_level)
        return Estimate.from_draws(float(value), self.top_capture_draws)

    def compute_auc_gain(self, baseline: Self) -> Estimate:
        """Return the AUC minus that of ``baseline``. The draws are paired, so both must come from the same seed."""
        return Estimate.from_draws(self.auc.value - baseline.auc.value, self.auc_draws - baseline.auc_draws)

    def compute_roc_curve(self, selected_fraction: FloatArray) -> tuple[FloatArray, FloatArray]:
        """Return the false and the true positive rates when the top ``selected_fraction`` of the weight is selected."""
        exposed = np.r_[0, np.cumsum(self.exposed_by_level)]
        unexposed = np.r_[0, np.cumsum(self.unexposed_by_level)]
        total = exposed + unexposed
        level_fraction = total / total[-1]
        false_positive_rate = np.interp(selected_fraction, level_fraction, unexposed / unexposed[-1])
        true_positive_rate = np.interp(selected_fraction, level_fraction, exposed / exposed[-1])
        return false_positive_rate, true_positive_rate


def evaluate_scores(
    scores: Sequence[FloatArray],
    exposure: Exposure,
    block: IntArray,
    draw_count: int,
    seed: int,
    progress: Progress = SILENT,
) -> list[RankingMetrics]:
    """Return the metrics of each of ``scores``, which have one value per sample of ``exposure``.

    :param block: each sample's block. Whole blocks are resampled, because exposure is spatially correlated.
    :param draw_count: the number of bootstrap draws.
    :param seed: of the draws, which are the same for every score.
    """
    block_count = block.max() + 1
    class_weights = (exposure.weight * exposure.is_exposed, exposure.weight * ~exposure.is_exposed)
    results = []
    for score in progress.iter_items(scores):
        level = _assign_levels(score)
        exposed, unexposed = (np.bincount(level, weight) for weight in class_weights)
        level_weight = exposed + unexposed
        fraction_above = (np.cumsum(level_weight) - level_weight / 2) / level_weight.sum()
        level_bin = (fraction_above * _BOOTSTRAP_LEVEL_COUNT).astype(int)[level]
        block_tables = [scipy.sparse.csr_matrix((weight, (block, level_bin))) for weight in class_weights]

        rng = np.random.default_rng(seed)
        batches = []
        for batch in progress.create_silent().iter_chunks(draw_count, _DRAW_BATCH_SIZE):
            multiplicity = rng.multinomial(block_count, [1 / block_count] * block_count, batch.stop - batch.start)
            resampled = [multiplicity @ table for table in block_tables]
            batches.append((compute_auc(*resampled), compute_top_capture(*resampled)))
        auc_draws, top_capture_draws = np.hstack(batches)
        results.append(RankingMetrics(exposed, unexposed, auc_draws, top_capture_draws))
    return results


class FireInfluence(NamedTuple):
    """The effect of omitting each fire, with one entry per fire."""

    sole_weight: FloatArray  # the weight that no other fire exposes
    auc_without: FloatArray  # NaN if nothing would be exposed

    def rank_fires(self, auc: float) -> IntArray:
        """Return the indices of the fires that have any sole weight, by descending absolute change of ``auc``."""
        change = np.abs(np.nan_to_num(self.auc_without - auc, nan=1))
        order = np.argsort(-change, kind="stable")
        return order[self.sole_weight[order] > 0]


def compute_fire_influence(score: FloatArray, exposure: Exposure, fire_count: int) -> FireInfluence:
    """Return the leave-one-out AUC for each of ``fire_count`` fires, given the ``score`` of each ``exposure`` sample.

    By the Mann-Whitney identity, the AUC depends only on the rank sum of the exposed samples, so one sort suffices.
    """
    total_weight = exposure.weight.sum()
    weighted_rank = exposure.weight * compute_percentile_ranks(score, exposure.weight) * total_weight
    has_sole_fire = exposure.sole_fire >= 0
    fire = exposure.sole_fire[has_sole_fire]
    sole_weight = np.bincount(fire, exposure.weight[has_sole_fire], fire_count)
    sole_rank_sum = np.bincount(fire, weighted_rank[has_sole_fire], fire_count)

    has_other_exposure = sole_weight < exposure.exposed_weight.sum() * (1 - 1e-9)
    positive_weight = (exposure.weight[exposure.is_exposed].sum() - sole_weight) * has_other_exposure
    rank_sum = weighted_rank[exposure.is_exposed].sum() - sole_rank_sum
    u_statistic = rank_sum - positive_weight**2 / 2
    return FireInfluence(sole_weight, divide_or_nan(u_statistic, positive_weight * (total_weight - positive_weight)))
