"""The rows of the bus and branch tables, as the records of a RAW file accumulate into them."""

from collections import defaultdict
from typing import Any

from ....i18n import tr
from ..model import SWITCHED_OFF
from ..schema import BASE_MVA
from .parser import Line, RawFile

type Row = dict[str, Any]  # by column name; "line" is the source ``Line``

MIN_REACTANCE_PU = 1e-5


class CaseBuilder:
    """The converted rows of ``file``.

    ``buses`` is keyed by bus number, ``host_by_star_bus`` gives the first winding's bus of each star bus, and
    ``omitted_mw`` holds, by translated description, the MW of each item that is not converted.
    """

    def __init__(self, file: RawFile) -> None:
        self.file = file
        self.buses: dict[int, Row] = {}
        self.branches: list[Row] = []
        self.host_by_star_bus: dict[str, str] = {}
        self.omitted_mw: dict[str, list[float]] = defaultdict(list)

    def add_bus(self, line: Line, number: int, **columns: Any) -> Row:
        """Add and return the bus ``number`` from ``line``, with ``columns`` and without load or shunt."""
        if number in self.buses:
            line.reject_field(0, tr("an unused bus number"))
        zeros = dict.fromkeys(("pd_mw", "qd_mvar", "gs_mw", "bs_mvar"), 0.0)
        self.buses[number] = {"line": line, "bus": number} | zeros | columns
        return self.buses[number]

    def get_bus(self, line: Line, index: int) -> Row:
        """Return the bus that the field ``index`` of ``line`` names. A minus sign only marks the metered end."""
        number = abs(line.read_number(index, None))
        if number not in self.buses:
            line.reject_field(index, tr("the number of a bus"))
        return self.buses[int(number)]

    def add_branch(
        self,
        line: Line,
        ends: tuple[Row, Row],
        impedance_pu: complex,
        in_service: bool,
        shunts_pu: tuple[complex, complex] = (0, 0),
        **columns: Any,
    ) -> None:
        """Add a branch from ``line`` between the buses ``ends``.

        :param impedance_pu: its series impedance on the file's MVA base.
        :param in_service: its status.
        :param shunts_pu: the admittance at each end on the file's MVA base, which is added to that bus if in service.
        :param columns: ``circuit``, ``rate_mw``, and any of ``b_pu``, ``tap`` and ``shift_deg``.
        """
        impedance_pu *= BASE_MVA / self.file.base_mva
        reactance_pu = impedance_pu.imag
        if abs(reactance_pu) < MIN_REACTANCE_PU**2:  # a star reactance can be 0 but for rounding error
            reactance_pu = MIN_REACTANCE_PU
            self.omitted_mw[tr("zero reactances, which become 0.00001 per unit")].append(columns["rate_mw"])
        if in_service and all(bus["bus_type"] != SWITCHED_OFF for bus in ends):
            for bus, shunt_pu in zip(ends, shunts_pu, strict=True):
                add_shunt(bus, shunt_pu * self.file.base_mva)
        row = {
            "line": line,
            "branch": len(self.branches) + 1,
            "f_bus": ends[0]["bus"],
            "t_bus": ends[1]["bus"],
            "status": int(in_service),
            "kv": max(bus["base_kv"] for bus in ends),
            "r_pu": impedance_pu.real,
            "x_pu": reactance_pu,
            "b_pu": 0.0,
            "tap": 1.0,
            "shift_deg": 0.0,
        }
        self.branches.append(row | columns)


def add_shunt(bus: Row, admittance_mva: complex) -> None:
    """Add ``admittance_mva``, in MW consumed and Mvar injected at nominal voltage, to ``bus``."""
    bus["gs_mw"] += admittance_mva.real
    bus["bs_mvar"] += admittance_mva.imag


def read_complex(line: Line, index: int) -> complex:
    """Return the field ``index`` of ``line`` as the real part, and the next as the imaginary part."""
    return complex(line.read_number(index), line.read_number(index + 1))
