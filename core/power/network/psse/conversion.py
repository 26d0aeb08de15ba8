"""Conversion of PSS/E RAW files to the bus, branch and generator tables. Comments give the format's field names."""

from pathlib import Path

import numpy as np

from ....errors import InputError
from ....i18n import tr
from ....progress import SILENT, Progress
from ..matpower import Case
from ..matpower_parser import read_case_text
from ..schema import BASE_MVA, BRANCH_FIELDS, BUS_FIELDS, GENERATOR_FIELDS, ColumnSpec, ColumnTable
from .case_builder import CaseBuilder, Row, add_shunt, read_complex
from .omissions import list_omissions
from .parser import Line, parse_raw
from .transformers import add_transformer

_DEFAULT_LIMIT = 9999.0  # the format's default for QT, QB, PT and PB
_BRANCH_FIELDS = BRANCH_FIELDS | {"circuit": ColumnSpec("", str, is_text=True)}


def read_raw_case(path: Path, progress: Progress = SILENT) -> Case:
    """Return the tables of the RAW file at ``path``, which may be gzipped. Impedances are rebased to ``BASE_MVA``."""
    return convert_raw_text(read_case_text(path), path.name, progress.create_silent())


def convert_raw_text(text: str, file_name: str, progress: Progress = SILENT) -> Case:
    """Return the tables of the RAW file ``text``. ``file_name`` is for messages, and ``progress`` for cancellation."""
    file = parse_raw(text, file_name, progress)
    builder = CaseBuilder(file)
    for section, add_record in (
        ("bus", _add_bus),
        ("load", _add_load),
        ("fixed_shunt", _add_fixed_shunt),
        ("switched_shunt", _add_switched_shunt),
        ("branch", _add_line),
        ("switch", _add_switching_device),
    ):
        for line in file.list_lines(section):
            progress.raise_if_cancelled()
            add_record(builder, line)
    for record in file.records["transformer"]:
        progress.raise_if_cancelled()
        add_transformer(builder, record)
    generators = [_convert_generator(builder, line) for line in file.list_lines("generator")]
    if not (builder.branches and generators):
        raise InputError(tr("{name} needs buses, branches and generators. Save the whole case.", name=file_name))

    buses = list(builder.buses.values())
    zone_column = "area" if len({bus["area"] for bus in buses}) > 1 else "loss_zone"
    return Case(
        _create_table(file_name, BUS_FIELDS, [bus | {"zone": bus[zone_column]} for bus in buses]),
        _create_table(file_name, _BRANCH_FIELDS, builder.branches),
        _create_table(file_name, GENERATOR_FIELDS, generators),
        list_omissions(builder),
        builder.host_by_star_bus,
    )


def _create_table(title: str, fields: dict[str, ColumnSpec], rows: list[Row]) -> ColumnTable:
    columns = {name: np.array([row[name] for row in rows]) for name in fields if name in rows[0]}
    return ColumnTable(title, fields, columns, lambda row: tr("line {number}", number=rows[row]["line"].number))


def _add_bus(builder: CaseBuilder, line: Line) -> None:
    builder.add_bus(
        line,
        line.read_integer(0, None, 1),
        name=line.get_text(1),
        base_kv=line.read_number(2),
        bus_type=line.read_integer(3, 1, 1, 4),
        area=line.read_integer(4, 1),
        loss_zone=line.read_integer(5, 1),
        vm_start=line.read_number(7, 1),
        va_start=line.read_number(8),
    )


def _add_load(builder: CaseBuilder, line: Line) -> None:
    bus = builder.get_bus(line, 0)
    if not line.read_status(2):
        return
    constant_current_mva = read_complex(line, 7)  # IP, IQ
    if constant_current_mva:
        builder.omitted_mw[tr("the voltage dependence of constant-current loads")].append(constant_current_mva.real)
    load_mva = read_complex(line, 5) + constant_current_mva  # PL, QL
    if builder.file.version >= 34 and line.read_number(16):  # DGENF
        load_mva -= read_complex(line, 14)  # DGENP, DGENQ
    bus["pd_mw"] += load_mva.real
    bus["qd_mvar"] += load_mva.imag
    add_shunt(bus, read_complex(line, 9))  # YP, YQ


def _add_fixed_shunt(builder: CaseBuilder, line: Line) -> None:
    if line.read_status(2):
        add_shunt(builder.get_bus(line, 0), read_complex(line, 3))  # GL, BL


def _add_switched_shunt(builder: CaseBuilder, line: Line) -> None:
    status_index, susceptance_index = (4, 11) if builder.file.version >= 35 else (3, 9)  # STAT, BINIT
    if line.read_status(status_index):
        add_shunt(builder.get_bus(line, 0), 1j * line.read_number(susceptance_index))


def _add_line(builder: CaseBuilder, line: Line) -> None:
    rating_index, shunt_index, status_index = (7, 19, 23) if builder.file.version >= 34 else (6, 9, 13)  # RATE1, GI, ST
    builder.add_branch(
        line,
        (builder.get_bus(line, 0), builder.get_bus(line, 1)),
        complex(line.read_number(3), line.read_number(4, None)),
        line.read_status(status_index),
        (read_complex(line, shunt_index), read_complex(line, shunt_index + 2)),
        circuit=line.get_text(2),
        rate_mw=line.read_number(rating_index),
        b_pu=line.read_number(5) * builder.file.base_mva / BASE_MVA,
    )


def _add_switching_device(builder: CaseBuilder, line: Line) -> None:
    builder.add_branch(
        line,
        (builder.get_bus(line, 0), builder.get_bus(line, 1)),
        1j * line.read_number(3),
        line.read_integer(16, 1, 0, 2) > 0,  # 2 is stuck closed
        circuit=line.get_text(2),
        rate_mw=line.read_number(4),
    )


def _convert_generator(builder: CaseBuilder, line: Line) -> Row:
    offset = 1 if builder.file.version >= 35 else 0  # version 35 inserts NREG after IREG
    bus_number = builder.get_bus(line, 0)["bus"]
    in_service = line.read_status(14 + offset)
    output_mw = line.read_number(2)
    max_mw = line.read_number(16 + offset, _DEFAULT_LIMIT)
    for is_omitted, description in (
        (line.read_number(7) not in (0, bus_number), tr("remote voltage control by generators")),  # IREG
        (read_complex(line, 11 + offset) != 0, tr("step-up transformers within generator records")),  # RT, XT
        (max_mw < 0, tr("negative greatest outputs, which become 0")),
    ):
        if in_service and is_omitted:
            builder.omitted_mw[description].append(output_mw)
    return {
        "line": line,
        "gen": f"{bus_number}_{line.get_text(1) or 1}",
        "bus": bus_number,
        "fuel": "",
        "status": int(in_service),
        "pg_mw": output_mw,
        "qg_mvar": line.read_number(3),
        "qmax_mvar": line.read_number(4, _DEFAULT_LIMIT),
        "qmin_mvar": line.read_number(5, -_DEFAULT_LIMIT),
        "vg_pu": line.read_number(6, 1),
        "pmax_mw": max(max_mw, 0),
        "pmin_mw": line.read_number(17 + offset, -_DEFAULT_LIMIT),
        "cost_1": np.nan,
    }
