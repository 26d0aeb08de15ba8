"""Rothermel's (1972) surface fire model with Albini's (1976) changes, as in Andrews (2018, RMRS-GTR-371).

``compute_fuel_bed`` evaluates the terms that depend only on fuel and moisture, ``combine_wind_and_slope`` adds wind
and slope, and ``compute_head_fire`` returns the fire behavior. The constants require lb, ft, min and Btu; wind and
results are in SI. ``sav_per_ft`` is the surface-area-to-volume ratio (sigma).
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...arrays import FloatArray, IntArray, split_indices_by_key
from ...units import METERS_PER_FOOT, SECONDS_PER_MINUTE
from ...weather.fuel_moisture import FuelMoisture, ScalarOrArray
from ..fuel_models import PARTICLE_DENSITY_LB_FT3, FuelModel, get_fuel_models
from .size_classes import IS_LIVE_CLASS, MIN_DIVISOR, SizeClasses, compute_size_classes

type Vector = tuple[ScalarOrArray, ScalarOrArray]  # east and north components

FT_MIN_PER_M_S = SECONDS_PER_MINUTE / METERS_PER_FOOT
KG_M2_PER_LB_FT2 = 4.88243
_FT_MIN_PER_MPH = 88
KW_M_PER_BTU_FT_S = 3.46147
_TOTAL_MINERAL_CONTENT = 0.0555
_EFFECTIVE_MINERAL_CONTENT = 0.01
_MINERAL_DAMPING = 0.174 * _EFFECTIVE_MINERAL_CONTENT**-0.19


class FuelBed(NamedTuple):
    """The terms of the model that depend only on fuel and moisture."""

    sav_per_ft: FloatArray  # characteristic of the whole bed
    reaction_intensity_btu_ft2_min: FloatArray
    base_spread_rate_ft_min: FloatArray  # without wind or slope
    wind_coefficient: FloatArray  # wind factor = wind_coefficient * (wind in ft/min) ** wind_exponent
    wind_exponent: FloatArray
    slope_coefficient: FloatArray  # slope factor = slope_coefficient * tan(slope) ** 2


_NON_BURNABLE_BED = (1.0, 0, 0, 1, 1, 0)  # the fields of ``FuelBed``: no reaction, and no divisor of 0


@dataclass(frozen=True)
class HeadFire:
    """Fire behavior in the direction of maximum spread."""

    spread_rate_m_min: FloatArray
    fireline_intensity_kw_m: FloatArray
    flame_length_m: FloatArray


@dataclass(frozen=True)
class WindSlopeVector:
    """The vector sum of the wind factor and the slope factor."""

    factor: FloatArray  # the magnitude, dimensionless
    east: FloatArray  # with ``north``, the unit vector of the direction of maximum spread
    north: FloatArray
    bed: FuelBed

    @property
    def effective_wind_ft_min(self) -> FloatArray:
        """The midflame wind speed that gives ``factor`` on level ground."""
        return _compute_power(self.factor / self.bed.wind_coefficient, 1 / self.bed.wind_exponent)

    def compute_heading_deg(self, fire: HeadFire) -> FloatArray:
        """Return the heading clockwise from north, in [0, 360); NaN where ``fire`` is circular or does not spread."""
        heading_deg = np.arctan2(-self.east, -self.north) * (180 / np.pi) + 180
        has_heading = (self.factor > 0) & (fire.spread_rate_m_min > 0)
        return np.where(has_heading, heading_deg * (heading_deg < 360), np.nan)


def compute_optimum_packing_ratio(sav_per_ft: FloatArray) -> FloatArray:
    """Return the packing ratio that maximizes the reaction velocity at ``sav_per_ft`` (Rothermel 1972)."""
    return 3.348 * sav_per_ft**-0.8189


def compute_reaction_velocity_per_min(sav_per_ft: FloatArray, relative_packing: FloatArray) -> FloatArray:
    """Return the optimum reaction velocity at ``sav_per_ft`` (Rothermel 1972, with the exponent of Albini 1976).

    :param relative_packing: the packing ratio divided by its optimum.
    """
    max_velocity_per_min = sav_per_ft**1.5 / (495 + 0.0594 * sav_per_ft**1.5)
    exponent = 133 * sav_per_ft**-0.7913
    return max_velocity_per_min * (relative_packing * np.exp(1 - relative_packing)) ** exponent


def compute_net_load_lb_ft2(category: SizeClasses) -> FloatArray:
    """Return the mineral-free load of ``category``, the dead or the live classes (Albini 1976)."""
    return (1 - _TOTAL_MINERAL_CONTENT) * (category.load_weights * category.load_lb_ft2).sum(axis=-1)


def compute_moisture_damping(category: SizeClasses, extinction_moisture: ScalarOrArray) -> FloatArray:
    """Return the damping coefficient of ``category``: 1 if dry, 0 from ``extinction_moisture`` on (Rothermel 1972)."""
    ratio = category.compute_weighted_mean(category.moisture) / extinction_moisture
    return np.where(ratio < 1, 1 - 2.59 * ratio + 5.11 * ratio**2 - 3.52 * ratio**3, 0)


def compute_effective_heating_number(sav_per_ft: FloatArray) -> FloatArray:
    """Return the fraction of a particle of ``sav_per_ft`` that is heated to ignition (Rothermel 1972)."""
    return np.exp(-138 / sav_per_ft)


def compute_live_extinction_moisture(dead: SizeClasses, live: SizeClasses, dead_extinction: float) -> FloatArray:
    """Return the moisture of extinction of the ``live`` classes, as a fraction (Albini 1976).

    :param dead: the dead classes of the same bed.
    :param dead_extinction: their moisture of extinction, which is also the minimum result.
    """
    fine_dead_lb_ft2 = dead.load_lb_ft2 * compute_effective_heating_number(dead.sav_per_ft)
    fine_live_lb_ft2 = (live.load_lb_ft2 * np.exp(-500 / live.sav_per_ft)).sum(axis=-1)
    dry_dead_lb_ft2 = (fine_dead_lb_ft2 * (1 - dead.moisture / dead_extinction)).sum(axis=-1)
    return np.maximum(dead_extinction, 2.9 * dry_dead_lb_ft2 / np.maximum(fine_live_lb_ft2, MIN_DIVISOR) - 0.226)


def compute_reaction_intensity_btu_ft2_min(
    model: FuelModel, classes: SizeClasses, reaction_velocity_per_min: FloatArray
) -> FloatArray:
    """Return the heat release rate of ``classes`` of ``model`` at ``reaction_velocity_per_min`` (Rothermel 1972)."""
    dead = classes[~IS_LIVE_CLASS]
    live = classes[IS_LIVE_CLASS]
    live_extinction = compute_live_extinction_moisture(dead, live, model.dead_extinction)
    dead_lb_ft2 = compute_net_load_lb_ft2(dead) * compute_moisture_damping(dead, model.dead_extinction)
    live_lb_ft2 = compute_net_load_lb_ft2(live) * compute_moisture_damping(live, live_extinction)
    return reaction_velocity_per_min * (dead_lb_ft2 + live_lb_ft2) * model.heat_btu_lb * _MINERAL_DAMPING


def compute_propagating_flux_ratio(sav_per_ft: FloatArray, packing_ratio: float) -> FloatArray:
    """Return the fraction of the reaction intensity that heats adjacent fuel (Rothermel 1972).

    ``sav_per_ft`` and ``packing_ratio`` are those of the whole bed.
    """
    return np.exp((0.792 + 0.681 * sav_per_ft**0.5) * (packing_ratio + 0.1)) / (192 + 0.2595 * sav_per_ft)


def compute_heat_sink_btu_ft3(classes: SizeClasses, packing_ratio: float) -> FloatArray:
    """Return the heat that ignites a unit volume of a bed of ``classes`` at ``packing_ratio`` (Rothermel 1972)."""
    bulk_density_lb_ft3 = packing_ratio * PARTICLE_DENSITY_LB_FT3
    preignition_heat_btu_lb = 250 + 1116 * classes.moisture
    heating_number = compute_effective_heating_number(classes.sav_per_ft)
    return bulk_density_lb_ft3 * classes.compute_weighted_mean(heating_number * preignition_heat_btu_lb)


def compute_wind_coefficient(sav_per_ft: FloatArray, relative_packing: FloatArray) -> FloatArray:
    """Return the wind factor's C * ``relative_packing`` ** -E, with C and E from ``sav_per_ft`` (Rothermel 1972)."""
    coefficient_c = 7.47 * np.exp(-0.133 * sav_per_ft**0.55)
    exponent_e = 0.715 * np.exp(-3.59e-4 * sav_per_ft)
    return coefficient_c * relative_packing**-exponent_e


def compute_wind_exponent(sav_per_ft: FloatArray) -> FloatArray:
    """Return the wind factor's exponent B at ``sav_per_ft`` (Rothermel 1972)."""
    return 0.02526 * sav_per_ft**0.54


def compute_slope_coefficient(packing_ratio: float) -> float:
    """Return the slope factor at ``packing_ratio`` on a slope of 45 degrees (Rothermel 1972)."""
    return 5.275 * packing_ratio**-0.3


def compute_fuel_bed(model: FuelModel, moisture: FuelMoisture) -> FuelBed:
    """Return the bed of ``model`` at ``moisture``. Each field has the shape of the moisture values."""
    classes = compute_size_classes(model, moisture)
    sav_per_ft = classes.compute_weighted_mean(classes.sav_per_ft)
    relative_packing = model.packing_ratio / compute_optimum_packing_ratio(sav_per_ft)
    reaction_velocity = compute_reaction_velocity_per_min(sav_per_ft, relative_packing)
    reaction_intensity = compute_reaction_intensity_btu_ft2_min(model, classes, reaction_velocity)
    heat_source = reaction_intensity * compute_propagating_flux_ratio(sav_per_ft, model.packing_ratio)
    return FuelBed(
        sav_per_ft=sav_per_ft,
        reaction_intensity_btu_ft2_min=reaction_intensity,
        base_spread_rate_ft_min=heat_source / compute_heat_sink_btu_ft3(classes, model.packing_ratio),
        wind_coefficient=compute_wind_coefficient(sav_per_ft, relative_packing),
        wind_exponent=compute_wind_exponent(sav_per_ft),
        slope_coefficient=np.full_like(sav_per_ft, compute_slope_coefficient(model.packing_ratio)),
    )


def compute_fuel_beds(fuel: IntArray, moisture: FuelMoisture) -> FuelBed:
    """Return a bed for each fuel model number in ``fuel``, shape (n,). An unknown number gets a non-burnable bed.

    :param moisture: scalars, or arrays of shape (n,).
    """
    bed_values = np.outer(_NON_BURNABLE_BED, np.ones(len(fuel)))
    moisture_values = np.array(np.broadcast_arrays(fuel, *moisture)[1:])
    for rows in split_indices_by_key(fuel):
        if model := get_fuel_models().get(int(fuel[rows[0]])):
            bed_values[:, rows] = compute_fuel_bed(model, FuelMoisture(*moisture_values[:, rows]))
    return FuelBed(*bed_values)


def compute_wind_factor(bed: FuelBed, midflame_wind_m_s: FloatArray) -> FloatArray:
    """Return the dimensionless wind factor of ``bed`` at ``midflame_wind_m_s`` (Rothermel 1972)."""
    return bed.wind_coefficient * _compute_power(midflame_wind_m_s * FT_MIN_PER_M_S, bed.wind_exponent)


def compute_wind_limit_m_s(bed: FuelBed) -> FloatArray:
    """Return the effective wind speed above which spread in ``bed`` stops increasing (Rothermel 1972)."""
    return 0.9 * bed.reaction_intensity_btu_ft2_min / FT_MIN_PER_M_S


def combine_wind_and_slope(
    bed: FuelBed, midflame_wind_m_s: FloatArray, downwind: Vector, gradient: Vector, use_wind_limit: bool
) -> WindSlopeVector:
    """Return the vector sum of the slope factor of ``bed`` and its wind factor at ``midflame_wind_m_s``, as in Behave.

    :param downwind: the unit vector of the wind.
    :param gradient: the elevation gradient, whose length is tan(slope).
    :param use_wind_limit: whether to cap the magnitude at Rothermel's wind limit.
    """
    wind_magnitude = compute_wind_factor(bed, midflame_wind_m_s)
    slope_factor_per_gradient = bed.slope_coefficient * (gradient[0] ** 2 + gradient[1] ** 2) ** 0.5
    east = wind_magnitude * downwind[0] + slope_factor_per_gradient * gradient[0]
    north = wind_magnitude * downwind[1] + slope_factor_per_gradient * gradient[1]
    magnitude = np.sqrt(east**2 + north**2)
    factor = (
        np.minimum(magnitude, compute_wind_factor(bed, compute_wind_limit_m_s(bed))) if use_wind_limit else magnitude
    )
    divisor = np.maximum(magnitude, MIN_DIVISOR)
    return WindSlopeVector(factor, east / divisor, north / divisor, bed)


def compute_opposite_direction(azimuth_deg: ScalarOrArray) -> Vector:
    """Return the unit vector opposite to ``azimuth_deg``: downwind of a wind direction, or upslope of an aspect."""
    azimuth_rad = np.radians(azimuth_deg)
    return -np.sin(azimuth_rad), -np.cos(azimuth_rad)


def compute_length_to_width(effective_wind_ft_min: FloatArray) -> FloatArray:
    """Return the fire ellipse's length-to-width ratio at ``effective_wind_ft_min`` (Anderson 1983, as in Behave).

    >>> compute_length_to_width(np.array([0, 5 * 88])).round(3)
    array([1.  , 1.59])
    """
    wind_mph = np.minimum(effective_wind_ft_min / _FT_MIN_PER_MPH, 50)
    return np.clip(0.936 * np.exp(0.1147 * wind_mph) + 0.461 * np.exp(-0.0692 * wind_mph) - 0.397, 1, 8)


def compute_fireline_intensity_btu_ft_s(bed: FuelBed, spread_rate_ft_min: FloatArray) -> FloatArray:
    """Return Byram's (1959) intensity in ``bed`` at ``spread_rate_ft_min``. The residence time is 384 / sigma min."""
    heat_btu_ft2 = bed.reaction_intensity_btu_ft2_min * 384 / bed.sav_per_ft
    return heat_btu_ft2 * spread_rate_ft_min / SECONDS_PER_MINUTE


def compute_flame_length_m(fireline_intensity_btu_ft_s: FloatArray) -> FloatArray:
    """Return Byram's (1959) flame length at ``fireline_intensity_btu_ft_s``."""
    return 0.45 * METERS_PER_FOOT * _compute_power(fireline_intensity_btu_ft_s, 0.46)


def compute_head_fire(bed: FuelBed, wind_slope_factor: FloatArray) -> HeadFire:
    """Return the head fire in ``bed``, given the combined ``wind_slope_factor``.

    >>> grass = compute_fuel_bed(get_fuel_models()[102], FuelMoisture(0.06, 0.07, 0.08, 0.6, 0.9))
    >>> compute_head_fire(grass, compute_wind_factor(grass, np.array([2.2352]))).flame_length_m.round(3)
    array([1.394])
    """
    spread_rate_ft_min = bed.base_spread_rate_ft_min * (1 + wind_slope_factor)
    intensity_btu_ft_s = compute_fireline_intensity_btu_ft_s(bed, spread_rate_ft_min)
    return HeadFire(
        spread_rate_ft_min * METERS_PER_FOOT,
        intensity_btu_ft_s * KW_M_PER_BTU_FT_S,
        compute_flame_length_m(intensity_btu_ft_s),
    )


def _compute_power(base: FloatArray, exponent: ScalarOrArray) -> FloatArray:
    """Return ``base ** exponent`` through exp and log, which numpy vectorizes on more processors than power."""
    with np.errstate(divide="ignore"):
        return np.exp(exponent * np.log(base))
