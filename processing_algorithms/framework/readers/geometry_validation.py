"""Conversion of stored geometry to valid shapes in longitude and latitude."""

from dataclasses import replace

import numpy as np
import shapely
from qgis.core import QgsCoordinateReferenceSystem, QgsCoordinateTransformContext

from ....core.arrays import BoolArray, FloatArray, mask_with_none
from ....core.errors import InputError
from ....core.geo.geodesy import wrap_degrees
from ....core.geo.geometry import Shapes, repair_geometry
from ....core.i18n import tr
from ....core.progress import Progress
from .. import wkb
from ..crs import create_lonlat_crs, format_crs_name, reproject_points
from ..run_log import RunLog
from ..table import StoredGeometry, Table


def add_shapes(
    table: Table,
    stored: StoredGeometry,
    parameter_name: str,
    context: QgsCoordinateTransformContext,
    run_log: RunLog,
    progress: Progress,
) -> Table:
    """Return ``table`` with shapes. A row without a valid location stays in the table, with no shape.

    :param stored: the rows' geometry. Without a valid CRS, it is taken to be in longitude and latitude.
    :param parameter_name: the layer parameter's name, for error messages.
    :param context: the project's datum transforms.
    :param run_log: receives the excluded rows.
    :param progress: is polled for cancellation.
    :raises InputError: if more rows are out of range than valid, which indicates a wrong CRS, or if none is valid.
    """
    crs = stored.crs if stored.crs.isValid() else create_lonlat_crs()
    geometry = wkb.parse_wkb(stored.wkb)
    is_point_array = geometry.ndim == 2
    if is_point_array:
        xy = geometry
        vertex_rows = np.arange(len(geometry))
    else:
        xy, vertex_rows = shapely.get_coordinates(geometry, return_index=True)
    progress.raise_if_cancelled()
    lonlat = reproject_points(xy, crs, create_lonlat_crs(), context)
    progress.raise_if_cancelled()

    def has_any_vertex(vertex_mask: BoolArray) -> BoolArray:
        return np.bincount(vertex_rows[vertex_mask], minlength=len(table)) > 0

    is_missing = ~has_any_vertex(~np.isnan(xy[:, 0] + xy[:, 1]))
    # (0, 0) is a placeholder for an unknown location, except as a vertex of a projected line or polygon.
    is_at_origin = has_any_vertex((xy[:, 0] == 0) & (xy[:, 1] == 0)) & (crs.isGeographic() or is_point_array)
    is_out_of_range = has_any_vertex(~_is_valid_lonlat(lonlat)) & ~is_missing & ~is_at_origin
    is_valid = ~(is_missing | is_at_origin | is_out_of_range)
    if is_out_of_range.sum() > is_valid.sum():
        first_row = int(is_out_of_range.argmax())
        invalid_xy = xy[(vertex_rows == first_row) & ~_is_valid_lonlat(lonlat)][0]
        reason = _describe_invalid_point(invalid_xy, stored.crs, parameter_name)
        raise InputError(f"{table.title}, {table.get_row_name(first_row)}: {reason}")
    if len(table) and not is_valid.any():
        raise InputError(
            tr(
                "{title}: no row has a usable location. Coordinates must be decimal numbers, such as -122.5.",
                title=table.title,
            )
        )
    run_log.exclude_rows(table, is_missing, tr("no geometry or no readable coordinates"))
    run_log.exclude_rows(table, is_at_origin, tr("at (0, 0), which stands for an unknown place"))
    run_log.exclude_rows(table, is_out_of_range, tr("coordinates that are not on the earth"))

    if is_point_array:
        geometry = np.where(is_valid[:, None], np.column_stack([wrap_degrees(lonlat[:, 0]), lonlat[:, 1]]), np.nan)
    else:
        geometry[~is_valid] = None
        if crs != create_lonlat_crs():
            geometry = shapely.set_coordinates(geometry, lonlat[is_valid[vertex_rows]])
        geometry = repair_geometry(geometry)
    # An invalid point from coordinate columns would distort the output's extent. The columns retain its values.
    output_wkb = stored.wkb if stored.crs.isValid() else mask_with_none(~is_valid, stored.wkb)
    return replace(table, stored_geometry=replace(stored, wkb=output_wkb, crs=crs), shapes=Shapes(geometry))


def _is_valid_lonlat(lonlat: FloatArray) -> BoolArray:
    return (np.abs(lonlat[:, 1]) <= 90) & (np.abs(lonlat[:, 0]) <= 360)


def _describe_invalid_point(xy: FloatArray, crs: QgsCoordinateReferenceSystem, parameter_name: str) -> str:
    point_text = f"({xy[0]:.8g}, {xy[1]:.8g})"
    if abs(xy[0]) <= 90 < abs(xy[1]) <= 180:
        return tr("longitude and latitude look swapped in {place}, as in most rows. Swap them back.", place=point_text)
    problem = (
        tr("is not a place in {crs}", crs=format_crs_name(crs))
        if crs.isValid()
        else tr("is not in degrees, and no CRS is given")
    )
    return tr(
        "{place} {problem}. Give the layer's true CRS in the advanced parameter {parameter}_CRS.",
        place=point_text,
        problem=problem,
        parameter=parameter_name,
    )
