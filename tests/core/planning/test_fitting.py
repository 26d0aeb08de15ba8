from dataclasses import replace

import numpy as np
import pytest

from wildfire_grid_risk.core.geo.geometry import Shapes
from wildfire_grid_risk.core.geo.nearest import find_nearest
from wildfire_grid_risk.core.planning import fitting
from wildfire_grid_risk.core.planning.exposure import compute_exposure


def simulate_logistic_outcomes(coefficients):
    rng = np.random.default_rng(0)
    assets = Shapes(rng.random((20_000, 2)) * 3 + [-122, 38])
    factors = rng.random((20_000, len(coefficients)))
    is_exposed = rng.random(20_000) < 1 / (1 + np.exp(3 - factors @ coefficients))
    return factors, replace(compute_exposure(assets, np.ones(20_000), assets[:1], 1), is_exposed=is_exposed)


def test_fitting_recovers_true_weights_and_drops_a_negative_factor():
    assert fitting.fit_weights(*simulate_logistic_outcomes([3, 1, -2])) == pytest.approx([0.75, 0.25, 0], abs=0.03)


def test_held_out_scores_are_independent_of_outcomes_in_and_near_the_fold():
    factors, fire_exposure = simulate_logistic_outcomes([3, 1])
    fold = fitting.assign_spatial_folds(fire_exposure, fire_exposure.assign_blocks(50), 1)
    is_near = find_nearest(Shapes(fire_exposure.lonlat), Shapes(fire_exposure.lonlat[fold == 0])).distance_km < 4.99
    modified_exposure = replace(
        fire_exposure, is_exposed=np.where(is_near, factors[:, 1] > 0.8, fire_exposure.is_exposed)
    )
    before, after = (
        fitting.cross_validate(factors, case, fold, 5).held_out_score for case in (fire_exposure, modified_exposure)
    )
    assert np.array_equal(before[fold == 0], after[fold == 0])
    assert not np.allclose(before[fold == 1], after[fold == 1])
