"""Three levels of risk: conditional value at risk (CVaR), failure probability, and compute_expected_usd cost.

The levels are those of "Just-In-Time Learning for Operational Risk Assessment in Power Grids". The formulas are a
reconstruction from its text.
"""

from dataclasses import dataclass

import numpy as np

from ...arrays import BoolArray, FloatArray, divide_or_nan
from ...progress import SILENT, Progress
from ..dispatch.settings import STEPS_PER_HOUR, DispatchSettings
from .simulation import COST, RESERVE, SHED, TOLERANCE_MW

_Z_95 = 1.959963984540054  # the 97.5th percentile of the standard normal distribution
_COST_TOLERANCE_USD_H = 0.01


def compute_cvar(values: FloatArray, tail_fraction: float) -> FloatArray:
    """Return the mean of the highest ``tail_fraction`` of ``values`` along axis 0, weighting the boundary sample.

    >>> float(compute_cvar(np.array([0.0, 0, 0, 6]), 0.375))
    4.0
    """
    weight = np.clip(tail_fraction * len(values) - np.arange(len(values)), 0, 1)
    return np.tensordot(weight / weight.sum(), -np.sort(-values, axis=0), 1)


def compute_wilson_interval(probability: FloatArray, sample_count: int) -> tuple[FloatArray, FloatArray]:
    """Return the bounds of the 95 % Wilson score interval of a ``probability`` estimated from ``sample_count`` trials.

    >>> round(float(compute_wilson_interval(np.array(0.0), 1000)[1]), 4)
    0.0038
    """
    weight = _Z_95**2 / sample_count
    spread = np.sqrt(weight * probability * (1 - probability) + weight**2 / 4)
    lower = (probability + weight / 2 - spread) / (1 + weight)
    upper = (probability + weight / 2 + spread) / (1 + weight)
    return np.clip(lower, 0, probability), np.clip(upper, probability, 1)


@dataclass(frozen=True)
class RiskMetrics:
    """The risk metrics of one quantity. The last axis of each array holds the whole system, then each zone."""

    values: FloatArray  # shape (scenario_count, step_count, 1 + zone_count)
    is_failure: BoolArray  # whether each value violates its limit
    limit: FloatArray  # shape (step_count, 1 + zone_count), as are the next two
    cvar: FloatArray  # the mean of the worst values
    expected_usd: FloatArray  # the expected cost during the step

    @property
    def probability(self) -> FloatArray:
        """The failure probability at each step."""
        return self.is_failure.mean(axis=0)

    @property
    def probability_at_any_step(self) -> FloatArray:
        """The probability of a failure within the horizon."""
        return self.is_failure.any(axis=1).mean(axis=0)


def compute_risk_metrics(
    outcomes: FloatArray,
    settings: DispatchSettings,
    zone_load_mw: FloatArray,
    cost_limit_usd_h: FloatArray,
    tail_fraction: float,
    progress: Progress = SILENT,
) -> dict[str, RiskMetrics]:
    """Return the metrics of the quantities "reserve" (MW), "shed" (MW) and "cost" ($/h).

    The reserve requirement applies to the system. A zone fails when the system fails while the zone holds less than
    its load-weighted part of the requirement. Such zones bear the shortage cost in proportion to their shortfalls.

    :param outcomes: the result of ``simulate_scenarios``.
    :param settings: the reserve requirement and the penalty prices.
    :param zone_load_mw: the forecast load, shape (step_count, zone_count).
    :param cost_limit_usd_h: the production cost above which a step fails, same shape.
    :param tail_fraction: the fraction of worst scenarios that the CVaR averages.
    """
    reserve_mw = _prepend_total(outcomes[:, :, RESERVE].astype(float))
    shed_mw = _prepend_total(outcomes[:, :, SHED].astype(float))
    cost_usd_h = _prepend_total(outcomes[:, :, COST].astype(float))
    load_mw = _prepend_total(zone_load_mw)
    max_cost_usd_h = _prepend_total(cost_limit_usd_h)

    required_mw = settings.reserve_mw * np.nan_to_num(divide_or_nan(load_mw, load_mw[:, :1]), nan=1)
    system_reserve_mw = reserve_mw[..., :1]
    shortfall_mw = (required_mw - reserve_mw).clip(0) * (system_reserve_mw < settings.reserve_mw - TOLERANCE_MW)
    zone_shortfall_mw = shortfall_mw[..., 1:]
    cost_fraction = _prepend_total(
        np.nan_to_num(divide_or_nan(zone_shortfall_mw, zone_shortfall_mw.sum(axis=-1, keepdims=True)))
    )

    def compute_expected_usd(rate_usd_h: FloatArray) -> FloatArray:
        progress.raise_if_cancelled()
        return rate_usd_h.mean(axis=0) / STEPS_PER_HOUR

    return {
        "reserve": RiskMetrics(
            values=reserve_mw,
            is_failure=shortfall_mw > 0,
            limit=required_mw,
            cvar=-compute_cvar(-reserve_mw, tail_fraction),
            expected_usd=compute_expected_usd(cost_fraction * settings.compute_shortage_usd_h(system_reserve_mw)),
        ),
        "shed": RiskMetrics(
            values=shed_mw,
            is_failure=shed_mw > TOLERANCE_MW,
            limit=0 * load_mw,
            cvar=compute_cvar(shed_mw, tail_fraction),
            expected_usd=compute_expected_usd(settings.lost_load_usd_mwh * shed_mw),
        ),
        "cost": RiskMetrics(
            values=cost_usd_h,
            is_failure=cost_usd_h > max_cost_usd_h + _COST_TOLERANCE_USD_H,
            limit=max_cost_usd_h,
            cvar=compute_cvar(cost_usd_h, tail_fraction),
            expected_usd=compute_expected_usd(cost_usd_h),
        ),
    }


def _prepend_total(by_zone: FloatArray) -> FloatArray:
    return np.concatenate([by_zone.sum(axis=-1, keepdims=True), by_zone], axis=-1)
