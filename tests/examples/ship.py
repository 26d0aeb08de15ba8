import shutil


def get_examples(sample, directory):
    # QGIS itself opens a model's rasters, and leaves its statistics in a file beside this one.
    fuel = shutil.copy(sample / "fuel.tif", directory)
    network = {name.upper(): sample / f"{name}.gpkg" for name in ("buses", "branches", "generators")}
    fires = {"ACTIVE": sample / "detections.gpkg", "FUEL": fuel, "AS_OF": "2024-08-12"}
    return {"todaysfires": lambda: fires | network | {"HOURS": 2, "COUNT": 2}}
