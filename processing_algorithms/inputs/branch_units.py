"""Branch impedances and ratings in physical units, converted to per unit and MW."""

import re
from dataclasses import replace

import numpy as np

from ...core.arrays import AnyArray, FloatArray
from ...core.errors import InputError
from ...core.i18n import tr
from ...core.power.network.schema import BASE_MVA, BRANCH_FIELDS, ColumnTable, find_indices, format_id
from ...core.units import KM_PER_MILE, METERS_PER_FOOT
from ..framework.column import Column
from ..framework.column_lookups import normalize_name
from ..framework.inference import Interpretation, choose_interpretation
from ..framework.parameters.choices import EnumParameter
from ..framework.run_context import RunContext
from ..framework.table import Table
from .network_columns import BRANCH_SYNONYMS, parse_strict_numbers, read_column_table, require_network_column

IMPEDANCE_UNIT = EnumParameter(
    "IMPEDANCE_UNIT",
    tr("Unit of branch impedances"),
    tr("Only for columns such as x and r, whose names state no unit: pu (on 100 MVA) or ohm."),
    ("auto", "pu", "ohm"),
    advanced=True,
)
_IMPEDANCE_SYNONYMS = {
    "x_pu": ("br_x", "line_x", "line_x_pu", "reactance", "reactance_pu", "x_ohm", "x_ohms", "x_ohm_per_km"),
    "r_pu": ("br_r", "line_r", "line_r_pu", "resistance", "resistance_pu", "r_ohm", "r_ohms", "r_ohm_per_km"),
    "b_pu": ("br_b", "charging", "charging_b", "charging_b_pu", "susceptance"),
}
_CURRENT_COLUMNS = ("max_i_ka", "ampacity_a", "ampacity", "normamps", "rating_amps")
_RATING_PATTERN = re.compile(r"rating|ampacity|^rate[bc23]|(limit|lim|cap|capacity|max|rate).*(mva|mw)|^mva")
# These match a header in lower case.
_CURRENT_HEADER = re.compile(r"ampacity|amps|amperes?|(?<![a-z])(amp|ka)(?![a-z])|[(\[]a[)\]]")
_KILOAMPERE_HEADER = re.compile(r"(?<![a-z])ka(?![a-z])|ka$")
_PER_LENGTH_HEADER = re.compile(r"(?:per|/|ohms?)[\W_]*(km|mile|mi|kft|1000 ?ft|ft|m)(?![a-z])")
_KM_PER_UNIT = {
    "km": 1,
    "mile": KM_PER_MILE,
    "mi": KM_PER_MILE,
    "kft": METERS_PER_FOOT,  # km per 1000 ft equals m per ft
    "1000ft": METERS_PER_FOOT,
    "ft": 0.0003048,
    "m": 0.001,
}
_PLAUSIBLE_MEDIAN_PU = (2e-3, 2.0)


def read_branch_table(run: RunContext, table: Table, buses: ColumnTable) -> ColumnTable:
    """Return the branches of ``table`` in per unit and MW. ``buses`` gives the nominal voltages for the conversion."""
    from_bus = require_network_column(table, "f_bus", BRANCH_SYNONYMS)
    bus_indices = find_indices(
        np.array([format_id(cell) for cell in from_bus.values.tolist()]), buses.read_texts("bus")
    )
    kv = np.append(buses.read_numbers("base_kv"), np.nan)[bus_indices]
    if kv_column := table.find_column("kv", "v_nom", "vn_kv", "base_kv"):
        kv = np.where(kv_column.to_numbers() > 0, kv_column.to_numbers(), kv)
    kv = np.where(kv > 0, kv, np.nan)
    converted = {"kv": kv, **_read_impedances(run, table, kv, is_pypsa=normalize_name(from_bus.name) == "bus0")}
    branches = read_column_table(table, BRANCH_FIELDS, BRANCH_SYNONYMS, converted)
    if "rate_mw" not in branches.columns:
        return replace(branches, columns=branches.columns | _read_current_rating(table, kv))
    rate_column = table.get_column(table.lookups.inferred["rate_mw"])
    if _CURRENT_HEADER.search(rate_column.name.lower()):
        branches.columns["rate_mw"] = _convert_current_to_mw(table, rate_column, kv)
    elif normalize_name(rate_column.name) == "snom":
        branches.columns["rate_mw"] *= _read_factor(table, "s_max_pu")
    return branches


def _read_impedances(run: RunContext, table: Table, kv: FloatArray, is_pypsa: bool) -> dict[str, AnyArray]:
    columns = {}
    for name, synonyms in _IMPEDANCE_SYNONYMS.items():
        symbol = name[0]
        if is_pypsa and table.find_column(symbol) and not table.lookups.get_override([name]):
            column = table.find_column(symbol)  # PyPSA's own x_pu is on a base of 1 MVA
        else:
            # Beside a column "y", a column "x" is a coordinate.
            has_symbol = not table.find_column(name) and not (symbol == "x" and table.find_column("y"))
            column = table.infer_column(name, *synonyms, *([symbol] if has_symbol else []))
        if column:
            columns[name] = column
    if "x_pu" not in columns:
        return {}
    default_unit = _choose_impedance_unit(run, table, columns["x_pu"], kv, is_pypsa)
    impedances = {}
    for name, column in columns.items():
        values = parse_strict_numbers(table, column)
        if (_get_declared_unit(column) or default_unit) == "ohm":
            _require_voltage(table, column, kv)
            base_ohm = kv**2 / BASE_MVA
            values = values * base_ohm if name == "b_pu" else values / base_ohm
        if per_length := _PER_LENGTH_HEADER.search(column.name.lower()):
            length = table.read_non_negative_numbers("length_km") / _KM_PER_UNIT[normalize_name(per_length[1])]
            values = values * length / _read_factor(table, "parallel")
        impedances[name] = values
    if "b_pu" not in columns and table.find_column("c_nf_per_km"):
        run.log.add_warning(
            tr("{title}: c_nf_per_km was not used, as the frequency is unknown. Add b_pu.", title=table.title)
        )
    return impedances


def _get_declared_unit(column: Column) -> str | None:
    header = normalize_name(column.name)
    if "ohm" in header:
        return "ohm"
    return "pu" if header.endswith("pu") or header in ("brx", "brr", "brb") else None


def _choose_impedance_unit(run: RunContext, table: Table, reactance: Column, kv: FloatArray, is_pypsa: bool) -> str:
    if declared_unit := _get_declared_unit(reactance):
        return declared_unit
    magnitude = np.abs(np.nan_to_num(reactance.to_numbers()))
    min_pu, max_pu = _PLAUSIBLE_MEDIAN_PU
    is_matpower = "ratea" in map(normalize_name, table.column_names)
    is_plausible = {
        "pu": not is_pypsa and (is_matpower or np.median(magnitude) <= max_pu),
        "ohm": is_pypsa or (not is_matpower and np.median(magnitude * BASE_MVA / kv**2) >= min_pu),
    }
    requested_unit = run[IMPEDANCE_UNIT]
    return choose_interpretation(
        run.log,
        tr("{title}, unit of '{name}'", title=table.title, name=reactance.name),
        IMPEDANCE_UNIT.name,
        requested=None if requested_unit == "auto" else Interpretation(requested_unit, requested_unit),
        plausible=[Interpretation(unit, unit) for unit in is_plausible if is_plausible[unit]],
    )


def _read_current_rating(table: Table, kv: FloatArray) -> dict[str, AnyArray]:
    """Return ``rate_mw`` from a three-phase current rating, or no column if ``table`` has no rating at all."""
    if column := table.find_column(*_CURRENT_COLUMNS):
        table.lookups.unresolved = {
            names: parameter for names, parameter in table.lookups.unresolved.items() if names[0] != "rate_mw"
        }
        table.lookups.inferred["rate_mw"] = column.name
        return {"rate_mw": _convert_current_to_mw(table, column, kv)}
    for column in table.columns:
        if _RATING_PATTERN.search(normalize_name(column.name)) and (column.to_numbers() > 0).any():
            raise InputError(
                tr(
                    "{title} has no field 'rate_mw', but '{name}' may be a limit. Set {setting}, or add a field "
                    "rate_mw of 0 for no limit.",
                    title=table.title,
                    name=column.name,
                    setting=table.lookups.format_override_hint("rate_mw", column.name),
                )
            )
    return {}


def _convert_current_to_mw(table: Table, column: Column, kv: FloatArray) -> FloatArray:
    """Return the three-phase power in MW of the currents in ``column`` at the nominal voltages ``kv``."""
    _require_voltage(table, column, kv)
    current_ka = parse_strict_numbers(table, column, allow_infinite=True)
    if not _KILOAMPERE_HEADER.search(column.name.lower()):
        current_ka /= 1000
    return np.sqrt(3) * kv * current_ka * _read_factor(table, "parallel") * _read_factor(table, "df")


def _read_factor(table: Table, name: str) -> FloatArray | float:
    column = table.find_column(name)
    return np.nan_to_num(parse_strict_numbers(table, column), nan=1) if column else 1.0


def _require_voltage(table: Table, column: Column, kv: FloatArray) -> None:
    problem = tr("cannot be converted without a nominal voltage. Add kv to the branches or base_kv to the buses")
    table.reject_rows(np.isnan(kv) & ~np.isnan(column.to_numbers()), column.name, problem)
