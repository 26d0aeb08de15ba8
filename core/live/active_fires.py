"""The name, age and size of the fire to which each detection, perimeter or incident belongs."""

from dataclasses import dataclass, fields
from typing import NamedTuple, Self

import numpy as np

from ..arrays import BoolArray, FloatArray, IntArray, ObjectArray, compute_group_min, split_indices_by_key
from ..clustering.fire_events import LINK_KM, label_fire_events
from ..geo.geometry import Shapes
from ..geo.nearest import find_nearest
from ..progress import Progress
from ..units import HOURS_PER_DAY, SECONDS_PER_DAY, SECONDS_PER_HOUR

UNNAMED_PREFIX = "unnamed, near "  # not translated


@dataclass(frozen=True)
class FireAttributes:
    """Attributes of the whole fire, for each row of a layer of active fires.

    :param name: the reported name, or ``UNNAMED_PREFIX`` and a latitude and longitude.
    :param age_h: the time since the fire was last detected or updated; NaN if unknown.
    :param first_seen_s: its first detection or reported start, in seconds since 1970; NaN if unknown.
    :param pixel_count: its number of detections; NaN for a reported fire.
    :param contained_percent: from 0 to 100; NaN if it is not reported.
    :param is_suspected_static: whether the row is a suspected static heat source.
    """

    name: ObjectArray
    age_h: FloatArray
    first_seen_s: FloatArray
    pixel_count: FloatArray
    contained_percent: FloatArray
    is_suspected_static: BoolArray

    def __getitem__(self, rows: IntArray | BoolArray) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))


def compute_fire_attributes(
    fires: Shapes,
    *,
    is_pixel: BoolArray,
    reported_names: ObjectArray,
    first_day: FloatArray,
    last_day: FloatArray,
    contained_percent: FloatArray,
    is_suspected_static: BoolArray,
    now_s: float,
    progress: Progress,
) -> FireAttributes:
    """Return the attributes of each of ``fires``. The detections of one event are one fire.

    :param is_pixel: whether each row is a satellite detection.
    :param reported_names: each row's name, or "".
    :param first_day: each row's start, in days since 1970; NaN if unknown.
    :param last_day: each row's acquisition or last update, in days since 1970; NaN if unknown.
    :param contained_percent: is copied to the result.
    :param is_suspected_static: is copied to the result.
    :param now_s: the reference time for ages, in seconds since 1970.
    :param progress: receives progress and is polled for cancellation.
    """
    row_count = len(fires)
    pixel_rows = np.flatnonzero(is_pixel)
    event = label_fire_events(fires.lonlat[pixel_rows], last_day[pixel_rows], progress=progress)
    # A fire is identified by the index of its first row.
    _, first_pixels = np.unique(event, return_index=True)
    fire_index = np.arange(row_count)
    fire_index[pixel_rows] = pixel_rows[first_pixels][event]

    names = _propagate_names(fires, is_pixel, event, reported_names)
    is_unnamed = ~names.astype(bool)
    names[is_unnamed] = _create_location_names(fires, fire_index[is_unnamed])
    row_age_h = now_s / SECONDS_PER_HOUR - last_day * HOURS_PER_DAY
    with np.errstate(invalid="ignore"):  # a reported fire may have no date
        age_h = compute_group_min(fire_index, row_age_h, row_count)[fire_index]
        first_seen_s = compute_group_min(fire_index, first_day, row_count)[fire_index] * SECONDS_PER_DAY
    pixel_count = np.where(is_pixel, np.bincount(fire_index)[fire_index], np.nan)
    return FireAttributes(names, age_h, first_seen_s, pixel_count, contained_percent, is_suspected_static)


class ExcludedSite(NamedTuple):
    """Adjacent rows that were excluded for the same reason."""

    nearest_row: int  # the index of the row that is nearest to an asset
    row_count: int
    distance_km: float  # from that row to the asset


def summarize_excluded_sites(
    fires: Shapes, reasons: ObjectArray, assets: Shapes, progress: Progress
) -> list[ExcludedSite]:
    """Return the excluded ``fires``, grouped by location and ``reasons``, in order of distance from ``assets``.

    :param progress: receives progress and is polled for cancellation.
    """
    site_index = label_fire_events(fires.lonlat, np.zeros(len(fires)))
    _, reason_index = np.unique(reasons.astype(str), return_inverse=True)
    groups = split_indices_by_key(site_index * len(reasons) + reason_index)
    distance_km = find_nearest(fires, assets, progress).distance_km
    nearest_rows = np.array([rows[distance_km[rows].argmin()] for rows in groups])
    return [
        ExcludedSite(nearest_rows[index], len(groups[index]), distance_km[nearest_rows[index]])
        for index in np.argsort(distance_km[nearest_rows], kind="stable")
    ]


def _propagate_names(fires: Shapes, is_pixel: BoolArray, event: IntArray, reported_names: ObjectArray) -> ObjectArray:
    """Return ``reported_names``, with the nearest named fire's name for each pixel whose ``event`` adjoins one."""
    names = reported_names.copy()
    pixel_rows = np.flatnonzero(is_pixel)
    named_rows = np.flatnonzero(names.astype(bool) & ~is_pixel)
    nearest_named = find_nearest(fires[pixel_rows].to_points(), fires[named_rows])
    pixel_distance_km = np.nan_to_num(nearest_named.distance_km, nan=np.inf)
    event_distance_km = compute_group_min(event, pixel_distance_km, len(pixel_rows))[event]
    inherits_name = (event_distance_km <= LINK_KM) & ~names[pixel_rows].astype(bool)
    names[pixel_rows[inherits_name]] = names[named_rows[nearest_named.target[inherits_name]]]
    return names


def _create_location_names(fires: Shapes, rows: IntArray) -> ObjectArray:
    unique_rows, inverse = np.unique(rows, return_inverse=True)
    names = [f"{UNNAMED_PREFIX}{lat:.2f}, {lon:.2f}" for lon, lat in fires.lonlat[unique_rows].tolist()]
    return np.array(names, object)[inverse]
