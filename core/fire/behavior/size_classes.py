"""The size classes of a fuel model and their weighting by surface area, as in Andrews (2018, RMRS-GTR-371)."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ...arrays import BoolArray, FloatArray
from ...weather.fuel_moisture import FuelMoisture
from ..fuel_models import FuelModel

MIN_DIVISOR = 1e-20  # replaces a divisor of 0
# The classes are 1 h, 10 h, 100 h, herbaceous, woody and cured herbaceous.
IS_LIVE_CLASS = np.array([False, False, False, True, True, False])
_HERB_INDEX = 3
_CURING_TRANSFER = (0, 0, 0, -1, 0, 1)  # curing moves load from the herbaceous class to the cured one
_SIZE_BIN_EDGES_PER_FT = (16, 48, 96, 192, 1200)


@dataclass(frozen=True)
class SizeClasses:
    """Fuel size classes. The last axis of each array is the class; any other is that of the moisture input."""

    load_lb_ft2: FloatArray
    sav_per_ft: FloatArray  # surface-area-to-volume ratio
    moisture: FloatArray  # fraction of dry mass

    def __getitem__(self, mask: BoolArray) -> Self:
        return type(self)(self.load_lb_ft2[..., mask], self.sav_per_ft[mask], self.moisture[..., mask])

    @property
    def area_weights(self) -> FloatArray:
        """The weighting factor f: each class's fraction of the total surface area (Rothermel 1972)."""
        area = self.sav_per_ft * self.load_lb_ft2
        return area / np.maximum(area.sum(axis=-1, keepdims=True), MIN_DIVISOR)

    @property
    def load_weights(self) -> FloatArray:
        """The weighting factor g: the sum of f over the classes in the same size bin (Albini 1976)."""
        size_bin = np.digitize(self.sav_per_ft, _SIZE_BIN_EDGES_PER_FT)
        return self.area_weights @ (size_bin == size_bin[:, None])

    def compute_weighted_mean(self, values: FloatArray) -> FloatArray:
        """Return the mean of ``values`` over the classes, weighted by surface area."""
        return (self.area_weights * values).sum(axis=-1)


def compute_cured_fraction(herb_moisture: FloatArray) -> FloatArray:
    """Return the cured fraction of the herbaceous load at ``herb_moisture``, a fraction of dry mass.

    This is Behave's rounding of the line from fully cured at 0.3 to green at 1.2.
    """
    return np.where(herb_moisture > 1.2, 0, np.minimum(1.333 - 1.11 * herb_moisture, 1))


def compute_size_classes(model: FuelModel, moisture: FuelMoisture) -> SizeClasses:
    """Return the six size classes of ``model`` at ``moisture``.

    The cured herbaceous class has the size of the herbaceous fuel and the moisture of the 1 h fuel.
    """
    class_moisture = np.stack(np.broadcast_arrays(*moisture, moisture.dead_1h), axis=-1)
    curable_lb_ft2 = model.load_lb_ft2[_HERB_INDEX] if model.is_dynamic else 0.0
    cured_lb_ft2 = curable_lb_ft2 * compute_cured_fraction(class_moisture[..., _HERB_INDEX, None])
    load_lb_ft2 = np.array([*model.load_lb_ft2, 0]) + cured_lb_ft2 * _CURING_TRANSFER
    # The table gives a ratio of 0 to a class without load, and the equations divide by it.
    sav_per_ft = np.maximum([*model.sav_per_ft, model.sav_per_ft[_HERB_INDEX]], 1)
    return SizeClasses(load_lb_ft2, sav_per_ft, class_moisture)
