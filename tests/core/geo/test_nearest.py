import numpy as np
import pytest
import shapely
from pyproj import Geod

from wildfire_grid_risk.core.geo.geometry import Shapes, repair_geometry
from wildfire_grid_risk.core.geo.nearest import find_nearest

GEOD = Geod(ellps="WGS84")


def compute_distance_matrix_km(sources, targets):
    start = np.repeat(sources, len(targets), axis=0)
    end = np.tile(targets, (len(sources), 1))
    return GEOD.inv(*start.T, *end.T)[2].reshape(len(sources), -1) / 1000


def parse_shapes(*wkt):
    return Shapes(repair_geometry(shapely.from_wkt(np.array(wkt, dtype=object))))


@pytest.mark.parametrize(("center", "radius_deg"), [((-120, 40), 1), ((180, -17), 0.5), ((0, 88), 2), ((0, 0), 80)])
def test_points_equal_brute_force_geodesics(center, radius_deg):
    random = np.random.default_rng(1)
    assets, fires = (center + random.uniform(-radius_deg, radius_deg, (count, 2)) for count in (300, 200))
    actual = find_nearest(Shapes(assets), Shapes(fires))
    distances_km = compute_distance_matrix_km(assets, fires)
    np.testing.assert_allclose(actual.distance_km, distances_km.min(axis=1), atol=1e-8)
    np.testing.assert_array_equal(actual.target, distances_km.argmin(axis=1))


def test_the_nearer_geodesic_is_selected_where_chords_disagree():
    east = GEOD.fwd(0, 0, 90, 3_000_000)[:2]
    north = GEOD.fwd(0, 0, 0, 3_000_100)[:2]
    assert find_nearest(Shapes(np.zeros((1, 2))), Shapes(np.array([north, east]))).target == [1]


@pytest.mark.parametrize("seed", range(4))
def test_lines_equal_brute_force_on_dense_geodesics(seed):
    random = np.random.default_rng(seed)
    sources, targets = (
        np.array([-120, 40]) + random.uniform(0, 0.2, (6, 1, 2)) + random.normal(0, 0.012, (6, 3, 2)) for _ in range(2)
    )

    def densify(line):
        return np.vstack(
            [GEOD.npts(*line[index], *line[index + 1], 120, initial_idx=0, terminus_idx=0) for index in (0, 1)]
        )

    expected = np.array(
        [compute_distance_matrix_km(densify(line), np.vstack([*map(densify, targets)])).min() for line in sources]
    )
    actual = find_nearest(Shapes(shapely.linestrings(sources)), Shapes(shapely.linestrings(targets))).distance_km
    assert (actual <= expected + 1e-4).all()
    assert (expected**2 - actual**2 < 0.04**2 + 2e-4 * expected).all()  # the brute force steps up to 40 m


def test_a_long_line_is_measured_from_its_geodesic():
    point_on_line = GEOD.npts(-124, 42, -114, 42, 3)[1]
    assert (
        find_nearest(parse_shapes("LINESTRING(-124 42, -114 42)"), Shapes(np.array([point_on_line]))).distance_km < 1e-3
    )


def test_distance_is_zero_inside_a_polygon_and_positive_in_its_hole():
    ring = parse_shapes("POLYGON((0 0, 3 0, 3 3, 0 3, 0 0), (1 1, 2 1, 2 2, 1 2, 1 1))")
    points = Shapes(np.array([[0.5, 0.5], [1.1, 1.5]]))
    np.testing.assert_allclose(find_nearest(points, ring).distance_km, [0, 11.128], atol=0.002)
    assert find_nearest(ring, points).distance_km == [0]


def test_a_perimeter_across_the_antimeridian_covers_both_sides_and_not_the_prime_meridian():
    perimeter = parse_shapes("POLYGON((179 0, -179 0, -179 1, 179 1, 179 0))")
    actual = find_nearest(Shapes(np.array([[179.5, 0.5], [-179.5, 0.5], [0, 0.5]])), perimeter).distance_km
    assert actual[0] == actual[1] == 0 and actual[2] > 19_000


def test_the_first_of_equally_near_fires_is_chosen():
    fires = Shapes(np.array([[5, 5], [0.1, 0], [-0.1, 0], *[[0.1, 0]] * 60]))
    assert find_nearest(Shapes(np.zeros((1, 2))), fires).target == [1]
