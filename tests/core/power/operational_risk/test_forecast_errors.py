import numpy as np
import pytest

from wildfire_grid_risk.core.power.operational_risk.forecast_errors import ErrorModel

NO_OBSERVATIONS = np.full(3, np.nan)
ASSUMED_MODEL = ErrorModel.from_deviations(np.array([0, 0, 1]), np.array([0.02, 0.02, 0.1]), 0.6)


def test_assumed_errors_have_the_given_deviation_and_correlations():
    errors = ASSUMED_MODEL.sample_errors(20_000, 37, 1, NO_OBSERVATIONS, NO_OBSERVATIONS)
    assert errors[:, -1].std(axis=0) == pytest.approx([0.02, 0.02, 0.1], rel=0.03)
    assert np.corrcoef(errors[:, -1].T)[0, 1:] == pytest.approx([0.6, 0], abs=0.03)
    assert np.corrcoef(errors[:, 0, 0], errors[:, 36, 0])[0, 1] == pytest.approx(np.exp(-1), abs=0.03)


def test_a_fit_recovers_skew_bias_correlation_and_autocorrelation():
    from scipy.signal import lfilter

    innovations = np.random.default_rng(2).multivariate_normal([0, 0], [[1, -0.7], [-0.7, 1]], 20_000)
    scores = lfilter([0.6], [1, -0.8], innovations, axis=0)  # hourly, with unit variance
    past_errors = np.column_stack(
        [0.01 + 0.05 * scores[:, 0], 0.1 * np.exp(scores[:, 1]), np.full(len(scores), np.nan)]
    )
    model = ASSUMED_MODEL.fit_history(3600.0 * np.arange(len(past_errors)), past_errors)
    errors = model.sample_errors(20_000, 13, 1, NO_OBSERVATIONS, NO_OBSERVATIONS)
    assert model.is_fitted.tolist() == [True, True, False]
    assert np.quantile(errors[:, -1, 1], [0.1, 0.5, 0.9]) == pytest.approx([0.0278, 0.1, 0.360], rel=0.08)
    assert [errors[:, -1, 0].mean(), errors[:, -1, 2].std()] == pytest.approx([0.01, 0.1], abs=0.003)
    assert np.corrcoef(errors[:, -1, 0], np.log(errors[:, -1, 1]))[0, 1] == pytest.approx(-0.7, abs=0.03)
    assert np.corrcoef(errors[:, 0, 0], errors[:, 12, 0])[0, 1] == pytest.approx(0.8, abs=0.02)


def test_paths_are_conditioned_on_a_recent_error_but_not_an_old_one():
    first_step_errors = ASSUMED_MODEL.sample_errors(
        5000, 1, 1, np.array([0.04, 0.04, np.nan]), np.array([0, 1e6, np.nan])
    )[:, 0]
    assert first_step_errors.mean(axis=0) == pytest.approx([0.04, 0, 0], abs=0.004)
    assert first_step_errors.std(axis=0) == pytest.approx([0, 0.02, 0.1], abs=0.003)
