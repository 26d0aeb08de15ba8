from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from ...core.dependencies import require_module
from ...core.errors import InputError
from ...core.i18n import tr
from ...core.planning.planned_work import WorkTotals
from ...core.planning.risk_areas import find_risk_areas
from ...core.units import METERS_PER_KM
from ..framework.algorithm import GridRiskAlgorithm
from ..framework.parameters.data_sources import FileParameter
from ..framework.parameters.numbers import NumberParameter
from ..framework.parameters.outputs import POLYGONS, REPORT, FileOutput, LayerOutput, NumberOutput
from ..framework.parameters.units import UNITS
from ..framework.reports.sheets import Sheet, write_workbook
from ..framework.run_context import RunContext
from ..framework.toolbox_groups import PLANNING
from ..inputs.asset_weights import CONSEQUENCE_FIELD, RISK_FIELD
from ..inputs.overhead_lines import OVERHEAD
from ..inputs.planned_work import WORK_LIST, read_planned_work
from ..inputs.shutoff_impacts import CRITICAL_FIELD, CUSTOMERS_FIELD, SHUTOFF, read_shutoff_impacts
from ..inputs.tiers import TIER_FIELD, TIER_ORDER, TIERS
from .mitigation.areas import create_area_fields, create_area_sheet, create_area_style
from .mitigation.change_sheets import create_change_sheets
from .mitigation.documents import create_about_sheet, create_report_blocks
from .mitigation.line_sheets import create_circuit_sheet, create_tier_sheet, create_top_circuit_sheet
from .mitigation.snapshot import PlanSnapshot, create_snapshot, create_snapshot_sheet, read_snapshot
from .mitigation.study import GROUP_FIELD, LINES, PlanStudy, read_study
from .mitigation.work_sheets import create_shutoff_sheet, create_work_sheets, sum_work_by_circuit

_WORKBOOK_FILTER = tr("Excel workbooks") + " (*.xlsx)"


class _WorkbookParameter(FileParameter):
    """A workbook that the settings name without its directory, since the outputs are handed to others."""

    def format_value(self, value: Path) -> str:
        return value.name


PREVIOUS = _WorkbookParameter(
    "PREVIOUS",
    tr("Previous workbook"),
    tr("The workbook of an earlier run, to list what has changed since."),
    _WORKBOOK_FILTER,
    optional=True,
)
HEIGHTENED_PCT = NumberParameter(
    "HEIGHTENED_PCT",
    tr("Line of heightened risk (%)"),
    tr("This share of the scored overhead length, with the highest risk per km, forms the areas."),
    20.0,
    0.01,
    100,
)
RADIUS_M = NumberParameter(
    "RADIUS_M",
    tr("Reach of an area (m)"),
    tr("An area reaches this far from its line. Areas that touch are merged."),
    500.0,
    10,
    20_000,
    advanced=True,
)
TOP_COUNT = NumberParameter(
    "TOP_COUNT", tr("Top circuits"), tr("The number of circuits in that table."), 20, 1, 50_000, advanced=True
)
OUTPUT = FileOutput("OUTPUT", tr("Workbook"), tr("The tables, one on each sheet."), _WORKBOOK_FILTER)
AREAS = LayerOutput(
    "AREAS",
    tr("Areas of heightened risk"),
    tr("One polygon for each area, the highest risk first."),
    POLYGONS,
    optional=True,
)
OVERHEAD_KM = NumberOutput("OVERHEAD_KM", tr("Overhead length (km)"))
OUTSIDE_KM = NumberOutput("OUTSIDE_KM", tr("Outside all tiers (km)"))
AREA_COUNT = NumberOutput("AREA_COUNT", tr("Areas of heightened risk"))
TOTAL_RISK = NumberOutput("TOTAL_RISK", tr("Total risk"))


class MitigationPlan(GridRiskAlgorithm):
    """Writes the tables that a wildfire mitigation plan needs, as one workbook and a report.

    From ranked lines it gives the areas of heightened risk, the top circuits, and the overhead length by circuit and by
    tier. A work list adds the work and the risk removed by year, a shutoff plan adds its impacts, and an earlier
    workbook adds what has changed.

    One run uses one kind of risk: that a fire reaches the line, or that the line starts a fire. Underground line is
    left out.

    The tables follow no regulator's format. Needs openpyxl.
    """

    algorithm_name = "mitigationplan"
    title = tr("Tables for a mitigation plan")
    toolbox_group = PLANNING
    parameters = (
        LINES,
        GROUP_FIELD,
        RISK_FIELD,
        CONSEQUENCE_FIELD,
        TIERS,
        TIER_FIELD,
        WORK_LIST,
        SHUTOFF,
        PREVIOUS,
        HEIGHTENED_PCT,
        replace(UNITS, help=tr("metric: km and hectares. us: miles and acres.")),
        RADIUS_M,
        TOP_COUNT,
        TIER_ORDER,
        OVERHEAD,
        CUSTOMERS_FIELD,
        CRITICAL_FIELD,
        OUTPUT,
        AREAS,
        REPORT,
    )
    number_outputs = (OVERHEAD_KM, OUTSIDE_KM, AREA_COUNT, TOTAL_RISK)

    def compute(self, run: RunContext) -> None:
        require_module("openpyxl", tr("Writing an Excel workbook"))
        workbook_path = run.stage_file(OUTPUT)
        if workbook_path.suffix.lower() != ".xlsx":
            raise InputError(tr("OUTPUT must end in .xlsx, but is '{name}'.", name=workbook_path.name))
        previous = _read_previous(run)
        shutoff_sheets = [create_shutoff_sheet(read_shutoff_impacts(run))] if run.has_value(SHUTOFF) else []
        study = read_study(run)
        inventory = study.inventory
        work_sheets, circuit_work = _tabulate_work(run, study)
        radius_km = run[RADIUS_M] / METERS_PER_KM
        area_progress = run.progress.create_subrange(0.5, 0.7)
        areas = find_risk_areas(inventory, study.lines, run[HEIGHTENED_PCT] / 100, radius_km, area_progress)
        if not len(areas.risk):
            run.log.add_warning(tr("All overhead line has the same risk per km, so no area has a heightened risk."))

        snapshot = create_snapshot(study, f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC")
        sheets = [
            create_area_sheet(study, areas, run[RADIUS_M]),
            *([create_tier_sheet(study)] if study.tiers.names else []),
            create_circuit_sheet(study),
            create_top_circuit_sheet(study, run[TOP_COUNT], circuit_work),
            *work_sheets,
            *shutoff_sheets,
            *(create_change_sheets(run, study, previous, snapshot) if previous else []),
        ]
        stored_sheets = [*sheets, create_snapshot_sheet(snapshot)]
        about_sheet = create_about_sheet(run, study, stored_sheets, snapshot.created)
        write_workbook(workbook_path, [about_sheet, *stored_sheets], run.progress.create_subrange(0.7, 0.9))
        area_layer = run.create_layer(areas.polygons.geometry, crs_source=study.assets)
        run.write_layer(AREAS, area_layer, create_area_fields(study, areas), style=create_area_style(study))
        run.set_number_output(OVERHEAD_KM, inventory.overhead_km.sum())
        run.set_number_output(OUTSIDE_KM, inventory.overhead_km[inventory.is_outside].sum())
        run.set_number_output(AREA_COUNT, len(areas.risk))
        run.set_number_output(TOTAL_RISK, study.total_risk)
        if run.has_value(REPORT):
            run.write_report(self.title, create_report_blocks(study, areas, sheets, run.progress))


def _read_previous(run: RunContext) -> PlanSnapshot | None:
    if not run.has_value(PREVIOUS):
        return None
    snapshot = read_snapshot(run[PREVIOUS])
    run.log.record_input(f"{PREVIOUS.label} ({run[PREVIOUS].name})", snapshot.created)
    return snapshot


def _tabulate_work(run: RunContext, study: PlanStudy) -> tuple[list[Sheet], WorkTotals | None]:
    """Return the sheets of ``WORK_LIST`` and its totals by circuit; no sheet and None if it lists no work."""
    if not run.has_value(WORK_LIST):
        return [], None
    table = run.read_table(WORK_LIST)
    if not len(table):
        run.log.add_warning(tr("{title} has no rows, so the plan shows no work.", title=table.title))
        return [], None
    work = read_planned_work(run, table, study.risk.combined, study.total_risk)
    return create_work_sheets(study, work), sum_work_by_circuit(run, study, table, work)
