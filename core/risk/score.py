"""The risk score: a weighted mean of the known factors (eq. 8), or that mean raised by active fires."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..arrays import BoolArray, FloatArray, ObjectArray, divide_or_nan
from ..errors import InputError
from ..i18n import tr
from .weights import PROXIMITY, select_available_factors

RISK_CLASSES = ("very low", "low", "moderate", "high", "very high")  # not translated
CLASS_BREAKS = (0.2, 0.4, 0.6, 0.8)
_MIN_PROXIMITY = 0.01  # f_prox at 4.6 decay lengths; a more distant fire adds no risk
_DECIMALS = 9  # rounding noise must not break ties between assets


@dataclass(frozen=True)
class Scores:
    """The risk of each row, from 0 to 1. A row without any factor has NaN and None."""

    method: str  # "standard" or "published"
    weights: dict[str, float]  # of the factors in use; they sum to 1
    contributions: FloatArray  # row by factor; a row sums to its risk
    risk: FloatArray
    base_risk: FloatArray  # without active fires, for planning
    rank: FloatArray  # 1 for the highest risk
    risk_class: ObjectArray  # one of RISK_CLASSES
    base_rank: FloatArray  # 1 for the highest base risk
    base_class: ObjectArray  # one of RISK_CLASSES
    driver: ObjectArray  # the factor that contributes most
    missing: ObjectArray  # the factors in use that this row lacks, comma-separated


def compute_scores(
    factors: Mapping[str, FloatArray], weights: Mapping[str, float], method: str = "published"
) -> Scores:
    """Return the risk of each row.

    :param factors: values from 0 to 1 by factor name. Where one is NaN, the other weights are rescaled.
    :param weights: relative weights by factor name. A factor without a positive weight is not used.
    :param method: "published" averages f_prox with the other factors; "standard" lets it only raise ``base_risk``.

    >>> scores = compute_scores({"a": np.array([0.2, 0.9]), "b": np.array([0.6, np.nan])}, {"a": 1, "b": 3})
    >>> scores.risk, scores.driver, scores.missing
    (array([0.5, 0.9]), array(['b', 'a'], dtype=object), array([None, 'b'], dtype=object))
    """
    available_factors = select_available_factors(factors)
    names = [name for name, weight in weights.items() if weight > 0 and name in available_factors]
    if not names:
        raise InputError(
            tr(
                "There is nothing to score: none of the weighted factors ({weights}) has a value. Run a factor step "
                "first, or change the weights.",
                weights=", ".join(weights),
            )
        )
    table = np.column_stack([factors[name] for name in names])
    weight = np.array([weights[name] for name in names])
    contributions = _compute_contributions(table, weight)
    base_contributions = _compute_contributions(table, weight * (np.array(names) != PROXIMITY))
    base_risk = base_contributions.sum(axis=1).round(_DECIMALS)
    if method == "standard" and PROXIMITY in names:
        index = names.index(PROXIMITY)
        known_weight = (~np.isnan(table) * weight).sum(axis=1)
        weight_fraction = divide_or_nan(np.full(len(table), weight[index]), known_weight)
        fire_term = compute_fire_term(table[:, index], weight_fraction)
        contributions = np.nan_to_num(base_contributions) * (1 - fire_term[:, None])
        contributions[:, index] = fire_term
    risk = contributions.sum(axis=1).round(_DECIMALS)
    driver_index = np.where(risk > 0, contributions.argmax(axis=1), -1)
    return Scores(
        method=method,
        weights=dict(zip(names, (weight / weight.sum()).tolist(), strict=True)),
        contributions=contributions,
        risk=risk,
        base_risk=base_risk,
        rank=compute_ranks(risk),
        risk_class=_classify_risk(risk),
        base_rank=compute_ranks(base_risk),
        base_class=_classify_risk(base_risk),
        driver=np.array([*names, None])[driver_index],
        missing=_list_missing_factors(np.isnan(table), names),
    )


def _classify_risk(risk: FloatArray) -> ObjectArray:
    class_index = np.where(np.isnan(risk), -1, np.digitize(risk, CLASS_BREAKS))  # -1 selects None
    return np.array([*RISK_CLASSES, None])[class_index]


def compute_fire_term(proximity: FloatArray, weight_fraction: FloatArray) -> FloatArray:
    """Return p of the standard rule, risk = p + (1 - p) * base_risk, for each row.

    :param proximity: f_prox, from 0 to 1; NaN is no fire.
    :param weight_fraction: the weight of f_prox, as a fraction of the weights of the row's known factors.
    """
    relative_weight = weight_fraction / np.maximum(1 - weight_fraction, weight_fraction)  # to the others; at most 1
    return relative_weight * np.fmax(proximity - _MIN_PROXIMITY, 0) / (1 - _MIN_PROXIMITY)


def _compute_contributions(table: FloatArray, weight: FloatArray) -> FloatArray:
    """Return the terms of each row's weighted mean (eq. 8) of the factors in ``table`` that are not NaN."""
    known_weight = (~np.isnan(table) * weight).sum(axis=1, keepdims=True)
    return divide_or_nan(np.nan_to_num(table) * weight, known_weight)


def _list_missing_factors(is_missing: BoolArray, names: list[str]) -> ObjectArray:
    missing = np.full(len(is_missing), None)
    for name, rows in zip(names, is_missing.T, strict=True):
        missing[rows] = [f"{others}, {name}" if others else name for others in missing[rows]]
    return missing


def compute_ranks(values: FloatArray) -> FloatArray:
    """Return the descending rank of ``values``, from 1; NaN for NaN. Tied values all get their minimum rank.

    >>> compute_ranks(np.array([0.5, 0.9, np.nan, 0.9]))
    array([ 3.,  1., nan,  1.])
    """
    return np.where(np.isnan(values), np.nan, np.searchsorted(np.sort(-values), -values) + 1)


def compute_rank_agreement(first: FloatArray, second: FloatArray) -> tuple[float, float]:
    """Return Spearman's correlation of two scores, and the fraction of ``first``'s top decile that is in ``second``'s.

    Rows where either is NaN are ignored. The correlation is NaN if either is constant.
    """
    is_valid = ~np.isnan(first + second)
    first = first[is_valid]
    second = second[is_valid]
    # The descending minus the ascending rank is twice the mid-rank, centered on 0.
    first_rank = compute_ranks(first) - compute_ranks(-first)
    second_rank = compute_ranks(second) - compute_ranks(-second)
    norm_product = np.linalg.norm(first_rank) * np.linalg.norm(second_rank)
    correlation = first_rank @ second_rank / norm_product if norm_product else np.nan

    top_count = max(len(first) / 10, 1)
    is_first_top = compute_ranks(first) <= top_count
    is_second_top = compute_ranks(second) <= top_count
    return float(correlation), float(is_second_top[is_first_top].mean())
