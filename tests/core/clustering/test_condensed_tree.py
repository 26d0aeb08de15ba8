import numpy as np
import pytest

from wildfire_grid_risk.core.clustering.condensed_tree import build_condensed_tree
from wildfire_grid_risk.core.clustering.spanning_tree import SpanningTree
from wildfire_grid_risk.core.progress import SILENT


def build_reference_branches(tree, min_size, persistence_km):
    """Return the branches by their definition, each as a set of its nodes with their levels, and its end level."""
    node_component = [{"nodes": [node], "branch": None} for node in range(len(tree.node_of_row))]
    branches = []
    for start, end, level_km in zip(tree.start, tree.end, tree.weight_km, strict=True):
        components = node_component[start], node_component[end]
        branch_components = sorted(
            (component for component in components if component["branch"] is not None),
            key=lambda component: component["birth_km"],
        )
        merged = {"nodes": components[0]["nodes"] + components[1]["nodes"], "branch": None}
        merged["birth_km"] = branch_components[0]["birth_km"] if branch_components else level_km
        if len(branch_components) == 2 and level_km - branch_components[1]["birth_km"] <= persistence_km:
            branch_components.pop()["branch"].clear()
        if len(branch_components) == 1:
            merged["branch"] = branch_components[0]["branch"]
        elif len(merged["nodes"]) >= min_size:
            merged["branch"] = {"end": np.inf}
            branches.append(merged["branch"])
            for component in branch_components:
                component["branch"]["end"] = level_km
        for node in merged["nodes"]:
            if merged["branch"] is not None and not any(
                node_component[node] is component for component in branch_components
            ):
                merged["branch"][node] = level_km
            node_component[node] = merged
    return {frozenset(branch.items()) for branch in branches if branch}


@pytest.mark.parametrize("seed", range(30))
def test_branches_equal_those_built_one_edge_at_a_time(seed):
    random = np.random.default_rng(seed)
    node_count = random.integers(30, 600)
    min_size = random.choice([2, 3, 8, 30])
    persistence_km = random.choice([0, 20])
    start = random.permutation(node_count - 1) + 1
    end = np.maximum(
        start - random.integers(1, random.choice([2, 5, node_count]), node_count - 1), 0
    )  # deep to shallow
    tree = SpanningTree(start, end, np.sort(random.uniform(0, 100, node_count - 1)), np.arange(node_count))
    condensed = build_condensed_tree(tree, min_size, persistence_km, SILENT)
    actual = {
        frozenset(
            [
                ("end", end_km),
                *((node, condensed.join_km[node]) for node in np.flatnonzero(condensed.node_branch == branch)),
            ]
        )
        for branch, end_km in enumerate(condensed.end_km)
    }
    assert actual == build_reference_branches(tree, min_size, persistence_km)
    assert (condensed.parent[:-1] > np.arange(len(condensed.parent) - 1)).all()
