"""The sample files for the "Outages" group."""

import numpy as np
import shapely

from ...core.sample.outages import simulate_outages
from ...core.sample.study import Study
from ...core.units import SECONDS_PER_MINUTE
from ..framework.fields import format_utc_times
from ..framework.styles import CATEGORICAL_COLORS, DANGER_COLORS, UNKNOWN_COLOR, SingleSymbolStyle
from .writer import SampleWriter, create_names

_DAY_COUNT = 90
_CUSTOMERS_PER_SENSOR = 12


def write_outages_sample(writer: SampleWriter, study: Study) -> None:
    """Write this group's inputs for ``study`` with ``writer``."""
    simulation = simulate_outages(study.substations_km[:1], _DAY_COUNT, seed=int(study.past_fire_acres.sum()))
    sensor_points = shapely.points(simulation.sensor_km)
    sensor_names = create_names("Sensor", len(simulation.sensor_km))  # not translated
    circuit_names = create_names("Circuit", simulation.feeder.max() + 1)  # not translated
    transformer_names = create_names("Transformer", len(simulation.transformer_km))  # not translated
    writer.write_layer(
        "sensors.gpkg",
        sensor_points,
        SingleSymbolStyle(UNKNOWN_COLOR),
        sensor=sensor_names,
        transformer=transformer_names[simulation.transformer],
        circuit=circuit_names[simulation.feeder],
    )
    writer.write_layer(
        "transformers.gpkg",
        shapely.points(simulation.transformer_km),
        SingleSymbolStyle(CATEGORICAL_COLORS[7]),
        name=transformer_names,
    )
    writer.write_layer(
        "outage_reports.gpkg",
        sensor_points[simulation.sensor],
        SingleSymbolStyle(CATEGORICAL_COLORS[0]),
        sensor=sensor_names[simulation.sensor],
        time=format_utc_times(simulation.time_s),
        restore=format_utc_times(simulation.restore_s),
    )

    # The utility's log has one row per true outage, at its first sensor.
    _, first_rows, sensor_counts = np.unique(simulation.interruption_outage, return_index=True, return_counts=True)
    start_s = simulation.interruption_start_s[first_rows].round()
    minutes = np.maximum.reduceat(simulation.interruption_minutes, first_rows)
    sensor = simulation.interruption_sensor[first_rows]
    writer.write_layer(
        "interruptions.gpkg",
        sensor_points[sensor],
        SingleSymbolStyle(CATEGORICAL_COLORS[0]),
        circuit=circuit_names[simulation.feeder[sensor]],
        start=format_utc_times(start_s),
        end=format_utc_times(start_s + (SECONDS_PER_MINUTE * minutes).round()),
        customers=sensor_counts * _CUSTOMERS_PER_SENSOR,
        customer_minutes=(np.add.reduceat(simulation.interruption_minutes, first_rows) * _CUSTOMERS_PER_SENSOR).round(),
    )
    customers = np.bincount(simulation.feeder) * _CUSTOMERS_PER_SENSOR
    writer.write_table("customers_served.csv", circuit=circuit_names, customers=customers)
    largest_outages = np.argsort(-sensor_counts)[:2]
    fires = shapely.points(simulation.sensor_km[sensor[largest_outages]] + 0.3)
    writer.write_layer(
        "outage_fires.gpkg",
        fires,
        SingleSymbolStyle(DANGER_COLORS[2]),
        start=format_utc_times(start_s[largest_outages] - 1800),
    )
