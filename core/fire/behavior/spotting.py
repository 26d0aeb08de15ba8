"""Spotting: how many embers a cell emits, and how far they travel."""

from typing import NamedTuple

import numpy as np

from ...arrays import FloatArray, IntArray
from ...weather.fuel_moisture import ScalarOrArray

_MIN_INTENSITY_KW_M = 1000
_EMBERS_PER_HA = 0.2
_VARIANCE_TO_MEAN_M = 425
_IS_GRASS = np.isin(np.arange(256), np.r_[1, 3, 101:110])  # indexed by fuel model number


class LognormalDistance(NamedTuple):
    """The mean and the standard deviation of the natural logarithm of a distance in meters."""

    log_mean: FloatArray
    log_sd: FloatArray


def compute_spotting_distance(intensity_kw_m: FloatArray, wind_at_20_ft_m_s: ScalarOrArray) -> LognormalDistance:
    """Return the distribution of an ember's distance at a positive ``intensity_kw_m`` and ``wind_at_20_ft_m_s``.

    The form is ELMFIRE's, with the constants of the example in the documentation of pyretechnics.
    """
    mean_m = 10 * intensity_kw_m**0.3 * wind_at_20_ft_m_s**0.55
    log_variance = np.log1p(_VARIANCE_TO_MEAN_M / mean_m)
    return LognormalDistance(np.log(mean_m) - log_variance / 2, np.sqrt(log_variance))


def compute_ignition_probability(temperature_c: ScalarOrArray, dead_moisture: ScalarOrArray) -> FloatArray:
    """Return the probability that an ember ignites fuel at ``temperature_c`` (Schroeder 1969).

    :param dead_moisture: the 1 h fuel moisture, as a fraction.
    """
    dry_heat_cal_g = 144.512 - 0.266 * temperature_c - 0.00058 * temperature_c**2
    water_heat_cal_g = (640 - temperature_c) * dead_moisture + 18.54 * (1 - np.exp(-15.1 * dead_moisture))
    heat_margin_cal_g = np.maximum(400 - dry_heat_cal_g - water_heat_cal_g, 0)
    return np.minimum(9.6e-7 * (heat_margin_cal_g / 10) ** 4.3, 1)


def compute_mean_ember_count(cell_area_ha: float, temperature_c: float, dead_moisture: float) -> float:
    """Return the expected number of spot fires from an ember source of ``cell_area_ha``; it has no published basis.

    ``temperature_c`` and ``dead_moisture`` are as in ``compute_ignition_probability``.
    """
    return _EMBERS_PER_HA * cell_area_ha * float(compute_ignition_probability(temperature_c, dead_moisture))


def compute_lofting_intensity_kw_m(fuel: IntArray, intensity_kw_m: FloatArray) -> FloatArray:
    """Return ``intensity_kw_m`` where the fuel model numbers ``fuel`` emit embers at that intensity, else 0."""
    return np.where((intensity_kw_m > _MIN_INTENSITY_KW_M) & ~_IS_GRASS.take(fuel), intensity_kw_m, 0)
