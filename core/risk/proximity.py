"""The active fire factor."""

import numpy as np

from ..arrays import FloatArray, scale_min_max
from ..geo.geodesy import compute_great_circle_km
from ..geo.nearest import NearestTargets


def compute_proximity_factor(distance_km: FloatArray, decay_km: float) -> FloatArray:
    """Return exp(-``distance_km`` / ``decay_km``): 1 at the fire, and independent of the other assets.

    >>> compute_proximity_factor(np.array([0.0, 5.0]), decay_km=5).round(2)
    array([1.  , 0.37])
    """
    return np.exp(-distance_km / decay_km)


def compute_published_proximity_factor(nearest_fires: NearestTargets) -> FloatArray:
    """Return the paper's eq. 2 and 3 for ``nearest_fires``: 1 for the nearest asset, 0 for the farthest."""
    return 1 - scale_min_max(compute_great_circle_km(nearest_fires.start, nearest_fires.end))
