"""The report of a shutoff plan."""

import numpy as np

from ....core.arrays import AnyArray, FloatArray
from ....core.i18n import tr
from ....core.power.shutoff.optimization import ShutoffOptimizer, ShutoffPlan
from ....core.power.shutoff.study import CurvePoint
from ...framework.fields import REAL, FieldSchema
from ...framework.reports.charts import create_figure, render_figure
from ...framework.reports.maps.chart import MapChart
from ...framework.reports.report import Block, HeadingBlock, MetricsBlock, ParagraphBlock, TableBlock
from ...framework.styles import CATEGORICAL_COLORS, DANGER_COLORS, UNKNOWN_COLOR
from ...inputs.ignition_fields import describe_yearly_unit
from ...inputs.network import NetworkLayers
from .removed_risk import describe_removed_risk

CURVE_FIELDS = FieldSchema(
    threshold=(REAL, tr("Threshold")),
    served_pct=(REAL, tr("Load served (%)")),
    rule_pct=(REAL, tr("Risk left by the rule (%)")),
    best_pct=(REAL, tr("Risk left by the best plan (%)")),
    gap_pct=(REAL, tr("Gap (%)")),
)
_LIMITATIONS = tr(
    "This is advice for planners, not a switching order. It is a DC model in which every island with a generator "
    "survives. It knows nothing of voltages, stability, N-1 security, protection or critical customers, and a plan "
    "can need much more shedding to work in AC."
)


def create_shutoff_blocks(
    layers: NetworkLayers,
    labels: AnyArray,
    shutoff: ShutoffOptimizer,
    plan: ShutoffPlan,
    curve: list[CurvePoint],
    risk: FloatArray,
    risk_name: str,
) -> list[Block]:
    """Return the report of the ``plan`` that solves ``shutoff`` on ``layers``, with its trade-off ``curve``.

    :param labels: the name of each branch.
    :param risk: the risk of each branch, by which the opened ones are sorted.
    :param risk_name: the field of the branches that holds their risk.
    """
    branches = layers.network.branches
    served_pct, risk_pct = shutoff.compute_percentages(plan)
    opened_rows = np.flatnonzero(branches.in_service & ~plan.is_closed)
    opened_rows = opened_rows[np.argsort(-risk[opened_rows], kind="stable")]
    field_risk = np.nan_to_num(layers.branches.read_non_negative_numbers(risk_name)) * branches.in_service
    unit = describe_yearly_unit(layers.branches, risk_name)
    risk_header = f"{tr('Risk')} ({unit})" if unit else tr("Risk")
    figure, (axes,) = create_figure(3.8)
    _, curve_served_pct, rule_risk_pct, best_risk_pct, _ = np.array(curve).T
    axes.plot(curve_served_pct, rule_risk_pct, "s--", color=CATEGORICAL_COLORS[1], label=tr("Threshold rule"))
    axes.plot(
        curve_served_pct, best_risk_pct, "o-", color=CATEGORICAL_COLORS[0], label=tr("Best plan for the same load")
    )
    axes.plot(served_pct, risk_pct, "*", color="black", markersize=13, label=tr("This plan"))
    axes.set(xlabel=tr("Load served (%)"), ylabel=tr("Risk that remains (%)"))
    axes.legend(frameon=False)
    blocks: list[Block] = [
        MetricsBlock(
            [
                (f"{served_pct:.1f} %", tr("of load served")),
                (f"{100 - risk_pct:.1f} %", tr("of risk removed")),
                (f"{len(opened_rows):,}", tr("branches opened")),
            ]
        ),
        describe_removed_risk(layers.branches, risk_name, field_risk[~plan.is_energized].sum(), field_risk.sum()),
        ParagraphBlock(_LIMITATIONS),
        HeadingBlock(tr("Risk against load served")),
        render_figure(
            figure, tr("The rule opens every switchable branch at or above a threshold, then serves all that it can.")
        ),
        TableBlock([alias for _, alias in CURVE_FIELDS.definitions.values()], curve),
        HeadingBlock(tr("Branches to open")),
    ]
    if layers.branches.shapes.has_geometry.any():
        shapes = layers.branches.shapes
        chart = MapChart(shapes)
        chart.draw_shapes(shapes[plan.is_energized], UNKNOWN_COLOR, tr("Energized"), 2)
        chart.draw_shapes(shapes[branches.in_service & ~plan.is_energized], DANGER_COLORS[2], tr("Shut off"), 4)
        blocks.append(chart.render_image(tr("Branches that are opened, or left with no source.")))
    bus_ids = layers.network.buses.ids
    from_ids = bus_ids[branches.from_bus[opened_rows]]
    to_ids = bus_ids[branches.to_bus[opened_rows]]
    rows = list(zip(labels[opened_rows], from_ids, to_ids, risk[opened_rows], strict=True))
    blocks.append(TableBlock((tr("Branch"), tr("From bus"), tr("To bus"), risk_header), rows))
    return blocks
