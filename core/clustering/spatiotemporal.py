"""Exact single-linkage clustering in space and time, without listing every pair of neighbors.

A blackout of 100,000 meters has billions of neighboring pairs. The points are therefore binned into grid cells so
small that all points in a cell are neighbors, and two cells are compared point by point only if they are not already
connected.

Data layout. A point is (x, y, z, time), scaled so that the distance limit and the time window are both 1. The points
are sorted by cell, so a cell is a start index and a size, and the cells are sorted by time.
"""

from itertools import pairwise

import numpy as np
import scipy

from ..arrays import BoolArray, FloatArray, IntArray, expand_counts, label_components, scatter_rows
from ..parallel.thread_pool import map_in_threads
from ..progress import SILENT, Progress

TIME_TOLERANCE_S = 1e-4  # so that rounding cannot separate two points that are exactly one window apart
_CELLS_PER_DISTANCE = 1.75  # over √3, so that a cell's diagonal is within the distance
_CELLS_PER_UNIT = (_CELLS_PER_DISTANCE, _CELLS_PER_DISTANCE, _CELLS_PER_DISTANCE, 1)
# Neighbors are at most 2 cells apart on each spatial axis and 1 in time. With time doubled, that is a radius of 4.
_CELL_SEARCH_SCALE = (1, 1, 1, 2)
_CELL_SEARCH_RADIUS = 4.01
_CELL_BATCH_SIZE = 50_000
_CELL_PAIR_BATCH_SIZE = 2000
_MAX_BRUTE_FORCE_PAIRS = 1024  # two sets with at most this many pairs of points are compared by brute force


def label_spatiotemporal_clusters(
    xyz_m: FloatArray, time_s: FloatArray, distance_m: float, window_s: float, progress: Progress = SILENT
) -> IntArray:
    """Return each point's connected component, from 0. Neighbors are within ``distance_m`` and ``window_s``.

    :param xyz_m: Cartesian coordinates, shape (n, 3).
    :param time_s: the times, from any origin.
    :param progress: receives progress and can cancel.

    >>> xyz = np.array([[0, 0, 0], [90, 0, 0], [90, 0, 0]])
    >>> label_spatiotemporal_clusters(xyz, np.array([0, 60, 600]), 100, 60).tolist()
    [0, 0, 1]
    """
    if not len(time_s):
        return np.empty(0, int)
    points = np.column_stack([xyz_m / distance_m, (time_s - time_s.min()) / (window_s + TIME_TOLERANCE_S)])
    cells = np.floor(points * _CELLS_PER_UNIT)
    cell_key = _compute_cell_keys(cells)
    order = np.argsort(cell_key)
    points = points.take(order, axis=0)
    cell_start = np.flatnonzero(np.diff(cell_key[order], prepend=-1))
    cell_size = np.diff(cell_start, append=len(points))
    cells = cells.take(order[cell_start], axis=0) * _CELL_SEARCH_SCALE

    def link_time_slice(time_slice: slice) -> tuple[IntArray, IntArray]:
        """Return edges from each cell to one representative of its component in the slice."""
        tree = scipy.spatial.cKDTree(cells[time_slice], leafsize=32, balanced_tree=False)
        first, second = tree.query_pairs(_CELL_SEARCH_RADIUS, output_type="ndarray").T
        component = _label_cells(
            points, cell_start[time_slice], cell_size[time_slice], first, second, progress.create_silent()
        )
        cell_index = np.arange(time_slice.start, time_slice.stop)
        representative = scatter_rows(component, cell_index, len(component), 0)
        return cell_index, representative[component]

    start, end = np.hstack(list(map_in_threads(link_time_slice, progress.iter_items(_split_by_time(cells[:, 3])))))
    label = np.empty(len(points), int)
    label[order] = np.repeat(label_components(len(cell_start), start, end), cell_size)
    return label


def _compute_cell_keys(cells: FloatArray) -> IntArray:
    """Return one integer per row of ``cells`` that orders by time first. It sorts faster than four columns."""
    key = np.zeros(len(cells), np.int64)
    for column in cells.T[::-1]:
        offset = (column - column.min()).astype(np.int64)
        if (key.max() + 1.0) * (offset.max() + 1.0) > 2**62:  # replace both by their ranks, to avoid overflow
            _, key = np.unique(key, return_inverse=True)
            _, offset = np.unique(offset, return_inverse=True)
        key = key * (offset.max() + 1) + offset
    return key


def _split_by_time(cell_time: FloatArray) -> list[slice]:
    """Return slices of the sorted cells. They overlap by one time step, so every pair of neighbors is in one slice."""
    boundaries = np.r_[np.unique(cell_time[::_CELL_BATCH_SIZE]), np.inf]
    return [
        slice(np.searchsorted(cell_time, start), np.searchsorted(cell_time, end, "right"))
        for start, end in pairwise(boundaries)
    ]


def _is_within_limits(offset: FloatArray) -> BoolArray:
    """Return whether each ``offset`` between two points, shape (..., 4), makes them neighbors."""
    squared_distance = np.einsum("...i,...i", offset[..., :3], offset[..., :3])
    return (squared_distance <= 1) & (np.abs(offset[..., 3]) <= 1)


def _label_cells(
    points: FloatArray, cell_start: IntArray, cell_size: IntArray, first: IntArray, second: IntArray, progress: Progress
) -> IntArray:
    """Return the connected component of each cell, given the candidate pairs of cells ``first`` and ``second``."""

    def are_neighbors(first_points: IntArray, second_points: IntArray) -> BoolArray:
        return _is_within_limits(points.take(first_points, axis=0) - points.take(second_points, axis=0))

    def get_cell_points(cell: int) -> FloatArray:
        return points[cell_start[cell] : cell_start[cell] + cell_size[cell]]

    # Compare only the first point of each cell, which connects most of a dense cluster.
    is_linked = are_neighbors(cell_start[first], cell_start[second])
    component = label_components(len(cell_start), first[is_linked], second[is_linked])
    point_pair_count = cell_size[first] * cell_size[second]
    is_undecided = (component[first] != component[second]) & (point_pair_count > 1)

    # Compare all points of small undecided pairs, many pairs at a time.
    small_pairs = np.flatnonzero(is_undecided & (point_pair_count <= _MAX_BRUTE_FORCE_PAIRS))
    for chunk in progress.iter_chunks(len(small_pairs), _CELL_PAIR_BATCH_SIZE):
        index_in_chunk, point_pair = expand_counts(point_pair_count[small_pairs[chunk]])
        pair = small_pairs[chunk][index_in_chunk]
        first_offset, second_offset = np.divmod(point_pair, cell_size[second[pair]])
        is_neighbor = are_neighbors(cell_start[first[pair]] + first_offset, cell_start[second[pair]] + second_offset)
        is_linked[pair[is_neighbor]] = True

    for large_pair in np.flatnonzero(is_undecided & (point_pair_count > _MAX_BRUTE_FORCE_PAIRS)):
        progress.raise_if_cancelled()
        is_linked[large_pair] = _has_neighbors(get_cell_points(first[large_pair]), get_cell_points(second[large_pair]))

    is_new_link = is_linked & is_undecided
    return label_components(len(cell_start), component[first[is_new_link]], component[second[is_new_link]])[component]


def _has_neighbors(points: FloatArray, other_points: FloatArray) -> bool:
    """Return whether one of ``points`` is a neighbor of one of ``other_points``, by bisection of the wider set."""
    if len(points) * len(other_points) <= _MAX_BRUTE_FORCE_PAIRS:
        return bool(_is_within_limits(points[:, None] - other_points).any())
    if _is_within_limits(points[0] - other_points[0]):
        return True
    wider, narrower = sorted((points, other_points), key=lambda point_set: -np.ptp(point_set, axis=0).max())
    # Discard the points that are too far from the other set's bounding box.
    nearest_in_box = np.clip(wider, narrower.min(axis=0), narrower.max(axis=0))
    wider = wider[_is_within_limits(wider - nearest_in_box)]
    if not len(wider):
        return False
    widest_axis = np.ptp(wider, axis=0).argmax()
    halves = np.array_split(wider[np.argsort(wider[:, widest_axis])], 2)
    return any(_has_neighbors(half, narrower) for half in halves)
