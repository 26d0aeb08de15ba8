"""The ignition cells of an ensemble: random over a landscape, or along assets."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ...arrays import FloatArray, IntArray
from ...geo.density import compute_kernel_density
from ...progress import SILENT, Progress
from ..footprints import Footprints, find_nearest_fuel
from ..landscape import Landscape

_MAX_CANDIDATE_COUNT = 500_000


class IgnitionCandidates(NamedTuple):
    """Cells in which a random fire can start."""

    cells: IntArray  # flat indices into the landscape
    weight: FloatArray | None = None  # the relative probability of each cell; None if uniform


class AssetIgnitions(NamedTuple):
    """Ignition points that represent assets."""

    points: Footprints  # each point's asset and ignition cell; the cell is -1 if no fuel is within reach
    weight: FloatArray  # the fraction of its asset that each point represents
    unique_cells: IntArray  # sorted, without -1: one fire is simulated for each

    @property
    def no_fuel_count(self) -> int:
        """The number of assets on the landscape that have no fuel within reach."""
        has_fuel = self.points[self.points.cell >= 0].has_cells
        return int(np.count_nonzero(self.points.has_cells & ~has_fuel))


def weight_by_history(
    cells: IntArray,
    get_lonlat: Callable[[IntArray], FloatArray],
    history_lonlat: FloatArray,
    sigma_km: float,
    rng: np.random.Generator,
    progress: Progress = SILENT,
) -> IgnitionCandidates:
    """Return up to 500,000 of ``cells``, drawn with ``rng`` and weighted by the kernel density of past ignitions.

    :param get_lonlat: returns the longitude and latitude of the centers of given cells, with shape (n, 2).
    :param history_lonlat: shape (m, 2): the past ignitions.
    :param sigma_km: the standard deviation of the Gaussian kernel.
    """
    cells = rng.choice(cells, min(len(cells), _MAX_CANDIDATE_COUNT), replace=False)
    density = compute_kernel_density(
        history_lonlat, np.ones(len(history_lonlat)), get_lonlat(cells), sigma_km, progress
    )
    return IgnitionCandidates(cells, np.maximum(density, 0))


def sample_ignition_cells(candidates: IgnitionCandidates, fire_count: int, rng: np.random.Generator) -> IntArray:
    """Return ``fire_count`` cells of ``candidates``, drawn with ``rng`` with replacement."""
    probability = None if candidates.weight is None else candidates.weight / candidates.weight.sum()
    return rng.choice(candidates.cells, fire_count, p=probability)


def sample_weather_indices(weight: FloatArray, fire_count: int, rng: np.random.Generator) -> IntArray:
    """Return ``fire_count`` indices into ``weight``, drawn with ``rng`` in proportion to it."""
    return rng.choice(len(weight), fire_count, p=weight / weight.sum())


def locate_asset_ignitions(
    landscape: Landscape,
    points: Footprints,
    asset_index: IntArray,
    weight: FloatArray,
    asset_count: int,
    reach_m: float,
) -> AssetIgnitions:
    """Return an ignition for each of ``points`` on ``landscape``, in the nearest fuel within ``reach_m``.

    :param asset_index: shape (point_count,): each point's asset, from 0 to ``asset_count - 1``.
    :param weight: shape (point_count,): the fraction of its asset that each point represents.
    """
    cells = find_nearest_fuel(landscape, points, reach_m)[points.row]
    asset_points = Footprints(asset_index[points.row], cells, asset_count)
    return AssetIgnitions(asset_points, weight[points.row], np.unique(cells[cells >= 0]))
