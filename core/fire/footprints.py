"""The cells of a landscape that geometries cover. Geometries are in grid coordinates: x is the column and y the row."""

from __future__ import annotations  # scipy imports its subpackages on first use

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np
import scipy
import shapely

from ..arrays import (
    AnyArray,
    BoolArray,
    FloatArray,
    IntArray,
    ObjectArray,
    compute_group_nanmax,
    compute_group_nanmin,
    count_group_rows,
    expand_counts,
    find_unique_integers,
    split_indices_by_key,
)
from ..errors import InputError
from ..geo.geometry import explode_parts
from ..i18n import tr
from ..progress import SILENT, Progress
from .landscape import Landscape

_VERTEX_SPACING_CELLS = 0.25
_MIN_FILLED_AREA_CELLS = 0.5  # the outline of a smaller polygon touches all its cells
_GEOMETRY_BATCH_SIZE = 2000
_CELL_BATCH_SIZE = 200_000
_MAX_PAIR_COUNT = 30_000_000


@dataclass(frozen=True)
class Footprints:
    """Pairs of a geometry and a cell. Indexing selects pairs."""

    row: IntArray  # (pair_count,): the index of the geometry
    cell: IntArray  # (pair_count,): a flat index into the landscape
    row_count: int  # the number of geometries, including those without a pair

    def __getitem__(self, pairs: AnyArray) -> Self:
        return type(self)(self.row[pairs], self.cell[pairs], self.row_count)

    @property
    def has_cells(self) -> BoolArray:
        """Whether each geometry has a pair."""
        return count_group_rows(self.row, self.row_count) > 0

    def compute_row_min(self, values: FloatArray) -> FloatArray:
        """Return each geometry's minimum of ``values``, one per pair, ignoring NaN; NaN if it has none."""
        return compute_group_nanmin(self.row, values, self.row_count)

    def compute_row_max(self, values: FloatArray) -> FloatArray:
        """Return each geometry's maximum of ``values``, one per pair, ignoring NaN; NaN if it has none."""
        return compute_group_nanmax(self.row, values, self.row_count)

    def select_burnable(self, landscape: Landscape) -> Self:
        """Return the pairs whose cell fire can enter in ``landscape``."""
        return self[landscape.can_burn.take(self.cell)]

    def to_matrix(self, cell_count: int) -> scipy.sparse.csr_matrix:
        """Return the pairs as a Boolean matrix of shape (``cell_count``, row_count)."""
        is_pair = np.ones(len(self.row), bool)
        return scipy.sparse.csr_matrix((is_pair, (self.cell, self.row)), (cell_count, self.row_count))


EMPTY_FOOTPRINTS = Footprints(np.empty(0, int), np.empty(0, int), 0)


def rasterize_geometries(geometry: ObjectArray, grid_shape: tuple[int, ...], progress: Progress = SILENT) -> Footprints:
    """Return the cells that each element of ``geometry`` touches or covers, in a grid of ``grid_shape``.

    >>> rasterize_geometries(np.array([shapely.Point(9, 9), shapely.LineString([(0.5, 1.5), (7, 1.5)])]), (3, 3))
    Footprints(row=array([1, 1, 1]), cell=array([3, 4, 5]), row_count=2)
    """
    height, width = grid_shape
    cell_count = height * width
    pair_keys = [np.empty(0, int)]  # row * cell_count + cell
    for batch in progress.iter_chunks(len(geometry), _GEOMETRY_BATCH_SIZE):
        parts, row_by_part = explode_parts(shapely.clip_by_rect(geometry[batch], -1, -1, width + 1, height + 1))
        vertices = shapely.get_coordinates(shapely.segmentize(parts, _VERTEX_SPACING_CELLS), return_index=True)
        for locations, part_index in chain([vertices], _iter_interior_centers(parts, progress.create_silent())):
            points = rasterize_points(locations, grid_shape)
            row = batch.start + row_by_part[part_index[points.row]]
            pair_keys.append(find_unique_integers(row * cell_count + points.cell))
    row, cell = np.divmod(find_unique_integers(np.concatenate(pair_keys)), cell_count)
    return Footprints(row, cell, len(geometry))


def rasterize_points(locations: FloatArray, grid_shape: tuple[int, ...]) -> Footprints:
    """Return the cell of each of ``locations``, shape (n, 2), that is inside a grid of ``grid_shape`` and not NaN."""
    height, width = grid_shape
    x, y = locations.T
    row = np.flatnonzero((x >= 0) & (x < width) & (y >= 0) & (y < height))
    return Footprints(row, y[row].astype(int) * width + x[row].astype(int), len(locations))


def compute_cell_coordinates(cells: IntArray, width: int) -> IntArray:
    """Return the column and row of each of ``cells`` in a grid of ``width`` columns, with shape (n, 2)."""
    row, column = np.divmod(cells, width)
    return np.column_stack([column, row])


def _iter_interior_centers(parts: ObjectArray, progress: Progress) -> Iterator[tuple[FloatArray, IntArray]]:
    """Yield batches of the cell centers inside the polygons of ``parts``, with the index of each one's polygon."""
    polygon_indices = np.flatnonzero(shapely.area(parts) > _MIN_FILLED_AREA_CELLS)
    shapely.prepare(parts[polygon_indices])
    left, top, right, bottom = np.round(shapely.bounds(parts[polygon_indices])).astype(int).T
    # A scanline is one row of cells of one polygon's bounding box.
    box_by_scanline, row_offset = expand_counts(bottom - top)
    scanline_lengths = (right - left)[box_by_scanline]
    for scanlines in progress.iter_items(split_indices_by_key(np.cumsum(scanline_lengths) // _CELL_BATCH_SIZE)):
        index_in_batch, column_offset = expand_counts(scanline_lengths[scanlines])
        scanline = scanlines[index_in_batch]
        box = box_by_scanline[scanline]
        centers = np.column_stack([left[box] + column_offset, top[box] + row_offset[scanline]]) + 0.5
        part_index = polygon_indices[box]
        is_inside = shapely.contains_xy(parts[part_index], *centers.T)
        yield centers[is_inside], part_index[is_inside]


def _find_nearby_fuel(landscape: Landscape, footprints: Footprints, reach_m: float) -> tuple[Footprints, FloatArray]:
    """Return the fuel boundary cells near each non-burnable cell of ``footprints``, and their distances in meters.

    The search radius is ``reach_m``, and always includes the eight adjacent cells.
    """
    non_burnable = footprints[~landscape.is_burnable.take(footprints.cell)]
    if not len(non_burnable.cell):
        return non_burnable, np.empty(0)
    boundary_cells = np.flatnonzero(landscape.is_burnable & scipy.ndimage.maximum_filter(~landscape.is_burnable, 3))
    query_tree = _create_cell_tree(landscape, non_burnable.cell)
    boundary_tree = _create_cell_tree(landscape, boundary_cells)
    diagonal_m = np.linalg.norm(np.array([[1, 1], [1, -1]]) @ landscape.cell_axes_m, axis=1).max()
    radius_m = max(reach_m, 1.01 * diagonal_m)
    if query_tree.count_neighbors(boundary_tree, radius_m) > _MAX_PAIR_COUNT:
        raise InputError(
            tr(
                "These shapes have more than the limit of {limit:,} contacts with fuel. Shorten the reach "
                "(REACH_M), or run on a part of the layer.",
                limit=_MAX_PAIR_COUNT,
            )
        )
    pairs = query_tree.sparse_distance_matrix(boundary_tree, radius_m, output_type="ndarray")
    return Footprints(non_burnable.row[pairs["i"]], boundary_cells[pairs["j"]], footprints.row_count), pairs["v"]


def _create_cell_tree(landscape: Landscape, cells: IntArray) -> scipy.spatial.cKDTree:
    return scipy.spatial.cKDTree(compute_cell_coordinates(cells, landscape.fuel.shape[1]) @ landscape.cell_axes_m)


def add_nearby_fuel(landscape: Landscape, footprints: Footprints, reach_m: float) -> Footprints:
    """Return ``footprints`` and the fuel boundary of ``landscape`` within ``reach_m`` of their non-burnable cells.

    A substation's yard does not burn, but a fire in the surrounding fuel reaches the substation.
    """
    nearby, _ = _find_nearby_fuel(landscape, footprints, reach_m)
    return Footprints(np.r_[footprints.row, nearby.row], np.r_[footprints.cell, nearby.cell], footprints.row_count)


def find_nearest_fuel(landscape: Landscape, points: Footprints, reach_m: float) -> IntArray:
    """Return the nearest cell with a fuel model within ``reach_m`` of each row of ``points``.

    Without one, it is the point's own cell if that is developed land that can burn in ``landscape``, and otherwise -1.
    """
    nearest_cell = np.full(points.row_count, -1)
    burnable = points.select_burnable(landscape)
    nearest_cell[burnable.row] = burnable.cell
    nearby, distance_m = _find_nearby_fuel(landscape, points, reach_m)
    nearby = nearby[np.lexsort((nearby.cell, distance_m))]
    rows, first_pairs = np.unique(nearby.row, return_index=True)
    nearest_cell[rows] = nearby.cell[first_pairs]
    return nearest_cell
