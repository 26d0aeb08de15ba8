"""The report of a contingency analysis."""

import numpy as np

from ....core.arrays import AnyArray, IntArray, mask_with_none
from ....core.geo.geometry import Shapes
from ....core.geo.sampling import compute_midpoints
from ....core.i18n import tr
from ....core.power.contingency.analysis import ContingencyRanking, ContingencyResults
from ...framework.reports.maps.chart import MapChart
from ...framework.reports.report import Block, HeadingBlock, MetricsBlock, ParagraphBlock, TableBlock
from ...framework.styles import DANGER_COLORS, UNKNOWN_COLOR
from ...inputs.network import NetworkLayers
from ..outputs.contingencies import OUTAGE_FIELDS

_TABLE_ROW_COUNT = 15


def create_contingency_blocks(
    layers: NetworkLayers, outage_ids: AnyArray, results: ContingencyResults, ranking: ContingencyRanking
) -> list[Block]:
    """Return the report of ``results`` on ``layers``, in the order of ``ranking`` and named by ``outage_ids``."""
    has_risk = np.isfinite(ranking.risk_mw).any()
    order = np.argsort(ranking.rank)
    order = order[ranking.impact_mw[order] > 0]
    worst_groups = order[order >= results.single_count][:_TABLE_ROW_COUNT]
    worst_singles = order[order < results.single_count][:_TABLE_ROW_COUNT]
    blocks: list[Block] = [
        MetricsBlock(
            [
                (f"{len(outage_ids):,}", tr("outages studied")),
                (f"{(results.island_mw > 0).sum():,}", tr("disconnect load")),
                (f"{(results.added_overload_mw >= 1).sum():,}", tr("add at least 1 MW of overload")),
            ]
        ),
        ParagraphBlock(
            tr(
                "An outage's impact is the load that it disconnects plus the largest overload that it adds to one "
                "branch. Outages are ranked by fire likelihood × impact, or by impact if no likelihood is given. This "
                "is a DC model, with no voltages, cascading trips or operator action."
            )
        ),
    ]
    if layers.branches.shapes.has_geometry.any() and len(order):
        shapes = layers.branches.shapes
        chart = MapChart(shapes)
        chart.draw_shapes(shapes[layers.network.branches.in_service], UNKNOWN_COLOR, tr("Branches"), 1)
        for worst, color, label in (
            (worst_groups, DANGER_COLORS[4], tr("Worst groups and corridors")),
            (worst_singles, DANGER_COLORS[1], tr("Worst single outages")),
        ):
            if len(worst):
                chart.draw_shapes(shapes[np.concatenate([results.members[index] for index in worst])], color, label, 4)
        listed = np.concatenate([worst_groups, worst_singles])
        first_branches = shapes[np.array([results.members[index][0] for index in listed])]
        chart.draw_labels(Shapes(compute_midpoints(first_branches)), outage_ids[listed].astype(str).tolist())
        chart.add_insets(shapes[results.members[index]] for index in listed)
        blocks.append(chart.render_image(tr("The outages in the tables below.")))

    branches = layers.network.branches
    bus_ids = layers.network.buses.ids

    def format_ends(members: IntArray) -> str:
        return ", ".join(f"{bus_ids[branches.from_bus[row]]}–{bus_ids[branches.to_bus[row]]}" for row in members)

    values_by_field: dict[str, AnyArray] = {
        "island_mw": results.island_mw,
        "added_mw": results.added_overload_mw,
        "impact_mw": ranking.impact_mw,
    }
    if has_risk:
        # Likelihoods are often below the three decimals of a table.
        likelihood = mask_with_none(np.isnan(ranking.likelihood), np.char.mod("%.3g", ranking.likelihood))
        values_by_field |= {"likelihood": likelihood, "risk_mw": ranking.risk_mw}
    header = [tr("Contingency"), tr("Between buses"), *(OUTAGE_FIELDS.definitions[name][1] for name in values_by_field)]
    for worst, heading in (
        (worst_groups, tr("Worst groups and corridors")),
        (worst_singles, tr("Worst single outages")),
    ):
        rows = [
            [
                outage_ids[index],
                format_ends(results.members[index]),
                *(values[index] for values in values_by_field.values()),
            ]
            for index in worst
        ]
        if rows:
            blocks += [HeadingBlock(heading), TableBlock(header, rows, formatted_columns=range(2, len(header)))]
    return blocks
