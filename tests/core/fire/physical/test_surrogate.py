import json
from pathlib import Path

import numpy as np
import pytest

from wildfire_grid_risk.core.errors import InputError
from wildfire_grid_risk.core.fire.physical import surrogate
from wildfire_grid_risk.core.fire.physical.fuel_beds import FULL_RANGES, LANDSCAPE_RANGES, Beds, sample_beds
from wildfire_grid_risk.core.fire.physical.simulation import simulate_beds
from wildfire_grid_risk.core.fire.physical.training import Evaluation, _fit_network
from wildfire_grid_risk.core.progress import SILENT


def evaluate_bundled_surrogate(purpose, ranges):
    network = surrogate.load_bundled_surrogate(purpose)
    beds = sample_beds(ranges, 300, seed=2024)
    assert network.ranges == ranges and not network.find_out_of_range(beds).any()
    return Evaluation(np.array(simulate_beds(beds)), np.array(network.predict(beds)))


def test_bundled_surrogate_has_smaller_errors_than_the_published_one():
    evaluation = evaluate_bundled_surrogate("beds", FULL_RANGES)
    assert np.mean(evaluation.simulated[0] == 0) > 0.03  # so that a constant classifier would fail
    assert evaluation.accuracy >= 0.98
    assert (evaluation.mean_absolute_errors < [0.078, 0.21, 0.98]).all()


def test_landscape_surrogate_matches_the_physical_model():
    evaluation = evaluate_bundled_surrogate("landscape", LANDSCAPE_RANGES)
    assert (evaluation.mean_absolute_errors < 0.05 * evaluation.simulated.mean(axis=1)).all()


def test_sample_covers_the_ranges_and_the_four_bed_types():
    beds = sample_beds(FULL_RANGES, 1024, seed=1)
    assert np.bincount(((beds.gap_m > 0) * 2 + beds.wind_type).astype(int)).tolist() == [256] * 4
    assert np.histogram(beds.wind_m_s, 8, (0, 10))[0].tolist() == [128] * 8


def test_save_and_load_round_trip(tmp_path):
    surrogate.load_bundled_surrogate("beds").save(tmp_path / "copy.json")
    beds = sample_beds(FULL_RANGES, 16, seed=1)
    np.testing.assert_array_equal(
        surrogate.load_surrogate(tmp_path / "copy.json").predict(beds),
        surrogate.load_bundled_surrogate("beds").predict(beds),
    )


def test_version_1_file_gives_its_original_predictions():
    """The first release wrote the file and computed the expected values. Do not regenerate it."""
    stored = surrogate.load_surrogate(Path(__file__).with_name("surrogate_version_1.json"))
    beds = Beds.from_inputs(depth_m=0.3, load_kg_m2=0.6, diameter_m=0.001, moisture_pct=8, wind_m_s=np.array([1, 6]))
    np.testing.assert_allclose(
        stored.predict(beds), [[0.07895, 0.07569], [6.26571, 3.28183], [3.49183, 10.59686]], rtol=1e-4
    )
    assert stored.ranges["diameter_m"] == (0.0005, 0.001)


def test_scikit_learn_applies_the_learning_rate_schedule():
    """The rate is set through a private attribute. Under a steady gradient, Adam moves a weight by about the rate."""
    model = pytest.importorskip("sklearn.neural_network").MLPRegressor(hidden_layer_sizes=(), random_state=0)
    inputs = np.linspace(0, 1, 10)[:, None]
    rows = np.arange(10)
    biases = []

    def record_bias(model, inputs, targets):
        biases.append(model.intercepts_[0][0])
        return 0

    _fit_network(model, inputs, np.full(10, 1000.0), [rows, rows], record_bias, SILENT)
    np.testing.assert_allclose(np.diff(biases)[[0, -1]], [5e-3, 5e-5], rtol=0.05)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "format version 2"),
        ({"format": "other"}, "not a fire surrogate"),
        ({"regressor": [[[1.0]]]}, "damaged"),
        ({"classifier": []}, "damaged"),
        ({"output_max": [1, None, 1]}, "damaged"),
        ({"ranges": {}}, "damaged"),
    ],
)
def test_damaged_or_newer_file_is_rejected(tmp_path, change, message):
    stored = json.loads((surrogate.BUNDLED_DIRECTORY / "beds_surrogate.json").read_text())
    (tmp_path / "bad.json").write_text(json.dumps(stored | change))
    with pytest.raises(InputError, match=message):
        surrogate.load_surrogate(tmp_path / "bad.json")
