"""The report of the fire weather indices."""

import numpy as np

from ....core.arrays import FloatArray, IntArray, compute_group_nanmax, split_indices_by_key
from ....core.i18n import tr
from ....core.weather.daily import format_days
from ...framework.reports.charts import create_figure, render_figure
from ...framework.reports.report import Block, HeadingBlock, ImageBlock, MetricsBlock, TableBlock
from ...framework.styles import DANGER_COLORS
from ...inputs.daily_weather import DatedWeather

_LABELS = {"ffwi": "Fosberg", "hdw": "Hot-Dry-Windy", "fwi": "FWI"}  # not translated
_THRESHOLD_PERCENTILES = (90, 97)
_MAX_LISTED_DAYS = 15
_MAX_LISTED_STATIONS = 100


def create_fire_weather_blocks(weather: DatedWeather, values: dict[str, FloatArray]) -> list[Block]:
    """Return the report's content for ``weather`` and the output ``values``, by field name."""
    series = weather.series
    names = [name for name in _LABELS if not np.isnan(values[name]).all()]
    day_index = weather.grid.cell // series.station_count
    metrics = [(f"{len(weather.grid.day):,}", tr("days")), (f"{series.station_count:,}", tr("weather stations"))]
    return [
        MetricsBlock(metrics),
        _draw_daily_maxima(weather.grid.day, day_index, {name: values[name] for name in names}),
        HeadingBlock(tr("The days with the highest Hot-Dry-Windy index")),
        _tabulate_worst_days(weather, day_index, values, names),
        HeadingBlock(tr("Percentiles by station (at most {count} stations)", count=_MAX_LISTED_STATIONS)),
        _tabulate_thresholds(weather, values, names),
    ]


def _draw_daily_maxima(day: IntArray, day_index: IntArray, values: dict[str, FloatArray]) -> ImageBlock:
    from matplotlib.dates import AutoDateLocator, DateFormatter

    figure, _ = create_figure(1.9 * len(values))
    figure.clear()
    panels = figure.subplots(len(values), sharex=True, squeeze=False)[:, 0]
    for axes, (name, row_values) in zip(panels, values.items(), strict=True):
        maxima = compute_group_nanmax(day_index, row_values, len(day))
        axes.plot(day.astype("M8[D]"), maxima, ".-", color=DANGER_COLORS[3], linewidth=0.6, markersize=1.5)
        axes.axhline(np.nanpercentile(maxima, _THRESHOLD_PERCENTILES[-1]), color="gray", linestyle="--", linewidth=0.8)
        axes.set_title(_LABELS[name], loc="left", fontsize=10)
        axes.spines[["top", "right"]].set_visible(False)
        axes.tick_params(labelsize=8)
        axes.xaxis.set_major_locator(AutoDateLocator(minticks=2, maxticks=9))
        axes.xaxis.set_major_formatter(DateFormatter("%Y-%m-%d"))
    return render_figure(figure, tr("Each day's highest value at any station. 3 % of days exceed the dashed line."))


def _tabulate_worst_days(
    weather: DatedWeather, day_index: IntArray, values: dict[str, FloatArray], names: list[str]
) -> TableBlock:
    series = weather.series
    order = np.argsort(-values["hdw"])[: np.count_nonzero(~np.isnan(values["hdw"]))]
    rows = order[np.sort(np.unique(day_index[order], return_index=True)[1])[:_MAX_LISTED_DAYS]]
    quantities = [series.temperature_c, series.humidity_pct, series.wind_kmh, *(values[name] for name in names)]
    header = [tr("Date"), tr("Station"), "°C", tr("Humidity (%)"), tr("Wind (km/h)"), *map(_LABELS.__getitem__, names)]
    cells = [
        [date, series.station_names[series.station[row]], *(_round_cell(quantity[row]) for quantity in quantities)]
        for date, row in zip(format_days(weather.grid.day[day_index[rows]]), rows, strict=True)
    ]
    return TableBlock(header, cells)


def _tabulate_thresholds(weather: DatedWeather, values: dict[str, FloatArray], names: list[str]) -> TableBlock:
    header = [f"{_LABELS[name]}, {percentile} %" for name in names for percentile in _THRESHOLD_PERCENTILES]
    station_rows = split_indices_by_key(weather.series.station)[:_MAX_LISTED_STATIONS]
    cells = [
        [station_name, *(threshold for name in names for threshold in _compute_thresholds(values[name][rows]))]
        for station_name, rows in zip(weather.series.station_names, station_rows, strict=False)
    ]
    return TableBlock([tr("Station"), *header], cells)


def _compute_thresholds(values: FloatArray) -> list[float]:
    if np.isnan(values).all():
        return [np.nan] * len(_THRESHOLD_PERCENTILES)
    return list(map(_round_cell, np.nanpercentile(values, _THRESHOLD_PERCENTILES)))


def _round_cell(value: float) -> float:
    return value if np.isnan(value) else round(value)
