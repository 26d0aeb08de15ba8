"""Summary statistics of a risk assessment."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray, IntArray
from ..errors import InputError
from .score import CLASS_BREAKS, Scores, compute_rank_agreement, compute_scores
from .weights import compute_principal_components, select_available_factors

_MIN_HIGH_RISK = CLASS_BREAKS[2]  # the lower bound of the class "high"
_NEAR_FIRE_KM = 2
_TOP_COUNT = 25
_HISTOGRAM_BIN_COUNT = 20


@dataclass(frozen=True)
class PcaComparison:
    """The sensitivity of a ranking to replacing its weights by PCA weights.

    :param weights: the PCA weight of each factor.
    :param correlation: Spearman's correlation of the two rankings; NaN if either is constant.
    :param top_decile_overlap: the fraction of the top decile that remains in it.
    """

    weights: dict[str, float]
    correlation: float
    top_decile_overlap: float


@dataclass(frozen=True)
class AssessmentSummary:
    """The statistics that an assessment reports.

    :param ranked_count: the number of assets that have a risk.
    :param high_risk_count: the number in the classes "high" and "very high".
    :param near_fire_count: the number within 2 km of an active fire.
    :param incomplete_count: the number of ranked assets that lack a factor.
    :param top_rows: the indices of the 25 assets of highest risk, in rank order.
    :param pca_comparison: None if the factors have too few complete rows, or no variance.
    """

    ranked_count: int
    high_risk_count: int
    near_fire_count: int
    incomplete_count: int
    top_rows: IntArray
    pca_comparison: PcaComparison | None


def summarize_assessment(scores: Scores, factors: Mapping[str, FloatArray], fire_km: FloatArray) -> AssessmentSummary:
    """Return the summary of ``scores``.

    :param factors: the values behind ``scores`` by name, each of shape (asset_count,); NaN if unknown.
    :param fire_km: each asset's distance to the nearest active fire; NaN if there is none.
    """
    ranked_rows = np.flatnonzero(~np.isnan(scores.risk))
    rank_order = np.argsort(scores.rank[ranked_rows], kind="stable")
    return AssessmentSummary(
        ranked_count=len(ranked_rows),
        high_risk_count=int(np.count_nonzero(scores.risk >= _MIN_HIGH_RISK)),
        near_fire_count=int(np.count_nonzero(fire_km <= _NEAR_FIRE_KM)),
        incomplete_count=count_incomplete_rows(scores),
        top_rows=ranked_rows[rank_order[:_TOP_COUNT]],
        pca_comparison=_compare_with_pca(scores, select_available_factors(factors)),
    )


def count_incomplete_rows(scores: Scores) -> int:
    """Return the number of rows of ``scores`` that have a risk but lack a weighted factor."""
    return int(np.count_nonzero(scores.missing.astype(bool) & ~np.isnan(scores.risk)))


def compute_histogram(values: FloatArray) -> tuple[IntArray, FloatArray]:
    """Return the counts and edges of 20 equal bins from 0 to 1 for ``values``, ignoring NaN."""
    return np.histogram(values[~np.isnan(values)], _HISTOGRAM_BIN_COUNT, (0, 1))


def _compare_with_pca(scores: Scores, factors: Mapping[str, FloatArray]) -> PcaComparison | None:
    try:
        pca_weights = compute_principal_components(factors).weights
    except InputError:
        return None
    pca_risk = compute_scores(factors, pca_weights, scores.method).risk
    correlation, top_decile_overlap = compute_rank_agreement(scores.risk, pca_risk)
    return PcaComparison(pca_weights, correlation, top_decile_overlap)
