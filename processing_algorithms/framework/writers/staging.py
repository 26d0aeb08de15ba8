"""The commit protocol. Outputs are staged until the whole run has succeeded, and then all are committed or none."""

import shutil
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from osgeo import gdal
from qgis.core import QgsVectorLayer

from ....core.errors import InputError
from ....core.i18n import tr
from ....core.progress import Progress
from . import geopackage
from .datasets import DatabaseTable
from .destinations import is_geopackage
from .file_moves import FileMove, RollbackError, apply_moves, lock_directories, plan_moves
from .geopackage import StagedLayer
from .postgres import PostgresTransaction, export_layer
from .sqlite_tables import (
    StagedSpatialiteTable,
    acquire_commit_lock,
    open_spatialite,
    preserve_dependents,
    replace_spatialite_table,
)

type LayerReleaser = Callable[[list[Path]], AbstractContextManager[None]]


@contextmanager
def translate_disk_errors() -> Iterator[None]:
    """Raise each ``RuntimeError`` of the block as an ``OSError``: GDAL reports a full disk as the former."""
    try:
        yield
    except RuntimeError as error:
        raise OSError(str(error)) from error


class Staging:
    """The staged files and tables of one transaction."""

    def __init__(self) -> None:
        self._directories: list[Path] = []
        self._moves: list[tuple[Path, Path]] = []  # each staging directory, with its destination's main file
        self._layers: dict[Path, list[StagedLayer]] = defaultdict(list)  # by destination GeoPackage
        self._spatialite_tables: dict[Path, list[StagedSpatialiteTable]] = defaultdict(list)
        self._postgres_transactions: dict[str, PostgresTransaction] = {}  # by connection
        self._new_tables: list[tuple[QgsVectorLayer, DatabaseTable]] = []  # of providers that cannot be staged
        self.shared_containers: set[Path] = set()  # after the commit, the GeoPackages that may hold several layers

    def create_staging_directory(self, destination: Path | None = None) -> Path:
        """Return a new directory: on the file system of ``destination``, if given, so that a move there is atomic."""
        if destination is None:
            directory = Path(tempfile.mkdtemp(prefix=".gridrisk-"))
        else:
            # Not mkdtemp: on Windows, files keep its owner-only ACL when they are moved.
            directory = _find_existing_parent(destination) / f".gridrisk-{uuid4().hex[:12]}"
            directory.mkdir()
        self._directories.append(directory)
        return directory

    def create_staging_path(self, path: Path) -> Path:
        """Return the path to write instead of ``path``. The commit also moves the sidecars in its directory."""
        directory = self.create_staging_directory(path)
        self._moves.append((directory, path))
        return directory / path.name

    def add_layer(self, container: Path, staged: StagedLayer) -> None:
        """Register ``staged`` for the commit to the GeoPackage ``container``."""
        self._layers[container].append(staged)

    def add_spatialite_table(self, staged: StagedSpatialiteTable) -> None:
        """Register ``staged`` for the commit."""
        self._spatialite_tables[Path(staged.destination.parse_uri().database()).resolve()].append(staged)

    def add_server_table(
        self, layer: QgsVectorLayer, destination: DatabaseTable, progress: Progress, warn: Callable[[str], None]
    ) -> None:
        """Stage ``layer`` for ``destination``. ``progress`` can cancel it; ``warn`` gets the commit's warnings."""
        if destination.provider != "postgres":
            self._new_tables.append((layer, destination))
            return
        connection_info = destination.parse_uri().connectionInfo(False)
        if connection_info not in self._postgres_transactions:
            self._postgres_transactions[connection_info] = PostgresTransaction(destination, warn)
        self._postgres_transactions[connection_info].stage_layer(layer, destination, progress)

    def is_staged(self, source: str) -> bool:
        """Return whether the layer source ``source`` is a staged file."""
        return any(directory.name in source for directory in self._directories)

    def commit(self, progress: Progress, release_layers: LayerReleaser) -> None:
        """Fill the database transactions, move the files reversibly, and only then commit the transactions.

        :param progress: cancels the commit until the files move
        :param release_layers: closes, for the duration of a block, the layers that hold the given files open
        """
        try:
            self._commit_under_lock(progress, release_layers)
        except RollbackError:
            self._directories.clear()  # they hold the backups
            raise

    def _commit_under_lock(self, progress: Progress, release_layers: LayerReleaser) -> None:
        paths = [*self._layers, *self._spatialite_tables, *(path for _, path in self._moves)]
        with lock_directories(map(_find_existing_parent, paths), progress), ExitStack() as stack:
            # Tested under the lock, because another process may have created the file since this run started.
            existing_containers = {path: layers for path, layers in self._layers.items() if is_container(path)}
            for path in self._layers.keys() - existing_containers.keys():
                self._build_container(path, self._layers[path], progress)
            self.shared_containers = {
                *existing_containers,
                *(path for path, layers in self._layers.items() if len(layers) > 1),
            }
            moves = [move for directory, path in self._moves for move in plan_moves(directory, path)]
            datasets = [stack.enter_context(_update_container(*item, progress)) for item in existing_containers.items()]
            datasets += [stack.enter_context(_update_spatialite(*item)) for item in self._spatialite_tables.items()]
            for transaction in self._postgres_transactions.values():
                transaction.replace_tables()
            progress.raise_if_cancelled()
            with self._move_files(moves, release_layers, stack) as rollback:
                for layer, destination in self._new_tables:
                    export_layer(layer, destination, destination.uri, progress)
                for dataset in datasets:
                    dataset.CommitTransaction()
                for transaction in self._postgres_transactions.values():
                    transaction.commit()
                rollback.pop_all()

    def _move_files(self, moves: list[FileMove], release_layers: LayerReleaser, stack: ExitStack) -> ExitStack:
        for _, path in self._moves:
            path.parent.mkdir(parents=True, exist_ok=True)
        try:
            return apply_moves(moves)
        except PermissionError:  # Windows cannot replace a file that is open
            stack.enter_context(release_layers([path for _, path in self._moves]))
            return apply_moves(moves)

    def _build_container(self, path: Path, layers: list[StagedLayer], progress: Progress) -> None:
        staging_path = self.create_staging_path(path)
        first_layer, *other_layers = layers
        geopackage.store_default_style(first_layer)
        first_layer.path.replace(staging_path)
        if other_layers:
            with _update_container(staging_path, other_layers, progress) as dataset:
                dataset.CommitTransaction()

    def discard_staged(self) -> None:
        """Roll back the open transactions, and delete the staging directories."""
        while self._postgres_transactions:
            self._postgres_transactions.popitem()[1].close()
        for directory in self._directories:
            shutil.rmtree(directory, ignore_errors=True)


def _find_existing_parent(path: Path) -> Path:
    return next(directory for directory in path.parents if directory.is_dir())


def is_container(path: Path) -> bool:
    """Return whether ``path`` is an existing GeoPackage, whose other layers must be preserved."""
    return is_geopackage(path) and path.is_file() and path.stat().st_size > 0


@contextmanager
def _begin_transaction(path: Path, open_dataset: Callable[[Path], gdal.Dataset]) -> Iterator[gdal.Dataset]:
    """Yield the SQLite file at ``path`` in a transaction, which is rolled back unless the block commits it."""
    dataset = open_dataset(path)
    try:
        acquire_commit_lock(dataset, path)
        dataset.StartTransaction()
        yield dataset
    except BaseException:
        with suppress(RuntimeError):
            dataset.Close()
        with suppress(InputError):
            open_dataset(path).Close()  # after a full disk, SQLite rolls back only when the file is next opened
        raise
    dataset.Close()


@contextmanager
def _update_container(path: Path, layers: list[StagedLayer], progress: Progress) -> Iterator[gdal.Dataset]:
    with _begin_transaction(path, open_container) as dataset:
        for staged in layers:
            progress.raise_if_cancelled()
            with preserve_dependents(dataset, staged.layer_name):
                geopackage.copy_into_container(dataset, staged)
        yield dataset


@contextmanager
def _update_spatialite(path: Path, tables: list[StagedSpatialiteTable]) -> Iterator[gdal.Dataset]:
    with _begin_transaction(path, open_spatialite) as dataset:
        for staged in tables:
            replace_spatialite_table(dataset, staged)
        yield dataset


def open_container(path: Path, mode: int = gdal.OF_UPDATE) -> gdal.Dataset:
    """Return the GeoPackage at ``path``, opened with the GDAL flag ``mode``, or raise an ``InputError``."""
    try:
        return gdal.OpenEx(str(path), gdal.OF_VECTOR | gdal.OF_RASTER | mode, allowed_drivers=["GPKG"])
    except RuntimeError as error:
        raise InputError(
            tr(
                "{path} exists, but a layer cannot be added to it ({error}). Choose another file.",
                path=path,
                error=error,
            )
        ) from error
