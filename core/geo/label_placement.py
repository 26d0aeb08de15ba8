"""The placement of map labels, clear of each other and of what the map shows."""

import numpy as np

from ..arrays import BoolArray, FloatArray, IntArray

_DIRECTIONS = np.column_stack([function(np.arange(24) * np.pi / 12) for function in (np.cos, np.sin)])
_DIRECTIONS /= np.abs(_DIRECTIONS).max(axis=1, keepdims=True)  # on a square, so that no label covers its anchor
_GAPS_MM = np.array([1.5, 3, 5, 8, 11, 15, 20, 26, 33])
_ADJACENT_GAPS_MM = np.array([0.5])
_MAX_COVERED_FRACTION = 0.25  # of a label without a leader line
_OBSTACLE_COST_MM = 3  # for each covered cell of 1 mm²
_OVERLAP_COST_MM = 1e3
_OUTSIDE_COST_MM = 1e9


def compute_label_centers(
    anchors: FloatArray, sizes: FloatArray, obstacles: FloatArray, map_size: FloatArray, max_gap: float = np.inf
) -> FloatArray:
    """Return the center of each label. Each in turn takes the nearest position that is free and inside the map.

    A label may be far enough from its anchor to need a leader line.
    All values are in mm, from a corner of the map. A label overlaps another only if it has no other position.

    :param anchors: the labelled points, of shape (n, 2).
    :param sizes: the width and height of each label, of shape (n, 2).
    :param obstacles: points that a label should not cover, at most 1 mm apart along a line, of shape (m, 2).
    :param map_size: the map's width and height.
    :param max_gap: the limit of the horizontal and the vertical gap between a label and its anchor.
    """
    half_sizes = sizes[:, None] / 2
    candidates, cost = _create_candidates(anchors, sizes, _GAPS_MM[max_gap >= _GAPS_MM], obstacles, map_size)
    centers = np.empty_like(anchors)
    for index in range(len(anchors)):
        centers[index] = candidates[index, cost[index].argmin()]
        overlaps_x, overlaps_y = (
            np.abs(candidates[index:, :, axis] - centers[index, axis])
            < half_sizes[index:, :, axis] + half_sizes[index, 0, axis]
            for axis in (0, 1)
        )
        cost[index:][overlaps_x & overlaps_y] += _OVERLAP_COST_MM
    return centers


def compute_adjacent_label_centers(
    anchors: FloatArray, sizes: FloatArray, obstacles: FloatArray, map_size: FloatArray
) -> FloatArray:
    """Return the center of each label beside its anchor; NaN where obstacles or the map's edge leave no room.

    The labels may overlap each other. The parameters are those of ``compute_label_centers``.
    """
    candidates, cost = _create_candidates(anchors, sizes, _ADJACENT_GAPS_MM, obstacles, map_size)
    centers = candidates[np.arange(len(anchors)), cost.argmin(axis=1)]
    is_clear = cost.min(axis=1) <= _OBSTACLE_COST_MM * _MAX_COVERED_FRACTION * sizes.prod(axis=1)
    return np.where(is_clear[:, None], centers, np.nan)


def select_disjoint_boxes(centers: FloatArray, sizes: FloatArray) -> BoolArray:
    """Return a mask of the boxes that overlap no earlier selected one. A box whose center is NaN is not selected.

    :param centers: of shape (n, 2).
    :param sizes: the width and height of each box, of shape (n, 2).
    """
    overlaps = (np.abs(centers[:, None] - centers) < (sizes[:, None] + sizes) / 2).all(axis=2)
    is_selected = ~np.isnan(centers[:, 0])
    for index in range(len(centers)):
        is_selected[index] &= not (overlaps[index, :index] & is_selected[:index]).any()
    return is_selected


def _create_candidates(
    anchors: FloatArray, sizes: FloatArray, gaps_mm: FloatArray, obstacles: FloatArray, map_size: FloatArray
) -> tuple[FloatArray, FloatArray]:
    """Return the centers at ``gaps_mm`` around each anchor, of shape (n, m, 2), and their costs in mm."""
    half_sizes = sizes[:, None] / 2
    gaps = np.repeat(gaps_mm, len(_DIRECTIONS))
    candidates = anchors[:, None] + np.tile(_DIRECTIONS, (len(gaps_mm), 1)) * (half_sizes + gaps[:, None])
    covered_cells = _count_covered_cells(candidates - half_sizes, candidates + half_sizes, obstacles, map_size)
    is_outside = np.abs(candidates - map_size / 2) > map_size / 2 - half_sizes
    cost = gaps + _OBSTACLE_COST_MM * covered_cells + _OUTSIDE_COST_MM * (is_outside[..., 0] | is_outside[..., 1])
    return candidates, cost


def _count_covered_cells(
    min_corners: FloatArray, max_corners: FloatArray, obstacles: FloatArray, map_size: FloatArray
) -> IntArray:
    """Return the number of 1 mm cells with one of ``obstacles`` in each box. The corners have the shape (..., 2)."""
    cell_counts = np.ceil(map_size).astype(int)
    cells = np.floor(obstacles[((obstacles >= 0) & (obstacles < cell_counts)).all(axis=1)]).astype(int)
    is_occupied = np.zeros(cell_counts + 1, int)
    is_occupied[cells[:, 0] + 1, cells[:, 1] + 1] = 1
    summed_area = is_occupied.cumsum(axis=0).cumsum(axis=1)
    left, bottom = np.moveaxis(np.clip(np.floor(min_corners), 0, cell_counts).astype(int), -1, 0)
    right, top = np.moveaxis(np.clip(np.ceil(max_corners), 0, cell_counts).astype(int), -1, 0)
    return summed_area[right, top] - summed_area[left, top] - summed_area[right, bottom] + summed_area[left, bottom]
