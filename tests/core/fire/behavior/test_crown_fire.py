import numpy as np
import pytest

from wildfire_grid_risk.core.fire.behavior import crown_fire, spotting


def read_cases(shared, name):
    return np.genfromtxt(shared / "reference/fire" / name, delimiter=",", names=True)


def test_crown_fire_matches_pyretechnics(shared):
    cases = read_cases(shared, "crown_fire_cases.csv")
    density_kg_m3 = cases["canopy_bulk_density_kg_m3"]
    fuel = crown_fire.CrownFuel.from_canopy(
        cases["canopy_cover"],
        cases["canopy_height_m"],
        cases["canopy_base_height_m"],
        density_kg_m3,
        cases["foliar_moisture"],
    )
    rate_m_min = crown_fire.compute_crown_rate_m_min(cases["wind_kmh"], density_kg_m3, cases["m_1h"])
    actual = {
        "critical_intensity_kw_m": crown_fire.compute_critical_intensity_kw_m(
            cases["canopy_base_height_m"], cases["foliar_moisture"]
        ),
        "initiates": cases["surface_intensity_kw_m"] >= fuel.critical_intensity_kw_m,
        "crown_spread_m_min": rate_m_min,
        "crown_intensity_kw_m": crown_fire.compute_crown_intensity_kw_m(rate_m_min, fuel.load_kg_m2),
        "length_to_width": crown_fire.compute_crown_length_to_width(cases["wind_kmh"]),
    }
    assert len(cases) == 300
    for name, values in actual.items():
        np.testing.assert_allclose(values, cases[name], rtol=1e-5, err_msg=name)


def test_embers_match_pyretechnics(shared):
    cases = read_cases(shared, "ember_cases.csv")
    distance = spotting.compute_spotting_distance(cases["intensity_kw_m"], cases["wind_20ft_m_s"])
    actual = {
        "mean_distance_m": np.exp(distance.log_mean + distance.log_sd**2 / 2),
        "log_mean": distance.log_mean,
        "log_sd": distance.log_sd,
        "ignition_probability": spotting.compute_ignition_probability(cases["temperature_c"], cases["m_1h"]),
    }
    assert len(cases) == 150
    for name, values in actual.items():
        np.testing.assert_allclose(values, cases[name], rtol=1e-5, err_msg=name)


@pytest.mark.parametrize(
    ("wind_kmh", "moisture", "expected_m_min"), [(15, 0.03, 0), (22.5, 0.03, 18.75), (60, 0.095, 50), (60, 0.12, 0)]
)
def test_minimum_rate_ramps_with_wind_and_dryness(wind_kmh, moisture, expected_m_min):
    assert crown_fire.compute_minimum_rate_m_min(np.array([165]), wind_kmh, moisture) == pytest.approx([expected_m_min])
