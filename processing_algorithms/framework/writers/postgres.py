"""PostGIS tables: their identity, and their replacement in a transaction.

QGIS writes the rows to a staging table. A new destination is that table, renamed. An existing destination is refilled
from it rather than dropped, so its views, grants, indexes, triggers and sequences remain.
"""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from typing import Any
from uuid import uuid4

from qgis.core import Qgis, QgsCredentials, QgsDataSourceUri, QgsVectorLayer, QgsVectorLayerExporter

from ....core.dependencies import require_module
from ....core.errors import InputError
from ....core.i18n import tr
from ....core.progress import Progress
from .datasets import DatabaseTable, PostgresRelation
from .sqlite_tables import quote_identifier

_LOCK_TIMEOUT_S = 30
_MAX_IDENTIFIER_BYTES = 63
_DATABASE_QUERY = "SELECT extract(epoch FROM pg_postmaster_start_time()) || current_database(), current_schema()"
_COLUMNS_QUERY = """SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute
    WHERE attrelid = %s::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum"""
_PRIMARY_KEY_QUERY = (
    "SELECT pg_get_constraintdef(oid) FROM pg_constraint WHERE conrelid = %s::regclass AND contype = 'p'"
)

type Cursor = Any  # psycopg2 is imported on first use


@contextmanager
def _translate_errors(destination: DatabaseTable) -> Iterator[None]:
    psycopg2 = require_module("psycopg2", tr("Writing PostGIS tables"))
    try:
        yield
    except psycopg2.Error as error:
        is_invalid_uri = isinstance(error, psycopg2.ProgrammingError) and not error.pgcode  # its text quotes the URI
        raise destination.create_write_error(tr("invalid connection") if is_invalid_uri else str(error)) from None


def _open_connection(uri: QgsDataSourceUri) -> Any:
    import psycopg2

    connect = partial(psycopg2.connect, uri.connectionInfo(True), client_encoding="UTF8")
    try:
        connection = connect()
    except psycopg2.OperationalError as error:
        if "fe_sendauth" not in str(error):  # libpq's prefix for a missing password
            raise
        realm = uri.connectionInfo(False)
        is_supplied, user, password = QgsCredentials.instance().get(realm, uri.username(), "", str(error))
        if not is_supplied:
            raise
        connection = connect(user=user, password=password)
        QgsCredentials.instance().put(realm, user, password)
    with connection, connection.cursor() as cursor:
        cursor.execute(f"SET lock_timeout = '{_LOCK_TIMEOUT_S}s'")
        if role := uri.param("session_role"):
            cursor.execute(f"SET ROLE {quote_identifier(role)}")
    return connection


def _fetch_rows(cursor: Cursor, query: str, *values: str) -> list[Any]:
    cursor.execute(query, values or None)
    return cursor.fetchall()


def _qualify_name(schema: str, name: str) -> str:
    return ".".join(quote_identifier(part) for part in (schema, name) if part)


def parse_ogr_uri(uri: str) -> QgsDataSourceUri:
    """Return the connection and table of OGR's ``uri``, which has the form ``PG:...|layername=schema.table``."""
    connection_info, _, options = uri.removeprefix("PG:").partition("|")
    parsed_uri = QgsDataSourceUri(connection_info)
    layer_name = options.partition("layername=")[2].partition("|")[0] or parsed_uri.param("tables")
    schema, _, table_name = layer_name.partition("(")[0].rpartition(".")
    parsed_uri.setDataSource(schema or parsed_uri.param("active_schema"), table_name, "")
    return parsed_uri


def resolve_destination(destination: DatabaseTable) -> PostgresRelation:
    """Return the identity of ``destination``, which need not exist yet."""
    uri = destination.parse_uri()
    with _translate_errors(destination), closing(_open_connection(uri)) as connection:
        ((database_id, default_schema),) = _fetch_rows(connection.cursor(), _DATABASE_QUERY)
    table_name = uri.table().encode()[:_MAX_IDENTIFIER_BYTES].decode(errors="ignore")  # as the server truncates it
    return PostgresRelation(database_id, uri.schema() or default_schema, table_name)


def find_source_relations(uri: QgsDataSourceUri) -> set[PostgresRelation]:
    """Return the tables that the table, view or query of ``uri`` reads, from the server's query plan."""
    import psycopg2

    source = uri.table() if uri.table().startswith("(") else _qualify_name(uri.schema(), uri.table())
    relations: set[PostgresRelation] = set()
    # The reader reports a source that does not open.
    with suppress(psycopg2.Error), closing(_open_connection(uri)) as connection:
        connection.set_session(readonly=True)
        cursor = connection.cursor()
        ((database_id, _),) = _fetch_rows(cursor, _DATABASE_QUERY)
        alias = " AS source" if source.startswith("(") else ""
        # Without the filter too, because the planner omits a table that the filter excludes entirely.
        for condition in filter(None, ("true", uri.sql())):
            query = f"EXPLAIN (VERBOSE, FORMAT JSON) SELECT * FROM {source}{alias} WHERE {condition}"
            nodes = [_fetch_rows(cursor, query)[0][0][0]["Plan"]]  # not translated
            while nodes:
                node = nodes.pop()
                nodes += node.get("Plans", [])  # not translated
                if "Relation Name" in node:  # not translated
                    relation = PostgresRelation(database_id, node["Schema"], node["Relation Name"])  # not translated
                    relations.add(relation)
    return relations


def export_layer(layer: QgsVectorLayer, destination: DatabaseTable, uri: str, progress: Progress) -> None:
    """Write ``layer`` to the new table at ``uri``, in the database of ``destination``. ``progress`` can cancel it."""
    exporter = QgsVectorLayerExporter(uri, destination.provider, layer.fields(), layer.wkbType(), layer.crs(), False)
    for feature in layer.getFeatures():
        if exporter.errorCode() != Qgis.VectorExportResult.Success or progress.is_cancelled():
            break
        exporter.addFeature(feature)
    progress.raise_if_cancelled()
    if exporter.errorCode() != Qgis.VectorExportResult.Success or not exporter.flushBuffer():
        reason = exporter.errorMessage().replace(uri, destination.display_name)
        password = destination.parse_uri().password()
        raise destination.create_write_error(reason.replace(password, "***") if password else reason)


class PostgresTransaction:
    """The tables that one run replaces through the connection of ``destination``. ``warn`` receives warnings."""

    def __init__(self, destination: DatabaseTable, warn: Callable[[str], None]) -> None:
        self._destination = destination
        self._warn = warn
        self._staged_tables: list[tuple[DatabaseTable, PostgresRelation, str]] = []
        with _translate_errors(destination):
            self._connection = _open_connection(destination.parse_uri())

    def stage_layer(self, layer: QgsVectorLayer, destination: DatabaseTable, progress: Progress) -> None:
        """Write ``layer`` to a staging table in the schema of ``destination``."""
        relation = resolve_destination(destination)
        staging_name = f"gridrisk_{uuid4().hex[:16]}"
        self._staged_tables.append((destination, relation, staging_name))
        uri = destination.parse_uri()
        uri.setDataSource(relation.schema, staging_name, uri.geometryColumn(), "", uri.keyColumn())
        export_layer(layer, destination, uri.uri(False), progress)

    def replace_tables(self) -> None:
        """Replace each destination, without committing."""
        cursor = self._connection.cursor()
        for destination, relation, staging_name in self._staged_tables:
            table = _qualify_name(relation.schema, relation.table_name)
            with _translate_errors(destination):
                if _fetch_rows(cursor, "SELECT to_regclass(%s)", table)[0][0]:
                    self._refill_table(cursor, destination, table, _qualify_name(relation.schema, staging_name))
                else:
                    _rename_staging_table(cursor, relation, staging_name)
                cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")  # a deferred constraint must not fail the commit

    def _refill_table(self, cursor: Cursor, destination: DatabaseTable, table: str, staging_table: str) -> None:
        """No statement cascades: a dependent view or foreign key fails the transaction."""
        cursor.execute(f"TRUNCATE ONLY {table}")
        old_types = dict(_fetch_rows(cursor, _COLUMNS_QUERY, table))
        new_types = dict(_fetch_rows(cursor, _COLUMNS_QUERY, staging_table))
        dropped_names = [name for name in old_types if name not in new_types]
        for name in dropped_names:
            cursor.execute(f"ALTER TABLE {table} DROP COLUMN {quote_identifier(name)}")
        for name, column_type in new_types.items():
            if name not in old_types:
                cursor.execute(f"ALTER TABLE {table} ADD COLUMN {quote_identifier(name)} {column_type}")
            elif old_types[name] != column_type:
                cursor.execute(f"ALTER TABLE {table} ALTER {quote_identifier(name)} TYPE {column_type} USING NULL")
        columns = ", ".join(map(quote_identifier, new_types))
        cursor.execute(f"INSERT INTO {table} ({columns}) OVERRIDING SYSTEM VALUE SELECT {columns} FROM {staging_table}")
        if not _fetch_rows(cursor, _PRIMARY_KEY_QUERY, table):
            for (primary_key,) in _fetch_rows(cursor, _PRIMARY_KEY_QUERY, staging_table):
                cursor.execute(f"ALTER TABLE {table} ADD {primary_key}")
        for name in new_types:
            _advance_sequence(cursor, table, name)
        cursor.execute(f"DROP TABLE {staging_table}")
        if dropped_names:
            self._warn(
                tr(
                    "The output has no columns {names}, so they are dropped from the table {table}, with their "
                    "indexes and constraints.",
                    names=", ".join(dropped_names),
                    table=destination.display_name,
                )
            )

    def commit(self) -> None:
        """Commit what ``replace_tables`` did."""
        with _translate_errors(self._destination):
            self._connection.commit()
        self._staged_tables.clear()

    def close(self) -> None:
        """Roll back what is not committed, and drop the staging tables."""
        with suppress(InputError), _translate_errors(self._destination), closing(self._connection):
            self._connection.rollback()
            for _, relation, staging_name in self._staged_tables:
                self._connection.cursor().execute(
                    f"DROP TABLE IF EXISTS {_qualify_name(relation.schema, staging_name)}"
                )
            self._connection.commit()


def _advance_sequence(cursor: Cursor, table: str, column_name: str) -> None:
    """Advance the column's sequence, but never rewind it, because a rollback does not undo ``setval``."""
    ((sequence,),) = _fetch_rows(cursor, "SELECT pg_get_serial_sequence(%s, %s)", table, column_name)
    if sequence:
        ((max_value,),) = _fetch_rows(cursor, f"SELECT max({quote_identifier(column_name)})::bigint FROM {table}")
        cursor.execute("SELECT setval(%s, greatest(%s, nextval(%s)))", (sequence, max_value, sequence))


def _rename_staging_table(cursor: Cursor, relation: PostgresRelation, staging_name: str) -> None:
    """Rename the staging table, and also its index and sequence unless their new names exist."""
    query = "SELECT relname FROM pg_class WHERE starts_with(relname::text, %s) ORDER BY relname"
    for (old_name,) in _fetch_rows(cursor, query, staging_name):
        new_name = old_name.replace(staging_name, relation.table_name)
        ((existing,),) = _fetch_rows(cursor, "SELECT to_regclass(%s)", _qualify_name(relation.schema, new_name))
        if old_name == staging_name or not existing:
            old_table = _qualify_name(relation.schema, old_name)
            cursor.execute(f"ALTER TABLE {old_table} RENAME TO {quote_identifier(new_name)}")
