"""Tables of forecasts and actuals: a time column, and a column of MW for each zone or generator."""

import numpy as np

from ...core.arrays import FloatArray
from ...core.errors import InputError
from ...core.i18n import tr
from ...core.power.network.model import Network
from ...core.power.operational_risk.time_series import TimeSeries
from ...core.tabular.validation import find_duplicates
from ..framework.column_lookups import normalize_name
from ..framework.fields import format_utc_times
from ..framework.parameters.data_sources import TableParameter
from ..framework.run_context import RunContext
from ..framework.table import Table

_TIME_COLUMN_NAMES = ("time", "datetime", "timestamp", "time_utc", "date")
_MAX_CAPACITY_RATIO = 1.1  # allows for metering error; a higher value indicates a wrong unit or column


def format_time_span(series: TimeSeries) -> str:
    """Return the first and last time of ``series`` as text."""
    first, last = format_utc_times(series.times_s[[0, -1]])
    return tr("{first} to {last}", first=first, last=last)


def read_times_s(table: Table) -> FloatArray:
    """Return the time column of ``table`` in seconds since 1970. A missing column or an empty cell is an error."""
    column = table.find_column(*_TIME_COLUMN_NAMES)
    if column is None:
        raise InputError(
            tr("{title} has no column 'time'. Add one, with times such as 2020-09-27T14:00Z.", title=table.title)
        )
    times = table.read_times(column.name)
    table.reject_rows(np.isnan(times), column.name, tr("is empty. Give the row a time, or remove it"))
    return times


def read_time_series(run: RunContext, parameter: TableParameter, network: Network) -> TimeSeries:
    """Return the table ``parameter`` of ``run``, with columns matched to the zones and generators of ``network``."""
    table, times_s = _sort_by_time(run.read_table(parameter))
    generators = network.generators
    zone_load_mw = network.buses.zone_load_mw
    zone_by_key = {
        normalize_name(prefix + name): zone
        for zone, name in enumerate(network.buses.zone_names)
        for prefix in ("", "load")
    }
    generator_by_id = {name: index for index, name in enumerate(generators.ids.tolist())}
    generator_by_key = {normalize_name(name): index for name, index in generator_by_id.items()}
    ignored_keys = {*map(normalize_name, _TIME_COLUMN_NAMES), "fid"}
    load_by_zone: dict[int, FloatArray] = {}
    output_by_generator: dict[int, FloatArray] = {}
    out_of_service_names = []
    for name in table.column_names:
        key = normalize_name(name)
        if key in ignored_keys:
            continue
        generator = generator_by_id.get(name, generator_by_key.get(key))
        zone = zone_by_key.get(key)
        if [generator is not None, zone is not None, key == "load"].count(True) != 1:
            raise InputError(
                tr(
                    "{title}: the column '{name}' is not just one of a generator's gen, a zone (such as "
                    "load_{zone}), or 'load' for the whole system. Rename it, or remove it.",
                    title=table.title,
                    name=name,
                    zone=network.buses.zone_names[0],
                )
            )
        values_mw = table.read_numbers(name)
        if zone is not None:
            _check_load(table, name, values_mw, zone_load_mw[zone])
            load_by_zone[zone] = values_mw
        elif generator is None:
            _check_load(table, name, values_mw, zone_load_mw.sum())
            # The system load is split in proportion to the base loads. A zone's own column takes precedence.
            load_by_zone = dict(enumerate(np.outer(zone_load_mw / zone_load_mw.sum(), values_mw))) | load_by_zone
        elif generators.in_service[generator]:
            max_mw = generators.max_mw[generator]
            problem = tr("is above that unit's pmax_mw of {max_mw:g}. Give it in MW", max_mw=max_mw)
            table.reject_rows(values_mw > _MAX_CAPACITY_RATIO * max_mw, name, problem)
            output_by_generator[generator] = values_mw.clip(0, max_mw)
        else:
            out_of_service_names.append(name)
    if out_of_service_names:
        run.log.add_warning(
            tr(
                "{title}: {count:,} generators are out of service, so their columns are not used ({idle}). To use "
                "them, set their status to 1.",
                title=table.title,
                count=len(out_of_service_names),
                idle=", ".join(out_of_service_names[:5]),
            )
        )
    return TimeSeries(table.title, times_s, load_by_zone, output_by_generator)


def _sort_by_time(table: Table) -> tuple[Table, FloatArray]:
    """Return ``table`` sorted by time, and its times in seconds since 1970. A duplicate time is an error."""
    times_s = read_times_s(table)
    order = np.argsort(times_s, kind="stable")
    table = table[order]
    times_s = times_s[order]
    duplicate_rows = np.flatnonzero(find_duplicates(times_s))
    if len(duplicate_rows):
        raise InputError(
            tr(
                "{title}, {row}: its time is also that of {earlier}. Give one row for each time, with the date and "
                "the hour in one column.",
                title=table.title,
                row=table.get_row_name(duplicate_rows[0]),
                earlier=table.get_row_name(duplicate_rows[0] - 1),
            )
        )
    return table, times_s


def _check_load(table: Table, name: str, load_mw: FloatArray, base_load_mw: float) -> None:
    table.reject_rows(load_mw < 0, name, tr("is a negative load. Correct it, or leave it empty"))
    if not base_load_mw and np.nansum(load_mw):
        raise InputError(
            tr("{title}: no bus has load to share '{name}' among. Give the buses pd_mw.", title=table.title, name=name)
        )
