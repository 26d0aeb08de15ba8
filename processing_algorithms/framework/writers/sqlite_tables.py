"""Tables in SQLite databases: what refers to one, and how a SpatiaLite table is replaced."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from osgeo import gdal, ogr

from ....core.errors import InputError
from ....core.i18n import tr
from ..table import create_unique_name
from .datasets import DatabaseTable

# The triggers that GDAL and SpatiaLite create with each table.
_GENERATED_TRIGGER = re.compile(r"rtree_|trigger_(insert|delete)_feature_count_|(gg|gi|gc|tm)[iud]_")


@dataclass(frozen=True)
class StagedSpatialiteTable:
    """The rows for ``destination``, in the only layer of the GeoPackage at ``path``."""

    path: Path
    destination: DatabaseTable


def quote_identifier(name: str) -> str:
    """Return ``name`` as an SQL identifier."""
    return '"' + name.replace('"', '""') + '"'


def _contains_identifier(sql: str, name: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(name)}(?!\w)", sql, re.IGNORECASE) is not None


def find_referenced_tables(path: Path, sql: str) -> set[str]:
    """Return the tables and views of the database at ``path`` that ``sql`` names, directly or through views."""
    definitions: dict[str, str] = {}
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
        query = "SELECT name, iif(type = 'view', sql, '') FROM sqlite_master WHERE type IN ('table', 'view')"
        definitions = dict(database.execute(query))
    table_names: set[str] = set()
    while new_names := {name for name in definitions.keys() - table_names if _contains_identifier(sql, name)}:
        table_names |= new_names
        sql = " ".join(definitions[name] for name in new_names)
    return table_names


def _fetch_rows(dataset: gdal.Dataset, query: str) -> list[list[str]]:
    with dataset.ExecuteSQL(query) as rows:
        return [[row.GetField(index) for index in range(row.GetFieldCount())] for row in rows]


def acquire_commit_lock(dataset: gdal.Dataset, path: Path) -> None:
    """Lock ``dataset``, the database at ``path``, until it closes, so that no reader can fail its commit.

    Such a failure would come after other outputs were committed. In WAL mode, readers do not block a commit.
    """
    if _fetch_rows(dataset, "PRAGMA journal_mode") == [["wal"]]:
        return
    _fetch_rows(dataset, "PRAGMA locking_mode = EXCLUSIVE")
    try:
        dataset.ExecuteSQL("BEGIN EXCLUSIVE")
    except RuntimeError as error:
        raise OSError(f"{path}: {error}") from error
    dataset.ExecuteSQL("END")


def _is_valid_view(dataset: gdal.Dataset, name: str) -> bool:
    try:
        _fetch_rows(dataset, f"SELECT 1 FROM {quote_identifier(name)} LIMIT 0")
    except RuntimeError:
        return False
    return True


@contextmanager
def preserve_dependents(dataset: gdal.Dataset, table_name: str) -> Iterator[None]:
    """Restore the user's indexes and triggers on ``table_name`` in ``dataset`` after the block has replaced it.

    Raises ``InputError`` if one of them, or a view, does not fit the new columns.
    """
    schema_rows = _fetch_rows(dataset, "SELECT type, name, tbl_name, sql FROM sqlite_master WHERE sql IS NOT NULL")
    views = [name for object_type, name, _, _ in schema_rows if object_type == "view" and _is_valid_view(dataset, name)]
    statements = {
        name: sql
        for object_type, name, owner_table, sql in schema_rows
        if owner_table.casefold() == table_name.casefold()
        and (object_type == "index" or (object_type == "trigger" and not _GENERATED_TRIGGER.match(name)))
    }
    dataset.ExecuteSQL("PRAGMA legacy_alter_table = ON")  # otherwise a view of the dropped table fails the rename
    yield
    invalid_names = [name for name in views if not _is_valid_view(dataset, name)]
    for name, sql in statements.items():
        try:
            dataset.ExecuteSQL(sql)
        except RuntimeError:
            invalid_names.append(name)
    if invalid_names:
        raise InputError(
            tr(
                "The table {table} was not replaced: the new columns or rows do not fit its views, indexes or "
                "triggers ({names}). Drop those, or choose another table.",
                table=table_name,
                names=", ".join(invalid_names),
            )
        )


def open_spatialite(path: Path) -> gdal.Dataset:
    """Return the SpatiaLite database at ``path``, open for update."""
    with suppress(RuntimeError):
        dataset = gdal.OpenEx(str(path), gdal.OF_VECTOR | gdal.OF_UPDATE, allowed_drivers=["SQLite"])
        if _fetch_rows(dataset, "SELECT name FROM sqlite_master WHERE name = 'spatialite_history'"):
            return dataset
    raise InputError(tr("{path} is not a writable SpatiaLite database. Create it, or choose another.", path=path))


def replace_spatialite_table(dataset: gdal.Dataset, staged: StagedSpatialiteTable) -> None:
    """Add or replace the table of ``staged`` in ``dataset``, within the caller's transaction."""
    uri = staged.destination.parse_uri()
    table_name = uri.table()
    key_name = uri.keyColumn()
    with gdal.OpenEx(str(staged.path), gdal.OF_VECTOR) as source, preserve_dependents(dataset, table_name):
        layer = source.GetLayer(0)
        field_types = {field.GetName(): field.GetType() for field in layer.schema}
        is_integer_key = field_types.get(key_name, ogr.OFTInteger) in (ogr.OFTInteger, ogr.OFTInteger64)
        creation_options = {
            "FID": key_name if key_name and is_integer_key else create_unique_name("pk", list(field_types)),
            "GEOMETRY_NAME": uri.geometryColumn() or create_unique_name("geom", list(field_types)),
            "LAUNDER": "NO",
        }
        options = ["-gt", "0", "-overwrite", "-unsetFid", "-nln", table_name]  # "-gt 0": no nested transactions
        try:
            with gdal.config_option("OGR2OGR_USE_ARROW_API", "NO"):  # that API cannot take the key from a field
                gdal.VectorTranslate(dataset, source, options=options, layerCreationOptions=creation_options)
        except RuntimeError as error:
            raise staged.destination.create_write_error(str(error)) from None
        dataset.FlushCache()
        ((row_count,),) = _fetch_rows(dataset, f"SELECT count(*) FROM {quote_identifier(table_name)}")
        if row_count != layer.GetFeatureCount():
            raise OSError(tr("the layer {layer} could not be copied in full", layer=table_name))
