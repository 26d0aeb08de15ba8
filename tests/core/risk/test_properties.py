"""Seeded properties of the whole score."""

import numpy as np
import pytest
import shapely
from scipy.stats import spearmanr

from wildfire_grid_risk.core.geo.geometry import Shapes
from wildfire_grid_risk.core.geo.nearest import find_nearest
from wildfire_grid_risk.core.risk.history import compute_history_factor, compute_size_weight
from wildfire_grid_risk.core.risk.proximity import compute_proximity_factor
from wildfire_grid_risk.core.risk.score import compute_rank_agreement, compute_scores
from wildfire_grid_risk.core.risk.vegetation import (
    DEFAULT_CLASSES,
    classify_ndvi,
    compute_fuel_hazard,
    get_fuel_by_class,
)
from wildfire_grid_risk.core.risk.voltage import compute_voltage_factor
from wildfire_grid_risk.core.risk.weights import PUBLISHED_WEIGHTS, compute_principal_components

pytestmark = pytest.mark.parametrize("seed", range(8))


def create_inputs(seed):
    random = np.random.default_rng(seed)
    center = random.uniform([-170, -60], [170, 60])
    start = center + random.normal(0, 0.5, (60, 2))
    lines = shapely.linestrings(start[:, None] + random.normal(0, 0.05, (60, 3, 2)))
    return {
        "assets": np.choose(random.integers(0, 3, 60), [shapely.points(start), lines, shapely.buffer(lines, 0.01)]),
        "ndvi": np.where(random.random(60) < 0.1, np.nan, random.uniform(-1, 1, 60)),
        "voltage": random.normal(1, 0.05, 60),
        "past_fires": center + random.normal(0, 0.5, (300, 2)),
        "acres": random.lognormal(5, 2, 300),
        "active_fires": center + random.normal(0, 0.5, (10, 2)),
    }


def compute_factors(assets, ndvi, voltage, past_fires, acres, active_fires):
    return {
        "f_prox": compute_proximity_factor(find_nearest(Shapes(assets), Shapes(active_fires)).distance_km, 10),
        "f_hist": compute_history_factor(Shapes(assets), Shapes(past_fires), compute_size_weight(acres), 10).factor,
        "f_veg": compute_fuel_hazard(get_fuel_by_class(DEFAULT_CLASSES)[classify_ndvi(ndvi, DEFAULT_CLASSES)]),
        "f_volt": compute_voltage_factor(voltage, 0.95, 1.05),
    }


def compute_risk(inputs):
    return compute_scores(compute_factors(**inputs), PUBLISHED_WEIGHTS).risk


def test_factors_and_risk_stay_within_0_and_1(seed):
    for values in (*compute_factors(**create_inputs(seed)).values(), compute_risk(create_inputs(seed))):
        assert 0 <= np.nanmin(values) < np.nanmax(values) <= 1


def test_row_order_does_not_change_a_score(seed):
    reversed_inputs = {name: values[::-1] for name, values in create_inputs(seed).items()}
    np.testing.assert_allclose(compute_risk(reversed_inputs)[::-1], compute_risk(create_inputs(seed)), atol=2e-9)


def test_other_assets_do_not_change_a_score(seed):
    inputs = create_inputs(seed)
    subset = inputs | {name: inputs[name][:5] for name in ("assets", "ndvi", "voltage")}
    np.testing.assert_allclose(compute_risk(subset), compute_risk(inputs)[:5], atol=2e-9)


def test_a_nearer_fire_never_lowers_risk(seed):
    inputs = create_inputs(seed)
    centroids = shapely.get_coordinates(shapely.centroid(inputs["assets"][:10]))
    change = compute_risk(inputs | {"active_fires": np.vstack([inputs["active_fires"], centroids])}) - compute_risk(
        inputs
    )
    assert change.min() >= 0 and change.max() > 0


def test_agreement_is_spearmans_correlation(seed):
    first, second = np.random.default_rng(seed).integers(0, 20, (2, 100)).astype(float)
    assert compute_rank_agreement(first, first + second)[0] == pytest.approx(spearmanr(first, first + second)[0])


@pytest.mark.parametrize("missing_count", [0, 5])
def test_components_are_scikit_learns_on_the_complete_rows(seed, missing_count):
    decomposition = pytest.importorskip("sklearn.decomposition")
    table = np.random.default_rng(seed).random((50, 3)).cumsum(axis=1) / 3
    table[:missing_count, 1] = np.nan
    actual = compute_principal_components(dict(zip("abc", table.T, strict=True)))
    expected = decomposition.PCA()
    assert np.abs(actual.scores[missing_count:]) == pytest.approx(np.abs(expected.fit_transform(table[missing_count:])))
    assert actual.eigenvalues == pytest.approx(expected.explained_variance_)
    assert np.isnan(actual.scores[:missing_count]).all()
