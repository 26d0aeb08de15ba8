"""The datasets that a run reads, directly or through views, joins, archives, virtual layers and other model steps."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from osgeo import gdal
from qgis.core import (
    Qgis,
    QgsApplication,
    QgsDataSourceUri,
    QgsExpressionContext,
    QgsMapLayer,
    QgsProcessingContext,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingModelAlgorithm,
    QgsProcessingUtils,
    QgsProperty,
    QgsProviderRegistry,
    QgsRasterDataProvider,
    QgsVectorLayer,
    QgsVirtualLayerDefinition,
)
from qgis.PyQt.QtCore import QUrl

from ....core.paths import RESOURCES_DIRECTORY
from ..arguments import Arguments
from . import postgres
from .datasets import Dataset, FileDataset, create_file_dataset
from .sqlite_tables import find_referenced_tables

_BUNDLED_MODELS_DIRECTORY = RESOURCES_DIRECTORY / "models"
_INPUT_TYPES = ("source", "vector", "raster", "file", "layer", "multilayer")


def iter_input_values(arguments: Arguments) -> Iterator[tuple[str, Any]]:
    """Yield the name and value of each input in ``arguments`` and, within a model, of each input of any step."""
    for definition in arguments.algorithm.parameterDefinitions():
        if definition.type() in _INPUT_TYPES:
            yield definition.name(), arguments.get_raw_value(definition.name())
    yield from arguments.get_model_values().items()
    expression_context = arguments.context.expressionContext()
    if expression_context.indexOfScope("algorithm_inputs") < 0:
        return
    step_results = arguments.context.modelResult().childResults()
    # A reused context still holds the previous run's steps, whose intermediate results may be written again.
    output_values = [value for result in step_results.values() for value in result.outputs().values()]
    for step_id, result in step_results.items():
        for name, value in result.inputs().items():
            if name not in result.outputs() and value not in output_values:
                yield f"{step_id}:{name}", value
    for model in _iter_user_models(expression_context):
        yield from _iter_fixed_inputs(model)


def _iter_user_models(expression_context: QgsExpressionContext) -> Iterator[QgsProcessingModelAlgorithm]:
    """Yield the enclosing models that are in a file or in the project. QGIS gives a step no access to any other."""
    model_paths = QgsApplication.arguments()  # qgis_process does not set the variable model_path
    model_names = set()
    for scope in expression_context.scopes():
        model_paths.append(str(scope.variable("model_path")))
        model_names.add(str(scope.variable("model_name")))
        algorithm_id = str(scope.variable("algorithm_id"))
        if algorithm_id.startswith("project:"):
            yield from filter(None, [QgsApplication.processingRegistry().algorithmById(algorithm_id)])
    for path in map(Path, model_paths):
        if path.suffix == ".model3" and path.parent != _BUNDLED_MODELS_DIRECTORY:
            model = QgsProcessingModelAlgorithm()
            if model.fromFile(str(path)) and model.displayName() in model_names:
                yield model


def _iter_fixed_inputs(model: QgsProcessingModelAlgorithm) -> Iterator[tuple[str, Any]]:
    """Yield the name and value of each fixed input of ``model``, including those of steps that have not run yet."""
    input_values = []
    output_values = []
    for step_id, step in model.childAlgorithms().items():
        if not step.isActive() or not step.algorithm():
            continue
        for definition in step.algorithm().parameterDefinitions():
            for source in step.parameterSources().get(definition.name(), ()):
                if source.source() != Qgis.ProcessingModelChildParameterSource.StaticValue:
                    continue
                if definition.isDestination():
                    output_values.append(source.staticValue())
                elif definition.type() in _INPUT_TYPES:
                    input_values.append((f"{step_id}:{definition.name()}", source.staticValue()))
    # A fixed path that the model also writes is an intermediate result.
    yield from ((name, value) for name, value in input_values if value not in output_values)


def find_layer_file(layer: QgsMapLayer) -> FileDataset | None:
    """Return the file or SQLite table that ``layer`` opens, or None if it has none."""
    return _decode_file(layer.providerType(), layer.source())


def _decode_file(provider: str, uri: str) -> FileDataset | None:
    if archive_prefix := re.match(r"(/vsi(zip|gzip|tar|7z|rar)/\{?)+", uri):
        member_path = Path(re.split(r"[}|]", uri[archive_prefix.end() :])[0])
        archive_path = next(filter(os.path.isfile, (member_path, *member_path.parents)), member_path)
        return FileDataset(archive_path.resolve())
    parts = QgsProviderRegistry.instance().decodeUri(provider, uri)
    if not parts.get("path"):
        return None
    path = Path(parts["path"])
    layer_name = parts.get("layerName") or None
    if provider == "spatialite":
        return FileDataset(path.resolve(), layer_name)
    return create_file_dataset(path, layer_name)


class SourceResolver:
    """Lists the datasets behind parameter values. It contacts a server only if ``include_postgres`` is set."""

    def __init__(self, context: QgsProcessingContext, include_postgres: bool) -> None:
        self._context = context
        self._include_postgres = include_postgres
        self._visited_sources: set[tuple[str, str]] = set()

    def iter_datasets(self, value: Any) -> Iterator[Dataset]:
        """Yield the datasets that the parameter ``value`` reads, except those of sources already visited."""
        if isinstance(value, QgsProcessingFeatureSourceDefinition):
            yield from self.iter_datasets(value.source)
        elif isinstance(value, QgsProperty):
            yield from self.iter_datasets(value.value(self._context.expressionContext())[0])
        elif isinstance(value, list):
            for item in value:
                yield from self.iter_datasets(item)
        elif isinstance(value, QgsMapLayer):
            yield from self._iter_layer_datasets(value)
        elif isinstance(value, str) and value:
            layer = QgsProcessingUtils.mapLayerFromString(value, self._context, False)
            has_provider, provider, uri = QgsProcessingUtils.decodeProviderKeyAndUri(value)
            if layer is not None:
                yield from self._iter_layer_datasets(layer)
            elif has_provider:
                yield from self._iter_uri_datasets(provider, uri)
            else:
                yield from self._iter_uri_datasets("ogr", value)
                if re.match(r"[A-Z0-9_]{2,}:", value):  # a GDAL subdataset, such as NETCDF:...
                    yield from self._iter_uri_datasets("gdal", value)

    def _iter_layer_datasets(self, layer: QgsMapLayer) -> Iterator[Dataset]:
        if ("layer", layer.id()) in self._visited_sources:
            return
        self._visited_sources.add(("layer", layer.id()))
        yield from self._iter_uri_datasets(layer.providerType(), layer.source())
        if isinstance(layer, QgsVectorLayer):
            yield from self.iter_datasets([join.joinLayer() for join in layer.vectorJoins()])

    def _iter_uri_datasets(self, provider: str, uri: str) -> Iterator[Dataset]:
        if (provider, uri) in self._visited_sources:
            return
        self._visited_sources.add((provider, uri))
        if provider == "virtual":
            yield from self._iter_virtual_datasets(uri)
        elif provider == "virtualraster":
            for source in QgsRasterDataProvider.decodeVirtualRasterProviderUri(uri)[0].rInputLayers:
                yield from self._iter_uri_datasets(source.provider, source.uri)
        elif provider == "postgres" or (provider == "ogr" and uri.startswith("PG:")):
            if self._include_postgres:
                table_uri = QgsDataSourceUri(uri) if provider == "postgres" else postgres.parse_ogr_uri(uri)
                yield from postgres.find_source_relations(table_uri)
        elif dataset := _decode_file(provider, uri):
            yield from self._iter_file_datasets(dataset, uri)

    def _iter_virtual_datasets(self, uri: str) -> Iterator[Dataset]:
        definition = QgsVirtualLayerDefinition.fromUrl(QUrl.fromEncoded(uri.encode()))
        for source in definition.sourceLayers():
            if source.isReferenced():
                yield from self.iter_datasets(source.reference())
            else:
                yield from self._iter_uri_datasets(source.provider(), source.source())
        project = self._context.project()
        for layer in project.mapLayers().values() if project else ():  # a query can name any project layer
            if re.search(rf"(?<!\w){re.escape(layer.name())}(?!\w)", definition.query(), re.IGNORECASE):
                yield from self._iter_layer_datasets(layer)

    def _iter_file_datasets(self, dataset: FileDataset, uri: str) -> Iterator[Dataset]:
        yield dataset
        if dataset.layer_name:
            filter_sql = uri.partition("|subset=")[2] or uri.partition(" sql=")[2]
            for table_name in find_referenced_tables(dataset.path, f"{dataset.layer_name} {filter_sql}"):
                yield FileDataset(dataset.path, table_name)
            return
        with suppress(OSError, RuntimeError):  # the reader reports a source that does not open
            if dataset.path.suffix.lower() == ".vrt":
                for path in gdal.OpenEx(str(dataset.path)).GetFileList():
                    yield from self._iter_uri_datasets("ogr", path)
            elif "|layername=" in uri and dataset.path.is_dir():  # OGR opens a directory of shapefiles as one source
                layer_name = uri.partition("|layername=")[2].partition("|")[0]
                yield from (FileDataset(path) for path in dataset.path.iterdir() if path.stem == layer_name)
