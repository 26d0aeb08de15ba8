"""Cached proxies represent the algorithms until one is instantiated."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from qgis.core import QgsApplication

from wildfire_grid_risk.core.paths import ROOT_DIRECTORY
from wildfire_grid_risk.plugin.registry_cache import AlgorithmProxy, RegistryCache

STARTUP_SCRIPT = """
import json, os, sys
from qgis.core import QgsApplication
app = QgsApplication([], False)
app.initQgis()
import copied
plugin = copied.classFactory(None)
plugin.initProcessing()
proxies = app.processingRegistry().providerById("gridrisk").algorithms()
print(json.dumps([sorted(sys.modules), sorted(proxy.displayName() for proxy in proxies)]), flush=True)
os._exit(0)
"""


def describe_algorithm(algorithm):
    methods = ("id", "displayName", "group", "groupId", "shortDescription", "shortHelpString", "helpUrl")
    return (
        [getattr(algorithm, method)() for method in methods],
        int(algorithm.flags()),
        [(parameter.toVariantMap(), parameter.asPythonString()) for parameter in algorithm.parameterDefinitions()],
        sorted((output.name(), output.type(), output.description()) for output in algorithm.outputDefinitions()),
    )


def test_a_cached_proxy_has_the_metadata_of_its_algorithm(provider):
    entries = RegistryCache(QgsApplication.locale()).read_entries()
    assert len(entries) == len(provider.algorithms())
    for entry in entries:
        proxy = AlgorithmProxy(entry)
        proxy.setProvider(provider)
        proxy.initAlgorithm()
        assert describe_algorithm(proxy) == describe_algorithm(proxy.create())


@pytest.fixture
def start_plugin(tmp_path):
    """Return a function that starts a copy of the plugin in one profile, and returns its modules and titles."""
    shutil.copytree(
        ROOT_DIRECTORY.resolve(), tmp_path / "copied", ignore=shutil.ignore_patterns(".*", "tests", "docs", "dist")
    )
    environment = os.environ | {"QGIS_CUSTOM_CONFIG_PATH": str(tmp_path / "profile")}
    command = [sys.executable, "-c", STARTUP_SCRIPT]
    return lambda: json.loads(subprocess.check_output(command, cwd=tmp_path, env=environment))


def test_a_second_start_imports_no_algorithm_until_the_plugin_changes(start_plugin, tmp_path):
    first_modules, titles = start_plugin()
    modules, cached_titles = start_plugin()
    assert "copied.core.risk.score" in first_modules and cached_titles == titles
    assert not [name for name in modules if name.startswith(("scipy", "copied.core.risk", "pyproj"))]

    source = Path(tmp_path, "copied/processing_algorithms/risk/fire_proximity.py")
    source.write_text(source.read_text().replace("Active fire factor", "Another title"))
    assert "Another title" in start_plugin()[1]

    (cache_path,) = tmp_path.rglob("gridrisk_toolbox.json")
    cache_path.write_bytes(cache_path.read_bytes()[:5000])
    assert len(start_plugin()[1]) == len(titles)
