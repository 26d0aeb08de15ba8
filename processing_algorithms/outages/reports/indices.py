"""The reliability report: the indices, where and when customers lost power, and the worst circuits."""

import numpy as np

from ....core.i18n import tr
from ....core.outages.calendar import ReportingPeriod
from ....core.outages.indices import Interruptions
from ....core.outages.reliability import Reliability
from ....core.progress import Progress
from ...framework.reports.charts import create_figure, render_figure
from ...framework.reports.maps.chart import MapChart
from ...framework.reports.report import (
    Block,
    HeadingBlock,
    ImageBlock,
    MetricsBlock,
    ParagraphBlock,
    StackedBar,
    TableBlock,
)
from ...framework.styles import CATEGORICAL_COLORS, DANGER_COLORS, UNKNOWN_COLOR
from ...framework.table import Table
from ...inputs.reliability_groups import Groups

_TOP_COUNT = 20
_FIRE_COLOR = DANGER_COLORS[2]
_OTHER_COLOR = CATEGORICAL_COLORS[0]
_FIRE_LABEL = tr("fire-related")
_OTHER_LABEL = tr("other")
_MAIN_INDEX_TITLES = {"saidi": "SAIDI (min)", "saifi": "SAIFI", "caidi": "CAIDI (min)"}


def create_index_blocks(
    table: Table,
    log: Interruptions,
    groups: Groups,
    period: ReportingPeriod,
    reliability: Reliability,
    cemi_count: int,
    progress: Progress,
) -> list[Block]:
    """Return the report of ``reliability``, the indices of ``log`` for ``groups`` in ``period``.

    :param table: the input rows of ``log``, which supply the locations.
    :param cemi_count: the minimum number of interruptions for CEMI.
    :param progress: signals cancellation.
    """
    overall = {name: float(values[0]) for name, values in reliability.overall.items()}
    has_fire_links = "saidi_fire" in overall
    metrics = [
        (_format_number(overall["saidi"], ",.1f"), tr("SAIDI: minutes per customer")),
        (_format_number(overall["saifi"], ",.3f"), tr("SAIFI: interruptions per customer")),
        (_format_number(overall["caidi"], ",.1f"), tr("CAIDI: minutes per interruption")),
        (_format_number(overall["maifi"], ",.3f"), tr("MAIFI: momentary interruptions per customer")),
        (_format_number(overall["asai"], ".4%"), tr("ASAI: share of the time with power")),
        (
            _format_number(overall["cemi"], ".1%"),
            tr("CEMI: customers interrupted {cemi_count} times or more", cemi_count=cemi_count),
        ),
    ]
    summary = tr(
        "From {first_day} to {last_day}: the figures are for these {day_count:,} days, and are not scaled to "
        "a year. {sustained_count:,} of {total:,} interruptions lasted over 5 minutes.",
        first_day=period.days[0],
        last_day=period.days[-1],
        day_count=len(period.days),
        sustained_count=log.is_sustained.sum(),
        total=len(log),
    )
    blocks: list[Block] = [MetricsBlock(metrics[:3]), ParagraphBlock(summary), MetricsBlock(metrics[3:])]
    if "saidi_low" in overall:
        blocks.append(_describe_intervals(overall))
    blocks.append(_tabulate_subsets(overall, has_fire_links))
    if len(table.shapes) and table.shapes.has_geometry[log.row].any():
        progress.raise_if_cancelled()
        blocks.append(_draw_map(table, log, groups, has_fire_links))
    blocks += [
        HeadingBlock(tr("Day by day")),
        _draw_timeline(period, reliability),
        _describe_major_days(period, reliability),
    ]
    if len(groups.names) > 1:
        blocks += _create_worst_group_blocks(groups, reliability, has_fire_links)
    return [*blocks, HeadingBlock(tr("Month by month")), _tabulate_months(period, reliability)]


def _tabulate_subsets(overall: dict[str, float], has_fire_links: bool) -> TableBlock:
    suffix_by_label = {tr("All interruptions"): "", tr("Without major event days"): "_xmed"}
    if has_fire_links:
        suffix_by_label |= {tr("Fire-related"): "_fire", tr("Not fire-related"): "_rest"}
    rows = [
        (label, *(overall[name + suffix] for name in _MAIN_INDEX_TITLES)) for label, suffix in suffix_by_label.items()
    ]
    return TableBlock(("", *_MAIN_INDEX_TITLES.values()), rows)


def _tabulate_months(period: ReportingPeriod, reliability: Reliability) -> TableBlock:
    header = (tr("Month"), *_MAIN_INDEX_TITLES.values(), tr("SAIDI without major event days"))
    columns = [reliability.months[name] for name in (*_MAIN_INDEX_TITLES, "saidi_xmed")]
    return TableBlock(header, list(zip(period.split_by_month(), *columns, strict=True)))


def _format_number(value: float, format_spec: str) -> str:
    return "–" if np.isnan(value) else format(value, format_spec)


def _describe_intervals(overall: dict[str, float]) -> ParagraphBlock:
    saidi, saifi = (
        tr(
            "{low} to {high}",
            low=_format_number(overall[f"{name}_low"], format_spec),
            high=_format_number(overall[f"{name}_high"], format_spec),
        )
        for name, format_spec in (("saidi", ",.1f"), ("saifi", ",.3f"))
    )
    return ParagraphBlock(
        tr(
            "These are estimates from sensors. The 95 % intervals are {saidi} for SAIDI and {saifi} for SAIFI. They "
            "allow for which sites have sensors, but not for outages that only one sensor saw, which make the "
            "estimates low.",
            saidi=saidi,
            saifi=saifi,
        )
    )


def _draw_map(table: Table, log: Interruptions, groups: Groups, has_fire_links: bool) -> Block:
    points = table.shapes[log.row].to_points()
    chart = MapChart(points)
    if groups.regions:
        chart.draw_shapes(groups.regions.shapes, UNKNOWN_COLOR, tr("region"), 1.5, fill_opacity=0)
    is_fire = log.by_fire == 1
    size = 2 if len(log) > 1000 else 4
    other_label = _OTHER_LABEL if has_fire_links else tr("interruption")
    chart.draw_shapes(points[~is_fire], _OTHER_COLOR, f"{other_label} ({np.sum(~is_fire):,})", size)
    chart.draw_shapes(points[is_fire], _FIRE_COLOR, f"{_FIRE_LABEL} ({is_fire.sum():,})", size + 1)
    if np.ptp(log.customers):
        largest_rows = log.find_largest(_TOP_COUNT)
        chart.draw_shapes(
            points[largest_rows],
            "black",
            tr("{count} with most customer minutes", count=len(largest_rows)),
            9,
            marker="ring",
        )
    return chart.render_image(tr("Where customers lost power."))


def _draw_timeline(period: ReportingPeriod, reliability: Reliability) -> ImageBlock:
    has_saidi = not np.isnan(reliability.daily_saidi).all()
    daily_values = np.nan_to_num(reliability.daily_saidi if has_saidi else reliability.daily_minutes)
    figure, (axes,) = create_figure(2.8)
    edges = np.append(period.days, period.days[-1] + np.timedelta64(1, "D"))
    axes.stairs(daily_values, edges, fill=True, color=_OTHER_COLOR, label=tr("ordinary day"))
    axes.stairs(
        daily_values * reliability.is_major, edges, fill=True, color=DANGER_COLORS[3], label=tr("major event day")
    )
    if reliability.threshold <= daily_values.max():
        axes.axhline(reliability.threshold, color="black", linewidth=0.8, linestyle="--", label=tr("threshold"))
    axes.set_ylabel(tr("SAIDI (minutes)") if has_saidi else tr("Customer minutes"))
    axes.legend(frameon=False, fontsize=9, loc="upper left", bbox_to_anchor=(1.01, 1))  # not translated
    return render_figure(figure, tr("An interruption belongs to the day on which it began."))


def _describe_major_days(period: ReportingPeriod, reliability: Reliability) -> ParagraphBlock:
    days = ", ".join(map(str, period.days[reliability.is_major])) or tr("none")
    if np.isnan(reliability.threshold):
        return ParagraphBlock(tr("Major event days: {days}.", days=days))
    return ParagraphBlock(
        tr(
            "Major event days, with a daily SAIDI over {threshold:,.3f} minutes: {days}.",
            threshold=reliability.threshold,
            days=days,
        )
    )


def _create_worst_group_blocks(groups: Groups, reliability: Reliability, has_fire_links: bool) -> list[Block]:
    indices = reliability.groups
    ranking_values = indices[reliability.ranking_index]
    titles = _MAIN_INDEX_TITLES | {"saidi_part": tr("Part of overall SAIDI")}
    titles = {name: title for name, title in titles.items() if not np.isnan(indices[name]).all()}
    rows = []
    for group in reliability.find_worst_groups(_TOP_COUNT):
        bar_width = ranking_values[group] / np.nanmax(ranking_values)
        fire_fraction = indices["fire_fraction"][group]
        other_segment = (bar_width * (1 - fire_fraction), _OTHER_COLOR, _OTHER_LABEL)
        fire_segment = (bar_width * fire_fraction, _FIRE_COLOR, _FIRE_LABEL)
        index_values = [indices[name][group] for name in titles]
        totals = [round(float(indices[name][group])) for name in ("cust_int", "cust_min")]
        rows.append((groups.names[group], *index_values, *totals, StackedBar([other_segment, fire_segment])))
    if reliability.ranking_index == "saidi":
        heading = tr("The worst circuits or regions, by SAIDI")
    else:
        heading = tr("The worst circuits or regions, by customer minutes")
    header = (tr("Name"), *titles.values(), tr("Customers interrupted"), tr("Customer minutes"), "")
    legend = [(_OTHER_COLOR, _OTHER_LABEL), (_FIRE_COLOR, _FIRE_LABEL)] if has_fire_links else []
    return [HeadingBlock(heading), TableBlock(header, rows, legend)]
