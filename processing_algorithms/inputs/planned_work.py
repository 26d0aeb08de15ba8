"""A work list that ``planhardening`` wrote, read back for totals."""

import numpy as np

from ...core.arrays import FloatArray, IntArray, ObjectArray, find_unique_values
from ...core.errors import InputError
from ...core.i18n import tr
from ...core.planning.planned_work import PlannedWork
from ..framework.parameters.data_sources import TableParameter
from ..framework.run_context import RunContext
from ..framework.table import Table
from .identifiers import read_names

WORK_LIST = TableParameter(
    "WORK_LIST",
    tr("Work list"),
    tr("The output of 'Plan hardening within a budget' for the same assets and the same risk."),
    optional=True,
    may_be_empty=True,
)
_REQUIRED_NAMES = ("priority", "measure", "work_km", "cost", "risk_total", "risk_cut")
_MAX_YEAR = 9999
_MAX_RISK_RATIO = 1.001  # a work list rounds its lengths


def read_planned_work(run: RunContext, table: Table, risk_per_km: FloatArray, total_risk: float) -> PlannedWork:
    """Return the work in ``table``, which must have rows.

    :param risk_per_km: that of each asset. The work must have been planned on it.
    :param total_risk: that of all assets, which the treated segments cannot exceed.
    """
    for name in _REQUIRED_NAMES:
        if not table.find_column(name):
            raise InputError(
                tr(
                    "{title} has no field '{name}'. WORK_LIST must be an output of planhardening.",
                    title=table.title,
                    name=name,
                )
            )
    measure = read_measures(table)
    priority = _read_filled_numbers(table, "priority")
    table.check_unique(priority, "priority", tr("is there more than once. Keep one row for each"))
    job = _read_filled_numbers(table, "job") if table.find_column("job") else priority  # release 0.2.0 wrote no job
    year = _read_filled_numbers(table, "work_year") if table.find_column("work_year") else np.ones(len(table))
    table.reject_rows((year % 1 != 0) | (year > _MAX_YEAR), "work_year", tr("is not a year, such as 1 or 2027"))
    length_km = _read_filled_numbers(table, "work_km")
    table.reject_rows(length_km == 0, "work_km", tr("must be above 0"))
    work = PlannedWork(
        year=year.astype(int),
        measure=measure,
        job=_split_jobs(job, year, measure),
        length_km=length_km,
        cost=_read_filled_numbers(table, "cost"),
        initial_risk=_read_filled_numbers(table, "risk_total"),
        removed_risk=_read_filled_numbers(table, "risk_cut"),
        cumulative_avoided_hours=_read_avoided_hours(run, table, priority, year),
    )
    table.reject_rows(work.removed_risk > work.initial_risk * _MAX_RISK_RATIO, "risk_cut", tr("exceeds 'risk_total'"))
    _check_risk_matches(run, table, work, risk_per_km)
    if work.initial_risk.sum() > total_risk * _MAX_RISK_RATIO:
        raise InputError(
            tr(
                "{title}: 'risk_total' sums to {actual:.6g}, but all overhead line has {total:.6g}. Use the same "
                "INPUT as in planhardening, and list each segment once.",
                title=table.title,
                actual=work.initial_risk.sum(),
                total=total_risk,
            )
        )
    return work


def read_measures(table: Table) -> ObjectArray:
    """Return the measure of each row of ``table``. Names that differ only in case take their first spelling."""
    names = read_names(table, "measure")
    table.reject_rows(names == "", "measure", tr("is empty. Fill it in, or delete the row"))
    name_by_key = {name.casefold(): name for name in names[::-1]}
    return np.array([name_by_key[name.casefold()] for name in names], object)


def _split_jobs(job: FloatArray, year: FloatArray, measure: ObjectArray) -> IntArray:
    """Return a job index for each row. An edited list can give one ``job`` number several years or measures."""
    return find_unique_values(list(zip(job, year, measure, strict=True))).inverse


def _read_filled_numbers(table: Table, name: str) -> FloatArray:
    numbers = table.read_non_negative_numbers(name)
    table.reject_rows(np.isnan(numbers), name, tr("is empty. Fill it in, or delete the row"))
    return numbers


def _read_avoided_hours(run: RunContext, table: Table, priority: FloatArray, year: FloatArray) -> FloatArray:
    """Return ``cum_hours``, or NaN unless the rows are the start of the plan and their years follow ``priority``."""
    hours = table.read_optional_numbers("cum_hours")
    order = np.argsort(priority)
    is_unedited = (priority[order] == np.arange(1, len(table) + 1)).all() and (np.diff(year[order]) >= 0).all()
    if is_unedited or np.isnan(hours).all():
        return hours
    run.log.add_warning(
        tr(
            "{title}: rows were removed or moved to other years, so 'cum_hours' no longer holds and is left out.",
            title=table.title,
        )
    )
    return np.full(len(table), np.nan)


def _check_risk_matches(run: RunContext, table: Table, work: PlannedWork, risk_per_km: FloatArray) -> None:
    """Raise an ``InputError`` if most of ``work`` has a risk that is not in ``risk_per_km``, and warn if some has."""
    mismatch_count = np.count_nonzero(~work.match_risk(risk_per_km))
    if not mismatch_count:
        return
    message = tr(
        "{title}: in {count:,} of {total:,} rows, 'risk_total' per km is that of no overhead asset. Use the same "
        "INPUT, RISK_FIELD and CONSEQUENCE_FIELD as in planhardening, and save the numbers unrounded.",
        title=table.title,
        count=mismatch_count,
        total=len(table),
    )
    if mismatch_count > len(table) / 2:
        raise InputError(message)
    run.log.add_warning(message)
