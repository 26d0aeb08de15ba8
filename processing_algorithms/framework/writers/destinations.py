"""The destination of each output, and the checks that it overwrites no input. This module writes nothing."""

import os
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from qgis.core import QgsDataSourceUri, QgsMapLayer, QgsProcessing, QgsProject, QgsProviderRegistry

from ....core.errors import InputError
from ....core.i18n import tr
from ..arguments import Arguments
from ..file_types import LAYER_SUFFIXES
from ..parameters.outputs import DirectoryOutput, LayerOutput, Output, RasterOutput
from . import postgres
from .datasets import DatabaseTable, Dataset, FileDataset, PostgresRelation, create_file_dataset, is_same_dataset
from .source_datasets import SourceResolver, find_layer_file, iter_input_values


@dataclass(frozen=True)
class Destination:
    """The destination of an output.

    :param uri: the output's value in the results.
    :param path: the resolved file or directory; None for a memory layer or a database table.
    :param layer: the name of a layer in that file, if one is given.
    """

    uri: str
    path: Path | None = None
    layer: str | None = None

    @property
    def is_in_memory(self) -> bool:
        return self.uri.startswith("memory:")

    @property
    def layer_name(self) -> str:
        """The name of the layer to write: ``layer``, or else the file's stem."""
        return self.layer or (self.path.stem if self.path else "")

    @property
    def database_table(self) -> DatabaseTable | None:
        if self.path or self.is_in_memory:
            return None
        provider, _, uri = self.uri.partition(":")
        return DatabaseTable("postgres" if provider == "postgis" else provider, uri.removeprefix("//"))

    def resolve_dataset(self) -> Dataset | None:
        """Return the stored data that this destination replaces, or None if it replaces none."""
        if self.path:
            return create_file_dataset(self.path, self.layer if is_geopackage(self.path) else None)
        table = self.database_table
        if table and table.provider == "spatialite":
            uri = table.parse_uri()
            return FileDataset(Path(uri.database()).resolve(), uri.table())
        return postgres.resolve_destination(table) if table and table.provider == "postgres" else None


def is_geopackage(path: Path) -> bool:
    """Return whether ``path`` has the GeoPackage suffix."""
    return path.suffix.lower() == ".gpkg"


def create_file_destination(path: Path, layer: str | None = None) -> Destination:
    """Return the destination for the file ``path`` or, if given, for the named ``layer`` in it."""
    uri = f"{path.absolute()}|layername={layer}" if layer else str(path.absolute())
    return Destination(uri, path.resolve(), layer)


def resolve_destinations(
    outputs: list[Output], arguments: Arguments, earlier_outputs: Collection[tuple[str, Destination]]
) -> dict[str, Destination]:
    """Return the validated destination of each of ``outputs`` that ``arguments`` requests, by output name.

    :param earlier_outputs: the output names and destinations of the earlier steps of a model.
    """
    destinations = {
        output.name: _resolve_destination(output, arguments)
        for output in outputs
        if arguments.get_raw_value(output.name) is not None
    }
    check_no_overwrite(destinations, arguments, earlier_outputs)
    return destinations


def check_no_overwrite(
    destinations: dict[str, Destination],
    arguments: Arguments,
    earlier_outputs: Collection[tuple[str, Destination]] = (),
) -> None:
    """Raise an ``InputError`` if a destination is an input, another output, or a layer in edit mode.

    :param destinations: by output name.
    :param arguments: the values of the run's inputs.
    :param earlier_outputs: the output names and destinations of the earlier steps of a model.
    """
    resolved = {name: destination.resolve_dataset() for name, destination in destinations.items()}
    datasets = {name: dataset for name, dataset in resolved.items() if dataset}
    if not datasets:
        return
    has_postgres_output = any(isinstance(dataset, PostgresRelation) for dataset in datasets.values())
    resolver = SourceResolver(arguments.context, has_postgres_output)
    protected_datasets: list[tuple[str, Dataset | None]] = [
        (tr("the input {name}", name=name), dataset)
        for name, value in iter_input_values(arguments)
        for dataset in resolver.iter_datasets(value)
    ]
    protected_datasets += [
        (tr("the output {name}", name=name), destination.resolve_dataset()) for name, destination in earlier_outputs
    ]
    for name, dataset in datasets.items():
        for owner, other_dataset in protected_datasets:
            if other_dataset and is_same_dataset(dataset, other_dataset):
                raise InputError(
                    tr(
                        "{name} would overwrite {owner} ({path}). Choose another file or table.",
                        name=name,
                        owner=owner,
                        path=_describe_dataset(other_dataset),
                    )
                )
        protected_datasets.append((tr("the output {name}", name=name), dataset))
        for layer in find_project_layers(arguments.context.project(), [destinations[name]]):
            if layer.isEditable():
                raise InputError(
                    tr(
                        "{name} would replace the layer '{layer}', which is being edited. Stop editing it, or choose "
                        "another file.",
                        name=name,
                        layer=layer.name(),
                    )
                )


def _describe_dataset(dataset: Dataset) -> str:
    return str(dataset.path) if isinstance(dataset, FileDataset) else f"{dataset.schema}.{dataset.table_name}"


def find_project_layers(project: QgsProject | None, destinations: Collection[Destination]) -> list[QgsMapLayer]:
    """Return the layers of ``project`` that show any of ``destinations``."""
    layers = list(project.mapLayers().values()) if project else []
    layer_by_id = {
        layer.id(): layer for destination in destinations for layer in find_destination_layers(layers, destination)
    }
    return list(layer_by_id.values())


def find_destination_layers(layers: Collection[QgsMapLayer], destination: Destination) -> list[QgsMapLayer]:
    """Return those of ``layers`` that show the dataset of ``destination``."""
    table = destination.database_table
    name = destination.path.stem if destination.path else None
    if table:
        name = table.parse_uri().table()
    # By name first: resolving every layer would block on each drive or server that is offline.
    candidates = [layer for layer in layers if name and name.casefold() in unquote(layer.source()).casefold()]
    if not candidates:
        return []
    dataset: Dataset | None
    if destination.path:
        dataset = create_file_dataset(destination.path, destination.layer_name)
    else:
        dataset = destination.resolve_dataset()
    if isinstance(dataset, PostgresRelation):
        candidates = [layer for layer in candidates if layer.providerType() == "postgres" and layer.isValid()]
        return [
            layer for layer in candidates if dataset in postgres.find_source_relations(QgsDataSourceUri(layer.source()))
        ]
    return [layer for layer in candidates if dataset and _is_layer_source(dataset, layer)]


def _is_layer_source(dataset: Dataset, layer: QgsMapLayer) -> bool:
    layer_file = find_layer_file(layer)
    return layer_file is not None and is_same_dataset(dataset, layer_file)


def parse_destination(uri: str) -> Destination:
    """Return the destination that ``uri``, the value of an output parameter, denotes."""
    if uri.startswith("ogr:dbname="):
        parts = QgsDataSourceUri(uri.removeprefix("ogr:"))
        return create_file_destination(Path(parts.database()), parts.table() or None)
    uri = uri.removeprefix("ogr:")
    if re.match(r"[a-z]{3,}:|PG:", uri):
        return Destination(uri)
    path, _, layer = uri.partition("|layername=")
    return create_file_destination(Path(path).expanduser(), layer or None)


def _resolve_destination(output: Output, arguments: Arguments) -> Destination:
    uri = str(arguments.get_raw_value(output.name))
    definition = arguments.algorithm.parameterDefinition(output.name)
    if uri == QgsProcessing.TEMPORARY_OUTPUT:
        uri = "memory:" if isinstance(output, LayerOutput) else definition.generateTemporaryDestination()
    destination = parse_destination(uri)
    if isinstance(output, LayerOutput) and destination.path is None:
        _validate_database_table(output, destination, arguments)
        return destination
    if destination.path is None:
        raise InputError(tr("{label} ({name}) must be a path on this computer.", label=output.label, name=output.name))
    is_directory = isinstance(output, DirectoryOutput)
    if not (destination.path.suffix or is_directory or destination.path.is_dir()):
        destination = create_file_destination(
            destination.path.with_suffix(f".{definition.defaultFileExtension()}"), destination.layer
        )
    if destination.layer and destination.path and destination.path.exists() and not is_geopackage(destination.path):
        raise InputError(
            tr(
                "{label} ({name}): only a GeoPackage can take another layer. Use a new file.",
                label=output.label,
                name=output.name,
            )
        )
    if problem := _find_path_problem(output, destination.path or Path()):
        raise InputError(f"{output.label} ({output.name}): {problem}")
    return destination


def _find_path_problem(output: Output, path: Path) -> str | None:
    """Return the reason why ``output`` cannot be written to ``path``, or None."""
    if isinstance(output, DirectoryOutput):
        return tr("{path} is a file. Choose a folder.", path=path) if path.is_file() else None
    if path.is_dir():
        return tr("{path} is a folder. Give the name of a file.", path=path)
    if not path.parent.is_dir():
        return tr("the folder {folder} does not exist. Create it, or choose another.", folder=path.parent)
    if not os.access(path.parent, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        return tr("{path} is read-only, or its folder is. Choose another place.", path=path)
    if isinstance(output, RasterOutput) and path.suffix.lower() not in (".tif", ".tiff"):
        return tr("rasters are written as GeoTIFF. End the name with .tif.")
    if isinstance(output, LayerOutput) and path.suffix.lower() not in LAYER_SUFFIXES:
        return tr(
            "layers are not written as {suffix}. Use one of {formats}.",
            suffix=path.suffix,
            formats=", ".join(LAYER_SUFFIXES),
        )
    return None


def _validate_database_table(output: Output, destination: Destination, arguments: Arguments) -> None:
    table = destination.database_table
    if table is None:
        return
    if table.provider not in QgsProviderRegistry.instance().providerList() or not table.parse_uri().table():
        raise InputError(
            tr(
                "{label} ({name}) must be a file or a database table, such as postgres://dbname='grid' "
                "table=risk (geom).",
                label=output.label,
                name=output.name,
            )
        )
    definition = arguments.values[output.name]
    if hasattr(definition, "useRemapping") and definition.useRemapping():
        raise InputError(
            tr("{label} ({name}) cannot append to a table. Choose a new table.", label=output.label, name=output.name)
        )
