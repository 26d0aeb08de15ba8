"""The building blocks of Borůvka's minimum spanning tree algorithm (Borůvka 1926).

The algorithm starts with every node as its own connected component, and repeats two steps until one remains:

1. Each component selects its minimum-weight outgoing edge (``MinimumEdges``). By the cut property, that edge
   belongs to a minimum spanning tree.
2. The components merge along the selected edges (``merge_components``, or ``merge_by_target`` where ties cannot
   form a cycle).

A round in which every component selects an edge at least halves their number, and each step is an array operation
over all components. ``spanning_tree`` runs the rounds, and ``condensed_tree`` contracts a tree in the same way.

Data layout: nodes and components are numbered from 0. ``component[node]`` is the component of a node, and is
renumbered without gaps after each round. Edges are parallel arrays (``Edges``).
"""

from typing import NamedTuple

import numpy as np
import scipy

from ..arrays import BoolArray, FloatArray, IntArray


class Edges(NamedTuple):
    """Undirected weighted edges, as parallel arrays."""

    start: IntArray  # node index
    end: IntArray  # node index
    weight: FloatArray

    def take(self, indices: IntArray) -> "Edges":
        """Return the edges at ``indices``."""
        return Edges(*(column.take(indices) for column in self))


def concatenate_edges(batches: list[Edges]) -> Edges:
    """Return the edges of all ``batches``, in order."""
    return Edges(*(np.concatenate(column) for column in zip(*batches, strict=True)))


class MinimumEdges:
    """The minimum-weight outgoing edge of each component, among the candidates seen so far.

    :ivar component: the component of each node, from 0 to ``component_count - 1``.
    :ivar edges: one edge per component, with its ``start`` in that component. The weight is inf until the
        component has a candidate. ``update`` modifies the arrays in place.
    """

    def __init__(self, component: IntArray, component_count: int) -> None:
        self.component = component
        self.edges = Edges(
            start=np.zeros(component_count, int),
            end=np.zeros(component_count, int),
            weight=np.full(component_count, np.inf),
        )

    def update(self, candidates: Edges) -> None:
        """Compare ``candidates``, which must each join two components, with the minimum edges of both."""
        self._update_start_components(candidates)
        self._update_start_components(Edges(candidates.end, candidates.start, candidates.weight))

    def _update_start_components(self, candidates: Edges) -> None:
        start_component = self.component.take(candidates.start)
        np.minimum.at(self.edges.weight, start_component, candidates.weight)
        minima = np.flatnonzero(candidates.weight == self.edges.weight.take(start_component))
        updated_components = start_component[minima]
        self.edges.start[updated_components] = candidates.start[minima]
        self.edges.end[updated_components] = candidates.end[minima]


def merge_components(minimum_edges: MinimumEdges, selected_components: IntArray) -> tuple[IntArray, Edges]:
    """Return the new number of each component after a merge, and the edges that the merge adds to the tree.

    :param minimum_edges: the minimum outgoing edge of each component.
    :param selected_components: the components whose edge is used.
    """
    component_count = len(minimum_edges.edges.weight)
    edges = minimum_edges.edges.take(selected_components)
    end_components = minimum_edges.component[edges.end]
    # Two components can select one edge, and tied edges can form a cycle. A spanning forest of the component graph
    # drops both kinds of redundant edge. Its weights identify the edges, from 1 because scipy reads 0 as no edge.
    edge_numbers = np.arange(1.0, len(selected_components) + 1)
    graph = scipy.sparse.coo_matrix(
        (edge_numbers, (selected_components, end_components)), shape=(component_count, component_count)
    )
    forest = scipy.sparse.csgraph.minimum_spanning_tree(graph)
    _, new_component = scipy.sparse.csgraph.connected_components(forest, directed=False)
    return new_component.astype(np.intp), edges.take(forest.data.astype(int) - 1)


def merge_by_target(target: IntArray) -> tuple[IntArray, BoolArray]:
    """Return the new number of each component after it merges with ``target[component]``, and whether it is a child.

    The targets must form a forest, except that a root is its own target, or one of two components that target each
    other; then the lower index is the root. A child is any other component: its link to its target is a tree edge.

    >>> merge_by_target(np.array([1, 0, 2, 1]))
    (array([0, 0, 1, 0]), array([False,  True, False,  True]))
    """
    index = np.arange(len(target))
    is_root = (target[target] == index) & (index <= target)
    ancestor = np.where(is_root, index, target)
    # Pointer jumping: each pass halves the distance to the root.
    while True:
        next_ancestor = ancestor[ancestor]
        if np.array_equal(next_ancestor, ancestor):
            break
        ancestor = next_ancestor
    root_number = np.cumsum(is_root) - 1
    return root_number[ancestor], ~is_root
