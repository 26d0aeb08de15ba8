"""HDBSCAN (Campello, Moulavi and Sander 2013) for fire locations.

It builds the minimum spanning tree (``spanning_tree``), condenses it into a hierarchy of candidate clusters
(``condensed_tree``), and selects the most stable of them. Density is the reciprocal of a level of that tree, in 1/km.
"""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import FloatArray, IntArray, compute_group_min, count_group_rows
from ..progress import SILENT, Progress
from .condensed_tree import CondensedTree, build_condensed_tree, iter_branches
from .spanning_tree import build_spanning_tree

NOISE = -1
_ROOT_OUTLIER_RATIO = 3  # of a join level to the median; retains 95 % of a Gaussian distribution
_MIN_SPLIT_RATIO = 1.5  # of end level to peak level; sampling noise in a unimodal distribution reaches this


@dataclass(frozen=True)
class ClusterSettings:
    """The parameters of HDBSCAN."""

    min_cluster_size: int = 25
    min_samples: int = 10  # the neighbor that sets a fire's core distance, counting the fire itself
    persistence_km: float = 0.0  # a cluster that merges with an older one within this distance of its birth is pruned
    precision_km: float = 1.0  # of the locations; shorter distances are raised to it


@dataclass(frozen=True)
class Clusters:
    """The cluster membership of each fire."""

    label: IntArray  # from 1, in descending order of cluster size; NOISE for none
    strength: FloatArray  # the fire's density over its cluster's peak density; 0 for noise

    @property
    def count(self) -> int:
        return int(self.label.max(initial=0))


def cluster_fires(lonlat: FloatArray, settings: ClusterSettings, progress: Progress = SILENT) -> Clusters:
    """Return the clusters of the fires at ``lonlat``, (n, 2) degrees, under ``settings``. ``progress`` can cancel.

    >>> two_lines = np.array([[x + step / 50, 0] for x in (0, 5) for step in range(10 + x)])
    >>> cluster_fires(two_lines, ClusterSettings(min_cluster_size=8, min_samples=3)).label[[0, -1]]
    array([2, 1])
    """
    if len(lonlat) < max(settings.min_cluster_size, settings.min_samples):
        return Clusters(np.full(len(lonlat), NOISE), np.zeros(len(lonlat)))
    spanning_tree = build_spanning_tree(lonlat, settings.min_samples, progress.create_subrange(0, 0.85))
    # Without this minimum, fires with equal coordinates have infinite density and fragment their cluster.
    spanning_tree = replace(spanning_tree, weight_km=np.maximum(spanning_tree.weight_km, settings.precision_km))
    tree = build_condensed_tree(
        spanning_tree, settings.min_cluster_size, settings.persistence_km, progress.create_subrange(0.85, 0.97)
    )
    selected_branch = _select_branches(tree, progress.create_subrange(0.97, 1))
    fire_branch = selected_branch[tree.node_branch][spanning_tree.node_of_row]
    join_km = tree.join_km[spanning_tree.node_of_row]
    root = len(tree.parent) - 1
    if (fire_branch == root).all():  # outliers normally join an unselected ancestor, and the root has none
        fire_branch[join_km > _ROOT_OUTLIER_RATIO * np.median(join_km)] = NOISE
    return Clusters(_label_by_size(fire_branch), _compute_strength(tree, fire_branch, join_km))


def _select_branches(tree: CondensedTree, progress: Progress) -> IntArray:
    """Return the selected branch that contains each branch, or NOISE.

    A branch is selected if it is at least as stable as the best selection among its descendants, and no ancestor is.
    """
    branch_count = len(tree.parent)
    root = branch_count - 1
    stability, descendant_stability = _compute_stability(tree, progress.create_subrange(0, 0.7))
    # By stability alone, the root would absorb the hot spots of a whole state. If it were never selected, a
    # unimodal distribution would be split. So it is eligible only if no split is significant.
    is_root_selected = not _has_significant_split(tree) and stability[root] >= descendant_stability[root]
    selected_branch = np.full(branch_count, root if is_root_selected else NOISE)
    for branch in iter_branches(range(root)[::-1], progress.create_subrange(0.7, 1)):
        selected_ancestor = selected_branch[tree.parent[branch]]
        if selected_ancestor != NOISE:
            selected_branch[branch] = selected_ancestor
        elif stability[branch] >= descendant_stability[branch]:
            selected_branch[branch] = branch
    return selected_branch


def _compute_stability(tree: CondensedTree, progress: Progress) -> tuple[FloatArray, FloatArray]:
    """Return each branch's stability, and the maximum total stability of disjoint descendants, in 1/km.

    Stability is excess of mass: the sum, over the nodes in a branch, of the density at which the node enters it minus
    the density at which the branch ends. The nodes of a child enter where that child ends.
    """
    branch_count = len(tree.parent)
    end_density = 1 / tree.end_km
    node_density = 1 / np.maximum(tree.join_km, tree.peak_km[tree.node_branch])
    stability = np.bincount(tree.node_branch, node_density - end_density[tree.node_branch], branch_count)
    subtree_size = count_group_rows(tree.node_branch, branch_count)
    descendant_stability = np.zeros(branch_count)
    for branch in iter_branches(range(branch_count - 1), progress):
        parent = tree.parent[branch]
        subtree_size[parent] += subtree_size[branch]
        stability[parent] += subtree_size[branch] * (end_density[branch] - end_density[parent])
        descendant_stability[parent] += max(stability[branch], descendant_stability[branch])
    return stability, descendant_stability


def _has_significant_split(tree: CondensedTree) -> bool:
    """Return whether both children of some fork have a peak density well above the density at which they merge."""
    is_significant = tree.end_km >= _MIN_SPLIT_RATIO * tree.peak_km
    significant_child_counts = np.bincount(tree.parent[:-1], is_significant[:-1])
    return bool((significant_child_counts == 2).any())


def _compute_strength(tree: CondensedTree, fire_branch: IntArray, join_km: FloatArray) -> FloatArray:
    """Return each fire's density over the maximum density of its branch, at most 1; 0 for noise."""
    min_level_km = compute_group_min(tree.node_branch, tree.join_km, len(tree.parent))
    min_level_km[tree.parent[:-1]] = tree.end_km[:-1]  # a fork is densest where its children end
    return np.where(fire_branch != NOISE, np.minimum(min_level_km[fire_branch] / join_km, 1), 0)


def _label_by_size(fire_branch: IntArray) -> IntArray:
    """Return ``fire_branch`` with the branches renumbered from 1, in descending order of size."""
    is_member = fire_branch != NOISE
    sizes = np.bincount(fire_branch[is_member])
    size_rank = np.argsort(np.argsort(-sizes, kind="stable"))
    label = fire_branch.copy()
    label[is_member] = size_rank[fire_branch[is_member]] + 1
    return label
