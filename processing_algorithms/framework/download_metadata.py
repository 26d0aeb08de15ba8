"""The record of a download without fires, which has no row to hold it.

It is a metadata item of a GeoPackage layer, a custom property of a memory layer, or a sidecar of any other file.
"""

import hashlib
from pathlib import Path

from osgeo import gdal
from qgis.core import QgsProcessingUtils, QgsProviderRegistry, QgsVectorLayer

from .arguments import Arguments
from .file_types import DOWNLOAD_RECORD_SUFFIX

METADATA_KEY = "GRIDRISK_DOWNLOAD"


def write_geopackage_record(path: Path, record: str) -> None:
    """Store ``record``, unless it is "", in the only layer of the GeoPackage at ``path``."""
    if record:
        with gdal.OpenEx(str(path), gdal.OF_VECTOR | gdal.OF_UPDATE) as dataset:
            dataset.GetLayer(0).SetMetadataItem(METADATA_KEY, record)


def write_sidecar_record(path: Path, record: str) -> None:
    """Store ``record``, unless it is "", beside the file at ``path``, with a digest that ties it to that file."""
    if record:
        _get_sidecar_path(path).write_text(f"{record}\n{_compute_digest(path)}\n", encoding="utf-8")


def read_download_record(arguments: Arguments, parameter_name: str) -> str:
    """Return the record that is stored with the layer of the parameter ``parameter_name``, or ""."""
    source = arguments.get_raw_value(parameter_name)
    if isinstance(source, str) and Path(source).is_file() and Path(source).suffix.lower() != ".gpkg":
        return _read_sidecar_record(Path(source))  # QGIS cannot open every format when it has no rows
    layer = QgsProcessingUtils.mapLayerFromString(source, arguments.context) if isinstance(source, str) else source
    if not isinstance(layer, QgsVectorLayer):
        return ""
    if layer.subsetString() or layer.featureCount() > 0:  # a filter or a selection hides rows that were added later
        return ""
    if layer.providerType() == "memory":
        return layer.customProperty(METADATA_KEY) or ""
    uri_parts = QgsProviderRegistry.instance().decodeUri(layer.providerType(), layer.source())
    path = Path(uri_parts.get("path") or "")
    if not path.is_file():
        return ""
    if layer.dataProvider().storageType() != "GPKG":
        return _read_sidecar_record(path)
    with gdal.OpenEx(str(path), gdal.OF_VECTOR) as dataset:
        layer_key = uri_parts.get("layerName") or uri_parts.get("layerId") or 0
        return dataset.GetLayer(layer_key).GetMetadataItem(METADATA_KEY) or ""


def _read_sidecar_record(path: Path) -> str:
    sidecar_path = _get_sidecar_path(path)
    if not sidecar_path.is_file():
        return ""
    record, _, digest = sidecar_path.read_text(encoding="utf-8", errors="replace").strip().partition("\n")
    return record if digest == _compute_digest(path) else ""


def _get_sidecar_path(path: Path) -> Path:
    return path.with_name(path.name + DOWNLOAD_RECORD_SUFFIX)


def _compute_digest(path: Path) -> str:
    if path.suffix.lower() == ".shp" and path.with_suffix(".dbf").is_file():
        path = path.with_suffix(".dbf")  # all empty .shp files of one geometry type are identical
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
