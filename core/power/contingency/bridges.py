"""Bridges: the branches whose outage splits an island (Tarjan, 1974). Parallel circuits are not bridges."""

from dataclasses import dataclass

import numpy as np

from ...arrays import AnyArray, FloatArray, IntArray
from ..network.model import Network


@dataclass(frozen=True)
class Bridges:
    """The bridges of a depth-first forest. The buses below each are the preorder interval [``start``, ``end``)."""

    preorder: IntArray  # shape (bus_count,)
    # Shape (bridge_count,)
    branch: IntArray
    parent_bus: IntArray
    child_bus: IntArray
    start: IntArray
    end: IntArray

    def sum_subtrees(self, bus_values: AnyArray) -> FloatArray:
        """Return the sum of ``bus_values``, shape (bus_count,), over the buses below each bridge."""
        cumulative = np.zeros(len(bus_values) + 1)
        cumulative[self.preorder + 1] = bus_values
        cumulative = cumulative.cumsum()
        return cumulative[self.end] - cumulative[self.start]


def find_bridges(network: Network) -> Bridges:
    """Return the bridges among the AC branches in service of ``network``."""
    branches = network.branches
    bus_count = network.bus_count
    neighbors: list[list[tuple[int, int]]] = [[] for _ in range(bus_count)]
    closed = np.flatnonzero(branches.carries_ac)
    for branch, from_bus, to_bus in np.column_stack(
        [closed, branches.from_bus[closed], branches.to_bus[closed]]
    ).tolist():
        neighbors[from_bus].append((to_bus, branch))
        neighbors[to_bus].append((from_bus, branch))

    preorder = [-1] * bus_count
    low_link = [0] * bus_count  # the lowest preorder that the bus's subtree reaches without its parent branch
    visited_count = 0
    bridges = []
    for root in range(bus_count):
        stack = [(root, -1, iter(neighbors[root]))] if preorder[root] < 0 else []
        while stack:
            bus, parent_branch, remaining = stack[-1]
            if preorder[bus] < 0:
                preorder[bus] = visited_count
                low_link[bus] = visited_count
                visited_count += 1
            for neighbor, branch in remaining:
                if preorder[neighbor] < 0:
                    stack.append((neighbor, branch, iter(neighbors[neighbor])))
                    break
                if branch != parent_branch:
                    low_link[bus] = min(low_link[bus], preorder[neighbor])
            else:
                stack.pop()
                if stack:
                    parent = stack[-1][0]
                    low_link[parent] = min(low_link[parent], low_link[bus])
                    if low_link[bus] == preorder[bus]:
                        bridges.append((parent_branch, parent, bus, preorder[bus], visited_count))
    return Bridges(np.array(preorder), *np.array(bridges, int).reshape(-1, 5).T)
