"""The sample files for the "Fire behaviour" group."""

import numpy as np
import shapely

from ...core.sample.study import Study
from ..framework.styles import DANGER_COLORS, SingleSymbolStyle
from .writer import SampleWriter, create_names


def write_fire_sample(writer: SampleWriter, study: Study) -> None:
    """Write this group's inputs for ``study`` with ``writer``."""
    upwind_km = study.substations_km[[27, 44]] - [1.5, 0]
    names = create_names("Ignition", 2)  # not translated
    writer.write_layer("ignitions.gpkg", shapely.points(upwind_km), SingleSymbolStyle(DANGER_COLORS[3]), name=names)
    hour = np.arange(24)
    diurnal_factor = np.sin(np.pi * hour / 24) ** 2
    weather = {
        "wind_kmh": (20 + 25 * diurnal_factor).round(),
        "wind_from_deg": 250 + 3 * hour,
        "m_1h": (0.07 - 0.04 * diurnal_factor).round(3),
    }
    writer.write_table("weather.csv", hour=hour, **weather)
    wind_m_s = np.tile([0.0, 2.0, 4.0], 3)
    cases = {"fuel_model": np.repeat(["GR2", "SH5", "TU5"], 3), "moisture": np.full(9, "d2l2")}
    writer.write_table("fire_cases.csv", **cases, wind_midflame_m_s=wind_m_s, slope_tan=np.full(9, 0.2))
    fuel_bed = {"depth_m": 0.3, "load_kg_m2": 0.6, "diameter_m": 0.001, "moisture_pct": 8.0, "clump_m": 1.0}
    columns = {name: np.full(9, value) for name, value in fuel_bed.items()}
    writer.write_table("fuel_beds.csv", **columns, gap_m=np.repeat([0, 0.2, 0.5], 3), wind_m_s=wind_m_s)
