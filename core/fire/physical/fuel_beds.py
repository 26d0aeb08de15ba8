"""Beds of one dead fuel: the inputs and outputs of the physical model and its surrogate."""

from typing import NamedTuple, Self

import numpy as np

from ...arrays import AnyArray, FloatArray

type Ranges = dict[str, tuple[float, float]]  # the minimum and maximum of each input

DEFAULT_DENSITY_KG_M3 = 500.0
MAX_CREDIBLE_SPREAD_M_S = 10.0


# The name of each input in tables and in surrogate files, in the order of the fields of ``Beds``.
INPUT_NAMES = (
    "slope_deg",
    "bed_width_m",
    "clump_m",
    "depth_m",
    "gap_m",
    "load_kg_m2",
    "ignition_depth_m",
    "diameter_m",
    "moisture_pct",
    "wind_amplitude",
    "wind_m_s",
    "wind_period_s",
    "wind_type",
)


class Beds(NamedTuple):
    """The 13 inputs, one value of each per bed."""

    slope_deg: FloatArray
    bed_width_m: FloatArray
    clump_m: FloatArray  # 0 if continuous
    depth_m: FloatArray
    gap_m: FloatArray  # 0 if continuous
    load_kg_m2: FloatArray  # within a clump
    ignition_depth_m: FloatArray  # the length of the bed that burns at the start
    diameter_m: FloatArray  # of a particle
    moisture_pct: FloatArray
    wind_amplitude: FloatArray  # as a fraction of the mean
    wind_m_s: FloatArray
    wind_period_s: FloatArray
    wind_type: FloatArray  # 0 steady, 1 sinusoidal

    @classmethod
    def from_inputs(cls, **inputs: FloatArray | float) -> Self:
        """Return beds from ``inputs`` by name, broadcast to one length. Omitted inputs take ``DEFAULT_INPUTS``."""
        values = DEFAULT_INPUTS | inputs
        columns = np.broadcast_arrays(*(np.atleast_1d(values[name]) for name in INPUT_NAMES))
        return cls(*np.array(columns, float))

    def select_rows(self, rows: AnyArray | slice) -> Self:
        """Return the beds at ``rows``: indices, a mask or a slice."""
        return type(self)(*(values[rows] for values in self))

    def zero_unused_inputs(self) -> Self:
        """Return a copy with 0 for the inputs that have no effect: clumps without gaps, and gusts in a steady wind."""
        is_gusty = (self.wind_type > 0) & (self.wind_amplitude > 0)
        return self._replace(
            clump_m=self.clump_m * (self.gap_m > 0),
            wind_amplitude=self.wind_amplitude * is_gusty,
            wind_period_s=self.wind_period_s * is_gusty,
            wind_type=is_gusty.astype(float),
        )


class BedFire(NamedTuple):
    """The fire in each bed. All fields are 0 where it does not spread."""

    spread_rate_m_s: FloatArray
    flame_length_m: FloatArray
    zone_depth_m: FloatArray  # from the rear to the front of the flaming zone


# A wide, level, continuous bed in a steady wind, with a deep ignition.
DEFAULT_INPUTS = {
    "slope_deg": 0.0,
    "bed_width_m": 50.0,
    "clump_m": 0.0,
    "gap_m": 0.0,
    "ignition_depth_m": 2.0,
    "wind_amplitude": 0.0,
    "wind_period_s": 0.0,
    "wind_type": 0.0,
}
# The ranges of the Forest Service's demonstration of its own surrogate.
FULL_RANGES = {
    "slope_deg": (0.0, 30.0),
    "bed_width_m": (1.0, 50.0),
    "clump_m": (0.5, 2.0),
    "depth_m": (0.05, 1.0),
    "gap_m": (0.1, 0.5),
    "load_kg_m2": (0.05, 3.0),
    "ignition_depth_m": (0.1, 4.0),
    "diameter_m": (0.0005, 0.005),
    "moisture_pct": (2.0, 35.0),
    "wind_amplitude": (0.2, 1.0),
    "wind_m_s": (0.0, 10.0),
    "wind_period_s": (1.0, 5.0),
    "wind_type": (0.0, 1.0),
}
# Wide, continuous beds in a steady wind: enough for the standard fuel models, live fuel included, on a landscape.
LANDSCAPE_RANGES = {name: (value, value) for name, value in DEFAULT_INPUTS.items()} | {
    "slope_deg": (0.0, 50.0),
    "depth_m": (0.05, 1.9),
    "load_kg_m2": (0.05, 3.0),
    "diameter_m": (0.0003, 0.0016),
    "moisture_pct": (2.0, 125.0),
    "wind_m_s": (0.0, 15.0),
}


def sample_beds(ranges: Ranges, bed_count: int, seed: int) -> Beds:
    """Return ``bed_count`` beds that fill ``ranges``, from a Sobol sequence scrambled with ``seed``.

    Half of the beds are continuous, whatever the range of ``gap_m``.
    """
    from scipy.stats import qmc

    # One dimension per input, and one that decides whether the bed has gaps.
    sobol = qmc.Sobol(len(INPUT_NAMES) + 1, seed=seed)
    *fractions, gap_draw = sobol.random_base2((bed_count - 1).bit_length())[:bed_count].T
    minimum, maximum = get_range_limits(ranges)
    beds = Beds(*(minimum + (maximum - minimum) * fractions))
    return beds._replace(gap_m=beds.gap_m * (gap_draw < 0.5), wind_type=beds.wind_type.round()).zero_unused_inputs()


def get_range_limits(ranges: Ranges) -> FloatArray:
    """Return the minima and the maxima of ``ranges`` in the order of ``INPUT_NAMES``, with shape (2, 13, 1)."""
    return np.transpose([ranges[name] for name in INPUT_NAMES])[..., None]
