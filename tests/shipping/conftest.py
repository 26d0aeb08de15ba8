"""A user's machine: a repository of the working tree, new QGIS profiles, and no network."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


class Shell:
    """Has a QGIS profile of its own, and cannot see the checkout."""

    def __init__(self, home_directory):
        self.home = home_directory
        self.plugins = home_directory / "qgis" / "profiles" / "default" / "python" / "plugins"
        self.plugins.mkdir(parents=True)
        paths = os.environ.get("PYTHONPATH", "").split(os.pathsep)
        excluded_prefixes = ("QGIS_PLUGINPATH", "ARGS", "MAKE", "MFLAGS", "GIT_", "PYTEST_")
        self.variables = {
            name: value for name, value in os.environ.items() if not name.startswith(excluded_prefixes)
        } | {
            "PYTHONPATH": os.pathsep.join(
                path for path in paths if path and not Path(path, "wildfire_grid_risk").exists()
            ),
            "QGIS_CUSTOM_CONFIG_PATH": str(home_directory / "qgis"),
            "ENV": sys.prefix,  # for make
            "PIP_NO_INDEX": "1",
            "PIP_NO_CACHE_DIR": "1",
        }

    def __call__(self, command, directory=None, **variables):
        process = subprocess.run(
            ["sh", "-ec", command],
            cwd=directory or self.home,
            env=self.variables | variables,
            capture_output=True,
            text=True,
        )
        assert process.returncode == 0, f"{command}\n{process.stdout}\n{process.stderr}"
        return process.stdout


@pytest.fixture
def shell(tmp_path):
    return Shell(tmp_path)


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """With the working tree as its one commit, so that what is tested includes changes that are not committed yet."""
    shell = Shell(tmp_path_factory.mktemp("origin"))
    copy = shell.home / "repository"
    for name in shell("git ls-files -z --cached --others --exclude-standard", ROOT).split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    git_environment = {"GIT_CONFIG_GLOBAL": os.devnull}
    shell("git init -q && git add -A && git -c user.name=test -c user.email= commit -qm test", copy, **git_environment)
    return copy


@pytest.fixture(scope="session")
def packages(repository, tmp_path_factory):
    """What ``make package`` builds, by suffix."""
    Shell(tmp_path_factory.mktemp("packager"))("make package", repository)
    return {path.suffix: path for path in (repository / "dist").iterdir()}
