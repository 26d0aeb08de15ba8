"""Geodesic lengths of lines, and their division into equal segments. Each edge between two vertices is a geodesic."""

from dataclasses import dataclass

import numpy as np
import shapely

from ..arrays import FloatArray, IntArray, expand_counts
from ..geo.geodesy import compute_azimuth_and_distance, compute_destination, compute_geodesic_km, to_lonlat, to_xyz_km
from ..geo.geometry import Shapes, explode_parts
from ..parallel.thread_pool import map_in_threads
from ..progress import SILENT, Progress

_TOLERANCE_KM = 1e-6
_MAX_CHORD_KM = 1.0  # up to this length, the chord equals the geodesic within a micrometer, and is faster to compute
_LINE_BATCH_SIZE = 2500


@dataclass(frozen=True)
class Segments:
    """Line segments, in the order of their lines."""

    lonlat: FloatArray  # the vertices of all segments, concatenated; shape (vertices, 2)
    vertex_counts: IntArray  # by segment
    length_km: FloatArray  # by segment


class Routes:
    """The concatenated vertices of the line parts of ``shapes``, with the length of each edge."""

    def __init__(self, shapes: Shapes) -> None:
        line_rows = np.flatnonzero(shapes.dimension == 1)  # excludes the lines that repairing a polygon can add to it
        parts, line_index = explode_parts(shapes[line_rows].geometry)
        self._part_row = line_rows[line_index]
        self._row_count = len(shapes)
        self._lonlat, self._vertex_part = shapely.get_coordinates(parts, return_index=True)
        self._xyz_km = to_xyz_km(self._lonlat)

        # An edge has the index of its start vertex. The last vertex of a part has an edge of length 0.
        chords = np.diff(self._xyz_km, axis=0, append=self._xyz_km[-1:])
        self._edge_km = np.sqrt(np.einsum("na,na->n", chords, chords))
        self._edge_km[np.diff(self._vertex_part, append=-1) != 0] = 0
        long_edges = np.flatnonzero(self._edge_km > _MAX_CHORD_KM)
        self._edge_km[long_edges] = compute_geodesic_km(self._lonlat[long_edges], self._lonlat[long_edges + 1])
        self._part_km = np.bincount(self._vertex_part, self._edge_km, len(self._part_row))

    @property
    def length_km(self) -> FloatArray:
        """The length of each row; 0 if it is not a line."""
        return np.bincount(self._part_row, self._part_km, self._row_count).astype(float)

    def count_segments(self, max_length_km: float) -> IntArray:
        """Return the number of segments of at most ``max_length_km`` in each row."""
        return np.bincount(self._part_row, self._count_part_segments(max_length_km), self._row_count).astype(np.int64)

    def _count_part_segments(self, max_length_km: float) -> IntArray:
        # The tolerance prevents a rounding error from adding a segment to an exact multiple of the length.
        return np.ceil((self._part_km - _TOLERANCE_KM) / max_length_km).astype(np.int64)

    def split_lines(self, max_length_km: float) -> Segments:
        """Return each part divided into the minimum number of equal segments of at most ``max_length_km``.

        >>> Routes(Shapes(np.array([shapely.LineString([(0, 0), (0.02, 0)])]))).split_lines(1).length_km.round(3)
        array([0.742, 0.742, 0.742])
        """
        # Locate each segment by its distance along the concatenated parts.
        segment_counts = self._count_part_segments(max_length_km)
        part, index_in_part = expand_counts(segment_counts)
        length_km = self._part_km[part] / segment_counts[part]
        vertex_km = np.r_[0, np.cumsum(self._edge_km)][:-1]
        part_offsets = np.searchsorted(self._vertex_part, np.arange(len(segment_counts) + 1))
        first_vertex = part_offsets[part]
        last_vertex = part_offsets[part + 1] - 1
        start_km = vertex_km[first_vertex] + index_in_part * length_km

        # A segment starts at its part's first vertex or on an edge, and ends where the next one starts.
        start_edge = np.clip(np.searchsorted(vertex_km, start_km, "right") - 1, first_vertex, last_vertex - 1)
        starts_on_edge = index_in_part > 0
        offset_km = start_km - vertex_km[start_edge]
        start_lonlat = self._lonlat[first_vertex]
        start_lonlat[starts_on_edge] = self._interpolate_edges(start_edge[starts_on_edge], offset_km[starts_on_edge])
        is_last = index_in_part == segment_counts[part] - 1
        end_lonlat = np.where(is_last[:, None], self._lonlat[last_vertex], np.roll(start_lonlat, -1, axis=0))

        # Copy each segment's interior vertices with one more at either end, and overwrite those two.
        interior_start = np.searchsorted(vertex_km, start_km + _TOLERANCE_KM / 4)
        interior_stop = np.searchsorted(vertex_km, start_km + length_km - _TOLERANCE_KM / 4)
        vertex_counts = np.maximum(interior_stop - interior_start, 0) + 2
        end_index = np.cumsum(vertex_counts) - 1
        start_index = end_index - vertex_counts + 1
        source_vertex = np.arange(vertex_counts.sum()) + np.repeat(interior_start - 1 - start_index, vertex_counts)
        lonlat = self._lonlat.take(source_vertex, axis=0, mode="clip")
        lonlat[start_index] = start_lonlat
        lonlat[end_index] = end_lonlat
        return Segments(lonlat, vertex_counts, length_km)

    def _interpolate_edges(self, edge: IntArray, offset_km: FloatArray) -> FloatArray:
        """Return the longitude and latitude at ``offset_km`` from the start of each ``edge``."""
        fraction = (offset_km / self._edge_km[edge])[:, None]
        lonlat = to_lonlat(self._xyz_km[edge] * (1 - fraction) + self._xyz_km[edge + 1] * fraction)
        is_long = self._edge_km[edge] > _MAX_CHORD_KM
        start = self._lonlat[edge[is_long]]
        end = self._lonlat[edge[is_long] + 1]
        azimuth_deg, _ = compute_azimuth_and_distance(start, end)
        lonlat[is_long] = compute_destination(start, azimuth_deg, offset_km[is_long])
        # Unwrap the longitude to match the edge, which may extend beyond 180 degrees.
        lonlat[:, 0] -= 360 * np.round((lonlat[:, 0] - self._lonlat[edge, 0]) / 360)
        return lonlat


def build_route_batches(shapes: Shapes, progress: Progress = SILENT) -> list[Routes]:
    """Return the routes of consecutive batches of ``shapes``. Batches fit the CPU cache, and run in parallel."""
    return list(map_in_threads(lambda rows: Routes(shapes[rows]), progress.iter_chunks(len(shapes), _LINE_BATCH_SIZE)))
