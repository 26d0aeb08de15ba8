"""Seeded synthetic landscapes, and vector layers within them."""

import numpy as np
import shapely
from scipy import ndimage

from .cases.power import write_table
from .synthetic import CORNER_M, SIDE_M, sample_clustered_points, write_layer, write_raster

CELL_M = 30
FUELS = np.array([98, 186, 161, 142, 102, 121, 103, 147, 188, 91], np.float32)


def _create_smooth_noise(side, cells, random):
    coarse = random.normal(size=(side // cells + 2,) * 2).astype(np.float32)
    return ndimage.zoom(coarse, cells, order=1)[:side, :side]


def write_landscape(directory, side, seed, canopy=False):
    """Write rasters of eight fuels, water and urban land on hilly terrain; return their paths by parameter name."""
    random = np.random.default_rng(seed)
    patches = _create_smooth_noise(side, 12, random) + 0.4 * _create_smooth_noise(side, 3, random)
    fuel = FUELS[np.digitize(patches, [-1.4, -0.9, -0.6, -0.3, 0, 0.3, 0.6, 0.9, 1.3])]
    cells = {"FUEL": fuel, "DEM": 600 + 90 * _create_smooth_noise(side, 40, random)}
    if canopy:
        cells |= {"CANOPY_COVER": np.float32(55) * (fuel > 160), "CANOPY_HEIGHT": np.float32(180) * (fuel > 160)}
    return {name: write_raster(directory / f"{name.lower()}.tif", grid) for name, grid in cells.items()}


def sample_landscape_locations_m(count, side, seed):
    return CORNER_M + [0, SIDE_M] + sample_clustered_points(count, seed) * [1, -1] * side * CELL_M


def write_spans(directory, count, side, seed):
    steps_m = np.random.default_rng(seed).normal(0, 120, (count, 4, 2)).cumsum(axis=1)
    return write_layer(
        directory / "spans.gpkg",
        shapely.linestrings(sample_landscape_locations_m(count, side, seed)[:, None] + steps_m),
    )


def write_parcels(directory, count, side, seed):
    random = np.random.default_rng(seed)
    corners_m = sample_landscape_locations_m(count, side, seed)
    boxes = shapely.box(*corners_m.T, *(corners_m + random.uniform(15, 120, (count, 2))).T)
    return write_layer(directory / "parcels.gpkg", boxes, worth=random.lognormal(12, 1, count))


def write_weather(directory, count, seed):
    """Write ``count`` rows of westerly wind of varying speed and direction, and return the path."""
    random = np.random.default_rng(seed)
    return write_table(
        directory / "weather.csv",
        wind_kmh=random.integers(20, 50, count),
        wind_from_deg=random.integers(235, 305, count),
        m_1h=random.uniform(0.03, 0.07, count).round(3),
    )
