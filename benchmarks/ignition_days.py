"""``python -m benchmarks.ignition_days``: the skill of ``ignitionforecast`` on PG&E's days of 2019 and 2020."""

import csv
import os
import tempfile
from pathlib import Path

import numpy as np

from wildfire_grid_risk.core.planning.rate_metrics import evaluate_rates

from .harness import SHARED_DIRECTORY, run_algorithm, start_qgis

WEATHER_PATH = SHARED_DIRECTORY / "data/skill/cimis_daily_2013_2020.csv"
IGNITIONS_PATH = SHARED_DIRECTORY / "data/skill/pge_circuit_ignitions_2014_2020.csv"


def read_rows(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def print_skill(directory, start_date):
    header, *lines = WEATHER_PATH.read_text().splitlines()
    (directory / "past.csv").write_text("\n".join([header, *(line for line in lines if line < "2019")]))
    (directory / "test.csv").write_text("\n".join([header, *(line for line in lines if line >= "2019")]))
    run_algorithm(
        "gridrisk:ignitionforecast",
        IGNITIONS=IGNITIONS_PATH,
        START_DATE=start_date,
        END_DATE="2018",
        WEATHER=directory / "past.csv",
        FORECAST=directory / "test.csv",
        WIND_HEIGHT="2m",
        FORECAST_WIND_HEIGHT="2m",
        OUTPUT=directory / "out.csv",
    )
    rows = [row for row in read_rows(directory / "out.csv") if row["ign_count"]]
    dates = np.array([row["date"] for row in rows])
    ignition_dates = np.array([row["date"] for row in read_rows(IGNITIONS_PATH)])
    counts = (dates[:, None] == ignition_dates).sum(axis=1).astype(float)
    expected, normal = (np.array([row[name] for row in rows], float) for name in ("ign_count", "ign_normal"))
    week = np.arange(len(rows)) // 7
    model, calendar = evaluate_rates([expected, normal], counts, np.ones(len(rows)), week, 2000, 1)
    print(f"Trained from {start_date} to 2018; {len(rows)} test days")
    print(f"  model {model.auc}\n  calendar {calendar.auc}\n  gain {model.compute_auc_gain(calendar)}")
    print(f"  {expected.sum():.0f} ignitions expected, {counts.sum():.0f} recorded")
    for row in np.argsort(-counts)[:3]:
        print(f"  {dates[row]}: {expected[row]:.1f} expected, {counts[row]:.0f} recorded", flush=True)


if __name__ == "__main__":
    _qgis = start_qgis()
    with tempfile.TemporaryDirectory() as directory:
        for start_date in ("2014", "2014-06"):  # reporting began in June 2014
            print_skill(Path(directory), start_date)
    os._exit(0)  # layers that outlive QGIS would crash it
