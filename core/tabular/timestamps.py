"""Parsing of dates and times in common notations. No result depends on the machine's time zone."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from functools import cache, partial
from operator import itemgetter
from typing import NamedTuple, NoReturn

import numpy as np
from dateutil import parser

from ..arrays import FloatArray
from ..i18n import tr
from ..units import SECONDS_PER_DAY

type RejectCell = Callable[[str, str], NoReturn]  # raises an error, given a cell and its problem

SPREADSHEET_EPOCH = datetime(1899, 12, 30)
AMBIGUOUS_ORDER = tr("could have either the day or the month first")

# An optional weekday, then day and month in either order (groups 1 and 3), their separator (group 2) and a year.
_DAY_AND_MONTH = re.compile(r"\s*(?:[^\W\d]+,?\s+)?(\d{1,2})([./-])\s*(\d{1,2})\2\s*\d{2,4}")
_NUMERIC_TIME = re.compile(r"(\d{5}|24\d{5}|\d{9,13})(\.\d*)?")  # a serial number, a Julian day or a Unix time
_OFFSET_PREFIX = re.compile(r"(UTC|GMT)(?=[+-]\d)")  # dateutil would read UTC-7 as 7 hours ahead
_MISSING_DATE = datetime(1, 1, 1)
_UNIX_EPOCH = datetime(1970, 1, 1)
_UNIX_EPOCH_JULIAN_DAY = 2_440_587.5
_MAX_SERIAL_NUMBER = 1e5
_MAX_JULIAN_DAY = 1e7
_MAX_UNIX_TIME_S = 1e10  # a larger number is in milliseconds
_MS_PER_SECOND = 1000
_OFFSET_INTERVAL_S = 900  # UTC offsets change only on a quarter of an hour
_ORDER_SAMPLE_SIZE = 2000
# A later date is more likely real, or text such as 1-5 that Excel converted, than a number displayed as a date.
_DATE_BEFORE_1980 = re.compile(r"19[0-7]\d-\d\d-\d\d(?: [\d:.]+)?")
_EXCEL_LEAP_DAY_SERIAL = 60  # of 29 February 1900, which Excel counts although it did not exist


class _NumericDate(NamedTuple):
    """A cell such as 03/04/2020, whose first two numbers are the day and the month in an unknown order."""

    cell: str
    first: int
    second: int
    separator: str


def parse_times(
    cells: Sequence[str],
    reject_cell: RejectCell,
    zone: tzinfo = UTC,
    serial_epoch: datetime = SPREADSHEET_EPOCH,
    is_day_first: bool | None = None,
) -> FloatArray:
    """Return ``cells`` as Unix times (s); NaN for an empty cell.

    :param reject_cell: raises the error for a cell that is invalid or ambiguous.
    :param zone: the time zone of a time without an offset.
    :param serial_epoch: day 0 of a spreadsheet's serial numbers.
    :param is_day_first: whether 03/04/2020 is in April, or None to infer it from the cells.
    """
    with suppress(IndexError, ValueError):  # fast path for ISO 8601 in UTC, as in a GeoPackage
        if set(map(itemgetter(4, -1), filter(None, cells))) <= {("-", "Z")}:
            instants = np.array([cell[:-1] for cell in cells], "M8[us]")
            return (instants - np.datetime64(_UNIX_EPOCH)) / np.timedelta64(1, "s")
    times = _parse_datetimes(cells, reject_cell, serial_epoch, is_day_first)
    # Naive times are first read as UTC, and shifted below.
    time_s = np.array(
        [time and (time.timestamp() if time.tzinfo else (time - _UNIX_EPOCH).total_seconds()) for time in times], float
    )
    if zone is not UTC:
        naive_rows = np.flatnonzero([time is not None and time.tzinfo is None for time in times])
        time_s[naive_rows] += _compute_shifts_to_utc_s(
            time_s[naive_rows], zone, lambda index, problem: reject_cell(cells[naive_rows[index]], problem)
        )
    return time_s


def _compute_shifts_to_utc_s(
    local_time_s: FloatArray, zone: tzinfo, reject_time: Callable[[int, str], NoReturn]
) -> FloatArray:
    """Return the seconds to add to the wall-clock times ``local_time_s`` in ``zone`` to obtain Unix times.

    :param reject_time: raises the error for the index of a time that a change of offset repeats or skips.
    """
    intervals, interval_indices = np.unique(local_time_s // _OFFSET_INTERVAL_S, return_inverse=True)
    starts_s = intervals * _OFFSET_INTERVAL_S
    starts = [(_UNIX_EPOCH + timedelta(seconds=start_s)).replace(tzinfo=zone) for start_s in starts_s]
    # The two folds use the offsets before and after a change, and are equal at any other time (PEP 495).
    before_s = np.array([start.replace(fold=0).timestamp() for start in starts])
    after_s = np.array([start.replace(fold=1).timestamp() for start in starts])
    invalid_indices = np.flatnonzero((before_s != after_s)[interval_indices])
    if len(invalid_indices):
        index = int(invalid_indices[0])
        interval = interval_indices[index]
        problem = tr("came twice") if before_s[interval] < after_s[interval] else tr("never came")
        reject_time(
            index, tr("{problem} in {zone}, as the clocks changed. Add its offset from UTC", problem=problem, zone=zone)
        )
    return (before_s - starts_s)[interval_indices]


def restore_serial_number(cell: str, serial_epoch: datetime) -> str:
    """Return the days from ``serial_epoch`` if ``cell`` is a number that Excel displays as a date, else ``cell``.

    >>> restore_serial_number("1900-04-09", SPREADSHEET_EPOCH), restore_serial_number("2024-01-05", SPREADSHEET_EPOCH)
    ('100.000000', '2024-01-05')
    """
    if not _DATE_BEFORE_1980.fullmatch(cell):
        return cell
    try:
        serial = (datetime.fromisoformat(cell) - serial_epoch) / timedelta(days=1)
    except ValueError:
        return cell
    if serial_epoch == SPREADSHEET_EPOCH and serial < _EXCEL_LEAP_DAY_SERIAL + 1:
        if serial >= _EXCEL_LEAP_DAY_SERIAL:  # openpyxl gives the serials 59 and 60 the same date
            return cell
        serial -= 1
    return f"{serial:.6f}"


def find_ordered_date(cells: Sequence[str]) -> str | None:
    """Return the first of the leading ``cells`` whose value depends on the order of day and month, or None."""
    matches = filter(None, map(_DAY_AND_MONTH.match, cells[:_ORDER_SAMPLE_SIZE]))
    return next((match.string for match in matches if int(match[1]) != int(match[3])), None)


def _parse_datetimes(
    cells: Sequence[str], reject_cell: RejectCell, serial_epoch: datetime, is_day_first: bool | None
) -> list[datetime | None]:
    """Return ``cells`` as naive or aware datetimes; None for a blank cell."""
    if all(cell[4:5] in "-/" for cell in cells):  # fromisoformat would accept some Unix times as dates
        with suppress(ValueError):  # fast path that avoids dateutil
            return [datetime.fromisoformat(cell.replace("/", "-")) if cell else None for cell in cells]
    distinct_cells = [cell for cell in dict.fromkeys(cells) if cell.strip()]
    is_day_first = _infer_day_first(distinct_cells, reject_cell, is_day_first)
    parse_text = cache(partial(parser.parse, default=_MISSING_DATE, tzinfos=_require_offset))
    time_by_cell = {
        cell: _parse_datetime(cell, is_day_first, parse_text, reject_cell, serial_epoch) for cell in distinct_cells
    }
    return [time_by_cell.get(cell) for cell in cells]


def _infer_day_first(cells: list[str], reject_cell: RejectCell, requested: bool | None) -> bool:
    """Return whether the day precedes the month in all ``cells``. ``requested`` is the user's choice, or None."""
    matches = filter(None, map(_DAY_AND_MONTH.match, cells))
    dates = [_NumericDate(match.string, int(match[1]), int(match[3]), match[2]) for match in matches]
    day_first_cells = [date.cell for date in dates if date.first > 12]
    month_first_cells = [date.cell for date in dates if date.second > 12]
    if day_first_cells and month_first_cells:
        problem = tr("has the day first, but '{month_first}' has the month first", month_first=month_first_cells[0])
        reject_cell(day_first_cells[0], problem)
    if requested is not None:
        conflicting_cells = month_first_cells if requested else day_first_cells
        if conflicting_cells:
            reject_cell(conflicting_cells[0], tr("does not have the order of day and month that date_order states"))
        return requested
    # Dates with points, such as 03.04.2020, have the day first by convention.
    ambiguous_cells = [date.cell for date in dates if date.first != date.second and date.separator != "."]
    if ambiguous_cells and not (day_first_cells or month_first_cells):
        reject_cell(ambiguous_cells[0], AMBIGUOUS_ORDER)
    return not month_first_cells


def _parse_datetime(
    cell: str, is_day_first: bool, parse_text: Callable[..., datetime], reject_cell: RejectCell, serial_epoch: datetime
) -> datetime:
    try:
        if _NUMERIC_TIME.fullmatch(cell):
            return _convert_numeric_time(float(cell), serial_epoch)
        text = _OFFSET_PREFIX.sub("", cell)
        date_match = _DAY_AND_MONTH.match(text)
        if date_match and ":" in text:  # dates and times of day each repeat, so separate calls hit the cache
            date = parse_text(date_match[0], dayfirst=is_day_first)
            time = datetime.combine(date, parse_text(text[date_match.end() :]).timetz())
        else:  # with dayfirst, dateutil would read 2020-03-04 as April
            time = parse_text(text, dayfirst=is_day_first and bool(date_match))
        time.utcoffset()  # raises if the offset is a day or more
    except (ValueError, OverflowError):
        reject_cell(cell, tr("is not a date, or names its time zone by an ambiguous abbreviation"))
    if time.year == _MISSING_DATE.year:
        reject_cell(cell, tr("has no year"))
    return time


def _convert_numeric_time(number: float, serial_epoch: datetime) -> datetime:
    """Return the time of ``number``, whose magnitude determines its unit and epoch."""
    if number < _MAX_SERIAL_NUMBER:  # a spreadsheet's days, in local time
        return serial_epoch + timedelta(milliseconds=round(number * (SECONDS_PER_DAY * _MS_PER_SECOND)))
    if number < _MAX_JULIAN_DAY:  # a Julian day from 1858 to 2132, as SQLite stores dates
        return _UNIX_EPOCH + timedelta(seconds=round((number - _UNIX_EPOCH_JULIAN_DAY) * SECONDS_PER_DAY))
    time_s = number / _MS_PER_SECOND if number > _MAX_UNIX_TIME_S else number
    return datetime.fromtimestamp(time_s, UTC)


def _require_offset(zone_name: str | None, offset_s: int | None) -> int | None:
    """Return ``offset_s`` as dateutil's ``tzinfos`` hook, and reject an abbreviation such as CST that has none."""
    if zone_name and offset_s is None:
        raise ValueError(zone_name)
    return offset_s
