"""HDBSCAN's condensed tree, or simplified cluster hierarchy (Campello, Moulavi and Sander 2013).

Definition. Add the edges of the minimum spanning tree in ascending order of weight, and follow the connected
components. A component with at least ``min_size`` nodes is a *branch*, a candidate cluster:

- When two smaller components merge and reach ``min_size``, a *leaf* branch is born.
- When a smaller component merges with a branch, its nodes *join* that branch.
- When two branches merge, both end, and their parent, a *fork*, is born.

Method. Adding the edges one at a time would be a Python loop over all nodes. Here the nodes are handled by array
operations, and only the forks, which are far fewer, by loops:

1. ``_contract_to_leaves`` assigns every node to a leaf. The edges that remain between leaves are the forks.
2. ``_find_size_ranks`` finds when each leaf reaches ``min_size``, which is its birth.
3. ``_link_forks`` finds the two children of each fork.
4. ``_find_join_branches`` moves each node that joins after its leaf has ended to the ancestor that exists then.
5. ``_prune_forks`` removes the branches that do not persist for more than ``persistence_km``.
6. ``_find_peak_ranks`` limits the density of branches that consist of duplicate locations.

Data layout. The *rank* of an edge is its index in ascending order of weight, and its *level* is that weight in km.
The steps compare ranks, which have no ties, and convert to levels at the end. Branches are numbered in order of
birth, so a child precedes its parent and the root is last. Every array is indexed by node, edge or branch.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import FloatArray, IntArray, count_group_rows
from ..progress import Progress
from .boruvka import merge_by_target
from .spanning_tree import SpanningTree

_BRANCH_BATCH_SIZE = 50_000


@dataclass(frozen=True)
class CondensedTree:
    """The branches, children before parents, and the branch that each node of the spanning tree joins."""

    parent: IntArray  # by branch; -1 for the root
    end_km: FloatArray  # by branch: the level at which it merges into its parent; inf for the root
    peak_km: FloatArray  # by branch: the level at which it or a descendant has min_size distinct locations
    node_branch: IntArray  # by node: the first branch that contains it
    join_km: FloatArray  # by node: the level at which it joins that branch


@dataclass(frozen=True)
class _RankTree:
    """A condensed tree with ranks in place of levels."""

    parent: IntArray  # by branch; the root is its own parent
    end_rank: IntArray  # by branch; the number of edges for the root
    node_branch: IntArray  # by node
    join_rank: IntArray  # by node


class _Leaves(NamedTuple):
    """The spanning tree, contracted to one component per leaf."""

    node_leaf: IntArray  # by node: its leaf, numbered from 0 in no particular order
    attach_rank: IntArray  # by node: the rank that connects it to its leaf's root node; -1 for that node
    fork_ranks: IntArray  # the edges between two leaves, ascending


def build_condensed_tree(tree: SpanningTree, min_size: int, persistence_km: float, progress: Progress) -> CondensedTree:
    """Return the condensed tree of the spanning ``tree``, which must have at least ``min_size`` nodes.

    :param min_size: the minimum number of nodes in a branch.
    :param persistence_km: a branch that merges with an older one within this distance of its birth is pruned.
    :param progress: receives progress and can cancel.
    """
    level_km = np.append(tree.weight_km, np.inf)  # by rank; the root ends at the last
    leaves = _contract_to_leaves(tree.start, tree.end, min_size, progress.create_subrange(0, 0.6))
    fork_ranks = leaves.fork_ranks
    leaf_birth_rank = _find_size_ranks(leaves.node_leaf, leaves.attach_rank, min_size, len(fork_ranks) + 1)
    progress.raise_if_cancelled()

    # One edge creates at most one branch, so a branch's number is the index of its birth among all births.
    birth_rank = np.sort(np.concatenate([leaf_birth_rank, fork_ranks]))
    leaf_branch = np.searchsorted(birth_rank, leaf_birth_rank)[leaves.node_leaf]  # by node
    fork_branches = np.searchsorted(birth_rank, fork_ranks)
    fork_leaves = np.column_stack(
        [fork_branches, leaf_branch[tree.start[fork_ranks]], leaf_branch[tree.end[fork_ranks]]]
    )
    parent, fork_children = _link_forks(fork_leaves, progress.create_subrange(0.6, 0.7))
    end_rank = np.append(birth_rank[parent[:-1]], len(tree.start))

    join_rank = np.maximum(leaves.attach_rank, leaf_birth_rank[leaves.node_leaf])
    node_branch = _find_join_branches(parent, birth_rank, leaf_branch, join_rank, progress.create_subrange(0.7, 0.8))
    unpruned = _RankTree(parent, end_rank, node_branch, join_rank)
    pruned = _prune_forks(
        unpruned, fork_children, level_km[birth_rank], persistence_km, progress.create_subrange(0.8, 0.95)
    )
    progress.report(0.95)

    location_count = tree.node_of_row.max() + 1
    peak_rank = _find_peak_ranks(pruned, location_count, min_size, progress.create_silent())
    return CondensedTree(
        parent=np.append(pruned.parent[:-1], -1),
        end_km=level_km[pruned.end_rank],
        peak_km=level_km[peak_rank],
        node_branch=pruned.node_branch,
        join_km=level_km[pruned.join_rank],
    )


def iter_branches(branches: Sequence[int], progress: Progress) -> Iterator[int]:
    """Yield ``branches``, and report to ``progress`` once per batch: a small ``min_size`` can give millions."""
    for chunk in progress.iter_chunks(len(branches), _BRANCH_BATCH_SIZE):
        yield from branches[chunk]


def _contract_to_leaves(start: IntArray, end: IntArray, min_size: int, progress: Progress) -> _Leaves:
    """Contract the tree whose edges, in rank order, run from ``start`` to ``end``, in Borůvka rounds.

    A component's *exit* is its outgoing edge of lowest rank. If the component has fewer than ``min_size`` nodes at
    that rank, it is never a branch of its own, and merges into the component across its exit. All such components
    merge in one round. When there are none, each remaining component contains exactly one leaf.
    """
    node_count = len(start) + 1
    component = np.arange(node_count)
    attach_rank = np.full(node_count, -1)
    # ``start``, ``end`` and ``edge_rank`` describe the remaining edges, whose ends are components.
    edge_rank = np.arange(node_count - 1)
    while len(edge_rank):
        edge_count = len(edge_rank)
        component_count = edge_count + 1
        progress.report(1 - np.log(component_count) / np.log(node_count))

        component_index = np.arange(component_count)
        edge_index = component_index[:-1]
        exit_edge = np.full(component_count, edge_count)
        np.minimum.at(exit_edge, start, edge_index)
        np.minimum.at(exit_edge, end, edge_index)
        exit_rank = edge_rank[exit_edge]

        size_at_exit = np.bincount(component, attach_rank < exit_rank[component], component_count)
        is_small = size_at_exit < min_size
        if not is_small.any():
            break

        exit_neighbor = start[exit_edge] + end[exit_edge] - component_index  # the edge's other end
        new_component, is_child = merge_by_target(np.where(is_small, exit_neighbor, component_index))
        # The nodes of a child reach their new root node through its exit, so not before the exit's rank.
        np.maximum(attach_rank, np.where(is_child, exit_rank, -1)[component], out=attach_rank)

        component = new_component[component]
        start = new_component[start]
        end = new_component[end]
        remaining = np.flatnonzero(start != end)
        start = start[remaining]
        end = end[remaining]
        edge_rank = edge_rank[remaining]
    return _Leaves(component, attach_rank, edge_rank)


def _find_size_ranks(group: IntArray, rank: IntArray, size: int, group_count: int) -> IntArray:
    """Return the ``size``-th smallest ``rank`` in each ``group``; the maximum int32 for a group with fewer nodes."""
    node_counts = count_group_rows(group, group_count)
    reaches_size = node_counts >= size
    group_starts = np.cumsum(node_counts) - node_counts
    # The group in the high 32 bits and the rank, which can be -1, in the low ones: faster than np.lexsort.
    sorted_keys = np.sort((group.astype(np.int64) << 32) + (rank + 1))
    size_keys = sorted_keys[group_starts[reaches_size] + size - 1]
    size_rank = np.full(group_count, np.iinfo(np.int32).max)
    size_rank[reaches_size] = (size_keys & 0xFFFFFFFF) - 1
    return size_rank


def _link_forks(fork_leaves: IntArray, progress: Progress) -> tuple[IntArray, IntArray]:
    """Return the parent of each branch, and rows of (fork, child, child).

    ``fork_leaves`` has rows of (fork, leaf, leaf) in order of birth, with the leaves at the two ends of the fork's
    edge. The fork's children are the highest ancestors that those leaves have so far, found by union-find.
    """
    branch_count = 2 * len(fork_leaves) + 1
    ancestor = list(range(branch_count))

    def attach_root(branch: int, fork: int) -> int:
        """Return the root above ``branch``, and point it and the path to it at ``fork``."""
        while ancestor[branch] != branch:
            next_branch = ancestor[branch]
            ancestor[branch] = fork
            branch = next_branch
        ancestor[branch] = fork
        return branch

    fork_children = fork_leaves.copy()
    for chunk in progress.iter_chunks(len(fork_leaves), _BRANCH_BATCH_SIZE):
        fork_children[chunk, 1:] = [
            (attach_root(start_leaf, fork), attach_root(end_leaf, fork))
            for fork, start_leaf, end_leaf in fork_leaves[chunk].tolist()
        ]
    parent = np.arange(branch_count)
    parent[fork_children[:, 1:]] = fork_children[:, :1]
    return parent, fork_children


def _find_join_branches(
    parent: IntArray, birth_rank: IntArray, leaf_branch: IntArray, join_rank: IntArray, progress: Progress
) -> IntArray:
    """Return the branch that each node joins: its leaf, or the last ancestor born before its ``join_rank``.

    Births increase toward the root, so binary lifting finds that ancestor for all nodes at once.
    """
    root = len(parent) - 1
    ancestor_tables = [parent]  # table k has the ancestor 2**k generations above each branch
    while (ancestor_tables[-1] != root).any():
        progress.raise_if_cancelled()
        ancestor_tables.append(ancestor_tables[-1][ancestor_tables[-1]])

    late_nodes = np.flatnonzero(birth_rank[parent][leaf_branch] < join_rank)
    late_rank = join_rank[late_nodes]
    branch = leaf_branch[late_nodes]
    for ancestor in progress.iter_items(ancestor_tables[::-1]):
        is_born = birth_rank[ancestor][branch] < late_rank
        branch = np.where(is_born, ancestor[branch], branch)

    node_branch = leaf_branch.copy()
    node_branch[late_nodes] = branch
    return node_branch


def _prune_forks(
    tree: _RankTree, fork_children: IntArray, birth_km: FloatArray, persistence_km: float, progress: Progress
) -> _RankTree:
    """Return ``tree`` without the forks whose younger child persists for ``persistence_km`` or less.

    A subtree's age is the lowest birth level in it; of two equally old subtrees the smaller counts as younger. When a
    fork is removed, the older child continues in its place and absorbs the nodes of the younger at the fork's rank.
    """
    branch_count = len(tree.parent)
    # Lists, because the loop reads and writes single elements.
    subtree_size = count_group_rows(tree.node_branch, branch_count).tolist()
    subtree_birth_km = birth_km.tolist()
    parent = tree.parent.tolist()
    end_rank = tree.end_rank.tolist()
    continued_as = list(range(branch_count))  # for a removed fork, the descendant that continues in its place
    absorbed_branches = []

    # From the leaves up, decide which forks to remove.
    for chunk in progress.iter_chunks(len(fork_children), _BRANCH_BATCH_SIZE):
        for fork, older, younger in fork_children[chunk].tolist():
            if (subtree_birth_km[younger], -subtree_size[younger]) < (subtree_birth_km[older], -subtree_size[older]):
                older, younger = younger, older
            if subtree_birth_km[fork] - subtree_birth_km[younger] <= persistence_km:
                continuation = continued_as[older]
                continued_as[fork] = continuation
                parent[continuation] = parent[fork]
                end_rank[continuation] = end_rank[fork]
                absorbed_branches.append(continued_as[younger])
            subtree_size[fork] += subtree_size[older] + subtree_size[younger]
            subtree_birth_km[fork] = subtree_birth_km[older]

    # From the root down, because the branch that absorbs another may itself be absorbed later.
    absorbed_into = np.arange(branch_count)
    absorb_rank = np.zeros(branch_count, int)
    for branch in iter_branches(absorbed_branches[::-1], progress.create_silent()):
        absorber = continued_as[parent[branch]]
        absorbed_into[branch] = absorbed_into[absorber]
        absorb_rank[branch] = max(absorb_rank[absorber], end_rank[branch])
    progress.raise_if_cancelled()

    # Renumber the retained branches without gaps.
    final_branch = absorbed_into[continued_as]
    is_retained = final_branch == np.arange(branch_count)
    new_number = (np.cumsum(is_retained) - 1)[final_branch]
    return _RankTree(
        parent=new_number[np.array(parent)[is_retained]],
        end_rank=np.array(end_rank)[is_retained],
        node_branch=new_number[tree.node_branch],
        join_rank=np.maximum(tree.join_rank, absorb_rank[continued_as][tree.node_branch]),
    )


def _find_peak_ranks(tree: _RankTree, location_count: int, min_size: int, progress: Progress) -> IntArray:
    """Return the rank at which each branch or a descendant has ``min_size`` distinct locations; at most its end rank.

    Only the first ``location_count`` nodes are counted. The others are duplicates, such as fires geocoded to one
    address, and must not form a density peak.
    """
    branch_count = len(tree.parent)
    peak_rank = _find_size_ranks(
        tree.node_branch[:location_count], tree.join_rank[:location_count], min_size, branch_count
    )
    for child in iter_branches(range(branch_count), progress):
        parent = tree.parent[child]
        peak_rank[parent] = min(peak_rank[parent], peak_rank[child])
    return np.minimum(peak_rank, tree.end_rank)
