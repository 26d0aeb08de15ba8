import numpy as np
import pytest
from pyproj import Geod

from wildfire_grid_risk.core.geo.density import compute_kernel_density


@pytest.mark.parametrize("center", [(-120, 40), (180, -17), (30, 88)])
@pytest.mark.parametrize("sigma_km", [3, 10, 50])
def test_density_equals_the_sum_over_all_pairs(center, sigma_km):
    random = np.random.default_rng(0)
    fires = center + random.uniform(-1.5, 1.5, (400, 2))
    queries = center + random.uniform(-1.5, 1.5, (200, 2))
    weight = random.random(400)
    distance_km = Geod(ellps="WGS84").inv(*np.repeat(queries, 400, axis=0).T, *np.tile(fires, (200, 1)).T)[2] / 1000
    expected = np.exp(-0.5 * (distance_km.reshape(200, 400) / sigma_km) ** 2) @ weight / (2 * np.pi * sigma_km**2)
    actual = compute_kernel_density(fires, weight, queries, sigma_km)
    np.testing.assert_allclose(actual, expected, atol=0.01 * expected.max())
    np.testing.assert_allclose(compute_kernel_density(fires, weight, queries[:3], sigma_km), actual[:3], rtol=1e-9)
