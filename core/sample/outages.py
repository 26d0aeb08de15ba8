"""Simulation of a sensor deployment, its outages and the sensors' reports. Coordinates are in km."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import AnyArray, FloatArray, IntArray, expand_counts
from ..units import SECONDS_PER_DAY, SECONDS_PER_HOUR, SECONDS_PER_MINUTE

START_S = 1_704_067_200.0  # 1 January 2024
_FEEDERS_PER_SUBSTATION = 4
_TRANSFORMERS_PER_FEEDER = 16
_SLOT_S = 8 * SECONDS_PER_HOUR  # a feeder has at most one outage per slot, so the ground truth is unambiguous

# Errors of the sensors
_FALSE_REPORTS_PER_SENSOR_YEAR = 6
_GENERATOR_FRACTION = 0.08
_REPEAT_FRACTION = 0.05
_LOST_REPORT_FRACTION = 0.01
_LOST_RESTORE_FRACTION = 0.03
_CLOCK_ERROR_STD_S = 15


@dataclass(frozen=True)
class Simulation:
    """A deployment, its reports in order of time, and the true interruptions, whether reported or not."""

    transformer_km: FloatArray  # (transformer_count, 2)

    # By sensor
    sensor_km: FloatArray
    transformer: IntArray
    feeder: IntArray

    # By report
    sensor: IntArray
    time_s: FloatArray
    restore_s: FloatArray  # NaN if the restoration was not reported
    outage: IntArray  # -1 for a false report

    # By true interruption, in order of outage
    interruption_sensor: IntArray
    interruption_outage: IntArray
    interruption_start_s: FloatArray
    interruption_minutes: FloatArray


class _Interruptions(NamedTuple):
    sensor: IntArray
    outage: IntArray
    start_s: FloatArray
    minutes: FloatArray


def simulate_outages(substations_km: FloatArray, day_count: int, seed: int) -> Simulation:
    """Return ``day_count`` days of outages on the feeders of ``substations_km``, (n, 2), from the random ``seed``."""
    rng = np.random.default_rng(seed)
    transformer_km = _sample_transformer_locations(substations_km, rng)
    sensors_per_transformer = rng.choice([1, 2, 3, 4], len(transformer_km), p=[0.1, 0.4, 0.3, 0.2])
    transformer, _ = expand_counts(sensors_per_transformer)
    sensor_count = len(transformer)
    radius_km = 0.12 * np.sqrt(rng.random(sensor_count))
    offset_km = radius_km * np.exp(2j * np.pi * rng.random(sensor_count))
    interruptions = _sample_interruptions(transformer, day_count, rng)
    interruption_count = len(interruptions.sensor)

    # A sensor behind a generator reports an early restoration.
    has_generator = (rng.random(sensor_count) < _GENERATOR_FRACTION)[interruptions.sensor]
    generator_minutes = np.minimum(interruptions.minutes, rng.uniform(0.2, 15, interruption_count))
    reported_minutes = np.where(has_generator, generator_minutes, interruptions.minutes)

    # The report arrays hold the first reports, then the repeats, then the false reports.
    reported = np.flatnonzero(rng.random(interruption_count) >= _LOST_REPORT_FRACTION)
    repeated = reported[rng.random(len(reported)) < _REPEAT_FRACTION]
    rows = np.r_[reported, repeated]
    false_count = round(_FALSE_REPORTS_PER_SENSOR_YEAR * sensor_count * day_count / 365)
    time_s = np.r_[interruptions.start_s[rows], START_S + rng.uniform(0, day_count * SECONDS_PER_DAY, false_count)]
    restore_s = time_s + SECONDS_PER_MINUTE * np.r_[reported_minutes[rows], rng.lognormal(4, 1, false_count)]
    restore_s[rng.random(len(time_s)) < _LOST_RESTORE_FRACTION] = np.nan
    time_s[len(reported) : len(rows)] += rng.uniform(0, 60, len(repeated))
    clock_error_s = rng.normal(0, _CLOCK_ERROR_STD_S, len(time_s))
    sensor = np.r_[interruptions.sensor[rows], rng.integers(0, sensor_count, false_count)]
    outage = np.r_[interruptions.outage[rows], np.full(false_count, -1)]

    order = np.argsort(time_s)
    return Simulation(
        transformer_km=_convert_to_xy(transformer_km),
        sensor_km=_convert_to_xy(transformer_km[transformer] + offset_km),
        transformer=transformer,
        feeder=transformer // _TRANSFORMERS_PER_FEEDER,
        sensor=sensor[order],
        time_s=(time_s + clock_error_s).round()[order],
        restore_s=(np.maximum(restore_s, time_s) + clock_error_s).round()[order],
        outage=outage[order],
        interruption_sensor=interruptions.sensor,
        interruption_outage=interruptions.outage,
        interruption_start_s=interruptions.start_s,
        interruption_minutes=interruptions.minutes,
    )


def _convert_to_xy(complex_locations: AnyArray) -> FloatArray:
    return np.column_stack([complex_locations.real, complex_locations.imag])


def _sample_transformer_locations(substations_km: FloatArray, rng: np.random.Generator) -> AnyArray:
    """Return x + 1j * y of each transformer. Each feeder is a random walk from its substation, so feeders can cross."""
    shape = (len(substations_km), _FEEDERS_PER_SUBSTATION, _TRANSFORMERS_PER_FEEDER)
    initial_heading = 2 * np.pi * np.arange(_FEEDERS_PER_SUBSTATION)[:, None] / _FEEDERS_PER_SUBSTATION
    heading = initial_heading + rng.normal(0, 0.35, shape).cumsum(axis=2)
    steps_km = rng.lognormal(np.log(0.35), 0.5, shape) * np.exp(1j * heading)
    return ((substations_km @ [1, 1j])[:, None, None] + steps_km.cumsum(axis=2)).ravel()


def _sample_interruptions(transformer: IntArray, day_count: int, rng: np.random.Generator) -> _Interruptions:
    """Return the true interruptions of the sensors on ``transformer``, which is sorted."""
    feeder_length = _TRANSFORMERS_PER_FEEDER
    feeder_count = transformer[-1] // feeder_length + 1
    slot_count = day_count * SECONDS_PER_DAY // _SLOT_S
    is_storm = rng.random(slot_count) < 0.01
    outage_probability = np.where(is_storm, 0.6, 0.03)
    slot, feeder = np.nonzero(rng.random((slot_count, feeder_count)) < outage_probability[:, None])
    outage_count = len(slot)

    # In a storm, independent faults occur within minutes of each other, which exercises incorrect merging.
    start_s = START_S + slot * _SLOT_S + rng.uniform(600, np.where(is_storm[slot], 2400, 7200))
    is_momentary = rng.random(outage_count) < 0.15
    momentary_minutes = rng.uniform(0.1, 3, outage_count)
    sustained_minutes = rng.lognormal(4.3, 0.8, outage_count).clip(8, 340)
    minutes = np.where(is_momentary, momentary_minutes, sustained_minutes)

    # A fault's offset is a transformer index within its feeder. A feeder fault affects all transformers from there on.
    is_feeder_fault = rng.random(outage_count) < 0.3
    random_offset = rng.integers(0, feeder_length, outage_count)
    defective_offset = rng.integers(0, feeder_length, feeder_count)[feeder]
    transformer_offset = np.where(rng.random(outage_count) < 0.3, defective_offset, random_offset)
    start_offset = np.where(is_feeder_fault, random_offset // 2, transformer_offset)
    stop_offset = np.where(is_feeder_fault, feeder_length, start_offset + 1)
    sensor_start = np.searchsorted(transformer, feeder * feeder_length + start_offset)
    sensor_stop = np.searchsorted(transformer, feeder * feeder_length + stop_offset)
    outage, sensor_offset = expand_counts(sensor_stop - sensor_start)
    sensor = sensor_start[outage] + sensor_offset

    # In a restoration in steps, the section upstream of a switch is restored first.
    has_steps = is_feeder_fault & (rng.random(outage_count) < 0.4)
    switch_offset = np.where(has_steps, rng.integers(start_offset, feeder_length), 0)
    is_restored_early = transformer[sensor] % feeder_length < switch_offset[outage]
    duration_fraction = np.where(is_restored_early, rng.uniform(0.2, 0.7, outage_count)[outage], 1)
    return _Interruptions(sensor, outage, start_s[outage], minutes[outage] * duration_fraction)
