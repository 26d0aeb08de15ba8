"""The report of a back-test against later ignitions."""

from ....core.arrays import FloatArray
from ....core.i18n import tr
from ....core.planning.ranking_metrics import Estimate, RankingMetrics
from ....core.planning.rate_metrics import QuantileRates
from ....core.planning.record_period import RecordPeriod
from ...framework.reports.report import Block, MetricsBlock, ParagraphBlock, TableBlock
from .ignition_rate import plot_quantile_rates

_BASELINE_LABELS = {"length alone": tr("length alone"), "kernel density": tr("kernel density")}  # not translated


def _format_estimate(estimate: Estimate, number_format: str) -> str:
    value, low, high = (format(number, number_format) for number in estimate)
    return f"{value} ({tr('{low} to {high}', low=low, high=high)})"


def create_ignition_backtest_blocks(
    metrics_by_name: dict[str, RankingMetrics], asset_auc: FloatArray, quantiles: QuantileRates, period: RecordPeriod
) -> list[Block]:
    """Return the report of ``metrics_by_name``, whose first entry is the main score and whose last is the baseline.

    :param asset_auc: each score's AUC for whether an asset had an ignition.
    :param quantiles: of the main score, with the exposure in km years.
    :param period: of the test.
    """
    main, *_, baseline = metrics_by_name.values()
    rows = [
        (
            _BASELINE_LABELS.get(name, name),
            _format_estimate(metrics.auc, ".3f"),
            _format_estimate(metrics.top_capture, ".0%"),
            None if metrics is baseline else _format_estimate(metrics.compute_auc_gain(baseline), "+.3f"),
            auc,
        )
        for (name, metrics), auc in zip(metrics_by_name.items(), asset_auc.tolist(), strict=True)
    ]
    header = (tr("Score"), tr("AUC per km"), tr("Top fifth"), tr("Gain in AUC over the last row"), tr("AUC per asset"))
    return [
        MetricsBlock(
            [
                (f"{main.auc.value:.3f}", tr("AUC per km")),
                (f"{main.top_capture.value:.0%}", tr("of the ignitions are on the top fifth of the length")),
                (
                    f"{quantiles.event_count.sum():,.0f}",
                    tr("ignitions from {first} to {last}", first=period.first_date, last=period.last_date),
                ),
            ]
        ),
        TableBlock(header, rows),
        ParagraphBlock(
            tr(
                "The AUC per km is the chance that an ignition has a higher score than a random km of overhead line. "
                "The AUC per asset asks which assets had any ignition, by score times length. It mostly measures "
                "length, so compare it with length alone. Brackets hold 95 % intervals."
            )
        ),
        plot_quantile_rates(quantiles, has_predictions=False),
    ]
