"""The report of a feeder shutoff plan."""

import numpy as np

from ....core.geo.geometry import Shapes
from ....core.i18n import tr
from ...framework.fields import INTEGER, TEXT, FieldSchema, FieldValues
from ...framework.reports.charts import create_figure, render_figure
from ...framework.reports.maps.chart import MapChart
from ...framework.reports.report import Block, HeadingBlock, MetricsBlock, ParagraphBlock, TableBlock
from ...framework.styles import CATEGORICAL_COLORS, DANGER_COLORS, UNKNOWN_COLOR
from ..outputs.feeder_shutoff import ACTION_LABELS, OUTAGE_TIME_FIELDS, PURPOSE_LABELS, FeederShutoff
from .field_table import create_field_table
from .removed_risk import describe_removed_risk

_LIMITATIONS = tr(
    "The plan follows connectivity only. Back-feed through a tie needs an engineer's check of ampacity, voltage, "
    "phasing and protection. Devices are opened before others are closed, so back-fed customers have a short "
    "interruption that is not counted."
)
_SECTION_FIELDS = FieldSchema(
    section=(TEXT, tr("Section")),
    feeder=(TEXT, tr("Feeder")),
    customers=(INTEGER, tr("Customers in the section")),
    critical=(INTEGER, tr("Critical customers")),
    **OUTAGE_TIME_FIELDS,
)


def create_feeder_shutoff_blocks(
    plan: FeederShutoff,
    risk_name: str,
    weather_text: str,
    switching: FieldValues,
    curve: FieldValues,
    curve_caption: str,
) -> list[Block]:
    """Return the report of ``plan``, with its ``switching`` order, and its ``curve`` above ``curve_caption``.

    :param risk_name: the risk field; "" if risk is measured by length.
    :param weather_text: describes the forecast; "" without one.
    """
    metrics = [
        (f"{plan.customers_out:,}", tr("of {count:,.0f} customers de-energized", count=plan.customers.sum())),
        (f"{plan.risk_removed_pct:.1f} %", tr("of risk removed")),
        (f"{len(plan.operations):,}", tr("switching operations")),
    ]
    if plan.has_times:
        metrics.append((f"{plan.customer_hours:,.0f}", tr("customer-hours")))
    if plan.critical.any():
        metrics.append((f"{plan.critical_out:,}", tr("critical customers de-energized")))
    risk_block = ParagraphBlock(tr("There is no RISK_FIELD, so risk is measured by length."))
    if risk_name:
        removed_risk = plan.risk[plan.outages.is_out].sum()
        risk_block = describe_removed_risk(plan.network.lines, risk_name, removed_risk, plan.risk.sum())
    return [
        MetricsBlock(metrics),
        risk_block,
        *([ParagraphBlock(weather_text)] if weather_text else []),
        ParagraphBlock(_LIMITATIONS),
        HeadingBlock(tr("Switching order")),
        _create_switching_table(switching),
        _render_map(plan, switching),
        HeadingBlock(tr("De-energized sections")),
        _create_section_table(plan),
        HeadingBlock(tr("Risk removed against customers de-energized")),
        _render_curve(plan, curve, curve_caption),
    ]


def _create_switching_table(switching: FieldValues) -> TableBlock:
    actions = np.array([ACTION_LABELS[action] for action in switching.values["action"]], object)
    purposes = np.array([PURPOSE_LABELS[purpose] for purpose in switching.values["purpose"]], object)
    return create_field_table(switching.schema(**switching.values | {"action": actions, "purpose": purposes}))


def _create_section_table(plan: FeederShutoff) -> TableBlock:
    critical = plan.sections.sum_values(plan.network.trace.customer_node, plan.critical)
    out = np.flatnonzero(plan.outages.is_out)
    out = out[np.lexsort((-plan.customers[out], -critical[out]))]
    return create_field_table(
        _SECTION_FIELDS(
            section=plan.network.get_section_names(plan.sections)[out],
            feeder=plan.network.feeder_names[plan.sections.source[out]],
            customers=plan.customers[out],
            critical=np.where(plan.critical.any(), critical[out], np.nan),
            **plan.format_outage_times(plan.outages.off_time_s[out], plan.outages.on_time_s[out]),
        )
    )


def _render_map(plan: FeederShutoff, switching: FieldValues) -> Block:
    shapes = plan.network.lines.shapes
    energized = plan.create_line_values().values["energized"]
    chart = MapChart(shapes)
    chart.draw_shapes(shapes[energized == 1], UNKNOWN_COLOR, tr("Energized"), 2)
    chart.draw_shapes(shapes[energized == 0], DANGER_COLORS[2], tr("Shut off"), 4)
    if np.isnan(energized).any():
        chart.draw_shapes(shapes[np.isnan(energized)], DANGER_COLORS[4], tr("Not planned"), 3)
    if plan.operations:
        locations = plan.locate_operations()
        row_by_name = {name: row for row, name in enumerate(switching.values["device_id"])}
        devices = Shapes(locations[list(row_by_name.values())])
        chart.draw_shapes(devices, "black", tr("Operated devices"), 5)
        chart.draw_labels(devices, list(row_by_name))
        chart.add_insets(devices[[row]] for row in range(len(devices)))
    return chart.render_image(tr("The lines that the plan de-energizes."))


def _render_curve(plan: FeederShutoff, curve: FieldValues, caption: str) -> Block:
    figure, (axes,) = create_figure(3.8)
    field_name = "cust_hours" if plan.has_times else "cust_out"
    axes.plot(
        curve.values[field_name],
        curve.values["risk_pct"],
        "o-" if plan.has_times else "-",
        drawstyle="default" if plan.has_times else "steps-post",
        color=CATEGORICAL_COLORS[0],
    )
    plan_cost = plan.customer_hours if plan.has_times else plan.customers_out
    axes.plot(plan_cost, plan.risk_removed_pct, "*", color="black", markersize=13, label=tr("This plan"))
    axes.set(xlabel=curve.schema.definitions[field_name][1], ylabel=tr("Risk removed (%)"))
    axes.legend(frameon=False)
    return render_figure(figure, caption)
