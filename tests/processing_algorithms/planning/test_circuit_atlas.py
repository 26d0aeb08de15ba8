"""The atlas is read back with Poppler, on which conda-forge's QGIS depends through GDAL's PDF driver."""

import re
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from qgis.core import (
    Qgis,
    QgsFillSymbol,
    QgsProcessingFeedback,
    QgsProcessingModelAlgorithm,
    QgsProcessingModelChildAlgorithm,
    QgsProcessingModelChildParameterSource,
    QgsProject,
    QgsSingleSymbolRenderer,
)
from qgis.PyQt.QtGui import QImage

from helpers import (
    ProcessingError,
    create_context,
    create_layer,
    get_algorithm,
    open_layer,
    read_column,
    run_algorithm,
    write_raster,
)
from wildfire_grid_risk.processing_algorithms.planning.atlas.template import DEFAULT_TEMPLATE_PATH

SPAN_DEG = 0.01  # 1.110 km of latitude at 38° N


def create_spans(circuits, risk, lon=-122.3, **columns):
    """Return consecutive spans that run north from 38.3° N, near Napa."""
    lines = [
        f"LineString({lon} {38.3 + SPAN_DEG * row}, {lon} {38.3 + SPAN_DEG * (row + 1)})" for row in range(len(risk))
    ]
    columns.setdefault("name", [f"S{row:02}" for row in range(len(risk))])
    return create_layer(lines, circuit=circuits, risk=risk, **columns)


def read_pages(path):
    text = subprocess.run(["pdftotext", "-layout", path, "-"], capture_output=True, check=True, encoding="utf-8").stdout
    return [re.sub(r"[ \t\xa0]+", " ", page) for page in text.split("\f")[:-1]]


def render_first_page(path):
    """Return the colors of the page's pixels, at one pixel per mm."""
    command = ["pdftoppm", "-r", "25.4", "-l", "1", "-png", path]
    image = QImage.fromData(subprocess.run(command, capture_output=True, check=True).stdout)
    return np.array([[image.pixelColor(x, y).name() for x in range(image.width())] for y in range(image.height())])


@pytest.fixture
def print_atlas(tmp_path):
    def run_atlas(spans, feedback=None, **parameters):
        output = tmp_path / "atlas.pdf"
        result = run_algorithm(
            "circuitatlas", feedback, INPUT=spans, GROUP_FIELD="circuit", OUTPUT=output, **parameters
        )
        return result | {"pages": read_pages(output)}

    return run_atlas


@pytest.fixture
def edit_template(tmp_path):
    def write_template(item_id, **attributes):
        """Write the template with new ``attributes`` on the item ``item_id``, or without it if there are none."""
        tree = ElementTree.parse(DEFAULT_TEMPLATE_PATH)
        item = tree.find(f"LayoutItem[@id='{item_id}']")
        item.attrib |= attributes
        if not attributes:
            tree.getroot().remove(item)
        tree.write(path := tmp_path / "edited.qpt")
        return path

    return write_template


def test_circuits_are_in_order_of_total_risk_with_their_reasons_and_customers(print_atlas):
    spans = create_spans(
        ["Oak", "Elm", "Elm", "Ash"],
        [0.5, 0.2, 0.4, None],
        driver=["f_hist", "f_hist", "f_veg", None],
        f_veg=[0.1, 0.3, 0.9, None],
        cust_down=[7, 120, 45, 1],
    )
    elm, oak, ash = print_atlas(spans)["pages"]
    assert "Elm Rank 1 of 3" in elm and "Oak Rank 2 of 3" in oak and "Ash not scored" in ash
    for expected in ("2.22 km (1.38 mi)", "54.55%", "up to 120", "Main driver: Vegetation", "Vegetation 0.60", "Napa"):
        assert expected in elm
    assert "1 S02 1110 0.4 Vegetation 45 38.32500, -122.30000\n" in elm
    assert "2 S01 1110 0.2 Fire history 120 38.31500, -122.30000\n" in elm
    assert len(print_atlas(spans, TOP_COUNT=2)["pages"]) == 2


def test_the_highest_risk_is_not_called_lower_when_most_spans_share_it(print_atlas):
    (page,) = print_atlas(create_spans(["A"] * 4, [1, 1, 1, 0.2]))["pages"]
    assert "Highest 75%" in page and "Lower risk" in page


def test_ignition_risk_is_summed_over_the_circuit(print_atlas):
    columns = {"ign_rate": [0.01, 0.03], "loss_fire": [100.0, 200.0], "loss_km": [1.0, 6.0], "loss_unit": ["ha"] * 2}
    (page,) = print_atlas(create_spans(["A", "A"], [0.1, 0.1], **columns), RISK_FIELD="loss_km")["pages"]
    assert "Ignitions per year: 0.0444" in page and "Expected loss per year: 7.77 ha" in page
    assert "Risk is in ha per year." in page


def test_user_text_is_printed_literally_even_in_an_html_label(print_atlas, edit_template):
    name = "[% 1+1 %] <b>O'Brien</b> $CURRENT_DATE"
    spans = create_spans([name], [0.5], name=["<i>[% 2*3 %]"], past_fires=["{0} &amp; \\n"])
    (page,) = print_atlas(spans, TEMPLATE=edit_template("title", htmlState="1"))["pages"]
    assert name in page and "<i>[% 2*3 %]" in page and "{0} &amp; \\n" in page


def test_a_long_label_does_not_displace_the_coordinates(print_atlas):
    (page,) = print_atlas(create_spans(["A"], [0.5], name=["start" + "x" * 500 + "end"]))["pages"]
    assert re.search(r"startx+…x+end 1110 0.5 38.30500, -122.30000", page)


@pytest.mark.parametrize("suffix", ["gpkg", "xlsx"])
def test_work_sheets_list_every_planned_span_once(print_atlas, tmp_path, suffix):
    spans = create_spans(["007"] * 30, np.linspace(0.9, 0.1, 30))
    plan = {"BUDGET": 25 * 1111, "MEASURE_VALUES": "wrap,1000,0.5,,,,,", "OUTPUT": tmp_path / f"work.{suffix}"}
    work_list = run_algorithm("planhardening", INPUT=spans, **plan)["OUTPUT"]
    result = print_atlas(spans, WORK_LIST=work_list, SHEET_INDEX="TEMPORARY_OUTPUT")
    overview, *work_pages = result["pages"]
    assert "wrap: 27.8 km" in overview and "Spans with work: 25" in overview
    assert sorted(re.findall(r"(S\d\d) 1110 \S+ wrap", "".join(work_pages))) == [f"S{row:02}" for row in range(25)]
    assert read_column(result["SHEET_INDEX"], "page") == [1, 2, 3]
    assert read_column(result["SHEET_INDEX"], "work_sheet") == [0, 1, 2]
    assert len(print_atlas(spans, WORK_LIST=work_list, WORK_SHEETS=False)["pages"]) == 1


def test_an_edited_work_list_has_one_spelling_per_measure_and_no_empty_one(print_atlas):
    def print_work(measures):
        work_list = create_layer(None, measure=measures, mid_lon=[-122.3] * 2, mid_lat=[38.305, 38.315])
        return print_atlas(create_spans(["A", "A"], [0.5, 0.4]), WORK_LIST=work_list)["pages"][0]

    assert "tree wire: 2.22 km" in print_work(["tree wire", "Tree  Wire "])
    with pytest.raises(ProcessingError, match=r"measure .* is empty"):
        print_work(["tree wire", None])


def test_a_work_list_of_other_assets_is_rejected(print_atlas):
    spans = create_spans(["A"], [0.5])
    work_list = create_layer(None, circuit=["B"], measure=["wrap"], mid_lon=[-122.3], mid_lat=[38.305])
    with pytest.raises(ProcessingError, match="the layer from which WORK_LIST was planned"):
        print_atlas(spans, WORK_LIST=work_list)
    middle_segment = create_layer(None, measure=["wrap"], mid_lon=[-122.3], mid_lat=[38.305], work_km=[0.37])
    with pytest.raises(ProcessingError, match="the layer from which WORK_LIST was planned"):
        print_atlas(spans, WORK_LIST=middle_segment)
    with pytest.raises(ProcessingError, match="has no field 'measure'"):
        print_atlas(spans, WORK_LIST=spans)


def test_background_layers_are_drawn_in_order_at_their_location_with_their_styles(print_atlas, tmp_path):
    west_half = create_layer(["Polygon((-123 38, -122.3 38, -122.3 39, -123 39, -123 38))"])
    west_half.setRenderer(QgsSingleSymbolRenderer(QgsFillSymbol.createSimple({"color": "#00ff00"})))
    QgsProject.instance().addMapLayer(west_half)
    blue_cells = np.zeros((3, 4, 4), np.uint8)
    blue_cells[2] = 255
    raster = write_raster(tmp_path / "image.tif", blue_cells, west=-123, north=39, cell=0.5)
    result = print_atlas(create_spans(["A"], [0.5]), BACKGROUND=[west_half.id(), str(raster)])
    pixels = render_first_page(result["OUTPUT"])
    assert pixels[60, 101] == "#00ff00"  # the span is at 105 mm
    assert pixels[60, 109].startswith("#0000f")  # a JPEG


def test_a_background_that_cannot_be_drawn_is_an_error(print_atlas, tmp_path):
    spans = create_spans(["A"], [0.5])
    with pytest.raises(ProcessingError, match=r"BACKGROUND.*no file or layer .*roads\.gpkg"):
        print_atlas(spans, BACKGROUND=[str(tmp_path / "roads.gpkg")])
    with pytest.raises(ProcessingError, match="'plain' has no CRS"):
        print_atlas(spans, BACKGROUND=[str(write_raster(tmp_path / "plain.tif", np.ones((2, 2)), epsg=None))])


def test_the_scale_bar_has_the_length_that_it_states(print_atlas):
    result = print_atlas(create_spans(["A"] * 10, [0.5] * 10))
    length_km = float(re.search(r"0 ([\d.]+) km\n", result["pages"][0])[1])
    bar_mm = np.ptp(np.flatnonzero((render_first_page(result["OUTPUT"])[155:158, 146:200] < "#a").any(axis=0)))
    assert bar_mm == pytest.approx(length_km / (1.2 * 11.1) * 126, abs=2)  # the map is 126 mm high, with 10 % margins


@pytest.mark.parametrize(
    "geometries",
    [
        ["LineString(179.98 -16.8, 179.999 -16.8)", "LineString(-179.999 -16.8, -179.98 -16.8)"],
        [(147.0, -37.0), (147.03, -37.0)],
        ["Polygon((9 40, 9.01 40, 9 40.01, 9 40))", "Polygon((9.03 40, 9.04 40, 9.03 40.01, 9.03 40))"],
    ],
)
def test_the_map_is_zoomed_to_any_geometry(print_atlas, geometries):
    spans = create_layer(geometries, circuit=["A", "A"], risk=[0.5, 0.2])
    result = print_atlas(spans, SHEET_INDEX="TEMPORARY_OUTPUT")
    (outline,) = open_layer(result["SHEET_INDEX"]).getFeatures()
    assert 0.0003 < outline.geometry().area() < 0.002  # square degrees
    assert len(set(render_first_page(result["OUTPUT"])[80:98, 15:195].ravel())) > 3


def test_an_edited_template_changes_the_sheet(print_atlas, edit_template, tmp_path):
    spans = create_spans(["A"] * 6, [0.5] * 6, cust_down=[3] * 6)
    result = print_atlas(spans, TEMPLATE=edit_template("summary"))
    assert "omit them: summary" in result["log"] and "Share of all risk" not in result["pages"][0]
    template = edit_template("spans", size="190,13,mm")
    (page,) = print_atlas(spans, TEMPLATE=template, TEMPLATE_COPY=tmp_path / "copy.qpt")["pages"]
    assert re.findall(r"S\d\d", page) == ["S00", "S01"]
    assert (tmp_path / "copy.qpt").read_bytes() == template.read_bytes()


@pytest.mark.parametrize(
    ("item_id", "attributes", "message"),
    [
        ("map", {}, "no map with the item id 'map'"),
        ("rank", {"id": "title"}, "'title' must belong to one QgsLayoutItemLabel"),
        ("spans", {"size": "190,3,mm"}, "no room for a header and a row"),
    ],
)
def test_an_unusable_template_is_rejected(print_atlas, edit_template, item_id, attributes, message):
    with pytest.raises(ProcessingError, match=message):
        print_atlas(create_spans(["A"], [0.5]), TEMPLATE=edit_template(item_id, **attributes))


def test_a_file_that_is_no_template_is_rejected(print_atlas, tmp_path):
    (path := tmp_path / "cut.qpt").write_bytes(DEFAULT_TEMPLATE_PATH.read_bytes()[:60_000])
    with pytest.raises(ProcessingError, match="not a QGIS layout template"):
        print_atlas(create_spans(["A"], [0.5]), TEMPLATE=path)


def test_too_many_sheets_are_rejected(print_atlas):
    with pytest.raises(ProcessingError, match=r"limit of 2,000 sheets\. Set TOP_COUNT to 2000 or less"):
        print_atlas(create_spans(list(range(2001)), [0.5] * 2001))


def test_cancelling_between_sheets_keeps_the_previous_file(print_atlas, tmp_path):
    (tmp_path / "atlas.pdf").write_text("previous")
    feedback = QgsProcessingFeedback()
    feedback.progressChanged.connect(lambda percent: 60 < percent < 70 and feedback.cancel())
    with pytest.raises(ProcessingError, match="Cancelled"):
        print_atlas(create_spans(list("ABCDEF"), [0.5] * 6), feedback)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["previous"]


def test_a_model_runs_the_atlas_on_the_main_thread(tmp_path):
    spans = QgsProject.instance().addMapLayer(create_spans(["Oak"], [0.5]))
    step = QgsProcessingModelChildAlgorithm("gridrisk:circuitatlas")
    for name, value in {"INPUT": spans.id(), "GROUP_FIELD": "circuit", "BACKGROUND": [spans.id()]}.items():
        step.addParameterSources(name, [QgsProcessingModelChildParameterSource.fromStaticValue(value)])
    model = QgsProcessingModelAlgorithm("test")
    step_id = model.addChildAlgorithm(step)
    results, _ = model.run({}, create_context(), QgsProcessingFeedback(), {}, False)
    assert "Oak Rank 1 of 1" in read_pages(results["CHILD_RESULTS"][step_id]["OUTPUT"])[0]
    assert get_algorithm("circuitatlas").flags() & Qgis.ProcessingAlgorithmFlag.NoThreading


def test_underground_spans_are_labelled(print_atlas):
    (page,) = print_atlas(create_spans(["A", "A"], [0.5, 0.2], type=["UG", "OH"]))["pages"]
    assert "Underground: 1.11 km" in page
    assert "S00 1110 yes 0.5" in page and "S01 1110 0.2" in page
