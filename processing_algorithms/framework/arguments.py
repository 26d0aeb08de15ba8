"""The parameter values of one run, and the checks that involve several parameters."""

import difflib
import re
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from qgis.core import (
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingOutputLayerDefinition,
    QgsProperty,
    QgsVariantUtils,
)

from ...core.errors import InputError
from ...core.i18n import tr


@dataclass(frozen=True)
class Arguments:
    """The ``values`` that QGIS passed to ``algorithm``, by parameter name, and their Processing ``context``."""

    algorithm: QgsProcessingAlgorithm
    values: dict[str, Any]
    context: QgsProcessingContext

    def get_raw_value(self, name: str) -> Any:
        """Return the value of the parameter ``name`` without QGIS's wrapper objects; None if it is empty."""
        value = self.values.get(name)
        if isinstance(value, QgsProcessingFeatureSourceDefinition):
            value = value.source
        elif isinstance(value, QgsProcessingOutputLayerDefinition):
            value = value.sink
        if isinstance(value, QgsProperty):
            value = value.value(self.context.expressionContext())[0]
        if isinstance(value, str | Path):
            return str(value) or None
        return None if value is None or QgsVariantUtils.isNull(value) else value

    @property
    def is_in_model(self) -> bool:
        """Whether the algorithm runs as a step of a model."""
        return self.context.expressionContext().indexOfScope("algorithm_inputs") >= 0

    def get_model_values(self) -> dict[str, Any]:
        """Return the inputs and earlier results of the enclosing model, by name; {} outside a model."""
        expression_context = self.context.expressionContext()
        scopes = [scope for scope in expression_context.scopes() if scope.name() == "algorithm_inputs"]
        return {name: scope.variable(name) for scope in scopes for name in scope.variableNames()}

    def check_parameter_names(self) -> None:
        """Raise an ``InputError`` for an unknown parameter name, which QGIS would silently ignore."""
        names = [definition.name() for definition in self.algorithm.parameterDefinitions()]
        unknown_names = set(self.values) - set(names)
        if not unknown_names:
            return
        unknown_name = min(unknown_names)
        if close_matches := difflib.get_close_matches(unknown_name.upper(), names, 1):
            hint = tr("Did you mean {meant}?", meant=close_matches[0])
        else:
            hint = tr("Its parameters are {names}.", names=", ".join(names))
        raise InputError(
            tr(
                "{title} has no parameter {unknown}. {advice}",
                title=self.algorithm.displayName(),
                unknown=unknown_name,
                advice=hint,
            )
        )

    def check_fires_differ_from_assets(self) -> None:
        """Raise an ``InputError`` if the fires and the assets are one layer, as they initially are in a dialog."""
        for assets_name, fires_name in product(("INPUT", "ASSETS", "BRANCHES"), ("HISTORY", "FIRES", "ACTIVE")):
            if self.get_raw_value(assets_name) is not None and self.values[assets_name] == self.values.get(fires_name):
                raise InputError(
                    tr(
                        "{fires} is the same layer as {assets}. Choose the layer that holds the fires.",
                        fires=f"{self.algorithm.parameterDefinition(fires_name).description()} ({fires_name})",
                        assets=f"{self.algorithm.parameterDefinition(assets_name).description()} ({assets_name})",
                    )
                )

    def describe_open_failure(self, name: str, expected: str) -> str:
        """Return why the source of the parameter ``name`` did not open as ``expected``, such as "a raster"."""
        source = str(self.get_raw_value(name)).partition("|")[0]
        if re.search(r"=|://", source):  # a URL or connection string may contain a password
            return tr("the source could not be opened as {expected}. Check it in QGIS.", expected=expected)
        if Path(source).exists():
            return tr(
                "'{given}' could not be opened as {expected}. Check that it is one, and that it is complete.",
                given=source,
                expected=expected,
            )
        return tr("there is no file or layer '{given}'. Check the path.", given=source)
