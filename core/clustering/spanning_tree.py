"""The exact minimum spanning tree of HDBSCAN (Campello, Moulavi and Sander 2013), for points on the sphere.

The *core distance* of a point is the distance to its ``min_samples``-th nearest point, counting itself. The weight
of an edge is its *mutual reachability distance*: the maximum of its length and its two ends' core distances.

The graph is complete, but most edges of the tree join near neighbors. Borůvka's algorithm (see ``boruvka``) therefore
takes its edges from the cheapest source that is still exact:

1. ``_query_neighbors`` lists a few nearest neighbors of each point, and a lower bound on its unlisted edges.
2. ``_link_denser_neighbors`` is a first round that needs no comparison of edges.
3. ``_run_boruvka_rounds`` uses the listed edges while they are provably minimal, and then a dual-tree search (see
   ``dual_tree``).

Data layout. Rows with equal coordinates are one point with a multiplicity. Points are unit vectors in kd order, and
distances are chords of the unit sphere, which sort as great-circle distances do. They become km at the end.
"""

from dataclasses import dataclass

import numpy as np
import scipy

from ..arrays import FloatArray, IntArray, compute_group_min, find_unique_pairs
from ..geo.geodesy import convert_chord_to_arc_km, to_unit_vectors
from ..parallel.thread_pool import map_in_threads
from ..progress import SILENT, Progress
from .boruvka import Edges, MinimumEdges, concatenate_edges, merge_by_target, merge_components
from .dual_tree import BoxTree, compute_kd_order

_MIN_LISTED_NEIGHBORS = 6
_MAX_LISTED_NEIGHBORS = 16  # so that memory does not grow with min_samples
_NEIGHBOR_BATCH_SIZE = 100_000
_MIN_RESOLVED_FRACTION = 0.25  # of components; below it, the listed edges no longer suffice


@dataclass(frozen=True)
class SpanningTree:
    """A tree with as many nodes as the input has rows, and its edges in ascending order of weight.

    The first nodes are the distinct locations, numbered independently of the row order. Each duplicate row adds a
    further node, with one edge to the node of its location.
    """

    start: IntArray  # by edge: a node
    end: IntArray  # by edge: a node
    weight_km: FloatArray  # by edge: the mutual reachability distance
    node_of_row: IntArray  # by input row: the node of its location


@dataclass(frozen=True)
class _Neighbors:
    """The k listed nearest neighbors of n points. The nearest is the point itself."""

    index: IntArray  # (n, k), nearest first
    distance: FloatArray  # (n, k)
    core_distance: FloatArray  # (n,)
    unlisted_bound: FloatArray  # (n,): a lower bound on the weight of the point's edges to all other points


def build_spanning_tree(lonlat: FloatArray, min_samples: int, progress: Progress = SILENT) -> SpanningTree:
    """Return the minimum spanning tree of ``lonlat``, (n, 2) degrees, by mutual reachability distance.

    :param min_samples: the neighbor that sets the core distance. It counts the point itself, as in scikit-learn.
    :param progress: receives progress and can cancel.

    >>> build_spanning_tree(np.array([[0.0, 0], [0, 0], [1, 0], [3, 0]]), min_samples=2).weight_km.round()
    array([  0., 111., 222.])
    """
    locations, location_of_row, multiplicity = find_unique_pairs(lonlat)
    progress.report(0.05)
    xyz = _rotate_to_principal_axes(to_unit_vectors(locations))
    kd_order = compute_kd_order(xyz, progress.create_subrange(0.05, 0.15))
    xyz = xyz.take(kd_order, axis=0)
    multiplicity = multiplicity[kd_order]

    neighbors = _query_neighbors(xyz, multiplicity, min_samples, progress.create_subrange(0.15, 0.55))
    component, first_edges = _link_denser_neighbors(neighbors, progress.create_subrange(0.55, 0.6))
    listed_edges = _collect_listed_edges(neighbors, component, progress.create_subrange(0.6, 0.65))
    core_distance = neighbors.core_distance
    unlisted_bound = neighbors.unlisted_bound
    del neighbors  # frees the largest arrays
    later_edges = _run_boruvka_rounds(
        BoxTree(xyz, core_distance, unlisted_bound),
        unlisted_bound,
        component,
        listed_edges,
        progress.create_subrange(0.65, 0.95),
    )
    progress.report(0.95)

    edges = concatenate_edges([first_edges, *later_edges, _create_duplicate_edges(multiplicity, core_distance)])
    edges = edges.take(np.argsort(edges.weight, kind="stable"))
    node_of_location = np.empty_like(kd_order)
    node_of_location[kd_order] = np.arange(len(kd_order))
    return SpanningTree(
        edges.start, edges.end, convert_chord_to_arc_km(edges.weight), node_of_location[location_of_row]
    )


def _rotate_to_principal_axes(xyz: FloatArray) -> FloatArray:
    """Return ``xyz``, centered in place, on its principal axes, where a patch of the sphere has flat, tight boxes."""
    xyz -= xyz.mean(axis=0)
    _, axes = np.linalg.eigh(xyz.T @ xyz)
    return xyz @ axes


def _query_neighbors(xyz: FloatArray, multiplicity: IntArray, min_samples: int, progress: Progress) -> _Neighbors:
    point_count = len(xyz)
    query_count = min(max(min_samples + 1, _MIN_LISTED_NEIGHBORS), point_count)
    listed_count = min(query_count, _MAX_LISTED_NEIGHBORS)
    tree = scipy.spatial.cKDTree(xyz, balanced_tree=False)
    core_distance = np.empty(point_count)
    listed_distance = np.empty((point_count, listed_count))
    listed_index = np.empty((point_count, listed_count), np.int32)

    def query_batch(chunk: slice) -> None:
        distance, index = tree.query(xyz[chunk], k=range(1, query_count + 1))
        # The core distance is that of the first neighbor at which the number of rows reaches min_samples.
        row_counts = multiplicity[index].cumsum(axis=1)
        core_column = np.minimum((row_counts < min_samples).sum(axis=1), query_count - 1)
        core_distance[chunk] = distance[np.arange(len(distance)), core_column]
        listed_distance[chunk] = distance[:, :listed_count]
        listed_index[chunk] = index[:, :listed_count]

    batch_size = max(_NEIGHBOR_BATCH_SIZE // query_count, 1)
    list(map_in_threads(query_batch, progress.iter_chunks(point_count, batch_size)))
    unlisted_bound = np.maximum(core_distance, listed_distance[:, -1])
    return _Neighbors(listed_index, listed_distance, core_distance, unlisted_bound)


def _link_denser_neighbors(neighbors: _Neighbors, progress: Progress) -> tuple[IntArray, Edges]:
    """Return the component of each point after the first round, and the edges of that round.

    No edge of a point weighs less than its core distance. An edge to a denser point (one with a smaller core
    distance) within that distance weighs exactly that, so it is minimal. Such edges cannot form a cycle.
    """
    point_count, listed_count = neighbors.index.shape
    points = np.arange(point_count)

    def find_targets(chunk: slice) -> IntArray:
        """Return each point's nearest such neighbor, or the point itself if it has none."""
        index = neighbors.index[chunk]
        core_distance = neighbors.core_distance[chunk, None]
        is_denser = neighbors.core_distance.take(index) < core_distance
        is_target = is_denser & (neighbors.distance[chunk] <= core_distance)
        first_target = (np.arange(len(index)), is_target.argmax(axis=1))
        return np.where(is_target[first_target], index[first_target], points[chunk])

    chunks = progress.iter_chunks(point_count, _NEIGHBOR_BATCH_SIZE // listed_count)
    target = np.concatenate(list(map_in_threads(find_targets, chunks)))
    component, is_child = merge_by_target(target)
    return component, Edges(points, target, neighbors.core_distance).take(np.flatnonzero(is_child))


def _collect_listed_edges(neighbors: _Neighbors, component: IntArray, progress: Progress) -> list[Edges]:
    """Return the edges between listed neighbors in different components, in batches that fit the CPU cache."""
    point_count, listed_count = neighbors.index.shape
    max_listed_distance = neighbors.distance[:, -1].copy()

    def collect_batch(chunk: slice) -> Edges:
        index = neighbors.index[chunk]
        flat_indices = np.flatnonzero(component.take(index) != component[chunk, None])
        start = chunk.start + flat_indices // listed_count
        end = index.take(flat_indices).astype(int)
        length = neighbors.distance[chunk].take(flat_indices)
        # An edge that both ends list is retained only at the end with the lower index.
        is_retained = (start < end) | (length >= max_listed_distance[end])
        start, end, length = Edges(start, end, length).take(np.flatnonzero(is_retained))
        core_distance = np.maximum(neighbors.core_distance[start], neighbors.core_distance[end])
        return Edges(start, end, np.maximum(length, core_distance))

    chunks = progress.iter_chunks(point_count, 3 * _NEIGHBOR_BATCH_SIZE // listed_count)
    return list(map_in_threads(collect_batch, chunks))


def _run_boruvka_rounds(
    box_tree: BoxTree, unlisted_bound: FloatArray, component: IntArray, listed_edges: list[Edges], progress: Progress
) -> list[Edges]:
    """Return the tree edges of each round, until one component remains.

    A component is *resolved* if its minimum listed edge weighs no more than the ``unlisted_bound`` of each of its
    points, and only resolved components select an edge. Once few are, each round searches ``box_tree`` for all.
    """

    def drop_internal_edges(edges: Edges) -> Edges:
        return edges.take(np.flatnonzero(component[edges.start] != component[edges.end]))

    initial_count = component.max() + 1
    component_count = initial_count
    tree_edges = []
    use_dual_tree = False
    while component_count > 1:
        progress.report(1 - np.log(component_count) / np.log(initial_count))
        minimum_edges = MinimumEdges(component, component_count)
        for edges in progress.create_silent().iter_items(listed_edges):
            minimum_edges.update(edges)

        if use_dual_tree:
            box_tree.search_minimum_edges(minimum_edges, progress)
            resolved = np.arange(component_count)
        else:
            component_bound = compute_group_min(component, unlisted_bound, component_count)
            resolved = np.flatnonzero(minimum_edges.edges.weight <= component_bound)
            use_dual_tree = len(resolved) < _MIN_RESOLVED_FRACTION * component_count

        new_component, round_edges = merge_components(minimum_edges, resolved)
        tree_edges.append(round_edges)
        component = new_component[component]
        component_count = new_component.max() + 1
        listed_edges = list(map_in_threads(drop_internal_edges, listed_edges))
    return tree_edges


def _create_duplicate_edges(multiplicity: IntArray, core_distance: FloatArray) -> Edges:
    """Return an edge from each point to a new node for each of its duplicates, weighted by its core distance."""
    point_count = len(multiplicity)
    points = np.repeat(np.arange(point_count), multiplicity - 1)
    duplicate_nodes = point_count + np.arange(len(points))
    return Edges(points, duplicate_nodes, core_distance[points])
