"""The fields of the outage layer, which has one row per outage."""

import numpy as np

from ....core.i18n import tr
from ....core.outages.summary import OutageSummary
from ...framework.fields import DATETIME, INTEGER, REAL, TEXT, FieldSchema, FieldValues, format_utc_times
from .styles import LOW_VOLTAGE, UPSTREAM

_FIELDS = FieldSchema(
    outage=(INTEGER, tr("Outage")),
    level=(TEXT, tr("Low voltage or upstream")),
    off_utc=(DATETIME, tr("Power lost (UTC)")),
    median_utc=(DATETIME, tr("Median restore (UTC)")),
    on_utc=(DATETIME, tr("Last sensor back (UTC)")),
    minutes=(REAL, tr("Minutes to the median restore")),
    sensors=(INTEGER, tr("Sensors affected")),
    sensor_min=(REAL, tr("Sensor minutes without power")),
    span_m=(REAL, tr("Span (m)")),
    pieces=(INTEGER, tr("Pieces joined")),
)


def create_outage_fields(outages: OutageSummary) -> FieldValues:
    """Return the field values of ``outages``, which are numbered from 1."""
    return _FIELDS(
        outage=np.arange(len(outages)) + 1,
        level=np.where(outages.is_upstream, UPSTREAM, LOW_VOLTAGE).astype(object),
        off_utc=format_utc_times(outages.start_s),
        median_utc=format_utc_times(outages.median_restore_s),
        on_utc=format_utc_times(outages.end_s),
        minutes=outages.minutes,
        sensors=outages.sensor_count,
        sensor_min=outages.sensor_minutes,
        span_m=outages.span_m,
        pieces=outages.cluster_count,
    )
