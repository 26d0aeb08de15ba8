"""Time zones by IANA name, also where Python has no time-zone database."""

from datetime import UTC, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo

from qgis.PyQt.QtCore import QDateTime, QTimeZone

from ...core.units import SECONDS_PER_DAY


def find_time_zone(name: str) -> tzinfo | None:
    """Return the zone of the IANA ``name`` from Python's database, else from Qt's, else None."""
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return QtTimeZone(name) if name.encode() in map(bytes, QTimeZone.availableTimeZoneIds()) else None


class QtTimeZone(tzinfo):
    """A ``tzinfo`` over the ``QTimeZone`` of the IANA ``name``. It resolves folds and gaps as PEP 495 specifies."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._zone = QTimeZone(name.encode())

    def __str__(self) -> str:
        return self._name

    def tzname(self, local_time: datetime | None) -> str:
        return self._name

    def dst(self, local_time: datetime | None) -> None:
        return None

    def utcoffset(self, local_time: datetime | None) -> timedelta | None:
        if local_time is None:
            return None
        local_s = local_time.replace(tzinfo=UTC).timestamp()
        offsets_s = (self._get_offset_s(local_s - SECONDS_PER_DAY), self._get_offset_s(local_s + SECONDS_PER_DAY))
        valid_offsets_s = [offset_s for offset_s in offsets_s if self._get_offset_s(local_s - offset_s) == offset_s]
        return timedelta(seconds=valid_offsets_s[0] if len(valid_offsets_s) == 1 else offsets_s[local_time.fold])

    def fromutc(self, utc_time: datetime) -> datetime:
        offset = timedelta(seconds=self._get_offset_s(utc_time.replace(tzinfo=UTC).timestamp()))
        local_time = utc_time + offset
        return local_time if self.utcoffset(local_time) == offset else local_time.replace(fold=1)

    def _get_offset_s(self, utc_s: float) -> int:
        return self._zone.offsetFromUtc(QDateTime.fromSecsSinceEpoch(int(utc_s // 1), QTimeZone.utc()))
