"""Ignitions per km of overhead line per year, estimated from a utility's record in three steps.

1. A Poisson regression on the covariates, with km years as the exposure.
2. A neighborhood adjustment: the kernel-weighted ratio of observed to expected ignitions on the other lines.
3. Gamma-Poisson shrinkage of the line's own record toward that (Clayton and Kaldor 1987, Biometrics 43, 671-681).

Ignitions are counted by group: the assets that the record cannot tell apart, such as the spans of one circuit.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import FloatArray, IntArray
from ..geo.density import compute_kernel_density
from ..geo.geodesy import to_lonlat, to_xyz_km
from ..progress import SILENT, Progress
from .poisson import PoissonModel, fit_poisson

DEFAULT_RATE = 0.0035  # per km per year: PG&E's reportable distribution ignitions of 2015 to 2020
NEIGHBORHOOD_KM = 20.0
_NEIGHBORHOOD_PRIOR_COUNT = 10.0
_GAMMA_SHAPE = 4.0
_RIDGE = 10.0  # a prior standard deviation of 0.3 for the slope of a standardized feature
_CELLS_PER_DEGREE = 100  # locations are merged into cells that are small relative to NEIGHBORHOOD_KM


@dataclass(frozen=True)
class OverheadLines:
    """Assets with overhead line, one row for each."""

    length_km: FloatArray  # positive
    lonlat: FloatArray  # (n, 2) degrees; NaN if unknown
    group: IntArray  # numbered from 0, without gaps

    @cached_property
    def group_km(self) -> FloatArray:
        """The length of each group."""
        return np.bincount(self.group, self.length_km)

    def compute_group_means(self, values: FloatArray) -> FloatArray:
        """Return each group's mean of ``values``, of shape (n, columns), weighted by length."""
        means = np.empty((len(self.group_km), values.shape[1]))
        for index, column in enumerate(values.T):
            means[:, index] = np.bincount(self.group, column * self.length_km) / self.group_km
        return means

    @cached_property
    def group_lonlat(self) -> FloatArray:
        """The centroid of each group in degrees, shape (groups, 2); NaN if no member has a location."""
        if len(self.group_km) == len(self.group):
            lonlat = np.empty(self.lonlat.shape)
            lonlat[self.group] = self.lonlat
            return lonlat
        xyz_km = self.compute_group_means(np.nan_to_num(to_xyz_km(self.lonlat)))
        xyz_km[~xyz_km.any(axis=1)] = np.nan
        return to_lonlat(xyz_km)

    @cached_property
    def _cells(self) -> tuple[IntArray, IntArray, FloatArray]:
        """The groups that have a location, the cell of each, and the location of each cell."""
        groups = np.flatnonzero(~np.isnan(self.group_lonlat[:, 0]))
        indices = np.round(self.group_lonlat[groups] * _CELLS_PER_DEGREE).astype(np.int64)
        keys, cell = np.unique(indices[:, 0] * 360 * _CELLS_PER_DEGREE + indices[:, 1], return_inverse=True)
        cell_lonlat = np.empty((len(keys), 2))
        cell_lonlat[cell] = indices / _CELLS_PER_DEGREE
        return groups, cell, cell_lonlat

    def sum_neighbors(self, values: FloatArray, progress: Progress = SILENT) -> FloatArray:
        """Return for each group the sum of the other groups' ``values``, weighted by a Gaussian with a peak of 1."""
        groups, cell, cell_lonlat = self._cells
        sums = np.zeros(len(values))
        if len(groups):
            cell_sums = np.bincount(cell, values[groups])
            density = compute_kernel_density(cell_lonlat, cell_sums, cell_lonlat, NEIGHBORHOOD_KM, progress)
            sums[groups] = np.maximum(2 * np.pi * NEIGHBORHOOD_KM**2 * density[cell] - values[groups], 0)
        return sums


class RateFit(NamedTuple):
    """Fitted ignition rates."""

    rate: FloatArray  # per km per year, by asset
    regression: PoissonModel


def fit_ignition_rates(
    lines: OverheadLines, features: FloatArray, ignition_group: IntArray, year_count: float, progress: Progress = SILENT
) -> RateFit:
    """Return the ignition rates of ``lines``. Over ``year_count`` years, they sum to the count of ignitions.

    :param features: standardized covariates, shape (assets, features); there may be no column.
    :param ignition_group: the group of each ignition of those years; at least one.
    """
    progress = progress.create_silent()
    counts = np.bincount(ignition_group, minlength=len(lines.group_km)).astype(float)
    regression = fit_poisson(lines.compute_group_means(features), counts, lines.group_km * year_count, _RIDGE, progress)
    asset_expected = regression.predict_rate(features) * lines.length_km
    asset_expected *= counts.sum() / asset_expected.sum()  # a group's mean rate exceeds the rate of its mean features
    expected = np.bincount(lines.group, asset_expected)

    nearby_count = lines.sum_neighbors(counts, progress) + _NEIGHBORHOOD_PRIOR_COUNT
    nearby_expected = lines.sum_neighbors(expected, progress) + _NEIGHBORHOOD_PRIOR_COUNT
    neighborhood_factor = nearby_count / nearby_expected
    own_factor = (counts + _GAMMA_SHAPE) / (expected * neighborhood_factor + _GAMMA_SHAPE)

    asset_expected *= (neighborhood_factor * own_factor)[lines.group]
    asset_expected *= counts.sum() / asset_expected.sum()
    return RateFit(asset_expected / (lines.length_km * year_count), regression)


def compute_cause_fractions(
    lines: OverheadLines, features: FloatArray, ignition_group: IntArray, cause: IntArray, progress: Progress = SILENT
) -> FloatArray:
    """Return each cause's fraction of the rate of each of ``lines``, shape (causes, assets), from one fit per cause.

    :param features: as for ``fit_ignition_rates``.
    :param ignition_group: the group of each ignition.
    :param cause: the cause of each ignition, numbered from 0 without gaps.
    """
    rates = np.array(
        [
            fit_ignition_rates(lines, features, ignition_group[cause == index], 1.0, progress).rate
            for index in progress.iter_items(range(cause.max() + 1))
        ]
    )
    return rates / rates.sum(axis=0)
