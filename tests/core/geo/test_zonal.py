import numpy as np
import pytest
import shapely

from wildfire_grid_risk.core.geo.zonal import Discs, compute_disc_means


def compute_means(cells, centers, east, north):
    def read_block(window):
        return cells[window.top : window.top + window.height, window.left : window.left + window.width]

    discs = Discs.from_radii(centers, *(np.tile(radius, (len(centers), 1)) for radius in (east, north)))
    return compute_disc_means(discs, cells.shape[::-1], read_block, lambda block: [block], 1)[0]


@pytest.mark.parametrize("radius", [0.02, 0.4, 2.5, 9])
@pytest.mark.parametrize("shear", [0, 1.3])
def test_means_equal_polygon_overlay(radius, shear):
    random = np.random.default_rng(2)
    cells = np.where(random.random((30, 600)) < 0.1, np.nan, random.random((30, 600)))
    centers = random.uniform([490, 0], [600, 30], (40, 2))  # across a tile's edge, and the raster's
    east = np.array([1.2 * radius, 0])
    north = np.array([shear * radius, -radius])
    row, column = np.nonzero(~np.isnan(cells))
    boxes = shapely.STRtree(shapely.box(column, row, column + 1, row + 1))
    angle = np.linspace(0, 2 * np.pi, 300)[:, None]
    expected = []
    for center in centers:
        disc = shapely.Polygon(center + np.cos(angle) * east + np.sin(angle) * north)
        indices = boxes.query(disc, predicate="intersects")
        area = shapely.area(shapely.intersection(boxes.geometries[indices], disc))
        expected.append(np.average(cells[row[indices], column[indices]], weights=area) if len(indices) else np.nan)
    np.testing.assert_allclose(compute_means(cells, centers, east, north), expected, atol=0.01)


def test_a_disc_outside_the_raster_is_nan():
    assert np.isnan(compute_means(np.ones((4, 4)), np.array([[9.0, 2], [np.nan, np.nan]]), [1, 0], [0, 1])).all()


@pytest.mark.parametrize("nodata_layers", [[], [0], [0, 1]])
@pytest.mark.parametrize("layer_count", [2, 3])
def test_layers_are_independent(layer_count, nodata_layers):
    random = np.random.default_rng(3)
    layers = random.random((layer_count, 20, 20))
    layers[nodata_layers, ::3, ::2] = np.nan
    centers = random.uniform(0, 20, (10, 2))
    discs = Discs.from_radii(centers, np.tile([3, 0], (10, 1)), np.tile([0, 3], (10, 1)))

    def read_block(window):
        return layers[:, window.top : window.top + window.height, window.left : window.left + window.width]

    actual = compute_disc_means(discs, (20, 20), read_block, list, layer_count)
    np.testing.assert_array_equal(actual, [compute_means(layer, centers, [3, 0], [0, 3]) for layer in layers])
