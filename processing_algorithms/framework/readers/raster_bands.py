"""Selection of the band that holds a quantity, such as the fuel model in a landscape file."""

import re
from dataclasses import KW_ONLY, dataclass, replace

from ....core.errors import InputError
from ....core.fire.fuel_codings import has_standard_codes
from ....core.i18n import tr
from ....core.risk.ndvi import is_within_range
from ..inference import Interpretation, choose_interpretation
from ..parameters.data_sources import RasterParameter
from ..parameters.numbers import NumberParameter
from ..parameters.parameter import Parameter
from ..run_context import RunContext
from ..writers.rasters import CONTENT_TAG
from .raster_sources import select_band
from .rasters import Raster

# FARSITE's and LANDFIRE's band order: elevation, slope, aspect, fuel, cover, then optional crown and ground fuels.
_LANDSCAPE_BAND_COUNTS = (5, 8, 9, 10)
_ASPECT_BAND = 3
_FUEL_BAND = 4


@dataclass(frozen=True)
class BandParameter(RasterParameter):
    """One band of a raster. Read it with ``open_band``.

    :param content: the quantity, as the content tag of the plugin's own rasters spells it.
    :param name_pattern: a regular expression for the words that name the quantity in a band description.
    :param landscape_band: its band number in a landscape file, or 0 if such files lack it.
    :param options: further parameters that state how to decode the band.
    """

    _: KW_ONLY
    content: str
    name_pattern: str
    landscape_band: int = 0
    options: tuple[Parameter, ...] = ()

    @property
    def band(self) -> NumberParameter[int]:
        """The ``NAME_BAND`` companion parameter."""
        label = tr("{label}: band number", label=self.label)
        help_text = tr("For a file with several bands. 0 selects it by its name, or by its order in a landscape file.")
        return NumberParameter(f"{self.name}_BAND", label, help_text, 0, 0, 1000, advanced=True)

    def get_companions(self) -> tuple[Parameter, ...]:
        return (self.band, *self.options)


def contains_word(text: str, pattern: str) -> bool:
    """Return whether the regular expression ``pattern`` matches in ``text`` with no letter on either side."""
    return bool(re.search(f"(?<![a-z])({pattern})(?![a-z])", text.lower()))


def open_band(run: RunContext, parameter: BandParameter, subdataset: str = "") -> Raster:
    """Return the band that holds the quantity of ``parameter``, whose value is in ``run``.

    :param subdataset: the end of the name of a subdataset of an HDF or netCDF file.
    """
    requested_band = run[parameter.band]
    raster = run.open_raster(parameter, subdataset, requested_band or 1)
    if requested_band or raster.dataset.RasterCount == 1:
        return raster
    named_bands = [
        number
        for number in range(1, raster.dataset.RasterCount + 1)
        if contains_word(raster.dataset.GetRasterBand(number).GetDescription(), parameter.name_pattern)
    ]
    band_numbers = named_bands or _find_landscape_bands(raster, parameter)
    if not band_numbers:
        raise InputError(
            tr(
                "{title} has {count} bands, like a colour picture, and none is named as {content}. Set {parameter}, "
                "or choose another raster.",
                title=raster.title,
                count=raster.dataset.RasterCount,
                content=parameter.content,
                parameter=parameter.band.name,
            )
        )
    candidates = [Interpretation(number, tr("band {number}", number=number)) for number in band_numbers]
    band_number = choose_interpretation(
        run.log,
        tr("{title}, band number", title=raster.title),
        parameter.band.name,
        declared=candidates[0] if len(named_bands) == 1 else None,
        plausible=candidates,
    )
    return select_band(raster, band_number)


def _find_landscape_bands(raster: Raster, parameter: BandParameter) -> list[int]:
    """Return the band number of ``parameter`` if the values of ``raster`` are those of a landscape file, else []."""
    band_count = raster.dataset.RasterCount
    if band_count not in _LANDSCAPE_BAND_COUNTS or not 0 < parameter.landscape_band <= band_count:
        return []
    is_fuel = has_standard_codes(replace(raster, band_number=_FUEL_BAND).sample_values)
    is_aspect = is_within_range(replace(raster, band_number=_ASPECT_BAND).sample_values, -1, 360)
    return [parameter.landscape_band] if is_fuel and is_aspect else []


def check_content(raster: Raster, expected: str) -> None:
    """Raise an ``InputError`` if the plugin wrote ``raster`` with a content tag other than ``expected``."""
    content = raster.dataset.GetMetadataItem(CONTENT_TAG) or expected
    if content != expected:
        raise InputError(
            tr(
                "{title} is a {content} raster. Choose the {expected} raster instead.",
                title=raster.title,
                content=content,
                expected=expected,
            )
        )
