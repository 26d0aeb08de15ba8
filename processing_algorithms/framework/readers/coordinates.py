"""Geometry for a table that has none, from its coordinate columns."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

import numpy as np
import shapely
from qgis.core import Qgis, QgsCoordinateReferenceSystem

from ....core.arrays import FloatArray
from ....core.errors import InputError
from ....core.i18n import tr
from ....core.tabular.numbers import AMBIGUOUS_MARK
from ..column import Column
from ..column_lookups import normalize_name
from ..table import StoredGeometry, Table
from ..wkb import encode_points

_X_WORDS = ("longitude", "lon", "lng", "long", "longitud")
_Y_WORDS = ("latitude", "lat", "latitud")
_PROJECTED_NAME_PAIRS = (
    ("x", "y"),
    ("easting", "northing"),
    ("pointx", "pointy"),
    ("xcoord", "ycoord"),
    ("coordx", "coordy"),
    ("coordenadax", "coordenaday"),
    ("utmx", "utmy"),
    ("xutm", "yutm"),
    ("este", "norte"),
    ("leste", "norte"),
)
WKT_COLUMN = "wkt"
WKT_PART_PREFIX = "wkt_part_"  # followed by 2, 3 and so on, where the text exceeds a spreadsheet cell
_WKT_NAMES = (WKT_COLUMN, "geometry", "geom", "thegeom", "wktgeom", "geometria", "geometría")


def _split_words(name: str) -> set[str]:
    """Return the lower-case words of the header ``name``, split at punctuation and at changes of case."""
    return {word.casefold() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)}


def is_wkt_part(name: str) -> bool:
    """Return whether the column ``name`` continues the text of the WKT column."""
    return name.startswith(WKT_PART_PREFIX) and name.removeprefix(WKT_PART_PREFIX).isdigit()


def is_coordinate_name(name: str) -> bool:
    """Return whether a column called ``name`` could hold coordinates or WKT."""
    known_names = (*_X_WORDS, *_Y_WORDS, *_WKT_NAMES, *chain.from_iterable(_PROJECTED_NAME_PAIRS))
    return normalize_name(name) in known_names or is_wkt_part(name) or bool(_split_words(name) & {*_X_WORDS, *_Y_WORDS})


def add_geometry_from_columns(table: Table, parameter_name: str, x_name: str, y_name: str) -> Table:
    """Return ``table`` with geometry from its columns and an undefined CRS; unchanged if it has no such columns.

    The named columns take precedence, then a WKT column, then coordinate columns that are recognized by name.

    :param parameter_name: the layer parameter's name, for error messages.
    :param x_name: the longitude or x column, or "" to infer it.
    :param y_name: the latitude or y column, or "" to infer it.
    """
    if bool(x_name) != bool(y_name):
        raise InputError(
            tr(
                "{title}: name both coordinate columns, {parameter}_X and {parameter}_Y, or neither.",
                title=table.title,
                parameter=parameter_name,
            )
        )
    wkt_column = None if x_name else table.find_column(*_WKT_NAMES)
    if wkt_column and (geometry := _parse_wkt_column(wkt_column, table)):
        return replace(table, stored_geometry=geometry)
    pair = (
        (table.get_column(x_name), table.get_column(y_name))
        if x_name
        else _infer_coordinate_columns(table, parameter_name)
    )
    if pair is None:
        return table
    table.lookups.used_names.update(column.name for column in pair)
    if not x_name:
        table.lookups.notes[tr("coordinates are read from '{x}' and '{y}'.", x=pair[0].name, y=pair[1].name)] = None
    numbers = {column.name: _parse_coordinates(column) for column in pair}
    table = table.convert_numeric_text(numbers)
    wkb = encode_points(np.column_stack([numbers[column.name] for column in pair]))
    return replace(table, stored_geometry=StoredGeometry(wkb, Qgis.WkbType.Point, QgsCoordinateReferenceSystem()))


def _parse_coordinates(column: Column) -> FloatArray:
    """Return the numbers in ``column``. In a coordinate such as 38.125 or 38,125, the mark separates no thousands."""
    if column.decimal_mark != AMBIGUOUS_MARK:
        return column.to_numbers()
    return replace(column, decimal_mark="," if "," in "".join(column.to_texts()) else ".").to_numbers()


def _parse_wkt_column(column: Column, table: Table) -> StoredGeometry | None:
    """Return the geometry in the WKT ``column`` of ``table`` and its continuations; None if no cell is valid WKT."""
    texts = np.array(column.to_texts(), dtype=object)
    for part in table.columns:
        if is_wkt_part(part.name):
            texts += np.array(part.to_texts(), dtype=object)
    geometry = shapely.from_wkt(texts, on_invalid="ignore")
    if shapely.is_missing(geometry).all():
        return None
    wkb = shapely.to_wkb(geometry, flavor="iso")
    return StoredGeometry(wkb, Qgis.WkbType.Unknown, QgsCoordinateReferenceSystem())


def _infer_coordinate_columns(table: Table, parameter_name: str) -> tuple[Column, Column] | None:
    """Return the longitude and latitude columns of ``table``, else its projected x and y columns, else None."""
    x_columns = _find_candidate_columns(table, _X_WORDS)
    y_columns = _find_candidate_columns(table, _Y_WORDS)
    if x_columns and y_columns:
        if not (_have_equal_coordinates(x_columns) and _have_equal_coordinates(y_columns)):
            raise InputError(
                tr(
                    "{title} has several coordinate columns ({names}). Name the right ones in the advanced "
                    "parameters {parameter}_X and {parameter}_Y.",
                    title=table.title,
                    names=", ".join(column.name for column in x_columns + y_columns),
                    parameter=parameter_name,
                )
            )
        return x_columns[0], y_columns[0]
    for x_name, y_name in _PROJECTED_NAME_PAIRS:
        x_column = table.find_column(x_name)
        y_column = table.find_column(y_name)
        if x_column and y_column:
            return x_column, y_column
    return None


def _have_equal_coordinates(columns: list[Column]) -> bool:
    first, *others = columns
    return all(np.array_equal(_parse_coordinates(first), _parse_coordinates(other), equal_nan=True) for other in others)


def _find_candidate_columns(table: Table, words: tuple[str, ...]) -> list[Column]:
    """Return the columns of ``table`` that may hold the coordinate that ``words`` name.

    In order of preference: numeric columns named by one of ``words``, numeric columns whose name contains one, and
    non-numeric columns named by one.
    """

    def filter_numeric(columns: Iterable[Column]) -> list[Column]:
        return [
            column
            for column in columns
            if not len(table) or column.is_numeric_text or np.isfinite(_parse_coordinates(column)).any()
        ]

    exact_matches = [column for column in table.columns if normalize_name(column.name) in words]
    partial_matches = (column for column in table.columns if _split_words(column.name) & set(words))
    return filter_numeric(exact_matches) or filter_numeric(partial_matches) or exact_matches
