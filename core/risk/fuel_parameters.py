"""Physical parameters of the fuel models that vegetation classes map to."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray, IntArray
from ..fire.behavior.rothermel import KG_M2_PER_LB_FT2, compute_fuel_bed
from ..fire.fuel_models import get_fuel_models
from ..units import METERS_PER_FOOT
from .vegetation import REFERENCE_MOISTURE


@dataclass(frozen=True)
class FuelParameters:
    """Fuel bed parameters in SI units. Each has shape (model_count,), and is 0 for a non-burnable model.

    :param load_kg_m2: the total load of all size classes.
    :param depth_m: the fuel bed depth.
    :param sav_per_m: the characteristic surface-area-to-volume ratio at the reference fuel moisture.
    :param packing_ratio: the fraction of the bed's volume that fuel occupies.
    """

    load_kg_m2: FloatArray
    depth_m: FloatArray
    sav_per_m: FloatArray
    packing_ratio: FloatArray


def compute_fuel_parameters(model_numbers: IntArray) -> FuelParameters:
    """Return the parameters of the standard fuel models ``model_numbers``, of shape (model_count,).

    >>> compute_fuel_parameters(np.array([98, 102])).depth_m.tolist()
    [0.0, 0.3048]
    """
    parameters = FuelParameters(*np.zeros((4, len(model_numbers))))
    for index, model_number in enumerate(model_numbers.tolist()):
        model = get_fuel_models().get(model_number)
        if model is None:
            continue
        parameters.load_kg_m2[index] = sum(model.load_lb_ft2) * KG_M2_PER_LB_FT2
        parameters.depth_m[index] = model.depth_ft * METERS_PER_FOOT
        parameters.sav_per_m[index] = compute_fuel_bed(model, REFERENCE_MOISTURE).sav_per_ft / METERS_PER_FOOT
        parameters.packing_ratio[index] = model.packing_ratio
    return parameters
