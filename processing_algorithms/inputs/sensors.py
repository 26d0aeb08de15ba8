"""The sensor of each report, and its row in the sensor inventory (the "roster" in user-visible text)."""

from dataclasses import dataclass

import numpy as np

from ...core.arrays import BoolArray, IntArray, find_unique_pairs, scatter_rows
from ...core.errors import InputError
from ...core.geo.nearest import find_nearest
from ...core.i18n import tr
from ..framework.parameters.auto_detected_field import AutoDetectedFieldParameter
from ..framework.parameters.data_sources import LayerParameter
from ..framework.parameters.strings import FieldParameter
from ..framework.run_context import RunContext
from ..framework.table import Table
from .identifiers import factorize_ids, find_id_rows

_ID_NAMES = ("sensor", "sensor_id")
_FALLBACK_ID_NAMES = ("meter", "meter_id", "customer_id")
_MATCH_DISTANCE_KM = 0.01

SENSOR_FIELD = AutoDetectedFieldParameter(
    "SENSOR_FIELD",
    tr("Sensor field"),
    tr("Its id. With none, the reports from one place are of one sensor."),
    known_names=_ID_NAMES,
    fallback_names=_FALLBACK_ID_NAMES,
)
SENSORS = LayerParameter(
    "SENSORS", tr("Sensor roster"), tr("Every sensor, one to a row, with those that never lost power."), optional=True
)
ROSTER_FIELD = AutoDetectedFieldParameter(
    "ROSTER_FIELD",
    tr("Sensor field of the roster"),
    tr("Only if it is not named as in the reports. With none, sensors are matched by place."),
    parent_name="SENSORS",
    known_names=_ID_NAMES,
    fallback_names=_FALLBACK_ID_NAMES,
    advanced=True,
)


@dataclass(frozen=True)
class ReportingSensors:
    """The sensors that occur in a table of reports."""

    sensor_by_row: IntArray  # (row_count,) sensor index; -1 for an excluded row
    first_row: IntArray  # (sensor_count,) the row of the sensor's first report
    id_column: str  # empty if sensors are identified by location
    ids: list[str]  # by sensor; empty if sensors are identified by location


def read_reporting_sensors(run: RunContext, reports: Table, is_usable: BoolArray) -> ReportingSensors:
    """Return the sensors of the rows of ``reports`` where ``is_usable`` is true.

    They are identified by the ``SENSOR_FIELD`` of ``run`` or, if there is no such column, by location.
    """
    ids: list[str] = []
    if id_column := SENSOR_FIELD.find_column_name(run, reports):
        ids, key = factorize_ids(reports, id_column)
        if not ids:
            reports.reject_row(0, id_column, tr("is empty, as in every row. Choose another sensor field"))
        run.log.exclude_rows(reports, is_usable & (key < 0), tr("'{field}' is empty", field=id_column))
    elif len(reports.shapes):
        run.log.add_note(
            tr("{title} has no sensor field, so the reports from one place are of one sensor.", title=reports.title)
        )
        located_rows = np.flatnonzero(reports.shapes.has_geometry)
        key = scatter_rows(
            located_rows, find_unique_pairs(reports.shapes.lonlat[located_rows]).inverse, len(reports), -1
        )
    else:
        raise InputError(
            tr(
                "{title} has neither places nor sensor ids. Choose the {name}.",
                title=reports.title,
                name=SENSOR_FIELD.name,
            )
        )
    rows = np.flatnonzero(is_usable & (key >= 0))
    used_keys, first_indices, sensor = np.unique(key[rows], return_index=True, return_inverse=True)
    used_ids = np.array(ids, object)[used_keys].tolist() if id_column else []
    return ReportingSensors(scatter_rows(rows, sensor, len(reports), -1), rows[first_indices], id_column, used_ids)


def check_inventory_is_set(run: RunContext, parameter: FieldParameter) -> None:
    """Raise an ``InputError`` if ``run`` sets ``parameter``, a field of the inventory, without ``SENSORS``."""
    if run[parameter] and not run.has_value(SENSORS):
        raise InputError(tr("{name} needs the sensor roster. Give SENSORS too.", name=parameter.name))


def find_inventory_rows(run: RunContext, reports: Table, sensors: ReportingSensors, inventory: Table) -> IntArray:
    """Return the row in ``inventory`` of each of the ``sensors`` of ``reports``, or -1 if it is absent.

    Sensors are matched by id if ``run`` finds an id column in both tables, and otherwise by location.
    """
    if sensors.id_column:
        has_same_column = not run[ROSTER_FIELD] and inventory.find_column(sensors.id_column)
        id_column = sensors.id_column if has_same_column else ROSTER_FIELD.find_column_name(run, inventory)
        if id_column:
            return find_id_rows(sensors.ids, inventory, id_column)
    hint = tr(
        "Choose {of_reports} and {of_roster}, so that sensors are matched by id.",
        of_reports=SENSOR_FIELD.name,
        of_roster=ROSTER_FIELD.name,
    )
    if not (len(reports.shapes) and len(inventory.shapes)):
        raise InputError(
            tr(
                "{reports} and {roster} share neither ids nor places. {advice}",
                reports=reports.title,
                roster=inventory.title,
                advice=hint,
            )
        )
    lonlat = inventory.shapes.lonlat[inventory.shapes.has_geometry]
    if len(find_unique_pairs(lonlat).values) < len(lonlat):
        raise InputError(tr("{title} has several sensors at one place. {advice}", title=inventory.title, advice=hint))
    match = find_nearest(
        reports.shapes[sensors.first_row].to_points(), inventory.shapes.to_points(), run.progress.create_silent()
    )
    return np.where(match.distance_km <= _MATCH_DISTANCE_KM, match.target, -1)
