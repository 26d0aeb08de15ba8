import numpy as np
import pytest
import shapely
from scipy.spatial import cKDTree

from wildfire_grid_risk.core.geo.geodesy import to_unit_vectors
from wildfire_grid_risk.core.geo.geometry import Shapes
from wildfire_grid_risk.core.risk.susceptibility import FireCells

RANDOM = np.random.default_rng(0)
ANGLES = np.linspace(0, 2 * np.pi, 200, endpoint=False)
SEEDS = {
    "random": RANDOM.uniform(-1.2, 1.2, (500, 2)),
    "repeated": np.repeat(RANDOM.uniform(-1, 1, (20, 2)), 60, axis=0),
    "gridded": np.indices((21, 21)).reshape(2, -1).T / 10 - 1,
    "collinear": np.column_stack([np.linspace(-1, 1, 50), np.zeros(50)]),
    "co-circular": np.column_stack([np.cos(ANGLES), np.sin(ANGLES)]) / 2,
    "a meter apart": np.indices((12, 12)).reshape(2, -1).T * 1e-5,
    "single": np.array([[0.3, 0.2]]),
    "some far away": np.vstack([RANDOM.uniform(-1, 1, (50, 2)), [[150, 60], [-170, -5]]]),
}
REGIONS = Shapes(shapely.box([-1, 0], -1, [0, 1], 1))


@pytest.mark.parametrize("kind", SEEDS)
def test_cells_tile_the_regions(kind):
    fires = SEEDS[kind]
    diagram = FireCells(fires, np.where(RANDOM.random(len(fires)) < 0.5, 1, -1), REGIONS)
    cells = diagram.build_cells()
    statistics = diagram.compute_susceptibility()
    assert shapely.is_valid(cells.polygon).all()
    assert cells.area_km2.sum() == pytest.approx(statistics.area_km2.sum(), rel=1e-9)
    assert shapely.union_all(cells.polygon).area == pytest.approx(4, rel=1e-4)
    assert statistics.percent @ statistics.area_km2 / 100 == pytest.approx(
        cells.area_km2[cells.cluster == 1].sum(), abs=1e-4
    )


def test_susceptibility_is_the_fraction_of_area_nearest_to_a_clustered_fire():
    fires = SEEDS["random"]
    is_clustered = RANDOM.random(500) < 0.4
    grid_points = np.indices((400, 400)).reshape(2, -1).T / 200 - 0.9975
    is_covered = is_clustered[cKDTree(to_unit_vectors(fires)).query(to_unit_vectors(grid_points))[1]]
    actual = FireCells(fires, np.where(is_clustered, 1, -1), REGIONS).compute_susceptibility()
    np.testing.assert_allclose(actual.percent, 100 * is_covered.reshape(2, -1).mean(axis=1), atol=0.15)
