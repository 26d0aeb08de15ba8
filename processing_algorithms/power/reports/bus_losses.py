"""The section of an operational risk report that names the buses that lose supply."""

from typing import Any

import numpy as np

from ....core.arrays import AnyArray, IntArray
from ....core.geo.geometry import Shapes
from ....core.geo.map_frames import list_vertices
from ....core.i18n import tr
from ....core.power.dispatch.settings import STEP_MIN
from ....core.power.operational_risk.bus_losses import BusLosses
from ...framework.reports.maps.basemap import describe_location
from ...framework.reports.maps.chart import MapChart
from ...framework.reports.report import Block, HeadingBlock, ParagraphBlock, TableBlock
from ...framework.styles import DANGER_COLORS, UNKNOWN_COLOR
from ...inputs.bus_details import BusDetails
from ...inputs.network import NetworkLayers

_MAX_TABLE_ROW_COUNT = 50
_LABEL_BY_KIND = {"cut_off": tr("cut off"), "shed": tr("sheds load"), "both": tr("cut off or sheds load")}


def create_bus_loss_blocks(layers: NetworkLayers, details: BusDetails, losses: BusLosses) -> list[Block]:
    """Return the totals, the map and the table of the ``losses`` of the buses of ``layers``, named by ``details``."""
    blocks: list[Block] = [HeadingBlock(tr("Who loses supply"))]
    buses = losses.rank_buses()
    if not len(buses):
        return [*blocks, ParagraphBlock(tr("No bus loses supply in any scenario."))]
    listed_buses = buses[:_MAX_TABLE_ROW_COUNT]
    kinds = losses.classify_buses()
    blocks.append(_create_totals_table(details, losses, buses, kinds))
    if layers.buses.stored_geometry and layers.buses.shapes.has_geometry[buses].any():
        blocks.append(_render_map(layers, details, buses, kinds))
    blocks.append(_create_bus_table(layers, details, losses, listed_buses, kinds))
    if len(listed_buses) < len(buses):
        note = tr(
            "These are the {count:,} of {total:,} buses with the largest expected loss. The output BUS_LOSSES has all.",
            count=len(listed_buses),
            total=len(buses),
        )
        blocks.append(ParagraphBlock(note))
    explanation = tr(
        "A bus that is cut off loses all its load. One that sheds load may lose only a part, and another bus could "
        "often shed in its place. Customers are all those at a bus, where they are known."
    )
    return [*blocks, ParagraphBlock(explanation)]


def _create_table(cells_by_header: dict[str, list[Any]]) -> TableBlock:
    """Return a table of those columns of ``cells_by_header`` that have a cell other than None."""
    columns = {header: cells for header, cells in cells_by_header.items() if set(cells) != {None}}
    return TableBlock(list(columns), list(zip(*columns.values(), strict=True)))


def _sum_customers(details: BusDetails, buses: IntArray) -> int | None:
    """Return the known customers of ``buses``, or None if none of them has a count."""
    counts = details.customer_count[buses]
    return None if np.isnan(counts).all() else round(np.nansum(counts))


def _create_totals_table(details: BusDetails, losses: BusLosses, buses: IntArray, kinds: AnyArray) -> TableBlock:
    groups = {label: buses[kinds[buses] == kind] for kind, label in _LABEL_BY_KIND.items() if kind in kinds[buses]}
    return _create_table(
        {
            tr("In at least one scenario"): list(groups),
            tr("Buses"): [len(group) for group in groups.values()],
            tr("Customers"): [_sum_customers(details, group) for group in groups.values()],
            tr("Expected loss (MWh)"): [losses.expected_mwh[group].sum() for group in groups.values()],
        }
    )


def _create_bus_table(
    layers: NetworkLayers, details: BusDetails, losses: BusLosses, buses: IntArray, kinds: AnyArray
) -> TableBlock:
    locations: list[str | None] = [None] * len(buses)
    if layers.buses.stored_geometry:
        shapes = layers.buses.shapes[buses]
        for row in np.flatnonzero(shapes.has_geometry):
            locations[row] = describe_location(shapes.lonlat[row])
    return _create_table(
        {
            tr("Name"): [details.names[bus] or None for bus in buses],
            tr("Bus"): layers.network.buses.ids[buses].tolist(),
            tr("Location"): locations,
            tr("Loss"): [_LABEL_BY_KIND[kind] for kind in kinds[buses]],
            tr("Customers"): [_sum_customers(details, bus) for bus in buses[:, None]],
            tr("Scenarios (%)"): (100 * losses.probability[buses]).tolist(),
            tr("Largest loss (MW)"): losses.max_mw[buses].tolist(),
            tr("Expected loss (MWh)"): losses.expected_mwh[buses].tolist(),
            tr("Earliest (minutes)"): (losses.first_step[buses].astype(int) * STEP_MIN).tolist(),
        }
    )


def _list_connected_vertices(layers: NetworkLayers, bus: int) -> Shapes:
    """Return the location of ``bus`` and the vertices of its branches, so that an inset shows its neighbors."""
    vertices = list_vertices(layers.buses.shapes[[bus]])
    if layers.branches.stored_geometry:
        branches = layers.network.branches
        is_connected = (branches.from_bus == bus) | (branches.to_bus == bus)
        vertices = np.vstack([vertices, list_vertices(layers.branches.shapes[is_connected])])
    return Shapes(vertices)


def _render_map(layers: NetworkLayers, details: BusDetails, buses: IntArray, kinds: AnyArray) -> Block:
    shapes = layers.buses.shapes
    located_buses = buses[shapes.has_geometry[buses]]
    chart = MapChart(shapes[located_buses])
    if layers.branches.stored_geometry:
        chart.draw_shapes(layers.branches.shapes, UNKNOWN_COLOR, tr("Branches"), 1)
    for kind, color, marker in (
        ("shed", DANGER_COLORS[1], "circle"),
        ("both", DANGER_COLORS[3], "triangle"),
        ("cut_off", DANGER_COLORS[4], "square"),
    ):
        chart.draw_shapes(shapes[buses[kinds[buses] == kind]], color, _LABEL_BY_KIND[kind], 7, marker, fill_opacity=1)
    labeled_buses = located_buses[:_MAX_TABLE_ROW_COUNT]
    bus_ids = layers.network.buses.ids
    chart.draw_labels(shapes[labeled_buses], [details.names[bus] or str(bus_ids[bus]) for bus in labeled_buses])
    chart.add_insets(_list_connected_vertices(layers, bus) for bus in labeled_buses.tolist())
    return chart.render_image(tr("The buses that lose supply in any scenario."))
