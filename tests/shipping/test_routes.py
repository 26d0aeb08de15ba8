"""The commands of docs/routes.md, read from the page and run on the sample."""

import re
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from qgis.core import QgsProcessingModelAlgorithm

from helpers import get_algorithm, get_profile_environment, read_column, read_numbers

PAGE = Path(__file__).resolve().parents[2] / "docs" / "routes.md"
SECTIONS = dict(
    re.findall(r"^## ([^\n]+)\n(.*?)(?=^## |\Z)", PAGE.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
)


def read_rows(path, sheet_name=None):
    workbook = openpyxl.load_workbook(path, read_only=True)
    return list((workbook[sheet_name] if sheet_name else workbook.active).values)


def check_ranking(directory):
    circuits = np.array(read_column(directory / "risk.gpkg", "circuit"))
    risk = read_numbers(directory / "risk.gpkg", "base_risk") * read_numbers(directory / "risk.gpkg", "length_km")
    expected = {circuit: risk[circuits == circuit].sum() for circuit in set(circuits)}
    table = directory / "circuits.xlsx"
    actual = dict(zip(read_column(table, "circuit"), read_numbers(table, "total_risk"), strict=True))
    assert len(actual) > 1 and actual == pytest.approx(expected, rel=1e-4)


def check_own_model(directory):
    history, vegetation, terrain, risk = (
        read_numbers(directory / "ranking.gpkg", name) for name in ("f_hist", "f_veg", "f_terr", "risk")
    )
    assert risk.std() > 0 and risk == pytest.approx((2 * history + vegetation + terrain) / 4, abs=1e-6)


def check_mitigation_plan(directory):
    cost = read_numbers(directory / "work.gpkg", "cost").sum()
    assert 0.99e8 < cost <= 1e8
    assert any(pytest.approx(cost) in row for row in read_rows(directory / "plan.xlsx", "work_by_year"))
    assert {"Tier 2", "Tier 3"} <= {row[0] for row in read_rows(directory / "plan.xlsx", "tiers") if row}
    assert len(re.findall(rb"/Type /Page\b", (directory / "atlas.pdf").read_bytes())) > 1


def check_shutoff(directory):
    assert set(read_numbers(directory / "shutoff.gpkg", "energized")) == {0, 1}
    assert {"deenergize", "back_feed", "restore"} <= set(read_column(directory / "switching.xlsx", "purpose"))
    assert read_numbers(directory / "notify.xlsx", "customers").sum() > 0


def check_fire(directory):
    assert read_numbers(directory / "watch.gpkg", "dist_km").min() < 2
    assert np.nanmin(read_numbers(directory / "reached.gpkg", "arrive_min")) <= 240
    assert read_numbers(directory / "load.gpkg", "shed_mw").sum() > 0


CHECK_BY_ROUTE = {
    "Rank my grid": check_ranking,
    "Build my own model": check_own_model,
    "Write a mitigation plan": check_mitigation_plan,
    "Decide tomorrow's shutoff": check_shutoff,
    "Follow a fire": check_fire,
}


@pytest.mark.parametrize("route", SECTIONS)
def test_route_commands_give_their_result(route, shell, sample):
    (shell.home / "sample").symlink_to(sample)
    (commands,) = re.findall(r"^```sh\n(.*?)^```", SECTIONS[route], re.MULTILINE | re.DOTALL)
    shell(commands, **get_profile_environment())
    for file_name in re.findall(r"=(\w+\.\w+)", commands):
        assert (shell.home / file_name).stat().st_size > 0, file_name
    CHECK_BY_ROUTE[route](shell.home)


@pytest.mark.parametrize("route", CHECK_BY_ROUTE)
def test_window_steps_name_the_algorithms_of_the_commands(route, sample):
    example_model = QgsProcessingModelAlgorithm()
    assert example_model.fromFile(str(sample / "own_ranking.model3")) and example_model.validate()[0]
    for target in re.findall(r"^qgis_process run (\S+)", SECTIONS[route], re.MULTILINE):
        algorithm = example_model if target.endswith(".model3") else get_algorithm(target.removeprefix("gridrisk:"))
        assert f"**{algorithm.displayName()}**" in SECTIONS[route]
