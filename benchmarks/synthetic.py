"""Seeded synthetic layers and rasters that several groups share, and the reading of results."""

import numpy as np
import shapely
from osgeo import gdal, ogr, osr
from scipy import ndimage

SIDE_M = 240_000  # a raster of 8000 cells of 30 m, in UTM, where the peers' planar maths is nearly true
CORNER_M = np.array([380_000, 4_200_000])


def sample_clustered_points(count, seed):
    """Return (count, 2) points from 0 to 1: clusters of many sizes on a sparse uniform background."""
    random = np.random.default_rng(seed)
    cluster = random.integers(0, 300, count)
    spread = random.lognormal(-4.5, 0.7, 300)[cluster, None]
    xy = random.random((300, 2))[cluster] + random.normal(size=(count, 2)) * spread
    return np.where(random.random((count, 1)) < 0.2, random.random((count, 2)), xy % 1)


def sample_locations_m(count, seed):
    return CORNER_M + (0.02 + 0.96 * sample_clustered_points(count, seed)) * SIDE_M


def create_utm_crs():
    crs = osr.SpatialReference()
    crs.ImportFromEPSG(32610)
    return crs


def write_layer(path, geometry, **columns):
    with gdal.GetDriverByName("GPKG").Create(str(path), 0, 0, 0, gdal.GDT_Unknown) as dataset:
        layer = dataset.CreateLayer(
            path.stem, create_utm_crs(), ogr.CreateGeometryFromWkb(geometry[0].wkb).GetGeometryType()
        )
        columns = {"name": np.char.add("asset ", np.arange(len(geometry)).astype(str)), **columns}
        for name, values in columns.items():
            layer.CreateField(ogr.FieldDefn(name, ogr.OFTString if values.dtype.kind == "U" else ogr.OFTReal))
        dataset.StartTransaction()
        for wkb, *values in zip(
            shapely.to_wkb(geometry), *(column.tolist() for column in columns.values()), strict=True
        ):
            feature = ogr.Feature(layer.GetLayerDefn())
            feature.SetGeometryDirectly(ogr.CreateGeometryFromWkb(wkb))
            for index, value in enumerate(values):
                feature.SetField(index, value)
            layer.CreateFeature(feature)
        dataset.CommitTransaction()
    return path


def write_point_layer(directory, name, count, seed, **columns):
    return write_layer(directory / f"{name}.gpkg", shapely.points(sample_locations_m(count, seed)), **columns)


def write_line_layer(directory, count):
    steps_m = np.random.default_rng(3).normal(0, 250, (count, 5, 2)).cumsum(axis=1)
    return write_layer(directory / "lines.gpkg", shapely.linestrings(sample_locations_m(count, 4)[:, None] + steps_m))


def write_raster(path, cells):
    with gdal.GetDriverByName("GTiff").Create(str(path), *cells.shape[::-1], 1, gdal.GDT_Float32) as dataset:
        dataset.SetGeoTransform((int(CORNER_M[0]), 30, 0, int(CORNER_M[1]) + SIDE_M, 0, -30))
        dataset.SetSpatialRef(create_utm_crs())
        dataset.WriteArray(cells)
    return path


def create_ndvi_cells():
    coarse = np.random.default_rng(5).uniform(0.02, 0.8, (400, 400)).astype(np.float32)
    return ndimage.zoom(coarse, 20, order=1)


def query_values(path, query):
    with gdal.OpenEx(str(path)) as dataset, dataset.ExecuteSQL(query.format(dataset.GetLayer(0).GetName())) as rows:
        return np.array([row.GetField(0) for row in rows], dtype=float)


def create_query_comparison(actual_query, expected_query, **tolerance):
    def assert_equivalent(actual, expected):
        np.testing.assert_allclose(
            query_values(actual["OUTPUT"], actual_query), query_values(expected["OUTPUT"], expected_query), **tolerance
        )

    return assert_equivalent
