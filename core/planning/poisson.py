"""Poisson regression with a log link, an exposure and a ridge penalty, fitted by Newton's method."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray
from ..errors import InputError
from ..i18n import tr
from ..progress import SILENT, Progress

_MAX_ITERATIONS = 100
_MAX_STEP_HALVINGS = 50
_RELATIVE_TOLERANCE = 1e-12  # of the decrease of the loss that a Newton step predicts


@dataclass(frozen=True)
class PoissonModel:
    """The model ``rate = exp(intercept + features @ slopes)``, in events per unit of exposure."""

    intercept: float
    slopes: FloatArray
    slope_errors: FloatArray  # standard errors, from the Hessian of the penalized loss

    def predict_rate(self, features: FloatArray) -> FloatArray:
        """Return the events per unit of exposure for ``features``, of shape (rows, slopes)."""
        return np.exp(self.intercept + features @ self.slopes)


def fit_poisson(
    features: FloatArray,
    counts: FloatArray,
    exposure: FloatArray | None = None,
    ridge: float = 1.0,
    progress: Progress = SILENT,
) -> PoissonModel:
    """Return the model that minimizes the negative log-likelihood plus ``ridge / 2 * sum(slopes ** 2)``.

    :param features: finite values of shape (rows, slopes); there may be no column. They are not standardized here.
    :param counts: the events of each row.
    :param exposure: the positive exposure of each row, such as km years; None for 1.
    :param ridge: the penalty on the slopes. The intercept has none, so the fitted total equals that of ``counts``.
    :raises InputError: if every count is 0.
    """
    if not counts.any():
        raise InputError(tr("A rate cannot be fitted: the count of events is 0 in every row."))
    exposure = np.ones(len(counts)) if exposure is None else exposure
    feature_means = features.mean(axis=0)
    design = np.column_stack([np.ones(len(counts)), features - feature_means])  # centering conditions the Hessian
    penalty = np.r_[0.0, np.full(features.shape[1], ridge)]
    observed_moments = counts @ design

    def evaluate_loss(coefficients: FloatArray) -> tuple[float, FloatArray]:
        with np.errstate(over="ignore"):  # an infinite loss halves the step
            expected = exposure * np.exp(design @ coefficients)
        return expected.sum() - observed_moments @ coefficients + penalty @ coefficients**2 / 2, expected

    coefficients = np.r_[np.log(counts.sum() / exposure.sum()), np.zeros(features.shape[1])]
    loss, expected = evaluate_loss(coefficients)
    for _ in range(_MAX_ITERATIONS):
        progress.raise_if_cancelled()
        gradient = expected @ design - observed_moments + penalty * coefficients
        covariance = np.linalg.pinv((design.T * expected) @ design + np.diag(penalty), hermitian=True)
        step = covariance @ gradient
        if gradient @ step < _RELATIVE_TOLERANCE * (abs(loss) + counts.sum()):
            coefficients = coefficients - step
            break
        previous_loss = loss
        for _ in range(_MAX_STEP_HALVINGS):
            loss, expected = evaluate_loss(coefficients - step)
            if loss <= previous_loss:
                break
            step = step / 2
        coefficients = coefficients - step
    slopes = coefficients[1:]
    return PoissonModel(float(coefficients[0] - feature_means @ slopes), slopes, np.sqrt(np.diag(covariance)[1:]))
