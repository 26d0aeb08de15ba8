import numpy as np
import pytest

from wildfire_grid_risk.core.fire.behavior import rothermel
from wildfire_grid_risk.core.fire.fuel_models import get_fuel_models
from wildfire_grid_risk.core.risk.vegetation import compute_reference_flame_m
from wildfire_grid_risk.core.weather.fuel_moisture import MOISTURE_SCENARIOS, FuelMoisture


@pytest.fixture
def read_reference(shared):
    return lambda name: np.genfromtxt(
        shared / f"reference/fire/{name}.csv", delimiter=",", names=True, dtype=None, encoding="utf-8"
    )


def test_vegetation_factor_flame_lengths_match_behave(read_reference):
    cases = read_reference("rothermel_cases")
    cases = cases[
        (cases["scenario"] == "D2L2") & (cases["slope_tan"] == 0) & np.isclose(cases["wind_midflame_m_s"], 2.2352)
    ]
    assert len(cases) == 53
    np.testing.assert_allclose(
        compute_reference_flame_m()[cases["fuel_model"]], cases["behave_flame_length_m"], rtol=1e-4
    )


def test_length_to_width_matches_pyretechnics_on_level_ground(read_reference):
    cases = read_reference("rothermel_cases")
    cases = cases[(cases["slope_tan"] == 0) & (cases["behave_ros_m_min"] > 0)]
    actual = rothermel.compute_length_to_width(cases["wind_midflame_m_s"] * rothermel.FT_MIN_PER_M_S)
    np.testing.assert_allclose(actual, cases["pyre_length_to_width"], rtol=1e-3)


@pytest.mark.parametrize(
    ("number", "reaction_intensity", "base_rate_ft_min"), [(102, 1149.06, 1.53979), (10, 5936.29, 0.931069)]
)
def test_fuel_bed_matches_behave_for_scalar_and_array_moisture(number, reaction_intensity, base_rate_ft_min):
    moistures = FuelMoisture(*np.transpose([MOISTURE_SCENARIOS["d4l4"], MOISTURE_SCENARIOS["d2l2"]]))
    scalar_bed = rothermel.compute_fuel_bed(get_fuel_models()[number], MOISTURE_SCENARIOS["d2l2"])
    array_beds = rothermel.compute_fuel_beds(np.array([98, number]), moistures)
    assert (scalar_bed.reaction_intensity_btu_ft2_min, scalar_bed.base_spread_rate_ft_min) == pytest.approx(
        (reaction_intensity, base_rate_ft_min), rel=1e-5
    )
    assert array_beds.base_spread_rate_ft_min == pytest.approx([0, base_rate_ft_min], rel=1e-5)
