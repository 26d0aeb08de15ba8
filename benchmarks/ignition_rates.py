"""The figures of docs/planning-ignitions.md: ``python -m benchmarks.ignition_rates skill|speed DIRECTORY``.

The model's settings were chosen on PG&E's ignitions up to 2018. Those of 2019 and 2020 only evaluate it.
"""

import csv
import resource
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
import shapely
from osgeo import gdal
from scipy import ndimage

from .harness import SHARED_DIRECTORY, run_algorithm, start_qgis, time_call
from .synthetic import sample_locations_m, write_layer

DATA = SHARED_DIRECTORY / "data" / "skill"
RECORD = DATA / "pge_circuit_ignitions_2014_2020.csv"
IGBP_CLASSES = {"fuel": [1, 2, 3, 4, 5, 6, 8, 9, 10], "grass": [10], "crop": [12, 14], "urban": [13]}
COVARIATES = ["overhead_km", "underground_km", "voltage_kv", "canopy_height_m", "elevation_m", "tier_share", "relief"]
LOG_OFFSETS = {"overhead_km": 0, "underground_km": 1, "voltage_kv": 0, "canopy_height_m": 1}
LOG_COVARIATES = [f"ln_{name}" if name in LOG_OFFSETS else name for name in COVARIATES]
SPAN_COUNT = 1_000_000


def read_rows(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def write_rows(path, rows):
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


def sample_raster(name, lonlat, transform_cells=np.asarray):
    with gdal.Open(str(DATA / name)) as dataset:
        west, width, _, north, _, height = dataset.GetGeoTransform()
        cells = transform_cells(dataset.ReadAsArray())
    column, row = ((lonlat - [west, north]) / [width, height]).astype(int).T
    return cells[row, column]


def compute_relief_m(elevation_m):
    elevation_m = np.maximum(elevation_m, 0).astype(float)
    variance = ndimage.gaussian_filter(elevation_m**2, 0.75) - ndimage.gaussian_filter(elevation_m, 0.75) ** 2
    return np.sqrt(np.maximum(variance, 0))


def write_circuits(path):
    """Write the circuits with the mean relief and land cover of their cells."""
    cells = read_rows(DATA / "pge_circuit_cells.csv")
    lonlat = np.array([(cell["longitude"], cell["latitude"]) for cell in cells], float)
    land_cover = sample_raster("land_cover_mcd12c1_2019.tif", lonlat)
    columns = {name: np.isin(land_cover, classes) for name, classes in IGBP_CLASSES.items()}
    columns["relief"] = np.log(sample_raster("elevation_us_4km.tif", lonlat, compute_relief_m) + 10)
    cell_indices = defaultdict(list)
    for index, cell in enumerate(cells):
        cell_indices[cell["circuit"]].append(index)
    circuits = [circuit for circuit in read_rows(DATA / "pge_circuits.csv") if circuit["longitude"]]
    for circuit in circuits:
        circuit["tier_share"] = (float(circuit["tier2_km"]) + float(circuit["tier3_km"])) / float(
            circuit["overhead_km"]
        )
        circuit |= {name: values[cell_indices[circuit["circuit"]]].mean() for name, values in columns.items()}
        for name, offset in LOG_OFFSETS.items():
            value = float(circuit[name] or "nan") + offset
            circuit[f"ln_{name}"] = np.log(value) if value > 0 else None
    return write_rows(path, circuits)


def measure_skill(directory):
    circuits = write_circuits(directory / "circuits.csv")
    record = read_rows(RECORD)
    history = write_rows(directory / "history.csv", [row for row in record if row["date"] < "2019"])
    fields_by_title = {
        "no_covariates": [],
        "covariates": [*COVARIATES, *IGBP_CLASSES],
        "log_covariates": [*LOG_COVARIATES, *IGBP_CLASSES],
    }
    for title, fields in fields_by_title.items():
        rated = run_algorithm(
            "gridrisk:ignitionrate",
            INPUT=circuits,
            IGNITIONS=RECORD,
            ID_FIELD="circuit",
            FIELDS=fields,
            START_DATE="2014-06",  # when reporting began
            END_DATE="2018",
            OUTPUT=directory / f"{title}.gpkg",
            REPORT=directory / f"{title}.html",
        )
        tested = run_algorithm(
            "gridrisk:backtest",
            INPUT=rated["OUTPUT"],
            FIELDS=["ign_rate", "tier_share"],
            IGNITIONS=RECORD,
            ID_FIELD="circuit",
            START_DATE="2019",
            END_DATE="2020",
            HISTORY=history,
            OUTPUT=directory / f"{title}_backtest.csv",
            EXPOSED=directory / f"{title}_tested.csv",
            REPORT=directory / f"{title}_backtest.html",
        )
        observed_count = sum(float(row["ign_later"] or 0) for row in read_rows(Path(tested["EXPOSED"])))
        print(f"{title}: expected {2 * rated['IGNITIONS_PER_YEAR']:.0f}, observed {observed_count:.0f}")
        for row in read_rows(Path(tested["OUTPUT"])):
            print(" ", row.pop("score"), {name: round(float(value), 4) for name, value in row.items()})


def write_spans(path, start_m):
    rng = np.random.default_rng(3)
    end_m = start_m + rng.normal(0, 45, start_m.shape)
    rows = np.column_stack([start_m, end_m, rng.uniform(0, 60, len(start_m)), rng.lognormal(size=len(start_m))])
    text_path = path.with_suffix(".csv")
    np.savetxt(text_path, rows, '"LINESTRING (%.1f %.1f,%.1f %.1f)",%.1f,%.3f', header="WKT,age,canopy", comments="")
    with gdal.OpenEx(str(text_path), open_options=["AUTODETECT_TYPE=YES", "KEEP_GEOM_COLUMNS=NO"]) as dataset:
        options = "-a_srs EPSG:32610 -nlt LINESTRING -lco SPATIAL_INDEX=NO"
        gdal.VectorTranslate(str(path), dataset, options=options).Close()


def measure_speed(directory):
    """Time a million spans of 60 m, beside a step that only reads and writes them."""
    rng = np.random.default_rng(1)
    start_m = sample_locations_m(SPAN_COUNT, 2)
    spans = directory / "spans.gpkg"
    if not spans.exists():
        write_spans(spans, start_m)
    dates = np.datetime_as_string(rng.choice(np.arange("2015-01-01", "2021-01-01", dtype="M8[D]"), 3000))
    (directory / "record.gpkg").unlink(missing_ok=True)
    record = write_layer(directory / "record.gpkg", shapely.points(start_m[:3000] + 10), date=dates)
    runs = {
        "gridrisk:ignitionrate": {"IGNITIONS": record, "FIELDS": ["age", "canopy"]},
        "gridrisk:customfactor": {},  # without a source, it passes the rows through
    }
    for name, inputs in runs.items():
        arguments = inputs | {"INPUT": spans, "OUTPUT": directory / "out.gpkg"}
        _, wall_s, cpu_s = time_call(lambda: run_algorithm(name, **arguments), 1)  # noqa: B023
        peak_gb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
        print(f"{name}: {cpu_s:.1f} s of CPU, {wall_s:.1f} s elapsed, peak so far {peak_gb:.2f} GB", flush=True)


if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parents[1] / ".dev" / "plugins"))
    qgis = start_qgis()
    Path(sys.argv[2]).mkdir(parents=True, exist_ok=True)
    {"skill": measure_skill, "speed": measure_speed}[sys.argv[1]](Path(sys.argv[2]))
