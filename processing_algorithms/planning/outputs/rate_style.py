"""The style of a rate per km, whose values have a long right tail."""

import numpy as np

from ....core.arrays import FloatArray
from ...framework.styles import CategorizedStyle, create_banded_style

_EDGE_QUANTILES = (0.2, 0.5, 0.8, 0.95)
_MIN_EDGE_RATIO = 1.15  # keeps the edges distinct after rounding to two significant digits


def create_rate_style(field: str, rate: FloatArray, unit: str) -> CategorizedStyle:
    """Return five classes of ``field`` per 1,000 km, labeled with ``unit``, at quantiles of its values ``rate``."""
    positive = 1000 * rate[rate > 0]
    edges = np.quantile(positive, _EDGE_QUANTILES) if len(positive) else np.ones(len(_EDGE_QUANTILES))
    for index in range(1, len(edges)):
        edges[index] = max(edges[index], edges[index - 1] * _MIN_EDGE_RATIO)
    return create_banded_style(f"1000 * {field}", tuple(float(f"{edge:.2g}") for edge in edges), unit)
