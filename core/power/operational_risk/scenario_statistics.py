"""The distribution of scenarios by step, and the error history that they start from."""

from dataclasses import dataclass

import numpy as np

from ...arrays import FloatArray, IntArray
from ...progress import SILENT, Progress
from .scenarios import Scenarios


@dataclass(frozen=True)
class GroupStatistics:
    """Power by series group, which is one kind of series in one zone."""

    group_kind: IntArray
    totals_mw: FloatArray  # shape (scenarios, steps, groups)
    p05_mw: FloatArray  # percentiles over the scenarios, shape (steps, groups)
    median_mw: FloatArray
    p95_mw: FloatArray

    def sum_kind_mw(self, kind: int) -> FloatArray:
        """Return the total of the groups of ``kind``, shape (scenarios, steps)."""
        return self.totals_mw[..., self.group_kind == kind].sum(axis=-1)


def compute_group_statistics(scenarios: Scenarios, progress: Progress = SILENT) -> GroupStatistics:
    """Return the total of each series group of ``scenarios``, and its percentiles."""
    series = scenarios.series
    totals_mw = scenarios.compute_group_totals_mw(progress)
    p05_mw, median_mw, p95_mw = np.percentile(totals_mw, [5, 50, 95], axis=0)
    return GroupStatistics(series.kind[series.group_first_series], totals_mw, p05_mw, median_mw, p95_mw)


def find_latest_errors(time_s: FloatArray, errors: FloatArray, start_s: float) -> tuple[FloatArray, FloatArray]:
    """Return each group's latest known error (NaN if there is none), and its age in seconds at ``start_s``.

    :param time_s: ascending times, shape (times,).
    :param errors: shape (times, groups); NaN is unknown.
    """
    latest_index = len(errors) - 1 - np.isnan(errors[::-1]).argmin(axis=0)
    return errors[latest_index, np.arange(errors.shape[1])], start_s - time_s[latest_index]
