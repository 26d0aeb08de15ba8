"""An interruption log, or the reports of 'Detect outages', as interruptions within a period."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime

import numpy as np

from ...core.arrays import BoolArray, FloatArray
from ...core.errors import InputError
from ...core.i18n import tr
from ...core.outages.calendar import ReportingPeriod
from ...core.outages.detection import ReportStatus
from ...core.outages.indices import Interruptions, compute_durations
from ...core.units import MINUTES_PER_DAY
from ..framework.column_lookups import normalize_name
from ..framework.inference import Interpretation, choose_interpretation
from ..framework.parameters.auto_detected_field import AutoDetectedFieldParameter
from ..framework.parameters.data_sources import LayerParameter
from ..framework.parameters.strings import StringParameter
from ..framework.readers.header_units import find_unit_in_header
from ..framework.readers.optional_dates import clear_non_dates
from ..framework.run_context import RunContext
from ..framework.table import Table
from .identifiers import read_ids
from .outage_fields import FIRE_LINK_FIELDS, REPORT_FIELDS
from .sensors import SENSOR_FIELD, SENSORS
from .timestamps import START_FIELD, find_reversed_intervals, read_datetimes, read_start_times, read_time_zone

END_FIELD = AutoDetectedFieldParameter(
    "END_FIELD",
    tr("End field"),
    tr("When the last customer had power again."),
    known_names=("on_utc", "end", "end_utc", "end_time", "end_date", "outage_end", "restore", "restored"),
)
MINUTES_FIELD = AutoDetectedFieldParameter(
    "MINUTES_FIELD",
    tr("Customer minutes field"),
    tr("Minutes without power, summed over the customers. It is used before the end, as power returns in steps."),
    known_names=("customer_minutes", "cust_min", "cmi"),
    fallback_names=("customer_hours", "sensor_min"),
    advanced=True,
)
CUSTOMERS_FIELD = AutoDetectedFieldParameter(
    "CUSTOMERS_FIELD",
    tr("Customers interrupted field"),
    tr("With none, each row is one customer."),
    known_names=("customers", "customers_affected", "customers_interrupted", "ceso"),
    fallback_names=("sensors",),
)
FIRST_DAY = StringParameter(
    "FIRST_DAY",
    tr("First day"),
    tr("Such as 2024-01-01. Left empty, the day of the first interruption."),
    optional=True,
)
LAST_DAY = StringParameter(
    "LAST_DAY", tr("Last day"), tr("It is included. Left empty, the day of the last restore."), optional=True
)

_CUSTOMER_COUNT_PATTERN = re.compile(r"cust(?!.*(id|no|number|key)$)", re.IGNORECASE)
_DURATION_UNITS = {
    "mins?|minutes?|minutos?": Interpretation(1.0, "min"),
    "h|hrs?|hours?|horas?": Interpretation(60.0, "h"),
    "secs?|seconds?|segundos?": Interpretation(1 / 60, "s"),
}
_MAX_MINUTES = 366 * MINUTES_PER_DAY


def read_log_table(run: RunContext, parameter: LayerParameter, extra_columns: Sequence[str]) -> Table:
    """Return the layer ``parameter`` of ``run``, with only the columns of an interruption log and ``extra_columns``."""
    fields = (START_FIELD, END_FIELD, MINUTES_FIELD, CUSTOMERS_FIELD, SENSOR_FIELD)
    names = [name for field in fields for name in field.get_candidate_names(run)]
    requested_names = set(
        map(normalize_name, [*names, *REPORT_FIELDS.definitions, *FIRE_LINK_FIELDS.definitions, *extra_columns])
    )
    return run.read_table(
        parameter, lambda name: normalize_name(name) in requested_names or bool(_CUSTOMER_COUNT_PATTERN.search(name))
    )


def read_interruptions(run: RunContext, table: Table) -> tuple[Interruptions, ReportingPeriod]:
    """Return the interruptions of ``table`` that start in the reporting period of ``run``, and that period.

    Their ``entity`` is -1 and their ``group`` is 0; ``read_grouped_log`` assigns both.
    """
    start_s = read_start_times(run, table, START_FIELD.require_column_name(run, table))
    is_reports = REPORT_FIELDS.is_present_in(table)
    has_sensor_rows = is_reports or run.has_value(SENSORS)
    _check_rows_match_inventory(run, table, is_reports)
    customers = np.ones(len(table)) if has_sensor_rows and not run[CUSTOMERS_FIELD] else _read_customers(run, table)
    minutes_name = "" if has_sensor_rows and not run[MINUTES_FIELD] else MINUTES_FIELD.find_column_name(run, table)
    end_name = END_FIELD.find_column_name(run, table)
    if not (end_name or minutes_name):
        raise InputError(
            tr(
                "{title} gives no durations. Choose {end} or {minutes}.",
                title=table.title,
                end=END_FIELD.name,
                minutes=MINUTES_FIELD.name,
            )
        )
    if end_name and minutes_name:  # the customer minutes give the duration of a row whose end is text, as "ongoing"
        table = clear_non_dates(run.log, table, end_name)
    end_s = _read_end_times(run, table, end_name, is_reports)
    is_reversed = find_reversed_intervals(table, start_s, end_s, end_name)
    run.log.exclude_rows(table, is_reversed, tr("'{end_name}' is before the start", end_name=end_name))
    customer_minutes = _read_customer_minutes(run, table, minutes_name) if minutes_name else None
    minutes, mean_minutes = compute_durations(start_s, end_s, customers, customer_minutes)

    is_used = ~(np.isnan(start_s) | np.isnan(customers) | is_reversed)
    if is_reports:
        is_used &= _select_counted_reports(run, table)
    is_too_long = is_used & (minutes > _MAX_MINUTES)
    table.reject_rows(is_too_long, end_name or minutes_name, tr("makes it last over a year. Correct it"))
    log = Interruptions(
        start_s=start_s,
        minutes=minutes,
        mean_minutes=mean_minutes,
        customers=customers,
        entity=np.full(len(table), -1),
        group=np.zeros(len(table), int),
        by_fire=table.read_numbers("by_fire") if FIRE_LINK_FIELDS.is_present_in(table) else np.full(len(table), np.nan),
        row=np.arange(len(table)),
    )

    period = _read_period(run, np.nanmin(start_s), np.nanmax(np.r_[start_s, end_s[is_used]]))
    is_outside = is_used & ~period.contains(start_s)
    reason = tr("began outside {first_day} to {last_day}", first_day=period.days[0], last_day=period.days[-1])
    run.log.exclude_rows(table, is_outside, reason)
    log = log[is_used & ~is_outside]
    if no_end_count := np.isnan(log.minutes).sum():
        run.log.add_warning(
            tr(
                "{unknown:,} interruptions have no end. They count in SAIFI, but add no minutes to SAIDI.",
                unknown=no_end_count,
            )
        )
    return log, period


def _check_rows_match_inventory(run: RunContext, table: Table, is_reports: bool) -> None:
    """Raise an ``InputError`` if a sensor inventory is set but the rows of ``table`` are whole outages."""
    has_customers_column = not is_reports and table.find_column(*CUSTOMERS_FIELD.get_candidate_names(run))
    if run.has_value(SENSORS) and (run[CUSTOMERS_FIELD] or run[MINUTES_FIELD] or has_customers_column):
        raise InputError(
            tr(
                "With a roster each row must be one sensor, but {title} is given as whole outages. Use the reports "
                "that 'Detect outages' writes, or give the customers served instead of {name}.",
                title=table.title,
                name=SENSORS.name,
            )
        )


def _read_end_times(run: RunContext, table: Table, end_name: str, is_reports: bool) -> FloatArray:
    end_s = read_datetimes(run, table, end_name) if end_name else np.full(len(table), np.nan)
    if is_reports and end_name != "on_utc":
        run.log.add_note(
            tr(
                "The restores in 'on_utc' are used instead of '{end_name}', which has the false ones too.",
                end_name=end_name,
            )
        )
        end_s = table.read_times("on_utc")
    return end_s


def _read_customer_minutes(run: RunContext, table: Table, name: str) -> FloatArray:
    """Return the column ``name`` in minutes, which is its unit unless its header states another."""
    declared = find_unit_in_header(name, _DURATION_UNITS)
    minutes_per_unit = choose_interpretation(
        run.log,
        tr("{title}: the unit of '{name}'", title=table.title, name=name),
        MINUTES_FIELD.name,
        requested=None if declared else Interpretation(1.0, "min"),
        declared=declared,
    )
    return table.read_non_negative_numbers(name) * minutes_per_unit


def _read_customers(run: RunContext, table: Table) -> FloatArray:
    if name := CUSTOMERS_FIELD.find_column_name(run, table):
        customers = table.read_non_negative_numbers(name)
        if np.isnan(customers).all():
            table.reject_row(0, name, tr("is no number of customers, nor is any other in that field. Choose another"))
        run.log.exclude_rows(table, np.isnan(customers), tr("'{name}' is unknown", name=name))
        return customers
    for column in table.columns:
        if _CUSTOMER_COUNT_PATTERN.search(column.name) and column.is_numeric:
            raise InputError(
                tr(
                    "{title} has the field '{field}', so a row may stand for many customers. Choose the {label} "
                    "({parameter}), or rename that field.",
                    title=table.title,
                    field=column.name,
                    label=CUSTOMERS_FIELD.label,
                    parameter=CUSTOMERS_FIELD.name,
                )
            )
    run.log.add_warning(
        tr("{title} has no field of customers interrupted, so each row counts as one customer.", title=table.title)
    )
    return np.ones(len(table))


def _select_counted_reports(run: RunContext, reports: Table) -> BoolArray:
    """Return a mask of the ``reports`` that are neither false nor repeats."""
    status = read_ids(reports, "verdict")
    is_repeat = status == ReportStatus.REPEAT.stored_value
    run.log.add_note(
        tr(
            "{false_count:,} false reports and {repeat_count:,} repeats are not counted. {unrestored_count:,} reports "
            "with no restore take that of their outage.",
            false_count=np.sum(status == ReportStatus.FALSE_REPORT.stored_value),
            repeat_count=is_repeat.sum(),
            unrestored_count=np.sum(status == ReportStatus.NO_RESTORE.stored_value),
        )
    )
    return ~np.isnan(reports.read_numbers("outage")) & ~is_repeat


def _read_period(run: RunContext, first_s: float, last_s: float) -> ReportingPeriod:
    """Return the period from ``FIRST_DAY`` to ``LAST_DAY``, which default to the days of ``first_s`` and ``last_s``."""
    zone = read_time_zone(run)
    first_day = _read_day(run, FIRST_DAY) or datetime.fromtimestamp(first_s, zone).date()
    last_day = _read_day(run, LAST_DAY) or datetime.fromtimestamp(last_s, zone).date()
    if last_day < first_day:
        raise InputError(
            tr(
                "The period would run from {first} back to {last}. Check FIRST_DAY and LAST_DAY.",
                first=first_day,
                last=last_day,
            )
        )
    return ReportingPeriod.from_dates(first_day, last_day, zone)


def _read_day(run: RunContext, parameter: StringParameter) -> date | None:
    if not run[parameter]:
        return None
    with suppress(ValueError):
        day = date.fromisoformat(run[parameter])
        if 1971 <= day.year <= 2099:
            return day
    raise parameter.create_value_error(run[parameter], tr("a date from 1971 to 2099, written like 2024-01-31"))
