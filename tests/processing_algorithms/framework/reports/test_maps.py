"""Report maps, checked by the pixels that QGIS renders."""

import base64

import numpy as np
import pytest
import shapely
from pyproj import Geod
from qgis.PyQt.QtGui import QColor, QImage

from wildfire_grid_risk.core.errors import Cancelled
from wildfire_grid_risk.core.geo.gazetteer import load_gazetteer
from wildfire_grid_risk.core.geo.geometry import Shapes
from wildfire_grid_risk.core.progress import Progress
from wildfire_grid_risk.processing_algorithms.framework.reports.maps.basemap import LAND_COLOR, describe_location
from wildfire_grid_risk.processing_algorithms.framework.reports.maps.chart import MapChart
from wildfire_grid_risk.processing_algorithms.framework.reports.maps.labels import (
    TOWN_STYLE,
    Labels,
    lay_out_data_labels,
)

pytestmark = pytest.mark.usefixtures("qgis_app")
RED = "#ff0000"
BLUE = "#0000ff"
SANTA_ROSA = (-122.714, 38.440)
SAN_DIEGO = (-117.165, 32.716)


def create_points(*lonlat):
    return Shapes(np.array(lonlat, float))


def render_pixels(chart):
    image = QImage.fromData(base64.b64decode(chart.render_image("").png_base64))
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    pixels = np.frombuffer(image.constBits().asstring(image.sizeInBytes()), np.uint32)
    return pixels.reshape(image.height(), image.width())


def find_color(pixels, color):
    """Return the column and row of each pixel that has ``color``."""
    return np.argwhere(pixels == QColor(color).rgb())[:, ::-1]


@pytest.mark.parametrize("start", [SANTA_ROSA, (179.98, -16.8), (25.0, 70.0)])
def test_distances_and_directions_on_the_map_are_true(start):
    end = Geod(ellps="WGS84").fwd(*start, 60, 10_000)[:2]
    chart = MapChart(create_points(start, end))
    chart.draw_shapes(create_points(start), RED, "", 6)
    chart.draw_shapes(create_points(end), BLUE, "", 6)
    pixels = render_pixels(chart)
    right, down = find_color(pixels, BLUE).mean(axis=0) - find_color(pixels, RED).mean(axis=0)
    assert np.hypot(right, down) * chart.frame.km_per_pixel == pytest.approx(10, rel=0.005)
    assert np.degrees(np.arctan2(right, -down)) == pytest.approx(60, abs=1)


def test_a_state_wide_map_has_land_and_sea():
    chart = MapChart(create_points(SANTA_ROSA, SAN_DIEGO))
    width, height = chart.frame.size_pixels
    is_land = render_pixels(chart)[:height, :width] == QColor(LAND_COLOR).rgb()
    assert is_land[: height // 3, -width // 3 :].mean() > 0.8  # Nevada
    assert is_land[-height // 3 :, : width // 3].mean() < 0.05  # the Pacific


@pytest.mark.parametrize(
    "geometry",
    [shapely.LineString([(-120, 36), (-120.0001, 36)]), shapely.box(-120, 36, -119.9999, 36.0001)],
    ids=["line", "polygon"],
)
def test_a_shape_smaller_than_a_pixel_is_visible(geometry):
    chart = MapChart(create_points(SANTA_ROSA, SAN_DIEGO))
    chart.draw_shapes(Shapes(np.array([geometry])), RED, "", 6)
    assert len(find_color(render_pixels(chart), RED))


def test_distant_subjects_get_one_inset_each():
    subjects = create_points(SANTA_ROSA, np.add(SANTA_ROSA, 0.01), SAN_DIEGO)
    chart = MapChart(subjects)
    chart.draw_shapes(subjects, RED, "", 6)
    chart.add_insets(subjects[[row]] for row in range(len(subjects)))
    assert [describe_location(frame.center_lonlat) for frame in chart.inset_frames] == ["Santa Rosa", "San Diego"]
    assert len(find_color(render_pixels(chart)[chart.frame.size_pixels[1] :], RED))


def test_a_subject_that_fills_the_map_gets_no_inset():
    subject = create_points(SANTA_ROSA, SAN_DIEGO)
    chart = MapChart(subject)
    chart.add_insets([subject])
    assert chart.inset_frames == []


def test_a_label_is_drawn_as_text_and_not_evaluated():
    def render_label(text):
        chart = MapChart(create_points(SANTA_ROSA))
        chart.draw_labels(create_points(SANTA_ROSA), [text])
        return render_pixels(chart)

    evaluated = render_label("2")
    for text in ("1+1", "[%1+1%]", "<b>2</b>"):
        assert (render_label(text) != evaluated).any()


@pytest.mark.parametrize("data", [[[np.nan, np.nan]], [None], [shapely.Polygon()], np.empty(0, object)])
def test_shapes_without_geometry_are_not_drawn(data):
    shapes = Shapes(np.array(data))

    def render_chart(chart):
        chart.draw_shapes(shapes, RED, "", 6)
        chart.add_insets([shapes])
        return chart.render_image("")

    assert "no map" in render_chart(MapChart(shapes)).text
    points = create_points(SANTA_ROSA)
    assert render_chart(MapChart(shapes, points)) == MapChart(points).render_image("")


def test_rendering_can_be_cancelled():
    chart = MapChart(create_points(SANTA_ROSA))
    chart.draw_shapes(create_points(SANTA_ROSA), RED, "", 6)
    with pytest.raises(Cancelled):
        chart.render_image("", Progress(is_cancelled=lambda: True))


def test_clustered_labels_are_all_shown_and_disjoint():
    frame = MapChart(create_points(SANTA_ROSA, SAN_DIEGO)).frame
    texts = [str(rank) for rank in range(1, 26)]
    layout = lay_out_data_labels(frame, Labels(np.tile((-120.0, 36.0), (25, 1)), texts), np.empty((0, 2)))
    boxes = shapely.box(*(layout.centers - layout.sizes / 2).T, *(layout.centers + layout.sizes / 2).T)
    assert layout.texts == texts
    assert shapely.union_all(boxes).area == pytest.approx(shapely.area(boxes).sum())


def test_town_names_cover_no_data():
    chart = MapChart(create_points(np.subtract(SANTA_ROSA, 0.1), np.add(SANTA_ROSA, 0.1)))
    chart.draw_shapes(create_points(SANTA_ROSA), RED, "", 200, "square")
    pixels = render_pixels(chart)
    (left, top), (right, bottom) = np.percentile(find_color(pixels, RED), (0, 100), axis=0).astype(int)
    assert (pixels[top + 3 : bottom - 3, left + 3 : right - 3] == QColor(RED).rgb()).all()


def test_a_map_without_a_town_points_to_the_nearest():
    chart = MapChart(create_points((-117.23, 38.16)))  # 10 km north of Tonopah
    width, height = chart.frame.size_pixels
    column, row = np.median(find_color(render_pixels(chart), TOWN_STYLE.color), axis=0)
    assert column / width == pytest.approx(0.5, abs=0.05)
    assert row / height > 0.9


def test_a_location_is_described_from_the_nearest_town():
    assert describe_location(np.array([-117.23, 38.16])) == "10 km N of Tonopah"


@pytest.mark.parametrize("extent_deg", [0.2, 5, 50])
def test_nearest_towns_equal_those_of_a_full_search(extent_deg):
    gazetteer = load_gazetteer()
    lonlat = SANTA_ROSA + np.random.default_rng(1).uniform(-extent_deg, extent_deg, (10, 2))
    town_lon, town_lat = np.radians(gazetteer.lonlat.T)
    expected = []
    for lon, lat in np.radians(lonlat):
        cosines = np.sin(lat) * np.sin(town_lat) + np.cos(lat) * np.cos(town_lat) * np.cos(lon - town_lon)
        expected.append(gazetteer.names[cosines.argmax()])
    assert [town.name for town in gazetteer.find_nearest(lonlat)] == expected
