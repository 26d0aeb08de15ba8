"""Shutoff and siting plans, checked by a simulation that shares no code with the trace."""

import csv
from collections import defaultdict
from pathlib import Path

import pytest
from qgis.core import QgsExpressionContext

from examples.feeders import CRS, create_feeder_layers, format_line, to_xy
from helpers import ProcessingError, create_layer, create_output_paths, open_layer, read_column, run_algorithm

NETWORKS = ("ieee9500", "mux_energia", "sonoma_smartds")
LAYER_NAMES = {"INPUT": "lines", "SOURCES": "sources", "DEVICES": "devices", "CUSTOMERS": "customers"}
EVENT_FIELDS = [f"event_{number}" for number in range(1, 7)]
TABLE_OUTPUTS = dict.fromkeys(("SWITCHING", "NOTIFICATIONS", "CURVE"), "TEMPORARY_OUTPUT")


def get_layers(shared, network, variant="clean"):
    path = shared / "data/feeders" / network / f"{variant}.gpkg"
    return {key: f"{path}|layername={name}" for key, name in LAYER_NAMES.items()}


def read_expected(shared, network, name):
    with (shared / "data/feeders" / network / f"expected_{name}.csv").open(encoding="utf-8") as file:
        return [tuple(map(int, row)) for row in list(csv.reader(file))[1:]]


def read_rows(layer, *names):
    return list(zip(*(read_column(layer, name) for name in names), strict=True))


class Simulation:
    """A clean network as a graph on exact coordinates. Lines, devices and sources are named edges."""

    def __init__(self, layers):
        def read_features(key):
            for feature in open_layer(layers[key]).getFeatures():
                yield feature, [(vertex.x(), vertex.y()) for vertex in feature.geometry().vertices()]

        self.lines = {feature["line_id"]: [xy[0], xy[-1]] for feature, xy in read_features("INPUT")}
        self.switches = {feature["feeder"]: ("root", xy[0]) for feature, xy in read_features("SOURCES")}
        self.customers = [(xy[0], feature["customers"]) for feature, xy in read_features("CUSTOMERS")]
        self.open_switches = set()
        for feature, (xy,) in read_features("DEVICES"):
            self.add_switch(feature["device_id"], feature["line_id"], xy)
            if feature["normal"] == "open":
                self.open_switches.add(feature["device_id"])

    def add_switch(self, name, line_id, xy):
        ends = self.lines[line_id]
        side = min((0, 1), key=lambda index: abs(ends[index][0] - xy[0]) + abs(ends[index][1] - xy[1]))
        inner_node = (*ends[side][:2], name)
        self.switches[name] = (ends[side], inner_node)
        ends[side] = inner_node

    def operate(self, name, action):
        assert (name in self.open_switches) == (action == "close")
        self.open_switches ^= {name}
        self.search()

    def search(self):
        """Return the nearest switch upstream of each supplied node, and assert that the supply is radial."""
        neighbors = defaultdict(list)
        edges = [(None, *ends) for ends in self.lines.values()]
        edges += [(name, *ends) for name, ends in self.switches.items() if name not in self.open_switches]
        for name, first, second in edges:
            neighbors[first].append((second, name))
            neighbors[second].append((first, name))
        upstream_switch = {"root": None}
        queue = ["root"]
        for node in queue:
            for neighbor, name in neighbors[node]:
                if neighbor not in upstream_switch:
                    upstream_switch[neighbor] = name or upstream_switch[node]
                    queue.append(neighbor)
        assert sum(first in upstream_switch for _, first, _ in edges) == len(upstream_switch) - 1
        return upstream_switch

    def count_customers_out(self):
        supplied = self.search()
        return sum(count for node, count in self.customers if node not in supplied)


@pytest.mark.parametrize("case", range(6))
@pytest.mark.parametrize("network", NETWORKS)
def test_a_shutoff_is_optimal_radial_and_achieves_what_it_reports(provider, shared, network, case):
    layers = get_layers(shared, network)
    target_pct, use_ties, expected = read_expected(shared, network, "shutoff")[case]
    outputs = TABLE_OUTPUTS | ({"CURVE": None} if use_ties else {})
    results = run_algorithm(
        "planfeedershutoff", **layers, **outputs, RISK_REMOVED_PCT=target_pct, USE_TIES=bool(use_ties)
    )
    assert (results["CUSTOMERS_OUT"], results["GAP"]) == (expected, 0)

    simulation = Simulation(layers)
    device_types = dict(read_rows(layers["DEVICES"], "device_id", "type"))
    for _, name, action in sorted(read_rows(results["SWITCHING"], "step", "device_id", "action")):
        assert device_types.get(name) != "open_point" and (use_ties or action == "open")
        simulation.operate(name, action)
    assert simulation.count_customers_out() == expected == sum(read_column(results["NOTIFICATIONS"], "customers"))
    supplied = simulation.search()
    rows = read_rows(results["OUTPUT"], "line_id", "energized", "ign_risk")
    assert all(energized == (simulation.lines[line_id][0] in supplied) for line_id, energized, _ in rows)
    removed_pct = 100 * sum(risk for _, energized, risk in rows if not energized) / sum(risk for *_, risk in rows)
    assert target_pct <= removed_pct == pytest.approx(results["REMOVED_PCT"])
    if not use_ties:
        curve = read_rows(results["CURVE"], "cust_out", "risk_pct")
        assert min(count for count, risk_pct in curve if risk_pct >= target_pct) == expected


def test_the_curve_with_ties_holds_the_expected_optima(provider, shared):
    settings = {"RISK_REMOVED_PCT": 10, "USE_TIES": True}
    results = run_algorithm("planfeedershutoff", **get_layers(shared, "ieee9500"), **TABLE_OUTPUTS, **settings)
    curve = read_rows(results["CURVE"], "cust_out", "risk_pct")
    expected = {pct: count for pct, use_ties, count in read_expected(shared, "ieee9500", "shutoff") if use_ties}
    assert {pct: min(count for count, risk_pct in curve if risk_pct >= pct) for pct in expected} == expected


@pytest.mark.parametrize("case", range(1, 4))
@pytest.mark.parametrize("network", NETWORKS)
def test_a_siting_is_optimal_and_achieves_what_it_reports(provider, shared, network, case):
    layers = get_layers(shared, network)
    expected = read_expected(shared, network, "siting")
    device_count, interruptions = expected[case]
    results = run_algorithm("sitedevices", **layers, EVENT_FIELDS=EVENT_FIELDS, DEVICE_COUNT=device_count)
    assert (results["BASE_INTERRUPTIONS"], results["INTERRUPTIONS"]) == (expected[0][1], interruptions)

    simulation = Simulation(layers)
    devices = list(open_layer(results["OUTPUT"]).getFeatures())
    assert len(devices) <= device_count and all(device["avoided"] > 0 for device in devices)
    for device in devices:
        simulation.add_switch(f"new {device['line_id']}", device["line_id"], list(device.geometry().asPoint()))
    upstream_switch = simulation.search()
    normally_open = simulation.open_switches
    total = 0
    for name in EVENT_FIELDS:
        flagged = [line_id for line_id, flag in read_rows(layers["INPUT"], "line_id", name) if flag]
        simulation.open_switches = normally_open | {upstream_switch[simulation.lines[line][0]] for line in flagged}
        total += simulation.count_customers_out()
    assert total == interruptions


def test_siting_from_weather_equals_siting_from_the_same_events_as_fields(provider):
    """Two events: one in two bursts 5 h apart that trips a4 and b4, and one that trips a4. A humid gust is none."""
    gust_by_hour = {3: 55.0, 9: 65.0, 40: 55.0, 70: 90.0, 80: None}
    weather = create_layer(
        None,
        time=[f"2020-09-{20 + hour // 24}T{hour % 24:02}:00Z" for hour in range(96)],
        wind_kmh=[10.0] * 96,
        gust_kmh=[gust_by_hour.get(hour, 20.0) for hour in range(96)],
        humidity_pct=[50.0 if hour == 70 else 10.0 for hour in range(96)],
    )
    limits = [{3: 50.0, 7: 60.0}.get(row) for row in range(12)]
    layers = create_feeder_layers(gust_limit=limits, event_2=[int(row == 3) for row in range(12)])
    actual = run_algorithm("sitedevices", **layers, WEATHER=weather, GUST_FIELD="gust_limit")
    expected = run_algorithm("sitedevices", **layers, EVENT_FIELDS=["event_1", "event_2"])
    assert (actual["BASE_INTERRUPTIONS"], actual["INTERRUPTIONS"]) == (2 * 40 + 32, 2 * 40 + 7)
    assert read_column(actual["OUTPUT"], "avoided") == read_column(expected["OUTPUT"], "avoided") == [25]
    assert "Wind events: 2," in actual["log"] and "no gust for 1 h" in actual["log"]
    with pytest.raises(ProcessingError, match="WEATHER has no event"):
        run_algorithm("sitedevices", **layers, WEATHER=weather)
    with pytest.raises(ProcessingError, match="exactly one of EVENT_FIELDS and WEATHER"):
        run_algorithm("sitedevices", **layers)


def test_a_duplicate_counts_once_and_an_isolated_line_is_not_planned(provider, shared):
    results = run_algorithm("planfeedershutoff", **get_layers(shared, "sonoma_smartds", "dirty"), RISK_REMOVED_PCT=50)
    rows = read_rows(results["OUTPUT"], "line_id", "energized", "ign_risk")
    assert sorted(line_id for line_id, energized, _ in rows if energized is None) == ["isolated_1", "isolated_2"]
    assert results["CUSTOMERS_OUT"] == 107


def test_a_tie_is_closed_last_and_reports_its_load(provider, tmp_path):
    outputs = create_output_paths(tmp_path, "planfeedershutoff")
    results = run_algorithm(
        "planfeedershutoff", **create_feeder_layers(), **outputs, RISK_REMOVED_PCT=60, USE_TIES=True
    )
    assert read_rows(results["SWITCHING"], "device_id", "action", "tie_cust", "tie_kw") == [
        ("R1", "open", None, None),
        ("S2", "open", None, None),
        ("T3", "close", 40, 200),
    ]
    assert read_column(results["SWITCHING"], "purpose") == ["deenergize", "isolate", "back_feed"]
    assert (results["CUSTOMERS_OUT"], results["CRITICAL_OUT"], results["CUSTOMER_HOURS"]) == (3, 1, None)
    assert "needs an engineer" in Path(results["REPORT"]).read_text(encoding="utf-8")


def test_only_operable_devices_are_switched(provider):
    settings = {"RISK_REMOVED_PCT": 60, "USE_TIES": True, "SWITCHABLE": "type = 'recloser'"}
    results = run_algorithm("planfeedershutoff", **create_feeder_layers(), **TABLE_OUTPUTS, **settings)
    assert read_rows(results["SWITCHING"], "device_id", "action") == [("R1", "open")]
    assert read_rows(results["NOTIFICATIONS"], "customers", "critical") == [(3, 1), (40, 0)]


def test_a_weight_spares_critical_customers(provider):
    settings = create_feeder_layers() | {"RISK_REMOVED_PCT": 10, "USE_TIES": True}
    assert run_algorithm("planfeedershutoff", **settings)["CRITICAL_OUT"] == 1
    weighted = run_algorithm("planfeedershutoff", **settings, CRITICAL_WEIGHT=100)
    assert (weighted["CUSTOMERS_OUT"], weighted["CRITICAL_OUT"]) == (10, 0)


def test_a_closed_loop_stops_a_plan(provider):
    with pytest.raises(ProcessingError, match=r"needs radial feeders. Closed loops \(1\), through the lines \w+"):
        run_algorithm("planfeedershutoff", **create_feeder_layers() | {"DEVICES": None}, RISK_REMOVED_PCT=50)


def test_a_closed_loop_excludes_only_its_feeder(provider, tmp_path):
    lines = [[(0, 0), (100, 0)], [(100, 0), (50, -50)], [(50, -50), (0, 0)], [(0, 100), (100, 100)]]
    layers = {
        "INPUT": create_layer([format_line(*line) for line in lines], CRS, ign_risk=[1.0] * 4, event=[1] * 4),
        "SOURCES": create_layer([to_xy(0, 0), to_xy(0, 100)], CRS, feeder=["A", "B"]),
        "CUSTOMERS": create_layer([to_xy(100, 0), to_xy(100, 100)], CRS, customers=[3, 20]),
    }
    outputs = create_output_paths(tmp_path, "planfeedershutoff")
    results = run_algorithm("planfeedershutoff", **layers, **outputs, RISK_REMOVED_PCT=50)
    assert read_column(results["OUTPUT"], "energized") == [None, None, None, 0]
    assert (results["CUSTOMERS_OUT"], results["UNPLANNED_COUNT"]) == (20, 1)
    assert "a closed loop or a double circuit: A." in Path(results["REPORT"]).read_text(encoding="utf-8")
    assert run_algorithm("sitedevices", **layers, EVENT_FIELDS="event")["BASE_INTERRUPTIONS"] == 20


def test_a_feeder_whose_source_is_on_no_line_counts_as_unplanned(provider):
    sources = create_layer([to_xy(0, 0), to_xy(0, 130)], CRS, feeder=["A", "B"])
    results = run_algorithm("planfeedershutoff", **create_feeder_layers() | {"SOURCES": sources}, RISK_REMOVED_PCT=50)
    assert results["UNPLANNED_COUNT"] == 1


def test_a_supplied_line_without_a_risk_stops_a_plan_for_a_share_of_the_risk(provider):
    settings = {"RISK_FIELD": "loss", "RISK_REMOVED_PCT": 50}
    layers = create_feeder_layers(loss=[1.0] * 4 + [None] + [1.0] * 7)
    with pytest.raises(ProcessingError, match=r"feature 5: loss .* is no risk value"):
        run_algorithm("planfeedershutoff", **layers, **settings)
    only_source_a = create_layer([to_xy(0, 0)], CRS, feeder=["A"])
    assert run_algorithm("planfeedershutoff", **layers | {"SOURCES": only_source_a}, **settings)["REMOVED_PCT"] >= 50


def test_the_saved_switching_layer_labels_its_devices(provider, tmp_path):
    path = tmp_path / "switching.gpkg"
    run_algorithm("planfeedershutoff", **create_feeder_layers(), RISK_REMOVED_PCT=50, SWITCHING=path)
    layer = open_layer(path)
    assert layer.labelsEnabled()
    settings = layer.labeling().settings()
    context = QgsExpressionContext()
    context.setFeature(next(layer.getFeatures()))
    assert settings.getLabelExpression().evaluate(context) == "1. R1"


def test_the_sources_are_not_accepted_as_customers(provider):
    layers = create_feeder_layers()
    with pytest.raises(ProcessingError, match="CUSTOMERS is the same layer as SOURCES"):
        run_algorithm("planfeedershutoff", **layers | {"CUSTOMERS": layers["SOURCES"]}, RISK_REMOVED_PCT=50)


def run_forecast(tmp_path, gusts_kmh, time_format="2020-09-27T{:02}:00-07:00", time_name="time", **settings):
    """Plan for hourly gusts from 09:00. Only the span a2 has the threshold 50; the others have 200."""
    hours = [hour for hour, gust in enumerate(gusts_kmh) if gust != "no row"]
    weather = create_layer(
        None,
        **{time_name: [time_format.format(9 + hour) for hour in hours]},
        wind_kmh=[10.0] * len(hours),
        gust_kmh=[gusts_kmh[hour] for hour in hours],
        humidity_pct=[10.0] * len(hours),
    )
    layers = create_feeder_layers(gust_limit=[None, 50.0] + [None] * 10)
    settings |= create_output_paths(tmp_path, "planfeedershutoff") | {"GUST_KMH": 200, "GUST_FIELD": "gust_limit"}
    return run_algorithm("planfeedershutoff", **layers, WEATHER=weather, **settings)


def test_a_forecast_gives_times_causes_and_customer_hours(provider, tmp_path):
    results = run_forecast(tmp_path, [20.0, 20.0, 50.0, 60.0, 20.0])
    rows = read_rows(results["SWITCHING"], "device_id", "action", "time")
    # Off 1 h before 18:00 UTC. On after the wind ends at 20:00, 2 h of delay and one patrol step.
    assert [(name, action, time.toUTC().toString("hh:mm")) for name, action, time in rows] == [
        ("R1", "open", "17:00"),
        ("R1", "close", "22:15"),
    ]
    assert read_rows(results["NOTIFICATIONS"], "cause", "hours_out") == [("own_section", 5.25), ("upstream", 5.25)]
    assert results["CUSTOMER_HOURS"] == 43 * 5.25
    assert read_column(results["SWITCHING"], "purpose") == ["deenergize", "restore"]
    assert "reach 60 km/h. The lowest threshold is 50 km/h" in results["log"]


@pytest.mark.parametrize(
    ("time_name", "suffix", "zone", "expected_utc", "expected_local"),
    [
        ("time", "", "America/Los_Angeles", "17:00", "2020-09-27 10:00 (UTC-07:00)"),
        ("time", "-07:00", "", "17:00", "2020-09-27 10:00 (UTC-07:00)"),
        ("time", "-07:00", "America/Denver", "17:00", "2020-09-27 11:00 (UTC-06:00)"),
        ("time_utc", "", "America/Los_Angeles", "10:00", "2020-09-27 03:00 (UTC-07:00)"),
        ("time", "Z", "", "10:00", "2020-09-27 03:00 (UTC-07:00)"),
    ],
)
def test_times_are_given_in_utc_and_local_time(
    provider, tmp_path, time_name, suffix, zone, expected_utc, expected_local
):
    results = run_forecast(
        tmp_path, [20.0, 20.0, 60.0, 20.0], "2020-09-27T{:02}:00" + suffix, time_name, TIME_ZONE=zone
    )
    for output, names in (("SWITCHING", ("time", "time_local")), ("NOTIFICATIONS", ("off_time", "off_local"))):
        utc_time, local_time = read_rows(results[output], *names)[0]
        assert (utc_time.toUTC().toString("hh:mm"), local_time) == (expected_utc, expected_local)
    report = Path(results["REPORT"]).read_text(encoding="utf-8")
    assert expected_local in report
    assert ("inferred as America/Los_Angeles" in report) == (suffix == "Z")


def test_a_time_without_an_offset_requires_a_time_zone(provider, tmp_path):
    with pytest.raises(ProcessingError, match=r"time zone of '2020-09-27 09:00' cannot be inferred. Set TIME_ZONE"):
        run_forecast(tmp_path, [20.0, 60.0], "2020-09-27 {:02}:00")


def test_a_day_of_25_hours_has_no_unknown_weather(provider):
    dates = ["2020-10-31", "2020-11-01", "2020-11-02"]
    weather = create_layer(None, date=dates, wind_kmh=[10.0] * 3, gust_kmh=[20.0] * 3, humidity_pct=[10.0] * 3)
    settings = {"WEATHER": weather, "TIME_ZONE": "America/Los_Angeles"}
    assert run_algorithm("planfeedershutoff", **create_feeder_layers(), **settings)["CUSTOMERS_OUT"] == 0


def test_a_feeder_that_a_type_field_marks_as_underground_stays_energized(inputs_of):
    layers = create_feeder_layers(type=["OH"] * 4 + ["UG"] * 4 + ["OH"] * 4)
    results = run_algorithm("planfeedershutoff", **layers, WEATHER=inputs_of("forecasttoshutoff")["WEATHER"])
    assert results["CUSTOMERS_OUT"] == 85 - 32 and "Set OVERHEAD_FIELD" in results["log"]


def test_a_calm_forecast_gives_an_empty_plan(provider, tmp_path):
    results = run_forecast(tmp_path, [20.0, 20.0])
    assert results["CUSTOMERS_OUT"] == results["CUSTOMER_HOURS"] == 0
    assert not read_column(results["SWITCHING"], "step")


@pytest.mark.parametrize("unknown", [None, "no row"])
def test_unknown_weather_is_not_calm(provider, tmp_path, unknown):
    results = run_forecast(tmp_path, [20.0, 20.0, unknown, 20.0, 20.0])
    assert results["CUSTOMERS_OUT"] == 85 and "unknown for 1 h" in results["log"]


def test_a_gust_factor_fills_only_the_missing_gusts(provider, tmp_path):
    """The sustained wind is 10 km/h and the threshold 50 km/h. An hour without a row stays unknown."""
    assert run_forecast(tmp_path, [20.0, None, 20.0], GUST_FACTOR=4.9)["CUSTOMERS_OUT"] == 0
    results = run_forecast(tmp_path, [20.0, None, 20.0], GUST_FACTOR=5)
    assert results["CUSTOMERS_OUT"] == 43
    assert "the gusts of 1 of 3 rows are estimates" in Path(results["REPORT"]).read_text(encoding="utf-8")
    assert run_forecast(tmp_path, [20.0, None, "no row", 20.0], GUST_FACTOR=2)["CUSTOMERS_OUT"] == 85


def test_the_model_opens_each_feeder_for_a_gust_above_the_threshold(inputs_of, tmp_path):
    outputs = create_output_paths(tmp_path, "forecasttoshutoff")
    results = run_algorithm("forecasttoshutoff", **inputs_of("forecasttoshutoff"), **outputs)
    operations = read_rows(results["switching_order"], "device_id", "action")
    assert operations == [("A", "open"), ("B", "open"), ("A", "close"), ("B", "close")]
    assert sum(read_column(results["customers_to_notify"], "customers")) == 85


def test_customers_without_coordinates_are_notified_if_their_section_is_known(tmp_path):
    points, names, transformers, spans = zip(
        (to_xy(150, 0), "beyond_r1", "T1", None),
        (to_xy(50, 0), "before_r1", "T2", None),
        (to_xy(150, 0), "also_beyond_r1", "T2", None),
        (None, "by_transformer", "T1", None),
        ((0, 0), "by_span", None, "a4"),
        (None, "on_energized_span", None, "b2"),
        (None, "in_two_sections", "T2", None),
        (None, "unknown_span", None, "z9"),
        (None, "unnamed", None, None),
        strict=True,
    )
    counts = [2**row for row in range(len(points))]
    meters = create_layer(points, CRS, meter=names, transformer_id=transformers, span_id=spans, customers=counts)
    layers = create_feeder_layers(loss_year=[0.0, 3.0, 0, 0, 1.0, *[0.0] * 7], loss_unit=["structures"] * 12)
    report_path = tmp_path / "report.html"
    result = run_algorithm(
        "planfeedershutoff", **layers | TABLE_OUTPUTS | {"CUSTOMERS": meters}, RISK_REMOVED_PCT=70, REPORT=report_path
    )
    assert dict(read_rows(result["NOTIFICATIONS"], "meter", "section")) == {
        "beyond_r1": "R1",
        "also_beyond_r1": "R1",
        "by_transformer": "R1",
        "by_span": "S2",
    }
    assert (result["CUSTOMERS_OUT"], result["SET_ASIDE"]) == (1 + 4 + 8 + 16, 3)
    html = report_path.read_text(encoding="utf-8")
    assert "neither counted nor notified" in html and "of 63 customers" in html
    assert "hold 3 of 4 structures per year" in html
