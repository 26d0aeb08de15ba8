"""Canopy base height and canopy bulk density rasters: their bands and units."""

import numpy as np

from ...core.errors import InputError
from ...core.i18n import tr
from ...core.risk.ndvi import Scaling
from ..framework.inference import Interpretation, choose_interpretation
from ..framework.parameters.choices import EnumParameter
from ..framework.readers.raster_bands import BandParameter, check_content, open_band
from ..framework.run_context import RunContext
from . import heights
from .heights import DecodedBand

_MAX_BASE_HEIGHT_M = 100
_MAX_DENSITY_KG_M3 = 1
_KG_M3_PER_LB_FT3 = 16.0185
_DENSITY_UNITS = {
    "kg_m3": Interpretation(1.0, "kg_m3"),
    "kg_m3_x100": Interpretation(0.01, "kg_m3_x100"),
    "lb_ft3": Interpretation(_KG_M3_PER_LB_FT3, "lb_ft3"),
    "lb_ft3_x1000": Interpretation(_KG_M3_PER_LB_FT3 / 1000, "lb_ft3_x1000"),
}
_DENSITY_UNIT_BY_LCP_CODE = {"1": "kg_m3", "2": "lb_ft3", "3": "kg_m3_x100", "4": "lb_ft3_x1000"}

BASE_HEIGHT_UNIT = EnumParameter(
    "BASE_HEIGHT_UNIT",
    tr("Canopy base height unit"),
    tr("auto takes the file's unit, or else that of the canopy height if the values agree."),
    ("auto", *heights.METERS_PER_UNIT),
    advanced=True,
)
BULK_DENSITY_UNIT = EnumParameter(
    "BULK_DENSITY_UNIT",
    tr("Canopy bulk density unit"),
    tr("auto takes the file's unit, or else kg/m³ × 100 if values reach 1."),
    ("auto", *_DENSITY_UNITS),
    advanced=True,
)
BASE_HEIGHT_SCALING = heights.create_scaling_parameter("CANOPY_BASE_HEIGHT", tr("Canopy base height scale and offset"))
BULK_DENSITY_SCALING = heights.create_scaling_parameter(
    "CANOPY_BULK_DENSITY", tr("Canopy bulk density scale and offset")
)
CANOPY_BASE_HEIGHT = BandParameter(
    "CANOPY_BASE_HEIGHT",
    tr("Canopy base height"),
    tr("For crown fire. In metres, or LANDFIRE's metres × 10. Without it, 2 m is assumed."),
    optional=True,
    content="canopy base height",  # not translated
    name_pattern="cbh|base.?(height|ht)",
    landscape_band=7,
    options=(BASE_HEIGHT_UNIT, BASE_HEIGHT_SCALING),
)
CANOPY_BULK_DENSITY = BandParameter(
    "CANOPY_BULK_DENSITY",
    tr("Canopy bulk density"),
    tr("For crown fire. In kg/m³, or LANDFIRE's kg/m³ × 100. Without it, 0.1 kg/m³ is assumed."),
    optional=True,
    content="canopy bulk density",  # not translated
    name_pattern="cbd|bulk.?density",
    landscape_band=8,
    options=(BULK_DENSITY_UNIT, BULK_DENSITY_SCALING),
)


def open_base_height(run: RunContext, canopy_height: DecodedBand) -> DecodedBand:
    """Return the ``CANOPY_BASE_HEIGHT`` band with its conversion to metres.

    :param canopy_height: gives the default unit, since small base heights are plausible in any unit.
    """
    raster = open_band(run, CANOPY_BASE_HEIGHT)
    check_content(raster, CANOPY_BASE_HEIGHT.content)
    scaling = heights.choose_scaling(run, raster, BASE_HEIGHT_SCALING, (0, 10 * _MAX_BASE_HEIGHT_M))
    values = scaling.apply(heights.get_valid_sample(raster))
    height_scale = canopy_height.scaling.scale
    units = [unit for unit, factor in heights.METERS_PER_UNIT.items() if np.isclose(factor, height_scale)]
    if not units or scaling.scale != 1:
        units = ["metres"]
    elif units == ["decimetres"] and (values != values.round()).any():
        units = ["metres", "decimetres"]
    max_height_m = np.nanmax(canopy_height.decode(heights.get_valid_sample(canopy_height.raster)), initial=0)
    if np.quantile(values, 0.99) * heights.METERS_PER_UNIT[units[0]] > max_height_m > 0:  # above the tallest tree
        units = list(dict.fromkeys([*units, "feet", "decimetres"]))
    declared_unit = heights.find_declared_unit(raster)
    scaling = heights.choose_height_scaling(run, raster, BASE_HEIGHT_UNIT, scaling, declared_unit, units)
    return DecodedBand(raster, scaling, (0, _MAX_BASE_HEIGHT_M))


def open_bulk_density(run: RunContext) -> DecodedBand:
    """Return the ``CANOPY_BULK_DENSITY`` band with its conversion to kg/m3."""
    raster = open_band(run, CANOPY_BULK_DENSITY)
    check_content(raster, CANOPY_BULK_DENSITY.content)
    scaling = heights.choose_scaling(run, raster, BULK_DENSITY_SCALING, (0, 100 * _MAX_DENSITY_KG_M3))
    values = scaling.apply(heights.get_valid_sample(raster))
    max_value = float(np.quantile(values[values > 0], 0.99)) if (values > 0).any() else 0
    declared_unit = _DENSITY_UNIT_BY_LCP_CODE.get(raster.band.GetMetadataItem("CBD_UNIT") or "", "")
    factor = choose_interpretation(
        run.log,
        tr("{title}, unit", title=raster.title),
        BULK_DENSITY_UNIT.name,
        requested=_DENSITY_UNITS.get(run[BULK_DENSITY_UNIT]),
        declared=_DENSITY_UNITS.get(declared_unit),
        plausible=[_DENSITY_UNITS["kg_m3" if max_value < _MAX_DENSITY_KG_M3 else "kg_m3_x100"]],
    )
    if max_value * factor > _MAX_DENSITY_KG_M3:
        raise InputError(
            tr(
                "{title} has densities of {density:g} kg/m³, but at most 1 is expected. Set BULK_DENSITY_UNIT, or "
                "choose another raster.",
                title=raster.title,
                density=max_value * factor,
            )
        )
    return DecodedBand(raster, Scaling(scaling.scale * factor, scaling.offset * factor), (0, _MAX_DENSITY_KG_M3))
