import os
import subprocess
import sys

import numpy as np
import pytest

from helpers import (
    ProcessingError,
    create_layer,
    read_column,
    read_field_names,
    read_numbers,
    run_algorithm,
    stringify_paths,
)


@pytest.fixture
def assessment_inputs(sample):
    files = {"INPUT": "lines.gpkg", "HISTORY": "fire_history.gpkg", "ACTIVE": "active_fires.gpkg", "NDVI": "ndvi.tif"}
    return {name: sample / file for name, file in files.items()} | {"VOLTAGE_FIELD": "vm_pu"}


@pytest.mark.parametrize("omitted_names", [(), ("ACTIVE", "NDVI", "VOLTAGE_FIELD")])
@pytest.mark.parametrize("method", ["standard", "published"])
def test_each_model_equals_assessrisk(assessment_inputs, sample, method, omitted_names):
    assessment_inputs = {name: value for name, value in assessment_inputs.items() if name not in omitted_names}
    settings = {"METHOD": method}
    if method == "published":
        assessment_inputs["REGIONS"] = sample / "regions.gpkg"
        settings["WEIGHTING"] = "pca"
    assessment_output = run_algorithm("assessrisk", **assessment_inputs, **settings)["OUTPUT"]
    model_output = run_algorithm(f"{method}assessment", **assessment_inputs, ranked_assets="TEMPORARY_OUTPUT")[
        "ranked_assets"
    ]
    assert len(set(read_column(assessment_output, "risk"))) > 3
    for name in read_field_names(assessment_output):
        expected = (
            read_column(model_output, name)
            if name in read_field_names(model_output)
            else [None] * assessment_output.featureCount()
        )
        assert read_column(assessment_output, name) == pytest.approx(expected, abs=1e-9), name


def test_hot_spots_equal_the_single_steps(assessment_inputs):
    assessment_output = run_algorithm("assessrisk", **assessment_inputs, HOTSPOTS="memory:")["HOTSPOTS"]
    step_output = run_algorithm("clusterfires", INPUT=assessment_inputs["HISTORY"], HOTSPOTS="memory:")["HOTSPOTS"]
    assert assessment_output.featureCount() == 3  # the sample has three clusters
    assert read_column(assessment_output, "area_km2") == read_column(step_output, "area_km2")


def test_custom_weights_are_used_and_never_ignored(assessment_inputs, sample):
    result = run_algorithm("assessrisk", **assessment_inputs, WEIGHTING="custom", WEIGHTS=sample / "weights.csv")[
        "OUTPUT"
    ]
    base_risk = (0.5 * read_numbers(result, "f_hist") + 0.3 * read_numbers(result, "f_veg")) / 0.8
    expected = base_risk + (1 - base_risk) * (0.2 / 0.8) * np.maximum(read_numbers(result, "f_prox") - 0.01, 0) / 0.99
    np.testing.assert_allclose(read_numbers(result, "risk"), expected, atol=1e-9)
    with pytest.raises(ProcessingError, match="set WEIGHTING to custom"):
        run_algorithm("assessrisk", **assessment_inputs, WEIGHTS=sample / "weights.csv")


@pytest.mark.parametrize("suffix", ["gpkg", "shp", "geojson"])
def test_second_run_on_its_own_output_leaves_no_stale_factor(assessment_inputs, tmp_path, suffix):
    first = run_algorithm("assessrisk", **assessment_inputs, OUTPUT=tmp_path / f"first.{suffix}")["OUTPUT"]
    second = run_algorithm("assessrisk", INPUT=first, HISTORY=assessment_inputs["HISTORY"])["OUTPUT"]
    assert read_field_names(second) == read_field_names(first)
    assert set(read_column(second, "f_prox")) == {None}
    np.testing.assert_allclose(read_numbers(second, "risk"), read_numbers(second, "f_like"), atol=1e-8)
    assert set(read_column(second, "x_fuel")) == {None}


def test_report_locates_a_span_at_its_midpoint(tmp_path):
    spans = create_layer(["LINESTRING (10 10, 10.02 10)", "LINESTRING (10.02 10, 10.04 10)"])
    run_algorithm("assessrisk", INPUT=spans, HISTORY=create_layer([(10, 10)]), REPORT=tmp_path / "report.html")
    html = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "10.0000, 10.0100" in html and "10.0000, 10.0300" in html


def test_report_escapes_text_and_lists_excluded_rows(tmp_path):
    assets = create_layer([(10, 10), (10.1, 10), None, (0, 0)], name=["<script>alert(1)</script>", "$\\x$", "c", "d"])
    assets.setName("<b>mine</b>")
    result = run_algorithm(
        "assessrisk", INPUT=assets, HISTORY=create_layer([(10, 10)]), REPORT=tmp_path / "report.html"
    )
    html = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;" in html and "<script" not in html and "<b>mine" not in html
    assert "Feature 3" in html and "Feature 4" in html and "http" not in html.split("base64")[0]
    assert (result["SET_ASIDE"], result["ASSET_COUNT"]) == (2, 2)


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"VOLTAGE_FIELD": "customers"}, "not per unit"),
        ({"SIZE_FIELD": "nothing"}, "no field 'nothing'"),
        ({"METHOD": "published"}, "Give REGIONS"),
        ({"RADIUS_M": 1e9}, "from 1 to 50000"),
        ({"DECAY_KM": "ten"}, "must be a number"),
        ({"ACTIVE_FIRES": "x"}, "no parameter ACTIVE_FIRES"),
        ({"ACTIVE": "absent.csv"}, "no file or layer 'absent.csv'"),
        ({"REPORT": "/absent/folder/report.html"}, "does not exist"),
    ],
)
def test_invalid_input_is_rejected_before_computation(assessment_inputs, monkeypatch, overrides, message):
    monkeypatch.setattr(
        "wildfire_grid_risk.processing_algorithms.risk.factors.vegetation.compute_vegetation_fields", pytest.fail
    )
    with pytest.raises(ProcessingError, match=message):
        run_algorithm("assessrisk", **assessment_inputs | overrides)


def test_assessment_runs_without_optional_libraries(assessment_inputs, sample):
    parameters = stringify_paths(
        assessment_inputs | {"METHOD": "published", "REGIONS": sample / "regions.gpkg", "HOTSPOTS": "memory:"}
    )
    script = f"""
import os, sys
sys.modules.update(dict.fromkeys(["hdbscan", "sklearn", "highspy"]))
from qgis.core import QgsApplication
app = QgsApplication([], False)
app.initQgis()
import helpers, wildfire_grid_risk
plugin = wildfire_grid_risk.classFactory(None)
plugin.initProcessing()
result = helpers.run_algorithm("assessrisk", **{parameters!r})
print(result["ASSET_COUNT"], result["HOTSPOTS"].featureCount(), flush=True)
os._exit(0)
"""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    process = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=environment)
    assert process.stdout.split() == [str(len(read_column(assessment_inputs["INPUT"], "name"))), "3"], process.stderr


def test_sample_data_does_not_overwrite_user_files(tmp_path):
    (tmp_path / "lines.gpkg").write_text("mine")
    with pytest.raises(ProcessingError, match="already holds other files"):
        run_algorithm("sampledata", OUTPUT=tmp_path)
    assert (tmp_path / "lines.gpkg").read_text() == "mine"
