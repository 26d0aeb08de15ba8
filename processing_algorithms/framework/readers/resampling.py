"""Bilinear resampling of decoded cells, so that no fill or flag value is interpolated into its neighbours."""

from collections.abc import Callable
from itertools import product

import numpy as np
from osgeo import gdal, gdal_array

from ....core.arrays import FloatArray
from ....core.geo.zonal import Window
from ....core.progress import Progress
from ..crs import create_lonlat_crs, reproject_points
from .rasters import Raster

_TILE_SIZE = 2048  # cells on a side, in the finer of the two grids
_EDGE_POINT_COUNT = 9


def resample_bilinear(
    source: Raster, target: Raster, decode: Callable[[FloatArray], FloatArray], progress: Progress
) -> FloatArray:
    """Return the decoded cells of ``source`` on the grid of ``target``, as float32 with NaN for nodata.

    :param decode: converts stored values to physical values, with NaN for fill. It runs before the interpolation.
    :param progress: is checked for cancellation.
    """
    width, height = target.size
    cells = np.full((height, width), np.nan, np.float32)
    if source.grid == target.grid:
        for strip in progress.iter_items(source.list_strips()):
            cells[strip.top : strip.top + strip.height] = decode(source.read_strip(strip))
        return cells
    center_cell = _project_window(source, target, Window(width // 2, height // 2, 1, 1))
    cell_ratio = float(np.ptp(center_cell, axis=0).max(initial=1)) if len(center_cell) else 1.0
    tile_size = max(int(_TILE_SIZE / cell_ratio), 1)
    for top, left in progress.iter_items(list(product(range(0, height, tile_size), range(0, width, tile_size)))):
        tile = Window(left, top, min(tile_size, width - left), min(tile_size, height - top))
        if window := _find_source_window(source, target, tile, margin=int(cell_ratio) + 2):
            decoded = decode(source.read_window(window))
            cells[top : top + tile.height, left : left + tile.width] = _warp_tile(decoded, source, window, target, tile)
    return cells


def _project_window(source: Raster, target: Raster, tile: Window) -> FloatArray:
    """Return the column and row in ``source`` of a lattice of points that spans ``tile`` of ``target``."""
    columns = np.linspace(tile.left, tile.left + tile.width, _EDGE_POINT_COUNT)
    rows = np.linspace(tile.top, tile.top + tile.height, _EDGE_POINT_COUNT)
    transform = target.grid.geotransform
    xy = np.array([gdal.ApplyGeoTransform(transform, column, row) for column, row in product(columns, rows)])
    points = source.to_cell_coordinates(reproject_points(xy, target.crs, create_lonlat_crs(), target.context))
    return points[np.isfinite(points).all(axis=1)]


def _find_source_window(source: Raster, target: Raster, tile: Window, margin: int) -> Window | None:
    """Return the window of ``source`` under ``tile``, plus ``margin`` cells; None if they do not overlap."""
    points = _project_window(source, target, tile)
    if not len(points):
        return None
    left, top = np.clip(points.min(axis=0) - margin, 0, source.size).astype(int).tolist()
    right, bottom = np.clip(points.max(axis=0) + margin, 0, source.size).astype(int).tolist()
    return Window(left, top, right - left, bottom - top) if right > left and bottom > top else None


def _warp_tile(cells: FloatArray, source: Raster, window: Window, target: Raster, tile: Window) -> FloatArray:
    result = np.full((tile.height, tile.width), np.nan, np.float32)
    # Without -novshift, GDAL converts the heights of a compound CRS to metres a second time.
    destination = _wrap_array(result, target, tile)
    source_dataset = _wrap_array(cells, source, window)
    if np.isnan(cells.min()):  # a nodata value selects GDAL's slower, masked kernel
        source_dataset.GetRasterBand(1).SetNoDataValue(np.nan)
    gdal.Warp(destination, source_dataset, options=["-novshift"], resampleAlg="bilinear")
    destination.FlushCache()
    return result


def _wrap_array(cells: FloatArray, raster: Raster, window: Window) -> gdal.Dataset:
    """Return a dataset that shares the memory of ``cells`` and is georeferenced as ``window`` of ``raster``."""
    transform = list(raster.grid.geotransform)
    transform[0], transform[3] = gdal.ApplyGeoTransform(transform, window.left, window.top)
    dataset = gdal_array.OpenArray(cells)
    dataset.SetGeoTransform(transform)
    dataset.SetProjection(raster.crs.toWkt())
    return dataset
