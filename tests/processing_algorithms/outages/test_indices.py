import csv
from datetime import datetime, timedelta

import numpy as np
import pytest

from helpers import ProcessingError, create_layer, read_column, read_field_names, read_numbers, run_algorithm

TEMPORARY = "TEMPORARY_OUTPUT"
PACIFIC = "America/Los_Angeles"


def create_log(minutes, days=None, locations=None, **columns):
    starts = [datetime(2024, 1, 1, 8) + timedelta(days=day) for day in days or range(len(minutes))]
    ends = [
        duration and str(start + timedelta(minutes=duration)) for start, duration in zip(starts, minutes, strict=True)
    ]
    return create_layer(locations, start=list(map(str, starts)), end=ends, **columns)


def run_indices(table, **settings):
    return run_algorithm("reliabilityindices", INPUT=table, **settings)


def test_the_worked_example():
    minutes = [8 + 10 / 60, 71 + 19 / 60, 30 + 14 / 60, 267 + 11 / 60, 120, 10, 40]
    results = run_indices(create_log(minutes, customers=[200, 600, 25, 90, 700, 1500, 100]), CUSTOMERS_SERVED=2000)
    assert (results["SAIFI"], round(results["SAIDI"], 2), round(results["CAIDI"], 2)) == (1.6075, 86.11, 53.57)


def test_the_threshold_of_the_worked_example():
    table = create_log([50, 100, 200, 100, 25, 400, 100], [1, 2, 3, 4, 5, 6, 8], customers=[1] * 7)
    results = run_indices(table, CUSTOMERS_SERVED=100, FIRST_DAY="2024-01-01", DAYS=TEMPORARY)
    assert read_column(results["DAYS"], "saidi") == [0, 0.5, 1, 2, 1, 0.25, 4, 0, 1]
    assert (round(results["THRESHOLD"], 3), results["MAJOR_DAYS"]) == (9.366, 0)
    with_threshold = run_indices(table, CUSTOMERS_SERVED=100, MAJOR_DAY_SAIDI=2)
    assert (with_threshold["MAJOR_DAYS"], with_threshold["SAIDI"], with_threshold["SAIDI_XMED"]) == (1, 9.75, 5.75)


def test_a_storm_is_a_major_event_day_and_equal_days_are_not():
    assert run_indices(create_log([60] * 40, customers=[7] * 40), CUSTOMERS_SERVED=9000)["MAJOR_DAYS"] == 0
    results = run_indices(create_log([60] * 40, customers=[5, 9] * 19 + [7, 8000]), DAYS=TEMPORARY, MONTHS=TEMPORARY)
    assert read_column(results["DAYS"], "major") == [0] * 39 + [1]
    assert read_column(results["MONTHS"], "name") == ["2024-01", "2024-02"]
    assert read_column(results["MONTHS"], "cust_int") == [215, 8058]


def test_every_circuit_has_the_caidi_that_pge_published(shared):
    directory = shared / "data" / "outages"
    with (directory / "pge_epss_caidi_by_circuit_2022.csv").open(encoding="utf-8-sig") as file:
        published = {row["Circuit"]: float(row["CAIDI"]) for row in csv.DictReader(file)}
    results = run_indices(
        directory / "pge_epss_outages_2022.csv", START_FIELD="FNL", GROUP_FIELD="Circuit", TIME_ZONE=PACIFIC
    )
    assert len(published) == 573
    actual = dict(zip(read_column(results["OUTPUT"], "name"), read_column(results["OUTPUT"], "caidi"), strict=True))
    assert actual == pytest.approx(published, rel=1e-9)
    assert (round(results["CAIDI"], 2), results["SAIDI"]) == (176.23, None)


def test_five_minutes_is_momentary_and_cemi_counts_customers():
    table = create_log([5, 6, 10, 20, 30], customer_id=list("aaaab"), customers=[4, 4, 4, 4, 1])
    results = run_indices(table, CUSTOMERS_SERVED=10, LAST_DAY="2024-01-10")
    assert (results["MAIFI"], results["SAIFI"], results["SAIDI"], results["CEMI"]) == (0.4, 1.3, 17.4, 0.4)
    assert results["ASAI"] == 1 - 17.4 / 14400
    assert run_indices(table, CUSTOMERS_SERVED=10, CEMI_COUNT=4)["CEMI"] == 0


def test_durations_span_daylight_saving_transitions_and_days_are_local():
    starts = ["2022-03-12 23:00", "2022-11-06 00:30"]
    ends = ["2022-03-13 04:00", "2022-11-06 02:30"]
    results = run_indices(
        create_layer(None, start=starts, end=ends), CUSTOMERS_SERVED=1, TIME_ZONE=PACIFIC, DAYS=TEMPORARY
    )
    days = zip(read_column(results["DAYS"], "day"), read_column(results["DAYS"], "saidi"), strict=True)
    assert {day: saidi for day, saidi in days if saidi} == {"2022-03-12": 240, "2022-11-06": 180}


def test_groups_use_their_own_customers_and_a_total_row_is_excluded(tmp_path):
    table = create_log([60, 30], customers=[10, 20], circuit=["<script>A", "B"])
    served = create_layer(None, circuit=["<script>A", "B", "C", "Grand Total"], customers=[100, 50, 50, 200])
    results = run_indices(table, GROUP_FIELD="circuit", SERVED_TABLE=served, REPORT=tmp_path / "report.html")
    assert (read_column(results["OUTPUT"], "saidi"), read_column(results["OUTPUT"], "caidi")) == (
        [6, 12, 0],
        [60, 30, None],
    )
    assert (results["SAIDI"], read_column(results["OUTPUT"], "saidi_part")) == (6, [3, 3, 0])
    report_html = (tmp_path / "report.html").read_text()
    assert "<script>" not in report_html and report_html.index("<td>B</td>") < report_html.index("&lt;script&gt;A")
    only_total = run_indices(table, GROUP_FIELD="circuit", CUSTOMERS_SERVED=200)["OUTPUT"]
    assert (read_column(only_total, "saidi"), read_column(only_total, "saidi_part")) == ([None, None], [3, 3])


def test_regions_keep_their_geometry_and_outside_rows_are_logged():
    squares = [f"Polygon(({x} 39, {x + 1} 39, {x + 1} 40, {x} 40, {x} 39))" for x in (-122, -121)]
    table = create_log([60, 30, 10], locations=[(-121.5, 39.5), (-120.5, 39.5), (-119.9, 39.5)], customers=[10, 20, 5])
    results = run_indices(table, REGIONS=create_layer(squares, name=["West", "East"], CUSTOMERS=[100, 50]))
    assert results["OUTPUT"].isSpatial() and read_column(results["OUTPUT"], "saidi") == [6, 12]
    assert results["SAIDI"] == 8 and "in no region with a count of customers: feature 3" in results["log"]
    with_explicit_field = run_indices(
        table, REGIONS=create_layer(squares, homes=[100, 50]), REGION_SERVED_FIELD="homes"
    )
    assert read_column(with_explicit_field["OUTPUT"], "saidi") == [6, 12]


def test_sensors_are_weighted_by_monitored_time_and_customers():
    inventory = create_layer(
        None,
        sensor=list("abcde"),
        area=["town"] * 3 + ["hills"] * 2,
        installed=[None, None, "2024-01-06", None, None],
    )
    table = create_log([100, 40, 60], [0, 1, 2], sensor=list("adc"))
    settings = {"SENSORS": inventory, "GROUP_FIELD": "area", "LAST_DAY": "2024-01-10"}
    unweighted = run_indices(table, **settings)
    assert (
        unweighted["SAIDI"] == pytest.approx(140 / 4.5)
        and "not monitored then, by the roster: feature 3" in unweighted["log"]
    )
    with_inventory_field = run_indices(table, SENSORS=inventory, ROSTER_GROUP_FIELD="area", LAST_DAY="2024-01-10")
    assert read_column(with_inventory_field["OUTPUT"], "name") == ["hills", "town"]
    assert read_column(with_inventory_field["OUTPUT"], "saidi") == read_column(unweighted["OUTPUT"], "saidi")
    weighted = run_indices(
        table, **settings, SERVED_TABLE=create_layer(None, area=["town", "hills"], customers=[900, 100])
    )
    assert read_column(weighted["OUTPUT"], "saidi") == pytest.approx([20, 40])
    assert weighted["SAIDI_LOW"] < weighted["SAIDI"] == pytest.approx(38) and weighted["SAIDI_HIGH"] > 38


def test_a_full_sample_has_a_zero_width_interval():
    results = run_indices(
        create_log([100], sensor=["a"]), SENSORS=create_layer(None, sensor=list("abcd")), CUSTOMERS_SERVED=4
    )
    assert results["SAIDI_LOW"] == results["SAIDI"] == results["SAIDI_HIGH"] == 25


def test_false_reports_repeats_and_false_restores_do_not_reach_the_indices():
    locations = [(-121, 39), (-121.001, 39), (-121.001, 39), (-121.1, 39)]
    reports = run_algorithm("detectoutages", INPUT=create_log([60, 1, 1, 500], [0] * 4, locations))["OUTPUT"]
    inventory = create_layer([*set(locations), (-121.2, 39)], name=list("abcd"))
    for fields in ({}, {"START_FIELD": "start", "END_FIELD": "end"}):
        results = run_indices(reports, SENSORS=inventory, **fields)
        assert (results["SAIDI"], results["SAIFI"], results["MAIFI"]) == (30, 0.5, 0)


def test_a_reversed_interval_is_excluded_and_a_missing_end_counts_in_saifi():
    results = run_indices(create_log([60, -5, None, 30], customers=[1] * 4), CUSTOMERS_SERVED=10)
    assert (results["SAIFI"], results["SAIDI"], results["SET_ASIDE"]) == (0.3, 9, 1)
    assert "'end' is before the start: feature 2" in results["log"] and "1 interruptions have no end" in results["log"]


@pytest.mark.parametrize(
    ("columns", "settings", "message"),
    [
        ({}, {"START_FIELD": "end", "END_FIELD": "start"}, "feature 1: .*not swapped"),
        ({"customers": [1, -3]}, {}, "feature 2: customers '-3' is negative"),
        ({"customers": [1, 300]}, {"CUSTOMERS_SERVED": 20}, "feature 2 interrupts 300 customers"),
        ({"estCustAffected": [1, 300]}, {}, "'estCustAffected', so a row may stand for many"),
        ({}, {"FIRST_DAY": "1/2/2024"}, "FIRST_DAY.* written like 2024-01-31"),
        ({}, {"FIRST_DAY": "2025-01-01"}, "from 2025-01-01 back to 2024-01-02"),
        ({}, {"CUSTOMERS_SERVED": "served.csv"}, "goes in SERVED_TABLE"),
        ({}, {"ROSTER_GROUP_FIELD": "area"}, "needs the sensor roster"),
        ({"sensor": ["a", "z"]}, {"SENSORS": {"sensor": ["a", "b"]}}, "feature 2: its sensor is not in"),
        ({"sensor": ["a", "a"]}, {"SENSORS": {"sensor": ["a", "a"]}}, "is there more than once"),
        ({"customers": [5, 5]}, {"SENSORS": {"sensor": ["a"]}}, "is given as whole outages"),
        ({"c": ["A", "Z"]}, {"GROUP_FIELD": "c", "SERVED_TABLE": {"c": ["A"], "served": [9]}}, "2: c 'Z' has no cust"),
    ],
)
def test_invalid_input_is_rejected(columns, settings, message):
    settings = {
        key: create_layer(None, **value) if isinstance(value, dict) else value for key, value in settings.items()
    }
    with pytest.raises(ProcessingError, match=message):
        run_indices(create_log([60, 30], **columns), **settings)


def test_outages_link_to_fires_near_in_both_space_and_time():
    table = create_log([60] * 4, [0, 0, 5, 1], [(-121, 39), (-121.1, 39), (-121, 39), None], customers=[10, 20, 30, 40])
    fires = create_layer([(-121, 39.009)], acq_date=["2024-01-01"], acq_time=[930])
    linked = run_algorithm("linkoutagestofires", INPUT=table, FIRES=fires, TIME_ZONE="UTC")["OUTPUT"]
    assert (read_column(linked, "by_fire"), read_column(linked, "fire_id")[0]) == ([1, 0, 0, None], 1)
    assert (read_numbers(linked, "fire_km")[0], read_numbers(linked, "fire_lag_h")[0]) == pytest.approx(
        (0.999, -1.5), abs=1e-3
    )
    split = run_indices(linked, CUSTOMERS_SERVED=100)["OUTPUT"]
    assert (read_column(split, "saidi_fire"), read_column(split, "saidi_rest")) == ([6], [54])
    assert "by_fire" not in read_field_names(run_algorithm("linkoutagestofires", INPUT=linked)["OUTPUT"])


@pytest.mark.parametrize(("end", "expected"), [(None, [0, 1, 1, 0]), ("2024-01-05", [0, 1, 0, 0])])
def test_a_perimeter_burns_until_its_end(end, expected):
    table = create_log([60] * 4, [0, 5, 10, 40], [(-121, 39)] * 4)
    square = "Polygon((-121.1 38.9, -120.9 38.9, -120.9 39.1, -121.1 39.1, -121.1 38.9))"
    fires = create_layer([square], alarm_date=["2024-01-04"], cont_date=[end])
    assert read_column(run_algorithm("linkoutagestofires", INPUT=table, FIRES=fires)["OUTPUT"], "by_fire") == expected


def test_a_real_week_of_outages_is_linked_to_its_fires_and_split(shared, tmp_path):
    week = shared / "data" / "outages" / "pge_outages_2020-09-26_to_10-03.csv"
    fires = shared / "data" / "active_fires" / "SUOMI_VIIRS_C2_USA_contiguous_and_Hawaii_7d.csv"
    linked = run_algorithm("linkoutagestofires", INPUT=week, FIRES=fires, OUTPUT=tmp_path / "linked.gpkg")["OUTPUT"]
    towns = set(np.array(read_column(linked, "regionName"))[read_numbers(linked, "by_fire") == 1])
    assert {"Saint Helena", "Santa Rosa", "Igo"} <= towns  # the Glass and Zogg fires
    assert not towns & {"San Francisco", "Stockton", "Fresno", "Martinez", "Richmond"}  # the last two have refineries
    fields = {"END_FIELD": "last_seen_utc", "CUSTOMERS_FIELD": "max_estCustAffected", "CUSTOMERS_SERVED": 5_471_786}
    results = run_indices(linked, **fields, TIME_ZONE=PACIFIC)
    with week.open(encoding="utf-8") as file:
        spans = [
            (
                int(row["max_estCustAffected"]),
                *(np.datetime64(row[name][:-1]) for name in ("start_utc", "last_seen_utc")),
            )
            for row in csv.DictReader(file)
        ]
    minutes = np.array([(count, (end - start) / np.timedelta64(60, "s")) for count, start, end in spans])
    saidi_contributions = minutes.prod(axis=1) * (minutes[:, 1] > 5) / 5_471_786
    assert (results["SAIDI"], results["SAIDI_FIRE"]) == pytest.approx(
        (saidi_contributions.sum(), saidi_contributions @ read_numbers(linked, "by_fire"))
    )
    assert results["SET_ASIDE"] == 2 and run_indices(week, **fields)["SAIDI"] == results["SAIDI"]
