"""The report of the ignition forecast."""

import numpy as np

from ....core.i18n import tr
from ....core.planning.ignition_forecast import SEASON_TERM_COUNT, DayForecast, DayModel
from ....core.weather.daily import format_days
from ...framework.reports.charts import create_figure, render_figure
from ...framework.reports.report import Block, HeadingBlock, ImageBlock, MetricsBlock, ParagraphBlock, TableBlock
from ...framework.styles import DANGER_COLORS

_MAX_LISTED_DAYS = 10
_TERM_LABELS = (
    tr("Vapour pressure deficit over its mean"),
    tr("Wind over its mean"),
    tr("Logarithm of the Fire Weather Index over its mean"),
)


def create_forecast_blocks(model: DayModel, forecast: DayForecast) -> list[Block]:
    """Return the report's content for the fitted ``model`` and its ``forecast``."""
    known_rows = np.flatnonzero(~np.isnan(forecast.expected_count))
    metrics = [
        (f"{forecast.expected_count[known_rows].sum():,.1f}", tr("ignitions expected")),
        (f"{forecast.calendar_count[known_rows].sum():,.1f}", tr("usual for those dates")),
        (f"{len(known_rows):,}", tr("days")),
    ]
    top_rows = known_rows[np.argsort(-forecast.expected_count[known_rows])[:_MAX_LISTED_DAYS]]
    top_days = zip(
        format_days(forecast.day[top_rows]),
        forecast.expected_count[top_rows].tolist(),
        forecast.calendar_count[top_rows].tolist(),
        forecast.percentile[top_rows].astype(int).tolist(),
        strict=True,
    )
    worst_rows = np.argsort(-model.counts, kind="stable")[:_MAX_LISTED_DAYS]
    worst_days = zip(
        format_days(model.day[worst_rows]),
        model.counts[worst_rows].astype(int).tolist(),
        model.regression.predict_rate(model.features[worst_rows]).tolist(),
        strict=True,
    )
    terms = zip(
        _TERM_LABELS,
        model.regression.slopes[SEASON_TERM_COUNT:].tolist(),
        model.regression.slope_errors[SEASON_TERM_COUNT:].tolist(),
        strict=False,
    )
    expected_label = tr("Expected ignitions")
    return [
        MetricsBlock(metrics),
        _draw_forecast(forecast),
        HeadingBlock(tr("The days with the most expected ignitions")),
        TableBlock([tr("Date"), expected_label, tr("Usual for the season"), tr("Percentile")], list(top_days)),
        HeadingBlock(tr("The training days with the most ignitions")),
        ParagraphBlock(tr("These show by how much the model can understate the worst days.")),
        TableBlock([tr("Date"), tr("Recorded ignitions"), expected_label], list(worst_days)),
        HeadingBlock(tr("The weather terms of the model")),
        TableBlock([tr("Term"), tr("Coefficient"), tr("Standard error")], list(terms)),
    ]


def _draw_forecast(forecast: DayForecast) -> ImageBlock:
    from matplotlib.dates import AutoDateLocator, DateFormatter

    figure, (axes,) = create_figure(3.2)
    dates = forecast.day.astype("M8[D]")
    axes.plot(dates, forecast.expected_count, ".-", color=DANGER_COLORS[3], linewidth=0.8, markersize=3)
    axes.plot(dates, forecast.calendar_count, color="gray")
    axes.set_ylim(bottom=0)
    axes.set_ylabel(tr("Ignitions per day"))
    axes.xaxis.set_major_locator(AutoDateLocator(minticks=2, maxticks=9))
    axes.xaxis.set_major_formatter(DateFormatter("%Y-%m-%d"))
    return render_figure(figure, tr("Expected ignitions per day. The grey line is the usual number for the season."))
