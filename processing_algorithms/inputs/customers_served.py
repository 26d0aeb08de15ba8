"""Each interruption's group, and the customers or the sensors against which it is counted."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...core.arrays import BoolArray, FloatArray, IntArray, scatter_rows
from ...core.errors import InputError
from ...core.i18n import tr
from ...core.outages.calendar import ReportingPeriod
from ...core.outages.indices import Interruptions
from ...core.outages.reliability import CustomersServed
from ...core.outages.sampling import SensorInventory, label_grid_sites
from ..framework.limits import check_limit
from ..framework.parameters.auto_detected_field import AutoDetectedFieldParameter
from ..framework.parameters.numbers import NumberParameter
from ..framework.readers.optional_dates import clear_non_dates
from ..framework.run_context import RunContext
from ..framework.table import Table
from .identifiers import factorize_ids
from .outage_fields import REPORT_FIELDS
from .reliability_groups import GROUP_FIELD, REGIONS, ROSTER_GROUP_FIELD, Groups, read_groups
from .sensors import SENSOR_FIELD, SENSORS, check_inventory_is_set, find_inventory_rows, read_reporting_sensors
from .timestamps import read_times


class _TotalServedParameter(NumberParameter[float]):
    """A number whose error message refers to ``SERVED_TABLE``, as users mistake one for the other."""

    def create_value_error(self, value: object, expected: str) -> InputError:
        return InputError(
            tr("{problem} A table by group goes in SERVED_TABLE.", problem=super().create_value_error(value, expected))
        )


CUSTOMERS_SERVED = _TotalServedParameter(
    "CUSTOMERS_SERVED", tr("Customers served in all"), tr("Leave it 0 to add up those of the groups."), 0.0, 0, 10**10
)
FROM_FIELD = AutoDetectedFieldParameter(
    "FROM_FIELD",
    tr("Monitored from"),
    tr("When each sensor began."),
    known_names=("installed", "online_from"),
    parent_name="SENSORS",
    advanced=True,
)
UNTIL_FIELD = AutoDetectedFieldParameter(
    "UNTIL_FIELD",
    tr("Monitored until"),
    tr("When each sensor stopped."),
    known_names=("removed", "online_until"),
    parent_name="SENSORS",
    advanced=True,
)
SITE_FIELD = AutoDetectedFieldParameter(
    "SITE_FIELD",
    tr("Site field of the roster"),
    tr("Sensors that lose power together, for the intervals. With none, a site is a square of about 500 m."),
    parent_name="SENSORS",
    known_names=("transformer",),
    fallback_names=("site",),
    advanced=True,
)
_MAX_SAMPLED_GROUPS = 20_000  # the bootstrap holds every replicate of every group in memory


class GroupedLog(NamedTuple):
    """Interruptions with their ``entity`` and ``group`` assigned, and the denominators of their indices."""

    log: Interruptions
    groups: Groups
    customers: CustomersServed


def read_grouped_log(run: RunContext, table: Table, log: Interruptions, period: ReportingPeriod) -> GroupedLog:
    """Return ``log``, the interruptions of ``table`` in ``period``, with the groups and customers served of ``run``."""
    total = run[CUSTOMERS_SERVED] or np.nan
    check_inventory_is_set(run, ROSTER_GROUP_FIELD)
    if run.has_value(SENSORS):
        return _read_sampled_log(run, table, log, period, total)
    groups = read_groups(run, table, log.row, total)
    log = replace(log, group=groups.group_by_row[log.row])
    if np.isnan(total) and not np.isnan(groups.served).all():
        is_uncounted = np.isnan(groups.served)[log.group]
        reason = tr("in no region with a count of customers")
        run.log.exclude_rows(table, _create_row_mask(table, log.row[is_uncounted]), reason)
        log = log[~is_uncounted]
        total = np.nansum(groups.served)
    if np.isnan(total):
        run.log.add_warning(tr("SAIDI and SAIFI are NULL: they need the customers served, or a roster of sensors."))
    elif log.customers.max(initial=0) > total:
        raise InputError(
            tr(
                "{title}, {row_name} interrupts {count:,.0f} customers, but only {total:,.0f} are served. Check the "
                "customers served, and the customers field.",
                title=table.title,
                row_name=table.get_row_name(log.row[log.customers.argmax()]),
                count=log.customers.max(),
                total=total,
            )
        )
    if REPORT_FIELDS.is_present_in(table):
        run.log.add_warning(tr("With no roster, each sensor counts as one customer, as when all have smart meters."))
        sensors = read_reporting_sensors(run, table, _create_row_mask(table, log.row))
        log = _assign_sensors(log, sensors.sensor_by_row)
    elif field := SENSOR_FIELD.find_column_name(run, table):
        _, entity_by_row = factorize_ids(table, field)
        log = replace(log, entity=entity_by_row[log.row])
    is_grouped = run[GROUP_FIELD] or run.has_value(REGIONS)
    served = groups.served if is_grouped else np.array([total])
    return GroupedLog(log, groups, CustomersServed(served, total))


def _create_row_mask(table: Table, rows: IntArray) -> BoolArray:
    return scatter_rows(rows, True, len(table), False)


def _assign_sensors(log: Interruptions, sensor_by_row: IntArray) -> Interruptions:
    """Return the interruptions that have a sensor, with it as their ``entity`` and their overlaps merged."""
    log = replace(log, entity=sensor_by_row[log.row])
    return log[log.entity >= 0].merge_overlaps()


def _read_sampled_log(
    run: RunContext, table: Table, log: Interruptions, period: ReportingPeriod, total: float
) -> GroupedLog:
    """Return the grouped log of a study in which the inventory's sensors are a sample of the customers."""
    inventory_table = run.read_table(replace(SENSORS, requires_geometry=False))
    sensors = read_reporting_sensors(run, table, _create_row_mask(table, log.row))
    inventory_row = find_inventory_rows(run, table, sensors, inventory_table)
    if (inventory_row < 0).any():
        raise InputError(
            tr(
                "{title}, {row_name}: its sensor is not in {roster} ({count:,} of {total:,} are not). Add them to "
                "the roster, or remove their reports.",
                title=table.title,
                row_name=table.get_row_name(sensors.first_row[inventory_row.argmin()]),
                roster=inventory_table.title,
                count=np.sum(inventory_row < 0),
                total=len(inventory_row),
            )
        )
    groups = read_groups(run, inventory_table, np.arange(len(inventory_table)), np.nan)
    hint = tr("Group by something larger.")
    check_limit(inventory_table.title, len(groups.names), _MAX_SAMPLED_GROUPS, tr("groups"), hint)
    site = _read_sites(run, inventory_table)
    from_s, until_s = _read_monitoring_intervals(run, inventory_table)
    inventory = SensorInventory(groups.group_by_row, site, from_s, until_s)

    sensor_by_row = np.append(inventory_row, -1)[sensors.sensor_by_row]  # index in the inventory; -1 stays -1
    sensor = sensor_by_row[log.row]
    is_unmonitored = (sensor >= 0) & ((log.start_s < from_s[sensor]) | (log.start_s >= until_s[sensor]))
    reason = tr("not monitored then, by the roster")
    run.log.exclude_rows(table, _create_row_mask(table, log.row[is_unmonitored]), reason)
    log = _assign_sensors(log[~is_unmonitored], sensor_by_row)

    has_sensors = inventory.count_monitored_sensors(period, len(groups.names)) > 0
    has_customers = np.isnan(groups.served).all() | (groups.served > 0)
    if not (has_sensors & has_customers).any():
        raise InputError(
            tr(
                "{title}: no sensor was monitoring customers in the period. Check its dates and places.",
                title=inventory_table.title,
            )
        )
    if omitted_count := np.nansum(groups.served[~has_sensors]):
        run.log.add_warning(
            tr(
                "{unsensed:,.0f} customers are in groups with no sensor. The indices leave them out.",
                unsensed=omitted_count,
            )
        )
    if not np.isnan(groups.served).all():
        is_uncounted = np.isnan(groups.served)[inventory.group]
        run.log.exclude_rows(inventory_table, is_uncounted, tr("in no region with a count of customers"))
        log = log[~is_uncounted[log.entity]]
    log = replace(log, group=inventory.group[log.entity])
    return GroupedLog(log, groups, CustomersServed(groups.served, total, inventory))


def _read_sites(run: RunContext, inventory: Table) -> IntArray:
    """Return the site of each sensor: by ``SITE_FIELD``, else by location, else a site of its own."""
    site = np.full(len(inventory), -1)
    if field := SITE_FIELD.find_column_name(run, inventory):
        _, site = factorize_ids(inventory, field)
    elif len(inventory.shapes):
        is_located = inventory.shapes.has_geometry
        site[is_located] = label_grid_sites(inventory.shapes.lonlat[is_located])
    unique_site = len(inventory) + np.arange(len(inventory))
    return np.where(site < 0, unique_site, site)


def _read_monitoring_intervals(run: RunContext, inventory: Table) -> tuple[FloatArray, FloatArray]:
    """Return the start and the end of each sensor's monitoring; infinite where the inventory has none."""
    from_s = np.full(len(inventory), -np.inf)
    until_s = np.full(len(inventory), np.inf)
    if name := FROM_FIELD.find_column_name(run, inventory):
        from_s = np.fmax(from_s, read_times(run, clear_non_dates(run.log, inventory, name), name))
    if name := UNTIL_FIELD.find_column_name(run, inventory):
        until_s = np.fmin(until_s, read_times(run, clear_non_dates(run.log, inventory, name), name))
        inventory.reject_rows(until_s < from_s, name, tr("is before the sensor began. Correct it"))
    return from_s, until_s
