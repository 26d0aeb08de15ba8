import numpy as np
import pytest

from wildfire_grid_risk.core.fire.behavior.wind_adjustment import (
    compute_sheltered_adjustment,
    compute_unsheltered_adjustment,
)
from wildfire_grid_risk.core.fire.fuel_models import get_fuel_models


@pytest.fixture
def read_reference(shared):
    return lambda name: np.genfromtxt(
        shared / f"reference/fire/{name}.csv", delimiter=",", names=True, dtype=None, encoding="utf-8"
    )


def test_wind_adjustment_matches_behave(read_reference):
    cases = read_reference("wind_adjustment_cases")
    sheltered = compute_sheltered_adjustment(
        cases["canopy_cover"], cases["canopy_height_ft"] * 0.3048, cases["crown_ratio"]
    )
    unsheltered = compute_unsheltered_adjustment(
        np.array([get_fuel_models()[number].depth_ft for number in cases["fuel_model"]])
    )
    assert 0 < np.isnan(sheltered).sum() < len(cases)
    np.testing.assert_allclose(np.where(np.isnan(sheltered), unsheltered, sheltered), cases["behave_waf"], rtol=1e-5)
