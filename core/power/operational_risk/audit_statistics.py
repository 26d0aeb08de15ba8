"""Statistics of the screening and the audit of a real-time update."""

from typing import NamedTuple

import numpy as np

from .metrics import compute_wilson_interval
from .real_time import RealTimeAssessment


class ScenarioCounts(NamedTuple):
    """The numbers of scenarios with one screening status."""

    total_count: int
    exact_count: int  # of those, solved exactly
    unsafe_count: int  # of those, unsafe


def count_scenarios(update: RealTimeAssessment, status: int) -> ScenarioCounts:
    """Return the numbers of scenarios of ``update`` that have the screening ``status``."""
    has_status = update.screening_status == status
    return ScenarioCounts(
        total_count=int(has_status.sum()),
        exact_count=int((has_status & update.is_exact).sum()),
        unsafe_count=int((has_status & update.is_unsafe).sum()),
    )


def compute_max_miss_rate(update: RealTimeAssessment) -> float:
    """Return the upper 95 % Wilson limit of the unsafe fraction of the cleared scenarios of an audited ``update``."""
    audited_count = int(update.is_audited.sum())
    _, upper_limit = compute_wilson_interval(np.array(update.audit_miss_count / audited_count), audited_count)
    return float(upper_limit)
