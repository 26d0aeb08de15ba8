"""The sample files for the "Grid operations" group."""

import shapely

from ...core.power.network.matpower import read_case
from ...core.sample.power import compute_line_threats, create_time_series, format_matpower_case
from ...core.sample.study import Study
from ..inputs.network_styles import BRANCH_STYLE, BUS_STYLE, GENERATOR_STYLE
from .writer import SampleWriter, create_names


def write_power_sample(writer: SampleWriter, study: Study) -> None:
    """Write this group's inputs for ``study`` with ``writer``."""
    path = writer.create_file_path("case.m")
    path.write_text(format_matpower_case(study), encoding="utf-8")
    case = read_case(path)
    points = shapely.points(study.substations_km)
    bus_names = create_names("Substation", len(points))  # not translated
    generator_points = points[case.generators.read_numbers("bus").astype(int) - 1]
    for name, table, geometry, style, extra_columns in (
        ("buses", case.buses, points, BUS_STYLE, {"name": bus_names}),
        ("branches", case.branches, study.lines_km, BRANCH_STYLE, compute_line_threats(study)),
        ("generators", case.generators, generator_points, GENERATOR_STYLE, {}),
    ):
        columns = {
            field: table.columns[field].astype(int) if field_spec.value_type is int else table.columns[field]
            for field, field_spec in table.fields.items()
            if field in table.columns
        }
        writer.write_layer(f"{name}.gpkg", geometry, style, **columns | extra_columns)
    for name, columns in zip(("forecast.csv", "actuals.csv"), create_time_series(study), strict=True):
        writer.write_table(name, **columns)
