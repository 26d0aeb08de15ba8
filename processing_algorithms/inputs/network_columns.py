"""The columns of network tables under the names and codes of MATPOWER, PyPSA, pandapower and PSS/E."""

import re

import numpy as np

from ...core.arrays import AnyArray, FloatArray
from ...core.errors import InputError
from ...core.i18n import tr
from ...core.power.network.limits import LIMIT_COLUMNS
from ...core.power.network.schema import BUS_FIELDS, ColumnSpec, ColumnTable
from ..framework.column import Column
from ..framework.column_lookups import normalize_name
from ..framework.readers.coded_values import BOOLEAN_CODES, parse_codes
from ..framework.table import Table
from .network_labels import LABEL_BY_COLUMN

# Each maps a documented name to its synonyms, separated by "|". Case and punctuation are ignored.
type Synonyms = dict[str, str]

_BUS_IDS = "bus_i|bus_id|bus_number|bus_num|bus_no|node|node_id"
_INVERTED_STATUSES = "out_of_service|is_open|normally_open"
_STATUSES = f"in_service|is_in_service|active|enabled|closed|stat|st|{_INVERTED_STATUSES}"
BUS_SYNONYMS = {
    "bus": _BUS_IDS,
    "bus_type": "ide|type_code|control",
    "base_kv": "v_nom|vn_kv|baskv|nom_kv|nominal_kv|kv|voltage_kv",
    "pd_mw": "pd|p_mw|p_set|pl|pload|pload_mw|load|load_mw|mw_load|demand|demand_mw|pd_kw|p_kw|load_kw|demand_kw|kw",
    "qd_mvar": "qd|q_mvar|q_set|ql|qload|qload_mvar|load_mvar|mvar_load|qd_kvar|q_kvar|load_kvar|kvar",
    "gs_mw": "gs|gl|mw_shunt_g",
    "bs_mvar": "bs|bl|mvar_shunt_b",
}
BRANCH_SYNONYMS = {
    "f_bus": "from_bus|bus0|from_bus_number|from_number|bus_from|from_node|node_from|from_id|from|start_node",
    "t_bus": "to_bus|to_bus_number|to_number|bus_to|to_node|node_to|to_id|to|end_node",
    "status": f"br_status|branch_status|line_status|{_STATUSES}",
    "rate_mw": (
        "rate_a|rate_a_mva|rate_a_mw|rate1|rate_mva|rating|rating_mw|rating_mva|cont_rating|normal_rating|limit|"
        "limit_mw|limit_mva|lim_mva_a|thermal_limit|capacity_mw|capacity_mva|s_nom|sn_mva|rate_kw|rate_kva|rating_kva"
    ),
    "tap": "ratio|tap_ratio|tr_ratio",
    "shift_deg": "shift|shift_degree|phase_shift",
}
GENERATOR_SYNONYMS = {
    "bus": f"gen_bus|{_BUS_IDS}",
    "fuel": "carrier|genfuel|fuel_type",
    "status": f"gen_status|{_STATUSES}",
    "pg_mw": "pg|pgen|pgen_mw|p_mw|p_set|mw_inj|p_kw",
    "qg_mvar": "qg|qgen|qgen_mvar|q_mvar|q_set|mvar_inj|q_kvar",
    "vg_pu": "vg|vs|vsched|vsched_pu|vm_pu|v_setpoint_pu",
    "pmin_mw": "pmin|min_p_mw|min_mw|pb|pmin_kw",
    "pmax_mw": "pmax|max_p_mw|max_mw|p_nom|pt|capacity_mw|pmax_kw|capacity_kw",
    "qmin_mvar": "qmin|min_q_mvar|qb",
    "qmax_mvar": "qmax|max_q_mvar|qt",
    "ramp_mw_m": "ramp_agc|ramp_mw_min|ramp_rate_mw_min",
    "min_up_h": "min_up_time_hr|min_up_time_h|min_up_time|min_up_hours",
    "min_down_h": "min_down_time_hr|min_down_time_h|min_down_time|min_down_hours",
    "cost_0": "c0|cp0_eur",
    "cost_1": "c1|marginal_cost|cp1_eur_per_mw|cost_per_mwh",
    "cost_2": "c2|marginal_cost_quadratic|cp2_eur_per_mw2",
}
# These headers have other meanings too, so they count only for a required column that is otherwise absent.
_FALLBACK_NAMES = {
    "bus": ("i", "number", "id", "index", "name"),
    "f_bus": ("i", "bus1", "node1", "source"),
    "t_bus": ("j", "bus2", "node2", "bus1", "target"),
}
_STATUS_CODES = {
    **BOOLEAN_CODES,
    **dict.fromkeys(("inservice", "in", "on", "online", "closed", "active", "energized", "operational"), 1),
    **dict.fromkeys(("outofservice", "out", "off", "offline", "open", "inactive", "deenergized", "retired"), 0),
}
_BUS_TYPE_CODES = {"1": 1, "2": 2, "3": 3, "4": 4, "pq": 1, "pv": 2, "ref": 3, "slack": 3, "swing": 3, "isolated": 4}
_KILO_UNIT = re.compile(r"(?<![a-z])k(w|var?)(?![a-z])|k(w|var?)$")
_INFINITIES = {"inf": np.inf, "infinity": np.inf, "-inf": -np.inf, "-infinity": -np.inf}


def find_network_column(table: Table, name: str, synonyms: Synonyms) -> Column | None:
    """Return the column of ``table`` that has the documented ``name`` or one of its ``synonyms``, or None."""
    if name not in synonyms:
        return table.find_column(name)
    names = [name, *synonyms[name].split("|")]
    headers = set(map(normalize_name, table.column_names))
    if headers.isdisjoint(map(normalize_name, names)):
        names += [fallback for fallback in _FALLBACK_NAMES.get(name, ()) if fallback in headers][:1]
    return table.infer_column(*names)


def require_network_column(table: Table, name: str, synonyms: Synonyms) -> Column:
    """Return the result of ``find_network_column`` for ``table``, ``name`` and ``synonyms``, or raise an error."""
    if column := find_network_column(table, name, synonyms):
        return column
    raise InputError(
        tr(
            "{title} has no field '{name}': {alias}. Check that it is the right layer, or set {setting}.",
            title=table.title,
            name=name,
            alias=LABEL_BY_COLUMN.get(name, name),
            setting=table.lookups.format_override_hint(name, "…"),
        )
    )


def read_column_table(
    table: Table, fields: dict[str, ColumnSpec], synonyms: Synonyms, converted: dict[str, AnyArray] | None = None
) -> ColumnTable:
    """Return the ``fields`` of ``table`` in their documented units.

    :param synonyms: the other accepted headers of each field.
    :param converted: the values of fields that the caller has read already.
    """
    columns = dict(converted or {})
    for name, field in fields.items():
        if name in columns:
            continue
        if field.default is None:
            column: Column | None = require_network_column(table, name, synonyms)
        else:
            column = find_network_column(table, name, synonyms)
        if column:
            columns[name] = column.values if field.is_text else _parse_values(table, column, name)
    return ColumnTable(table.title, fields, columns, table.get_row_name)


def read_bus_ids(table: Table, column: Column) -> AnyArray:
    """Return the bus ids in ``column`` of ``table`` as text. An empty or duplicate id raises ``InputError``."""
    bus_table = ColumnTable(
        table.title, {column.name: BUS_FIELDS["bus"]}, {column.name: column.values}, table.get_row_name
    )
    return bus_table.read_ids(column.name)


def _parse_values(table: Table, column: Column, name: str) -> FloatArray:
    header = normalize_name(column.name)
    if name == "status":
        if header in map(normalize_name, _INVERTED_STATUSES.split("|")):
            return 1 - parse_codes(table, column, BOOLEAN_CODES, tr("true or false"))
        return parse_codes(table, column, _STATUS_CODES, tr("1 or 0, true or false, or closed or open"))
    if name == "bus_type":
        return parse_codes(table, column, _BUS_TYPE_CODES, tr("1, 2, 3 or 4, or PQ, PV or slack"))
    if name == "dc":
        return parse_codes(table, column, BOOLEAN_CODES, tr("1 or 0"))
    numbers = parse_strict_numbers(table, column, allow_infinite=name in LIMIT_COLUMNS)
    is_power = name.endswith(("_mw", "_mvar"))
    return numbers / 1000 if is_power and _KILO_UNIT.search(column.name.lower()) else numbers


def parse_strict_numbers(table: Table, column: Column, allow_infinite: bool = False) -> FloatArray:
    """Return the numbers in ``column`` of ``table``; NaN for an empty cell. A word is an error, not an empty cell.

    :param allow_infinite: whether inf and -inf are accepted.
    """
    numbers = column.to_numbers().copy()
    unparsed_rows = np.flatnonzero(np.isnan(numbers))
    texts = [text.strip().lower() for text in Column(column.field, column.values[unparsed_rows]).to_texts()]
    if allow_infinite:
        numbers[unparsed_rows] = [_INFINITIES.get(text, np.nan) for text in texts]
    is_invalid = np.isnan(numbers[unparsed_rows]) & np.array([bool(text) for text in texts], bool)
    table.reject_rows(unparsed_rows[is_invalid], column.name, tr("is not a number. Write one, or leave it empty"))
    return numbers
