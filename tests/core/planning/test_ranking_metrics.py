import numpy as np
import pytest
import shapely
from sklearn.metrics import roc_auc_score

from wildfire_grid_risk.core.geo.geometry import Shapes
from wildfire_grid_risk.core.geo.nearest import find_nearest
from wildfire_grid_risk.core.planning import ranking_metrics
from wildfire_grid_risk.core.planning.exposure import compute_exposure


def create_study(seed=0, west=-122):
    rng = np.random.default_rng(seed)
    assets, fires = (Shapes(rng.random((count, 2)) * 3 + [west, 38]) for count in (3000, 40))
    return rng, assets, fires, compute_exposure(assets, rng.uniform(0.1, 5, 3000), fires, 10)


def evaluate_score(score, fire_exposure, draw_count=10):
    return ranking_metrics.evaluate_scores([score], fire_exposure, fire_exposure.assign_blocks(50), draw_count, 1)[0]


@pytest.mark.parametrize("decimals", [0, 1, 12])
def test_auc_equals_scikit_learn_with_weights_and_ties(decimals):
    rng, _, _, fire_exposure = create_study()
    score = rng.normal(fire_exposure.is_exposed).round(decimals)
    expected = roc_auc_score(fire_exposure.is_exposed, score, sample_weight=fire_exposure.weight)
    assert evaluate_score(score, fire_exposure).auc.value == pytest.approx(expected, abs=1e-12)


def test_constant_score_has_chance_metrics_in_any_row_order():
    fire_exposure = create_study()[-1]
    metrics = evaluate_score(np.ones(3000), fire_exposure[np.argsort(~fire_exposure.is_exposed)])
    assert (metrics.auc.value, metrics.top_capture.value) == pytest.approx((0.5, 0.2))


def test_bootstrap_auc_equals_scikit_learn_on_resampled_blocks():
    rng, _, _, fire_exposure = create_study()
    score = rng.normal(fire_exposure.is_exposed)
    block = fire_exposure.assign_blocks(50)
    count = block.max() + 1
    multiplicity = np.random.default_rng(1).multinomial(count, [1 / count] * count, 10)
    expected = [
        roc_auc_score(fire_exposure.is_exposed, score, sample_weight=fire_exposure.weight * counts[block])
        for counts in multiplicity
    ]
    assert evaluate_score(score, fire_exposure).auc_draws == pytest.approx(expected, abs=1e-3)


def test_intervals_cover_chance_for_an_uninformative_smooth_score():
    is_covered = []
    for seed in range(60):
        rng, assets, _, fire_exposure = create_study(seed)
        score = np.sin(assets.lonlat @ rng.normal(0, 4, 2) + rng.uniform(0, 7))
        auc = evaluate_score(score, fire_exposure, 300).auc
        is_covered.append(auc.low < 0.5 < auc.high)
    assert np.mean(is_covered) >= 0.85


def test_fire_influence_equals_recomputing_without_the_fire():
    rng, assets, fires, fire_exposure = create_study()
    score = rng.normal(fire_exposure.is_exposed).round(1)
    auc_without = ranking_metrics.compute_fire_influence(score, fire_exposure, len(fires)).auc_without
    for fire in range(0, len(fires), 4):
        reduced_exposure = compute_exposure(assets, fire_exposure.weight, fires[np.arange(len(fires)) != fire], 10)
        assert auc_without[fire] == pytest.approx(
            roc_auc_score(reduced_exposure.is_exposed, score, sample_weight=fire_exposure.weight)
        )


@pytest.mark.parametrize(("west", "radius_km"), [(-122, 0), (-122, 10), (178.5, 10)])
def test_exposure_agrees_with_geodesic_distance_to_points_and_perimeters(west, radius_km):
    _, assets, fires, _ = create_study(west=west)
    mixed = Shapes(np.where(np.arange(40) % 2, shapely.buffer(fires.geometry, 0.07), fires.geometry))
    expected = find_nearest(assets, mixed).distance_km <= radius_km
    assert expected.any()
    assert compute_exposure(assets, np.ones(3000), mixed, radius_km).is_exposed.tolist() == expected.tolist()
