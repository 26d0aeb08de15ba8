"""The unit, scale and fill values of elevation and canopy height rasters."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...core.arrays import FloatArray
from ...core.errors import InputError
from ...core.i18n import tr
from ...core.planning.factors import FILL_VALUES
from ...core.risk.ndvi import Scaling, is_within_range
from ...core.units import METERS_PER_FOOT
from ..framework.inference import Interpretation, choose_interpretation
from ..framework.parameters.choices import EnumParameter
from ..framework.readers.raster_bands import contains_word
from ..framework.readers.rasters import Raster
from ..framework.run_context import RunContext

METERS_PER_UNIT = {"metres": 1.0, "feet": METERS_PER_FOOT, "decimetres": 0.1, "centimetres": 0.01, "decifeet": 0.03048}
_UNIT_PATTERNS = {  # in order of priority
    "decifeet": r"feet x 10",
    "decimetres": r"dm|decimet(er|re)s?|m(et(er|re)s)? ?[x*] ?10",
    "centimetres": r"cm|centimet(er|re)s?",
    "feet": r"(us)?ft(us)?|foot|feet",
    "metres": r"m|met(er|re)s?",
}
_MIN_FLOAT_FILL = 1e30
_UNIT_METADATA_KEYS = ("ELEVATION_UNIT_NAME", "CANOPY_HT_UNIT_NAME", "CBH_UNIT_NAME", "units")


@dataclass(frozen=True)
class DecodedBand:
    """A band and the conversion of its stored values.

    :param scaling: from stored to physical values.
    :param valid_range: the minimum and maximum physical value; any other is fill.
    :param flag_values: stored values that are fill although they may be within ``valid_range``.
    """

    raster: Raster
    scaling: Scaling
    valid_range: tuple[float, float]
    flag_values: tuple[float, ...] = ()

    def decode(self, stored: FloatArray) -> FloatArray:
        """Return the physical values of ``stored``, with NaN for fill and flags. It overwrites ``stored``."""
        minimum, maximum = self.valid_range
        for fill_value in (*FILL_VALUES, *self.flag_values):
            if minimum <= fill_value * self.scaling.scale + self.scaling.offset <= maximum:
                stored[stored == fill_value] = np.nan
        values = self.scaling.apply(stored)
        values[(values < minimum) | (values > maximum)] = np.nan
        return values


def create_scaling_parameter(raster_name: str, label: str) -> EnumParameter:
    """Return the parameter that states whether the declared scale and offset of ``raster_name`` apply."""
    help_text = tr("auto applies the file's scale and offset if its values agree. none ignores them.")
    return EnumParameter(f"{raster_name}_SCALING", label, help_text, ("auto", "declared", "none"), advanced=True)


def get_valid_sample(raster: Raster) -> FloatArray:
    """Return a sample of the stored values of ``raster``, without the common fill values."""
    is_fill = np.isin(raster.sample_values, np.array(FILL_VALUES, np.float32))
    sample = raster.sample_values[(np.abs(raster.sample_values) < _MIN_FLOAT_FILL) & ~is_fill]
    if not len(sample):
        raise InputError(tr("{title} has no data in any cell. Choose another raster.", title=raster.title))
    return sample


def choose_scaling(
    run: RunContext, raster: Raster, parameter: EnumParameter, value_range: tuple[float, float]
) -> Scaling:
    """Return the scale and offset to apply to ``raster``.

    A tool that unpacks a raster may leave the scale in its metadata, so it is trusted only for integer values.

    :param parameter: from ``create_scaling_parameter``.
    :param value_range: the minimum and maximum of plausible values after scaling.
    """
    scaling = Scaling(raster.band.GetScale() or 1, raster.band.GetOffset() or 0)
    if scaling == Scaling():
        return scaling
    label = tr("declared (scale {scale:g}, offset {offset:g})", scale=scaling.scale, offset=scaling.offset)
    candidates = {"declared": Interpretation(scaling, label), "none": Interpretation(Scaling(), "none")}
    sample = get_valid_sample(raster)
    plausible = [
        option for option in candidates.values() if is_within_range(option.value.apply(sample.copy()), *value_range)
    ]
    is_packed = (sample == sample.round()).all() and candidates["declared"] in plausible
    return choose_interpretation(
        run.log,
        tr("{title}, scaling", title=raster.title),
        parameter.name,
        requested=candidates.get(run[parameter]),
        declared=candidates["declared"] if is_packed else None,
        plausible=plausible,
    )


def find_declared_unit(raster: Raster) -> str | None:
    """Return the key of ``METERS_PER_UNIT`` that the band's metadata states, or None."""
    texts = [*(raster.band.GetMetadataItem(key) or "" for key in _UNIT_METADATA_KEYS), raster.band.GetUnitType()]
    crs = raster.dataset.GetSpatialRef()
    if crs and crs.IsCompound():
        texts.append(crs.GetAttrValue("VERT_CS|UNIT") or "")
    units = (unit for text in texts for unit, pattern in _UNIT_PATTERNS.items() if contains_word(text, pattern))
    return next(units, None)


def suggests_feet(raster: Raster) -> bool:
    """Return whether the horizontal unit or the name of ``raster`` is in feet."""
    is_named_feet = contains_word(raster.description_text, _UNIT_PATTERNS["feet"])
    return is_named_feet or raster.crs.mapUnits().name.startswith("Feet")  # not translated


def choose_height_scaling(
    run: RunContext,
    raster: Raster,
    parameter: EnumParameter,
    scaling: Scaling,
    declared: str | None,
    plausible: Sequence[str],
) -> Scaling:
    """Return the conversion from the stored values of ``raster`` to metres.

    :param parameter: the unit parameter.
    :param scaling: from ``choose_scaling``.
    :param declared: the unit in the metadata, if the values agree with it.
    :param plausible: the units that the values allow.
    """
    units = {unit: Interpretation(factor, unit) for unit, factor in METERS_PER_UNIT.items()}
    meters_per_unit = choose_interpretation(
        run.log,
        tr("{title}, vertical unit", title=raster.title),
        parameter.name,
        requested=units.get(run[parameter]),
        declared=units.get(declared or ""),
        plausible=[units[unit] for unit in plausible],
    )
    if math.isclose(scaling.scale, meters_per_unit, rel_tol=1e-4) and scaling.scale != 1:
        return scaling  # the scale and the unit state the same conversion
    return Scaling(scaling.scale * meters_per_unit, scaling.offset * meters_per_unit)
