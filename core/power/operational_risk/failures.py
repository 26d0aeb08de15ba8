"""Branch failures, at random or at a fire's arrival time. A failed branch stays out of service."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ...arrays import FloatArray, IntArray
from ...progress import SILENT, Progress
from ..dispatch.settings import STEP_MIN


@dataclass(frozen=True)
class Failures:
    """The scenario, step and branch index of each failure, sorted by scenario. Shape (failure_count,)."""

    scenario: IntArray
    step: IntArray
    branch: IntArray

    @classmethod
    def from_schedule(cls, step: IntArray, branch: IntArray, scenario_count: int) -> Self:
        """Return the failures of each ``branch`` at its ``step`` in all of ``scenario_count`` scenarios."""
        return cls(
            np.repeat(np.arange(scenario_count), len(step)),
            np.tile(step, scenario_count),
            np.tile(branch, scenario_count),
        )

    @classmethod
    def create_empty(cls) -> Self:
        """Return an instance with no failures."""
        return cls(*np.empty((3, 0), int))

    @classmethod
    def from_arrival_times(cls, arrival_min: FloatArray, scenario_count: int, step_count: int) -> Self:
        """Return the same failures in ``scenario_count`` scenarios of ``step_count`` steps.

        :param arrival_min: minutes from the first step until the fire reaches each branch; NaN if it never does.
        """
        branch = np.flatnonzero(arrival_min < step_count * STEP_MIN)
        return cls.from_schedule((arrival_min[branch].clip(0) // STEP_MIN).astype(int), branch, scenario_count)

    @classmethod
    def from_probabilities(
        cls, probability: FloatArray, scenario_count: int, step_count: int, seed: int, progress: Progress = SILENT
    ) -> Self:
        """Return independent failures, at a constant hazard rate, in ``scenario_count`` scenarios.

        :param step_count: the length of the horizon.
        :param probability: of each branch failing within the horizon; 1 fails in the first step.
        :param seed: of random numbers that do not depend on ``probability``, so plans share common random numbers.
        """
        rng = np.random.default_rng([seed, 1])
        blocks = []
        for scenario in progress.iter_items(range(scenario_count)):
            uniform = rng.random(len(probability))
            branch = np.flatnonzero(uniform < probability)
            # Inverse transform sampling of the exponential time to failure.
            with np.errstate(divide="ignore"):
                step = step_count * np.log1p(-uniform[branch]) / np.log1p(-probability[branch])
            blocks.append([np.full(len(branch), scenario), step.astype(int), branch])
        return cls(*np.hstack(blocks))

    def list_topologies(self, scenario: int, step_count: int) -> list[tuple[int, ...]]:
        """Return the sorted indices of the failed branches at each of the ``step_count`` steps of ``scenario``."""
        rows = slice(*np.searchsorted(self.scenario, [scenario, scenario + 1]))
        failed_by_step: list[tuple[int, ...]] = [()] * step_count
        for step in np.unique(self.step[rows]).tolist():
            failed = np.sort(self.branch[rows][self.step[rows] <= step])
            failed_by_step[step:] = [tuple(failed.tolist())] * (step_count - step)
        return failed_by_step


def convert_score_to_probability(score: FloatArray, max_probability: float, exponent: float) -> FloatArray:
    """Return the user's assumed failure probability ``max_probability * score**exponent``, for scores in [0, 1].

    >>> convert_score_to_probability(np.array([0.0, 0.5, 1]), max_probability=0.2, exponent=2)
    array([0.  , 0.05, 0.2 ])
    """
    return max_probability * score**exponent
