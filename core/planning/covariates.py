"""The encoding of a user's fields as standardized features of a regression."""

from typing import NamedTuple

import numpy as np

from ..arrays import FloatArray, IntArray

_MAX_SKEWNESS = 1.0
_MAX_STANDARD_SCORE = 4.0  # limits the effect of an outlier or a sentinel value on an exponential rate


class Feature(NamedTuple):
    """One column of a regression."""

    name: str
    values: FloatArray
    is_logarithmic: bool = False
    is_indicator: bool = False


def encode_numbers(name: str, values: FloatArray) -> list[Feature]:
    """Return the feature ``name`` with the standard scores of ``values``, or none if they are constant.

    Non-negative values with a long right tail, such as counts of faults, enter as ``ln(1 + value / median)``, so the
    result does not depend on their unit. NaN gets the mean.
    """
    known = values[~np.isnan(values)]
    if not len(known) or known.min() == known.max():
        return []
    deviation = (known - known.mean()) / known.std()
    is_logarithmic = bool(known.min() >= 0 and np.mean(deviation * deviation * deviation) > _MAX_SKEWNESS)
    if is_logarithmic:
        values = np.log1p(values / np.median(known[known > 0]))
    score = np.nan_to_num((values - np.nanmean(values)) / np.nanstd(values))
    return [Feature(name, np.clip(score, -_MAX_STANDARD_SCORE, _MAX_STANDARD_SCORE), is_logarithmic)]


def encode_categories(name: str, categories: list[str], category_index: IntArray) -> list[Feature]:
    """Return one indicator for each of the ``categories`` of the field ``name``, or none if they are constant.

    :param category_index: each row's index in ``categories``; -1 if it is unknown.
    """
    if category_index.min() == category_index.max():
        return []
    return [
        Feature(f"{name} = {category}", (category_index == index).astype(float), is_indicator=True)
        for index, category in enumerate(categories)
    ]
