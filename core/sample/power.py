"""Electrical data, and time series of load, wind and solar power, for the sample area."""

import numpy as np
import scipy
import shapely

from ..arrays import AnyArray, FloatArray
from .study import SIDE_KM, Study

_ZONE_COUNT = 3
_THERMAL_BUSES = (1, 6, 11, 22, 25, 28, 35, 39, 41, 52, 57, 62)
_RENEWABLE_UNITS = {"Wind_West": (13, "wind"), "Wind_East": (54, "wind"), "Solar_South": (32, "solar")}  # bus, fuel
_RENEWABLE_CAPACITY_MW = 60
_FIRST_HOUR = np.datetime64("2024-08-01T00:00")
_FORECAST_HOURS = 9 * 24
_ACTUAL_HOURS = 7 * 24 + 15
_FIRE_KM_PER_MIN = 0.15

# MATPOWER bus types
_PQ_BUS = 1
_PV_BUS = 2
_REFERENCE_BUS = 3


def _assign_zones(study: Study) -> AnyArray:
    return (study.substations_km[:, 0] * _ZONE_COUNT // SIDE_KM).astype(int) + 1


def _assign_loads_mw(study: Study) -> FloatArray:
    return 4.0 + np.arange(len(study.substations_km)) * 7 % 11


def format_matpower_case(study: Study) -> str:
    """Return the grid of ``study`` as the text of a 115 kV MATPOWER case."""
    bus_types = dict.fromkeys(_THERMAL_BUSES, _PV_BUS) | {_THERMAL_BUSES[5]: _REFERENCE_BUS}
    thermal_count = len(_THERMAL_BUSES)
    bus_rows = [
        (bus + 1, bus_types.get(bus, _PQ_BUS), load_mw, 0.3 * load_mw, 0, 0, zone, 1, 0, 115, 1, 1.05, 0.95)
        for bus, (load_mw, zone) in enumerate(zip(_assign_loads_mw(study), _assign_zones(study), strict=True))
    ]
    thermal_rows = [(bus + 1, 42, 0, 45, -30, 1.02, 100, 1, 70, 10, *[0] * 6, 3) for bus in _THERMAL_BUSES]
    renewable_rows = [
        (bus + 1, 25, 0, 0, 0, 1, 100, 1, _RENEWABLE_CAPACITY_MW, *[0] * 8) for bus, _ in _RENEWABLE_UNITS.values()
    ]
    branch_rows = [
        (from_bus + 1, to_bus + 1, 0.0008 * length_km, 0.003 * length_km, 0.0004 * length_km, 90, 0, 0, 0, 0, 1)
        for (from_bus, to_bus), length_km in zip(study.line_ends, shapely.length(study.lines_km), strict=True)
    ]
    thermal_cost_rows = [(2, 0, 0, 3, 0.02, 22 + unit * 5 % 12 * 4, 150) for unit in range(thermal_count)]
    renewable_cost_rows = [(2, 0, 0, 3, 0, 0, 0)] * len(_RENEWABLE_UNITS)
    matrices: dict[str, list[tuple]] = {
        "bus": bus_rows,
        "gen": [*thermal_rows, *renewable_rows],
        "branch": branch_rows,
        "gencost": [*thermal_cost_rows, *renewable_cost_rows],
    }
    cell_arrays = {
        "gen_name": [f"Plant_{unit + 1}" for unit in range(thermal_count)] + list(_RENEWABLE_UNITS),
        "genfuel": ["ng"] * thermal_count + [fuel for _, fuel in _RENEWABLE_UNITS.values()],
    }
    lines = ["function mpc = sample", "% An invented grid."]  # not translated
    lines += ["mpc.version = '2';", "mpc.baseMVA = 100;"]
    for name, rows in matrices.items():
        lines += [f"mpc.{name} = [", *("\t".join(f"{cell:.5g}" for cell in row) + ";" for row in rows), "];"]
    for name, texts in cell_arrays.items():
        lines += [f"mpc.{name} = {{", *(f"'{text}';" for text in texts), "};"]
    return "\n".join(lines) + "\n"


def compute_line_threats(study: Study) -> dict[str, AnyArray]:
    """Return a synthetic score and fire arrival time for each line of ``study``, from its distance to the fires."""
    distance_km = shapely.distance(study.lines_km, shapely.multipoints(study.detections_km))
    return {"threat": np.exp(-distance_km / 10).round(3), "reach_min": (distance_km / _FIRE_KM_PER_MIN).round()}


def create_time_series(study: Study) -> tuple[dict[str, AnyArray], dict[str, AnyArray]]:
    """Return the columns of the hourly forecasts for ``study``, in MW, and of the first week's actual values."""
    rng = np.random.default_rng(0)
    hours = np.arange(_FORECAST_HOURS)

    def sample_noise(deviation: float) -> FloatArray:
        noise = scipy.ndimage.gaussian_filter1d(rng.normal(size=len(hours)), 2)
        return deviation * noise / noise.std()

    times = np.datetime_as_string(_FIRST_HOUR + hours * np.timedelta64(1, "h"), timezone="UTC")
    forecast = {}
    actual = {}
    shared_error = sample_noise(0.015)
    for zone, power_mw in enumerate(np.bincount(_assign_zones(study), _assign_loads_mw(study))[1:], start=1):
        forecast[f"load_{zone}"] = power_mw * (0.9 + 0.2 * np.cos((hours - 17) * np.pi / 12))
        actual[f"load_{zone}"] = forecast[f"load_{zone}"] * (1 + shared_error + sample_noise(0.01))
    for name, (_, fuel) in _RENEWABLE_UNITS.items():
        capacity_factor = 0.4 + sample_noise(0.15) if fuel == "wind" else 0.9 * np.cos((hours - 12) * np.pi / 12)
        forecast[name] = _RENEWABLE_CAPACITY_MW * capacity_factor.clip(0, 1)
        actual[name] = (forecast[name] * (1 + sample_noise(0.2))).clip(0, _RENEWABLE_CAPACITY_MW)
    return (
        {"time": times} | {name: power_mw.round(1) for name, power_mw in forecast.items()},
        {"time": times[:_ACTUAL_HOURS]}
        | {name: power_mw[:_ACTUAL_HOURS].round(1) for name, power_mw in actual.items()},
    )
