"""The regional files of NASA FIRMS, and the parser of its CSV responses."""

import re
from collections.abc import Iterator

import numpy as np

from ..arrays import AnyArray, IntArray, find_unique_values
from ..i18n import tr
from ..progress import SILENT, Progress
from ..units import SECONDS_PER_HOUR, SECONDS_PER_MINUTE
from .area import BoundingBox

# In ascending order of file size.
_REGIONS = {
    "Alaska": BoundingBox(-180, 50, -139, 72),  # not translated
    "USA_contiguous_and_Hawaii": BoundingBox(-160.5, 17.5, -63.8, 50),
    "Canada": BoundingBox(-150, 40, -49, 79),  # not translated
    "Europe": BoundingBox(-26, 34, 35, 82),  # not translated
    "Australia_NewZealand": BoundingBox(110, -55, 180, -10),
    "Central_America": BoundingBox(-119.5, 7, -58.5, 33.5),
    "South_Asia": BoundingBox(54, 5.5, 102, 40),
    "SouthEast_Asia": BoundingBox(88, -12, 163, 31),
    "Russia_Asia": BoundingBox(26, 9, 180, 83.5),
    "South_America": BoundingBox(-112, -60, -26, 13),
    "Southern_Africa": BoundingBox(10, -36, 58.5, -4),
    "Northern_and_Central_Africa": BoundingBox(-27, -10, 52, 37.5),
}
_NUMBER_COLUMNS = ("latitude", "longitude", "scan", "track", "frp", "type")
_TEXT_COLUMNS = ("acq_date", "acq_time", "satellite", "confidence", "daynight")
_REQUIRED_COLUMNS = {"latitude", "longitude", "acq_date", "acq_time", "frp"}
_TAIL_ROW_COUNT = 1000  # files are in chronological order, so the newest row is among these
_BLOCK_BYTES = 1_000_000
_HEADER_PATTERN = re.compile(rb"(?:\xef\xbb\xbf)?\s*(.*)")  # skips a byte order mark


def find_region(box: BoundingBox) -> str:
    """Return the name of the smallest regional file that covers ``box``, or "Global" if none does.

    >>> find_region(BoundingBox(-125, 32, -114, 42)), find_region(BoundingBox(175, -20, 185, -15))
    ('USA_contiguous_and_Hawaii', 'Global')
    """
    names = (name for name, region in _REGIONS.items() if region.to_polygon().covers(box.to_polygon()))
    return next(names, "Global")  # not translated


def parse_detections(body: bytes, box: BoundingBox, progress: Progress = SILENT) -> tuple[dict[str, AnyArray], float]:
    """Return the columns of the rows in ``box``, and the time of the newest row of the whole file (0 if it has none).

    Times, including the added column ``seconds``, are in seconds since 1970.

    :param body: the CSV file. A header without rows is valid.
    :param progress: is polled for cancellation.
    :raises ValueError: if ``body`` is not a complete table of detections.
    """
    match = _HEADER_PATTERN.match(body)
    header = match[1].decode(errors="replace").strip().lower().split(",") if match else []
    if match is None or not set(header) >= _REQUIRED_COLUMNS:
        raise ValueError(tr("it is not a table of detections"))
    parts = [_parse_columns([], header)]
    tail_rows: list[str] = []
    for block in _iter_blocks(body, match.end()):
        progress.raise_if_cancelled()
        rows = block.decode(errors="replace").splitlines()
        comma_count = np.count_nonzero(np.frombuffer(block, np.uint8) == ord(","))
        if comma_count != (len(header) - 1) * len(rows):
            raise ValueError(tr("a row is incomplete"))
        # Only the coordinates are parsed in every row, as a yearly file has millions and the box contains few.
        lonlat = _parse_records(rows, header, longitude="f8", latitude="f8").view(float).reshape(-1, 2)
        indices_in_box = np.flatnonzero(box.contains_points(lonlat)).tolist()
        parts.append(_parse_columns([rows[index] for index in indices_in_box], header))
        tail_rows = (tail_rows + rows[-_TAIL_ROW_COUNT:])[-_TAIL_ROW_COUNT:]
    if tail_rows and tail_rows[-1].endswith(","):
        raise ValueError(tr("a row is incomplete"))
    columns = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    newest_s = _parse_columns(tail_rows, header)["seconds"].max(initial=0)
    return columns, newest_s


def convert_hhmm_to_seconds(hhmm: IntArray) -> IntArray:
    """Return the seconds since midnight of the times ``hhmm``, given as 100 * hour + minute.

    >>> convert_hhmm_to_seconds(np.array([48, 215]))
    array([2880, 8100])
    """
    return hhmm // 100 * SECONDS_PER_HOUR + hhmm % 100 * SECONDS_PER_MINUTE


def _iter_blocks(body: bytes, start: int) -> Iterator[bytes]:
    """Yield ``body`` from offset ``start`` in blocks of whole lines, small enough to keep the GUI responsive."""
    while start < len(body):
        newline_offset = body.find(b"\n", start + _BLOCK_BYTES)
        end = newline_offset + 1 if newline_offset >= 0 else len(body)
        yield body[start:end].strip()
        start = end


def _parse_records(rows: list[str], header: list[str], **dtype_by_name: str) -> AnyArray:
    """Return the columns in ``dtype_by_name`` as a structured array."""
    dtype = np.dtype(list(dtype_by_name.items()))
    if not rows:
        return np.empty(0, dtype)
    column_indices = [header.index(name) for name in dtype_by_name]
    return np.loadtxt(rows, dtype, comments=None, delimiter=",", usecols=column_indices, ndmin=1)


def _parse_columns(rows: list[str], header: list[str]) -> dict[str, AnyArray]:
    names = [name for name in (*_NUMBER_COLUMNS, *_TEXT_COLUMNS) if name in header]
    cells = _parse_records(rows, header, **dict.fromkeys(names, "O"))
    columns = {name: cells[name].copy() for name in names if name in _TEXT_COLUMNS}
    for name in set(names) & set(_NUMBER_COLUMNS):
        columns[name] = np.where(cells[name] == "", "nan", cells[name]).astype(float)
    time_texts, _, inverse = find_unique_values(cells["acq_time"].tolist())
    columns["acq_time"] = np.array([text.zfill(4) for text in time_texts], dtype=object)[inverse]
    times = _parse_records(rows, header, acq_date="M8[D]", acq_time="i8")
    if np.isnat(times["acq_date"]).any():
        raise ValueError(tr("a row has no date"))
    midnight_s = times["acq_date"].astype("M8[s]").astype(float)
    return columns | {"seconds": midnight_s + convert_hhmm_to_seconds(times["acq_time"])}
