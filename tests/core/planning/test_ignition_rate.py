import numpy as np
import pytest
import shapely
from sklearn.metrics import roc_auc_score

from wildfire_grid_risk.core.geo.bounding_boxes import select_boxes_near
from wildfire_grid_risk.core.geo.geodesy import to_xyz_km
from wildfire_grid_risk.core.geo.geometry import Shapes
from wildfire_grid_risk.core.geo.nearest import find_nearest
from wildfire_grid_risk.core.planning.covariates import encode_numbers
from wildfire_grid_risk.core.planning.ignition_rate import OverheadLines, fit_ignition_rates
from wildfire_grid_risk.core.planning.rate_metrics import evaluate_rates


def test_rates_equal_the_pairwise_formulas():
    rng = np.random.default_rng(1)
    lonlat = rng.uniform([-122, 38], [-120, 40], (300, 2))
    length_km = rng.uniform(1, 50, 300)
    counts = rng.poisson(0.05 * length_km * (lonlat[:, 0] + 122))
    xyz_km = to_xyz_km(lonlat)
    kernel = np.exp(-((xyz_km[:, None] - xyz_km) ** 2).sum(axis=2) / (2 * 20**2)) - np.eye(300)
    expected = length_km * counts.sum() / length_km.sum()
    expected *= (kernel @ counts + 10) / (kernel @ expected + 10)
    expected *= (counts + 4) / (expected + 4)
    expected *= counts.sum() / expected.sum()

    lines = OverheadLines(length_km, lonlat, np.arange(300))
    fit = fit_ignition_rates(lines, np.empty((300, 0)), np.repeat(np.arange(300), counts), 5)

    np.testing.assert_allclose(fit.rate, expected / length_km / 5, rtol=0.02)


def test_a_covariate_effect_is_recovered_from_counts_by_group():
    rng = np.random.default_rng(2)
    group = np.repeat(np.arange(400), 5)
    feature = rng.normal(size=400)[group] + rng.normal(0, 0.2, 2000)
    counts = rng.poisson(np.exp(0.5 * feature))
    lines = OverheadLines(np.ones(2000), np.full((2000, 2), np.nan), group)
    fit = fit_ignition_rates(lines, feature[:, None], np.repeat(group, counts), 1)
    assert fit.regression.slopes[0] == pytest.approx(0.5, abs=0.05)
    assert fit.rate.sum() == pytest.approx(counts.sum())


def test_the_unit_of_a_skewed_covariate_has_no_effect():
    values = np.random.default_rng(3).lognormal(size=200)
    (meters,) = encode_numbers("height", values)
    (feet,) = encode_numbers("height", values / 0.3048)
    assert meters.is_logarithmic
    np.testing.assert_allclose(meters.values, feet.values, atol=1e-12)


def test_the_auc_per_km_equals_scikit_learn():
    rng = np.random.default_rng(4)
    score = rng.integers(0, 9, 200).astype(float)
    length_km = rng.uniform(1, 9, 200)
    counts = rng.poisson(0.05 * score * length_km).astype(float)
    metrics, constant = evaluate_rates([score, np.ones(200)], counts, length_km, np.arange(200) % 20, 100, 1)
    expected = roc_auc_score(np.repeat([1, 0], 200), np.tile(score, 2), sample_weight=np.r_[counts, length_km])
    assert metrics.auc.value == pytest.approx(expected)
    assert constant.auc == pytest.approx((0.5, 0.5, 0.5))
    assert constant.top_capture.value == pytest.approx(0.2)


def test_the_box_filter_retains_every_near_line():
    rng = np.random.default_rng(5)
    steps = rng.normal(size=(2000, 2, 2)) * rng.lognormal(-6, 1, (2000, 1, 1))
    lines = Shapes(shapely.linestrings(rng.uniform([10, 60], [11, 61], (2000, 1, 2)) + steps))
    points = rng.uniform([10, 60], [11, 61], (100, 2))
    is_near = find_nearest(lines, Shapes(points)).distance_km <= 1
    is_selected = select_boxes_near(lines, points, 1)
    assert is_near.any() and is_selected[is_near].all()
    assert is_selected.mean() < 0.3
