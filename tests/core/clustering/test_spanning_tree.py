import numpy as np
import pytest
from scipy.sparse import coo_matrix, csgraph
from sklearn.cluster import HDBSCAN

from wildfire_grid_risk.core.clustering import dual_tree
from wildfire_grid_risk.core.clustering.spanning_tree import build_spanning_tree
from wildfire_grid_risk.core.parallel import thread_pool


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(dual_tree, "_POINT_BATCH_SIZE", 100)
    monkeypatch.setattr(dual_tree, "_PAIR_BATCH_SIZE", 100)
    monkeypatch.setattr("wildfire_grid_risk.core.clustering.spanning_tree._NEIGHBOR_BATCH_SIZE", 500)


@pytest.mark.parametrize("seed", range(24))
def test_weights_equal_scikit_learns(seed, small_batches):
    random = np.random.default_rng(seed)
    point_count = random.integers(40, 1500)
    min_samples = random.choice([1, 2, 5, 10, 30])
    lonlat = random.normal(size=(point_count, 2)) * random.choice([0.01, 0.1, 1], (point_count, 1))
    lonlat += random.integers(0, 4, (point_count, 2)) * 3 + [175, 50]
    lonlat = lonlat.round(random.choice([1, 6]))[
        random.integers(0, point_count, point_count)
    ]  # gridded, and with duplicates
    expected = HDBSCAN(min_samples=min_samples, metric="haversine", copy=True).fit(np.radians(lonlat[:, ::-1]))
    tree = build_spanning_tree(lonlat, min_samples)
    np.testing.assert_allclose(tree.weight_km, expected._single_linkage_tree_["value"] * 6371.0088, atol=1e-6)
    adjacency = coo_matrix((np.ones(point_count - 1), (tree.start, tree.end)), (point_count, point_count))
    assert csgraph.connected_components(adjacency, directed=False)[0] == 1


def test_the_number_of_threads_does_not_decide_ties(small_batches, monkeypatch):
    lonlat = np.random.default_rng(0).normal(size=(5000, 2)).round(1)
    trees = []
    for thread_count in (1, 8):
        monkeypatch.setattr(thread_pool, "THREAD_COUNT", thread_count)
        trees.append(vars(build_spanning_tree(lonlat, 5)))
    np.testing.assert_equal(*trees)
