"""How well detected outages match the known truth of a simulation: ``make bench GROUP=outages_accuracy``."""

from dataclasses import astuple, dataclass

import numpy as np

from wildfire_grid_risk.core.arrays import count_group_unique, factorize_pairs
from wildfire_grid_risk.core.geo.geodesy import EqualAreaPlane
from wildfire_grid_risk.core.outages.deployment import Deployment
from wildfire_grid_risk.core.outages.detection import NO_OUTAGE, Reports, Thresholds, detect_outages
from wildfire_grid_risk.core.sample.outages import Simulation, simulate_outages

_PLANE = EqualAreaPlane.from_locations(np.array([[-121.0, 39.0]]))


@dataclass(frozen=True)
class DetectionAccuracy:
    precision: float
    recall: float
    split_count: int
    saidi_error: float  # as a fraction of the true value, which includes what no sensor, or only one, reported


def score_detection(truth: Simulation, thresholds: Thresholds, knows_feeders: bool) -> DetectionAccuracy:
    """A detected and a true outage match if each holds more than half of the other's reports.

    So a split outage gives at most one match, and an incorrect merge at most one too.
    """
    lonlat = _PLANE.unproject(truth.sensor_km)
    deployment = Deployment.from_sensors(lonlat, truth.feeder if knows_feeders else np.full(len(lonlat), -1))
    detection = detect_outages(
        Reports(lonlat[truth.sensor], truth.time_s, truth.restore_s, truth.sensor), deployment, thresholds
    )
    is_real = truth.outage != NO_OUTAGE
    is_detected = detection.outage != NO_OUTAGE
    pair, first = factorize_pairs(truth.outage[is_real & is_detected], detection.outage[is_real & is_detected])
    real = truth.outage[is_real & is_detected][first]
    detected = detection.outage[is_real & is_detected][first]
    sizes = np.maximum(np.bincount(truth.outage[is_real])[real], np.bincount(detection.outage[is_detected])[detected])
    is_observable = count_group_unique(truth.outage[is_real], truth.sensor[is_real], truth.outage.max() + 1) >= 2
    matches = np.count_nonzero((np.bincount(pair) > sizes / 2) & is_observable[real])
    minutes = (detection.end_s - truth.time_s)[detection.is_interruption] / 60
    saidi_error = minutes[minutes > 5].sum() / truth.interruption_minutes[truth.interruption_minutes > 5].sum() - 1
    return DetectionAccuracy(
        matches / detection.outage_count, matches / is_observable.sum(), int(np.sum(np.bincount(real) > 1)), saidi_error
    )


def simulate_year(substation_spacing_km, seed):
    return simulate_outages(np.indices((3, 3)).reshape(2, -1).T * substation_spacing_km, 365, seed)


def print_accuracy(directory):
    """Print the table, and return no benchmarks. The seeds are held out from the tuning of the rules."""
    print("\n| substations | joining | precision | recall | split outages | SAIDI |\n|---|---|---|---|---|---|")
    for spacing_km in (8, 4):
        years = [simulate_year(spacing_km, seed) for seed in range(101, 111)]
        for name, join, knows_feeders in (("off", False, False), ("on", True, False), ("with feeders", True, True)):
            scores = np.array(
                [astuple(score_detection(year, Thresholds(is_merging_enabled=join), knows_feeders)) for year in years]
            )
            (precision, recall, split, error) = scores.mean(axis=0)
            minimum = scores.min(axis=0)
            print(
                f"| {spacing_km} km apart | {name} | {precision:.1%} ({minimum[0]:.1%}) "
                f"| {recall:.1%} ({minimum[1]:.1%}) "
                f"| {split:.0f} | {error:+.1%} ({minimum[3]:+.1%}) |"
            )
    print(f"About {np.mean([year.interruption_outage.max() + 1 for year in years]):,.0f} outages a year.")
    return ()


BENCHMARKS = (print_accuracy,)
