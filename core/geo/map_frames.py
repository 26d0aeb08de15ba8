"""The extent and scale of a map, and the geometry that is visible in it."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import shapely

from ..arrays import BoolArray, FloatArray, ObjectArray, find_first_occurrences
from .geodesy import EqualAreaPlane
from .geometry import Shapes, explode_parts

_MARGIN_FRACTION = 0.06
_MIN_EXTENT_KM = 1.0
_MARKER_SPACING_PIXELS = 2
_TOLERANCE_PIXELS = 0.4


@dataclass(frozen=True)
class MapFrame:
    """A north-up rectangle of ``plane``.

    :param center_km: its center in the plane.
    :param size_pixels: its width and height.
    :param km_per_pixel: its scale.
    """

    plane: EqualAreaPlane
    center_km: FloatArray
    size_pixels: tuple[int, int]
    km_per_pixel: float

    @classmethod
    def from_locations(cls, lonlat: FloatArray, width_pixels: int, height_range_pixels: tuple[int, int]) -> Self:
        """Return the frame with the largest scale that contains ``lonlat``, of shape (n, 2) in degrees.

        :param width_pixels: the frame's width.
        :param height_range_pixels: the minimum and maximum of its height, which follows the extent's aspect ratio.
        """
        plane = EqualAreaPlane.from_locations(lonlat)
        xy_km = plane.project(lonlat)
        extent_km = np.maximum(np.ptp(xy_km, axis=0), _MIN_EXTENT_KM)
        extent_km += 2 * _MARGIN_FRACTION * extent_km.max()
        height_pixels = int(np.clip(width_pixels * extent_km[1] / extent_km[0], *height_range_pixels))
        size_pixels = (width_pixels, height_pixels)
        center_km = (xy_km.min(axis=0) + xy_km.max(axis=0)) / 2
        return cls(plane, center_km, size_pixels, float((extent_km / size_pixels).max()))

    def limit_scale(self, min_km_per_pixel: float) -> Self:
        """Return this frame, zoomed out to ``min_km_per_pixel`` if it is zoomed in further."""
        return replace(self, km_per_pixel=max(self.km_per_pixel, min_km_per_pixel))

    @property
    def size_km(self) -> FloatArray:
        """The width and height."""
        return np.multiply(self.size_pixels, self.km_per_pixel)

    @property
    def bounds_km(self) -> tuple[float, float, float, float]:
        """The west, south, east and north edges in the plane."""
        west, south = self.center_km - self.size_km / 2
        east, north = self.center_km + self.size_km / 2
        return west, south, east, north

    @property
    def center_lonlat(self) -> FloatArray:
        """The center, in degrees."""
        return self.plane.unproject(self.center_km[None])[0]

    def create_outline(self) -> Shapes:
        """Return the frame's boundary as one line in degrees."""
        ring_km = shapely.segmentize(shapely.box(*self.bounds_km).exterior, self.size_km.max() / 8)
        return Shapes(np.array([shapely.LineString(self.plane.unproject(shapely.get_coordinates(ring_km)))]))

    def contains(self, lonlat: FloatArray) -> BoolArray:
        """Return whether each of ``lonlat``, of shape (n, 2) in degrees, is inside the frame."""
        return (np.abs(self.plane.project(lonlat) - self.center_km) <= self.size_km / 2).all(axis=1)

    def to_pixels(self, lonlat: FloatArray) -> FloatArray:
        """Return the pixels right of and below the top left corner of ``lonlat``, of shape (n, 2) in degrees."""
        offset_pixels = (self.plane.project(lonlat) - self.center_km) / self.km_per_pixel
        return np.divide(self.size_pixels, 2) + offset_pixels * (1, -1)

    def select_points(self, lonlat: FloatArray) -> FloatArray:
        """Return the plane coordinates of the visible ``lonlat``, without those that another marker would hide."""
        xy_km = self.plane.project(lonlat[self.contains(lonlat)])
        cells = np.round(xy_km / (_MARKER_SPACING_PIXELS * self.km_per_pixel))
        return xy_km[find_first_occurrences(cells)]

    def select_parts(self, parts: "MapParts") -> ObjectArray:
        """Return the visible ``parts`` in plane coordinates, with only one of those that lie within the same pixel."""
        corners_km = np.stack([self.plane.project(corner) for corner in parts.corners])
        min_km = corners_km.min(axis=0)
        max_km = corners_km.max(axis=0)
        half_size_km = (max_km - min_km) / 2
        center_km = min_km + half_size_km
        # Twice the half size, because the edges of a bounding box are curved in the plane.
        is_visible = (np.abs(center_km - self.center_km) <= self.size_km / 2 + 2 * half_size_km).all(axis=1)
        is_subpixel = (2 * half_size_km < self.km_per_pixel).all(axis=1)
        subpixel_rows = np.flatnonzero(is_visible & is_subpixel)
        pixels = np.round(center_km[subpixel_rows] / self.km_per_pixel)
        first_rows = find_first_occurrences(pixels)
        rows = np.concatenate([np.flatnonzero(is_visible & ~is_subpixel), subpixel_rows[first_rows]])
        projected = shapely.transform(parts.geometry[rows], self.plane.project)
        simplified = shapely.simplify(projected, _TOLERANCE_PIXELS * self.km_per_pixel, preserve_topology=False)
        is_single_part = shapely.get_type_id(simplified) == shapely.get_type_id(projected)
        return np.where(is_single_part & ~shapely.is_empty(simplified), simplified, projected)


@dataclass(frozen=True)
class MapParts:
    """Single lines or single polygons, in degrees.

    :param corners: the four corners of each one's bounding box, of shape (4, n, 2).
    """

    geometry: ObjectArray
    corners: FloatArray

    @classmethod
    def from_geometry(cls, geometry: ObjectArray, dimension: int) -> Self:
        """Return the parts of ``geometry`` that have ``dimension``: 1 for lines, 2 for polygons."""
        parts, _ = explode_parts(geometry)
        parts = parts[(shapely.get_dimensions(parts) == dimension) & ~shapely.is_empty(parts)]
        bounds = shapely.bounds(parts)
        return cls(parts, np.stack([bounds[:, columns] for columns in ([0, 1], [0, 3], [2, 1], [2, 3])]))


def list_vertices(shapes: Shapes) -> FloatArray:
    """Return every vertex of ``shapes``, of shape (n, 2) in degrees."""
    return shapes.data[shapes.has_geometry] if shapes.are_points else shapely.get_coordinates(shapes.data)


def round_scale_length(max_length: float) -> float:
    """Return the largest of 1, 2 or 5 times a power of ten that does not exceed ``max_length``.

    >>> round_scale_length(437), round_scale_length(0.09)
    (200.0, 0.05)
    """
    magnitude = 10.0 ** np.floor(np.log10(max_length))
    return float(max(digit * magnitude for digit in (1, 2, 5) if digit * magnitude <= max_length))
