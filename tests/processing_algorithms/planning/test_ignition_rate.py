from pathlib import Path

import numpy as np
import pytest
from qgis.core import QgsFeatureRequest

from examples.feeders import create_feeder_layers
from helpers import (
    ProcessingError,
    create_layer,
    open_layer,
    read_column,
    read_field_names,
    read_numbers,
    run_algorithm,
)

PERIOD = {"START_DATE": "2016", "END_DATE": "2019"}  # exactly 4 Julian years


def create_spans(**columns):
    """Return three parallel lines, 0.1 degree apart, each 11.132 km long."""
    lines = [f"LINESTRING (1 {index / 10}, 1.1 {index / 10})" for index in range(3)]
    return create_layer(lines, circuit=["A", "A", "B"], **columns)


def create_record(circuits, **columns):
    dates = [f"{2016 + index % 4}-07-01" for index in range(len(circuits))]
    return create_layer(None, **{"circuit": circuits, "date": dates} | columns)


def test_rates_by_id_equal_the_shrinkage_formula():
    circuits = create_layer(None, circuit=["A", "B"], overhead_km=[10.0, 30.0])
    record = create_record(["A"] * 5 + ["a "] + ["B"] * 2)
    result = run_algorithm("ignitionrate", INPUT=circuits, IGNITIONS=record, ID_FIELD="circuit", **PERIOD)
    expected = np.array([2 * (6 + 4) / (2 + 4), 6 * (2 + 4) / (6 + 4)])
    expected *= 2 / expected.sum()
    np.testing.assert_allclose(read_numbers(result["OUTPUT"], "ign_year"), expected)
    np.testing.assert_allclose(read_numbers(result["OUTPUT"], "ign_rate"), expected / [10, 30])


def test_ids_match_across_whitespace_and_unicode_forms():
    circuits = create_layer(None, circuit=["Pe\u00f1a 1"], overhead_km=[10.0])
    record = create_record(["Pe\u00f1a 1", "Pen\u0303a 1", "Pe\u00f1a\u00a01", "PE\u00d1A  1"])
    result = run_algorithm("ignitionrate", INPUT=circuits, IGNITIONS=record, ID_FIELD="circuit", **PERIOD)
    assert result["IGNITIONS_PER_YEAR"] == pytest.approx(1)


def test_without_a_record_the_default_rate_is_stated_and_only_buried_line_gets_none():
    result = run_algorithm("ignitionrate", INPUT=create_spans(type=["bare", "covered", "Underground"]))
    assert read_column(result["OUTPUT"], "ign_rate") == [0.0035, 0.0035, 0]
    assert result["IGNITIONS_PER_YEAR"] == pytest.approx(2 * 11.132 * 0.0035, rel=1e-4)
    assert "no ignition record, so every overhead km gets 0.0035" in result["log"]


def test_distant_and_undated_ignitions_are_reported(tmp_path):
    points = [(1.05, 0.001), (1.05, 0.002), (1.05, 0.05), (1.05, 0.2), (1.05, 0)]
    record = create_layer(points, date=["2016-07-01", "2017-07-01", "2018-07-01", "2019-07-01", None])
    spans = create_spans(underground=[0, 0, 1])
    result = run_algorithm("ignitionrate", INPUT=spans, IGNITIONS=record, REPORT=tmp_path / "r.html", **PERIOD)
    assert result["IGNITIONS_PER_YEAR"] == pytest.approx(0.5)
    rates = read_numbers(result["OUTPUT"], "ign_rate")
    assert rates[0] > rates[1] > rates[2] == 0
    assert "2 set aside, over 500 m from every overhead asset" in result["log"]
    assert "1 set aside, no date" in result["log"]
    assert "2 of 4 ignitions match" in Path(result["REPORT"]).read_text()


def test_zero_lengths_and_unknown_ids_are_reported():
    circuits = create_layer(None, circuit=["A", "B"], miles=[10.0, 0.0])
    record = create_record(["A", "B", "C", None])
    result = run_algorithm(
        "ignitionrate", INPUT=circuits, IGNITIONS=record, ID_FIELD="circuit", LENGTH_FIELD="miles", **PERIOD
    )
    assert read_column(result["OUTPUT"], "ign_rate") == [pytest.approx(0.25 / 16.09344), None]
    assert "1 set aside, no length" in result["log"]
    assert "3 set aside, its 'circuit' matches no overhead asset" in result["log"]


def test_a_period_beyond_the_record_is_reported():
    record = create_record(["A"] * 40)
    arguments = {"INPUT": create_spans(), "IGNITIONS": record, "ID_FIELD": "circuit"}
    assert "has no ignition from" not in run_algorithm("ignitionrate", **arguments, **PERIOD)["log"]
    assert "has no ignition from 2010-01-01" in run_algorithm("ignitionrate", **arguments, START_DATE="2010")["log"]


@pytest.mark.parametrize(
    ("create_arguments", "message"),
    [
        (lambda: {"IGNITIONS": create_layer(None, circuit=["A"]), "ID_FIELD": "circuit"}, "has no dates"),
        (lambda: {"IGNITIONS": create_record(["Z"]), "ID_FIELD": "circuit"}, "Only 0 of the 1 ignitions"),
        (lambda: {"IGNITIONS": create_record(["A"])}, "no locations to match"),
        (lambda: {"INPUT": create_layer([(1, 1)], name=["A"])}, "has no lengths"),
        (lambda: {"OVERHEAD": "false"}, "has no overhead line"),
    ],
)
def test_unusable_input_is_refused(create_arguments, message):
    with pytest.raises(ProcessingError, match=message):
        run_algorithm("ignitionrate", **{"INPUT": create_spans()} | create_arguments())


def test_causes_sum_to_the_rate_and_follow_their_covariate():
    names = [f"C{index}" for index in range(40)]
    circuits = create_layer(None, circuit=names, overhead_km=[1.0] * 40, cover=["forest"] * 20 + ["town"] * 20)
    record = create_record(names[:20] * 3 + names[20:] * 2, cause=["Tree"] * 59 + ["tree"] + ["Vehicle"] * 40)
    result = run_algorithm(
        "ignitionrate", INPUT=circuits, IGNITIONS=record, ID_FIELD="circuit", FIELDS="cover", BY_CAUSE="memory:"
    )
    assert read_column(result["BY_CAUSE"], "ign_cause")[:2] == ["Tree", "Vehicle"]
    rates = read_numbers(result["BY_CAUSE"], "ign_rate").reshape(40, 2)
    np.testing.assert_allclose(rates.sum(axis=1), read_numbers(result["OUTPUT"], "ign_rate"))
    assert rates[0, 0] > 3 * rates[0, 1] and rates[-1, 1] > 2 * rates[-1, 0]


def create_risk_layer(**columns):
    spans = create_spans(burn_ha=[100.0, 10.0, 50.0], km=[10.0, 5.0, 2.0], **columns)
    rated = run_algorithm("ignitionrate", INPUT=spans, LENGTH_FIELD="km", DEFAULT_RATE=0.01)["OUTPUT"]
    return run_algorithm("ignitionrisk", INPUT=rated)["OUTPUT"]


@pytest.mark.parametrize("risk_field", ["", "loss_year", "loss_km"])
@pytest.mark.parametrize("is_split", [False, True])
def test_the_summary_is_in_hectares_per_year(risk_field, is_split, tmp_path):
    layer = create_risk_layer()
    np.testing.assert_allclose(read_numbers(layer, "loss_year"), [10, 0.5, 1])
    if is_split:
        layer = run_algorithm("segmentlines", INPUT=layer, LENGTH_KM=3)["OUTPUT"]
    result = run_algorithm(
        "summarizerisk", INPUT=layer, GROUP_FIELD="circuit", RISK_FIELD=risk_field, REPORT=tmp_path / "r.html"
    )
    np.testing.assert_allclose(read_numbers(result["OUTPUT"], "total_risk"), [10.5, 1], rtol=1e-6)
    np.testing.assert_allclose(read_numbers(result["OUTPUT"], "conseq"), [70, 50], rtol=1e-6)
    assert "11.50 ha per year" in Path(result["REPORT"]).read_text()


def test_a_table_of_circuits_is_hardened_by_expected_loss():
    circuits = create_layer(None, overhead_km=[10.0, 10.0], burn_ha=[5.0, 200.0])
    rated = run_algorithm("ignitionrate", INPUT=circuits, DEFAULT_RATE=0.01)["OUTPUT"]
    layer = run_algorithm("ignitionrisk", INPUT=rated)["OUTPUT"]
    measures = create_layer(None, measure=["cover"], cost_per_km=[1.0], effectiveness=[0.5])
    result = run_algorithm("planhardening", INPUT=layer, MEASURES=measures, BUDGET=10)
    assert "avoids 10.000 of the 20.500 ha per year" in result["log"]


def test_the_two_kinds_of_risk_are_not_confused():
    layer = create_risk_layer(base_risk=[0.1, 0.2, 0.3])
    with pytest.raises(ProcessingError, match="two kinds of risk"):
        run_algorithm("summarizerisk", INPUT=layer, GROUP_FIELD="circuit")
    with pytest.raises(ProcessingError, match="already includes a consequence"):
        run_algorithm(
            "summarizerisk", INPUT=layer, GROUP_FIELD="circuit", RISK_FIELD="loss_km", CONSEQUENCE_FIELD="burn_ha"
        )


def test_a_new_rate_removes_the_earlier_loss():
    assert "loss_year" not in read_field_names(run_algorithm("ignitionrate", INPUT=create_risk_layer())["OUTPUT"])


def test_the_backtest_scores_per_km_beside_length_alone(tmp_path):
    circuits = create_layer(None, circuit=["A", "B", "C"], overhead_km=[1.0, 6.0, 3.0], score=[3.0, 2.0, 1.0])
    result = run_algorithm(
        "backtest",
        INPUT=circuits,
        FIELDS="score",
        IGNITIONS=create_record(["A", "B", "B", "B"]),
        ID_FIELD="circuit",
        EXPOSED="memory:",
        REPORT=tmp_path / "r.html",
    )
    assert read_column(result["OUTPUT"], "score") == ["score", "length alone"]
    np.testing.assert_allclose(read_numbers(result["OUTPUT"], "auc"), [(0.95 + 3 * 0.6) / 4, 0.5])
    np.testing.assert_allclose(read_numbers(result["OUTPUT"], "asset_auc"), [0.75, 0.5])
    assert read_column(result["EXPOSED"], "ign_later") == [1, 3, 0]


def test_the_backtest_needs_one_kind_of_outcome():
    with pytest.raises(ProcessingError, match="either FIRES or IGNITIONS"):
        run_algorithm("backtest", INPUT=create_spans(score=[1.0, 2, 3]), FIELDS="score")


@pytest.mark.parametrize(("risk_field", "expected_name"), [(None, "loss_year"), ("ign_rate", "ign_year")])
def test_a_shutoff_takes_the_total_of_each_branch(risk_field, expected_name, inputs_of, tmp_path):
    inputs = inputs_of("planshutoff")
    unrated = open_layer(inputs["BRANCHES"]).materialize(QgsFeatureRequest())
    if "risk" in unrated.fields().names():
        unrated.dataProvider().deleteAttributes([unrated.fields().indexOf("risk")])
        unrated.updateFields()
    rated = run_algorithm("ignitionrate", INPUT=unrated)["OUTPUT"]
    branches = run_algorithm("ignitionrisk", INPUT=rated, CONSEQUENCE_FIELD="oh_km")["OUTPUT"]
    report_path = None if risk_field else tmp_path / "report.html"
    result = run_algorithm(
        "planshutoff", **inputs | {"BRANCHES": branches, "RISK_FIELD": risk_field, "REPORT": report_path}
    )
    remaining = read_numbers(result["OUTPUT"], expected_name) @ read_numbers(result["OUTPUT"], "energized")
    assert 0 < result["RISK"] == pytest.approx(remaining)
    if report_path:
        unit = read_column(branches, "loss_unit")[0]
        assert f"Risk ({unit} per year)" in report_path.read_text(encoding="utf-8")


@pytest.mark.parametrize("risk_field", [None, "loss_km"])
def test_a_feeder_shutoff_takes_the_total_of_each_line(risk_field):
    """Lines of 80 m and 100 m have the same loss per km, so their risk is proportional to their length."""
    layers = create_feeder_layers(burn_ha=[10.0] * 12)
    rated = run_algorithm("ignitionrate", INPUT=layers["INPUT"])["OUTPUT"]
    layers["INPUT"] = run_algorithm("ignitionrisk", INPUT=rated)["OUTPUT"]
    result = run_algorithm("planfeedershutoff", **layers, RISK_FIELD=risk_field, RISK_REMOVED_PCT=1)
    expected = run_algorithm("planfeedershutoff", **layers, RISK_FIELD="oh_km", RISK_REMOVED_PCT=1)
    assert 0 < result["REMOVED_PCT"] == pytest.approx(expected["REMOVED_PCT"])


def test_the_risk_is_the_rate_times_the_simulated_area(inputs_of, sample):
    inputs = inputs_of("ignitionconsequence")
    lines = open_layer(sample / "lines.gpkg").materialize(QgsFeatureRequest().setLimit(3))
    rated = run_algorithm("ignitionrate", INPUT=lines)["OUTPUT"]
    simulated = run_algorithm("ignitionconsequence", **inputs | {"INPUT": rated, "SPACING_M": 10_000})["OUTPUT"]
    expected = read_numbers(rated, "ign_year") @ read_numbers(simulated, "burn_ha")
    assert 0 < run_algorithm("ignitionrisk", INPUT=simulated)["LOSS_PER_YEAR"] == pytest.approx(expected)
