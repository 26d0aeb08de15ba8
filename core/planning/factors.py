"""Additional risk factors, each from 0 (safe) to 1 (dangerous)."""

import numpy as np

from ..arrays import FloatArray
from ..units import DAYS_PER_YEAR, SECONDS_PER_DAY
from .ranking_metrics import compute_percentile_ranks

# The radius and the half-life were selected on California's fires of 1992 to 2015.
RELIEF_RADIUS_M = 10_000.0
HALF_LIFE_YEARS = 7.0
HALF_FACTOR_RELIEF_M = 100.0  # approximately the median along California's lines
FILL_VALUES = (-99999, -32768, -32767, -9999, 32767, 65535, 99999)
_MAX_ABSOLUTE_VALUE = 1e30
_MIN_ELEVATION_M = -500
_MAX_ELEVATION_M = 9000
_SECONDS_PER_YEAR = DAYS_PER_YEAR * SECONDS_PER_DAY
_MIN_SIZE = 1e-9  # the weight of an asset of unknown size


def mask_fill_values(cells: FloatArray) -> FloatArray:
    """Return ``cells`` with NaN for the conventional nodata values, which a raster may not declare.

    >>> mask_fill_values(np.array([-9999, 0.3, -3.4e38]))
    array([nan, 0.3, nan])
    """
    return np.where(np.isin(cells, FILL_VALUES) | ~(np.abs(cells) < _MAX_ABSOLUTE_VALUE), np.nan, cells)


def compute_elevation_moments(elevation_m: FloatArray) -> list[FloatArray]:
    """Return ``elevation_m`` and its square. Negative values become 0, and those outside the range of land NaN."""
    is_valid = (elevation_m > _MIN_ELEVATION_M) & (elevation_m < _MAX_ELEVATION_M)
    elevation_m = np.maximum(np.where(is_valid, elevation_m, np.nan), 0, dtype=float)
    return [elevation_m, elevation_m**2]


def compute_relief_m(mean_m: FloatArray, mean_square_m2: FloatArray) -> FloatArray:
    """Return the standard deviation of elevation, from its ``mean_m`` and ``mean_square_m2``.

    Unlike slope, it is almost independent of the cell size.
    """
    return np.sqrt(np.maximum(mean_square_m2 - mean_m**2, 0))


def compute_terrain_factor(relief_m: FloatArray) -> FloatArray:
    """Return ``relief_m / (relief_m + 100 m)``. The formula is this project's own.

    >>> compute_terrain_factor(np.array([0.0, 100, 300]))
    array([0.  , 0.5 , 0.75])
    """
    return relief_m / (relief_m + HALF_FACTOR_RELIEF_M)


def compute_recency_weights(time_s: FloatArray, half_life_years: float) -> FloatArray:
    """Return weights that are 1 at the latest ``time_s`` and halve for every ``half_life_years`` before it.

    An event whose time is NaN gets the mean weight.
    """
    age_years = (np.nanmax(time_s) - time_s) / _SECONDS_PER_YEAR
    weights = 0.5 ** (age_years / half_life_years)
    return np.where(np.isnan(weights), np.nanmean(weights), weights)


def compute_linear_factor(values: FloatArray, low: float, high: float) -> FloatArray:
    """Return ``values`` scaled from 0 at ``low`` to 1 at ``high``, and clipped to that range.

    >>> compute_linear_factor(np.array([5.0, 30, 80]), 10, 50)
    array([0. , 0.5, 1. ])
    """
    return np.clip((values - low) / (high - low), 0, 1)


def compute_percentile_factor(values: FloatArray, size: FloatArray) -> FloatArray:
    """Return the percentile ranks of ``values``, rescaled to the range 0 to 1. NaN values remain NaN.

    :param size: the weight of each value; NaN is a negligible weight.

    >>> compute_percentile_factor(np.array([1.0, 2, 1000, np.nan]), np.ones(4)).round(2)
    array([0. , 0.5, 1. , nan])
    """
    is_valid = ~np.isnan(values)
    ranks = np.full(len(values), np.nan)
    ranks[is_valid] = compute_percentile_ranks(values[is_valid], np.nan_to_num(size[is_valid], nan=_MIN_SIZE))
    return compute_linear_factor(ranks, np.nanmin(ranks), np.nanmax(ranks))
