import numpy as np
import pytest
import shapely

from wildfire_grid_risk.core.geo.geometry import Shapes
from wildfire_grid_risk.core.geo.nearest import find_nearest
from wildfire_grid_risk.core.outages.fire_links import Fires, link_to_fires


@pytest.mark.parametrize("west", [-121, 179.9])
@pytest.mark.parametrize("as_perimeters", [False, True])
def test_each_outage_links_to_the_nearest_active_fire(as_perimeters, west):
    rng = np.random.default_rng(2)
    outages, centers = (rng.uniform(0, 0.2, (count, 2)) + np.array([west, 60]) for count in (80, 40))
    shapes = Shapes(shapely.buffer(shapely.points(centers), 0.01, quad_segs=2) if as_perimeters else centers)
    start_s = rng.uniform(0, 100, 80)
    fire_start_s = rng.uniform(0, 100, 40)
    links = link_to_fires(Shapes(outages), start_s, Fires(shapes, fire_start_s, fire_start_s + 10), 3, 5)
    for row in range(80):
        active_fires = np.flatnonzero((fire_start_s - 5 <= start_s[row]) & (start_s[row] <= fire_start_s + 15))
        expected = find_nearest(Shapes(outages[row : row + 1]), shapes[active_fires])
        is_near = expected.distance_km[0] <= 3
        assert links.fire[row] == (active_fires[expected.target[0]] if is_near else -1)
        assert not is_near or links.distance_km[row] == pytest.approx(expected.distance_km[0], abs=1e-3)
    assert 10 < np.sum(links.fire >= 0) < 75
