"""Gaussian-weighted means of a surface around locations, on a fixed lattice of about 1 km.

The lattice depends neither on the locations nor on any CRS, so a location's result is independent of the others.
"""

from collections.abc import Callable

import numpy as np
import scipy

from ..arrays import FloatArray, divide_or_nan, split_indices_by_key
from ..progress import SILENT, Progress
from .geodesy import KM_PER_DEGREE, wrap_degrees

type SurfaceReader = Callable[[FloatArray], FloatArray]  # from (n, 2) degrees to n values; NaN for nodata

_KERNEL_RADIUS_SIGMAS = 3
_MIN_KERNEL_COVERAGE = 0.1  # the fraction of the kernel's weight that must have data
_MAX_SUBSAMPLES_PER_SIDE = 4
_CELLS_PER_DEGREE = round(KM_PER_DEGREE)


def compute_local_moments(
    read_surface: SurfaceReader, cell_km: float, lonlat: FloatArray, sigma_km: float, progress: Progress = SILENT
) -> tuple[FloatArray, FloatArray]:
    """Return the weighted mean and standard deviation of a surface around ``lonlat``; NaN where it has no data.

    :param read_surface: returns the surface's values at locations.
    :param cell_km: the surface's resolution. A finer one than 1 km is first averaged to 1 km, from up to 16 samples.
    :param lonlat: (n, 2) degrees.
    :param sigma_km: the standard deviation of the Gaussian kernel.
    :param progress: receives progress and can cancel.
    """
    subsample_count = int(np.clip(round(1 / cell_km), 1, _MAX_SUBSAMPLES_PER_SIDE))
    radius = int(np.ceil(_KERNEL_RADIUS_SIGMAS * sigma_km))
    tiles = np.floor(lonlat).astype(np.int64)
    moments = np.zeros((3, len(lonlat)))
    tile_keys = (tiles + 180) @ np.array([1, 1000])  # row by row, as rasters are stored
    for rows in progress.iter_items(split_indices_by_key(tile_keys)):
        tile = tiles[rows[0]]
        cells_per_degree = np.array([max(_CELLS_PER_DEGREE * np.cos(np.radians(tile[1] + 0.5)), 1), _CELLS_PER_DEGREE])
        cells = (lonlat[rows] - tile) * cells_per_degree
        first_cell = np.floor(cells.min(axis=0)) - radius
        shape = (np.floor(cells.max(axis=0)) + radius + 2 - first_cell).astype(int)
        origin = tile + first_cell / cells_per_degree
        values = _read_lattice(read_surface, origin, 1 / cells_per_degree, shape, subsample_count)
        known_values = np.nan_to_num(values)
        for power, layer in enumerate((np.isfinite(values).astype(float), known_values, known_values**2)):
            smoothed = scipy.ndimage.gaussian_filter(layer, sigma_km, mode="constant", truncate=radius / sigma_km)
            moments[power, rows] = scipy.ndimage.map_coordinates(smoothed, (cells - first_cell).T, order=1)
    coverage = np.where(moments[0] >= _MIN_KERNEL_COVERAGE, moments[0], np.nan)
    mean = moments[1] / coverage
    return mean, np.sqrt(np.maximum(moments[2] / coverage - mean**2, 0))


def _read_lattice(
    read_surface: SurfaceReader, origin: FloatArray, step: FloatArray, shape: FloatArray, subsample_count: int
) -> FloatArray:
    """Return the mean of the known subsamples of each lattice cell, indexed by column and then row."""
    column_count, row_count = shape.tolist()
    lon, lat = (
        origin[axis] + step[axis] * ((np.arange(count * subsample_count) + 0.5) / subsample_count - 0.5)
        for axis, count in enumerate((column_count, row_count))
    )
    lonlat = np.stack(np.meshgrid(wrap_degrees(lon), np.clip(lat, -90, 90), indexing="ij"), axis=-1)
    values = read_surface(lonlat.reshape(-1, 2)).reshape(column_count, subsample_count, row_count, subsample_count)
    return divide_or_nan(np.nansum(values, axis=(1, 3), dtype=float), np.isfinite(values).sum(axis=(1, 3)))
