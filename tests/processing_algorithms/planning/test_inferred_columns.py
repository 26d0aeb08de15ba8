import pytest

from helpers import create_layer, read_numbers, run_algorithm


@pytest.mark.parametrize("name", ["f_mine", "pole_age"])
def test_factor_without_a_weight_logs_a_warning(name):
    assets = create_layer(None, f_hist=[0.2, 0.4], f_bus=[0, 1], f_kv=[60, 115], age=[10, 50])
    with_factor = run_algorithm("customfactor", INPUT=assets, FIELD="age", NAME=name)["OUTPUT"]
    log = run_algorithm("riskscore", INPUT=with_factor)["log"]
    assert f"'{name}' is not used" in log
    assert log.count("is not used") == 1
    weights = create_layer(None, factor=["f_hist", name], weight=[1, 1])
    assert "is not used" not in run_algorithm("riskscore", INPUT=with_factor, WEIGHTS=weights)["log"]


@pytest.mark.parametrize(
    ("name", "inputs", "expected_km"),
    [("Length (miles)", {}, 16.09344), ("span_ft", {"INPUT_COLUMNS": "length_km=span_ft"}, 0.003048)],
)
def test_lengths_are_converted_from_the_unit_in_the_header(name, inputs, expected_km):
    assets = create_layer(None, circuit=["A"], risk=[1.0], **{name: [10.0]})
    output = run_algorithm("summarizerisk", INPUT=assets, GROUP_FIELD="circuit", **inputs)["OUTPUT"]
    assert read_numbers(output, "total_risk") == pytest.approx([expected_km])
