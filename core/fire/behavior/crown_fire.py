"""Crown fire (Van Wagner 1977; Cruz, Alexander and Wakimoto 2005), and the minimum rate of spread in dry wind.

``wind_kmh`` is the open wind at 10 m, and ``dead_moisture`` is the 1 h fuel moisture as a fraction.
"""

from typing import NamedTuple, Self

import numpy as np

from ...arrays import FloatArray, IntArray
from ...units import KM_PER_MILE, METERS_PER_KM, MINUTES_PER_HOUR, SECONDS_PER_MINUTE
from ...weather.fuel_moisture import ScalarOrArray
from ..fuel_models import DEVELOPED_FUEL

ASSUMED_BASE_HEIGHT_M = 2.0
ASSUMED_BULK_DENSITY_KG_M3 = 0.1
M_MIN_PER_KMH = METERS_PER_KM / MINUTES_PER_HOUR
_FOLIAR_MOISTURE = 0.9
_MIN_COVER = 0.4001  # above 40 %, with a margin for float32 rounding
_CRITICAL_MASS_FLOW_KG_M2_MIN = 3
_HEAT_OF_COMBUSTION_KJ_KG = 18_608

# The minimum rate of spread as a fraction of the wind speed, indexed by fuel model number.
_WIND_FRACTION_BY_FUEL = np.zeros(256, np.float32)
_WIND_FRACTION_BY_FUEL[np.r_[4:8, 10, 121:125, 141:150, 161:166]] = 0.1  # shrub, and timber with an understory
_WIND_FRACTION_BY_FUEL[DEVELOPED_FUEL] = 0.02


class CrownFuel(NamedTuple):
    """The terms of the crown fire model that depend only on the canopy. All have one shape."""

    critical_intensity_kw_m: FloatArray  # infinite where the canopy cannot carry fire
    bulk_density_kg_m3: FloatArray
    load_kg_m2: FloatArray

    @classmethod
    def from_canopy(
        cls,
        cover: FloatArray,
        height_m: FloatArray,
        base_height_m: FloatArray,
        bulk_density_kg_m3: FloatArray,
        foliar_moisture: ScalarOrArray = _FOLIAR_MOISTURE,
    ) -> Self:
        """Return the crown fuel of a canopy of ``height_m``, ``base_height_m`` and ``bulk_density_kg_m3``.

        :param cover: canopy cover as a fraction; NaN is open ground.
        :param foliar_moisture: as a fraction of dry mass.
        """
        can_crown = (cover > _MIN_COVER) & (bulk_density_kg_m3 > 0) & (height_m > 0)
        critical_intensity_kw_m = compute_critical_intensity_kw_m(base_height_m, foliar_moisture)
        return cls(
            critical_intensity_kw_m=np.where(can_crown, critical_intensity_kw_m, np.inf),
            bulk_density_kg_m3=bulk_density_kg_m3,
            load_kg_m2=bulk_density_kg_m3 * np.maximum(height_m - base_height_m, 0),
        )


def compute_critical_intensity_kw_m(base_height_m: FloatArray, foliar_moisture: ScalarOrArray) -> FloatArray:
    """Return the surface intensity that ignites crowns at ``base_height_m`` and the fraction ``foliar_moisture``."""
    return (0.01 * base_height_m * (460 + 2600 * foliar_moisture)) ** 1.5


def compute_crown_rate_m_min(
    wind_kmh: ScalarOrArray, bulk_density_kg_m3: FloatArray, dead_moisture: ScalarOrArray
) -> FloatArray:
    """Return the rate of an active or passive crown fire at ``wind_kmh`` and ``dead_moisture`` (Cruz et al. 2005).

    :param bulk_density_kg_m3: of the canopy.
    """
    active_rate_m_min = 11.02 * wind_kmh**0.9 * bulk_density_kg_m3**0.19 * np.exp(-17 * dead_moisture)
    active_criterion = active_rate_m_min * bulk_density_kg_m3 / _CRITICAL_MASS_FLOW_KG_M2_MIN
    return np.where(active_criterion > 1, active_rate_m_min, active_rate_m_min * np.exp(-active_criterion))


def compute_crown_intensity_kw_m(spread_rate_m_min: FloatArray, load_kg_m2: FloatArray) -> FloatArray:
    """Return Byram's intensity of a canopy of ``load_kg_m2`` at ``spread_rate_m_min``, without the surface fire."""
    return spread_rate_m_min * load_kg_m2 * (_HEAT_OF_COMBUSTION_KJ_KG / SECONDS_PER_MINUTE)


def compute_crown_length_to_width(wind_kmh: ScalarOrArray) -> FloatArray:
    """Return the length-to-width ratio of a crown fire's ellipse at ``wind_kmh`` (Rothermel 1991)."""
    wind_at_20_ft_mph = wind_kmh / 1.15 / KM_PER_MILE
    return np.minimum(1 + 0.125 * wind_at_20_ft_mph, 8)


def compute_minimum_rate_m_min(fuel: IntArray, wind_kmh: ScalarOrArray, dead_moisture: float) -> FloatArray:
    """Return the minimum head rate in the fuel model numbers ``fuel`` at ``wind_kmh`` and ``dead_moisture``.

    Wildfires in forest and shrubland advance at about 10 % of the wind speed, above 30 km/h and below 7 % moisture
    (Cruz and Alexander 2019). The ramps from 15 km/h and 12 %, and the 2 % in developed land, have no published basis.

    >>> compute_minimum_rate_m_min(np.array([145, 91, 102]), 60, 0.05).round(1).tolist()
    [100.0, 20.0, 0.0]
    """
    wind_weight = np.clip((wind_kmh - 15) / 15, 0, 1)
    dryness_weight = min(max((0.12 - dead_moisture) / 0.05, 0), 1)
    wind_m_min = np.asarray(wind_weight * wind_kmh * (dryness_weight * M_MIN_PER_KMH), np.float32)
    return _WIND_FRACTION_BY_FUEL.take(fuel, mode="clip") * wind_m_min
