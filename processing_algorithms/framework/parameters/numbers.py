"""Numeric parameters with a default value."""

import math
from dataclasses import dataclass

from qgis.core import (
    Qgis,
    QgsProcessingParameterNumber,
)

from ....core.i18n import tr
from ..arguments import Arguments
from .parameter import ParameterDefinition, ValueParameter


@dataclass(frozen=True)
class NumberParameter[Numeric: (int, float)](ValueParameter[Numeric]):
    """A number between two inclusive limits. It is an integer if ``default`` is an ``int``."""

    default: Numeric
    minimum: float
    maximum: float

    def create_definition(self) -> ParameterDefinition:
        types = Qgis.ProcessingNumberParameterType
        number_type = types.Integer if isinstance(self.default, int) else types.Double
        return QgsProcessingParameterNumber(
            self.name, self.label, number_type, self.default, False, self.minimum, self.maximum
        )

    def parse_value(self, arguments: Arguments) -> Numeric:
        raw_value = arguments.get_raw_value(self.name)
        is_integer = isinstance(self.default, int)
        try:
            number = float(self.default if raw_value is None else raw_value)
        except (TypeError, ValueError):
            number = math.nan
        if not self.minimum <= number <= self.maximum or (is_integer and not number.is_integer()):
            raise self.create_value_error(raw_value, describe_number_range(self.minimum, self.maximum, is_integer))
        return type(self.default)(number)


def describe_number_range(minimum: float, maximum: float, is_integer: bool = False) -> str:
    """Return a phrase for the numbers from ``minimum`` to ``maximum``, or for the integers if ``is_integer``."""
    type_name = tr("a whole number") if is_integer else tr("a number")
    if math.isfinite(maximum):
        return tr("{kind} from {lowest:.12g} to {highest:.12g}", kind=type_name, lowest=minimum, highest=maximum)
    if math.isfinite(minimum):
        return tr("{kind}, {lowest:g} or more", kind=type_name, lowest=minimum)
    return type_name
