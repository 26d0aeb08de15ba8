"""The output fields of a hardening plan: the work list and the buy-down curve."""

from itertools import cycle

import numpy as np

from ....core.arrays import FloatArray
from ....core.geo.sampling import compute_midpoints
from ....core.i18n import tr
from ....core.planning.work_list import Measures, SegmentCosts, WorkList
from ...framework.fields import INTEGER, REAL, TEXT, FieldSchema, FieldValues
from ...framework.styles import CATEGORICAL_COLORS
from ...framework.table import Table

WORK_FIELDS = FieldSchema(
    priority=(INTEGER, tr("Priority")),
    measure=(TEXT, tr("Measure")),
    work_km=(REAL, tr("Length (km)")),
    cost=(REAL, tr("Cost")),
    risk_total=(REAL, tr("Risk before")),
    risk_cut=(REAL, tr("Risk removed")),
    cut_per_m=(REAL, tr("Risk removed per million spent")),
    cum_cost=(REAL, tr("Cumulative cost")),
    cum_share=(REAL, tr("Cumulative share of all risk removed")),
    mid_lon=(REAL, tr("Longitude of the middle")),
    mid_lat=(REAL, tr("Latitude of the middle")),
    job=(INTEGER, tr("Job number")),
)
SCHEDULE_FIELDS = FieldSchema(
    work_year=(INTEGER, tr("Year of the plan")), cost_year=(REAL, tr("Recurring cost per year"))
)
SHUTOFF_LABEL = tr("Cumulative customer-hours of shutoff avoided per year")
SHUTOFF_FIELDS = FieldSchema(cum_hours=(REAL, SHUTOFF_LABEL))
CURVE_FIELDS = FieldSchema(
    budget=(REAL, tr("Budget")), risk_cut=(REAL, tr("Risk removed")), share=(REAL, tr("Share of all risk"))
)
_MAX_CURVE_ROW_COUNT = 1000


def assign_measure_colors(measures: Measures) -> dict[str, str]:
    """Return a color by name for ``measures``. The most effective is last, so that it is drawn on top."""
    return dict(zip(measures.names[np.argsort(measures.effectiveness)], cycle(CATEGORICAL_COLORS)))


def create_work_fields(work: WorkList, segments: Table) -> FieldValues:
    """Return the field values of the ``segments`` that ``work`` treats, in order of priority."""
    rows = work.treated_rows
    totals = work.compute_running_totals()
    # The midpoint locates the work in formats without geometry, such as spreadsheets.
    midpoints = compute_midpoints(segments.shapes[rows]) if len(segments.shapes) else np.full((len(rows), 2), np.nan)
    mid_lon, mid_lat = midpoints.round(6).T
    return WORK_FIELDS(
        priority=np.arange(1, len(rows) + 1),
        measure=work.measure_name[rows],
        work_km=work.length_km[rows],
        cost=work.cost[rows],
        risk_total=work.problem.risk[rows],
        risk_cut=work.removed_risk[rows],
        cut_per_m=totals.removed_per_million,
        cum_cost=totals.cumulative_cost,
        cum_share=totals.cumulative_fraction,
        mid_lon=mid_lon,
        mid_lat=mid_lat,
        job=totals.job_number,
    )


def create_schedule_fields(work: WorkList, yearly_budgets: FloatArray, costs: SegmentCosts) -> FieldValues:
    """Return the year and the recurring cost of the segments that ``work`` treats, in order of priority.

    There are no fields if there is only one of ``yearly_budgets`` and ``costs`` has no recurring part.
    """
    if len(yearly_budgets) == 1 and costs.recurring is None:
        return SCHEDULE_FIELDS.create_removal()
    rows = work.treated_rows
    recurring = np.zeros(len(rows)) if costs.recurring is None else costs.recurring[work.plan.measure[rows], rows]
    return SCHEDULE_FIELDS(work_year=work.schedule_years(yearly_budgets), cost_year=recurring)


def create_shutoff_fields(work: WorkList) -> FieldValues:
    """Return the shutoff hours avoided once each treated segment's job is built; no field if ``work`` counts none."""
    if work.shutoffs is None:
        return SHUTOFF_FIELDS.create_removal()
    return SHUTOFF_FIELDS(cum_hours=work.cumulative_avoided_hours[work.compute_running_totals().job_number])


def create_curve_fields(work: WorkList) -> FieldValues:
    """Return the field values of evenly spaced vertices of the buy-down curve of ``work``."""
    curve = work.curve
    vertex_count = len(curve.cost)
    rows = np.linspace(0, vertex_count - 1, min(vertex_count, _MAX_CURVE_ROW_COUNT)).round().astype(int)
    return CURVE_FIELDS(budget=curve.cost[rows], risk_cut=curve.risk_removed[rows], share=curve.removed_fraction[rows])
