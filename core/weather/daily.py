"""Daily weather on a grid of days by stations, from hourly or daily rows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import BoolArray, FloatArray, IntArray, compute_group_nanmax, compute_group_nanmean, compute_group_nanmin
from ..errors import InputError
from ..i18n import tr
from ..units import HOURS_PER_DAY, SECONDS_PER_DAY, SECONDS_PER_HOUR
from .series import WeatherSeries

MAX_STATION_DAYS = 10_000_000
_NOON_S = 12 * SECONDS_PER_HOUR
_MAX_HOURS_FROM_NOON = 3  # admits forecasts in steps of 6 hours
_MIN_SPAN_HOURS = 12
_MIN_LAST_HOUR = 15  # a day that ends earlier lacks its hottest hours


@dataclass(frozen=True)
class DailyWeather:
    """Consecutive days. Each quantity has shape (day_count, station_count), with NaN where it is unknown.

    :param day: shape (day_count,), in days since 1970.
    """

    day: IntArray
    temperature_c: FloatArray
    humidity_pct: FloatArray
    wind_kmh: FloatArray
    rain_mm: FloatArray

    @cached_property
    def is_observed(self) -> BoolArray:
        """Whether temperature, humidity and wind are all known."""
        return ~np.isnan(self.temperature_c + self.humidity_pct + self.wind_kmh)


class DayGrid:
    """The assignment of the rows of ``series`` to local days and stations.

    :param utc_offset_h: local time minus the time of ``series``, for each station.
    :ivar day: every day from the first to the last, in days since 1970.
    :ivar cell: each row's index into the flattened grid of days by stations.
    """

    def __init__(self, series: WeatherSeries, utc_offset_h: FloatArray) -> None:
        self._series = series
        local_s = series.time_s.astype(np.int64)
        if utc_offset_h.any():
            local_s += (utc_offset_h * SECONDS_PER_HOUR).astype(np.int64)[series.station]
        self.day = np.arange(local_s.min() // SECONDS_PER_DAY, local_s.max() // SECONDS_PER_DAY + 1)
        self._cell_count = len(self.day) * series.station_count
        if self._cell_count > MAX_STATION_DAYS:
            raise InputError(
                tr(
                    "The weather spans {days:,} days at {stations:,} stations, over the limit of {limit:,} "
                    "station-days. Keep fewer stations or years.",
                    days=len(self.day),
                    stations=series.station_count,
                    limit=MAX_STATION_DAYS,
                )
            )
        # With 32 bits and in place, as allocating arrays of millions of rows takes longer than the arithmetic.
        local_s -= self.day[0] * SECONDS_PER_DAY
        self.cell = np.empty(len(local_s), np.int32)
        self._second_of_day = np.empty(len(local_s), np.int32)
        np.divmod(local_s, SECONDS_PER_DAY, out=(self.cell, self._second_of_day), casting="same_kind")
        self.cell *= series.station_count
        self.cell += series.station

    def select_noon_weather(self) -> DailyWeather:
        """Return each day's complete row nearest to noon, within 3 hours, and the rain of the 24 hours to noon."""
        series = self._series
        if series.is_daily:
            return self._scatter_rows(np.arange(len(self.cell)), self._sum_rain())
        rows = self._find_complete_rows(self._second_of_day == _NOON_S)
        lacks_noon = np.ones(self._cell_count, bool)
        lacks_noon[self.cell[rows]] = False
        if lacks_noon.any():
            is_near_noon = np.abs(self._second_of_day - _NOON_S) <= _MAX_HOURS_FROM_NOON * SECONDS_PER_HOUR
            candidates = self._find_complete_rows(is_near_noon & lacks_noon[self.cell])
            distance_s = np.abs(self._second_of_day[candidates] - (_NOON_S + 0.25))  # the later row wins a tie
            min_distance_s = compute_group_nanmin(self.cell[candidates], distance_s, self._cell_count)
            rows = np.r_[rows, candidates[distance_s == min_distance_s[self.cell[candidates]]]]
        return self._scatter_rows(rows, self._sum_rain(_NOON_S))

    def _find_complete_rows(self, is_candidate: BoolArray) -> IntArray:
        series = self._series
        rows = np.flatnonzero(is_candidate)
        return rows[~np.isnan(series.temperature_c[rows] + series.humidity_pct[rows] + series.wind_kmh[rows])]

    def compute_extremes(self) -> DailyWeather:
        """Return each day's maximum temperature, minimum humidity, mean wind and total rain.

        A day is unknown unless its complete rows span 12 hours and reach 15:00.
        """
        series = self._series
        if series.is_daily:
            return self.select_noon_weather()
        is_complete = ~np.isnan(series.temperature_c + series.humidity_pct + series.wind_kmh)
        hour = np.where(is_complete, self._second_of_day * (HOURS_PER_DAY / SECONDS_PER_DAY), np.nan)
        first_hour = compute_group_nanmin(self.cell, hour, self._cell_count)
        last_hour = compute_group_nanmax(self.cell, hour, self._cell_count)
        is_covered = (last_hour - first_hour >= _MIN_SPAN_HOURS) & (last_hour >= _MIN_LAST_HOUR)
        quantities = (
            compute_group_nanmax(self.cell, series.temperature_c, self._cell_count),
            compute_group_nanmin(self.cell, series.humidity_pct, self._cell_count),
            compute_group_nanmean(self.cell, series.wind_kmh, np.ones(len(hour)), self._cell_count),
            self._sum_rain(),
        )
        return self._create_daily_weather(*(np.where(is_covered, values, np.nan) for values in quantities))

    def _sum_rain(self, end_s: int = SECONDS_PER_DAY) -> FloatArray:
        """Return each cell's rain in the 24 hours to the second ``end_s`` of its day; NaN if all its rows lack it."""
        rain_mm = self._series.rain_mm

        def sum_rows(rows: IntArray, weights: FloatArray | None) -> FloatArray:
            cell = self.cell[rows] + (self._second_of_day[rows] > end_s) * self._series.station_count
            return np.bincount(cell, weights, self._cell_count)[: self._cell_count].astype(float)

        wet_rows = np.flatnonzero(rain_mm > 0)
        total_mm = sum_rows(wet_rows, rain_mm[wet_rows])
        is_unknown = np.isnan(rain_mm)
        if is_unknown.any():
            total_mm[sum_rows(np.flatnonzero(~is_unknown), None) == 0] = np.nan
        return total_mm

    def _scatter_rows(self, rows: IntArray, rain_mm: FloatArray) -> DailyWeather:
        series = self._series
        grids = np.full((3, self._cell_count), np.nan)
        grids[:, self.cell[rows]] = [series.temperature_c[rows], series.humidity_pct[rows], series.wind_kmh[rows]]
        return self._create_daily_weather(*grids, rain_mm)

    def _create_daily_weather(self, *quantities: FloatArray) -> DailyWeather:
        return DailyWeather(self.day, *(values.reshape(len(self.day), -1) for values in quantities))


def get_month_indices(day: IntArray) -> IntArray:
    """Return the month, 0 for January, of each ``day`` since 1970."""
    return day.astype("M8[D]").astype("M8[M]").astype(int) % 12


def format_days(day: IntArray) -> list[str]:
    """Return each ``day`` since 1970 as an ISO date."""
    return day.astype("M8[D]").astype(str).tolist()


def count_missing_days(is_known: BoolArray) -> IntArray:
    """Return each station's unknown days between its first and last known day, for ``is_known`` by day and station.

    >>> count_missing_days(np.array([[True, False], [False, False], [True, True]])).tolist()
    [1, 0]
    """
    span = len(is_known) - is_known.argmax(axis=0) - is_known[::-1].argmax(axis=0)
    return span - is_known.sum(axis=0)
