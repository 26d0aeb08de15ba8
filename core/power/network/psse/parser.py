"""Splits a PSS/E RAW file into sections of records. Field indices count from 0."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, NoReturn

from ....errors import InputError
from ....i18n import tr
from ....progress import Progress

VERSIONS = (33, 34, 35)
_MAX_MAGNITUDE = 1e12
_MIN_POSITIVE = 1e-9
_TITLE_LINE_COUNT = 2
_GNE_VALUES_PER_LINE = 10
_SECTIONS = (
    *("system", "bus", "load", "fixed_shunt", "generator", "branch", "switch", "transformer", "area"),
    *("two_terminal_dc", "vsc_dc", "impedance_correction", "multi_terminal_dc", "multi_section", "zone", "transfer"),
    *("owner", "facts", "switched_shunt", "gne", "induction_machine"),
)
_SECTIONS_SINCE_34 = ("system", "switch")
# A quoted or bare value and its comma, a comma alone (an empty field), or a comment.
_TOKEN = re.compile(r"""(?:'([^']*)'|"([^"]*)"|([^\s,/]+))\s*,?|,|(/.*)""")


@dataclass(frozen=True)
class Line:
    """The ``fields`` of the line ``number`` (from 1) of the file ``file_name``."""

    file_name: str
    number: int
    fields: list[str]

    @property
    def name(self) -> str:
        """The line's name in messages."""
        return tr("{file}, line {number}", file=self.file_name, number=self.number)

    def get_text(self, index: int) -> str:
        """Return the field ``index``; "" if it is omitted."""
        return self.fields[index] if index < len(self.fields) else ""

    def read_number(self, index: int, default: float | None = 0.0) -> float:
        """Return the field ``index``, or ``default`` if it is empty. A ``default`` of None makes it required."""
        text = self.get_text(index)
        if not text and default is not None:
            return default
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not abs(value) < _MAX_MAGNITUDE:
            self.reject_field(index, tr("a number"))
        return value

    def read_positive_number(self, index: int, default: float) -> float:
        """Return the field ``index``, which must be positive, or ``default`` if it is empty."""
        value = self.read_number(index, default)
        if value < _MIN_POSITIVE:
            self.reject_field(index, tr("a positive number"))
        return value

    def read_integer(self, index: int, default: int | None, minimum: int = 0, maximum: int = 999_999) -> int:
        """Return the integer field ``index``, from ``minimum`` to ``maximum``, or ``default`` if it is empty."""
        value = self.read_number(index, default)
        if value % 1 or not minimum <= value <= maximum:
            self.reject_field(index, tr("an integer from {minimum} to {maximum}", minimum=minimum, maximum=maximum))
        return int(value)

    def read_status(self, index: int) -> bool:
        """Return whether the status field ``index`` means in service, which is its default."""
        return self.read_integer(index, 1, 0, 1) == 1

    def reject_field(self, index: int, expected: str) -> NoReturn:
        """Raise ``InputError`` for the field ``index``; ``expected`` is the translated description of a valid value."""
        raise InputError(
            tr(
                "{line}: field {number} is '{value}', where {expected} is expected. Correct it.",
                line=self.name,
                number=index + 1,
                value=self.get_text(index)[:40],
                expected=expected,
            )
        )


type Record = list[Line]


class RawFile(NamedTuple):
    """A parsed RAW file."""

    name: str
    version: int
    base_mva: float
    records: dict[str, list[Record]]  # by section name; "substation" has one record if there is node-breaker data

    def list_lines(self, section: str) -> list[Line]:
        """Return the first line of each record of ``section``."""
        return [record[0] for record in self.records[section]]


def parse_raw(text: str, file_name: str, progress: Progress) -> RawFile:
    """Return the records of the RAW file ``text``. ``file_name`` is for messages, and ``progress`` for cancellation."""
    all_lines = _iter_lines(text, file_name, progress)
    header = next((line for line in all_lines if line.fields), Line(file_name, 1, []))
    if header.get_text(2).partition(".")[0] not in map(str, VERSIONS):
        raise InputError(
            tr(
                "{name} states the RAW version '{version}', where 33, 34 or 35 is expected. Save it as one of those.",
                name=file_name,
                version=header.get_text(2)[:40],
            )
        )
    if header.read_integer(0, 0, 0, 1):
        raise InputError(tr("{name} holds changes to another case (IC is 1). Save the whole case.", name=file_name))
    version = int(header.read_number(2))
    lines = (line for line in islice(all_lines, _TITLE_LINE_COUNT, None) if line.fields)
    sections = [section for section in _SECTIONS if version >= 34 or section not in _SECTIONS_SINCE_34]
    return RawFile(file_name, version, header.read_positive_number(1, 100), _read_sections(lines, sections, file_name))


def _iter_lines(text: str, file_name: str, progress: Progress) -> Iterator[Line]:
    for number, line in enumerate(text.split("\n"), 1):
        progress.raise_if_cancelled()
        if not line.lstrip().startswith("@!"):
            tokens = _TOKEN.findall(line)
            fields = [(single or double or bare).strip() for single, double, bare, comment in tokens if not comment]
            yield Line(file_name, number, fields)


def _read_sections(lines: Iterator[Line], sections: list[str], file_name: str) -> dict[str, list[Record]]:
    """Return the records of each of ``sections``. The data must end with Q, or with the last section's terminator."""
    records: dict[str, list[Record]] = defaultdict(list)
    index = 0
    for line in lines:
        first_field = line.fields[0]
        is_terminator = first_field == "0" and not re.match(r"[-+.\d]", line.get_text(1))
        if len(line.fields) == 1 and first_field.upper() == "Q":
            return records
        if is_terminator:
            index = min(index + 1, len(sections))
        elif index == len(sections):
            records["substation"] = [[line]]
        else:
            if sections[index] == "system" and first_field.isdigit():
                index += 1  # early files of version 34 have no system-wide section
            continuation_count = _count_continuation_lines(sections[index], line)
            record = [line, *islice(lines, continuation_count)]
            records[sections[index]].append(record)
    if index < len(sections):
        raise InputError(tr("{name} is truncated: it ends before its final Q. Save or copy it again.", name=file_name))
    return records


def _count_continuation_lines(section: str, line: Line) -> int:
    """Return the number of lines that follow ``line``, the first of a record of ``section``."""
    match section:
        case "transformer":
            return 4 if line.read_number(2) else 3
        case "two_terminal_dc" | "vsc_dc":
            return 2
        case "multi_terminal_dc":  # converters, DC buses and DC links
            return sum(line.read_integer(index, 0) for index in (1, 2, 3))
        case "gne":  # a status line, then real, integer and text values
            start = 3 + line.read_integer(2, 1)
            return 1 + sum(math.ceil(line.read_integer(start + kind, 0) / _GNE_VALUES_PER_LINE) for kind in range(3))
    return 0
