"""The type and the normal state of the devices of a distribution network."""

import re
from typing import NamedTuple

import numpy as np

from ...core.arrays import BoolArray, ObjectArray
from ...core.errors import InputError
from ...core.i18n import tr
from ..framework.column_lookups import normalize_name
from ..framework.parameters.auto_detected_field import AutoDetectedFieldParameter
from ..framework.run_context import RunContext
from ..framework.table import Table

DEVICE_TYPE_FIELD = AutoDetectedFieldParameter(
    "DEVICE_TYPE_FIELD",
    tr("Device type field"),
    tr("breaker, recloser, sectionalizer, fuse, switch, tie, or open_point for line ends that cannot be connected."),
    parent_name="DEVICES",
    known_names=("device_type", "type", "kind"),
    advanced=True,
)
DEVICE_STATE_FIELD = AutoDetectedFieldParameter(
    "DEVICE_STATE_FIELD",
    tr("Normal state field"),
    tr("open or closed, for each device in the normal state."),
    parent_name="DEVICES",
    known_names=("normal_state", "normal", "normal_status", "normal_position"),
    fallback_names=("state", "status", "position"),
    advanced=True,
)
_PROTECTIVE_PATTERN = re.compile("breaker|reclos|sectionali[sz]er|fuse|cutout")
_OTHER_TYPE_PATTERN = re.compile("switch|disconnect|tie|openpoint")
_OPEN_STATES = ("open", "opened", "o", "normallyopen", "abierto")
_CLOSED_STATES = ("closed", "close", "c", "nc", "normallyclosed", "cerrado")


class DeviceAttributes(NamedTuple):
    """The attributes of each device."""

    is_open: BoolArray
    is_protective: BoolArray
    is_operable: BoolArray


def read_device_attributes(run: RunContext, table: Table, names: ObjectArray) -> DeviceAttributes:
    """Return the attributes of the devices in ``table``, from the fields that ``run`` sets or detects.

    :param names: the name of each device in messages.
    :raises InputError: if a device's state is empty or unknown.
    """
    if not len(table):
        return DeviceAttributes(*np.zeros((3, 0), bool))
    type_name = DEVICE_TYPE_FIELD.find_column_name(run, table)
    types = list(map(normalize_name, table.get_column(type_name).to_texts())) if type_name else [""] * len(table)
    is_protective = np.array([bool(_PROTECTIVE_PATTERN.search(text)) for text in types])
    is_known = is_protective | np.array([bool(_OTHER_TYPE_PATTERN.search(text)) for text in types])
    run.log.exclude_rows(table, ~is_known, tr("no known device type, so they count as switches"))
    is_open_point = np.array(types) == "openpoint"
    return DeviceAttributes(_read_open_states(run, table, names, is_open_point), is_protective, ~is_open_point)


def _read_open_states(run: RunContext, table: Table, names: ObjectArray, is_open_point: BoolArray) -> BoolArray:
    field_name = DEVICE_STATE_FIELD.find_column_name(run, table)
    if not field_name:
        run.log.add_warning(
            tr(
                "{title} has no normal state, so its devices count as closed. Set DEVICE_STATE_FIELD.",
                title=table.title,
            )
        )
        return is_open_point
    texts = table.get_column(field_name).to_texts()
    states = np.array(list(map(normalize_name, texts)))
    is_open = np.isin(states, _OPEN_STATES) | is_open_point
    if "nc" in states:  # only beside NC does NO mean normally open
        is_open |= states == "no"
    unknown_rows = np.flatnonzero(~is_open & ~np.isin(states, _CLOSED_STATES))
    if len(unknown_rows):
        raise InputError(
            tr(
                "{title}: the device {device} has '{value}' in '{field}', which must be open or closed. "
                "Devices with an unknown state: {count:,}.",
                title=table.title,
                device=names[unknown_rows[0]],
                value=texts[unknown_rows[0]],
                field=field_name,
                count=len(unknown_rows),
            )
        )
    return is_open
