"""The inputs of a shutoff, and the comparison of optimal plans with a risk threshold rule."""

from typing import NamedTuple

import numpy as np

from ...arrays import BoolArray, FloatArray
from ...parallel.thread_pool import map_in_threads
from ...progress import SILENT, Progress
from ..network.model import Network
from .optimization import ShutoffOptimizer, ShutoffPlan
from .program import ComponentRisks

_PUBLISHED_DEFAULT_RISK = 0.1  # PowerModelsWildfire.jl's power risk and fixed risk, where none is given


class CurvePoint(NamedTuple):
    """The threshold rule and the optimal plan at the same served load."""

    threshold: float  # NaN if the rule opens no branch
    served_pct: float
    rule_risk_pct: float  # the risk that remains under the rule
    best_risk_pct: float  # the risk that remains under the best plan found
    gap_pct: float  # that plan's optimality gap


def create_branch_risks(network: Network, branch_risk: FloatArray) -> ComponentRisks:
    """Return risks for ``network`` that consist only of ``branch_risk``, in which NaN counts as 0."""
    no_bus_risk = np.zeros(network.bus_count)
    no_generator_risk = np.zeros(len(network.generators.ids))
    return ComponentRisks(
        branch=np.nan_to_num(branch_risk), bus=no_bus_risk, generator=no_generator_risk, load=no_bus_risk
    )


def create_published_risks(
    network: Network, branch_risk: FloatArray, bus_risk: FloatArray, generator_risk: FloatArray, fixed_risk: FloatArray
) -> ComponentRisks:
    """Return risks for ``network`` as PowerModelsWildfire.jl defines them, with its default for NaN and for loads.

    ``branch_risk``, ``bus_risk`` and ``generator_risk`` apply while energized; the sum of ``fixed_risk`` always does.
    """

    def fill_missing(risk: FloatArray) -> FloatArray:
        return np.nan_to_num(risk, nan=_PUBLISHED_DEFAULT_RISK)

    load_risk = _PUBLISHED_DEFAULT_RISK * (network.buses.load_mw != 0)
    return ComponentRisks(
        branch=fill_missing(branch_risk),
        bus=fill_missing(bus_risk),
        generator=fill_missing(generator_risk),
        load=load_risk,
        fixed=fill_missing(fixed_risk).sum() + load_risk.sum(),
    )


def select_riskiest_branches(risk: FloatArray, in_service: BoolArray, max_count: int) -> BoolArray:
    """Return a mask of up to ``max_count`` branches ``in_service`` with the highest ``risk``, excluding 0 and NaN."""
    risk = np.nan_to_num(risk) * in_service
    rank = np.argsort(np.argsort(-risk, kind="stable"))
    return (rank < max_count) & (risk > 0)


def compute_threshold_plans(
    optimizer: ShutoffOptimizer,
    risk: FloatArray,
    threshold_count: int,
    time_limit_s: float,
    progress: Progress = SILENT,
) -> dict[float, ShutoffPlan]:
    """Return, by descending threshold, the plan of ``optimizer`` that opens each switch with at least that ``risk``.

    :param threshold_count: the maximum number of finite thresholds. The first threshold is infinite, and opens none.
    :param time_limit_s: per plan.
    """
    sorted_risk = np.sort(risk[optimizer.switchable])[::-1]
    thresholds = [np.inf]
    if len(sorted_risk):
        # Quadratic spacing concentrates the thresholds at high risk, where the rule is used.
        quantiles = np.linspace(0, 1, threshold_count + 1)[1:] ** 2
        ranks = (quantiles * (len(sorted_risk) - 1)).astype(int)
        thresholds += np.unique(sorted_risk[ranks])[::-1].tolist()

    # Each plan is solved from a cold start, since a warm start disables presolve and can be slower.
    def solve_plan(threshold: float) -> ShutoffPlan:
        return optimizer.maximize_load(risk >= threshold, time_limit_s, progress)

    return dict(zip(thresholds, map_in_threads(solve_plan, progress.iter_items(thresholds)), strict=True))


def compute_risk_curve(
    optimizer: ShutoffOptimizer,
    rule_plans: dict[float, ShutoffPlan],
    initial_plan: ShutoffPlan,
    time_limit_s: float,
    progress: Progress = SILENT,
) -> list[CurvePoint]:
    """Return, for each of ``rule_plans``, the minimum risk at which ``optimizer`` serves the same load.

    :param initial_plan: an additional starting point. Each search also starts from the plans found before it.
    :param time_limit_s: for the whole curve.
    """
    initial_plans = [*rule_plans.values(), initial_plan]
    best_plan_by_load: dict[float, ShutoffPlan] = {}
    curve = []
    for threshold, rule_plan in progress.iter_items(list(rule_plans.items())):
        served_pct, rule_risk_pct = optimizer.compute_percentages(rule_plan)
        load_key = round(served_pct, 6)
        if load_key not in best_plan_by_load:
            plan = optimizer.minimize_risk(
                rule_plan.served_mw.sum(), time_limit_s / len(rule_plans), initial_plans, progress
            )
            best_plan_by_load[load_key] = plan
            initial_plans.append(plan)
        best_plan = best_plan_by_load[load_key]
        _, best_risk_pct = optimizer.compute_percentages(best_plan)
        point = CurvePoint(
            threshold=threshold if np.isfinite(threshold) else np.nan,
            served_pct=served_pct,
            rule_risk_pct=rule_risk_pct,
            best_risk_pct=min(best_risk_pct, rule_risk_pct),
            gap_pct=100 * best_plan.gap,
        )
        curve.append(point)
    return curve
