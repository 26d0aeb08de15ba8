"""The sensor locations: their spacing, and the pairs with no other sensor between them."""

from __future__ import annotations  # scipy.spatial is imported on first use

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import scipy

from ..arrays import FloatArray, IntArray, find_unique_pairs, scatter_rows
from ..geo.geodesy import EqualAreaPlane, to_xyz_km
from ..parallel.thread_pool import THREAD_COUNT
from ..units import METERS_PER_KM

SUGGESTION_QUANTILE = 0.95
_SUGGESTION_STEP_M = 10
_MAX_SUGGESTION_LOCATIONS = 10_000
_GAP_TOLERANCE_M = 1e-3
_FRAME_CORNERS = np.array([[-1, -1], [-1, 1.1], [1.2, -1], [1, 1]])  # irregular, so not on one circle


class Gaps(NamedTuple):
    """Pairs of locations with no sensor between them. Each array has shape (gap_count,)."""

    from_location: IntArray
    to_location: IntArray
    length_m: FloatArray


@dataclass(frozen=True)
class Deployment:
    """All sensors of a study. Several sensors can have the same location."""

    lonlat: FloatArray  # (location_count, 2) unique locations, in degrees
    location: IntArray  # (sensor_count,) index in ``lonlat``
    feeder: IntArray  # (sensor_count,) feeder index; -1 if unknown

    @classmethod
    def from_sensors(cls, sensor_lonlat: FloatArray, feeder: IntArray) -> Self:
        """Return the deployment of sensors at ``sensor_lonlat``, (n, 2) degrees, on ``feeder``, -1 if unknown."""
        locations = find_unique_pairs(sensor_lonlat)
        return cls(locations.values, locations.inverse, feeder)

    @property
    def sensor_count(self) -> int:
        return len(self.location)

    @cached_property
    def xyz_m(self) -> FloatArray:
        """The geocentric coordinates of each location."""
        return to_xyz_km(self.lonlat) * METERS_PER_KM

    @cached_property
    def _tree(self) -> scipy.spatial.cKDTree:
        return scipy.spatial.cKDTree(self.xyz_m, balanced_tree=False)

    @cached_property
    def spacing_m(self) -> FloatArray:
        """The distance from each location to the nearest other one; infinite if there is none."""
        order = self._tree.indices  # queries in tree order have better cache locality
        distance_m, _ = self._tree.query(self.xyz_m.take(order, axis=0), [2])
        return scatter_rows(order, distance_m[:, 0], len(order))

    def count_isolated_sensors(self, distance_m: float) -> int:
        """Return the number of sensors with no other sensor within ``distance_m`` to confirm their reports."""
        has_one_sensor = np.bincount(self.location) == 1
        return int(np.count_nonzero((self.spacing_m > distance_m) & has_one_sensor))

    def suggest_distance_m(self) -> float:
        """Return the distance within which 95 % of the locations have a neighbor; NaN for a single location."""
        return _compute_rounded_quantile_m(self.spacing_m)

    def suggest_gap_m(self, distance_m: float) -> float:
        """Return the length that spans 95 % of the gaps longer than ``distance_m``; NaN if there are none.

        Only the central locations of a large deployment are used.
        """
        center_distance_m = np.linalg.norm(self.xyz_m - np.median(self.xyz_m, axis=0), axis=1)
        central_locations = np.argsort(center_distance_m)[:_MAX_SUGGESTION_LOCATIONS]
        return _compute_rounded_quantile_m(self.find_gaps(central_locations, distance_m, np.inf).length_m)

    def find_gaps(self, locations: IntArray, min_length_m: float, max_length_m: float) -> Gaps:
        """Return the Gabriel graph edges among ``locations`` with a length in (``min_length_m``, ``max_length_m``].

        Two locations have such an edge if the circle whose diameter joins them contains no sensor of the deployment.
        """
        from_location, to_location = locations[_find_delaunay_edges(self.lonlat[locations])]
        length_m = np.linalg.norm(self.xyz_m[from_location] - self.xyz_m[to_location], axis=1)
        candidates = np.flatnonzero((length_m > min_length_m) & (length_m <= max_length_m))
        midpoint_m = (self.xyz_m[from_location[candidates]] + self.xyz_m[to_location[candidates]]) / 2
        clearance_m, _ = self._tree.query(midpoint_m, workers=THREAD_COUNT)
        edges = candidates[clearance_m > length_m[candidates] / 2 - _GAP_TOLERANCE_M]
        return Gaps(from_location[edges], to_location[edges], length_m[edges])


def _find_delaunay_edges(lonlat: FloatArray) -> IntArray:
    """Return Delaunay edges, which include all Gabriel edges, as (2, edge_count) indices in ``lonlat``."""
    xy_km = EqualAreaPlane.from_locations(lonlat).project(lonlat)
    xy_km -= xy_km.mean(axis=0)
    # Four vertices outside every Gabriel circle let Qhull accept degenerate input: two points, or collinear ones.
    frame_km = _FRAME_CORNERS * (4 * np.abs(xy_km).max() + 1)
    triangles = scipy.spatial.Delaunay(np.vstack([xy_km, frame_km])).simplices
    # Triangles are counterclockwise, so each interior edge occurs once in each direction.
    from_vertex = triangles.ravel()
    to_vertex = np.roll(triangles, 1, axis=1).ravel()
    return np.array([from_vertex, to_vertex])[:, (from_vertex < to_vertex) & (to_vertex < len(lonlat))]


def _compute_rounded_quantile_m(lengths_m: FloatArray) -> float:
    """Return the ``SUGGESTION_QUANTILE`` of the finite ``lengths_m``, rounded up; NaN if there are none."""
    lengths_m = lengths_m[np.isfinite(lengths_m)]
    if not len(lengths_m):
        return np.nan
    return float(np.ceil(np.quantile(lengths_m, SUGGESTION_QUANTILE) / _SUGGESTION_STEP_M) * _SUGGESTION_STEP_M)
