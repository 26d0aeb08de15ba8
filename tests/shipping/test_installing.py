import ast
import configparser
import json
import re
import shutil
import sys
import zipfile
from pathlib import Path, PurePosixPath

import pytest

from helpers import read_numbers
from wildfire_grid_risk.core.dependencies import list_libraries

PACKAGE = "wildfire_grid_risk"
PIP_INSTALL = f"'{sys.executable}' -m pip install --no-deps --no-build-isolation"
DATA_SUFFIXES = {".csv", ".json", ".npz", ".html", ".model3", ".qpt", ".ts", ".svg", ".png"}
ALLOWED_SUFFIXES = {".py", ".md", ".txt", ".toml", "", *DATA_SUFFIXES}
pytestmark = pytest.mark.xdist_group("packages")  # so that only one worker builds them


def read_archive(archive):
    with zipfile.ZipFile(archive) as zip_file:
        return {
            PurePosixPath(entry.filename): zip_file.read(entry) for entry in zip_file.infolist() if not entry.is_dir()
        }


@pytest.fixture(scope="module")
def zipped(packages):
    files = read_archive(packages[".zip"])
    assert {path.parts[0] for path in files} == {PACKAGE}
    return {path.relative_to(PACKAGE): data for path, data in files.items()}


@pytest.fixture(scope="module")
def metadata(zipped):
    parser = configparser.ConfigParser()
    parser.read_string(zipped[PurePosixPath("metadata.txt")].decode())
    return parser["general"]


@pytest.fixture(scope="module")
def wheel_metadata(packages):
    return next(data.decode() for path, data in read_archive(packages[".whl"]).items() if path.name == "METADATA")


def test_the_zip_holds_only_what_the_plugin_repository_allows(packages, zipped):
    assert packages[".zip"].stat().st_size < 25e6
    assert b"GNU GENERAL PUBLIC LICENSE" in zipped[PurePosixPath("LICENSE")]
    assert b"def classFactory" in zipped[PurePosixPath("__init__.py")]
    for path, data in zipped.items():
        assert path.suffix in ALLOWED_SUFFIXES and not data.startswith(b"#!"), path
        assert not any(part.startswith(".") or part in ("__pycache__", "tests") for part in path.parts), path


def test_the_zips_code_has_no_assert_eval_or_pickle(zipped):
    for path in (path for path in zipped if path.suffix == ".py"):
        for node in ast.walk(ast.parse(zipped[path])):
            assert not isinstance(node, ast.Assert), path
            assert not (isinstance(node, ast.Name) and node.id in ("eval", "exec")), path
            assert not (isinstance(node, ast.Import | ast.ImportFrom) and "pickle" in ast.unparse(node)), path


def test_the_metadata_lacks_only_the_owners_addresses(metadata, zipped):
    for field in ("name", "qgisMinimumVersion", "description", "about", "version", "author"):
        assert metadata[field]
    assert metadata.getboolean("hasProcessingProvider") and PurePosixPath(metadata["icon"]) in zipped
    assert metadata.get("category", "Vector") in ("Raster", "Vector", "Database", "Mesh", "Web")


def test_the_plugin_and_the_wheel_have_one_version(metadata, wheel_metadata):
    assert f"\nVersion: {metadata['version']}\n" in wheel_metadata


def test_the_lists_of_libraries_agree(metadata, wheel_metadata):
    is_required = {library.package.partition(">")[0]: library.is_required for library in list_libraries()}
    declared = re.findall(r"^Requires-Dist: ([\w-]+)(.*)", wheel_metadata, re.MULTILINE)
    assert {name.lower(): "extra" not in rest for name, rest in declared} == is_required
    assert [name for name in is_required if name not in metadata["about"].lower()] == []


def test_the_wheel_and_the_zip_contain_identical_files(packages, zipped):
    in_wheel = {path.relative_to(PACKAGE) for path in read_archive(packages[".whl"]) if path.parts[0] == PACKAGE}
    assert in_wheel == set(zipped) - {PurePosixPath("pyproject.toml")}


@pytest.mark.parametrize("install_method", ["zip", "clone", "wheel", "git url"])
def test_the_sample_assessment_runs_in_a_new_profile(install_method, shell, repository, packages, sample):
    """The clone's directory has hyphens, as a repository's name may, and so is no valid Python identifier."""
    copy = shell.plugins / ("wildfire-grid-risk" if install_method == "clone" else PACKAGE)
    if install_method == "zip":
        shutil.unpack_archive(packages[".zip"], shell.plugins)
    elif install_method == "wheel":
        shell(f"{PIP_INSTALL} --target '{shell.plugins}' '{packages['.whl']}'")
    elif install_method == "git url":
        copy = shell.home / "site-packages" / PACKAGE
        shell(f"{PIP_INSTALL} --target '{copy.parent}' 'git+{repository.as_uri()}'")
        shell.variables["QGIS_PLUGINPATH"] = str(copy.parent)
    else:
        shell(f"git clone -q '{repository}' '{copy}'")
    # Only this copy's report can carry the mark.
    template = copy / "resources" / "templates" / "report.html"
    template.write_bytes(template.read_bytes() + f"<!-- from the {install_method} -->".encode())

    (shell.home / "sample").symlink_to(sample)
    shell(f"qgis_process plugins enable {copy.name}")
    inputs = "INPUT=sample/lines.gpkg HISTORY=sample/fire_history.gpkg NDVI=sample/ndvi.tif"
    output = json.loads(shell(f"qgis_process --json run gridrisk:assessrisk -- {inputs} OUTPUT=r.gpkg REPORT=r.html"))

    risk = read_numbers(shell.home / "r.gpkg", "risk")
    assert len(risk) == output["results"]["ASSET_COUNT"] and 0 <= risk.min() < risk.max() <= 1
    assert f"<!-- from the {install_method} -->" in Path(output["results"]["REPORT"]).read_text(encoding="utf-8")
    assert output["algorithm_details"]["help_url"].startswith(copy.as_uri())


def test_the_wheels_core_works_without_qgis(shell, packages):
    shell(f"{PIP_INSTALL} --target site '{packages['.whl']}'")
    script = """
import importlib, pkgutil, sys
sys.modules.update(dict.fromkeys(["qgis", "osgeo", "PyQt5", "PyQt6"]))
from wildfire_grid_risk import core
for module in pkgutil.walk_packages(core.__path__, "wildfire_grid_risk.core."):
    importlib.import_module(module.name)
print(core.fire.fuel_models.get_fuel_names()[102], core.__file__)
"""
    fuel, file = shell(f"'{sys.executable}' -c '{script}'", PYTHONPATH=str(shell.home / "site")).split()
    assert fuel == "GR2" and Path(file).is_relative_to(shell.home)


def test_qgis_process_says_how_to_get_a_required_library(shell, packages):
    shutil.unpack_archive(packages[".zip"], shell.plugins)
    shell(f"qgis_process plugins enable {PACKAGE}")
    (shell.home / "old" / "shapely").mkdir(parents=True)
    (shell.home / "old" / "shapely" / "__init__.py").write_text("__version__ = '1.8.5'")
    output = shell('PYTHONPATH="$PWD/old:$PYTHONPATH" qgis_process list 2>&1')
    assert "cannot start without: shapely>=2" in output and " install " in output
    assert "Traceback" not in output and "gridrisk:" not in output
