"""A report table of an output's fields."""

from collections.abc import Callable
from typing import Any

from ...framework.fields import DATETIME, INTEGER, REAL, FieldValues
from ...framework.reports.report import TableBlock

_CELL_FORMATS: dict[Any, Callable[[Any], Any]] = {
    INTEGER: round,
    REAL: round,
    DATETIME: lambda text: text[: len("2020-09-27T21:30")].replace("T", " "),
}


def create_field_table(field_values: FieldValues) -> TableBlock:
    """Return a table of those ``field_values`` that have any value, in whole numbers and minutes."""
    columns = {}
    for column in field_values.to_columns():
        cells = [None if cell != cell else cell for cell in column.values.tolist()]
        field_type = column.field.type()
        if any(cell is not None for cell in cells):
            format_cell = _CELL_FORMATS.get(field_type, str)
            columns[column.field.alias()] = [None if cell is None else format_cell(cell) for cell in cells]
    return TableBlock(list(columns), list(zip(*columns.values(), strict=True)))
