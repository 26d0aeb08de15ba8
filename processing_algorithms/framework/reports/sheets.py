"""Tables that are both a sheet of an Excel workbook and a block of a report."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ....core.arrays import AnyArray
from ....core.progress import Progress
from .report import TableBlock

_SIGNIFICANT_DIGITS = 4
_MAX_DECIMALS = 10
_COLUMN_WIDTH_RANGE = (16, 90)  # characters
_WIDTH_SAMPLE_ROW_COUNT = 200
_HEADER_HEIGHT_POINTS = 48
_ILLEGAL_XML_CHARACTER = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class SheetColumn:
    """A ``header`` and its ``values``. None and NaN are empty cells.

    :param decimals: the decimals that are displayed; the workbook stores all. None for text, or for no number format.
    :param total: the cell of the total row.
    :param is_fraction: whether the values are displayed as percentages.
    """

    header: str
    values: Sequence[Any] | AnyArray
    decimals: int | None = None
    total: float | str | None = None
    is_fraction: bool = False

    @property
    def number_format(self) -> str:
        """The Excel number format."""
        if self.decimals is None:
            return "General"  # not translated
        return f"#,##{0:.{self.decimals}f}" + ("%" if self.is_fraction else "")

    def format_cell(self, value: Any) -> Any:
        """Return the number ``value`` as the text that the workbook displays, and any other value as it is."""
        if value is None or isinstance(value, str) or self.decimals is None:
            return value
        return f"{value:z,.{self.decimals}{'%' if self.is_fraction else 'f'}}"


@dataclass(frozen=True)
class Sheet:
    """A table whose sheet is called ``name`` in every language, with a translated ``title`` and ``description``."""

    name: str
    title: str
    description: str
    columns: Sequence[SheetColumn]

    @property
    def row_count(self) -> int:
        """The number of rows, without the header and the total."""
        return len(self.columns[0].values)

    def iter_rows(self, max_row_count: int | None = None) -> Iterator[list[Any]]:
        """Yield the first ``max_row_count`` rows, and then the total row if there is one. An empty cell is None."""
        columns = [np.asarray(column.values[:max_row_count], object).tolist() for column in self.columns]
        rows = list(zip(*columns, strict=True))
        if any(column.total is not None for column in self.columns):
            rows.append(tuple(column.total for column in self.columns))
        for row in rows:
            yield [value if value == value else None for value in row]  # only NaN differs from itself

    def to_block(self, max_row_count: int) -> TableBlock:
        """Return the first ``max_row_count`` rows and the total row as a report block."""
        rows = [
            [column.format_cell(value) for column, value in zip(self.columns, row, strict=True)]
            for row in self.iter_rows(max_row_count)
        ]
        numeric_columns = [index for index, column in enumerate(self.columns) if column.decimals is not None]
        return TableBlock([column.header for column in self.columns], rows, formatted_columns=numeric_columns)


def choose_decimals(values: AnyArray) -> int:
    """Return the decimals that show the largest magnitude in ``values`` with four significant digits.

    >>> choose_decimals(np.array([0.0123, np.nan])), choose_decimals(np.array([-98765.0]))
    (5, 0)
    """
    magnitude = np.fmax.reduce(np.abs(values), initial=0) or 1
    return int(np.clip(_SIGNIFICANT_DIGITS - 1 - np.floor(np.log10(magnitude)), 0, _MAX_DECIMALS))


def write_workbook(path: Path, sheets: Sequence[Sheet], progress: Progress) -> None:
    """Write ``sheets`` to the Excel workbook ``path``, with openpyxl. No text becomes a formula or an error value."""
    from openpyxl import Workbook

    workbook = Workbook()
    workbook.remove(workbook.active)
    for sheet in progress.iter_items(sheets):
        worksheet = workbook.create_sheet(sheet.name)
        _write_cells(worksheet, sheet)
        _set_layout(worksheet, sheet)
        _set_page_layout(worksheet)
    workbook.save(path)


def _write_cells(worksheet: Any, sheet: Sheet) -> None:
    number_formats = [column.number_format for column in sheet.columns]
    rows = [[column.header for column in sheet.columns], *sheet.iter_rows()]
    for row_number, row in enumerate(rows, start=1):
        for column_index, value in enumerate(row):
            if value in (None, ""):
                continue
            cell = worksheet.cell(row_number, column_index + 1)
            if isinstance(value, str):
                cell.value = _ILLEGAL_XML_CHARACTER.sub(lambda match: f"_x{ord(match[0]):04X}_", value)
                cell.data_type = "s"
                cell.quotePrefix = True  # it stays text when the user edits the cell
            else:
                cell.value = value
                cell.number_format = number_formats[column_index]


def _set_page_layout(worksheet: Any) -> None:
    """Print all columns on one landscape page, with the header row, the sheet's name and the page number."""
    worksheet.page_setup.orientation = "landscape"
    worksheet.page_setup.fitToHeight = 0
    worksheet.sheet_properties.pageSetUpPr.fitToPage = True
    worksheet.print_title_rows = "1:1"
    worksheet.oddFooter.center.text = "&A · &P / &N"  # not translated


def _set_layout(worksheet: Any, sheet: Sheet) -> None:
    from openpyxl.styles import Alignment, Font

    worksheet.freeze_panes = "A2"
    worksheet.row_dimensions[1].height = _HEADER_HEIGHT_POINTS
    for column, cell in zip(sheet.columns, worksheet[1], strict=True):
        cell.font = Font(bold=True)
        cell.alignment = Alignment("left" if column.decimals is None else "right", wrap_text=True)
        sample = column.values[:_WIDTH_SAMPLE_ROW_COUNT]
        text_width = max((len(str(column.format_cell(value))) for value in sample), default=0)
        worksheet.column_dimensions[cell.column_letter].width = int(np.clip(text_width + 3, *_COLUMN_WIDTH_RANGE))
        for row_number, value in enumerate(sample, start=2):
            if isinstance(value, str) and len(value) > _COLUMN_WIDTH_RANGE[1]:
                worksheet.cell(row_number, cell.column).alignment = Alignment(wrap_text=True)
        if column.total is not None:
            worksheet.cell(sheet.row_count + 2, cell.column).font = Font(bold=True)
