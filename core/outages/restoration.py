"""Estimation of the time at which grid power returned to each sensor of an outage."""

import numpy as np
import scipy

from ..arrays import FloatArray, IntArray
from ..parallel.thread_pool import THREAD_COUNT
from ..progress import Progress

_NEIGHBOR_COUNT = 7
_MIN_STEP_SENSORS = 2
_QUERY_BATCH_SIZE = 100_000
_JITTER_STEP_M = 1e-5
_JITTER_PERIOD = 1009


def estimate_restore_times(
    outage: IntArray,
    xyz_m: FloatArray,
    restore_s: FloatArray,
    median_s: FloatArray,
    distance_m: float,
    window_s: float,
    progress: Progress,
) -> FloatArray:
    """Return the expected restoration time of each of n interruptions; NaN if its outage has none.

    It is the outage's median, unless a majority of the nearest sensors agree on another time. Restoration in steps
    affects a whole area at a time, whereas a generator affects one building.

    :param outage: (n,) outage index.
    :param xyz_m: (n, 3) geocentric coordinates of the sensor.
    :param restore_s: (n,) reported restoration time; NaN if unknown.
    :param median_s: (outage_count,) median restoration time.
    :param distance_m: the maximum distance to a neighboring sensor.
    :param window_s: the maximum difference between times that agree.
    :param progress: receives progress and signals cancellation.
    """
    expected_s = median_s[outage]
    is_outlier = np.abs(restore_s - expected_s) > window_s
    may_have_steps = (np.bincount(outage, is_outlier) >= _MIN_STEP_SENSORS)[outage]
    query_rows = np.flatnonzero(may_have_steps & (is_outlier | np.isnan(restore_s)))
    reference_rows = np.flatnonzero(may_have_steps & ~np.isnan(restore_s))

    # The fourth coordinate separates different outages by more than distance_m.
    points = np.column_stack([xyz_m, outage * 2.0 * distance_m])
    # A kd-tree cannot split coincident points, such as the meters of one building.
    points[:, 0] += np.arange(len(points)) % _JITTER_PERIOD * _JITTER_STEP_M
    tree = scipy.spatial.cKDTree(points[reference_rows], balanced_tree=False)
    reference_s = np.append(restore_s[reference_rows], np.nan)  # a missing neighbor has the index tree.n

    for batch in progress.iter_chunks(len(query_rows), _QUERY_BATCH_SIZE):
        rows = query_rows[batch]
        neighbors = tree.query(points[rows], _NEIGHBOR_COUNT, distance_upper_bound=distance_m, workers=THREAD_COUNT)[1]
        neighbor_s = np.sort(reference_s[neighbors], axis=1)
        neighbor_count = np.count_nonzero(~np.isnan(neighbor_s), axis=1)
        local_median_s = neighbor_s[np.arange(len(rows)), neighbor_count // 2]
        agreement_count = np.count_nonzero(np.abs(neighbor_s - local_median_s[:, None]) <= window_s, axis=1)
        is_step = (agreement_count >= _MIN_STEP_SENSORS) & (agreement_count > neighbor_count / 2)
        expected_s[rows[is_step]] = local_median_s[is_step]
    return expected_s
