"""Batching bounds the memory of fire linking, and must not change its result."""

import numpy as np
import pytest
from pyproj import Geod

from helpers import create_layer, read_numbers, run_algorithm
from wildfire_grid_risk.core.outages import fire_links


@pytest.mark.parametrize("distance_km", [15, 200])
def test_batched_links_equal_those_of_all_pairs(distance_km, monkeypatch):
    monkeypatch.setattr(fire_links, "_PAIR_BATCH_SIZE", 500)
    rng = np.random.default_rng(1)
    outages, fires = (rng.uniform([-124, 36], [-118, 42], (count, 2)) for count in (60, 400))
    hours = rng.integers(0, 200, len(fires))
    output = run_algorithm(
        "linkoutagestofires",
        INPUT=create_layer(outages, start=["2020-01-01T00:00Z"] * len(outages)),
        FIRES=create_layer(
            fires, start=[f"{np.datetime64('2020-01-01T00:00') + np.timedelta64(hour, 'h')}Z" for hour in hours]
        ),
        DISTANCE_KM=distance_km,
        WINDOW_HOURS=8784,
    )["OUTPUT"]
    distances_km = (
        np.array([Geod(ellps="WGS84").inv(*np.tile(point, (len(fires), 1)).T, *fires.T)[2] for point in outages]) / 1e3
    )
    is_linked = distances_km.min(axis=1) <= distance_km
    earliest_hours = np.where(distances_km <= distance_km, hours, np.inf).min(axis=1)
    np.testing.assert_allclose(
        read_numbers(output, "fire_km"), np.where(is_linked, distances_km.min(axis=1), np.nan), atol=1e-4
    )
    np.testing.assert_allclose(read_numbers(output, "fire_lag_h"), np.where(is_linked, -earliest_hours, np.nan))
