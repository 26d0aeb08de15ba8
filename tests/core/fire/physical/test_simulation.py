import numpy as np
import pytest

from wildfire_grid_risk.core.errors import Cancelled
from wildfire_grid_risk.core.fire.physical import heat_transfer
from wildfire_grid_risk.core.fire.physical.fuel_beds import Beds
from wildfire_grid_risk.core.fire.physical.particles import Particles
from wildfire_grid_risk.core.fire.physical.simulation import Resolution, simulate_beds
from wildfire_grid_risk.core.progress import Progress

GRASS = {"depth_m": 0.3, "load_kg_m2": 0.6, "diameter_m": 0.001, "moisture_pct": 8, "wind_m_s": 2}
GUSTS = {"wind_type": 1, "wind_amplitude": 0.8, "wind_period_s": 5}
CALM_GAPS = {"gap_m": 0.5, "clump_m": 1, "wind_m_s": 0, "load_kg_m2": 0.2}
CHANGES = {
    "baseline": {},
    "calm": {"wind_m_s": 0},
    "windy": {"wind_m_s": 6},
    "steep": {"slope_deg": 20},
    "damp": {"moisture_pct": 30},
    "narrow": {"bed_width_m": 1},
    "packed": {"depth_m": 0.05, "load_kg_m2": 1.5},
    "coarse": {"diameter_m": 0.004},
    "gaps": {"gap_m": 0.3, "clump_m": 1},
    "gusty": GUSTS,
    "calm gaps": CALM_GAPS,
}
BEDS = Beds(*np.hstack([Beds.from_inputs(**GRASS | change) for change in CHANGES.values()]))


@pytest.fixture(scope="module")
def fires():
    return simulate_beds(BEDS)


def test_wind_and_slope_increase_and_moisture_gaps_and_narrow_beds_decrease_the_rate(fires):
    rate = dict(zip(CHANGES, fires.spread_rate_m_s, strict=True))
    assert min(rate["windy"], rate["steep"]) > 1.3 * rate["baseline"]
    assert all(0 < rate[name] < 0.95 * rate["baseline"] for name in ("calm", "damp", "narrow", "gaps"))


def test_gap_extinguishes_fire_without_wind(fires):
    assert not np.array(fires)[:, -1].any()


def test_gust_effect_vanishes_with_amplitude():
    fine_grass = GRASS | {"diameter_m": 0.0005, "wind_m_s": 1}
    steady, slight, strong = simulate_beds(
        Beds.from_inputs(**fine_grass | GUSTS | {"wind_amplitude": np.array([0, 0.001, 1])})
    ).spread_rate_m_s
    assert slight == pytest.approx(steady, rel=0.02) and strong != pytest.approx(steady, rel=0.03)


def test_zone_depth_equals_rate_times_residence_time(fires):
    np.testing.assert_allclose(fires.zone_depth_m, fires.spread_rate_m_s * 75591 * BEDS.diameter_m / 4, rtol=0.06)


@pytest.mark.parametrize(
    "resolution", [Resolution(cell_m=0.01), Resolution(step_scale=0.5), Resolution(dense_node_count=3000)]
)
def test_finer_resolution_changes_results_by_under_5_percent(fires, resolution):
    rows = slice(0, 3) if resolution.dense_node_count > 100 else slice(None)
    np.testing.assert_allclose(
        simulate_beds(BEDS.select_rows(rows), resolution=resolution), np.array(fires)[:, rows], rtol=0.05
    )


def test_result_is_independent_of_the_batch(fires):
    np.testing.assert_allclose(simulate_beds(BEDS.select_rows(slice(2, 3))), np.array(fires)[:, 2:3], rtol=1e-4)


def test_analytic_ignition_time_matches_numerical_integration():
    particles = Particles.from_beds(Beds.from_inputs(**GRASS))
    gain = np.array([2e5])
    loss = np.array([400.0])
    heat_j_kg = np.zeros(1)
    step_count = 0
    while heat_j_kg < particles.ignition_j_kg:
        heat_j_kg = particles.integrate_heat(heat_j_kg, gain, loss, 0.005)
        step_count += 1
    assert particles.compute_ignition_time_s(np.zeros(1), gain, loss) == pytest.approx(step_count * 0.005, abs=0.006)
    assert particles.compute_ignition_time_s(np.zeros(1), gain, 2 * loss) == np.inf


def test_gas_temperature_matches_measurements(shared):
    measurements = np.genfromtxt(shared / "reference/fire/gas_temperature_profiles.csv", delimiter=",", names=True)
    measurements = measurements[measurements["distance_m"] > 0]
    length_m = heat_transfer.compute_flame_length_m(measurements["intensity_kw_m"], measurements["flame_zone_depth_m"])
    flame = heat_transfer.Flame(length_m, measurements["flame_zone_depth_m"], measurements["wind_m_s"])
    actual_k = heat_transfer.compute_gas_temperature_k(
        measurements["distance_m"], flame, np.radians(measurements["slope_deg"]), measurements["width_m"]
    )
    assert np.median((actual_k - 273.15) / measurements["gas_temperature_c"]) == pytest.approx(1, abs=0.1)


def test_simulation_can_be_cancelled_within_a_batch():
    check_counter = iter(range(10**6))
    with pytest.raises(Cancelled):
        simulate_beds(BEDS, progress=Progress(is_cancelled=lambda: next(check_counter) > 20))
