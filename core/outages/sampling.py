"""Sensors as a sample of the customers, and bootstrap confidence intervals of the estimated indices."""

from dataclasses import dataclass

import numpy as np

from ..arrays import (
    FloatArray,
    IntArray,
    compute_group_sum,
    count_group_rows,
    divide_or_nan,
    expand_counts,
    factorize_pairs,
    find_unique_pairs,
)
from ..geo.geodesy import EqualAreaPlane
from ..progress import SILENT, Progress
from .calendar import ReportingPeriod
from .indices import Indices, Interruptions

_RESAMPLE_COUNT = 1000
_SITE_CELL_KM = 0.5


@dataclass(frozen=True)
class SensorInventory:
    """All sensors of a study. Each array has one value per sensor."""

    group: IntArray  # index of the circuit or region
    site: IntArray  # the sampling unit: the interruptions of its sensors are correlated
    from_s: FloatArray  # the start of monitoring; -inf if unlimited
    until_s: FloatArray  # the end of monitoring; inf if unlimited

    def compute_monitored_fraction(self, period: ReportingPeriod) -> FloatArray:
        """Return the fraction of ``period`` in which each sensor was monitored."""
        start_s, end_s = period.midnights_s[[0, -1]]
        monitored_s = np.clip(self.until_s, start_s, end_s) - np.clip(self.from_s, start_s, end_s)
        return monitored_s / (end_s - start_s)

    def count_monitored_sensors(self, period: ReportingPeriod, group_count: int) -> FloatArray:
        """Return the number of monitored sensors in each of ``group_count`` groups, averaged over ``period``."""
        return compute_group_sum(self.group, self.compute_monitored_fraction(period), group_count)


def label_grid_sites(lonlat: FloatArray) -> IntArray:
    """Return a site index for each of ``lonlat``, (n, 2) degrees. A site is a cell of a 500 m grid."""
    xy_km = EqualAreaPlane.from_locations(lonlat).project(lonlat)
    return find_unique_pairs(np.floor(xy_km / _SITE_CELL_KM)).inverse


def compute_confidence_intervals(
    log: Interruptions,
    inventory: SensorInventory,
    period: ReportingPeriod,
    served: FloatArray,
    unsampled_fraction: FloatArray,
    seed: int,
    progress: Progress = SILENT,
) -> Indices:
    """Return the 95 % bounds ``saidi_low``, ``saidi_high``, ``saifi_low`` and ``saifi_high`` for ``period``.

    Each has shape (group_count + 1,), with the overall bound last, and is NaN where there are fewer than two sites.
    The bootstrap is stratified by group, and draws n - 1 of a group's n sites (Rao and Wu).

    :param log: interruptions of single sensors, with ``entity`` as the index in ``inventory``.
    :param served: (group_count,) customers served; NaN excludes a group.
    :param unsampled_fraction: (group_count,) the fraction of customers without a sensor.
    :param seed: the random seed.
    :param progress: receives progress and signals cancellation.
    """
    rng = np.random.default_rng(seed)
    group_count = len(served)
    sensor_site, first_sensors = factorize_pairs(inventory.group, inventory.site)
    monitored_count = np.bincount(sensor_site, inventory.compute_monitored_fraction(period))
    interruption_site = sensor_site[log.entity]
    site_minutes = compute_group_sum(interruption_site, log.customer_minutes, len(first_sensors))
    site_interruptions = compute_group_sum(interruption_site, log.customers_interrupted, len(first_sensors))
    is_monitored = monitored_count > 0
    site_totals = np.array([site_minutes, site_interruptions, monitored_count])[:, is_monitored]
    site_group = inventory.group[first_sensors][is_monitored]  # ascending

    def estimate_indices(sites: IntArray, groups: IntArray) -> FloatArray:
        """Return SAIDI and SAIFI, shape (2, group_count), from ``sites``, which are in ``groups``."""
        group_totals = np.array([compute_group_sum(groups, totals[sites], group_count) for totals in site_totals])
        return divide_or_nan(group_totals[:2], group_totals[2])

    site_count = count_group_rows(site_group, group_count)
    draw_group, _ = expand_counts(np.where(site_count > 1, site_count - 1, site_count))
    draw_start = (np.cumsum(site_count) - site_count)[draw_group]
    point_estimate = estimate_indices(np.arange(len(site_group)), site_group)
    replicates = np.array(  # (resample_count, 2, group_count)
        [
            estimate_indices(draw_start + rng.integers(site_count[draw_group]), draw_group)
            for _ in progress.iter_items(range(_RESAMPLE_COUNT))
        ]
    )

    # Finite population correction: the sampling error is zero if every customer has a sensor.
    replicates = point_estimate + (replicates - point_estimate) * np.sqrt(unsampled_fraction)
    overall_replicates = np.nansum(replicates * served, axis=2, keepdims=True) / np.nansum(served)
    bounds = np.quantile(np.concatenate([replicates, overall_replicates], axis=2), [0.025, 0.975], axis=0)
    has_several_sites = np.append(site_count, site_count.max()) > 1
    (saidi_low, saifi_low), (saidi_high, saifi_high) = np.where(has_several_sites, bounds, np.nan)
    return {"saidi_low": saidi_low, "saidi_high": saidi_high, "saifi_low": saifi_low, "saifi_high": saifi_high}
