"""Optional date columns, in which some cells hold words."""

import re
from dataclasses import replace

import numpy as np

from ....core.arrays import mask_with_none
from ....core.errors import InputError
from ....core.i18n import tr
from ..run_log import RunLog
from ..table import Table

# A cell of this form is meant as a date, so a failure to parse it is an error.
_DATE_FORM = re.compile(r"\d+[-/.]\s*\w+[-/.]\s*\d|\d{5}|\d:\d\d|^\s*\d+(\.\d*)?\s*$")


def clear_non_dates(run_log: RunLog, table: Table, name: str) -> Table:
    """Return ``table`` with NULL for each cell of the column ``name`` that is no date, such as "unknown".

    :param run_log: receives a warning with the count and the first such cell.
    """
    column = table.get_column(name)
    if column.values.dtype != object:
        return table
    cells = column.to_texts()
    row_by_cell = {cell: row for row, cell in enumerate(cells) if cell.strip() and not _DATE_FORM.search(cell)}
    non_dates = {cell for cell, row in row_by_cell.items() if not _is_date(table, name, row)}
    if not non_dates:
        return table
    is_non_date = np.array([cell in non_dates for cell in cells])
    first_row = int(is_non_date.argmax())
    run_log.add_warning(
        tr(
            "{title}: {count:,} cells of '{name}' are not dates and are read as empty, such as '{cell}' in {row_name}.",
            title=table.title,
            count=is_non_date.sum(),
            name=column.name,
            cell=cells[first_row][:80],
            row_name=table.get_row_name(first_row),
        )
    )
    cleared = replace(column, values=mask_with_none(is_non_date, column.values))
    return replace(table, columns=tuple(cleared if other is column else other for other in table.columns))


def _is_date(table: Table, name: str, row: int) -> bool:
    try:
        table[np.array([row])].read_times(name)
    except InputError:
        return False
    return True
