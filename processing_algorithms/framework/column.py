"""One attribute column of a table: its field and its values."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Self

import numpy as np
from qgis.core import QgsField
from qgis.PyQt.QtCore import QMetaType

from ...core.arrays import AnyArray, FloatArray
from ...core.tabular.numbers import NUMBER_FORMATS, parse_numbers
from ...core.tabular.timestamps import (
    restore_serial_number,
)


@dataclass(frozen=True)
class Column:
    """A ``field`` and its ``values``, with what is needed to parse or reproduce the cells of its source."""

    field: QgsField
    values: AnyArray  # NULL is NaN among floats and None among objects; dates and times are ISO text
    decimal_mark: str | None = None  # of the text file that it came from
    number_format: str | None = None  # the key in NUMBER_FORMATS that reproduces the cells of that file
    is_numeric_text: bool = False  # all cells are numbers, but stay text to preserve digits such as those of 12.10
    serial_epoch: datetime | None = None  # day 0 of the Excel workbook that it came from

    @property
    def is_numeric(self) -> bool:
        """Whether every cell is a number or NULL, whatever the field's type."""
        return self.is_numeric_text or self.field.isNumeric()

    @property
    def name(self) -> str:
        """The field's name."""
        return self.field.name()

    def copy_with_name(self, name: str) -> Self:
        """Return a copy of the column whose field is called ``name``."""
        field = QgsField(self.field)
        field.setName(name)
        return replace(self, field=field)

    def to_texts(self) -> list[str]:
        """Return each cell as text; "" for NULL.

        A Boolean becomes 1 or 0, because QGIS types any CSV column of those digits as Boolean.
        """
        field_type = self.field.type()
        if field_type == QMetaType.Type.QDateTime:
            return [text or "" for text in self.values.tolist()]
        is_integer_as_float = self.values.dtype.kind == "f" and field_type == QMetaType.Type.LongLong
        format_value: Callable[[Any], str]
        if field_type == QMetaType.Type.Bool or is_integer_as_float:
            format_value = "{:.0f}".format
        else:
            format_value = NUMBER_FORMATS.get(self.number_format or "", str)
        cells = self.values.tolist()
        if format_value is str and set(map(type, cells)) == {str}:
            return cells
        return ["" if value is None or value != value else format_value(value) for value in cells]

    def restore_source_text(self) -> "Column":
        """Return a real column that came from a text file as text, with its original digits; any other as it is."""
        if self.number_format is None or self.field.type() != QMetaType.Type.Double:
            return self
        cells = np.array([text or None for text in self.to_texts()], object)
        return Column(QgsField(self.name, QMetaType.Type.QString), cells)

    def to_numbers(self) -> FloatArray:
        """Return each cell as a float; NaN for any that is not a finite number."""
        if self.values.dtype == object and not self.field.isNumeric():
            cells = self.to_texts()
            if self.serial_epoch:
                cells = [restore_serial_number(cell, self.serial_epoch) for cell in cells]
            return parse_numbers(cells, self.decimal_mark)
        numbers = self.values.astype(float)
        return np.where(np.isinf(numbers), np.nan, numbers)
