"""Surrogate models of the dispatch, one per hour and topology, with their features and targets."""

import hashlib
from dataclasses import dataclass
from functools import cache

import numpy as np

from ...arrays import AnyArray, BoolArray, FloatArray, IntArray
from ...progress import SILENT, Progress
from ...units import SECONDS_PER_HOUR
from ..dispatch.settings import STEP_S, DispatchSettings
from ..dispatch.unit_commitment import Commitment
from . import mlp
from .failures import Failures
from .scenarios import LOAD, ForecastSeries, Scenarios
from .simulation import COST, QUANTITY_COUNT, RESERVE, compute_margins_mw

MARGIN_COUNT = 2  # the first targets are the safety margins of reserve and of shed load
ALARM_THRESHOLD = -0.3  # a predicted margin below this, in arcsinh(MW), is unsafe
_RANGE_TOLERANCE = 0.1  # as a fraction of a feature's training range


@dataclass(frozen=True)
class SurrogateModel:
    """One surrogate or, with an additional leading axis in each field, a stack of them.

    In every method, ``features`` has shape (n, feature_count).
    """

    weights: FloatArray  # of the MLP
    feature_min: FloatArray  # in the training data
    feature_max: FloatArray
    target_center: FloatArray
    target_scale: FloatArray
    guard: FloatArray  # the additional load fraction at which a step must also be safe; infinite if none suffices

    def __getitem__(self, index: int) -> "SurrogateModel":
        return SurrogateModel(
            self.weights[index],
            self.feature_min[index],
            self.feature_max[index],
            self.target_center[index],
            self.target_scale[index],
            self.guard[index],
        )

    def normalize_features(self, features: FloatArray) -> FloatArray:
        """Return ``features`` with the training range mapped to [-1, 1]."""
        return (2 * features - self.feature_min - self.feature_max) / np.maximum(self.feature_max - self.feature_min, 1)

    def predict_targets(self, features: FloatArray) -> FloatArray:
        """Return the predictions for ``features``, in the layout of ``compute_targets``."""
        normalized_targets = mlp.predict_targets(self.weights, self.normalize_features(features))
        return normalized_targets * self.target_scale + self.target_center

    def predict_margin(self, features: FloatArray) -> FloatArray:
        """Return the smaller predicted safety margin of each row of ``features``, in arcsinh(MW)."""
        return self.predict_targets(features)[:, :MARGIN_COUNT].min(axis=1)

    def predict_guarded_margin(self, features: FloatArray, load_direction: FloatArray, guard: float) -> FloatArray:
        """Return the smaller of the margins at ``features`` and at ``features + guard * load_direction``."""
        return np.minimum(self.predict_margin(features), self.predict_margin(features + guard * load_direction))

    def is_in_range(self, features: FloatArray) -> BoolArray:
        """Return whether each row of ``features`` is within the training range, with a tolerance."""
        return np.abs(self.normalize_features(features)).max(axis=1) <= 1 + 2 * _RANGE_TOLERANCE


@dataclass(frozen=True)
class Surrogates:
    """The trained models, and the conditions under which they are valid."""

    network_id: str
    settings: DispatchSettings
    unit_ids: AnyArray
    series: ForecastSeries
    commitment: Commitment
    keys: AnyArray  # each model's hour and topology: see ``compute_model_keys``
    models: SurrogateModel  # stacked in the order of ``keys``


def compute_features(scenarios: Scenarios, progress: Progress = SILENT) -> tuple[FloatArray, FloatArray]:
    """Return the features of ``scenarios``, and their derivative by the additional load fraction.

    Both have shape (scenario_count, step_count, feature_count). The features are each group's MW and the net load,
    their changes since the previous step, and the step's index within its hour, as the commitment changes hourly.
    """
    series = scenarios.series
    is_load = series.kind[series.group_first_series] == LOAD

    def append_net_load(group_mw: FloatArray) -> FloatArray:
        net_load_mw = group_mw @ np.where(is_load, 1, -1)
        return np.concatenate([group_mw, net_load_mw[..., None]], axis=-1)

    level_mw = append_net_load(scenarios.compute_group_totals_mw(progress))
    change_mw = np.diff(level_mw, axis=1, prepend=level_mw[:, :1])
    step_in_hour = np.tile(scenarios.times_s[:, None] % SECONDS_PER_HOUR / STEP_S, (len(scenarios), 1, 1))
    features = np.concatenate([level_mw, change_mw, step_in_hour], axis=-1, dtype=np.float32)
    load_direction = np.zeros(features.shape[1:], np.float32)
    load_direction[:, : level_mw.shape[-1]] = append_net_load(series.sum_by_group(scenarios.forecast_mw) * is_load)
    return features, np.broadcast_to(load_direction, features.shape)


def compute_targets(outcomes: FloatArray, settings: DispatchSettings) -> FloatArray:
    """Return the safety margins of ``outcomes`` under ``settings``, then each zone's reserve, then each zone's cost.

    The margins are transformed by arcsinh, so that large violations do not dominate the loss.
    """
    margins = np.arcsinh(compute_margins_mw(outcomes, settings))
    return np.concatenate([margins, outcomes[..., RESERVE, :], outcomes[..., COST, :]], axis=-1)


def build_safe_outcomes(predicted: FloatArray, settings: DispatchSettings) -> FloatArray:
    """Return outcomes from the ``predicted`` targets, with no shed load and the reserve that ``settings`` requires."""
    reserve_mw, cost_usd_h = np.split(predicted[..., MARGIN_COUNT:], 2, axis=-1)
    reserve_mw = np.maximum(reserve_mw, 1e-6)
    reserve_scale = np.maximum(settings.reserve_mw / reserve_mw.sum(axis=-1, keepdims=True), 1)
    outcomes = np.zeros((*predicted.shape[:-1], QUANTITY_COUNT, cost_usd_h.shape[-1]), np.float32)
    outcomes[..., RESERVE, :] = reserve_mw * reserve_scale
    outcomes[..., COST, :] = cost_usd_h
    return outcomes


def compute_model_keys(
    scenarios: Scenarios, failures: Failures, in_service: BoolArray, progress: Progress = SILENT
) -> tuple[AnyArray, IntArray]:
    """Return the distinct keys "hour:topology digest", and the key index of each scenario and step of ``scenarios``.

    The digest covers the indices of the branches of ``failures`` among those ``in_service``. Stored files hold the
    keys, so their format must never change.
    """
    in_service_index = np.cumsum(in_service) - 1
    index_by_key: dict[str, int] = {}

    @cache
    def get_key_index(hour: int, failed: tuple[int, ...]) -> int:
        digest = hashlib.sha256(in_service_index[list(failed)].astype("<i8").tobytes()).hexdigest()[:16]
        return index_by_key.setdefault(f"{hour}:{digest}", len(index_by_key))

    hours = scenarios.hours.tolist()
    key_indices = [
        list(map(get_key_index, hours, failures.list_topologies(scenario, scenarios.step_count)))
        for scenario in progress.create_silent().iter_items(range(len(scenarios)))
    ]
    return np.array(list(index_by_key)), np.array(key_indices)
