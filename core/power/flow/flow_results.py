"""Quantities by bus, branch and mode, derived from a solved AC power flow."""

from dataclasses import dataclass

import numpy as np

from ...arrays import FloatArray, ObjectArray
from ...progress import SILENT, Progress
from ..network.model import Branches
from .ac_power_flow import PowerFlow, select_worst_end_voltage_pu


@dataclass(frozen=True)
class BusResults:
    """One entry per bus. Voltage and participation are NaN in an island without a solution."""

    magnitude_pu: FloatArray
    angle_deg: FloatArray
    participation: FloatArray  # in the weakest Q-V mode of the bus's island
    island_number: FloatArray  # from 1, by descending load
    island_state: ObjectArray


@dataclass(frozen=True)
class BranchResults:
    """One entry per branch."""

    loss_mw: FloatArray
    loading_fraction: FloatArray  # the larger apparent power of the two ends, over the rating
    worse_voltage_pu: FloatArray  # at the end that is farther from nominal


@dataclass(frozen=True)
class ModeResults:
    """One entry for each of the weakest Q-V modes of each island."""

    island_number: FloatArray
    mode_number: FloatArray  # from 1 in each island
    eigenvalue_pu: FloatArray

    @property
    def critical_eigenvalue_pu(self) -> float:
        """The eigenvalue of smallest magnitude; NaN if there is none."""
        return min(self.eigenvalue_pu, key=abs, default=np.nan)


def analyze_islands(flow: PowerFlow, progress: Progress = SILENT) -> tuple[BusResults, ModeResults]:
    """Return the bus voltages of ``flow``, and the Q-V modal analysis of each of its islands."""
    bus_count = len(flow.voltage_pu)
    participation = np.empty(bus_count)
    island_number = np.empty(bus_count)
    island_state = np.empty(bus_count, object)
    modes = []
    for number, island in enumerate(progress.iter_items(flow.islands), start=1):
        eigenvalues, participation[island.buses] = island.compute_weakest_modes()
        island_number[island.buses] = number
        island_state[island.buses] = island.state
        modes += [(number, mode_number, eigenvalue) for mode_number, eigenvalue in enumerate(eigenvalues, start=1)]
    buses = BusResults(
        magnitude_pu=np.abs(flow.voltage_pu),
        angle_deg=np.angle(flow.voltage_pu, deg=True),
        participation=participation,
        island_number=island_number,
        island_state=island_state,
    )
    return buses, ModeResults(*np.reshape(modes, (-1, 3)).T)


def compute_branch_results(flow: PowerFlow, branches: Branches) -> BranchResults:
    """Return the loss, loading and voltage of ``branches`` in ``flow``."""
    max_mva = np.maximum(np.abs(flow.from_mva), np.abs(flow.to_mva))
    return BranchResults(
        loss_mw=(flow.from_mva + flow.to_mva).real,
        loading_fraction=branches.compute_loading(max_mva),
        worse_voltage_pu=select_worst_end_voltage_pu(np.abs(flow.voltage_pu), branches),
    )
