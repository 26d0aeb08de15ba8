"""Jobs: groups of segments that get one measure together, or none."""

from collections import defaultdict

import numpy as np
import shapely

from ..arrays import FloatArray, IntArray
from ..geo.geometry import Shapes

NO_JOB = -1
_NODE_DECIMALS = 7  # in degrees, which is about 1 cm


def compute_end_nodes(segments: Shapes) -> IntArray:
    """Return a node number for the first and the last vertex of each of ``segments``, shape (segments, 2)."""
    lonlat, vertex_row = shapely.get_coordinates(segments.data, return_index=True)
    rows = np.arange(len(segments))
    first_vertex = np.searchsorted(vertex_row, rows)
    last_vertex = np.searchsorted(vertex_row, rows, "right") - 1
    ends = lonlat[np.column_stack([first_vertex, last_vertex]).ravel()].round(_NODE_DECIMALS)
    _, nodes = np.unique(ends[:, 0] + 1j * ends[:, 1], return_inverse=True)
    return nodes.reshape(-1, 2)


def merge_short_jobs(job: IntArray, length_km: FloatArray, end_nodes: IntArray, min_length_km: float) -> IntArray:
    """Return each segment's job, numbered from 0, after merging each short job with its shortest adjacent job.

    A job that remains shorter than ``min_length_km`` becomes ``NO_JOB``.

    :param job: each segment's initial job, or ``NO_JOB``.
    :param length_km: each segment's length.
    :param end_nodes: shape (segments, 2); segments that share a node are adjacent. -1 is no node.

    >>> nodes = np.array([[0, 1], [1, 2], [3, 4]])
    >>> merge_short_jobs(np.arange(3), np.array([1, 0.001, 0.001]), nodes, 0.03)
    array([ 0,  0, -1])
    """
    has_job = job != NO_JOB
    job = job[has_job]
    end_nodes = end_nodes[has_job]
    job_km = np.bincount(job, length_km[has_job])
    parent = np.arange(len(job_km))

    def find_root(index: int) -> int:
        while parent[index] != index:
            parent[index] = parent[parent[index]]
            index = parent[index]
        return index

    is_short = job_km[job] < min_length_km
    is_relevant = np.isin(end_nodes, end_nodes[is_short]) & (end_nodes >= 0)
    jobs_by_node = defaultdict(list)
    for segment, end in np.argwhere(is_relevant).tolist():
        jobs_by_node[end_nodes[segment, end]].append(job[segment])
    # One pass suffices: a job that is still short at a node absorbs every other job there, until it is long enough.
    for adjacent_jobs in jobs_by_node.values():
        roots = sorted({find_root(index) for index in adjacent_jobs}, key=lambda root: (job_km[root], root))
        while len(roots) > 1 and job_km[roots[0]] < min_length_km:
            shortest = roots.pop(0)
            parent[shortest] = roots[0]
            job_km[roots[0]] += job_km[shortest]
            roots.sort(key=lambda root: job_km[root])
    while (parent != parent[parent]).any():
        parent = parent[parent]
    is_retained = job_km[parent[job]] >= min_length_km
    result = np.full(len(has_job), NO_JOB)
    result[np.flatnonzero(has_job)[is_retained]] = np.unique(parent[job][is_retained], return_inverse=True)[1]
    return result
