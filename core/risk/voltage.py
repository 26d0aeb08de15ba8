"""The voltage factor."""

import numpy as np

from ..arrays import FloatArray


def compute_voltage_factor(voltage_pu: FloatArray, min_pu: float, max_pu: float) -> FloatArray:
    """Return 0 where ``voltage_pu`` is nominal, rising to 1 at and beyond ``min_pu`` and ``max_pu``.

    This is the paper's eq. 7 as its text describes it. The printed equation is inverted.

    >>> compute_voltage_factor(np.array([1.0, 0.975, 1.2]), 0.95, 1.05).round(2)
    array([0. , 0.5, 1. ])
    """
    sag = (1 - voltage_pu) / (1 - min_pu)
    swell = (voltage_pu - 1) / (max_pu - 1)
    return np.minimum(np.maximum(sag, swell), 1)
