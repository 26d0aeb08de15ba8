"""The equipment of a RAW file that the network tables cannot hold, counted and summed in MW."""

from ....i18n import tr
from .case_builder import CaseBuilder
from .parser import Record

_CURRENT_CONTROL = 2  # a value of MDC; 0 is blocked, and 1 is power control
_VSC_POWER_CONTROL = 2  # a value of TYPE
_KW_PER_MW = 1000


def list_omissions(builder: CaseBuilder) -> list[str]:
    """Return a description of each kind of data in service in the file of ``builder`` that is not converted."""
    file = builder.file
    dc_lines_mw = [
        _convert_set_point_mw(line.read_number(1), line.read_number(3), line.read_number(4))
        for line in file.list_lines("two_terminal_dc")
        if line.read_number(1)
    ]
    dc_lines_mw += [
        sum(abs(line.read_number(3)) for line in converters if line.read_number(1) == _VSC_POWER_CONTROL)
        for header, *converters in file.records["vsc_dc"]
        if header.read_number(1, 1)
    ]
    dc_lines_mw += [
        _read_multi_terminal_mw(record) for record in file.records["multi_terminal_dc"] if record[0].read_number(4)
    ]
    omitted_mw = {
        tr("DC lines"): dc_lines_mw,
        tr("FACTS devices"): [line.read_number(4) for line in file.list_lines("facts") if line.read_number(3, 1)],
        tr("induction machines"): [
            line.read_number(13) for line in file.list_lines("induction_machine") if line.read_number(2, 1)
        ],
    }
    omissions = [
        tr("{kind} ({count:,}; {power_mw:,.1f} MW)", kind=kind, count=len(items), power_mw=sum(map(abs, items)))
        for kind, items in (omitted_mw | builder.omitted_mw).items()
        if items
    ]
    if file.records["gne"]:
        omissions.append(tr("GNE devices ({count:,}; power unknown)", count=len(file.records["gne"])))
    if file.records["substation"]:
        omissions.append(tr("the nodes and switches within substations"))
    return omissions


def _convert_set_point_mw(mode: float, set_point: float, voltage_kv: float) -> float:
    """Return the power in MW of ``set_point``, which is in amperes at ``voltage_kv`` under current control."""
    return set_point * voltage_kv / _KW_PER_MW if mode == _CURRENT_CONTROL else set_point


def _read_multi_terminal_mw(record: Record) -> float:
    """Return the transfer in MW of a multi-terminal DC line: the larger of its scheduled inflow and outflow."""
    header = record[0]
    voltage_buses = (header.read_number(5), header.read_number(7))  # their set points are in kV
    converters = record[1 : 1 + header.read_integer(1, 0)]
    voltage_kv = max((line.read_number(12) for line in converters if line.read_number(0) in voltage_buses), default=0)
    powers_mw = [
        _convert_set_point_mw(header.read_number(4), line.read_number(12), voltage_kv)
        for line in converters
        if line.read_number(0) not in voltage_buses
    ]
    return (sum(map(abs, powers_mw)) + abs(sum(powers_mw))) / 2
