"""Islands, and the linear (DC) power flow within them."""

from typing import Any

import numpy as np
import scipy

from ...arrays import BoolArray, FloatArray, IntArray, label_components
from ...errors import InputError
from ...i18n import tr
from .model import Branches, Network
from .schema import BASE_MVA


def find_islands(network: Network, is_closed: BoolArray | None = None) -> IntArray:
    """Return the island index of each bus of ``network``, from 0 in order of descending load, then bus count.

    :param is_closed: the branches that connect buses; by default, the AC branches in service.
    """
    branches = network.branches
    if is_closed is None:
        is_closed = branches.carries_ac
    component = label_components(network.bus_count, branches.from_bus[is_closed], branches.to_bus[is_closed])
    load_mw = np.bincount(component, np.maximum(network.buses.load_mw, 0))
    order = np.lexsort((-np.bincount(component), -load_mw))
    return np.argsort(order)[component]


def find_energized_buses(network: Network, island: IntArray, islands_survive: bool = True) -> BoolArray:
    """Return whether each bus of ``network`` is in an island with a generator or a DC line.

    :param island: the island index of each bus.
    :param islands_survive: if False, of the islands into which outages split an AC system, only the supplied one with
        the highest load is energized.
    """
    branches = network.branches
    generators = network.generators
    is_dc_line = branches.in_service & branches.is_dc
    source_buses = np.concatenate(
        [generators.bus[generators.can_supply], branches.from_bus[is_dc_line], branches.to_bus[is_dc_line]]
    )
    is_energized = np.isin(island, island[source_buses])
    if not islands_survive:
        intact_island = find_islands(network, ~branches.is_dc)
        main_island = np.full(network.bus_count, network.bus_count)
        np.minimum.at(main_island, intact_island[is_energized], island[is_energized])
        is_energized &= island == main_island[intact_island]
    return is_energized


def factorize_lu(matrix: Any, order: str = "MMD_AT_PLUS_A") -> Any:
    """Return the LU factorization of the sparse ``matrix``, with the SuperLU column permutation ``order``.

    Cholesky does not apply, since reactances can be negative. The factors are too sparse to benefit from supernodes.
    """
    return scipy.sparse.linalg.splu(
        matrix, order, diag_pivot_thresh=0.001, relax=1, panel_size=1, options={"SymmetricMode": True}
    )


def compute_dc_branch_model(branches: Branches, convention: str = "matpower") -> tuple[FloatArray, FloatArray]:
    """Return the susceptance in MW/rad of ``branches``, and their flow in MW at equal bus angles.

    :param convention: "matpower" for 1 / (x * tap) with phase shifts, or "pglib" for x / (r² + x²) with neither.
    """
    if convention == "pglib":
        susceptance = BASE_MVA * branches.carries_ac * branches.x_pu / (branches.r_pu**2 + branches.x_pu**2)
        return susceptance, np.zeros(len(susceptance))
    susceptance = BASE_MVA * branches.carries_ac / (branches.x_pu * branches.tap)
    return susceptance, -susceptance * branches.shift_rad


def build_incidence_matrix(network: Network) -> Any:
    """Return the sparse (branch_count, bus_count) matrix of ``network``: 1 at the from bus, -1 at the to bus."""
    branch_count = len(network.branches.ids)
    end_buses = np.column_stack([network.branches.from_bus, network.branches.to_bus]).ravel()
    return scipy.sparse.csr_matrix(
        (np.tile([1.0, -1], branch_count), end_buses, np.arange(branch_count + 1) * 2),
        (branch_count, network.bus_count),
    )


class DcFlow:
    """The factorized DC power flow of ``network``. The first bus of each island is its slack.

    :param island: the island index of each bus.
    :param convention: see ``compute_dc_branch_model``.
    """

    def __init__(self, network: Network, island: IntArray, convention: str = "matpower") -> None:
        susceptance, self._shift_flow_mw = compute_dc_branch_model(network.branches, convention)
        incidence_matrix = build_incidence_matrix(network)
        self.incidence_matrix = incidence_matrix
        self.angle_to_flow = (scipy.sparse.diags(susceptance) @ incidence_matrix).tocsr()
        self._shift_injection_mw = incidence_matrix.T @ self._shift_flow_mw
        # A shunt at each slack bus makes the susceptance matrix nonsingular.
        grounding = np.zeros(network.bus_count)
        grounding[np.unique(island, return_index=True)[1]] = np.abs(susceptance).mean() + 1
        try:
            self.factors = factorize_lu(
                (incidence_matrix.T @ self.angle_to_flow + scipy.sparse.diags(grounding)).tocsc()
            )
        except RuntimeError:
            raise InputError(
                tr("Some reactances cancel exactly, so flows are undefined. Check negative x_pu.")
            ) from None

    def compute_angles_rad(self, injection_mw: FloatArray) -> FloatArray:
        """Return the voltage angles for the net ``injection_mw``, both of shape (bus_count,)."""
        return self.factors.solve(injection_mw - self._shift_injection_mw)

    def compute_flows_mw(self, injection_mw: FloatArray) -> FloatArray:
        """Return each branch's flow for the net ``injection_mw``, of shape (bus_count,)."""
        return self.angle_to_flow @ self.compute_angles_rad(injection_mw) + self._shift_flow_mw

    def compute_ptdf(self, branches: IntArray) -> tuple[FloatArray, FloatArray]:
        """Return the PTDF rows of n ``branches``, shape (n, bus_count), and their flows in MW at zero injection."""
        ptdf = self.factors.solve(self.angle_to_flow[branches].toarray().T).T
        return ptdf, self._shift_flow_mw[branches] - ptdf @ self._shift_injection_mw
