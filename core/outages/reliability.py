"""A reliability study: the indices overall, by group, by month and by day."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import BoolArray, FloatArray, IntArray, compute_group_sum, count_group_rows, divide_or_nan
from ..progress import SILENT, Progress
from .calendar import ReportingPeriod, compute_major_event_threshold
from .indices import Indices, Interruptions, compute_indices, count_cemi_customers
from .sampling import SensorInventory, compute_confidence_intervals

_THRESHOLD_RELATIVE_TOLERANCE = 1e-9  # without it, equal days can exceed their own mean by a rounding error


@dataclass(frozen=True)
class CustomersServed:
    """The denominators of the indices."""

    by_group: FloatArray  # (group_count,) NaN if unknown
    total: float  # NaN if unknown
    inventory: SensorInventory | None = None  # set if the log covers only a sample of sensors


@dataclass(frozen=True)
class Reliability:
    """The result of a reliability study."""

    overall: Indices  # arrays of shape (1,)
    groups: Indices  # (group_count,)
    months: Indices  # (month_count,)
    daily_saidi: FloatArray  # (day_count,) minutes; NaN if the customers served are unknown
    daily_minutes: FloatArray  # (day_count,) customer minutes
    is_major: BoolArray  # (day_count,) whether the day is a major event day
    threshold: float  # the daily SAIDI of a major event day, in minutes; NaN if unknown

    @property
    def ranking_index(self) -> str:
        """The key in ``groups`` by which to compare groups: SAIDI if any group has one, else customer minutes."""
        return "cust_min" if np.isnan(self.groups["saidi"]).all() else "saidi"

    def find_worst_groups(self, count: int) -> IntArray:
        """Return the indices of up to ``count`` groups with a positive ``ranking_index``, in descending order of it."""
        values = np.nan_to_num(self.groups[self.ranking_index])
        return np.argsort(-values, kind="stable")[: min(np.count_nonzero(values), count)]


@dataclass(frozen=True)
class _WeightedLog:
    """A log in which each sensor is weighted by the number of customers that it represents."""

    log: Interruptions  # weighted by monitored time
    cemi_log: Interruptions  # weighted by sensor count, as CEMI does not depend on the monitored time
    served: FloatArray  # (group_count,)
    total_served: float

    def merge_groups(self) -> "_WeightedLog":
        """Return the same interruptions as a single group."""
        group = np.zeros(len(self.log), int)
        return _WeightedLog(
            replace(self.log, group=group),
            replace(self.cemi_log, group=group),
            np.array([self.total_served]),
            self.total_served,
        )


def assess_reliability(
    log: Interruptions,
    customers: CustomersServed,
    period: ReportingPeriod,
    cemi_count: int = 3,
    threshold: float = np.nan,
    seed: int = 1,
    progress: Progress = SILENT,
) -> Reliability:
    """Return the IEEE 1366 indices of ``log``, whose interruptions must all start within ``period``.

    :param customers: the customers served and, for a sample of sensors, their inventory.
    :param cemi_count: the minimum number of sustained interruptions with which a customer counts in CEMI.
    :param threshold: the daily SAIDI of a major event day, in minutes; NaN to compute it from ``log``.
    :param seed: the random seed of the bootstrap, which runs only for a sample of sensors.
    :param progress: receives progress and signals cancellation.
    """
    months = list(period.split_by_month().values())
    monthly_rows = _split_rows_by_month(log, months)
    monthly_logs = [_weight_log(log[rows], customers, month) for rows, month in zip(monthly_rows, months, strict=True)]
    daily_minutes, daily_saidi = _compute_daily_totals(monthly_logs, months)
    period_log = _weight_log(log, customers, period)
    has_total = not np.isnan(period_log.total_served)

    # The 2.5 beta method is scale-invariant, so customer minutes select the same days as SAIDI.
    daily_values = daily_saidi if has_total else daily_minutes
    if np.isnan(threshold):
        threshold = compute_major_event_threshold(daily_values)
    is_major = daily_values > threshold * (1 + _THRESHOLD_RELATIVE_TOLERANCE)
    has_fire_links = not np.isnan(log.by_fire).all()
    has_entities = (log.entity >= 0).all()

    def compute_group_indices(weighted: _WeightedLog, is_on_major_day: BoolArray, period_minutes: float) -> Indices:
        indices = compute_indices(weighted.log, weighted.served, is_on_major_day, period_minutes, has_fire_links)
        group_count = len(weighted.served)
        cemi_customers = count_cemi_customers(weighted.cemi_log, cemi_count, group_count) if has_entities else np.nan
        return indices | {"cemi": divide_or_nan(np.asarray(cemi_customers), weighted.served)}

    is_on_major_day = is_major[period.find_day_indices(log.start_s)]
    overall = compute_group_indices(period_log.merge_groups(), is_on_major_day, period.minutes)
    groups = compute_group_indices(period_log, is_on_major_day, period.minutes)
    groups["saidi_part"] = groups["cust_min"] / period_log.total_served
    groups["saifi_part"] = groups["cust_int"] / period_log.total_served

    if inventory := customers.inventory:
        served = period_log.served
        has_customer_counts = not np.isnan(customers.by_group).all() or not np.isnan(customers.total)
        sampled_fraction = has_customer_counts * divide_or_nan(
            inventory.count_monitored_sensors(period, len(served)), served
        )
        unsampled_fraction = np.clip(1 - sampled_fraction, 0, 1)
        intervals = compute_confidence_intervals(log, inventory, period, served, unsampled_fraction, seed, progress)
        for name, bounds in intervals.items():
            groups[name] = bounds[:-1]
            overall[name] = bounds[-1:]

    monthly_indices = [
        compute_group_indices(weighted.merge_groups(), is_on_major_day[rows], month.minutes)
        for weighted, rows, month in zip(monthly_logs, monthly_rows, months, strict=True)
    ]
    return Reliability(
        overall=overall,
        groups=groups,
        months={name: np.concatenate([indices[name] for indices in monthly_indices]) for name in monthly_indices[0]},
        daily_saidi=daily_saidi,
        daily_minutes=daily_minutes,
        is_major=is_major,
        threshold=threshold if has_total else np.nan,
    )


def _split_rows_by_month(log: Interruptions, months: list[ReportingPeriod]) -> list[IntArray]:
    """Return the indices of the interruptions that start in each of ``months``."""
    month_index = np.searchsorted([month.midnights_s[-1] for month in months], log.start_s, "right")
    boundaries = count_group_rows(month_index, len(months)).cumsum()[:-1]
    return np.split(np.argsort(month_index, kind="stable"), boundaries)


def _compute_daily_totals(
    monthly_logs: list[_WeightedLog], months: list[ReportingPeriod]
) -> tuple[FloatArray, FloatArray]:
    """Return the customer minutes and the SAIDI of each day."""
    daily_minutes = []
    daily_saidi = []
    for weighted, month in zip(monthly_logs, months, strict=True):
        day_index = month.find_day_indices(weighted.log.start_s)
        customer_minutes = compute_group_sum(day_index, weighted.log.customer_minutes, len(month.days))
        daily_minutes.append(customer_minutes)
        daily_saidi.append(divide_or_nan(customer_minutes, np.array(weighted.total_served)))
    return np.concatenate(daily_minutes), np.concatenate(daily_saidi)


def _weight_log(log: Interruptions, customers: CustomersServed, period: ReportingPeriod) -> _WeightedLog:
    """Return ``log`` scaled from the sensors that were monitored in ``period`` to all customers."""
    inventory = customers.inventory
    served = customers.by_group
    if inventory is None:
        return _WeightedLog(log, log, served, customers.total)
    monitored_fraction = inventory.compute_monitored_fraction(period)
    monitored_count = compute_group_sum(inventory.group, monitored_fraction, len(served))
    sensor_count = compute_group_sum(inventory.group, monitored_fraction > 0, len(served))
    if np.isnan(served).all():  # all sensors then have the same weight
        served = monitored_count
        if not np.isnan(customers.total):
            served = customers.total * divide_or_nan(monitored_count, monitored_count.sum())
    served = np.where(monitored_count > 0, served, np.nan)
    return _WeightedLog(
        log=replace(log, customers=divide_or_nan(served, monitored_count)[log.group]),
        cemi_log=replace(log, customers=divide_or_nan(served, sensor_count)[log.group]),
        served=served,
        total_served=np.nansum(served),
    )
