"""Heat transfer from a flame and its burning bed to the particles ahead of them, in SI units.

Flame length, flame tilt and gas temperature are regressions of the Missoula Fire Sciences Laboratory. Their
combination is not a published model. Arrays of particles have shape (distance_count, bed_count).
"""

from typing import NamedTuple

import numpy as np

from ...arrays import FloatArray
from .fuel_beds import Beds

AMBIENT_K = 300.0
_FLAME_K = 1100.0
_STEFAN_BOLTZMANN_W_M2_K4 = 5.67e-8
_BLACK_FLAME_W_M2 = _STEFAN_BOLTZMANN_W_M2_K4 * _FLAME_K**4
_COMBUSTION_HEAT_KJ_KG = 17400.0
_GRAVITY_M_S2 = 9.81
_MIN_GAS_SPEED_M_S = 0.01
_GAS_HEAT_J_M3 = 353 * 1100  # density times specific heat times temperature
_AIR_VISCOSITY_M2_S = 5.2e-5  # at a film temperature of 600 K
_AIR_CONDUCTIVITY_W_M_K = 0.045  # likewise
_RADIANT_LOSS_W_M2_K = 13.9  # linearized for a particle at 500 K
_MAX_TILT_RAD = 1.4
_MAX_EXPONENT = 30  # exp(-30) is negligible, and smaller results are slow to compute


class FittedConstants(NamedTuple):
    """The constants that ``python -m benchmarks.fire_fit`` fits to every second wind-tunnel fire."""

    gas_entry: float = 0.0608  # the speed in m/s at which gas enters the bed when it passes over at 1 m/s
    flame_radiation: float = 0.504  # the fraction of a black flame's radiation that arrives
    bed_radiation: float = 0.285  # the same for the burning bed
    turbulence: float = 3.0  # convection to a particle, divided by that to a cylinder in laminar flow


DEFAULT_CONSTANTS = FittedConstants()


class Flame(NamedTuple):
    """The current flame of each bed."""

    length_m: FloatArray
    zone_depth_m: FloatArray
    wind_m_s: FloatArray  # including the gust


def compute_residence_time_s(diameter_m: FloatArray) -> FloatArray:
    """Return the flaming time of a particle of ``diameter_m`` (Anderson 1969)."""
    return 75591 * diameter_m / 4


def compute_intensity_kw_m(burning_load_kg_m: FloatArray, diameter_m: FloatArray) -> FloatArray:
    """Return the fireline intensity of ``burning_load_kg_m``, per meter of front, in particles of ``diameter_m``."""
    return _COMBUSTION_HEAT_KJ_KG * burning_load_kg_m / compute_residence_time_s(diameter_m)


def compute_flame_length_m(intensity_kw_m: FloatArray, zone_depth_m: FloatArray) -> FloatArray:
    """Return the flame length at ``intensity_kw_m`` and ``zone_depth_m`` (Missoula regression).

    >>> compute_flame_length_m(np.array([85.176]), np.array([0.1524])).round(3)
    array([0.443])
    """
    return 0.0105 * intensity_kw_m**0.774 / zone_depth_m**0.161


def _compute_wind_tilt_rad(flame: Flame) -> FloatArray:
    """Return the flame's angle from the vertical due to wind (Missoula regression)."""
    return np.arctan(1.4 * flame.wind_m_s / np.sqrt(_GRAVITY_M_S2 * flame.length_m))


def compute_gas_temperature_k(
    distance_m: FloatArray, flame: Flame, slope_rad: FloatArray, width_m: FloatArray
) -> FloatArray:
    """Return the gas temperature ``distance_m`` ahead of ``flame``, in a bed of ``slope_rad`` and ``width_m``.

    This is the Missoula regression. Its data end at flames of 0.6 m, so its ratios and its result are clipped.
    """
    slope_term = np.sin(2 * slope_rad) ** 2
    wind_term = np.sin(_compute_wind_tilt_rad(flame))
    depth_to_width = np.minimum(flame.zone_depth_m / width_m, 1)
    depth_to_length = np.minimum(flame.zone_depth_m / flame.length_m, 10)
    intercept = (
        4.447662
        + 1.610607 * slope_term
        + 1.488254 * wind_term
        - 0.52375 * depth_to_width
        - 0.08213 * depth_to_length
        - 0.66479 * slope_term * wind_term
    )
    exponent = -0.67645 - 0.52542 * slope_term - 0.35344 * wind_term + 0.134261 * depth_to_width
    temperature_c = np.exp(intercept + exponent * np.log(distance_m / flame.length_m))
    return np.clip(temperature_c + 273.15, AMBIENT_K, _FLAME_K)


def compute_heating(
    beds: Beds,
    density_kg_m3: FloatArray,
    flame: Flame,
    distance_m: FloatArray,
    shielding_m: FloatArray,
    igniting_m: FloatArray,
    constants: FittedConstants,
) -> tuple[FloatArray, FloatArray]:
    """Return the gain (W/kg) and the loss coefficient (W/kg/K) of the particles of ``beds`` ahead of ``flame``.

    A particle's net heating is the gain minus the loss coefficient times its temperature above ambient.

    :param density_kg_m3: of the particles.
    :param distance_m: from the flame's front to the center of each cell.
    :param shielding_m: the minimum length of unburned fuel in between, during the time step.
    :param igniting_m: the length of fuel that ignites in the time step, over which the bed's radiation is averaged.
    :param constants: the fitted constants.
    """
    slope_rad = np.radians(beds.slope_deg)
    surface_m2_kg = 4 / (beds.diameter_m * density_kg_m3)
    area_index = surface_m2_kg * beds.load_kg_m2  # particle surface per unit of ground
    extinction_per_m = area_index / beds.depth_m / 4
    opacity_m2_kg = -np.expm1(-area_index / 4) / beds.load_kg_m2

    # Radiation from the flame, a tilted sheet of finite width.
    tilt_rad = np.minimum(_compute_wind_tilt_rad(flame) + slope_rad, _MAX_TILT_RAD)
    tip_tangent = (distance_m - flame.length_m * np.sin(tilt_rad)) / (flame.length_m * np.cos(tilt_rad))
    flame_emissivity = -np.expm1(-0.6 * np.minimum(flame.zone_depth_m, flame.length_m))
    flame_w_m2 = constants.flame_radiation * _BLACK_FLAME_W_M2 * flame_emissivity
    width_factor = np.tanh(2 / 3 * np.cbrt(beds.bed_width_m / flame.length_m))
    flame_view = 1 - tip_tangent / np.sqrt(1 + tip_tangent**2)
    flame_gain_w_kg = flame_view * (0.5 * width_factor * flame_w_m2 * opacity_m2_kg)

    # Radiation from the burning bed, attenuated by the fuel in between.
    relative_distance = distance_m / beds.depth_m
    bed_w_m2 = constants.bed_radiation * _BLACK_FLAME_W_M2 * -np.expm1(-extinction_per_m * flame.zone_depth_m)
    optical_depth = extinction_per_m * igniting_m
    absorption_m2_kg = surface_m2_kg * -np.expm1(-optical_depth) / optical_depth
    transmittance = np.exp(-np.minimum(extinction_per_m * shielding_m, _MAX_EXPONENT))
    bed_view = transmittance / (np.sqrt(1 + relative_distance**2) + relative_distance)
    bed_gain_w_kg = bed_view * (bed_w_m2 * absorption_m2_kg)

    gas_k = compute_gas_temperature_k(distance_m, flame, slope_rad, beds.bed_width_m)
    convection_w_kg_k = _compute_convection_w_kg_k(beds, flame, slope_rad, surface_m2_kg, gas_k, constants)
    gain_w_kg = flame_gain_w_kg + bed_gain_w_kg + convection_w_kg_k * (gas_k - AMBIENT_K)
    return gain_w_kg, convection_w_kg_k + _RADIANT_LOSS_W_M2_K * opacity_m2_kg


def _compute_convection_w_kg_k(
    beds: Beds,
    flame: Flame,
    slope_rad: FloatArray,
    surface_m2_kg: FloatArray,
    gas_k: FloatArray,
    constants: FittedConstants,
) -> FloatArray:
    """Return the convective heat transfer coefficient, limited by the heat capacity of the gas that enters the bed."""
    buoyancy_m2_s2 = _GRAVITY_M_S2 * flame.length_m * np.sin(slope_rad) ** 2
    gas_m_s = np.sqrt(flame.wind_m_s**2 + buoyancy_m2_s2 + _MIN_GAS_SPEED_M_S**2)
    reynolds = gas_m_s * beds.diameter_m / _AIR_VISCOSITY_M2_S
    film_w_m2_k = _AIR_CONDUCTIVITY_W_M_K * (0.3 + 0.483 * np.sqrt(reynolds)) / beds.diameter_m
    capacity_w_kg_k = _GAS_HEAT_J_M3 * constants.gas_entry * np.sqrt(gas_m_s) / beds.load_kg_m2 / gas_k
    exponent = -constants.turbulence * film_w_m2_k * surface_m2_kg / capacity_w_kg_k
    return capacity_w_kg_k * (1 - np.exp(np.maximum(exponent, -_MAX_EXPONENT)))
