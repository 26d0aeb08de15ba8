from pathlib import Path

import pytest

from helpers import ProcessingError, create_layer, read_column, run_algorithm


def plan_work(measures, **parameters):
    segments = create_layer(
        None,
        name=["a", "b", "c"],
        section=["x", "x", "y"],
        length_km=[1.0, 1.0, 1.0],
        risk=[9.0, 5.0, 1.0],
        poles=[0, 4, 2],
        can_bury=["no", "yes", "yes"],
    )
    return run_algorithm("planhardening", INPUT=segments, MEASURES=create_layer(None, **measures), **parameters)


def test_a_measure_goes_only_where_it_is_eligible():
    measures = {
        "measure": ["bury", "cover"],
        "cost_per_km": [2.0, 1.0],
        "effectiveness": [1.0, 0.5],
        "eligible_field": ["can_bury", None],
    }
    assert plan_work(measures, BUDGET=100)["RISK_REMOVED"] == pytest.approx(4.5 + 5 + 1)
    assert plan_work(measures, BUDGET=100, JOB_FIELD="section")["RISK_REMOVED"] == pytest.approx(4.5 + 2.5 + 1)


def test_a_per_unit_measure_needs_units():
    measures = {"measure": ["steel"], "cost_per_unit": [10.0], "unit_field": ["poles"], "effectiveness": [0.5]}
    output = plan_work(measures, BUDGET=100)["OUTPUT"]
    assert read_column(output, "name") == ["b", "c"]
    assert read_column(output, "cost") == [40, 20]
    assert plan_work(measures, BUDGET=40, JOB_FIELD="section")["RISK_REMOVED"] == pytest.approx(7)


def test_recurring_cost_counts_at_its_present_value():
    measures = {"measure": ["trim"], "cost_per_km": [1.0], "yearly_cost_per_km": [4.0], "effectiveness": [0.5]}
    output = plan_work(measures, BUDGET=17, HORIZON_YEARS=3, DISCOUNT_PCT=100)["OUTPUT"]
    assert read_column(output, "cost") == [1 + 4 + 2 + 1] * 2
    assert read_column(output, "cost_year") == [4, 4]


@pytest.mark.parametrize(("job_field", "expected_years"), [("", [1, 2, 3]), ("section", [2, 2, 3])])
def test_yearly_budgets_carry_over_and_never_split_a_job(job_field, expected_years, tmp_path):
    measures = {"measure": ["cover"], "cost_per_km": [10.0], "effectiveness": [0.5]}
    result = plan_work(measures, YEARLY_BUDGETS="15; 5; 10", JOB_FIELD=job_field, REPORT=tmp_path / "plan.html")
    assert read_column(result["OUTPUT"], "work_year") == expected_years
    assert "Year of the plan" in Path(result["REPORT"]).read_text()


@pytest.mark.parametrize(
    ("columns", "parameters", "message"),
    [
        ({"cost_per_unit": [1.0]}, {"BUDGET": 1}, "In the column unit_field"),
        ({"eligible_field": ["section"]}, {"BUDGET": 1}, "must be yes or no"),
        ({}, {"YEARLY_BUDGETS": "1; many"}, "numbers of 0 or more"),
        ({}, {"YEARLY_BUDGETS": "1", "BUDGET": 1}, "and not both"),
    ],
)
def test_incomplete_costs_are_refused(columns, parameters, message):
    with pytest.raises(ProcessingError, match=message):
        plan_work({"measure": ["cover"], "cost_per_km": [1.0], "effectiveness": [0.5]} | columns, **parameters)
