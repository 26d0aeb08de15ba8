"""Bulk loading of an SQLite R-tree, by Leutenegger's sort-tile-recursive (STR) packing.

GDAL inserts boxes one at a time, which is slow and cannot be cancelled. The node format is that of SQLite's rtree.c:
a header with the tree depth and the cell count, followed by the cells. The root is node 1.
"""

import math
from typing import NamedTuple

import numpy as np

from ....core.arrays import FloatArray, IntArray

_CELL_DTYPE = np.dtype([("id", ">i8"), ("box", ">f4", (2, 2))])  # the box is the minimum and maximum of each axis
_NODE_HEADER_BYTES = 4


class PackedTree(NamedTuple):
    """The contents of the three tables of an R-tree.

    :param nodes: the blob of each node, starting with node 1.
    :param parents: the number of the parent of each node, starting with node 2.
    :param leaves: the number of the leaf node that contains each input box.
    """

    nodes: list[bytes]
    parents: IntArray
    leaves: IntArray


def pack_rtree(ids: IntArray, bounds: FloatArray, node_bytes: int) -> PackedTree:
    """Return an R-tree of one or more boxes. Levels are built from the leaves up, and numbered from the root down.

    :param ids: the row id of each box, of shape (box_count,).
    :param bounds: west, south, east and north, of shape (box_count, 4).
    :param node_bytes: the size of a node's blob.
    """
    node_capacity = (node_bytes - _NODE_HEADER_BYTES) // _CELL_DTYPE.itemsize
    node_counts = [math.ceil(len(ids) / node_capacity)]  # by level; 0 is the leaves
    while node_counts[-1] > 1:
        node_counts.append(math.ceil(node_counts[-1] / node_capacity))
    min_xy = _round_outward(bounds[:, :2], -np.inf)
    max_xy = _round_outward(bounds[:, 2:], np.inf)
    nodes: list[bytes] = []
    containing_nodes = []  # by level, the number of the node that contains each entry
    for level, node_count in enumerate(node_counts):
        entry_count = len(ids)
        order = _sort_into_tiles(min_xy + max_xy, node_capacity)
        min_xy = min_xy[order]
        max_xy = max_xy[order]
        node_numbers = 1 + sum(node_counts[level + 1 :]) + np.arange(node_count)
        node_by_entry = np.empty(entry_count, int)
        node_by_entry[order] = np.repeat(node_numbers, node_capacity)[:entry_count]
        containing_nodes.append(node_by_entry)

        cells = np.zeros(node_count * node_capacity, _CELL_DTYPE)
        cells["id"][:entry_count] = ids[order]
        cells["box"][:entry_count] = np.stack([min_xy, max_xy], axis=2)
        node_starts = np.arange(node_count) * node_capacity
        tree_depth = level if node_count == 1 else 0  # only the root stores it
        headers = np.column_stack([np.full(node_count, tree_depth), np.diff(node_starts, append=entry_count)])
        blobs = np.hstack([headers.astype(">u2").view("u1"), cells.view("u1").reshape(node_count, -1)])
        nodes = [blob.tobytes().ljust(node_bytes, b"\0") for blob in blobs] + nodes

        # The nodes of this level are the entries of the next.
        ids = node_numbers
        min_xy = np.minimum.reduceat(min_xy, node_starts)
        max_xy = np.maximum.reduceat(max_xy, node_starts)
    leaves, *parents_by_level = containing_nodes
    parents = np.concatenate([np.empty(0, int), *reversed(parents_by_level)])
    return PackedTree(nodes, parents, leaves)


def _round_outward(values: FloatArray, direction: float) -> FloatArray:
    """Return ``values`` in single precision, moved one step toward ``direction`` so that no box shrinks."""
    return np.nextafter(values.astype(np.float32), np.float32(direction))


def _sort_into_tiles(centers: FloatArray, node_capacity: int) -> IntArray:
    """Return the STR order of ``centers``: vertical strips from west to east, each sorted from south to north."""
    x_order = np.argsort(centers[:, 0])
    strip_size = node_capacity * math.ceil(math.sqrt(len(centers) / node_capacity))
    strips = np.split(x_order, range(strip_size, len(x_order), strip_size))
    return np.concatenate([rows[np.argsort(centers[rows, 1])] for rows in strips])
