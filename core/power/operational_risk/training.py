"""Just-in-time training of the surrogates, on a day-ahead assessment and on stressed copies of its scenarios."""

from dataclasses import astuple, dataclass, replace
from typing import NamedTuple

import numpy as np

from ...arrays import BoolArray, FloatArray
from ...parallel.executor import LOCAL_EXECUTOR, Executor
from ...progress import SILENT, Progress
from ..dispatch.settings import DispatchProblem
from ..dispatch.unit_commitment import Commitment
from . import mlp
from .failures import Failures
from .scenarios import Scenarios
from .simulation import Samples, is_unsafe, simulate_scenarios
from .surrogates import (
    ALARM_THRESHOLD,
    MARGIN_COUNT,
    SurrogateModel,
    Surrogates,
    compute_features,
    compute_model_keys,
    compute_targets,
)

REFERENCE_FALSE_ALARM_RATE = 0.05  # the false alarm rate at which the miss rates of two losses are compared
_HOLDOUT_STRIDE = 5  # every fifth scenario is held out for validation
# Stress is additional load, as a fraction of the forecast.
_PROBE_STRESSES = np.array([0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5])
_MIN_STRESS = -0.1
_STRESS_OVERSHOOT = 0.4  # beyond the critical stress, as a fraction of the range below it
_CANDIDATE_GUARDS = np.linspace(0, 0.07, 15)
_MAX_GUARD_MISS_RATE = 0.01
_GUARD_MARGIN = 0.01  # few held-out steps are near enough to the limit to resolve the guard precisely
_UNSAFE_MARGIN = -0.01


@dataclass(frozen=True)
class ModelValidation:
    """The performance of one model. The arrays have one entry per held-out step."""

    hour: int  # since 1970
    failed_branch_count: int  # the number of failed branches in its topology
    training_step_count: int  # the number of training steps
    guard: float
    is_unsafe: BoolArray  # according to the exact dispatch
    predicted_margin: FloatArray  # the predicted margin, in arcsinh(MW)
    baseline_margin: FloatArray  # the same from a baseline model trained on the absolute error
    cost_error: float  # relative absolute error of the production cost


class ErrorRates(NamedTuple):
    """The classification errors of a model."""

    miss_rate: float  # the fraction of unsafe steps predicted safe
    false_alarm_rate: float  # the fraction of safe steps predicted unsafe
    calibrated_miss_rate: float  # at the threshold that gives the reference false alarm rate


class _Dataset(NamedTuple):
    """The examples of one hour. The leading axes are scenario and step."""

    features: FloatArray
    load_direction: FloatArray
    targets: FloatArray
    is_held_out: BoolArray


def compute_error_rates(is_unsafe: BoolArray, predicted_margin: FloatArray) -> ErrorRates:
    """Return the error rates of ``predicted_margin`` against ``is_unsafe``; NaN unless both classes occur."""
    unsafe_margin = predicted_margin[is_unsafe]
    safe_margin = predicted_margin[~is_unsafe]
    if not (len(unsafe_margin) and len(safe_margin)):
        return ErrorRates(np.nan, np.nan, np.nan)
    calibrated_threshold = np.quantile(safe_margin, REFERENCE_FALSE_ALARM_RATE)
    return ErrorRates(
        miss_rate=float(np.mean(unsafe_margin >= ALARM_THRESHOLD)),
        false_alarm_rate=float(np.mean(safe_margin < ALARM_THRESHOLD)),
        calibrated_miss_rate=float(np.mean(unsafe_margin >= calibrated_threshold)),
    )


def compute_pooled_error_rates(validations: list[ModelValidation]) -> list[ErrorRates]:
    """Return the error rates over all ``validations``: with the hazard-aware loss, then with the symmetric loss."""
    columns = [
        [validation.is_unsafe, validation.predicted_margin, validation.baseline_margin] for validation in validations
    ]
    labels, *margins = np.hstack(columns)
    return [compute_error_rates(labels > 0, margin) for margin in margins]


def train_surrogates(
    problem: DispatchProblem,
    samples: Samples,
    stress_count: int,
    overestimate_weight: float,
    seed: int,
    progress: Progress = SILENT,
    executor: Executor = LOCAL_EXECUTOR,
) -> tuple[Surrogates, list[ModelValidation]]:
    """Return surrogates of ``problem`` trained on ``samples``, and the validation of each model.

    There is a model for each hour and each topology that results from the failures common to all scenarios.

    :param stress_count: the number of stressed scenarios that are added per hour.
    :param overestimate_weight: the loss weight of an overestimated margin in an unsafe step.
    :param seed: of the stressed scenarios and the training.
    :param executor: runs the simulation of the stressed scenarios.
    """
    scenarios = samples.scenarios
    scenario_indices = np.arange(len(scenarios))
    in_service = problem.network.branches.in_service
    failures = replace(samples.failures, branch=np.flatnonzero(in_service)[samples.failures.branch])
    events, event_counts = np.unique([failures.step, failures.branch], axis=1, return_counts=True)
    common_step, common_branch = events[:, event_counts == len(scenarios)]
    keys, key_indices = compute_model_keys(scenarios, failures, in_service, progress)
    rng = np.random.default_rng(seed)
    hours = np.unique(scenarios.hours)
    models: dict[str, SurrogateModel] = {}
    validations: dict[str, ModelValidation] = {}
    for hour_index, hour in enumerate(hours):
        hour_progress = progress.create_subrange(hour_index / len(hours), (hour_index + 1) / len(hours))
        steps = np.flatnonzero(scenarios.hours == hour)
        # The window starts one step early, so that ramp limits apply across the hourly change of commitment.
        window = np.arange(max(steps[0] - 1, 0), steps[-1] + 1)
        in_hour = slice(len(window) - len(steps), None)

        # Augmentation: simulate resampled scenarios with additional load.
        has_failed = common_step <= steps[-1]
        window_step = (common_step[has_failed] - window[0]).clip(0)
        schedule = Failures.from_schedule(
            window_step, common_branch[has_failed], max(stress_count, len(_PROBE_STRESSES))
        )
        source_indices = rng.integers(len(scenarios), size=stress_count)
        resampled = scenarios.select_subset(source_indices, window)
        stressed = _add_random_stress(
            problem, samples.commitment, resampled, schedule, rng, hour_progress.create_silent()
        )
        stressed_outcomes = simulate_scenarios(
            problem,
            stressed,
            samples.commitment,
            schedule,
            progress=hour_progress.create_subrange(0, 0.7),
            executor=executor,
        )
        stressed_keys, stressed_key_indices = compute_model_keys(stressed, schedule, in_service)
        stressed_key_indices = stressed_key_indices[:, in_hour]

        features, load_direction = compute_features(scenarios.select_subset(scenario_indices, window), hour_progress)
        stressed_features, stressed_direction = compute_features(stressed)
        dataset = _Dataset(
            features=np.concatenate([features, stressed_features])[:, in_hour],
            load_direction=np.concatenate([load_direction, stressed_direction])[:, in_hour],
            targets=compute_targets(
                np.concatenate([samples.outcomes[:, steps], stressed_outcomes[:, in_hour]]), problem.settings
            ),
            # A stressed copy is in the same partition as its source scenario.
            is_held_out=np.append(scenario_indices, source_indices)[:, None] % _HOLDOUT_STRIDE == 0,
        )

        for key_index, first_step in zip(*np.unique(stressed_key_indices[0], return_index=True), strict=True):
            key = str(stressed_keys[key_index])
            day_ahead_has_key = np.isin(key_indices[:, steps], np.flatnonzero(keys == key))
            has_key = np.concatenate([day_ahead_has_key, stressed_key_indices == key_index])
            models[key], validation = _fit_model(dataset, has_key, overestimate_weight, seed, hour_progress)
            failed_count = int((common_step <= steps[first_step]).sum())
            validations[key] = replace(validation, hour=int(hour), failed_branch_count=failed_count)

    field_values = zip(*map(astuple, models.values()), strict=True)
    surrogates = Surrogates(
        network_id=samples.network_id,
        settings=samples.settings,
        unit_ids=problem.network.generators.ids,
        series=scenarios.series,
        commitment=samples.commitment,
        keys=np.array(list(models)),
        models=SurrogateModel(*map(np.array, field_values)),
    )
    return surrogates, list(validations.values())


def _add_random_stress(
    problem: DispatchProblem,
    commitment: Commitment,
    scenarios: Scenarios,
    failures: Failures,
    rng: np.random.Generator,
    progress: Progress,
) -> Scenarios:
    """Return ``scenarios`` with uniformly distributed stress, up to beyond that at which the forecast is unsafe."""
    no_errors = np.zeros((len(_PROBE_STRESSES), *scenarios.errors.shape[1:]))
    probes = scenarios.replace_errors(no_errors).add_load(_PROBE_STRESSES)
    outcomes = simulate_scenarios(problem, probes, commitment, failures, progress=progress)
    ends_unsafe = is_unsafe(outcomes, problem.settings)[:, -1]
    critical_stress = _PROBE_STRESSES[ends_unsafe.argmax() if ends_unsafe.any() else -1]
    max_stress = critical_stress + _STRESS_OVERSHOOT * (critical_stress - _MIN_STRESS)
    return scenarios.add_load(rng.uniform(_MIN_STRESS, max_stress, len(scenarios)))


def _fit_model(
    dataset: _Dataset, is_selected: BoolArray, overestimate_weight: float, seed: int, progress: Progress
) -> tuple[SurrogateModel, ModelValidation]:
    """Return a model of the selected examples, and its validation. The caller sets the latter's hour and topology."""
    is_training = is_selected & ~dataset.is_held_out
    training_data = (dataset.features[is_training], dataset.targets[is_training])
    model = _train_model(*training_data, overestimate_weight, seed, progress)
    baseline = _train_model(*training_data, 1, seed, progress)

    is_validation = is_selected & dataset.is_held_out
    features = dataset.features[is_validation]
    targets = dataset.targets[is_validation]
    is_unsafe_step = targets[:, :MARGIN_COUNT].min(axis=1) < _UNSAFE_MARGIN
    guard = _calibrate_guard(model, features[is_unsafe_step], dataset.load_direction[is_validation][is_unsafe_step])
    zone_count = (targets.shape[1] - MARGIN_COUNT) // 2
    cost_columns = np.arange(MARGIN_COUNT + zone_count, targets.shape[1])
    exact_usd_h = targets[:, cost_columns].sum(axis=1)
    predicted_usd_h = model.predict_targets(features)[:, cost_columns].sum(axis=1)
    validation = ModelValidation(
        hour=0,
        failed_branch_count=0,
        training_step_count=int(is_training.sum()),
        guard=guard,
        is_unsafe=is_unsafe_step,
        predicted_margin=model.predict_margin(features),
        baseline_margin=baseline.predict_margin(features),
        cost_error=float(np.abs(predicted_usd_h - exact_usd_h).sum() / max(np.abs(exact_usd_h).sum(), 1)),
    )
    return replace(model, guard=np.array(guard)), validation


def _train_model(
    features: FloatArray, targets: FloatArray, overestimate_weight: float, seed: int, progress: Progress
) -> SurrogateModel:
    is_margin = np.arange(targets.shape[1]) < MARGIN_COUNT
    # With this scale, the zonal targets together have the same weight in the loss as the two margins.
    zonal_scale = np.maximum(targets.std(axis=0), 1) * (targets.shape[1] - MARGIN_COUNT) / MARGIN_COUNT
    model = SurrogateModel(
        weights=np.empty(0),
        feature_min=features.min(axis=0),
        feature_max=features.max(axis=0),
        target_center=np.median(targets, axis=0),
        target_scale=np.where(is_margin, 2, zonal_scale),
        guard=np.array(np.inf),
    )
    normalized_targets = (targets - model.target_center) / model.target_scale
    loss_weights = np.where(is_margin & (targets < _UNSAFE_MARGIN), overestimate_weight, 1)
    weights = mlp.train_weights(model.normalize_features(features), normalized_targets, loss_weights, seed, progress)
    return replace(model, weights=weights)


def _calibrate_guard(model: SurrogateModel, unsafe_features: FloatArray, load_direction: FloatArray) -> float:
    """Return the smallest guard with an acceptable miss rate, plus a margin; infinity if there is none."""
    for guard in _CANDIDATE_GUARDS:
        miss_count = (model.predict_guarded_margin(unsafe_features, load_direction, guard) >= ALARM_THRESHOLD).sum()
        if miss_count <= _MAX_GUARD_MISS_RATE * len(unsafe_features):
            return float(guard + _GUARD_MARGIN)
    return np.inf
