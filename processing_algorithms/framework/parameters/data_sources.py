"""Parameters that select a file, a table, a layer or a raster, and their companion parameters."""

from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import NamedTuple

from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsProcessingParameterCrs,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterFile,
    QgsProcessingParameterRasterLayer,
    QgsProcessingParameterString,
)

from ....core.errors import InputError
from ....core.i18n import tr
from ..arguments import Arguments
from .parameter import Parameter, ParameterDefinition, ValueParameter
from .strings import StringParameter


@dataclass(frozen=True)
class ColumnOverridesParameter(ValueParameter[dict[str, str]]):
    """The user's column for each expected column name, written as ``rate_mw=Rating A; status=In service``."""

    def create_definition(self) -> ParameterDefinition:
        return QgsProcessingParameterString(self.name, self.label)

    def parse_value(self, arguments: Arguments) -> dict[str, str]:
        overrides = {}
        for pair in filter(str.strip, str(arguments.get_raw_value(self.name) or "").split(";")):
            expected, _, actual = map(str.strip, pair.partition("="))
            if not expected or not actual:
                raise self.create_value_error(pair.strip(), tr("pairs such as time=Valid; wind_kmh=Speed"))
            overrides[expected] = actual
        return overrides


@dataclass(frozen=True)
class FileParameter(ValueParameter[Path]):
    """The path of an existing file that is not a layer. If it is optional, check ``run.has_value`` before reading it.

    :param file_filter: the file dialog's filter, such as "Cases (*.m)".
    """

    file_filter: str

    def create_definition(self) -> ParameterDefinition:
        return QgsProcessingParameterFile(self.name, self.label, fileFilter=self.file_filter)

    def check_value(self, arguments: Arguments) -> None:
        Parameter.check_value(self, arguments)
        if arguments.get_raw_value(self.name) is not None:
            self.parse_value(arguments)

    def parse_value(self, arguments: Arguments) -> Path:
        path = Path(str(arguments.get_raw_value(self.name))).expanduser()
        if not path.is_file():
            raise InputError(f"{self.label} ({self.name}): " + arguments.describe_open_failure(self.name, tr("a file")))
        return path


@dataclass(frozen=True)
class CrsParameter(ValueParameter[QgsCoordinateReferenceSystem]):
    """A coordinate reference system; an invalid one if the parameter is empty."""

    def create_definition(self) -> ParameterDefinition:
        return QgsProcessingParameterCrs(self.name, self.label)

    def parse_value(self, arguments: Arguments) -> QgsCoordinateReferenceSystem:
        raw_value = arguments.get_raw_value(self.name)
        if raw_value is None or isinstance(raw_value, QgsCoordinateReferenceSystem):
            return raw_value or QgsCoordinateReferenceSystem()
        crs = arguments.algorithm.parameterAsCrs(arguments.values, self.name, arguments.context)
        if not crs.isValid():
            raise self.create_value_error(raw_value, tr("a CRS such as EPSG:3310"))
        return crs


class CoordinateSettings(NamedTuple):
    """The values of a layer parameter's ``NAME_X``, ``NAME_Y`` and ``NAME_CRS`` companions."""

    x_name: str  # "" if it is not set
    y_name: str
    crs: QgsCoordinateReferenceSystem  # invalid if it is not set


@dataclass(frozen=True)
class TableParameter(Parameter):
    """A table whose geometry, if any, is not used. Read it with ``run.read_table``.

    :param may_be_empty: whether a table without rows is accepted.
    """

    _: KW_ONLY
    may_be_empty: bool = False

    def create_definition(self) -> ParameterDefinition:
        # Any narrower type would hide CSV files from the dialog.
        return QgsProcessingParameterFeatureSource(self.name, self.label, [Qgis.ProcessingSourceType.Vector])

    @property
    def column_overrides(self) -> ColumnOverridesParameter:
        """The ``NAME_COLUMNS`` companion parameter."""
        return ColumnOverridesParameter(
            f"{self.name}_COLUMNS",
            tr("{label}: column names", label=self.label),
            tr(
                "Only for columns that are not recognised by name. Write expected=actual, with ; between pairs. "
                "If the run asks, add decimal_mark=comma or point, date_order=day_first or month_first, or sheet=NAME."
            ),
            optional=True,
            advanced=True,
        )

    def get_companions(self) -> tuple[Parameter, ...]:
        return (self.column_overrides,)

    def parse_coordinate_settings(self, arguments: Arguments) -> CoordinateSettings:
        """Return the coordinate columns and the CRS that are set in ``arguments``. A plain table has none."""
        return CoordinateSettings("", "", QgsCoordinateReferenceSystem())


@dataclass(frozen=True)
class LayerParameter(TableParameter):
    """A vector layer, or a table with coordinate columns.

    :param requires_geometry: whether a source without geometry is an error.
    """

    _: KW_ONLY
    requires_geometry: bool = True

    def get_companions(self) -> tuple[Parameter, ...]:
        return (*self._create_coordinate_parameters(), *super().get_companions())

    def _create_coordinate_parameters(self) -> tuple[StringParameter, StringParameter, CrsParameter]:
        column_help = tr("Only for a table whose coordinate columns are not recognised.")
        crs_help = tr("Only if its coordinates are not degrees and it has no CRS, or a wrong one.")
        return (
            StringParameter(
                f"{self.name}_X",
                tr("{label}: longitude or x column", label=self.label),
                column_help,
                optional=True,
                advanced=True,
            ),
            StringParameter(
                f"{self.name}_Y",
                tr("{label}: latitude or y column", label=self.label),
                column_help,
                optional=True,
                advanced=True,
            ),
            CrsParameter(
                f"{self.name}_CRS", tr("{label}: true CRS", label=self.label), crs_help, optional=True, advanced=True
            ),
        )

    def parse_coordinate_settings(self, arguments: Arguments) -> CoordinateSettings:
        x_parameter, y_parameter, crs_parameter = self._create_coordinate_parameters()
        return CoordinateSettings(
            x_parameter.parse_value(arguments), y_parameter.parse_value(arguments), crs_parameter.parse_value(arguments)
        )


@dataclass(frozen=True)
class RasterParameter(Parameter):
    """A raster file or layer. Read it with ``run.open_raster``."""

    def create_definition(self) -> ParameterDefinition:
        return QgsProcessingParameterRasterLayer(self.name, self.label)
