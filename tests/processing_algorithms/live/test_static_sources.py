import csv
from datetime import date, timedelta

import numpy as np
import pytest
from qgis.core import QgsRenderContext

from helpers import ProcessingError, create_layer, read_column, read_numbers, run_algorithm
from wildfire_grid_risk.processing_algorithms.framework.styles import DANGER_COLORS

FIRE_BOUNDS = {  # west, east, south, north
    "Glass": (-122.7, -122.35, 38.4, 38.75),
    "Zogg": (-122.85, -122.5, 40.3, 40.65),
    "Creek": (-119.55, -118.9, 36.95, 37.7),
    "August Complex": (-123.55, -122.5, 39.35, 40.5),
}
HARBOR_BOUNDS = (-118.6, -118.0, 33.6, 34.0)
# The locations of the week's isolated harbor detections, to a few hundred meters.
PLANT_LOCATIONS = [(-118.243, 33.818), (-118.24, 33.812), (-118.407, 33.906)]


def find_in_bounds(output, box, x="longitude", y="latitude"):
    lon = read_numbers(output, x)
    lat = read_numbers(output, y)
    return (lon > box[0]) & (lon < box[1]) & (lat > box[2]) & (lat < box[3])


def create_detections(rows, **extra_columns):
    """Return a layer of night detections from ``rows`` of (longitude, latitude, day, MW)."""
    lon, lat, day, power_mw = zip(*rows, strict=True)
    dates = [str(date(2020, 1, 1) + timedelta(offset_days)) for offset_days in day]
    columns = {
        "acq_date": dates,
        "acq_time": [930] * len(rows),
        "frp": np.array(power_mw, float),
        "daynight": ["N"] * len(rows),
    }
    return create_layer(list(zip(lon, lat, strict=True)), **columns | extra_columns)


def test_screening_reduces_the_harbor_buses_near_a_fire(viirs_week, buses):
    def count_buses_near_fire(**inputs):
        output = run_algorithm("fireproximity", INPUT=buses, FIRES=viirs_week, **inputs)["OUTPUT"]
        is_near = read_numbers(output, "fire_km") <= 2
        return np.sum(is_near & find_in_bounds(output, HARBOR_BOUNDS, "Lon", "Lat"))

    archive = create_detections([(*location, day, 1.2) for location in PLANT_LOCATIONS for day in range(0, 200, 9)])
    assert count_buses_near_fire(KEEP_ALL=True) == 147
    assert count_buses_near_fire() == 72
    assert (
        count_buses_near_fire(KNOWN_SOURCES=create_layer(PLANT_LOCATIONS))
        == count_buses_near_fire(KNOWN_SOURCES=archive)
        == 0
    )


@pytest.mark.parametrize("sensor", ["SUOMI_VIIRS_C2", "MODIS_C6"])
def test_no_pixel_of_the_four_fires_is_flagged(sensor, viirs_week):
    output = run_algorithm("groupdetections", INPUT=viirs_week.with_name(f"{sensor}_USA_contiguous_and_Hawaii_7d.csv"))[
        "OUTPUT"
    ]
    static = read_numbers(output, "static")
    for name, box in FIRE_BOUNDS.items():
        is_inside = find_in_bounds(output, box)
        assert is_inside.sum() > 50 and not static[is_inside].any(), name


def test_flags_overlap_the_withheld_firms_type_of_canada(shared, tmp_path):
    with (shared / "data" / "active_fires" / "modis_2019_Canada.csv").open() as file:
        rows = list(csv.reader(file))
    (tmp_path / "hidden.csv").write_text("\n".join(",".join(row[:-1]) for row in rows))
    is_marked = np.array([row[-1] == "2" for row in rows[1:]])
    is_flagged = read_numbers(run_algorithm("groupdetections", INPUT=tmp_path / "hidden.csv")["OUTPUT"], "static") == 1
    assert (is_marked.sum(), is_flagged.sum(), (is_marked & is_flagged).sum()) == (156, 169, 109)


def test_events_have_dates_power_and_an_outline_across_the_antimeridian():
    rows = [(179.995, 52, 1, 10), (-179.995, 52, 1, 20), (179.995, 52.01, 3, 7), (179.995, 52, 30, 9), (170, 52, 0, 8)]
    results = run_algorithm("groupdetections", INPUT=create_detections(rows), EVENTS="TEMPORARY_OUTPUT")
    assert read_column(results["OUTPUT"], "event") == [2, 2, 2, 3, 1]
    fire = list(results["EVENTS"].getFeatures())[1]
    assert [fire[name] for name in ("detections", "frp_mw", "peak_mw", "max_frp")] == [3, 7, 30, 20]
    times = [fire[name].toUTC().toString("MM-dd HH:mm") for name in ("first_seen", "last_seen")]
    assert times == ["01-02 09:30", "01-04 09:30"]
    renderer = results["EVENTS"].renderer()
    context = QgsRenderContext()
    renderer.startRender(context, results["EVENTS"].fields())
    context.expressionContext().setFeature(fire)
    color = renderer.symbolForFeature(fire, context).color().name()
    renderer.stopRender(context)
    assert color == DANGER_COLORS[2]
    assert 0.5 < fire["area_km2"] < 2 and read_numbers(results["EVENTS"], "area_km2")[0] == pytest.approx(
        0.375**2, 1e-3
    )


def test_a_fire_at_a_known_source_still_counts():
    rows = [(-120, 38, 0, 2), (-120, 38, 9, 60), (-120, 38.015, 9, 2)]
    site = create_layer(["Polygon((-120.001 37.999, -119.999 37.999, -119.999 38.001, -120.001 37.999))"])
    assert read_column(
        run_algorithm("groupdetections", INPUT=create_detections(rows), KNOWN_SOURCES=site)["OUTPUT"], "static"
    ) == [
        1,
        0,
        0,
    ]
    big_flare = create_layer([(-120, 38)], max_frp=[80.0])
    assert read_column(
        run_algorithm("groupdetections", INPUT=create_detections(rows), KNOWN_SOURCES=big_flare)["OUTPUT"], "static"
    ) == [1, 1, 0]
    assert read_column(
        run_algorithm("groupdetections", INPUT=create_detections(rows, type=[2, 2, 0]))["OUTPUT"], "static"
    ) == [
        1,
        0,
        0,
    ]


def test_past_fires_as_known_sources_mask_no_fire():
    past = create_detections([(-120, 38, day, 1) for day in range(5)] + [(-121, 38, 0, 50)])
    events = run_algorithm("groupdetections", INPUT=past, EVENTS="TEMPORARY_OUTPUT")["EVENTS"]
    today = create_detections([(-120, 38, 300, 1), (-121, 38, 300, 1)])
    assert read_column(run_algorithm("groupdetections", INPUT=today, KNOWN_SOURCES=past)["OUTPUT"], "static") == [0, 0]
    assert read_column(run_algorithm("groupdetections", INPUT=today, KNOWN_SOURCES=events)["OUTPUT"], "static") == [
        1,
        0,
    ]


def test_proximity_assessment_and_watch_list_exclude_the_same_rows(sample, tmp_path):
    assets = sample / "substations.gpkg"
    fires = sample / "detections.gpkg"
    report = tmp_path / "report.html"
    proximity = run_algorithm("fireproximity", INPUT=assets, FIRES=fires)
    assessment = run_algorithm(
        "assessrisk", INPUT=assets, ACTIVE=fires, HISTORY=sample / "fire_history.gpkg", REPORT=report
    )
    watch = run_algorithm("watchlist", INPUT=assets, FIRES=fires, BANDS_KM="500")
    distance_km = read_numbers(proximity["OUTPUT"], "fire_km")
    np.testing.assert_array_equal(read_numbers(assessment["OUTPUT"], "fire_km"), distance_km)
    assert read_numbers(proximity["OUTPUT"], "static_km")[-1] == read_numbers(assessment["OUTPUT"], "static_km")[-1] < 1
    assert np.isnan(read_numbers(proximity["OUTPUT"], "static_km")[distance_km.argmin()])
    np.testing.assert_allclose(read_numbers(watch["OUTPUT"], "dist_km"), np.sort(distance_km), atol=1e-3)
    assert proximity["SET_ASIDE"] == assessment["SET_ASIDE"] == 7
    assert read_numbers(watch["OUTPUT"], "static_km")[-1] < 1
    assert "static heat source (faint and repeated).<br>Feature 54–60" in report.read_text()
    unscreened = run_algorithm("fireproximity", INPUT=assets, FIRES=fires, KEEP_ALL=True)["OUTPUT"]
    assert read_numbers(unscreened, "fire_km")[-1] < 1 < 20 < distance_km[-1]


def test_a_corrected_static_field_overrides_the_rules():
    fires = create_detections(
        [(-120, 38, day, 1) for day in range(4)] + [(-121, 38, 0, 50)], event=[1] * 5, static=[0] * 4 + [1]
    )
    assert read_column(
        run_algorithm("fireproximity", INPUT=create_layer([(-121, 38)]), FIRES=fires)["OUTPUT"], "fire_id"
    ) == [1]


def test_invalid_detection_times_are_reported():
    with pytest.raises(ProcessingError, match="no dates in an acq_date"):
        run_algorithm("groupdetections", INPUT=create_layer([(-120, 38)]))
    with pytest.raises(ProcessingError, match="feature 1: acq_time '2599' is not a time"):
        run_algorithm("groupdetections", INPUT=create_detections([(-120, 38, 0, 1)], acq_time=["2599"]))
