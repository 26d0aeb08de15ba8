"""A landscape with its georeferencing, and the cells that the features of a layer cover on it."""

from dataclasses import dataclass

import numpy as np
import shapely

from ...core.arrays import BoolArray, FloatArray
from ...core.errors import InputError
from ...core.fire.footprints import Footprints, add_nearby_fuel, rasterize_geometries, rasterize_points
from ...core.fire.fuel_models import get_fuel_models
from ...core.fire.landscape import Landscape
from ...core.geo.geometry import Shapes
from ...core.i18n import tr
from ...core.progress import Progress
from ..framework.crs import create_lonlat_crs, reproject_points
from ..framework.parameters.data_sources import LayerParameter
from ..framework.parameters.numbers import NumberParameter
from ..framework.readers.rasters import Raster
from ..framework.run_context import RunContext
from ..framework.table import Table

ASSETS = LayerParameter(
    "ASSETS", tr("Assets"), tr("Substations, lines or areas. Cut long lines into segments first."), optional=True
)
REACH_M = NumberParameter(
    "REACH_M",
    tr("Reach over ground that does not burn (m)"),
    tr("An asset in a town, a yard or a road is in contact with the fuel within this distance, or in the next cell."),
    100.0,
    0,
    1000,
    advanced=True,
)


@dataclass(frozen=True)
class GeoreferencedLandscape:
    """A landscape on the grid of its fuel raster."""

    raster: Raster  # the fuel raster
    landscape: Landscape
    is_nodata: BoolArray  # (height, width): the cells without fuel data, where ``landscape`` has a substitute fuel

    def rasterize_shapes(self, shapes: Shapes, progress: Progress) -> Footprints:
        """Return the cells that each of ``shapes`` covers; none if it cannot be projected to the raster's CRS."""
        if shapes.are_points:
            locations = np.full(shapes.data.shape, np.nan)
            locations[shapes.has_geometry] = self.raster.to_cell_coordinates(shapes.data[shapes.has_geometry])
            return rasterize_points(locations, self.is_nodata.shape)
        geometry = shapely.transform(shapes.geometry, self.raster.to_cell_coordinates)
        vertices, row = shapely.get_coordinates(geometry, return_index=True)
        geometry[row[np.isnan(vertices[:, 0])]] = None
        return rasterize_geometries(geometry, self.is_nodata.shape, progress.create_silent())


def transform_to_lonlat(raster: Raster, grid_coordinates: FloatArray) -> FloatArray:
    """Return the longitude and latitude of ``grid_coordinates``: fractional columns and rows of ``raster``, (n, 2)."""
    geotransform = np.reshape(raster.grid.geotransform, (2, 3))
    map_coordinates = geotransform[:, 0] + grid_coordinates @ geotransform[:, 1:].T
    return reproject_points(map_coordinates, raster.crs, create_lonlat_crs(), raster.context)


def get_fuel_label(number: int) -> str:
    """Return the name of the fuel model ``number`` in the user's language."""
    non_burnable = {91: tr("urban"), 92: tr("snow or ice"), 93: tr("agriculture"), 98: tr("water"), 99: tr("bare")}
    return non_burnable.get(number) or get_fuel_models()[number].code


def exclude_rows_outside(run: RunContext, raster: Raster, table: Table, is_inside: BoolArray) -> None:
    """Log the rows of ``table`` outside the fuel ``raster`` as excluded; raise if ``is_inside`` is false for all."""
    if not is_inside.any():
        corners = transform_to_lonlat(raster, np.array([[0, 1], [1, 0]]) * raster.size)
        (west, south), (east, north) = corners.round(2).tolist()
        raise InputError(
            tr(
                "{title} and {raster} do not overlap. The raster spans longitude {west} to {east} and latitude "
                "{south} to {north}. Check the CRSs, and that longitude and latitude are not swapped.",
                title=table.title,
                raster=raster.title,
                west=west,
                east=east,
                south=south,
                north=north,
            )
        )
    run.log.exclude_rows(table, ~is_inside & table.shapes.has_geometry, tr("outside the fuel raster"))


def read_asset_footprints(run: RunContext, study_area: GeoreferencedLandscape, assets: Table) -> Footprints:
    """Return the cells of ``study_area`` whose burning reaches each of ``assets``, within ``REACH_M``."""
    footprints = study_area.rasterize_shapes(assets.shapes, run.progress)
    exclude_rows_outside(run, study_area.raster, assets, footprints.has_cells)
    if outside_count := np.count_nonzero(assets.shapes.has_geometry & ~footprints.has_cells):
        run.log.add_warning(
            tr(
                "{count:,} of {total:,} assets lie off the fuel raster, so no fire is followed to them.",
                count=outside_count,
                total=len(assets),
            )
        )
    return add_nearby_fuel(study_area.landscape, footprints, run[REACH_M])
