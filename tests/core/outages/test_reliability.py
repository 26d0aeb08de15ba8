from datetime import UTC, date

import numpy as np

from wildfire_grid_risk.core.outages import sampling
from wildfire_grid_risk.core.outages.calendar import ReportingPeriod, compute_major_event_threshold
from wildfire_grid_risk.core.outages.indices import Interruptions
from wildfire_grid_risk.core.outages.reliability import CustomersServed, assess_reliability

JANUARY = ReportingPeriod.from_dates(date(2024, 1, 1), date(2024, 1, 31), UTC)


def create_sensor_log(sensor, start_s, minutes, group=0):
    ones = np.ones(len(sensor))
    return Interruptions(start_s * ones, minutes, minutes, ones, sensor, group + 0 * sensor, ones * np.nan, sensor)


def test_the_threshold_uses_only_the_last_five_years():
    recent = np.random.default_rng(0).lognormal(0, 1, 1826)
    assert compute_major_event_threshold(np.r_[np.full(400, 500.0), recent]) == compute_major_event_threshold(recent)
    assert np.isnan(compute_major_event_threshold(np.array([0, 3.0, 0])))


def test_overlapping_interruptions_of_one_sensor_become_one():
    sensor = np.array([0, 0, 0, 1, 0])
    start_minutes = np.array([0, 10, 50, 10, 100])
    merged = create_sensor_log(sensor, 60.0 * start_minutes, np.array([60.0, 5, 30, 20, 7])).merge_overlaps()
    assert (merged.entity.tolist(), merged.minutes.tolist()) == ([0, 0, 1], [80, 7, 20])


def test_confidence_intervals_have_about_95_percent_coverage(monkeypatch):
    monkeypatch.setattr(sampling, "_RESAMPLE_COUNT", 200)
    rng = np.random.default_rng(5)
    served = np.array([90_000.0, 10_000])
    covered = []
    site_minutes = rng.gamma(2, [[30], [120]], (2, 2000)) + 6
    true_saidi = site_minutes.mean(axis=1) @ served / served.sum()
    group = np.repeat([0, 1], 150)
    site = np.arange(300) // 3  # three sensors to a transformer
    inventory = sampling.SensorInventory(group, site, np.full(300, -np.inf), np.full(300, np.inf))
    for _ in range(150):
        log = create_sensor_log(
            np.arange(300), JANUARY.midnights_s[3], site_minutes[group, rng.integers(0, 2000, 100)[site]], group
        )
        overall = assess_reliability(log, CustomersServed(served, np.nan, inventory), JANUARY).overall
        covered.append(overall["saidi_low"][0] <= true_saidi <= overall["saidi_high"][0])
    assert 0.89 <= np.mean(covered) <= 0.99
