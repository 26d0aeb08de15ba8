"""The in-memory table that readers return and writers take."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta, tzinfo
from typing import NoReturn, Self

import numpy as np
from qgis.core import Qgis, QgsCoordinateReferenceSystem, QgsField
from qgis.PyQt.QtCore import QMetaType

from ...core.arrays import BoolArray, FloatArray, IntArray, ObjectArray, find_unique_values, to_object_array
from ...core.errors import InputError
from ...core.geo.geometry import Shapes
from ...core.i18n import tr
from ...core.tabular.numbers import is_ambiguous_number
from ...core.tabular.timestamps import (
    AMBIGUOUS_ORDER,
    SPREADSHEET_EPOCH,
    find_ordered_date,
    parse_times,
)
from ...core.tabular.validation import Cell, ValidatedTable
from .column import Column
from .column_lookups import ColumnLookups, normalize_name


@dataclass(frozen=True)
class StoredGeometry:
    """Geometry exactly as the source stores it, so that it can be written back unchanged."""

    wkb: ObjectArray  # bytes or None
    wkb_type: Qgis.WkbType
    crs: QgsCoordinateReferenceSystem


@dataclass(frozen=True)
class Table(ValidatedTable):
    """The rows of a layer, by column. Indexing with row indices or a mask returns a subset.

    :param title: the table's name in messages.
    :param ids: the feature ids, or the row numbers as a spreadsheet shows them.
    :param columns: the attribute columns that were read.
    :param stored_geometry: the geometry in the source's CRS, or None.
    :param shapes: the valid geometry in longitude and latitude; empty unless read through a layer parameter.
    :param id_label: the translated noun for an id: "feature" or "row".
    :param lookups: the record of column lookups, shared with row subsets.
    :param download_record: the metadata of a download without rows; see ``download_metadata``.
    :param numeric_names: the columns that have been read as numbers, shared with row subsets.
    """

    title: str
    ids: IntArray
    columns: tuple[Column, ...] = ()
    stored_geometry: StoredGeometry | None = None
    shapes: Shapes = field(default_factory=lambda: Shapes(np.empty((0, 2))))
    id_label: str = tr("feature")
    lookups: ColumnLookups = field(default_factory=ColumnLookups, compare=False)
    download_record: str = ""
    numeric_names: set[str] = field(default_factory=set, compare=False)

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, rows: IntArray | BoolArray) -> Self:
        return replace(
            self,
            ids=self.ids[rows],
            columns=tuple(replace(column, values=column.values[rows]) for column in self.columns),
            stored_geometry=self.stored_geometry and replace(self.stored_geometry, wkb=self.stored_geometry.wkb[rows]),
            shapes=self.shapes[rows] if len(self.shapes) else self.shapes,
        )

    @property
    def column_names(self) -> list[str]:
        """The column names, in order."""
        return [column.name for column in self.columns]

    @property
    def is_excluded(self) -> BoolArray:
        """A mask of the rows without a valid location; all false for a table without shapes."""
        return ~self.shapes.has_geometry if len(self.shapes) else np.zeros(len(self), bool)

    def find_column(self, *names: str) -> Column | None:
        """Return the user's override for ``names``, else the first of them that the table has, else None.

        ``names`` are in order of priority. For the spellings of one quantity, use ``infer_column``.
        """
        override = self.lookups.get_override(names)
        column = self._match_header(*([override] if override else names))
        if column:
            self.lookups.used_names.add(column.name)
        return column

    def infer_column(self, *names: str, parameter_name: str = "") -> Column | None:
        """Return the column that holds one quantity, or None. The run logs the inference and any similar column.

        :param names: the documented name, which always wins, followed by its synonyms.
        :param parameter_name: a field parameter that chooses this column, if the algorithm has one.
        :raises InputError: if several synonyms are present and their values differ.
        """
        if not self.lookups.get_override(names) and not self._match_header(names[0]):
            self._check_synonyms_agree(names, parameter_name)
        column = self.find_column(*names)
        if column:
            self.lookups.inferred[parameter_name or names[0]] = column.name
        else:
            self.lookups.unresolved[names] = parameter_name
        return column

    def _check_synonyms_agree(self, names: tuple[str, ...], parameter_name: str) -> None:
        candidates = {column.name: column for name in names if (column := self._match_header(name))}
        if len(candidates) > 1 and len({tuple(column.to_texts()) for column in candidates.values()}) > 1:
            raise InputError(
                tr(
                    "{title}: '{expected}' could be the column {candidates}, and their values differ. Set {setting}.",
                    title=self.title,
                    expected=names[0],
                    candidates=tr(" or ").join(f"'{name}'" for name in candidates),
                    setting=parameter_name or self.lookups.format_override_hint(names[0], next(iter(candidates))),
                )
            )

    def _match_header(self, *names: str) -> Column | None:
        """Return the column of the first of ``names`` that matches exactly or after normalization, or None."""
        for name in names:
            exact_matches = [column for column in self.columns if column.name == name]
            matches = exact_matches or [
                column for column in self.columns if normalize_name(column.name) == normalize_name(name)
            ]
            if len(matches) > 1:
                candidates = tr(" or ").join(f"'{column.name}'" for column in matches)
                raise InputError(
                    tr(
                        "{title}: '{name}' could be {twins}. Rename one of them.",
                        title=self.title,
                        name=name,
                        twins=candidates,
                    )
                )
            if matches:
                return matches[0]
        return None

    def get_column(self, name: str) -> Column:
        """Return the column ``name``, or raise an ``InputError`` if the table lacks it."""
        if column := self.find_column(name):
            return column
        raise InputError(
            tr(
                "{title} has no field '{name}'. Check the spelling, or choose another field.",
                title=self.title,
                name=name,
            )
        )

    def read_numbers(self, name: str) -> FloatArray:
        """Return the column ``name`` as floats; NaN for NULL and for words such as "unknown".

        :raises InputError: if a cell has digits but is not an unambiguous number, or if the column has only words.
        """
        column = self.get_column(name)
        numbers = column.to_numbers()
        self.numeric_names.add(column.name)
        if column.values.dtype == object and not column.field.isNumeric():
            self._check_unparsed_cells(name, column, np.flatnonzero(np.isnan(numbers)))
        return numbers

    def _check_unparsed_cells(self, name: str, column: Column, unparsed_rows: IntArray) -> None:
        has_digit = [bool(re.search(r"\d", str(value))) for value in column.values[unparsed_rows]]
        invalid_rows = unparsed_rows[has_digit]
        is_ambiguous = [is_ambiguous_number(str(value)) for value in column.values[invalid_rows]]
        if any(is_ambiguous):
            setting = self.lookups.format_option_hint("decimal_mark", "point", "comma")
            problem = tr("is not a number, or is ambiguous. Set {setting}", setting=setting)
            self.reject_rows(invalid_rows[is_ambiguous], name, problem)
        problem = tr("is not a number, or is ambiguous. Write it like 1234.5, with no unit")
        self.reject_rows(invalid_rows, name, problem)
        if len(unparsed_rows) == len(column.values):
            self.reject_rows(np.flatnonzero(column.values.astype(bool)), name, problem)

    def convert_numeric_text(self, numbers_by_name: Mapping[str, FloatArray] | None = None) -> Self:
        """Return the table with a real field for each numeric text column that the run has read as numbers.

        :param numbers_by_name: the columns to convert, if they have been parsed other than by ``read_numbers``.
        """
        if numbers_by_name is None:
            parsed = (column for column in self.columns if column.is_numeric_text and column.name in self.numeric_names)
            numbers_by_name = {column.name: column.to_numbers() for column in parsed}
        columns = tuple(
            Column(QgsField(column.name, QMetaType.Type.Double), numbers_by_name[column.name])
            if column.is_numeric_text and column.name in numbers_by_name
            else column
            for column in self.columns
        )
        return replace(self, columns=columns)

    def read_non_negative_numbers(self, name: str) -> FloatArray:
        """Return the column ``name`` as floats, with NaN for NULL, and reject negative values."""
        numbers = self.read_numbers(name)
        self.reject_rows(numbers < 0, name, tr("is negative. Correct it, or leave it empty if it is unknown"))
        return numbers

    def read_times(self, name: str, zone: tzinfo = UTC) -> FloatArray:
        """Return the column ``name`` as Unix times (s); NaN for NULL. A time without an offset is in ``zone``."""
        cells = self.get_column(name).to_texts()

        def reject_cell(cell: str, problem: str) -> NoReturn:
            if problem == AMBIGUOUS_ORDER:
                setting = self.lookups.format_option_hint("date_order", "day_first", "month_first")
                problem = tr("{problem}. Set {setting}", problem=problem, setting=setting)
            else:
                problem = tr("{problem}. Write dates like 2020-09-27 or 2020-09-27T14:30Z", problem=problem)
            self.reject_row(cells.index(cell), name, problem)

        is_day_first = self.lookups.options.is_day_first
        serial_epoch = self.get_column(name).serial_epoch or SPREADSHEET_EPOCH
        time_s = parse_times(cells, reject_cell, zone, serial_epoch, is_day_first)
        if is_day_first is None and (example := find_ordered_date(cells)):
            instant = datetime.fromtimestamp(0, UTC) + timedelta(seconds=time_s[cells.index(example)])
            message = tr(
                "the order of day and month in '{name}' is inferred, so '{example}' is read as {date}.",
                name=name,
                example=example,
                date=instant.astimezone(zone).date(),
            )
            self.lookups.notes[message] = None
        return time_s

    def get_row_name(self, row: int) -> str:
        """Return the name in messages of the row at index ``row``, such as "feature 12"."""
        return f"{self.id_label} {self.ids[row]}"

    def get_cell(self, row: int, name: str) -> Cell:
        """Return the cell at index ``row`` of the column ``name``."""
        column = self.get_column(name)
        text = replace(column, values=column.values[row : row + 1]).to_texts()[0]
        return Cell(self.get_row_name(row), column.name, text)

    def read_bounded_numbers(
        self, name: str, minimum: float, maximum: float, unit: str = "", default: FloatArray | float | None = None
    ) -> FloatArray:
        """Return the numbers of the column ``name``, rejecting any outside [``minimum``, ``maximum``].

        :param unit: text that follows the limits in the error message.
        :param default: a scalar or one value per row, used for a missing column and for empty cells, but not for words.
        """
        if default is not None and not self.find_column(name):
            return np.full(len(self), default, float)
        values = self.read_numbers(name)
        if default is not None:
            column = self.get_column(name)
            is_empty = np.isnan(values)
            unparsed_texts = replace(column, values=column.values[is_empty]).to_texts()
            is_empty[is_empty] = [not text.strip() for text in unparsed_texts]
            values = np.where(is_empty, default, values)
        self.check_range(values, name, minimum, maximum, unit)
        return values

    def read_optional_numbers(self, name: str) -> FloatArray:
        """Return the numbers of the column ``name``, or NaN for every row if the table lacks it."""
        return self.read_numbers(name) if self.find_column(name) else np.full(len(self), np.nan)

    def read_optional_texts(self, *names: str) -> ObjectArray:
        """Return the stripped texts of the first column of ``names`` that exists, or "" for every row."""
        column = self.find_column(*names)
        if not column:
            return np.full(len(self), "", object)
        return to_object_array(map(str.strip, column.to_texts()))

    def read_optional_times(self, *names: str) -> FloatArray:
        """Return the Unix times (s) of the first column of ``names`` that exists, or NaN for every row."""
        column = self.find_column(*names)
        if not column:
            return np.full(len(self), np.nan)
        _, first_rows, value_indices = find_unique_values(column.values.tolist())  # each distinct value is parsed once
        return self[first_rows].read_times(column.name)[value_indices]


def create_unique_name(requested_name: str, reserved_names: Iterable[str]) -> str:
    """Return ``requested_name`` if it is not in ``reserved_names``, else a numbered name of at most 10 characters.

    The limit is that of a shapefile. The comparison ignores case, as most formats do.

    >>> create_unique_name("Risk", ["risk", "risk_1"])
    'Risk_2'
    """
    reserved_names = {name.casefold() for name in reserved_names}
    candidates = [
        requested_name,
        *(f"{requested_name[: 9 - len(str(number))]}_{number}" for number in range(1, len(reserved_names) + 1)),
    ]
    return next(name for name in candidates if name.casefold() not in reserved_names)
