"""The fields that one outage algorithm writes and a later one reads."""

from ...core.i18n import tr
from ..framework.fields import DATETIME, INTEGER, REAL, TEXT, FieldSchema

REPORT_FIELDS = FieldSchema(
    outage=(INTEGER, tr("Outage (NULL for a false report)")),
    verdict=(TEXT, tr("Verdict")),
    off_utc=(DATETIME, tr("Power lost (UTC)")),
    on_utc=(DATETIME, tr("Power back (UTC)")),
)
FIRE_LINK_FIELDS = FieldSchema(
    by_fire=(INTEGER, tr("Fire-related (1) or not (0)")),
    fire_id=(INTEGER, tr("Linked fire (feature or row)")),
    fire_km=(REAL, tr("Distance to that fire (km)")),
    fire_lag_h=(REAL, tr("Hours after fire was first near (negative if the outage came first)")),
)
