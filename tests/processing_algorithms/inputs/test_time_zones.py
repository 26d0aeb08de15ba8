"""Time zones on a system without a time-zone database."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import pytest

from helpers import ProcessingError, create_layer, read_column, run_algorithm
from wildfire_grid_risk.processing_algorithms.inputs import time_zones


@pytest.fixture
def without_tzdata(monkeypatch):
    def raise_not_found(name):
        raise ZoneInfoNotFoundError(name)

    monkeypatch.setattr(time_zones, "ZoneInfo", raise_not_found)


@pytest.mark.parametrize("name", ["America/Los_Angeles", "Australia/Lord_Howe", "Europe/Lisbon"])
def test_qt_zones_agree_with_zoneinfo(name, without_tzdata):
    actual = time_zones.find_time_zone(name)
    expected = ZoneInfo(name)
    transition_days = [datetime(2022, *day) for day in [(3, 13), (3, 27), (4, 3), (10, 2), (10, 30), (11, 6)]]
    for time in (day + timedelta(minutes=15 * step) for day in transition_days for step in range(-48, 60)):
        for fold in (0, 1):
            assert actual.utcoffset(time.replace(fold=fold)) == expected.utcoffset(time.replace(fold=fold))
        seconds = time.replace(tzinfo=expected).timestamp()
        assert datetime.fromtimestamp(seconds, actual).timestamp() == seconds


def test_local_times_are_read_without_a_time_zone_database(without_tzdata):
    log = create_layer(None, start=["2022-03-13 01:30"], end=["2022-03-13 03:30"], customers=[10])
    output = run_algorithm("reliabilityindices", INPUT=log, CUSTOMERS_SERVED=10, TIME_ZONE="America/Los_Angeles")[
        "OUTPUT"
    ]
    assert read_column(output, "saidi") == [60]
    with pytest.raises(ProcessingError, match="TIME_ZONE"):
        run_algorithm("reliabilityindices", INPUT=log, CUSTOMERS_SERVED=10, TIME_ZONE="America/Nowhere")
