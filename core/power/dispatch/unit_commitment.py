"""Unit commitment: which generators run in each hour."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ...arrays import BoolArray, FloatArray, IntArray
from ...errors import InputError
from ...i18n import tr
from ...progress import SILENT, Progress
from ...units import SECONDS_PER_HOUR
from ..network.costs import Costs
from ..operational_risk.scenarios import Scenarios, compute_operating_points
from .economic_dispatch import Dispatcher
from .settings import DispatchProblem


@dataclass(frozen=True)
class Commitment:
    """An hourly on/off schedule of the generators."""

    first_hour: int  # since 1970
    is_on: BoolArray  # shape (hour_count, generator_count)

    @classmethod
    def commit_all(cls, scenarios: Scenarios, unit_count: int) -> Self:
        """Return a schedule in which all ``unit_count`` generators run in every hour of ``scenarios``."""
        return cls(int(scenarios.hours[0]), np.ones((np.ptp(scenarios.hours) + 1, unit_count), bool))

    @property
    def hours(self) -> IntArray:
        """The scheduled hours, since 1970."""
        return self.first_hour + np.arange(len(self.is_on))

    def get_states(self, hours: IntArray) -> BoolArray:
        """Return the schedule at ``hours`` since 1970, shape (len(hours), generator_count)."""
        if not np.isin(hours, self.hours).all():
            first = np.datetime64(int(self.first_hour), "h").astype("M8[m]")
            last = np.datetime64(int(self.hours[-1] + 1), "h").astype("M8[m]")
            raise InputError(
                tr(
                    "The day-ahead assessment covers {first} to {last} UTC, and these scenarios go outside it. "
                    "Generate them with a START inside it, or with fewer STEPS.",
                    first=first,
                    last=last,
                )
            )
        return self.is_on[hours - self.first_hour]

    def apply_changes(self, generator: IntArray, time_s: FloatArray, is_on: BoolArray) -> Self:
        """Return a copy in which each ``generator`` has the state ``is_on`` from ``time_s`` until its next entry."""
        schedule = self.is_on.copy()
        for entry in np.argsort(time_s, kind="stable"):
            first_row = max(int(time_s[entry] // SECONDS_PER_HOUR) - self.first_hour, 0)
            schedule[first_row:, generator[entry]] = is_on[entry]
        return replace(self, is_on=schedule)


def compute_merit_order_commitment(
    problem: DispatchProblem, scenarios: Scenarios, margin: float, progress: Progress = SILENT
) -> Commitment:
    """Return a merit-order commitment of the generators of ``problem`` for the forecast of ``scenarios``.

    Each hour commits the generators that a relaxed dispatch uses at the peak net load, which respects branch limits
    and islands. The cheapest other generators are then added until the reserve requirement is met. Finally,
    generators stay on for as long as their minimum up and down times require.

    :param margin: additional load, as a fraction of the forecast.
    """
    network = problem.network
    generators = network.generators
    full_load_usd_mwh = problem.costs.compute_usd_h(generators.max_mw) / np.maximum(generators.max_mw, 1e-9)
    merit_order = np.argsort(full_load_usd_mwh, kind="stable")
    dispatcher = Dispatcher(_relax_problem(problem, full_load_usd_mwh))
    max_reserve_mw = problem.max_reserve_mw * (dispatcher.island[generators.bus] == 0)
    has_no_idle_cost = (problem.min_output_mw <= 0) & (problem.costs.compute_usd_h(np.zeros(len(generators.ids))) <= 0)

    values_mw = scenarios.remove_errors().add_load(np.array([margin])).compute_values_mw(0)
    forecast_units = scenarios.series.find_generator_indices(network)
    commitment = Commitment.commit_all(scenarios, len(generators.ids))
    for hour in progress.iter_items(commitment.hours.tolist()):
        demand_mw, available_mw = compute_operating_points(network, forecast_units, values_mw[scenarios.hours == hour])
        peak_step = np.argmax(demand_mw.sum(axis=1) - available_mw @ generators.in_service)
        output_mw = dispatcher.solve_step(demand_mw[peak_step], available_mw[peak_step]).output_mw
        is_on = (output_mw > 1e-6) | has_no_idle_cost | problem.is_variable

        shortfall_mw = (
            problem.settings.reserve_mw - np.minimum(max_reserve_mw, generators.max_mw - output_mw)[is_on].sum()
        )
        candidates = merit_order[~is_on[merit_order] & (max_reserve_mw[merit_order] > 0)]
        cheaper_reserve_mw = np.cumsum(max_reserve_mw[candidates]) - max_reserve_mw[candidates]
        is_on[candidates[cheaper_reserve_mw < shortfall_mw]] = True
        commitment.is_on[hour - commitment.first_hour] = is_on
    return replace(commitment, is_on=enforce_min_times(commitment.is_on, generators.min_up_h, generators.min_down_h))


def enforce_min_times(is_on: BoolArray, min_up_h: FloatArray, min_down_h: FloatArray) -> BoolArray:
    """Return the hourly schedule ``is_on``, shape (hour_count, generator_count), with short runs and stops removed.

    A run shorter than ``min_up_h`` is extended, and a stop shorter than ``min_down_h`` is cancelled, so no hour loses
    capacity. A generator is assumed to have been in its first state for long enough.
    """
    schedule = is_on.copy()
    start_hour = np.full(is_on.shape[1], -np.inf)
    stop_hour = np.full(is_on.shape[1], -np.inf)
    for hour in range(1, len(schedule)):
        was_on = schedule[hour - 1]
        schedule[hour] |= was_on & (hour - start_hour < min_up_h)
        stop_hour[was_on & ~schedule[hour]] = hour
        is_starting = schedule[hour] & ~was_on
        is_early = is_starting & (hour - stop_hour < min_down_h)
        schedule[:hour] |= is_early & (np.arange(hour)[:, None] >= stop_hour)
        start_hour[is_starting & ~is_early] = hour
    return schedule


def _relax_problem(problem: DispatchProblem, price_usd_mwh: FloatArray) -> DispatchProblem:
    """Return ``problem`` with linear costs ``price_usd_mwh``, no minimum outputs and no reserve requirement."""
    generators = problem.network.generators
    network = replace(problem.network, generators=replace(generators, min_mw=np.minimum(generators.min_mw, 0)))
    return DispatchProblem(
        network, Costs.from_prices(price_usd_mwh), replace(problem.settings, reserve_mw=0), problem.is_variable
    )
