"""Which branches a shutoff plan may open."""

import numpy as np

from ...core.arrays import BoolArray
from ...core.errors import InputError
from ...core.i18n import tr
from ...core.power.network.switching import is_distribution_feeder
from ..framework.column import Column
from ..framework.column_lookups import normalize_name
from ..framework.parameters.expression import ExpressionParameter
from ..framework.parameters.strings import FieldParameter
from ..framework.readers.coded_values import BOOLEAN_CODES, map_codes, parse_codes
from ..framework.run_context import RunContext
from ..framework.table import Table
from .network import NetworkLayers

SWITCH_FIELD = FieldParameter(
    "SWITCH_FIELD",
    tr("Switch field"),
    tr(
        "1 or 0, or a device type such as recloser, for whether a branch can be opened. Left empty: a field such as "
        "switchable, is_switch or device_type."
    ),
    parent_name="BRANCHES",
    optional=True,
)
SWITCH_EXPRESSION = ExpressionParameter(
    "SWITCH_EXPRESSION",
    tr("Switchable branches"),
    tr("An expression that selects the branches that can be opened, in place of the switch field."),
    parent_name="BRANCHES",
    optional=True,
)
_DEVICE_CODES = dict.fromkeys(
    ("switch", "breaker", "circuitbreaker", "recloser", "sectionalizer", "fuse", "disconnector", "loadbreakswitch"), 1
)
_SWITCH_CODES = {
    **BOOLEAN_CODES,
    **_DEVICE_CODES,
    **dict.fromkeys(("line", "span", "cable", "conductor", "transformer", "regulator", "reactor"), 0),
    **dict.fromkeys(("none", "na", "null", "nan", ""), 0),  # "" matches punctuation, such as "-"
}
_SWITCH_COLUMNS = ("switchable", "is_switchable", "is_switch", "has_switch", "switch", "can_open", "switch_type")
_DEVICE_COLUMNS = ("device_type", "device", "switch_id")


def read_switches(run: RunContext, layers: NetworkLayers) -> BoolArray:
    """Return whether each branch of ``layers`` can be opened.

    :raises InputError: if no branch in service can, or if a feeder does not identify its switches.
    """
    table = layers.branches
    in_service = layers.network.branches.in_service
    if run[SWITCH_EXPRESSION] and run[SWITCH_FIELD]:
        raise InputError(tr("Give either SWITCH_FIELD or SWITCH_EXPRESSION, not both."))
    if run[SWITCH_EXPRESSION]:
        has_switch = SWITCH_EXPRESSION.select_rows(run, table)
        source = SWITCH_EXPRESSION.name
    elif column := _find_switch_column(table, run[SWITCH_FIELD]):
        has_switch = _parse_switches(table, column)
        source = column.name
    elif is_distribution_feeder(layers.base_network, layers.branch_table.read_numbers("kv")):
        raise InputError(
            tr(
                "{title} is a radial network, and no field identifies its switches. Set SWITCH_FIELD or "
                "SWITCH_EXPRESSION; SWITCH_EXPRESSION=true states that every branch can be opened.",
                title=table.title,
            )
        )
    else:
        run.log.add_note(tr("No field identifies switches, so every branch is taken to have circuit breakers."))
        return np.ones(len(table), bool)
    switch_count = (has_switch & in_service).sum()
    if not switch_count:
        raise InputError(
            tr(
                "{title}: '{source}' selects no branch in service. Check SWITCH_FIELD or SWITCH_EXPRESSION.",
                title=table.title,
                source=source,
            )
        )
    run.log.add_note(tr("{count:,} branches have a switch, by '{source}'.", count=switch_count, source=source))
    return has_switch


def _find_switch_column(table: Table, requested_name: str | None) -> Column | None:
    if requested_name:
        return table.get_column(requested_name)
    if column := table.find_column(*_SWITCH_COLUMNS, *_DEVICE_COLUMNS):
        is_flag = normalize_name(column.name) in map(normalize_name, _SWITCH_COLUMNS)
        return table.infer_column(*_SWITCH_COLUMNS, parameter_name=SWITCH_FIELD.name) if is_flag else column
    # A column of any name that lists device types, such as "kind" or "element".
    text_columns = [column for column in table.columns if column.values.dtype == object]
    device_names = [column.name for column in text_columns if (map_codes(column, _DEVICE_CODES) == 1).any()]
    return table.infer_column("switchable", *device_names, parameter_name=SWITCH_FIELD.name)


def _parse_switches(table: Table, column: Column) -> BoolArray:
    if normalize_name(column.name).endswith("id"):
        return np.array([bool(text.strip()) for text in column.to_texts()]) & (map_codes(column, _SWITCH_CODES) != 0)
    expected = tr("1 or 0, or a device type such as recloser. For other values, set SWITCH_EXPRESSION")
    return parse_codes(table, column, _SWITCH_CODES, expected) == 1
