"""Under the standard method an active fire can only raise the risk."""

import numpy as np
import pytest

from helpers import create_layer, read_column, read_numbers, run_algorithm


@pytest.mark.parametrize("fire_locations", [[], [(-119.0, 37.0)]], ids=["no rows", "distant fire"])
def test_risk_equals_base_risk_without_a_nearby_fire(sample, fire_locations):
    inputs = {"INPUT": sample / "substations.gpkg", "HISTORY": sample / "fire_history.gpkg"}
    expected = run_algorithm("assessrisk", **inputs)["OUTPUT"]
    actual = run_algorithm("assessrisk", **inputs, ACTIVE=create_layer(fire_locations))["OUTPUT"]
    for name in ("risk", "base_risk", "rank", "risk_class", "driver"):
        assert read_column(actual, name) == read_column(expected, name)


def test_riskscore_applies_the_requested_method():
    assets = create_layer(None, f_prox=[0.0, 0.505, 1.0, None, 1.0, None], f_hist=[0.8, 0.8, 0.8, 0.8, None, None])
    inputs = {"INPUT": assets, "WEIGHTS": create_layer(None, factor=["f_prox", "f_hist"], weight=[1.0, 1.0])}
    published = read_numbers(run_algorithm("riskscore", **inputs)["OUTPUT"], "risk")
    standard = read_numbers(run_algorithm("riskscore", **inputs, METHOD="standard")["OUTPUT"], "risk")
    np.testing.assert_allclose(published, [0.4, 0.6525, 0.9, 0.8, 1, np.nan])
    np.testing.assert_allclose(standard, [0.8, 0.9, 1, 0.8, 1, np.nan])


@pytest.mark.parametrize(("method", "expected_ranks"), [("standard", [1, 2, 3]), ("published", [2, 1, 3])])
def test_rankstability_infers_the_method_of_the_layer(method, expected_ranks):
    assets = create_layer([(-120, 38), (-121, 38), (-122, 38)], f_prox=[0.0, 0.6, 0.0], f_hist=[0.9, 0.2, 0.1])
    results = run_algorithm(
        "rankstability", INPUT=run_algorithm("riskscore", INPUT=assets, METHOD=method)["OUTPUT"], SPREAD=1
    )
    for name in ("rank", "rank_given", "rank_best", "rank_worst"):
        assert read_column(results["OUTPUT"], name) == expected_ranks
    assert "do not give" not in results["log"]
