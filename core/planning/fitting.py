"""Factor weights fitted to later fires, with spatial block cross-validation."""

from dataclasses import dataclass

import numpy as np
import scipy

from ..arrays import FloatArray, IntArray
from ..dependencies import require_module
from ..errors import InputError
from ..geo.geodesy import to_xyz_km
from ..i18n import tr
from ..parallel.thread_pool import THREAD_COUNT
from ..progress import SILENT, Progress
from .exposure import Exposure
from .ranking_metrics import compute_percentile_ranks

FOLD_COUNT = 5
PURPOSE = tr("Fitting weights")  # names the task in the error for a missing library
_L2_PENALTY = 1e-4  # relative to the mean loss; it bounds the coefficients when a factor separates the classes


@dataclass(frozen=True)
class CrossValidation:
    """The result of ``cross_validate``."""

    held_out_score: FloatArray  # each sample's percentile rank under the weights fitted without its fold
    weights: FloatArray  # shape (folds, factors)


def fit_weights(factors: FloatArray, exposure: Exposure) -> FloatArray:
    """Return the coefficients of a logistic regression of ``exposure`` on ``factors``, normalized to sum to 1.

    A risk score allows no negative weight, so the factor with the smallest coefficient is dropped until all are
    positive. All weights are 0 if no factor remains.

    :param factors: shape (assets, factors).
    """
    linear_model = require_module("sklearn.linear_model", PURPOSE)
    # Each asset gives up to two observations: its exposed part and its unexposed part.
    part_weight = np.concatenate([exposure.exposed_weight, exposure.unexposed_weight])
    parts = np.flatnonzero(part_weight)
    features = factors[parts % len(factors)]
    is_exposed = parts < len(factors)
    # Balanced classes make the penalty independent of the frequency of fires.
    class_weight = np.where(is_exposed, exposure.exposed_weight.sum(), exposure.unexposed_weight.sum())
    sample_weight = part_weight[parts] / class_weight / 2

    active_factors = np.flatnonzero(np.ptp(features, axis=0) > 0)
    weights = np.zeros(factors.shape[1])
    while len(active_factors):
        model = linear_model.LogisticRegression(solver="newton-cholesky", tol=1e-8)
        # Scaling the sample weights sets the penalty in every scikit-learn version, whose parameter for it varies.
        coefficients = model.fit(features[:, active_factors], is_exposed, sample_weight / _L2_PENALTY).coef_[0]
        if coefficients.min() > 0:
            weights[active_factors] = coefficients / coefficients.sum()
            break
        active_factors = np.delete(active_factors, coefficients.argmin())
    return weights


def assign_spatial_folds(exposure: Exposure, block: IntArray, seed: int) -> IntArray:
    """Return the fold of each sample of ``exposure``, given its ``block`` and a random ``seed``.

    Whole blocks are shuffled and assigned round-robin, exposed blocks first, so that every fold has positives.
    """
    has_fire = np.bincount(block, exposure.is_exposed) > 0
    if has_fire.sum() < FOLD_COUNT:
        raise InputError(
            tr(
                "Fires reach the assets in only {count} blocks of the map, and cross-validation needs {folds}. Give "
                "more years of fires or a larger area, or use a smaller BLOCK_KM.",
                count=has_fire.sum(),
                folds=FOLD_COUNT,
            )
        )
    random_keys = np.random.default_rng(seed).random(len(has_fire))
    order = np.lexsort((random_keys, ~has_fire))
    fold_by_block = np.argsort(order) % FOLD_COUNT
    return fold_by_block[block]


def cross_validate(
    factors: FloatArray, exposure: Exposure, fold: IntArray, buffer_km: float, progress: Progress = SILENT
) -> CrossValidation:
    """Return the weights fitted without each fold, and the scores that they give to that fold.

    :param factors: shape (assets, factors).
    :param fold: the fold of each sample of ``exposure``.
    :param buffer_km: samples this near to a fold are excluded from its training, as the same fires expose them.
    """
    xyz_km = to_xyz_km(exposure.lonlat)
    score = np.empty(len(fold))
    weights = np.empty((FOLD_COUNT, factors.shape[1]))
    for fold_index in progress.iter_items(range(FOLD_COUNT)):
        is_held_out = fold == fold_index
        tree = scipy.spatial.cKDTree(xyz_km[is_held_out], balanced_tree=False)
        distance_km, _ = tree.query(xyz_km[~is_held_out], distance_upper_bound=buffer_km, workers=THREAD_COUNT)
        is_training = ~is_held_out
        is_training[~is_held_out] = np.isinf(distance_km)
        training = exposure[is_training]
        if not (training.exposed_weight.any() and training.unexposed_weight.any()):
            raise InputError(
                tr(
                    "Away from the held-out blocks there are not both assets that fires reached and assets that they "
                    "did not. Give a larger area, or use a smaller RADIUS_KM or a larger BLOCK_KM."
                )
            )
        progress.raise_if_cancelled()
        weights[fold_index] = fit_weights(factors, training)
        # Percentile ranks make the scores of different folds comparable.
        asset_score = compute_percentile_ranks(factors @ weights[fold_index], exposure.asset_weight)
        score[is_held_out] = asset_score[exposure.row[is_held_out]]
    return CrossValidation(score, weights)
