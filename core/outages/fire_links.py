"""Spatiotemporal join of outages to the nearest fire that was active when each outage began."""

from dataclasses import dataclass

import numpy as np
import shapely

from ..arrays import BoolArray, FloatArray, IntArray, ObjectArray, compute_group_min
from ..geo.geodesy import MEAN_RADIUS_KM, EqualAreaPlane, compute_geodesic_km, to_xyz_km
from ..geo.geometry import Shapes
from ..progress import SILENT, Progress

_MAX_PROJECTION_SCALE = 1.5  # exceeds the scale factor of the equal-area plane throughout its hemisphere
_MAX_SEGMENT_DEG = 0.05
_OUTAGE_CHUNK_SIZE = 2000
_PAIR_BATCH_SIZE = 500_000
_TOLERANCE_KM = 0.001  # exceeds the round-trip error of the projection


@dataclass(frozen=True)
class Fires:
    """Fire geometries, and the interval in which each burned."""

    shapes: Shapes
    start_s: FloatArray
    end_s: FloatArray

    def intersects_period(self, time_s: FloatArray, window_s: float) -> bool:
        """Return whether the fires' overall period is within ``window_s`` of the range of ``time_s``, ignoring NaN."""
        return np.nanmin(time_s) - window_s <= self.end_s.max() and self.start_s.min() <= np.nanmax(time_s) + window_s


@dataclass(frozen=True)
class FireLinks:
    """The fire linked to each outage."""

    fire: IntArray  # index of the nearest active fire within the distance; -1 if there is none
    distance_km: FloatArray  # to that fire; NaN if there is none
    lag_s: FloatArray  # since the start of the earliest such fire; negative if the outage began first

    def mark_linked_groups(self, group: FloatArray) -> BoolArray:
        """Return, for each row, whether any row with the same value of ``group`` is linked to a fire."""
        return np.isin(group, group[self.fire >= 0])


def link_to_fires(
    outages: Shapes, start_s: FloatArray, fires: Fires, radius_km: float, window_s: float, progress: Progress = SILENT
) -> FireLinks:
    """Return the nearest of ``fires`` to each of ``outages``. All must have a location and a time.

    :param start_s: (outage_count,) the start of each outage.
    :param radius_km: the maximum geodesic distance from an outage to its fire.
    :param window_s: a fire is active from this long before its start until this long after its end.
    :param progress: receives progress and signals cancellation.
    """
    outage_count = len(outages)
    links = FireLinks(np.full(outage_count, -1), np.full(outage_count, np.nan), np.full(outage_count, np.nan))
    if not (outage_count and len(fires.shapes)):
        return links
    plane = EqualAreaPlane.from_locations(outages.lonlat)
    fire_geometry = _project_shapes(fires.shapes, plane)
    active_from_s = fires.start_s - window_s
    active_until_s = fires.end_s + window_s
    time_order = np.argsort(start_s)
    are_points = outages.are_points and fires.shapes.are_points
    outage_xyz_km = to_xyz_km(outages.lonlat)
    fire_xyz_km = to_xyz_km(fires.shapes.lonlat)
    search_km = radius_km * _MAX_PROJECTION_SCALE

    # Outages that are consecutive in time share one spatial index of the fires that are active then.
    for chunk in progress.iter_chunks(outage_count, _OUTAGE_CHUNK_SIZE):
        chunk_rows = time_order[chunk]
        chunk_geometry = _project_shapes(outages[chunk_rows], plane)
        is_active = (active_from_s <= start_s[chunk_rows[-1]]) & (active_until_s >= start_s[chunk_rows[0]])
        active_fires = np.flatnonzero(is_active)
        tree = shapely.STRtree(fire_geometry[active_fires])
        search_bounds = shapely.bounds(chunk_geometry) + np.array([-1, -1, 1, 1]) * search_km
        for batch in _split_batches(search_bounds, shapely.bounds(fire_geometry[active_fires])):
            progress.raise_if_cancelled()
            rows = chunk_rows[batch]
            outage_geometry = chunk_geometry[batch]

            # Candidate pairs: ``outage`` indexes ``rows``, and ``fire`` indexes ``fires``.
            if are_points:
                outage, tree_index = tree.query(shapely.box(*search_bounds[batch].T))
            else:
                outage, tree_index = tree.query(outage_geometry, "dwithin", search_km)
            fire = active_fires[tree_index]
            pair_start_s = start_s[rows[outage]]
            is_candidate = (active_from_s[fire] <= pair_start_s) & (pair_start_s <= active_until_s[fire])
            outage = outage[is_candidate]
            fire = fire[is_candidate]
            if are_points:
                chord_km = np.linalg.norm(outage_xyz_km[rows][outage] - fire_xyz_km[fire], axis=1)
                is_candidate = _select_decisive_pairs(outage, chord_km, fires.start_s[fire], radius_km, len(rows))
                outage = outage[is_candidate]
                fire = fire[is_candidate]

            # Sort the pairs by outage, distance and fire, and take the first pair of each outage.
            distance_km = _compute_distances_km(outage_geometry[outage], fire_geometry[fire], plane)
            pairs = np.lexsort((fire, distance_km.round(6), outage))
            pairs = pairs[distance_km[pairs] <= radius_km]
            nearest_pairs = pairs[np.diff(outage[pairs], prepend=-1) > 0]
            earliest_start_s = compute_group_min(outage[pairs], fires.start_s[fire[pairs]], len(rows))
            linked_rows = rows[outage[nearest_pairs]]
            links.fire[linked_rows] = fire[nearest_pairs]
            links.distance_km[linked_rows] = distance_km[nearest_pairs]
            links.lag_s[linked_rows] = start_s[linked_rows] - earliest_start_s[outage[nearest_pairs]]
    return links


def _compute_distances_km(from_geometry: ObjectArray, to_geometry: ObjectArray, plane: EqualAreaPlane) -> FloatArray:
    """Return the geodesic length of the shortest line in ``plane`` between each pair of projected geometries."""
    endpoints = plane.unproject(shapely.get_coordinates(shapely.shortest_line(from_geometry, to_geometry)))
    return compute_geodesic_km(endpoints[::2], endpoints[1::2])


def _split_batches(search_bounds: FloatArray, fire_bounds: FloatArray) -> list[IntArray]:
    """Return batches of outage indices, each of which has about ``_PAIR_BATCH_SIZE`` candidate fires at most.

    Both arguments have rows of xmin, ymin, xmax, ymax. The overlaps along one axis bound the count from above.
    """
    overlap_counts = [
        np.searchsorted(np.sort(fire_bounds[:, axis]), search_bounds[:, axis + 2], "right")
        - np.searchsorted(np.sort(fire_bounds[:, axis + 2]), search_bounds[:, axis])
        for axis in (0, 1)
    ]
    batch_numbers = np.cumsum(np.minimum(*overlap_counts)) // _PAIR_BATCH_SIZE
    return np.split(np.arange(len(search_bounds)), np.flatnonzero(np.diff(batch_numbers)) + 1)


def _select_decisive_pairs(
    outage: IntArray, chord_km: FloatArray, fire_start_s: FloatArray, radius_km: float, outage_count: int
) -> BoolArray:
    """Return which pairs can hold an outage's nearest fire or its earliest fire within ``radius_km``."""
    min_km = chord_km - _TOLERANCE_KM
    max_km = chord_km * (1 + (radius_km / MEAN_RADIUS_KM) ** 2) + _TOLERANCE_KM  # upper bound of the arc
    is_within_radius = max_km <= radius_km
    nearest_km = compute_group_min(outage, max_km, outage_count)
    earliest_s = compute_group_min(outage[is_within_radius], fire_start_s[is_within_radius], outage_count)
    return (min_km <= radius_km) & ((min_km <= nearest_km[outage]) | (fire_start_s <= earliest_s[outage]))


def _project_shapes(shapes: Shapes, plane: EqualAreaPlane) -> ObjectArray:
    if shapes.are_points:
        return shapely.points(plane.project(shapes.lonlat))
    return shapely.transform(shapely.segmentize(shapes.geometry, _MAX_SEGMENT_DEG), plane.project)
