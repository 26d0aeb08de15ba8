"""Reading of a QGIS layer's features into columns: in bulk through GDAL, or one by one through QGIS."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from osgeo import gdal
from qgis.core import (
    Qgis,
    QgsFeatureRequest,
    QgsField,
    QgsGeometry,
    QgsProcessingFeatureSource,
    QgsProviderRegistry,
    QgsVariantUtils,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QByteArray, QDate, QDateTime, QMetaType, Qt, QTime

from ....core.arrays import AnyArray, mask_with_none, to_object_array
from ....core.progress import Progress
from ..column import Column
from ..fields import DATETIME, INTEGER, REAL, TEXT
from ..file_types import INTERMEDIATE_VIEW_NAME
from ..table import StoredGeometry, Table

_Type = QMetaType.Type
_SCALAR_TYPES = {_Type.Bool, _Type.Int, INTEGER, REAL, TEXT}
_PORTABLE_TYPES = {*_SCALAR_TYPES, _Type.QDate, DATETIME, _Type.QByteArray}
_BULK_TYPES = {*_SCALAR_TYPES, _Type.QDate}
if int(gdal.VersionInfo()) >= 3_11_00_00:  # which has the DATETIME_AS_STRING option
    _BULK_TYPES.add(DATETIME)
_CANCEL_POLL_INTERVAL = 10_000  # features


class LayerFile(NamedTuple):
    """The file of a layer, and the layer's name within it; None if the URI names no layer."""

    path: str
    layer_name: str | None


def get_unmodified_file(layer: QgsVectorLayer) -> LayerFile | None:
    """Return the file of ``layer``; None if it has none, or differs from it by a filter, option, join or edit."""
    if layer.providerType() != "ogr" or layer.isEditable() or layer.subsetString():
        return None
    uri_parts = QgsProviderRegistry.instance().decodeUri("ogr", layer.source())
    has_options = any(value for key, value in uri_parts.items() if key not in ("path", "layerName"))
    has_added_fields = layer.fields().count() != layer.dataProvider().fields().count()
    if has_options or has_added_fields:
        return None
    return LayerFile(uri_parts["path"], uri_parts["layerName"] or None)


def is_intermediate_view(layer: QgsVectorLayer) -> bool:
    """Return whether ``layer`` is the view of a GeoPackage that an earlier step of a user's model wrote."""
    return Path(layer.source()).name == INTERMEDIATE_VIEW_NAME


def read_in_bulk(
    layer: QgsVectorLayer, title: str, is_requested: Callable[[str], bool], progress: Progress
) -> Table | None:
    """Return all features of ``layer`` from GDAL's Arrow stream; None if that does not apply or it has no rows.

    It applies to an unmodified GeoPackage or UTF-8 shapefile whose requested fields have simple types.

    :param title: the table's name in messages.
    :param is_requested: whether to read the column of a given name.
    :param progress: is polled for cancellation.
    """
    file = get_unmodified_file(layer)
    fields = [field for field in layer.fields() if is_requested(field.name())]
    provider = layer.dataProvider()
    storage_type = provider.storageType()
    if file and is_intermediate_view(layer):
        file = LayerFile(str(Path(file.path).with_suffix(".gpkg")), None)
        storage_type = "GPKG"
    is_utf8 = storage_type == "GPKG" or (storage_type == "ESRI Shapefile" and provider.encoding() == "UTF-8")
    if not (file and is_utf8 and all(field.type() in _BULK_TYPES for field in fields)):
        return None

    dataset = gdal.OpenEx(file.path, gdal.OF_VECTOR)
    ogr_layer = dataset.GetLayer(file.layer_name or 0)
    ogr_layer.SetIgnoredFields([field.GetName() for field in ogr_layer.schema if not is_requested(field.GetName())])
    # The fallbacks are the stream's names for the id and geometry of a format that does not name them.
    id_name = ogr_layer.GetFIDColumn() or "OGC_FID"
    geometry_name = ogr_layer.GetGeometryColumn() or "wkb_geometry"
    if not ogr_layer.GetFIDColumn() and id_name in layer.fields().names():  # an attribute conflicts with the id
        return None
    names = {id_name, *(field.name() for field in fields)}
    if layer.isSpatial():
        names.add(geometry_name)

    batches_by_name: dict[str, list[AnyArray]] = {name: [] for name in names}
    for batch in ogr_layer.GetArrowStreamAsNumPy(["DATETIME_AS_STRING=YES"]):
        progress.raise_if_cancelled()
        for name, batches in batches_by_name.items():
            batches.append(_convert_arrow_array(batch[name], is_text=name != geometry_name))
    if not batches_by_name[id_name]:
        return None
    values = {name: np.concatenate(batches) for name, batches in batches_by_name.items()}
    columns = tuple(Column(_to_portable_field(field), values[field.name()]) for field in fields)
    geometry = StoredGeometry(values[geometry_name], layer.wkbType(), layer.crs()) if layer.isSpatial() else None
    return Table(title, values[id_name], columns, geometry)


def _convert_arrow_array(batch: AnyArray, is_text: bool) -> AnyArray:
    """Return a copy of the masked array ``batch`` with NaN or None for NULL. If ``is_text``, bytes are decoded."""
    values = np.ma.getdata(batch)
    is_null = np.ma.getmaskarray(batch)
    if values.dtype.kind == "f":
        return np.where(is_null, np.nan, values.astype(float))
    if values.dtype.kind in "ib" and not is_null.any():
        return values.copy()  # GDAL frees the batch's memory
    if values.dtype.kind == "M":
        values = np.datetime_as_string(values)
    elif values.dtype.kind == "S" and is_text:  # GDAL's strings contain no NUL, so it can separate them
        values = to_object_array(b"\0".join(values.tolist()).decode(errors="replace").split("\0"))
    elif values.dtype.kind == "O" and is_text:
        cells = [cell.decode(errors="replace") if isinstance(cell, bytes) else cell for cell in values.tolist()]
        values = to_object_array(cells)
    return mask_with_none(is_null, values)


def read_by_feature(
    source: QgsProcessingFeatureSource, title: str, is_requested: Callable[[str], bool], progress: Progress
) -> Table:
    """Return the features of ``source``, from any provider, by iterating over them.

    :param title: the table's name in messages.
    :param is_requested: whether to read the column of a given name.
    :param progress: is polled for cancellation.
    """
    field_by_index = {index: field for index, field in enumerate(source.fields()) if is_requested(field.name())}
    request = QgsFeatureRequest().setSubsetOfAttributes(list(field_by_index))
    ids: list[int] = []
    wkb = []
    rows = []
    for feature in source.getFeatures(request, Qgis.ProcessingFeatureSourceFlag.SkipGeometryValidityChecks):
        if len(ids) % _CANCEL_POLL_INTERVAL == 0:
            progress.raise_if_cancelled()
        ids.append(feature.id())
        wkb.append(feature.geometry().asWkb().data() or None)
        rows.append(tuple(feature.attributes()) if field_by_index else ())
    columns = tuple(
        _create_column(_to_portable_field(field), [row[index] for row in rows])
        for index, field in progress.create_silent().iter_items(list(field_by_index.items()))
    )
    geometry = None
    if source.wkbType() != Qgis.WkbType.NoGeometry:
        geometry = StoredGeometry(np.array(wkb, dtype=object), source.wkbType(), source.sourceCrs())
    return Table(title, np.array(ids, dtype=int), columns, geometry)


def _to_portable_field(field: QgsField) -> QgsField:
    """Return ``field`` with a type that every output format supports. Lists, maps and times of day become text."""
    if field.type() in _PORTABLE_TYPES:
        portable_field = QgsField(field.name(), field.type(), "", field.length(), field.precision())
    else:
        portable_field = QgsField(field.name(), INTEGER if field.isNumeric() else TEXT)
    portable_field.setAlias(field.alias())
    portable_field.setComment(field.comment())
    return portable_field


def _create_column(field: QgsField, cells: list[Any]) -> Column:
    builtin_types = {int, float, str, bool}
    if not set(map(type, cells)) <= builtin_types:
        cells = [cell if type(cell) in builtin_types else _serialize_value(cell) for cell in cells]
    return Column(field, np.array(cells, dtype=float if field.type() == REAL else object))


def _serialize_value(value: Any) -> str | bytes | None:
    """Return a Qt or container ``value`` as ISO 8601 text, WKT, JSON or bytes; None for NULL."""
    if value is None or QgsVariantUtils.isNull(value):
        return None
    if isinstance(value, QDateTime) and value.timeSpec() == Qt.TimeSpec.LocalTime:  # which means no zone was given
        return "T".join(part.toString(Qt.DateFormat.ISODateWithMs) for part in (value.date(), value.time()))
    if isinstance(value, QDateTime):
        value = value.toUTC()
    if isinstance(value, QDate | QDateTime | QTime):
        return value.toString(Qt.DateFormat.ISODateWithMs)
    if isinstance(value, QByteArray):
        return value.data()
    if isinstance(value, QgsGeometry):
        return value.asWkt()
    return json.dumps(value, default=_serialize_value, ensure_ascii=False)
