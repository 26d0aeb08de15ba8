"""Parameters that several groups take."""

from dataclasses import replace

from ....core.i18n import tr
from .data_sources import LayerParameter
from .numbers import NumberParameter

ASSETS = LayerParameter(
    "INPUT",
    tr("Assets"),
    tr("Substations, lines or areas: any layer, or a CSV or spreadsheet with longitude and latitude columns."),
)
ASSET_TABLE = replace(ASSETS, help=tr("Any layer or table of assets. It needs no geometry."), requires_geometry=False)
SEED = NumberParameter(
    "SEED", tr("Random seed"), tr("The same seed gives the same result."), 1, 0, 2**31 - 1, advanced=True
)
