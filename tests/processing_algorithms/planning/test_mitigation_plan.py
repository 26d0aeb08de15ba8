from pathlib import Path

import numpy as np
import openpyxl
import pytest
import shapely
from qgis.core import QgsApplication, QgsDistanceArea, QgsProcessingFeedback

from examples.feeders import create_feeder_layers
from helpers import (
    ProcessingError,
    create_context,
    create_layer,
    get_legend_entries,
    open_layer,
    read_column,
    read_numbers,
    run_algorithm,
)

UNIT_KM = 1.113194908  # 0.01 degrees of the equator
TOTAL = "Total"
OUTSIDE = "Outside all tiers"


def format_span(start, stop):
    return f"LINESTRING ({10 + start / 100} 0, {10 + stop / 100} 0)"


def format_box(start, stop):
    return shapely.box(10 + start / 100, -0.01, 10 + stop / 100, 0.01).wkt


def create_lines(**columns):
    """Overhead: A from 0 to 4, and B from 6 to 10. The last span of B, from 10 to 13, is underground."""
    defaults = {"circuit": list("AABBB"), "base_risk": [0.1, 0.8, 0.2, 0.5, 0.9], "type": [*["OH"] * 4, "UG"]}
    spans = [format_span(*ends) for ends in ((0, 2), (2, 4), (6, 8), (8, 10), (10, 13))]
    return create_layer(spans, **defaults | columns)


def create_tiers(names=("Tier 2", "Tier 3")):
    return create_layer([format_box(1, 7), format_box(3, 6.5)], tier=list(names))


def read_sheets(path):
    """Return the columns of each sheet, by header."""
    return {
        sheet.title: {header: list(cells) for header, *cells in zip(*sheet.values, strict=True)}
        for sheet in openpyxl.load_workbook(path)
    }


@pytest.fixture
def run_plan(tmp_path):
    def run(file_name="plan.xlsx", **parameters):
        results = run_algorithm("mitigationplan", **{"INPUT": create_lines()} | parameters, OUTPUT=tmp_path / file_name)
        return results | read_sheets(results["OUTPUT"])

    return run


def assert_lengths(actual_km, expected_units):
    np.testing.assert_allclose(actual_km, np.array(expected_units) * UNIT_KM, atol=1e-6)


def test_overlapping_tiers_count_once_and_underground_line_is_left_out(run_plan):
    plan = run_plan(TIERS=create_tiers())
    assert plan["tiers"]["Tier"] == ["Tier 3", "Tier 2", OUTSIDE, TOTAL]
    assert_lengths(plan["tiers"]["Overhead line (km)"], [1.5, 2.5, 4, 8])
    assert_lengths(plan["tiers"]["Exposure (relative)"], [0.9, 1.0, 1.3, 3.2])
    circuits = plan["circuits"]
    assert circuits["Circuit"] == ["A", "B", TOTAL]
    assert_lengths(circuits["Tier 3 (km)"], [1, 0.5, 1.5])
    assert_lengths(circuits["Tier 2 (km)"], [2, 0.5, 2.5])
    assert_lengths(circuits[f"{OUTSIDE} (km)"], [1, 3, 4])
    assert_lengths([plan["OVERHEAD_KM"], plan["OUTSIDE_KM"], plan["TOTAL_RISK"]], [8, 4, 3.2])
    assert any("3.34 km of underground line" in text for text in plan["about"]["Value"])


def test_another_file_format_is_rejected(run_plan):
    with pytest.raises(ProcessingError, match=r"must end in \.xlsx, but is 'plan\.csv'"):
        run_plan("plan.csv")


def test_us_units_give_miles(run_plan):
    plan = run_plan(UNITS="us")
    assert_lengths(np.array(plan["circuits"]["Overhead line (mi)"]) * 1.609344, [4, 4, 8])
    assert plan["top_circuits"]["Risk per mi"][:2] == pytest.approx([0.45 * 1.609344, 0.35 * 1.609344])


def test_overlapping_tiers_without_numbers_need_an_order(run_plan):
    tiers = create_tiers(("Elevated", "Extreme"))
    with pytest.raises(ProcessingError, match=r"1\.7 km of line lie in more than one tier.*TIER_ORDER"):
        run_plan(TIERS=tiers)
    with pytest.raises(ProcessingError, match="each of these once: Elevated; Extreme"):
        run_plan(TIERS=tiers, TIER_ORDER="Extreme")
    assert_lengths(
        run_plan(TIERS=tiers, TIER_ORDER="extreme; Elevated")["tiers"]["Overhead line (km)"], [1.5, 2.5, 4, 8]
    )


def test_a_tier_without_a_polygon_is_rejected(run_plan):
    with pytest.raises(ProcessingError, match="'Tier 3' is a tier without any usable polygon"):
        run_plan(TIERS=create_layer([format_box(1, 7), None], tier=["Tier 2", "Tier 3"]))


def test_spellings_of_one_name_are_one_circuit(run_plan):
    lines = create_lines(circuit=["A\u00f1il 1", "An\u0303il\u00a01", "B", "B ", "B"])
    assert run_plan(INPUT=lines)["circuits"]["Circuit"] == ["A\u00f1il 1", "B", TOTAL]


def run_native(name, **parameters):
    algorithm = QgsApplication.processingRegistry().createAlgorithmById(f"native:{name}")
    context = create_context()
    results, _ = algorithm.run(parameters | {"OUTPUT": "memory:"}, context, QgsProcessingFeedback())
    return context.takeResultLayer(results["OUTPUT"])


def test_lengths_equal_those_of_the_native_intersection(run_plan, native_provider):
    random = np.random.default_rng(5)
    corner = np.array([600_000, 4_300_000])
    routes = shapely.linestrings(
        corner + random.random((90, 1, 2)) * 9000 + random.normal(0, 400, (90, 5, 2)).cumsum(1)
    )
    lines = create_layer(list(shapely.to_wkt(routes)), "EPSG:32610", circuit=list("ABC" * 30), risk=random.random(90))
    core = shapely.MultiPoint(corner + random.random((8, 2)) * 9000).buffer(700)
    polygons = shapely.MultiPolygon(shapely.get_parts(core.buffer(600) - core)), core
    tiers = create_layer([polygon.wkt for polygon in polygons], "EPSG:32610", tier=["2", "3"])
    ellipsoid = QgsDistanceArea()
    ellipsoid.setSourceCrs(lines.crs(), create_context().transformContext())
    ellipsoid.setEllipsoid("EPSG:7030")
    expected = {header: dict.fromkeys("ABC", 0) for header in ("2 (km)", "3 (km)", f"{OUTSIDE} (km)")}
    for feature in run_native("intersection", INPUT=lines, OVERLAY=tiers).getFeatures():
        expected[f"{feature['tier']} (km)"][feature["circuit"]] += ellipsoid.measureLength(feature.geometry()) / 1000
    for feature in run_native("difference", INPUT=lines, OVERLAY=tiers).getFeatures():
        expected[f"{OUTSIDE} (km)"][feature["circuit"]] += ellipsoid.measureLength(feature.geometry()) / 1000
    circuits = run_plan(INPUT=lines, TIERS=tiers)["circuits"]
    for header, length_by_circuit in expected.items():
        actual = dict(zip(circuits["Circuit"][:-1], circuits[header], strict=False))
        assert actual == pytest.approx(length_by_circuit, rel=1e-4)


def test_areas_surround_the_line_with_the_highest_risk(run_plan):
    plan = run_plan(TIERS=create_tiers(), HEIGHTENED_PCT=50, AREAS="TEMPORARY_OUTPUT")
    areas = plan["AREAS"]
    assert read_column(areas, "circuit") == ["A", "B"]
    assert_lengths(read_numbers(areas, "length_km"), [2, 2])
    assert_lengths(read_numbers(areas, "outside_km"), [0, 2])
    assert read_numbers(areas, "share") == pytest.approx([1.6 / 3.2, 1 / 3.2])
    assert read_numbers(areas, "area_ha") == pytest.approx([100 * (2 * UNIT_KM + np.pi / 4)] * 2, rel=0.01)
    assert get_legend_entries(areas) == ["heightened risk, mostly in a tier", "heightened risk, mostly outside"]
    assert run_plan(HEIGHTENED_PCT=50, RADIUS_M=2500)["AREA_COUNT"] == 1


def test_a_uniform_risk_gives_no_area(run_plan, tmp_path):
    outputs = {"AREAS": tmp_path / "areas.gpkg", "REPORT": tmp_path / "plan.html"}
    plan = run_plan(INPUT=create_lines(base_risk=[0.3] * 5), **outputs)
    assert open_layer(plan["AREAS"]).featureCount() == 0
    assert "no area has a heightened risk" in plan["log"]


def test_unscored_line_has_a_length_and_no_risk(run_plan):
    plan = run_plan(INPUT=create_lines(base_risk=[0.1, 0.8, None, None, 0.9]), TIERS=create_tiers())
    assert_lengths(plan["tiers"]["Without a score (km)"], [0.5, 0.5, 3, 4])
    assert plan["circuits"]["Rank"] == [1, None, None]
    assert plan["top_circuits"]["Circuit"] == ["A", TOTAL]


def test_ignition_risk_has_its_unit_and_is_not_mixed_with_exposure(run_plan):
    rated = run_algorithm("ignitionrate", INPUT=create_lines(burn_ha=[10.0, 20, 30, 40, 50]), DEFAULT_RATE=0.01)
    lines = run_algorithm("ignitionrisk", INPUT=rated["OUTPUT"], CONSEQUENCE_FIELD="burn_ha")["OUTPUT"]
    with pytest.raises(ProcessingError, match="two kinds of risk"):
        run_plan(INPUT=lines)
    previous = run_plan("previous.xlsx")["OUTPUT"]
    plan = run_plan(INPUT=lines, RISK_FIELD="loss_km", PREVIOUS=previous)
    assert_lengths(plan["circuits"]["Ignition risk (ha per year)"], [1.4, 0.6, 2])
    assert "only lengths are compared" in plan["log"]
    assert "Change in risk" not in plan["change_by_circuit"]


def plan_work(path, **parameters):
    """The first year pays for the span of risk 0.8, and the second for that of 0.5."""
    measures = create_layer(None, measure=["=cover"], cost_per_km=[1000.0], effectiveness=[0.5])
    inputs = {"INPUT": create_lines(), "MEASURES": measures, "YEARLY_BUDGETS": "2300; 2300"}
    return run_algorithm("planhardening", **inputs | parameters, OUTPUT=path)["OUTPUT"]


@pytest.mark.parametrize("suffix", ["gpkg", "csv", "xlsx", "shp"])
def test_work_is_summed_by_year_measure_and_circuit(run_plan, tmp_path, suffix):
    plan = run_plan(WORK_LIST=plan_work(tmp_path / f"work.{suffix}"))
    years = plan["work_by_year"]
    assert years["Year of the plan"] == [1, 2, TOTAL]
    assert years["Cost"] == pytest.approx(np.array([2, 2, 4]) * 1000 * UNIT_KM, rel=1e-5)
    assert years["Risk removed"] == pytest.approx(np.array([0.8, 0.5, 1.3]) * UNIT_KM, rel=1e-5)
    assert years["Risk remaining"][:2] == pytest.approx(np.array([2.4, 1.9]) * UNIT_KM, rel=1e-5)
    assert plan["work_by_measure"]["Measure"] == ["=cover", "=cover", None]
    assert plan["top_circuits"]["Risk removed"] == pytest.approx(years["Risk removed"])


def test_a_work_list_for_another_risk_is_rejected(run_plan, tmp_path):
    lines = create_lines(customers=[30] * 5)
    work_list = plan_work(tmp_path / "work.gpkg", INPUT=lines, CONSEQUENCE_FIELD="customers")
    with pytest.raises(ProcessingError, match="same INPUT, RISK_FIELD and CONSEQUENCE_FIELD"):
        run_plan(INPUT=lines, WORK_LIST=work_list)
    with pytest.raises(ProcessingError, match="must be an output of planhardening"):
        run_plan(WORK_LIST=lines)


def create_work_list(priority):
    columns = {"work_km": [1.0] * 3, "cost": [5.0] * 3, "risk_total": [0.8, 0.5, 0.2], "risk_cut": [0.4, 0.2, 0.1]}
    schedule = {"work_year": [1, 1, 2], "cum_hours": [0.0, 70, 100]}
    return create_layer(None, priority=priority, measure=["cover"] * 3, **columns, **schedule)


def test_a_work_list_with_more_risk_than_the_lines_is_rejected(run_plan):
    lines = create_layer([format_span(0, 0.5)] * 3, circuit=["A"] * 3, base_risk=[0.8, 0.5, 0.2])
    with pytest.raises(ProcessingError, match=r"'risk_total' sums to 1\.5, but all overhead line has 0\.83"):
        run_plan(INPUT=lines, WORK_LIST=create_work_list([1, 2, 3]))


def test_avoided_hours_are_by_year_unless_rows_were_removed(run_plan):
    hours = run_plan(WORK_LIST=create_work_list([1, 2, 3]))["shutoffs_avoided"]
    assert hours["Customer-hours of shutoff avoided per year"] == [70, 30, 100]
    edited = run_plan(WORK_LIST=create_work_list([1, 3, 4]))
    assert "shutoffs_avoided" not in edited
    assert "'cum_hours' no longer holds" in edited["log"]


@pytest.mark.parametrize("has_forecast", [True, False])
def test_shutoff_impacts_equal_the_totals_of_the_shutoff_plan(run_plan, sample, tmp_path, has_forecast):
    inputs = create_feeder_layers() | {"RISK_REMOVED_PCT": 60}
    if has_forecast:
        names = {"INPUT": "lines", "SOURCES": "sources", "DEVICES": "devices", "CUSTOMERS": "customers"}
        inputs = {key: sample / f"feeder_{name}.gpkg" for key, name in (names | {"WEATHER": "forecast"}).items()}
    shutoff = run_algorithm("planfeedershutoff", **inputs, NOTIFICATIONS=tmp_path / "notify.gpkg")
    impacts = run_plan(SHUTOFF=shutoff["NOTIFICATIONS"])["shutoff_impacts"]
    assert impacts["Customers de-energized"][-1] == shutoff["CUSTOMERS_OUT"] > 0
    assert impacts["Critical customers de-energized"][-1] == shutoff["CRITICAL_OUT"]
    assert impacts["Customer-hours de-energized"][-1] == pytest.approx(shutoff["CUSTOMER_HOURS"])


def test_the_change_is_in_the_units_of_the_current_run(run_plan):
    previous = run_plan("previous.xlsx", TIERS=create_tiers(), UNITS="us")["OUTPUT"]
    lines = create_lines(circuit=list("AACCC"), type=["OH", "UG", "OH", "OH", "UG"])
    plan = run_plan(INPUT=lines, TIERS=create_tiers(), PREVIOUS=previous)
    assert_lengths(plan["change_by_tier"]["Change in line (km)"], [-1, -1, 0, -2])
    change = plan["change_by_circuit"]
    assert change["Circuit"] == ["A", "C", "B", TOTAL]
    assert change["Status"] == [None, "added", "removed", None]
    assert_lengths(change["Change in risk"], [-1.6, 1.4, -1.4, -1.6])
    assert change["Previous rank"] == [1, None, 2, None]
    assert change["Rank"] == [2, 1, None, None]


def write_snapshot(path, version=1, length_km=5, sheet_name="snapshot"):
    workbook = openpyxl.Workbook()
    workbook.active.title = sheet_name
    workbook.active.append(["record", "name", "overhead_km", "risk", "rank"])
    for row in (["format_version", version], ["risk_basis", "base_risk"], ["circuit_field", "circuit"]):
        workbook.active.append(row)
    workbook.active.append(["tier", None, 5, 2])
    workbook.active.append(["circuit", "A", length_km, 2, 1])
    workbook.save(path)
    return path


def test_format_version_1_is_read(run_plan, tmp_path):
    change = run_plan(PREVIOUS=write_snapshot(tmp_path / "previous.xlsx"))["change_by_circuit"]
    assert dict(zip(change["Circuit"], change["Previous line (km)"], strict=True)) == {"A": 5, "B": 0, TOTAL: 5}


@pytest.mark.parametrize(
    ("changes", "message"),
    [({"version": 2}, "format version '2'"), ({"length_km": "five"}, "row 6: five"), ({"sheet_name": "x"}, "has: x")],
)
def test_an_unreadable_previous_workbook_is_rejected(run_plan, tmp_path, changes, message):
    with pytest.raises(ProcessingError, match=message):
        run_plan(PREVIOUS=write_snapshot(tmp_path / "previous.xlsx", **changes))


def test_names_stay_text_and_survive_a_comparison(run_plan, tmp_path):
    lines = create_lines(circuit=["=1+1", "007", "#N/A", "<b>\x07", None], type=["OH"] * 5)
    previous = run_plan("previous.xlsx", INPUT=lines)["OUTPUT"]
    plan = run_plan(INPUT=lines, TIERS=create_tiers(("=A2", "@B3")), PREVIOUS=previous, REPORT=tmp_path / "plan.html")
    assert plan["circuits"]["Circuit"] == ["(no circuit)", "007", "<b>_x0007_", "#N/A", "=1+1", TOTAL]
    assert plan["change_by_circuit"]["Status"] == [None] * 6
    assert plan["change_by_circuit"]["Change in risk"] == [0] * 6
    assert "previous.xlsx" in plan["about"]["Value"]
    workbook = openpyxl.load_workbook(plan["OUTPUT"])
    assert {cell.data_type for sheet in workbook for row in sheet for cell in row} == {"s", "n"}
    assert "&lt;b&gt;" in Path(plan["REPORT"]).read_text(encoding="utf-8")


def test_the_workbook_names_its_inputs_settings_and_version(run_plan):
    about = run_plan(TIERS=create_tiers(), HEIGHTENED_PCT=30)["about"]
    value_by_name = dict(zip(about["Name"], about["Value"], strict=True))
    assert value_by_name["HEIGHTENED_PCT"] == "30.0"
    assert f"version={value_by_name['Wildfire Grid Risk']}" in (Path(__file__).parents[3] / "metadata.txt").read_text()
    assert about["Kind"].count("Input") == 2


@pytest.mark.parametrize("has_previous_tiers", [True, False])
def test_tiers_are_not_compared_with_a_run_without_tiers(run_plan, has_previous_tiers):
    previous = run_plan("previous.xlsx", TIERS=create_tiers() if has_previous_tiers else None)["OUTPUT"]
    plan = run_plan(TIERS=None if has_previous_tiers else create_tiers(), PREVIOUS=previous)
    change = plan["change_by_tier"]
    assert change["Tier"] == ["Overhead line", TOTAL]
    assert_lengths(change["Previous line (km)"], [8, 8])
    assert_lengths(change["Change in line (km)"], [0, 0])
    assert "tiers are not compared" in plan["log"]


def test_a_circuit_that_lost_its_score_has_a_status(run_plan):
    previous = run_plan("previous.xlsx", INPUT=create_lines(base_risk=[None, None, 0.2, 0.5, 0.9]))["OUTPUT"]
    change = run_plan(INPUT=create_lines(base_risk=[0.1, 0.8, None, None, 0.9]), PREVIOUS=previous)["change_by_circuit"]
    assert dict(zip(change["Circuit"], change["Status"], strict=True)) == {"A": "scored", "B": "unscored", TOTAL: None}


def test_a_repeated_work_row_is_rejected(run_plan):
    with pytest.raises(ProcessingError, match=r"priority.*more than once"):
        run_plan(WORK_LIST=create_work_list([1, 2, 2]))


def create_work_row(**columns):
    defaults = {"priority": [1], "measure": ["cover"], "work_km": [1.0], "cost": [5.0], "risk_total": [0.8]}
    return create_layer(None, **defaults | columns)


def test_an_edited_work_list_has_the_same_totals_in_each_sheet(run_plan, tmp_path):
    path = tmp_path / "work.csv"
    path.write_text(
        "priority,job,measure,work_km,cost,risk_total,risk_cut\n"
        '1,1,cover,1,"$1,200.50",0.8,0.4\n'
        "2,1,underground,1,$300.00,0.5,0.4\n"
    )
    plan = run_plan(WORK_LIST=path)
    for sheet in ("work_by_year", "work_by_measure"):
        assert (plan[sheet]["Jobs"][-1], plan[sheet]["Cost"][-1]) == (2, 1500.5)


def test_work_that_removes_more_than_its_risk_is_rejected(run_plan):
    with pytest.raises(ProcessingError, match=r"risk_cut.*exceeds 'risk_total'"):
        run_plan(WORK_LIST=create_work_row(risk_cut=[0.9]))


def test_work_matches_a_circuit_whose_leading_zeros_a_spreadsheet_removed(run_plan):
    lines = create_lines(circuit=["007", "007", "B", "B", "B"])
    plan = run_plan(INPUT=lines, WORK_LIST=create_work_row(risk_cut=[0.4], circuit=[7]))
    assert plan["top_circuits"]["Planned work (km)"] == [1, 0, 1]


def test_us_units_locate_an_area_in_miles(run_plan):
    spans = ["LINESTRING (-117.231 38.16, -117.229 38.16)", "LINESTRING (-117.3 38.3, -117.31 38.3)"]
    lines = create_layer(spans, circuit=["A", "A"], risk=[0.9, 0.1])
    assert run_plan(INPUT=lines, UNITS="us", HEIGHTENED_PCT=1)["areas"]["Location"][0] == "6 mi N of Tonopah"


def test_sheets_print_on_one_page_width_and_long_notes_wrap(run_plan):
    workbook = openpyxl.load_workbook(run_plan()["OUTPUT"])
    assert all(sheet.sheet_properties.pageSetUpPr.fitToPage and sheet.page_setup.fitToHeight == 0 for sheet in workbook)
    assert max(workbook["about"]["C"], key=lambda cell: len(cell.value)).alignment.wrap_text
