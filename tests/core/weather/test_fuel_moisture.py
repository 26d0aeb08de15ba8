import numpy as np
import pytest

from wildfire_grid_risk.core.weather.fuel_moisture import MOISTURE_SCENARIOS


@pytest.fixture
def read_reference(shared):
    return lambda name: np.genfromtxt(
        shared / f"reference/fire/{name}.csv", delimiter=",", names=True, dtype=None, encoding="utf-8"
    )


def test_moisture_scenarios_match_scott_and_burgan(read_reference):
    assert {
        name.lower(): tuple(moisture) for name, *moisture in read_reference("moisture_scenarios").tolist()
    } == MOISTURE_SCENARIOS
