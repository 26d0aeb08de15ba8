"""The Spanish catalogue is complete, is used for all displayed text, and changes no result."""

import html
import json
import os
import re
import string
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from osgeo import gdal
from qgis.PyQt.QtCore import QTranslator

from helpers import create_output_paths, get_profile_environment, omit_reports, open_layer, run_algorithm
from wildfire_grid_risk.core.i18n import CATALOG_DIRECTORY, list_languages, read_catalog
from wildfire_grid_risk.i18n.catalogue import extract_texts
from wildfire_grid_risk.processing_algorithms.framework.fields import TEXT, FieldSchema
from wildfire_grid_risk.processing_algorithms.framework.table import Table
from wildfire_grid_risk.processing_algorithms.services import landfire
from wildfire_grid_risk.processing_algorithms.services.forest_service import MTBS_CREDIT
from wildfire_grid_risk.processing_algorithms.services.global_tiles import DEM_CREDIT, WORLDCOVER_CREDIT

# Starts the plugin as QGIS does, then runs the algorithms that stdin names.
RUNNER = """
import json, os, sys
from qgis.core import QgsApplication, QgsProcessingContext, QgsProcessingFeedback
app = QgsApplication([], False)
app.initQgis()
import wildfire_grid_risk
plugin = wildfire_grid_risk.classFactory(None)
plugin.initProcessing()
messages = {}
for name, parameters in json.load(sys.stdin).items():
    algorithm = app.processingRegistry().createAlgorithmById("gridrisk:" + name)
    context, feedback = QgsProcessingContext(), QgsProcessingFeedback()
    algorithm.run(parameters, context, feedback, {}, False)
    messages[name] = [algorithm.displayName(), algorithm.group(), algorithm.shortDescription()]
    messages[name] += [text for item in algorithm.parameterDefinitions() for text in (item.description(), item.help())]
    if not hasattr(algorithm, "childAlgorithms"):  # QGIS itself writes most of a model's log
        messages[name] += [algorithm.shortHelpString(), feedback.textLog()]
print(json.dumps(messages), flush=True)
os._exit(0)
"""
ENGLISH = re.compile(r"(?<![\w/_.-])(the|and|of|with|from|that|are|is|was|for|to|by|rows|fires)(?![\w/_-])", re.I)
# The providers prescribe the wording of their credits.
CREDITS = re.compile("|".join(map(re.escape, (landfire.CREDIT, WORLDCOVER_CREDIT, DEM_CREDIT, MTBS_CREDIT))))
SPANISH = {"LC_ALL": "es_MX.UTF-8"}
pytestmark = pytest.mark.xdist_group("translation")  # so that only one worker computes spanish_results


def get_placeholders(text):
    return {(name, format_spec) for _, name, format_spec, _ in string.Formatter().parse(text) if name is not None}


@pytest.mark.parametrize("language", list_languages())
def test_a_catalogue_has_every_text_and_no_other(language):
    """On failure, run python -m i18n.catalogue, then translate what is unfinished."""
    translations = read_catalog(language)
    assert set(translations) == set(extract_texts())
    assert [
        text for text, translation in translations.items() if get_placeholders(text) != get_placeholders(translation)
    ] == []
    names = re.compile(r"\b[A-Za-z0-9]+_\w+")  # of parameters and fields
    assert [
        text for text, translation in translations.items() if set(names.findall(text)) - set(names.findall(translation))
    ] == []


def test_qt_tools_read_the_same_translations(tmp_path):
    subprocess.run(["lrelease", "-silent", CATALOG_DIRECTORY / "es.ts", "-qm", tmp_path / "es.qm"], check=True)
    translator = QTranslator()
    assert translator.load(str(tmp_path / "es.qm"))
    assert {
        text: translator.translate(file.encode(), text.encode()) for text, file in extract_texts().items()
    } == read_catalog("es")


def read_values(path):
    with gdal.OpenEx(path) as dataset:
        if dataset.RasterCount:
            return [dataset.ReadAsArray()]
        run_times = {"fetched": None, "download": None}  # both fields hold the time of the run
        rows = [feature.items() | run_times for feature in dataset.GetLayer(0)]
        return [part for row in rows for pair in row.items() for part in pair]


def are_values_equal(actual, expected):
    """Compare exactly, except on NumPy 1.26, whose last digits vary between runs with AVX-512."""
    if not isinstance(expected, np.ndarray) and actual == expected:
        return True
    if type(actual) is not type(expected) or not isinstance(expected, float | np.ndarray):
        return False
    tolerance = {"rtol": 1e-9, "atol": 1e-12} if np.__version__.startswith("1.") else {"rtol": 0, "atol": 0}
    return np.shape(actual) == np.shape(expected) and np.allclose(actual, expected, **tolerance, equal_nan=True)


def read_displayed_text(path, input_aliases):
    """Return the text of a report, or a layer's legend labels and the aliases that are not in ``input_aliases``."""
    if path.endswith(".html"):
        return html.unescape(re.sub(r"<style>.*?</style>|<[^>]*>", " ", Path(path).read_text("utf-8"), flags=re.S))
    output_layer = open_layer(path)
    legend = [item.label() for item in output_layer.renderer().legendSymbolItems()] if output_layer.isSpatial() else []
    return "\n".join([*legend, *({field.alias() for field in output_layer.fields()} - input_aliases)])


@pytest.fixture(scope="module")
def spanish_results(provider, inputs_of, tmp_path_factory):
    """Return the output paths and the displayed texts of every example, run in Spanish."""
    directory = tmp_path_factory.mktemp("es")
    names = [algorithm.name() for algorithm in provider.algorithms()]
    outputs = {name: create_output_paths(directory / name, name) for name in names}
    request = json.dumps({name: inputs_of(name) | outputs[name] for name in names})
    environment = get_profile_environment() | SPANISH
    environment["PYTHONPATH"] = os.pathsep.join([environment["QGIS_PLUGINPATH"], environment["PYTHONPATH"]])
    stdout = subprocess.check_output([sys.executable, "-P", "-c", RUNNER], input=request, text=True, env=environment)
    return outputs, json.loads(stdout)


def test_dialogs_logs_legends_and_reports_hold_no_english(spanish_results, inputs_of):
    outputs, messages = spanish_results
    assert messages["assessrisk"][0] == "Evaluar el riesgo de incendio"
    english_lines = set()
    for name, files in outputs.items():
        layers = [open_layer(path) for path in inputs_of(name).values() if str(path).endswith(".gpkg")]
        aliases = {field.alias() for layer in layers for field in layer.fields()}
        pages = [read_displayed_text(path, aliases) for path in files.values() if path.endswith((".html", ".gpkg"))]
        unquoted = re.sub(r"'[^'\n]*'", "", "\n".join([*messages[name], *pages]))  # quotations are data
        unquoted = CREDITS.sub("", unquoted)
        english_lines |= {line.strip() for line in unquoted.splitlines() if ENGLISH.search(line)}
    assert not english_lines, "\n".join(english_lines)


def test_the_language_changes_no_value(spanish_results, inputs_of, tmp_path):
    differing_outputs = []
    for name, spanish in spanish_results[0].items():
        english = omit_reports(create_output_paths(tmp_path / name, name))
        run_algorithm(name, **inputs_of(name), **english)
        for key in (key for key, path in english.items() if path.endswith((".gpkg", ".tif"))):
            actual = read_values(spanish[key])
            expected = read_values(english[key])
            if len(actual) != len(expected) or not all(map(are_values_equal, actual, expected)):
                differing_outputs.append(f"{name} {key}")
    assert differing_outputs == []


def test_a_field_with_a_spanish_alias_is_recognized_in_english(provider):
    """Only its alias identifies a single field as an output of the plugin."""
    for alias, expected in ((read_catalog("es")["Name"], {"name"}), ("Mi nombre", set())):
        written = FieldSchema(name=(TEXT, alias))(name=["a"]).to_columns()
        assert FieldSchema(name=(TEXT, "Name")).find_plugin_fields(Table("", np.arange(1), tuple(written))) == expected
