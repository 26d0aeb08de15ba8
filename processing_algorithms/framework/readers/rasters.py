"""Windowed access to one raster band, so that memory does not grow with the raster's size."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from osgeo import gdal
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransformContext,
    QgsRasterLayer,
)

from ....core.arrays import FloatArray
from ....core.errors import InputError
from ....core.geo.geodesy import compute_degrees_per_km, wrap_degrees
from ....core.geo.zonal import Discs, Window, compute_disc_means
from ....core.i18n import tr
from ....core.progress import SILENT, Progress
from ....core.risk.ndvi import Scaling
from ..crs import create_lonlat_crs, reproject_points
from ..limits import MAX_RADIUS_CELLS, MAX_RASTER_CELLS, check_limit

_CELLS_PER_WINDOW = 2**18  # so that the temporary arrays of a strip stay in the CPU cache
_MAX_CACHE_BYTES = 200 * 2**20
_SAMPLE_WINDOW_COUNT = 12
_MAX_SAMPLE_CELLS_PER_WINDOW = 20_000
_MAX_RELIABILITY_RANK = 1  # MODIS: 0 good, 1 marginal, 2 snow or ice, 3 cloudy
_STEP_KM = 0.01  # of the finite difference that gives the local scale of the grid
_SAMPLE_WINDOW_CELLS = 2**17
_MAX_SAMPLE_WINDOW_COUNT = 5000


class RasterGrid(NamedTuple):
    """The size and georeferencing of a raster."""

    size: tuple[int, int]  # width and height
    geotransform: tuple[float, ...]  # GDAL's geotransform
    crs: QgsCoordinateReferenceSystem


@dataclass(frozen=True)
class Raster:
    """One band of an open raster.

    :param title: the raster's name in messages.
    :param dataset: the GDAL dataset.
    :param band_number: the band, from 1.
    :param crs: the CRS of the layer, or else of the file.
    :param context: the project's datum transforms.
    :param reliability: the MODIS pixel reliability band that masks cloud and snow, or None.
    :param nodata_ranges: closed ranges of stored values that are nodata: set in QGIS, or declared as flags.
    :param layer: the QGIS layer, or None if the raster was given as a path.
    """

    title: str
    dataset: gdal.Dataset
    band_number: int
    crs: QgsCoordinateReferenceSystem
    context: QgsCoordinateTransformContext
    reliability: "Raster | None" = None
    nodata_ranges: tuple[tuple[float, float], ...] = ()
    layer: QgsRasterLayer | None = None

    @cached_property
    def band(self) -> gdal.Band:
        return self.dataset.GetRasterBand(self.band_number)

    @property
    def size(self) -> tuple[int, int]:
        """The width and height, in cells."""
        return self.dataset.RasterXSize, self.dataset.RasterYSize

    @property
    def grid(self) -> RasterGrid:
        return RasterGrid(self.size, self.dataset.GetGeoTransform(), self.crs)

    @property
    def description_text(self) -> str:
        """The file name, band description and ``long_name`` attribute, joined and in lower case."""
        texts = (self.title.partition("(")[2], self.band.GetDescription(), self.dataset.GetMetadataItem("long_name"))
        return " ".join(filter(None, texts)).lower()

    @property
    def declared_scaling(self) -> Scaling | None:
        """The scale and offset in the band's metadata; None if they are absent or the identity."""
        scale = self.band.GetScale() or 1
        offset = self.band.GetOffset() or 0
        # MODIS files declare a scale of 10,000, which is a divisor.
        return None if (scale, offset) == (1, 0) else Scaling(min(scale, 1 / scale), offset)

    def read_window(self, window: Window) -> FloatArray:
        """Return the stored values in ``window`` as float32, of shape (height, width); NaN for nodata and cloud."""
        try:
            cells = self.band.ReadAsArray(*window, buf_type=gdal.GDT_Float32)
            if self.band.GetMaskFlags() & gdal.GMF_PER_DATASET:
                cells[self.band.GetMaskBand().ReadAsArray(*window) == 0] = np.nan
        except RuntimeError as error:
            reason = str(error) or "EOF"  # direct I/O gives no message
            raise InputError(
                tr("{title} is damaged or cut short ({error}). Get the file again.", title=self.title, error=reason)
            ) from error
        nodata = self.band.GetNoDataValue()
        if nodata is not None and abs(nodata) <= np.finfo(np.float32).max:
            cells[cells == np.float32(nodata)] = np.nan
        for minimum, maximum in self.nodata_ranges:
            cells[~((cells < minimum) | (cells > maximum))] = np.nan
        if self.reliability:
            cells[self.reliability.read_window(window) > _MAX_RELIABILITY_RANK] = np.nan
        if gdal.GetCacheUsed() > _MAX_CACHE_BYTES:  # GDAL would keep up to 5 % of the machine's memory
            self.dataset.FlushCache()
        return cells

    def list_strips(self) -> list[Window]:
        """Return full-width windows that cover the raster, which must have at most ``MAX_RASTER_CELLS`` cells."""
        width, height = self.size
        check_limit(self.title, width * height, MAX_RASTER_CELLS, tr("cells"), tr("Clip it to the study area."))
        strip_height = max(_CELLS_PER_WINDOW // width, 1)
        return [Window(0, top, width, min(strip_height, height - top)) for top in range(0, height, strip_height)]

    def read_strip(self, strip: Window) -> FloatArray:
        """Return the same cells as ``read_window``, faster if ``strip`` spans the raster's width."""
        return (self._direct_raster or self).read_window(strip)

    @cached_property
    def _direct_raster(self) -> "Raster | None":
        """This raster without GDAL's block cache; None unless it is a local, uncompressed GeoTIFF stored by row.

        Direct I/O is faster for whole rows, but slower for tiles and for narrow windows.
        """
        path = self.dataset.GetDescription()
        is_local_geotiff = self.dataset.GetDriver().ShortName == "GTiff" and not path.startswith("/vsi")
        is_compressed = bool(self.dataset.GetMetadataItem("COMPRESSION", "IMAGE_STRUCTURE"))
        if not is_local_geotiff or is_compressed or self.band.GetBlockSize()[0] != self.size[0]:
            return None
        with gdal.config_option("GTIFF_DIRECT_IO", "YES"):
            return replace(self, dataset=gdal.Open(path))

    def iter_sample_windows(self) -> Iterator[FloatArray]:
        """Yield the cells of windows from the whole raster, in a fixed pseudorandom order."""
        width, height = self.size
        window_width = min(self.band.GetBlockSize()[0] * 4, width)
        window_height = max(_SAMPLE_WINDOW_CELLS // window_width, 1)
        column_count = math.ceil(width / window_width)
        row_count = math.ceil(height / window_height)
        window_indices = np.random.default_rng(0).permutation(column_count * row_count)[:_MAX_SAMPLE_WINDOW_COUNT]
        for index in window_indices.tolist():
            row, column = divmod(index, column_count)
            left = column * window_width
            top = row * window_height
            yield self.read_window(Window(left, top, min(window_width, width - left), min(window_height, height - top)))

    @cached_property
    def sample_values(self) -> FloatArray:
        """Valid cell values from the whole raster, from which to infer its unit or coding."""
        samples: list[FloatArray] = []
        for cells in self.iter_sample_windows():
            valid_cells = cells[np.isfinite(cells)]
            if len(valid_cells):
                samples.append(valid_cells[:: len(valid_cells) // _MAX_SAMPLE_CELLS_PER_WINDOW + 1])
            recent_samples = samples[-4 * _SAMPLE_WINDOW_COUNT :]
            non_constant_count = sum(values.min() < values.max() for values in recent_samples)
            if non_constant_count >= _SAMPLE_WINDOW_COUNT:
                break
        if not samples:
            raise InputError(tr("{title} has no data in any cell. Choose another raster.", title=self.title))
        return np.concatenate(samples)

    def to_cell_coordinates(self, lonlat: FloatArray) -> FloatArray:
        """Return the fractional column and row, of shape (n, 2), of the points ``lonlat``."""
        xy = reproject_points(lonlat, create_lonlat_crs(), self.crs, self.context)
        transform = self.dataset.GetGeoTransform()
        if self.crs.isGeographic():  # some rasters run from 0 to 360
            xy[:, 0] = wrap_degrees(xy[:, 0], transform[0] + transform[1] * self.size[0] / 2 - 180)
        inverse = np.reshape(gdal.InvGeoTransform(transform), (2, 3))
        return inverse[:, 0] + xy[:, :1] * inverse[:, 1] + xy[:, 1:] * inverse[:, 2]

    def project_discs(self, lonlat: FloatArray, radius_km: float, progress: Progress = SILENT) -> Discs:
        """Return the circles of ``radius_km`` around the points ``lonlat`` as ellipses in cell coordinates.

        :param progress: is polled for cancellation.
        """
        # Stepping towards the prime meridian and the equator never crosses the edge of the map.
        step = np.column_stack(compute_degrees_per_km(lonlat[:, 1])) * np.where(lonlat > 0, -_STEP_KM, _STEP_KM)
        center = self.to_cell_coordinates(lonlat)
        east, north = (
            self.to_cell_coordinates(lonlat + step * axis) - center for axis in progress.iter_items(list(np.eye(2)))
        )
        return Discs.from_radii(center, east * radius_km / _STEP_KM, north * radius_km / _STEP_KM)

    def compute_disc_means(
        self,
        lonlat: FloatArray,
        radius_km: float,
        compute_layers: Callable[[FloatArray], list[FloatArray]],
        progress: Progress,
    ) -> FloatArray:
        """Return the means within ``radius_km`` of the points ``lonlat``, of shape (layer_count, point_count).

        A mean is NaN where the circle has no valid cell.

        :param compute_layers: converts stored values to the quantities to average, each of the same shape.
        :param progress: receives the progress, and is polled for cancellation.
        """
        discs = self.project_discs(lonlat, radius_km, progress.create_silent())
        coverage_hint = tr("Choose one that covers them, and check both CRSs.")
        overlapping_indices = discs.find_on_raster(*self.size)
        if not len(overlapping_indices):
            raise InputError(tr("{title} does not overlap the assets. {cure}", title=self.title, cure=coverage_hint))
        radius_cells = np.median(discs.half_height[overlapping_indices])
        radius_hint = tr("Use a smaller RADIUS_M, or a coarser raster.")
        check_limit(self.title, radius_cells, MAX_RADIUS_CELLS, tr("cells in the radius"), radius_hint)
        layer_count = len(compute_layers(np.zeros(1)))
        means = compute_disc_means(discs, self.size, self.read_window, compute_layers, layer_count, progress)
        if np.isnan(means).all():
            raise InputError(tr("{title} has no data at any asset. {cure}", title=self.title, cure=coverage_hint))
        return means

    def warp_to_grid(self, other: "Raster") -> "Raster":
        """Return this raster on the grid of ``other``, resampled lazily by nearest neighbor if the grids differ."""
        if self.grid == other.grid:
            return self
        transform = other.grid.geotransform
        west, north = gdal.ApplyGeoTransform(transform, 0, 0)
        east, south = gdal.ApplyGeoTransform(transform, *other.size)
        if transform[2] or transform[4] or south > north:
            raise InputError(tr("{title} is rotated or upside down. Warp it to north-up first.", title=other.title))
        warped = gdal.Warp(
            "",
            self.dataset,
            format="VRT",
            srcSRS=self.crs.toWkt(),
            dstSRS=other.crs.toWkt(),
            outputBounds=(west, south, east, north),
            width=other.size[0],
            height=other.size[1],
            outputType=gdal.GDT_Float32,
            dstNodata=np.nan,
            resampleAlg="near",
        )
        warped.source = self.dataset  # keeps the source alive while the VRT refers to it
        reliability = self.reliability and self.reliability.warp_to_grid(other)
        return replace(self, dataset=warped, crs=other.crs, reliability=reliability)
