import numpy as np
import shapely

from wildfire_grid_risk.core.sample.outages import START_S

from ..harness import SweepCase, run_algorithm
from ..outage_inputs import (
    create_incidents,
    create_interruptions,
    write_customers_served,
    write_deployment,
    write_points,
    write_reports,
    write_table,
)
from ..synthetic import sample_locations_m, write_layer, write_line_layer

_ALL_OUTPUTS = {"OUTAGES": "gpkg", "REPORT": "html"}


def create_sensors_cases(directory, size_fraction):
    reports, inventory, count = write_deployment(directory, round(100 * size_fraction), seed=51)
    inputs = {"INPUT": reports, "SENSORS": inventory, "FEEDER_FIELD": "circuit"}
    size = f"{count:,} reports"
    yield SweepCase("detectoutages", size, inputs, _ALL_OUTPUTS)
    detected = run_algorithm("gridrisk:detectoutages", **inputs, OUTPUT=directory / "detected.gpkg")["OUTPUT"]
    equipment = write_line_layer(directory, count // 20)
    yield SweepCase("recurringoutages", f"{size}, {count // 20:,} lines", {"INPUT": detected, "EQUIPMENT": equipment})
    grouped = {"SENSORS": inventory, "GROUP_FIELD": "circuit"}
    yield SweepCase("reliabilityindices", f"{size}, a roster", {"INPUT": detected, **grouped}, {"REPORT": "html"})


def create_blackout_cases(directory, size_fraction):
    """Every meter has thousands of neighbors, so listing the pairs would exhaust the memory."""
    random = np.random.default_rng(52)
    count = round(100_000 * size_fraction)
    for side_km in (0, 1, 30):
        (case_directory := directory / str(side_km)).mkdir()
        time_s = START_S + random.uniform(0, 60, count)
        xy_km = random.uniform(0, side_km, (count, 2))
        reports = write_reports(case_directory, xy_km, np.arange(count), time_s, time_s + 3600)
        size = f"a blackout of {count:,} meters in a square of {side_km} km"
        yield SweepCase("detectoutages", size, {"INPUT": reports}, _ALL_OUTPUTS)


def create_log_cases(directory, size_fraction):
    count = round(300_000 * size_fraction)
    fire_count = round(5000 * size_fraction)
    xy_km, columns = create_interruptions(count, seed=53)
    inputs = {"GROUP_FIELD": "circuit", "SERVED_TABLE": write_customers_served(directory, columns["circuit"])}
    inputs |= {"INPUT": write_table(directory / "table.csv", **columns), "TIME_ZONE": "America/Los_Angeles"}
    yield SweepCase("reliabilityindices", f"{count:,} interruptions, CSV", inputs, {"OUTPUT": "csv", "REPORT": "html"})
    outlines = shapely.buffer(shapely.points(sample_locations_m(fire_count, 54)), 800)
    dates = {name: np.datetime_as_string(times) for name, times in create_incidents(fire_count, 54)[1].items()}
    inputs = {"INPUT": write_points(directory / "log.gpkg", xy_km, **columns)}
    inputs["FIRES"] = write_layer(directory / "perimeters.gpkg", outlines, **dates)
    yield SweepCase("linkoutagestofires", f"{count:,} interruptions, {fire_count:,} perimeters", inputs)


def create_model_cases(directory, size_fraction):
    reports, inventory, count = write_deployment(directory, round(100 * size_fraction), seed=55)
    xy_km, dates = create_incidents(count // 100, 56)
    inputs = {"INPUT": reports, "SENSORS": inventory, "GROUP_FIELD": "circuit"}
    inputs["FIRES"] = write_points(directory / "fires.gpkg", xy_km, **dates)
    outputs = {"reports_with_verdicts": "gpkg", "report": "html"}
    yield SweepCase("reportstoindices", f"{count:,} reports", inputs, outputs)


CASES = (create_sensors_cases, create_blackout_cases, create_log_cases, create_model_cases)
