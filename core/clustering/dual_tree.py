"""Each component's minimum outgoing edge, by a dual-tree search (after March, Ram and Gray 2010).

Problem. A Borůvka round needs the minimum outgoing edge of each component in the complete graph of the points. The
weight of an edge is its mutual reachability distance: the maximum of its length and its ends' core distances.
A point's *core distance* is the distance to its k-th nearest neighbor.

Method. The search compares pairs of kd-tree boxes instead of pairs of points. It descends one level at a time,
replaces each pair by the pairs of its children, and prunes a pair when no edge between its boxes can be an
improvement. That is the case when

- both boxes lie in one component, or
- a lower bound on the weight of those edges is not below the upper bound of either box.

The *upper bound* of a box is the largest current minimum weight among the components of its points. There are two
*lower bounds*: the distance between the boxes, and their points' ``unlisted_bound``. The caller has already tried the
edges from each point to its listed nearest neighbors, and every other edge of a point weighs at least its
``unlisted_bound``. Only the pairs of leaves that remain are compared point by point.

Data layout. The points are in kd order (``compute_kd_order``), so a box is a contiguous range of points and the tree
needs no pointers. Level 0 is the root, level ``k`` has ``2**k`` boxes, and the children of box ``i`` are boxes ``2i``
and ``2i + 1`` of the next level. Three array shapes recur:

- *by member*: (leaf size, leaf count), with a column for the points of each leaf;
- *by level*: a list with an array for each level, from the root down, that has one value per box;
- *pairs*: (2, pair count), the indices of two boxes on one level.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import scipy

from ..arrays import AnyArray, FloatArray, IntArray
from ..parallel.thread_pool import map_in_threads
from ..progress import Progress
from .boruvka import Edges, MinimumEdges

_LEAF_SIZE = 8
_POINT_BATCH_SIZE = 60_000
_PAIR_BATCH_SIZE = 12_000
_BOUND_REFRESH_LEVELS = 6  # refreshing the upper bounds of mixed boxes takes a pass over all points
_MIXED = -1  # the component of a box whose points are in several components

# The four pairs of children of a pair of boxes, as offsets from each box's first child.
_FIRST_CHILD_OFFSETS = np.array([[0], [0], [1], [1]])
_SECOND_CHILD_OFFSETS = np.array([[0], [1], [0], [1]])


def compute_kd_order(xyz: FloatArray, progress: Progress) -> IntArray:
    """Return the permutation of ``xyz``, shape (n, 3), in which each half, quarter and so on is a kd-tree box.

    The top levels are split here, so that scipy can order the subtrees in parallel and ``progress`` can cancel.
    """

    def split_at_median(indices: IntArray) -> list[IntArray]:
        coordinate = max((axis[indices] for axis in xyz.T), key=np.ptp)  # along the widest axis
        middle = len(indices) // 2
        median = np.partition(coordinate, middle)[middle]
        # The order from np.argpartition depends on the processor, and would break ties between edges differently.
        side = np.sign(coordinate - median).astype(np.int8)
        return np.split(indices[np.argsort(side, kind="stable")], [middle])

    def order_subtree(indices: IntArray) -> IntArray:
        subtree = scipy.spatial.cKDTree(xyz.take(indices, axis=0), _LEAF_SIZE, compact_nodes=False)
        return indices[subtree.indices]

    subtrees = [np.arange(len(xyz))]
    while len(subtrees[0]) > _POINT_BATCH_SIZE:
        progress.raise_if_cancelled()
        subtrees = [half for halves in map_in_threads(split_at_median, subtrees) for half in halves]
    return np.concatenate(list(map_in_threads(order_subtree, progress.iter_items(subtrees))))


class BoxTree:
    """A complete binary tree of bounding boxes.

    :param xyz: the points in kd order, shape (n, 3).
    :param core_distance: the core distance of each point, in the unit of ``xyz``.
    :param unlisted_bound: a lower bound on the weight of each point's edges to points that are not listed neighbors.
    """

    def __init__(self, xyz: FloatArray, core_distance: FloatArray, unlisted_bound: FloatArray) -> None:
        self._coordinates = np.ascontiguousarray(xyz.T)
        self._core_distance = core_distance

        # Halve every range of points until it fits in a leaf. Box i covers boundaries[i]:boundaries[i + 1].
        boundaries = np.array([0, len(xyz)])
        self._middle_point = [boundaries[:1] + len(xyz) // 2]  # by level
        while np.diff(boundaries).max() > _LEAF_SIZE:
            boundaries = np.sort(np.concatenate([boundaries, self._middle_point[-1]]))
            self._middle_point.append((boundaries[:-1] + boundaries[1:]) // 2)

        # The point indices, by member. Leaf sizes differ by at most one, and a smaller leaf repeats its last point.
        offsets = np.arange(np.diff(boundaries).max())[:, None]
        self._members = np.minimum(boundaries[:-1] + offsets, boundaries[1:] - 1)

        member_coordinates = self._coordinates.take(self._members, axis=1)
        self._box_min = [_reduce_by_level(np.minimum, axis) for axis in member_coordinates]  # by axis, then by level
        self._box_max = [_reduce_by_level(np.maximum, axis) for axis in member_coordinates]
        self._member_lower_bound = unlisted_bound[self._members]
        self._box_lower_bound = _reduce_by_level(np.minimum, self._member_lower_bound)

    def search_minimum_edges(self, minimum_edges: MinimumEdges, progress: Progress) -> None:
        """Update ``minimum_edges``, which must have seen every listed edge, to the exact minima.

        Worker threads read only copies of the bounds, so their timing cannot decide between tied edges. ``progress``
        can cancel the search.
        """
        component = minimum_edges.component
        min_weight = minimum_edges.edges.weight  # by component; each update lowers it in place
        member_component = component[self._members]
        box_component = _find_box_components(member_component)

        # Give every component a finite upper bound, from the edges between consecutive points.
        transitions = np.flatnonzero(component[1:] != component[:-1])
        minimum_edges.update(self._create_edges(transitions, transitions + 1))

        pairs = np.zeros((2, 0), np.intp)
        for level in range(1, len(self._middle_point)):
            if level % _BOUND_REFRESH_LEVELS == 1:
                cached_bounds = _reduce_by_level(np.maximum, self._get_member_bounds(min_weight[member_component]))
            # The bound of a box with one component needs no refresh: it is that component's current minimum.
            is_mixed = box_component[level] == _MIXED
            current_bound = np.where(is_mixed, np.inf, min_weight[box_component[level]])
            upper_bound = np.minimum(cached_bounds[level], current_bound)

            parent_pairs = _add_self_pairs(pairs, box_component[level - 1])
            descend = partial(self._select_child_pairs, level, box_component[level], upper_bound)
            pairs = np.hstack(list(_map_pair_batches(descend, parent_pairs, progress)))

            # Tighten the upper bounds with one edge per pair of unmixed boxes, between their middle points.
            unmixed = np.flatnonzero((~is_mixed[pairs]).all(axis=0))
            start, end = self._middle_point[level][pairs.take(unmixed, axis=1)]
            minimum_edges.update(self._create_edges(start, end))

        member_bound = self._get_member_bounds(min_weight[member_component])
        compare_leaves = partial(self._select_leaf_edges, member_component, member_bound)
        for edges in _map_pair_batches(compare_leaves, _add_self_pairs(pairs, box_component[-1]), progress):
            minimum_edges.update(edges)

    def _get_member_bounds(self, min_weight: FloatArray) -> FloatArray:
        """Return upper bounds by member: ``min_weight``, or 0 where none of the point's edges can weigh less."""
        return min_weight * (self._member_lower_bound < min_weight)

    def _select_child_pairs(
        self, level: int, box_component: IntArray, upper_bound: FloatArray, parent_pairs: IntArray
    ) -> IntArray:
        """Return the pairs of children of ``parent_pairs`` that cannot be pruned. The children are on ``level``."""
        first = (2 * parent_pairs[0] + _FIRST_CHILD_OFFSETS).ravel()
        second = (2 * parent_pairs[1] + _SECOND_CHILD_OFFSETS).ravel()
        pair_upper_bound = np.maximum(upper_bound[first], upper_bound[second])

        # Prune by component and by unlisted bound. A self pair yields only the pair of its two children, once.
        first_component = box_component[first]
        spans_components = (first_component == _MIXED) | (first_component != box_component[second])
        lower_bound = self._box_lower_bound[level]
        can_improve = np.maximum(lower_bound[first], lower_bound[second]) < pair_upper_bound
        candidates = np.flatnonzero((first < second) & spans_components & can_improve)
        first = first[candidates]
        second = second[candidates]

        # Prune by distance, which costs more to compute.
        squared_distance = self._compute_squared_box_distances(level, first, second)
        retained = np.flatnonzero(squared_distance < pair_upper_bound[candidates] ** 2)
        return np.array([first[retained], second[retained]])

    def _compute_squared_box_distances(self, level: int, first: IntArray, second: IntArray) -> FloatArray:
        """Return the squared minimum distance between boxes ``first`` and ``second`` on ``level``."""
        squared_distance = np.zeros(len(first))
        for axis_min, axis_max in zip(self._box_min, self._box_max, strict=True):
            box_min = axis_min[level]
            box_max = axis_max[level]
            separation = np.maximum(box_min[first] - box_max[second], box_min[second] - box_max[first])
            squared_distance += np.maximum(separation, 0) ** 2
        return squared_distance

    def _select_leaf_edges(self, member_component: IntArray, member_bound: FloatArray, pairs: IntArray) -> Edges:
        """Return the edges between the leaves of ``pairs`` that may improve the minimum of either end's component."""

        def broadcast_pairs(by_member: AnyArray) -> tuple[AnyArray, AnyArray]:
            """Return the values of both leaves, in shapes that broadcast to (first member, second member, pair)."""
            return by_member.take(pairs[0], axis=1)[:, None], by_member.take(pairs[1], axis=1)

        first_component, second_component = broadcast_pairs(member_component)
        first_upper, second_upper = broadcast_pairs(member_bound)
        first_lower, second_lower = broadcast_pairs(self._member_lower_bound)
        can_improve = (second_lower < first_upper) | (first_lower < second_upper)
        is_candidate = (first_component != second_component) & can_improve

        first_member, second_member, pair = np.unravel_index(np.flatnonzero(is_candidate), is_candidate.shape)
        start = self._members[first_member, pairs[0][pair]]
        end = self._members[second_member, pairs[1][pair]]
        return self._create_edges(start, end)

    def _create_edges(self, start: IntArray, end: IntArray) -> Edges:
        """Return the edges from points ``start`` to points ``end``, weighted by mutual reachability distance."""
        length = np.sqrt(sum((axis[start] - axis[end]) ** 2 for axis in self._coordinates))
        core_distance = np.maximum(self._core_distance[start], self._core_distance[end])
        return Edges(start, end, np.maximum(length, core_distance))


def _reduce_by_level(reduction: np.ufunc, by_member: AnyArray) -> list[AnyArray]:
    """Return, by level, the ``reduction`` (``np.minimum`` or ``np.maximum``) of ``by_member`` over each box."""
    by_level = [reduction.reduce(by_member)]
    while len(by_level[0]) > 1:
        children = by_level[0]
        by_level.insert(0, reduction(children[::2], children[1::2]))
    return by_level


def _find_box_components(member_component: IntArray) -> list[IntArray]:
    """Return, by level, the component that contains all points of each box, or ``_MIXED``."""
    minima = _reduce_by_level(np.minimum, member_component)
    maxima = _reduce_by_level(np.maximum, member_component)
    return [np.where(minimum == maximum, minimum, _MIXED) for minimum, maximum in zip(minima, maxima, strict=True)]


def _add_self_pairs(pairs: IntArray, box_component: IntArray) -> IntArray:
    """Return ``pairs`` and each mixed box paired with itself, because it contains edges between components."""
    mixed_boxes = np.flatnonzero(box_component == _MIXED)
    return np.hstack([pairs, np.array([mixed_boxes, mixed_boxes])])


def _map_pair_batches[Result](
    function: Callable[[IntArray], Result], pairs: IntArray, progress: Progress
) -> Iterator[Result]:
    """Yield ``function`` of each batch of ``pairs``, in order."""
    batches = np.array_split(pairs, pairs.shape[1] // _PAIR_BATCH_SIZE + 1, axis=1)
    map_function = map_in_threads if len(batches) > 1 else map  # most levels are too small to benefit from threads
    return map_function(function, progress.create_silent().iter_items(batches))
