"""Coordinates and distances on the WGS 84 ellipsoid. ``lonlat``, ``start`` and ``end`` are (n, 2) arrays of degrees."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from pyproj import Geod

from ..arrays import FloatArray
from ..units import METERS_PER_KM

WGS84 = Geod(ellps="WGS84")
MEAN_RADIUS_KM = 6371.0088
AUTHALIC_RADIUS_KM = 6371.0071809
KM_PER_DEGREE = MEAN_RADIUS_KM * np.pi / 180

_SEMI_MAJOR_AXIS_KM = WGS84.a / METERS_PER_KM
_E2 = WGS84.es  # the eccentricity squared
# Series between geodetic and authalic latitude (Snyder 1987, eq. 3-14 and 3-18), accurate to a few millimeters.
_TO_AUTHALIC = (-(_E2 / 3 + 31 * _E2**2 / 180 + 59 * _E2**3 / 560), 17 * _E2**2 / 360 + 61 * _E2**3 / 1260)
_FROM_AUTHALIC = (_E2 / 3 + 31 * _E2**2 / 180 + 517 * _E2**3 / 5040, 23 * _E2**2 / 360 + 251 * _E2**3 / 3780)


def to_unit_vectors(lonlat: FloatArray) -> FloatArray:
    """Return ``lonlat`` as (n, 3) points on the unit sphere, where chords sort as great-circle distances do."""
    lon, lat = np.radians(lonlat).T
    cos_lat = np.cos(lat)
    return np.column_stack([cos_lat * np.cos(lon), cos_lat * np.sin(lon), np.sin(lat)])


def compute_tangent_axes(lon: float, lat: float) -> FloatArray:
    """Return the unit vectors east, north and up at ``lon`` and ``lat`` degrees, as rows."""
    return to_unit_vectors(np.array([[lon + 90, 0], [lon, lat + 90], [lon, lat]]))


def convert_chord_to_arc_km(unit_chord: FloatArray) -> FloatArray:
    """Return the great-circle distance that corresponds to ``unit_chord``, a chord length on the unit sphere."""
    return 2 * MEAN_RADIUS_KM * np.arcsin(np.minimum(unit_chord / 2, 1))


def compute_great_circle_km(start: FloatArray, end: FloatArray) -> FloatArray:
    """Return the haversine distance from ``start`` to ``end``."""
    return convert_chord_to_arc_km(np.linalg.norm(to_unit_vectors(start) - to_unit_vectors(end), axis=1))


def compute_geodesic_km(start: FloatArray, end: FloatArray) -> FloatArray:
    """Return the length of the geodesic from ``start`` to ``end``.

    >>> compute_geodesic_km(np.array([[179.9, 0.0]]), np.array([[-179.9, 0.0]])).round(2)
    array([22.26])
    """
    _, distance_km = compute_azimuth_and_distance(start, end)
    return distance_km


def compute_azimuth_and_distance(start: FloatArray, end: FloatArray) -> tuple[FloatArray, FloatArray]:
    """Return the initial azimuth (degrees clockwise from north) and km of the geodesic from ``start`` to ``end``."""
    # Columns stay two-dimensional: pyproj would turn a one-element vector into a scalar.
    azimuth_deg, _, distance_m = WGS84.inv(start[:, :1], start[:, 1:], end[:, :1], end[:, 1:])
    return np.ravel(azimuth_deg), np.ravel(distance_m) / METERS_PER_KM


def compute_destination(start: FloatArray, azimuth_deg: FloatArray, distance_km: FloatArray) -> FloatArray:
    """Return the location ``distance_km`` along the geodesic that leaves ``start`` at ``azimuth_deg``."""
    lon, lat, _ = WGS84.fwd(start[:, :1], start[:, 1:], azimuth_deg[:, None], distance_km[:, None] * METERS_PER_KM)
    return np.column_stack([np.ravel(lon), np.ravel(lat)])


def to_xyz_km(lonlat: FloatArray) -> FloatArray:
    """Return ``lonlat`` as (n, 3) Earth-centered coordinates, which are continuous at the antimeridian and poles."""
    normal = to_unit_vectors(lonlat)
    prime_vertical_km = _SEMI_MAJOR_AXIS_KM / np.sqrt(1 - _E2 * normal[:, 2] ** 2)
    normal[:, 2] *= 1 - _E2
    return normal * prime_vertical_km[:, None]


def to_lonlat(xyz: FloatArray) -> FloatArray:
    """Return the location where the ray from the Earth's center through each of ``xyz``, (n, 3), meets the surface."""
    x, y, z = xyz.T
    return np.degrees(np.column_stack([np.arctan2(y, x), np.arctan2(z, (1 - _E2) * np.hypot(x, y))]))


def compute_degrees_per_km(lat_deg: FloatArray) -> tuple[FloatArray, FloatArray]:
    """Return the degrees of longitude per km east, and of latitude per km north, at ``lat_deg``."""
    lat = np.radians(lat_deg)
    eccentricity_term = 1 - _E2 * np.sin(lat) ** 2
    # The two principal radii of curvature.
    prime_vertical_km = _SEMI_MAJOR_AXIS_KM / np.sqrt(eccentricity_term)
    meridian_km = prime_vertical_km * (1 - _E2) / eccentricity_term
    return np.degrees(1 / (prime_vertical_km * np.cos(lat))), np.degrees(1 / meridian_km)


def wrap_degrees(lon: FloatArray, west: float = -180) -> FloatArray:
    """Return the longitudes ``lon`` wrapped to the 360 degrees east of ``west``."""
    return lon - 360 * np.floor((lon - west) / 360)


def to_cylindrical_km(lonlat: FloatArray) -> FloatArray:
    """Return ``lonlat`` in the cylindrical equal-area projection, which preserves area but not shape."""
    lon, lat = np.radians(_convert_latitude(lonlat, _TO_AUTHALIC)).T
    return AUTHALIC_RADIUS_KM * np.column_stack([lon, np.sin(lat)])


@dataclass(frozen=True)
class EqualAreaPlane:
    """The Lambert azimuthal equal-area projection of the ellipsoid, in km.

    It is implemented here because pyproj's projections crash QGIS inside an algorithm.
    """

    axes: FloatArray  # rows: east, north and up at the center
    center_lon: float  # degrees

    @classmethod
    def from_locations(cls, lonlat: FloatArray) -> Self:
        """Return the projection centered on the mean of ``lonlat``."""
        # Whole degrees, so that rounding errors and row order cannot move the center.
        lon, lat = to_lonlat(to_unit_vectors(lonlat).mean(axis=0, keepdims=True))[0].round()
        return cls(compute_tangent_axes(lon, lat), lon)

    def project(self, lonlat: FloatArray) -> FloatArray:
        """Return ``lonlat`` as (n, 2) km east and north of the center."""
        local = to_unit_vectors(_convert_latitude(lonlat, _TO_AUTHALIC)) @ self.axes.T
        scale = np.sqrt(2 / np.maximum(1 + local[:, 2:], 1e-12))
        return AUTHALIC_RADIUS_KM * local[:, :2] * scale

    def unproject(self, xy_km: FloatArray) -> FloatArray:
        """Return ``xy_km`` as degrees. Longitudes are within 180 degrees of the center, so shapes stay contiguous."""
        xy = xy_km / AUTHALIC_RADIUS_KM
        squared_radius = np.minimum((xy**2).sum(axis=1, keepdims=True), 4)
        local = np.hstack([xy * np.sqrt(1 - squared_radius / 4), 1 - squared_radius / 2])
        x, y, z = (local @ self.axes).T
        lon = wrap_degrees(np.degrees(np.arctan2(y, x)), self.center_lon - 180)
        lat = np.degrees(np.arctan2(z, np.hypot(x, y)))
        return _convert_latitude(np.column_stack([lon, lat]), _FROM_AUTHALIC)


def _convert_latitude(lonlat: FloatArray, coefficients: tuple[float, float]) -> FloatArray:
    lat = np.radians(lonlat[:, 1])
    correction = coefficients[0] * np.sin(2 * lat) + coefficients[1] * np.sin(4 * lat)
    return np.column_stack([lonlat[:, 0], np.degrees(lat + correction)])
