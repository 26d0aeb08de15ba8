"""Concave hulls around groups of points."""

from dataclasses import dataclass

import numpy as np
import shapely

from ..arrays import FloatArray, IntArray, ObjectArray, find_unique_pairs, split_indices_by_key
from ..geo.geodesy import EqualAreaPlane
from ..progress import SILENT, Progress

_CONCAVITY = 0.4  # 1 is the convex hull, which would cover neighboring groups
_CELLS_PER_SIDE = 40
_MAX_SEGMENT_CELLS = 5


@dataclass(frozen=True)
class Outlines:
    """One outline per group."""

    group: IntArray  # the label, ascending
    polygon: ObjectArray  # in degrees
    point_count: IntArray
    area_km2: FloatArray


def build_outlines(lonlat: FloatArray, group: IntArray, margin_km: float, progress: Progress = SILENT) -> Outlines:
    """Return a polygon around the points of each group, buffered by at least ``margin_km``.

    :param lonlat: the points, (n, 2) degrees.
    :param group: the label of each point.
    :param progress: receives progress and can cancel.
    """
    rows_by_group = split_indices_by_key(group)
    hulls = [_build_hull(lonlat[rows], margin_km, progress) for rows in progress.iter_items(rows_by_group)]
    return Outlines(
        group=np.unique(group),
        polygon=np.array([polygon for polygon, _ in hulls], dtype=object),
        point_count=np.array([len(rows) for rows in rows_by_group], dtype=int),
        area_km2=np.array([area_km2 for _, area_km2 in hulls]),
    )


def _build_hull(lonlat: FloatArray, margin_km: float, progress: Progress) -> tuple[shapely.Geometry, float]:
    """Return the buffered concave hull of ``lonlat``, in degrees, and its area in km²."""
    plane = EqualAreaPlane.from_locations(lonlat)
    progress.raise_if_cancelled()  # one group can hold millions of points
    xy_km = plane.project(lonlat)
    progress.raise_if_cancelled()
    # The hull of one point per grid cell is nearly the same, and much faster to compute.
    cell_km = max(np.ptp(xy_km, axis=0).max() / _CELLS_PER_SIDE, margin_km / 2)
    cells = find_unique_pairs(np.round(xy_km / cell_km)).values
    hull = shapely.concave_hull(shapely.multipoints(cells), _CONCAVITY)
    margin_cells = max(margin_km / cell_km, 1)
    polygon = shapely.segmentize(shapely.buffer(hull, margin_cells, quad_segs=3), _MAX_SEGMENT_CELLS)
    return shapely.transform(polygon, lambda xy: plane.unproject(xy * cell_km)), polygon.area * cell_km**2
