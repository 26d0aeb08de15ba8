"""Area-weighted zonal means of a raster over discs, without buffer polygons.

In raster coordinates a disc is an ellipse. It is divided into thin horizontal slices, each within one row of cells.
The integral over a slice is the difference of two cumulative sums along that row.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from ..arrays import FloatArray, IntArray, divide_or_nan, expand_counts, split_indices_by_key
from ..parallel.thread_pool import map_in_threads
from ..progress import SILENT, Progress

_TILE_SIZE = 512  # cells on a side
_MIN_SLICES_PER_DISC = 12
_SLICE_BATCH_SIZE = 100_000


class Window(NamedTuple):
    """A rectangle of a raster, in cells from its top left corner."""

    left: int
    top: int
    width: int
    height: int


@dataclass(frozen=True)
class Discs:
    """Discs as ellipses on a raster, in cells from its top left corner."""

    x: FloatArray  # of the center
    y: FloatArray
    half_height: FloatArray
    half_width: FloatArray  # along the row through the center
    shear: FloatArray  # the offset in x from the center to the point of maximum y

    @classmethod
    def from_radii(cls, center: FloatArray, east: FloatArray, north: FloatArray) -> Self:
        """Return the discs with this ``center`` and the radius vectors ``east`` and ``north``, all (n, 2) cells."""
        half_height = np.hypot(east[:, 1], north[:, 1])
        determinant = np.abs(east[:, 0] * north[:, 1] - east[:, 1] * north[:, 0])
        xy_product = east[:, 0] * east[:, 1] + north[:, 0] * north[:, 1]
        half_width = divide_or_nan(determinant, half_height)
        shear = divide_or_nan(xy_product, half_height)
        return cls(center[:, 0], center[:, 1], half_height, half_width, shear)

    def __getitem__(self, indices: IntArray | slice) -> "Discs":
        return Discs(*(values[indices] for values in vars(self).values()))

    @property
    def x_extent(self) -> FloatArray:
        """An upper bound on the distance in x from each center to its disc's boundary."""
        return self.half_width + np.abs(self.shear)

    def find_on_raster(self, width: int, height: int) -> IntArray:
        """Return the indices of the discs whose bounding box overlaps a raster of ``width`` by ``height`` cells."""
        overlaps_x = (self.x + self.x_extent > 0) & (self.x - self.x_extent < width)
        overlaps_y = (self.y + self.half_height > 0) & (self.y - self.half_height < height)
        return np.flatnonzero(overlaps_x & overlaps_y)

    def compute_window(self, width: int, height: int) -> Window:
        """Return the window that covers all discs, clipped to a raster of ``width`` by ``height`` cells."""
        left = max(int((self.x - self.x_extent).min()), 0)
        top = max(int((self.y - self.half_height).min()), 0)
        right = min(int((self.x + self.x_extent).max()) + 1, width)
        bottom = min(int((self.y + self.half_height).max()) + 1, height)
        return Window(left, top, right - left, bottom - top)


class _Tile[Block](NamedTuple):
    discs: Discs
    window: Window
    block: Block  # the raster's data in the window


class _Slices(NamedTuple):
    """Rectangles with the exact area of each slice of a disc, in a window's coordinates."""

    disc: IntArray
    row: IntArray
    left: FloatArray
    right: FloatArray
    thickness: FloatArray  # as a fraction of the disc's half height


class _RowSums(NamedTuple):
    """Cumulative sums along each row of a layer, flattened. Each row starts with a 0."""

    values: FloatArray  # of the values, with NaN as 0
    valid_counts: FloatArray | None  # of the number of cells that are not NaN; None if no cell is NaN


def compute_disc_means[Block](
    discs: Discs,
    size: tuple[int, int],
    read_block: Callable[[Window], Block],
    decode_layers: Callable[[Block], list[FloatArray]],
    layer_count: int,
    progress: Progress = SILENT,
) -> FloatArray:
    """Return the mean of the valid cells under each of ``discs``, shape (layer_count, n); NaN if there are none.

    :param size: the raster's width and height, in cells.
    :param read_block: returns the raster's data in a window. It runs in the calling thread.
    :param decode_layers: converts that data to ``layer_count`` arrays with NaN for nodata. It runs in worker threads.
    :param progress: receives progress and can cancel.
    """
    width, height = size
    means = np.full((layer_count, len(discs.x)), np.nan)
    indices_by_tile = _split_by_tile(discs.x, discs.y, discs.find_on_raster(width, height))

    def read_tile(indices: IntArray) -> _Tile[Block]:
        tile_discs = discs[indices]
        window = tile_discs.compute_window(width, height)
        return _Tile(tile_discs, window, read_block(window))

    def compute_tile_means(tile: _Tile[Block]) -> FloatArray:
        layer_sums = _compute_row_sums(decode_layers(tile.block))
        max_slices_per_disc = int(2 * tile.discs.half_height.max() + 2 * _MIN_SLICES_PER_DISC)
        batch_size = max(_SLICE_BATCH_SIZE // max_slices_per_disc, 1)
        chunks = progress.create_silent().iter_chunks(len(tile.discs.x), batch_size)
        return np.hstack([_compute_means(tile.discs[chunk], tile.window, layer_sums) for chunk in chunks])

    tiles = map(read_tile, progress.iter_items(indices_by_tile))
    for indices, tile_means in zip(indices_by_tile, map_in_threads(compute_tile_means, tiles), strict=True):
        means[:, indices] = tile_means
    return means


def read_cell_values(
    cell_xy: FloatArray, size: tuple[int, int], read_block: Callable[[Window], FloatArray], progress: Progress = SILENT
) -> FloatArray:
    """Return the raster's value at each of ``cell_xy``, (n, 2) fractional column and row; NaN outside the raster.

    :param size: the raster's width and height, in cells.
    :param read_block: returns the raster's values in a window.
    :param progress: receives progress and can cancel.
    """
    values = np.full(len(cell_xy), np.nan)
    x, y = cell_xy.T
    width, height = size
    inside_indices = np.flatnonzero((x >= 0) & (x < width) & (y >= 0) & (y < height))
    for indices in progress.iter_items(_split_by_tile(x, y, inside_indices)):
        column = x[indices].astype(int)
        row = y[indices].astype(int)
        left = int(column.min())
        top = int(row.min())
        window = Window(left, top, int(column.max()) + 1 - left, int(row.max()) + 1 - top)
        values[indices] = read_block(window)[row - top, column - left]
    return values


def _split_by_tile(x: FloatArray, y: FloatArray, indices: IntArray) -> list[IntArray]:
    """Return ``indices``, grouped by the tile that contains their ``x`` and ``y``."""
    tile_column = np.maximum(x[indices], 0).astype(np.int64) // _TILE_SIZE
    tile_row = np.maximum(y[indices], 0).astype(np.int64) // _TILE_SIZE
    return [indices[members] for members in split_indices_by_key(tile_row * 2**31 + tile_column)]


def _compute_row_sums(layers: list[FloatArray]) -> list[_RowSums]:
    nodata_masks = [np.isnan(layer) for layer in layers]
    if not any(is_nodata.any() for is_nodata in nodata_masks):
        return [_RowSums(sums, None) for sums in _accumulate_rows(layers)]
    row_sums = []
    for layer, is_nodata in zip(layers, nodata_masks, strict=True):
        values, valid_counts = _accumulate_rows([np.where(is_nodata, 0, layer), ~is_nodata])
        row_sums.append(_RowSums(values, valid_counts if is_nodata.any() else None))
    return row_sums


def _accumulate_rows(layers: list[FloatArray]) -> list[FloatArray]:
    """Return the flattened cumulative row sums of each of ``layers``.

    Each addition waits for the previous one, so two layers as one complex array take about as long as one.
    """
    height, width = layers[0].shape
    sums = np.empty((height, width + 1, len(layers)))
    sums[:, 0] = 0
    for index, layer in enumerate(layers):
        sums[:, 1:, index] = layer
    packed_sums = sums.view(complex) if len(layers) == 2 else sums
    np.cumsum(packed_sums, axis=1, out=packed_sums)
    return list(sums.reshape(-1, len(layers)).T)


def _compute_means(discs: Discs, window: Window, layer_sums: list[_RowSums]) -> FloatArray:
    slices = _slice_discs(discs, window)

    def locate_in_sums(x: FloatArray) -> tuple[IntArray, FloatArray]:
        """Return the flat index of the cumulative sum before ``x`` in each slice's row, and the remaining fraction."""
        column = np.minimum(x.astype(np.intp), window.width - 1)
        return slices.row * (window.width + 1) + column, x - column

    left = locate_in_sums(slices.left)
    right = locate_in_sums(slices.right)

    def sum_by_disc(row_integral: FloatArray) -> FloatArray:
        return np.bincount(slices.disc, row_integral * slices.thickness, len(discs.x))

    def integrate_layer(sums: FloatArray) -> FloatArray:
        return sum_by_disc(_interpolate_sums(sums, *right) - _interpolate_sums(sums, *left))

    area = sum_by_disc(slices.right - slices.left)
    means = []
    for layer in layer_sums:
        valid_area = area if layer.valid_counts is None else integrate_layer(layer.valid_counts)
        means.append(divide_or_nan(integrate_layer(layer.values), valid_area))
    return np.array(means)


def _interpolate_sums(sums: FloatArray, index: IntArray, fraction: FloatArray) -> FloatArray:
    previous_sum = sums[index]
    return previous_sum + fraction * (sums[1:][index] - previous_sum)


def _slice_discs(discs: Discs, window: Window) -> _Slices:
    x = discs.x - window.left
    y = discs.y - window.top

    # The boundaries between slices, which include every row boundary.
    slices_per_row = np.ceil(_MIN_SLICES_PER_DISC / (2 * discs.half_height))
    first_boundary = np.floor(np.maximum(y - discs.half_height, 0) * slices_per_row)
    last_boundary = np.ceil(np.minimum(y + discs.half_height, window.height) * slices_per_row)
    disc, boundary_offset = expand_counts((last_boundary - first_boundary).astype(np.intp) + 1)
    boundary_y = (first_boundary[disc] + boundary_offset) / slices_per_row[disc]

    # On the unit circle, the area up to height h is h √(1 - h²) + arcsin h, plus a constant.
    unit_y = np.clip((boundary_y - y[disc]) / discs.half_height[disc], -1, 1)
    unit_area = unit_y * np.sqrt(1 - unit_y**2) + np.arcsin(unit_y)

    # A slice lies between consecutive boundaries. One between two discs gets zero thickness.
    thickness = np.diff(unit_y) * (boundary_offset[1:] > 0)
    disc = disc[:-1]
    half_width = discs.half_width[disc] * np.diff(unit_area) / np.maximum(2 * thickness, 1e-300) * (thickness > 1e-9)
    center_x = x[disc] + discs.shear[disc] * (unit_y[:-1] + thickness / 2)
    return _Slices(
        disc=disc,
        row=np.minimum((boundary_y[:-1] + 1e-9).astype(np.intp), window.height - 1),
        left=np.clip(center_x - half_width, 0, window.width),
        right=np.clip(center_x + half_width, 0, window.width),
        thickness=thickness,
    )
