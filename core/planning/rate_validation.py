"""A temporal hold-out test of the ignition rate model on the record that it is fitted to."""

from typing import NamedTuple

import numpy as np

from ..arrays import FloatArray, IntArray
from ..progress import SILENT, Progress
from ..units import DAYS_PER_YEAR
from .ignition_rate import OverheadLines, fit_ignition_rates
from .ranking_metrics import BLOCK_KM, RankingMetrics
from .rate_metrics import QuantileRates, assign_blocks, compute_quantile_rates, evaluate_rates
from .record_period import RecordPeriod

MIN_IGNITION_COUNT = 20  # in the training period, and in the test period
_TEST_FRACTION = 0.25
_DRAW_COUNT = 1000
_MIN_BLOCK_COUNT = 20


class RateValidation(NamedTuple):
    """The skill, on the last years of a record, of a model that was fitted to the earlier years."""

    period: RecordPeriod  # of the test
    metrics: RankingMetrics
    quantiles: QuantileRates  # exposure is in km years, and the score is the predicted rate


def validate_on_last_years(
    lines: OverheadLines,
    features: FloatArray,
    ignition_group: IntArray,
    day: IntArray,
    period: RecordPeriod,
    seed: int,
    progress: Progress = SILENT,
) -> RateValidation | None:
    """Return the skill on the last quarter of ``period``, in whole years; None if either part has too few ignitions.

    :param lines: as for ``fit_ignition_rates``, as are ``features`` and ``ignition_group``.
    :param day: of each ignition, in days since 1970.
    :param seed: of the bootstrap.
    """
    test_year_count = max(round(period.year_count * _TEST_FRACTION), 1)
    first_test_year = np.datetime64(period.last_day + 1, "D").astype("M8[M]") - np.timedelta64(test_year_count, "Y")
    test_period = RecordPeriod(int(first_test_year.astype("M8[D]").astype(np.int64)), period.last_day)
    is_test = day >= test_period.first_day
    training_year_count = (test_period.first_day - period.first_day) / DAYS_PER_YEAR
    if training_year_count < 0.99 or min(is_test.sum(), (~is_test).sum()) < MIN_IGNITION_COUNT:
        return None
    fit = fit_ignition_rates(lines, features, ignition_group[~is_test], training_year_count, progress)
    rate = lines.compute_group_means(fit.rate[:, None])[:, 0]
    counts = np.bincount(ignition_group[is_test], minlength=len(rate)).astype(float)
    block_km = BLOCK_KM
    block = assign_blocks(lines.group_lonlat, block_km)
    while block.max() < _MIN_BLOCK_COUNT and block_km > 1:  # a small territory has too few blocks to resample
        block_km /= 2
        block = assign_blocks(lines.group_lonlat, block_km)
    (metrics,) = evaluate_rates([rate], counts, lines.group_km, block, _DRAW_COUNT, seed, progress.create_silent())
    quantiles = compute_quantile_rates(rate, counts, lines.group_km * test_period.year_count)
    return RateValidation(test_period, metrics, quantiles)
