"""Seeded sensor reports, interruption logs and fires. In UTM, since the peers measure in the layer's plane."""

import numpy as np
from osgeo import gdal

from wildfire_grid_risk.core.sample.outages import START_S, simulate_outages

YEAR_S = 365 * 86400
_CORNER_M = np.array([430_000, 4_200_000])
_TYPES = {"M": "DateTime", "U": "String", "i": "Integer", "f": "Real"}


def write_table(path, **columns):
    """Write a CSV file and its ``.csvt`` of field types, and return ``path``."""
    texts = [
        np.char.replace(np.datetime_as_string(values, timezone="UTC"), "NaT", "")
        if values.dtype.kind == "M"
        else values
        for values in columns.values()
    ]
    rows = (",".join(map(str, row)) for row in zip(*(values.tolist() for values in texts), strict=True))
    path.write_text("\n".join([",".join(columns), *rows, ""]))
    path.with_suffix(".csvt").write_text(",".join(_TYPES[values.dtype.kind] for values in columns.values()))
    return path


def write_points(path, xy_km, **columns):
    x, y = (xy_km * 1000 + _CORNER_M).T
    table = write_table(path.with_suffix(".csv"), x=x, y=y, **columns)
    with gdal.OpenEx(str(table), open_options=["X_POSSIBLE_NAMES=x", "Y_POSSIBLE_NAMES=y"]) as source:
        gdal.VectorTranslate(str(path), source, dstSRS="EPSG:32610", reproject=False, selectFields=list(columns))
    return path


def _format_ids(prefix, numbers):
    return np.char.add(prefix, numbers.astype(str))


def write_reports(directory, xy_km, sensor, time_s, restore_s):
    times = {"time": time_s.astype("M8[s]"), "restore": restore_s.astype("M8[s]")}
    return write_points(directory / "reports.gpkg", xy_km, sensor=_format_ids("M", sensor), **times)


def write_deployment(directory, substation_count, seed):
    """Write a year's reports, about 3,100 per substation, and the sensors; return both paths and the report count."""
    side = int(np.ceil(np.sqrt(substation_count)))
    truth = simulate_outages(np.indices((side, side)).reshape(2, -1).T[:substation_count] * 8, 365, seed)
    attributes = {"sensor": _format_ids("M", np.arange(len(truth.feeder))), "circuit": _format_ids("C", truth.feeder)}
    inventory = write_points(directory / "sensors.gpkg", truth.sensor_km, **attributes, transformer=truth.transformer)
    reports = write_reports(directory, truth.sensor_km[truth.sensor], truth.sensor, truth.time_s, truth.restore_s)
    return reports, inventory, len(truth.sensor)


def create_interruptions(count, seed):
    """Return the locations in km and the columns of a year's log, with 50 rows for each circuit."""
    random = np.random.default_rng(seed)
    circuit = random.integers(0, count // 50, count)
    start = (START_S + random.uniform(0, YEAR_S, count)).round()
    xy_km = random.uniform(0, 150, (count // 50, 2))[circuit] + random.normal(0, 2, (count, 2))
    return xy_km, {
        "circuit": _format_ids("C", circuit),
        "start": start.astype("M8[s]"),
        "end": (start + random.lognormal(8, 1.5, count).clip(1, 1e6)).astype("M8[s]"),
        "customers": random.integers(1, 500, count),
    }


def write_customers_served(directory, circuits):
    names = np.unique(circuits)
    return write_table(directory / "served.csv", circuit=names, served=2000 + np.arange(len(names)) % 900)


def create_incidents(count, seed):
    """Return the locations in km and the columns of a year's fires."""
    random = np.random.default_rng(seed)
    start = START_S + random.uniform(0, YEAR_S, count)
    times = {"alarm_date": start, "cont_date": start + random.lognormal(11, 1, count)}
    return random.uniform(0, 150, (count, 2)), {name: time_s.astype("M8[s]") for name, time_s in times.items()}
