"""The report of a detection, and the advice on distances that also goes to the log."""

from datetime import UTC, datetime, tzinfo

import numpy as np

from ....core.geo.geometry import Shapes
from ....core.i18n import tr
from ....core.outages.deployment import SUGGESTION_QUANTILE, Deployment
from ....core.outages.detection import Detection, ReportStatus, Thresholds
from ....core.outages.summary import OutageSummary
from ....core.progress import Progress
from ...framework.reports.charts import create_figure, render_figure
from ...framework.reports.maps.chart import MapChart
from ...framework.reports.report import Block, HeadingBlock, ImageBlock, MetricsBlock, ParagraphBlock, TableBlock
from ...framework.styles import UNKNOWN_COLOR
from ...inputs.local_time import find_local_zone, format_utc_and_local_time
from ..outputs.styles import LEVEL_COLORS, LEVEL_LABELS, LOW_VOLTAGE, STATUS_LABELS, UPSTREAM

_STATUS_DESCRIPTIONS = {
    ReportStatus.CONFIRMED: tr("Part of an outage, with a restore that agrees with the others."),
    ReportStatus.EARLY_STEP: tr(
        "Back before the outage's median, together with its neighbours: a step of the restoration."
    ),
    ReportStatus.FALSE_RESTORE: tr("Back early and alone, as on a generator. It takes the restore of the others."),
    ReportStatus.LATE_RESTORE: tr("Back late and alone. It takes the restore of the others."),
    ReportStatus.NO_RESTORE: tr("It takes the restore of the others, if any gave one."),
    ReportStatus.REPEAT: tr("The sensor had already reported this outage."),
    ReportStatus.FALSE_REPORT: tr(
        "Too few sensors agree: an unplugged sensor, spent credit, or an outage that only one saw."
    ),
}
_MAX_TABLE_ROWS = 20
# By tick interval, from years to seconds. They have no month names, which matplotlib does not translate.
_TICK_FORMATS = ["%Y", "%Y-%m", "%m-%d", "%H:%M", "%H:%M", "%S"]
_OFFSET_FORMATS = ["", "", "%Y", "%Y-%m-%d", "%Y-%m-%d", "%Y-%m-%d %H:%M"]


def create_detection_blocks(
    detection: Detection, outages: OutageSummary, deployment: Deployment, advice: str, zone: tzinfo, progress: Progress
) -> list[Block]:
    """Return the report of ``detection``, whose ``outages`` are mapped over the sensors of ``deployment``.

    :param advice: the result of ``format_spacing_advice``.
    :param zone: the time zone of the input. If it is UTC, local time is that of the town nearest to the sensors.
    :param progress: signals cancellation.
    """
    local_zone = find_local_zone(Shapes(deployment.lonlat)) if zone is UTC else zone
    status_counts = detection.count_statuses()
    metrics = [
        (f"{len(outages):,}", tr("outages")),
        (f"{np.count_nonzero(outages.is_upstream):,}", tr("upstream of one transformer")),
        (f"{np.count_nonzero(outages.cluster_count > 1):,}", tr("joined from pieces")),
        (f"{status_counts[ReportStatus.FALSE_REPORT]:,}", tr("false reports, of {count:,}", count=sum(status_counts))),
    ]
    status_rows = [
        (STATUS_LABELS[status.stored_value], status_counts[status], description)
        for status, description in _STATUS_DESCRIPTIONS.items()
    ]
    progress.raise_if_cancelled()
    blocks: list[Block] = [MetricsBlock(metrics), _draw_map(outages, deployment)]
    if len(outages):
        blocks.append(_draw_timeline(outages, local_zone))
    return [
        *blocks,
        HeadingBlock(tr("The largest outages, by sensor minutes")),
        _tabulate_largest_outages(outages, local_zone),
        HeadingBlock(tr("Verdicts on the reports")),
        TableBlock((tr("Verdict"), tr("Sensor reports"), tr("Meaning")), status_rows),
        HeadingBlock(tr("Sensor spacing")),
        ParagraphBlock(advice),
    ]


def _tabulate_largest_outages(outages: OutageSummary, zone: tzinfo) -> TableBlock:
    header = (
        tr("Outage"),
        tr("Start"),
        tr("Level"),
        tr("Lat, lon"),
        tr("Sensors"),
        tr("Minutes"),
        tr("Span (m)"),
        tr("Pieces"),
    )
    numeric_columns = (outages.sensor_count, outages.minutes, outages.span_m, outages.cluster_count)
    rows = [
        (
            str(outage + 1),
            format_utc_and_local_time(datetime.fromtimestamp(outages.start_s[outage], UTC), zone),
            LEVEL_LABELS[UPSTREAM if outages.is_upstream[outage] else LOW_VOLTAGE],
            f"{outages.center[outage, 1]:.4f}, {outages.center[outage, 0]:.4f}",
            *(_round_or_none(column[outage]) for column in numeric_columns),
        )
        for outage in outages.find_largest(_MAX_TABLE_ROWS)
    ]
    return TableBlock(header, rows)


def _round_or_none(number: float) -> int | None:
    return None if np.isnan(number) else round(float(number))


def format_spacing_advice(deployment: Deployment, thresholds: Thresholds) -> str:
    """Return text that compares ``thresholds`` with the sensor spacing of ``deployment``, and suggests distances."""
    distance_m = thresholds.distance_m
    advice = tr(
        "{isolated_count:,} of {count:,} sensors have no other within {distance_m:,.0f} m, so an outage of their "
        "transformer alone is taken for a false report.",
        isolated_count=deployment.count_isolated_sensors(distance_m),
        count=deployment.sensor_count,
        distance_m=distance_m,
    )
    suggested_m = deployment.suggest_distance_m()
    if not np.isnan(suggested_m):
        advice += " " + tr(
            "A DISTANCE_M of {suggested_m:,.0f} or more gives {suggested_share:.0%} of them a neighbour.",
            suggested_m=suggested_m,
            suggested_share=SUGGESTION_QUANTILE,
        )
    suggested_m = deployment.suggest_gap_m(distance_m) if thresholds.is_merging_enabled else np.nan
    if not np.isnan(suggested_m):
        advice += " " + tr(
            "A GAP_M of {suggested_m:,.0f} or more spans {suggested_share:.0%} of the gaps between groups.",
            suggested_m=suggested_m,
            suggested_share=SUGGESTION_QUANTILE,
        )
    return advice


def _draw_map(outages: OutageSummary, deployment: Deployment) -> Block:
    chart = MapChart(Shapes(deployment.lonlat))
    chart.draw_shapes(Shapes(deployment.lonlat), UNKNOWN_COLOR, tr("sensor"), 2)
    for level, shapes, size in (
        (UPSTREAM, Shapes(outages.outline[outages.is_upstream]), 2),
        (LOW_VOLTAGE, Shapes(outages.center[~outages.is_upstream]), 3.5),
    ):
        chart.draw_shapes(shapes, LEVEL_COLORS[level], f"{LEVEL_LABELS[level]} ({len(shapes):,})", size)
    return chart.render_image(tr("The sensors, the outlines of upstream outages, and the centres of low-voltage ones."))


def _draw_timeline(outages: OutageSummary, zone: tzinfo) -> ImageBlock:
    from matplotlib.dates import AutoDateLocator, ConciseDateFormatter

    figure, (axes,) = create_figure(2.8)
    for level, is_in_level in ((UPSTREAM, outages.is_upstream), (LOW_VOLTAGE, ~outages.is_upstream)):
        color = LEVEL_COLORS[level]
        start = outages.start_s[is_in_level].astype("M8[s]")
        end = np.fmax(outages.end_s, outages.start_s)[is_in_level].astype("M8[s]")
        sensor_count = outages.sensor_count[is_in_level]
        axes.plot(start, sensor_count, "o", color=color, markersize=2.5, label=LEVEL_LABELS[level])
        # All segments are one line, which NaN values interrupt.
        segment_x = np.column_stack([start, end, end])
        segment_y = np.column_stack([sensor_count, sensor_count, np.full(len(sensor_count), np.nan)])
        axes.plot(segment_x.ravel(), segment_y.ravel(), color=color, linewidth=1)
    y_max = 2 * max(outages.sensor_count.max(), 5)
    axes.set(yscale="log", ylabel=tr("Sensors affected"), ylim=(1, y_max))
    for axis, axis_zone in ((axes.xaxis, UTC), (axes.secondary_xaxis("top").xaxis, zone)):
        locator = AutoDateLocator(axis_zone)
        axis.set_major_locator(locator)
        axis.set_major_formatter(ConciseDateFormatter(locator, axis_zone, _TICK_FORMATS, _OFFSET_FORMATS))
        axis.set_tick_params(labelsize=8)
        axis.set_label_text(str(axis_zone))
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.tick_params(which="minor", labelleft=False)
    axes.legend(frameon=False, fontsize=9, loc="upper left", bbox_to_anchor=(1.01, 1))  # not translated
    return render_figure(figure, tr("Each outage, from its start to its last restore."))
