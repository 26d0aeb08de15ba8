"""A landscape from its parameters, on the grid of the fuel raster."""

from dataclasses import replace

import numpy as np

from ...core.arrays import FloatArray, IntArray
from ...core.errors import InputError
from ...core.fire.fuel_models import get_fuel_names
from ...core.fire.landscape import Landscape
from ...core.geo.geodesy import compute_azimuth_and_distance
from ...core.i18n import tr
from ..framework.limits import check_limit
from ..framework.parameters.choices import BooleanParameter, EnumParameter
from ..framework.parameters.numbers import NumberParameter
from ..framework.readers.rasters import Raster
from ..framework.run_context import RunContext
from . import vegetation
from .canopy import CANOPY_COVER, CANOPY_HEIGHT, HEIGHT_UNIT
from .crown_fuel import CANOPY_BASE_HEIGHT, CANOPY_BULK_DENSITY
from .elevation import DEM, DEM_UNIT
from .fuel_beds import SURROGATE, read_surrogate
from .georeferenced_landscape import GeoreferencedLandscape, transform_to_lonlat
from .terrain import read_canopy, read_elevation_m
from .weather import MOISTURE, WIND_FROM_DEG, WIND_KMH, WIND_MPH

MAX_CELL_COUNT = 30_000_000
_MAX_DISTORTION = 0.05
_FUEL_FILL_VALUES = (0, 255, -128, 9999, -9999, 32767, -32768, 65535)

FUEL = replace(
    vegetation.FUEL,
    help=tr(
        "Anderson's 13 or Scott and Burgan's 40 fuel codes, as in LANDFIRE or from 'Classify vegetation'. Results "
        "come on its grid."
    ),
    optional=False,
)
MODEL = EnumParameter(
    "MODEL",
    tr("Fire model"),
    tr("rothermel is the operational standard. surrogate imitates our own physical model, and is experimental."),
    ("rothermel", "surrogate"),
    advanced=True,
)
WIND_LIMIT = BooleanParameter(
    "WIND_LIMIT",
    tr("Apply Rothermel's wind limit"),
    tr("It caps the wind's effect in sparse or damp fuel, and can cut the rate a hundredfold. Off, as in Behave."),
    False,
    advanced=True,
)
SURFACE_ONLY = BooleanParameter(
    "SURFACE_ONLY",
    tr("Surface fire only"),
    tr(
        "For comparison with Behave: no crown fire, minimum rate in dry wind, spread in developed land, embers or "
        "ensemble. It is far too slow for a wind-driven fire."
    ),
    False,
    advanced=True,
)
GAP_FUEL = NumberParameter(
    "GAP_FUEL",
    tr("Fuel model where there is no data"),
    tr("A hole in the data is not a firebreak, so fire crosses it as grass (102). Use 98 if the holes are water."),
    102,
    1,
    204,
    advanced=True,
)
LANDSCAPE_PARAMETERS = (
    FUEL,
    DEM,
    CANOPY_COVER,
    CANOPY_HEIGHT,
    CANOPY_BASE_HEIGHT,
    CANOPY_BULK_DENSITY,
    WIND_KMH,
    WIND_MPH,
    WIND_FROM_DEG,
    MOISTURE,
    MODEL,
    SURFACE_ONLY,
    WIND_LIMIT,
    DEM_UNIT,
    HEIGHT_UNIT,
    SURROGATE,
)


def read_landscape(run: RunContext, nodata_fuel: int | None = None) -> GeoreferencedLandscape:
    """Return the landscape of ``LANDSCAPE_PARAMETERS``.

    :param nodata_fuel: the fuel model number of the cells without fuel data; by default, ``GAP_FUEL``.
    """
    if nodata_fuel is None:
        nodata_fuel = run[GAP_FUEL]
    if nodata_fuel not in get_fuel_names():
        raise GAP_FUEL.create_value_error(nodata_fuel, tr("a standard fuel model: 1 to 13, 91 to 99 or 101 to 204"))
    surrogate = read_surrogate(run, run[MODEL], "landscape")
    raster = vegetation.open_fuel(run, FUEL)
    width, height = raster.size
    check_limit(raster.title, width * height, MAX_CELL_COUNT, tr("cells"), tr("Clip it to the study area."))
    cell_axes_m = _compute_cell_axes_m(raster)
    fuel = _read_fuel(run, raster)
    is_nodata = fuel == 0
    fuel[is_nodata] = nodata_fuel
    elevation_m = read_elevation_m(run, raster, ~is_nodata) if run.has_value(DEM) else None
    canopy = read_canopy(run, raster, ~is_nodata, run[SURFACE_ONLY])
    landscape = Landscape(
        fuel,
        cell_axes_m,
        elevation_m,
        sheltered_adjustment=canopy.sheltered_adjustment,
        surrogate=surrogate,
        use_wind_limit=run[WIND_LIMIT],
        crown_fuel=canopy.crown_fuel,
        surface_only=run[SURFACE_ONLY],
    )
    return GeoreferencedLandscape(raster, landscape, is_nodata)


def _read_band(run: RunContext, raster: Raster) -> FloatArray:
    values = np.empty(raster.size[::-1], np.float32)
    for strip in run.progress.create_silent().iter_items(raster.list_strips()):
        values[strip.top : strip.top + strip.height] = raster.read_strip(strip)
    return values


def _read_fuel(run: RunContext, raster: Raster) -> IntArray:
    """Return the fuel model number of each cell of ``raster``, with 0 for nodata."""
    stored = _read_band(run, raster)
    fuel = vegetation.decode_fuel_models(stored)
    is_standard_code = np.isin(np.arange(256), list(get_fuel_names()))
    fuel[~is_standard_code[fuel]] = 0
    non_standard = stored[fuel != stored]
    unknown_codes = non_standard[~np.isnan(non_standard) & ~np.isin(non_standard, _FUEL_FILL_VALUES)]
    if len(unknown_codes):
        codes = ", ".join(f"{code:g}" for code in np.unique(unknown_codes)[:10])
        raise InputError(
            tr(
                "{title}: {count:,} cells hold codes that are no standard fuel model ({codes}). Reclassify them to 1 "
                "to 13, 91 to 99 or 101 to 204. Resample fuel only by nearest neighbour.",
                title=raster.title,
                count=len(unknown_codes),
                codes=codes,
            )
        )
    return fuel


def _compute_cell_axes_m(raster: Raster) -> FloatArray:
    """Return the geodesic (east, north) displacement of one column and of one row, at the center of ``raster``."""
    # The center, then the midpoints of the four edges.
    locations = np.array([[0.5, 0.5], [0, 0.5], [1, 0.5], [0.5, 0], [0.5, 1]]) * raster.size
    origins = transform_to_lonlat(raster, locations)
    # Finite differences over a tenth of a cell, so 1 km of difference is 1e4 m per cell.
    geodesics = [
        compute_azimuth_and_distance(origins, transform_to_lonlat(raster, locations + axis / 10)) for axis in np.eye(2)
    ]
    azimuth_deg, distance_km = np.stack(geodesics, axis=2)
    azimuth_rad = np.radians(azimuth_deg)
    axes_m = np.stack([np.sin(azimuth_rad), np.cos(azimuth_rad)], axis=2) * distance_km[..., None] * 1e4
    if not np.abs(axes_m - axes_m[0]).max() <= _MAX_DISTORTION * np.abs(axes_m[0]).max():  # also if it is NaN
        raise InputError(
            tr(
                "{title} covers so much that its cells differ in size or direction by more than "
                "{limit:.0%}, or its CRS is wrong. Clip it to the study area, or check its CRS.",
                title=raster.title,
                limit=_MAX_DISTORTION,
            )
        )
    return axes_m[0]
