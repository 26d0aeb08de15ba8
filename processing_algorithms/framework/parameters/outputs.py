"""Outputs, declared once and shared by the algorithms that write them."""

from dataclasses import KW_ONLY, dataclass

from qgis.core import (
    Qgis,
    QgsProcessingParameterFeatureSink,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterFolderDestination,
    QgsProcessingParameterRasterDestination,
)

from ....core.i18n import tr
from .parameter import Parameter, ParameterDefinition


@dataclass(frozen=True)
class Output(Parameter):
    """The destination of a result."""

    _: KW_ONLY
    create_by_default: bool = True  # whether an optional output is initially enabled in the dialog


@dataclass(frozen=True)
class LayerOutput(Output):
    """A vector layer or a table; ``source_type`` is its geometry type."""

    source_type: Qgis.ProcessingSourceType = Qgis.ProcessingSourceType.VectorAnyGeometry

    def create_definition(self) -> ParameterDefinition:
        return QgsProcessingParameterFeatureSink(
            self.name, self.label, self.source_type, createByDefault=self.create_by_default
        )


@dataclass(frozen=True)
class RasterOutput(Output):
    """A raster file."""

    def create_definition(self) -> ParameterDefinition:
        return QgsProcessingParameterRasterDestination(self.name, self.label, createByDefault=self.create_by_default)


@dataclass(frozen=True)
class FileOutput(Output):
    """A file that is not a layer; ``file_filter`` is the file dialog's filter."""

    file_filter: str

    def create_definition(self) -> ParameterDefinition:
        return QgsProcessingParameterFileDestination(
            self.name, self.label, self.file_filter, createByDefault=self.create_by_default
        )


@dataclass(frozen=True)
class DirectoryOutput(Output):
    """A directory that receives several files."""

    def create_definition(self) -> ParameterDefinition:
        return QgsProcessingParameterFolderDestination(self.name, self.label)


@dataclass(frozen=True)
class NumberOutput:
    """A numeric result, for models and ``qgis_process --json``, with its id ``name`` and translated ``label``."""

    name: str
    label: str


POLYGONS = Qgis.ProcessingSourceType.VectorPolygon
NO_GEOMETRY = Qgis.ProcessingSourceType.Vector
REPORT = FileOutput(
    "REPORT",
    tr("Report"),
    tr("One self-contained page with charts, the inputs and settings, and every row that was set aside."),
    tr("HTML files") + " (*.html)",
    optional=True,
)
EXCLUDED_ROW_COUNT = NumberOutput("SET_ASIDE", tr("Rows set aside"))
