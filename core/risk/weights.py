"""The factors' weights: the paper's, or from principal components."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray
from ..errors import InputError
from ..i18n import tr

PROXIMITY = "f_prox"
HISTORY = "f_hist"
VEGETATION = "f_veg"
VOLTAGE = "f_volt"
FACTOR_NAMES = (PROXIMITY, HISTORY, VEGETATION, VOLTAGE)
PUBLISHED_WEIGHTS = {PROXIMITY: 0.4497, HISTORY: 0.2986, VEGETATION: 0.1984, VOLTAGE: 0.0533}  # Table 1
LIKELIHOOD = "f_like"
# The burn likelihood is the whole base risk, and an asset inside an active fire has a risk of 1.
LIKELIHOOD_WEIGHTS = {PROXIMITY: 0.5, LIKELIHOOD: 0.5}


@dataclass(frozen=True)
class PrincipalComponents:
    """The principal components of some factors."""

    factors: list[str]  # their names
    eigenvalues: FloatArray  # descending
    loadings: FloatArray  # factor by component; unit columns
    scores: FloatArray  # row by component; NaN where a factor is unknown
    constant_factors: list[str]  # the names of the factors without variance

    @property
    def variance_fractions(self) -> FloatArray:
        """The fraction of the variance that each component explains."""
        return self.eigenvalues / self.eigenvalues.sum()

    @property
    def weights(self) -> dict[str, float]:
        """The weight of each factor j: w_j ∝ Σ_k p_k |v_jk|, for variance fractions p and loadings v.

        The paper assigns each component's variance to one factor, which is undefined because components mix factors.
        """
        weight = np.abs(self.loadings) @ self.variance_fractions * ~np.isin(self.factors, self.constant_factors)
        return dict(zip(self.factors, (weight / weight.sum()).tolist(), strict=True))


def select_available_factors(factors: Mapping[str, FloatArray]) -> dict[str, FloatArray]:
    """Return those of ``factors`` that have at least one value other than NaN."""
    return {name: values for name, values in factors.items() if not np.isnan(values).all()}


def compute_principal_components(factors: Mapping[str, FloatArray]) -> PrincipalComponents:
    """Return the principal components of the covariance of ``factors``, over the rows where none is NaN.

    >>> compute_principal_components({"a": np.array([0.0, 0.6]), "b": np.array([0.0, 0.2])}).weights["a"] > 0.74
    True
    """
    table = np.array(list(factors.values()), float)  # factor by row, so that every sum reads contiguous memory
    complete = table[:, ~np.isnan(table).any(axis=0)] if np.isnan(table.sum()) else table
    complete_count = complete.shape[1]
    if complete_count < 2:
        raise InputError(
            tr(
                "PCA needs at least two rows in which all of {factors} are known, and there are {count}. Use the "
                "published weights, or leave a factor out.",
                factors=", ".join(factors),
                count=complete_count,
            )
        )
    is_constant = np.ptp(complete, axis=1) < 1e-12
    if is_constant.all():
        raise InputError(
            tr("PCA needs a factor that differs between assets, and none does. Use the published weights.")
        )
    mean = complete.mean(axis=1, keepdims=True)
    table -= mean
    centered = table if complete is table else complete - mean
    eigenvalues, eigenvectors = np.linalg.eigh(centered @ centered.T / (complete_count - 1))
    eigenvectors = eigenvectors[:, ::-1]
    # An eigenvector's sign is arbitrary, so make its largest loading positive.
    largest_loadings = eigenvectors[np.abs(eigenvectors).argmax(axis=0), np.arange(len(factors))]
    eigenvectors *= np.sign(largest_loadings)
    return PrincipalComponents(
        factors=list(factors),
        eigenvalues=np.maximum(eigenvalues[::-1], 0),
        loadings=eigenvectors,
        scores=(eigenvectors.T @ table).T,
        constant_factors=[name for name, constant in zip(factors, is_constant, strict=True) if constant],
    )
