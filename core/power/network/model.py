"""A validated network as arrays. Branches and generators refer to buses by index."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ...arrays import AnyArray, BoolArray, FloatArray, IntArray, divide_or_nan
from ...i18n import tr
from .schema import ColumnTable

# MATPOWER's bus types. Type 1 is a load (PQ) bus.
REGULATING = 2
SLACK = 3
SWITCHED_OFF = 4
_DEFAULT_RAMP_PER_MIN = 0.01  # as a fraction of the maximum output


@dataclass(frozen=True)
class Buses:
    """Bus data, of shape (bus_count,) except for ``zone_names``. Shunts are at nominal voltage."""

    ids: AnyArray
    bus_type: IntArray  # MATPOWER's bus type
    zone: IntArray  # index into the sorted zone names
    zone_names: AnyArray
    load_mw: FloatArray
    load_mvar: FloatArray
    shunt_mw: FloatArray
    shunt_mvar: FloatArray
    initial_voltage_pu: AnyArray  # complex initial voltage of the power flow

    @property
    def zone_load_mw(self) -> FloatArray:
        """The sum of the positive loads in each zone."""
        return np.bincount(self.zone, np.maximum(self.load_mw, 0))

    def compute_demand_mw(self, scale: FloatArray | float = 1.0) -> FloatArray:
        """Return each bus's load times ``scale``, plus its shunt load. Embedded generation (load < 0) is not scaled."""
        return np.where(self.load_mw > 0, self.load_mw * scale, self.load_mw) + self.shunt_mw


@dataclass(frozen=True)
class Branches:
    """Lines, transformers and DC lines, of shape (branch_count,). Impedances are per unit on ``BASE_MVA``."""

    ids: AnyArray
    from_bus: IntArray  # bus index
    to_bus: IntArray  # bus index
    in_service: BoolArray
    r_pu: FloatArray
    x_pu: FloatArray
    b_pu: FloatArray  # total charging susceptance
    limit_mw: FloatArray  # infinite if there is none
    tap: FloatArray
    shift_rad: FloatArray
    is_dc: BoolArray
    dc_mw: FloatArray  # set point in the AC power flow
    dc_min_mw: FloatArray
    dc_max_mw: FloatArray
    dc_loss: FloatArray  # fraction of the flow

    @property
    def carries_ac(self) -> BoolArray:
        """Whether each branch is an AC branch in service."""
        return self.in_service & ~self.is_dc

    def compute_loading(self, flow_mw: FloatArray) -> FloatArray:
        """Return ``flow_mw`` as a fraction of each limit; NaN for a branch that is unlimited or out of service."""
        dc_limit_mw = np.where(flow_mw < 0, -self.dc_min_mw, self.dc_max_mw)
        limit_mw = np.where(self.is_dc, dc_limit_mw, self.limit_mw)
        return divide_or_nan(np.abs(flow_mw), np.where(self.in_service & np.isfinite(limit_mw), limit_mw, 0))


@dataclass(frozen=True)
class Generators:
    """Generator data, of shape (generator_count,)."""

    ids: AnyArray
    bus: IntArray
    in_service: BoolArray
    variable_type: AnyArray  # "wind", "solar", or empty
    p_mw: FloatArray  # this and the next two are the set points of the AC power flow
    q_mvar: FloatArray
    v_pu: FloatArray
    min_mw: FloatArray
    max_mw: FloatArray
    available_mw: FloatArray  # present maximum; below the capacity only for wind and solar
    min_mvar: FloatArray
    max_mvar: FloatArray
    ramp_mw_min: FloatArray  # MW per minute
    min_up_h: FloatArray  # minimum time from a start to the next stop
    min_down_h: FloatArray  # minimum time from a stop to the next start

    @property
    def can_supply(self) -> BoolArray:
        """Whether each generator is in service with a positive capacity."""
        return self.in_service & (self.max_mw > 0)


@dataclass(frozen=True)
class Network:
    """The buses, branches and generators of a power system."""

    buses: Buses
    branches: Branches
    generators: Generators

    @property
    def bus_count(self) -> int:
        return len(self.buses.ids)

    def open_branches(self, branches: BoolArray | IntArray) -> Self:
        """Return a copy in which ``branches`` (indices or a mask) are out of service."""
        in_service = self.branches.in_service.copy()
        in_service[branches] = False
        return replace(self, branches=replace(self.branches, in_service=in_service))

    def scale_load(self, scale: float) -> Self:
        """Return a copy with the positive loads (MW and Mvar) and the generators' set points times ``scale``."""
        buses = self.buses
        bus_scale = np.where(buses.load_mw > 0, scale, 1)
        return replace(
            self,
            buses=replace(buses, load_mw=buses.load_mw * bus_scale, load_mvar=buses.load_mvar * bus_scale),
            generators=replace(self.generators, p_mw=self.generators.p_mw * scale),
        )

    def shed_load(self, shed_mw: FloatArray) -> Self:
        """Return a copy with each bus's positive load reduced by ``shed_mw``, at a constant power factor."""
        buses = self.buses
        shed_fraction = np.nan_to_num(divide_or_nan(shed_mw, np.maximum(buses.load_mw, 0)))
        served_fraction = 1 - shed_fraction.clip(0, 1)
        served = replace(buses, load_mw=buses.load_mw * served_fraction, load_mvar=buses.load_mvar * served_fraction)
        return replace(self, buses=served)

    def sum_by_bus(self, generator_values: FloatArray) -> FloatArray:
        """Return the sum at each bus of ``generator_values``, which has shape (generator_count,)."""
        return np.bincount(self.generators.bus, generator_values, self.bus_count)


def build_network(buses: ColumnTable, branches: ColumnTable, generators: ColumnTable) -> Network:
    """Return the network of the tables ``buses``, ``branches`` and ``generators``. An invalid row raises an error."""
    bus_data = _build_buses(buses)
    return Network(bus_data, _build_branches(branches, bus_data), _build_generators(generators, bus_data))


def _build_buses(table: ColumnTable) -> Buses:
    bus_type = table.read_numbers("bus_type")
    table.reject_rows(~np.isin(bus_type, (1, 2, 3, 4)), "bus_type", tr("must be 1, 2, 3 or 4"))
    zone_names, zone = np.unique(table.read_texts("zone"), return_inverse=True)
    in_service = bus_type != SWITCHED_OFF
    magnitude_pu = table.read_numbers("vm_start")
    return Buses(
        ids=table.read_ids("bus"),
        bus_type=bus_type.astype(int),
        zone=zone,
        zone_names=zone_names,
        load_mw=table.read_numbers("pd_mw", is_required=False) * in_service,
        load_mvar=table.read_numbers("qd_mvar") * in_service,
        shunt_mw=table.read_numbers("gs_mw") * in_service,
        shunt_mvar=table.read_numbers("bs_mvar") * in_service,
        initial_voltage_pu=np.where(magnitude_pu > 0, magnitude_pu, 1)
        * np.exp(1j * np.radians(table.read_numbers("va_start"))),
    )


def _build_branches(table: ColumnTable, buses: Buses) -> Branches:
    from_bus = table.read_bus_indices("f_bus", buses.ids)
    to_bus = table.read_bus_indices("t_bus", buses.ids)
    in_service = (
        table.read_booleans("status")
        & (buses.bus_type[from_bus] != SWITCHED_OFF)
        & (buses.bus_type[to_bus] != SWITCHED_OFF)
    )
    is_dc = table.read_booleans("dc")
    limit_mw = table.read_numbers("rate_mw")
    tap = table.read_numbers("tap")
    loss = table.read_numbers("dc_loss")
    reactance = table.read_numbers("x_pu", is_required=in_service & ~is_dc)
    problem = tr("is a zero reactance. Give it a small one, such as 0.0001, or merge its two buses")
    table.reject_rows(in_service & ~is_dc & (reactance == 0), "x_pu", problem)
    table.reject_rows(
        in_service & (from_bus == to_bus), "t_bus", tr("is also its f_bus. Correct it, or set its status to 0")
    )
    table.reject_rows(limit_mw < 0, "rate_mw", tr("is negative. Use 0 for no limit"))
    table.reject_rows(tap < 0, "tap", tr("is negative. Use 1 for a line"))
    table.reject_rows((loss < 0) | (loss >= 1), "dc_loss", tr("is not a share from 0 to below 1. Write 2 % as 0.02"))
    max_mw = np.where(np.isnan(table.read_numbers("dc_max_mw")), limit_mw, table.read_numbers("dc_max_mw"))
    min_mw = np.where(np.isnan(table.read_numbers("dc_min_mw")), -max_mw, table.read_numbers("dc_min_mw"))
    table.reject_rows(
        in_service & is_dc & (min_mw > max_mw), "dc_min_mw", tr("is above dc_max_mw. Correct one of them")
    )
    return Branches(
        ids=table.read_ids("branch"),
        from_bus=from_bus,
        to_bus=to_bus,
        in_service=in_service,
        r_pu=table.read_numbers("r_pu"),
        x_pu=np.where(reactance == 0, 1, reactance),  # 0 remains only on branches that carry no AC
        b_pu=table.read_numbers("b_pu"),
        limit_mw=np.where(limit_mw > 0, limit_mw, np.inf),
        tap=np.where(tap > 0, tap, 1),
        shift_rad=np.radians(table.read_numbers("shift_deg")),
        is_dc=is_dc,
        dc_mw=table.read_numbers("dc_mw"),
        dc_min_mw=min_mw,
        dc_max_mw=max_mw,
        dc_loss=loss,
    )


def _build_generators(table: ColumnTable, buses: Buses) -> Generators:
    bus = table.read_bus_indices("bus", buses.ids)
    in_service = table.read_booleans("status") & (buses.bus_type[bus] != SWITCHED_OFF)
    min_mw = table.read_numbers("pmin_mw")
    max_mw = table.read_numbers("pmax_mw")
    ramp_mw_min = table.read_numbers("ramp_mw_m")
    voltage_pu = table.read_numbers("vg_pu")
    min_mvar = table.read_numbers("qmin_mvar")
    max_mvar = table.read_numbers("qmax_mvar")
    available_mw = table.read_numbers("avail_mw")
    min_up_h = table.read_numbers("min_up_h")
    min_down_h = table.read_numbers("min_down_h")
    for is_invalid, name, problem in (
        (min_mw > max_mw, "pmin_mw", tr("is above pmax_mw. Correct one of them")),
        (max_mw < 0, "pmax_mw", tr("is negative. Enter a fixed consumer as its bus's load")),
        (min_mvar > max_mvar, "qmin_mvar", tr("is above qmax_mvar. Correct one of them")),
        ((voltage_pu < 0.5) | (voltage_pu > 1.5), "vg_pu", tr("is not per unit. Give a value near 1")),
        (ramp_mw_min < 0, "ramp_mw_m", tr("is negative. Give its size, or leave it empty")),
        (min_up_h < 0, "min_up_h", tr("is negative. Correct it, or leave it empty")),
        (min_down_h < 0, "min_down_h", tr("is negative. Correct it, or leave it empty")),
        (available_mw < 0, "avail_mw", tr("is negative. Correct it, or leave it empty")),
    ):
        table.reject_rows(in_service & is_invalid, name, problem)
    variable_type = np.array([classify_fuel(fuel) for fuel in table.read_texts("fuel")], dtype=str)
    return Generators(
        ids=table.read_ids("gen"),
        bus=bus,
        in_service=in_service,
        variable_type=variable_type,
        p_mw=table.read_numbers("pg_mw"),
        q_mvar=table.read_numbers("qg_mvar"),
        v_pu=voltage_pu,
        min_mw=np.where(variable_type == "", min_mw, 0),
        max_mw=max_mw,
        available_mw=np.where(variable_type == "", max_mw, np.fmin(available_mw, max_mw)),
        min_mvar=min_mvar,
        max_mvar=max_mvar,
        ramp_mw_min=np.where(ramp_mw_min > 0, ramp_mw_min, _DEFAULT_RAMP_PER_MIN * np.maximum(max_mw, -min_mw)),
        min_up_h=min_up_h,
        min_down_h=min_down_h,
    )


def classify_fuel(fuel: str) -> str:
    """Return "wind" or "solar" if the text ``fuel`` names that resource, otherwise "".

    >>> classify_fuel("Onshore Wind Turbine"), classify_fuel("PV"), classify_fuel("Coal")
    ('wind', 'solar', '')
    """
    fuel = fuel.lower()
    if "wind" in fuel:
        return "wind"
    return "solar" if any(word in fuel for word in ("solar", "pv", "photovolt")) else ""
