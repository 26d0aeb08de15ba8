"""A field parameter with a default that is detected from the column names."""

from dataclasses import KW_ONLY, dataclass

from ....core.errors import InputError
from ....core.i18n import tr
from ..run_context import RunContext
from ..table import Table
from .parameter import ParameterDefinition
from .strings import FieldParameter


@dataclass(frozen=True)
class AutoDetectedFieldParameter(FieldParameter):
    """A field parameter that, if empty, selects a column by its name.

    :param known_names: the documented name and its synonyms. Synonyms with different values raise an error.
    :param fallback_names: related quantities, in order of priority, for a table with none of ``known_names``.
    """

    _: KW_ONLY
    known_names: tuple[str, ...]
    fallback_names: tuple[str, ...] = ()
    optional: bool = True

    def build_definition(self) -> ParameterDefinition:
        definition = super().build_definition()
        definition.setHelp(
            tr(
                "{help} Left empty, a field such as '{usual}' is found by its name.",
                help=self.help,
                usual=self.known_names[0],
            )
        )
        return definition

    def get_candidate_names(self, run: RunContext) -> tuple[str, ...]:
        """Return the names of the columns that this parameter can select in ``run``."""
        return (run[self],) if run[self] else (*self.known_names, *self.fallback_names)

    def find_column_name(self, run: RunContext, table: Table) -> str:
        """Return the name of the column of ``table`` that is set in ``run`` or detected, or "" if there is none."""
        if run[self]:
            return table.get_column(run[self]).name
        names = self.known_names
        if not table.find_column(*names) and (fallback_column := table.find_column(*self.fallback_names)):
            names = (fallback_column.name,)
        column = table.infer_column(*names, parameter_name=self.name)
        return column.name if column else ""

    def require_column_name(self, run: RunContext, table: Table) -> str:
        """Return ``find_column_name(run, table)``, or raise an ``InputError`` if there is no such column."""
        if name := self.find_column_name(run, table):
            return name
        raise InputError(
            tr(
                "{title} has no field such as '{usual}'. Choose the {label} ({name}).",
                title=table.title,
                usual=self.known_names[0],
                label=self.label,
                name=self.name,
            )
        )
