"""Calls to the risk score and to PCA, with the notes and warnings that they add to the run log."""

from ....core.arrays import FloatArray
from ....core.errors import InputError
from ....core.i18n import tr
from ....core.risk.assessment_summary import count_incomplete_rows
from ....core.risk.score import Scores, compute_scores
from ....core.risk.weights import PrincipalComponents, compute_principal_components, select_available_factors
from ...framework.run_context import RunContext


def fit_components(run: RunContext, factors: dict[str, FloatArray]) -> PrincipalComponents:
    """Return the principal components of the ``factors`` that have a value, and warn ``run`` of constant ones."""
    known_factors = select_available_factors(factors)
    if not known_factors:
        raise InputError(tr("None of the factors has a value. Run a factor step first, or choose the fields."))
    pca = compute_principal_components(known_factors)
    for name in pca.constant_factors:
        run.log.add_warning(tr("{name} is the same for every asset, so PCA gives it no weight.", name=name))
    return pca


def score_assets(run: RunContext, factors: dict[str, FloatArray], weights: dict[str, float], method: str) -> Scores:
    """Return the risk scores, and log the effective weights to ``run``.

    :param factors: values from 0 to 1 by name, each of shape (asset_count,); NaN if unknown.
    :param weights: the relative weight of each factor, by name.
    :param method: "standard" or "published".
    """
    scores = compute_scores(factors, weights, method)
    weights_text = ", ".join(f"{name} {weight:.4f}" for name, weight in scores.weights.items())
    run.log.add_note(tr("Weights: {used}.", used=weights_text))
    absent_names = [name for name, weight in weights.items() if weight > 0 and name not in scores.weights]
    if absent_names:
        run.log.add_note(tr("Not supplied, and left out: {absent}.", absent=", ".join(absent_names)))
    if incomplete_count := count_incomplete_rows(scores):
        run.log.add_note(
            tr(
                "{partial:,} assets lack a factor, named in 'missing', and are scored on the others.",
                partial=incomplete_count,
            )
        )
    return scores
