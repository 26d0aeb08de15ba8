"""A week of synthetic satellite detections in the sample area."""

import numpy as np

from ..arrays import AnyArray, FloatArray
from .study import Study

_FIRST_DAY = np.datetime64("2024-08-05")
_DAY_COUNT = 7
_FIRE_DAY_COUNT = 3


def create_detections(study: Study) -> tuple[FloatArray, dict[str, AnyArray]]:
    """Return the locations, (n, 2) km, and the FIRMS columns of the detections.

    The active fires of ``study`` burn on the last three days, and a gas flare is detected every night.
    """
    fires_km = study.detections_km
    distance_rank = np.argsort(np.argsort(np.linalg.norm(fires_km - fires_km[0], axis=1)))
    fire_day = _DAY_COUNT - _FIRE_DAY_COUNT + distance_rank * _FIRE_DAY_COUNT // len(fires_km)
    flare_day = np.arange(_DAY_COUNT)
    flare_km = study.substations_km[-1] + 0.4 + 0.1 * np.column_stack([np.cos(flare_day), np.sin(flare_day)])
    is_night = np.r_[distance_rank % 2 == 0, np.ones(_DAY_COUNT, bool)]
    columns = {
        "acq_date": np.datetime_as_string(_FIRST_DAY + np.r_[fire_day, flare_day]),
        "acq_time": np.where(is_night, "0930", "2100"),
        "frp": np.r_[6.0 + distance_rank * 7 % 40, 1.0 + flare_day % 3 / 2],
        "daynight": np.where(is_night, "N", "D"),
    }
    return np.vstack([fires_km, flare_km]), columns
