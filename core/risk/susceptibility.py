"""The paper's regional history: Voronoi susceptibility S and frequencies F, WF and NF (eq. 4 to 6).

All cells together tile the plane, so S would always be 100 %. V is therefore the cells of clustered fires.
"""

from dataclasses import dataclass

import numpy as np
import shapely

from ..arrays import (
    FloatArray,
    IntArray,
    ObjectArray,
    compute_group_max,
    count_group_rows,
    divide_or_nan,
    find_unique_pairs,
    scale_min_max,
)
from ..clustering.hdbscan import NOISE
from ..geo.geodesy import EqualAreaPlane
from ..geo.geometry import Shapes, extract_polygons, find_covering_polygon
from ..geo.voronoi import Voronoi
from ..progress import SILENT, Progress

# Edges are densified before projection, so that they stay in position.
_MAX_SEGMENT_DEG = 0.05
_MAX_SEGMENT_KM = 5
_OVERLAY_BATCH_SIZE = 50
_UNPROJECT_BATCH_SIZE = 20_000


@dataclass(frozen=True)
class Susceptibility:
    """The statistics of each region; NaN for a region without area."""

    area_km2: FloatArray
    clustered_fires: FloatArray  # their number
    percent: FloatArray  # S: the percentage of the area that V covers
    frequency_per_km2: FloatArray  # F: clustered fires per km²
    weighted_frequency: FloatArray  # WF: F times the area that V covers
    normalized_frequency: FloatArray  # NF: WF scaled from 0 to 1; NaN if it is constant


@dataclass(frozen=True)
class Cells:
    """Voronoi cells, clipped to the regions."""

    polygon: ObjectArray  # in degrees
    cluster: IntArray  # the label of the cell's fires, or NOISE
    fire_count: IntArray
    area_km2: FloatArray


class FireCells:
    """The Voronoi diagram of fires. Fires whose coordinates round to the same meter have one cell.

    :param lonlat: the fires, (n, 2) degrees; NaN for a fire without a location.
    :param cluster: the label of each fire, or NOISE.
    :param regions: the polygons that the diagram covers.
    :param progress: can cancel.
    """

    def __init__(self, lonlat: FloatArray, cluster: IntArray, regions: Shapes, progress: Progress = SILENT) -> None:
        has_location = ~np.isnan(lonlat[:, 0])
        cluster = cluster[has_location]
        self._lonlat = lonlat[has_location]
        self._is_clustered = cluster != NOISE
        self._regions = regions
        self._plane = EqualAreaPlane.from_locations(regions.lonlat[regions.has_geometry])
        densified_regions = shapely.segmentize(extract_polygons(regions.geometry), _MAX_SEGMENT_DEG)
        self._regions_km = _make_valid(shapely.transform(densified_regions, self._plane.project))
        seeds_km, seed_of_fire, self._fire_counts = find_unique_pairs(self._plane.project(self._lonlat).round(3))
        max_label = compute_group_max(seed_of_fire, cluster.astype(float), len(seeds_km))
        self._seed_cluster = np.maximum(max_label, NOISE).astype(int)
        self._voronoi = progress.run_cancellable(Voronoi, seeds_km, shapely.total_bounds(self._regions_km))

    def compute_susceptibility(self, progress: Progress = SILENT) -> Susceptibility:
        """Return the statistics of each region (eq. 4 to 6). ``progress`` receives progress and can cancel."""
        covered_km2 = self._compute_covered_km2(progress)
        area_km2 = shapely.area(self._regions_km)
        fire_region = find_covering_polygon(self._regions, self._lonlat[self._is_clustered])
        fire_count = count_group_rows(fire_region[fire_region >= 0], len(self._regions))
        clustered_fires = np.where(area_km2 > 0, fire_count, np.nan)
        frequency_per_km2 = divide_or_nan(clustered_fires, area_km2)
        weighted_frequency = frequency_per_km2 * covered_km2
        return Susceptibility(
            area_km2=area_km2,
            clustered_fires=clustered_fires,
            percent=np.minimum(100 * divide_or_nan(covered_km2, area_km2), 100),
            frequency_per_km2=frequency_per_km2,
            weighted_frequency=weighted_frequency,
            normalized_frequency=scale_min_max(weighted_frequency),
        )

    def build_cells(self, progress: Progress = SILENT) -> Cells:
        """Return the cells that overlap the regions, clipped to them. ``progress`` receives progress and can cancel."""
        cells_km = progress.run_cancellable(lambda: _make_valid(self._voronoi.build_cells()))
        region_union = progress.run_cancellable(shapely.union_all, self._regions_km)
        shapely.prepare(region_union)
        seeds = np.flatnonzero(shapely.intersects(region_union, cells_km))
        boundary_seeds = seeds[~shapely.contains_properly(region_union, cells_km[seeds])]
        for chunk in progress.iter_chunks(len(boundary_seeds), _OVERLAY_BATCH_SIZE):
            batch = boundary_seeds[chunk]
            cells_km[batch] = extract_polygons(shapely.intersection(cells_km[batch], region_union))
        seeds = seeds[shapely.area(cells_km[seeds]) > 0]

        polygons = cells_km[seeds]
        for chunk in progress.create_silent().iter_chunks(len(seeds), _UNPROJECT_BATCH_SIZE):
            densified = shapely.segmentize(polygons[chunk], _MAX_SEGMENT_KM)
            polygons[chunk] = _make_valid(shapely.transform(densified, self._plane.unproject))
        return Cells(polygons, self._seed_cluster[seeds], self._fire_counts[seeds], shapely.area(cells_km[seeds]))

    def _compute_covered_km2(self, progress: Progress) -> FloatArray:
        """Return the area of each region that lies in the cells of clustered fires."""
        dissolved = progress.run_cancellable(self._voronoi.dissolve_cells, np.flatnonzero(self._seed_cluster != NOISE))
        region, part = shapely.STRtree(dissolved).query(self._regions_km, predicate="intersects")
        covered_km2 = np.zeros(len(self._regions))
        for chunk in progress.iter_chunks(len(region), _OVERLAY_BATCH_SIZE):
            overlap = shapely.intersection(self._regions_km[region[chunk]], dissolved[part[chunk]])
            np.add.at(covered_km2, region[chunk], shapely.area(overlap))
        return covered_km2


def _make_valid(polygons: ObjectArray) -> ObjectArray:
    """Return ``polygons``, repaired in place."""
    is_invalid = ~shapely.is_valid(polygons)
    polygons[is_invalid] = extract_polygons(shapely.make_valid(polygons[is_invalid]))
    return polygons
