"""The unit that a column's header states."""

import re

from ..inference import Interpretation


def find_unit_in_header(header: str, units: dict[str, Interpretation[float]]) -> Interpretation[float] | None:
    """Return the first of ``units`` whose key, a regular expression, matches a whole word of ``header``, or None.

    >>> find_unit_in_header("CustomerHours", {"h|hours": Interpretation(60.0, "h")}).value
    60.0
    """
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header).lower())
    return next((unit for pattern, unit in units.items() if any(re.fullmatch(pattern, word) for word in words)), None)
