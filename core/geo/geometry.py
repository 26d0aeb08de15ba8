"""The geometry of a layer's rows, in degrees of longitude and latitude."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely

from ..arrays import AnyArray, BoolArray, FloatArray, IntArray, ObjectArray, expand_counts, mask_with_none
from .geodesy import (
    compute_azimuth_and_distance,
    compute_destination,
    to_cylindrical_km,
    to_lonlat,
    to_xyz_km,
    wrap_degrees,
)


@dataclass(frozen=True)
class Paths:
    """Vertices in path order. A point is a path of one vertex, and a polygon has one path per ring."""

    xyz_km: FloatArray  # (n, 3), Earth-centered
    row: IntArray  # the shape that each vertex belongs to
    step_km: FloatArray  # the chord length to the next vertex; 0 at the end of a path


@dataclass(frozen=True)
class Shapes:
    """One valid 2D geometry per row, or none for a row without a usable location.

    A layer of single points is stored as an (n, 2) array, which is faster and smaller than shapely objects.
    """

    data: AnyArray  # (n, 2) degrees with NaN for none, or (n,) shapely geometries with None for none

    def __len__(self) -> int:
        return len(self.data)

    def __getitem__(self, rows: IntArray | BoolArray | list[int] | slice) -> "Shapes":
        if self.are_points and not isinstance(rows, slice):  # take is several times faster than indexing in 2D
            rows = np.asarray(rows)
            indices = np.flatnonzero(rows) if rows.dtype == bool else rows.astype(int, copy=False)
            return Shapes(self.data.take(indices, axis=0))
        return Shapes(self.data[rows])

    @property
    def are_points(self) -> bool:
        """Whether ``data`` is an array of coordinates."""
        return self.data.ndim == 2

    @cached_property
    def has_geometry(self) -> BoolArray:
        """Whether each row has a geometry."""
        return ~np.isnan(self.data[:, 0]) if self.are_points else ~shapely.is_missing(self.data)

    @cached_property
    def geometry(self) -> ObjectArray:
        """The shapely geometry of each row, or None."""
        return (
            mask_with_none(~self.has_geometry, shapely.points(np.nan_to_num(self.data)))
            if self.are_points
            else self.data
        )

    @cached_property
    def dimension(self) -> IntArray:
        """0 for points, 1 for lines, 2 for polygons and -1 for none."""
        return self.has_geometry.astype(int) - 1 if self.are_points else shapely.get_dimensions(self.data)

    @cached_property
    def lonlat(self) -> FloatArray:
        """A representative point on each shape, as (n, 2) degrees; NaN for none."""
        if self.are_points:
            return self.data
        points = shapely.point_on_surface(self.data)
        return np.column_stack([shapely.get_x(points), shapely.get_y(points)])

    def to_points(self) -> "Shapes":
        """Return the representative point of each shape."""
        return Shapes(self.lonlat)

    def to_paths(self, max_step_km: float) -> Paths:
        """Return the points, lines and rings, densified along geodesics to steps of at most ``max_step_km``."""
        if self.are_points:
            rows = np.flatnonzero(self.has_geometry)
            return Paths(to_xyz_km(self[rows].data), rows, np.zeros(len(rows)))
        lonlat, row, path = _extract_vertices(self.data)
        xyz_km = to_xyz_km(lonlat)
        long_steps = np.flatnonzero(_compute_steps_km(xyz_km, path) > max_step_km)
        azimuth_deg, length_km = compute_azimuth_and_distance(lonlat[long_steps], lonlat[long_steps + 1])
        segment_counts = np.ones(len(row), dtype=int)
        segment_counts[long_steps] = np.ceil(length_km / max_step_km)
        segment_km = length_km / segment_counts[long_steps]

        # Repeat each vertex once per segment, and move the repeats along its step.
        vertex, segment = expand_counts(segment_counts)
        is_inserted = segment > 0
        step = np.searchsorted(long_steps, vertex[is_inserted])
        offset_km = segment[is_inserted] * segment_km[step]
        xyz_km = xyz_km.take(vertex, axis=0)
        xyz_km[is_inserted] = to_xyz_km(compute_destination(lonlat[long_steps[step]], azimuth_deg[step], offset_km))
        return Paths(xyz_km, row[vertex], _compute_steps_km(xyz_km, path[vertex]))


def explode_parts(geometry: ObjectArray) -> tuple[ObjectArray, IntArray]:
    """Return the single points, lines and polygons in ``geometry``, and the index in ``geometry`` of each."""
    parts = geometry
    source_index = np.arange(len(geometry))
    while (shapely.get_type_id(parts) >= shapely.GeometryType.MULTIPOINT).any():
        parts, collection_index = shapely.get_parts(parts, return_index=True)
        source_index = source_index[collection_index]
    return parts, source_index


def extract_polygons(geometry: ObjectArray) -> ObjectArray:
    """Return ``geometry`` with each collection reduced to its polygons: repairs and overlays add lines and points."""
    geometry = geometry.copy()
    for row in np.flatnonzero(shapely.get_type_id(geometry) == shapely.GeometryType.GEOMETRYCOLLECTION):
        parts, _ = explode_parts(geometry[row : row + 1])
        geometry[row] = shapely.MultiPolygon(list(parts[shapely.get_dimensions(parts) == 2]))
    return geometry


def compute_area_km2(polygons: ObjectArray) -> FloatArray:
    """Return the area of ``polygons`` on the ellipsoid."""
    return shapely.area(shapely.transform(polygons, to_cylindrical_km))


def repair_geometry(geometry: ObjectArray) -> ObjectArray:
    """Return ``geometry`` made valid. A shape that crosses the antimeridian first gets longitudes from 0 to 360."""
    geometry = geometry.copy()
    west, _, east, _ = shapely.bounds(geometry).T
    for row in np.flatnonzero(east - west > 180):
        lonlat, _, path = _extract_vertices(geometry[row : row + 1])
        lon_step = np.abs(np.diff(lonlat[:, 0]))[np.diff(path) == 0]
        if ((lon_step > 180) & (lon_step < 360)).any():
            geometry[row] = shapely.transform(
                geometry[row], lambda xy: np.column_stack([wrap_degrees(xy[:, 0], 0), xy[:, 1]])
            )
    polygon_rows = np.flatnonzero(shapely.get_dimensions(geometry) == 2)
    invalid_rows = polygon_rows[~shapely.is_valid(geometry[polygon_rows])]
    geometry[invalid_rows] = shapely.make_valid(geometry[invalid_rows])
    return geometry


def find_intersecting_pairs(polygons: ObjectArray, geometry: ObjectArray) -> tuple[IntArray, IntArray]:
    """Return the indices in ``polygons`` and in ``geometry`` of every intersecting pair, modulo 360 degrees."""
    tree = shapely.STRtree(geometry)
    pairs = [tree.query(polygons, predicate="intersects")]
    if any(np.abs(shapely.total_bounds(shapes)).max() > 180 for shapes in (polygons, geometry) if len(shapes)):
        for lon_offset in (-360, 360):
            pairs.append(tree.query(_shift_longitude(polygons, lon_offset), predicate="intersects"))
    polygon_index, geometry_index = np.hstack(pairs)
    return polygon_index, geometry_index


def find_covering_polygon(polygons: Shapes, lonlat: FloatArray) -> IntArray:
    """Return the first row of ``polygons`` that covers each of ``lonlat``, (n, 2) degrees, or -1."""
    polygon_row = np.full(len(lonlat), -1)
    lon_order = np.argsort(lonlat[:, 0])
    lon, lat = lonlat[lon_order].T.copy()
    west, south, east, north = shapely.bounds(polygons.geometry).T
    shapely.prepare(polygons.geometry)
    for lon_offset in (0, -360, 360):  # a polygon may extend past 180 degrees
        starts = np.searchsorted(lon, west - lon_offset)
        ends = np.searchsorted(lon, east - lon_offset, "right")
        for row in np.flatnonzero(ends > starts):
            strip_lat = lat[starts[row] : ends[row]]
            in_bounds = starts[row] + np.flatnonzero((strip_lat >= south[row]) & (strip_lat <= north[row]))
            is_covered = shapely.intersects_xy(polygons.geometry[row], lon[in_bounds] + lon_offset, lat[in_bounds])
            covered = lon_order[in_bounds[is_covered]]
            is_first = (polygon_row[covered] < 0) | (polygon_row[covered] > row)
            polygon_row[covered[is_first]] = row
    return polygon_row


def interpolate_paths(paths: Paths, distance_km: FloatArray) -> FloatArray:
    """Return the locations, (n, 2) degrees, at ``distance_km`` along the concatenation of all ``paths``."""
    step_end_km = np.cumsum(paths.step_km)
    vertex = np.searchsorted(step_end_km, distance_km)
    start_weight = ((step_end_km[vertex] - distance_km) / paths.step_km[vertex])[:, None]
    return to_lonlat(paths.xyz_km[vertex] * start_weight + paths.xyz_km[vertex + 1] * (1 - start_weight))


class _Vertices(NamedTuple):
    lonlat: FloatArray
    row: IntArray  # the geometry that each vertex belongs to
    path: IntArray  # its point, line or ring


def _extract_vertices(geometry: ObjectArray) -> _Vertices:
    parts, part_row = explode_parts(geometry)
    is_polygon = shapely.get_dimensions(parts) == 2
    rings, polygon_index = shapely.get_rings(parts[is_polygon], return_index=True)
    path_row = np.concatenate([part_row[~is_polygon], part_row[is_polygon][polygon_index]])
    lonlat, path = shapely.get_coordinates(np.concatenate([parts[~is_polygon], rings]), return_index=True)
    return _Vertices(lonlat, path_row[path], path)


def _compute_steps_km(xyz_km: FloatArray, path: IntArray) -> FloatArray:
    step_km = np.zeros(len(path))
    step_km[:-1] = np.linalg.norm(np.diff(xyz_km, axis=0), axis=1) * (np.diff(path) == 0)
    return step_km


def _shift_longitude(geometry: ObjectArray, offset_deg: float) -> ObjectArray:
    return shapely.transform(geometry, lambda xy: np.add(xy, [offset_deg, 0]))
