"""Forecasts or actuals of zonal load and generator output, and their interpolation in time."""

from dataclasses import dataclass

import numpy as np

from ...arrays import FloatArray, IntArray
from ...units import SECONDS_PER_HOUR
from ..network.model import Network
from .scenarios import ForecastSeries


@dataclass(frozen=True)
class TimeSeries:
    """Values in MW at ``times_s``, with NaN where unknown."""

    title: str  # the source table's name in messages
    times_s: FloatArray  # ascending, since 1970
    load_by_zone_mw: dict[int, FloatArray]  # load, by zone index
    output_by_generator_mw: dict[int, FloatArray]  # available output, by generator index

    @property
    def generator_indices(self) -> IntArray:
        """The sorted indices of the generators that have values."""
        return np.array(sorted(self.output_by_generator_mw), int)

    @property
    def interval_s(self) -> float:
        """The median time between rows; infinite for a single row."""
        return float(np.median(np.diff(self.times_s))) if len(self.times_s) > 1 else np.inf

    def to_matrix(self, series: ForecastSeries, network: Network) -> FloatArray:
        """Return the values of ``series`` of ``network``, shape (time_count, series_count); NaN for an absent one."""
        missing = np.full(len(self.times_s), np.nan)
        columns = [self.load_by_zone_mw.get(zone, missing) for zone in range(series.zone_count)]
        columns += [
            self.output_by_generator_mw.get(generator, missing) for generator in series.find_generator_indices(network)
        ]
        return np.column_stack(columns)

    def interpolate_mw(self, times_s: FloatArray, series: ForecastSeries, network: Network) -> FloatArray:
        """Return the values of ``series`` of ``network`` at ``times_s``, by linear interpolation.

        Rows more than an hour and more than ``interval_s`` apart form a gap. The last row before a gap or the end
        holds for ``interval_s``. Other times outside the data are NaN.
        """
        values_mw = self.to_matrix(series, network)
        previous_row = (np.searchsorted(self.times_s, times_s, "right") - 1).clip(0)
        next_row = (previous_row + 1).clip(max=len(self.times_s) - 1)
        elapsed_s = times_s - self.times_s[previous_row]
        spacing_s = self.times_s[next_row] - self.times_s[previous_row]
        is_interpolated = (spacing_s > 0) & (spacing_s <= max(self.interval_s, SECONDS_PER_HOUR))
        weight = (is_interpolated * elapsed_s / np.maximum(spacing_s, 1))[:, None]
        previous_mw = values_mw[previous_row]
        result_mw = np.where(weight > 0, previous_mw * (1 - weight) + values_mw[next_row] * weight, previous_mw)
        is_covered = (elapsed_s >= 0) & (is_interpolated | (elapsed_s < self.interval_s))
        return np.where(is_covered[:, None], result_mw, np.nan)
