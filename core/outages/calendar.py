"""Local days and months of a reporting period, and the threshold for major event days."""

from dataclasses import dataclass
from datetime import date, datetime, time, tzinfo
from typing import Self

import numpy as np

from ..arrays import AnyArray, BoolArray, FloatArray, IntArray
from ..units import SECONDS_PER_MINUTE

_BETA_MULTIPLE = 2.5
_HISTORY_DAYS = 1826  # five years


@dataclass(frozen=True)
class ReportingPeriod:
    """Consecutive local days."""

    days: AnyArray  # (day_count,) datetime64[D]
    midnights_s: FloatArray  # (day_count + 1,): the start of each day, and the end of the last

    @classmethod
    def from_dates(cls, first_day: date, last_day: date, zone: tzinfo) -> Self:
        """Return the period from ``first_day`` to ``last_day`` inclusive, in the time zone ``zone``.

        >>> from zoneinfo import ZoneInfo
        >>> day = date(2022, 3, 13)
        >>> ReportingPeriod.from_dates(day, day, ZoneInfo("America/Los_Angeles")).minutes / 60
        23.0
        """
        boundary_days = np.arange(np.datetime64(first_day), np.datetime64(last_day) + np.timedelta64(2, "D"))
        midnights_s = np.array([datetime.combine(day, time(), zone).timestamp() for day in boundary_days.tolist()])
        return cls(boundary_days[:-1], midnights_s)

    @property
    def minutes(self) -> float:
        """The elapsed duration of the period."""
        return float(self.midnights_s[-1] - self.midnights_s[0]) / SECONDS_PER_MINUTE

    def contains(self, time_s: FloatArray) -> BoolArray:
        """Return whether each of ``time_s`` is within the period."""
        return (time_s >= self.midnights_s[0]) & (time_s < self.midnights_s[-1])

    def find_day_indices(self, time_s: FloatArray) -> IntArray:
        """Return the index in ``days`` of each of ``time_s``, or -1 if it is outside the period."""
        day_index = np.searchsorted(self.midnights_s, time_s, "right") - 1
        return np.where(day_index < len(self.days), day_index, -1)

    def split_by_month(self) -> dict[str, "ReportingPeriod"]:
        """Return the part of the period in each calendar month, in order, with keys such as "2024-01"."""
        months, starts, day_counts = np.unique(self.days.astype("M8[M]"), return_index=True, return_counts=True)
        return {
            str(month): ReportingPeriod(self.days[start:stop], self.midnights_s[start : stop + 1])
            for month, start, stop in zip(months, starts, starts + day_counts, strict=True)
        }


def compute_major_event_threshold(daily_saidi: FloatArray) -> float:
    """Return the daily SAIDI above which a day is a major event day, by the 2.5 beta method of IEEE 1366.

    :param daily_saidi: (day_count,) minutes. Only the positive values of the last five years are used, and the
        result is NaN if there are fewer than two.

    >>> round(compute_major_event_threshold(np.array([0, 0.5, 1, 2, 1, 0.25, 4, 0, 1])), 3)
    9.366
    """
    recent_saidi = daily_saidi[-_HISTORY_DAYS:]
    log_saidi = np.log(recent_saidi[recent_saidi > 0])
    if len(log_saidi) < 2:
        return np.nan
    alpha = log_saidi.mean()
    beta = log_saidi.std(ddof=1)
    return float(np.exp(alpha + _BETA_MULTIPLE * beta))
