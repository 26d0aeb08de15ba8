"""A hardening plan over segments that are grouped into jobs, with its priorities and totals."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import FloatArray, IntArray, ObjectArray, compute_group_max, divide_or_nan
from ..progress import SILENT, Progress
from .hardening import (
    BUDGET_TOLERANCE,
    NO_MEASURE,
    HardeningPlan,
    HardeningProblem,
    optimize_plan,
    plan_greedily,
    rank_upgrades,
)
from .shutoff_benefit import ShutoffBenefit, optimize_with_shutoffs

_LENGTH_DECIMALS = 8  # in km, which is 0.01 mm


@dataclass(frozen=True)
class Measures:
    """The available hardening measures."""

    names: ObjectArray
    cost_per_km: FloatArray  # paid once
    effectiveness: FloatArray  # the fraction of risk removed, from 0 to 1
    gust_kmh: FloatArray  # the shutoff threshold to which it raises a line's; 0 if it has no effect on that


class SegmentCosts(NamedTuple):
    """The costs of each measure on each segment, shape (measures, segments)."""

    total: FloatArray  # with the present value of the recurring cost; inf where the segment is not eligible
    recurring: FloatArray | None = None  # per year; None if no measure has any


def compute_annuity_factor(year_count: int, discount_rate: float) -> float:
    """Return the present value of 1 paid at the start of each of ``year_count`` years, at ``discount_rate`` per year.

    >>> compute_annuity_factor(3, 1.0)
    1.75
    """
    return float(np.sum((1 + discount_rate) ** -np.arange(year_count, dtype=float)))


class BuyDownCurve(NamedTuple):
    """The vertices of the maximum risk removed as a function of the budget."""

    cost: FloatArray
    risk_removed: FloatArray
    removed_fraction: FloatArray  # of the total risk

    def interpolate_fraction(self, budget: FloatArray | float) -> FloatArray:
        """Return an upper bound on the fraction of the total risk that ``budget`` can remove."""
        return np.asarray(np.interp(budget, self.cost, self.removed_fraction))


class MeasureTotals(NamedTuple):
    """Totals over the segments that get one measure."""

    segment_count: int
    length_km: float
    cost: float
    removed_fraction: float  # of the total risk


class PrioritizedWork(NamedTuple):
    """Running totals over the treated segments, in order of priority."""

    removed_per_million: FloatArray  # each segment's risk removed per million of cost
    cumulative_cost: FloatArray
    cumulative_fraction: FloatArray  # of the total risk
    job_number: IntArray  # from 1


@dataclass(frozen=True)
class WorkList:
    """A solved hardening problem. Arrays have one entry per segment, treated or not, unless stated otherwise."""

    length_km: FloatArray
    measures: Measures
    problem: HardeningProblem
    plan: HardeningPlan
    job: IntArray  # the row of ``job_problem``; -1 if the segment is not eligible
    job_problem: HardeningProblem
    shutoffs: ShutoffBenefit | None = None  # in customer-hours per year

    @cached_property
    def measure_name(self) -> ObjectArray:
        """None for an untreated segment."""
        return np.array([*self.measures.names, None])[self.plan.measure]

    @cached_property
    def cost(self) -> FloatArray:
        return self.problem.compute_cost(self.plan.measure)

    @cached_property
    def removed_risk(self) -> FloatArray:
        return self.problem.compute_risk_removed(self.plan.measure)

    @property
    def total_risk(self) -> float:
        """The risk of all segments before hardening."""
        return self.problem.risk.sum()

    @property
    def removed_fraction(self) -> float:
        """The fraction of the total risk that the plan removes."""
        return self.plan.risk_removed / self.total_risk

    @property
    def min_job_cost(self) -> float:
        """The cost of the cheapest measure on the cheapest job."""
        return self.job_problem.cost.min()

    @cached_property
    def treated_rows(self) -> IntArray:
        """The indices of the treated segments, by their job's descending risk removed per unit cost."""
        rows = np.flatnonzero(self.plan.measure != NO_MEASURE)
        job = self.job[rows]
        benefit_ratio = np.bincount(job, self.removed_risk[rows])[job] / np.bincount(job, self.cost[rows])[job]
        # Single precision turns ratios that differ by rounding errors into ties, which retain the input order.
        return rows[np.lexsort((job, -benefit_ratio.astype(np.float32)))]

    @cached_property
    def curve(self) -> BuyDownCurve:
        cost, risk_removed = rank_upgrades(self.job_problem).compute_curve()
        return BuyDownCurve(cost, risk_removed, risk_removed / self.total_risk)

    def compute_running_totals(self) -> PrioritizedWork:
        """Return the running totals over ``treated_rows``."""
        rows = self.treated_rows
        return PrioritizedWork(
            removed_per_million=divide_or_nan(self.removed_risk[rows], self.cost[rows]) * 1e6,
            cumulative_cost=np.cumsum(self.cost[rows]),
            cumulative_fraction=np.cumsum(self.removed_risk[rows]) / self.total_risk,
            job_number=np.cumsum(np.diff(self.job[rows], prepend=-1) != 0),
        )

    @cached_property
    def cumulative_avoided_hours(self) -> FloatArray:
        """The customer-hours per year avoided by the first jobs in order of priority, from no job to all of them."""
        rows = self.treated_rows
        job_measure = np.full(len(self.job_problem.risk), NO_MEASURE)
        job_measure[self.job[rows]] = self.plan.measure[rows]
        job_number = np.zeros(len(job_measure), int)
        job_number[self.job[rows]] = self.compute_running_totals().job_number
        if self.shutoffs is None:
            return np.full(job_number.max() + 1, np.nan)
        return self.shutoffs.accumulate_avoided_hours(job_measure, job_number)

    def schedule_years(self, yearly_budgets: FloatArray) -> IntArray:
        """Return the year, from 1, of each of ``treated_rows``: the first whose cumulative budget pays for its job.

        Jobs are built in order of priority, and what is left of one of ``yearly_budgets`` is carried over.
        """
        totals = self.compute_running_totals()
        job_end_cost = compute_group_max(totals.job_number, totals.cumulative_cost, len(self.job) + 1)
        cumulative_budget = np.cumsum(yearly_budgets[:-1]) * (1 + BUDGET_TOLERANCE)
        return np.searchsorted(cumulative_budget, job_end_cost[totals.job_number]) + 1

    def compute_measure_totals(self, measure_index: int) -> MeasureTotals:
        """Return the totals of the measure at ``measure_index``."""
        rows = np.flatnonzero(self.plan.measure == measure_index)
        return MeasureTotals(
            segment_count=len(rows),
            length_km=self.length_km[rows].sum(),
            cost=self.cost[rows].sum(),
            removed_fraction=self.removed_risk[rows].sum() / self.total_risk,
        )

    def compute_greedy_fraction(self, budget: float) -> float:
        """Return the fraction of the total risk that the greedy plan for ``budget`` removes."""
        greedy_plan = plan_greedily(self.job_problem, budget)
        return self.job_problem.compute_risk_removed(greedy_plan).sum() / self.total_risk


def round_lengths_km(length_km: FloatArray) -> FloatArray:
    """Return ``length_km`` rounded to a positive multiple of 0.01 mm.

    Without it, rounding errors could make ten spans of 1 km exceed a budget for 10 km.
    """
    return np.maximum(length_km.round(_LENGTH_DECIMALS), 1e-8)


def plan_work(
    risk_per_km: FloatArray,
    length_km: FloatArray,
    cost: FloatArray,
    job: IntArray,
    measures: Measures,
    *,
    budget: float,
    max_gap: float,
    time_limit_s: float,
    shutoffs: ShutoffBenefit | None = None,
    risk_per_hour: float = 0.0,
    progress: Progress = SILENT,
) -> WorkList:
    """Return the ``measures`` that remove the most risk within ``budget``, with one measure per job.

    :param risk_per_km: of each segment.
    :param length_km: of each segment.
    :param cost: of each measure on each segment, shape (measures, segments); inf where it is not eligible.
    :param job: each segment's job, numbered from 0, or -1 if it is not eligible.
    :param max_gap: the relative optimality gap at which the search stops.
    :param time_limit_s: the time after which the search stops.
    :param shutoffs: the yearly customer-hours of shutoff, and the jobs that avoid them.
    :param risk_per_hour: the risk that one of those customer-hours is worth. If positive, the plan maximizes the sum.
    """
    problem = HardeningProblem(risk_per_km * length_km, cost, measures.effectiveness)
    job_problem = problem.aggregate_jobs(job)
    if shutoffs is not None and risk_per_hour > 0:
        job_plan = optimize_with_shutoffs(
            job_problem,
            shutoffs,
            risk_per_hour,
            budget=budget,
            max_gap=max_gap,
            time_limit_s=time_limit_s,
            progress=progress,
        )
    else:
        job_plan = optimize_plan(job_problem, budget, max_gap, time_limit_s, progress)
    plan = replace(job_plan, measure=np.append(job_plan.measure, NO_MEASURE)[job])
    return WorkList(length_km, measures, problem, plan, job, job_problem, shutoffs)
