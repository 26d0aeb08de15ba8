"""Base classes of parameter declarations. One declaration is shared by all algorithms that take it."""

from dataclasses import KW_ONLY, dataclass

from qgis.core import (
    Qgis,
    QgsProcessingParameterDefinition,
)

from ....core.errors import InputError
from ....core.i18n import tr
from ..arguments import Arguments

type ParameterDefinition = QgsProcessingParameterDefinition


@dataclass(frozen=True)
class Parameter:
    """The declaration of a Processing parameter.

    :param name: the parameter's id, such as ``INPUT``.
    :param label: its translated label.
    :param help: its translated help text.
    :param optional: whether it may be left empty.
    :param advanced: whether the dialog lists it under the advanced parameters.
    """

    name: str
    label: str
    help: str
    _: KW_ONLY
    optional: bool = False
    advanced: bool = False

    def create_definition(self) -> ParameterDefinition:
        """Return the QGIS definition, without help text and flags. Subclasses implement it."""
        raise NotImplementedError

    def get_companions(self) -> tuple["Parameter", ...]:
        """Return the parameters that an algorithm declares automatically along with this one."""
        return ()

    def build_definition(self) -> ParameterDefinition:
        """Return the QGIS definition, with its help text and flags."""
        definition = self.create_definition()
        definition.setHelp(self.help)
        if self.optional:
            definition.setFlags(definition.flags() | Qgis.ProcessingParameterFlag.Optional)
        if self.advanced:
            definition.setFlags(definition.flags() | Qgis.ProcessingParameterFlag.Advanced)
        return definition

    def check_value(self, arguments: Arguments) -> None:
        """Raise an ``InputError`` if the parameter's value in ``arguments`` is missing or invalid."""
        if not self.optional and arguments.get_raw_value(self.name) is None:
            raise InputError(tr("{label} ({name}) is required.", label=self.label, name=self.name))


@dataclass(frozen=True)
class ValueParameter[Value](Parameter):
    """A parameter with a plain value, read as ``run[PARAMETER]``. An invalid value never falls back to the default."""

    def parse_value(self, arguments: Arguments) -> Value:
        """Return the parameter's value in ``arguments``, or raise an ``InputError`` if it is invalid."""
        raise NotImplementedError

    def format_value(self, value: Value) -> object:
        """Return ``value`` as a report displays it."""
        return value

    def check_value(self, arguments: Arguments) -> None:
        self.parse_value(arguments)

    def create_value_error(self, actual: object, expected: str) -> InputError:
        """Return the error for the invalid value ``actual``; ``expected`` describes the valid values."""
        return InputError(
            tr(
                "{label} ({name}) must be {expected}, not '{given}'.",
                label=self.label,
                name=self.name,
                expected=expected,
                given=actual,
            )
        )
