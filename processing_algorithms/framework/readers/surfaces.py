"""A raster's decoded values as a function of longitude and latitude."""

from collections.abc import Callable

import numpy as np
from osgeo import gdal

from ....core.arrays import FloatArray, divide_or_nan
from ....core.geo.geodesy import compute_geodesic_km
from ....core.geo.zonal import read_cell_values
from ..crs import create_lonlat_crs, reproject_points
from .rasters import Raster

_CORNER_OFFSETS = np.array([[0, 0], [1, 0], [0, 1], [1, 1]])


def compute_cell_km(raster: Raster) -> float:
    """Return the longer side of the central cell of ``raster``, on the ellipsoid."""
    corners = np.array(raster.size) // 2 + _CORNER_OFFSETS[:3]
    xy = np.array([gdal.ApplyGeoTransform(raster.grid.geotransform, *corner) for corner in corners.tolist()])
    lonlat = reproject_points(xy, raster.crs, create_lonlat_crs(), raster.context)
    return float(compute_geodesic_km(lonlat[[0, 0]], lonlat[1:]).max())


def read_nearest(raster: Raster, decode: Callable[[FloatArray], FloatArray], lonlat: FloatArray) -> FloatArray:
    """Return the cell of ``raster`` at each of ``lonlat``, converted by ``decode``; NaN for nodata."""
    return decode(read_cell_values(raster.to_cell_coordinates(lonlat), raster.size, raster.read_window))


def read_bilinear(raster: Raster, decode: Callable[[FloatArray], FloatArray], lonlat: FloatArray) -> FloatArray:
    """Return the interpolation at ``lonlat`` of the valid cells of ``raster``, each first converted by ``decode``."""
    cell_xy = np.nan_to_num(raster.to_cell_coordinates(lonlat), nan=-2, posinf=-2, neginf=-2) - 0.5
    corners = np.floor(cell_xy) + _CORNER_OFFSETS[:, None]
    weight = (1 - np.abs(corners - cell_xy)).prod(axis=2)
    stored = read_cell_values(corners.reshape(-1, 2) + 0.5, raster.size, raster.read_window)
    values = decode(stored).reshape(weight.shape)
    return divide_or_nan(np.nansum(values * weight, axis=0), (np.isfinite(values) * weight).sum(axis=0))
