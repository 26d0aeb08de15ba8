"""The rows of a CSV file, in whichever dialect it was saved."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import mode
from typing import NamedTuple

import numpy as np

from ....core.encoding import decode_text
from ....core.errors import InputError
from ....core.i18n import tr
from ....core.tabular.numbers import parse_numbers
from .. import limits
from .headers import SAMPLE_ROW_COUNT, NumberedRow

_DELIMITERS = "\t;|,"
_SAMPLE_LENGTH = 100_000
_CHUNK_BYTES = 1 << 22


class CsvDialect(NamedTuple):
    """Keyword arguments of ``csv.reader``."""

    delimiter: str
    quotechar: str
    skipinitialspace: bool


def read_csv_rows(path: Path, title: str) -> tuple[Iterator[NumberedRow], CsvDialect]:
    """Return the rows and the dialect of the file at ``path``. Errors name the file by ``title``."""
    _check_record_count(path, title)
    text = decode_text(path.read_bytes())
    if text is None:
        raise InputError(tr("{title} is not text in UTF-8, UTF-16 or Windows-1252. Save it as CSV UTF-8.", title=title))
    csv.field_size_limit(limits.MAX_TABLE_BYTES)  # a perimeter's WKT is far longer than the default allows
    dialect = _detect_dialect(text[:_SAMPLE_LENGTH])
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", newline="")
    return _iter_rows(lines, dialect, title), dialect


def detect_delimiter(path: Path) -> str:
    """Return the delimiter of the CSV file at ``path``, from its first bytes."""
    with path.open("rb") as file:
        return _detect_dialect(file.read(_SAMPLE_LENGTH).decode("latin-1")).delimiter  # delimiters are ASCII


def _check_record_count(path: Path, title: str) -> None:
    """Enforce the row limit before parsing, by counting the non-empty lines that end outside quotation marks."""
    if path.stat().st_size < 2 * limits.MAX_ROWS:
        return
    record_count = 0
    quote_count = 0
    with path.open("rb") as file:
        while chunk := file.read(_CHUNK_BYTES):
            codes = np.frombuffer(chunk + file.readline() + b"\n", np.uint8)  # whole lines only
            is_break = (codes == ord("\n")) | (codes == ord("\r"))
            line_ends = np.flatnonzero(is_break[1:] & ~is_break[:-1]) + 1
            quotes = np.flatnonzero(codes == ord('"'))
            record_count += int(np.count_nonzero((quote_count + np.searchsorted(quotes, line_ends)) % 2 == 0))
            quote_count += len(quotes)
            limits.check_row_count(title, record_count - 1)  # less the header


def _iter_rows(lines: io.TextIOWrapper, dialect: CsvDialect, title: str) -> Iterator[NumberedRow]:
    reader = csv.reader(lines, **dialect._asdict(), strict=True)
    row_number = 0
    line_count = 0
    try:
        for row_number, row in enumerate(reader, start=1):
            if reader.line_num > line_count + 1 and _has_merged_rows(row, dialect.delimiter):
                row_number -= 1
                raise csv.Error(tr("it runs on over the next rows"))
            line_count = reader.line_num
            yield row_number, row
    except csv.Error as error:
        raise InputError(
            tr(
                "{title}, row {number}: a quotation mark is not closed ({error}). Close it or remove it.",
                title=title,
                number=row_number + 1,
                error=error,
            )
        ) from error


def _detect_dialect(sample: str) -> CsvDialect:
    """Return the dialect with double quotes, unless single quotes enclose the header or give more regular rows."""
    standard = _detect_separators(sample, '"')
    if not re.search(f"(?:^|[{_DELIMITERS}]) *'", sample, re.MULTILINE):
        return standard
    single_quoted = _detect_separators(sample, "'")
    has_quoted_header = re.match(f"'[^'\n]*'[{_DELIMITERS}] *'", sample)
    if has_quoted_header or _count_irregular_rows(sample, single_quoted) < _count_irregular_rows(sample, standard):
        return single_quoted
    return standard


def _detect_separators(sample: str, quote: str) -> CsvDialect:
    """Return the dialect with the quotation mark ``quote``, sniffed from the most common line pattern in ``sample``."""
    unquoted = re.sub(f"{quote}[^{quote}]*{quote}", quote, sample)
    lines = re.sub(f"[^{_DELIMITERS}\r\n]", "", unquoted).splitlines()[:SAMPLE_ROW_COUNT]
    sniffer = csv.Sniffer()
    # The header has the delimiter but no decimal commas, so the delimiter is on the most lines.
    sniffer.preferred = sorted(_DELIMITERS, key=lambda mark: -sum(mark in line for line in lines))
    modal_line = mode([line for line in reversed(lines) if line] or [","])  # unaffected by titles and short rows
    delimiter = sniffer.sniff(modal_line, _DELIMITERS).delimiter
    is_padded = 2 * unquoted.count(f"{delimiter} ") > unquoted.count(delimiter) or f"{delimiter} {quote}" in unquoted
    return CsvDialect(delimiter, quote, is_padded)


def _count_irregular_rows(sample: str, dialect: CsvDialect) -> int:
    """Return how many of the first rows of ``sample`` fail to parse or have an unusual cell count."""
    lines = io.StringIO(sample, newline="")
    reader = csv.reader(lines, **dialect._asdict(), strict=True)
    cell_counts: list[int] = []
    try:
        cell_counts.extend(map(len, islice(reader, SAMPLE_ROW_COUNT)))
    except csv.Error:
        is_truncated = len(sample) == _SAMPLE_LENGTH and not lines.read(1)
        if not is_truncated:
            return SAMPLE_ROW_COUNT
    return len(cell_counts) - cell_counts.count(mode(cell_counts or [0]))


def _has_merged_rows(row: list[str], delimiter: str) -> bool:
    """Return whether a multiline cell of ``row`` consists of data rows between two stray quotation marks."""
    min_delimiters_per_line = max(len(row) - 1, 2)
    for cell in row:
        line_break_count = cell.count("\n")
        if line_break_count and cell.count(delimiter) >= min_delimiters_per_line * line_break_count:
            numbers = parse_numbers(re.split(f"[\r\n{delimiter}]", cell))
            if np.isfinite(numbers).any():
                return True
    return False
