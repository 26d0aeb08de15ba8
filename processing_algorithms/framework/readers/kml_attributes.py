"""The attributes of a KML file. A GDAL built without libkml reads only each placemark's name and description."""

from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from qgis.core import QgsField

from ....core.errors import InputError
from ....core.i18n import tr
from ..column import Column
from ..fields import REAL, TEXT
from ..table import Table

_NUMERIC_TYPES = {"int", "uint", "short", "ushort", "float", "double"}


def add_extended_data(table: Table, path: Path, layer_name: str | None, feature_count: int) -> Table:
    """Return ``table`` with a column for each ExtendedData attribute of its placemarks.

    :param table: rows from GDAL's KML driver, whose ids count the placemarks that have a geometry, from 0.
    :param path: the KML file.
    :param layer_name: the name of the KML folder, or None for the first that has such placemarks.
    :param feature_count: the number of features that the driver finds in that folder, before any filter.
    """
    root = ElementTree.parse(path).getroot()
    rows = [_read_attributes(placemark) for placemark in _find_placemarks(root, layer_name)]
    names = [name for name in dict.fromkeys(name for row in rows for name in row) if name not in table.column_names]
    if names and len(rows) != feature_count:
        raise InputError(
            tr("{title}: this build of GDAL cannot read its attributes. Use a GeoPackage.", title=table.title)
        )
    fields = root.iterfind(".//{*}SimpleField")
    numeric_names = {field.get("name") for field in fields if field.get("type") in _NUMERIC_TYPES}
    columns = []
    for name in names:
        cells = np.array([rows[feature_id].get(name) for feature_id in table.ids], dtype=object)
        column = Column(QgsField(name, TEXT), cells, decimal_mark=".")
        columns.append(Column(QgsField(name, REAL), column.to_numbers()) if name in numeric_names else column)
    return replace(table, columns=(*table.columns, *columns))


def _find_placemarks(root: ElementTree.Element, layer_name: str | None) -> list[ElementTree.Element]:
    for container in root.iter():
        placemarks = container.iterfind("{*}Placemark")
        located = [placemark for placemark in placemarks if placemark.find(".//{*}coordinates") is not None]
        if located and layer_name in (None, container.findtext("{*}name")):
            return located
    return []


def _read_attributes(placemark: ElementTree.Element) -> dict[str, str | None]:
    typed = {data.get("name", ""): data.text for data in placemark.iterfind(".//{*}SimpleData")}
    untyped = {data.get("name", ""): data.findtext("{*}value") for data in placemark.iterfind(".//{*}Data")}
    return typed | untyped
