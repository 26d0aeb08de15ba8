"""Single-linkage clustering of satellite detections into fire events: one fire gives many pixels, over many days."""

from functools import partial

import numpy as np
import scipy

from ..arrays import FloatArray, IntArray, label_components
from ..geo.geodesy import to_xyz_km
from ..parallel.thread_pool import map_in_threads
from ..progress import SILENT, Progress

LINK_KM = 2.0  # two MODIS pixels
LINK_DAYS = 3.0  # spans cloud cover and missed overpasses
_CELLS_PER_LINK = 3
_POINT_BATCH_SIZE = 8000
_SEARCH_RADIUS = 1 + 1e-9  # one link, with a tolerance for rounding


def label_fire_events(
    lonlat: FloatArray,
    day: FloatArray,
    link_km: float = LINK_KM,
    link_days: float = LINK_DAYS,
    progress: Progress = SILENT,
) -> IntArray:
    """Return each detection's event, from 0: the connected components within about ``link_km`` and ``link_days``.

    :param lonlat: the locations, (n, 2) degrees.
    :param day: the times, in days from any origin.
    :param progress: receives progress and can cancel.

    >>> label_fire_events(np.array([[0, 0], [0, 0.01], [0, 0.01]]), np.array([0.0, 1, 30])).tolist()
    [0, 0, 1]
    """
    if not len(lonlat):
        return np.empty(0, int)
    points = np.column_stack([to_xyz_km(lonlat) / link_km, day / link_days])  # a link is 1 on every axis
    representatives, cell_of_point = _select_cell_representatives(points)
    slabs = _split_into_slabs(representatives)
    start, end = np.hstack(list(map_in_threads(partial(_link_slab, representatives), progress.iter_items(slabs))))
    return label_components(len(representatives), start, end)[cell_of_point]


def _select_cell_representatives(points: FloatArray) -> tuple[FloatArray, IntArray]:
    """Return one point of each occupied grid cell, and each point's cell. This bounds the pairs in a dense fire."""
    cells = np.floor(points * _CELLS_PER_LINK)
    order = np.lexsort((*points.T, *cells.T))
    is_first = np.r_[True, np.diff(cells.take(order, axis=0), axis=0).any(axis=1)]
    cell_of_point = np.empty(len(order), int)
    cell_of_point[order] = np.cumsum(is_first) - 1
    return points.take(order[is_first], axis=0), cell_of_point


def _split_into_slabs(points: FloatArray) -> list[IntArray]:
    """Return the point indices of slabs along the widest axis. They overlap, so every linked pair is in one slab."""
    coordinate = points[:, np.ptp(points, axis=0).argmax()]
    order = np.argsort(coordinate)
    coordinate = coordinate[order]
    starts = np.arange(0, len(order), _POINT_BATCH_SIZE)
    ends = np.searchsorted(coordinate, np.maximum.reduceat(coordinate, starts) + _SEARCH_RADIUS, "right")
    return [order[start:end] for start, end in zip(starts, ends, strict=True)]


def _link_slab(points: FloatArray, rows: IntArray) -> IntArray:
    """Return edges, shape (2, len(rows)), from each of ``rows`` to the first row of its component in the slab."""
    points = points.take(rows, axis=0)
    tree = scipy.spatial.cKDTree(points, balanced_tree=False)
    start, end = tree.query_pairs(_SEARCH_RADIUS, p=np.inf, output_type="ndarray").T
    spatial_axes = points.T[:3].copy()  # contiguous columns are faster to index than rows
    is_linked = sum((axis.take(start) - axis.take(end)) ** 2 for axis in spatial_axes) <= 1
    component = label_components(len(rows), start[is_linked], end[is_linked])
    _, first_indices = np.unique(component, return_index=True)
    return np.array([rows, rows[first_indices][component]])
