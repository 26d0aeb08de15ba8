"""The report and the typed weights of riskscore."""

import re

import pytest
from qgis.core import QgsProcessingException

from helpers import create_layer, read_numbers, run_algorithm


def create_factor_table():
    return create_layer(None, tag=["north", "south"], f_hist=[0.2, 1.0], f_veg=[0.6, 0.0], f_wind=[1.0, 0.5])


def read_table_rows(report_path):
    return re.findall(r"<tr>.*?</tr>", report_path.read_text(encoding="utf-8"), re.DOTALL)


def test_report_has_the_ranking_of_assessrisk(sample, tmp_path):
    assessed = run_algorithm(
        "assessrisk",
        INPUT=sample / "lines.gpkg",
        HISTORY=sample / "fire_history.gpkg",
        ACTIVE=sample / "active_fires.gpkg",
        METHOD="published",
        REGIONS=sample / "regions.gpkg",
        REPORT=tmp_path / "expected.html",
    )
    run_algorithm("riskscore", INPUT=assessed["OUTPUT"], REPORT=tmp_path / "actual.html")
    assert read_table_rows(tmp_path / "actual.html")[:26] == read_table_rows(tmp_path / "expected.html")[:26]
    assert "within 2 km of an active fire" in (tmp_path / "actual.html").read_text(encoding="utf-8")


def test_report_of_a_table_without_geometry_uses_the_label_field(tmp_path):
    run_algorithm("riskscore", INPUT=create_factor_table(), LABEL_FIELD="tag", REPORT=tmp_path / "report.html")
    rows = read_table_rows(tmp_path / "report.html")
    assert "south" in rows[1]
    assert "north" in rows[2]
    assert "nan" not in rows[1]


def test_typed_weights_give_the_weighted_mean():
    results = run_algorithm("riskscore", INPUT=create_factor_table(), WEIGHT_VALUES="F_HIST = 3; f_wind=1;")
    assert read_numbers(results["OUTPUT"], "risk") == pytest.approx([0.4, 0.875])


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("f_hist=3, f_veg=1", "WEIGHT_VALUES.*pairs such as"),
        ("f_hist=0,5", "not 'f_hist=0,5'"),
        ("f_hist=-1", "not 'f_hist=-1'"),
        ("f_hist=inf", "not 'f_hist=inf'"),
        ("=1", "not '=1'"),
        ("f_hist=1; F_Hist=2", "each factor once"),
        ("f_hist=0", "above 0"),
        ("f_slope=1", "f_slope"),
    ],
)
def test_invalid_typed_weights_are_rejected(text, expected_message):
    with pytest.raises(QgsProcessingException, match=expected_message):
        run_algorithm("riskscore", INPUT=create_factor_table(), WEIGHT_VALUES=text)


def test_typed_weights_and_a_table_are_mutually_exclusive():
    weights = create_layer(None, factor=["f_veg"], weight=[1.0])
    with pytest.raises(QgsProcessingException, match="both set"):
        run_algorithm("riskscore", INPUT=create_factor_table(), WEIGHTS=weights, WEIGHT_VALUES="f_hist=1")
