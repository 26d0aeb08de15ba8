import numpy as np
import pytest
from scipy import stats

from wildfire_grid_risk.core.power.operational_risk import mlp


@pytest.mark.parametrize("overestimate_weight", [1, 4])
def test_the_hazard_aware_loss_learns_the_matching_quantile(overestimate_weight):
    rng = np.random.default_rng(1)
    inputs = rng.uniform(-1, 1, (5000, 1))
    targets = np.abs(inputs) + rng.normal(0, 0.2, inputs.shape)
    predicted = mlp.predict_targets(
        mlp.train_weights(inputs, targets, np.full(inputs.shape, overestimate_weight), 1), inputs
    )
    assert np.abs(predicted - np.abs(inputs) - stats.norm(0, 0.2).ppf(1 / (1 + overestimate_weight))).mean() < 0.02
