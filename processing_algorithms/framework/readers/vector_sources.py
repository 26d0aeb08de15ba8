"""Selection of the reader for a vector parameter's source.

There are three readers:

- ``text_tables`` reads a CSV file or a workbook from its path. QGIS misreads such a file if it has a title row or is
  in UTF-16, so this reader is used whenever QGIS does not have to filter the rows.
- ``features.read_in_bulk`` reads an unfiltered GeoPackage or shapefile as Arrow batches.
- ``features.read_by_feature`` reads any other layer through QGIS.

After the last two, the values are corrected for what the source's GDAL driver loses.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from osgeo import gdal
from qgis.core import (
    Qgis,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingUtils,
    QgsProviderRegistry,
    QgsVectorLayer,
)

from ....core.errors import InputError
from ....core.i18n import tr
from ....core.progress import Progress
from ....core.redaction import get_source_name
from ..arguments import Arguments
from ..column_lookups import ColumnLookups
from ..crs import create_lonlat_crs
from ..file_types import INTERMEDIATE_KEY_FIELD
from ..limits import check_row_count
from ..parameters.data_sources import LayerParameter, TableParameter
from ..run_log import RunLog
from ..table import StoredGeometry, Table
from .coordinates import is_coordinate_name
from .csv_files import detect_delimiter
from .declared_marks import apply_declared_mark
from .features import get_unmodified_file, is_intermediate_view, read_by_feature, read_in_bulk
from .headers import SAMPLE_ROW_COUNT
from .kml_attributes import add_extended_data
from .text_tables import TEXT_TABLE_SUFFIXES, infer_csv_types, read_text_table
from .workbooks import EXCEL_SUFFIXES, EmptyWorkbookError

_STYLE_TABLE_NAME = "layer_styles"  # in which QGIS stores the styles of a GeoPackage


@dataclass(frozen=True)
class SourceReader:
    """Reads the attributes and the stored geometry of one vector parameter.

    :param parameter: the parameter to read.
    :param arguments: holds its value: a path, a URI, a layer id or a layer, possibly with a selection or a filter.
    :param is_requested: whether to read the column of a given name.
    :param lookups: holds the user's table options, such as the decimal mark.
    :param run_log: receives what is inferred about a text table.
    :param progress: is polled for cancellation.
    """

    parameter: TableParameter
    arguments: Arguments
    is_requested: Callable[[str], bool]
    lookups: ColumnLookups
    run_log: RunLog
    progress: Progress

    def read_table(self) -> Table:
        """Return the source's rows, with geometry as stored and without shapes."""
        value = self.arguments.get_raw_value(self.parameter.name)
        path, _, sheet_name = (value if isinstance(value, str) else "").partition("|layername=")
        has_uri_options = "|" in sheet_name  # such as "|subset=", which only QGIS can apply
        if not self._is_subset and _is_text_table(path) and not has_uri_options:
            return self._read_text_table(path, sheet_name or None)

        layer = self._open_layer(value, path)
        file = get_unmodified_file(layer)
        if not self._is_subset and file and _is_text_table(file.path) and not layer.isSpatial():
            return self._read_text_table(file.path, file.layer_name)

        title = self._format_title(layer, path)
        if file and not file.layer_name:
            _check_single_layer(layer, path, title)
        return self._correct_driver_values(self._read_features(layer, title), layer)

    @property
    def _is_selection(self) -> bool:
        """Whether only the selected features are to be read."""
        definition = self.arguments.values[self.parameter.name]
        return isinstance(definition, QgsProcessingFeatureSourceDefinition) and definition.selectedFeaturesOnly

    @property
    def _is_subset(self) -> bool:
        """Whether the Processing options restrict the rows by a selection, a feature limit or a filter expression."""
        definition = self.arguments.values[self.parameter.name]
        if not isinstance(definition, QgsProcessingFeatureSourceDefinition):
            return False
        return definition.selectedFeaturesOnly or definition.featureLimit >= 0 or bool(definition.filterExpression)

    def _is_requested_or_coordinate(self, name: str) -> bool:
        """Return whether to read the column ``name`` of a source whose geometry may have to be built from columns."""
        return self.is_requested(name) or is_coordinate_name(name)

    def _create_empty_geometry(self) -> StoredGeometry | None:
        """Return the geometry of a source without rows, which has no type or CRS of its own; None for a plain table."""
        if not isinstance(self.parameter, LayerParameter):
            return None
        return StoredGeometry(np.empty(0, object), Qgis.WkbType.Point, create_lonlat_crs())

    def _read_text_table(self, path: str, sheet_name: str | None) -> Table:
        title = f"{self.parameter.label} ({Path(path).name})"
        is_requested = self._is_requested_or_coordinate
        try:
            return read_text_table(
                Path(path), sheet_name, title, is_requested, self.run_log, self.progress, self.lookups
            )
        except EmptyWorkbookError:  # the caller decides whether a table without rows is an error
            return Table(title, np.empty(0, int), stored_geometry=self._create_empty_geometry())

    def _open_layer(self, value: str | QgsVectorLayer, path: str) -> QgsVectorLayer:
        """Return the valid vector layer for the parameter's ``value``. ``path`` is "" if that is a layer object."""
        layer = value
        if path:
            layer_hint = QgsProcessingUtils.LayerHint.Vector
            layer = QgsProcessingUtils.mapLayerFromString(value, self.arguments.context, True, layer_hint)
        if not isinstance(layer, QgsVectorLayer) or not layer.isValid():
            reason = self.arguments.describe_open_failure(self.parameter.name, tr("a vector layer or a table"))
            raise InputError(f"{self.parameter.label}: {reason}")
        return layer

    def _format_title(self, layer: QgsVectorLayer, path: str) -> str:
        """Return the name of the input in messages. It contains no credentials."""
        if INTERMEDIATE_KEY_FIELD in layer.fields().names() or is_intermediate_view(layer):
            return tr("{label} (from the step before)", label=self.parameter.label)
        source_name = Path(path).name if Path(path).is_file() else get_source_name(layer.source(), layer.name())
        return f"{self.parameter.label} ({source_name})"

    def _read_features(self, layer: QgsVectorLayer, title: str) -> Table:
        """Return the features of ``layer`` that the Processing options select, in bulk if possible."""
        definition = self.arguments.values[self.parameter.name] if self._is_subset else layer
        source = QgsProcessingUtils.variantToSource(definition, self.arguments.context)
        check_row_count(title, source.featureCount())
        is_requested = self.is_requested if layer.isSpatial() else self._is_requested_or_coordinate
        table = None if self._is_subset else read_in_bulk(layer, title, is_requested, self.progress)
        if table is None:
            table = read_by_feature(source, title, is_requested, self.progress)
        if not len(table) and table.stored_geometry is None:  # an empty GeoJSON file declares no geometry type
            table = replace(table, stored_geometry=self._create_empty_geometry())
        if self._is_selection:  # QGIS iterates over a selection in an arbitrary order
            table = table[np.argsort(table.ids, kind="stable")]
        return table

    def _correct_driver_values(self, table: Table, layer: QgsVectorLayer) -> Table:
        """Return ``table``, as read from ``layer``, with the values and types that its driver does not preserve."""
        uri_parts = QgsProviderRegistry.instance().decodeUri(layer.providerType(), layer.source())
        path = Path(uri_parts.get("path") or "")
        layer_name = uri_parts.get("layerName") or None
        storage_type = layer.dataProvider().storageType()
        if path.suffix.lower() in EXCEL_SUFFIXES and path.is_file() and _has_only_file_values(layer):
            # GDAL's values depend on display formats, so it supplies only the row numbers that pass the filter.
            sheet_table = self._read_text_table(str(path), layer_name)
            return sheet_table[np.isin(sheet_table.ids, table.ids)]
        if storage_type == "KML" and path.is_file() and not layer.isModified():
            return add_extended_data(table, path, layer_name, _count_features(path, layer_name))
        if storage_type == "CSV":
            return self._infer_csv_types(table, path)
        requested_mark = self.lookups.options.decimal_mark
        columns = tuple(apply_declared_mark(column, layer, requested_mark) for column in table.columns)
        return replace(table, columns=columns)

    def _infer_csv_types(self, table: Table, path: Path) -> Table:
        """Return ``table``, which GDAL has read as text from ``path``, typed as ``text_tables`` would type it."""
        sample = table[np.arange(min(len(table), SAMPLE_ROW_COUNT))]
        sample_cells = [cell for column in sample.columns for cell in column.to_texts()]
        delimiter = detect_delimiter(path) if path.is_file() else ","
        requested_mark = self.lookups.options.decimal_mark
        return infer_csv_types(table, sample_cells, delimiter, requested_mark, self.run_log, self.progress)


def _is_text_table(path: str) -> bool:
    return Path(path).suffix.lower() in TEXT_TABLE_SUFFIXES and Path(path).is_file()


def _check_single_layer(layer: QgsVectorLayer, path: str, title: str) -> None:
    """Raise an ``InputError`` if ``path`` holds several layers, of which QGIS has opened the first as ``layer``."""
    if not path or not Path(path).exists() or layer.dataProvider().subLayerCount() <= 1:
        return
    sublayers = QgsProviderRegistry.instance().querySublayers(path)
    names = [sublayer.name() for sublayer in sublayers if sublayer.name() != _STYLE_TABLE_NAME]
    if len(names) != 1:
        raise InputError(
            tr(
                "{title} holds {count} layers or sheets with data ({names}). Load the right one in QGIS, or add "
                "|layername=NAME to the path.",
                title=title,
                count=len(names),
                names=", ".join(names),
            )
        )


def _has_only_file_values(layer: QgsVectorLayer) -> bool:
    """Return whether ``layer`` has no geometry, unsaved edit, join or virtual field."""
    has_added_fields = layer.fields().count() != layer.dataProvider().fields().count()
    return not (layer.isSpatial() or layer.isModified() or has_added_fields)


def _count_features(path: Path, layer_name: str | None) -> int:
    """Return the unfiltered feature count of the layer ``layer_name`` of ``path``, or of its first layer."""
    with gdal.OpenEx(str(path), gdal.OF_VECTOR) as dataset:
        return dataset.GetLayer(layer_name or 0).GetFeatureCount()
