"""The terms of the burn rate that come from rasters: fuel fraction, greenness and relief."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...arrays import FloatArray
from ...geo.smoothing import SurfaceReader, compute_local_moments
from ...progress import SILENT, Progress

MAX_DEM_CELL_KM = 8.0
_MAX_FINE_DEM_CELL_KM = 2.0
_COVER_SIGMA_KM = 3.0
_FINE_RELIEF_SIGMA_KM = 1.0
_COARSE_RELIEF_SIGMA_KM = 3.0
_MAX_FINE_RELIEF_M = 100.0


@dataclass(frozen=True)
class Surface:
    """A raster's quantity as a function of location."""

    read_values: SurfaceReader
    cell_km: float  # the raster's resolution


@dataclass(frozen=True)
class LandSurfaces:
    """The optional rasters of the model."""

    elevation_m: Surface | None = None
    fuel: Sequence[Surface] = ()  # 1 for wildland fuel, else 0. The first that has data at a location counts.
    ndvi: Surface | None = None


def compute_land_terms(land: LandSurfaces, lonlat: FloatArray, progress: Progress = SILENT) -> dict[str, FloatArray]:
    """Return the terms that ``land`` gives at ``lonlat``, (n, 2) degrees; NaN where a raster has no data.

    "fuel" is the fraction of land with wildland fuel. "greenness" is the mean NDVI, and is computed only where "fuel"
    is unknown. "relief" is the standard deviation of elevation in m, or "coarse_relief" if the cells exceed 2 km.

    :param progress: is polled for cancellation.
    """

    def compute_moments(surface: Surface, locations: FloatArray, sigma_km: float) -> tuple[FloatArray, FloatArray]:
        return compute_local_moments(
            surface.read_values, surface.cell_km, locations, sigma_km, progress.create_silent()
        )

    terms = {}
    fuel = np.full(len(lonlat), np.nan)
    for surface in land.fuel:
        is_unknown = np.isnan(fuel)
        fuel[is_unknown] = compute_moments(surface, lonlat[is_unknown], _COVER_SIGMA_KM)[0]
        terms["fuel"] = fuel
    if land.ndvi:
        is_unknown = np.isnan(fuel)
        terms["greenness"] = np.full(len(lonlat), np.nan)
        ndvi = compute_moments(land.ndvi, lonlat[is_unknown], _COVER_SIGMA_KM)[0]
        terms["greenness"][is_unknown] = np.maximum(ndvi, 0)
    if land.elevation_m and land.elevation_m.cell_km <= _MAX_FINE_DEM_CELL_KM:
        relief_m = compute_moments(land.elevation_m, lonlat, _FINE_RELIEF_SIGMA_KM)[1]
        terms["relief"] = np.minimum(relief_m, _MAX_FINE_RELIEF_M)
    elif land.elevation_m:
        terms["coarse_relief"] = compute_moments(land.elevation_m, lonlat, _COARSE_RELIEF_SIGMA_KM)[1]
    return terms
