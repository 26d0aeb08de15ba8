"""The header among the first rows of a table: below titles, beside notes, and in one row or two."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate, groupby, pairwise, zip_longest
from statistics import mode
from typing import NamedTuple

SAMPLE_ROW_COUNT = 200
_NUMBER_OR_DATE = re.compile(r"\W*\d[\W\dTZ]*")

type NumberedRow = tuple[int, list[str]]  # with the row number that a spreadsheet would show


class Header(NamedTuple):
    """The column ``names``, and the indices of the first and the last row that they come from."""

    names: list[str]
    first_index: int
    last_index: int


def get_width(row: list[str]) -> int:
    """Return the number of cells in ``row`` up to the last one that is not blank."""
    return max((index + 1 for index, cell in enumerate(row) if cell.strip()), default=0)


def find_header(rows: list[list[str]]) -> Header:
    """Return the header of a table whose first non-blank rows are ``rows``. Unnamed columns are called field_N."""
    block = _get_largest_block(rows)
    first_index = _find_header_index(block)
    last_index = first_index
    if _has_subheader(block[first_index : first_index + 3]):
        last_index += 1
    elif first_index and _is_group_row(block[first_index - 1], block[first_index]):
        first_index -= 1
    names = [cell.strip() for cell in rows[last_index]]
    if first_index < last_index:
        names = _merge_names([cell.strip() for cell in rows[first_index]], names)
    names = [name or f"field_{index + 1}" for index, name in enumerate(names[: get_width(names)])]
    return Header(names, first_index, last_index)


def _get_largest_block(rows: list[list[str]]) -> list[list[str]]:
    """Return ``rows`` cut to the fullest run of columns between empty columns, which excludes side notes."""
    counts = [_count_filled(column) for column in zip_longest(*rows, fillvalue="")]
    runs = [list(run) for _, run in groupby(range(len(counts)), key=lambda index: counts[index] > 0)]
    largest = max(runs, key=lambda run: sum(counts[index] for index in run))
    return [row[largest[0] : largest[-1] + 1] for row in rows]


def _count_filled(cells: Iterable[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _has_numbers(row: list[str]) -> bool:
    return any(map(_NUMBER_OR_DATE.fullmatch, row))


def _find_header_index(rows: list[list[str]]) -> int:
    """Return the index of the first row that is as wide as the data and mostly filled."""
    widths = [get_width(row) for row in rows]
    modal_width = mode(width for width in reversed(widths) if width)
    filled_indices = [index for index, row in enumerate(rows) if _count_filled(row) > modal_width / 2]
    header_index = next((index for index in filled_indices if widths[index] >= modal_width), 0)
    if _has_numbers(rows[header_index]):  # a data row, if the last column of the data has no name
        preceding_indices = (
            index for index in reversed(filled_indices) if index < header_index and not _has_numbers(rows[index])
        )
        return next(preceding_indices, header_index)
    return header_index


def _is_group_row(upper: list[str], lower: list[str]) -> bool:
    """Return whether ``upper`` is no title, and supplies names that are missing or repeated in ``lower``."""
    names = [cell.strip() for cell in lower]
    is_incomplete = "" in names or len(set(names)) < len(names)
    return is_incomplete and get_width(upper) > 1 and not _has_numbers(upper)


def _has_subheader(rows: list[list[str]]) -> bool:
    """Return whether a cell of the first of ``rows`` spans several names in the second, above data in the third."""
    if len(rows) < 3 or _has_numbers(rows[1]):
        return False
    columns = [[cell.strip() for cell in column] for column in zip_longest(*rows, fillvalue="")]
    has_span = any(left[0] and right[0] in ("", left[0]) and left[1] and right[1] for left, right in pairwise(columns))
    return has_span and sum(bool(name and _NUMBER_OR_DATE.fullmatch(cell)) for _, name, cell in columns) > 1


def _merge_names(upper: list[str], lower: list[str]) -> list[str]:
    """Return the names in ``lower``, prefixed with their group in ``upper`` where they are blank or repeated."""
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    upper_cells = [cell for cell, _ in pairs]
    groups: Iterable[str] = accumulate(upper_cells, lambda previous, group: group or previous)
    name_counts = Counter(name.casefold() for name in lower)
    names = []
    for group, (upper_cell, name) in zip(groups, pairs, strict=True):
        if name and name_counts[name.casefold()] > 1:
            names.append(f"{group} {name}".strip())
        else:
            names.append(name or upper_cell)
    return names
