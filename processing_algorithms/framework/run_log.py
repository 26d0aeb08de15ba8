"""The messages of a run. Each is sent to the Processing log immediately, and retained for the report."""

from dataclasses import dataclass, field, replace

import numpy as np
from qgis.core import QgsProcessingFeedback

from ...core.arrays import BoolArray
from ...core.errors import InputError
from ...core.i18n import tr
from ...core.redaction import redact_source
from .column_lookups import ColumnLookups
from .model_binding import ModelBinding
from .table import Table

_MAX_LOGGED_IDS = 10


def create_unused_override_error(parameter_name: str, expected_name: str) -> InputError:
    """Return the error for an ``expected_name`` in the parameter ``parameter_name`` that no lookup asked for."""
    return InputError(
        tr(
            "{parameter} assigns a column to '{name}', but this run reads no column of that name.",
            parameter=parameter_name,
            name=expected_name,
        )
    )


@dataclass(frozen=True)
class ExcludedRows:
    """The rows of one table that a run excluded for one reason.

    :param table_title: the table's title.
    :param reason: the translated reason.
    :param id_label: the translated noun for an id: "feature" or "row".
    :param ids: the feature ids or row numbers.
    """

    table_title: str
    reason: str
    id_label: str
    ids: list[int]


@dataclass(frozen=True)
class LogEntries:
    """The entries of a ``RunLog``, without its feedback object, so that they can outlive the run."""

    inputs: list[tuple[str, str]]
    notes: list[str]
    warnings: list[str]
    exclusions: list[ExcludedRows]


@dataclass
class RunLog:
    """The log of one run.

    :param feedback: the Processing log.
    :param inputs: the title and description of each input.
    :param notes: the informational messages.
    :param warnings: the warnings.
    :param exclusions: the excluded rows.
    :param column_lookups: the title and lookup record of each table whose lookups have not been logged yet.
    :param model_binding: maps parameter names in messages to those of the enclosing bundled model.
    :param given_overrides: the ``_COLUMNS`` parameter and expected name of each column override.
    :param used_overrides: those of ``given_overrides`` that a lookup has used.
    """

    feedback: QgsProcessingFeedback
    inputs: list[tuple[str, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    exclusions: list[ExcludedRows] = field(default_factory=list)
    column_lookups: list[tuple[str, ColumnLookups]] = field(default_factory=list)
    model_binding: ModelBinding = field(default_factory=ModelBinding)
    given_overrides: set[tuple[str, str]] = field(default_factory=set)
    used_overrides: set[tuple[str, str]] = field(default_factory=set)

    def record_input(self, title: str, description: str) -> None:
        """Log the input named ``title`` with its ``description``, such as its row count and CRS."""
        self.inputs.append((title, description))
        self.feedback.pushInfo(redact_source(f"{title}: {description}."))

    def add_note(self, message: str) -> None:
        """Log the informational ``message``."""
        message = self.model_binding.rename_parameters(message)
        self.notes.append(message)
        self.feedback.pushInfo(redact_source(message))

    def add_warning(self, message: str) -> None:
        """Log ``message`` as a warning, unless it has been logged already."""
        message = self.model_binding.rename_parameters(message)
        if message in self.warnings:
            return
        self.warnings.append(message)
        self.feedback.pushWarning(redact_source(message))

    def log_column_lookups(self) -> None:
        """Log the inferred columns and the unused similar columns. Call it after the last lookup."""
        for title, lookups in self.column_lookups:
            for message in lookups.iter_notes():
                self.add_note(f"{title}: {message}")
            for message in lookups.iter_warnings():
                self.add_warning(f"{title}: {message}")
            unknown_names = lookups.get_unknown_overrides()
            if unknown_names and lookups.parameter_name not in self.model_binding.shared_names:
                raise create_unused_override_error(lookups.parameter_name, unknown_names[0])
            input_name = self.model_binding.aliases.get(lookups.parameter_name, lookups.parameter_name)
            self.given_overrides.update((input_name, name) for name in lookups.overrides)
            self.used_overrides.update((input_name, name) for name in lookups.overrides if name not in unknown_names)
        self.column_lookups.clear()

    def exclude_rows(self, table: Table, rows: BoolArray, reason: str) -> None:
        """Log that the rows of ``table`` in the mask ``rows`` are excluded for the translated ``reason``."""
        ids = table.ids[np.flatnonzero(rows)].tolist()
        if not ids:
            return
        self.exclusions.append(ExcludedRows(table.title, reason, table.id_label, ids))
        id_list = ", ".join(map(str, ids[:_MAX_LOGGED_IDS]))
        if len(ids) > _MAX_LOGGED_IDS:
            id_list += tr(" and more")
        self.feedback.pushWarning(
            tr(
                "{title}: {count:,} set aside, {reason}: {id_word} {listed}.",
                title=redact_source(table.title),
                count=len(ids),
                reason=reason,
                id_word=table.id_label,
                listed=id_list,
            )
        )

    def remove_exclusions(self, table: Table) -> None:
        """Remove the rows of ``table`` from ``exclusions``, because the run uses them after all."""
        used_ids = set(table.ids.tolist())
        exclusions = [
            replace(rows, ids=[row_id for row_id in rows.ids if row_id not in used_ids])
            if rows.table_title == table.title
            else rows
            for rows in self.exclusions
        ]
        self.exclusions = [rows for rows in exclusions if rows.ids]

    @property
    def entries(self) -> LogEntries:
        """The inputs, notes, warnings and excluded rows."""
        return LogEntries(self.inputs, self.notes, self.warnings, self.exclusions)

    @property
    def excluded_row_count(self) -> int:
        """The number of excluded rows, summed over tables and reasons."""
        return sum(len(exclusion.ids) for exclusion in self.exclusions)
