"""The weather conditions that drive a fire."""

from typing import NamedTuple

from .fuel_moisture import FuelMoisture

DEFAULT_TEMPERATURE_C = 25.0


class Weather(NamedTuple):
    """Wind, fuel moisture and air temperature, uniform over a landscape."""

    wind_kmh: float  # in the open, at 10 m
    wind_from_deg: float  # clockwise from true north
    moisture: FuelMoisture
    temperature_c: float = DEFAULT_TEMPERATURE_C


class WeatherPeriod(NamedTuple):
    """An interval of constant weather. It starts when the previous period ends, or at ignition."""

    end_min: float  # since ignition
    weather: Weather
