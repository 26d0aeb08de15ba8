"""Satellite fire detections."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from ..arrays import BoolArray, FloatArray, IntArray
from ..geo.geodesy import compute_degrees_per_km

VIIRS_PIXEL_KM = 0.375
_UNIT_SQUARE_CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2


@dataclass(frozen=True)
class Detections:
    """Fire pixels, with one array row per detection.

    :param lonlat: the pixel center in degrees, shape (n, 2).
    :param day: the acquisition time in days since 1970, UTC.
    :param power_mw: the fire radiative power; NaN if unknown.
    :param pixel_km: the pixel size along the scan (roughly east to west) and along the track, shape (n, 2).
    :param is_night: whether the overpass was at night.
    """

    lonlat: FloatArray
    day: FloatArray
    power_mw: FloatArray
    pixel_km: FloatArray
    is_night: BoolArray

    def __len__(self) -> int:
        return len(self.day)

    def __getitem__(self, rows: IntArray | BoolArray) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))


def compute_pixel_corners(lonlat: FloatArray, pixel_km: FloatArray) -> FloatArray:
    """Return the corners in degrees, shape (n, 4, 2), of north-aligned pixels.

    :param lonlat: the pixel centers in degrees, shape (n, 2).
    :param pixel_km: the pixel widths and heights, shape (n, 2).
    """
    size_deg = pixel_km * np.column_stack(compute_degrees_per_km(lonlat[:, 1]))
    return lonlat[:, None] + size_deg[:, None] * _UNIT_SQUARE_CORNERS
