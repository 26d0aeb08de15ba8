"""Validation of table columns, with one error format for layers and case files."""

from abc import ABC, abstractmethod
from typing import NamedTuple, NoReturn

import numpy as np

from ..arrays import AnyArray, BoolArray, FloatArray, IntArray
from ..errors import InputError
from ..i18n import tr

_MAX_QUOTED_LENGTH = 80


class Cell(NamedTuple):
    """A table cell as an error message identifies it."""

    row_name: str  # such as "feature 12" or "row 3"
    column_name: str  # as spelled in the table
    text: str


class ValidatedTable(ABC):
    """Base class of tables that report invalid values by table, row, column and value.

    In every method, ``name`` is a column name, and ``problem`` is a translated predicate with a hint and no final
    period, such as "is negative. Correct it".
    """

    title: str  # the table's name in messages

    @abstractmethod
    def get_cell(self, row: int, name: str) -> Cell:
        """Return the cell at index ``row`` of the column ``name``."""

    def reject_row(self, row: int, name: str, problem: str) -> NoReturn:
        """Raise an ``InputError`` that states the ``problem`` of the cell at index ``row`` of the column ``name``."""
        cell = self.get_cell(row, name)
        quoted_text = cell.text[:_MAX_QUOTED_LENGTH]
        raise InputError(f"{self.title}, {cell.row_name}: {cell.column_name} '{quoted_text}' {problem}.")

    def reject_rows(self, rows: IntArray | BoolArray, name: str, problem: str) -> None:
        """Raise an ``InputError`` for the first of ``rows`` (indices or a mask), with their count, if there are any."""
        indices = np.flatnonzero(rows) if rows.dtype == bool else rows
        if len(indices) > 1:
            problem += tr(" ({count:,} rows are like this)", count=len(indices))
        if len(indices):
            self.reject_row(int(indices[0]), name, problem)

    def check_unique(self, keys: AnyArray, name: str, problem: str) -> None:
        """Reject the rows whose entry in ``keys``, of shape (row_count,), equals that of an earlier row."""
        self.reject_rows(find_duplicates(keys), name, problem)

    def check_range(self, values: FloatArray, name: str, minimum: float, maximum: float, unit: str = "") -> None:
        """Reject the rows whose entry in ``values`` is NaN or outside [``minimum``, ``maximum``].

        :param unit: text that follows the limits in the message.
        """
        problem = tr("must be a number from {lowest:g} to {highest:g}", lowest=minimum, highest=maximum)
        is_in_range = (values >= minimum) & (values <= maximum)
        self.reject_rows(~is_in_range, name, f"{problem} {unit}".strip())


def find_duplicates(keys: AnyArray, *, include_first: bool = False) -> BoolArray:
    """Return a mask of the ``keys``, of shape (n,), that equal an earlier key.

    :param include_first: also mark the first occurrence of each duplicated key.

    >>> find_duplicates(np.array(["a", "b", "a"])).tolist()
    [False, False, True]
    >>> find_duplicates(np.array(["a", "b", "a"]), include_first=True).tolist()
    [True, False, True]
    """
    _, first_indices, counts = np.unique(keys, return_index=True, return_counts=True)
    is_duplicate = np.ones(len(keys), bool)
    is_duplicate[first_indices[counts == 1] if include_first else first_indices] = False
    return is_duplicate
