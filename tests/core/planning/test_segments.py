import numpy as np
import pytest
import shapely
from pyproj import Geod

from wildfire_grid_risk.core.geo.geometry import Shapes
from wildfire_grid_risk.core.planning.segments import Routes


def measure_geodesic_km(geometry):
    return np.array([Geod(ellps="WGS84").geometry_length(line) / 1000 for line in geometry])


@pytest.mark.parametrize("start", [(-120, 38), (179.9, -17), (20, 80)])
@pytest.mark.parametrize("max_length_km", [0.7, 25, 1000])
@pytest.mark.parametrize("step_deg", [0.2, 0.004])  # long edges are split on the geodesic, short ones on the chord
def test_segments_have_geodesic_length_and_retain_every_vertex(start, max_length_km, step_deg):
    rng = np.random.default_rng(0)
    vertices = start + rng.normal(0, step_deg, (12, 6, 2)).cumsum(axis=1)
    vertices[0, 2] = vertices[0, 1]
    lines = shapely.linestrings(vertices)
    lines = np.append(lines[:10], shapely.MultiLineString(list(lines[10:])))
    routes = Routes(Shapes(lines))
    segments = routes.split_lines(max_length_km)
    row = np.repeat(np.arange(len(lines)), routes.count_segments(max_length_km))
    segment_lines = shapely.linestrings(segments.lonlat, indices=np.repeat(np.arange(len(row)), segments.vertex_counts))
    assert segments.length_km == pytest.approx(measure_geodesic_km(segment_lines), rel=1e-7)
    assert np.bincount(row, segments.length_km) == pytest.approx(measure_geodesic_km(lines), rel=1e-8)
    assert segments.length_km.max() <= max_length_km
    segment_vertices = shapely.get_coordinates(segment_lines)
    assert set(map(tuple, vertices.reshape(-1, 2))) <= set(map(tuple, segment_vertices))
    assert np.abs(segment_vertices - start).max() < 5  # no longitude wraps at the antimeridian
    assert (
        shapely.line_merge(shapely.multilinestrings(segment_lines[row == 1]), directed=True).geom_type == "LineString"
    )


def test_exact_multiple_adds_no_segment_and_non_lines_have_none():
    end = Geod(ellps="WGS84").fwd(-120, 38, 40, 3000)[:2]
    shapes = [None, shapely.LineString([(1, 1), (1, 1)]), shapely.LineString([(-120, 38), end]), shapely.Point(1, 1)]
    repaired = shapely.make_valid(shapely.Polygon([(0, 0), (1, 0), (2, 0), (1, 0), (1, 1)]))  # a polygon and a line
    assert Routes(Shapes(np.array([*shapes, repaired]))).count_segments(1).tolist() == [0, 0, 3, 0, 0]
