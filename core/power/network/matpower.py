"""Conversion of MATPOWER version 2 case files to the bus, branch and generator tables."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...arrays import AnyArray, FloatArray
from ...errors import InputError
from ...i18n import tr
from ...progress import SILENT, Progress
from .limits import BOUNDED_COLUMNS, replace_infinite_limits
from .matpower_parser import CaseFile
from .schema import BASE_MVA, BRANCH_FIELDS, BUS_FIELDS, GENERATOR_FIELDS, ColumnTable

_PIECEWISE = 1  # cost models
_POLYNOMIAL = 2
# Column indices of mpc.bus, mpc.gen and mpc.dcline.
_BUS_NUMBER = 0
_BASE_KV = 9
_LOSS_ZONE = 10
_GENERATOR_STATUS = 7
_RAMPS = slice(16, 19)  # MW in 1, 10 and 30 minutes
_DC_FIXED_LOSS = 15
_GENERATOR_TABLES = ("gencost", "gen_name", "genfuel", "gentype", "gen_risk")
# The schema's names for MATPOWER's columns, in MATPOWER's order; "_" marks a skipped column.
_BUS_COLUMNS = "bus bus_type pd_mw qd_mvar gs_mw bs_mvar zone vm_start va_start base_kv"
_BRANCH_COLUMNS = "f_bus t_bus r_pu x_pu b_pu rate_mw _ _ tap shift_deg status"
_DC_COLUMNS = "f_bus t_bus status dc_mw _ _ _ _ _ dc_min_mw dc_max_mw _ _ _ _ _ dc_loss"
_GENERATOR_COLUMNS = "bus pg_mw qg_mvar qmax_mvar qmin_mvar vg_pu _ status pmax_mw pmin_mw"


class Case(NamedTuple):
    """The tables of a case file."""

    buses: ColumnTable
    branches: ColumnTable
    generators: ColumnTable
    omitted: list[str]  # descriptions of the file's data that the tables omit
    host_by_star_bus: dict[str, str]  # for the star bus of each three-winding transformer, the id of a bus at its site


def read_case(path: Path, progress: Progress = SILENT) -> Case:
    """Return the tables of the case file at ``path``, which may be gzipped. Impedances are rebased to ``BASE_MVA``."""
    file = CaseFile(path, progress.create_silent())
    bus = file.read_matrix("bus", 13)
    gen = file.read_matrix("gen", 10)
    branch = file.read_matrix("branch", 11)
    has_tables = len(bus) and len(gen) and len(branch)
    base_mva = file.read_matrix("baseMVA", 1) if has_tables else np.empty((0, 1))
    if not (len(base_mva) and base_mva[0, 0] > 0):
        raise InputError(
            tr("{name} is not a MATPOWER case: it needs mpc.baseMVA, mpc.bus, mpc.gen and mpc.branch.", name=path.name)
        )
    dcline = file.read_matrix("dcline", 17)

    buses = _name_columns(bus, _BUS_COLUMNS)
    if np.ptp(buses["zone"]) == 0:
        buses["zone"] = bus[:, _LOSS_ZONE]  # the case has only one area
    buses |= {"name": file.read_texts("bus_name", len(bus), 0)} | _read_risks(file, "bus_risk", len(bus))

    branch_risks = _read_risks(file, "branch_risk", len(branch))
    branches = _convert_branches(branch, dcline, BASE_MVA / base_mva[0, 0], branch_risks)
    kv_by_bus = dict(zip(bus[:, _BUS_NUMBER], bus[:, _BASE_KV], strict=True))
    end_kv = [[kv_by_bus.get(number, np.nan) for number in branches[end]] for end in ("f_bus", "t_bus")]
    branches["kv"] = np.max(end_kv, axis=0)

    omitted = [tr("the fixed losses of its DC lines")] if dcline[:, _DC_FIXED_LOSS].any() else []
    known_names = {*file.read_names, "version", "areas", *_GENERATOR_TABLES}
    omitted += [f"mpc.{name}" for name in file.values if name not in known_names]
    bus_table = ColumnTable(f"{path.name}, mpc.bus", BUS_FIELDS, buses)
    branch_table = ColumnTable(f"{path.name}, mpc.branch", BRANCH_FIELDS, branches)
    generator_table = ColumnTable(f"{path.name}, mpc.gen", GENERATOR_FIELDS, _convert_generators(gen, file))
    return Case(
        bus_table,
        replace_infinite_limits(branch_table, bus_table),
        replace_infinite_limits(generator_table, bus_table),
        omitted,
        {},
    )


def _read_risks(file: CaseFile, name: str, row_count: int) -> dict[str, AnyArray]:
    """Return the columns of the PowerModelsWildfire.jl risk table ``name``, or none if it is absent."""
    risks = file.read_matrix(name, 2)
    if len(risks) not in (0, row_count):
        raise InputError(file.format_row_count_error(name, len(risks), row_count))
    return _name_columns(risks, "power_risk fixed_risk") if len(risks) else {}


def _name_columns(matrix: FloatArray, names: str) -> dict[str, AnyArray]:
    """Return the columns of ``matrix`` by ``names``. Infinity becomes NaN (no limit), except in ``BOUNDED_COLUMNS``."""
    return {
        name: np.where(np.isinf(column) & (name not in BOUNDED_COLUMNS), np.nan, column)
        for name, column in zip(names.split(), matrix.T, strict=False)
        if name != "_"
    }


def _convert_branches(
    branch: FloatArray, dcline: FloatArray, base_ratio: float, risks: dict[str, AnyArray]
) -> dict[str, AnyArray]:
    """Return the columns of the AC branches followed by the DC lines. ``base_ratio`` is new over old base MVA."""
    resistance = branch[:, 2]
    reactance = branch[:, 3]
    susceptance = branch[:, 4]
    tap = branch[:, 8]
    ac_columns = _name_columns(branch, _BRANCH_COLUMNS) | risks
    ac_columns |= {
        "r_pu": resistance * base_ratio,
        "x_pu": reactance * base_ratio,
        "b_pu": susceptance / base_ratio,
        "tap": np.where(tap == 0, 1, tap),
        "dc": np.zeros(len(branch)),
    }
    dc_columns = _name_columns(dcline, _DC_COLUMNS) | {"dc": np.ones(len(dcline))} if len(dcline) else {}
    columns: dict[str, AnyArray] = {"branch": np.arange(1, len(branch) + len(dcline) + 1)}
    for name in ac_columns | dc_columns:
        ac_values = ac_columns.get(name, np.full(len(branch), np.nan))
        dc_values = dc_columns.get(name, np.full(len(dcline), np.nan))
        columns[name] = np.append(ac_values, dc_values)
    return columns


def _convert_generators(gen: FloatArray, file: CaseFile) -> dict[str, AnyArray]:
    count = len(gen)
    padded = np.pad(gen, ((0, 0), (0, 9)))  # the ramp columns are optional
    ramps_mw_min = np.nan_to_num(padded[:, _RAMPS], posinf=0) / [1, 10, 30]
    first_ramp_mw_min = ramps_mw_min[np.arange(count), (ramps_mw_min > 0).argmax(axis=1)]
    names = file.read_texts("gen_name", count, 0)
    fuel = file.read_texts("genfuel", count, 0)
    has_unique_names = len(set(names)) == count and all(names)
    columns = _name_columns(gen, _GENERATOR_COLUMNS) | {
        "gen": names if has_unique_names else np.array([f"G{row + 1}" for row in range(count)]),
        "fuel": fuel if any(fuel) else file.read_texts("gen_name", count, 2),
        "status": (gen[:, _GENERATOR_STATUS] > 0).astype(float),
        "avail_mw": np.full(count, np.nan),
        "ramp_mw_m": np.where(first_ramp_mw_min > 0, first_ramp_mw_min, np.nan),
    }
    return columns | _convert_costs(file, count) | _read_risks(file, "gen_risk", count)


def _convert_costs(file: CaseFile, count: int) -> dict[str, AnyArray]:
    gencost = file.read_matrix("gencost", 4)
    if len(gencost) not in (0, count, 2 * count):  # a second half prices reactive power
        raise InputError(file.format_row_count_error("gencost", len(gencost), count))
    coefficients = np.full((count, 3), np.nan)
    curves = np.full(count, None)
    for row, (model, _, _, term_count, *parameters) in enumerate(gencost[:count].tolist()):
        row_name = file.format_row_name("gencost", row)
        value_count = term_count * (2 if model == _PIECEWISE else 1)
        if model not in (_PIECEWISE, _POLYNOMIAL) or not 0 <= value_count <= np.isfinite(parameters).sum():
            raise InputError(
                tr(
                    "{row} is neither a polynomial nor a curve of {terms:g} terms. Correct the row.",
                    row=row_name,
                    terms=term_count,
                )
            )
        values = parameters[: int(value_count)]
        if model == _PIECEWISE:
            curves[row] = " ".join(f"{mw:.12g}:{usd:.12g}" for mw, usd in np.reshape(values, (-1, 2)))
        elif any(values[:-3]):
            raise InputError(
                tr("{row} is a cubic cost, or higher. Give it as a quadratic, or as a curve.", row=row_name)
            )
        else:
            coefficients[row] = [*values[::-1], 0, 0, 0][:3]
    return _name_columns(coefficients, "cost_0 cost_1 cost_2") | {"cost_curve": curves}
