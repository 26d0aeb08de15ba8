import numpy as np
import pytest
import shapely
from pyproj import Geod

from wildfire_grid_risk.core.geo.geodesy import EqualAreaPlane
from wildfire_grid_risk.core.geo.geometry import Shapes, compute_area_km2
from wildfire_grid_risk.core.geo.sampling import sample_shapes


def test_sample_fractions_are_proportional_to_length_and_area():
    wkt = [
        "LINESTRING(0 0, 0.01 0, 0.02 0, 1 0)",
        "MULTILINESTRING((0 0, 0.1 0), (5 0, 5.3 0))",
        "POLYGON((0 0, 1 0, 1 1, 0 0))",
        "LINESTRING(0.2 0, 0.2 0)",
        "MULTIPOINT(0 0, 1 1)",
        None,
    ]
    samples = sample_shapes(Shapes(shapely.from_wkt(np.array(wkt))), spacing_km=0.5)
    west_fraction = samples.compute_mean(1.0 * (samples.lonlat[:, 0] < 0.5))
    np.testing.assert_allclose(west_fraction, [0.5, 0.25, 0.25, 1, 0.5, np.nan], atol=0.01)


@pytest.mark.parametrize("center", [(-120, 38), (179, 65), (140, -30)])
def test_areas_equal_geodesic_areas(center):
    polygon = shapely.Point(center).buffer(3, quad_segs=200)
    expected_km2 = abs(Geod(ellps="WGS84").geometry_area_perimeter(polygon)[0]) / 1e6
    plane = EqualAreaPlane.from_locations(np.array([center]) + 15)
    ring = shapely.get_coordinates(polygon)
    assert shapely.Polygon(plane.project(ring)).area == pytest.approx(expected_km2, rel=1e-5)
    assert compute_area_km2(np.array([polygon]))[0] == pytest.approx(expected_km2, rel=1e-5)
    np.testing.assert_allclose(plane.unproject(plane.project(ring)) % 360, ring % 360, atol=1e-6)
