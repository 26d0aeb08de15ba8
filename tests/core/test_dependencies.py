import sys

import pytest

from wildfire_grid_risk.core.dependencies import build_install_command, get_install_hint, list_libraries, require_module
from wildfire_grid_risk.core.errors import InputError


@pytest.fixture
def mock_system(tmp_path, monkeypatch):
    def get_command_on(platform, *files, is_venv=False, tools=()):
        for name in files:
            (tmp_path / name).mkdir()
        monkeypatch.setattr("sysconfig.get_path", lambda name: tmp_path)
        monkeypatch.setattr("shutil.which", lambda tool: tool in tools)
        monkeypatch.setattr(sys, "platform", platform)
        monkeypatch.setattr(sys, "prefix", str(tmp_path))
        monkeypatch.setattr(sys, "base_prefix", "elsewhere" if is_venv else str(tmp_path))
        return build_install_command(["shapely>=2", "scipy"]).replace(str(tmp_path), "P")

    return get_command_on


def test_conda_command_uses_the_installed_tool(mock_system):
    assert mock_system("win32", "conda-meta") == 'conda install -p "P" -c conda-forge "shapely>=2" scipy'
    assert "OSGeo4W" not in get_install_hint()
    assert mock_system("linux", tools=["micromamba"]).startswith("micromamba install")


def test_windows_hint_names_the_osgeo4w_shell(mock_system):
    assert mock_system("win32") == 'python -m pip install --user "shapely>=2" scipy'
    assert "OSGeo4W" in get_install_hint()


def test_pip_options_depend_on_the_environment(mock_system):
    assert mock_system("darwin") == '"P/bin/python3" -m pip install --user "shapely>=2" scipy'
    assert "install --user --break-system-packages " in mock_system("linux", "EXTERNALLY-MANAGED")
    assert "--" not in mock_system("linux", is_venv=True)


def test_macos_command_uses_the_bundle_launcher(mock_system, tmp_path, monkeypatch):
    mock_system("darwin")
    launcher = tmp_path / "QGIS.app" / "Contents" / "MacOS" / "python"
    launcher.parent.mkdir(parents=True)
    launcher.touch()
    monkeypatch.setattr(sys, "prefix", str(launcher.parents[1] / "Frameworks"))
    assert build_install_command(["scipy"]).startswith(f'"{launcher}" -m pip install')


def test_a_missing_module_is_named_by_its_package(monkeypatch):
    monkeypatch.setitem(sys.modules, "sklearn.tree", None)
    with pytest.raises(InputError, match=r"Learning needs the Python package scikit-learn.* install .*scikit-learn$"):
        require_module("sklearn.tree", "Learning")


def test_the_required_libraries_are_installed():
    assert [library.package for library in list_libraries() if library.is_required and not library.is_installed()] == []
