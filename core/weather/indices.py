"""Fire weather indices that have no memory, and their percentiles at each station."""

import numpy as np

from ..arrays import FloatArray, IntArray, split_indices_by_key
from ..units import KM_PER_MILE
from .fuel_moisture import compute_equilibrium_moisture_pct

_KMH_PER_M_S = 3.6


def compute_fosberg_index(temperature_c: FloatArray, humidity_pct: FloatArray, wind_kmh: FloatArray) -> FloatArray:
    """Return the uncapped index of Fosberg (1978) for ``temperature_c``, ``humidity_pct`` and ``wind_kmh``."""
    moisture_ratio = compute_equilibrium_moisture_pct(temperature_c, humidity_pct) / 30
    damping = 1 + moisture_ratio * (-2 + moisture_ratio * (1.5 - 0.5 * moisture_ratio))
    return np.maximum(damping, 0) * np.sqrt(1 + (wind_kmh / KM_PER_MILE) ** 2) / 0.3002


def compute_vapor_pressure_deficit_hpa(temperature_c: FloatArray, humidity_pct: FloatArray) -> FloatArray:
    """Return the vapor pressure deficit (hPa) at ``temperature_c`` and ``humidity_pct`` (Bolton 1980)."""
    return 6.112 * np.exp(17.67 * temperature_c / (temperature_c + 243.5)) * (1 - humidity_pct / 100)


def compute_hot_dry_windy_index(
    temperature_c: FloatArray, humidity_pct: FloatArray, wind_kmh: FloatArray
) -> FloatArray:
    """Return the index of Srock et al. (2018), in hPa m/s, for ``temperature_c``, ``humidity_pct`` and ``wind_kmh``.

    The published index takes maxima over the lowest 500 m of the atmosphere, so this surface value is lower.
    """
    return compute_vapor_pressure_deficit_hpa(temperature_c, humidity_pct) * wind_kmh / _KMH_PER_M_S


def compute_station_percentiles(values: FloatArray, station: IntArray) -> FloatArray:
    """Return the percentage of the known ``values`` of the same ``station`` that are lower. Ties count half.

    >>> compute_station_percentiles(np.array([3, 1, np.nan, 1]), np.array([0, 0, 0, 1])).tolist()
    [75.0, 25.0, nan, 50.0]
    """
    percentiles = np.full(len(values), np.nan)
    known_rows = np.flatnonzero(~np.isnan(values))
    for indices in split_indices_by_key(station[known_rows]):
        rows = known_rows[indices]
        _, level, counts = np.unique(values[rows], return_inverse=True, return_counts=True)
        percentiles[rows] = (100 * (np.cumsum(counts) - counts / 2) / len(rows))[level]
    return percentiles
