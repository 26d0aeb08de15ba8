"""The report blocks that explain the burn rate of the assets of highest risk."""

from collections.abc import Mapping

import numpy as np

from ....core.arrays import AnyArray, FloatArray, IntArray
from ....core.i18n import tr
from ...framework.reports.asset_labels import AssetLabels
from ...framework.reports.report import Block, HeadingBlock, ParagraphBlock, TableBlock
from ...framework.table import Table
from ..factors.likelihood import LIKELIHOOD_FIELDS

_MULTIPLIER_LABELS = {
    "x_freq": tr("Fire frequency"),
    "x_burned": tr("Burned area"),
    "x_fuel": tr("Fuel"),
    "x_relief": tr("Relief"),
}


def read_explanation(assets: Table) -> dict[str, AnyArray]:
    """Return the fields of ``assets`` that ``create_explanation_blocks`` needs; empty if an earlier step wrote none."""
    if not LIKELIHOOD_FIELDS.is_present_in(assets):
        return {}
    numbers = {name: assets.read_numbers(name) for name in ("burn_rate", *_MULTIPLIER_LABELS)}
    return numbers | {name: assets.read_optional_texts(name) for name in ("past_fires", "near_fire")}


def create_explanation_blocks(
    values: Mapping[str, AnyArray], labels: AssetLabels, rank: FloatArray, top_rows: IntArray
) -> list[Block]:
    """Return a table of each term's effect, and of the fires behind it, for the assets ``top_rows``.

    :param values: the likelihood fields by name, and near_fire if there are active fires; each has a value per asset.
    :param labels: the text that identifies each asset.
    :param rank: each asset's rank.
    """
    names = [name for name in _MULTIPLIER_LABELS if not np.isnan(values[name]).all()]
    text_labels = {"past_fires": tr("Past fires that count most")}
    if any(isinstance(text, str) and text for text in values.get("near_fire", ())):
        text_labels["near_fire"] = tr("Nearest fire")
    rows = [
        (
            int(rank[row]),
            labels.texts[row],
            100 * values["burn_rate"][row],
            *(None if np.isnan(values[name][row]) else f"×{values[name][row]:.2f}" for name in names),
            *(values[name][row] for name in text_labels),
        )
        for row in top_rows
    ]
    multiplier_labels = [_MULTIPLIER_LABELS[name] for name in names]
    header = (tr("Rank"), labels.header, tr("Burn rate (% per year)"), *multiplier_labels, *text_labels.values())
    return [
        HeadingBlock(tr("Why they rank there")),
        ParagraphBlock(
            tr(
                "The burn rate is how often a point of the asset is expected to be inside a fire perimeter. Its level "
                "is uncertain by a factor of two. Each term multiplies the rate of a typical location: ×2 doubles it."
            )
        ),
        TableBlock(header, rows),
    ]
