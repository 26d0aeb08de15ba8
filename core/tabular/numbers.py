"""Parsing of numbers with decimal commas, thousands separators, currency symbols and typeset minus signs."""

import re
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from ..arrays import FloatArray

AMBIGUOUS_MARK = "?"  # of a table in which 1.250 could be either 1.25 or 1250
# The ways in which programs write a real number without padding.
NUMBER_FORMATS: dict[str, Callable[[float], str]] = {
    "general_with_point": repr,  # first, because it is the fastest to check
    "general": lambda number: repr(number).removesuffix(".0"),
    "positional": lambda number: np.format_float_positional(number, trim="-"),
    "positional_with_point": lambda number: np.format_float_positional(number, trim="0"),
}
MARK_SAMPLE_SIZE = 2000  # the number of leading cells from which a column's decimal mark is inferred
# A number with the decimal mark {0}, whose thousands may be separated by {1}, a space or an apostrophe.
_NUMBER_TEMPLATE = r"[+-]?(?=\{0}?\d)(?:[1-9]\d{{0,2}}(?:[{1} ']\d{{3}})+|\d*)(?:\{0}\d*)?(?:[eE][+-]?\d+)?"
_PATTERN_BY_MARK = {mark: re.compile(_NUMBER_TEMPLATE.format(mark, other), re.ASCII) for mark, other in (".,", ",.")}
_CURRENCY_SYMBOLS = "$€£"
_TYPESET_TO_ASCII = str.maketrans("\u2212\u2013\u00a0\u202f\u2019", "--  '", "°")
# These patterns apply to cells that each follow a line break, which is faster to match than ^.
_NOT_FLOAT_LITERAL = re.compile(r"\n(?!-?\d+(?:\.\d+)?(?:e[+-]\d+)?$|$)", re.MULTILINE | re.ASCII)
_PADDED_GROUP = re.compile(r"\n-?[1-9]\d{0,2}\.\d\d0$", re.MULTILINE)
_INTEGER = re.compile(r"\n-?\d+$", re.MULTILINE)


def _normalize_cell(cell: str) -> str:
    """Return ``cell`` in ASCII, without surrounding whitespace or currency symbols."""
    cell = cell if cell.isascii() else cell.translate(_TYPESET_TO_ASCII)
    return cell.strip().strip(_CURRENCY_SYMBOLS).strip()


def _parse_by_mark(cell: str) -> dict[str, float]:
    """Return the value of ``cell`` for each decimal mark under which it is a number."""
    cell = _normalize_cell(cell)
    return {
        mark: float(re.sub(f"[^0-9eE+{mark}-]", "", cell).replace(",", "."))
        for mark, pattern in _PATTERN_BY_MARK.items()
        if pattern.fullmatch(cell)
    }


def is_ambiguous_number(cell: str) -> bool:
    """Return whether the value of ``cell`` depends on the decimal mark, as that of 1.250 does."""
    return len(set(_parse_by_mark(cell).values())) > 1


def list_decimal_marks(cells: Iterable[str]) -> list[str]:
    """Return the decimal mark of each of ``cells`` that is a number under only one mark."""
    normalized_cells = map(_normalize_cell, cells)
    matches = (
        (_PATTERN_BY_MARK["."].fullmatch(cell), _PATTERN_BY_MARK[","].fullmatch(cell)) for cell in normalized_cells
    )
    return ["." if point else "," for point, comma in matches if bool(point) != bool(comma)]


def has_thousands_points(cells: Sequence[str]) -> bool:
    """Return whether ``cells`` mix 1.250 with 300, which a program that pads decimals would write as 300.000."""
    joined = "\n" + "\n".join(cells)
    return bool(_PADDED_GROUP.search(joined) and _INTEGER.search(joined))


def infer_decimal_mark(cells: Iterable[str]) -> str | None:
    """Return the most frequent decimal mark in ``cells``, or None. Ambiguous cells such as 1,234 are not counted.

    >>> infer_decimal_mark(["1.234", "38,5"]), infer_decimal_mark(["1,234"])
    (',', None)
    """
    marks = list_decimal_marks(cells)
    return max(".,", key=marks.count) if marks else None


def parse_numbers(cells: Sequence[str], table_mark: str | None = None) -> FloatArray:
    """Return ``cells`` as floats; NaN for a cell that is empty, not a number, or ambiguous.

    :param table_mark: the table's decimal mark, which applies if the cells do not determine their own.

    >>> parse_numbers(["1.234", "38,5", "n/a"])
    array([1234. ,   38.5,    nan])
    >>> parse_numbers([" $1,200.50 ", "$300"]), parse_numbers(["1.200,50 €"]), parse_numbers(["$5", "5 €"])
    (array([1200.5,  300. ]), array([1200.5]), array([nan, nan]))
    """
    mark = infer_decimal_mark(cells[:MARK_SAMPLE_SIZE]) or table_mark
    joined = "\n" + "\n".join(cells)
    if mark is None and has_thousands_points(cells):
        mark = AMBIGUOUS_MARK
    has_decimal_points = mark in (".", None) or "." not in joined
    if has_decimal_points and joined.count("\n") <= len(cells) and not _NOT_FLOAT_LITERAL.search(joined):
        return np.array([cell or "nan" for cell in cells], dtype=float)
    if sum(symbol in joined for symbol in _CURRENCY_SYMBOLS) > 1:  # amounts in several currencies are not comparable
        cells = ["" if set(cell) & set(_CURRENCY_SYMBOLS) else cell for cell in cells]
    value_by_cell = {cell: _parse_cell(cell, mark) for cell in set(cells)}
    return np.array([value_by_cell[cell] for cell in cells], dtype=float)


def _parse_cell(cell: str, mark: str | None) -> float:
    """Return the value of ``cell``, using the decimal ``mark`` only if it is ambiguous; NaN if there is none."""
    value_by_mark = _parse_by_mark(cell)
    if len(set(value_by_mark.values())) == 1:
        return next(iter(value_by_mark.values()))
    if not mark and "," not in cell:
        mark = "."
    return value_by_mark.get(mark or "", np.nan)
