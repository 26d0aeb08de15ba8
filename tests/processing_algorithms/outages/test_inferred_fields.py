import pytest

from helpers import ProcessingError, create_layer, read_column, run_algorithm

START = "2022-06-01T10:00Z"


@pytest.mark.parametrize(
    ("columns", "inputs"),
    [
        ({"Customer Hours": [20.0]}, {}),
        ({"lost_seconds": [72_000.0]}, {"MINUTES_FIELD": "lost_seconds"}),
        ({"cmi": [1200.0], "end": ["ongoing"]}, {}),
    ],
)
def test_customer_time_is_read_in_its_unit(columns, inputs):
    log = create_layer(None, start=[START], customers=[10], **columns)
    assert run_algorithm("reliabilityindices", INPUT=log, CUSTOMERS_SERVED=100, **inputs)["SAIDI"] == pytest.approx(12)


def test_conflicting_synonyms_raise_an_error():
    log = create_layer(None, start=[START], cmi=[1200], customers_affected=[10], ceso=[20])
    with pytest.raises(ProcessingError, match="Set CUSTOMERS_FIELD"):
        run_algorithm("reliabilityindices", INPUT=log, CUSTOMERS_SERVED=100)


@pytest.mark.parametrize("feeder_name", ["Feeder ID", "circuit"])
def test_meter_and_feeder_fields_are_found_by_priority(feeder_name):
    locations = [(-121, 39), (-121.001, 39), (-121.2, 39), (-121.201, 39)]
    columns = {"meter_id": [1, 2, 3, 4], "customer_id": [9, 9, 9, 9], feeder_name: ["F1"] * 4}
    output = run_algorithm("detectoutages", INPUT=create_layer(locations, time=[START] * 4, **columns))["OUTPUT"]
    assert read_column(output, "outage") == [1, 1, 1, 1]
