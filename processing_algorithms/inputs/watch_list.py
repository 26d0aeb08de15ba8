"""The inputs of a watch list: the active fires, and the previous list."""

import re
from dataclasses import dataclass

import numpy as np

from ...core.arrays import AnyArray, IntArray, ObjectArray
from ...core.errors import InputError
from ...core.i18n import tr
from ...core.live.active_fires import FireAttributes, compute_fire_attributes
from ...core.live.watch import PreviousEntries
from ...core.units import SECONDS_PER_DAY, SECONDS_PER_HOUR
from ..framework.parameters.data_sources import LayerParameter, TableParameter
from ..framework.parameters.numbers import NumberParameter
from ..framework.run_context import RunContext
from ..framework.table import Table
from .clearing_evidence import ClearingEvidence, read_clearing_evidence
from .fire_screening import check_download, read_screened_fires
from .incident_columns import FIRE_NAMES, START_NAMES, infer_preferred_column, read_days

FIRES = LayerParameter(
    "FIRES",
    tr("Active fires"),
    tr("Detections, perimeters or incidents. A layer with no rows means no fires."),
    may_be_empty=True,
)
PREVIOUS = TableParameter(
    "PREVIOUS",
    tr("Previous watch list"),
    tr("This algorithm's output from the run before. Without it, every threat is new."),
    optional=True,
    may_be_empty=True,
)
MAX_AGE_H = NumberParameter(
    "MAX_AGE_H",
    tr("Forget a fire after (hours)"),
    tr(
        "Leaves out a fire that has not been seen or updated for so long. 0 keeps all detections. Cloud can hide a "
        "fire for days."
    ),
    0.0,
    0,
    100_000,
    advanced=True,
)
SUSPECTED_STATIC_BAND = "suspected static"  # not translated
KEY_FORMAT = "w1-{:016x}"  # w1 is the version of the watch list's format
_KEY_PATTERN = re.compile("w1-[0-9a-f]{16}")
_PREVIOUS_COLUMNS = ("watch_key", "dist_km", "change", "fire_name", "checked", "age_h", "pixels", "static_km", "band")


@dataclass(frozen=True)
class WatchedFires:
    """The layer ``FIRES``, screened for a watch list.

    :param table: the active fires and the suspected static sources.
    :param attributes: the fire attributes of each row of ``table``.
    :param excluded: the other rows.
    :param exclusion_reasons: the translated reason for each row of ``excluded``.
    :param evidence: the downloads that can clear an asset.
    :param newest_age_h: the minimum age of a fire, including those over ``MAX_AGE_H``; NaN if none has a date.
    """

    table: Table
    attributes: FireAttributes
    excluded: Table
    exclusion_reasons: ObjectArray
    evidence: ClearingEvidence
    newest_age_h: float


def read_watched_fires(run: RunContext, assets: Table, now_s: float) -> WatchedFires:
    """Return the ``FIRES`` of ``run`` at ``now_s`` (seconds since 1970), checking their extent against ``assets``."""
    screened = read_screened_fires(run, FIRES, assets, FIRE_NAMES, now_s, retain_suspected_static=True)
    check_download(run, screened, now_s)
    reasons = screened.exclusion_reasons
    is_active = ~reasons.astype(bool)
    active_rows = np.flatnonzero(is_active)
    fires = screened.table[active_rows]

    is_pixel = screened.is_pixel[active_rows]
    last_day = screened.updated_day[active_rows]
    last_day[is_pixel] = screened.detections.day[is_active[screened.is_pixel]]
    first_day = last_day.copy()
    first_day[~is_pixel] = read_days(run.log, fires[~is_pixel], START_NAMES)
    infer_preferred_column(fires, FIRE_NAMES)  # logs which column supplies the names
    attributes = compute_fire_attributes(
        fires.shapes,
        is_pixel=is_pixel,
        reported_names=fires.read_optional_texts(*FIRE_NAMES),
        first_day=first_day,
        last_day=last_day,
        contained_percent=screened.contained_percent[active_rows],
        is_suspected_static=screened.is_suspected_static[active_rows],
        now_s=now_s,
        progress=run.progress.create_silent(),
    )

    max_age_h = run[MAX_AGE_H] or np.inf
    is_expired = attributes.age_h > max_age_h
    expiry_reason = tr("a fire not seen for {max_age_h:g} hours", max_age_h=run[MAX_AGE_H])
    reasons[active_rows[is_expired]] = expiry_reason
    run.log.exclude_rows(fires, is_expired, expiry_reason)
    evidence = read_clearing_evidence(run, screened, now_s, max_age_h)
    if len(fires) and is_expired.all() and evidence.problem:
        run.log.add_warning(f"{screened.table.title}: {evidence.problem}")
    is_excluded = reasons.astype(bool)
    return WatchedFires(
        table=fires[~is_expired],
        attributes=attributes[~is_expired],
        excluded=screened.table[is_excluded],
        exclusion_reasons=reasons[is_excluded],
        evidence=evidence,
        newest_age_h=float(np.fmin.reduce(attributes.age_h, initial=np.nan)),
    )


def read_previous_entries(run: RunContext, asset_keys: IntArray) -> PreviousEntries:
    """Return the entry on the ``PREVIOUS`` list of ``run`` for each of the location keys ``asset_keys``."""
    previous = run.read_table(PREVIOUS, _PREVIOUS_COLUMNS) if run.has_value(PREVIOUS) else None
    if previous is None or not (len(previous) or previous.columns):
        return PreviousEntries.create_empty(len(asset_keys))
    if not previous.find_column("watch_key"):
        raise InputError(tr("{title} is not a watch list. Choose the OUTPUT of an earlier run.", title=previous.title))
    is_invalid = np.array(
        [not _KEY_PATTERN.fullmatch(key) for key in previous.get_column("watch_key").to_texts()], bool
    )
    previous.reject_rows(is_invalid, "watch_key", tr("is not from this version. Run once without a previous list"))

    previous = previous[previous.read_optional_texts("change") != "cleared"]
    previous_keys = np.array([int(key[-16:], 16) for key in previous.get_column("watch_key").to_texts()], np.uint64)
    is_unmatched = ~np.isin(previous_keys, asset_keys)
    run.log.exclude_rows(previous, is_unmatched, tr("threatened before, but moved or no longer among the assets"))
    row_by_key = {key: row for row, key in enumerate(previous_keys.tolist())}
    previous_rows = np.array([row_by_key.get(key, -1) for key in asset_keys.tolist()], int)

    def align_to_assets(values: AnyArray, fill_value: float | None = np.nan) -> AnyArray:
        return np.r_[values, [fill_value]][previous_rows]

    checked_s = read_days(run.log, previous, ("checked",)) * SECONDS_PER_DAY
    return PreviousEntries(
        distance_km=align_to_assets(previous.read_numbers("dist_km")),
        fire_name=align_to_assets(previous.read_optional_texts("fire_name"), None),
        last_seen_s=align_to_assets(checked_s - previous.read_optional_numbers("age_h") * SECONDS_PER_HOUR),
        pixel_count=align_to_assets(previous.read_optional_numbers("pixels")),
        static_km=align_to_assets(previous.read_optional_numbers("static_km")),
        is_static_only=align_to_assets(previous.read_optional_texts("band") == SUSPECTED_STATIC_BAND, False),
    )
