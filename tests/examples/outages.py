from helpers import run_algorithm


def get_examples(sample, directory):
    detection = {
        "INPUT": sample / "outage_reports.gpkg",
        "TIME_FIELD": "time",
        "SENSORS": sample / "sensors.gpkg",
        "FEEDER_FIELD": "circuit",
    }
    log = sample / "interruptions.gpkg"
    fires = sample / "outage_fires.gpkg"

    def detect_outages():
        return run_algorithm("detectoutages", **detection, OUTPUT=directory / "detected.gpkg")["OUTPUT"]

    return {
        "detectoutages": lambda: detection,
        "linkoutagestofires": lambda: {"INPUT": log, "FIRES": fires},
        "recurringoutages": lambda: {"INPUT": detect_outages(), "EQUIPMENT": sample / "transformers.gpkg"},
        "reliabilityindices": lambda: {
            "INPUT": log,
            "GROUP_FIELD": "circuit",
            "SERVED_TABLE": sample / "customers_served.csv",
        },
        "reportstoindices": lambda: detection | {"FIRES": fires},
    }
