"""The first sheet of a plan's workbook, which says how it was made, and the plan's report."""

from collections.abc import Sequence

import numpy as np
from qgis.core import Qgis

from ....core.i18n import tr
from ....core.planning.risk_areas import RiskAreas
from ....core.plugin_metadata import read_plugin_metadata
from ....core.progress import Progress
from ....core.redaction import redact_source
from ...framework.reports.maps.chart import MapChart
from ...framework.reports.report import Block, HeadingBlock, MetricsBlock, ParagraphBlock
from ...framework.reports.sheets import Sheet, SheetColumn
from ...framework.run_context import RunContext
from ...framework.styles import interpolate_pale_color
from .areas import AREA_COLOR, INSIDE_AREA_LABEL, OUTSIDE_AREA_COLOR, OUTSIDE_AREA_LABEL
from .study import PlanStudy

_DISCLAIMER = tr("These tables follow no regulator's format, and make no claim of compliance.")
_REPORT_ROW_COUNT = 20
_LABELED_AREA_COUNT = 10
_LINE_COLOR = "#7d858e"


def _describe_lengths(study: PlanStudy) -> str:
    unit = study.units.length
    if not study.underground_km:
        return tr("Lengths are on the ellipsoid, and count each feature once. No line is marked as underground.")
    return tr(
        "Lengths are on the ellipsoid, and count each feature once. {length:,.2f} {unit} of underground line are left "
        "out of every length and of the risk.",
        length=study.underground_km / unit.size,
        unit=unit.symbol,
    )


def create_about_sheet(run: RunContext, study: PlanStudy, sheets: Sequence[Sheet], created: str) -> Sheet:
    """Return the sheet that lists the other ``sheets``, and the inputs, settings and log of ``run`` so far.

    :param study: gives the kind of risk.
    :param created: the timestamp text of the run.
    """
    log = run.log
    log.log_column_lookups()
    rows = [
        (tr("Version"), "Wildfire Grid Risk", read_plugin_metadata()["version"]),  # not translated
        (tr("Version"), "QGIS", Qgis.version()),
        (tr("Created"), run.arguments.algorithm.id(), created),
        *((tr("Note"), "", text) for text in (_DISCLAIMER, study.describe_risk(), _describe_lengths(study))),
        *((tr("Sheet"), sheet.name, f"{sheet.title}. {sheet.description}") for sheet in sheets),
        *((tr("Input"), title, description) for title, description in log.inputs),
        *((tr("Setting"), name, value) for _, name, value in run.list_used_settings()),
        *((tr("Warning"), "", text) for text in log.warnings),
        *((tr("Note"), "", text) for text in log.notes),
        *((tr("Rows set aside"), rows.table_title, f"{len(rows.ids)}: {rows.reason}") for rows in log.exclusions),
    ]
    headers = (tr("Kind"), tr("Name"), tr("Value"))
    columns = [SheetColumn(header, [redact_source(row[index]) for row in rows]) for index, header in enumerate(headers)]
    return Sheet("about", "", "", columns)


def create_report_blocks(
    study: PlanStudy, areas: RiskAreas, sheets: Sequence[Sheet], progress: Progress
) -> list[Block]:
    """Return the report of ``study``: a map of its ``areas``, and the first rows of each of ``sheets``.

    :param progress: is checked for cancellation.
    """
    inventory = study.inventory
    format_length = study.units.length.format_quantity
    metrics = [(format_length(inventory.overhead_km.sum()), tr("of overhead line"))]
    if study.tiers.names:
        metrics.append((format_length(inventory.overhead_km[~inventory.is_outside].sum()), tr("in the tiers")))
        metrics.append((format_length(areas.outside_km.sum()), tr("of heightened risk outside all tiers")))
    metrics.append((f"{areas.risk.sum() / study.total_risk:.0%}", tr("of the risk is on the line of heightened risk")))
    blocks: list[Block] = [
        MetricsBlock(metrics),
        ParagraphBlock(study.describe_risk()),
        ParagraphBlock(f"{_describe_lengths(study)} {_DISCLAIMER}"),
        _render_map(study, areas, progress),
    ]
    for sheet in sheets:
        description = sheet.description
        if sheet.row_count > _REPORT_ROW_COUNT:
            description += " " + tr(
                "These are the first {count} of the {total:,} rows in the workbook. The total is of all rows.",
                count=_REPORT_ROW_COUNT,
                total=sheet.row_count,
            )
        blocks += [HeadingBlock(sheet.title), ParagraphBlock(description), sheet.to_block(_REPORT_ROW_COUNT)]
    return blocks


def _render_map(study: PlanStudy, areas: RiskAreas, progress: Progress) -> Block:
    chart = MapChart(study.lines, areas.polygons)
    tiers = study.tiers
    color_fractions = np.linspace(0.3, 0, len(tiers.names))
    for tier, name in reversed(list(enumerate(tiers.names))):
        color = interpolate_pale_color(color_fractions[tier])
        chart.draw_shapes(tiers.polygons[tiers.polygon_tier == tier], color, name, 0.5, fill_opacity=0.7)
    chart.draw_shapes(study.lines, _LINE_COLOR, tr("overhead line"), 0.9)
    if tiers.names:
        is_outside = areas.outside_km > areas.length_km / 2
        chart.draw_shapes(areas.polygons[~is_outside], AREA_COLOR, INSIDE_AREA_LABEL, 1.8, fill_opacity=0.4)
        chart.draw_shapes(areas.polygons[is_outside], OUTSIDE_AREA_COLOR, OUTSIDE_AREA_LABEL, 1.8, fill_opacity=0.4)
    else:
        chart.draw_shapes(areas.polygons, AREA_COLOR, tr("Areas of heightened risk"), 1.8, fill_opacity=0.4)
    top_areas = areas.polygons[:_LABELED_AREA_COUNT]
    chart.draw_labels(top_areas, [str(index + 1) for index in range(len(top_areas))])
    chart.add_insets(top_areas[[index]] for index in range(len(top_areas)))
    return chart.render_image(tr("The areas of heightened risk. The numbers are the ranks of the first ten."), progress)
