"""Weather observations or forecasts at one or many stations."""

from dataclasses import dataclass

from ..arrays import FloatArray, IntArray
from ..geo.geodesy import to_unit_vectors


@dataclass(frozen=True)
class WeatherSeries:
    """The rows of a weather table, in its order. Every quantity has shape (row_count,), with NaN where it is unknown.

    :param time_s: the Unix time at which each row starts, with a time that has no offset read as UTC. Without
        ``has_dates``, the seconds since an arbitrary origin.
    :param has_dates: whether the rows have calendar dates.
    :param is_daily: whether a row is a whole day. Then the temperature is its maximum and the humidity its minimum,
        if the table has those.
    :param station: each row's index into ``station_names``.
    :param station_names: the name of each station, or else its coordinates; "" for a single unnamed station.
    :param station_lonlat: shape (station_count, 2), in degrees; NaN where it is unknown.
    :param wind_kmh: the sustained wind in the open, at 10 m.
    :param wind_from_deg: clockwise from true north.
    :param gust_kmh: the gust speed at 10 m.
    :param temperature_c: the air temperature.
    :param humidity_pct: the relative humidity.
    :param rain_mm: the precipitation of the row's interval.
    """

    time_s: FloatArray
    has_dates: bool
    is_daily: bool
    station: IntArray
    station_names: tuple[str, ...]
    station_lonlat: FloatArray
    wind_kmh: FloatArray
    wind_from_deg: FloatArray
    gust_kmh: FloatArray
    temperature_c: FloatArray
    humidity_pct: FloatArray
    rain_mm: FloatArray

    @property
    def station_count(self) -> int:
        """The number of stations."""
        return len(self.station_names)


def find_nearest_stations(station_lonlat: FloatArray, lonlat: FloatArray) -> IntArray:
    """Return the index of the station that is nearest on the sphere to each location.

    :param station_lonlat: shape (station_count, 2), in degrees, without NaN.
    :param lonlat: shape (location_count, 2), in degrees, without NaN.

    >>> import numpy as np
    >>> find_nearest_stations(np.array([[170.0, 0], [-179, 0]]), np.array([[179.0, 0], [171, 1]])).tolist()
    [1, 0]
    """
    from scipy.spatial import KDTree

    return KDTree(to_unit_vectors(station_lonlat)).query(to_unit_vectors(lonlat))[1]
