"""Elevation and canopy: validated and resampled to the fuel raster's grid."""

from typing import NamedTuple

import numpy as np

from ...core.arrays import BoolArray, FloatArray
from ...core.errors import InputError
from ...core.fire.behavior.crown_fire import ASSUMED_BASE_HEIGHT_M, ASSUMED_BULK_DENSITY_KG_M3, CrownFuel
from ...core.fire.behavior.wind_adjustment import compute_sheltered_adjustment
from ...core.i18n import tr
from ..framework.readers.rasters import Raster
from ..framework.readers.resampling import resample_bilinear
from ..framework.run_context import RunContext
from .canopy import CANOPY_COVER, CANOPY_HEIGHT, open_canopy_cover, open_canopy_height
from .crown_fuel import CANOPY_BASE_HEIGHT, CANOPY_BULK_DENSITY, open_base_height, open_bulk_density
from .elevation import open_elevation
from .heights import DecodedBand

_ROW_BATCH_SIZE = 200


class Canopy(NamedTuple):
    """The canopy's terms of a ``Landscape``; None where there is no canopy, or no crown fire."""

    sheltered_adjustment: FloatArray | None = None
    crown_fuel: CrownFuel | None = None


def _resample_to_fuel(
    run: RunContext, band: DecodedBand, fuel_raster: Raster, has_fuel_data: BoolArray, fallback_text: str
) -> FloatArray:
    """Return ``band`` on the grid of ``fuel_raster``, with NaN for fill. ``fallback_text`` ends the nodata warning."""
    raster = band.raster
    values = resample_bilinear(raster, fuel_raster, band.decode, run.progress.create_silent())
    if np.isnan(values[has_fuel_data]).all():
        raise InputError(
            tr(
                "{title} and {raster} do not overlap. Choose rasters of one area, or check their CRSs.",
                title=raster.title,
                raster=fuel_raster.title,
            )
        )
    missing_fraction = np.count_nonzero(np.isnan(values) & has_fuel_data) / np.count_nonzero(has_fuel_data)
    if missing_fraction > 0:
        warning = tr(
            "{title} has no data for {percent:.3g} % of the fuel's cells.",
            title=raster.title,
            percent=100 * missing_fraction,
        )
        run.log.add_warning(f"{warning} {fallback_text}")
    return values


def read_elevation_m(run: RunContext, fuel_raster: Raster, has_fuel_data: BoolArray) -> FloatArray:
    """Return ``DEM`` on the grid of ``fuel_raster``; NaN for nodata, with a warning where ``has_fuel_data``."""
    return _resample_to_fuel(run, open_elevation(run), fuel_raster, has_fuel_data, tr("They are taken as level."))


def _fill_missing_heights(height_m: FloatArray, cover: FloatArray) -> None:
    """Set each NaN of ``height_m`` where ``cover`` is positive to the median height of the other covered cells."""
    is_missing = np.isnan(height_m) & (cover > 0)
    if is_missing.any():
        known_heights_m = height_m[(cover > 0) & ~is_missing]
        if len(known_heights_m):
            height_m[is_missing] = np.median(known_heights_m, overwrite_input=True)


def read_canopy(run: RunContext, fuel_raster: Raster, has_fuel_data: BoolArray, surface_only: bool) -> Canopy:
    """Return the canopy on the grid of ``fuel_raster``, and log what is assumed for each missing raster.

    :param has_fuel_data: the mask of the cells in which missing canopy data cause a warning.
    :param surface_only: whether to omit the crown fuel.
    """
    if not any(map(run.has_value, (CANOPY_COVER, CANOPY_HEIGHT, CANOPY_BASE_HEIGHT, CANOPY_BULK_DENSITY))):
        if not surface_only:
            run.log.add_note(
                tr(
                    "Without CANOPY_COVER and CANOPY_HEIGHT the ground is taken as open, so there is no crown fire. "
                    "In forest, a real fire can be much faster."
                )
            )
        return Canopy()
    if not (run.has_value(CANOPY_COVER) and run.has_value(CANOPY_HEIGHT)):
        raise InputError(tr("Shelter from the wind needs both CANOPY_COVER and CANOPY_HEIGHT. Give both, or neither."))
    cover = _resample_to_fuel(run, open_canopy_cover(run), fuel_raster, has_fuel_data, tr("They are taken as open."))
    substitution = tr("Where they have canopy cover, they take the median canopy height.")
    height_band = open_canopy_height(run)
    height_m = _resample_to_fuel(run, height_band, fuel_raster, has_fuel_data, substitution)
    _fill_missing_heights(height_m, cover)
    adjustment = np.empty_like(cover)
    for rows in run.progress.create_silent().iter_chunks(len(cover), _ROW_BATCH_SIZE):
        adjustment[rows] = compute_sheltered_adjustment(cover[rows], height_m[rows])
    if surface_only:
        return Canopy(adjustment)

    def read_crown_raster(band: DecodedBand | None, name: str, assumed: float, unit: str) -> FloatArray:
        if band is None:
            run.log.add_note(tr("Without {name}, {value:g} {unit} is assumed.", name=name, value=assumed, unit=unit))
            return np.full_like(cover, assumed)
        fallback_text = tr("They take {value:g} {unit}.", value=assumed, unit=unit)
        values = _resample_to_fuel(run, band, fuel_raster, has_fuel_data, fallback_text)
        return np.nan_to_num(values, copy=False, nan=assumed)

    base_band = open_base_height(run, height_band) if run.has_value(CANOPY_BASE_HEIGHT) else None
    base_height_m = read_crown_raster(base_band, CANOPY_BASE_HEIGHT.name, ASSUMED_BASE_HEIGHT_M, "m")
    density_band = open_bulk_density(run) if run.has_value(CANOPY_BULK_DENSITY) else None
    density_kg_m3 = read_crown_raster(density_band, CANOPY_BULK_DENSITY.name, ASSUMED_BULK_DENSITY_KG_M3, "kg/m³")
    return Canopy(adjustment, CrownFuel.from_canopy(cover, height_m, base_height_m, density_kg_m3))
