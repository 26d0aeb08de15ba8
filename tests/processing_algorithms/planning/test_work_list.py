import csv

import pytest
from pyproj import Geod

from helpers import ProcessingError, create_layer, read_column, read_numbers, run_algorithm


@pytest.fixture
def spans():
    return create_layer(None, name=["=1+1", "Peña", "c"], length_km=[6.0, 5, 5], risk=[0.7, 0.6, 0.6], rock=[1, 1, 2])


@pytest.fixture
def measures():
    return create_layer(None, measure=["bury"], cost_per_km=[100], effectiveness=[0.5])


def test_plan_is_optimal_where_greedy_selection_is_not(spans, measures):
    results = run_algorithm("planhardening", INPUT=spans, MEASURES=measures, BUDGET=1000, CURVE="TEMPORARY_OUTPUT")
    assert read_column(results["OUTPUT"], "name") == ["Peña", "c"]
    assert read_column(results["OUTPUT"], "cum_cost") == [500, 1000]
    assert (results["RISK_REMOVED"], results["SHARE_REMOVED"]) == pytest.approx((3, 3 / 10.2))
    assert results["PROVEN_GAP_PCT"] == pytest.approx(0, abs=1e-6)
    assert read_numbers(results["CURVE"], "budget").tolist() == [0, 600, 1100, 1600]
    assert read_numbers(results["CURVE"], "risk_cut") == pytest.approx([0, 2.1, 3.6, 5.1])


@pytest.mark.parametrize(
    ("settings", "expected_names"),
    [({"COST_FACTOR_FIELD": "rock"}, ["=1+1"]), ({"CONSEQUENCE_FIELD": "rock"}, ["c", "Peña"])],
)
def test_local_costs_and_consequences_change_the_plan(spans, measures, settings, expected_names):
    assert (
        read_column(
            run_algorithm("planhardening", INPUT=spans, MEASURES=measures, BUDGET=1000, **settings)["OUTPUT"], "name"
        )
        == expected_names
    )


def test_european_csv_measures_give_an_escaped_utf8_work_list(spans, tmp_path):
    (tmp_path / "m.csv").write_text("Measure;Cost per mile;Effectiveness\nenterré;160,9344;0,5\n", "cp1252")
    run_algorithm("planhardening", INPUT=spans, MEASURES=tmp_path / "m.csv", BUDGET=1e6, OUTPUT=tmp_path / "work.csv")
    rows = list(csv.DictReader((tmp_path / "work.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["name"], row["measure"]) for row in rows[:2]] == [("'=1+1", "enterré"), ("Peña", "enterré")]
    assert [float(row["cost"]) for row in rows] == pytest.approx([600, 500, 500])


@pytest.mark.parametrize("budget", [0, 499])
def test_insufficient_budget_gives_an_empty_list_and_a_warning(spans, measures, budget, tmp_path):
    results = run_algorithm("planhardening", INPUT=spans, MEASURES=measures, BUDGET=budget, REPORT=tmp_path / "r.html")
    assert results["OUTPUT"].featureCount() == 0 and "cheapest job costs 500.00" in results["log"]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("measure,cost_per_km,effectiveness\nbury,9,1\ncover,,0.5", r"row 3: .* 'cover' without a cost"),
        ("measure,effectiveness\nbury,1", "has no costs"),
        ("measure,cost_per_km,effectiveness\nbury,9,99", "share from 0 to 1"),
        ("measure,cost_per_km,effectiveness\nbury,9,1\nbury,8,1", "a name of its own"),
    ],
)
def test_invalid_measures_are_rejected(spans, table, message, tmp_path):
    (tmp_path / "m.csv").write_text(table)
    with pytest.raises(ProcessingError, match=message):
        run_algorithm("planhardening", INPUT=spans, MEASURES=tmp_path / "m.csv", BUDGET=1)


@pytest.mark.parametrize(("budget", "message"), [(-1, "0 or more, not '-1'"), (None, "required"), ("lots", "a number")])
def test_invalid_budget_is_rejected(spans, budget, message):
    with pytest.raises(ProcessingError, match=f"BUDGET.*{message}"):
        run_algorithm("planhardening", INPUT=spans, BUDGET=budget)


def test_rounding_errors_do_not_exclude_spans_from_an_exact_budget(measures):
    ends = [Geod(ellps="WGS84").fwd(-120, 38, azimuth, 2000)[:2] for azimuth in range(0, 360, 20)]
    lines = create_layer([f"LineString(-120 38, {lon!r} {lat!r})" for lon, lat in ends], risk=[0.5] * 18)
    results = run_algorithm("planhardening", INPUT=lines, MEASURES=measures, BUDGET=3400)
    assert read_column(results["OUTPUT"], "cost") == [200] * 17


def test_assets_without_length_are_rejected():
    with pytest.raises(ProcessingError, match="has no lengths"):
        run_algorithm("planhardening", INPUT=create_layer([(1, 1)], risk=[0.5]), BUDGET=1)


def test_model_equals_its_steps_and_work_list_has_midpoints(sample, tmp_path):
    inputs = {"HISTORY": sample / "fire_history.gpkg", "NDVI": sample / "ndvi.tif"}
    outputs = {name: tmp_path / f"{name}.gpkg" for name in ("work_list", "ranked_segments", "ranked_circuits")}
    run_algorithm("linestoworklist", INPUT=sample / "lines.gpkg", BUDGET=1e8, **inputs, **outputs)
    scored = run_algorithm(
        "assessrisk", INPUT=run_algorithm("segmentlines", INPUT=sample / "lines.gpkg")["OUTPUT"], **inputs
    )["OUTPUT"]
    work = run_algorithm("planhardening", INPUT=scored, BUDGET=1e8, OUTPUT=tmp_path / "work.xlsx")["OUTPUT"]
    assert read_numbers(work, "risk_cut") == pytest.approx(read_numbers(outputs["work_list"], "risk_cut"))
    assert (abs(read_numbers(work, "mid_lon") + 121.2) < 1).all() and (
        abs(read_numbers(work, "mid_lat") - 39.4) < 1
    ).all()
