"""Fuel moisture by size class, and the standard scenarios of Scott and Burgan (2005, RMRS-GTR-153)."""

from typing import Any, NamedTuple

import numpy as np

type ScalarOrArray = Any

_MIN_DEAD_MOISTURE = 0.02
_SIZE_CLASS_STEP = 0.01  # as in the standard scenarios

# 1 h, 10 h and 100 h fuel, from very dry to damp.
_DEAD_MOISTURE_PCT = {"d1": (3, 4, 5), "d2": (6, 7, 8), "d3": (9, 10, 11), "d4": (12, 13, 14)}
# Herbaceous and woody fuel, from fully cured to green.
_LIVE_MOISTURE_PCT = {"l1": (30, 60), "l2": (60, 90), "l3": (90, 120), "l4": (120, 150)}


class FuelMoisture(NamedTuple):
    """The moisture of each size class as a fraction of dry mass: scalars, or arrays of one shape."""

    dead_1h: ScalarOrArray
    dead_10h: ScalarOrArray
    dead_100h: ScalarOrArray
    herb: ScalarOrArray
    woody: ScalarOrArray


MOISTURE_SCENARIOS = {
    dead_name + live_name: FuelMoisture(*(percent / 100 for percent in dead_pct + live_pct))
    for dead_name, dead_pct in _DEAD_MOISTURE_PCT.items()
    for live_name, live_pct in _LIVE_MOISTURE_PCT.items()
}


class DeadFuelMoisture(NamedTuple):
    """The first three fields of ``FuelMoisture``."""

    dead_1h: ScalarOrArray
    dead_10h: ScalarOrArray
    dead_100h: ScalarOrArray


def compute_equilibrium_moisture_pct(temperature_c: ScalarOrArray, humidity_pct: ScalarOrArray) -> ScalarOrArray:
    """Return the equilibrium moisture (%) of wood at ``temperature_c`` and ``humidity_pct`` (Simard 1968).

    >>> round(float(compute_equilibrium_moisture_pct(25, 20)), 4)
    4.2916
    """
    temperature_f = 1.8 * temperature_c + 32
    dry_pct = 0.03229 + (0.281073 - 0.000578 * temperature_f) * humidity_pct
    moderate_pct = 2.22749 + 0.160107 * humidity_pct - 0.01478 * temperature_f
    humid_pct = 21.0606 + (0.005565 * humidity_pct - 0.00035 * temperature_f - 0.483199) * humidity_pct
    return np.where(humidity_pct < 10, dry_pct, np.where(humidity_pct <= 50, moderate_pct, humid_pct))


def estimate_dead_moisture(temperature_c: ScalarOrArray, humidity_pct: ScalarOrArray) -> DeadFuelMoisture:
    """Return the dead fuel moisture at ``temperature_c`` and ``humidity_pct``, without time lag, sun or rain.

    The 1 h class is at equilibrium, but at least 2 %. Each larger class is one percentage point wetter.
    """
    dead_1h = np.maximum(compute_equilibrium_moisture_pct(temperature_c, humidity_pct) / 100, _MIN_DEAD_MOISTURE)
    return DeadFuelMoisture(dead_1h, dead_1h + _SIZE_CLASS_STEP, dead_1h + 2 * _SIZE_CLASS_STEP)
