"""The variables and constraints of an optimal power shutoff: a DC power flow with switchable equipment, per unit.

The formulation follows Rhodes, Ntaimo and Roald (arXiv 2004.07156), with DC lines and passive branches added.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import scipy

from ...arrays import BoolArray, FloatArray
from ..network.model import Network
from ..network.schema import BASE_MVA
from ..network.switching import find_source_buses
from ..network.topology import build_incidence_matrix, compute_dc_branch_model


class _Constraints(NamedTuple):
    """The rows ``lower <= sum(matrix @ variables) <= upper``. A bound is a scalar or has one value per row."""

    lower: Any
    upper: Any
    matrices: dict[str, Any]  # sparse, by variable name

    @property
    def row_count(self) -> int:
        return next(iter(self.matrices.values())).shape[0]


@dataclass(frozen=True)
class ComponentRisks:
    """The risk that each component contributes while it is energized."""

    branch: FloatArray
    bus: FloatArray
    generator: FloatArray
    load: FloatArray  # per bus; weighted by the fraction of the load that is served
    fixed: float = 0.0  # the risk that no shutoff removes


class ShutoffProgram:
    """The constraint matrix, bounds, and load and risk coefficients of the shutoff of ``network`` with ``risks``.

    ``columns`` maps each variable name to its index range:

    - ``closed``, ``bus``, ``generator``: 1 while the component is on.
    - ``served``: the fraction of each bus's load that is served.
    - ``output``, ``angle``, ``flow``: the DC power flow. ``reverse_flow`` is that of a DC line toward its from bus.

    The last row is the total served load, whose lower bound the caller sets.

    :param switchable: the branches that can be opened.
    :param passive: the branches that cannot be opened, but are off while their buses are off.
    """

    def __init__(self, network: Network, risks: ComponentRisks, switchable: BoolArray, passive: BoolArray) -> None:
        branches = network.branches
        generators = network.generators
        demand_pu = network.buses.compute_demand_mw() / BASE_MVA
        self.columns = _allocate_columns(network)
        self.load_pu = self._build_vector(served=demand_pu.clip(0))
        self.risk = self._build_vector(
            closed=risks.branch * branches.in_service,
            bus=risks.bus,
            generator=risks.generator * generators.in_service,
            served=risks.load * (demand_pu != 0),
        )
        # A bus or a generator is a binary variable only if switching it off can improve the objective.
        benefits_from_off = (risks.generator > 0) | (generators.min_mw > 0) | (risks.bus[generators.bus] > 0)
        is_binary_generator = generators.in_service & benefits_from_off
        self.is_binary = self._build_vector(closed=switchable, bus=risks.bus > 0, generator=is_binary_generator) > 0

        # An unlimited branch is bounded by the total supply plus its phase shifter's flow.
        supply_mw = generators.available_mw @ generators.in_service - BASE_MVA * demand_pu.clip(max=0).sum()
        _, shift_flow_mw = compute_dc_branch_model(branches)
        limit_mw = np.where(np.isinf(branches.limit_mw), supply_mw + np.abs(shift_flow_mw), branches.limit_mw)
        max_flow_pu = np.where(branches.is_dc, branches.dc_max_mw.clip(0), limit_mw) / BASE_MVA
        min_flow_pu = np.where(branches.is_dc, 0, -max_flow_pu)
        max_reverse_pu = np.where(branches.is_dc, (-branches.dc_min_mw).clip(0), 0) / BASE_MVA

        status = {"closed": branches.in_service, "bus": 1, "generator": generators.in_service}
        self.upper = self._build_vector(
            **status, served=demand_pu != 0, output=np.inf, angle=np.inf, flow=max_flow_pu, reverse_flow=max_reverse_pu
        )
        self.lower = self._build_vector(**status, output=-np.inf, angle=-np.inf, flow=min_flow_pu)
        self.lower[self.is_binary] = 0
        if passive.any():
            # These need not be binary: a source or a closed switch forces its whole section to 1.
            self.lower[self._build_vector(closed=passive, bus=~find_source_buses(network)) > 0] = 0

        constraints = [
            *_build_flow_constraints(network, switchable, max_flow_pu),
            _bound_above("flow", "closed", scipy.sparse.diags(max_flow_pu)),
            _bound_below("flow", "closed", scipy.sparse.diags(min_flow_pu)),
            _bound_above("reverse_flow", "closed", scipy.sparse.diags(max_reverse_pu)),
            _bound_above("output", "generator", scipy.sparse.diags(generators.available_mw / BASE_MVA)),
            _bound_below("output", "generator", scipy.sparse.diags(generators.min_mw / BASE_MVA)),
            *_build_bus_constraints(network, demand_pu),
            *_build_passive_constraints(network, passive),
            _Constraints(0, np.inf, {"served": scipy.sparse.csr_matrix(demand_pu.clip(0))}),
        ]
        blocks = [[rows.matrices.get(name) for name in self.columns] for rows in constraints]
        self.matrix = scipy.sparse.bmat(blocks, "csr")
        self.matrix.eliminate_zeros()
        self.row_lower = np.concatenate([np.full(rows.row_count, rows.lower, float) for rows in constraints])
        self.row_upper = np.concatenate([np.full(rows.row_count, rows.upper, float) for rows in constraints])

    def _build_vector(self, **values_by_variable: Any) -> FloatArray:
        """Return one value per column, with 0 for the variables that are not given."""
        vector = np.zeros(self.columns["reverse_flow"].stop)
        for name, values in values_by_variable.items():
            vector[self.columns[name]] = values
        return vector


def _allocate_columns(network: Network) -> dict[str, slice]:
    branch_count = len(network.branches.ids)
    generator_count = len(network.generators.ids)
    sizes = {
        "closed": branch_count,
        "bus": network.bus_count,
        "generator": generator_count,
        "served": network.bus_count,
        "output": generator_count,
        "angle": network.bus_count,
        "flow": branch_count,
        "reverse_flow": branch_count,
    }
    stops = np.cumsum(list(sizes.values()))
    return {name: slice(stop - size, stop) for (name, size), stop in zip(sizes.items(), stops, strict=True)}


def _bound_above(variable: str, status: str, coefficients: Any) -> _Constraints:
    """Return the rows ``variable <= coefficients @ status``."""
    return _Constraints(-np.inf, 0, {variable: scipy.sparse.identity(coefficients.shape[0]), status: -coefficients})


def _bound_below(variable: str, status: str, coefficients: Any) -> _Constraints:
    """Return the rows ``variable >= coefficients @ status``."""
    return _Constraints(0, np.inf, _bound_above(variable, status, coefficients).matrices)


def _build_flow_constraints(network: Network, switchable: BoolArray, limit_pu: FloatArray) -> list[_Constraints]:
    """Return the big-M rows ``|flow - susceptance * angle difference - shift flow| <= M * (1 - closed)``."""
    susceptance_mw_rad, shift_flow_mw = compute_dc_branch_model(network.branches)
    susceptance_pu = susceptance_mw_rad / BASE_MVA
    shift_flow_pu = shift_flow_mw / BASE_MVA
    is_ac = network.branches.carries_ac
    # The angle across an open branch is at most that along a path of closed branches, capped at 2 pi.
    max_angles_rad = np.sort((limit_pu + np.abs(shift_flow_pu))[is_ac] / np.abs(susceptance_pu[is_ac]))
    max_path_angle_rad = min(max_angles_rad[-network.bus_count :].sum(), 2 * np.pi)
    big_m = (np.abs(susceptance_pu) * max_path_angle_rad + np.abs(shift_flow_pu)) * switchable
    flow_terms = {
        "flow": scipy.sparse.diags(1.0 * is_ac),
        "angle": -scipy.sparse.diags(susceptance_pu) @ build_incidence_matrix(network),
    }
    return [
        _Constraints(-np.inf, shift_flow_pu + big_m, flow_terms | {"closed": scipy.sparse.diags(big_m)}),
        _Constraints(shift_flow_pu - big_m, np.inf, flow_terms | {"closed": -scipy.sparse.diags(big_m)}),
    ]


def _build_bus_constraints(network: Network, demand_pu: FloatArray) -> list[_Constraints]:
    """Return the power balance of each bus, and the rows that keep a component off while its bus is off."""
    branches = network.branches
    identity = scipy.sparse.identity(network.bus_count, format="csr")
    from_bus = identity[branches.from_bus]
    to_bus = identity[branches.to_bus]
    generator_bus = identity[network.generators.bus]
    efficiency = scipy.sparse.diags(1 - branches.dc_loss * branches.is_dc)
    injections = {
        "output": generator_bus.T,
        "served": -scipy.sparse.diags(demand_pu),
        "flow": (efficiency @ to_bus - from_bus).T,
        "reverse_flow": (efficiency @ from_bus - to_bus).T,
    }
    return [
        _Constraints(0, 0, injections),
        _bound_above("closed", "bus", from_bus),
        _bound_above("closed", "bus", to_bus),
        _bound_above("generator", "bus", generator_bus),
        _bound_above("served", "bus", identity),
    ]


def _build_passive_constraints(network: Network, passive: BoolArray) -> list[_Constraints]:
    """Return the constraints that keep each ``passive`` branch on while either of its buses is on."""
    if not passive.any():
        return []
    branch = scipy.sparse.identity(len(passive), format="csr")[passive]
    bus = scipy.sparse.identity(network.bus_count, format="csr")
    ends = (network.branches.from_bus, network.branches.to_bus)
    return [_Constraints(0, np.inf, {"closed": branch, "bus": -bus[end[passive]]}) for end in ends]
