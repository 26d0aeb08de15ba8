"""The report of risk by circuit or region."""

from collections.abc import Sequence

import numpy as np

from ....core.arrays import AnyArray, FloatArray
from ....core.i18n import tr
from ....core.planning.aggregation import RiskSummary, compute_concentration_curve
from ....core.planning.asset_risk import AssetRisk
from ...framework.reports.charts import create_figure, render_figure
from ...framework.reports.report import Block, HeadingBlock, MetricsBlock, ParagraphBlock, TableBlock
from ...framework.styles import CATEGORICAL_COLORS, UNKNOWN_COLOR
from ...inputs.asset_weights import AssetSizes
from ...inputs.scores import get_factor_label

_TOP_COUNT = 25


def _round_large_values(column: FloatArray) -> list[float]:
    """Return ``column`` without decimals if no value is below 10, so that the table fits the page."""
    has_small_value = (column < 10).any()
    return [value if has_small_value or np.isnan(value) else round(value) for value in column.tolist()]


def _describe_total(summary: RiskSummary, sizes: AssetSizes, risk: AssetRisk) -> str:
    """Return a paragraph that defines the total of ``summary``."""
    if risk.yearly_unit:
        return tr(
            "Risk is the expected total from the fires that these lines start: {total:,.2f} {unit} per year in all.",
            total=summary.overall_risk,
            unit=risk.yearly_unit,
        )
    terms = [risk.field_name]
    if sizes.is_length:
        terms.append(tr("length in km"))
    if risk.consequence is not None:
        terms.append(tr("consequence"))
    return tr(
        "Total risk is the sum of {terms}. It compares circuits, and is not an expected loss.", terms=" × ".join(terms)
    )


def create_summary_blocks(
    summary: RiskSummary, field_values: dict[str, AnyArray], group_names: list[str], sizes: AssetSizes, risk: AssetRisk
) -> list[Block]:
    """Return the report of ``summary``, which aggregates the ``sizes`` and ``risk`` of the assets.

    :param field_values: the output fields by name, in order of rank.
    :param group_names: in the order of the input.
    """
    size_fraction, risk_fraction, half_risk_count = compute_concentration_curve(summary)
    figure, (axes,) = create_figure(3.4)
    axes.plot(100 * size_fraction, 100 * risk_fraction, color=CATEGORICAL_COLORS[0])
    axes.plot([0, 100], [0, 100], ":", color=UNKNOWN_COLOR)
    axes.set_xlabel(tr("Share of {noun}, in order of rank (%)", noun=sizes.quantity_label))
    axes.set_ylabel(tr("Share of all risk (%)"))

    field_by_header = {
        tr("Assets"): "assets",
        tr("Km"): "length_km",
        tr("Ignitions per km per year") if risk.yearly_unit else tr("Mean score"): "likelihood",
        tr("Consequence"): "conseq",
        tr("Total risk"): "total_risk",
        tr("Per km"): "risk_km",
        tr("Per mile"): "risk_mi",
    }
    columns: dict[str, Sequence[float | str]] = {
        header: _round_large_values(field_values[name][:_TOP_COUNT])
        for header, name in field_by_header.items()
        if not np.isnan(field_values[name]).all()
    }
    if risk.yearly_unit:  # three decimals would hide the differences between rates
        rate_header = tr("Ignitions per km per year")
        columns[rate_header] = [f"{rate:.3g}" for rate in columns[rate_header]]
    rows = [
        (
            int(summary.rank[row]),
            group_names[group],
            *(column[row] for column in columns.values()),
            get_factor_label(summary.driver[row]),
            f"{risk_fraction[row + 1] - risk_fraction[row]:.1%}",
            f"{risk_fraction[row + 1]:.1%}",
        )
        for row, group in enumerate(summary.group[:_TOP_COUNT])
        if not np.isnan(summary.rank[row])
    ]

    return [
        MetricsBlock(
            [
                (f"{len(summary.group):,}", tr("circuits or regions")),
                (f"{summary.size.sum():,.0f}", sizes.unit_label),
                (
                    f"{half_risk_count:,}",
                    tr(
                        "hold half the risk, on {taken:.0%} of the {noun}",
                        taken=size_fraction[half_risk_count],
                        noun=sizes.quantity_label,
                    ),
                ),
            ]
        ),
        ParagraphBlock(_describe_total(summary, sizes, risk)),
        render_figure(
            figure, tr("How the risk adds up down the ranking. On the dotted line it would be spread evenly.")
        ),
        HeadingBlock(tr("The {count} ranked highest", count=len(rows))),
        TableBlock((tr("Rank"), tr("Name"), *columns, tr("Main driver"), tr("Share"), tr("Cumulative")), rows),
    ]
