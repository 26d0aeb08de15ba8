"""The output writer: it stages every output of a run, and commits them only when all have succeeded."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from osgeo import gdal
from qgis.core import (
    Qgis,
    QgsFields,
    QgsMapLayer,
    QgsMemoryProviderUtils,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingOutputLayerDefinition,
    QgsProcessingUtils,
    QgsRasterLayer,
    QgsVectorLayer,
)

from ....core.i18n import tr
from ....core.progress import Progress
from .. import styles
from ..arguments import Arguments
from ..download_metadata import METADATA_KEY, write_geopackage_record, write_sidecar_record
from ..file_types import INTERMEDIATE_DESTINATION, INTERMEDIATE_KEY_FIELD, INTERMEDIATE_VIEW_NAME
from ..parameters.outputs import POLYGONS, LayerOutput, Output
from ..readers.declared_marks import store_declared_marks
from ..readers.rasters import RasterGrid
from ..table import Table, create_unique_name
from ..wkb import unify_geometry_type
from . import formats
from .datasets import DatabaseTable
from .destinations import Destination, create_file_destination, is_geopackage, resolve_destinations
from .geopackage import StagedLayer, choose_primary_key, write_geopackage
from .loaded_layers import load_default_style
from .rasters import RasterFile, RasterLayout
from .sqlite_tables import StagedSpatialiteTable
from .staging import is_container, open_container, translate_disk_errors
from .transaction import OutputTransaction, get_model_transaction

# The order of loaded layers: a higher key is drawn on top, and rasters have 0.
_LAYER_SORT_KEYS = {Qgis.GeometryType.Polygon: 1, Qgis.GeometryType.Line: 2, Qgis.GeometryType.Point: 3}


class OutputWriter:
    """Validates the destinations of ``outputs`` in ``arguments``, and stages them. Warnings go to ``feedback``.

    ``destinations`` holds the destination of each requested output, by output name.
    ``written_destinations`` lists those of the layers and rasters in files and databases, to reload in the project.
    """

    def __init__(self, outputs: Iterable[Output], arguments: Arguments, feedback: QgsProcessingFeedback) -> None:
        self._arguments = arguments
        self._feedback = feedback
        model_transaction = get_model_transaction()
        self._is_model_step = model_transaction is not None
        self._transaction = model_transaction or OutputTransaction(arguments.context, feedback)
        self.destinations = resolve_destinations(list(outputs), arguments, self._transaction.destinations)
        self._transaction.destinations += self.destinations.items()
        self._staging = self._transaction.staging
        self._rasters: list[RasterFile] = []
        self.written_destinations: list[Destination] = []
        self._result_getters: dict[str, Callable[[], str]] = {}  # by output name; each returns the final value
        self._staged_values: dict[str, str] = {}  # what a later model step reads until the commit, by output name
        for destination in self.destinations.values():
            if destination.path and is_container(destination.path):
                open_container(destination.path, gdal.OF_READONLY).Close()

    def stage_file(self, name: str, destination: Destination) -> Path:
        """Return the staging path for the plain file ``destination`` of the output ``name``."""
        self._result_getters.setdefault(name, lambda: self.destinations[name].uri)
        staging_path = self._staging.create_staging_path(destination.path or Path())
        self._staged_values[name] = str(staging_path)
        return staging_path

    @translate_disk_errors()
    def stage_raster(self, name: str, destination: Destination, grid: RasterGrid, layout: RasterLayout) -> RasterFile:
        """Return a new staged raster, with ``grid`` and ``layout``, for ``destination`` of the output ``name``."""
        raster_file = RasterFile(self.stage_file(name, destination), grid, layout)
        self._rasters.append(raster_file)
        self.written_destinations.append(destination)
        if destination is self.destinations[name]:
            self._result_getters[name] = lambda: self._load_file_layer(name, destination.uri, QgsRasterLayer)
        return raster_file

    @translate_disk_errors()
    def stage_layer(
        self,
        output: Output,
        destination: Destination,
        table: Table,
        style: styles.VectorStyle | None,
        progress: Progress,
    ) -> None:
        """Stage ``table`` with ``style`` for ``destination`` of ``output``. ``progress`` can cancel it."""
        table = _unify_geometry_types(table, output)
        if style:
            style = style.adapt_to_row_count(len(table))
        if destination.uri == INTERMEDIATE_DESTINATION:
            return self._write_for_next_step(output, table, progress)
        if destination.is_in_memory and formats.has_mixed_geometry(table):  # a memory layer has one geometry type
            destination = create_file_destination(self._create_temporary_path(output))
            self.destinations[output.name] = destination
        if database_table := destination.database_table:
            return self._stage_in_database(output, database_table, table, style, progress)
        if destination.path is None:
            return self._stage_in_memory(output, table, style, progress)
        progress.raise_if_cancelled()
        table = formats.adapt_to_format(table, destination.path, self._feedback.pushWarning)
        stage_table = self._stage_in_geopackage if is_geopackage(destination.path) else self._stage_as_file
        qml = _export_qml(table, style)
        self._staged_values[output.name] = stage_table(destination, destination.path, table, qml, progress)
        self.written_destinations.append(destination)
        name = output.name
        if destination is self.destinations[name]:
            self._result_getters[name] = lambda: self._load_file_layer(
                name, self._get_layer_uri(destination), QgsVectorLayer
            )
        else:  # one file of a directory output
            self._result_getters[name] = lambda: self.destinations[name].uri

    def _get_layer_uri(self, destination: Destination) -> str:
        """Return the layer's URI. Call it after the commit, which detects layers that other runs have added."""
        is_shared = destination.layer is None and destination.path in self._staging.shared_containers
        if is_shared and destination.path and _has_other_layers(destination.path, destination.layer_name):
            return f"{destination.uri}|layername={destination.layer_name}"
        return destination.uri

    def _create_temporary_path(self, output: Output) -> Path:
        return Path(QgsProcessingUtils.generateTempFilename(f"{output.name}.gpkg", self._arguments.context))

    def _write_intermediate(
        self, table: Table, layer_name: str, destination_path: Path | None, progress: Progress
    ) -> StagedLayer:
        """Return ``table`` as a GeoPackage to convert from. Its primary key is an extra column that is not copied."""
        staged = StagedLayer(self._staging.create_staging_directory(destination_path) / "staged.gpkg", layer_name)
        write_geopackage(table, staged, create_unique_name("fid", table.column_names), progress)
        return staged

    def _write_for_next_step(self, output: Output, table: Table, progress: Progress) -> None:
        """Write ``table`` for a later model step of this plugin, which reads a file faster than a memory layer."""
        path = self._create_temporary_path(output)
        write_geopackage(table, StagedLayer(path, "rows"), INTERMEDIATE_KEY_FIELD, progress)
        write_geopackage_record(path, table.download_record)
        self._result_getters[output.name] = lambda: str(path)

    def _stage_in_memory(
        self, output: Output, table: Table, style: styles.VectorStyle | None, progress: Progress
    ) -> None:
        # QGIS names a model's unnamed result after its label. A download record needs a memory layer.
        is_intermediate = self._arguments.is_in_model and self.destinations[output.name].uri == f"memory:{output.label}"
        create_layer = self._create_view_layer if is_intermediate and len(table) else self._create_memory_layer
        layer = create_layer(output, table, progress)
        _set_aliases(layer, table)
        store_declared_marks(layer, table.columns)
        if table.download_record:
            layer.setCustomProperty(METADATA_KEY, table.download_record)
        if style:
            styles.apply_style(style, layer)
        self._result_getters[output.name] = lambda: self._register_layer(output.name, layer)

    def _create_view_layer(self, output: Output, table: Table, progress: Progress) -> QgsVectorLayer:
        """Return ``table`` as a temporary file, which is faster to write and to read than a memory layer."""
        path = self._create_temporary_path(output).with_name(INTERMEDIATE_VIEW_NAME).with_suffix(".gpkg")
        staged = StagedLayer(path, "rows")
        write_geopackage(table, staged, create_unique_name("fid", table.column_names), progress)
        return formats.create_view_without_key(staged, output.label)

    def _create_memory_layer(self, output: Output, table: Table, progress: Progress) -> QgsVectorLayer:
        layer = formats.copy_to_memory(self._write_intermediate(table, output.label, None, progress), self._feedback)
        if layer.featureCount() < len(table):
            raise OSError(tr("{label} could not be copied in full", label=output.label))
        return layer

    def _stage_in_database(
        self,
        output: Output,
        database_table: DatabaseTable,
        table: Table,
        style: styles.VectorStyle | None,
        progress: Progress,
    ) -> None:
        if database_table.provider == "spatialite":
            source_layer = self._write_intermediate(table, "rows", None, progress)
            self._staging.add_spatialite_table(StagedSpatialiteTable(source_layer.path, database_table))
        else:
            layer = self._create_memory_layer(output, table, progress)
            self._staging.add_server_table(layer, database_table, self._transaction.progress, self._transaction.warn)
        if self._is_model_step:
            self._write_for_next_step(output, table, progress)
            self._staged_values[output.name] = self._result_getters[output.name]()
        self.written_destinations.append(self.destinations[output.name])
        self._result_getters[output.name] = lambda: self._load_database_layer(output, database_table, style)

    def _stage_in_geopackage(
        self, destination: Destination, path: Path, table: Table, qml: str | None, progress: Progress
    ) -> str:
        staged = StagedLayer(self._staging.create_staging_directory(path) / path.name, destination.layer_name, qml)
        write_geopackage(table, staged, choose_primary_key(table), progress, with_spatial_index=True)
        write_geopackage_record(staged.path, table.download_record)
        self._staging.add_layer(path, staged)
        return str(staged.path)

    def _stage_as_file(
        self, destination: Destination, path: Path, table: Table, qml: str | None, progress: Progress
    ) -> str:
        staging_path = self._staging.create_staging_path(path)
        intermediate = self._write_intermediate(table, destination.layer_name, path, progress)
        formats.convert_to_file(intermediate, table, staging_path, progress)
        write_sidecar_record(staging_path, table.download_record)
        if qml and path.suffix.lower() not in (".csv", ".xlsx", ".ods"):
            staging_path.with_suffix(".qml").write_text(qml, encoding="utf-8")
        return str(staging_path)

    @translate_disk_errors()
    def commit_outputs(self) -> dict[str, Any]:
        """Commit the outputs, and return their values by name.

        A step of a bundled model returns staged values instead, and the model commits them.
        """
        for raster in self._rasters:
            raster.close()
        self._rasters.clear()
        if not self._is_model_step:
            self._transaction.commit()
            return {name: get_result() for name, get_result in self._result_getters.items()}
        for name, staged_value in self._staged_values.items():
            self._transaction.deferred_results[staged_value] = self._result_getters.pop(name)
        self._transaction.written_destinations += self.written_destinations
        self.written_destinations = []  # the model reloads them after its commit
        return self._staged_values | {name: get_result() for name, get_result in self._result_getters.items()}

    def discard_outputs(self) -> None:
        """Release the outputs, and delete any that are still staged unless a model owns them."""
        self._rasters.clear()
        self._result_getters.clear()  # they refer back to this object, and the cycle would keep the inputs open
        if not self._is_model_step:
            self._transaction.close()

    def _get_load_details(self, name: str) -> QgsProcessingContext.LayerDetails | None:
        definition = self._arguments.values[name]
        if not isinstance(definition, QgsProcessingOutputLayerDefinition) or definition.destinationProject is None:
            return None
        title = definition.destinationName or self._arguments.algorithm.parameterDefinition(name).description()
        return QgsProcessingContext.LayerDetails(title, definition.destinationProject, name)

    def _register_layer(self, name: str, layer: QgsMapLayer, uri: str | None = None) -> str:
        """Store the styled ``layer`` in the context for QGIS to load, and return ``uri``, or else the layer's id."""
        self._arguments.context.temporaryLayerStore().addMapLayer(layer)
        result = uri or layer.id()
        if details := self._get_load_details(name):
            details.layerSortKey = (
                _LAYER_SORT_KEYS.get(layer.geometryType(), 0) if isinstance(layer, QgsVectorLayer) else 0
            )
            self._arguments.context.addLayerToLoadOnCompletion(result, details)
        return result

    def _load_file_layer(self, name: str, uri: str, layer_class: type[QgsVectorLayer] | type[QgsRasterLayer]) -> str:
        if not self._get_load_details(name):
            return uri
        layer = layer_class(uri, Path(uri).stem)
        load_default_style(layer)  # again, because the constructor ends by resetting the temporal settings
        return self._register_layer(name, layer, uri)

    def _load_database_layer(
        self, output: Output, database_table: DatabaseTable, style: styles.VectorStyle | None
    ) -> str:
        """Return the layer's id: its URI may hold a password."""
        layer = QgsVectorLayer(database_table.uri, database_table.display_name, database_table.provider)
        if style and layer.isSpatial():
            styles.apply_style(style, layer)
        return self._register_layer(output.name, layer)


def _unify_geometry_types(table: Table, output: Output) -> Table:
    if table.stored_geometry is None:
        return table
    declared_type = table.stored_geometry.wkb_type
    is_polygon_output = isinstance(output, LayerOutput) and output.source_type == POLYGONS
    if declared_type == Qgis.WkbType.Unknown and is_polygon_output:
        declared_type = Qgis.WkbType.MultiPolygon  # even if it is empty
    wkb, wkb_type = unify_geometry_type(table.stored_geometry.wkb, declared_type)
    return replace(table, stored_geometry=replace(table.stored_geometry, wkb=wkb, wkb_type=wkb_type))


def _has_other_layers(path: Path, layer_name: str) -> bool:
    with open_container(path, gdal.OF_READONLY) as dataset:
        return any(layer.GetName() not in (layer_name, "layer_styles") for layer in dataset)


def _export_qml(table: Table, style: styles.VectorStyle | None) -> str | None:
    if style is None or table.stored_geometry is None:
        return None
    fields = QgsFields()
    for column in table.columns:
        fields.append(column.field)
    layer = QgsMemoryProviderUtils.createMemoryLayer("", fields, table.stored_geometry.wkb_type, loadDefaultStyle=False)
    _set_aliases(layer, table)
    return styles.export_vector_qml(style, layer)


def _set_aliases(layer: QgsVectorLayer, table: Table) -> None:
    for index, column in enumerate(table.columns):
        layer.setFieldAlias(index, column.field.alias())
