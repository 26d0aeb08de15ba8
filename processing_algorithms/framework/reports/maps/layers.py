"""The content of a map, and its conversion to QGIS memory layers.

The layers hold plane coordinates and have no CRS, because QGIS's transforms are unsafe on a temporary thread.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import shapely
from qgis.core import (
    Qgis,
    QgsFeature,
    QgsFillSymbol,
    QgsGeometry,
    QgsLineSymbol,
    QgsMarkerSymbol,
    QgsSingleSymbolRenderer,
    QgsSymbol,
    QgsVectorLayer,
    QgsVectorSimplifyMethod,
)
from qgis.PyQt.QtGui import QColor

from .....core.arrays import FloatArray
from .....core.geo.geometry import Shapes, explode_parts
from .....core.geo.map_frames import MapFrame, MapParts

_GEOMETRY_TYPES = ("MultiPoint", "MultiLineString", "MultiPolygon")  # by dimension
_LINE_WIDTH_PER_SIZE = 0.45
_PART_BATCH_SIZE = 20_000  # drawn between two checks for cancellation
LABEL_FIELD_NAME = "label"


@dataclass(frozen=True)
class ShapeLayer:
    """Shapes that share a symbol.

    :param label: the legend entry; empty for none.
    :param size: the marker size in points. The line width is proportional to it.
    :param marker: the name of a QGIS simple marker, or "ring" for a circle without a fill.
    :param fill_opacity: from 0 to 1, for polygons.
    """

    shapes: Shapes
    color: str
    label: str
    size: float
    marker: str = "circle"
    fill_opacity: float = 0.25

    @cached_property
    def dimensions(self) -> list[int]:
        """The dimensions that occur in ``shapes``, lowest first."""
        return [dimension for dimension in range(3) if (self.shapes.dimension == dimension).any()]

    @cached_property
    def _points(self) -> FloatArray:
        if self.shapes.are_points:
            return self.shapes.data[self.shapes.has_geometry]
        parts, _ = explode_parts(self.shapes.geometry[self.shapes.dimension == 0])
        return shapely.get_coordinates(parts)

    @cached_property
    def _parts_by_dimension(self) -> dict[int, MapParts]:
        return {
            dimension: MapParts.from_geometry(self.shapes.geometry, dimension)
            for dimension in self.dimensions
            if dimension
        }

    def create_symbol(self, dimension: int) -> QgsSymbol:
        """Return the symbol for points (``dimension`` 0), lines (1) or polygons (2)."""
        line_width = str(self.size * _LINE_WIDTH_PER_SIZE)
        if dimension == 1:
            symbol = QgsLineSymbol.createSimple(
                {"color": self.color, "width": line_width, "capstyle": "round", "joinstyle": "round"}
            )
        elif dimension == 2:
            fill_color = QColor(self.color)
            fill_color.setAlphaF(self.fill_opacity)
            symbol = QgsFillSymbol.createSimple(
                {"outline_color": self.color, "outline_width": line_width, "joinstyle": "round"}
            )
            symbol.setColor(fill_color)
        else:
            is_ring = self.marker == "ring"
            symbol = QgsMarkerSymbol.createSimple(
                {
                    "name": "circle" if is_ring else self.marker,
                    "size": str(self.size),
                    "color": "transparent" if is_ring else self.color,
                    "outline_color": self.color,
                    "outline_width": "0.7",
                }
            )
        symbol.setOutputUnit(Qgis.RenderUnit.Points)
        return symbol

    def iter_qgis_layers(self, frame: MapFrame) -> Iterator[QgsVectorLayer]:
        """Yield what is visible in ``frame`` in drawing order, as layers of at most ``_PART_BATCH_SIZE`` parts."""
        for dimension in reversed(self.dimensions):
            if dimension == 0:
                parts = frame.select_points(self._points)
            else:
                parts = frame.select_parts(self._parts_by_dimension[dimension])
            collect_parts = (shapely.multipoints, shapely.multilinestrings, shapely.multipolygons)[dimension]
            for start in range(0, len(parts), _PART_BATCH_SIZE):
                geometry = collect_parts(parts[start : start + _PART_BATCH_SIZE])
                layer = create_memory_layer(_GEOMETRY_TYPES[dimension], [geometry], [""])
                layer.setRenderer(QgsSingleSymbolRenderer(self.create_symbol(dimension)))
                yield layer


def create_memory_layer(
    geometry_type: str, geometries: Sequence[shapely.Geometry], texts: Sequence[str]
) -> QgsVectorLayer:
    """Return a layer of ``geometry_type`` without a CRS, whose ``geometries`` have the labels ``texts``."""
    options = QgsVectorLayer.LayerOptions(loadDefaultStyle=False)
    options.skipCrsValidation = True
    layer = QgsVectorLayer(f"{geometry_type}?crs=&field={LABEL_FIELD_NAME}:string", "", "memory", options)
    no_simplification = QgsVectorSimplifyMethod()  # simplification would remove short lines
    no_simplification.setSimplifyHints(Qgis.VectorRenderingSimplificationFlag.NoSimplification)
    layer.setSimplifyMethod(no_simplification)
    replace_features(layer, geometries, texts)
    return layer


def replace_features(layer: QgsVectorLayer, geometries: Sequence[shapely.Geometry], texts: Sequence[str]) -> None:
    """Replace the features of the memory ``layer`` with ``geometries``, which have the labels ``texts``."""
    features = []
    for geometry, text in zip(geometries, texts, strict=True):
        qgis_geometry = QgsGeometry()
        qgis_geometry.fromWkb(geometry.wkb)
        feature = QgsFeature()
        feature.setGeometry(qgis_geometry)
        feature.setAttributes([text])
        features.append(feature)
    layer.dataProvider().truncate()
    layer.dataProvider().addFeatures(features)
