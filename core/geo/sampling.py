"""Evenly spaced sample points, so that a line is scored along its length and a polygon over its area."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import shapely

from ..arrays import FloatArray, IntArray, compute_group_nanmean, expand_counts
from ..errors import InputError
from ..i18n import tr
from .geodesy import KM_PER_DEGREE
from .geometry import Shapes, explode_parts, interpolate_paths

MAX_SAMPLES = 50_000_000
MAX_PER_LINE = 5_000
MAX_PER_POLYGON_SIDE = 48
_MAX_CHORD_KM = 20  # up to this length a chord approximates the geodesic well enough
_MIN_LINE_KM = 1e-5
_COUNT_TOLERANCE = 0.0137  # so that rounding cannot add a sample to a length that is a multiple of the spacing


@dataclass(frozen=True)
class Samples:
    """Weighted sample points of ``row_count`` shapes."""

    lonlat: FloatArray  # (n, 2) degrees
    row: IntArray  # the shape that each sample belongs to
    fraction: FloatArray  # the fraction of that shape which the sample represents; it sums to 1 for each shape
    row_count: int

    def compute_mean(self, values: FloatArray) -> FloatArray:
        """Return each shape's weighted mean of ``values``, one per sample, ignoring NaN; NaN if it has no value."""
        return compute_group_nanmean(self.row, values, self.fraction, self.row_count)


class _WeightedPoints(NamedTuple):
    lonlat: FloatArray
    row: IntArray
    weight: FloatArray  # not normalized


def sample_shapes(shapes: Shapes, spacing_km: float) -> Samples:
    """Return samples of ``shapes`` about ``spacing_km`` apart.

    Every row with a geometry has at least one sample, and its samples do not depend on the other rows.

    >>> sample_shapes(Shapes(np.array([shapely.LineString([(0, 0), (0.02, 0)])])), spacing_km=2).lonlat.round(3)
    array([[0.005, 0.   ],
           [0.015, 0.   ]])
    """
    if shapes.are_points:
        rows = np.flatnonzero(shapes.has_geometry)
        return Samples(shapes.data[rows], rows, np.ones(len(rows)), len(shapes))
    batches = []
    for dimension, sampler in enumerate((_sample_points, _sample_lines, _sample_polygons)):
        rows = np.flatnonzero(shapes.dimension == dimension)
        lonlat, row, weight = sampler(shapes[rows], spacing_km)
        batches.append(_WeightedPoints(lonlat, rows[row], weight))
    # Sliver polygons and zero-length lines get their representative point.
    is_unsampled = shapes.has_geometry.copy()
    is_unsampled[np.concatenate([batch.row for batch in batches])] = False
    rows = np.flatnonzero(is_unsampled)
    batches.append(_WeightedPoints(shapes[rows].lonlat, rows, np.ones(len(rows))))
    lonlat, row, weight = (np.concatenate(column) for column in zip(*batches, strict=True))
    return Samples(lonlat, row, weight / np.bincount(row, weight)[row], len(shapes))


def compute_midpoints(shapes: Shapes) -> FloatArray:
    """Return the longitude and latitude of the middle of each of ``shapes``, shape (n, 2); NaN without geometry."""
    samples = sample_shapes(shapes, np.inf)
    lonlat = np.full((len(shapes), 2), np.nan)
    lonlat[samples.row] = samples.lonlat
    return lonlat


def _sample_points(points: Shapes, spacing_km: float) -> _WeightedPoints:
    lonlat, row = shapely.get_coordinates(points.geometry, return_index=True)
    return _WeightedPoints(lonlat, row, np.ones(len(row)))


def _sample_lines(lines: Shapes, spacing_km: float) -> _WeightedPoints:
    """Return the midpoints of equal intervals along each line."""
    paths = lines.to_paths(_MAX_CHORD_KM)
    length_km = np.bincount(paths.row, paths.step_km, len(lines))
    counts = np.minimum(_count_intervals(length_km, spacing_km), MAX_PER_LINE)
    counts = np.where(length_km > _MIN_LINE_KM, counts, 0)
    row, interval = _expand_within_limit(counts)
    line_end_km = np.cumsum(length_km)
    distance_km = line_end_km[row] - length_km[row] * (1 - (interval + 0.5) / counts[row])
    return _WeightedPoints(interpolate_paths(paths, distance_km), row, np.ones(len(row)))


def _sample_polygons(polygons: Shapes, spacing_km: float) -> _WeightedPoints:
    """Return the cell centers inside each polygon, of a grid over its bounding box, weighted by cell area."""
    parts, part_row = explode_parts(polygons.geometry)
    west, south, east, north = shapely.bounds(parts).T
    width_km = (east - west) * KM_PER_DEGREE * np.cos(np.radians(south + north) / 2)
    height_km = (north - south) * KM_PER_DEGREE
    column_count = np.minimum(_count_intervals(width_km, spacing_km), MAX_PER_POLYGON_SIDE)
    row_count = np.minimum(_count_intervals(height_km, spacing_km), MAX_PER_POLYGON_SIDE)
    is_polygon = shapely.get_dimensions(parts) == 2
    part, cell = _expand_within_limit(np.where(is_polygon, column_count * row_count, 0))

    lon_step = ((east - west) / column_count)[part]
    lat_step = ((north - south) / row_count)[part]
    lon = west[part] + (cell % column_count[part] + 0.5) * lon_step
    lat = south[part] + (cell // column_count[part] + 0.5) * lat_step
    shapely.prepare(parts)
    is_inside = shapely.contains_xy(parts[part], lon, lat)
    cell_area = lon_step * lat_step * np.cos(np.radians(lat))
    return _WeightedPoints(np.column_stack([lon, lat])[is_inside], part_row[part][is_inside], cell_area[is_inside])


def _count_intervals(length_km: FloatArray, spacing_km: float) -> IntArray:
    return np.maximum(np.ceil(length_km / spacing_km - _COUNT_TOLERANCE), 1).astype(int)


def _expand_within_limit(counts: IntArray) -> tuple[IntArray, IntArray]:
    if counts.sum() > MAX_SAMPLES:
        raise InputError(
            tr(
                "These shapes need {count:,} sample points, and the limit is {limit:,}. Run on a part of the "
                "layer, or with a larger radius.",
                count=counts.sum(),
                limit=MAX_SAMPLES,
            )
        )
    return expand_counts(counts)
