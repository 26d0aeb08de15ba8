"""A parameter for a year, a month or a day."""

import re
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from ....core.i18n import tr
from ..arguments import Arguments
from .strings import StringParameter


@dataclass(frozen=True)
class PartialDateParameter(StringParameter):
    """An ISO date that may omit the day, or the month and the day. The value is "" if it is not given."""

    def parse_value(self, arguments: Arguments) -> str:
        text = super().parse_value(arguments)
        if not text:
            return ""
        with suppress(ValueError):  # a month or day that does not exist
            if re.fullmatch(r"\d{4}(-\d\d){0,2}", text):
                return str(np.datetime64(text))
        raise self.create_value_error(text, tr("a year, month or day such as 2016, 2016-06 or 2016-06-30"))
