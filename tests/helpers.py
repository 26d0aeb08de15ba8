"""Running algorithms as a user would, and creating and reading small layers."""

import atexit
import hashlib
import json
import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
from osgeo import gdal, osr
from qgis.core import (
    QgsApplication,
    QgsFeature,
    QgsField,
    QgsGeometry,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeedback,
    QgsProject,
    QgsRenderContext,
    QgsVariantUtils,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QMetaType

ProcessingError = QgsProcessingException


def get_algorithm(name):
    return QgsApplication.processingRegistry().algorithmById(f"gridrisk:{name}")


def stringify_paths(parameters):
    return {name: str(value) if isinstance(value, Path) else value for name, value in parameters.items()}


def create_context():
    context = QgsProcessingContext()
    context.setProject(QgsProject.instance())
    return context


def run_algorithm(name, feedback=None, **parameters):
    """As processing.run does it, with OUTPUT temporary unless given. The results also hold the ``log``."""
    instance = get_algorithm(name)
    context = create_context()
    feedback = feedback or QgsProcessingFeedback()
    if instance.parameterDefinition("OUTPUT"):
        parameters.setdefault("OUTPUT", "TEMPORARY_OUTPUT")
    is_valid, message = instance.checkParameterValues(stringify_paths(parameters), context)
    if not is_valid:
        raise ProcessingError(message)
    results, _ = instance.run(stringify_paths(parameters), context, feedback, {}, False)
    layers = {key: context.takeResultLayer(value) for key, value in results.items() if isinstance(value, str)}
    return results | {key: layer for key, layer in layers.items() if layer is not None} | {"log": feedback.textLog()}


def create_output_paths(directory, name, only_required=False):
    """Return a path in ``directory`` for each output of the algorithm ``name``."""
    directory.mkdir(exist_ok=True)
    return {
        definition.name(): str(directory / f"{definition.name().lower()}.{definition.defaultFileExtension()}").rstrip(
            "."
        )
        for definition in get_algorithm(name).destinationParameterDefinitions()
        if not (only_required and definition.flags() & definition.Flag.FlagOptional)
    }


def omit_reports(output_paths):
    """Return ``output_paths`` without the HTML reports, whose charts take most of a small run's time."""
    return {key: path for key, path in output_paths.items() if not path.endswith(".html")}


def run_qgis_process(name, **parameters):
    """Return the completed process, whose stdout is JSON."""
    if name.startswith(("download", "publicdata")) or (name == "todaysfires" and "FUEL" not in parameters):
        assert parameters["BASE_URL"].startswith("http://127.0.0.1:")  # the other process has no guard
    command = ["qgis_process", "run", f"gridrisk:{name}", "-"]
    request = json.dumps({"inputs": stringify_paths(parameters)})
    return subprocess.run(command, input=request, capture_output=True, text=True, env=get_profile_environment())


@cache
def get_profile_environment():
    """Return the environment of a new QGIS profile in which the plugin is enabled."""
    profile = tempfile.mkdtemp(prefix="gridrisk-profile-")
    atexit.register(shutil.rmtree, profile)
    plugins = str(Path(__file__).parents[1] / ".dev" / "plugins")
    environment = os.environ | {"QGIS_CUSTOM_CONFIG_PATH": profile, "QGIS_PLUGINPATH": plugins}
    enable = ["qgis_process", "plugins", "enable", "wildfire_grid_risk"]
    subprocess.run(enable, check=True, capture_output=True, env=environment)
    return environment


def create_layer(geometries, crs="EPSG:4326", **columns):
    """Return a memory layer. A geometry is WKT, an (x, y) pair or None; ``geometries=None`` makes a table."""
    rows = len(geometries) if geometries is not None else len(next(iter(columns.values())))
    texts = [
        geometry if geometry is None or isinstance(geometry, str) else "Point({} {})".format(*geometry)
        for geometry in _to_list(geometries)
    ]
    kind = next((text.partition("(")[0].replace(" ", "") for text in texts if text), "Point")
    memory_layer = QgsVectorLayer("None" if geometries is None else f"{kind}?crs={crs}", "test", "memory")
    types = {str: QMetaType.Type.QString, int: QMetaType.Type.LongLong}
    columns = {name: _to_list(values) for name, values in columns.items()}
    for name, values in columns.items():
        first = next((value for value in values if value is not None), 0.0)
        memory_layer.dataProvider().addAttributes([QgsField(name, types.get(type(first), QMetaType.Type.Double))])
    memory_layer.updateFields()
    features = [QgsFeature(memory_layer.fields()) for _ in range(rows)]
    for row, feature in enumerate(features):
        feature.setAttributes([values[row] for values in columns.values()])
        if texts and texts[row]:
            feature.setGeometry(QgsGeometry.fromWkt(texts[row]))
    assert memory_layer.dataProvider().addFeatures(features)[0]
    return memory_layer


def _to_list(values):
    return values.tolist() if isinstance(values, np.ndarray) else list(values or [])


def open_layer(source):
    vector_layer = source if isinstance(source, QgsVectorLayer) else QgsVectorLayer(str(source), "", "ogr")
    assert vector_layer.isValid(), source
    return vector_layer


def read_column(source, name):
    """Return a field's values, with None for NULL."""
    values = (feature[name] for feature in open_layer(source).getFeatures())
    return [None if QgsVariantUtils.isNull(value) else value for value in values]


def read_numbers(source, name):
    return np.array(read_column(source, name), dtype=float)


def read_field_names(source):
    return open_layer(source).fields().names()


def get_legend_entries(source):
    """Return the label under which each feature is drawn."""
    renderer = source.renderer().clone()
    context = QgsRenderContext()
    context.expressionContext().setFields(source.fields())
    labels = {item.ruleKey(): item.label() for item in renderer.legendSymbolItems()}
    entries = []
    renderer.startRender(context, source.fields())
    for feature in source.getFeatures():
        context.expressionContext().setFeature(feature)
        entries += [labels[key] for key in renderer.legendKeysForFeature(feature, context)]
    renderer.stopRender(context)
    return entries


def write_raster(path, cells, west=-121.0, north=41.0, cell=0.01, epsg=4326, no_data=None):
    from osgeo.gdal_array import NumericTypeCodeToGDALTypeCode

    bands = cells[None] if cells.ndim == 2 else cells
    cell_type = NumericTypeCodeToGDALTypeCode(cells.dtype)
    with gdal.GetDriverByName("GTiff").Create(str(path), *bands.shape[:0:-1], len(bands), cell_type) as dataset:
        dataset.SetGeoTransform((west, cell, 0, north, 0, -cell))
        if epsg:
            crs = osr.SpatialReference()
            crs.ImportFromEPSG(epsg)
            dataset.SetSpatialRef(crs)
        dataset.WriteArray(cells)
        if no_data is not None:
            dataset.GetRasterBand(1).SetNoDataValue(no_data)
    return path


def read_raster(path):
    return gdal.Open(str(path)).ReadAsArray()


def hash_directory(directory):
    """Return every path below ``directory``, with the hash of each file."""
    return {path: path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() for path in directory.rglob("*")}
