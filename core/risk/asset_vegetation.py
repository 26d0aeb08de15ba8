"""The vegetation of each asset, aggregated from sample points along it."""

from collections.abc import Mapping

import numpy as np

from ..arrays import FloatArray, IntArray, ObjectArray
from ..geo.sampling import Samples
from .vegetation import Classes, classify_ndvi


def compute_vegetation_factor(samples: Samples, ndvi_hazard: FloatArray, fuel_model_hazard: FloatArray) -> FloatArray:
    """Return each asset's mean hazard over its ``samples``, from 0 to 1; NaN if no sample has one.

    :param ndvi_hazard: the hazard derived from NDVI, of shape (sample_count,); NaN if unknown.
    :param fuel_model_hazard: the same from a fuel raster. It takes precedence wherever it is not NaN.
    """
    hazard = np.where(np.isnan(fuel_model_hazard), ndvi_hazard, fuel_model_hazard)
    return np.clip(samples.compute_mean(hazard), 0, 1)


def get_class_names(ndvi: FloatArray, classes: Classes) -> ObjectArray:
    """Return the name of the class in ``classes`` for each value of ``ndvi``; None for NaN or below every class."""
    name_by_number = np.array([None, *(vegetation_class.name for vegetation_class in classes)])
    return name_by_number[classify_ndvi(ndvi, classes)]


def find_dominant_names(samples: Samples, codes: IntArray, name_by_code: Mapping[int, str]) -> ObjectArray:
    """Return the name of the code with the largest fraction of each asset's ``samples``; None if there is none.

    :param codes: the fuel model or class number at each sample. In a tie, the lowest is chosen.
    :param name_by_code: the name of each known code.
    """
    names = np.full(samples.row_count, None)
    max_fraction = np.zeros(samples.row_count)
    for code in np.intersect1d(codes, list(name_by_code)):
        has_code = codes == code
        fraction = np.bincount(samples.row[has_code], samples.fraction[has_code], samples.row_count)
        names[fraction > max_fraction] = name_by_code[code]
        max_fraction = np.maximum(fraction, max_fraction)
    return names
