from helpers import run_algorithm


def get_examples(sample, directory):
    lines = sample / "lines.gpkg"
    history = sample / "fire_history.gpkg"
    regions = sample / "regions.gpkg"
    study = {
        "INPUT": lines,
        "HISTORY": history,
        "ACTIVE": sample / "active_fires.gpkg",
        "NDVI": sample / "ndvi.tif",
        "VOLTAGE_FIELD": "vm_pu",
    }

    def score_assets():
        return run_algorithm("assessrisk", **study, OUTPUT=directory / "scored.gpkg")["OUTPUT"]

    def cluster_fires():
        return run_algorithm("clusterfires", INPUT=history, OUTPUT=directory / "clustered.gpkg")["OUTPUT"]

    def write_classes():
        return run_algorithm("classifyvegetation", INPUT=sample / "ndvi.tif", TABLE=directory / "classes.gpkg")["TABLE"]

    return {
        "assessrisk": lambda: study,
        "standardassessment": lambda: study,
        "publishedassessment": lambda: study | {"REGIONS": regions},
        "burnlikelihood": lambda: {"INPUT": lines, "HISTORY": history, "DEM": sample / "elevation.tif"},
        "classifyvegetation": lambda: {"INPUT": sample / "ndvi.tif", "CLASSES": write_classes()},
        "clusterfires": lambda: {"INPUT": history},
        "firehistory": lambda: {"INPUT": lines, "FIRES": history},
        "fireproximity": lambda: {"INPUT": lines, "FIRES": study["ACTIVE"]},
        "ndvi": lambda: {"RED": sample / "red.tif", "NIR": sample / "nir.tif"},
        "pcaweights": lambda: {"INPUT": score_assets()},
        "riskscore": lambda: {"INPUT": score_assets(), "WEIGHTS": sample / "weights.csv"},
        "sampledata": dict,
        "vegetationrisk": lambda: {"INPUT": lines, "NDVI": study["NDVI"]},
        "voltagerisk": lambda: {"INPUT": lines, "FIELD": "vm_pu"},
        "voronoisusceptibility": lambda: {"INPUT": cluster_fires(), "REGIONS": regions},
    }
