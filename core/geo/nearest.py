"""The geodesically nearest target of each shape, for any mix of points, lines and polygons.

Lines and rings are densified into short chords. The shortest segment between two chords is perpendicular to each, or
ends on a vertex. The two nearest chords therefore have vertices within ``hypot(distance, sum of half-lengths)`` of
each other, and a kd-tree finds those vertices. Only their chords are compared exactly.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy

from ..arrays import FloatArray, IntArray, compute_group_min, find_unique_integers, find_unique_pairs
from ..parallel.thread_pool import THREAD_COUNT
from ..progress import SILENT, Progress
from .geodesy import MEAN_RADIUS_KM, compute_geodesic_km, convert_chord_to_arc_km, to_lonlat, to_unit_vectors
from .geometry import Paths, Shapes, find_intersecting_pairs

_MAX_CHORD_KM = 1.0  # such a chord is at most 2 cm below the surface
_PAIR_BATCH_SIZE = 400_000
_TREE_LEAF_SIZE = 32
_QUERY_CELL_KM = 4.0
_CELL_KEY_STRIDES = np.array([2.0**24, 2.0**12, 1])  # the Earth is fewer than 2**12 cells wide
_LATITUDE_KEY_COUNT = 1801  # the tenths of a degree from pole to pole


@dataclass(frozen=True)
class NearestTargets:
    """The nearest target of each row. A row without a geometry or without any target has NaN and -1."""

    distance_km: FloatArray
    target: IntArray  # the target's row; the first of equally near targets
    start: FloatArray  # (n, 2) degrees: the nearest point on the shape
    end: FloatArray  # (n, 2) degrees: the nearest point on the target


class _Candidates(NamedTuple):
    """Segments from a shape to a target, any of which may be the shortest of its row."""

    row: IntArray
    target: IntArray
    start: FloatArray  # (n, 2) degrees
    end: FloatArray  # (n, 2) degrees


class _NeighborBatch(NamedTuple):
    """The k nearest target vertices of n source vertices."""

    source_vertex: IntArray  # (n,)
    chord_km: FloatArray  # (n, k), ascending
    target_vertex: IntArray  # (n, k)


def find_nearest(shapes: Shapes, targets: Shapes, progress: Progress = SILENT) -> NearestTargets:
    """Return the nearest of ``targets`` to each of ``shapes``, at distance 0 if they overlap. ``progress`` can cancel.

    >>> result = find_nearest(Shapes(np.array([[-120.0, 40]])), Shapes(np.array([[-120, 40.1], [-119.88, 40]])))
    >>> result.target, result.distance_km.round(2)
    (array([1]), array([10.25]))
    """
    row_count = len(shapes)
    result = NearestTargets(
        distance_km=np.full(row_count, np.nan),
        target=np.full(row_count, -1),
        start=np.full((row_count, 2), np.nan),
        end=np.full((row_count, 2), np.nan),
    )
    if not (shapes.has_geometry.any() and targets.has_geometry.any()):
        return result
    source_paths = shapes.to_paths(_MAX_CHORD_KM)
    target_paths = _drop_duplicate_points(targets).to_paths(_MAX_CHORD_KM)
    batches = [
        _compare_chords(source_paths, target_paths, source_vertex, target_vertex)
        for source_vertex, target_vertex in _iter_vertex_pairs(source_paths, target_paths, row_count, progress)
    ]
    candidates = _Candidates(*(np.concatenate(column) for column in zip(*batches, strict=True)))
    distance_km = progress.run_cancellable(compute_geodesic_km, candidates.start, candidates.end)

    order = np.lexsort((candidates.target, distance_km.round(9), candidates.row))
    shortest = order[np.diff(candidates.row[order], prepend=-1) > 0]  # the first candidate of each row
    rows = candidates.row[shortest]
    result.distance_km[rows] = distance_km[shortest]
    result.target[rows] = candidates.target[shortest]
    result.start[rows] = candidates.start[shortest]
    result.end[rows] = candidates.end[shortest]
    progress.run_cancellable(_apply_overlaps, shapes, targets, result)
    return result


def thin_locations(lonlat: FloatArray) -> FloatArray:
    """Return the finite ``lonlat`` rounded to 0.1 degree, without duplicates. Dense points slow a kd-tree query."""
    lon_tenths, lat_tenths = np.rint(10 * lonlat).astype(int).T
    keys = find_unique_integers(lon_tenths * _LATITUDE_KEY_COUNT + lat_tenths + _LATITUDE_KEY_COUNT // 2)
    lon_tenths, lat_keys = np.divmod(keys, _LATITUDE_KEY_COUNT)
    return np.column_stack([lon_tenths, lat_keys - _LATITUDE_KEY_COUNT // 2]) / 10


def compute_nearest_distance_km(lonlat: FloatArray, target_lonlat: FloatArray) -> FloatArray:
    """Return the great-circle distance from each of ``lonlat`` to the nearest of ``target_lonlat``, in km."""
    unit_chord, _ = scipy.spatial.cKDTree(to_unit_vectors(target_lonlat)).query(to_unit_vectors(lonlat))
    return convert_chord_to_arc_km(unit_chord)


def _drop_duplicate_points(targets: Shapes) -> Shapes:
    """Return ``targets`` with NaN for each repeat of a point. The repeats would all tie, for every nearby shape."""
    if not targets.are_points:
        return targets
    rows = np.flatnonzero(targets.has_geometry)
    unique = find_unique_pairs(targets[rows].data)
    first_rows = compute_group_min(unique.inverse, rows.astype(float), len(unique.values)).astype(int)
    lonlat = np.full(targets.data.shape, np.nan)
    lonlat[first_rows] = unique.values
    return Shapes(lonlat)


def _add_curvature_margin(chord_km: FloatArray) -> FloatArray:
    """Return the longest chord whose geodesic can be as short as that of ``chord_km``: curvature is not uniform."""
    return chord_km * (1 + 2e-3 * (chord_km / MEAN_RADIUS_KM) ** 2) + 1e-8


def _compute_half_lengths_km(paths: Paths) -> FloatArray:
    """Return half the length of the longer chord at each vertex."""
    return np.maximum(paths.step_km, np.roll(paths.step_km, 1)) / 2


def _iter_vertex_pairs(
    sources: Paths, targets: Paths, row_count: int, progress: Progress
) -> Iterator[tuple[IntArray, IntArray]]:
    """Yield batches of source and target vertices, which include a pair on the two nearest chords of every row."""
    tree = scipy.spatial.cKDTree(targets.xyz_km, _TREE_LEAF_SIZE, balanced_tree=False)

    def query_neighbors(vertices: IntArray, neighbor_count: int, progress: Progress) -> Iterator[_NeighborBatch]:
        ranks = range(1, neighbor_count + 1)
        for chunk in progress.iter_chunks(len(vertices), max(_PAIR_BATCH_SIZE // neighbor_count, 1)):
            chord_km, target_vertex = _query_in_spatial_order(tree, sources.xyz_km.take(vertices[chunk], axis=0), ranks)
            yield _NeighborBatch(vertices[chunk], chord_km, target_vertex)

    # The nearest pair of vertices gives an upper bound on each row's distance.
    neighbor_count = 2
    first_batches = list(query_neighbors(np.arange(len(sources.row)), neighbor_count, progress.create_subrange(0, 0.8)))
    nearest_vertex_km = np.concatenate([batch.chord_km[:, 0] for batch in first_batches])
    row_bound_km = _add_curvature_margin(compute_group_min(sources.row, nearest_vertex_km, row_count))
    source_half_km = _compute_half_lengths_km(sources)
    target_half_km = _compute_half_lengths_km(targets)
    radius_km = np.hypot(row_bound_km[sources.row], source_half_km + target_half_km.max())

    batches: Iterator[_NeighborBatch] = iter(first_batches)
    while True:
        incomplete_vertices = []  # those whose last neighbor is still within the radius
        for batch in batches:
            is_in_radius = batch.chord_km <= radius_km[batch.source_vertex, None]
            source = batch.source_vertex[np.nonzero(is_in_radius)[0]]
            target = batch.target_vertex[is_in_radius]
            # The radius assumed the longest target chord, and most are far shorter.
            limit_km = np.hypot(row_bound_km[sources.row[source]], source_half_km[source] + target_half_km[target])
            is_candidate = batch.chord_km[is_in_radius] <= limit_km
            yield source[is_candidate], target[is_candidate]
            incomplete_vertices.append(batch.source_vertex[is_in_radius[:, -1]])
        if not sum(map(len, incomplete_vertices)):
            return
        # The query starts from the nearest neighbor again, because tied neighbors may be returned in another order.
        neighbor_count = 3 * neighbor_count + 2
        batches = query_neighbors(np.concatenate(incomplete_vertices), neighbor_count, progress.create_silent())


def _query_in_spatial_order(
    tree: "scipy.spatial.cKDTree", xyz_km: FloatArray, ranks: range
) -> tuple[FloatArray, IntArray]:
    """Return ``tree.query(xyz_km, k=ranks)``. Nearby points are queried together, for fewer CPU cache misses."""
    order = np.argsort(np.einsum("ij,j->i", np.floor(xyz_km / _QUERY_CELL_KM), _CELL_KEY_STRIDES))
    chord_km, neighbors = tree.query(xyz_km.take(order, axis=0), k=ranks, workers=THREAD_COUNT)
    inverse_order = np.empty_like(order)
    inverse_order[order] = np.arange(len(order))
    return chord_km.take(inverse_order, axis=0), neighbors.take(inverse_order, axis=0)


def _compare_chords(sources: Paths, targets: Paths, source_vertex: IntArray, target_vertex: IntArray) -> _Candidates:
    """Return the shortest segments between the chords at each pair of vertices, if they may be a row's shortest."""
    segments = [
        _find_closest_points(*source_chord, *target_chord)
        for source_chord in _get_adjacent_chords(sources, source_vertex)
        for target_chord in _get_adjacent_chords(targets, target_vertex)
    ]
    start, end = (np.concatenate(points) for points in zip(*segments, strict=True))
    row = np.tile(sources.row[source_vertex], len(segments))
    target = np.tile(targets.row[target_vertex], len(segments))
    chord_km = np.linalg.norm(start - end, axis=1)
    row_min_km = compute_group_min(row, chord_km, row.max(initial=0) + 1)
    is_retained = chord_km <= _add_curvature_margin(row_min_km[row])
    return _Candidates(
        row[is_retained], target[is_retained], to_lonlat(start[is_retained]), to_lonlat(end[is_retained])
    )


def _get_adjacent_chords(paths: Paths, vertex: IntArray) -> list[tuple[FloatArray, FloatArray]]:
    """Return the origin and vector of the chords after and before each ``vertex``; a zero vector if there is none."""
    neighbors = [vertex + (paths.step_km[vertex] > 0)]
    if paths.step_km.any():
        neighbors.append(vertex - (paths.step_km[vertex - 1] > 0))
    origin = paths.xyz_km.take(vertex, axis=0)
    return [(origin, paths.xyz_km.take(neighbor, axis=0) - origin) for neighbor in neighbors]


def _find_closest_points(p: FloatArray, u: FloatArray, q: FloatArray, v: FloatArray) -> tuple[FloatArray, FloatArray]:
    """Return the closest points of the segments p + su and q + tv, for s and t from 0 to 1."""

    def dot(a: FloatArray, b: FloatArray) -> FloatArray:
        return np.einsum("ij,ij->i", a, b)

    def divide_and_clamp(numerator: FloatArray, denominator: FloatArray) -> FloatArray:
        return np.clip(numerator / np.where(denominator > 0, denominator, np.inf), 0, 1)

    w = p - q
    uu = dot(u, u)
    uv = dot(u, v)
    vv = dot(v, v)
    uw = dot(u, w)
    vw = dot(v, w)
    s = divide_and_clamp(uv * vw - vv * uw, uu * vv - uv**2)  # the optimum for infinite lines
    t = divide_and_clamp(uv * s + vw, vv)  # the optimum for that s
    s = divide_and_clamp(uv * t - uw, uu)  # the optimum for that t
    return p + s[:, None] * u, q + t[:, None] * v


def _apply_overlaps(shapes: Shapes, targets: Shapes, result: NearestTargets) -> None:
    """Set the distance in ``result`` to 0 where a shape intersects a target and either is a polygon."""
    shape_rows = []
    target_rows = []
    target_polygons = np.flatnonzero(targets.dimension == 2)
    if len(target_polygons):
        polygon_index, shape_row = find_intersecting_pairs(targets.geometry[target_polygons], shapes.geometry)
        shape_rows.append(shape_row)
        target_rows.append(target_polygons[polygon_index])
    shape_polygons = np.flatnonzero(shapes.dimension == 2)
    if len(shape_polygons):
        polygon_index, target_row = find_intersecting_pairs(shapes.geometry[shape_polygons], targets.geometry)
        shape_rows.append(shape_polygons[polygon_index])
        target_rows.append(target_row)
    if not shape_rows:
        return
    rows = np.concatenate(shape_rows)
    result.target[rows] = len(targets)  # above every target, so that the minimum is the first that overlaps
    np.minimum.at(result.target, rows, np.concatenate(target_rows))
    result.distance_km[rows] = 0
    result.end[rows] = result.start[rows]
