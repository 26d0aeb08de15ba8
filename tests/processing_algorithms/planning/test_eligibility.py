"""Hardening plans contain only eligible work, in whole jobs."""

import pytest

from helpers import create_layer, read_column, run_algorithm


def create_spans(intervals_m, **columns):
    lines = [f"LineString({500_000 + start} 4000000, {500_000 + end} 4000000)" for start, end in intervals_m]
    return create_layer(lines, "EPSG:32610", span=list(range(len(lines))), **columns)


@pytest.mark.parametrize(
    ("columns", "settings"),
    [
        ({"overhead": [0, 1, 1]}, {}),
        ({"Type": ["UG", "OH", None]}, {}),
        ({"OH_UG": ["U", "O", "O"]}, {}),
        ({"line_type": ["Secondary UG Cable", "Primary OH", "Not covered"]}, {}),
        ({"is_covered": ["Yes", "No", "No"]}, {}),
        ({"construction": ["Covered conductor", "Bare", "Bare"]}, {}),
        ({"year": [2024, 1960, 1970]}, {"ELIGIBLE": "year < 2000"}),
    ],
)
def test_hardened_spans_are_not_treated(provider, columns, settings):
    spans = create_spans([(0, 100), (100, 200), (200, 300)], risk=[2, 1, 1], **columns)
    results = run_algorithm("planhardening", INPUT=spans, BUDGET=1e9, **settings)
    assert sorted(read_column(results["OUTPUT"], "span")) == [1, 2]
    assert results["SHARE_REMOVED"] == pytest.approx(0.99 / 2)


def test_a_short_span_is_treated_only_with_an_adjacent_span(provider):
    spans = create_spans([(0, 100), (100, 100.018), (500, 500.018)], risk=[1, 9, 9])
    assert run_algorithm("planhardening", INPUT=spans, BUDGET=100)["COST"] == 0
    work = run_algorithm("planhardening", INPUT=spans, BUDGET=60_000)["OUTPUT"]
    assert read_column(work, "span") == [0, 1]
    assert read_column(work, "job") == [1, 1]
    assert read_column(work, "measure") == ["covered conductor"] * 2


def test_a_job_field_groups_spans(provider):
    spans = create_spans([(0, 100), (100, 200), (200, 300)], risk=[9, 1, 2], section=["a", "a", "b"])
    assert read_column(run_algorithm("planhardening", INPUT=spans, BUDGET=60_000)["OUTPUT"], "span") == [0]
    assert read_column(
        run_algorithm("planhardening", INPUT=spans, BUDGET=60_000, JOB_FIELD="section")["OUTPUT"], "span"
    ) == [2]


@pytest.mark.parametrize(
    ("header", "cost", "expected_name"),
    [
        ("usd_per_mile", 1609.344, "cost_per_km"),
        ("Cost ($/ft)", 0.3048, "cost_per_mile"),
        ("eur_per_m", 1.0, "cost_per_km"),
        ("Cost ($M)", 1609.344, "cost_per_mile"),
    ],
)
def test_an_assigned_cost_column_keeps_the_unit_in_its_header(provider, header, cost, expected_name):
    measures = create_layer(None, measure=["cover"], effectiveness=[0.5], **{header: [cost]})
    inputs = {"MEASURES": measures, "MEASURES_COLUMNS": f"{expected_name}={header}", "BUDGET": 1e9}
    results = run_algorithm("planhardening", INPUT=create_spans([(0, 1000)], risk=[1]), **inputs)
    assert results["COST"] == pytest.approx(1000, rel=1e-3)
