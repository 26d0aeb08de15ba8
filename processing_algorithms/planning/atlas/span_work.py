"""A work list, matched to the spans of an atlas."""

from dataclasses import dataclass

import numpy as np

from ....core.arrays import BoolArray, FloatArray, IntArray, ObjectArray, scatter_rows
from ....core.errors import InputError
from ....core.i18n import tr
from ....core.planning.atlas_sheets import match_work_to_spans
from ...framework.parameters.data_sources import TableParameter
from ...framework.run_context import RunContext
from ...framework.table import Table
from ...inputs.identifiers import read_spreadsheet_keys
from ...inputs.planned_work import read_measures
from .ranked_circuits import CIRCUIT_FIELD, RankedCircuits

_MAX_LENGTH_RATIO = 1.5  # allows for rounding; a line is at least 3 times as long as its middle segment
WORK_LIST = TableParameter(
    "WORK_LIST",
    tr("Work list"),
    tr("A hardening plan for the same assets, as a layer or a spreadsheet."),
    optional=True,
    may_be_empty=True,
)


@dataclass(frozen=True)
class SpanWork:
    """The work on each span. A span without work has the measure "", and NaN in the other fields."""

    measure: ObjectArray
    cost: FloatArray
    year: FloatArray
    job: FloatArray

    @property
    def has_work(self) -> BoolArray:
        """Whether each span has a measure."""
        return self.measure != ""


def read_span_work(run: RunContext, circuits: RankedCircuits) -> SpanWork | None:
    """Return the work that ``WORK_LIST`` of ``run`` plans on the spans of ``circuits``; None without that input."""
    if not run.has_value(WORK_LIST):
        return None
    table = run.read_table(WORK_LIST)
    span_count = len(circuits.spans)
    if not len(table):
        unknown = np.full(span_count, np.nan)
        return SpanWork(np.full(span_count, "", object), unknown, unknown, unknown)
    for name in ("measure", "mid_lon", "mid_lat"):
        if not table.find_column(name):
            raise InputError(
                tr(
                    "{title} has no field '{name}'. Set WORK_LIST to the work list of a hardening plan.",
                    title=table.title,
                    name=name,
                )
            )
    span_by_work = _match_spans(run, table, circuits)
    is_matched = span_by_work >= 0
    if not is_matched.any():
        raise InputError(
            tr(
                "No row of {title} has the midpoint, length and circuit of an asset of {assets}. Set INPUT to the "
                "layer from which WORK_LIST was planned, and save the numbers unrounded.",
                title=table.title,
                assets=circuits.spans.title,
            )
        )
    run.log.exclude_rows(table, ~is_matched, tr("no asset with the same midpoint, length and circuit"))
    work = table[is_matched]
    rows = span_by_work[is_matched]
    measure = np.full(span_count, "", object)
    measure[rows] = read_measures(work)
    numbers = (work.read_optional_numbers(name) for name in ("cost", "work_year", "job"))
    return SpanWork(measure, *(scatter_rows(rows, values, span_count, np.nan) for values in numbers))


def _match_spans(run: RunContext, table: Table, circuits: RankedCircuits) -> IntArray:
    """Return the span of each row of ``table``, or -1. Circuits are compared only if ``table`` has their field."""
    lonlat = np.column_stack([table.read_numbers("mid_lon"), table.read_numbers("mid_lat")])
    key_indices = np.zeros(len(table) + len(circuits.spans), int)
    if table.find_column(run[CIRCUIT_FIELD]):
        keys = [read_spreadsheet_keys(source, run[CIRCUIT_FIELD]) for source in (table, circuits.spans)]
        _, key_indices = np.unique(np.concatenate(keys), return_inverse=True)
    work_circuit, span_circuit = np.split(key_indices, [len(table)])
    span_by_work = match_work_to_spans(lonlat, work_circuit, circuits.midpoints, span_circuit, circuits.risk.combined)
    # A line has the same midpoint as the middle one of its segments.
    length_ratio = table.read_optional_numbers("work_km") / circuits.sizes.values[span_by_work]
    has_other_length = circuits.sizes.is_length & (
        (length_ratio < 1 / _MAX_LENGTH_RATIO) | (length_ratio > _MAX_LENGTH_RATIO)
    )
    return np.where(has_other_length, -1, span_by_work)
