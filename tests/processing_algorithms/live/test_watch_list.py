from datetime import timedelta

import pytest
from live_server import CURRENT_LAYER, create_incident, create_response_fault, format_firms_csv, get_today
from osgeo import gdal
from pyproj import Geod

from helpers import ProcessingError, create_layer, open_layer, read_column, read_numbers, run_algorithm

GEOD = Geod(ellps="WGS84")
LOCATIONS = {
    name: (-120 + index, 38.0) for index, name in enumerate(["steady", "closer", "farther", "cleared", "new", "safe"])
}
WORLD = "-180,180,-90,90"
COMPLETE_FEED = {"COVERAGE": WORLD, "AS_OF": "2020-09-27T09:30Z"}


def create_assets(step=1):
    return create_layer(list(LOCATIONS.values())[::step], name=list(LOCATIONS)[::step])


def create_fires(azimuth=45, gaps=None, **distance_km):
    locations = [GEOD.fwd(*LOCATIONS[name], azimuth, 1000 * km)[:2] for name, km in distance_km.items()]
    count = len(locations)
    return create_layer(
        locations,
        Name=[f"By {name}" for name in distance_km],
        Updated=["2020-09-27T06:00Z"] * count,
        gaps=[gaps or ""] * count,
    )


def get_values_by_name(results, field):
    return dict(zip(read_column(results["OUTPUT"], "name"), read_column(results["OUTPUT"], field), strict=True))


@pytest.mark.parametrize("suffix", ["gpkg", "csv", "shp", "geojson", "xlsx"])
def test_changes_are_relative_to_the_previous_list(suffix, tmp_path):
    first = run_algorithm(
        "watchlist",
        INPUT=create_assets(),
        FIRES=create_fires(steady=3, closer=8, farther=1, cleared=4),
        OUTPUT=tmp_path / f"1.{suffix}",
    )
    assert first["NEW"] == 4
    later = create_fires(steady=3.05, closer=1.5, farther=6, cleared=12, new=9)
    second = run_algorithm("watchlist", INPUT=create_assets(-1), FIRES=later, PREVIOUS=first["OUTPUT"], **COMPLETE_FEED)
    output = second["OUTPUT"]
    assert read_column(output, "name") == ["closer", "steady", "farther", "new", "cleared"]
    assert read_column(output, "change") == ["closer", "same", "farther", "new", "cleared"]
    assert read_column(output, "band") == ["0 to 2 km", "2 to 5 km", "5 to 10 km", "5 to 10 km", "cleared"]
    assert read_column(output, "prev_km") == [8, 3, 1, None, 4]
    nearest = next(output.getFeatures())
    assert [nearest[name] for name in ("dist_km", "fire_name", "bearing", "direction", "age_h")] == [
        1.5,
        "By closer",
        45,
        "NE",
        3.5,
    ]
    assert [second[name] for name in ("THREATENED", "NEW", "CLOSER", "CLEARED")] == [4, 1, 1, 1]
    third = run_algorithm("watchlist", INPUT=create_assets(), FIRES=later, PREVIOUS=output)
    assert read_column(third["OUTPUT"], "change") == ["same"] * 4


@pytest.mark.parametrize("suffix", ["gpkg", "csv", "geojson", "xlsx", "ods", "shp"])
def test_an_empty_list_is_a_valid_previous_list(suffix, tmp_path):
    empty_list = run_algorithm(
        "watchlist",
        INPUT=create_assets(),
        FIRES=create_fires(),
        OUTPUT=tmp_path / f"1.{suffix}",
        REPORT=tmp_path / "1.html",
    )
    assert "has no active fires" in (tmp_path / "1.html").read_text()
    assert (
        run_algorithm("watchlist", INPUT=create_assets(), FIRES=create_fires(new=1), PREVIOUS=empty_list["OUTPUT"])[
            "NEW"
        ]
        == 1
    )


def test_nothing_is_cleared_while_a_feed_is_missing():
    first = run_algorithm("watchlist", INPUT=create_assets(), FIRES=create_fires(cleared=4, farther=1))
    incomplete = run_algorithm(
        "watchlist",
        INPUT=create_assets(),
        FIRES=create_fires(gaps="VIIRS NOAA-21", farther=6, new=3),
        PREVIOUS=first["OUTPUT"],
        **COMPLETE_FEED,
    )
    assert get_values_by_name(incomplete, "change") == {
        "farther": "unconfirmed",
        "new": "new",
        "cleared": "unconfirmed",
    }
    assert get_values_by_name(incomplete, "dist_km")["cleared"] == 4 and incomplete["THREATENED"] == 3
    assert (
        run_algorithm(
            "watchlist",
            INPUT=create_assets(),
            FIRES=create_fires(safe=20),
            PREVIOUS=incomplete["OUTPUT"],
            **COMPLETE_FEED,
        )["CLEARED"]
        == 3
    )


def test_line_keys_are_independent_of_the_crs(sample, tmp_path):
    gdal.VectorTranslate(str(tmp_path / "lines.shp"), str(sample / "lines.gpkg"), dstSRS="EPSG:3310")
    first = run_algorithm("watchlist", INPUT=sample / "lines.gpkg", FIRES=sample / "detections.gpkg")
    second = run_algorithm(
        "watchlist", INPUT=tmp_path / "lines.shp", FIRES=sample / "detections.gpkg", PREVIOUS=first["OUTPUT"]
    )
    assert set(read_column(second["OUTPUT"], "change")) == {"same"}


def test_downloaded_fires_are_named_and_burns_are_excluded(server, tmp_path):
    old_date = get_today() - timedelta(60)
    server.layers[CURRENT_LAYER] = [
        create_incident(-120, 38.05, "<b>Oak</b>", get_today() - timedelta(2)),
        *(
            create_incident(lon - 0.01, 37.99, "Unit", day, "RX")
            for lon, day in ((-119, get_today()), (-118, old_date), (-117, get_today()))
        ),
    ]
    front = [(-120, 38.04, 0, 50), (-120, 38.025, 0, 50), (-120, 38.01, 0, 50)]
    burn = (-119, 38, 0, 20)
    after_a_burn = (-118, 38, 0, 20)
    escape = (-117, 38.02, 0, 20)
    old = (-116, 38, 5, 20)
    server.detections |= {
        "NOAA20": format_firms_csv([*front, burn, after_a_burn, escape, old]),
        "NOAA21": format_firms_csv([(-100, 30, 0, 9)]),
    }
    inputs = {"AROUND": create_assets(), "SOURCE": "firms_and_wfigs", "BASE_URL": server.url}
    active = run_algorithm("downloadactivefires", **inputs, OUTPUT=tmp_path / "fires.gpkg")["OUTPUT"]
    results = run_algorithm("watchlist", INPUT=create_assets(), FIRES=active, REPORT=tmp_path / "watch.html")
    assert get_values_by_name(results, "fire_name") == {
        "steady": "<b>Oak</b>",
        "farther": "unnamed, near 38.00, -118.00",
        "cleared": "unnamed, near 38.02, -117.00",
        "new": "unnamed, near 38.00, -116.00",
    }
    report_html = (tmp_path / "watch.html").read_text()
    assert (
        "&lt;b&gt;Oak" in report_html and "<b>Oak" not in report_html and "seen inside a prescribed burn" in report_html
    )
    assert "new" not in get_values_by_name(
        run_algorithm("watchlist", INPUT=create_assets(), FIRES=active, MAX_AGE_H=72), "name"
    )
    server.faults = [("FeatureServer", create_response_fault(403, ""))]
    partial = run_algorithm("downloadactivefires", **inputs, USE_CACHE=False)["OUTPUT"]
    assert "without: NIFC WFIGS" in run_algorithm("watchlist", INPUT=create_assets(), FIRES=partial)["log"]


def test_real_incidents_keep_their_names(shared, buses):
    path = shared / "data" / "active_fires" / "calfire_active_2024-07-28.geojson"
    output = run_algorithm("watchlist", INPUT=buses, FIRES=path, AS_OF="2024-07-29")["OUTPUT"]
    assert "Park Fire" in read_column(output, "fire_name") and (read_numbers(output, "age_h") > 0).all()
    assert set(read_column(output, "fire_name")) <= {name.strip() for name in read_column(open_layer(path), "Name")}


def test_invalid_inputs_are_reported():
    with pytest.raises(ProcessingError, match="is not a watch list"):
        run_algorithm("watchlist", INPUT=create_assets(), FIRES=create_fires(), PREVIOUS=create_assets())
    with pytest.raises(ProcessingError, match="not from this version"):
        run_algorithm(
            "watchlist", INPUT=create_assets(), FIRES=create_fires(), PREVIOUS=create_layer(None, watch_key=["w9-0"])
        )
    for bands in ("5, 2", "near", "0", "1 2 3 4 5 6"):
        with pytest.raises(ProcessingError, match="rising distances"):
            run_algorithm("watchlist", INPUT=create_assets(), FIRES=create_fires(), BANDS_KM=bands)
    listed = run_algorithm("watchlist", INPUT=create_assets(), FIRES=create_fires(steady=1))["OUTPUT"]
    results = run_algorithm("watchlist", INPUT=create_layer([LOCATIONS["safe"]]), FIRES=create_fires(), PREVIOUS=listed)
    assert results["CLEARED"] == 0 and "no longer among the assets" in results["log"]


def create_detections(*distances_km, day="2020-09-27", **columns):
    locations = [GEOD.fwd(*LOCATIONS["steady"], 0, 1000 * km)[:2] for km in distances_km]
    count = len(locations)
    return create_layer(
        locations,
        acq_date=[day] * count,
        frp=[50.0] * count,
        **{name: [value] * count for name, value in columns.items()},
    )


@pytest.mark.parametrize(("fetched", "change"), [("", "unconfirmed"), ("2020-10-06T23:00Z", "cleared")])
def test_only_recent_data_clear_an_expired_fire(fetched, change):
    before = run_algorithm("watchlist", INPUT=create_assets(), FIRES=create_detections(1))["OUTPUT"]
    later = {"PREVIOUS": before, "MAX_AGE_H": 72, "AS_OF": "2020-10-07", "COVERAGE": WORLD}
    results = run_algorithm("watchlist", INPUT=create_assets(), FIRES=create_detections(1, fetched=fetched), **later)
    assert get_values_by_name(results, "change") == {"steady": change} and results["DATA_AGE_H"] == 240
    assert ("may be out of date" in results["log"]) == (change == "unconfirmed")


def test_an_excluded_fire_is_reported_at_its_minimum_distance(tmp_path):
    report = tmp_path / "watch.html"
    run_algorithm(
        "watchlist", INPUT=create_assets(), FIRES=create_detections(3, 2.4, 1.8, 1.2, 0.6), MAX_AGE_H=72, REPORT=report
    )
    excluded_section = report.read_text().partition("Left out, nearest")[2]
    assert "0.6 km" in excluded_section and "3.0 km" not in excluded_section
