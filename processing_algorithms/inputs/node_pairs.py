"""Straight geometry for lines that are given as pairs of nodes."""

from dataclasses import replace

import numpy as np
import shapely

from ...core.arrays import IntArray, mask_with_none
from ...core.geo.geometry import Shapes
from ..framework.run_context import RunContext
from ..framework.table import Table


def add_straight_geometry(run: RunContext, lines: Table, nodes: Table, from_node: IntArray, to_node: IntArray) -> Table:
    """Return ``lines`` with straight geometry in the CRS of ``nodes``; a line with an unlocated node gets none.

    :param from_node: the index in ``nodes`` of each line's first node; -1 if it is unknown.
    :param to_node: the same for its last node.
    """
    lonlat = np.vstack([nodes.shapes.lonlat, [np.nan, np.nan]])
    vertices = np.stack([lonlat[from_node], lonlat[to_node]], axis=1)
    geometry = mask_with_none(np.isnan(vertices).any(axis=(1, 2)), shapely.linestrings(np.nan_to_num(vertices)))
    return replace(
        lines, stored_geometry=run.create_layer(geometry, crs_source=nodes).stored_geometry, shapes=Shapes(geometry)
    )
