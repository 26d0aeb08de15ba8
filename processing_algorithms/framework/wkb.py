"""Vectorized conversion of well-known binary (WKB). Arrays of 2D points bypass shapely, which is slower."""

import struct

import numpy as np
import shapely
from qgis.core import Qgis, QgsGeometry, QgsWkbTypes

from ...core.arrays import AnyArray, FloatArray, IntArray, ObjectArray, mask_with_none

_POINT_DTYPE = np.dtype([("little_endian", "u1"), ("type", "<u4"), ("xy", "<f8", 2)])
_GEOMETRY_BATCH_SIZE = 20_000
_NAN_POINT_WKB = struct.pack("<BIdd", 1, 1, np.nan, np.nan)
_LINESTRING_HEADER_BYTES = 9
_VERTEX_BYTES = 16
_MAX_LINEAR_TYPE_CODE = 7  # GeometryCollection
_ISO_DIMENSION_STEP = 1000  # ISO WKB adds 1000 to a type code for Z, 2000 for M and 3000 for both


def encode_points(xy: FloatArray) -> ObjectArray:
    """Return the WKB of the points ``xy``, of shape (n, 2); None for a point with a NaN coordinate."""
    points = np.ones(len(xy), _POINT_DTYPE)
    points["xy"] = xy
    return mask_with_none(np.isnan(xy[:, 0] + xy[:, 1]), points.view(f"V{_POINT_DTYPE.itemsize}"))


def parse_wkb(wkb: ObjectArray) -> AnyArray:
    """Return the 2D geometry in ``wkb``, in its own CRS and with curves segmentized.

    The result is an (n, 2) array with NaN for missing points if ``wkb`` holds only 2D points. Otherwise it is an array
    of shapely geometries, with None for a missing, empty or invalid one.
    """
    cells = [item or _NAN_POINT_WKB for item in wkb.tolist()]
    if set(map(len, cells)) <= {_POINT_DTYPE.itemsize}:
        return np.frombuffer(b"".join(cells), _POINT_DTYPE)["xy"].copy()
    linear_wkb = wkb.copy()
    codes = get_type_codes(wkb)
    for code in np.unique(codes[codes > Qgis.WkbType.MultiPolygon]):
        if QgsWkbTypes.flatType(_to_wkb_type(code)) > Qgis.WkbType.MultiPolygon:
            linear_wkb[codes == code] = [_segmentize_curves(item) for item in wkb[codes == code]]
    # In batches, because shapely holds the GIL and would block the GUI thread.
    batches = np.array_split(linear_wkb, len(linear_wkb) // _GEOMETRY_BATCH_SIZE + 1)
    geometry = np.concatenate([shapely.from_wkb(batch, on_invalid="ignore") for batch in batches])
    geometry[shapely.is_empty(geometry)] = None
    has_extended_type = codes > Qgis.WkbType.MultiPolygon
    geometry[has_extended_type] = shapely.force_2d(geometry[has_extended_type])
    return geometry


def _parse_qgis_geometry(wkb: bytes) -> QgsGeometry:
    geometry = QgsGeometry()
    geometry.fromWkb(wkb)
    return geometry


def _segmentize_curves(wkb: bytes) -> bytes:
    geometry = _parse_qgis_geometry(wkb)
    return geometry.constGet().segmentize().asWkb().data()


def get_type_codes(wkb: ObjectArray) -> IntArray:
    """Return the geometry type code of each item of ``wkb``; 0 for None."""
    headers = np.where(wkb.astype(bool), wkb, b"").astype("S5")  # truncates or zero-pads each item to 5 bytes
    return headers.view([("little_endian", "u1"), ("type", "<u4")])["type"].copy()


def _to_wkb_type(code: int) -> Qgis.WkbType:
    return Qgis.WkbType(int(np.uint32(code)))


def compute_wkb_bounds(wkb: ObjectArray) -> FloatArray:
    """Return the (n, 4) bounding boxes of ``wkb`` as west, south, east and north; NaN for missing geometry."""
    codes = get_type_codes(wkb)
    if (codes == Qgis.WkbType.LineString).all():
        vertex_counts = np.array(list(map(len, wkb))) // _VERTEX_BYTES
        if vertex_counts.all():
            xy = np.frombuffer(b"".join([item[_LINESTRING_HEADER_BYTES:] for item in wkb.tolist()])).reshape(-1, 2)
            start_indices = np.cumsum(vertex_counts) - vertex_counts
            return np.hstack([np.fmin.reduceat(xy, start_indices), np.fmax.reduceat(xy, start_indices)])
    geometry = parse_wkb(wkb)
    if geometry.ndim == 2:
        return np.hstack([geometry, geometry])
    boxes = shapely.bounds(geometry)
    # An arc extends beyond its segments, and shapely rejects some invalid geometries that QGIS still renders.
    is_curved = (codes % _ISO_DIMENSION_STEP > _MAX_LINEAR_TYPE_CODE) & (codes < 4 * _ISO_DIMENSION_STEP)
    is_unparsed = np.isnan(boxes[:, 0])
    for row in np.flatnonzero((codes > 0) & (is_unparsed | is_curved)):
        box = _parse_qgis_geometry(wkb[row]).boundingBox()
        if not box.isNull():
            boxes[row] = box.xMinimum(), box.yMinimum(), box.xMaximum(), box.yMaximum()
    return boxes


def unify_geometry_type(wkb: ObjectArray, declared_type: Qgis.WkbType) -> tuple[ObjectArray, Qgis.WkbType]:
    """Return ``wkb`` converted to one geometry type, and that type.

    Single-part geometries become multipart if any geometry or ``declared_type`` is. A mixture of points, lines and
    polygons is returned unchanged, with the type ``Unknown``.
    """
    codes = get_type_codes(wkb)
    present_types = {_to_wkb_type(code) for code in np.unique(codes[codes > 0])}
    multi_types = {QgsWkbTypes.multiType(wkb_type) for wkb_type in present_types}
    if len(multi_types) != 1:
        return wkb, Qgis.WkbType.Unknown if multi_types else declared_type
    if len(present_types) == 1 and not QgsWkbTypes.isMultiType(declared_type):
        return wkb, present_types.pop()
    multi_type = multi_types.pop()
    is_single_part = (codes > 0) & (codes != multi_type)
    header = struct.pack("<BII", 1, np.uint32(multi_type), 1)
    wkb = wkb.copy()
    wkb[is_single_part] = np.array([header + item for item in wkb[is_single_part]], dtype=object)
    return wkb, multi_type
