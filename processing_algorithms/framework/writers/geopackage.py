"""Writes a ``Table`` as a GeoPackage. Every vector output is staged as one, so values are encoded only here.

QGIS creates the schema, and the rows are inserted through SQLite, which is faster than a feature sink.
"""

import re
import sqlite3
import struct
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from uuid import uuid4

import numpy as np
from osgeo import gdal, ogr
from qgis.core import Qgis, QgsCoordinateReferenceSystem, QgsCoordinateTransformContext, QgsFields, QgsVectorFileWriter
from qgis.PyQt.QtCore import QMetaType

from ....core.arrays import IntArray, ObjectArray
from ....core.i18n import tr
from ....core.progress import Progress
from ..fields import INTEGER
from ..table import Table, create_unique_name
from ..wkb import compute_wkb_bounds
from .spatial_index import pack_rtree
from .sqlite_tables import quote_identifier

_VALUES_PER_STATEMENT = 900
_ROW_BATCH_SIZE = 20_000
_INTEGER_TYPES = (QMetaType.Type.Int, INTEGER)
_STYLE_NAME = "gridrisk"
_STYLE_TEXT_COLUMNS = (
    "f_table_catalog",
    "f_table_schema",
    "f_table_name",
    "f_geometry_column",
    "styleName",
    "styleQML",
)
_UNUSED_STYLE_COLUMNS = ("styleSLD", "description", "owner", "ui")


@dataclass(frozen=True)
class StagedLayer:
    """A layer in a staged GeoPackage.

    :param path: the staged file.
    :param layer_name: the layer's name in it, and in the destination.
    :param qml: the default style to store with the layer, or None.
    """

    path: Path
    layer_name: str
    qml: str | None = None


def write_geopackage(
    table: Table, staged: StagedLayer, key_name: str, progress: Progress, with_spatial_index: bool = False
) -> None:
    """Write ``table`` to the new file of ``staged``.

    :param key_name: the primary key: a column of ``table``, or a new column that numbers the rows from 1.
    :param progress: reports and cancels the insert.
    :param with_spatial_index: whether to build the R-tree.
    """
    columns = [column for column in table.columns if column.name != key_name]
    keys = (
        table.get_column(key_name).values.astype(np.int64)
        if key_name in table.column_names
        else np.arange(1, len(table) + 1)
    )
    geometry_name = create_unique_name("geom", table.column_names)
    wkb = table.stored_geometry.wkb if table.stored_geometry else None
    options = [f"FID={key_name}", f"GEOMETRY_NAME={geometry_name}", f"SPATIAL_INDEX={with_spatial_index}"]
    _create_schema(replace(table, columns=tuple(columns)), staged, options)
    names = [key_name, *(column.name for column in columns)]
    if table.stored_geometry:
        names.append(geometry_name)
    arrays = [keys, *(column.values for column in columns)]
    with closing(sqlite3.connect(staged.path)) as database, database:
        database.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF")  # the file is only staged
        (srs_id,) = database.execute("SELECT srs_id FROM gpkg_contents").fetchone()
        geometry_header = b"GP" + struct.pack("<BBi", 0, 1, srs_id or 0)
        # The triggers that count and index features would fire for every row, so they are dropped for the insert.
        query = "SELECT name, sql FROM sqlite_master WHERE type = 'trigger' AND tbl_name = ?"
        triggers = database.execute(query, [staged.layer_name]).fetchall()
        for name, _ in triggers:
            database.execute(f"DROP TRIGGER {quote_identifier(name)}")
        for rows in progress.iter_chunks(len(table), _ROW_BATCH_SIZE):
            cells = [array[rows].tolist() for array in arrays]  # SQLite stores NaN as NULL
            if wkb is not None:
                cells.append([geometry and bytearray(geometry_header + geometry) for geometry in wkb[rows].tolist()])
            _insert_rows(database, staged.layer_name, names, cells)
        database.execute("UPDATE gpkg_ogr_contents SET feature_count = ?", [len(table)])
        if with_spatial_index and wkb is not None:
            _fill_index(database, f"rtree_{staged.layer_name}_{geometry_name}", keys, wkb, progress)
        for _, create_statement in triggers:
            database.execute(create_statement)


def _create_schema(table: Table, staged: StagedLayer, layer_options: list[str]) -> None:
    fields = QgsFields()
    for column in table.columns:
        fields.append(column.field)
    options = QgsVectorFileWriter.SaveVectorOptions()
    options.driverName = "GPKG"
    options.layerName = staged.layer_name
    options.layerOptions = layer_options
    crs = table.stored_geometry.crs if table.stored_geometry else QgsCoordinateReferenceSystem()
    wkb_type = table.stored_geometry.wkb_type if table.stored_geometry else Qgis.WkbType.NoGeometry
    file_writer = QgsVectorFileWriter.create(
        str(staged.path), fields, wkb_type, crs, QgsCoordinateTransformContext(), options
    )
    if file_writer.hasError():
        raise OSError(file_writer.errorMessage())


def _fill_index(
    database: sqlite3.Connection, index_name: str, keys: IntArray, wkb: ObjectArray, progress: Progress
) -> None:
    boxes = np.vstack(
        [np.empty((0, 4)), *(compute_wkb_bounds(wkb[rows]) for rows in progress.iter_chunks(len(wkb), _ROW_BATCH_SIZE))]
    )
    has_bounds = np.isfinite(boxes).all(axis=1)
    keys = keys[has_bounds]
    boxes = boxes[has_bounds]
    if not len(keys):
        return
    extent = [*boxes[:, :2].min(axis=0), *boxes[:, 2:].max(axis=0)]
    database.execute("UPDATE gpkg_contents SET min_x = ?, min_y = ?, max_x = ?, max_y = ?", extent)
    (node_bytes,) = database.execute(f"SELECT length(data) FROM {quote_identifier(index_name + '_node')}").fetchone()
    tree = pack_rtree(keys, boxes, node_bytes)
    database.executemany(
        f"INSERT OR REPLACE INTO {quote_identifier(index_name + '_node')} VALUES (?, ?)", enumerate(tree.nodes, 1)
    )
    parents = enumerate(tree.parents.tolist(), 2)
    database.executemany(f"INSERT INTO {quote_identifier(index_name + '_parent')} VALUES (?, ?)", parents)
    for rows in progress.iter_chunks(len(keys), _ROW_BATCH_SIZE):
        _insert_rows(
            database, f"{index_name}_rowid", ["rowid", "nodeno"], [keys[rows].tolist(), tree.leaves[rows].tolist()]
        )


def _insert_rows(database: sqlite3.Connection, table_name: str, names: list[str], columns: list[list[object]]) -> None:
    """Insert ``columns`` with several rows per statement, which is faster than ``executemany``."""
    statement_prefix = f"INSERT INTO {quote_identifier(table_name)} ({', '.join(map(quote_identifier, names))}) VALUES "
    row_placeholders = f"({','.join('?' * len(names))})"
    rows_per_statement = max(_VALUES_PER_STATEMENT // len(names), 1)
    batch_size = rows_per_statement * len(names)
    values = list(chain.from_iterable(zip(*columns, strict=True)))
    for start in range(0, len(values), batch_size):
        batch = values[start : start + batch_size]
        row_count = len(batch) // len(names)
        database.execute(statement_prefix + ",".join([row_placeholders] * row_count), batch)


def choose_primary_key(table: Table) -> str:
    """Return the name of a non-negative, strictly increasing integer fid column of ``table``, else an unused name.

    Any other column would lose or reorder rows as the primary key.
    """
    for column in table.columns:
        is_integer_fid = re.fullmatch(r"fid(_\d+)?", column.name) and column.field.type() in _INTEGER_TYPES
        if is_integer_fid and (np.diff(column.to_numbers(), prepend=-1) > 0).all():
            return column.name
    return create_unique_name("fid", table.column_names)


def _quote_literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def store_default_style(staged: StagedLayer) -> None:
    """Store the style of ``staged`` in its own file, which is to become the output."""
    disable_sync = gdal.config_option("OGR_SQLITE_SYNCHRONOUS", "OFF")  # it is flushed once, just before it is moved
    with disable_sync, gdal.OpenEx(str(staged.path), gdal.OF_VECTOR | gdal.OF_UPDATE) as dataset:
        _save_style(dataset, staged, dataset.GetLayerByName(staged.layer_name).GetGeometryColumn())


def copy_into_container(dataset: gdal.Dataset, staged: StagedLayer) -> None:
    """Add or replace the layer ``staged`` in the open GeoPackage ``dataset``, within the caller's transaction.

    A full disk ends the transaction early, but GDAL still records the new layer's feature count and extent. The layer
    is therefore copied under a temporary name, so that those records cannot apply to the layer that it replaces.
    """
    with gdal.OpenEx(str(staged.path), gdal.OF_VECTOR) as source:
        layer = source.GetLayerByName(staged.layer_name)
        temporary_name = f"incoming_{uuid4().hex}"
        creation_options = [
            f"FID={layer.GetFIDColumn()}",
            f"GEOMETRY_NAME={layer.GetGeometryColumn() or 'geom'}",
            "SPATIAL_INDEX=NO",
        ]
        # With "-gt 0", GDAL starts no transaction of its own.
        options = ["-gt", "0", "-update", "-preserve_fid", "-nln", temporary_name]
        gdal.VectorTranslate(dataset, source, options=options, layerCreationOptions=creation_options)
        if dataset.GetLayerByName(temporary_name).GetFeatureCount() != layer.GetFeatureCount():
            raise OSError(tr("the layer {layer} could not be copied in full", layer=staged.layer_name))
    dataset.FlushCache()
    previous_layer = dataset.GetLayerByName(staged.layer_name)
    if previous_layer is not None:
        dataset.DeleteLayer(previous_layer.GetName())
    dataset.GetLayerByName(temporary_name).Rename(staged.layer_name)
    _create_index_and_style(dataset, staged)
    dataset.FlushCache()  # so that GDAL has nothing left to write if the commit fails


def _create_index_and_style(dataset: gdal.Dataset, staged: StagedLayer) -> None:
    layer = dataset.GetLayerByName(staged.layer_name)
    if geometry_name := layer.GetGeometryColumn():
        query = f"SELECT CreateSpatialIndex({_quote_literal(staged.layer_name)}, {_quote_literal(geometry_name)})"
        dataset.ReleaseResultSet(dataset.ExecuteSQL(query))
        layer.GetExtent(can_return_null=True)  # makes GDAL record the extent
    _save_style(dataset, staged, geometry_name)


def _save_style(dataset: gdal.Dataset, staged: StagedLayer, geometry_name: str) -> None:
    """Insert the style into QGIS's layer_styles table. QGIS's own function cannot join the open transaction."""
    if staged.qml is None:
        return
    styles = dataset.GetLayerByName("layer_styles")
    if styles is None:
        styles = dataset.CreateLayer("layer_styles", geom_type=ogr.wkbNone, options=["FID=id"])
        styles.CreateFields([ogr.FieldDefn(name) for name in (*_STYLE_TEXT_COLUMNS, *_UNUSED_STYLE_COLUMNS)])
        is_default = ogr.FieldDefn("useAsDefault", ogr.OFTInteger)
        is_default.SetSubType(ogr.OFSTBoolean)
        styles.CreateFields([is_default, ogr.FieldDefn("update_time", ogr.OFTDateTime)])
    else:
        layer_filter = f"WHERE f_table_name = {_quote_literal(staged.layer_name)}"
        dataset.ExecuteSQL(f"DELETE FROM layer_styles {layer_filter} AND styleName = '{_STYLE_NAME}'")
        dataset.ExecuteSQL(f"UPDATE layer_styles SET useAsDefault = 0 {layer_filter}")
    style = ogr.Feature(styles.GetLayerDefn())
    for name, text in zip(
        _STYLE_TEXT_COLUMNS, ("", "", staged.layer_name, geometry_name, _STYLE_NAME, staged.qml), strict=True
    ):
        style[name] = text
    style["useAsDefault"] = 1
    styles.CreateFeature(style)
