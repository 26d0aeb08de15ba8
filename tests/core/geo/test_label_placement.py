from itertools import combinations

import numpy as np
import pytest
import shapely

from wildfire_grid_risk.core.geo.label_placement import compute_adjacent_label_centers, compute_label_centers


@pytest.mark.parametrize("anchor", [(50.0, 50.0), (10.0, 90.0)])
def test_labels_of_one_point_are_disjoint_inside_the_map_and_clear_of_the_line(anchor):
    sizes = np.tile([6.0, 3.5], (20, 1))
    line = np.column_stack([np.full(200, anchor[0]), np.linspace(0, 100, 200)])
    centers = compute_label_centers(np.tile(anchor, (20, 1)), sizes, line, np.array([100.0, 100.0]))
    boxes = shapely.box(*(centers - sizes / 2).T, *(centers + sizes / 2).T)
    assert all(first.intersection(second).area < 1e-9 for first, second in combinations(boxes, 2))
    assert shapely.box(0, 0, 100, 100).covers(boxes).all()
    assert not shapely.LineString(line).intersects(boxes[:8]).any()


def test_an_adjacent_label_takes_the_free_side_or_is_omitted():
    west_half = np.argwhere(np.ones((50, 100))) + 0.5
    anchors = np.array([[50.0, 50.0], [20.0, 50.0]])
    centers = compute_adjacent_label_centers(anchors, np.tile([10.0, 3], (2, 1)), west_half, np.array([100.0, 100.0]))
    assert centers[0, 0] == pytest.approx(55.5)
    assert np.isnan(centers[1]).all()
