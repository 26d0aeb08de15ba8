"""The names of fires, for reports."""

import math

from ...core.arrays import ObjectArray
from ...core.i18n import tr
from ..framework.column_lookups import normalize_name
from ..framework.table import Table

_NAME_FIELDS = ("fire_name", "incident_name", "incid_name", "poly_incident_name", "attr_incident_name", "name")
# The columns of the public incident feeds that give a fire's name and size.
DESCRIPTION_COLUMNS = (*_NAME_FIELDS, "acres", "gis_acres", "poly_gis_acres", "acres_burned", "hectares")
_MAX_NAME_LENGTH = 40  # so that three fires fit a shapefile's text field


def is_fire_name_column(name: str) -> bool:
    """Return whether ``read_fire_names`` may need the column ``name``."""
    return normalize_name(name) in map(normalize_name, _NAME_FIELDS)


def read_fire_names(fires: Table) -> ObjectArray:
    """Return the name of each of ``fires``; "" if it has none."""
    return fires.read_optional_texts(*_NAME_FIELDS)


def describe_fire(name: str, year: str, acres: float) -> str:
    """Return text such as "Rim (2013, 257,314 acres)". An empty ``name`` or ``year``, or NaN ``acres``, is omitted."""
    size = "" if math.isnan(acres) else tr("{acres:,.0f} acres", acres=acres)
    details = f"{year}, {size}" if year and size else year or size
    label = name[:_MAX_NAME_LENGTH]
    return f"{label} ({details})" if label and details else label or details
