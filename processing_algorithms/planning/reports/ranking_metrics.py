"""Report blocks on how well scores predict later fires."""

from itertools import cycle

import numpy as np

from ....core.arrays import FloatArray
from ....core.i18n import tr
from ....core.planning.event_periods import format_date
from ....core.planning.ranking_metrics import (
    TOP_FRACTION,
    Estimate,
    RankingMetrics,
    compute_fire_influence,
    select_top_ranked,
)
from ....core.progress import Progress
from ...framework.reports.charts import create_figure, escape_mathtext, render_figure
from ...framework.reports.maps.chart import MapChart
from ...framework.reports.report import Block, HeadingBlock, ImageBlock, MetricsBlock, ParagraphBlock, TableBlock
from ...framework.styles import CATEGORICAL_COLORS, DANGER_COLORS, UNKNOWN_COLOR
from ...framework.table import Table
from ...inputs.fire_names import read_fire_names
from ...inputs.fire_outcomes import FireOutcomes, LaterFires

_INFLUENTIAL_COUNT = 10
_CURVE_POINT_COUNT = 1000


def _format_estimate(estimate: Estimate, format_spec: str) -> str:
    value, low, high = (format(number, format_spec) for number in estimate)
    return tr("{value} ({low} to {high})", value=value, low=low, high=high)


def create_metrics_blocks(
    metrics_by_name: dict[str, RankingMetrics], outcomes: FireOutcomes, fires: LaterFires
) -> list[Block]:
    """Return the summary, table and curves of a test against ``fires``, with the given ``outcomes``.

    :param metrics_by_name: the first score is the main one, and the last is the baseline.
    """
    main_name = next(iter(metrics_by_name))
    main_metrics = metrics_by_name[main_name]
    baseline_name = next(reversed(metrics_by_name))
    exposure = outcomes.exposure
    quantity_label = outcomes.sizes.quantity_label
    rows = []
    for name, metrics in metrics_by_name.items():
        auc_text = _format_estimate(metrics.auc, ".3f")
        capture_text = _format_estimate(metrics.top_capture, ".0%")
        gain = metrics.compute_auc_gain(metrics_by_name[baseline_name])
        gain_text = None if name == baseline_name else _format_estimate(gain, "+.3f")
        rows.append((name, auc_text, capture_text, gain_text))
    return [
        MetricsBlock(
            [
                (f"{main_metrics.auc.value:.3f}", tr("AUC of {name}", name=main_name)),
                (f"{main_metrics.top_capture.value:.0%}", tr("of the exposure is in its top fifth")),
                (f"{len(fires.table):,}", tr("later fires")),
                (
                    f"{exposure.overall_exposed_fraction:.0%}",
                    tr("of {size:,.0f} {unit} exposed", size=exposure.weight.sum(), unit=outcomes.sizes.unit_label),
                ),
            ]
        ),
        ParagraphBlock(
            tr(
                "AUC is the chance that a place which a later fire reached outranks one that none did: 0.5 is luck "
                "and 1 is perfect. 'Top fifth' is the share of the exposure in the 20% of {noun} ranked highest, "
                "where luck gives 20%. Brackets hold 95% intervals from resampling {blocks:,} blocks of the map. A "
                "gain whose interval spans 0 has not been shown.",
                noun=quantity_label,
                blocks=outcomes.block.max() + 1,
            )
        ),
        TableBlock(
            (tr("Score"), tr("AUC"), tr("Top fifth"), tr("Gain in AUC over {baseline}", baseline=baseline_name)), rows
        ),
        _plot_curves(metrics_by_name, quantity_label),
    ]


def _plot_curves(metrics_by_name: dict[str, RankingMetrics], quantity_label: str) -> ImageBlock:
    figure, (roc_axes, capture_axes) = create_figure(4.2, column_count=2)
    selected_fraction = np.linspace(0, 1, _CURVE_POINT_COUNT)
    for (name, metrics), color in zip(metrics_by_name.items(), cycle(CATEGORICAL_COLORS)):
        false_positive_rate, true_positive_rate = metrics.compute_roc_curve(selected_fraction)
        roc_axes.plot(100 * false_positive_rate, 100 * true_positive_rate, color=color)
        label = " " + escape_mathtext(name)  # matplotlib omits a label that starts with _
        capture_axes.plot(100 * selected_fraction, 100 * true_positive_rate, color=color, label=label)
    for axes in (roc_axes, capture_axes):
        axes.plot([0, 100], [0, 100], ":", color=UNKNOWN_COLOR)
        axes.set(xlim=(0, 100), ylim=(0, 101), ylabel=tr("Exposure found (%)"))
    roc_axes.set(xlabel=tr("False alarms (%)"), title=tr("ROC curve"))
    capture_axes.set(
        xlabel=tr("Share of {noun}, highest score first (%)", noun=quantity_label), title=tr("Capture curve")
    )
    capture_axes.axvline(100 * TOP_FRACTION, color=UNKNOWN_COLOR, linewidth=0.8)
    capture_axes.legend(frameon=False, fontsize=9, loc="lower right")  # not translated
    return render_figure(figure, tr("The higher a curve, the better the ranking. The dotted line is luck."))


def plot_top_ranked(assets: Table, score: FloatArray, weight: FloatArray) -> MapChart:
    """Return a map of the ``assets`` that have any ``weight``, which highlights the top fifth by ``score``."""
    rows = np.flatnonzero(weight)
    is_top = select_top_ranked(score[rows], weight[rows])
    chart = MapChart(assets.shapes)
    chart.draw_shapes(assets.shapes[rows[~is_top]], UNKNOWN_COLOR, tr("other assets"), 1.5)
    chart.draw_shapes(assets.shapes[rows[is_top]], DANGER_COLORS[4], tr("top fifth"), 2.5)
    return chart


def create_influence_blocks(
    name: str,
    score: FloatArray,
    auc: float,
    outcomes: FireOutcomes,
    fires: LaterFires,
    chart: MapChart,
    progress: Progress,
) -> list[Block]:
    """Return a table and a map of the ``fires`` whose omission changes ``auc`` most.

    :param name: the name of the score.
    :param score: its value at each sample of ``outcomes``.
    :param chart: the map of the assets, to which the fires are added.
    :param progress: is checked for cancellation.
    """
    influence = compute_fire_influence(score, outcomes.exposure, len(fires.table))
    fire_indices = influence.rank_fires(auc)[:_INFLUENTIAL_COUNT]
    influential_fires = fires.table[fire_indices]
    fire_names = read_fire_names(influential_fires)
    rows = [
        (
            influential_fires.get_row_name(row),
            fire_names[row],
            format_date(fires.time_s[fire]),
            f"{lat:.4f}, {lon:.4f}",
            influence.sole_weight[fire],
            influence.auc_without[fire],
        )
        for row, (fire, (lon, lat)) in enumerate(zip(fire_indices, influential_fires.shapes.lonlat, strict=True))
    ]
    chart.draw_shapes(fires.table.shapes, DANGER_COLORS[1], tr("later fire"), 3)
    chart.draw_shapes(influential_fires.shapes.to_points(), "black", tr("most influential"), 9, marker="ring")
    header = (
        tr("Fire"),
        tr("Name"),
        tr("Date"),
        tr("Lat, lon"),
        tr("Reached by it alone ({unit})", unit=outcomes.sizes.unit_label),
        tr("AUC without it"),
    )
    return [
        HeadingBlock(tr("The most influential fires")),
        ParagraphBlock(
            tr(
                "Leaving out any one of these moves the AUC of {name}, {auc:.3f}, the most. Check where they lie: one "
                "record misplaced in a city, where lines are dense, can turn a comparison around.",
                name=name,
                auc=auc,
            )
        ),
        TableBlock(header, rows),
        chart.render_image(tr("The later fires, over the top fifth by {name}.", name=name), progress),
    ]
