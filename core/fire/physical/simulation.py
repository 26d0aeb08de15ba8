"""A one-dimensional physical fire model: a line of 2 cm cells that heat, dry, ignite and burn out.

The beds of a batch advance together, each with its own time step. A step ends when a target cell ignites, so a slow
fire advances one cell per step and a fast fire several (the *stride*). The absorbed heat is stored at *nodes*: each of
the nearest cells ahead of the front, and then at growing intervals, where it varies slowly.
"""

from dataclasses import dataclass, fields
from typing import NamedTuple, Self

import numpy as np

from ...arrays import BoolArray, FloatArray, IntArray
from ...parallel.executor import LOCAL_EXECUTOR, Executor
from ...progress import SILENT, Progress
from .fuel_beds import DEFAULT_DENSITY_KG_M3, BedFire, Beds
from .heat_transfer import (
    DEFAULT_CONSTANTS,
    FittedConstants,
    Flame,
    compute_flame_length_m,
    compute_heating,
    compute_intensity_kw_m,
    compute_residence_time_s,
)
from .particles import Particles

BED_LENGTH_M = 100.0
_MAX_RESIDENCE_TIMES = 12  # a run ends after this many, or at the end of the bed
_HEATED_LENGTH_M = 60.0
_BED_BATCH_SIZE = 1000


class Resolution(NamedTuple):
    """The discretization of the model."""

    cell_m: float = 0.02
    step_scale: float = 1.0  # multiplies every limit on the time step
    dense_node_count: int = 6  # nodes one cell apart; beyond them, each interval grows by 1 / dense_node_count


DEFAULT_RESOLUTION = Resolution()


def simulate_beds(
    beds: Beds,
    density_kg_m3: FloatArray | float = DEFAULT_DENSITY_KG_M3,
    resolution: Resolution = DEFAULT_RESOLUTION,
    constants: FittedConstants = DEFAULT_CONSTANTS,
    progress: Progress = SILENT,
    executor: Executor = LOCAL_EXECUTOR,
) -> BedFire:
    """Return the fire in each of ``beds``, averaged over the second half of its run.

    :param density_kg_m3: of the particles: a scalar, or one value per bed.
    :param resolution: the discretization.
    :param constants: of the heat transfer.
    :param executor: runs the batches.

    >>> grass = Beds.from_inputs(depth_m=0.3, load_kg_m2=0.6, diameter_m=0.001, moisture_pct=8, wind_m_s=[0, 2])
    >>> calm_m_s, windy_m_s = simulate_beds(grass).spread_rate_m_s
    >>> bool(0 < 2 * calm_m_s < windy_m_s)
    True
    """
    beds = beds.zero_unused_inputs()
    densities_kg_m3 = np.broadcast_to(density_kg_m3, beds.depth_m.shape)
    # Beds that need a similar number of steps share a batch.
    steps_per_residence = compute_residence_time_s(beds.diameter_m) / _compute_max_step_s(beds, resolution)
    order = np.argsort(steps_per_residence, kind="stable")
    batches = [order[start : start + _BED_BATCH_SIZE] for start in range(0, len(order), _BED_BATCH_SIZE)]
    batch_results = executor.map(_simulate_batch, (beds, densities_kg_m3, resolution, constants), batches, progress)
    results = np.zeros((len(BedFire._fields), len(order)))
    for rows, batch_result in zip(batches, batch_results, strict=True):
        results[:, rows] = batch_result
    return BedFire(*results)


def _get_slots_per_residence(resolution: Resolution) -> int:
    """Return the number of intervals of the ignition history in one residence time."""
    return round(20 / resolution.step_scale)


def _compute_max_step_s(beds: Beds, resolution: Resolution) -> FloatArray:
    """Return the longest time step that resolves both the residence time and the gusts."""
    gust_step_s = np.where(beds.wind_type > 0, beds.wind_period_s / 8 * resolution.step_scale, np.inf)
    return np.minimum(compute_residence_time_s(beds.diameter_m) / _get_slots_per_residence(resolution), gust_step_s)


@dataclass
class _BatchState:
    """The fires of a batch that are still running. The last axis of every array is the bed."""

    resolution: Resolution
    inputs: FloatArray  # the fields of ``Beds``
    density_kg_m3: FloatArray
    batch_index: IntArray
    initial_cell_count: FloatArray  # the cells that burn at the start; gaps and clumps alternate after them
    clump_cell_count: FloatArray
    ignited_count: FloatArray  # fuel cells ignited so far, which is also the index of the next one
    time_s: FloatArray
    heat_j_kg: FloatArray  # at the nodes, which start at the next fuel cell
    weighted_sums: FloatArray  # of time, distance, flame length times time, and zone depth times time

    @classmethod
    def from_beds(cls, beds: Beds, density_kg_m3: FloatArray, resolution: Resolution) -> Self:
        """Return the state at ignition."""
        bed_count = len(density_kg_m3)
        initial_cell_count = np.maximum(np.round(beds.ignition_depth_m / resolution.cell_m), 1)
        return cls(
            resolution=resolution,
            inputs=np.array(beds, np.float32),
            density_kg_m3=density_kg_m3.astype(np.float32),
            batch_index=np.arange(bed_count),
            initial_cell_count=initial_cell_count,
            clump_cell_count=np.maximum(np.round(beds.clump_m / resolution.cell_m), 1),
            ignited_count=initial_cell_count,
            time_s=np.zeros(bed_count),
            heat_j_kg=np.zeros((len(_compute_node_offsets_m(resolution)), bed_count), np.float32),
            weighted_sums=np.zeros((4, bed_count)),
        )

    def select_beds(self, mask: BoolArray) -> Self:
        """Return the state of the beds where ``mask`` is true."""
        arrays = (getattr(self, field.name) for field in fields(self)[1:])
        return type(self)(self.resolution, *(array.compress(mask, axis=-1) for array in arrays))

    @property
    def beds(self) -> Beds:
        return Beds(*self.inputs)

    @property
    def residence_times(self) -> FloatArray:
        """The elapsed time, in residence times."""
        return self.time_s / compute_residence_time_s(self.beds.diameter_m)

    def compute_cell_start_m(self, cell_index: FloatArray) -> FloatArray:
        """Return the distance from the start of the bed to the fuel cell ``cell_index``, including gaps."""
        gap_count = np.maximum(np.floor((cell_index - self.initial_cell_count) / self.clump_cell_count) + 1, 0)
        return cell_index * self.resolution.cell_m + gap_count * self.beds.gap_m

    def choose_stride(self, max_cell_count: FloatArray, preheated_m: FloatArray) -> FloatArray:
        """Return the number of cells to ignite in this step: up to ``max_cell_count``, and within ``preheated_m``.

        A gap that could stop the fire is crossed in a separate step.
        """
        cell_m = self.resolution.cell_m
        stride = np.maximum(np.floor(np.minimum(max_cell_count, preheated_m / cell_m + 1)), 1)
        cells_to_gap = (self.initial_cell_count - self.ignited_count) % self.clump_cell_count
        return np.where(stride * cell_m > 2 * self.beds.gap_m, stride, np.clip(cells_to_gap, 1, stride))


def _compute_node_offsets_m(resolution: Resolution) -> FloatArray:
    """Return the distance from the next fuel cell to each node."""
    dense_count = resolution.dense_node_count
    index = np.arange(int(_compute_node_index(np.array(_HEATED_LENGTH_M), resolution)) + 3)
    offset_cells = np.minimum(index, dense_count) * np.exp(np.maximum(index / dense_count - 1, 0))
    return (offset_cells * resolution.cell_m).astype(np.float32)


def _compute_node_index(offset_m: FloatArray, resolution: Resolution) -> FloatArray:
    """Return the fractional node index of ``offset_m``: the inverse of ``_compute_node_offsets_m``."""
    ratio = offset_m / (resolution.cell_m * resolution.dense_node_count)
    return resolution.dense_node_count * (np.minimum(ratio, 1) + np.log(np.maximum(ratio, 1)))


def _interpolate_heat(heat_j_kg: FloatArray, offset_m: FloatArray, resolution: Resolution) -> FloatArray:
    """Return the heat at ``offset_m`` by quadratic interpolation; linear would diffuse heat toward the flame."""
    node_count, bed_count = heat_j_kg.shape
    node_index = np.minimum(_compute_node_index(offset_m, resolution), node_count - 3)
    lower_index = np.floor(node_index)
    fraction = node_index - lower_index
    flat_index = lower_index.astype(np.intp) * bed_count + np.arange(bed_count)
    first, second, third = (heat_j_kg[shift:].take(flat_index, mode="clip") for shift in range(3))
    difference = second - first
    return np.maximum(first + fraction * (difference + (fraction - 1) * 0.5 * (third - second - difference)), 0)


def _simulate_batch(
    shared: tuple[Beds, FloatArray, Resolution, FittedConstants], rows: IntArray, progress: Progress
) -> FloatArray:
    """Return the fields of ``BedFire`` for the beds at ``rows``, with shape (3, row_count)."""
    beds, density_kg_m3, resolution, constants = shared
    state = _BatchState.from_beds(beds.select_rows(rows), density_kg_m3[rows], resolution)
    slot_count = _get_slots_per_residence(resolution)
    # The ignited count by time slot, delayed by one residence time: at the current slot it is the burned-out count.
    history = np.zeros(((_MAX_RESIDENCE_TIMES + 1) * slot_count + 4, len(rows)))
    history[slot_count + 1] = state.ignited_count
    results = np.zeros((len(BedFire._fields), len(rows)))
    while len(state.batch_index):
        progress.raise_if_cancelled()
        slot = state.residence_times * slot_count
        burned_out_count = _interpolate_history(history, slot, state.batch_index)
        is_extinguished = burned_out_count > state.ignited_count - 1e-6
        time_fraction = slot / slot_count / _MAX_RESIDENCE_TIMES
        length_fraction = state.compute_cell_start_m(state.ignited_count) / BED_LENGTH_M
        is_complete = ~is_extinguished & (np.maximum(time_fraction, length_fraction) >= 1)
        has_ended = is_extinguished | is_complete
        if has_ended.any():
            sums = state.weighted_sums[:, is_complete]
            results[:, state.batch_index[is_complete]] = sums[1:] / np.maximum(sums[0], 1e-9)
            state = state.select_beds(~has_ended)
            continue
        _advance_state(state, burned_out_count, constants)
        burnout_slot = (state.residence_times * slot_count).astype(int) + slot_count + 1
        history[burnout_slot, state.batch_index] = state.ignited_count
        history[burnout_slot + 1, state.batch_index] = state.ignited_count  # rounding may skip a slot
    return results


def _interpolate_history(history: FloatArray, slot: FloatArray, batch_index: IntArray) -> FloatArray:
    lower_slot = slot.astype(int)
    lower = history[lower_slot, batch_index]
    upper = history[lower_slot + 1, batch_index]
    return lower + (upper - lower) * (slot - lower_slot)


def _advance_state(state: _BatchState, burned_out_count: FloatArray, constants: FittedConstants) -> None:
    """Advance every fire of ``state`` by one time step."""
    beds = state.beds
    resolution = state.resolution
    cell_m = resolution.cell_m
    node_offsets_m = _compute_node_offsets_m(resolution)
    particles = Particles.from_beds(beds)
    residence_time_s = compute_residence_time_s(beds.diameter_m)
    max_step_s = _compute_max_step_s(beds, resolution)

    # The flame of the burning cells, in the wind near the middle of the step.
    burning_count = state.ignited_count - burned_out_count
    next_cell_m = state.compute_cell_start_m(state.ignited_count)
    front_m = state.compute_cell_start_m(state.ignited_count - 1) + cell_m
    zone_depth_m = front_m - state.compute_cell_start_m(burned_out_count)
    intensity_kw_m = compute_intensity_kw_m(burning_count * cell_m * beds.load_kg_m2, beds.diameter_m)
    flame_length_m = compute_flame_length_m(intensity_kw_m, zone_depth_m)
    gust_phase = 2 * np.pi * (state.time_s + 0.4 * max_step_s) / np.maximum(beds.wind_period_s, 1e-3)
    wind_m_s = beds.wind_m_s * (1 + beds.wind_amplitude * np.sin(gust_phase))
    flame = Flame(*np.array([flame_length_m, zone_depth_m, wind_m_s], np.float32))

    # The target cell, whose ignition ends the step.
    preheated_count = (state.heat_j_kg > particles.ignition_j_kg * (1 - 0.15 * resolution.step_scale)).sum(axis=0)
    preheated_m = node_offsets_m[np.maximum(preheated_count - 1, 0)]
    stride = state.choose_stride(0.8 * burning_count / residence_time_s * max_step_s, preheated_m)
    target_m = (state.compute_cell_start_m(state.ignited_count + stride - 1) - next_cell_m).astype(np.float32)

    # Heating of the nodes and, in a last row, of the target cell. The flame is at its mid-step location.
    offsets_m = np.vstack([np.broadcast_to(node_offsets_m[:, None], state.heat_j_kg.shape), target_m])
    gap_m = (next_cell_m - front_m).astype(np.float32)
    flame_advance_m = np.where(stride > 1, (target_m + gap_m) / 2, 0)
    distance_m = np.maximum(offsets_m + (gap_m - flame_advance_m), 0) + cell_m / 2
    shielding_m = np.maximum(offsets_m - target_m, 0)
    gain, loss = compute_heating(
        beds, state.density_kg_m3, flame, distance_m, shielding_m, target_m + cell_m, constants
    )

    # Integrate until the target ignites or a step limit is reached, and move the nodes with the front.
    target_heat_j_kg = _interpolate_heat(state.heat_j_kg, target_m, resolution)
    ignition_time_s = particles.compute_ignition_time_s(target_heat_j_kg, gain[-1], loss[-1])
    step_s = np.minimum(np.minimum(ignition_time_s, max_step_s), particles.compute_stable_step_s(loss[-2]))
    heat_j_kg = particles.integrate_heat(state.heat_j_kg, gain[:-1], loss[:-1], step_s)
    state.ignited_count = state.ignited_count + np.where(ignition_time_s <= step_s, stride, 0)
    advance_m = state.compute_cell_start_m(state.ignited_count) - next_cell_m
    state.heat_j_kg = _interpolate_heat(heat_j_kg, node_offsets_m[:, None] + advance_m.astype(np.float32), resolution)
    state.time_s = state.time_s + step_s

    # A Hann window over the second half of the run, so that the means do not depend on the phase of gusts or clumps.
    run_fraction = np.maximum(state.time_s / residence_time_s / _MAX_RESIDENCE_TIMES, next_cell_m / BED_LENGTH_M)
    weight = np.sin(np.pi * np.clip(2 * run_fraction - 1, 0, 1)) ** 2
    state.weighted_sums += weight * np.array([step_s, advance_m, flame_length_m * step_s, zone_depth_m * step_s])
