"""The center, span and outline of each group of sensors."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely

from ..arrays import FloatArray, IntArray, ObjectArray, compute_group_sum, expand_counts
from ..geo.geodesy import compute_degrees_per_km, to_lonlat, to_xyz_km, wrap_degrees
from ..units import METERS_PER_KM

_BUFFER_M = 30
_BUFFER_VERTEX_COUNT = 8
_SPAN_DIRECTION_COUNT = 32  # the maximum width over these directions is within 0.12 % of the diameter


@dataclass(frozen=True)
class Extents:
    """The spatial extent of each group."""

    center: FloatArray  # (group_count, 2) longitude and latitude
    span_m: FloatArray  # (group_count,) the maximum distance between two members
    _vertex_m: FloatArray  # (vertex_count, 2) convex hull vertices, east and north of their group's center
    _vertex_group: IntArray  # (vertex_count,)

    @cached_property
    def outline(self) -> ObjectArray:
        """The buffered convex hull of each group, in degrees."""
        vertex, direction = expand_counts(np.full(len(self._vertex_group), _BUFFER_VERTEX_COUNT))
        group = self._vertex_group[vertex]
        buffered_m = self._vertex_m[vertex] + _BUFFER_M * _create_unit_vectors(_BUFFER_VERTEX_COUNT)[direction]
        lonlat = self.center[group] + buffered_m * _compute_degrees_per_m(self.center)[group]
        return _compute_convex_hulls(lonlat, group)


def compute_extents(lonlat: FloatArray, group: IntArray, group_count: int) -> Extents:
    """Return the extents of ``group_count`` groups of the points ``lonlat``, (n, 2) degrees.

    :param group: (n,) group index. Every group must have a member.

    >>> compute_extents(np.array([[179.999, 0], [-179.999, 0]]), np.array([0, 0]), 1).span_m.round()
    array([223.])
    """
    xyz_sums_km = [compute_group_sum(group, coordinate_km, group_count) for coordinate_km in to_xyz_km(lonlat).T]
    center = to_lonlat(np.column_stack(xyz_sums_km))
    offset_m = wrap_degrees(lonlat - center[group]) / _compute_degrees_per_m(center)[group]

    # With its center added, every group has two points or more. Shapely builds lines faster than multipoints.
    point_group = np.r_[group, np.arange(group_count)]
    order = np.argsort(point_group, kind="stable")
    hulls = _compute_convex_hulls(np.vstack([offset_m, np.zeros((group_count, 2))])[order], point_group[order])
    vertex_m, vertex_group = shapely.get_coordinates(hulls, return_index=True)

    group_starts = np.searchsorted(vertex_group, np.arange(group_count))
    widths_m = []
    for direction in _create_unit_vectors(2 * _SPAN_DIRECTION_COUNT)[:_SPAN_DIRECTION_COUNT]:
        projected_m = vertex_m @ direction
        widths_m.append(np.maximum.reduceat(projected_m, group_starts) - np.minimum.reduceat(projected_m, group_starts))
    return Extents(center, np.max(widths_m, axis=0), vertex_m, vertex_group)


def _compute_degrees_per_m(lonlat: FloatArray) -> FloatArray:
    return np.column_stack(compute_degrees_per_km(lonlat[:, 1])) / METERS_PER_KM


def _compute_convex_hulls(xy: FloatArray, group: IntArray) -> ObjectArray:
    if not len(xy):
        return np.empty(0, object)
    return shapely.convex_hull(shapely.linestrings(xy, indices=group))


def _create_unit_vectors(count: int) -> FloatArray:
    angle = 2 * np.pi * np.arange(count) / count
    return np.column_stack([np.cos(angle), np.sin(angle)])
