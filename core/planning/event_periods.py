"""Calendar periods of events. Times are seconds since 1970 in UTC, and NaN if unknown."""

import numpy as np

from ..arrays import BoolArray, FloatArray
from ..units import SECONDS_PER_DAY


def is_in_period(time_s: FloatArray, start: str, end: str) -> BoolArray:
    """Return whether each ``time_s`` is in the period from ``start`` to ``end``, both inclusive.

    A limit is an ISO year, month or day, or "" for none.
    """
    start_s = _to_seconds(np.datetime64(start or "0001"))
    stop_s = _to_seconds(_add_one_unit(np.datetime64(end or "9999")))
    return (time_s >= start_s) & (time_s < stop_s)


def has_only_years(time_s: FloatArray) -> bool:
    """Return whether every known ``time_s`` is the start of a year, which is how a bare year is parsed."""
    times = time_s[~np.isnan(time_s)].astype(np.int64).astype("datetime64[s]")
    return bool((times == times.astype("datetime64[Y]")).all())


def compute_record_end_s(time_s: FloatArray) -> float:
    """Return the last second of the day of the latest ``time_s``, or of its year if there are only years.

    >>> format_date(compute_record_end_s(np.array([0.0])))
    '1970-12-31'
    """
    resolution = "datetime64[Y]" if has_only_years(time_s) else "datetime64[D]"
    latest = np.datetime64(int(np.nanmax(time_s)), "s").astype(resolution)
    return _to_seconds(_add_one_unit(latest)) - 1


def format_date(time_s: float) -> str:
    """Return the ISO date of ``time_s``, or "" for NaN.

    >>> format_date(86400.0)
    '1970-01-02'
    """
    return "" if np.isnan(time_s) else str(np.datetime64(int(time_s // SECONDS_PER_DAY), "D"))


def _add_one_unit(time: np.datetime64) -> np.datetime64:
    """Return the year, month or day after ``time``, in its own unit."""
    unit, _ = np.datetime_data(time.dtype)
    return time + np.array(1, dtype=f"m8[{unit}]")[()]


def _to_seconds(time: np.datetime64) -> float:
    return float(time.astype("datetime64[s]").astype(float))
