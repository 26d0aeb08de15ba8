"""Columns whose values are words for a few states, such as yes and no."""

from collections.abc import Mapping

import numpy as np

from ....core.arrays import FloatArray
from ....core.i18n import tr
from ..column import Column
from ..column_lookups import normalize_name
from ..table import Table

BOOLEAN_CODES = {
    **dict.fromkeys(("1", "true", "t", "yes", "y", "si", "sí", "sim"), 1),
    **dict.fromkeys(("0", "false", "f", "no", "n", "não", "nao"), 0),
}


def map_codes(column: Column, codes: Mapping[str, int]) -> FloatArray:
    """Return the value in ``codes`` of each cell of ``column``, ignoring case and punctuation; NaN if it has none."""
    texts = column.to_texts()
    value_by_text = {text: codes.get(_normalize_code(text), np.nan) for text in set(texts)}
    return np.array([value_by_text[text] for text in texts], float)


def parse_codes(table: Table, column: Column, codes: Mapping[str, int], expected: str) -> FloatArray:
    """Return the value in ``codes`` of each cell of ``column`` of ``table``; NaN for an empty cell.

    :param expected: the accepted values, for the error message.
    :raises InputError: if a cell is neither empty nor in ``codes``.
    """
    values = map_codes(column, codes)
    is_unknown = np.isnan(values) & np.array([bool(text.strip()) for text in column.to_texts()], bool)
    table.reject_rows(is_unknown, column.name, tr("is not recognised. Expected {expected}", expected=expected))
    return values


def _normalize_code(text: str) -> str:
    try:
        return f"{float(text):g}"
    except ValueError:
        return normalize_name(text)
