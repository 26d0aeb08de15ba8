"""The Canadian Forest Fire Weather Index system (Van Wagner 1987), with the day lengths of Lawson and Armitage (2008).

Arrays have shape (day_count, station_count). The terms that depend only on the weather are computed for all days at
once, which leaves few operations in the loop that carries each code from day to day.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import BoolArray, FloatArray, divide_or_nan
from .daily import DailyWeather, get_month_indices

STANDARD_LATITUDE_DEG = 46.0
MAX_GAP_DAYS = 60  # after a longer gap, such as a winter without observations, the codes restart
_FFMC_SCALE = 250 * 59.5 / 101
_DMC_LATITUDE_EDGES = (-30, -10, 10, 30)
_DMC_DAY_LENGTHS = np.array(
    [
        [11.5, 10.5, 9.2, 7.9, 6.8, 6.2, 6.5, 7.4, 8.7, 10, 11.2, 11.8],
        [10.1, 9.6, 9.1, 8.5, 8.1, 7.8, 7.9, 8.3, 8.9, 9.4, 9.9, 10.2],
        [9] * 12,
        [7.9, 8.4, 8.9, 9.5, 9.9, 10.2, 10.1, 9.7, 9.1, 8.6, 8.1, 7.8],
        [6.5, 7.5, 9, 12.8, 13.9, 13.9, 12.4, 10.9, 9.4, 8, 7, 6],
    ]
)
_DC_LATITUDE_EDGES = (-20, 20)
_DC_NORTHERN_FACTORS = [-1.6, -1.6, -1.6, 0.9, 3.8, 5.8, 6.4, 5, 2.4, 0.4, -1.6, -1.6]
_DC_DAY_LENGTH_FACTORS = np.array([np.roll(_DC_NORTHERN_FACTORS, 6), [1.4] * 12, _DC_NORTHERN_FACTORS])

type _Update = Callable[[FloatArray, int], FloatArray]  # a day's state from the previous state and the day's index


class MoistureCodes(NamedTuple):
    """The Fine Fuel Moisture Code, Duff Moisture Code and Drought Code, as scalars or one value per station."""

    ffmc: FloatArray | float = 85.0
    dmc: FloatArray | float = 6.0
    dc: FloatArray | float = 15.0


class FwiSystem(NamedTuple):
    """The three codes, the Initial Spread Index, the Buildup Index and the Fire Weather Index."""

    ffmc: FloatArray
    dmc: FloatArray
    dc: FloatArray
    isi: FloatArray
    bui: FloatArray
    fwi: FloatArray


STANDARD_START = MoistureCodes()


def compute_fwi_system(
    weather: DailyWeather, latitude_deg: FloatArray, start: MoistureCodes = STANDARD_START
) -> FwiSystem:
    """Return the system for each day and station of ``weather``. A day with an unknown input is NaN, and is skipped.

    :param latitude_deg: of each station.
    :param start: the codes on the day before each station's first.
    """
    is_known = weather.is_observed & ~np.isnan(weather.rain_mm)
    month = get_month_indices(weather.day)[:, None]
    dmc_day_length = _DMC_DAY_LENGTHS[np.searchsorted(_DMC_LATITUDE_EDGES, latitude_deg), month]
    dc_day_length = _DC_DAY_LENGTH_FACTORS[np.searchsorted(_DC_LATITUDE_EDGES, latitude_deg), month]
    restarts = _find_restarts(is_known)

    def iterate_days(update: _Update, start_state: FloatArray | float) -> FloatArray:
        states = np.empty(is_known.shape)
        state = np.broadcast_to(start_state, is_known.shape[1:])
        for index, is_complete in enumerate(is_known.all(axis=1).tolist()):
            if index in restarts:
                state = np.where(restarts[index], start_state, state)
            new_state = update(state, index)
            states[index] = new_state
            state = new_state if is_complete else np.where(is_known[index], new_state, state)
        return np.where(is_known, states, np.nan)

    start_moisture_pct = _FFMC_SCALE * (101 - start.ffmc) / (59.5 + start.ffmc)
    moisture_pct = iterate_days(_create_fine_fuel_update(weather), start_moisture_pct)
    dmc = iterate_days(_create_duff_update(weather, dmc_day_length), start.dmc)
    dc = -400 * np.log(iterate_days(_create_drought_update(weather, dc_day_length), np.exp(-start.dc / 400)))
    ffmc = 59.5 * (250 - moisture_pct) / (_FFMC_SCALE + moisture_pct)
    isi = 0.208 * 91.9 * np.exp(0.05039 * weather.wind_kmh - 0.1386 * moisture_pct) * (1 + moisture_pct**5.31 / 4.93e7)
    bui = _compute_buildup_index(dmc, dc)
    return FwiSystem(ffmc, dmc, dc, isi, bui, _compute_fire_weather_index(isi, bui))


def _find_restarts(is_known: BoolArray) -> dict[int, BoolArray]:
    """Return, by day index, the mask of the stations whose last known day is more than ``MAX_GAP_DAYS`` earlier."""
    index = np.arange(len(is_known))[:, None]
    gap_days = index - np.maximum.accumulate(np.where(is_known, index, 0), axis=0)
    is_restart = gap_days == MAX_GAP_DAYS + 1
    return {day_index: is_restart[day_index] for day_index in np.flatnonzero(is_restart.any(axis=1)).tolist()}


def _create_fine_fuel_update(weather: DailyWeather) -> _Update:
    """Return the daily update of the fine fuel moisture (%)."""
    humidity_pct = weather.humidity_pct
    net_rain_mm = np.maximum(weather.rain_mm - 0.5, 0)
    has_rain = (net_rain_mm > 0).any(axis=1).tolist()
    absorption = 42.5 * net_rain_mm * (1 - np.exp(-6.93 / np.maximum(net_rain_mm, 0.01)))
    soaking = 0.0015 * np.sqrt(net_rain_mm)
    temperature_term = 0.18 * (21.1 - weather.temperature_c) * (1 - np.exp(-0.115 * humidity_pct))
    saturation_term = np.exp((humidity_pct - 100) / 10)
    drying_equilibrium = np.maximum(0.942 * humidity_pct**0.679 + 11 * saturation_term + temperature_term, 0)
    wetting_equilibrium = 0.618 * humidity_pct**0.753 + 10 * saturation_term + temperature_term
    log_rate = -np.log(10) * 0.581 * np.exp(0.0365 * weather.temperature_c)
    wind_term = 0.0694 * np.sqrt(weather.wind_kmh)
    drying_fraction, wetting_fraction = (
        1 - np.exp(log_rate * (0.424 * (1 - ratio**1.7) + wind_term * (1 - ratio**8)))
        for ratio in (humidity_pct / 100, 1 - humidity_pct / 100)
    )

    def update_moisture(moisture: FloatArray, index: int) -> FloatArray:
        if has_rain[index]:
            gain = absorption[index] * np.exp(100.0 / (moisture - 251.0))
            moisture = np.minimum(moisture + gain + soaking[index] * np.maximum(moisture - 150.0, 0.0) ** 2, 250.0)
        loss = np.maximum(moisture - drying_equilibrium[index], 0.0) * drying_fraction[index]
        return moisture - loss + np.maximum(wetting_equilibrium[index] - moisture, 0.0) * wetting_fraction[index]

    return update_moisture


def _create_duff_update(weather: DailyWeather, day_length_h: FloatArray) -> _Update:
    """Return the daily update of the Duff Moisture Code."""
    is_wet = weather.rain_mm > 1.5
    has_rain = is_wet.any(axis=1).tolist()
    net_rain_mm = np.where(is_wet, 0.92 * weather.rain_mm - 1.27, 1)
    rain_term = 48.77 / net_rain_mm
    drying = 1.894e-4 * np.maximum(weather.temperature_c + 1.1, 0) * (100 - weather.humidity_pct) * day_length_h

    def update_code(dmc: FloatArray, index: int) -> FloatArray:
        if has_rain[index]:
            log_dmc = np.log(np.maximum(dmc, 33.0))
            high_slope = np.where(dmc <= 65.0, 14.0 - 1.3 * log_dmc, 6.2 * log_dmc - 17.2)
            slope = np.where(dmc <= 33.0, 100.0 / (0.5 + 0.3 * dmc), high_slope)
            moisture = 280.0 * np.exp(-0.023 * dmc) + 1000.0 / (rain_term[index] + slope)
            dmc = np.where(is_wet[index], np.maximum(43.43 * (5.6348 - np.log(moisture)), 0.0), dmc)
        return dmc + drying[index]

    return update_code


def _create_drought_update(weather: DailyWeather, day_length_factor: FloatArray) -> _Update:
    """Return the daily update of ``exp(-DC / 400)``, in which the Drought Code's equations are linear."""
    recharge = np.where(weather.rain_mm > 2.8, 3.937 * (0.83 * weather.rain_mm - 1.27) / 800, 0)
    evaporation = np.maximum(0.36 * np.maximum(weather.temperature_c + 2.8, 0) + day_length_factor, 0) / 2
    retention = np.exp(-evaporation / 400)
    return lambda storage, index: np.minimum(storage + recharge[index], 1.0) * retention[index]


def _compute_buildup_index(dmc: FloatArray, dc: FloatArray) -> FloatArray:
    drought_weight = np.nan_to_num(divide_or_nan(0.8 * dc, dmc + 0.4 * dc))
    duff_dominated = dmc - (1 - drought_weight) * (0.92 + (0.0114 * dmc) ** 1.7)
    return np.maximum(np.where(dmc <= 0.4 * dc, dmc * drought_weight, duff_dominated), 0)


def _compute_fire_weather_index(isi: FloatArray, bui: FloatArray) -> FloatArray:
    duff_factor = np.where(bui <= 80, 0.626 * bui**0.809 + 2, 1000 / (25 + 108.64 * np.exp(-0.023 * bui)))
    intensity = 0.1 * isi * duff_factor
    return np.where(intensity <= 1, intensity, np.exp(2.72 * (0.434 * np.log(np.maximum(intensity, 1))) ** 0.647))
