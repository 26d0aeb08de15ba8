"""Reprojection of coordinate arrays, by QGIS and with the project's datum transforms."""

import struct
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import numpy as np
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCoordinateTransformContext,
    QgsCsException,
    QgsGeometry,
)

from ...core.arrays import FloatArray
from ...core.errors import InputError
from ...core.i18n import tr

_LINESTRING_HEADER = struct.Struct("<BII")  # WKB byte order, geometry type and point count
_LITTLE_ENDIAN = 1
_WKB_LINESTRING = 2
_UNCACHED_WKT_VARIANT = Qgis.CrsWktVariant.Wkt2_2019Simplified  # unlike WKT 1, it can represent any CRS
_POINT_BATCH_SIZE = 100_000


def create_lonlat_crs() -> QgsCoordinateReferenceSystem:
    """Return a new instance of EPSG:4326."""
    return QgsCoordinateReferenceSystem("EPSG:4326")


def _invalidate_caches() -> None:
    QgsCoordinateReferenceSystem.invalidateCache()
    QgsCoordinateTransform.invalidateCache()


@contextmanager
def isolate_crs_cache() -> Iterator[None]:
    """Invalidate QGIS's CRS caches before and after the block, unless it runs on the main thread.

    QGIS clears the definition of a cached CRS when the thread that created it ends, and transforms with that CRS then
    return their input unchanged. A background run must therefore neither use cached entries nor leave any behind.
    """
    with ExitStack() as stack:
        if threading.current_thread() is not threading.main_thread():
            _invalidate_caches()
            stack.callback(_invalidate_caches)
        yield


def reproject_points(
    xy: FloatArray,
    source: QgsCoordinateReferenceSystem,
    target: QgsCoordinateReferenceSystem,
    context: QgsCoordinateTransformContext,
) -> FloatArray:
    """Return the points ``xy``, of shape (n, 2), transformed from the CRS ``source`` to ``target``; NaN on failure.

    :param context: the project's datum transforms.
    """
    for crs in (source, target):
        if crs.isValid() and not crs.toWkt(_UNCACHED_WKT_VARIANT):  # cleared by another tool's thread
            _invalidate_caches()
            raise InputError(tr("QGIS has lost its definition of {crs}. Reopen the project.", crs=format_crs_name(crs)))
    result = np.array(xy, dtype="<f8", order="C")
    if source != target:
        transform = QgsCoordinateTransform(source, target, context)
        if not transform.isValid():  # QGIS would return the coordinates unchanged
            raise InputError(
                tr(
                    "QGIS cannot convert {source} to {target}. Check the CRSs.",
                    source=format_crs_name(source),
                    target=format_crs_name(target),
                )
            )
        for start in range(0, len(xy), _POINT_BATCH_SIZE):
            batch = result[start : start + _POINT_BATCH_SIZE]
            # As one linestring, the points are transformed in a single call to C++.
            line = QgsGeometry()
            line.fromWkb(_LINESTRING_HEADER.pack(_LITTLE_ENDIAN, _WKB_LINESTRING, len(batch)) + batch.tobytes())
            try:
                line.transform(transform)
                batch[:] = np.frombuffer(line.asWkb().data(), offset=_LINESTRING_HEADER.size).reshape(-1, 2)
            except QgsCsException:
                batch[:] = np.nan
    result[~np.isfinite(result[:, 0] + result[:, 1])] = np.nan
    return result


def format_crs_name(crs: QgsCoordinateReferenceSystem) -> str:
    """Return the name of ``crs`` in messages: its authority id, if it has one."""
    if crs.authid():
        return crs.authid()
    return tr("a custom CRS") if crs.isValid() else tr("no CRS")
