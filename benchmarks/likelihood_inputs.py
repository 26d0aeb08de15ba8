"""The public data on which the burn likelihood is fitted and tested."""

import csv

import numpy as np
import shapely
from osgeo import ogr, osr

from wildfire_grid_risk.core.geo.geometry import Shapes, repair_geometry
from wildfire_grid_risk.core.geo.sampling import sample_shapes
from wildfire_grid_risk.core.risk.likelihood.record import KM2_PER_ACRE, FireRecord

from .harness import SHARED_DIRECTORY

DATA = SHARED_DIRECTORY / "data"
FIRES = DATA / "fires/fpa_fod_us_large_1992_2015.csv"
PERIMETERS = DATA / "skill/mtbs_california_2000_2019.geojson"
CALIFORNIA_LINES = DATA / "grid/california_lines/transmission_lines.shp"
WESTERN_LINES = DATA / "skill/synthetic_lines_west.geojson"
STATES = DATA / "regions/us_states_500k.geojson"
FINE_DEM = DATA / "landscape/california_elevation.tif"
COARSE_DEM = DATA / "skill/elevation_us_4km.tif"
LAND_COVER = DATA / "skill/land_cover_mcd12c1_2019.tif"
NDVI = DATA / "vegetation/MOD_NDVI_M_2018-01-01_rgb_3600x1800.FLOAT.TIFF"
WESTERN_STATES = ("Arizona", "Colorado", "Idaho", "Montana", "Nevada", "New Mexico", "Utah", "Washington", "Wyoming")
FIRST_YEAR = 1992


def read_shapes(path, field_name=None):
    """Return the geometries of a layer in degrees, and the values of ``field_name``."""
    dataset = ogr.Open(str(path))
    lonlat_crs = osr.SpatialReference()
    lonlat_crs.SetFromUserInput("OGC:CRS84")
    lonlat_crs.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    layer = dataset.GetLayer()
    transform = osr.CoordinateTransformation(layer.GetSpatialRef(), lonlat_crs)
    wkb = []
    values = []
    for feature in layer:
        geometry = feature.GetGeometryRef()
        geometry.Transform(transform)
        wkb.append(bytes(geometry.ExportToWkb()))
        values.append(feature[field_name] if field_name else None)
    return Shapes(repair_geometry(shapely.from_wkb(wkb))), np.array(values)


def sample_lines(path):
    """Return the locations of points about 2 km apart on the lines at ``path``, and the km that each represents."""
    lines = read_shapes(path)[0]
    paths = lines.to_paths(20)
    samples = sample_shapes(lines, 2)
    return samples.lonlat, np.bincount(paths.row, paths.step_km, len(lines))[samples.row] * samples.fraction


def read_record(last_year):
    """Return the national fires from 1992 to ``last_year``."""
    with FIRES.open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if int(row["DISCOVERY_DATE"][:4]) <= last_year]
    dates = np.array([row["DISCOVERY_DATE"][:10] for row in rows], "datetime64[D]")
    return FireRecord(
        shapes=Shapes(np.array([[float(row["LONGITUDE"]), float(row["LATITUDE"])] for row in rows])),
        fire=np.arange(len(rows)),
        area_km2=np.array([float(row["FIRE_SIZE"]) for row in rows]) * KM2_PER_ACRE,
        age_years=(np.datetime64(f"{last_year + 1}-01-01") - dates).astype(float) / 365.25,
        year_count=last_year + 1 - FIRST_YEAR,
    )
