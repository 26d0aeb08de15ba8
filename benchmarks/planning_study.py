"""The California study of docs/planning-california.md: ``python -m benchmarks.planning_study DIRECTORY``.

Everything about the fitted scores was chosen on fires up to 2015. The fires of 2016 to 2022 only evaluate them.
"""

import csv
import sys
from pathlib import Path

from .harness import SHARED_DIRECTORY, run_algorithm, start_qgis, time_call

DATA = SHARED_DIRECTORY / "data"
NDVI = DATA / "vegetation" / "MOD_NDVI_M_2018-01-01_rgb_3600x1800.FLOAT.TIFF"
COUNTIES = DATA / "regions" / "CA_Counties_TIGER2016.shp"
TEST_FIRES = {
    "FIRES": DATA / "fires" / "calfire_incidents_to_2022.csv",
    "MIN_ACRES": 1000,
    "START_DATE": "2016",
    "END_DATE": "2022",
}


def write_california_history(path):
    with (DATA / "fires" / "fpa_fod_us_large_1992_2015.csv").open(newline="") as source, path.open("w") as output:
        header, *rows = csv.reader(source)
        csv.writer(output).writerows([header, *(row for row in rows if row[header.index("STATE")] == "CA")])
    return path


def run_study(directory):
    def run_step(name, output, **parameters):
        if name in ("backtest", "fitweights", "rankstability", "summarizerisk", "planhardening"):
            parameters["REPORT"] = (directory / output).with_suffix(".html")
        results, wall_s, cpu_s = time_call(
            lambda: run_algorithm(f"gridrisk:{name}", **parameters, OUTPUT=directory / output), 1
        )
        figures = {key: round(value, 4) for key, value in results.items() if isinstance(value, int | float)}
        print(f"{output}: {wall_s:.1f} s, {cpu_s:.1f} s of CPU", figures)
        if output.endswith(".csv") and name != "planhardening":
            print((directory / output).read_text())
        return results["OUTPUT"]

    history = write_california_history(directory / "history.csv")
    lines = DATA / "grid" / "california_lines" / "transmission_lines.shp"
    segments = run_step("segmentlines", "segments.gpkg", INPUT=lines, LENGTH_KM=2)
    with_terrain = run_step(
        "terrainrisk", "terrain.gpkg", INPUT=segments, DEM=DATA / "landscape" / "california_elevation.tif"
    )
    greenness = {"RASTER": NDVI, "NAME": "f_green", "RADIUS_M": 10_000, "LOW": 0, "HIGH": 1}
    land = run_step("customfactor", "land.gpkg", INPUT=with_terrain, **greenness)

    def fit_weights(name, fields, fires, last_year):
        early = run_step("densityfactor", f"to_{last_year}.gpkg", INPUT=land, EVENTS=history, END_DATE=last_year)
        training = {"FIRES": fires, "MIN_ACRES": 1000, "START_DATE": last_year + 1, "END_DATE": 2015}
        return run_step("fitweights", f"{name}.csv", INPUT=early, FIELDS=fields, **training)

    weights = fit_weights("first_weights", ["f_dens", "f_terr"], history, 2008)
    second_weights = fit_weights("second_weights", ["f_dens", "f_terr", "f_green"], TEST_FIRES["FIRES"], 2012)
    scored = run_step("densityfactor", "to_2015.gpkg", INPUT=land, EVENTS=history)
    fitted = run_step("riskscore", "ranked.gpkg", INPUT=scored, WEIGHTS=weights)

    assessment = {"HISTORY": history, "NDVI": NDVI}
    methods = {
        "first_fit": ("riskscore", {"WEIGHTS": weights}),
        "second_fit": ("riskscore", {"WEIGHTS": second_weights}),
        "standard": ("assessrisk", assessment | {"WEIGHTING": "published"}),
        "published": ("assessrisk", assessment | {"METHOD": "published", "REGIONS": COUNTIES}),
    }
    for name, (algorithm, parameters) in methods.items():  # each writes 'risk', so each is copied to its own field
        scored = run_step(algorithm, f"{name}.gpkg", INPUT=scored, **parameters)
        scored = run_step("customfactor", f"with_{name}.gpkg", INPUT=scored, FIELD="risk", NAME=name, LOW=0, HIGH=1)
    run_step("backtest", "backtest.csv", INPUT=scored, FIELDS=list(methods), HISTORY=history, **TEST_FIRES)

    ignitions = DATA / "ignitions" / "cpuc_three_utilities_2014_2019.csv"
    later_ignitions = {"FIRES": ignitions, "START_DATE": 2017, "RADIUS_KM": 2}
    run_step("backtest", "ignitions.csv", INPUT=scored, FIELDS=["first_fit"], **later_ignitions)

    run_step("rankstability", "stability.gpkg", INPUT=fitted, WEIGHTS=weights)
    run_step("summarizerisk", "counties.gpkg", INPUT=fitted, REGIONS=COUNTIES, RANK_BY="mean")
    run_step("planhardening", "work_list.csv", INPUT=fitted, BUDGET=2e9)


if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parents[1] / ".dev" / "plugins"))
    qgis = start_qgis()
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    run_study(Path(sys.argv[1]))
