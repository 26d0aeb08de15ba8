"""Training of the surrogate on runs of the physical model, and its evaluation on held-out runs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ...arrays import FloatArray, IntArray
from ...dependencies import require_module
from ...errors import InputError
from ...i18n import tr
from ...parallel.executor import LOCAL_EXECUTOR, Executor
from ...progress import SILENT, Progress
from .fuel_beds import MAX_CREDIBLE_SPREAD_M_S, Ranges, sample_beds
from .simulation import simulate_beds
from .surrogate import Network, Surrogate, scale_inputs

_SPLIT_FRACTIONS = (0.65, 0.80)  # the ends of the training and validation sets; the remainder is the test set
_MIN_SPREADING_COUNT = 10  # in each set
_CLASSIFIER_LAYER_SIZES = (32, 32)
_REGRESSOR_LAYER_SIZES = (48, 48)
_L2_PENALTY = 1e-4
_EPOCH_COUNT = 200
_BATCH_SIZE = 128
_INITIAL_LEARNING_RATE = 5e-3
_FINAL_LEARNING_RATE = 5e-5
_MIN_INPUT_SCALE = 0.1


class ConfusionCounts(NamedTuple):
    """The outcomes of the spread-or-not classification. A positive is a fire that spreads."""

    positives: int
    false_negatives: int
    negatives: int
    false_positives: int


class Evaluation(NamedTuple):
    """The results of the physical model and of the surrogate: the fields of ``BedFire``, shape (3, run_count)."""

    simulated: FloatArray
    predicted: FloatArray

    @property
    def run_count(self) -> int:
        """The number of runs."""
        return self.simulated.shape[1]

    @property
    def accuracy(self) -> float:
        """The fraction of the runs in which both agree on whether the fire spreads."""
        return float(np.mean((self.simulated[0] > 0) == (self.predicted[0] > 0)))

    @property
    def confusion_counts(self) -> ConfusionCounts:
        """The classification errors, with the physical model as the truth."""
        spreads = self.simulated[0] > 0
        is_predicted_to_spread = self.predicted[0] > 0
        return ConfusionCounts(
            positives=int(np.sum(spreads)),
            false_negatives=int(np.sum(spreads & ~is_predicted_to_spread)),
            negatives=int(np.sum(~spreads)),
            false_positives=int(np.sum(~spreads & is_predicted_to_spread)),
        )

    @property
    def mean_absolute_errors(self) -> FloatArray:
        """The mean absolute error of each output."""
        return np.abs(self.predicted - self.simulated).mean(axis=1)

    @property
    def error_standard_deviations(self) -> FloatArray:
        """The standard deviation of the absolute error of each output."""
        return np.abs(self.predicted - self.simulated).std(axis=1)


@dataclass(frozen=True)
class TrainingResult:
    """A surrogate and its evaluation on each set of runs."""

    surrogate: Surrogate
    training: Evaluation
    validation: Evaluation
    test: Evaluation
    excluded_count: int  # the runs faster than ``MAX_CREDIBLE_SPREAD_M_S``


def train_surrogate(
    ranges: Ranges, run_count: int, seed: int, progress: Progress = SILENT, executor: Executor = LOCAL_EXECUTOR
) -> TrainingResult:
    """Return a surrogate trained on ``run_count`` runs of the physical model that fill ``ranges``.

    :param seed: for the beds, the split and the initial weights.
    :param executor: runs the physical model.
    """
    neural_network = require_module("sklearn.neural_network", tr("Training a fire surrogate"))
    beds = sample_beds(ranges, run_count, seed)
    outputs = np.array(simulate_beds(beds, progress=progress.create_subrange(0, 0.75), executor=executor))
    spread_rate_m_s = outputs[0]

    # Split before filtering, so that the filter does not move runs between the sets.
    boundaries = [round(fraction * run_count) for fraction in _SPLIT_FRACTIONS]
    splits = np.split(np.random.default_rng(seed).permutation(run_count), boundaries)
    splits = [rows[spread_rate_m_s[rows] <= MAX_CREDIBLE_SPREAD_M_S] for rows in splits]
    spreads = spread_rate_m_s > 0
    spreading_splits = [rows[spreads[rows]] for rows in splits]
    if min(map(len, spreading_splits)) < _MIN_SPREADING_COUNT:
        raise InputError(
            tr(
                "Only {count} of {runs:,} runs spread at a credible rate. Widen the ranges, or add runs.",
                count=sum(map(len, spreading_splits)),
                runs=run_count,
            )
        )
    output_max = outputs[:, spreading_splits[0]].max(axis=1)
    inputs = scale_inputs(beds, ranges)
    scaled_outputs = np.sqrt(outputs.T / output_max).astype(np.float32)

    settings = {
        "alpha": _L2_PENALTY,
        "batch_size": min(_BATCH_SIZE, len(spreading_splits[0])),
        "random_state": np.random.RandomState(seed),
    }
    classifier = neural_network.MLPClassifier(hidden_layer_sizes=_CLASSIFIER_LAYER_SIZES, **settings)
    regressor = neural_network.MLPRegressor(hidden_layer_sizes=_REGRESSOR_LAYER_SIZES, **settings)
    classifier_network = _fit_network(
        classifier,
        inputs,
        spreads,
        splits,
        _compute_log_loss,
        progress.create_subrange(0.75, 0.85),
        classes=[False, True],
    )
    regressor_network = _fit_network(
        regressor, inputs, scaled_outputs, spreading_splits, _compute_squared_error, progress.create_subrange(0.85, 1)
    )
    surrogate = Surrogate(ranges, classifier_network, regressor_network, output_max)
    training, validation, test = (
        Evaluation(outputs[:, rows], np.array(surrogate.predict(beds.select_rows(rows)))) for rows in splits
    )
    return TrainingResult(surrogate, training, validation, test, excluded_count=run_count - sum(map(len, splits)))


def _compute_log_loss(model: Any, inputs: FloatArray, spreads: FloatArray) -> float:
    true_class_probability = np.abs(model.predict_proba(inputs)[:, 0] - spreads)
    return -np.log(true_class_probability + 1e-3).mean()


def _compute_squared_error(model: Any, inputs: FloatArray, targets: FloatArray) -> float:
    return np.mean((model.predict(inputs) - targets) ** 2)


def _fit_network(
    model: Any,
    inputs: FloatArray,
    targets: FloatArray,
    splits: list[IntArray],
    compute_loss: Callable[[Any, FloatArray, FloatArray], float],
    progress: Progress,
    **fit_options: Any,
) -> Network:
    """Fit ``model`` by Adam with a decaying learning rate, and return the epoch with the minimum validation loss."""
    training_rows, validation_rows = splits[:2]
    input_mean = inputs[training_rows].mean(axis=0)
    input_scale = np.maximum(inputs[training_rows].std(axis=0), _MIN_INPUT_SCALE)
    inputs = (inputs - input_mean) / input_scale
    best_network = []
    min_loss = np.inf
    learning_rates = np.geomspace(_INITIAL_LEARNING_RATE, _FINAL_LEARNING_RATE, _EPOCH_COUNT).tolist()
    for learning_rate in progress.iter_items(learning_rates):
        model.partial_fit(inputs[training_rows], targets[training_rows], **fit_options)
        # scikit-learn has no schedule for Adam, and a warm start with a new rate would reset the momentum.
        model._optimizer.learning_rate_init = learning_rate
        loss = compute_loss(model, inputs[validation_rows], targets[validation_rows])
        if loss < min_loss:
            min_loss = loss
            best_network = [np.vstack(layer) for layer in zip(model.coefs_, model.intercepts_, strict=True)]
    # Fold the standardization of the inputs into the first layer.
    first_layer = best_network[0]
    first_layer[:-1] /= input_scale[:, None]
    first_layer[-1] -= input_mean @ first_layer[:-1]
    return best_network
