"""``python -m benchmarks.fire_accuracy``: the figures of the fire docs that are not times or fits."""

import runpy
from pathlib import Path

import numpy as np

from wildfire_grid_risk.core.fire.physical.fuel_beds import FULL_RANGES, Beds, sample_beds
from wildfire_grid_risk.core.fire.physical.simulation import Resolution, simulate_beds
from wildfire_grid_risk.core.fire.physical.surrogate import load_bundled_surrogate

from .harness import SHARED_DIRECTORY


def read_reference(name):
    return np.genfromtxt(SHARED_DIRECTORY / f"reference/fire/{name}.csv", delimiter=",", names=True)


def print_convergence():
    beds = sample_beds(FULL_RANGES, 512, seed=5)
    baseline = np.array(simulate_beds(beds))
    for finer in (Resolution(cell_m=0.01), Resolution(step_scale=0.5), Resolution(dense_node_count=12)):
        refined = np.array(simulate_beds(beds, resolution=finer))
        spreads_in_both = (baseline[0] > 0) & (refined[0] > 0)
        flip_count = np.sum((baseline[0] > 0) != (refined[0] > 0))
        relative_change = np.abs(refined[:, spreads_in_both] / baseline[:, spreads_in_both] - 1).max(axis=0)
        print(
            f"{finer}: of {spreads_in_both.sum()} fires the most changed output moves "
            f"{np.median(relative_change):.1%} in the median and "
            f"{relative_change.max():.1%} at most; {np.sum(relative_change >= 0.05)} by 5 % or more; "
            f"{flip_count} more spread in only one"
        )
        for row in np.flatnonzero(spreads_in_both)[relative_change >= 0.05]:
            print(f"  rate {baseline[0, row]:.3f} m/s, zone {baseline[2, row]:.2f} m")


def print_grassland_rates():
    fires = read_reference("grassland_fires")
    beds = Beds.from_inputs(
        depth_m=fires["depth_m"],
        load_kg_m2=fires["load_kg_m2"],
        diameter_m=4 / fires["sav_per_m"],
        moisture_pct=100 * fires["moisture"],
        wind_m_s=fires["wind_2m_m_s"],
        bed_width_m=fires["ignition_line_m"],
    )
    print(
        "grassland, m/s:",
        simulate_beds(beds, fires["particle_density_kg_m3"]).spread_rate_m_s.round(2),
        "observed",
        fires["ros_m_s"],
    )


def compare_with_published_surrogate():
    cases = read_reference("l1htfire_ml_cases")
    beds = Beds(*(cases[name] for name in Beds._fields))
    # The published graph adds two networks for gusts without gaps, which looks unintended.
    is_comparable = ~load_bundled_surrogate("beds").find_out_of_range(beds).any(axis=0) & ~(
        (beds.wind_type == 1) & (beds.gap_m == 0)
    )
    actual = np.array(load_bundled_surrogate("beds").predict(beds.select_rows(is_comparable)))
    expected = np.array([cases["ros_m_min"] / 60, cases["flame_length_m"], cases["flame_zone_depth_m"]])[
        :, is_comparable
    ]
    actual_spreads = actual[0] > 0
    expected_spreads = expected[0] > 0.001
    spreads_in_both = actual_spreads & expected_spreads
    print(
        f"L1HTFire-ML: {is_comparable.sum()} cases, {np.mean(actual_spreads == expected_spreads):.0%} agree on spread, "
        f"{spreads_in_both.sum()} both"
    )
    for name, actual_values, expected_values in zip(
        ("rate", "flame", "zone"), actual[:, spreads_in_both], expected[:, spreads_in_both], strict=True
    ):
        rank_correlation = np.corrcoef(actual_values.argsort().argsort(), expected_values.argsort().argsort())[0, 1]
        within = np.mean((actual_values <= 2 * expected_values) & (expected_values <= 2 * actual_values))
        median = np.median(actual_values / np.maximum(expected_values, 1e-9))
        print(f"  {name}: median ratio {median:.2f}, {within:.0%} within 2×, rank correlation {rank_correlation:.2f}")


def print_ellipse_errors():
    """By symmetry, directions from 0 to 45 degrees cover every case."""
    test_module = runpy.run_path(str(Path(__file__).parents[1] / "tests/core/fire/spread/test_minimum_travel_time.py"))
    for ratio in (1, 2, 3, 5, 7.99):
        max_error = max(
            test_module["compute_relative_delay"](test_module["create_uniform_landscape"](31), ratio, from_deg).max()
            for from_deg in range(46)
        )
        print(f"length to width {ratio}: {max_error:.1%} late at worst")


if __name__ == "__main__":
    print_ellipse_errors()
    compare_with_published_surrogate()
    print_grassland_rates()
    print_convergence()
