"""The burn rate on a grid of longitude and latitude."""

from dataclasses import dataclass

import numpy as np
import shapely

from ...arrays import FloatArray
from ...geo.geodesy import wrap_degrees
from ...geo.geometry import Shapes
from ...progress import SILENT, Progress
from .land import LandSurfaces, compute_land_terms
from .model import CoefficientSet, predict_burn_rates
from .record import FireRecord, compute_history_terms

_CELL_DEG = 0.01
_MARGIN_DEG = 0.1
_MAX_CELL_COUNT = 2_000_000


@dataclass(frozen=True)
class RateGrid:
    """The burn rate at the center of each cell."""

    rate: FloatArray  # per year, of shape (height, width); NaN outside the record
    geotransform: tuple[float, ...]  # GDAL's, in degrees


def compute_rate_grid(
    assets: Shapes, record: FireRecord, land: LandSurfaces, model: list[CoefficientSet], progress: Progress = SILENT
) -> RateGrid:
    """Return the rate under ``model``, from ``record`` and ``land``, over the bounding box of ``assets``.

    Cells are 0.01°, or the smallest multiple of that which gives about 2 million cells at most.

    :param progress: receives progress and can cancel.
    """
    bounds = shapely.total_bounds(assets.geometry) + _MARGIN_DEG * np.array([-1, -1, 1, 1])
    cell_deg = _CELL_DEG * np.ceil(np.sqrt(np.prod(bounds[2:] - bounds[:2]) / _MAX_CELL_COUNT) / _CELL_DEG)
    west, south = np.floor(bounds[:2] / cell_deg)
    east, north = np.ceil(bounds[2:] / cell_deg)
    lon, lat = np.meshgrid((np.arange(west, east) + 0.5) * cell_deg, (np.arange(north, south, -1) - 0.5) * cell_deg)
    lonlat = np.column_stack([wrap_degrees(lon.ravel()), np.clip(lat.ravel(), -90, 90)])
    terms = compute_history_terms(record, lonlat, progress) | compute_land_terms(land, lonlat, progress)
    geotransform = np.array([west, 1, 0, north, 0, -1]) * cell_deg
    return RateGrid(predict_burn_rates(model, terms).rate.reshape(lon.shape), tuple(geotransform.tolist()))
