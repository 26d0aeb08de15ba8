"""The record of a download of active fires, and the assets for which it is evidence that no fire is near."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

import numpy as np
import shapely

from ..arrays import BoolArray, FloatArray
from ..geo.geodesy import compute_degrees_per_km
from ..geo.geometry import Shapes
from ..units import SECONDS_PER_HOUR
from .area import BoundingBox

MAX_DOWNLOAD_AGE_H = 24
MAX_FEED_AGE_H = 36
_AGE_ROUNDING_S = 360  # a watch list stores age_h to 0.1 hours
_FORMAT_VERSION = "gridrisk-download-1"
_RECORD_PATTERN = re.compile(
    _FORMAT_VERSION + r" fetched=(\S+) observed=(\S+) box=(\S+) satellites=([01]) complete=([01]) rows=(\d+)"
)


@dataclass(frozen=True)
class DownloadRecord:
    """The time, area and completeness of a download of active fires.

    :param fetched_s: when its oldest part was downloaded, in seconds since 1970.
    :param observed_s: the time up to which every feed has data, in seconds since 1970.
    :param box: the area that was requested.
    :param has_satellites: whether it includes satellite feeds, and not only reported perimeters.
    :param is_complete: whether every feed answered in full, with current data.
    :param row_count: the number of detections and perimeters.
    """

    fetched_s: float
    observed_s: float
    box: BoundingBox
    has_satellites: bool
    is_complete: bool
    row_count: int

    def format_text(self) -> str:
        """Return the record as text that is short enough for a shapefile's field."""
        return (
            f"{_FORMAT_VERSION} fetched={_format_time(self.fetched_s)} observed={_format_time(self.observed_s)} "
            f"box={self.box} satellites={self.has_satellites:d} complete={self.is_complete:d} rows={self.row_count}"
        )

    def is_recent(self, now_s: float, max_age_h: float) -> bool:
        """Return whether the download is at most ``max_age_h`` hours older than ``now_s``, and has current data."""
        oldest_s = now_s - max_age_h * SECONDS_PER_HOUR
        return self.fetched_s >= oldest_s and self.observed_s >= oldest_s - MAX_FEED_AGE_H * SECONDS_PER_HOUR


def parse_download_record(text: str) -> DownloadRecord | None:
    """Return the record in ``text``, or None if it is malformed or of another format version."""
    match = _RECORD_PATTERN.fullmatch(text)
    if not match:
        return None
    try:
        fetched_s, observed_s = (datetime.fromisoformat(time).timestamp() for time in match.group(1, 2))
        west, south, east, north = map(float, match[3].split(","))
    except ValueError:
        return None
    return DownloadRecord(
        fetched_s=fetched_s,
        observed_s=observed_s,
        box=BoundingBox(west, south, east, north),
        has_satellites=match[4] == "1",
        is_complete=match[5] == "1",
        row_count=int(match[6]),
    )


def find_covered_assets(box: BoundingBox, assets: Shapes, radius_km: float) -> BoolArray:
    """Return, for each of ``assets``, whether ``box`` contains it and everything within ``radius_km`` of it."""
    if assets.are_points:
        lonlat = assets.data
        asset_index = np.arange(len(assets))
    else:
        lonlat, asset_index = shapely.get_coordinates(assets.data, return_index=True)
    margin_deg = radius_km * np.column_stack(compute_degrees_per_km(lonlat[:, 1]))
    is_inside = box.contains_points(lonlat - margin_deg) & box.contains_points(lonlat + margin_deg)
    return np.bincount(asset_index[~is_inside], minlength=len(assets)) == 0


def find_observed_assets(
    records: Iterable[DownloadRecord],
    assets: Shapes,
    radius_km: float,
    last_seen_s: FloatArray,
    was_detected: BoolArray,
) -> BoolArray:
    """Return, for each of ``assets``, whether one of ``records`` would show a fire within ``radius_km`` of it.

    :param last_seen_s: when the asset's previous fire was last seen, in seconds since 1970; NaN if unknown.
    :param was_detected: whether that fire was known from satellite detections, which perimeters may lack.
    """
    is_observed = np.zeros(len(assets), bool)
    for record in records:
        # Feeds are in chronological order, so a truncated one ends before the detection that it lacks.
        is_superseded = last_seen_s > record.observed_s + _AGE_ROUNDING_S
        is_observable = ~was_detected | record.has_satellites
        is_observed |= find_covered_assets(record.box, assets, radius_km) & is_observable & ~is_superseded
    return is_observed


def _format_time(time_s: float) -> str:
    return f"{datetime.fromtimestamp(time_s, UTC):%Y-%m-%dT%H:%M:%SZ}"
