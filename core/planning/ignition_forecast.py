"""Expected ignitions per day: a Poisson regression on the season and the weather of a territory's stations."""

from dataclasses import dataclass

import numpy as np

from ..arrays import BoolArray, FloatArray, IntArray, divide_or_nan
from ..units import DAYS_PER_YEAR
from ..weather.canadian_fwi import STANDARD_START, FwiSystem, MoistureCodes, compute_fwi_system
from ..weather.daily import DailyWeather
from ..weather.indices import compute_vapor_pressure_deficit_hpa
from .poisson import PoissonModel, fit_poisson
from .record_period import RecordPeriod

SEASON_WINDOW_DAYS = 15
SEASON_TERM_COUNT = 4
_MAX_CARRY_OVER_DAYS = 7
_FWI_OFFSET = 0.1  # keeps the logarithm finite after rain


@dataclass(frozen=True)
class DayModel:
    """A fitted model. Its terms are two harmonics of the year, vapor pressure deficit, wind and, optionally, FWI.

    :param station_means: each weather variable's training mean, of shape (variable_count, station_count).
    :param day: the training days, since 1970.
    :param counts: the ignitions on those days.
    :param features: their terms, of shape (day_count, term_count).
    :param history_day: the days of the training weather, also outside the ignition record.
    :param history_fwi: the Canadian system on those days, or None for a model without FWI.
    :param latitude_deg: of each station.
    """

    regression: PoissonModel
    station_means: FloatArray
    day: IntArray
    counts: FloatArray
    features: FloatArray
    history_day: IntArray
    history_fwi: FwiSystem | None
    latitude_deg: FloatArray


@dataclass(frozen=True)
class DayForecast:
    """One value per day.

    :param day: since 1970.
    :param expected_count: the expected ignitions; NaN without weather or without a training day in that season.
    :param calendar_count: the mean ignitions of the training days within 15 days of that date.
    :param percentile: the percentage of training days with a lower expected count.
    :param is_extrapolated: whether a weather term exceeds its maximum in training.
    """

    day: IntArray
    expected_count: FloatArray
    calendar_count: FloatArray
    percentile: FloatArray
    is_extrapolated: BoolArray


def select_training_days(weather: DailyWeather, period: RecordPeriod, *, uses_fwi: bool) -> BoolArray:
    """Return a mask of the days of ``weather`` in ``period`` on which a station reported, with rain if ``uses_fwi``."""
    is_known = weather.is_observed & ~np.isnan(weather.rain_mm) if uses_fwi else weather.is_observed
    return is_known.any(axis=1) & (weather.day >= period.first_day) & (weather.day <= period.last_day)


def fit_day_model(
    weather: DailyWeather, latitude_deg: FloatArray, ignition_day: IntArray, period: RecordPeriod, *, uses_fwi: bool
) -> DayModel:
    """Return the model that is fitted on the days of ``select_training_days``.

    :param weather: daily extremes. Days before ``period`` spin up the moisture codes.
    :param latitude_deg: of each station.
    :param ignition_day: the day since 1970 of each ignition.
    :param period: the days that the ignition record covers.
    :param uses_fwi: whether the Fire Weather Index, which needs rain, is a term.
    """
    fwi_system = compute_fwi_system(weather, latitude_deg) if uses_fwi else None
    is_training = select_training_days(weather, period, uses_fwi=uses_fwi)
    day = weather.day[is_training]
    variables = _stack_variables(weather, fwi_system)[:, is_training]
    station_means = _compute_nanmean(variables, axis=1)
    features = _compute_features(day, variables, station_means)
    counts = np.bincount(np.searchsorted(day, ignition_day[np.isin(ignition_day, day)]), minlength=len(day))
    counts = counts.astype(float)
    regression = fit_poisson(features, counts)
    return DayModel(regression, station_means, day, counts, features, weather.day, fwi_system, latitude_deg)


def forecast_days(model: DayModel, weather: DailyWeather, training_station: IntArray) -> DayForecast:
    """Return the forecast of ``model`` for each day of ``weather``, which holds daily extremes.

    :param training_station: for each station of ``weather``, the index of the same station in training.
    """
    fwi_system = None
    if model.history_fwi:
        start = _estimate_start_codes(model.history_day, model.history_fwi, int(weather.day[0]))
        start = MoistureCodes(*(np.asarray(code)[training_station] for code in start))
        fwi_system = compute_fwi_system(weather, model.latitude_deg[training_station], start)
    variables = _stack_variables(weather, fwi_system)
    features = _compute_features(weather.day, variables, model.station_means[:, training_station])
    calendar_count = _compute_calendar_counts(model, weather.day)
    expected_count = np.where(np.isnan(calendar_count), np.nan, model.regression.predict_rate(features))
    training_counts = np.sort(model.regression.predict_rate(model.features))
    percentile = 100 * np.searchsorted(training_counts, expected_count) / len(training_counts)
    is_extrapolated = (features > model.features.max(axis=0))[:, SEASON_TERM_COUNT:].any(axis=1)
    percentile = np.where(np.isnan(expected_count), np.nan, percentile)
    return DayForecast(weather.day, expected_count, calendar_count, percentile, is_extrapolated)


def estimate_yearly_count(model: DayModel) -> float:
    """Return the ignitions per year in the training days of ``model``, which may hold some seasons more often."""
    return float(np.nansum(_compute_calendar_counts(model, np.arange(int(DAYS_PER_YEAR)))))


def _compute_calendar_counts(model: DayModel, days: IntArray) -> FloatArray:
    return np.array([_compute_nanmean(model.counts[_is_same_season(model.day, day)], axis=0) for day in days.tolist()])


def _is_same_season(days: IntArray, day: int) -> BoolArray:
    """Return a mask of the ``days`` whose date in any year is within ``SEASON_WINDOW_DAYS`` of that of ``day``."""
    offset_days = (days - day) % DAYS_PER_YEAR
    return np.minimum(offset_days, DAYS_PER_YEAR - offset_days) <= SEASON_WINDOW_DAYS


def _estimate_start_codes(history_day: IntArray, history: FwiSystem, first_day: int) -> MoistureCodes:
    """Return each station's last codes in the week before ``first_day``, or else its mean codes for that season.

    The standard start values are for spring, and would understate the danger of a forecast that starts in a drought.
    """
    recent_indices = np.flatnonzero((history_day < first_day) & (history_day >= first_day - _MAX_CARRY_OVER_DAYS))
    is_same_season = _is_same_season(history_day, first_day)
    start_codes = []
    for codes, standard_code in zip((history.ffmc, history.dmc, history.dc), STANDARD_START, strict=True):
        start_code = np.full(codes.shape[1], standard_code)
        for candidate in (_compute_nanmean(codes[is_same_season], axis=0), *codes[recent_indices]):
            start_code = np.where(np.isnan(candidate), start_code, candidate)
        start_codes.append(start_code)
    return MoistureCodes(*start_codes)


def _compute_nanmean(values: FloatArray, axis: int) -> FloatArray:
    """Return ``np.nanmean``, without its warning for a slice that has no value."""
    return divide_or_nan(np.nansum(values, axis=axis), np.count_nonzero(~np.isnan(values), axis=axis))


def _stack_variables(weather: DailyWeather, fwi_system: FwiSystem | None) -> FloatArray:
    """Return the weather variables, of shape (variable_count, day_count, station_count)."""
    deficit_hpa = compute_vapor_pressure_deficit_hpa(weather.temperature_c, weather.humidity_pct)
    return np.array([deficit_hpa, weather.wind_kmh, *([fwi_system.fwi] if fwi_system else [])])


def _compute_features(day: IntArray, variables: FloatArray, station_means: FloatArray) -> FloatArray:
    """Return the terms of each ``day``: harmonics, then the mean over stations of ``variables / station_means``."""
    is_constant_zero = station_means[:, None] == 0
    ratios = variables / np.where(is_constant_zero, 1, station_means[:, None]) + is_constant_zero
    deficit, wind, *fwi = _compute_nanmean(ratios, axis=2)
    angle = 2 * np.pi * day / DAYS_PER_YEAR
    harmonics = [np.sin(angle), np.cos(angle), np.sin(2 * angle), np.cos(2 * angle)]
    return np.column_stack([*harmonics, deficit, wind, *(np.log(ratio + _FWI_OFFSET) for ratio in fwi)])
