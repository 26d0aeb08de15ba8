"""Thermally thin particles that warm, boil dry and ignite.

One state variable, the heat absorbed per kg of dry fuel, determines both temperature and moisture. Temperatures are
above ambient, and the net heating is ``gain_w_kg - loss_w_kg_k * temperature``.
"""

from typing import NamedTuple, Self

import numpy as np

from ...arrays import FloatArray
from .fuel_beds import Beds
from .heat_transfer import AMBIENT_K

_BOILING_K = 373 - AMBIENT_K
_IGNITION_K = 600 - AMBIENT_K
_DRY_SPECIFIC_HEAT_J_KG_K = 1800.0
_WATER_SPECIFIC_HEAT_J_KG_K = 4186.0
_LATENT_HEAT_J_KG = 2.26e6


class Particles(NamedTuple):
    """The thermal properties of each bed's particles, per kg of dry fuel."""

    wet_specific_heat_j_kg_k: FloatArray
    boiling_j_kg: FloatArray  # the absorbed heat at which boiling starts
    dry_j_kg: FloatArray  # at which boiling ends
    ignition_j_kg: FloatArray  # at which the particle ignites

    @classmethod
    def from_beds(cls, beds: Beds) -> Self:
        """Return the particles of ``beds``."""
        moisture = beds.moisture_pct / 100
        specific_heat_j_kg_k = _DRY_SPECIFIC_HEAT_J_KG_K + _WATER_SPECIFIC_HEAT_J_KG_K * moisture
        boiling_j_kg = specific_heat_j_kg_k * _BOILING_K
        dry_j_kg = boiling_j_kg + _LATENT_HEAT_J_KG * moisture
        ignition_j_kg = dry_j_kg + _DRY_SPECIFIC_HEAT_J_KG_K * (_IGNITION_K - _BOILING_K)
        return cls(specific_heat_j_kg_k, boiling_j_kg, dry_j_kg, ignition_j_kg)

    def compute_temperature_k(self, heat_j_kg: FloatArray) -> FloatArray:
        """Return the temperature above ambient after absorbing ``heat_j_kg``."""
        wet_rise_k = np.minimum(heat_j_kg, self.boiling_j_kg) / self.wet_specific_heat_j_kg_k
        return wet_rise_k + np.maximum(heat_j_kg - self.dry_j_kg, 0) / _DRY_SPECIFIC_HEAT_J_KG_K

    def integrate_heat(
        self, heat_j_kg: FloatArray, gain_w_kg: FloatArray, loss_w_kg_k: FloatArray, duration_s: FloatArray
    ) -> FloatArray:
        """Return ``heat_j_kg`` after ``duration_s`` of ``gain_w_kg`` and ``loss_w_kg_k``, by the midpoint rule."""
        midpoint_j_kg = heat_j_kg + (gain_w_kg - loss_w_kg_k * self.compute_temperature_k(heat_j_kg)) * (duration_s / 2)
        return heat_j_kg + (gain_w_kg - loss_w_kg_k * self.compute_temperature_k(midpoint_j_kg)) * duration_s

    def compute_stable_step_s(self, loss_w_kg_k: FloatArray) -> FloatArray:
        """Return the thermal time constant at ``loss_w_kg_k``, within which ``integrate_heat`` is stable."""
        return _DRY_SPECIFIC_HEAT_J_KG_K / loss_w_kg_k

    def compute_ignition_time_s(
        self, heat_j_kg: FloatArray, gain_w_kg: FloatArray, loss_w_kg_k: FloatArray
    ) -> FloatArray:
        """Return the exact time from ``heat_j_kg`` to ignition at constant ``gain_w_kg`` and ``loss_w_kg_k``.

        It is infinite if the equilibrium temperature is too low.
        """
        current_k = np.minimum(self.compute_temperature_k(heat_j_kg), _IGNITION_K)
        can_ignite = gain_w_kg > loss_w_kg_k * (_IGNITION_K + 0.01)
        equilibrium_k = np.where(can_ignite, gain_w_kg / loss_w_kg_k, 2 * _IGNITION_K)  # the filler avoids NaN
        # Each phase is its duration times the loss coefficient.
        wet_ratio = (equilibrium_k - np.minimum(current_k, _BOILING_K)) / (equilibrium_k - _BOILING_K)
        wet_phase = self.wet_specific_heat_j_kg_k * np.log(wet_ratio)
        latent_j_kg = self.dry_j_kg - np.clip(heat_j_kg, self.boiling_j_kg, self.dry_j_kg)
        boiling_phase = latent_j_kg / (equilibrium_k - _BOILING_K)
        dry_ratio = (equilibrium_k - np.maximum(current_k, _BOILING_K)) / (equilibrium_k - _IGNITION_K)
        dry_phase = _DRY_SPECIFIC_HEAT_J_KG_K * np.log(dry_ratio)
        time_s = np.where(can_ignite, (wet_phase + boiling_phase + dry_phase) / loss_w_kg_k, np.inf)
        return np.where(heat_j_kg >= self.ignition_j_kg, 0, time_s)
