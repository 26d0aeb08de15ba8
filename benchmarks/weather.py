"""The Canadian fire weather indices beside xclim, on synthetic hourly weather."""

import numpy as np

from wildfire_grid_risk.core.weather.canadian_fwi import compute_fwi_system
from wildfire_grid_risk.core.weather.daily import DayGrid
from wildfire_grid_risk.core.weather.series import WeatherSeries

from .harness import Benchmark

STATION_COUNT = 100
HOUR_COUNT = 3653 * 24
LATITUDE_DEG = np.full(STATION_COUNT, 45.0)


def create_hourly_weather():
    """Return each quantity by name, with shape (HOUR_COUNT, STATION_COUNT)."""
    rng = np.random.default_rng(1)
    shape = (HOUR_COUNT, STATION_COUNT)
    hour = np.arange(HOUR_COUNT)[:, None]
    warmth = -np.cos(2 * np.pi * hour / 8766) - 0.5 * np.cos(2 * np.pi * (hour - 3) / 24)
    return {
        "temperature_c": 17 + 9 * warmth + rng.uniform(-3, 3, shape),
        "humidity_pct": 55 - 20 * warmth + rng.uniform(-12, 12, shape),
        "wind_kmh": rng.uniform(0, 30, shape),
        "rain_mm": np.where(rng.random(shape) < 0.01, rng.exponential(5, shape), 0),
    }


def create_fwi_benchmarks(directory):
    import xarray as xr
    from xclim.compute.fire import cffwis_indices

    hourly = create_hourly_weather()
    time_s = 3600.0 * np.arange(HOUR_COUNT)
    unknown = np.full(HOUR_COUNT * STATION_COUNT, np.nan)
    series = WeatherSeries(
        time_s=np.repeat(time_s, STATION_COUNT),
        has_dates=True,
        is_daily=False,
        station=np.tile(np.arange(STATION_COUNT), HOUR_COUNT),
        station_names=tuple(map(str, range(STATION_COUNT))),
        station_lonlat=np.column_stack([np.zeros(STATION_COUNT), LATITUDE_DEG]),
        wind_from_deg=unknown,
        gust_kmh=unknown,
        **{name: values.ravel() for name, values in hourly.items()},
    )
    variables = {name: (("time", "station"), values) for name, values in hourly.items()}
    dataset = xr.Dataset(variables, {"time": time_s.astype("M8[s]").astype("M8[ns]")})

    def run_plugin():
        return compute_fwi_system(DayGrid(series, np.zeros(STATION_COUNT)).select_noon_weather(), LATITUDE_DEG)

    def run_xclim():
        noon = dataset.isel(time=slice(12, None, 24))
        rain = dataset.rain_mm.resample(time="24h", offset="12h", closed="right", label="right").sum()
        *_, bui, fwi = cffwis_indices(
            tas=noon.temperature_c.assign_attrs(units="degC"),
            pr=rain.sel(time=noon.time).assign_attrs(units="mm/d"),
            sfcWind=noon.wind_kmh.assign_attrs(units="km/h"),
            hurs=noon.humidity_pct.assign_attrs(units="%"),
            lat=xr.DataArray(LATITUDE_DEG, dims="station", attrs={"units": "degrees_north"}),
        )
        return [index.transpose("time", "station").to_numpy() for index in (bui, fwi)]

    def assert_equivalent(actual, expected):
        """xclim rounds the FFMC scale to 147.2, which shifts the code a little each day. BUI does not depend on it."""
        expected_bui, expected_fwi = expected
        np.testing.assert_allclose(actual.bui, expected_bui, atol=1e-8)
        assert np.isclose(actual.fwi, expected_fwi, rtol=0.03, atol=0.1).mean() > 0.999

    title = "Canadian FWI from 10 years of hourly weather at 100 stations, compute"
    yield Benchmark(title, run_plugin, {"xclim": run_xclim}, assert_equivalent, target_ratio=2)


BENCHMARKS = (create_fwi_benchmarks,)
