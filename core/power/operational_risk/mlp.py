"""A multilayer perceptron (MLP) with the hazard-aware loss, which scikit-learn's MLP does not support.

Larger targets are safer. The loss is the absolute error, with overestimates multiplied by a weight.
"""

from itertools import pairwise

import numpy as np

from ...arrays import FloatArray
from ...progress import SILENT, Progress

HIDDEN_WIDTH = 32  # of both hidden layers
_BATCH_SIZE = 256
_LEARNING_RATE = 0.01
_UPDATE_COUNT = 2500


def predict_targets(weights: FloatArray, inputs: FloatArray) -> FloatArray:
    """Return the outputs of the MLP with ``weights`` for ``inputs`` of shape (n, input_count)."""
    return _compute_activations(_split_layers(weights, inputs.shape[-1]), inputs)[-1]


def train_weights(
    inputs: FloatArray, targets: FloatArray, overestimate_weight: FloatArray, seed: int, progress: Progress = SILENT
) -> FloatArray:
    """Return the weight vector fitted by Adam, with a learning rate that decays linearly to 0.

    :param inputs: shape (n, input_count), of order 1.
    :param targets: shape (n, output_count), of order 1.
    :param overestimate_weight: the loss per unit of positive error of each target; a negative error has weight 1.
    :param seed: of the initial weights and the batches.
    """
    rng = np.random.default_rng(seed)
    input_count = inputs.shape[1]
    inputs = inputs.astype(np.float32)
    targets = targets.astype(np.float32)
    overestimate_weight = overestimate_weight.astype(np.float32)
    weights = _initialize_weights(input_count, targets.shape[1], rng)
    gradient, first_moment, second_moment = np.zeros((3, len(weights)), np.float32)
    layers = _split_layers(weights, input_count)
    layer_gradients = _split_layers(gradient, input_count)
    batches = rng.integers(len(inputs), size=(_UPDATE_COUNT, _BATCH_SIZE))
    for update, batch in enumerate(batches, start=1):
        progress.raise_if_cancelled()
        *layer_inputs, predicted = _compute_activations(layers, inputs[batch])

        # Backpropagation. ``delta`` is the derivative of the mean loss by the current layer's output.
        error = predicted - targets[batch]
        delta = np.where(error > 0, overestimate_weight[batch], -1) / _BATCH_SIZE
        for layer, layer_gradient, layer_input in reversed(
            list(zip(layers, layer_gradients, layer_inputs, strict=True))
        ):
            layer_gradient[:-1] = layer_input.T @ delta
            layer_gradient[-1] = delta.sum(axis=0)
            delta = delta @ layer[:-1].T * (layer_input > 0)

        # Adam with beta1 = 0.9 and beta2 = 0.999. The step size includes the bias correction.
        first_moment += 0.1 * (gradient - first_moment)
        second_moment += 0.001 * (gradient**2 - second_moment)
        step_size = _LEARNING_RATE * (1 - update / _UPDATE_COUNT) * (1 - 0.999**update) ** 0.5 / (1 - 0.9**update)
        weights -= step_size * first_moment / (np.sqrt(second_moment) + 1e-8)
    return weights


def _initialize_weights(input_count: int, output_count: int, rng: np.random.Generator) -> FloatArray:
    widths = (input_count, HIDDEN_WIDTH, HIDDEN_WIDTH, output_count)
    layers = [rng.normal(0, np.sqrt(1 / (fan_in + 1)), (fan_in + 1) * fan_out) for fan_in, fan_out in pairwise(widths)]
    return np.concatenate(layers).astype(np.float32)


def _split_layers(weights: FloatArray, input_count: int) -> list[FloatArray]:
    """Return each layer's matrix as a view of ``weights``. A matrix's last row is the bias."""
    width = HIDDEN_WIDTH
    first, second, last = np.split(weights, np.cumsum([(input_count + 1) * width, (width + 1) * width]))
    return [first.reshape(-1, width), second.reshape(-1, width), last.reshape(width + 1, -1)]


def _compute_activations(layers: list[FloatArray], inputs: FloatArray) -> list[FloatArray]:
    """Return ``inputs`` and each layer's output. Hidden layers use ReLU."""
    activations = [inputs]
    for layer in layers:
        output = activations[-1] @ layer[:-1] + layer[-1]
        activations.append(output if layer is layers[-1] else np.maximum(output, 0))
    return activations
