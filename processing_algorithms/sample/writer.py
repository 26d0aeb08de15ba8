"""The writer of the sample directory."""

from pathlib import Path

import numpy as np
import shapely
from qgis.core import Qgis, QgsCoordinateReferenceSystem, QgsField

from ...core.arrays import AnyArray, ObjectArray
from ...core.errors import InputError
from ...core.geo.zonal import Window
from ...core.i18n import tr
from ...core.sample.study import CELL_KM, SIDE_KM
from ...core.units import METERS_PER_KM
from ..framework.column import Column
from ..framework.fields import INTEGER, REAL, TEXT
from ..framework.parameters.outputs import DirectoryOutput
from ..framework.readers.rasters import RasterGrid
from ..framework.run_context import RunContext
from ..framework.styles import VectorStyle
from ..framework.table import StoredGeometry, Table
from ..framework.writers.rasters import RasterLayout

OUTPUT = DirectoryOutput(
    "OUTPUT", tr("Sample folder"), tr("A new or empty folder, or one that holds an earlier sample.")
)
_CRS = "EPSG:32610"
_ORIGIN_M = np.array([600_000, 4_300_000])  # the southwest corner
_FIELD_TYPE_BY_DTYPE_KIND = {"i": INTEGER, "f": REAL}
_README = "README.txt"
_NOTICE = (  # identifies a directory that holds an earlier sample
    "Synthetic sample data of Wildfire Grid Risk. "
    "The grid, fires, terrain and vegetation are all invented.\n"  # not translated
)


class SampleWriter:
    """Writes files to the ``OUTPUT`` directory of ``run``, and georeferences the sample's km coordinates."""

    def __init__(self, run: RunContext) -> None:
        self._run = run

    def initialize_directory(self) -> None:
        """Write the README. Raise an ``InputError`` if the directory has a user's files, which could be overwritten."""
        directory = self._run.get_output_directory(OUTPUT)
        is_earlier_sample = any(readme.read_bytes() == _NOTICE.encode() for readme in directory.glob(_README))
        if any(directory.glob("[!.]*")) and not is_earlier_sample:
            raise InputError(
                tr("{folder} already holds other files. Choose a new or empty folder for the sample.", folder=directory)
            )
        self.create_file_path(_README).write_bytes(_NOTICE.encode())

    def create_file_path(self, file_name: str) -> Path:
        """Return the path to which the caller writes the file ``file_name``."""
        return self._run.stage_file(OUTPUT, file_name)

    def write_table(self, file_name: str, **columns: AnyArray) -> None:
        """Write ``columns``, without geometry, to the file ``file_name``."""
        self._write_rows(file_name, columns, None, None)

    def write_layer(self, file_name: str, geometry_km: ObjectArray, style: VectorStyle, **columns: AnyArray) -> None:
        """Write ``geometry_km`` and ``columns``, with ``style``, to the file ``file_name``."""
        geometry_m = shapely.transform(geometry_km, lambda xy_km: xy_km * METERS_PER_KM + _ORIGIN_M)
        geometry = StoredGeometry(shapely.to_wkb(geometry_m), Qgis.WkbType.Unknown, QgsCoordinateReferenceSystem(_CRS))
        self._write_rows(file_name, columns, geometry, style)

    def write_raster(self, file_name: str, cells: AnyArray, layout: RasterLayout) -> None:
        """Write ``cells``, which cover the sample area, with ``layout`` to the file ``file_name``."""
        cell_m = CELL_KM * METERS_PER_KM
        geotransform = (_ORIGIN_M[0], cell_m, 0, _ORIGIN_M[1] + SIDE_KM * METERS_PER_KM, 0, -cell_m)
        grid = RasterGrid(cells.shape[::-1], tuple(map(float, geotransform)), QgsCoordinateReferenceSystem(_CRS))
        raster = self._run.create_raster(OUTPUT, grid, layout, file_name)
        raster.write_window(Window(0, 0, *grid.size), cells.astype(layout.dtype))

    def _write_rows(
        self, file_name: str, arrays: dict[str, AnyArray], geometry: StoredGeometry | None, style: VectorStyle | None
    ) -> None:
        columns = tuple(
            Column(QgsField(name, _FIELD_TYPE_BY_DTYPE_KIND.get(values.dtype.kind, TEXT)), values)
            for name, values in arrays.items()
        )
        table = Table(file_name, np.arange(len(columns[0].values)), columns, geometry)
        self._run.write_layer(OUTPUT, table, style=style, file_name=file_name)


def create_names(prefix: str, count: int) -> AnyArray:
    """Return ``count`` names that consist of ``prefix`` and a number from 1."""
    return np.array([f"{prefix} {number + 1}" for number in range(count)])
