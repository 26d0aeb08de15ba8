"""Reading of CSV files and workbooks, with inference of the header, the field types and the decimal mark."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

import numpy as np
from qgis.core import QgsField

from ....core.errors import InputError
from ....core.i18n import tr
from ....core.progress import Progress
from ....core.tabular.numbers import AMBIGUOUS_MARK, has_thousands_points, list_decimal_marks
from ..column import Column
from ..column_lookups import ColumnLookups
from ..fields import TEXT
from ..limits import MAX_TABLE_BYTES, check_limit, check_row_count
from ..run_log import RunLog
from ..table import Table
from .column_types import infer_type, unescape_column
from .csv_files import read_csv_rows
from .declared_marks import declare_decimal_mark
from .headers import SAMPLE_ROW_COUNT, NumberedRow, find_header, get_width
from .workbooks import EXCEL_SUFFIXES, AmbiguousText, open_sheet

_WORKBOOK_SUFFIXES = (*EXCEL_SUFFIXES, ".ods")
TEXT_TABLE_SUFFIXES = (".csv", ".tsv", ".txt", *_WORKBOOK_SUFFIXES)
_BATCH_SIZE = 500


def read_text_table(
    path: Path,
    sheet_name: str | None,
    title: str,
    is_requested: Callable[[str], bool],
    run_log: RunLog,
    progress: Progress,
    lookups: ColumnLookups | None = None,
) -> Table:
    """Return the table in a CSV file or a workbook.

    :param path: the file.
    :param sheet_name: the name of a workbook's sheet, or None for its only one.
    :param title: how messages name the table.
    :param is_requested: whether to read the column of a given name.
    :param run_log: receives what was inferred about the layout and the numbers.
    :param progress: is polled for cancellation.
    :param lookups: holds the user's table options, and the name of the parameter that sets them.
    """
    check_limit(title, path.stat().st_size, MAX_TABLE_BYTES, tr("bytes"), tr("Save it as a GeoPackage."))
    suffix = path.suffix.lower()
    lookups = lookups or ColumnLookups()
    requested_mark = lookups.options.decimal_mark
    if suffix not in _WORKBOOK_SUFFIXES:
        rows, dialect = read_csv_rows(path, title)
        if dialect.quotechar != '"':
            run_log.add_note(tr("{title}: single quotes are read as quotation marks.", title=title))
        table, sample_cells = _collect_rows(rows, title, is_requested, run_log, progress, is_sheet=False)
        return infer_csv_types(table, sample_cells, dialect.delimiter, requested_mark, run_log, progress)
    with open_sheet(path, sheet_name or lookups.options.sheet_name, title, lookups) as (rows, epoch):
        table, _ = _collect_rows(rows, title, is_requested, run_log, progress, is_sheet=True)
    columns = []
    for column in progress.create_silent().iter_items(table.columns):
        column = replace(column, serial_epoch=epoch) if suffix in EXCEL_SUFFIXES else unescape_column(column)
        if AmbiguousText in set(map(type, column.values)):
            cells = np.array(list(map(str, column.values)), object)
            column = replace(column, values=cells, decimal_mark=requested_mark or AMBIGUOUS_MARK)
        column = infer_type(column)
        if suffix not in EXCEL_SUFFIXES:  # GDAL does not report which cells are text, so only text columns take it
            column = replace(column, decimal_mark=requested_mark)
        columns.append(declare_decimal_mark(column))
    return replace(table, columns=tuple(columns))


def infer_csv_types(
    table: Table,
    sample_cells: list[str],
    delimiter: str,
    requested_mark: str | None,
    run_log: RunLog,
    progress: Progress,
) -> Table:
    """Return ``table``, which holds the text of a CSV file, with each column's field type and decimal mark.

    :param table: the columns that were read.
    :param sample_cells: the cells of the file's first rows.
    :param delimiter: the file's delimiter.
    :param requested_mark: the decimal mark that the user has set, or None to infer it.
    :param run_log: receives an inferred decimal comma.
    :param progress: is polled for cancellation.
    """
    mark = requested_mark or _infer_decimal_mark(sample_cells, delimiter)
    if mark == "," and not requested_mark:
        run_log.add_note(tr("{title}: the decimal mark is inferred to be a comma.", title=table.title))
    columns = []
    for column in progress.create_silent().iter_items(table.columns):
        column = infer_type(unescape_column(replace(column, decimal_mark=mark)))
        # The points of other columns may be those of codes such as 12.1.
        if (
            mark == "."
            and not requested_mark
            and column.field.type() == TEXT
            and has_thousands_points(column.to_texts())
        ):
            column = replace(column, decimal_mark=AMBIGUOUS_MARK)
        columns.append(declare_decimal_mark(column))
    return replace(table, columns=tuple(columns))


def _infer_decimal_mark(cells: list[str], delimiter: str) -> str | None:
    """Return the only decimal mark that ``cells`` show, else ``AMBIGUOUS_MARK``.

    If they show none, return None for the ``delimiter`` comma, which implies decimal points.
    """
    marks = set(list_decimal_marks(cells))
    if len(marks) == 1:
        return marks.pop()
    return None if delimiter == "," and not marks else AMBIGUOUS_MARK


def _collect_rows(
    rows: Iterator[NumberedRow],
    title: str,
    is_requested: Callable[[str], bool],
    run_log: RunLog,
    progress: Progress,
    *,
    is_sheet: bool,
) -> tuple[Table, list[str]]:
    """Return the rows below the header as a table of text, and the cells of its first rows in all columns."""
    rows = (row for row in rows if row[1] and (row[1][0].strip() or "".join(row[1]).strip()))
    sample = list(islice(rows, SAMPLE_ROW_COUNT))
    if not sample:
        raise InputError(
            tr("{title} is empty: it has not even a header row. Export or download it again.", title=title)
        )
    header = find_header([row for _, row in sample])
    if header.last_index:
        first_number = sample[header.last_index][0] + 1
        run_log.add_note(
            tr("{title}: the data start at row {number}, below the header.", title=title, number=first_number)
        )
    header_rows = [row for _, row in sample[header.first_index : header.last_index + 1]]
    sample = sample[header.last_index + 1 :]
    column_count = len(header.names)
    cells: dict[int, list[str]] = {index: [] for index, name in enumerate(header.names) if is_requested(name)}
    row_numbers: list[int] = []
    side_note_count = 0
    rows = chain(sample, rows)
    while batch := list(islice(rows, _BATCH_SIZE)):
        progress.raise_if_cancelled()
        batch = [row for row in batch if row[1] not in header_rows]  # concatenated files repeat the header
        for row_number, row in batch:
            if len(row) != column_count:
                if "".join(row[column_count:]).strip():
                    side_note_count += 1
                    if not is_sheet:  # in a CSV file, an unquoted delimiter may have shifted the columns
                        raise _create_width_error(title, row_number, row, column_count)
                row += [""] * (column_count - len(row))
        if side_note_count:
            batch = [row for row in batch if "".join(row[1][:column_count]).strip()]
        row_numbers += [row_number for row_number, _ in batch]
        check_row_count(title, len(row_numbers))
        for index, values in cells.items():
            values += [row[index] for _, row in batch]
    if side_note_count:
        run_log.add_note(
            tr(
                "{title}: cells to the right of the last header, '{name}', are ignored in {count:,} rows.",
                title=title,
                name=header.names[-1],
                count=side_note_count,
            )
        )
    columns = [Column(QgsField(header.names[index], TEXT), np.array(cells.pop(index), object)) for index in list(cells)]
    table = Table(title, np.array(row_numbers, dtype=int), tuple(columns), id_label=tr("row"))
    return table, [cell for _, row in sample for cell in row]


def _create_width_error(title: str, row_number: int, row: list[str], column_count: int) -> InputError:
    return InputError(
        tr(
            "{where} has {count} cells, but the header has {width}. Name every column, and put quotation marks "
            "around text that holds the delimiter.",
            where=tr("{title}, row {number}", title=title, number=row_number),
            count=get_width(row),
            width=column_count,
        )
    )
