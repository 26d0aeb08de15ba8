import json
from functools import cache

import numpy as np


def write_points(path, rows):
    """Write GeoJSON from pairs of a location and a dictionary of properties."""
    features = [
        {"type": "Feature", "geometry": {"type": "Point", "coordinates": lonlat}, "properties": properties}
        for lonlat, properties in rows
    ]
    path.write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    return path


def get_examples(sample, directory):
    @cache
    def write_inputs():
        rng = np.random.default_rng(1)
        dates = np.arange("2020-04-01", "2020-11-01", dtype="M8[D]").astype(str).tolist()
        ranges = {"temperature_c": (15, 38), "humidity_pct": (8, 70), "wind_kmh": (3, 40), "rain_mm": (0, 2)}
        lonlat = [-121, 39]
        weather = [(lonlat, {"date": date} | {name: rng.uniform(*ranges[name]) for name in ranges}) for date in dates]
        ignitions = [(lonlat, {"date": date}) for date in sorted(rng.choice(dates, 100).tolist())]
        return {
            "IGNITIONS": write_points(directory / "daily_ignitions.geojson", ignitions),
            "WEATHER": write_points(directory / "daily_weather.geojson", weather),
            "FORECAST": write_points(directory / "daily_forecast.geojson", weather[100:103]),
            "INPUT": write_points(directory / "rated_assets.geojson", [(lonlat, {"ign_year": 1.5})] * 4),
        }

    return {"fireweather": lambda: {"INPUT": write_inputs()["WEATHER"]}, "ignitionforecast": write_inputs}
