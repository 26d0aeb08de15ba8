"""NDVI from red and near infrared, and the scalings of the values stored in such rasters."""

from dataclasses import dataclass

import numpy as np

from ..arrays import AnyArray, FloatArray

MODIS_FILL = -3000
_COMMON_FILL = -9999
_MAX_FILL_VALUE_COUNT = 3
_MAX_OUTLIER_FRACTION = 0.005


@dataclass(frozen=True)
class Scaling:
    """The conversion value = stored value × ``scale`` + ``offset``."""

    scale: float = 1.0
    offset: float = 0.0
    fill: float | None = None  # the stored value for nodata
    max_stored: float | None = None  # larger stored values are flags

    def apply(self, stored: FloatArray) -> FloatArray:
        """Return ``stored``, converted in place, with NaN for fill values and flags."""
        if self.fill is not None:
            stored[stored == self.fill] = np.nan
        if self.max_stored is not None:
            stored[stored > self.max_stored] = np.nan
        if (self.scale, self.offset) != (1, 0):
            stored *= self.scale
            stored += self.offset
        return stored


TIMES_10000 = Scaling(1e-4, fill=MODIS_FILL)
NDVI_SCALINGS = {
    "plain": Scaling(),
    "times10000": TIMES_10000,
    "times1000": Scaling(1e-3),
    "times100": Scaling(1e-2),
    "copernicus": Scaling(0.004, -0.08, max_stored=250),
}
PRODUCTS = {
    "reflectance": Scaling(),  # at any scale, so long as there is no offset
    "landsat": Scaling(2.75e-5, -0.2, fill=0),  # Collection 2 Level 2
    "sentinel2": Scaling(1e-4, -0.1, fill=0),  # Level 2A from processing baseline 04.00
    "modis": Scaling(1e-4, fill=-28672),
    "landsat_level1": Scaling(2e-5, -0.1, fill=0),  # Landsat 8 and 9; the sun elevation cancels in NDVI
}


def compute_ndvi(red: FloatArray, near_infrared: FloatArray) -> FloatArray:
    """Return the NDVI of the reflectances ``red`` and ``near_infrared``; NaN where their signs make it invalid.

    >>> landsat = PRODUCTS["landsat"]
    >>> compute_ndvi(landsat.apply(np.array([9091.0])), landsat.apply(np.array([18182.0]))).round(3)
    array([0.714])
    """
    total = near_infrared + red
    index = near_infrared - red
    with np.errstate(divide="ignore", invalid="ignore"):
        index /= total
    index[(total <= 0) | (np.abs(index) > 1)] = np.nan
    return index


def decode_ndvi(stored: FloatArray, scaling: Scaling) -> FloatArray:
    """Return ``stored``, converted in place to NDVI by ``scaling``; NaN for fill values, whether declared or not."""
    if scaling.scale != 1:
        stored[stored == _COMMON_FILL] = np.nan  # at a scale of 0.0001 it would be read as water
    index = scaling.apply(stored)
    index[np.abs(index) > 1.00001] = np.nan
    return index


def is_within_range(stored: AnyArray, minimum: float, maximum: float) -> bool:
    """Return whether ``stored`` lies from ``minimum`` to ``maximum``, except for fill values and rare outliers."""
    is_inside = (stored >= minimum) & (stored <= maximum)
    _, outside_counts = np.unique(stored[~is_inside], return_counts=True)
    # The most frequent values outside the range are taken as fill values.
    outlier_count = np.sort(outside_counts)[:-_MAX_FILL_VALUE_COUNT].sum()
    return bool(is_inside.any() and outlier_count < _MAX_OUTLIER_FRACTION * is_inside.sum())


def is_unscaled_index(stored: AnyArray) -> bool:
    """Return whether the sample ``stored`` holds fractions from -1 to 1, apart from fill."""
    in_range = stored[np.abs(stored) <= 1]
    return is_within_range(stored, -1, 1) and bool((in_range != in_range.round()).any())


def infer_ndvi_scalings(stored: AnyArray, named_ndvi: bool) -> list[str]:
    """Return the keys of ``NDVI_SCALINGS`` that are plausible for the sample ``stored``.

    :param named_ndvi: whether the raster's name says NDVI. If not, values that could be elevation give an empty list.
    """
    if is_unscaled_index(stored):
        return ["plain"]
    valid = stored[(np.abs(stored) <= 10000) & (stored != _COMMON_FILL)]
    if not is_within_range(stored, -10000, 10000) or not len(valid) or valid.max() <= 255:
        return []
    is_integer = (valid == valid.round()).all()
    exceeds_elevation = np.percentile(valid, 95) > 6000
    if not (named_ndvi or (is_integer and (exceeds_elevation or MODIS_FILL in valid))):
        return []
    is_over_1000 = (valid > 1000) & (valid != -_COMMON_FILL)
    return ["times10000"] if is_over_1000.mean() > _MAX_OUTLIER_FRACTION else ["times1000", "times10000"]


def infer_products(red: AnyArray) -> list[str]:
    """Return the keys of ``PRODUCTS`` that are plausible for ``red``, a sample of a red band.

    Offsets show as a minimum: 5,000 in Landsat Level 1, 7,273 in Level 2 and 1,000 in recent Sentinel-2.
    """
    positive = red[red > 0]
    minimum = np.percentile(positive, 1) if len(positive) else 0
    if minimum > 5000:
        return ["landsat", "landsat_level1"]
    return ["reflectance"] if minimum < 850 else ["sentinel2", "reflectance"]
