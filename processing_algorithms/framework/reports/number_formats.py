"""The text of numbers in reports and on map sheets."""

import numpy as np


def format_quantity(value: float) -> str:
    """Return ``value`` with three significant digits, or as an integer if it has more; "" for NaN.

    >>> format_quantity(0.0123456), format_quantity(12345.6)
    ('0.0123', '12,346')
    """
    if np.isnan(value):
        return ""
    return f"{value:,.0f}" if value >= 100 else np.format_float_positional(value, 3, fractional=False, trim="-")
