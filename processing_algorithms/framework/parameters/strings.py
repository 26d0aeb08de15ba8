"""Parameters that hold text or field names."""

from dataclasses import dataclass

from qgis.core import (
    QgsProcessingParameterField,
    QgsProcessingParameterString,
)

from ....core.errors import InputError
from ....core.i18n import tr
from ..arguments import Arguments
from .parameter import Parameter, ParameterDefinition, ValueParameter


@dataclass(frozen=True)
class StringParameter(ValueParameter[str]):
    """A string without surrounding whitespace; "" if the parameter is optional and empty."""

    default: str = ""

    def create_definition(self) -> ParameterDefinition:
        return QgsProcessingParameterString(self.name, self.label, self.default or None)

    def parse_value(self, arguments: Arguments) -> str:
        if not self.default:
            Parameter.check_value(self, arguments)
        return str(arguments.get_raw_value(self.name) or self.default).strip()


@dataclass(frozen=True)
class FieldParameter(StringParameter):
    """The name of a field of the layer parameter ``parent_name``.

    Any field type is accepted, because the columns of a CSV file are all text until they are read.
    """

    parent_name: str = "INPUT"

    def create_definition(self) -> ParameterDefinition:
        return QgsProcessingParameterField(self.name, self.label, self.default or None, self.parent_name)


@dataclass(frozen=True)
class MultipleFieldsParameter(ValueParameter[list[str]]):
    """The names of several fields of the layer parameter ``parent_name``, as a list or separated by semicolons."""

    parent_name: str = "INPUT"

    def create_definition(self) -> ParameterDefinition:
        return QgsProcessingParameterField(self.name, self.label, None, self.parent_name, allowMultiple=True)

    def parse_value(self, arguments: Arguments) -> list[str]:
        raw_value = arguments.get_raw_value(self.name) or []
        items = raw_value.split(";") if isinstance(raw_value, str) else raw_value
        names = [name.strip() for name in items if name.strip()]
        if not names and not self.optional:
            raise InputError(tr("{label} ({name}) is required.", label=self.label, name=self.name))
        return names
