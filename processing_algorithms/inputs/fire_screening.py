"""Exclusion of the rows of a fire layer that are static sources, prescribed burns, other incidents or past fires."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...core.arrays import BoolArray, FloatArray, ObjectArray, map_unique_values
from ...core.i18n import tr
from ...core.live.detections import Detections
from ...core.live.download_record import parse_download_record
from ...core.live.perimeters import find_detections_in_burns
from ...core.units import SECONDS_PER_DAY, SECONDS_PER_HOUR
from ..framework.parameters.choices import BooleanParameter
from ..framework.parameters.data_sources import LayerParameter
from ..framework.readers.overlap import check_overlap
from ..framework.run_context import RunContext
from ..framework.table import Table
from .detections import (
    AT_KNOWN_SOURCE,
    DETECTION_COLUMNS,
    FAINT_AND_REPEATED,
    KNOWN_SOURCES,
    MARKED_BY_FIRMS,
    PERSISTENT,
    read_detections,
    read_static_reasons,
)
from .incident_columns import (
    END_NAMES,
    INCIDENT_COLUMNS,
    MODIFIED_NAMES,
    START_NAMES,
    UPDATE_NAMES,
    Incidents,
    read_days,
    read_incidents,
)

KEEP_ALL = BooleanParameter(
    "KEEP_ALL",
    tr("Count static sources and prescribed burns as fires"),
    tr(
        "By default they are left out, and listed in the log and the report. So are incidents that are no fire and, "
        "among active fires, those that are contained or stale. A watch list and a fire spread always keep a static "
        "source that is only suspected."
    ),
    False,
    advanced=True,
)
SCREENING_COLUMNS = (
    *DETECTION_COLUMNS,
    *INCIDENT_COLUMNS,
    "event",
    "static",
    "static_why",
    "fetched",
    "gaps",
    "download",
)
_STATIC_REASON_LABELS = {
    FAINT_AND_REPEATED: tr("a static heat source (faint and repeated)"),
    PERSISTENT: tr("a static heat source (persistent)"),
    MARKED_BY_FIRMS: tr("a static heat source (marked by FIRMS)"),
    AT_KNOWN_SOURCE: tr("a static heat source (known source)"),
}
_INFERRED_STATIC_REASONS = (FAINT_AND_REPEATED, PERSISTENT)
_STALE_DOWNLOAD_H = 12
_STALE_INCIDENT_DAYS = 30


@dataclass(frozen=True)
class ScreenedFires:
    """A layer of fires, with the screening result of each row.

    :param table: the rows that have a location.
    :param is_pixel: whether each row is a satellite detection.
    :param detections: the rows for which ``is_pixel`` is true.
    :param exclusion_reasons: the translated reason for excluding each row; None if it counts as a fire.
    :param is_suspected_static: whether only the plugin's rules classify the row as a static source.
    :param contained_percent: from 0 to 100; NaN if it is not reported.
    :param updated_day: the last update of a reported incident, in days since 1970; NaN if unknown.
    :param newest_s: the latest time in the layer, in seconds since 1970; NaN if it has none.
    """

    table: Table
    is_pixel: BoolArray
    detections: Detections
    exclusion_reasons: ObjectArray
    is_suspected_static: BoolArray
    contained_percent: FloatArray
    updated_day: FloatArray
    newest_s: float


def read_screened_fires(
    run: RunContext,
    parameter: LayerParameter,
    assets: Table,
    extra_columns: Sequence[str] = (),
    now_s: float | None = None,
    retain_suspected_static: bool = False,
) -> ScreenedFires:
    """Return the located rows of the layer ``parameter``, and log the excluded ones.

    :param run: the run of an algorithm that declares ``KNOWN_SOURCES`` and ``KEEP_ALL``.
    :param assets: the layer against which the extent of the fires is checked.
    :param extra_columns: the columns to read in addition to ``SCREENING_COLUMNS``.
    :param now_s: the time at which fires must be active, in seconds since 1970; None retains past fires.
    :param retain_suspected_static: whether detections that only the plugin's rules classify as static still count.
    """
    fires = run.read_table(parameter, (*SCREENING_COLUMNS, *extra_columns))
    check_overlap(assets, fires, allow_disjoint=True)
    fires = fires[fires.shapes.has_geometry]
    is_pixel, detections = read_detections(fires)
    incidents = read_incidents(fires)

    updated_day = np.full(len(fires), np.nan)
    newest_s = np.nan
    if now_s is not None:
        reported = fires[~is_pixel]
        updated_day[~is_pixel] = np.fmax(
            read_days(run.log, reported, UPDATE_NAMES), read_days(run.log, reported, MODIFIED_NAMES)
        )
        all_days = np.r_[updated_day, detections.day, _read_fetched_days(fires)]
        newest_s = np.fmax.reduce(all_days, initial=np.nan) * SECONDS_PER_DAY

    reasons = np.full(len(fires), None)
    is_suspected_static = np.zeros(len(fires), bool)
    if not run[KEEP_ALL]:
        reasons, is_suspected_static = _find_static_sources(run, fires, is_pixel, detections)
        overrides = [_find_other_incidents(run, fires, is_pixel, detections, incidents)]  # the last takes precedence
        if now_s is not None:
            # Relative to the layer's own time, so that an old file is not read as a day without fires.
            idle_days = min(now_s, newest_s) / SECONDS_PER_DAY - updated_day
            overrides.insert(0, _find_inactive_fires(run, fires, incidents, idle_days, now_s))
        for override in overrides:
            is_excluded = override.astype(bool)
            reasons[is_excluded] = override[is_excluded]
            is_suspected_static &= ~is_excluded
    if retain_suspected_static:
        reasons[is_suspected_static] = None
    for reason in sorted(set(reasons[reasons.astype(bool)])):
        run.log.exclude_rows(fires, reasons == reason, reason)
    return ScreenedFires(
        fires, is_pixel, detections, reasons, is_suspected_static, incidents.contained_percent, updated_day, newest_s
    )


def check_download(run: RunContext, screened: ScreenedFires, now_s: float) -> None:
    """Log to ``run`` the age of ``screened`` at ``now_s`` (seconds since 1970), and any feeds that it lacks."""
    fires = screened.table
    record = parse_download_record(fires.download_record)
    last_fetched_s = np.fmax.reduce(_read_fetched_days(fires), initial=np.nan) * SECONDS_PER_DAY
    fetched_s = record.fetched_s if record else last_fetched_s
    age_h = (now_s - fetched_s) / SECONDS_PER_HOUR
    if not np.isnan(age_h):
        log_message = run.log.add_warning if age_h > _STALE_DOWNLOAD_H else run.log.add_note
        log_message(tr("{title} was downloaded {waited_h:,.1f} hours ago.", title=fires.title, waited_h=max(age_h, 0)))
    gaps = sorted(set(fires.read_optional_texts("gaps")) - {""})
    if gaps:
        run.log.add_warning(
            tr("{title} may lack fires, as it was downloaded without: {gaps}.", title=fires.title, gaps="; ".join(gaps))
        )
    if record and not record.is_complete:
        run.log.add_warning(tr("{title} may lack fires: a feed was empty or out of date.", title=fires.title))


def _read_fetched_days(fires: Table) -> FloatArray:
    return fires.read_optional_times("fetched") / SECONDS_PER_DAY


def _find_static_sources(
    run: RunContext, fires: Table, is_pixel: BoolArray, detections: Detections
) -> tuple[ObjectArray, BoolArray]:
    """Return the reason that each row is a static source (None for a fire), and whether it is only inferred."""
    if run.has_value(KNOWN_SOURCES) and len(fires) and not is_pixel.any():
        run.log.add_warning(
            tr(
                "{title} has no satellite detections with an acq_date, so known sources are not used.",
                title=fires.title,
            )
        )
    is_grouped = bool(
        fires.find_column("event") and fires.find_column("static")
    )  # the user may have corrected its flags
    reason_codes = np.full(len(fires), None)
    reason_codes[is_pixel] = read_static_reasons(run, fires[is_pixel], detections, apply_rules=not is_grouped)
    reasons = map_unique_values(_STATIC_REASON_LABELS.get, reason_codes)
    if is_grouped:
        is_flagged = (fires.read_numbers("static") == 1) & ~reasons.astype(bool)
        reasons[is_flagged] = tr("a static heat source (its static field is 1)")
        reason_codes[is_flagged] = fires.read_optional_texts("static_why")[is_flagged]
    return reasons, np.isin(reason_codes, _INFERRED_STATIC_REASONS)


def _find_other_incidents(
    run: RunContext, fires: Table, is_pixel: BoolArray, detections: Detections, incidents: Incidents
) -> ObjectArray:
    """Return the reason for excluding each prescribed burn or non-fire incident; None for a wildfire."""
    reasons = np.full(len(fires), None)
    burns = fires[incidents.is_prescribed & (fires.shapes.dimension == 2)]
    if len(burns):
        first_day = read_days(run.log, burns, START_NAMES)
        last_day = read_days(run.log, burns, UPDATE_NAMES)
        is_in_burn = find_detections_in_burns(
            detections.lonlat, detections.day, burns.shapes.geometry, first_day, last_day
        )
        reasons[np.flatnonzero(is_pixel)[is_in_burn]] = tr("seen inside a prescribed burn")
    reasons[incidents.is_prescribed] = tr("a prescribed burn")
    reasons[incidents.is_non_fire] = tr("an incident that is not a fire")
    return reasons


def _find_inactive_fires(
    run: RunContext, fires: Table, incidents: Incidents, idle_days: FloatArray, now_s: float
) -> ObjectArray:
    """Return the reason that each row is inactive, or None. ``idle_days`` is the time since its last update."""
    reasons = np.full(len(fires), None)
    reasons[idle_days > _STALE_INCIDENT_DAYS] = tr("a fire not updated for over {days} days", days=_STALE_INCIDENT_DAYS)
    end_day = read_days(run.log, fires, END_NAMES)
    has_ended = (end_day > 0) & (end_day * SECONDS_PER_DAY <= now_s) & ~(incidents.contained_percent < 100)
    reasons[has_ended] = tr("a fire whose date of containment or extinction has passed")
    for status in set(incidents.status[incidents.has_contained_status]):
        reasons[incidents.status == status] = tr("a fire whose status is '{status}'", status=status)
    reasons[incidents.contained_percent == 100] = tr("a fire that is 100 % contained")
    return reasons
