"""Dataset identity: whether two sources or destinations are the same stored data, however each is spelled."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from qgis.core import QgsDataSourceUri

from ....core.errors import InputError
from ....core.i18n import tr

SQLITE_SUFFIXES = (".gpkg", ".sqlite", ".sqlite3", ".db", ".spatialite")
_SIDECAR_PATTERNS = {
    r"\.(shp|dbf|shx|prj|cpg|qix|sbn|sbx)$": ".shp",
    r"\.csvt$": ".csv",
    r"\.(aux\.xml|ovr|msk)$": "",
}


@dataclass(frozen=True)
class FileDataset:
    """The file at ``path``, or only its table ``layer_name`` if the file is an SQLite database."""

    path: Path
    layer_name: str | None = None


@dataclass(frozen=True)
class PostgresRelation:
    """A table as its server identifies it, which no host alias, service name or search path changes."""

    database_id: str
    schema: str
    table_name: str


type Dataset = FileDataset | PostgresRelation


@dataclass(frozen=True)
class DatabaseTable:
    """A destination in a database. ``uri`` may hold a password, so it must not reach a message."""

    provider: str
    uri: str

    def parse_uri(self) -> QgsDataSourceUri:
        """Return a new, parsed copy of ``uri``."""
        return QgsDataSourceUri(self.uri)

    @property
    def display_name(self) -> str:
        uri = self.parse_uri()
        return ".".join(filter(None, (uri.schema(), uri.table())))

    def create_write_error(self, reason: str) -> InputError:
        """Return the error for a write that the database rejected with the message ``reason``."""
        return InputError(
            tr(
                "The table {table} could not be written, and is unchanged. The database reported: {reason}",
                table=self.display_name,
                reason=reason.strip(),
            )
        )


def is_same_dataset(first: Dataset, second: Dataset) -> bool:
    """Return whether replacing ``first`` would change the data of ``second``."""
    if not (isinstance(first, FileDataset) and isinstance(second, FileDataset)):
        return first == second
    if first.layer_name and second.layer_name and first.layer_name.casefold() != second.layer_name.casefold():
        return False
    return _is_same_file(first.path, second.path) or _is_same_file(*map(_get_main_file, (first.path, second.path)))


def create_file_dataset(path: Path, layer_name: str | None) -> FileDataset:
    """Return the dataset of ``layer_name`` in ``path``: the whole file, unless its layers are independent tables."""
    return FileDataset(path.resolve(), layer_name if path.suffix.lower() in SQLITE_SUFFIXES else None)


def _get_main_file(path: Path) -> Path:
    name = path.name
    for pattern, main_suffix in _SIDECAR_PATTERNS.items():
        name = re.sub(pattern, main_suffix, name, flags=re.IGNORECASE)
    return path.parent / name


def _is_same_file(first: Path, second: Path) -> bool:
    existing_count = sum(map(os.path.exists, (first, second)))
    if existing_count == 2:
        return first.samefile(second)
    # Two new files whose names differ only by case are one file on Windows and macOS.
    return existing_count == 0 and str(first).casefold() == str(second).casefold()
