"""The distance bands of a watch list, with their labels and colors."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ....core.arrays import FloatArray
from ....core.i18n import tr
from ...framework.styles import CATEGORICAL_COLORS, DANGER_COLORS, CategorizedStyle
from ...inputs.watch_list import SUSPECTED_STATIC_BAND


class Band(NamedTuple):
    """A category of listed assets."""

    value: str  # as stored in the field "band"
    label: str  # translated
    color: str


CLEARED = Band("cleared", tr("cleared"), CATEGORICAL_COLORS[2])
SUSPECTED_STATIC = Band(SUSPECTED_STATIC_BAND, tr("suspected static source"), "#666c73")


def create_distance_bands(bands_km: FloatArray) -> list[Band]:
    """Return a band for each upper limit in ``bands_km``. The first is the nearest and has the darkest color."""
    color_indices = np.linspace(len(DANGER_COLORS) - 1, 0, max(len(bands_km), 2)).round().astype(int)
    return [
        Band(f"{low:g} to {high:g} km", tr("{low:g} to {high:g} km", low=low, high=high), DANGER_COLORS[color_index])
        for (low, high), color_index in zip(pairwise([0, *bands_km]), color_indices, strict=False)
    ]


def list_bands_in_draw_order(distance_bands: list[Band]) -> list[Band]:
    """Return the cleared and suspected static bands, followed by ``distance_bands`` from farthest to nearest."""
    return [CLEARED, SUSPECTED_STATIC, *reversed(distance_bands)]


def create_band_style(distance_bands: list[Band]) -> CategorizedStyle:
    """Return the layer style of a watch list with ``distance_bands``."""
    bands = list_bands_in_draw_order(distance_bands)
    labels = {band.value: band.label for band in bands}
    return CategorizedStyle("band", {band.value: band.color for band in bands}, labels=labels)
