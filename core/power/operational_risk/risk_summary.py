"""The risk metrics of simulated scenarios, and their totals over the horizon."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...arrays import FloatArray
from ...progress import SILENT, Progress
from ..dispatch.settings import STEPS_PER_HOUR, DispatchProblem
from ..dispatch.unit_commitment import Commitment
from .failures import Failures
from .metrics import RiskMetrics, compute_risk_metrics
from .scenarios import Scenarios
from .simulation import COST, CUT_OFF, OVERLOAD, SPILL, TOLERANCE_MW, is_unsafe, simulate_scenarios

SYSTEM_INDEX = 0  # on the last axis of the metrics, before the zones


class Violations(NamedTuple):
    """The scenarios in which a quantity that should be 0 is positive."""

    scenario_count: int
    max_mw: float  # of the system total at any step


@dataclass(frozen=True)
class OperationalRiskSummary:
    """The result of ``summarize_outcomes``. Probabilities are of an event at any step."""

    metrics: dict[str, RiskMetrics]  # of "reserve", "shed" and "cost"
    scenario_count: int
    failure_probability: float  # of a reserve shortage or load shedding
    shed_probability: float
    shed_mwh: float  # expected
    cut_off_mwh: float  # the part of ``shed_mwh`` at buses that are disconnected from every generator
    expected_cost_usd: float  # of production, reserve shortage and load shedding
    is_forecast_unsafe: bool  # without forecast errors or branch failures
    overloads: Violations
    spills: Violations


def summarize_outcomes(
    problem: DispatchProblem,
    scenarios: Scenarios,
    commitment: Commitment,
    outcomes: FloatArray,
    cost_margin_pct: float,
    tail_fraction: float,
    progress: Progress = SILENT,
) -> OperationalRiskSummary:
    """Return the risk of the ``outcomes`` that ``problem``, ``scenarios`` and ``commitment`` gave.

    :param outcomes: shape (scenarios, steps, quantities, zones).
    :param cost_margin_pct: cost fails when it exceeds the cost of the forecast by this percentage.
    :param tail_fraction: the fraction of worst scenarios that the tail mean (CVaR) averages.
    """
    forecast = simulate_scenarios(
        problem, scenarios.remove_errors(), commitment, Failures.create_empty(), progress=progress.create_silent()
    )
    forecast_cost_usd_h = forecast[0, :, COST].astype(float)
    cost_limit_usd_h = forecast_cost_usd_h + np.abs(forecast_cost_usd_h) * cost_margin_pct / 100
    zone_load_mw = scenarios.forecast_mw[:, : len(problem.network.buses.zone_names)]
    metrics = compute_risk_metrics(outcomes, problem.settings, zone_load_mw, cost_limit_usd_h, tail_fraction, progress)
    shed = metrics["shed"]
    return OperationalRiskSummary(
        metrics=metrics,
        scenario_count=len(outcomes),
        failure_probability=is_unsafe(outcomes, problem.settings).any(axis=1).mean(),
        shed_probability=shed.probability_at_any_step[SYSTEM_INDEX],
        shed_mwh=shed.values[..., SYSTEM_INDEX].mean(axis=0).sum() / STEPS_PER_HOUR,
        cut_off_mwh=outcomes[:, :, CUT_OFF].sum(dtype=float) / len(outcomes) / STEPS_PER_HOUR,
        expected_cost_usd=sum(risk.expected_usd[:, SYSTEM_INDEX].sum() for risk in metrics.values()),
        is_forecast_unsafe=bool(is_unsafe(forecast, problem.settings).any()),
        overloads=_count_violations(outcomes[:, :, OVERLOAD]),
        spills=_count_violations(outcomes[:, :, SPILL]),
    )


def _count_violations(power_mw: FloatArray) -> Violations:
    """Return the violations in ``power_mw``, of shape (scenarios, steps, zones)."""
    peak_mw = power_mw.sum(axis=-1).max(axis=1)
    return Violations(int((peak_mw > TOLERANCE_MW).sum()), peak_mw.max())


class HorizonMetrics(NamedTuple):
    """The risk of one quantity in one zone, over all steps."""

    worst_tail_mean: float
    failure_probability: float  # at any step
    expected_cost_usd: float


def compute_horizon_metrics(summary: OperationalRiskSummary, quantity: str, zone_index: int) -> HorizonMetrics:
    """Return the totals of a ``quantity`` of ``summary`` at ``zone_index``, where 0 is the whole system."""
    risk = summary.metrics[quantity]
    tail_mean = risk.cvar[:, zone_index]
    return HorizonMetrics(
        worst_tail_mean=tail_mean.min() if quantity == "reserve" else tail_mean.max(),
        failure_probability=risk.probability_at_any_step[zone_index],
        expected_cost_usd=risk.expected_usd[:, zone_index].sum(),
    )
