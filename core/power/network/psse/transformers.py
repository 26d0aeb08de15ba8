"""Conversion of RAW transformers to branches. CW, CZ and CM are the format's unit codes."""

import math

from ....i18n import tr
from ..model import SWITCHED_OFF
from .case_builder import CaseBuilder, Row, read_complex
from .parser import Line, Record

_WATTS_PER_MW = 1e6
_FIRST_STAR_BUS = 1_000_001  # above the format's highest bus number
_OPEN_STATUS_BY_WINDING = (4, 2, 3)
_CORRECTION_TABLE_INDEX = {33: 13, 34: 22, 35: 23}


def add_transformer(builder: CaseBuilder, record: Record) -> None:
    """Add the transformer ``record`` to ``builder``: one branch, or three around a star bus."""
    header, impedances, *windings = record
    base_mva = builder.file.base_mva
    buses = [builder.get_bus(header, index) for index in range(len(windings))]
    ratios = [_read_ratio(header, winding, bus) for winding, bus in zip(windings, buses, strict=True)]
    magnetizing_pu = _read_magnetizing_pu(record, buses[0], base_mva)

    def add_winding(winding: Line, ends: tuple[Row, Row], impedance_pu: complex, tap: float, in_service: bool) -> None:
        rate_mw = winding.read_number(3)
        if in_service and winding.read_number(_CORRECTION_TABLE_INDEX[builder.file.version]):
            builder.omitted_mw[tr("impedance corrections of transformers")].append(rate_mw)
        builder.add_branch(
            header,
            ends,
            impedance_pu,
            in_service,
            (magnetizing_pu if winding is windings[0] else 0, 0),
            circuit=header.get_text(3),
            rate_mw=rate_mw,
            tap=tap,
            shift_deg=winding.read_number(2),
        )

    if len(windings) == 2:
        # The second ratio is moved to the from end, which refers the impedance through it.
        impedance_pu = _read_impedance_pu(header, impedances, 0, base_mva) * ratios[1] ** 2
        add_winding(windings[0], (buses[0], buses[1]), impedance_pu, ratios[0] / ratios[1], header.read_status(11))
        return

    status = header.read_integer(11, 1, 0, 4)
    star_bus = builder.add_bus(
        header,
        _FIRST_STAR_BUS + len(builder.host_by_star_bus),
        name=header.get_text(10),
        bus_type=1 if status else SWITCHED_OFF,
        vm_start=impedances.read_number(9, 1),
        va_start=impedances.read_number(10),
        **{name: buses[0][name] for name in ("base_kv", "area", "loss_zone")},
    )
    builder.host_by_star_bus[str(star_bus["bus"])] = str(buses[0]["bus"])
    pair_pu = [_read_impedance_pu(header, impedances, 3 * pair, base_mva) for pair in range(3)]  # 1-2, 2-3 and 3-1
    for index, winding in enumerate(windings):
        star_pu = sum(pair_pu) / 2 - pair_pu[(index + 1) % 3]
        in_service = status not in (0, _OPEN_STATUS_BY_WINDING[index])
        add_winding(winding, (buses[index], star_bus), star_pu, ratios[index], in_service)


def _read_base_kv(bus: Row) -> float:
    return bus["line"].read_positive_number(2, 0)


def _read_nominal_ratio(winding: Line, bus: Row) -> float:
    """Return the nominal voltage of ``winding`` over that of ``bus``. A NOMV of 0 means the bus's."""
    return winding.read_positive_number(1, 0) / _read_base_kv(bus) if winding.read_number(1) else 1.0


def _read_ratio(header: Line, winding: Line, bus: Row) -> float:
    """Return the turns ratio of ``winding``, per unit of the voltage of ``bus``."""
    match header.read_integer(4, 1, 1, 3):  # CW
        case 2:  # in kV
            return winding.read_positive_number(0, _read_base_kv(bus)) / _read_base_kv(bus)
        case 3:  # per unit of the winding's nominal voltage
            return winding.read_positive_number(0, 1) * _read_nominal_ratio(winding, bus)
    return winding.read_positive_number(0, 1)


def _read_impedance_pu(header: Line, line: Line, index: int, base_mva: float) -> complex:
    """Return the impedance that starts at the field ``index`` of ``line``, per unit on ``base_mva``."""
    impedance = complex(line.read_number(index), line.read_number(index + 1, None))
    code = header.read_integer(5, 1, 1, 3)  # CZ
    if code == 1:
        return impedance
    winding_mva = line.read_positive_number(index + 2, base_mva)
    if code == 3:
        impedance = _convert_loss_and_magnitude(line, index, winding_mva)
    return impedance * base_mva / winding_mva


def _read_magnetizing_pu(record: Record, bus: Row, base_mva: float) -> complex:
    """Return the magnetizing admittance of the transformer ``record`` at ``bus``, per unit on ``base_mva``."""
    header, impedances, winding, *_ = record
    if header.read_integer(6, 1, 1, 2) == 1:  # CM
        return read_complex(header, 7)
    winding_mva = impedances.read_positive_number(2, base_mva)
    admittance_pu = _convert_loss_and_magnitude(header, 7, winding_mva).conjugate()
    return admittance_pu * winding_mva / base_mva / _read_nominal_ratio(winding, bus) ** 2


def _convert_loss_and_magnitude(line: Line, index: int, winding_mva: float) -> complex:
    """Return the per-unit value whose loss in W is the field ``index`` of ``line``, and whose magnitude is the next."""
    real_pu = line.read_number(index) / _WATTS_PER_MW / winding_mva
    magnitude_pu = line.read_number(index + 1)
    # An exciting current is often left at 0, or rounded to below its loss.
    return complex(real_pu, math.sqrt(max(magnitude_pu**2 - real_pu**2, 0)))
