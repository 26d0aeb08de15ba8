"""Surface fire behavior of independent cases, whose wind direction and aspect may be unknown."""

from typing import NamedTuple

import numpy as np

from ...arrays import FloatArray, IntArray
from ...weather.fuel_moisture import FuelMoisture
from . import rothermel
from .rothermel import HeadFire


class SurfaceFireCases(NamedTuple):
    """The inputs of Rothermel's model, with one value per case."""

    fuel: IntArray  # fuel model numbers
    moisture: FuelMoisture
    midflame_wind_m_s: FloatArray
    wind_from_deg: FloatArray  # negative if unknown
    slope_tan: FloatArray
    aspect_deg: FloatArray  # negative if unknown


def compute_case_fires(cases: SurfaceFireCases, use_wind_limit: bool) -> tuple[HeadFire, FloatArray]:
    """Return the head fire of each of ``cases``, and its heading in degrees from north; NaN if that is undefined.

    Where either direction is unknown, the wind blows upslope, which is the worst case.

    :param use_wind_limit: whether to apply Rothermel's wind limit.
    """
    wind_from_deg = np.where(cases.wind_from_deg < 0, cases.aspect_deg, cases.wind_from_deg)
    aspect_deg = np.where(cases.aspect_deg < 0, cases.wind_from_deg, cases.aspect_deg)
    downwind = rothermel.compute_opposite_direction(wind_from_deg)
    upslope_east, upslope_north = rothermel.compute_opposite_direction(aspect_deg)
    gradient = (upslope_east * cases.slope_tan, upslope_north * cases.slope_tan)
    beds = rothermel.compute_fuel_beds(cases.fuel, cases.moisture)
    vector = rothermel.combine_wind_and_slope(beds, cases.midflame_wind_m_s, downwind, gradient, use_wind_limit)
    fire = rothermel.compute_head_fire(beds, vector.factor)
    return fire, np.where(aspect_deg < 0, np.nan, vector.compute_heading_deg(fire))
