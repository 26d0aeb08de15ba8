"""Exposure of assets to later fires. Assets are sampled, so a long line can be partly exposed."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy
import shapely

from ..arrays import BoolArray, FloatArray, IntArray, divide_or_nan, find_unique_pairs
from ..geo.geodesy import MEAN_RADIUS_KM, EqualAreaPlane, to_xyz_km
from ..geo.geometry import Shapes
from ..geo.sampling import sample_shapes
from ..parallel.thread_pool import THREAD_COUNT
from ..progress import SILENT, Progress

_SPACING_RANGE_KM = (0.1, 1.0)  # limits of the sample spacing, which is a tenth of the radius
_SAMPLE_BATCH_SIZE = 200_000


@dataclass(frozen=True)
class Exposure:
    """Sample locations along the assets, and their exposure. Each field has one entry per sample."""

    lonlat: FloatArray
    row: IntArray  # the sample's asset
    weight: FloatArray  # the km of line that it represents, or its fraction of a point or polygon
    is_exposed: BoolArray
    sole_fire: IntArray  # the index of the only fire that exposes it; -1 if there are none or several
    row_count: int  # the number of assets

    def __getitem__(self, samples: BoolArray) -> Exposure:
        return Exposure(
            lonlat=self.lonlat[samples],
            row=self.row[samples],
            weight=self.weight[samples],
            is_exposed=self.is_exposed[samples],
            sole_fire=self.sole_fire[samples],
            row_count=self.row_count,
        )

    @cached_property
    def exposed_weight(self) -> FloatArray:
        """The exposed weight of each asset."""
        return np.bincount(self.row, self.weight * self.is_exposed, self.row_count)

    @cached_property
    def unexposed_weight(self) -> FloatArray:
        """The unexposed weight of each asset."""
        return np.bincount(self.row, self.weight * ~self.is_exposed, self.row_count)

    @property
    def asset_weight(self) -> FloatArray:
        """The total weight of each asset; 0 if it has no samples."""
        return self.exposed_weight + self.unexposed_weight

    @property
    def exposed_fraction(self) -> FloatArray:
        """The exposed fraction of each asset; NaN if it has no samples."""
        return divide_or_nan(self.exposed_weight, self.asset_weight)

    @property
    def overall_exposed_fraction(self) -> float:
        """The exposed fraction of the weight of all assets."""
        return self.exposed_weight.sum() / self.weight.sum()

    def assign_blocks(self, side_km: float) -> IntArray:
        """Return each sample's cell in an equal-area grid of ``side_km``. Occupied cells are numbered from 0."""
        xy_km = EqualAreaPlane.from_locations(self.lonlat).project(self.lonlat)
        return find_unique_pairs(np.floor(xy_km / side_km)).inverse


def compute_exposure(
    assets: Shapes, size: FloatArray, fires: Shapes, radius_km: float, progress: Progress = SILENT
) -> Exposure:
    """Return samples of ``assets``, which are exposed inside or within ``radius_km`` of one of ``fires``.

    :param size: each asset's weight, which is divided among its samples.

    >>> line = Shapes(np.array([shapely.LineString([(0, 0), (0.9, 0)])]))
    >>> compute_exposure(line, np.array([100.0]), Shapes(np.array([[0.45, 0]])), radius_km=10).exposed_fraction.round(1)
    array([0.2])
    """
    samples = sample_shapes(assets, float(np.clip(radius_km / 10, *_SPACING_RANGE_KM)))
    xyz_km = to_xyz_km(samples.lonlat)
    fire_count = np.zeros(len(xyz_km), int)  # point fires are counted only up to 2
    fire_index = np.full(len(xyz_km), -1)
    is_point = fires.has_geometry if fires.are_points else shapely.get_type_id(fires.data) == shapely.GeometryType.POINT

    point_fires = np.flatnonzero(is_point)
    if len(point_fires):
        fire_tree = scipy.spatial.cKDTree(to_xyz_km(fires[point_fires].lonlat), balanced_tree=False)
        chord_km = 2 * MEAN_RADIUS_KM * np.sin(radius_km / (2 * MEAN_RADIUS_KM)) + 1e-9
        for batch in progress.iter_chunks(len(xyz_km), _SAMPLE_BATCH_SIZE):
            # A missing neighbor has the index ``fire_tree.n``.
            _, neighbors = fire_tree.query(xyz_km[batch], 2, distance_upper_bound=chord_km, workers=THREAD_COUNT)
            fire_count[batch] = (neighbors < fire_tree.n).sum(axis=1)
            fire_index[batch] = np.append(point_fires, -1)[neighbors[:, 0]]

    perimeter_fires = np.flatnonzero(fires.has_geometry & ~is_point)
    if len(perimeter_fires):
        sample_tree = scipy.spatial.cKDTree(xyz_km, balanced_tree=False)
        for index in progress.iter_items(perimeter_fires.tolist()):
            exposed_samples = _find_samples_within(fires.geometry[index], radius_km, samples.lonlat, sample_tree)
            fire_count[exposed_samples] += 1
            fire_index[exposed_samples] = index

    return Exposure(
        lonlat=samples.lonlat,
        row=samples.row,
        weight=size[samples.row] * samples.fraction,
        is_exposed=fire_count > 0,
        sole_fire=np.where(fire_count == 1, fire_index, -1),
        row_count=len(assets),
    )


def _find_samples_within(
    perimeter: shapely.Geometry, radius_km: float, lonlat: FloatArray, sample_tree: scipy.spatial.cKDTree
) -> IntArray:
    """Return the indices of the samples at ``lonlat`` that are within ``radius_km`` of ``perimeter``.

    Distances are measured on a plane centered on the fire, whose scale error is below 0.01 % within 150 km.
    """
    vertices = shapely.get_coordinates(perimeter)
    xyz_km = to_xyz_km(vertices)
    center_km = xyz_km.mean(axis=0)
    search_radius_km = np.linalg.norm(xyz_km - center_km, axis=1).max() + radius_km
    candidates = np.array(sample_tree.query_ball_point(center_km, search_radius_km), int)
    if not len(candidates):
        return candidates
    plane = EqualAreaPlane.from_locations(vertices)
    projected_perimeter = shapely.transform(perimeter, plane.project)
    shapely.prepare(projected_perimeter)
    points = shapely.points(plane.project(lonlat[candidates]))
    return candidates[shapely.dwithin(projected_perimeter, points, radius_km)]
