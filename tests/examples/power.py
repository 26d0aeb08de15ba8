from functools import cache

from osgeo import gdal

from helpers import run_algorithm


def get_examples(sample, directory, scenario_count=20):
    # The contract test selects three quarters of the first layer, so the last rows are lines that are only planned.
    branches = directory / "branches.gpkg"
    gdal.VectorTranslate(str(branches), str(sample / "branches.gpkg"))
    planned = "SELECT geom, branch + 1000 AS branch, f_bus, t_bus, 0 AS status, threat FROM branches LIMIT 40"
    gdal.VectorTranslate(
        str(branches), str(sample / "branches.gpkg"), accessMode="append", layerName="branches", SQLStatement=planned
    )
    network = {"BRANCHES": branches, "BUSES": sample / "buses.gpkg", "GENERATORS": sample / "generators.gpkg"}
    series = {
        "FORECAST": sample / "forecast.csv",
        "ACTUALS": sample / "actuals.csv",
        "COUNT": scenario_count,
        "STEPS": 3,
    }
    case = {"CASE": sample / "case.m", "COORDINATES": sample / "buses.gpkg"}

    @cache
    def get_scenario_inputs():
        return network | {
            "SCENARIOS": run_algorithm("generatescenarios", **network, **series, OUTPUT=directory / "s.npz")["OUTPUT"]
        }

    @cache
    def get_training_inputs():
        samples = run_algorithm("operationalrisk", **get_scenario_inputs(), SAMPLES=directory / "samples.npz")[
            "SAMPLES"
        ]
        return network | {"SAMPLES": samples, "STRESS_COUNT": 30}

    def train_surrogates():
        return run_algorithm("trainrisksurrogates", **get_training_inputs(), OUTPUT=directory / "surrogates.npz")[
            "OUTPUT"
        ]

    return {
        "importnetwork": lambda: case,
        "buildlines": lambda: {"INPUT": branches, "NODES": sample / "buses.gpkg"},
        "powerflow": lambda: network,
        "contingencyanalysis": lambda: network | {"CORRIDOR_WIDTH_M": 500, "LIKELIHOOD_FIELD": "threat"},
        "dispatch": lambda: network | {"OUT_OF_SERVICE": "threat > 0.6"},
        "generatescenarios": lambda: network | series,
        "operationalrisk": lambda: get_scenario_inputs() | {"OUTAGE_FIELD": "reach_min", "OUTAGE_KIND": "arrival"},
        "trainrisksurrogates": get_training_inputs,
        "realtimerisk": lambda: get_scenario_inputs() | {"SURROGATES": train_surrogates()},
        "planshutoff": lambda: network | {"RISK_FIELD": "threat", "SWITCHABLE": 3},
        "firetosupply": lambda: {"HISTORY": sample / "fire_history.gpkg", "PROBABILITY_AT_1": 0.02, "COUNT": 5} | case,
    }
