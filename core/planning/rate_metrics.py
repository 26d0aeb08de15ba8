"""Metrics of how well a rate ranks events per unit of exposure, such as ignitions per km or per day."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import FloatArray, IntArray, find_unique_pairs
from ..geo.geodesy import EqualAreaPlane
from ..progress import SILENT, Progress
from .exposure import Exposure
from .ranking_metrics import RankingMetrics, compute_auc, compute_percentile_ranks, evaluate_scores

QUANTILE_COUNT = 5
_EVENT_WEIGHT_FRACTION = 1e-12  # of the total exposure
_MAX_UNLOCATED_BLOCK_COUNT = 1000


def evaluate_rates(
    scores: Sequence[FloatArray],
    counts: FloatArray,
    exposure: FloatArray,
    block: IntArray,
    draw_count: int,
    seed: int,
    progress: Progress = SILENT,
) -> list[RankingMetrics]:
    """Return the metrics of each of ``scores``, which have one value per row.

    The AUC is the probability that a random event outranks a random unit of exposure, so a constant scores 0.5.

    :param counts: the events of each row; not all 0.
    :param exposure: the km or days of each row.
    :param block: each row's bootstrap block, numbered from 0.
    :param draw_count: the number of bootstrap draws.
    :param seed: of the draws, which are the same for every score.
    """
    # An event is a sample of negligible size, so the top fifth is that of the exposure alone.
    event_rows = np.flatnonzero(counts)
    event_weight = counts[event_rows] * (_EVENT_WEIGHT_FRACTION * exposure.sum() / counts.sum())
    row = np.r_[np.arange(len(counts)), event_rows]
    samples = Exposure(
        lonlat=np.full((len(row), 2), np.nan),
        row=row,
        weight=np.r_[exposure, event_weight],
        is_exposed=np.arange(len(row)) >= len(counts),
        sole_fire=np.full(len(row), -1),
        row_count=len(counts),
    )
    return evaluate_scores([score[row] for score in scores], samples, block[row], draw_count, seed, progress)


def compute_occurrence_auc(score: FloatArray, counts: FloatArray) -> float:
    """Return the AUC of ``score`` for whether a row's ``counts`` is above 0; NaN if that is so for all rows.

    >>> compute_occurrence_auc(np.array([3.0, 2, 1]), np.array([0.0, 5, 0]))
    0.5
    """
    level = np.unique(-score, return_inverse=True)[1]
    return float(compute_auc(np.bincount(level, counts > 0), np.bincount(level, counts == 0)))


def assign_blocks(lonlat: FloatArray, side_km: float) -> IntArray:
    """Return the bootstrap block of each row: its square of ``side_km``, or by its index if ``lonlat`` is NaN."""
    is_located = ~np.isnan(lonlat[:, 0])
    block = np.empty(len(lonlat), int)
    block_count = 0
    if is_located.any():
        xy_km = EqualAreaPlane.from_locations(lonlat[is_located]).project(lonlat[is_located])
        block[is_located] = find_unique_pairs(np.floor(xy_km / side_km)).inverse
        block_count = block[is_located].max() + 1
    block[~is_located] = block_count + np.arange(np.count_nonzero(~is_located)) % _MAX_UNLOCATED_BLOCK_COUNT
    return block


class QuantileRates(NamedTuple):
    """Totals for each occupied fifth of the exposure, by ascending score."""

    exposure: FloatArray
    event_count: FloatArray
    mean_score: FloatArray


def compute_quantile_rates(score: FloatArray, counts: FloatArray, exposure: FloatArray) -> QuantileRates:
    """Return the ``exposure``, the ``counts`` and the mean ``score`` in each fifth of the exposure by ``score``."""
    quantile = (compute_percentile_ranks(score, exposure) * QUANTILE_COUNT).astype(int)
    quantile = np.unique(np.minimum(quantile, QUANTILE_COUNT - 1), return_inverse=True)[1]
    quantile_exposure = np.bincount(quantile, exposure)
    mean_score = np.bincount(quantile, score * exposure) / quantile_exposure
    return QuantileRates(quantile_exposure, np.bincount(quantile, counts), mean_score)
