"""A parameter that holds relative weights as text."""

import math
from dataclasses import dataclass

from qgis.core import QgsProcessingParameterString

from ....core.i18n import tr
from ..arguments import Arguments
from ..column_lookups import normalize_name
from .parameter import ParameterDefinition, ValueParameter


@dataclass(frozen=True)
class WeightsParameter(ValueParameter[dict[str, float]]):
    """A non-negative weight for each field name, written as ``f_hist=3; f_veg=1``; {} if the parameter is empty."""

    def create_definition(self) -> ParameterDefinition:
        return QgsProcessingParameterString(self.name, self.label)

    def parse_value(self, arguments: Arguments) -> dict[str, float]:
        text = str(arguments.get_raw_value(self.name) or "")
        weights: dict[str, float] = {}
        for pair in filter(str.strip, text.split(";")):
            name, _, number = map(str.strip, pair.partition("="))
            try:
                weight = float(number)
            except ValueError:
                weight = math.nan
            if not name or not 0 <= weight < math.inf:
                raise self.create_value_error(
                    pair.strip(), tr("pairs such as f_hist=3; f_veg=0.5, with no weight below 0")
                )
            if normalize_name(name) in map(normalize_name, weights):
                raise self.create_value_error(text, tr("a list that names each factor once"))
            weights[name] = weight
        if weights and not any(weights.values()):
            raise self.create_value_error(text, tr("a list with at least one weight above 0"))
        return weights

    def format_value(self, value: dict[str, float]) -> str:
        return "; ".join(f"{name}={weight:g}" for name, weight in value.items())
