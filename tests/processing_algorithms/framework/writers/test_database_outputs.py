"""Outputs to PostGIS and SpatiaLite tables: no input is overwritten, and a failure leaves the previous table."""

import sqlite3
import sys
from contextlib import closing
from dataclasses import replace
from uuid import uuid4

import pytest
from osgeo import gdal
from postgres_server import start_postgres_server
from qgis.core import (
    Qgis,
    QgsApplication,
    QgsCoordinateReferenceSystem,
    QgsCredentials,
    QgsDataSourceUri,
    QgsProcessingAlgRunnerTask,
    QgsProcessingFeedback,
    QgsProject,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QEventLoop

from helpers import (
    ProcessingError,
    create_context,
    create_layer,
    create_output_paths,
    get_algorithm,
    read_column,
    read_field_names,
    run_algorithm,
    stringify_paths,
)

ROW_COUNT = 84


@pytest.fixture(scope="session")
def postgres_server():
    with start_postgres_server() as server:
        yield server


class Database:
    """Subclasses give ``provider``, ``get_uri``, ``execute_sql`` and ``list_tables``."""

    def get_destination(self, table="assets", key=""):
        return f"{self.provider}://{self.get_uri(table, key)}"

    def open_layer(self, table="assets", key=""):
        result = QgsVectorLayer(self.get_uri(table, key), table, self.provider)
        assert result.isValid()
        return result

    def count_rows(self, table="assets"):
        return self.execute_sql(f"SELECT count(*) FROM {table}")[0][0]


class PostgisDatabase(Database):
    provider = "postgres"

    def __init__(self, server):
        self.server = server
        self.schema = f"test_{uuid4().hex}"
        server.execute_sql(f"CREATE SCHEMA {self.schema}")

    def get_uri(self, table, key):
        key_option = f"key='{key}'" if key else ""
        return f'{self.server.get_connection_info()} {key_option} table="{self.schema}"."{table}" (geom)'

    def execute_sql(self, sql):
        return self.server.execute_sql(f"SET search_path = {self.schema}, public; {sql}")

    def list_tables(self):
        return self.execute_sql(f"SELECT tablename FROM pg_tables WHERE schemaname = '{self.schema}' ORDER BY 1")


class SpatialiteDatabase(Database):
    provider = "spatialite"

    def __init__(self, path):
        self.path = path
        options = ["SPATIALITE=YES", "INIT_WITH_EPSG=NO"]
        gdal.GetDriverByName("SQLite").Create(str(path), 0, 0, 0, gdal.GDT_Unknown, options).Close()

    def get_uri(self, table, key):
        key_option = f"key='{key}'" if key else ""
        return f"dbname='{self.path}' {key_option} table=\"{table}\" (geom)"

    def execute_sql(self, sql):
        with closing(sqlite3.connect(self.path)) as connection, connection:
            return connection.execute(sql).fetchall()

    def list_tables(self):
        return self.execute_sql("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY 1")


def create_assets(row_count, **columns):
    return create_layer(
        [(10 + index / 100, 10) for index in range(row_count)], **({"kv": list(range(row_count))} | columns)
    )


def write_output(assets, destination, **parameters):
    return run_algorithm(
        "fireproximity", INPUT=assets, FIRES=create_layer([(10, 10)]), OUTPUT=destination, **parameters
    )


@pytest.fixture
def postgis(postgres_server):
    database = PostgisDatabase(postgres_server)
    write_output(create_assets(ROW_COUNT), database.get_destination())
    return database


@pytest.fixture
def spatialite(tmp_path):
    database = SpatialiteDatabase(tmp_path / "grid.sqlite")
    write_output(create_assets(ROW_COUNT), database.get_destination())
    return database


@pytest.fixture(params=["postgis", "spatialite"])
def database(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize("route", ["filtered layer", "uri", "virtual layer", "view"])
def test_table_of_an_input_is_rejected(database, route):
    source = QgsProject.instance().addMapLayer(database.open_layer())
    if route == "filtered layer":
        assert source.setSubsetString("kv < 9")
    elif route == "uri":
        source = database.get_destination()
    elif route == "virtual layer":
        source = QgsVectorLayer("?query=SELECT * FROM assets WHERE kv < 9", "subset", "virtual")
    else:
        database.execute_sql("CREATE VIEW subset AS SELECT * FROM assets WHERE kv < 9")
        source = database.get_destination("subset", "kv")
    with pytest.raises(ProcessingError, match="would overwrite the input INPUT"):
        write_output(source, database.get_destination())
    assert database.count_rows() == ROW_COUNT


def test_another_table_of_the_input_database_is_written(database):
    result = write_output(database.open_layer(), database.get_destination("scored"))["OUTPUT"]
    assert sorted(read_column(result, "kv")) == list(range(ROW_COUNT))
    assert result.crs().authid() == "EPSG:4326"


def test_postgis_connection_spelling_does_not_hide_an_input(postgres_server):
    connection_info = postgres_server.get_connection_info()
    write_output(create_assets(ROW_COUNT), f'postgis:{connection_info} table="public"."spelled" (geom)')
    destination = (
        f'postgres://{postgres_server.get_connection_info("localhost")} sslmode=disable table="spelled" (geom)'
    )
    query = f"{connection_info} key='id' table=\"(SELECT * FROM spelled WHERE kv < 9)\" (geom)"
    for source in (QgsVectorLayer(query, "query", "postgres"), f"PG:{connection_info}|layername=spelled"):
        with pytest.raises(ProcessingError, match=r"would overwrite the input INPUT \(public.spelled\)"):
            write_output(source, destination)


def test_spatialite_table_opened_through_ogr_is_rejected(spatialite):
    with pytest.raises(ProcessingError, match="would overwrite the input INPUT"):
        write_output(f"{spatialite.path}|layername=ASSETS|subset=kv < 9", spatialite.get_destination())


def test_key_column_keeps_its_values(database):
    write_output(create_assets(3, kv=[60, 12, 230]), database.get_destination(key="kv"))
    assert database.execute_sql("SELECT kv FROM assets ORDER BY 1") == [(12,), (60,), (230,)]


def test_postgis_password_from_the_qgis_prompt_is_used(postgis):
    uri = QgsDataSourceUri(postgis.get_uri("assets", ""))
    uri.setPassword("")
    QgsCredentials.instance().put(uri.connectionInfo(False), "planner", postgis.server.password)
    write_output(create_assets(2), f"postgres://{uri.uri(False)}")
    assert postgis.count_rows() == 2


def test_repeated_key_leaves_the_previous_table(database):
    expected_tables = database.list_tables()
    with pytest.raises(ProcessingError, match=r"(?i)unique"):
        write_output(create_assets(3, kv=[1, 1, 2]), database.get_destination(key="kv"))
    assert database.count_rows() == ROW_COUNT
    assert database.list_tables() == expected_tables


@pytest.mark.parametrize("fault", ["reserved column", "wrong password", "no database"])
def test_postgis_failure_keeps_the_table_and_prints_no_password(postgis, fault, capfd):
    password = postgis.server.password
    destination = postgis.get_destination()
    if fault == "wrong password":
        password = "incorrect-secret"
        destination = destination.replace(
            postgis.server.get_connection_info(), replace(postgis.server, password=password).get_connection_info()
        )
    elif fault == "no database":
        destination = destination.replace("dbname='postgres'", "dbname='absent'")
    feedback = QgsProcessingFeedback()
    with pytest.raises(ProcessingError, match=r"xmin|authentication failed|absent") as error:
        write_output(create_assets(2, xmin=[1, 2]), destination, feedback=feedback)
    assert password not in str(error.value) + feedback.textLog() + "".join(capfd.readouterr())
    assert postgis.count_rows() == ROW_COUNT
    assert postgis.list_tables() == [("assets",)]


def test_replacement_keeps_views_and_indexes_and_reloads_the_layer(database):
    database.execute_sql("CREATE VIEW voltages AS SELECT kv FROM assets")
    database.execute_sql("CREATE INDEX by_voltage ON assets (kv)")
    loaded_layer = QgsProject.instance().addMapLayer(database.open_layer())
    write_output(create_assets(2, owner=["a", "b"]), database.get_destination())
    assert database.execute_sql("SELECT kv FROM voltages ORDER BY 1") == [(0,), (1,)]
    database.execute_sql("DROP INDEX by_voltage")  # raises if the index is lost
    assert read_column(loaded_layer, "owner") == ["a", "b"]


def test_postgis_replacement_keeps_grants_and_advances_the_sequence(postgis):
    postgis.execute_sql("GRANT SELECT ON assets TO pg_monitor")
    write_output(create_assets(100), postgis.get_destination())
    assert postgis.execute_sql("SELECT has_table_privilege('pg_monitor', 'assets', 'SELECT')") == [(True,)]
    assert postgis.execute_sql("INSERT INTO assets (kv) VALUES (0) RETURNING id") == [(101,)]
    assert postgis.list_tables() == [("assets",)]


def test_postgis_replacement_changes_types_and_reports_dropped_columns(postgis):
    lines = create_layer(["LineString(1113200 1118900, 1114200 1118900)"], "EPSG:3857", owner=["a"])
    result = write_output(lines, postgis.get_destination())
    assert "no columns kv" in result["log"]
    assert "kv" not in read_field_names(result["OUTPUT"])
    assert postgis.execute_sql("SELECT GeometryType(geom), ST_SRID(geom) FROM assets") == [("LINESTRING", 3857)]


def test_replacement_that_would_break_a_view_is_rejected(database):
    database.execute_sql("CREATE VIEW voltages AS SELECT kv FROM assets")
    with pytest.raises(ProcessingError, match="voltages"):
        write_output(create_layer([(10, 10)], owner=["a"]), database.get_destination())
    assert database.count_rows("voltages") == ROW_COUNT


def test_table_is_rolled_back_when_a_file_cannot_be_moved(database, sample, tmp_path, monkeypatch):
    def fail_to_replace(source, destination):
        raise OSError("input/output error")

    monkeypatch.setattr("os.replace", fail_to_replace)
    with pytest.raises(ProcessingError, match="input/output error"):
        run_algorithm(
            "clusterfires",
            INPUT=sample / "fire_history.gpkg",
            OUTPUT=database.get_destination(),
            HOTSPOTS=tmp_path / "a.gpkg",
        )
    assert database.count_rows() == ROW_COUNT


def test_model_replaces_a_table_only_when_every_step_succeeds(database, inputs_of, tmp_path):
    (tmp_path / "measures.csv").write_text("unrelated\n1\n")
    outputs = create_output_paths(tmp_path, "linestoworklist") | {"ranked_segments": database.get_destination()}
    parameters = inputs_of("linestoworklist") | outputs
    with pytest.raises(ProcessingError, match=r"(?i)measures"):
        run_algorithm("linestoworklist", **parameters | {"MEASURES": tmp_path / "measures.csv"})
    assert database.count_rows() == ROW_COUNT
    result = run_algorithm("linestoworklist", **parameters)
    assert result["ranked_segments"].featureCount() == database.count_rows() > ROW_COUNT


def test_missing_psycopg2_is_reported_with_its_install_command(postgres_server, monkeypatch):
    destination = PostgisDatabase(postgres_server).get_destination()
    monkeypatch.setitem(sys.modules, "psycopg2", None)
    with pytest.raises(ProcessingError, match=r"needs the Python package psycopg2.* install .*psycopg2"):
        write_output(create_assets(3), destination)


def test_model_in_a_background_task_replaces_a_table(database, inputs_of, tmp_path):
    outputs = create_output_paths(tmp_path, "linestoworklist") | {"ranked_segments": database.get_destination()}
    context = create_context()
    feedback = QgsProcessingFeedback()
    parameters = stringify_paths(inputs_of("linestoworklist") | outputs)
    task = QgsProcessingAlgRunnerTask(get_algorithm("linestoworklist"), parameters, context, feedback)
    results = {}
    event_loop = QEventLoop()
    task.executed.connect(lambda is_successful, values: results.update(values))
    task.executed.connect(event_loop.quit)
    QgsApplication.taskManager().addTask(task)
    event_loop.exec()
    assert results, feedback.textLog()
    assert context.getMapLayer(results["ranked_segments"]).featureCount() == database.count_rows() > ROW_COUNT
    assert "password" not in feedback.textLog()
    # QGIS clears a CRS that the worker thread left in the cache when that thread ends.
    crs = QgsCoordinateReferenceSystem("EPSG:32610")
    assert crs.toWkt()
    QgsApplication.taskManager().threadPool().waitForDone()
    assert crs.toWkt(Qgis.CrsWktVariant.Wkt2_2019Simplified)
