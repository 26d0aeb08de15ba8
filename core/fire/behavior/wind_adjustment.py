"""The wind adjustment factor: the midflame wind speed divided by that at 20 ft (Albini and Baughman 1979)."""

import numpy as np

from ...arrays import FloatArray
from ...units import METERS_PER_FOOT

M_S_AT_20_FT_PER_KMH_AT_10_M = 1 / 3.6 / 1.15
_MIN_CROWN_FILL = 0.05
_MIN_CANOPY_HEIGHT_FT = 6


def compute_unsheltered_adjustment(bed_depth_ft: FloatArray) -> FloatArray:
    """Return the wind adjustment factor of a fuel bed of depth ``bed_depth_ft`` without a canopy.

    >>> compute_unsheltered_adjustment(np.array([1.0])).round(3)
    array([0.362])
    """
    return 1.83 / _compute_log_profile(bed_depth_ft)


def compute_sheltered_adjustment(
    cover: FloatArray, height_m: FloatArray, crown_ratio: FloatArray | float = np.pi / 4
) -> FloatArray:
    """Return the wind adjustment factor under a canopy; NaN where the canopy is unknown, too sparse or too low.

    :param cover: canopy cover, as a fraction.
    :param height_m: canopy height.
    :param crown_ratio: crown length divided by tree height. The default gives Behave's crown fill for an unknown ratio.
    """
    crown_fill = cover * crown_ratio / 3
    height_ft = height_m / METERS_PER_FOOT
    is_sheltered = (crown_fill >= _MIN_CROWN_FILL) & (height_ft >= _MIN_CANOPY_HEIGHT_FT)
    height_ft = np.where(is_sheltered, height_ft, np.nan)
    return 0.555 / (np.sqrt(crown_fill * height_ft) * _compute_log_profile(height_ft))


def _compute_log_profile(height_ft: FloatArray) -> FloatArray:
    """Return the logarithmic wind profile at 20 ft above vegetation of height ``height_ft``."""
    return np.log((20 + 0.36 * height_ft) / (0.13 * height_ft))
