"""The field type of a column of text cells: numeric only if the cells can be written back from the numbers."""

import re
from dataclasses import replace
from operator import eq

import numpy as np
from qgis.core import QgsField
from qgis.PyQt.QtCore import QMetaType

from ....core.arrays import FloatArray, mask_with_none
from ....core.tabular.numbers import AMBIGUOUS_MARK, MARK_SAMPLE_SIZE, NUMBER_FORMATS, infer_decimal_mark
from ..column import Column
from ..fields import INTEGER, REAL, TEXT
from ..formula_escaping import unescape_formula

# Each pattern applies to cells that follow a line break.
_NOT_INTEGER = re.compile(r"\n(?!(?:0|-?[1-9]\d{0,14})?$)", re.MULTILINE | re.ASCII)
_NOT_DECIMAL = re.compile(r"\n(?!(?:-?(?:0|[1-9]\d{0,14})(?:\.\d+)?(?:[eE][+-]\d{1,2})?)?$)", re.MULTILINE | re.ASCII)


def unescape_column(column: Column) -> Column:
    """Return ``column`` without the apostrophes that escape formulas in its name and its cells."""
    column = column.copy_with_name(unescape_formula(column.name))
    if column.field.type() != TEXT or "'" not in "".join(filter(None, column.values.tolist())):
        return column
    return replace(column, values=np.array([cell and unescape_formula(cell) for cell in column.values], object))


def infer_type(column: Column) -> Column:
    """Return a text ``column`` as integers or reals if that changes no digit, else as text with NULL for empty cells.

    Codes such as 12.10, 071 and +1555 remain text. So do decimal commas, since 1,2 could be a list. A typeset minus
    sign is normalized.
    """
    if column.field.type() != TEXT:
        return column
    cells = column.values.tolist()
    if None in cells:
        cells = [cell or "" for cell in cells]
    joined = "\n" + "\n".join(cells)
    if len(joined) == len(cells) or joined.count("\n") > len(cells):  # all empty, or with line breaks
        return _to_text_column(column)
    if not _NOT_INTEGER.search(joined):
        return _to_numeric_column(column, _parse_cells(cells), INTEGER, "general")
    mark = infer_decimal_mark(cells[:MARK_SAMPLE_SIZE]) or column.decimal_mark
    if mark == AMBIGUOUS_MARK or (mark == "," and "." in joined):
        return _to_text_column(column)
    if mark == "," or not joined.isascii():
        joined = joined.replace("\u2212", "-").replace("\u2013", "-")
        if mark == ",":
            joined = joined.replace(",", ".")
        cells = joined[1:].split("\n")
    if _NOT_DECIMAL.search(joined):
        return _to_text_column(column)
    if mark == ",":
        return replace(_to_text_column(column), is_numeric_text=True)
    numbers = _parse_cells(cells)
    number_format = _find_number_format(cells, joined, numbers)
    if number_format is None or np.signbit(numbers[numbers == 0]).any():  # a GeoPackage drops the sign of -0
        return replace(_to_text_column(column), is_numeric_text=True)
    field_type = REAL if "." in joined or "e" in joined else INTEGER
    return _to_numeric_column(column, numbers, field_type, number_format)


def _find_number_format(cells: list[str], joined: str, numbers: FloatArray) -> str | None:
    """Return the key in NUMBER_FORMATS that reproduces ``cells`` from ``numbers``, or None.

    :param joined: the same ``cells``, each after a line break.
    """
    # Every format reproduces a decimal of at most 15 digits that is not tiny and has no trailing zero.
    characters = np.frombuffer(f"{joined}\n".encode(), np.uint8)
    breaks = np.flatnonzero(characters == ord("\n"))
    ends = breaks[1:]
    lengths = np.diff(breaks) - 1
    has_final_zero = characters[ends - 1] == ord("0")
    has_exponents = "e" in joined or "E" in joined
    is_tiny = np.abs(numbers) < 1e-4
    is_format_dependent = (lengths > 16) | has_final_zero | is_tiny | (numbers == np.rint(numbers)) | has_exponents
    indices = np.flatnonzero(is_format_dependent & (lengths > 0))
    checked_numbers = numbers[indices].tolist()
    expected_cells = cells if len(indices) == len(cells) else [cells[index] for index in indices.tolist()]
    for name, format_number in NUMBER_FORMATS.items():
        if all(map(eq, map(format_number, checked_numbers), expected_cells)):
            return name
    return None


def _to_text_column(column: Column) -> Column:
    return replace(column, values=mask_with_none(~column.values.astype(bool), column.values))


def _parse_cells(cells: list[str]) -> FloatArray:
    return np.array([cell or "nan" for cell in cells] if "" in cells else cells, dtype=float)


def _to_numeric_column(column: Column, numbers: FloatArray, field_type: QMetaType.Type, number_format: str) -> Column:
    return replace(column, field=QgsField(column.name, field_type), values=numbers, number_format=number_format)
