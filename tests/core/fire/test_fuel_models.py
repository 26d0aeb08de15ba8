import csv

import pytest

from wildfire_grid_risk.core.fire.fuel_models import get_fuel_models


def test_fuel_models_match_behave(shared):
    rows = list(csv.DictReader((shared / "reference/fire/fuel_models.csv").read_text().splitlines()))
    assert [int(row["number"]) for row in rows] == list(get_fuel_models()) and len(rows) == 53
    for row, model in zip(rows, get_fuel_models().values(), strict=True):
        loads = [float(row[f"load_{size}_lb_ft2"]) for size in ("1h", "10h", "100h", "herb", "woody")]
        assert model.load_lb_ft2 == pytest.approx(loads, rel=1e-5)
        assert (model.code, model.depth_ft, model.dead_extinction) == (
            row["code"],
            float(row["depth_ft"]),
            float(row["dead_mx"]),
        )
