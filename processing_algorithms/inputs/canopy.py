"""Canopy cover and height rasters: their bands, units and flag values."""

import numpy as np

from ...core.arrays import FloatArray
from ...core.errors import InputError
from ...core.i18n import tr
from ...core.risk.ndvi import Scaling
from ..framework.inference import Interpretation, choose_interpretation
from ..framework.parameters.choices import EnumParameter
from ..framework.readers.raster_bands import BandParameter, check_content, open_band
from ..framework.readers.rasters import Raster
from ..framework.run_context import RunContext
from . import heights
from .heights import DecodedBand

_MAX_HEIGHT_M = 100
_MAX_TYPICAL_HEIGHT_M = 90
_MAX_OUTLIER_FRACTION = 0.005
_MAX_FLAG_COUNT = 3
_HEIGHT_FLAGS = (101, 102, 103, 251, 252, 253, 254, 255)  # water, snow and nodata in global products
_COVER_FLAGS = (*_HEIGHT_FLAGS, 127, 200, 250)
_LANDFIRE_LOW_CLASSES_DM = (25, 30, 70, 75)
_LANDFIRE_CLASS_STEP_DM = 5
_COVER_UNITS = {"percent": Interpretation(0.01, "percent"), "fraction": Interpretation(1.0, "fraction")}

COVER_UNIT = EnumParameter(
    "COVER_UNIT",
    tr("Canopy cover unit"),
    tr("auto takes percent if any value is over 1, and stops if the only values are 0 and 1."),
    ("auto", *_COVER_UNITS),
    advanced=True,
)
HEIGHT_UNIT = EnumParameter(
    "HEIGHT_UNIT",
    tr("Canopy height unit"),
    tr("auto takes the file's unit, or else tells metres from LANDFIRE's decimetres. It stops if it cannot tell."),
    ("auto", *heights.METERS_PER_UNIT),
    advanced=True,
)
COVER_SCALING = heights.create_scaling_parameter("CANOPY_COVER", tr("Canopy cover scale and offset"))
HEIGHT_SCALING = heights.create_scaling_parameter("CANOPY_HEIGHT", tr("Canopy height scale and offset"))
CANOPY_COVER = BandParameter(
    "CANOPY_COVER",
    tr("Canopy cover"),
    tr("In percent or as a fraction. With height, it shelters fire from wind."),
    optional=True,
    content="canopy cover",  # not translated
    name_pattern="cc|canopy.?cover|tree.?cover|^cover",
    landscape_band=5,
    options=(COVER_UNIT, COVER_SCALING),
)
CANOPY_HEIGHT = BandParameter(
    "CANOPY_HEIGHT",
    tr("Canopy height"),
    tr("In metres, or LANDFIRE's metres × 10."),
    optional=True,
    content="canopy height",  # not translated
    name_pattern="chm?|(canopy|stand|tree).?(height|ht)|^height",
    landscape_band=6,
    options=(HEIGHT_SCALING,),
)


def open_canopy_cover(run: RunContext) -> DecodedBand:
    """Return the ``CANOPY_COVER`` band with its conversion to a fraction."""
    raster = open_band(run, CANOPY_COVER)
    check_content(raster, CANOPY_COVER.content)
    if (raster.band.GetMetadataItem("CANOPY_COV_UNIT_NAME") or "").startswith("Categories"):  # not translated
        raise InputError(tr("{title} holds cover categories 0 to 4. Export it in percent.", title=raster.title))
    scaling = heights.choose_scaling(run, raster, COVER_SCALING, (0, 100))
    sample = heights.get_valid_sample(raster)
    values = scaling.apply(sample.copy())
    if not np.isin(sample[values > 100], _COVER_FLAGS).all():
        raise InputError(
            tr("{title} has values over 100, so it is not cover in percent. Choose another raster.", title=raster.title)
        )
    values = values[(values > 0) & (values <= 100)]
    if not len(values) or values.max() > 1:
        units = ["percent"]
    else:
        units = ["fraction"] if values.min() < 1 else ["percent", "fraction"]
    factor = choose_interpretation(
        run.log,
        tr("{title}, unit", title=raster.title),
        COVER_UNIT.name,
        requested=_COVER_UNITS.get(run[COVER_UNIT]),
        declared=_COVER_UNITS.get((raster.band.GetMetadataItem("CANOPY_COV_UNIT_NAME") or "").lower()),
        plausible=[_COVER_UNITS[unit] for unit in units],
    )
    return DecodedBand(raster, Scaling(scaling.scale * factor, scaling.offset * factor), (0, 1.00001))


def open_canopy_height(run: RunContext) -> DecodedBand:
    """Return the ``CANOPY_HEIGHT`` band with its conversion to metres."""
    raster = open_band(run, CANOPY_HEIGHT)
    check_content(raster, CANOPY_HEIGHT.content)
    scaling = heights.choose_scaling(run, raster, HEIGHT_SCALING, (0, 10 * _MAX_HEIGHT_M))
    sample = heights.get_valid_sample(raster)
    sample = sample[sample > 0]
    unflagged = sample[~np.isin(sample, _HEIGHT_FLAGS)]
    # Among continuous values over 100, the flag values are ordinary heights.
    has_flags = (np.unique(unflagged[unflagged > _MAX_HEIGHT_M]) % _LANDFIRE_CLASS_STEP_DM == 0).all()
    values = scaling.apply(unflagged)
    declared_unit = heights.find_declared_unit(raster)
    if declared_unit and len(values) and np.median(values) * heights.METERS_PER_UNIT[declared_unit] > _MAX_HEIGHT_M:
        declared_unit = None
    plausible_units = _infer_height_units(raster, values)
    scaling = heights.choose_height_scaling(run, raster, HEIGHT_UNIT, scaling, declared_unit, plausible_units)
    return DecodedBand(raster, scaling, (0, _MAX_HEIGHT_M), _HEIGHT_FLAGS if has_flags else ())


def _infer_height_units(raster: Raster, values: FloatArray) -> list[str]:
    """Return the units that are plausible for ``values``, a sample of the positive heights of ``raster``."""
    distinct_values = np.unique(values)
    low_values = distinct_values[distinct_values <= _MAX_TYPICAL_HEIGHT_M]
    high_value_count = len(distinct_values) - len(low_values)
    has_landfire_classes = np.isin(low_values, _LANDFIRE_LOW_CLASSES_DM).all()
    is_classified = (distinct_values % _LANDFIRE_CLASS_STEP_DM == 0).all()
    if high_value_count and is_classified and (has_landfire_classes or high_value_count > _MAX_FLAG_COUNT):
        return ["decimetres"] if distinct_values[-1] <= 10 * _MAX_HEIGHT_M else ["decimetres", "centimetres"]
    if np.count_nonzero(values > _MAX_TYPICAL_HEIGHT_M) > _MAX_OUTLIER_FRACTION * len(values):
        return ["metres", "feet", "decimetres"] if high_value_count <= _MAX_FLAG_COUNT else ["feet", "decimetres"]
    if len(values) and has_landfire_classes and (low_values[-1] >= 70 or raster.dataset.RasterCount > 1):
        return ["metres", "decimetres"]
    return ["metres", "feet"] if len(values) and heights.suggests_feet(raster) else ["metres"]
