"""A polygon layer of regions, such as counties or service areas."""

import numpy as np

from ...core.errors import InputError
from ...core.i18n import tr
from ..framework.parameters.data_sources import LayerParameter
from ..framework.readers.overlap import check_overlap
from ..framework.run_context import RunContext
from ..framework.table import Table

REGIONS = LayerParameter("REGIONS", tr("Regions"), tr("Polygons to compare, such as counties or service areas."))


def read_regions(
    run: RunContext, parameter: LayerParameter, reference_table: Table, columns: tuple[str, ...] | None
) -> Table:
    """Return the polygons of the layer ``parameter`` of ``run``. Any other geometry raises an ``InputError``.

    :param reference_table: the features that the regions are expected to overlap.
    :param columns: the names of the columns to read; None for all.
    """
    regions = run.read_table(parameter, columns)
    non_polygon_rows = np.flatnonzero(regions.shapes.has_geometry & (regions.shapes.dimension < 2))
    if len(non_polygon_rows):
        raise InputError(
            tr(
                "{title}, {row_name} is not a polygon. Choose a polygon layer.",
                title=regions.title,
                row_name=regions.get_row_name(non_polygon_rows[0]),
            )
        )
    check_overlap(regions, reference_table)
    return regions
