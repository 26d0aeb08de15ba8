"""Assets grouped into circuits by a field, or into regions by location."""

from dataclasses import dataclass, replace

import numpy as np
import shapely
from qgis.core import QgsField

from ...core.arrays import IntArray, ObjectArray, split_indices_by_key
from ...core.errors import InputError
from ...core.geo.geometry import explode_parts
from ...core.i18n import tr
from ...core.planning.aggregation import GroupMembership, compute_region_overlaps
from ..framework.parameters.data_sources import LayerParameter
from ..framework.parameters.strings import FieldParameter
from ..framework.reports.asset_labels import LABEL_FIELD, read_asset_labels
from ..framework.run_context import RunContext
from ..framework.table import Table
from .asset_weights import AssetSizes
from .regions import read_regions
from .scores import SCORE_FIELDS

GROUP_FIELD = FieldParameter(
    "GROUP_FIELD",
    tr("Circuit field"),
    tr(
        "Assets with the same value are summed. Left empty, segments are summed into the lines that they were cut from."
    ),
    optional=True,
)
REGIONS = LayerParameter(
    "REGIONS", tr("Regions"), tr("Polygons to sum by instead. A line that crosses a border is shared."), optional=True
)
REGION_LABEL_FIELD = replace(LABEL_FIELD, label=tr("Label field of the regions"), parent_name="REGIONS")
SOURCE_COLUMN = "source_id"
_MULTIPART_CONSTRUCTORS = (shapely.multipoints, shapely.multilinestrings)


@dataclass(frozen=True)
class AssetGroups:
    """Circuits or regions, and the assets in them."""

    table: Table  # one row per group
    names: list[str]
    membership: GroupMembership


def read_groups(run: RunContext, assets: Table, sizes: AssetSizes) -> AssetGroups:
    """Return ``assets``, weighted by ``sizes``, grouped by REGIONS, by GROUP_FIELD or by their source line."""
    if run.has_value(REGIONS) and run[GROUP_FIELD]:
        raise InputError(tr("Give either GROUP_FIELD or REGIONS, not both."))
    if run.has_value(REGIONS):
        return _group_by_region(run, assets, sizes)
    return _group_by_field(run, assets, sizes)


def _group_by_field(run: RunContext, assets: Table, sizes: AssetSizes) -> AssetGroups:
    column = assets.get_column(run[GROUP_FIELD]) if run[GROUP_FIELD] else assets.find_column(SOURCE_COLUMN)
    if column is None:
        raise InputError(
            tr("Say how to group {title}: choose a GROUP_FIELD, such as the circuit, or REGIONS.", title=assets.title)
        )
    keys = [text.strip() for text in column.to_texts()]
    names, first_rows, group = np.unique(keys, return_index=True, return_inverse=True)
    if names[0] == "":
        run.log.add_warning(
            tr(
                "{count:,} assets have no {name}, and are summed in a row of their own.",
                count=np.sum(group == 0),
                name=column.name,
            )
        )
    run.progress.report(0.5)
    table = run.create_table(len(names))
    if assets.stored_geometry:
        table = run.create_layer(_merge_geometries(assets, group, len(names)), crs_source=assets)
    key_column = replace(column, field=QgsField(column.field), values=column.values[first_rows])
    if (
        key_column.name in SCORE_FIELDS.definitions
    ):  # with its alias, it would be identified as an output field and replaced
        key_column.field.setAlias("")
    rows = np.flatnonzero(sizes.is_valid)
    return AssetGroups(
        replace(table, title=assets.title, columns=(key_column,)),
        [name or tr("(no {name})", name=column.name) for name in names.tolist()],
        GroupMembership(rows, group[rows], sizes.values[rows], len(names)),
    )


def _merge_geometries(assets: Table, group: IntArray, group_count: int) -> ObjectArray:
    """Return one multipart geometry per group, from the parts that have the most common dimension."""
    dimension = np.bincount(assets.shapes.dimension[assets.shapes.has_geometry]).argmax()
    parts, row = explode_parts(assets.shapes.geometry)
    order = np.argsort(group[row], kind="stable")
    order = order[shapely.get_dimensions(parts[order]) == dimension]
    part_group = group[row[order]]
    geometry = np.full(group_count, None)
    if dimension < 2:
        return _MULTIPART_CONSTRUCTORS[dimension](parts[order], indices=part_group, out=geometry)
    for members in split_indices_by_key(part_group):  # the parts of a multipolygon may not overlap
        geometry[part_group[members[0]]] = shapely.union_all(parts[order[members]])
    return geometry


def _group_by_region(run: RunContext, assets: Table, sizes: AssetSizes) -> AssetGroups:
    if assets.stored_geometry is None:
        raise InputError(
            tr("{title} has no geometry, so it cannot be summed by region. Choose a GROUP_FIELD.", title=assets.title)
        )
    regions = read_regions(run, REGIONS, assets, None)
    row, region, fraction = compute_region_overlaps(
        assets.shapes, regions.shapes, run.progress.create_subrange(0.2, 0.8)
    )
    size = sizes.values[row] * fraction
    is_included = (region >= 0) & sizes.is_valid[row]
    if not is_included.any():
        raise InputError(
            tr(
                "No asset lies in {title}. Choose regions that cover {assets}.",
                title=regions.title,
                assets=assets.title,
            )
        )
    outside_size = np.nansum(size[region < 0])
    if outside_size:
        run.log.add_warning(
            tr(
                "{outside:,.1f} {unit} lie outside {title}, and are left out.",
                outside=outside_size,
                unit=sizes.unit_label,
                title=regions.title,
            )
        )
    names = read_asset_labels(run, regions, REGION_LABEL_FIELD).texts
    return AssetGroups(
        regions, names, GroupMembership(row[is_included], region[is_included], size[is_included], len(regions))
    )
