"""Exclusion of prescribed burns and non-fire incidents from a fire record."""

import numpy as np

from ...core.arrays import BoolArray
from ...core.errors import InputError
from ...core.i18n import tr
from ...core.live.incidents import is_non_fire, is_prescribed
from ..framework.column_lookups import normalize_name
from ..framework.run_log import RunLog
from ..framework.table import Table
from .incident_columns import TYPE_NAMES

_TYPE_NAMES = (*TYPE_NAMES, "Incid_Type")  # not translated
_NORMALIZED_TYPE_NAMES = frozenset(map(normalize_name, _TYPE_NAMES))


def is_type_name(name: str) -> bool:
    """Return whether the header ``name`` denotes an incident type."""
    return normalize_name(name) in _NORMALIZED_TYPE_NAMES


def select_wildfires(run_log: RunLog, fires: Table, *, include_non_fires: bool = False) -> BoolArray:
    """Return a mask of the rows of ``fires`` that are neither prescribed burns nor non-fire incidents.

    :param run_log: records the other rows as excluded.
    :param include_non_fires: whether to exclude only prescribed burns, as in a table that may list faults.
    """
    override = fires.lookups.get_override(_TYPE_NAMES)
    names = [override] if override else [column.name for column in fires.columns if is_type_name(column.name)]
    is_wildfire = np.ones(len(fires), bool)
    for column in map(fires.get_column, names):
        if column.values.dtype != object:
            continue
        for value in sorted(map(str, set(column.values.tolist()))):
            if is_prescribed(value) or (is_non_fire(value) and not include_non_fires):
                is_excluded = is_wildfire & (column.values == value)
                reason = tr("not a wildfire ({name} is '{value}')", name=column.name, value=value)
                run_log.exclude_rows(fires, is_excluded, reason)
                is_wildfire &= ~is_excluded
    if len(fires) and not is_wildfire.any():
        raise InputError(
            tr(
                "{title} holds only prescribed burns and non-fire incidents. Choose a record of wildfires.",
                title=fires.title,
            )
        )
    return is_wildfire
