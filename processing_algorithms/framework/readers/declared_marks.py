"""The decimal mark of numbers that are copied as text. The field's comment declares it to later steps."""

from collections.abc import Iterable
from dataclasses import replace

from qgis.core import QgsField, QgsVectorLayer

from ....core.tabular.numbers import AMBIGUOUS_MARK, has_thousands_points, infer_decimal_mark, is_ambiguous_number
from ..column import Column
from ..fields import TEXT
from .column_types import infer_type
from .headers import SAMPLE_ROW_COUNT

# A stored format, version 1.
_MARK_COMMENTS = {".": "gridrisk:1 decimal_mark=point", ",": "gridrisk:1 decimal_mark=comma"}
_MARKS_BY_COMMENT = {comment: mark for mark, comment in _MARK_COMMENTS.items()}
_PROPERTY_PREFIX = "gridrisk/field_comment/"


def declare_decimal_mark(column: Column) -> Column:
    """Return ``column`` of a text table, with its decimal mark in the field's comment if it holds numbers as text."""
    if column.field.type() != TEXT:
        return column
    sample_cells = replace(column, values=column.values[:SAMPLE_ROW_COUNT]).to_texts()
    if not (column.is_numeric_text or any(map(is_ambiguous_number, sample_cells))):
        return column
    mark = infer_decimal_mark(sample_cells) or column.decimal_mark
    if mark is None and column.is_numeric_text and not has_thousands_points(column.to_texts()):
        mark = "."
    if mark not in _MARK_COMMENTS:
        return column
    field = QgsField(column.field)
    field.setComment(_MARK_COMMENTS[mark])
    return replace(column, field=field)


def store_declared_marks(layer: QgsVectorLayer, columns: Iterable[Column]) -> None:
    """Store the declared marks of ``columns`` in custom properties of a memory ``layer``, which has no comments."""
    for column in columns:
        if column.field.comment() in _MARKS_BY_COMMENT:
            layer.setCustomProperty(_PROPERTY_PREFIX + column.name, column.field.comment())


def apply_declared_mark(column: Column, layer: QgsVectorLayer, requested_mark: str | None) -> Column:
    """Return ``column`` of a typed ``layer`` with ``requested_mark``, else the declared mark, else an ambiguous one."""
    if column.field.type() != TEXT:
        return column
    if comment := layer.customProperty(_PROPERTY_PREFIX + column.name):
        column = replace(column, field=QgsField(column.field))
        column.field.setComment(comment)
    declared_mark = _MARKS_BY_COMMENT.get(column.field.comment())
    column = replace(column, decimal_mark=requested_mark or declared_mark or AMBIGUOUS_MARK)
    return replace(column, is_numeric_text=infer_type(column).is_numeric) if declared_mark else column
