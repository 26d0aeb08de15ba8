import tracemalloc

import numpy as np
import pytest
import shapely
from scipy.sparse import csgraph
from scipy.spatial.distance import cdist

from wildfire_grid_risk.benchmarks.outages_accuracy import score_detection, simulate_year
from wildfire_grid_risk.core.clustering import spatiotemporal
from wildfire_grid_risk.core.geo.geodesy import EqualAreaPlane, compute_geodesic_km
from wildfire_grid_risk.core.outages.deployment import Deployment
from wildfire_grid_risk.core.outages.detection import NO_OUTAGE, Reports, ReportStatus, Thresholds, detect_outages
from wildfire_grid_risk.core.outages.extents import compute_extents
from wildfire_grid_risk.core.outages.recurrence import label_sites


def unproject_xy(xy_m, center=(-121.0, 39.0)):
    return EqualAreaPlane.from_locations(np.array([center])).unproject(np.array(xy_m, float) / 1000)


def compute_distance_matrix_m(lonlat):
    count = len(lonlat)
    return 1000 * compute_geodesic_km(np.repeat(lonlat, count, axis=0), np.tile(lonlat, (count, 1))).reshape(
        count, count
    )


def create_partition(labels):
    return {frozenset(np.flatnonzero(labels == label).tolist()) for label in set(labels.tolist()) - {NO_OUTAGE}}


def detect_along_line(positions_m, reporting_sensors, restores=None, times=None, feeder=None, **settings):
    lonlat = unproject_xy([(x, 0) for x in positions_m])
    reporting_sensors = np.array(reporting_sensors)
    times = np.array(times or [0] * len(reporting_sensors), float)
    restores = np.array(restores or [np.nan] * len(reporting_sensors), float)
    deployment = Deployment.from_sensors(lonlat, np.array(feeder or [-1] * len(lonlat)))
    return detect_outages(
        Reports(lonlat[reporting_sensors], times, restores, reporting_sensors), deployment, Thresholds(**settings)
    )


@pytest.mark.parametrize("seed", range(60))
def test_unmerged_outages_equal_the_brute_force_components(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    monkeypatch.setattr(spatiotemporal, "_CELL_BATCH_SIZE", [7, 50_000][seed % 2])
    monkeypatch.setattr(spatiotemporal, "_MAX_BRUTE_FORCE_PAIRS", [1, 4, 1024][seed % 3])
    center = [(-121.0, 39.0), (180.0, -17.0), (20.0, 89.0), (0.0, 0.0)][seed % 4]
    lonlat = unproject_xy(rng.uniform(-1, 1, (80, 2)) * rng.choice([200, 800, 2500]), center)
    sensor = rng.integers(0, 80, 300)
    time_s = 1.7e9 + 30 * rng.integers(0, rng.choice([8, 60, 400]), 300)
    thresholds = Thresholds(rng.uniform(50, 500), 30 * rng.integers(1, 5), rng.integers(1, 5), is_merging_enabled=False)
    detection = detect_outages(
        Reports(lonlat[sensor], time_s, time_s + 600, sensor),
        Deployment.from_sensors(lonlat, np.full(80, -1)),
        thresholds,
    )
    is_near = compute_distance_matrix_m(lonlat)[sensor][:, sensor] <= thresholds.distance_m
    groups = create_partition(
        csgraph.connected_components(is_near & (np.abs(time_s[:, None] - time_s) <= thresholds.window_s))[1]
    )
    assert create_partition(detection.outage) == {
        rows for rows in groups if len(set(sensor[list(rows)])) >= thresholds.min_sensors
    }


@pytest.mark.parametrize("seed", range(12))
def test_dense_clusters_equal_the_brute_force_components(seed):
    rng = np.random.default_rng(seed)
    cluster = rng.integers(0, 8, 1200)
    xyz = rng.uniform(0, 260, (8, 3))[cluster] + rng.normal(0, 8, (1200, 3))
    time_s = rng.uniform(0, 150, 8)[cluster] + rng.normal(0, 5, 1200)
    is_near = (cdist(xyz, xyz) <= 100) & (np.abs(time_s[:, None] - time_s) <= 60)
    expected = create_partition(csgraph.connected_components(is_near)[1])
    assert create_partition(spatiotemporal.label_spatiotemporal_clusters(xyz, time_s, 100, 60)) == expected


def test_a_fine_grid_over_the_whole_earth_does_not_overflow():
    rng = np.random.default_rng(0)
    xyz = rng.uniform(-6e6, 6e6, (50, 3))
    time_s = rng.uniform(0, 2e9, 50)
    labels = spatiotemporal.label_spatiotemporal_clusters(np.vstack([xyz, xyz + 0.5]), np.tile(time_s, 2), 1, 0.1)
    assert create_partition(labels) == {frozenset({index, index + 50}) for index in range(50)}


def test_a_dense_blackout_is_one_outage_within_a_memory_limit():
    rng = np.random.default_rng(0)
    count = 100_000
    lonlat = unproject_xy(rng.uniform(0, 600, (count, 2)))
    time_s = rng.uniform(0, 60, count)
    tracemalloc.start()
    reports = Reports(lonlat, time_s, time_s + 3600, np.arange(count))
    detection = detect_outages(reports, Deployment.from_sensors(lonlat, np.full(count, -1)), Thresholds())
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (detection.outage == 0).all() and peak_bytes < 200e6


def test_one_sensor_reporting_twice_is_no_outage():
    assert detect_along_line([0, 50], [0, 0], times=[0, 10]).outage_count == 0


@pytest.mark.parametrize(
    ("positions_m", "settings", "count"),
    [
        ([0, 50, 900, 950], {}, 1),
        ([0, 50, 900, 950], {"is_merging_enabled": False}, 2),
        ([0, 50, 900, 950], {"times": [0, 0, 200, 200]}, 2),
        ([0, 50, 900, 950, 500], {}, 2),
        ([0, 50, 900, 950, 500], {"restores": [600] * 4}, 2),
        ([0, 50, 900, 950, 1400], {}, 1),
        ([0, 50, 900, 950, 500], {"feeder": [1, 1, 1, 1, 2]}, 1),
        ([0, 50, 9000, 9050], {}, 2),
        ([0, 50, 9000, 9050], {"feeder": [1, 1, 1, 1]}, 1),
        ([0, 50, 9000, 9050], {"feeder": [1, 1, 2, 2]}, 2),
        ([0, 800, 1600, 2400], {}, 1),
    ],
)
def test_clusters_merge_by_the_gap_and_feeder_rules(positions_m, settings, count):
    assert detect_along_line(positions_m, [0, 1, 2, 3], **settings).outage_count == count


def test_an_isolated_report_does_not_merge():
    assert detect_along_line([0, 50, 900], [0, 1, 2]).outage.tolist() == [0, 0, NO_OUTAGE]
    assert detect_along_line([0, 900], [0, 1]).outage_count == 0
    assert detect_along_line(range(0, 50_000, 5000), [0, 4, 9], feeder=[1] * 10).outage_count == 0


@pytest.mark.parametrize(("last_restore_s", "count"), [(3600, 1), (5000, 2)])
def test_clusters_separated_by_an_energized_sensor_merge_if_restored_together(last_restore_s, count):
    restores = [3600] * 4 + [last_restore_s] * 2
    assert detect_along_line([0, 50, 900, 950, 1800, 1850, 1400], range(6), restores).outage_count == count


def test_gaps_are_the_pairs_with_an_empty_circle():
    lonlat = unproject_xy(np.random.default_rng(3).uniform(0, 3000, (60, 2)))
    deployment = Deployment.from_sensors(lonlat, np.full(60, -1))
    locations = np.arange(0, 60, 2)
    squared = compute_distance_matrix_m(deployment.lonlat) ** 2
    expected = {
        (a, b) for a in locations for b in locations if a < b and (squared[a] + squared[b] >= squared[a, b]).all()
    }
    assert set(zip(*deployment.find_gaps(locations, 0, np.inf)[:2], strict=True)) == expected


def test_distances_are_suggested_from_the_spacing():
    positions = [(1004 * pair + side, 0) for pair in range(30) for side in (0, 95)] + [(-5000, 0)]
    deployment = Deployment.from_sensors(unproject_xy(positions), np.full(61, -1))
    assert (deployment.suggest_distance_m(), deployment.suggest_gap_m(300)) == (100, 910)
    assert deployment.count_isolated_sensors(300) == 1


def test_outlying_restore_times_are_replaced_by_the_median():
    detection = detect_along_line(range(0, 60, 10), [0, 1, 2, 3, 4, 5, 0], [3600, 3610, 3620, 60, np.nan, 9000, 3600])
    assert [ReportStatus(status).stored_value for status in detection.status] == [
        *["confirmed"] * 3,
        *("false restore", "no restore", "late restore", "repeat"),
    ]
    assert detection.end_s.tolist() == [3600, 3610, 3620, 3610, 3610, 3610, 3600]


def test_the_later_of_two_restore_times_is_accepted():
    assert detect_along_line([0, 50], [0, 1], [30, 3600]).end_s.tolist() == [3600, 3600]


def test_a_restoration_step_is_accepted_and_a_generator_is_rejected():
    restores = [1200, 1200, 1200, 30] + [7200] * 5
    detection = detect_along_line([0, 20, 40, 60, 900, 920, 940, 960, 980], range(9), restores)
    assert detection.end_s.tolist() == [1200] * 4 + [7200] * 5
    assert detection.status[:4].tolist() == [ReportStatus.EARLY_STEP] * 3 + [ReportStatus.FALSE_RESTORE]


@pytest.mark.parametrize("knows_feeders", [False, True])
@pytest.mark.parametrize("seed", [21, 22, 23])
def test_a_simulated_year_is_recovered(seed, knows_feeders):
    simulation = simulate_year(8, seed)
    merged, unmerged = (
        score_detection(simulation, Thresholds(is_merging_enabled=join), knows_feeders) for join in (True, False)
    )
    assert merged.precision >= 0.95 and merged.recall >= 0.95
    assert abs(merged.saidi_error) <= 0.05
    assert merged.split_count <= unmerged.split_count / 2


@pytest.mark.parametrize("center", [(-121.0, 39.0), (180.0, 65.0)])
def test_an_outline_contains_its_sensors_and_the_span_is_their_maximum_distance(center):
    rng = np.random.default_rng(1)
    lonlat = unproject_xy(rng.normal(0, 700, (60, 2)), center)
    group = np.r_[0, rng.integers(1, 5, 59)]
    extents = compute_extents(lonlat, group, 5)
    distance_m = compute_distance_matrix_m(lonlat)
    spans_m = [distance_m[group == index][:, group == index].max() for index in range(5)]
    np.testing.assert_allclose(extents.span_m, spans_m, rtol=2e-3, atol=1e-3)
    assert np.any(
        [shapely.contains_xy(extents.outline[group], *np.add(lonlat, [offset_deg, 0]).T) for offset_deg in (-360, 0)], 0
    ).all()


def test_recurring_sites_do_not_chain_from_a_transformer_to_its_feeder():
    sensor_sets = [range(3), range(3), range(3), range(5), range(8), range(13), range(21), range(21), range(21)]
    site = label_sites(np.repeat(range(9), list(map(len, sensor_sets))), np.concatenate(sensor_sets), 0.6)
    assert site[0] == site[1] == site[2] != site[6] == site[7] == site[8]
