import numpy as np
import pytest

from wildfire_grid_risk.core.planning.stability import compute_rank_ranges, sample_weights
from wildfire_grid_risk.core.risk.score import compute_scores


@pytest.mark.parametrize("draw_count", [20, 137])
def test_rank_ranges_equal_scoring_every_draw(draw_count):
    factors = np.random.default_rng(0).random((200, 3))
    factors[::7, 1] = np.nan
    weights = sample_weights(np.array([0.5, 0.3, 0.2]), 3, draw_count, 1)
    factors_by_name = dict(zip("abc", factors.T, strict=True))
    ranks = np.sort(
        [compute_scores(factors_by_name, dict(zip("abc", draw, strict=True))).rank for draw in weights], axis=0
    )
    actual = compute_rank_ranges(factors, np.ones(200), weights)
    assert np.array_equal(actual.best_rank, ranks[draw_count // 20])
    assert np.array_equal(actual.worst_rank, ranks[-1 - draw_count // 20])
    assert actual.top_probability == pytest.approx((ranks <= 40).mean(axis=0))
