"""Fire events from detections: their labels, outlines, dates and radiative power."""

from dataclasses import dataclass

import numpy as np
import shapely

from ..arrays import BoolArray, FloatArray, IntArray, ObjectArray
from ..clustering.fire_events import LINK_KM, label_fire_events
from ..geo.geodesy import wrap_degrees
from ..progress import SILENT, Progress
from ..risk.hot_spots import build_outlines
from ..units import MINUTES_PER_DAY
from .detections import Detections, compute_pixel_corners

# One satellite crosses a fire in a minute or two, and the next follows after 25 minutes or more.
_OVERPASS_GAP_DAYS = 10 / MINUTES_PER_DAY
_OUTLINE_MARGIN_KM = 0.5  # half a MODIS pixel
_MAX_CONVEX_HULL_PIXELS = 30  # larger events get a concave outline


@dataclass(frozen=True)
class EventSummary:
    """Statistics of fire events, each of shape (event_count,).

    :param detection_count: the number of detections.
    :param first_day: the time of the first detection, in days since 1970.
    :param last_day: the time of the last detection, in days since 1970.
    :param latest_mw: the total radiative power in the last overpass.
    :param peak_mw: the maximum total radiative power of an overpass.
    :param max_pixel_mw: the maximum radiative power of a pixel.
    """

    detection_count: IntArray
    first_day: FloatArray
    last_day: FloatArray
    latest_mw: FloatArray
    peak_mw: FloatArray
    max_pixel_mw: FloatArray


def label_events(
    detections: Detections, is_static: BoolArray, link_km: float, link_days: float, progress: Progress = SILENT
) -> IntArray:
    """Return the event index of each of ``detections``, numbered from 0 in order of first detection.

    :param is_static: marks the static sources. Each is one event regardless of time, and never joins a fire.
    :param link_km: the maximum distance between linked detections of a fire.
    :param link_days: the maximum time between linked detections of a fire.
    :param progress: receives progress and is polled for cancellation.
    """
    fires = detections[~is_static]
    static = detections[is_static]
    event = np.empty(len(detections), int)
    event[~is_static] = label_fire_events(fires.lonlat, fires.day, link_km, link_days, progress)
    fire_count = event[~is_static].max(initial=-1) + 1
    event[is_static] = fire_count + label_fire_events(static.lonlat, np.zeros(len(static)), LINK_KM)
    # Ties are broken by row, so that the labels do not depend on the last digit of a coordinate.
    time_order = np.argsort(detections.day, kind="stable")
    _, first_index = np.unique(event[time_order], return_index=True)
    event_rank = np.argsort(np.argsort(first_index))
    return event_rank[event]


def summarize_events(detections: Detections, event: IntArray) -> EventSummary:
    """Return the statistics of each event, given the ``event`` index of each of ``detections``."""
    order = np.lexsort((detections.day, event))
    event = event[order]
    day = detections.day[order]
    power_mw = detections.power_mw[order]

    is_event_start = np.diff(event, prepend=-1) > 0
    first_rows = np.flatnonzero(is_event_start)
    last_rows = np.flatnonzero(np.roll(is_event_start, -1))

    is_overpass_start = is_event_start | (np.diff(day, prepend=0) > _OVERPASS_GAP_DAYS)
    overpass_index = np.cumsum(is_overpass_start) - 1
    overpass_mw = np.add.reduceat(power_mw, np.flatnonzero(is_overpass_start))
    return EventSummary(
        detection_count=last_rows - first_rows + 1,
        first_day=day[first_rows],
        last_day=day[last_rows],
        latest_mw=overpass_mw[overpass_index[last_rows]],
        peak_mw=np.fmax.reduceat(overpass_mw, overpass_index[first_rows]),
        max_pixel_mw=np.fmax.reduceat(power_mw, first_rows),
    )


def find_static_events(event: IntArray, is_static: BoolArray) -> BoolArray:
    """Return whether each event is a static source, given the ``event`` index and ``is_static`` of each detection."""
    return np.bincount(event, is_static) > 0


def compute_event_outlines(detections: Detections, event: IntArray, progress: Progress = SILENT) -> ObjectArray:
    """Return a polygon around the pixels of each event. One that crosses the antimeridian extends past 180 degrees.

    :param event: the event index of each of ``detections``.
    :param progress: receives progress and is polled for cancellation.
    """
    detection_counts = np.bincount(event)
    order = np.argsort(event, kind="stable")
    event = event[order]
    lonlat = detections.lonlat[order]
    first_rows = np.cumsum(detection_counts) - detection_counts
    reference_lon = lonlat[first_rows, 0][event]
    unwrapped_lon = reference_lon + wrap_degrees(lonlat[:, 0] - reference_lon)
    corners = compute_pixel_corners(np.column_stack([unwrapped_lon, lonlat[:, 1]]), detections.pixel_km[order])
    # Line strings, since a multipoint would need an object for every corner.
    corner_lines = np.empty(0, object)
    if len(event):
        corner_lines = shapely.linestrings(corners.reshape(-1, 2), indices=np.repeat(event, 4))
    polygons = shapely.convex_hull(corner_lines)
    is_large = detection_counts > _MAX_CONVEX_HULL_PIXELS
    is_in_large = is_large[event]
    polygons[is_large] = build_outlines(lonlat[is_in_large], event[is_in_large], _OUTLINE_MARGIN_KM, progress).polygon
    return polygons
