"""The report blocks that set predicted beside observed burning."""

import numpy as np

from ....core.i18n import tr
from ....core.planning.reliability import ReliabilityBand
from ...framework.reports.report import Block, HeadingBlock, ParagraphBlock, TableBlock


def describe_reliability(bands: list[ReliabilityBand], year_count: float) -> str:
    """Return a sentence with the overall predicted and observed fractions of ``bands`` over ``year_count`` years."""
    return tr(
        "Over {years:.1f} years, burn_rate predicts that {predicted:.2%} of the assets burn, and {observed:.2%} did.",
        years=year_count,
        predicted=sum(band.weight_fraction * band.predicted_fraction for band in bands),
        observed=sum(band.weight_fraction * band.observed_fraction for band in bands),
    )


def create_reliability_blocks(bands: list[ReliabilityBand], year_count: float) -> list[Block]:
    """Return the table of ``bands``, whose fractions refer to a period of ``year_count`` years."""
    rows = [
        (
            _format_rate_range(band),
            f"{band.weight_fraction:.0%}",
            f"{band.predicted_fraction:.2%}",
            f"{band.observed_fraction:.2%}",
        )
        for band in bands
    ]
    header = (tr("Burn rate (% per year)"), tr("Share of the assets"), tr("Predicted to burn"), tr("Observed to burn"))
    return [
        HeadingBlock(tr("Predicted and observed burning")),
        ParagraphBlock(describe_reliability(bands, year_count)),
        TableBlock(header, rows),
    ]


def _format_rate_range(band: ReliabilityBand) -> str:
    if np.isinf(band.max_rate):
        return tr("at least {low:g}", low=100 * band.min_rate)
    return tr("{low:g} to {high:g}", low=100 * band.min_rate, high=100 * band.max_rate)
