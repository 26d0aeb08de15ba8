"""``python -m benchmarks.fire_fit``: fits the physical model's constants to the 1st, 3rd, 5th... wind-tunnel fires.

The other half is only scored. The printed constants are those of ``core.fire.physical.heat_transfer.FittedConstants``.
"""

import numpy as np
from scipy.optimize import least_squares

from wildfire_grid_risk.core.fire.physical.fuel_beds import Beds
from wildfire_grid_risk.core.fire.physical.heat_transfer import FittedConstants
from wildfire_grid_risk.core.fire.physical.simulation import simulate_beds

from .harness import SHARED_DIRECTORY

INITIAL_CONSTANTS = FittedConstants(0.05, 0.5, 0.25, 1.5)


def compute_rate_ratios(fires, constants):
    beds = Beds.from_inputs(
        bed_width_m=1,
        ignition_depth_m=0.5,
        depth_m=fires["depth_m"],
        load_kg_m2=fires["load_kg_m2"],
        diameter_m=4 / fires["sav_per_m"],
        moisture_pct=100 * fires["moisture"],
        wind_m_s=fires["wind_m_s"],
    )
    return simulate_beds(beds, fires["particle_density_kg_m3"], constants=constants).spread_rate_m_s / fires["ros_m_s"]


def main():
    fires = np.genfromtxt(SHARED_DIRECTORY / "reference/fire/wind_tunnel_fires.csv", delimiter=",", names=True)

    def compute_residuals(logs):  # a fire that does not spread counts as five times too slow
        return np.log(np.maximum(compute_rate_ratios(fires[::2], FittedConstants(*np.exp(logs).tolist())), 0.2))

    upper_bounds = np.log([1, 1, 0.5, 3])  # the physically credible limits
    solution = least_squares(
        compute_residuals,
        np.log(INITIAL_CONSTANTS),
        bounds=(-9, upper_bounds),
        loss="soft_l1",
        f_scale=0.3,
        diff_step=0.03,
        max_nfev=12,
    )
    constants = FittedConstants(*(float(f"{value:.3g}") for value in np.exp(solution.x)))
    print(constants)
    for name, half in (("fitted", fires[::2]), ("held out", fires[1::2])):
        ratio = compute_rate_ratios(half, constants)
        within = np.mean((ratio >= 0.5) & (ratio <= 2))
        print(
            f"{name}: {within:.1%} within 2×, mean error {np.abs(ratio - 1).mean():.1%}, median {np.median(ratio):.2f}"
        )


if __name__ == "__main__":
    main()
