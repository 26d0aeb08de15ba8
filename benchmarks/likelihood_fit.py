"""Fits resources/burn_likelihood.json: ``python -m benchmarks.likelihood_fit``.

It sees California's fires to 2015, and those of the nine western states to 2011. Later fires are for the test.
"""

import sys
from dataclasses import replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / ".dev" / "plugins"))

import numpy as np
from osgeo import gdal
from qgis.core import QgsCoordinateReferenceSystem, QgsCoordinateTransformContext
from sklearn.metrics import roc_auc_score

from wildfire_grid_risk.core.geo.geometry import find_covering_polygon
from wildfire_grid_risk.core.risk.likelihood import fitting, model
from wildfire_grid_risk.core.risk.likelihood.fuel_cover import LAND_COVER_LEGENDS
from wildfire_grid_risk.core.risk.likelihood.land import LandSurfaces, compute_land_terms
from wildfire_grid_risk.core.risk.ndvi import NDVI_SCALINGS, Scaling
from wildfire_grid_risk.processing_algorithms.framework.readers.rasters import Raster
from wildfire_grid_risk.processing_algorithms.inputs import land_surfaces
from wildfire_grid_risk.processing_algorithms.inputs.heights import DecodedBand
from wildfire_grid_risk.processing_algorithms.inputs.vegetation import NdviSource

from . import likelihood_inputs as inputs
from .harness import start_qgis

CALIFORNIA_SOURCE = "California, MTBS burned areas of 2004 to 2015"
WESTERN_SOURCE = "nine western states, discs of the FPA-FOD fires of 2004 to 2011"
METHOD = "Poisson regression at line and land points, by benchmarks/likelihood_fit.py. History: FPA-FOD from 1992."


def open_raster(path):
    dataset = gdal.Open(str(path))
    crs = QgsCoordinateReferenceSystem.fromWkt(dataset.GetProjection())
    return Raster(path.name, dataset, 1, crs, QgsCoordinateTransformContext())


def compute_terms(lonlat, dem_paths):
    cover = land_surfaces.create_fuel_surface(open_raster(inputs.LAND_COVER), LAND_COVER_LEGENDS["igbp"])
    ndvi = land_surfaces.create_ndvi_surface(NdviSource(open_raster(inputs.NDVI), NDVI_SCALINGS["plain"]))
    lands = [LandSurfaces(fuel=[cover]), LandSurfaces(ndvi=ndvi)]
    for path in dem_paths:
        band = DecodedBand(open_raster(path), Scaling(1, 0), (-500, 9000))
        lands.append(LandSurfaces(land_surfaces.create_elevation_surface(band)))
    terms = {"relief": np.full(len(lonlat), np.nan)}
    for land in lands:
        terms |= compute_land_terms(land, lonlat)
    return terms


def sample_locations(lines_path, state_names):
    """Return points on the lines, then as many random points in the states, and the count of the former."""
    line_lonlat = inputs.sample_lines(lines_path)[0]
    states, names = inputs.read_shapes(inputs.STATES, "NAME")
    candidates = np.random.default_rng(0).uniform((-125, 31), (-102, 49), (400_000, 2))
    land_lonlat = candidates[find_covering_polygon(states[np.isin(names, state_names)], candidates) >= 0]
    return np.vstack([line_lonlat, land_lonlat[: len(line_lonlat)]]), len(line_lonlat)


def collect_california():
    lonlat, line_count = sample_locations(inputs.CALIFORNIA_LINES, ["California"])
    terms = compute_terms(lonlat, [inputs.FINE_DEM, inputs.COARSE_DEM])
    observations = fitting.collect_observations(inputs.read_record(2015), lonlat, terms, 3)
    perimeters, years = inputs.read_shapes(inputs.PERIMETERS, "year")
    outcomes = [
        find_covering_polygon(perimeters[(years >= first) & (years < first + 4)], lonlat) >= 0
        for first in (2012, 2008, 2004)
    ]
    return replace(observations, is_burned=np.concatenate(outcomes)), np.tile(np.arange(len(lonlat)) < line_count, 3)


def collect_west():
    lonlat, line_count = sample_locations(inputs.WESTERN_LINES, inputs.WESTERN_STATES)
    terms = compute_terms(lonlat, [inputs.COARSE_DEM])
    observations = fitting.collect_observations(inputs.read_record(2011), lonlat, terms, 2)
    return observations, np.tile(np.arange(len(lonlat)) < line_count, 2)


def fit_model():
    regions = [collect_california(), collect_west()]
    pooled = fitting.Observations(
        {name: np.concatenate([region.terms[name] for region, _ in regions]) for name in model.TERM_OFFSETS},
        np.concatenate([region.is_burned for region, _ in regions]),
    )
    sets = []
    for relief in (["relief"], ["coarse_relief"], []):
        for cover in (["fuel"], ["greenness"], []):
            sources = CALIFORNIA_SOURCE if relief == ["relief"] else f"{CALIFORNIA_SOURCE}; {WESTERN_SOURCE}"
            names = ["frequency", "burned_area", *cover, *relief]
            sets.append(fitting.fit_coefficients(pooled, names, f"{sources}. {METHOD}"))
            print(
                {name: round(value, 2) for name, value in sets[-1].exponents.items()}, "training AUC on line:", end=" "
            )
            for region, is_line in regions:
                rate = model.predict_burn_rates(sets[-1:], region.terms).rate
                rows = is_line & np.isfinite(rate)
                print(f"{roc_auc_score(region.is_burned[rows], rate[rows]):.3f}" if rows.any() else "-", end=" ")
            print()
    return sets


if __name__ == "__main__":
    qgis = start_qgis()
    model.BUNDLED_MODEL_PATH.write_text(model.format_model(fit_model()), encoding="utf-8")
