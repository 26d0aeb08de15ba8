"""Shared corridors: sets of lines that run side by side, so that one fire can reach them all.

Two lines are adjacent if ``MIN_SHARED_KM`` of each lies within the corridor width of the other, so lines that cross or
only meet at a substation are not. A corridor is a line and its adjacent lines at one location. The transitive closure
is not taken, since it joins lines that are nowhere near each other.
"""

import numpy as np
import scipy

from ...arrays import FloatArray, IntArray, find_unique_integers, split_indices_by_key
from ...geo.geodesy import to_xyz_km
from ...geo.geometry import Paths, Shapes
from ...geo.sampling import sample_shapes
from ...progress import SILENT, Progress

MIN_SHARED_KM = 1.6
_SPACING_KM = 0.25
_SAMPLE_BATCH_SIZE = 5_000


def find_corridors(shapes: Shapes, width_km: float, progress: Progress = SILENT) -> list[IntArray]:
    """Return the sorted row indices of each distinct corridor among the lines of ``shapes``.

    :param width_km: the maximum distance between adjacent lines.
    :param progress: receives the fraction done, and is polled for cancellation.
    """
    line_rows = np.flatnonzero(shapes.dimension == 1)
    line_count = len(line_rows)
    if line_count < 2:
        return []
    lines = shapes[line_rows]
    paths = lines.to_paths(_SPACING_KM)
    samples = sample_shapes(lines, _SPACING_KM)
    sample, neighbor = _find_nearby_lines(to_xyz_km(samples.lonlat), samples.row, paths, width_km, progress)

    line = samples.row[sample]
    sample_km = samples.fraction[sample] * np.bincount(paths.row, paths.step_km, line_count)[line]
    pair_keys, pair = np.unique(line * line_count + neighbor, return_inverse=True)
    long_pair_keys = pair_keys[np.bincount(pair, sample_km) >= MIN_SHARED_KM]
    is_adjacent = np.isin(pair_keys[pair], long_pair_keys) & np.isin(neighbor * line_count + line, long_pair_keys)
    if not is_adjacent.any():
        return []
    line = line[is_adjacent]
    neighbor = neighbor[is_adjacent]
    corridors = {
        tuple(sorted([int(line[rows[0]]), *neighbor[rows].tolist()]))
        for rows in split_indices_by_key(sample[is_adjacent])
    }
    return [line_rows[list(corridor)] for corridor in sorted(corridors)]


def _find_nearby_lines(
    sample_xyz_km: FloatArray, sample_line: IntArray, paths: Paths, width_km: float, progress: Progress
) -> tuple[IntArray, IntArray]:
    """Return the indices of each distinct pair of a sample and another line of ``paths`` within ``width_km`` of it."""
    line_count = sample_line.max() + 1
    starts = np.flatnonzero(paths.step_km > 0)
    direction_km = paths.xyz_km[starts + 1] - paths.xyz_km[starts]
    midpoint_km = paths.xyz_km[starts] + direction_km / 2
    segment_tree = scipy.spatial.KDTree(midpoint_km, balanced_tree=False)
    keys = []
    for first in range(0, len(sample_line), _SAMPLE_BATCH_SIZE):
        progress.report(first / len(sample_line))
        sample_tree = scipy.spatial.KDTree(sample_xyz_km[first : first + _SAMPLE_BATCH_SIZE])
        pairs = sample_tree.sparse_distance_matrix(segment_tree, width_km + _SPACING_KM / 2, output_type="ndarray")
        pairs = pairs[sample_line[pairs["i"] + first] != paths.row[starts[pairs["j"]]]]
        sample = pairs["i"] + first
        segment = pairs["j"]
        offset_km = sample_xyz_km[sample] - midpoint_km[segment]
        projection = (offset_km * direction_km[segment]).sum(axis=1) / paths.step_km[starts[segment]] ** 2
        distance_km = np.linalg.norm(offset_km - projection.clip(-0.5, 0.5)[:, None] * direction_km[segment], axis=1)
        keys.append(find_unique_integers((sample * line_count + paths.row[starts[segment]])[distance_km <= width_km]))
    return np.divmod(np.concatenate(keys), line_count)
