"""The settings of a dispatch, and the generator limits and cost segments that follow from them."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from ...arrays import BoolArray, FloatArray, IntArray
from ...units import MINUTES_PER_HOUR, SECONDS_PER_MINUTE
from ..network.costs import Costs
from ..network.model import Network
from ..network.topology import find_islands

STEP_MIN = 5
STEP_S = SECONDS_PER_MINUTE * STEP_MIN
STEPS_PER_HOUR = MINUTES_PER_HOUR // STEP_MIN
RESERVE_RESPONSE_MIN = 10  # reserve is the output that a generator can add within this time
_MAX_PERTURBATION_USD_MWH = 1e-4
_RELIEF_PERTURBATION_SCALE = 100


@dataclass(frozen=True)
class DispatchSettings:
    """The reserve requirement, penalty prices and network conventions of a dispatch.

    :param reserve_mw: the system's reserve requirement.
    :param reserve_fractions: breakpoints of the reserve demand curve, as descending fractions of ``reserve_mw``.
    :param reserve_usd_mwh: the price of a shortfall below each breakpoint.
    :param lost_load_usd_mwh: the value of lost load, which is also the price of spilled generation.
    :param overload_usd_mwh: the penalty for flow above a branch limit.
    :param convention: the DC branch model, "matpower" or "pglib".
    :param islands_survive: whether islands that split from the main island run on their own generators.
    :param outage_rating_factor: the limit after any single outage, as a multiple of a branch's limit; 0 for none.
    """

    reserve_mw: float = 0.0
    reserve_fractions: tuple[float, ...] = (1.0,)
    reserve_usd_mwh: tuple[float, ...] = (1100.0,)
    lost_load_usd_mwh: float = 10_000.0
    overload_usd_mwh: float = 100_000.0
    convention: str = "matpower"
    islands_survive: bool = True
    outage_rating_factor: float = 0.0

    @property
    def is_secure(self) -> bool:
        """Whether flows are also limited after any single outage (N-1)."""
        return self.outage_rating_factor > 0

    @property
    def reserve_steps_mw(self) -> FloatArray:
        """The width of each step of the reserve demand curve."""
        return -np.diff([*self.reserve_fractions, 0]) * self.reserve_mw

    def compute_shortage_usd_h(self, reserve_mw: FloatArray) -> FloatArray:
        """Return the shortage cost in $/h at each ``reserve_mw``: the area under the demand curve over the shortfall.

        >>> DispatchSettings(100, (1, 0.9), (200, 1100)).compute_shortage_usd_h(np.array([120.0, 95, 80]))
        array([    0.,  1000., 13000.])
        """
        shortfall_mw = np.multiply(self.reserve_fractions, self.reserve_mw) - reserve_mw[..., None]
        return shortfall_mw.clip(0, self.reserve_steps_mw) @ np.array(self.reserve_usd_mwh, float)


class OfferSegments(NamedTuple):
    """The linear cost segments of all generators, sorted by generator and output. Shape (segment_count,)."""

    generator: IntArray
    start_mw: FloatArray
    end_mw: FloatArray
    price_usd_mwh: FloatArray  # includes the tie-breaking perturbation
    uses_reserve: BoolArray  # whether output in this segment reduces the generator's reserve


@dataclass(frozen=True)
class DispatchProblem:
    """The time-independent inputs of a dispatch."""

    network: Network
    costs: Costs
    settings: DispatchSettings
    is_variable: BoolArray  # per generator: follows a forecast, with no minimum output, ramp limit or reserve

    @classmethod
    def from_network(
        cls, network: Network, costs: Costs, settings: DispatchSettings, forecast_units: IntArray | None = None
    ) -> Self:
        """Return the problem for ``network``, ``costs`` and ``settings``.

        :param forecast_units: indices of the generators that follow a forecast, in addition to wind and solar.
        """
        is_variable = network.generators.variable_type != ""
        if forecast_units is not None:
            is_variable[forecast_units] = True
        return cls(network, costs, settings, is_variable)

    @cached_property
    def min_output_mw(self) -> FloatArray:
        """Each generator's minimum output while it runs."""
        return np.where(self.is_variable, 0, self.network.generators.min_mw)

    @cached_property
    def step_ramp_mw(self) -> FloatArray:
        """Each generator's maximum change of output in one time step."""
        return np.where(self.is_variable, np.inf, self.network.generators.ramp_mw_min * STEP_MIN)

    @cached_property
    def max_reserve_mw(self) -> FloatArray:
        """The reserve that each generator can hold at its minimum output."""
        generators = self.network.generators
        capability_mw = np.minimum(
            RESERVE_RESPONSE_MIN * generators.ramp_mw_min, generators.max_mw - self.min_output_mw
        )
        return capability_mw * (generators.in_service & ~self.is_variable)

    @cached_property
    def relief_usd_mwh(self) -> FloatArray:
        """The price of shedding load at each bus, then of spilling generation, with a tie-breaking perturbation."""
        perturbation_usd_mwh = _RELIEF_PERTURBATION_SCALE * compute_price_perturbations(self.network.bus_count)
        return self.settings.lost_load_usd_mwh + np.tile(perturbation_usd_mwh, 2)

    @cached_property
    def segments(self) -> OfferSegments:
        """The cost segments, with an extra breakpoint at each generator's capacity minus its maximum reserve.

        Output below that breakpoint leaves the reserve unchanged, and output above it reduces the reserve MW for MW.
        The reserve constraint is therefore a single row in the segment variables.
        """
        generators = self.network.generators
        reserve_breakpoint_mw = generators.max_mw - self.max_reserve_mw
        max_output_mw = np.where(generators.in_service, generators.max_mw, self.min_output_mw)
        segments = self.costs.compute_segments(self.min_output_mw, max_output_mw, reserve_breakpoint_mw)
        midpoint_mw = (segments.start_mw + segments.end_mw) / 2
        return OfferSegments(
            generator=segments.generator,
            start_mw=segments.start_mw,
            end_mw=segments.end_mw,
            price_usd_mwh=segments.price_usd_mwh + compute_price_perturbations(len(max_output_mw))[segments.generator],
            uses_reserve=midpoint_mw > reserve_breakpoint_mw[segments.generator],
        )


def compute_price_perturbations(count: int) -> FloatArray:
    """Return ``count`` small prices in $/MWh, from the golden-ratio sequence, that break ties reproducibly."""
    return _MAX_PERTURBATION_USD_MWH * (np.arange(1, count + 1) * (np.sqrt(5) - 1) / 2 % 1)


def get_largest_unit_mw(network: Network) -> float:
    """Return the capacity in MW of the largest generator in service in ``network``, excluding wind and solar."""
    generators = network.generators
    return float(generators.max_mw[generators.in_service & (generators.variable_type == "")].max(initial=0))


def compute_default_reserve_mw(network: Network) -> float:
    """Return the largest unit of ``network``, capped at the reserve that the others in its main island can hold.

    A higher requirement could be unattainable at any load, so that every scenario would fail.
    """
    generators = network.generators
    holds_reserve = (
        generators.in_service & (generators.variable_type == "") & (find_islands(network)[generators.bus] == 0)
    )
    capability_mw = (
        np.minimum(RESERVE_RESPONSE_MIN * generators.ramp_mw_min, generators.max_mw - generators.min_mw) * holds_reserve
    )
    capability_mw[np.argmax(generators.max_mw * holds_reserve)] = 0
    return min(get_largest_unit_mw(network), float(capability_mw.sum()))
