"""Geographic bounding boxes, which may cross the antimeridian."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import shapely

from ..arrays import BoolArray, FloatArray
from ..geo.geodesy import compute_degrees_per_km, wrap_degrees

_MAX_LATITUDE = 89.9  # a degree of longitude has zero length at the poles


@dataclass(frozen=True)
class BoundingBox:
    """A bounding box in degrees.

    :param west: from -180 to 180.
    :param east: at least ``west``; over 180 if the box crosses the antimeridian.
    """

    west: float
    south: float
    east: float
    north: float

    @classmethod
    def from_bounds(cls, west: float, south: float, east: float, north: float) -> Self:
        """Return the box that extends eastward from ``west`` to ``east``, and from ``south`` to ``north`` (degrees).

        >>> BoundingBox.from_bounds(170, -20, -170, -10)
        BoundingBox(west=170.0, south=-20.0, east=190.0, north=-10.0)
        """
        width = float(east - west if east >= west else (east - west) % 360)
        start = -180.0 if width >= 360 else float(wrap_degrees(np.array(west)))
        return cls(start, float(max(south, -90)), start + min(width, 360), float(min(north, 90)))

    @classmethod
    def from_points(cls, lonlat: FloatArray) -> Self:
        """Return the narrowest box that contains the points ``lonlat``, shape (n, 2), in degrees."""
        lon = np.unique(wrap_degrees(lonlat[:, 0]))
        # The box is the complement of the widest gap between consecutive longitudes.
        east_index = np.diff(lon, append=lon[0] + 360).argmax()
        west_index = (east_index + 1) % len(lon)
        return cls.from_bounds(lon[west_index], lonlat[:, 1].min(), lon[east_index], lonlat[:, 1].max())

    def add_margin(self, margin_km: float) -> Self:
        """Return the box enlarged by ``margin_km`` on each side.

        The bounds are rounded outward to 0.01 degrees, so that a request does not disclose an asset's location.
        """
        lat_margin_deg = margin_km * compute_degrees_per_km(np.array(0.0))[1]
        poleward_lat = min(max(abs(self.south), abs(self.north)) + lat_margin_deg, _MAX_LATITUDE)
        lon_margin_deg = margin_km * compute_degrees_per_km(np.array(poleward_lat))[0]
        margin_deg = np.array([lon_margin_deg, lat_margin_deg])
        west, south = np.floor(np.subtract([self.west, self.south], margin_deg) * 100) / 100
        east, north = np.ceil(np.add([self.east, self.north], margin_deg) * 100) / 100
        return self.from_bounds(west, south, east, north)

    def split_at_antimeridian(self) -> list["BoundingBox"]:
        """Return this box alone or, if it crosses the antimeridian, its part on each side."""
        if self.east <= 180:
            return [self]
        return [
            BoundingBox(self.west, self.south, 180, self.north),
            BoundingBox(-180, self.south, self.east - 360, self.north),
        ]

    def contains_points(self, lonlat: FloatArray) -> BoolArray:
        """Return whether each point of ``lonlat``, shape (n, 2), is inside the box or on its boundary."""
        lon = wrap_degrees(lonlat[:, 0], self.west)
        lat = lonlat[:, 1]
        return (lon <= self.east) & (lat >= self.south) & (lat <= self.north)

    def to_polygon(self) -> shapely.Geometry:
        """Return the box as a polygon, or as a multipolygon if it crosses the antimeridian."""
        parts = self.split_at_antimeridian()
        return shapely.union_all([shapely.box(part.west, part.south, part.east, part.north) for part in parts])

    def __str__(self) -> str:
        return ",".join(f"{round(bound, 5):.8g}" for bound in (self.west, self.south, self.east, self.north))
