import numpy as np
import pytest
import shapely
from sklearn.metrics import adjusted_rand_score

from wildfire_grid_risk.core.clustering.hdbscan import NOISE, ClusterSettings, cluster_fires
from wildfire_grid_risk.core.geo.geodesy import to_unit_vectors
from wildfire_grid_risk.core.risk.hot_spots import build_outlines


def create_blobs(seed, count=1500):
    random = np.random.default_rng(seed)
    blob = random.integers(0, 12, count)
    sigma_deg = random.uniform(0.03, 0.3, 12)[blob, None]
    lonlat = random.uniform(0, 6, (12, 2))[blob] + random.normal(size=(count, 2)) * sigma_deg
    return np.vstack([lonlat, random.uniform(0, 6, (count // 5, 2))]) + np.array([-122, 36])


@pytest.mark.parametrize("seed", range(6))
def test_labels_and_strengths_equal_the_hdbscan_librarys_where_no_edges_tie(seed):
    lonlat = create_blobs(seed)
    actual = cluster_fires(lonlat, ClusterSettings(20, min_samples=2, precision_km=1e-9))
    hdbscan = pytest.importorskip("hdbscan")
    expected = hdbscan.HDBSCAN(20, min_samples=1, algorithm="generic").fit(to_unit_vectors(lonlat) * 6371)
    assert actual.count > 3
    assert adjusted_rand_score(actual.label, expected.labels_) == 1
    np.testing.assert_array_equal(actual.label == NOISE, expected.labels_ == -1)
    np.testing.assert_allclose(actual.strength, expected.probabilities_, atol=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_labels_match_the_library_under_default_settings(seed):
    hdbscan = pytest.importorskip("hdbscan")
    expected = hdbscan.HDBSCAN(25, min_samples=9, algorithm="generic").fit(to_unit_vectors(create_blobs(seed)) * 6371)
    assert adjusted_rand_score(cluster_fires(create_blobs(seed), ClusterSettings()).label, expected.labels_) > 0.97


def test_clusters_are_independent_of_row_order():
    lonlat = create_blobs(0).round(2)
    order = np.random.default_rng(0).permutation(1800)
    clusters = cluster_fires(lonlat, ClusterSettings())
    shuffled = cluster_fires(lonlat[order], ClusterSettings())
    np.testing.assert_array_equal(clusters.label[order], shuffled.label)
    np.testing.assert_array_equal(clusters.strength[order], shuffled.strength)


@pytest.mark.parametrize("sigma_deg", [0.03, 0.2, 2])
@pytest.mark.parametrize("duplicated_count", [0, 2])
def test_a_gaussian_sample_is_one_cluster_even_with_duplicate_locations(sigma_deg, duplicated_count):
    lonlat = np.random.default_rng(0).normal(0, sigma_deg, (3000, 2))
    clusters = cluster_fires(
        np.vstack([lonlat, np.repeat(lonlat[:duplicated_count] / 2, 60, axis=0)]), ClusterSettings()
    )
    assert clusters.count == 1
    assert (clusters.label == 1).mean() > 0.9 and (clusters.label[3000:] == 1).all()
    assert np.isfinite(clusters.strength).all()


def test_persistence_prunes_clusters_that_merge_within_it():
    row = np.column_stack([np.arange(30) * 0.01, np.zeros(30)])  # 1.1 km apart
    lonlat = np.vstack([row + np.array([west, 0]) for west in (0, 0.39, 5)])  # with gaps of 11 km and 480 km
    counts = [cluster_fires(lonlat, ClusterSettings(10, 2, persistence_km=km)).count for km in (9, 11)]
    assert counts == [3, 2]


def test_too_few_fires_give_no_cluster_and_one_location_gives_one():
    assert cluster_fires(create_blobs(0)[:24], ClusterSettings()).count == 0
    assert (cluster_fires(np.ones((60, 2)), ClusterSettings()).label == 1).all()


def test_outlines_contain_their_fires():
    lonlat = np.vstack([create_blobs(0), np.ones((30, 2)), np.linspace([5, 5], [6, 6], 30)])
    label = cluster_fires(lonlat, ClusterSettings()).label
    hulls = build_outlines(lonlat[label > 0], label[label > 0], margin_km=1)
    assert shapely.is_valid(hulls.polygon).all()
    assert shapely.contains_xy(hulls.polygon[label[label > 0] - 1], *lonlat[label > 0].T).all()
