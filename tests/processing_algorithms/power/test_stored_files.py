"""The files in ``version_1`` and the figures here are those of the first release, on the synthetic sample's grid."""

from pathlib import Path

import numpy as np
import pytest

from helpers import run_algorithm
from wildfire_grid_risk.core.power.operational_risk import archive
from wildfire_grid_risk.core.power.operational_risk.scenarios import Scenarios
from wildfire_grid_risk.core.power.operational_risk.simulation import Samples
from wildfire_grid_risk.core.power.operational_risk.surrogates import Surrogates

RELEASED_DIRECTORY = Path(__file__).parent / "version_1"
LAYER_NAMES = ("BUSES", "BRANCHES", "GENERATORS")


@pytest.fixture
def network(provider):
    imported = run_algorithm(
        "importnetwork", CASE=RELEASED_DIRECTORY / "case.m.gz", **dict.fromkeys(LAYER_NAMES, "TEMPORARY_OUTPUT")
    )
    return {name: imported[name] for name in LAYER_NAMES}


@pytest.mark.parametrize(
    ("name", "stored_class"), [("scenarios", Scenarios), ("samples", Samples), ("surrogates", Surrogates)]
)
def test_a_released_file_is_migrated_to_version_2_without_security(tmp_path, name, stored_class):
    archive.save_archive(
        tmp_path / "resaved.npz", archive.load_archive(RELEASED_DIRECTORY / f"{name}.npz", stored_class, "")
    )
    with np.load(RELEASED_DIRECTORY / f"{name}.npz") as released, np.load(tmp_path / "resaved.npz") as resaved:
        added = {} if stored_class is Scenarios else {"rules.outage_rating_factor": 0}
        np.testing.assert_equal(dict(resaved), dict(released) | added | {"version": 2})


def test_released_scenarios_give_the_released_risk(network):
    results = run_algorithm("operationalrisk", **network, SCENARIOS=RELEASED_DIRECTORY / "scenarios.npz")
    assert results["EXPECTED_COST"] == pytest.approx(3597.406)


def test_released_samples_match_their_network_id(network):
    trained = run_algorithm(
        "trainrisksurrogates", **network, SAMPLES=RELEASED_DIRECTORY / "samples.npz", STRESS_COUNT=30
    )["OUTPUT"]
    with np.load(trained) as actual, np.load(RELEASED_DIRECTORY / "surrogates.npz") as released:
        assert (actual["network_id"], actual["keys"].tolist()) == (released["network_id"], released["keys"].tolist())


def test_released_surrogates_still_clear_the_same_scenarios(network):
    files = {"SCENARIOS": RELEASED_DIRECTORY / "scenarios.npz", "SURROGATES": RELEASED_DIRECTORY / "surrogates.npz"}
    results = run_algorithm("realtimerisk", **network, **files, AUDIT_COUNT=2)
    assert results["SOLVED_EXACTLY"] == 5 and results["EXPECTED_COST"] == pytest.approx(3595.993, rel=1e-5)
