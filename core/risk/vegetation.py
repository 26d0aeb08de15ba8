"""The vegetation factor: NDVI, its class, that class's fuel model, and that fuel's flame length."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..arrays import AnyArray, FloatArray, IntArray
from ..fire.behavior.rothermel import compute_fuel_bed, compute_head_fire, compute_wind_factor
from ..fire.fuel_models import NON_BURNABLE_NAMES, get_fuel_models
from ..weather.fuel_moisture import FuelMoisture

REFERENCE_MOISTURE = FuelMoisture(0.06, 0.07, 0.08, 0.6, 0.9)  # Scott and Burgan's scenario D2L2
REFERENCE_WIND_M_S = 2.2352  # 5 mph at midflame height
FULL_HAZARD_FLAME_M = 2.4384  # 8 ft, beyond which crews cannot attack a fire's head
_NDVI_TOLERANCE = 1e-6  # a scaled value such as 3500 × 0.0001 can round to just below a class limit


@dataclass(frozen=True)
class VegetationClass:
    """A range of NDVI, which ends where the next class starts, and the code of its fuel model."""

    name: str
    min_ndvi: float  # inclusive
    fuel_model: int


# No standard mapping exists, so this is the project's own. Cured grass has low NDVI, so 0.1 to 0.2 is burnable.
DEFAULT_CLASSES = (
    VegetationClass("water or snow", -1.0, 98),  # not translated
    VegetationClass("bare", 0.0, 99),
    VegetationClass("sparse or cured grass", 0.1, 101),  # not translated
    VegetationClass("grass", 0.2, 102),
    VegetationClass("grass and shrub", 0.35, 122),  # not translated
    VegetationClass("dense shrub", 0.5, 145),  # not translated
    VegetationClass("forest", 0.6, 165),
)
Classes = tuple[VegetationClass, ...]  # in ascending order of NDVI


def classify_ndvi(ndvi: FloatArray, classes: Classes) -> IntArray:
    """Return the number in ``classes``, from 1, of each ``ndvi``; 0 where it is NaN or below the first class.

    >>> classify_ndvi(np.array([0.1, 0.34, np.nan]), DEFAULT_CLASSES)
    array([3, 4, 0], dtype=uint8)
    """
    number = np.zeros(ndvi.shape, np.uint8)
    for vegetation_class in classes:  # faster than np.digitize
        number += (ndvi >= vegetation_class.min_ndvi - _NDVI_TOLERANCE).view(np.uint8)
    return number


def get_fuel_by_class(classes: Classes) -> IntArray:
    """Return the fuel model code by class number in ``classes``; 0 for class number 0."""
    return np.array([0, *(vegetation_class.fuel_model for vegetation_class in classes)], np.uint8)


@cache
def compute_reference_flame_m() -> FloatArray:
    """Return the flame length in the reference weather, by fuel code from 0 to 255; NaN for an undefined code."""
    flame_m = np.full(256, np.nan)
    flame_m[list(NON_BURNABLE_NAMES)] = 0
    for code, model in get_fuel_models().items():
        bed = compute_fuel_bed(model, REFERENCE_MOISTURE)
        flame_m[code] = compute_head_fire(bed, compute_wind_factor(bed, np.array(REFERENCE_WIND_M_S))).flame_length_m
    return flame_m


def compute_fuel_hazard(fuel: AnyArray) -> FloatArray:
    """Return the hazard, from 0 to 1, of each ``fuel`` code from 0 to 255; NaN for an undefined code.

    >>> compute_fuel_hazard(np.array([98, 102, 145, 0])).round(2)
    array([0.  , 0.57, 1.  ,  nan])
    """
    return np.minimum(compute_reference_flame_m() / FULL_HAZARD_FLAME_M, 1).take(fuel)
