import csv
from datetime import date

import numpy as np
import pytest
import shapely

from wildfire_grid_risk.core.live.detections import Detections
from wildfire_grid_risk.core.live.fire_summary import compute_event_outlines, label_events
from wildfire_grid_risk.core.live.static_sources import Sites

FLARE = [(0, day, 1.5) for day in range(6)]


def flag_static_sources(rows, is_night=True):
    """Return whether each of ``rows``, given as (km north, day, MW), is flagged as static."""
    north_km, day, power_mw = np.array(rows, float).T
    lonlat = np.column_stack([np.full(len(day), 10.0), 45 + north_km / 111.1])
    sites = Sites(Detections(lonlat, day, power_mw, np.full((len(day), 2), 0.4), np.full(len(day), is_night)))
    return (sites.find_faint_and_repeated() | sites.find_persistent()).tolist()


def test_a_flare_is_flagged_from_its_third_night():
    assert [all(flag_static_sources(FLARE[:night_count])) for night_count in (1, 2, 3)] == [False, False, True]


@pytest.mark.parametrize("new_fire", [(0, 6, 8), (0.5, 6, 40), (1, 6, 1.5), (1.5, 6, 0.3), (30, 6, 0.3)])
def test_a_new_fire_near_a_flare_is_not_flagged(new_fire):
    assert not flag_static_sources([*FLARE, new_fire])[-1]


def test_embers_creeping_fires_and_daytime_burning_are_not_flagged():
    assert not any(flag_static_sources([*FLARE, (8, 0, 30)]))
    assert not any(flag_static_sources(FLARE + [(km, 0, 1) for km in range(-9, 10, 2)]))
    assert not any(flag_static_sources([(0.4 * day, day, 1) for day in range(7)]))
    assert not any(flag_static_sources(FLARE, is_night=False))
    assert not any(flag_static_sources([(0, day, 9) for day in range(0, 70, 5)], is_night=False))


def test_a_persistent_source_is_flagged_but_not_its_flare_up():
    assert flag_static_sources([(0, day, 9) for day in range(0, 100, 10)] + [(0, 101, 60)]) == [True] * 10 + [False]


def test_no_day_of_the_real_week_flags_a_large_fire(shared):
    with (shared / "data/active_fires/SUOMI_VIIRS_C2_USA_contiguous_and_Hawaii_7d.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if float(row["longitude"]) < -114]
    lon, lat, frp, scan, hhmm = (
        np.array([float(row[name]) for row in rows]) for name in ("longitude", "latitude", "frp", "scan", "acq_time")
    )
    day = np.array([date.fromisoformat(row["acq_date"]).toordinal() for row in rows]) + hhmm // 100 / 24
    week = Detections(np.c_[lon, lat], day, frp, np.c_[scan, scan], np.array([row["daynight"] == "N" for row in rows]))
    complex_id = label_events(week, np.zeros(len(week), bool), 5, 10)
    is_large = np.bincount(complex_id)[complex_id] > 50
    for end_day in np.arange(day.min() + 2.5, day.max() + 0.5, 0.5):
        is_static = Sites(week[day <= end_day]).find_faint_and_repeated()
        assert is_static.any() and not is_static[is_large[day <= end_day]].any()
    event = label_events(week, is_static, 2, 3)
    outlines = compute_event_outlines(week, event)
    assert shapely.is_valid(outlines).all() and shapely.contains_xy(outlines[event], lon, lat).all()
