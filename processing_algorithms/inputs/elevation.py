"""The reader of elevation rasters."""

from itertools import islice

import numpy as np

from ...core.arrays import FloatArray
from ...core.errors import InputError
from ...core.i18n import tr
from ...core.planning.factors import mask_fill_values
from ...core.risk.ndvi import is_within_range
from ..framework.parameters.choices import EnumParameter
from ..framework.readers.raster_bands import BandParameter, check_content, contains_word, open_band
from ..framework.readers.rasters import Raster
from ..framework.run_context import RunContext
from .heights import (
    METERS_PER_UNIT,
    DecodedBand,
    choose_height_scaling,
    choose_scaling,
    create_scaling_parameter,
    find_declared_unit,
    get_valid_sample,
    suggests_feet,
)

_UNITS = ("metres", "feet", "decimetres", "centimetres")
_LAND_RANGE_M = (-500, 9000)
_RELIEF_RANGE_M = (-11_000, 9000)  # with bathymetry
_RELIEF_RANGE_FT = (-36_000, 30_000)
_FLAG_VALUES = (-999,)
_DERIVATIVE_PATTERN = "asp|aspect|slope|slp[dp]?|hillshade"
_ASPECT_WINDOW_COUNT = 12
_MIN_ASPECT_JUMP_DEG = 300
_MIN_ASPECT_JUMP_FRACTION = 0.001

DEM_SCALING = create_scaling_parameter("DEM", tr("Elevation scale and offset"))
DEM = BandParameter(
    "DEM",
    tr("Elevation"),
    tr("Gives slope and aspect. Without it the ground is level."),
    optional=True,
    content="elevation",  # not translated
    name_pattern="elev|elevation|dem|dtm",
    landscape_band=1,
    options=(DEM_SCALING,),
)
DEM_UNIT = EnumParameter(
    "DEM_UNIT",
    tr("Elevation unit"),
    tr("auto takes the file's unit, or else metres. It stops if the CRS, the name or the values suggest another."),
    ("auto", *_UNITS),
    advanced=True,
)


def open_elevation(run: RunContext, unit_parameter: EnumParameter = DEM_UNIT) -> DecodedBand:
    """Return the ``DEM`` band with its conversion to metres; ``unit_parameter`` states the vertical unit."""
    raster = open_band(run, DEM)
    scaling = choose_scaling(run, raster, DEM_SCALING, _RELIEF_RANGE_FT)
    sample = scaling.apply(get_valid_sample(raster))
    if run[unit_parameter] == "auto" and _is_other_quantity(raster, sample):
        raise InputError(
            tr(
                "{title} does not look like elevation, but like aspect, slope or an index: its values run from "
                "{low:.6g} to {high:.6g}. Choose a raster of heights or, if this is one, set {parameter}.",
                title=raster.title,
                low=sample.min(),
                high=sample.max(),
                parameter=unit_parameter.name,
            )
        )
    check_content(raster, DEM.content)
    possible_units = [unit for unit in _UNITS if is_within_range(sample * METERS_PER_UNIT[unit], *_RELIEF_RANGE_M)]
    plausible_units = possible_units
    if "metres" in possible_units:
        plausible_units = ["metres", "feet"] if suggests_feet(raster) else ["metres"]
    declared_unit = find_declared_unit(raster)
    if declared_unit not in possible_units:
        declared_unit = None
    scaling = choose_height_scaling(run, raster, unit_parameter, scaling, declared_unit, plausible_units)
    return DecodedBand(raster, scaling, _LAND_RANGE_M, _FLAG_VALUES)


def _is_other_quantity(raster: Raster, sample: FloatArray) -> bool:
    """Return whether ``raster``, whose values include ``sample``, is an index or a derivative of elevation."""
    if np.abs(sample).max() <= 1 and sample.min() < sample.max():
        return True
    if not is_within_range(sample, -1, 360):
        return False
    if contains_word(raster.description_text, _DERIVATIVE_PATTERN) and not contains_word(
        raster.description_text, DEM.name_pattern
    ):
        return True
    # Aspect wraps from 360 to 0 between adjacent cells on north-facing slopes.
    windows = [mask_fill_values(cells) for cells in islice(raster.iter_sample_windows(), _ASPECT_WINDOW_COUNT)]
    steps = np.concatenate([np.abs(np.diff(cells, axis=axis)).ravel() for cells in windows for axis in (0, 1)])
    jump_count = np.count_nonzero((steps > _MIN_ASPECT_JUMP_DEG) & (steps <= 361))
    return bool(sample.max() > 340 and jump_count > _MIN_ASPECT_JUMP_FRACTION * np.count_nonzero(~np.isnan(steps)))
