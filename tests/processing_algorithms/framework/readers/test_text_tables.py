"""Each variant of a CSV file or workbook gives the reference ranking, or an error that names the cause."""

import csv
import io
import json
import os
import time
from datetime import UTC, date, datetime

import numpy as np
import pytest
from osgeo import gdal, ogr
from qgis.core import QgsProcessingFeatureSourceDefinition, QgsProject, QgsVectorLayer
from qgis.PyQt.QtCore import QMetaType

from helpers import (
    ProcessingError,
    create_layer,
    open_layer,
    read_column,
    read_numbers,
    run_algorithm,
    run_qgis_process,
)

RNG = np.random.default_rng(0)
ASSETS = [["name", "latitude", "longitude", "vm_pu"]] + [
    [
        f"Peña, nº {index}",
        round(38 + RNG.random() / 2, 5),
        round(-122 + RNG.random() / 2, 5),
        round(RNG.normal(1, 0.02), 3),
    ]
    for index in range(8)
]
FIRE_LOCATIONS = (RNG.random((6, 2)) / 2 + [38, -122]).round(4).tolist()
# Some detections repeat a location a day later, and some a month later, so a misread date changes the ranking.
DAYS = [date(2020, 9, 1), date(2020, 9, 2), date(2020, 10, 1), date(2020, 10, 25)]
FIRES = [["latitude", "longitude", "acq_date"]] + [
    [*FIRE_LOCATIONS[index], day] for index in range(6) for day in DAYS[index % 2 : 2 + index % 3]
]


def format_csv(rows, delimiter=",", format_cell=str, **dialect):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, **{"lineterminator": "\n"} | dialect).writerows(
        [map(format_cell, row) for row in rows]
    )
    return file.getvalue()


def format_decimal_comma(value):
    return str(value).replace(".", ",") if isinstance(value, float) else str(value)


def create_header_variant(latitude, longitude):
    return lambda rows: format_csv(rows).replace("latitude", latitude).replace("longitude", longitude)


def create_date_variant(format_date):
    return lambda rows: format_csv(
        rows, format_cell=lambda value: str(format_date(value) if isinstance(value, date) else value)
    )


def to_unix_time_s(day):
    return int(datetime(day.year, day.month, day.day, tzinfo=UTC).timestamp())


VARIANTS = {
    "semicolons and decimal commas": lambda rows: format_csv(rows, ";", format_decimal_comma),
    "quoted decimal commas": lambda rows: format_csv(rows, ",", format_decimal_comma),
    "tabs": lambda rows: format_csv(rows, "\t"),
    "pipes": lambda rows: format_csv(rows, "|"),
    "all quoted, CRLF": lambda rows: format_csv(rows, quoting=csv.QUOTE_ALL, lineterminator="\r\n"),
    "CR": lambda rows: format_csv(rows, lineterminator="\r"),
    "byte-order mark": lambda rows: format_csv(rows).encode("utf-8-sig"),
    "Windows-1252": lambda rows: format_csv(rows).encode("cp1252"),
    "UTF-16": lambda rows: format_csv(rows, "\t").encode("utf-16"),
    "sep line": lambda rows: "sep=;\n" + format_csv(rows, ";", format_decimal_comma),
    "title": lambda rows: "Grid study, 2020\nExported by planning\n\n" + format_csv(rows),
    "title, semicolons": lambda rows: "Grid study, 2020\n" + format_csv(rows, ";", format_decimal_comma),
    "padded title": lambda rows: format_csv([["Grid study"] + [""] * (len(rows[0]) - 1), *rows]),
    "empty rows": lambda rows: format_csv([[], *rows[:3], [""] * 3, [], *rows[3:], [""] * 3]),
    "trailing delimiters": lambda rows: format_csv([[*row, "", ""] for row in rows]),
    "repeated header": lambda rows: format_csv([*rows[:3], rows[0], *rows[3:]]),
    "typeset minus": lambda rows: format_csv(rows).replace("-12", "\u221212"),
    "Lat": create_header_variant("Lat", "Lon"),
    "capitals and spaces": create_header_variant(" LATITUDE ", " LONGITUDE"),
    "prefixed": create_header_variant("incident_latitude", "incident_longitude"),
    "lng": create_header_variant("lat", "lng"),
    "with units": create_header_variant("Latitude (deg)", "Longitude (deg)"),
    "x and y": create_header_variant("Y", "X"),
    "month first": create_date_variant(lambda day: f"{day.month}/{day.day}/{day.year}"),
    "day first": create_date_variant(lambda day: f"{day:%d/%m/%Y}"),
    "dotted": create_date_variant(lambda day: f"{day:%d.%m.%y}"),
    "month names": create_date_variant(lambda day: f"{day:%b %d, %Y}"),
    "compact": create_date_variant(lambda day: f"{day:%Y%m%d}"),
    "with an offset": create_date_variant(lambda day: f"{day}T02:00:00+02:00"),
    "epoch seconds": create_date_variant(to_unix_time_s),
    "epoch milliseconds": create_date_variant(lambda day: to_unix_time_s(day) * 1000),
    "spreadsheet serials": create_date_variant(lambda day: (day - date(1899, 12, 30)).days),
}


def write_file(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def write_inputs(directory, variant):
    return {
        "INPUT": write_file(directory / "assets.csv", variant(ASSETS)),
        "HISTORY": write_file(directory / "fires.csv", variant(FIRES)),
        "VOLTAGE_FIELD": "VM PU",
    }


def read_ranking(source):
    return [read_column(source, name) for name in ("name", "vm_pu", "risk", "rank")]


@pytest.fixture(scope="module")
def expected_ranking(provider, tmp_path_factory):
    ranking = read_ranking(
        run_algorithm("assessrisk", **write_inputs(tmp_path_factory.mktemp("clean"), format_csv))["OUTPUT"]
    )
    assert ranking[:2] == [[row[0] for row in ASSETS[1:]], [row[3] for row in ASSETS[1:]]] and len(set(ranking[2])) == 8
    return ranking


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_variant_gives_the_reference_ranking(variant, expected_ranking, tmp_path):
    """With THROUGH_QGIS_PROCESS set, every variant runs in qgis_process; otherwise only two do."""
    parameters = write_inputs(tmp_path, VARIANTS[variant]) | {"OUTPUT": tmp_path / "out.gpkg"}
    if variant in ("UTF-16", "title, semicolons") or os.environ.get("THROUGH_QGIS_PROCESS"):
        results = json.loads(run_qgis_process("assessrisk", **parameters).stdout)["results"]
    else:
        results = run_algorithm("assessrisk", **parameters)
    assert read_ranking(results["OUTPUT"]) == expected_ranking and results["SET_ASIDE"] == 0


def test_sep_line_is_read_in_a_model_and_from_a_loaded_layer(expected_ranking, tmp_path):
    parameters = write_inputs(tmp_path, VARIANTS["sep line"])
    assert (
        read_ranking(run_algorithm("standardassessment", **parameters, ranked_assets="memory:")["ranked_assets"])
        == expected_ranking
    )
    loaded_layer = QgsProject.instance().addMapLayer(open_layer(parameters["INPUT"]))
    assert (
        read_ranking(run_algorithm("assessrisk", **parameters | {"INPUT": loaded_layer.id()})["OUTPUT"])
        == expected_ranking
    )


def test_csv_selection_is_applied(expected_ranking, tmp_path):
    parameters = write_inputs(tmp_path, format_csv)
    loaded_layer = QgsProject.instance().addMapLayer(open_layer(parameters["INPUT"]))
    loaded_layer.selectByIds([2, 5])
    results = run_algorithm(
        "assessrisk", **parameters | {"INPUT": QgsProcessingFeatureSourceDefinition(loaded_layer.id(), True)}
    )
    assert read_ranking(results["OUTPUT"])[:3] == [[values[1], values[4]] for values in expected_ranking[:3]]


def write_sheet(workbook, name, rows):
    sheet = workbook.CreateLayer(name)
    field_types = {float: ogr.OFTReal, str: ogr.OFTString, date: ogr.OFTDate, datetime: ogr.OFTDateTime}
    sheet.CreateFields(
        [ogr.FieldDefn(header, field_types[type(value)]) for header, value in zip(*rows[:2], strict=True)]
    )
    for row in rows[1:]:
        feature = ogr.Feature(sheet.GetLayerDefn())
        for field_index, value in enumerate(row):
            feature.SetField(field_index, str(value))
        sheet.CreateFeature(feature)


def test_workbook_sheets_are_read_by_name(expected_ranking, tmp_path):
    path = tmp_path / "study.xlsx"
    with ogr.GetDriverByName("XLSX").CreateDataSource(str(path)) as workbook:
        write_sheet(workbook, "assets", ASSETS)
        write_sheet(workbook, "fires", FIRES)
        write_sheet(workbook, "times", [["at"], [datetime(2020, 9, 27)], [datetime(2020, 9, 27, 3, 50)]])
    parameters = {"INPUT": f"{path}|layername=assets", "HISTORY": f"{path}|layername=fires", "VOLTAGE_FIELD": "vm_pu"}
    assert read_ranking(run_algorithm("assessrisk", **parameters)["OUTPUT"]) == expected_ranking
    assert "03:50" in read_column(run_algorithm("voltagerisk", INPUT=f"{path}|layername=times")["OUTPUT"], "at")[1]
    with pytest.raises(ProcessingError, match=r"3 layers or sheets with data \(assets, fires, times\)"):
        run_algorithm("assessrisk", **parameters | {"INPUT": path})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('name,lat,lon\na,38,-122\n"b,38.1,-122\nc,38.2,-122\n', "row 3: a quotation mark is not closed"),
        ('name,lat,lon\n"a,38,-122\nb 12",38.1,-122\n', "row 2: a quotation mark is not closed"),
        ("name,lat,lon\na,38,-122\nb,38,1,-122\nc,38,-122\n", "row 3 has 4 cells, but the header has 3"),
        (
            "lat,lon,acq_date\n38,-122,01/01/2020\n38,-122,03/04/2020\n",
            "row 3: acq_date '03/04/2020' could have either",
        ),
        ("lat,lon,acq_date\n38,-122,13/04/2020\n38,-122,04/13/2020\n", "has the day first, but"),
        ("lat,lon,acq_date\n38,-122,2020-09-27 14:00 PST\n", "ambiguous abbreviation"),
        ('lat,lon,acres\n38,-122,"1,234"\n38,-122,5\n', "row 2: acres '1,234' is not a number, or is ambiguous"),
        ('lat,lon,acres\n38,-122,"1,234"\n', "row 2: acres '1,234' is not a number, or is ambiguous"),
        ("start_lat,start_lon,end_lat,end_lon\n38,-122,39,-121\n", "several coordinate columns"),
        ("lat,lon\n38°30'N,122°W\n", "no row has a usable location"),
        ("north,east\n38,-122\n", "HISTORY_X and HISTORY_Y"),
        ("lat,lon\n", "has no rows"),
        ("", "is empty"),
    ],
)
def test_invalid_or_ambiguous_table_error_names_the_cause(tmp_path, content, message):
    with pytest.raises(ProcessingError, match=message):
        run_algorithm(
            "assessrisk", **write_inputs(tmp_path, format_csv) | {"HISTORY": write_file(tmp_path / "bad.csv", content)}
        )


@pytest.mark.parametrize(
    "content",
    [
        'lat,lon,nominal,n\n38.5,-122.5,1234,"1,234"\n',
        "lat;lon;nominal;n\n38,5;-122,5;1234;1.234\n",
        "lat;lon;nominal;n\n38,5;-122,5;1234;1 234\n",
    ],
)
def test_thousands_separators_follow_the_tables_decimal_mark(tmp_path, content):
    results = run_algorithm(
        "voltagerisk", INPUT=write_file(tmp_path / "a.csv", content), FIELD="n", NOMINAL_FIELD="nominal"
    )
    assert read_column(results["OUTPUT"], "volt_pu") == [1]


def test_codes_stay_text_and_numbers_get_types(tmp_path):
    content = 'fips,meter,kv,pu,tags,note\n071,12345678901234567890,115,1.5,a;b,"two\nlines"\n025,2,,2,c;d,\n'
    output = run_algorithm("voltagerisk", INPUT=write_file(tmp_path / "a.csv", content))["OUTPUT"]
    assert [feature.attributes()[:2] for feature in output.getFeatures()] == [
        ["071", "12345678901234567890"],
        ["025", "2"],
    ]
    assert [read_column(output, name) for name in ("kv", "pu", "tags")] == [[115, None], [1.5, 2], ["a;b", "c;d"]]
    assert read_column(output, "note") == ["two\nlines", None]


@pytest.mark.parametrize("header", ["pole_id", "Circuit", "PoleID", "Tower No."])
def test_trailing_zero_of_a_dotted_id_is_preserved(tmp_path, header):
    content = f"{header},pu\n12.1,1.1\n12.10,1.10\n"
    output = run_algorithm("voltagerisk", INPUT=write_file(tmp_path / "a.csv", content), FIELD="pu")["OUTPUT"]
    assert read_column(output, header) == ["12.1", "12.10"]
    assert read_column(output, "pu") == [1.1, 1.1]


def test_modis_and_viirs_rows_together_are_both_read(tmp_path):
    content = "lat,lon,acq_date,acq_time,confidence\n38,-122,2020-09-27,56,48\n39,-121,2020-09-27,0648,nominal\n"
    fires = write_file(tmp_path / "both.csv", content)
    results = run_algorithm("fireproximity", INPUT=create_layer([(-122, 38), (-121, 39)]), FIRES=fires)
    assert read_numbers(results["OUTPUT"], "fire_id").tolist() == [2, 3]


def test_lines_are_read_from_a_wkt_column(tmp_path):
    lines = write_file(tmp_path / "a.csv", 'name;geometry\na;"LINESTRING (10 0, 11 0)"\n')
    fires = write_file(tmp_path / "b.csv", "lon,lat\n10.5,0.01\n")
    assert read_numbers(run_algorithm("fireproximity", INPUT=lines, FIRES=fires)["OUTPUT"], "fire_km") == pytest.approx(
        [1.106], abs=1e-3
    )


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="cannot change the time zone")
def test_output_is_independent_of_the_system_time_zone(tmp_path, monkeypatch):
    source = write_file(tmp_path / "a.csv", "at,lon,lat\n2020-03-08 02:30:00,10,10\n")
    gdal.VectorTranslate(str(tmp_path / "a.geojson"), str(source))
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "America/Los_Angeles")  # in which that local time does not exist
        time.tzset()
        run_algorithm("voltagerisk", INPUT=tmp_path / "a.geojson", OUTPUT=tmp_path / "out.gpkg")
    time.tzset()
    assert b"2020-03-08T02:30:00" in (tmp_path / "out.gpkg").read_bytes()


def test_lists_notes_and_long_cells_are_preserved(tmp_path):
    cells = {"circuits": "1,2", "feeders": "101,102", "pole": "1 234", "remarks": "x" * 200_000}
    cells["note"] = "Gate code 12, dog, gate, mud, call first\nKeys: Ann, Bob, Cy"
    source = write_file(tmp_path / "a.csv", format_csv([["lat", "lon", *cells], [38.5, -122.5, *cells.values()]]))
    output = run_algorithm("voltagerisk", INPUT=source)["OUTPUT"]
    assert {name: read_column(output, name)[0] for name in cells} == cells


@pytest.mark.parametrize("header", ["lat,lon", "site_lat,site_lon"])
def test_a_text_column_called_long_is_not_a_longitude(provider, tmp_path, header):
    path = tmp_path / "assets.csv"
    path.write_text(f"{header},long\n38.5,-122.5,yes\n38.6,-122.4,no\n")
    output = run_algorithm("voltagerisk", INPUT=path)["OUTPUT"]
    assert [feature.geometry().asPoint().x() for feature in output.getFeatures()] == [-122.5, -122.4]


def test_boolean_typed_column_is_read_as_numbers(tmp_path):
    path = write_file(tmp_path / "a.csv", "lat,lon,vm_pu\n38.5,-122.5,1\n38.6,-122.4,\n")
    csv_layer = QgsVectorLayer(f"{path.as_uri()}?xField=lon&yField=lat&crs=EPSG:4326", "assets", "delimitedtext")
    assert csv_layer.fields().field("vm_pu").type() == QMetaType.Type.Bool
    assert read_column(run_algorithm("voltagerisk", INPUT=csv_layer, FIELD="vm_pu")["OUTPUT"], "volt_pu") == [1, None]
