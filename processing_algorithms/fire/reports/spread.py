"""The report of one fire."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import shapely

from ....core.arrays import BoolArray, FloatArray
from ....core.fire.active_front import InitialFire
from ....core.fire.exposure import ArrivalExposure
from ....core.geo.geometry import Shapes
from ....core.i18n import tr
from ....core.progress import Progress
from ....core.units import MINUTES_PER_HOUR
from ....core.weather.conditions import WeatherPeriod
from ...framework.parameters.units import DisplayUnit, read_units
from ...framework.readers.rasters import Raster
from ...framework.reports.asset_labels import read_asset_labels
from ...framework.reports.maps.chart import MapChart
from ...framework.reports.report import Block, HeadingBlock, ParagraphBlock, TableBlock
from ...framework.run_context import RunContext
from ...framework.styles import CATEGORICAL_COLORS, DANGER_COLORS
from ...framework.table import Table
from ...inputs.georeferenced_landscape import transform_to_lonlat
from ...inputs.spread_weather import StationFires
from ..outputs.perimeters import polygonize_mask
from ..outputs.styles import BURNED_COLOR

_MIN_INSET_AREA_FRACTION = 0.1  # of the largest burned patch; smaller ones are mostly spot fires
_MAX_LISTED_COUNT = 200
_TIME_BAND_COLORS = DANGER_COLORS[:4]  # latest first


def create_area_metrics(new_ha: float, prior_ha: float, duration_h: float, unit: DisplayUnit) -> list[tuple[str, str]]:
    """Return the headline figures in ``unit`` of a fire of ``prior_ha`` that grows by ``new_ha`` in ``duration_h``."""
    metrics = [(unit.format_quantity(new_ha), tr("newly burned by hour {hours:g}", hours=duration_h))]
    if prior_ha >= 1:
        metrics.append((unit.format_quantity(prior_ha), tr("burned before the start")))
    return metrics


def draw_arrival_map(
    raster: Raster,
    arrival_min: FloatArray,
    duration_h: float,
    initial_fire: InitialFire,
    ignitions: Table,
    assets: Table | None,
    progress: Progress,
) -> Block:
    """Return a map of a fire with its ``ignitions`` and ``assets``, in equal time bands up to ``duration_h``.

    :param arrival_min: the arrival time at each cell of ``raster``; NaN if it is not reached. Some cell must be.
    :param initial_fire: its burned-out cells are drawn in gray.
    """

    def convert_to_shapes(is_inside: BoolArray) -> Shapes:
        progress.raise_if_cancelled()
        patches = shapely.get_parts(polygonize_mask(is_inside)) if is_inside.any() else np.empty(0, object)
        return Shapes(shapely.transform(patches, partial(transform_to_lonlat, raster)))

    times_h = np.linspace(duration_h, 0, len(_TIME_BAND_COLORS), endpoint=False)
    burned_areas = [convert_to_shapes(arrival_min <= MINUTES_PER_HOUR * time_h) for time_h in times_h]
    final_patches = burned_areas[0]
    chart = MapChart(final_patches)
    for time_h, burned_area, color in zip(times_h, burned_areas, _TIME_BAND_COLORS, strict=True):
        label = tr("Within {duration}", duration=_format_duration(np.ceil(MINUTES_PER_HOUR * time_h)))
        chart.draw_shapes(burned_area, color, label, 0.5, fill_opacity=1)
    chart.draw_shapes(
        convert_to_shapes(initial_fire.is_burned_out), BURNED_COLOR, tr("Burned out"), 0.5, fill_opacity=1
    )
    if assets:
        chart.draw_shapes(assets.shapes, CATEGORICAL_COLORS[0], tr("Assets"), 3)
    marker_size = 6 if len(ignitions) < _MAX_LISTED_COUNT else 1  # many detections would hide the fire
    chart.draw_shapes(ignitions.shapes, CATEGORICAL_COLORS[2], tr("Fire at the start"), marker_size, "triangle", 0)
    patch_area = shapely.area(final_patches.geometry)
    largest_rows = np.argsort(-patch_area)
    major_rows = largest_rows[patch_area[largest_rows] >= _MIN_INSET_AREA_FRACTION * patch_area.max()]
    chart.add_insets(final_patches[[row]] for row in major_rows)
    return chart.render_image(tr("When the fire arrives, in at least a quarter of the members."))


def create_asset_blocks(run: RunContext, assets: Table, exposure: ArrivalExposure, inside_count: int) -> list[Block]:
    """Return the list of the ``assets`` reached in ``exposure``, earliest first; ``inside_count`` are on the raster."""
    reached_count = exposure.reached_count
    listed_rows = np.argsort(exposure.arrival_min, kind="stable")[: min(reached_count, _MAX_LISTED_COUNT)]
    labels = read_asset_labels(run, assets)
    height_unit = read_units(run).height
    flame_length = exposure.flame_length_m / height_unit.size
    table_rows = [
        (
            labels.texts[row],
            _format_duration(exposure.arrival_min[row]),
            _format_duration(exposure.earliest_min[row]),
            f"{100 * exposure.probability[row]:.0f}",
            "" if np.isnan(flame_length[row]) else f"{flame_length[row]:.1f}",
        )
        for row in listed_rows
    ]
    summary = tr(
        "Fire reaches {count:,} of the {total:,} assets on the fuel raster.", count=reached_count, total=inside_count
    )
    if prior_count := np.count_nonzero(exposure.arrival_min == 0):
        summary += " " + tr("{count:,} of them are inside the fire at the start.", count=prior_count)
    if reached_count > _MAX_LISTED_COUNT:
        summary += " " + tr("The first {count} are listed.", count=_MAX_LISTED_COUNT)
    blocks: list[Block] = [HeadingBlock(tr("Assets reached")), ParagraphBlock(summary)]
    if reached_count:
        header = (
            labels.header,
            tr("Arrival"),
            tr("Earliest arrival"),
            tr("Members that reach it (%)"),
            tr("Longest flame ({unit})", unit=height_unit.symbol),
        )
        explanation = tr(
            "Each member of the ensemble is a run in a slightly different wind. The arrival is when a quarter of them "
            "have arrived, or the last one if fewer do."
        )
        blocks += [TableBlock(header, table_rows, formatted_columns=(3, 4)), ParagraphBlock(explanation)]
    return blocks


def _format_duration(duration_min: float) -> str:
    if duration_min == 0:
        return tr("at the start")
    return "{} h {:02} min".format(*divmod(int(duration_min), MINUTES_PER_HOUR))


def create_weather_blocks(groups: Sequence[StationFires], speed_unit: DisplayUnit) -> list[Block]:
    """Return a table of the wind in ``speed_unit`` and the fuel moisture for each of ``groups``."""
    blocks: list[Block] = []
    for group in groups:
        title = tr("Wind and fuel moisture")
        heading = HeadingBlock(f"{title}: {group.station_name}" if group.station_name else title)
        blocks += [heading, _create_weather_table(group.periods, speed_unit)]
    return blocks


def _create_weather_table(periods: Sequence[WeatherPeriod], speed_unit: DisplayUnit) -> TableBlock:
    rows = [
        (
            f"{end_min / MINUTES_PER_HOUR:g}",
            f"{weather.wind_kmh / speed_unit.size:.3g}",
            f"{weather.wind_from_deg:g}",
            *(f"{100 * fraction:.3g}" for fraction in weather.moisture),
        )
        for end_min, weather in periods
    ]
    moisture_labels = ("1 h (%)", "10 h (%)", "100 h (%)", tr("Herb (%)"), tr("Woody (%)"))
    header = (tr("Until hour"), tr("Wind ({unit})", unit=speed_unit.symbol), tr("Wind from (°)"), *moisture_labels)
    return TableBlock(header, rows, formatted_columns=range(len(header)))
