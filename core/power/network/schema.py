"""The bus, branch and generator tables that describe a network, from a case file or from the user's layers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...arrays import AnyArray, BoolArray, FloatArray, IntArray
from ...i18n import tr
from ...tabular.validation import Cell, ValidatedTable

BASE_MVA = 100.0


class ColumnSpec(NamedTuple):
    """The specification of one column."""

    default: float | str | None = None  # None if the column is required
    value_type: type = float  # the type in which the column is written
    is_text: bool = False  # read as text, so that ids need not be numbers


_STATUS = ColumnSpec(1, int)
_RISKS = {"power_risk": ColumnSpec(np.nan), "fixed_risk": ColumnSpec(np.nan)}
BUS_FIELDS = {
    "bus": ColumnSpec(None, int, is_text=True),
    "name": ColumnSpec("", str, is_text=True),
    "zone": ColumnSpec("1", int, is_text=True),
    "bus_type": ColumnSpec(2, int),
    "base_kv": ColumnSpec(np.nan),
    "pd_mw": ColumnSpec(),
    "qd_mvar": ColumnSpec(0),
    "gs_mw": ColumnSpec(0),
    "bs_mvar": ColumnSpec(0),
    "vm_start": ColumnSpec(1),
    "va_start": ColumnSpec(0),
} | _RISKS
BRANCH_FIELDS = {
    "branch": ColumnSpec("", int, is_text=True),
    "f_bus": ColumnSpec(None, int, is_text=True),
    "t_bus": ColumnSpec(None, int, is_text=True),
    "status": _STATUS,
    "kv": ColumnSpec(np.nan),
    "r_pu": ColumnSpec(0),
    "x_pu": ColumnSpec(),
    "b_pu": ColumnSpec(0),
    "rate_mw": ColumnSpec(0),
    "tap": ColumnSpec(1),
    "shift_deg": ColumnSpec(0),
    "dc": ColumnSpec(0, int),
    "dc_mw": ColumnSpec(0),
    "dc_min_mw": ColumnSpec(np.nan),
    "dc_max_mw": ColumnSpec(np.nan),
    "dc_loss": ColumnSpec(0),
} | _RISKS
GENERATOR_FIELDS = {
    "gen": ColumnSpec("", str, is_text=True),
    "bus": ColumnSpec(None, int, is_text=True),
    "fuel": ColumnSpec("", str, is_text=True),
    "status": _STATUS,
    "pg_mw": ColumnSpec(0),
    "qg_mvar": ColumnSpec(0),
    "vg_pu": ColumnSpec(1),
    "pmin_mw": ColumnSpec(0),
    "pmax_mw": ColumnSpec(),
    "avail_mw": ColumnSpec(np.nan),
    "qmin_mvar": ColumnSpec(-np.inf),
    "qmax_mvar": ColumnSpec(np.inf),
    "ramp_mw_m": ColumnSpec(np.nan),
    "min_up_h": ColumnSpec(0),
    "min_down_h": ColumnSpec(0),
    "cost_0": ColumnSpec(0),
    "cost_1": ColumnSpec(np.nan),
    "cost_2": ColumnSpec(0),
    "cost_curve": ColumnSpec("", str, is_text=True),
} | _RISKS


def format_id(value: object) -> str:
    """Return the cell ``value`` as stripped text, with no decimal point in an integer; "" for None or NaN.

    >>> format_id(101.0), format_id(" North "), format_id(None)
    ('101', 'North', '')
    """
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None or value != value else str(value).strip()


@dataclass(frozen=True)
class ColumnTable(ValidatedTable):
    """A table of named columns, whose accessors apply the defaults and reject invalid values."""

    title: str
    fields: dict[str, ColumnSpec]  # the specification of every accepted column
    columns: dict[str, AnyArray]  # the columns that are present; NaN or None in empty cells
    format_row_name: Callable[[int], str] = lambda row: tr("row {number}", number=row + 1)

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))

    def get_cell(self, row: int, name: str) -> Cell:
        """Return the cell at index ``row`` of the column ``name``, which is empty if the column is absent."""
        text = format_id(self.columns[name].tolist()[row]) if name in self.columns else ""
        return Cell(self.format_row_name(row), name, text)

    def read_numbers(self, name: str, is_required: BoolArray | bool = True) -> FloatArray:
        """Return the column ``name`` as numbers, with its default in empty cells.

        :param is_required: the rows in which an empty cell is an error if there is no default. Elsewhere it is 0.
        """
        values = self.columns.get(name, np.full(len(self), np.nan)).astype(float)
        default = self.fields[name].default
        if default is None:
            self.reject_rows(np.isnan(values) & is_required, name, tr("is not a number. Fill it in"))
        return np.where(np.isnan(values), default or 0, values)

    def read_booleans(self, name: str) -> BoolArray:
        """Return the column ``name``, which must hold 1 or 0, as Booleans."""
        values = self.read_numbers(name)
        self.reject_rows(~np.isin(values, (0, 1)), name, tr("must be 1 or 0"))
        return values == 1

    def read_texts(self, name: str) -> AnyArray:
        """Return the column ``name`` as text, with its default in empty cells."""
        cells = self.columns.get(name, np.full(len(self), None)).tolist()
        return np.array([format_id(cell) or self.fields[name].default or "" for cell in cells], dtype=str)

    def read_ids(self, name: str) -> AnyArray:
        """Return the column ``name`` as unique text ids, or the row numbers from 1 if it is absent."""
        if name not in self.columns:
            return np.arange(1, len(self) + 1).astype(str)
        ids = self.read_texts(name)
        self.reject_rows(ids == "", name, tr("is empty. Give each row its own"))
        self.check_unique(ids, name, tr("is used by an earlier row. Give each row its own"))
        return ids

    def read_bus_indices(self, name: str, bus_ids: AnyArray) -> IntArray:
        """Return the index in ``bus_ids`` of each id in the column ``name``. An unknown id is an error."""
        indices = find_indices(self.read_texts(name), bus_ids)
        self.reject_rows(indices < 0, name, tr("is an unknown bus. Correct it, or add it to the buses"))
        return indices


def find_indices(query_ids: AnyArray, ids: AnyArray) -> IntArray:
    """Return the index in ``ids`` of each of ``query_ids``, or -1 if it is absent.

    >>> find_indices(np.array(["400", "9"]), np.array(["1", "400"]))
    array([ 1, -1])
    """
    index_by_id = {key: index for index, key in enumerate(ids.tolist())}
    return np.array([index_by_id.get(key, -1) for key in query_ids.tolist()], dtype=int)
