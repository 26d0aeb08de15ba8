"""Real-world workbook and CSV formats. Set THROUGH_QGIS_PROCESS to run every case in a subprocess."""

import csv
import json
import os
import random
import sys
import time
import zipfile
from datetime import date, datetime, timedelta

import openpyxl
import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from osgeo import gdal, ogr, osr
from qgis.core import QgsProcessingFeatureSourceDefinition, QgsProject

from helpers import (
    ProcessingError,
    create_layer,
    open_layer,
    read_column,
    read_field_names,
    run_algorithm,
    run_qgis_process,
)
from wildfire_grid_risk.core.encoding import decode_text
from wildfire_grid_risk.processing_algorithms.framework import limits

LOG_HEADER = ["circuit", "start", "end", "customers"]
# 100 customers for 630 minutes in all: with 1,000 customers served, SAIDI is 63 and SAIFI 0.4.
LOG_ROWS = [
    [circuit, datetime(2024, 8, day, 9), datetime(2024, 8, day, 9) + timedelta(minutes=minutes), 100]
    for circuit, day, minutes in [("North", 5, 120), ("North", 6, 180), ("South", 7, 90), ("South", 8, 240)]
]


@pytest.fixture
def run_to_geopackage(provider, tmp_path):
    """Return a function that runs an algorithm, with a GeoPackage as OUTPUT, and returns its results and log."""

    def run_with_output(name, **parameters):
        parameters.setdefault("OUTPUT", tmp_path / "out.gpkg")
        if not os.environ.get("THROUGH_QGIS_PROCESS"):
            return run_algorithm(name, **parameters)
        process = run_qgis_process(name, **parameters)
        if process.returncode:
            raise ProcessingError(process.stderr)
        response = json.loads(process.stdout)
        return response["results"] | {"log": "\n".join(response["log"].get("info", []))}

    return run_with_output


def write_text(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return path


def write_workbook(path, rows, date_formats=(), epoch=None, merged_ranges=()):
    """Write ``rows`` with every string as a text cell. The date cells cycle through ``date_formats`` by row."""
    workbook = openpyxl.Workbook()
    workbook.epoch = epoch or workbook.epoch
    for row in rows:
        workbook.active.append(row)
    for row in workbook.active.iter_rows():
        for cell in row:
            if isinstance(cell.value, str):
                cell.data_type = "s"
            elif date_formats and isinstance(cell.value, datetime):
                cell.number_format = date_formats[cell.row % len(date_formats)]
    for merged_range in merged_ranges:
        workbook.active.merge_cells(merged_range)
    workbook.save(path)
    return path


def replace_in_archive(path, member_name, old, new):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    assert old in members[member_name]
    members[member_name] = members[member_name].replace(old, new, 1)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)


def assert_log_indices(run_to_geopackage, source):
    results = run_to_geopackage("reliabilityindices", INPUT=source, CUSTOMERS_SERVED=1000)
    assert (results["SAIDI"], results["SAIFI"]) == pytest.approx((63, 0.4))
    return results


@pytest.mark.parametrize("epoch", [None, CALENDAR_MAC_1904], ids=["1900", "1904"])
@pytest.mark.parametrize(
    "date_formats",
    [
        ["m/d/yy h:mm;@"] * 3 + ["yyyy-mm-dd h:mm:ss"],
        ["m/d/yy h:mm;@"],
        ["dd/mm/yyyy", "h:mm", "General", "[h]:mm"],
    ],
    ids=["mixed formats", "one format", "formats that hide the value"],
)
def test_times_do_not_depend_on_display_format_or_date_system(run_to_geopackage, tmp_path, date_formats, epoch):
    path = write_workbook(tmp_path / "log.xlsx", [LOG_HEADER, *LOG_ROWS], date_formats, epoch)
    assert_log_indices(run_to_geopackage, path)


def test_serial_numbers_follow_the_workbooks_date_system(run_to_geopackage, tmp_path):
    rows = [["date", "lon", "lat"], [datetime(2010, 7, 14), -121.8, 37.9], [datetime(2024, 7, 14), -121.8, 37.9]]
    events = write_workbook(tmp_path / "events.xlsx", rows, ["General"], CALENDAR_MAC_1904)
    assert "2010-07-14 to 2024-07-14" in compute_density(run_to_geopackage, tmp_path, events)["log"]


@pytest.mark.parametrize(
    ("member_name", "old", "new"),
    [
        (
            "[Content_Types].xml",
            b"<Override",
            b"".join(b'<Default Extension="x%d" ContentType="image/png"/>' % index for index in range(60))
            + b"<Override",
        ),
        ("xl/worksheets/sheet1.xml", b"A1:D5", b"A1:B2"),
    ],
    ids=["many parts", "incorrect declared range"],
)
def test_workbooks_of_other_programs_are_read(run_to_geopackage, tmp_path, member_name, old, new):
    path = write_workbook(tmp_path / "log.xlsx", [LOG_HEADER, *LOG_ROWS])
    replace_in_archive(path, member_name, old, new)
    assert_log_indices(run_to_geopackage, path)


@pytest.mark.parametrize(
    "notes",
    [
        [[None, "Mean hours"], [None, 2.625], [], [], []],
        [[None, "Key", "meaning"]] * 5,
        [["checked"]] * 5,
    ],
    ids=["two cells", "beside every row", "adjacent"],
)
def test_side_notes_are_ignored(run_to_geopackage, tmp_path, notes):
    rows = [row + note for row, note in zip([*LOG_ROWS, [None] * 4], notes, strict=True)]
    results = assert_log_indices(run_to_geopackage, write_workbook(tmp_path / "log.xlsx", [LOG_HEADER, *rows]))
    assert results["SET_ASIDE"] == 0
    assert "to the right of the last header, 'customers', are ignored" in results["log"]


def test_a_selection_in_a_workbook_keeps_its_times(provider, tmp_path):
    path = write_workbook(tmp_path / "log.xlsx", [LOG_HEADER, *LOG_ROWS], ["m/d/yy h:mm;@"])
    loaded_layer = QgsProject.instance().addMapLayer(open_layer(path))
    loaded_layer.selectByExpression("circuit = 'South'")
    for source in (QgsProcessingFeatureSourceDefinition(loaded_layer.id(), True), f"{path}|subset=circuit='South'"):
        assert run_algorithm("reliabilityindices", INPUT=source, CUSTOMERS_SERVED=1000)["SAIDI"] == pytest.approx(33)


def test_a_missing_library_and_a_damaged_workbook_are_named(provider, tmp_path, monkeypatch):
    path = write_text(tmp_path / "log.xlsx", "not a workbook")
    with pytest.raises(ProcessingError, match="could not be opened as a spreadsheet"):
        run_algorithm("voltagerisk", INPUT=path)
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    with pytest.raises(ProcessingError, match="needs the Python package openpyxl"):
        run_algorithm("voltagerisk", INPUT=path)


def test_an_empty_workbook_has_no_rows(provider, tmp_path):
    path = write_workbook(tmp_path / "empty.xlsx", [])
    assert read_column(
        run_algorithm("fireproximity", INPUT=create_layer([(-121, 39)]), FIRES=path)["OUTPUT"], "fire_km"
    ) == [None]
    with pytest.raises(ProcessingError, match="has no rows"):
        run_algorithm("voltagerisk", INPUT=path)


def compute_density(run_to_geopackage, tmp_path, events):
    assets = write_text(tmp_path / "assets.csv", "name,lon,lat\nHill,-121.8,37.9\nValley,-121.6,37.8\n")
    return run_to_geopackage("densityfactor", INPUT=assets, EVENTS=events)


@pytest.mark.parametrize("layout", ["merged cells", "title and last column in the upper row", "csv"])
def test_two_row_headers_are_merged(run_to_geopackage, tmp_path, layout):
    upper = ["Ref", "Fire start", None, "Place", None, "Outage", None]
    lower = [None, "Date", "Time", "Latitude", "Longitude", "Date", "Time"]
    rows = [
        [f"A{year}", date(year, 7, 14), "13:10", 37.9, -121.8, date(year, 7, 15), "13:05"]
        for year in (2010, 2017, 2024)
    ]
    path = tmp_path / "events.xlsx"
    if layout == "merged cells":
        write_workbook(path, [upper, lower, *rows], merged_ranges=["A1:A2", "B1:C1", "D1:E1", "F1:G1"])
    elif layout == "csv":
        path = write_csv(tmp_path / "events.csv", [upper, lower, *rows])
    else:
        write_workbook(path, [["Ignitions"], [*upper, "Notes"], lower, *([*row, "none"] for row in rows)])
    log = compute_density(run_to_geopackage, tmp_path, path)["log"]
    assert "3 rows" in log
    assert "2010-07-14 to 2024-07-14" in log


def test_an_unnamed_column_does_not_make_a_data_row_a_header(run_to_geopackage, tmp_path):
    path = write_text(tmp_path / "a.csv", "name,,kv\na,x,unknown\nb,y,60\nc,z,60\n")
    assert read_column(run_to_geopackage("voltagerisk", INPUT=path)["OUTPUT"], "name") == ["a", "b", "c"]


@pytest.mark.parametrize("suffix", [".csv", ".gpkg"])
def test_julian_days_are_parsed(run_to_geopackage, tmp_path, suffix):
    text = "DISCOVERY_DATE,LATITUDE,LONGITUDE\n2452104.5,37.9,-121.8\n2454661.5,37.91,-121.8\n2457217.5,37.92,-121.8\n"
    path = write_text(tmp_path / "fires.csv", text)
    if suffix == ".gpkg":
        gdal.VectorTranslate(str(tmp_path / "fires.gpkg"), gdal.OpenEx(str(path), open_options=["AUTODETECT_TYPE=YES"]))
    assert "2001-07-14 to 2015-07-14" in compute_density(run_to_geopackage, tmp_path, path.with_suffix(suffix))["log"]


@pytest.mark.parametrize(
    "text",
    [
        """line_id,tags,geometry\n1,'"owner"=>"East", "circuits"=>"2"','LINESTRING(-8.5 40.0,-8.4 40.0)'\n"""
        "2,,'LINESTRING(-8.4 40.0,-8.4 40.1)'\n",
        "'name';'wkt'\n'O''Neil';'LINESTRING(-8.5 40.0,-8.4 40.0)'\n'b';'LINESTRING(-8.4 40.0,-8.4 40.1)'\n",
        "name,wkt\n" + "a,'LINESTRING(-8.5 40.0,-8.4 40.0)'\nb,'LINESTRING(-8.4 40.0,-8.4 40.1)'\n",
    ],
    ids=["tags", "semicolons", "geometry only"],
)
def test_single_quoted_cells_are_parsed(run_to_geopackage, tmp_path, text):
    output = run_to_geopackage("segmentlines", INPUT=write_text(tmp_path / "lines.csv", text))["OUTPUT"]
    assert sum(read_column(output, "length_km")) == pytest.approx(19.643, abs=1e-3)


@pytest.mark.parametrize(("driver", "file_name"), [("OpenFileGDB", "grid.gdb"), ("ESRI Shapefile", "grid")])
def test_a_directory_of_two_layers_needs_a_layer_name(run_to_geopackage, tmp_path, driver, file_name):
    path = tmp_path / file_name
    crs = osr.SpatialReference()
    crs.ImportFromEPSG(4326)
    with ogr.GetDriverByName(driver).CreateDataSource(str(path)) as dataset:
        for name in ("poles", "substations"):
            points = dataset.CreateLayer(name, crs, ogr.wkbPoint)
            points.CreateField(ogr.FieldDefn("kind"))
            feature = ogr.Feature(points.GetLayerDefn())
            feature["kind"] = name
            feature.SetGeometry(ogr.CreateGeometryFromWkt("POINT (-121 39)"))
            points.CreateFeature(feature)
    with pytest.raises(ProcessingError, match=r"holds 2 layers .*(poles, substations|substations, poles)"):
        run_to_geopackage("voltagerisk", INPUT=path)
    output = run_to_geopackage("voltagerisk", INPUT=f"{path}|layername=substations")["OUTPUT"]
    assert read_column(output, "kind") == ["substations"]


def format_spanish_log(delimiter, hours="2"):
    text = f"circuit;start;end;customers;horas\nA;25/01/2024 10:00;25/01/2024 12:00;1.250;{hours}\n"
    return f"{text}B;26/02/2024 10:00;26/02/2024 11:00;300;1\n".replace(";", delimiter)


@pytest.mark.parametrize("delimiter", [";", "\t", ","])
def test_a_point_that_could_separate_thousands_is_rejected(run_to_geopackage, tmp_path, delimiter):
    path = write_text(tmp_path / "log.csv", format_spanish_log(delimiter))
    with pytest.raises(ProcessingError, match=r"row 2: customers '1\.250' is not a number, or is ambiguous"):
        run_to_geopackage("reliabilityindices", INPUT=path, CUSTOMERS_SERVED=10_000)


def test_ambiguous_customers_served_are_rejected(run_to_geopackage, tmp_path):
    path = write_text(tmp_path / "log.csv", format_spanish_log(";", hours="2,0"))
    served = write_text(tmp_path / "served.csv", "circuit;customers\nA;4.000\nB;600\n")
    with pytest.raises(ProcessingError, match=r"'4\.000' is not a number, or is ambiguous"):
        run_to_geopackage("reliabilityindices", INPUT=path, SERVED_TABLE=served, GROUP_FIELD="circuit")


def test_the_decimal_mark_and_date_order_are_inferred_and_logged(run_to_geopackage, tmp_path):
    path = write_text(tmp_path / "log.csv", format_spanish_log(";", hours="2,0"))
    results = run_to_geopackage("reliabilityindices", INPUT=path, CUSTOMERS_SERVED=10_000)
    assert results["SAIDI"] == pytest.approx(16.8)
    assert "decimal mark is inferred to be a comma" in results["log"]
    assert "'25/01/2024 10:00' is read as 2024-01-25" in results["log"]


@pytest.mark.parametrize("codes", [["12.1", "12.10", "12.2"], ["1", "1.0", "1.5"], ["3.100", "3.2", "3.20"]])
def test_dotted_codes_are_distinct_groups(run_to_geopackage, tmp_path, codes):
    rows = [["section", "lon", "lat", "risk"], *([code, -121.4, 39.3, 0.5] for code in codes)]
    results = run_to_geopackage("summarizerisk", INPUT=write_csv(tmp_path / "a.csv", rows), GROUP_FIELD="section")
    assert sorted(read_column(results["OUTPUT"], "section")) == codes


@pytest.mark.parametrize("name", ["Sub №3", "Ω≤½", "Łódź", "São João"])
def test_valid_utf8_is_decoded_as_utf8(run_to_geopackage, tmp_path, name):
    path = write_text(tmp_path / "a.csv", f"name,lon,lat\n{name},\u2212121.4,39.3\nB,\u2212121.3,39.3\n")
    results = run_to_geopackage("voltagerisk", INPUT=path)
    assert read_column(results["OUTPUT"], "name") == [name, "B"]
    assert read_column(results["OUTPUT"], "lon") == [-121.4, -121.3]
    assert results["SET_ASIDE"] == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_random_text_is_decoded_exactly(encoding):
    generator = random.Random(0)
    for _ in range(200):
        text = "".join(generator.choices("ab,;#\n§±½€ñÉ°", k=generator.randint(0, 40))) + "ñ,"
        assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("options", ["|layername=filtered|subset=kv='60'", "|subset=name<'b'"])
def test_subset_in_the_path_is_applied(run_to_geopackage, tmp_path, options):
    path = write_text(tmp_path / "filtered.csv", "name,lon,lat,kv\na,-121.4,39.3,60\nb,-121.3,39.3,230\n")
    assert read_column(run_to_geopackage("voltagerisk", INPUT=f"{path}{options}")["OUTPUT"], "name") == ["a"]


@pytest.mark.parametrize("header", ["Longitud;Latitud", "LONGITUDE (°);LATITUDE (°)", "coord_x;coord_y", "Leste;Norte"])
@pytest.mark.parametrize("cells", ["-8,125;40,5", "-8.125;40.500"])
def test_spanish_and_portuguese_coordinate_headers_are_recognized(provider, tmp_path, header, cells):
    output = run_algorithm("voltagerisk", INPUT=write_text(tmp_path / "a.csv", f"{header}\n{cells}\n", "cp1252"))[
        "OUTPUT"
    ]
    assert next(output.getFeatures()).geometry().asWkt() == "Point (-8.125 40.5)"


@pytest.mark.parametrize("row", ["-121,39\n", '"a",39\r\n'])
def test_too_many_rows_are_rejected_before_parsing(run_to_geopackage, tmp_path, row):
    path = write_text(tmp_path / "large.csv", "lon,lat\n" + row * (limits.MAX_ROWS + 1))
    start_s = time.process_time()
    with pytest.raises(ProcessingError, match="more than the limit of 10,000,000 rows"):
        run_to_geopackage("voltagerisk", INPUT=path)
    assert time.process_time() - start_s < 3
    path.unlink()


def test_empty_lines_and_quoted_line_breaks_do_not_count_as_rows(provider, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 3)
    path = write_text(tmp_path / "a.csv", "name,note\r\n" + 'a,"two\r\nlines"\r\n\r\n' * 3)
    assert run_algorithm("voltagerisk", INPUT=path)["OUTPUT"].featureCount() == 3


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def generate_text_columns(seed, row_count=6):
    """Return columns of random text. Most draw on one small vocabulary, so that they resemble numbers or dates."""
    generator = random.Random(seed)
    vocabularies = [
        ["0", "1", "7", "10"],
        ["1", "2.5", "0.00001", "0.30000000000000004", "-3"],
        ["1.0", "2.5", "1e-05"],
        ["12.1", "12.10", "1.250", "1", "1.0", "-0"],
        ["1,2", "101,102", "1 234", "+1555", "12E3", "007", "9007199254740993", "nan", "inf"],
        ["2020-01-02", "03/04/2020", "13:10", "TRUE", "NULL"],
    ]
    fragments = [*"=+-@'\",;| \tab1.№ñ<&", "SUM(A1)", "'=", "x\ny"]
    columns = [generator.choices(generator.sample(words, 2), k=row_count) for words in vocabularies for _ in range(3)]
    columns += [
        ["".join(generator.choices(fragments, k=generator.randint(1, 4))) for _ in range(row_count)] for _ in range(8)
    ]
    return {f"text_{index}": cells for index, cells in enumerate(columns)}


def read_texts(path, column_names):
    """Return the text of each cell as the plugin reads it, through a CSV output and Python's own parser."""
    output = path.with_name("texts.csv")
    run_algorithm("voltagerisk", INPUT=path, OUTPUT=output)
    with output.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    return {name: [row[name] for row in rows] for name in column_names}


def escape_for_spreadsheet(text):
    """Return ``text`` as a CSV file must hold it: with an apostrophe before a formula, or before an escaped one."""
    formula = text.lstrip("'").strip()
    is_signed_number = not formula[1:].strip("0123456789.,")
    is_formula = formula.startswith(("=", "@")) or (formula.startswith(("+", "-")) and not is_signed_number)
    return f"'{text}" if is_formula else text


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_text_columns_survive_round_trips(provider, tmp_path, seed, suffix):
    columns = generate_text_columns(seed)
    escaped = {name: [escape_for_spreadsheet(cell) for cell in cells] for name, cells in columns.items()}
    path = tmp_path / f"input{suffix}"
    if suffix == ".csv":
        write_csv(path, [list(escaped), *zip(*escaped.values(), strict=True)])
    else:
        write_workbook(path, [list(columns), *zip(*columns.values(), strict=True)])
    assert read_texts(path, columns) == escaped
    for step in range(2):
        run_algorithm("voltagerisk", INPUT=path, OUTPUT=tmp_path / f"step{step}.csv")
        path = tmp_path / f"step{step}.csv"
    output = run_algorithm("voltagerisk", INPUT=path)["OUTPUT"]
    for name, cells in columns.items():
        is_numeric = output.fields().field(name).isNumeric()
        assert read_column(output, name) == ([float(cell) for cell in cells] if is_numeric else cells)
    assert read_texts(path, columns) == escaped


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".ods"])
def test_formula_text_reads_back_from_each_table_format(provider, tmp_path, suffix):
    cells = ["=SUM(A1)", "'=A1", "''@x", "-a", "'tis", "12.10"]
    path = tmp_path / f"out{suffix}"
    run_algorithm("voltagerisk", INPUT=create_layer(None, **{"=note": cells}), OUTPUT=path)
    output = run_algorithm("voltagerisk", INPUT=path)["OUTPUT"]
    assert "=note" in read_field_names(output)
    assert read_column(output, "=note") == cells
