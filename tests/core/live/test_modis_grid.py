import numpy as np
import pytest

from wildfire_grid_risk.core.geo.geodesy import wrap_degrees
from wildfire_grid_risk.core.live.area import BoundingBox
from wildfire_grid_risk.core.live.modis_grid import CELLS_PER_KM, compute_tiles, locate_cells


@pytest.mark.parametrize("seed", range(30))
def test_tiles_cover_any_box_within_the_service_limit(seed):
    rng = np.random.default_rng(seed)
    west = rng.uniform(177, 180) if seed % 2 else rng.uniform(-180, 170)
    south = rng.uniform(-70, 70)
    box = BoundingBox.from_bounds(west, south, west + rng.uniform(0.01, 4), south + rng.uniform(0.01, 3))
    lon, lat = rng.uniform((box.west, box.south), (box.east, box.north), (2000, 2)).T
    is_on_earth = np.abs(lon - 180) > 0.03  # a cell whose center is off the earth has no data
    row, column = locate_cells(np.c_[wrap_degrees(lon), lat][is_on_earth]).T
    is_covered = np.zeros(len(row), bool)
    for tile in compute_tiles(box):
        assert max(tile.km_above_below, tile.km_left_right) <= 100 and abs(tile.lon) <= 180
        ((center_row, center_column),) = locate_cells(np.array([[tile.lon, tile.lat]]))
        assert max(center_row - tile.rows[0], tile.rows[-1] - center_row) <= tile.km_above_below * CELLS_PER_KM
        assert (
            max(center_column - tile.columns[0], tile.columns[-1] - center_column) <= tile.km_left_right * CELLS_PER_KM
        )
        is_covered |= np.isin(row, tile.rows) & np.isin(column, tile.columns)
    assert is_covered.all()
