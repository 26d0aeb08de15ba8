import numpy as np
import pytest
from sklearn.cluster import DBSCAN
from sklearn.metrics import adjusted_rand_score

from wildfire_grid_risk.core.clustering import fire_events
from wildfire_grid_risk.core.geo.geodesy import to_xyz_km


@pytest.mark.parametrize("day_step", [0.1, 2.5], ids=["split in space", "split in time"])
def test_events_are_connected_across_slab_boundaries(day_step, monkeypatch):
    monkeypatch.setattr(fire_events, "_POINT_BATCH_SIZE", 7)
    random = np.random.default_rng(0)
    lattice = np.indices((12, 12, 12)).reshape(3, -1).T  # spaced so that each point is in its own cell
    points = lattice[random.random(len(lattice)) < 0.05]
    lonlat = points[:, :2] * 0.015
    day = points[:, 2] * day_step
    xyz_km = to_xyz_km(lonlat)
    distance = np.maximum(np.linalg.norm(xyz_km[:, None] - xyz_km, axis=2) / 2, np.abs(day[:, None] - day) / 3)
    expected = DBSCAN(eps=1, min_samples=1, metric="precomputed").fit_predict(distance)
    assert 1 < expected.max() < len(points) - 10
    assert adjusted_rand_score(fire_events.label_fire_events(lonlat, day), expected) == 1
