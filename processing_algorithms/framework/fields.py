"""The fields that an algorithm adds to a table, and how they are merged with the user's fields."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from qgis.core import QgsField
from qgis.PyQt.QtCore import QMetaType

from ...core.arrays import AnyArray, FloatArray, ObjectArray, mask_with_none
from ...core.i18n import is_same_text, tr
from ...core.units import SECONDS_PER_HOUR
from .column import Column
from .table import Table, create_unique_name

REAL = QMetaType.Type.Double
INTEGER = QMetaType.Type.LongLong
TEXT = QMetaType.Type.QString
DATETIME = QMetaType.Type.QDateTime

_MS_PER_SECOND = 1000


class FieldSchema:
    """The fields that one algorithm writes, declared as ``name=(type, alias)``.

    They are always written together, so a layer that has all of them got them from the plugin, even if its format
    stores no aliases.
    """

    def __init__(self, **definitions: tuple[QMetaType.Type, str]) -> None:
        self.definitions = definitions

    def __call__(self, **values: AnyArray) -> "FieldValues":
        """Return the fields bound to ``values``, which holds one array of shape (row_count,) per field name.

        NaN and None are written as NULL, also in an integer field. The values of a ``DATETIME`` field are ISO text.
        """
        return FieldValues(self, {name: np.asarray(values[name]) for name in self.definitions})

    def create_null_values(self, row_count: int) -> "FieldValues":
        """Return ``row_count`` NULL values for each field."""
        return self(**dict.fromkeys(self.definitions, np.full(row_count, np.nan)))

    def create_removal(self) -> "FieldValues":
        """Return field values that add no field, and remove those that an earlier run wrote."""
        return FieldValues(self, {})

    def is_present_in(self, table: Table) -> bool:
        """Return whether ``table`` has all the fields. A single field is no evidence, and gives False."""
        return len(self.definitions) > 1 and set(self.definitions) <= set(table.column_names)

    def find_plugin_fields(self, table: Table) -> set[str]:
        """Return the names of the fields of ``table`` that the plugin wrote: all are present, or the alias matches."""
        if self.is_present_in(table):
            return set(self.definitions)
        candidates = (column for column in table.columns if column.name in self.definitions)
        return {
            column.name for column in candidates if is_same_text(column.field.alias(), self.definitions[column.name][1])
        }


@dataclass(frozen=True)
class FieldValues:
    """The ``values`` of ``schema``, by field name. If ``values`` is empty, the fields are to be removed."""

    schema: FieldSchema
    values: dict[str, AnyArray]

    def to_columns(self) -> list[Column]:
        """Return one column per field, with its alias."""
        columns = []
        for name, values in self.values.items():
            field_type, alias = self.schema.definitions[name]
            field = QgsField(name, field_type)
            field.setAlias(alias)
            columns.append(Column(field, values))
        return columns


def format_utc_times(time_s: FloatArray) -> ObjectArray:
    """Return the Unix times ``time_s`` as ISO 8601 text in UTC, for a ``DATETIME`` field; None for NaN.

    >>> format_utc_times(np.array([1601242200.25, np.nan])).tolist()
    ['2020-09-27T21:30:00.250Z', None]
    """
    # Hours and offsets within the hour repeat, so each distinct value is formatted only once.
    time_ms = np.round(np.nan_to_num(time_s) * _MS_PER_SECOND).astype(np.int64)
    hours, offsets_ms = np.divmod(time_ms, SECONDS_PER_HOUR * _MS_PER_SECOND)
    hours, hour_indices = np.unique(hours, return_inverse=True)
    offsets_ms, offset_indices = np.unique(offsets_ms, return_inverse=True)
    prefixes = np.datetime_as_string(hours.astype("M8[h]")).astype(object)
    offset_texts = np.datetime_as_string(offsets_ms.astype("M8[ms]"), timezone="UTC").tolist()
    suffixes = np.array([text[-len(":MM:SS.mmmZ") :].replace(".000", "") for text in offset_texts], object)
    return mask_with_none(np.isnan(time_s), prefixes[hour_indices] + suffixes[offset_indices])


def add_fields(table: Table, additions: tuple[FieldValues, ...], warn: Callable[[str], None]) -> Table:
    """Return ``table`` with the fields of ``additions`` appended.

    Fields from an earlier run are replaced. A user's field with a conflicting name is renamed.

    :param warn: receives a message for each renamed field.
    """
    replaced_names = {name for addition in additions for name in addition.schema.find_plugin_fields(table)}
    new_columns = [column for addition in additions for column in addition.to_columns()]
    reserved_names = [column.name for column in new_columns]
    for addition in additions:
        # An incomplete set of fields to be removed may hold a stale factor, so it is renamed and no longer read.
        if not addition.values and len(set(addition.schema.definitions) & set(table.column_names)) > 1:
            reserved_names += addition.schema.definitions
    retained_columns = []
    for column in table.columns:
        if column.name in replaced_names:
            continue
        if create_unique_name(column.name, reserved_names) != column.name:
            name = create_unique_name(column.name, reserved_names + table.column_names)
            warn(
                tr(
                    "{title}: your field '{name}' is kept as '{new_name}', as its name is taken.",
                    title=table.title,
                    name=column.name,
                    new_name=name,
                )
            )
            column = column.copy_with_name(name)
        reserved_names.append(column.name)
        retained_columns.append(column)
    return replace(table, columns=(*retained_columns, *new_columns))
