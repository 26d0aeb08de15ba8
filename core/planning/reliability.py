"""Predicted and observed burning, by band of the predicted rate."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..arrays import BoolArray, FloatArray

_RATE_EDGES = (0, 0.0005, 0.002, 0.005, 0.01, 0.02, np.inf)  # per year


class ReliabilityBand(NamedTuple):
    """The locations whose predicted rate per year is at least ``min_rate`` and under ``max_rate``."""

    min_rate: float
    max_rate: float
    weight_fraction: float  # of all locations that have a rate
    predicted_fraction: float  # of the band's weight that burns in the period
    observed_fraction: float


def compute_reliability(
    rate: FloatArray, weight: FloatArray, is_burned: BoolArray, year_count: float
) -> list[ReliabilityBand]:
    """Return the bands that have any weight, by ascending rate.

    :param rate: each location's predicted burn rate per year; NaN if unknown.
    :param weight: the km of line, or the number of assets, that each location represents.
    :param is_burned: whether it was inside a perimeter in the period.
    :param year_count: the length of the period.
    """
    total_weight = weight[~np.isnan(rate)].sum()
    bands = []
    for min_rate, max_rate in pairwise(_RATE_EDGES):
        rows = (rate >= min_rate) & (rate < max_rate)
        if band_weight := weight[rows].sum():
            predicted = np.average(-np.expm1(-year_count * rate[rows]), weights=weight[rows])
            observed = np.average(is_burned[rows], weights=weight[rows])
            fractions = map(float, (band_weight / total_weight, predicted, observed))
            bands.append(ReliabilityBand(min_rate, max_rate, *fractions))
    return bands
