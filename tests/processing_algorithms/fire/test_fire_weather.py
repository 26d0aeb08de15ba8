"""The algorithm fireweather on daily and hourly tables."""

import numpy as np
import pytest

from helpers import ProcessingError, read_numbers, run_algorithm

HEADER = "time,temperature_c,humidity_pct,wind_kmh,rain_mm"


@pytest.fixture
def run_fire_weather(tmp_path):
    def run_with_rows(rows, **parameters):
        path = tmp_path / "weather.csv"
        path.write_text("\n".join(rows), encoding="utf-8")
        return run_algorithm("fireweather", INPUT=path, **parameters)

    return run_with_rows


def test_unsorted_stations_each_match_the_standard_sequence(run_fire_weather, shared):
    days = np.genfromtxt(shared / "reference/weather/cffdrs_fwi_sequence.csv", delimiter=",", names=True)[::-1]
    rows = [
        f"{station},1985-{day['MON']:02.0f}-{day['DAY']:02.0f},{day['TEMP']},{day['RH']},{day['WS']},{day['PREC']}"
        for day in days
        for station in "AB"
    ]
    output = run_fire_weather([f"station,{HEADER}", *rows])["OUTPUT"]
    np.testing.assert_allclose(read_numbers(output, "fwi"), np.repeat(days["FWI"], 2), rtol=5e-4)
    assert read_numbers(output, "fwi_pct").max() == pytest.approx(100 * 47.5 / 48)


@pytest.mark.parametrize(
    ("suffix", "noon_hour", "longitude", "parameters"),
    [("", 12, "", {}), ("-08:00", 12, "", {}), ("Z", 20, -120, {}), ("Z", 20, "", {"UTC_OFFSET_H": -8})],
)
def test_hourly_rows_use_local_noon(run_fire_weather, suffix, noon_hour, longitude, parameters):
    """Noon has the weather of the first day of Van Wagner and Pickett (1985), whose FWI is 10.04."""
    rows = [
        f"1985-04-13T{hour:02}:00:00{suffix},{17 if hour == noon_hour else 5},42,25,0,{longitude},{longitude and 40}"
        for hour in range(9, 23)
    ]
    header = HEADER + (",longitude,latitude" if longitude else ",note,remark")
    assert run_fire_weather([header, *rows], **parameters)["MAX_FWI"] == pytest.approx(10.04, abs=0.01)


def test_utc_without_a_location_requires_the_offset(run_fire_weather):
    with pytest.raises(ProcessingError, match="UTC_OFFSET_H"):
        run_fire_weather([HEADER, "2020-08-01T12:00Z,25,20,10,0", "2020-08-01T13:00Z,25,20,10,0"])


def test_a_southern_record_requires_the_latitude(run_fire_weather):
    with pytest.raises(ProcessingError, match="LATITUDE"):
        run_fire_weather([HEADER, "2020-01-01,35,20,10,0", "2020-07-01,12,60,10,0"])


def test_gaps_are_reported_and_null(run_fire_weather):
    result = run_fire_weather([HEADER, "2020-08-01,25,20,10,0", "2020-08-02,25,,10,0", "2020-08-05,25,20,10,0"])
    assert "3 station-days are missing" in result["log"] and "1 set aside" in result["log"]
    assert np.isnan(read_numbers(result["OUTPUT"], "fwi")).tolist() == [False, True, False]
    np.testing.assert_allclose(read_numbers(result["OUTPUT"], "m_1h"), [0.042916, np.nan, 0.042916], atol=1e-6)


def test_a_daily_table_uses_its_extremes_and_the_wind_height(run_fire_weather):
    """The saturation pressure at 25 °C is 31.67 hPa."""
    header = "date,temp_mean_c,temp_max_c,humidity_mean_pct,humidity_min_pct,wind_mean_ms"
    result = run_fire_weather([header, "2020-08-01,15,25,60,20,5"], WIND_HEIGHT="2m")
    assert result["MAX_HDW"] == pytest.approx(31.67 * 0.8 * 5 * 1.34, rel=1e-3)
    assert result["MAX_FWI"] is None and "no rain_mm" in result["log"]
