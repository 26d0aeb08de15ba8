"""The fit of the burn rate's coefficients to a record: each period's fires are predicted from earlier fires only."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import scipy
import shapely

from ...arrays import BoolArray, FloatArray, find_unique_pairs
from ...errors import InputError
from ...geo.geodesy import to_xyz_km
from ...geo.geometry import find_covering_polygon
from ...i18n import tr
from ...planning.poisson import fit_poisson
from ...planning.ranking_metrics import compute_auc
from ...progress import SILENT, Progress
from .land import LandSurfaces, compute_land_terms
from .model import TERM_OFFSETS, CoefficientSet, predict_burn_rates
from .record import FireRecord, compute_history_terms, compute_record_hull

PERIOD_YEARS = 4
_MAX_PERIOD_COUNT = 3
_MIN_HISTORY_YEARS = 4
_LATTICE_POINT_COUNT = 60_000
_BLOCK_KM = 50
_FOLD_COUNT = 5
_MIN_BURNED_BLOCK_COUNT = 10


@dataclass(frozen=True)
class Observations:
    """One entry per location and four-year period."""

    terms: dict[str, FloatArray]  # as known at the start of the period
    is_burned: BoolArray


@dataclass(frozen=True)
class Refit:
    """Coefficients fitted to a user's record, and their ROC AUC on blocks of the map that the fit did not see."""

    coefficients: CoefficientSet
    validated_auc: float
    previous_auc: float  # of the coefficients that they replace, on the same observations


def find_burned_locations(record: FireRecord, lonlat: FloatArray) -> BoolArray:
    """Return whether each of ``lonlat`` is in a fire of ``record``: its perimeter, or else a disc of its area."""
    is_perimeter = record.shapes.dimension == 2
    is_burned = np.zeros(len(lonlat), bool)
    if is_perimeter.any():
        is_burned = find_covering_polygon(record.shapes[is_perimeter], lonlat) >= 0
    origins = record[~is_perimeter & (record.area_km2 > 0)]
    tree = scipy.spatial.cKDTree(to_xyz_km(lonlat))
    for indices in tree.query_ball_point(to_xyz_km(origins.shapes.lonlat), np.sqrt(origins.area_km2 / np.pi)):
        is_burned[indices] = True
    return is_burned


def collect_observations(
    record: FireRecord,
    lonlat: FloatArray,
    land_terms: Mapping[str, FloatArray],
    period_count: int,
    progress: Progress = SILENT,
) -> Observations:
    """Return the observations at ``lonlat`` in the last ``period_count`` periods of ``record``, latest first.

    :param land_terms: the result of ``compute_land_terms`` at ``lonlat``.
    :param progress: receives progress and can cancel.
    """
    terms_by_period = []
    outcomes = []
    for period in progress.iter_items(list(range(period_count))):
        start_age = (period + 1) * PERIOD_YEARS
        history_terms = compute_history_terms(record.truncate(start_age), lonlat, progress.create_silent())
        terms_by_period.append({**history_terms, **land_terms})
        is_in_period = (record.age_years <= start_age) & (record.age_years > start_age - PERIOD_YEARS)
        outcomes.append(find_burned_locations(record[is_in_period], lonlat))
    terms = {name: np.concatenate([values[name] for values in terms_by_period]) for name in terms_by_period[0]}
    return Observations(terms, np.concatenate(outcomes))


def fit_coefficients(observations: Observations, names: Sequence[str], provenance: str) -> CoefficientSet:
    """Return the Poisson regression of ``observations`` on the terms ``names``, where all of those are known.

    :param provenance: is stored with the coefficients.
    """
    logs = np.column_stack([np.log(observations.terms[name] + TERM_OFFSETS[name]) for name in names])
    is_known = np.isfinite(logs).all(axis=1)
    mean_logs = logs[is_known].mean(axis=0)
    regression = fit_poisson(logs[is_known] - mean_logs, observations.is_burned[is_known].astype(float))
    return CoefficientSet(
        typical_rate=float(np.exp(regression.intercept) / PERIOD_YEARS),
        typical_values=dict(zip(names, np.exp(mean_logs).tolist(), strict=True)),
        exponents=dict(zip(names, regression.slopes.tolist(), strict=True)),
        provenance=provenance,
    )


def refit_model(
    model: list[CoefficientSet], record: FireRecord, land: LandSurfaces, provenance: str, progress: Progress = SILENT
) -> Refit:
    """Return coefficients fitted on a lattice over the convex hull of ``record``, so that no asset affects them.

    They are validated in 5 folds of 50 km blocks.

    :param model: the coefficients to compare with. Its first set that ``land`` can serve selects the terms.
    :param provenance: is stored with the coefficients.
    :param progress: receives progress and can cancel.
    """
    period_count = min((round(record.year_count) - _MIN_HISTORY_YEARS) // PERIOD_YEARS, _MAX_PERIOD_COUNT)
    if period_count < 1 or not (record.age_years > period_count * PERIOD_YEARS).any():
        raise InputError(
            tr(
                "REFIT needs dated fires over at least {count} years. Give a longer HISTORY, or turn REFIT off.",
                count=_MIN_HISTORY_YEARS + PERIOD_YEARS,
            )
        )
    plane, hull = compute_record_hull(record)
    xy_km = _create_lattice(hull)
    lonlat = plane.unproject(xy_km)
    observations = collect_observations(
        record, lonlat, compute_land_terms(land, lonlat, progress), period_count, progress
    )
    known_names = {name for name, values in observations.terms.items() if np.isfinite(values).any()}
    names = next((list(entry.exponents) for entry in model if entry.exponents.keys() <= known_names), ["frequency"])
    is_known = np.isfinite([observations.terms[name] for name in names]).all(axis=0)
    block = np.tile(find_unique_pairs(np.floor(xy_km / _BLOCK_KM)).inverse, period_count)
    burned_blocks = np.unique(block[is_known & observations.is_burned])
    if len(burned_blocks) < _MIN_BURNED_BLOCK_COUNT:
        raise InputError(
            tr(
                "REFIT needs burned land in at least {minimum} blocks of 50 km, and HISTORY has it in {count}. Give "
                "a wider record with fire sizes and rasters that cover it, or turn REFIT off.",
                minimum=_MIN_BURNED_BLOCK_COUNT,
                count=len(burned_blocks),
            )
        )
    fold = np.searchsorted(burned_blocks, block) % _FOLD_COUNT  # every fold gets burned blocks
    validated_rate = np.full(len(fold), np.nan)
    for index in range(_FOLD_COUNT):
        coefficients = fit_coefficients(_select_observations(observations, fold != index), names, provenance)
        validated_rate[fold == index] = predict_burn_rates([coefficients], observations.terms).rate[fold == index]
    previous_rate = predict_burn_rates(model, observations.terms).rate
    return Refit(
        coefficients=fit_coefficients(observations, names, provenance),
        validated_auc=_compute_rate_auc(validated_rate[is_known], observations.is_burned[is_known]),
        previous_auc=_compute_rate_auc(previous_rate[is_known], observations.is_burned[is_known]),
    )


def _create_lattice(hull: shapely.Geometry) -> FloatArray:
    """Return evenly spaced points inside ``hull``, or one point if it has almost no area."""
    spacing_km = max(np.sqrt(hull.area / _LATTICE_POINT_COUNT), 1)
    west, south, east, north = hull.bounds
    x, y = np.meshgrid(np.arange(west, east, spacing_km), np.arange(south, north, spacing_km))
    is_inside = shapely.contains_xy(hull, x, y)
    return np.column_stack([x[is_inside], y[is_inside]]) if is_inside.any() else np.array([[west, south]])


def _select_observations(observations: Observations, rows: BoolArray) -> Observations:
    return Observations(
        {name: values[rows] for name, values in observations.terms.items()}, observations.is_burned[rows]
    )


def _compute_rate_auc(rate: FloatArray, is_burned: BoolArray) -> float:
    level = np.unique(-rate, return_inverse=True)[1]
    return float(compute_auc(np.bincount(level, is_burned), np.bincount(level, ~is_burned)))
