"""Approximate locations from bounding boxes, for layers of many short lines."""

import numpy as np
import scipy
import shapely

from ..arrays import BoolArray, FloatArray
from ..parallel.thread_pool import THREAD_COUNT
from .geodesy import KM_PER_DEGREE, to_xyz_km
from .geometry import Shapes

_RADIUS_MARGIN = 1.5  # covers the ellipsoid, and geodesics that leave the box of their ends
_SHORT_RADIUS_QUANTILE = 0.99


def _compute_bounds(shapes: Shapes) -> FloatArray:
    return np.tile(shapes.data, 2) if shapes.are_points else shapely.bounds(shapes.data)


def compute_box_centers(shapes: Shapes) -> FloatArray:
    """Return the center of the bounding box of each of ``shapes``, as (n, 2) degrees; NaN without a geometry."""
    bounds = _compute_bounds(shapes)
    return (bounds[:, :2] + bounds[:, 2:]) / 2


def select_boxes_near(shapes: Shapes, lonlat: FloatArray, distance_km: float) -> BoolArray:
    """Return a mask of ``shapes`` that includes all within ``distance_km`` of any of ``lonlat``, and few others.

    :param lonlat: (n, 2) degrees; rows with NaN are ignored.
    """
    bounds = _compute_bounds(shapes)[shapes.has_geometry]
    is_near = shapes.has_geometry.copy()
    if not len(bounds):
        return is_near
    half_extent = (bounds[:, 2:] - bounds[:, :2]) / 2
    radius_km = distance_km + _RADIUS_MARGIN * KM_PER_DEGREE * np.hypot(*half_extent.T) + 1e-6
    search_km = np.quantile(radius_km, _SHORT_RADIUS_QUANTILE)  # larger boxes are selected without a search
    tree = scipy.spatial.cKDTree(to_xyz_km(lonlat[~np.isnan(lonlat[:, 0])]))
    centers = to_xyz_km(bounds[:, :2] + half_extent)
    chord_km, _ = tree.query(centers, distance_upper_bound=search_km, workers=THREAD_COUNT)
    is_near[shapes.has_geometry] = (chord_km <= radius_km) | (radius_km > search_km)
    return is_near
