import numpy as np
import pytest

from wildfire_grid_risk.core.errors import InputError
from wildfire_grid_risk.core.power.operational_risk import archive
from wildfire_grid_risk.core.power.operational_risk.scenarios import Scenarios
from wildfire_grid_risk.core.power.operational_risk.simulation import Samples
from wildfire_grid_risk.tests.core.power.cases import create_load_scenarios, create_two_bus_problem


def test_an_archive_round_trips_and_an_invalid_one_is_rejected(tmp_path, monkeypatch):
    scenarios = create_load_scenarios(create_two_bus_problem().network, 3)
    path = tmp_path / "stored.npz"
    archive.save_archive(path, scenarios)
    assert (archive.load_archive(path, Scenarios, "").compute_values_mw(2) == scenarios.compute_values_mw(2)).all()
    with pytest.raises(InputError, match=r"holds scenarios\. Give the file that"):
        archive.load_archive(path, Samples, "")
    with monkeypatch.context() as patch, pytest.raises(InputError, match="format 2, not 3"):
        patch.setattr(archive, "VERSION", 3)
        archive.load_archive(path, Scenarios, "")
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(InputError, match="damaged"):
        archive.load_archive(path, Scenarios, "")
    np.savez(path, kind=np.array({"needs": "pickle"}))
    with pytest.raises(InputError, match="damaged"):
        archive.load_archive(path, Scenarios, "")
