"""The neural surrogate of the physical model: a spread-or-not classifier, then a regressor. It needs only numpy."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ...arrays import BoolArray, FloatArray
from ...errors import InputError
from ...i18n import tr
from ...paths import RESOURCES_DIRECTORY
from .fuel_beds import INPUT_NAMES, BedFire, Beds, Ranges, get_range_limits

type Network = list[FloatArray]  # each layer's weights, shape (input_count + 1, output_count); the last row is the bias

FORMAT_NAME = "gridrisk-fire-surrogate"
FORMAT_VERSION = 1
BUNDLED_DIRECTORY = RESOURCES_DIRECTORY / "fire"
_MAX_FILE_BYTES = 20_000_000
_OUTPUT_COUNT = len(BedFire._fields)
_BLOCK_SIZE = 64  # beds per matrix product: BLAS starts threads for larger ones, which is slower
_BLOCK_BATCH_SIZE = 16
_RANGE_TOLERANCE = 1e-6  # relative: an input at a limit may have been rounded to float32
_MIN_SCALED_OUTPUT = 0.01  # a rate of 0 for a fire that spreads would make its fuel a barrier
# The inputs that have an effect only where the input in the key is positive.
_CONDITIONAL_INPUTS = {"gap_m": ("clump_m", "gap_m"), "wind_type": ("wind_amplitude", "wind_period_s")}


def scale_inputs(beds: Beds, ranges: Ranges) -> FloatArray:
    """Return the square root of each input of ``beds`` over its maximum in ``ranges``, with shape (bed_count, 13).

    The root expands small values, where fire behavior changes fastest.
    """
    maximum = np.array([ranges[name][1] or 1 for name in INPUT_NAMES], np.float32)
    return np.sqrt(np.array(beds, np.float32).T / maximum)


def _evaluate_network(network: Network, values: FloatArray) -> FloatArray:
    """Return the output of a multilayer perceptron with ReLU hidden layers."""
    for layer in network[:-1]:
        values = values @ layer[:-1]
        values += layer[-1]
        np.maximum(values, np.zeros(values.shape[-1], np.float32), out=values)  # faster than with a scalar 0
    output_layer = network[-1]
    return values @ output_layer[:-1] + output_layer[-1]


def _serialize_network(network: Network) -> list[list[list[float]]]:
    return [[[float(f"{weight:.6g}") for weight in row] for row in layer] for layer in network]


@dataclass(frozen=True)
class Surrogate:
    """Two networks that take the result of ``scale_inputs``."""

    ranges: Ranges  # of the training inputs
    classifier: Network  # positive if the fire spreads
    regressor: Network  # the square root of each field of ``BedFire`` over ``output_max``
    output_max: FloatArray

    def find_out_of_range(self, beds: Beds) -> BoolArray:
        """Return whether each input of ``beds`` is outside the training range, with shape (13, bed_count)."""
        beds = beds.zero_unused_inputs()
        minimum, maximum = get_range_limits(self.ranges)
        is_outside = (beds < minimum * (1 - _RANGE_TOLERANCE)) | (beds > maximum * (1 + _RANGE_TOLERANCE))
        for condition_name, names in _CONDITIONAL_INPUTS.items():
            is_outside[[INPUT_NAMES.index(name) for name in names]] &= beds[INPUT_NAMES.index(condition_name)] > 0
        return is_outside

    def predict(self, beds: Beds) -> BedFire:
        """Return the predicted fire in each of ``beds``. It does not check the ranges: see ``find_out_of_range``.

        >>> bed = Beds.from_inputs(depth_m=0.3, load_kg_m2=0.6, diameter_m=0.001, moisture_pct=8, wind_m_s=2)
        >>> load_bundled_surrogate("beds").predict(bed).flame_length_m.round()
        array([4.])
        """
        inputs = scale_inputs(beds.zero_unused_inputs(), self.ranges)
        bed_count, input_count = inputs.shape
        blocks = np.pad(inputs, ((0, -bed_count % _BLOCK_SIZE), (0, 0))).reshape(-1, _BLOCK_SIZE, input_count)
        scaled_outputs = np.empty((len(blocks), _BLOCK_SIZE, _OUTPUT_COUNT), np.float32)
        for start in range(0, len(blocks), _BLOCK_BATCH_SIZE):
            batch = slice(start, start + _BLOCK_BATCH_SIZE)
            spreads = _evaluate_network(self.classifier, blocks[batch]) > 0
            regression = np.maximum(_evaluate_network(self.regressor, blocks[batch]), _MIN_SCALED_OUTPUT)
            scaled_outputs[batch] = regression * spreads
        return BedFire(*(scaled_outputs.reshape(-1, _OUTPUT_COUNT)[:bed_count].T ** 2 * self.output_max[:, None]))

    def save(self, path: Path) -> None:
        """Write the surrogate to ``path`` as JSON, with weights of six significant digits."""
        document = {
            "format": FORMAT_NAME,
            "version": FORMAT_VERSION,
            "ranges": self.ranges,
            "output_max": self.output_max.tolist(),
            "classifier": _serialize_network(self.classifier),
            "regressor": _serialize_network(self.regressor),
        }
        path.write_text(json.dumps(document, separators=(",", ":")) + "\n", encoding="utf-8")


def load_surrogate(path: Path) -> Surrogate:
    """Return the surrogate stored at ``path``, or raise an ``InputError`` if the file is not a valid one."""
    hint = tr("Choose a file written by 'Train fire surrogate'.")
    if not path.is_file() or path.stat().st_size > _MAX_FILE_BYTES:
        raise InputError(
            tr(
                "'{path}' is not a fire surrogate: there is no such file, or it is far too large. {hint}",
                path=path,
                hint=hint,
            )
        )
    try:
        return _parse_surrogate(json.loads(path.read_bytes()), path.name)
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise InputError(
            tr("{name} is not a fire surrogate, or is damaged. {hint}", name=path.name, hint=hint)
        ) from error


def _parse_surrogate(document: Any, file_name: str) -> Surrogate:
    if document["format"] != FORMAT_NAME:
        raise ValueError(document["format"])
    if document["version"] != FORMAT_VERSION:
        raise InputError(
            tr(
                "{name} has format version {stored}, not {version}. Train it again.",
                name=file_name,
                stored=document["version"],
                version=FORMAT_VERSION,
            )
        )
    surrogate = Surrogate(
        ranges={name: (float(document["ranges"][name][0]), float(document["ranges"][name][1])) for name in INPUT_NAMES},
        classifier=[np.array(layer, np.float32) for layer in document["classifier"]],
        regressor=[np.array(layer, np.float32) for layer in document["regressor"]],
        output_max=np.array(document["output_max"], float).reshape(_OUTPUT_COUNT),
    )
    # One prediction validates the shape and the values of every layer.
    if not np.isfinite(surrogate.predict(Beds(*np.ones((len(INPUT_NAMES), 1))))).all():
        raise ValueError("weights")
    return surrogate


@cache
def load_bundled_surrogate(purpose: str) -> Surrogate:
    """Return the bundled surrogate for ``purpose``: "beds" (``FULL_RANGES``) or "landscape"."""
    return load_surrogate(BUNDLED_DIRECTORY / f"{purpose}_surrogate.json")
