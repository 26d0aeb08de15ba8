"""The report of a risk assessment: a map, the assets of highest risk, the weights and the factor distributions."""

from collections.abc import Mapping
from itertools import cycle

import numpy as np

from ....core.arrays import AnyArray, FloatArray, IntArray
from ....core.geo.geometry import Shapes
from ....core.geo.sampling import compute_midpoints
from ....core.i18n import tr
from ....core.progress import Progress
from ....core.risk.assessment_summary import AssessmentSummary, PcaComparison, compute_histogram, summarize_assessment
from ....core.risk.score import CLASS_BREAKS, RISK_CLASSES, Scores
from ....core.risk.weights import FACTOR_NAMES, LIKELIHOOD, PUBLISHED_WEIGHTS
from ...framework.reports.asset_labels import AssetLabels, read_asset_labels
from ...framework.reports.charts import create_figure, escape_mathtext, render_figure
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
from ...framework.run_context import RunContext
from ...framework.styles import CATEGORICAL_COLORS, DANGER_COLORS, UNKNOWN_COLOR
from ...framework.table import Table
from ...inputs.scores import get_factor_label
from ..outputs.scores import RISK_CLASS_LABELS
from .explanation import create_explanation_blocks

_STANDARD_FACTOR_COLORS = dict(
    zip(
        FACTOR_NAMES,
        (CATEGORICAL_COLORS[5], CATEGORICAL_COLORS[0], CATEGORICAL_COLORS[2], CATEGORICAL_COLORS[3]),
        strict=True,
    )
)
_MAX_ASSETS_WITH_LARGE_MARKERS = 1000


def write_assessment_report(
    run: RunContext,
    assets: Table,
    fires: Table | None,
    factors: dict[str, FloatArray],
    fire_km: FloatArray,
    scores: Scores,
    explanation: Mapping[str, AnyArray],
) -> None:
    """Write the report of ``run``, whose algorithm declares ``LABEL_FIELD``.

    The other parameters are those of ``create_assessment_blocks``.
    """
    labels = read_asset_labels(run, assets)
    summary = summarize_assessment(scores, factors, fire_km)
    blocks = create_assessment_blocks(
        assets, labels, fires, factors, fire_km, scores, summary, explanation, run.progress
    )
    run.write_report(tr("Wildfire risk assessment"), blocks)


def create_assessment_blocks(
    assets: Table,
    labels: AssetLabels,
    fires: Table | None,
    factors: dict[str, FloatArray],
    fire_km: FloatArray,
    scores: Scores,
    summary: AssessmentSummary,
    explanation: Mapping[str, AnyArray],
    progress: Progress,
) -> list[Block]:
    """Return the report blocks for the ``scores`` of ``assets``, and their ``summary``.

    :param labels: the text that identifies each asset.
    :param fires: the active fires, or None if the run has no such layer.
    :param factors: values from 0 to 1 by name, each of shape (asset_count,); NaN if unknown.
    :param fire_km: each asset's distance to the nearest active fire; NaN if there is none.
    :param explanation: the fields that explain the burn rate, by name; empty if the assets have none.
    :param progress: is polled for cancellation.
    """
    metrics = [
        (f"{summary.ranked_count:,}", tr("assets ranked")),
        (f"{summary.high_risk_count:,}", tr("at high or very high risk")),
    ]
    if fires is not None or not np.isnan(fire_km).all():
        metrics.append((f"{summary.near_fire_count:,}", tr("within 2 km of an active fire")))
    metrics.append((f"{summary.incomplete_count:,}", tr("scored with a factor unknown")))
    maps = []
    if assets.shapes.has_geometry.any():
        maps.append(_plot_risk_map(assets, fires, scores, summary.top_rows, progress))
    explanation_blocks = []
    if explanation and LIKELIHOOD in scores.weights:
        explanation_blocks = create_explanation_blocks(explanation, labels, scores.rank, summary.top_rows)
    return [
        MetricsBlock(metrics),
        ParagraphBlock(
            tr(
                "Risk combines weighted factors from 0 to 1. It ranks how exposed assets are to wildfire. It is "
                "not a probability, nor the chance that an asset starts a fire. Base risk omits active fires: plan "
                "with that."
            )
        ),
        *maps,
        HeadingBlock(tr("The {count} assets at most risk", count=len(summary.top_rows))),
        _create_top_assets_table(assets, labels, fire_km, scores, summary.top_rows),
        *explanation_blocks,
        HeadingBlock(tr("Weights")),
        _create_weights_table(scores, summary.pca_comparison),
        _describe_pca_comparison(summary.pca_comparison),
        HeadingBlock(tr("Factors")),
        _plot_histograms(factors, scores),
    ]


def _assign_factor_colors(scores: Scores) -> dict[str, str]:
    """Return the color of each weighted factor. A standard factor has the same color in every report."""
    unused_colors = cycle(color for color in CATEGORICAL_COLORS if color not in _STANDARD_FACTOR_COLORS.values())
    return {name: _STANDARD_FACTOR_COLORS.get(name) or next(unused_colors) for name in scores.weights}


def _plot_risk_map(assets: Table, fires: Table | None, scores: Scores, top_rows: IntArray, progress: Progress) -> Block:
    chart = MapChart(assets.shapes)
    base_size = 2 if len(assets) > _MAX_ASSETS_WITH_LARGE_MARKERS else 4
    chart.draw_shapes(assets.shapes[np.isnan(scores.risk)], UNKNOWN_COLOR, tr("not scored"), base_size)
    for index, (risk_class, color) in enumerate(zip(RISK_CLASSES, DANGER_COLORS, strict=True)):
        is_in_class = scores.risk_class == risk_class
        label = f"{RISK_CLASS_LABELS[risk_class]} ({is_in_class.sum():,})"
        chart.draw_shapes(assets.shapes[is_in_class], color, label, base_size + index / 2)
    if fires is not None:
        chart.draw_shapes(fires.shapes, CATEGORICAL_COLORS[0], tr("active fire"), 3, marker="triangle")
        for index, (risk_class, color) in enumerate(zip(RISK_CLASSES, DANGER_COLORS, strict=True)):
            rows = top_rows[scores.risk_class[top_rows] == risk_class]
            chart.draw_shapes(assets.shapes[rows], color, "", base_size + index / 2)  # again, over the fires
    midpoints = Shapes(compute_midpoints(assets.shapes[top_rows]))
    top_label = tr("top {count}", count=len(top_rows))
    chart.draw_shapes(midpoints, "black", top_label, 9, marker="ring")
    chart.draw_labels(midpoints, [f"{rank:.0f}" for rank in scores.rank[top_rows]])
    chart.add_insets(assets.shapes[[row]] for row in top_rows)
    breaks = ", ".join(map(str, CLASS_BREAKS))
    return chart.render_image(tr("Assets by risk class. The classes break at {breaks}.", breaks=breaks), progress)


def _create_contribution_bar(contributions: FloatArray, color_by_factor: dict[str, str]) -> StackedBar:
    segments = [
        (contribution, color, f"{get_factor_label(name)}: {contribution:.3f}")
        for contribution, (name, color) in zip(contributions, color_by_factor.items(), strict=True)
    ]
    return StackedBar(segments)


def _create_top_assets_table(
    assets: Table, labels: AssetLabels, fire_km: FloatArray, scores: Scores, top_rows: IntArray
) -> TableBlock:
    color_by_factor = _assign_factor_colors(scores)
    lonlat = np.full((len(top_rows), 2), np.nan)
    if assets.stored_geometry:
        lonlat = compute_midpoints(assets[top_rows].shapes)
    rows = [
        (
            int(scores.rank[row]),
            labels.texts[row],
            None if np.isnan(latitude) else f"{latitude:.4f}, {longitude:.4f}",
            scores.risk[row],
            scores.base_risk[row],
            None if np.isnan(fire_km[row]) else f"{fire_km[row]:,.1f} km",
            scores.driver[row] and get_factor_label(scores.driver[row]),
            _create_contribution_bar(scores.contributions[row], color_by_factor),
        )
        for row, (longitude, latitude) in zip(top_rows, lonlat, strict=True)
    ]
    header = (
        tr("Rank"),
        labels.header,
        tr("Lat, lon"),
        tr("Risk"),
        tr("Base risk"),
        tr("Nearest fire"),
        tr("Main driver"),
        tr("What makes up the risk"),
    )
    legend = [(color, get_factor_label(name)) for name, color in color_by_factor.items()]
    return TableBlock(header, rows, legend)


def _create_weights_table(scores: Scores, comparison: PcaComparison | None) -> TableBlock:
    pca_weights = comparison.weights if comparison else {}
    rows = [
        (get_factor_label(name), name, scores.weights.get(name), PUBLISHED_WEIGHTS.get(name), pca_weights.get(name))
        for name in PUBLISHED_WEIGHTS | scores.weights
    ]
    return TableBlock((tr("Factor"), tr("Field"), tr("Used"), tr("Published"), tr("PCA of these data")), rows)


def _describe_pca_comparison(comparison: PcaComparison | None) -> ParagraphBlock:
    if comparison is None:
        return ParagraphBlock(tr("These data are too few or too alike for PCA weights."))
    return ParagraphBlock(
        tr(
            "With the PCA weights of these data, {shared:.0%} of the top tenth would stay in the top tenth, and the "
            "two rankings would have a Spearman correlation of {correlation:.2f}.",
            shared=comparison.top_decile_overlap,
            correlation=comparison.correlation,
        )
    )


def _plot_histograms(factors: dict[str, FloatArray], scores: Scores) -> ImageBlock:
    series_by_title = {
        escape_mathtext(get_factor_label(name)): (factors[name], color)
        for name, color in _assign_factor_colors(scores).items()
    }
    series = [*series_by_title.items(), (tr("Risk"), (scores.risk, DANGER_COLORS[4]))]
    figure, panels = create_figure(2.3, len(series))
    for axes, (title, (values, color)) in zip(panels, series, strict=True):
        counts, edges = compute_histogram(values)
        axes.stairs(counts, edges, fill=True, color=color)
        axes.set_title(title, fontsize=10)
    panels[0].set_ylabel(tr("Assets"))
    return render_figure(figure, tr("How many assets have each value of each factor, and of the risk."))
