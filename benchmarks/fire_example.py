"""``python -m benchmarks.fire_example``: the Glass Fire example of docs/fire-example.md, with its picture."""

import csv
import sys
import tempfile
from pathlib import Path

import numpy as np
import shapely
from matplotlib import colormaps
from matplotlib.colors import LightSource
from matplotlib.figure import Figure
from osgeo import gdal, osr
from PIL import Image
from scipy import ndimage

from .harness import SHARED_DIRECTORY, run_algorithm, start_qgis

NAPA = SHARED_DIRECTORY / "data/landscape/napa_sonoma"
ORIGIN = (-122.49745, 38.56295)
START = np.datetime64("2020-09-27T11:00")
HOURS = 24  # UTC
WEATHER = {"WIND_KMH": 40, "WIND_FROM_DEG": 45, "MOISTURE": "d1l1"}
PIXEL_M = 375


def to_utm(lonlat):
    utm, degrees = (osr.SpatialReference(epsg=code) for code in (32610, 4326))
    degrees.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return np.array(osr.CoordinateTransformation(degrees, utm).TransformPoints(lonlat))[:, :2]


def read_detections():
    with (SHARED_DIRECTORY / "data/active_fires/SUOMI_VIIRS_C2_USA_contiguous_and_Hawaii_7d.csv").open() as file:
        rows = list(csv.DictReader(file))
    lonlat = np.array([(row["longitude"], row["latitude"]) for row in rows], float)
    acquisition_times = np.array(
        [f"{row['acq_date']}T{row['acq_time'][:2]}:{row['acq_time'][2:]}" for row in rows], "datetime64[m]"
    )
    is_near = (np.abs(lonlat - ORIGIN) < 0.3).all(axis=1)
    return to_utm(lonlat[is_near]), (acquisition_times[is_near] - START).astype(float) / 60


def main(directory):
    (directory / "origin.csv").write_text("longitude,latitude\n{},{}\n".format(*ORIGIN))
    files = {
        "FUEL": "fbfm40",
        "DEM": "dem",
        "CANOPY_COVER": "cc",
        "CANOPY_HEIGHT": "ch",
        "CANOPY_BASE_HEIGHT": "cbh",
        "CANOPY_BULK_DENSITY": "cbd",
    }
    result = run_algorithm(
        "gridrisk:spreadfire",
        **{name: NAPA / f"{file}.tif" for name, file in files.items()},
        **WEATHER,
        IGNITIONS=directory / "origin.csv",
        HOURS=HOURS,
        ASSETS=SHARED_DIRECTORY / "data/grid/california_lines/transmission_lines.shp",
        OUTPUT=directory / "out.tif",
        EXPOSED=directory / "out.gpkg",
        REPORT=directory / "out.html",
    )
    raster = gdal.Open(result["OUTPUT"])
    hours = raster.ReadAsArray() / 60
    (west, cell, _, north, _, _) = raster.GetGeoTransform()
    print(f"{result['BURNED_HA']:,.0f} ha burned")

    exposed = gdal.VectorTranslate(
        "", result["EXPOSED"], format="MEM", layers=["out"], dstSRS="EPSG:32610", where="f_arrive >= 0"
    )
    lines = [
        (feature.GetFID(), feature["arrive_min"], feature["flame_m"], feature.GetGeometryRef().ExportToWkt())
        for feature in exposed.GetLayer()
    ]
    print(f"{len(lines)} lines cross the raster")
    for fid, minutes, flame_m, _ in sorted((line for line in lines if line[1] is not None), key=lambda line: line[1]):
        print(f"feature {fid - 1}: {minutes / 60:.1f} h, flames of {flame_m or np.nan:.1f} m")

    xy, detection_hours = read_detections()
    column, row = ((xy - [west, north]) / [cell, -cell]).astype(int).T
    is_on_raster = (np.minimum(column, row) >= 0) & (np.maximum(column, row) < len(hours))
    is_early = is_on_raster & (detection_hours <= HOURS)
    is_detected = np.zeros(hours.shape, bool)
    near_fire = ndimage.distance_transform_edt(np.isnan(hours)) * cell <= PIXEL_M
    print(
        f"{near_fire[row[is_early], column[is_early]].mean():.0%} of {is_early.sum()} first-day detections are near it"
    )
    for name, is_selected in (("first day", is_early), ("week", is_on_raster)):
        is_detected[row[is_selected], column[is_selected]] = True
        near_fraction = (ndimage.distance_transform_edt(~is_detected) * cell <= PIXEL_M)[hours >= 0].mean()
        print(f"{near_fraction:.0%} is near a detection of the {name}")

    def to_offset_km(points_m):
        return ((points_m - to_utm([ORIGIN])) / 1000).T

    figure = Figure(figsize=(7.5, 6.3), layout="constrained")
    axes = figure.subplots()
    extent = to_offset_km(np.array([[west, north - cell * len(hours)], [west + cell * len(hours), north]])).ravel()
    relief = LightSource().hillshade(gdal.Open(str(NAPA / "dem.tif")).ReadAsArray(), dx=cell, dy=cell)
    axes.imshow(relief.round(1), cmap="gray", vmin=-2.5, vmax=1, extent=extent)
    image = axes.imshow(hours, cmap=colormaps["plasma"].resampled(12), extent=extent)
    axes.plot(
        *to_offset_km(xy[is_on_raster & ~is_early]),
        ".",
        color="#888888",
        markersize=2,
        label="VIIRS, the rest of the week",
    )
    axes.plot(*to_offset_km(xy[is_early]), ".", color="black", markersize=3, label="VIIRS, first 24 hours")
    for index, part in enumerate(shapely.get_parts(shapely.from_wkt([line[3] for line in lines]))):
        label = "Transmission lines" if index == 0 else ""
        axes.plot(*to_offset_km(shapely.get_coordinates(part)), color="tab:blue", label=label)
    axes.plot(0, 0, "^", color="tab:green", markeredgecolor="white", markersize=10, label="Origin")
    axes.set(xlim=extent[:2], ylim=extent[2:], xlabel="km east", ylabel="km north")
    axes.legend(loc="upper right", fontsize=8)
    figure.colorbar(image, label="Simulated arrival (hours)", shrink=0.7)
    figure.savefig(directory / "map.png", dpi=100)
    quantized = Image.open(directory / "map.png").quantize(128, Image.Quantize.FASTOCTREE)
    quantized.save(Path(__file__).parents[1] / "docs/images/fire-glass.png")


if __name__ == "__main__":
    gdal.UseExceptions()
    qgis = start_qgis()
    with tempfile.TemporaryDirectory() as temporary_directory:
        main(Path(sys.argv[1] if len(sys.argv) > 1 else temporary_directory))
