"""The report of a rank stability analysis."""

import numpy as np

from ....core.i18n import tr
from ....core.planning.stability import StabilityAnalysis
from ...framework.reports.charts import create_figure, render_figure
from ...framework.reports.report import Block, HeadingBlock, MetricsBlock, ParagraphBlock, TableBlock
from ...framework.styles import CATEGORICAL_COLORS, DANGER_COLORS

_MAX_PLOTTED_COUNT = 2000


def create_stability_blocks(analysis: StabilityAnalysis, weights: dict[str, float]) -> list[Block]:
    """Return the report of ``analysis``, which varied the normalized ``weights``."""
    asset_count = len(analysis.rank)
    rows = np.argsort(analysis.rank.astype(float))[:: asset_count // _MAX_PLOTTED_COUNT + 1]
    rank = analysis.rank[rows]
    figure, (range_axes, probability_axes) = create_figure(3.6, column_count=2)
    range_axes.vlines(
        rank, analysis.ranges.best_rank[rows], analysis.ranges.worst_rank[rows], color=CATEGORICAL_COLORS[0], alpha=0.4
    )
    range_axes.plot(rank, rank, color="black", linewidth=0.8)
    range_axes.set(xlabel=tr("Rank with the given weights"), ylabel=tr("Range of ranks"))
    probability_axes.plot(rank, 100 * analysis.ranges.top_probability[rows], ".", color=DANGER_COLORS[3], markersize=3)
    probability_axes.set(xlabel=tr("Rank with the given weights"), ylabel=tr("Chance of the top fifth (%)"))
    low, high = analysis.weight_percentiles
    return [
        MetricsBlock(
            [
                (f"{analysis.stable_fraction:.0%}", tr("of the top fifth stays there in 9 draws of 10")),
                (
                    f"{analysis.median_range:,.0f}",
                    tr("places is the typical range, among {count:,} assets", count=asset_count),
                ),
            ]
        ),
        ParagraphBlock(
            tr("An asset that stays in the top fifth belongs there whichever of these weights one believes.")
        ),
        render_figure(figure, tr("The range that holds 90% of each asset's ranks, and its chance of the top fifth.")),
        HeadingBlock(tr("Weights tried")),
        TableBlock(
            (tr("Factor"), tr("Given"), tr("5th percentile"), tr("95th percentile")),
            list(zip(weights, weights.values(), low, high, strict=True)),
        ),
    ]
