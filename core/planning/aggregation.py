"""Risk aggregated by circuit or region. No result depends on how finely the lines are segmented."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import (
    FloatArray,
    IntArray,
    ObjectArray,
    compute_group_nanmax,
    compute_group_nanmean,
    count_group_rows,
    divide_or_nan,
)
from ..geo.geometry import Shapes, find_covering_polygon
from ..geo.sampling import sample_shapes
from ..progress import SILENT, Progress
from ..risk.score import compute_ranks
from .asset_risk import AssetRisk

_SAMPLE_SPACING_KM = 0.1
_ASSET_BATCH_SIZE = 5000


@dataclass(frozen=True)
class GroupMembership:
    """The assets, or parts of assets, in each group. An asset occurs at most once in a group.

    The fields have one entry per member. Methods take arrays by asset and return arrays of shape (group_count,).
    """

    row: IntArray  # the member's asset
    group: IntArray
    size: FloatArray  # km, or the fraction of a point or polygon
    group_count: int

    def compute_total(self, values: FloatArray) -> FloatArray:
        """Return the sum of ``values`` times size; NaN for a group whose values are all NaN."""
        return self.compute_mean(values) * self.sum_sizes(~np.isnan(values))

    def sum_sizes(self, is_selected: FloatArray) -> FloatArray:
        """Return the total size of the assets for which ``is_selected`` is true."""
        return np.bincount(self.group, self.size * is_selected[self.row], self.group_count)

    def compute_mean(self, values: FloatArray) -> FloatArray:
        """Return the mean of ``values`` weighted by size, ignoring NaN."""
        return compute_group_nanmean(self.group, values[self.row], self.size, self.group_count)

    def find_main_driver(self, driver: ObjectArray, risk: FloatArray) -> ObjectArray:
        """Return the ``driver`` whose assets have the largest total ``risk``, or None. The driver "" is ignored."""
        main_driver = np.full(self.group_count, None)
        max_total = np.zeros(self.group_count)
        for name in sorted(set(driver.tolist()) - {""}):
            total = self.compute_total(risk * (driver == name))
            main_driver[total > max_total] = name
            max_total = np.fmax(total, max_total)
        return main_driver


class RegionOverlaps(NamedTuple):
    """One entry for each pair of an asset and a region that contains part of it."""

    row: IntArray
    region: IntArray  # -1 for the part outside all regions
    fraction: FloatArray  # of the asset


def compute_region_overlaps(assets: Shapes, regions: Shapes, progress: Progress = SILENT) -> RegionOverlaps:
    """Return the fraction of each of ``assets`` in each of ``regions``, from samples 100 m apart."""
    batches = []
    key_stride = len(regions) + 1
    for rows in progress.iter_chunks(len(assets), _ASSET_BATCH_SIZE):
        samples = sample_shapes(assets[rows], _SAMPLE_SPACING_KM)
        sample_keys = samples.row * key_stride + find_covering_polygon(regions, samples.lonlat) + 1
        keys, key_index = np.unique(sample_keys, return_inverse=True)
        fraction = np.bincount(key_index, samples.fraction)
        batches.append(RegionOverlaps(rows.start + keys // key_stride, keys % key_stride - 1, fraction))
    return RegionOverlaps(*(np.concatenate(arrays) for arrays in zip(*batches, strict=True)))


@dataclass(frozen=True)
class RiskSummary:
    """The risk of each group, in order of rank. Rank and risk are NaN for a group without a scored asset."""

    group: IntArray  # the group's index in the input
    rank: FloatArray  # 1 is the highest risk
    asset_count: IntArray
    size: FloatArray  # km, or number of assets
    unscored_size: FloatArray
    mean_likelihood: FloatArray
    max_likelihood: FloatArray
    consequence: FloatArray  # mean weighted by likelihood and size; NaN if none was given
    total_risk: FloatArray
    mean_risk: FloatArray  # per unit of scored size
    driver: ObjectArray
    overall_risk: float  # the sum over all groups

    @property
    def risk_fraction(self) -> FloatArray:
        """Each group's fraction of the risk of all groups."""
        return divide_or_nan(self.total_risk, np.nansum(self.total_risk))


def summarize_groups(
    membership: GroupMembership, risk: AssetRisk, driver: ObjectArray, rank_by_total: bool = True
) -> RiskSummary:
    """Return the ``risk`` of the assets aggregated over the groups of ``membership``.

    :param driver: the factor that contributes most to each asset's risk, or "".
    :param rank_by_total: rank the groups by total risk, otherwise by mean risk.
    """
    total_risk = membership.compute_total(risk.combined)
    mean_risk = membership.compute_mean(risk.combined)
    likelihood = membership.compute_mean(risk.likelihood)
    consequence = np.full(membership.group_count, np.nan)
    if risk.consequence is not None:
        consequence = membership.compute_mean(risk.consequence)  # applies where the likelihood is 0
        np.divide(mean_risk, likelihood, out=consequence, where=likelihood > 0)
    ranks = compute_ranks(total_risk if rank_by_total else mean_risk)
    order = np.argsort(ranks, kind="stable")
    return RiskSummary(
        group=order,
        rank=ranks[order],
        asset_count=count_group_rows(membership.group, membership.group_count)[order],
        size=membership.sum_sizes(np.ones(len(driver), bool))[order],
        unscored_size=membership.sum_sizes(np.isnan(risk.likelihood))[order],
        mean_likelihood=likelihood[order],
        max_likelihood=compute_group_nanmax(membership.group, risk.likelihood[membership.row], membership.group_count)[
            order
        ],
        consequence=consequence[order],
        total_risk=total_risk[order],
        mean_risk=mean_risk[order],
        driver=membership.find_main_driver(driver, risk.combined)[order],
        overall_risk=np.nansum(total_risk),
    )


class ConcentrationCurve(NamedTuple):
    """Cumulative fractions over the groups in order of rank, from 0, with shape (group_count + 1,)."""

    size_fraction: FloatArray
    risk_fraction: FloatArray
    half_risk_count: int  # the number of leading groups that have half of the risk


def compute_concentration_curve(summary: RiskSummary) -> ConcentrationCurve:
    """Return the cumulative size and risk of the groups of ``summary``."""
    size_fraction = np.r_[0, np.cumsum(summary.size)] / summary.size.sum()
    risk_fraction = np.r_[0, np.nancumsum(summary.risk_fraction)]
    half_risk_count = min(int(np.searchsorted(risk_fraction, 0.5 - 1e-9)), len(summary.size))
    return ConcentrationCurve(size_fraction, risk_fraction, half_risk_count)
