"""The circuits or regions of a reliability study, and the customers that each serves."""

from dataclasses import dataclass, replace

import numpy as np

from ...core.arrays import FloatArray, IntArray
from ...core.errors import InputError
from ...core.geo.geometry import find_covering_polygon
from ...core.i18n import tr
from ..framework.column_lookups import normalize_name
from ..framework.parameters.auto_detected_field import AutoDetectedFieldParameter
from ..framework.parameters.data_sources import TableParameter
from ..framework.parameters.strings import FieldParameter
from ..framework.reports.asset_labels import LABEL_FIELD, read_asset_labels
from ..framework.run_context import RunContext
from ..framework.table import Table
from . import regions
from .identifiers import factorize_ids, find_id_rows, read_ids

GROUP_FIELD = FieldParameter(
    "GROUP_FIELD",
    tr("Group field"),
    tr("Such as the circuit. With a roster, it is read from the roster."),
    optional=True,
)
ROSTER_GROUP_FIELD = FieldParameter(
    "ROSTER_GROUP_FIELD",
    tr("Group field of the roster"),
    tr("In place of the group field, if the reports do not have it."),
    parent_name="SENSORS",
    optional=True,
)
REGIONS = replace(regions.REGIONS, help=tr("Polygons to group by, instead of a field."), optional=True)
SERVED_TABLE = TableParameter(
    "SERVED_TABLE",
    tr("Customers served by group"),
    tr("A table with the group field and its customers."),
    optional=True,
)
SERVED_FIELD = AutoDetectedFieldParameter(
    "SERVED_FIELD",
    tr("Customers served field"),
    tr("Of that table, or of the regions."),
    parent_name="SERVED_TABLE",
    known_names=("customers_served", "customers", "served"),
    advanced=True,
)
REGION_SERVED_FIELD = FieldParameter(
    "REGION_SERVED_FIELD",
    tr("Customers served field of the regions"),
    tr("Only if it is not found by its name."),
    parent_name="REGIONS",
    optional=True,
    advanced=True,
)
REGION_LABEL_FIELD = replace(LABEL_FIELD, label=tr("Label field of the regions"), parent_name="REGIONS")
OVERALL_NAME = "All"  # not translated
_NO_GROUP_NAME = "(none)"
_TOTAL_NAMES = ("total", "grandtotal", "systemtotal", "sum")


@dataclass(frozen=True)
class Groups:
    """The groups for which indices are computed."""

    names: list[str]
    group_by_row: IntArray  # (row_count,) index in ``names``
    served: FloatArray  # (group_count,) customers served; NaN if unknown
    regions: Table | None = None  # one row per group, except the last group, which is for points in no region


def read_groups(run: RunContext, table: Table, used_rows: IntArray, total_served: float) -> Groups:
    """Return the group of each row of ``table``, by the regions or the group field of ``run``.

    :param used_rows: the indices of the rows that count in the indices.
    :param total_served: the overall customers served. If it is NaN, a ``SERVED_TABLE`` must cover ``used_rows``.
    """
    field = run[ROSTER_GROUP_FIELD] or run[GROUP_FIELD]
    if run.has_value(REGIONS):
        if field or run.has_value(SERVED_TABLE):
            raise InputError(tr("Group either by REGIONS, or by GROUP_FIELD with its SERVED_TABLE, but not by both."))
        return _read_region_groups(run, table)
    if not field:
        if run.has_value(SERVED_TABLE):
            raise InputError(tr("SERVED_TABLE needs a GROUP_FIELD, such as the circuit, that both tables have."))
        return Groups([OVERALL_NAME], np.zeros(len(table), int), np.array([np.nan]))
    table_names, name_index = factorize_ids(table, field)
    if (name_index < 0).any():
        table_names.append(_NO_GROUP_NAME)  # at index -1
    served_table = _drop_total_rows(run, run.read_table(SERVED_TABLE), field) if run.has_value(SERVED_TABLE) else None
    served_names = factorize_ids(served_table, field)[0] if served_table is not None else []
    names = sorted({*table_names, *served_names})
    group_by_name = {name: group for group, name in enumerate(names)}
    group_by_row = np.array([group_by_name[name] for name in table_names])[name_index]
    if served_table is None:
        return Groups(names, group_by_row, np.full(len(names), np.nan))

    customer_counts = served_table.read_non_negative_numbers(SERVED_FIELD.require_column_name(run, served_table))
    served = np.append(customer_counts, np.nan)[find_id_rows(names, served_table, field)]
    if np.isnan(total_served):
        has_customers = served[group_by_row[used_rows]] > 0
        problem = tr("has no customers in {title}. Add it there, or check its spelling", title=served_table.title)
        table.reject_rows(used_rows[~has_customers], field, problem)
    return Groups(names, group_by_row, served)


def _drop_total_rows(run: RunContext, served_table: Table, field: str) -> Table:
    """Return ``served_table`` without a spreadsheet's total row, which would double the customers."""
    is_total = np.array([normalize_name(name) in _TOTAL_NAMES for name in read_ids(served_table, field)])
    run.log.exclude_rows(served_table, is_total, tr("a total, not a group"))
    return served_table[~is_total]


def _read_region_groups(run: RunContext, table: Table) -> Groups:
    if not len(table.shapes):
        raise InputError(
            tr("{title} has no places, so it cannot be grouped by regions. Use GROUP_FIELD.", title=table.title)
        )
    region_table = regions.read_regions(run, REGIONS, table, None)
    region = find_covering_polygon(region_table.shapes, table.shapes.lonlat)
    field = run[REGION_SERVED_FIELD] or SERVED_FIELD.find_column_name(run, region_table)
    served = region_table.read_non_negative_numbers(field) if field else np.full(len(region_table), np.nan)
    names = read_asset_labels(run, region_table, REGION_LABEL_FIELD).texts
    group_by_row = np.where(region < 0, len(region_table), region)
    return Groups([*names, _NO_GROUP_NAME], group_by_row, np.append(served, np.nan), region_table)
