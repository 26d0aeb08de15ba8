"""The fire weather indices against the reference values, and the daily weather from hourly rows."""

import numpy as np
import pytest

from wildfire_grid_risk.core.weather.canadian_fwi import MoistureCodes, compute_fwi_system
from wildfire_grid_risk.core.weather.daily import DailyWeather, DayGrid
from wildfire_grid_risk.core.weather.indices import compute_fosberg_index, compute_hot_dry_windy_index
from wildfire_grid_risk.core.weather.series import WeatherSeries


def read_reference(shared, name):
    return np.genfromtxt(shared / f"reference/weather/{name}.csv", delimiter=",", names=True)


def convert_date(date):
    return np.datetime64(date, "D").astype(int)


def test_fosberg_and_hot_dry_windy_match_the_reference(shared):
    cases = read_reference(shared, "ffwi_hdw_cases")
    conditions = (cases["temperature_c"], cases["humidity_pct"], 3.6 * cases["wind_ms"])
    np.testing.assert_allclose(compute_fosberg_index(*conditions), cases["ffwi"], rtol=0, atol=1e-4)
    np.testing.assert_allclose(compute_hot_dry_windy_index(*conditions), cases["hdw"], rtol=0, atol=1e-4)


def test_the_canadian_system_matches_the_standard_sequence(shared):
    days = read_reference(shared, "cffdrs_fwi_sequence")
    quantities = (days[name][:, None] for name in ("TEMP", "RH", "WS", "PREC"))
    weather = DailyWeather(convert_date("1985-04-13") + np.arange(len(days)), *quantities)
    for name, actual in compute_fwi_system(weather, np.array([40.0]))._asdict().items():
        np.testing.assert_allclose(actual[:, 0], days[name.upper()], rtol=5e-4, err_msg=name)


@pytest.mark.parametrize(("code", "expected_name"), [("dmc", "DuffMoistureCode"), ("dc", "DroughtCode")])
def test_one_day_updates_match_cffdrs(shared, code, expected_name):
    all_cases = read_reference(shared, f"cffdrs_{code}_cases")
    for month in np.unique(all_cases["mon"]).astype(int):
        cases = all_cases[all_cases["mon"] == month]
        quantities = (values[None] for values in (cases["temp"], cases["rh"], np.zeros(len(cases)), cases["prec"]))
        weather = DailyWeather(np.array([convert_date(f"2020-{month:02}-15")]), *quantities)
        system = compute_fwi_system(weather, cases["lat"], MoistureCodes(**{code: cases[f"{code}_yda"]}))
        np.testing.assert_allclose(getattr(system, code)[0], cases[expected_name], rtol=0, atol=0.006)


@pytest.mark.parametrize(("gap_days", "expected_index"), [(3, 10), (60, 10), (61, 0)])
def test_the_codes_skip_a_short_gap_and_restart_after_a_long_one(gap_days, expected_index):
    """At the equator the day length is constant. Station 0 has no gap."""
    temperature_c = np.full((11 + gap_days, 2), 30.0)
    temperature_c[10:-1, 1] = np.nan
    constants = (np.full(temperature_c.shape, value) for value in (20.0, 10.0, 0.0))
    system = compute_fwi_system(DailyWeather(np.arange(11 + gap_days), temperature_c, *constants), np.zeros(2))
    for values in system:
        assert np.isnan(values[10:-1, 1]).all()
        assert values[-1, 1] == pytest.approx(values[expected_index, 0])


def test_hourly_rows_give_noon_weather_and_daily_extremes():
    """The rows start at 08:00 UTC, which is local midnight, and end at 05:00 on the third day."""
    hour = np.arange(54.0)
    series = WeatherSeries(
        3600 * (hour + 8),
        True,
        False,
        np.zeros(54, int),
        ("",),
        np.zeros((1, 2)),
        wind_kmh=hour,
        wind_from_deg=hour,
        gust_kmh=hour,
        temperature_c=hour,
        humidity_pct=100 - hour,
        rain_mm=np.ones(54),
    )
    grid = DayGrid(series, np.array([-8.0]))
    noon = grid.select_noon_weather()
    np.testing.assert_array_equal(noon.temperature_c[:, 0], [12, 36, np.nan])
    np.testing.assert_array_equal(noon.rain_mm[:2, 0], [13, 24])
    extremes = grid.compute_extremes()
    np.testing.assert_array_equal(extremes.temperature_c[:, 0], [23, 47, np.nan])
    np.testing.assert_array_equal(extremes.humidity_pct[:, 0], [77, 53, np.nan])
    np.testing.assert_array_equal(extremes.wind_kmh[:, 0], [11.5, 35.5, np.nan])
