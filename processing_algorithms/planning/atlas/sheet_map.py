"""The map of each sheet. Its layers hold only what the sheet shows, as one feature per symbol."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import shapely
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransformContext,
    QgsLayoutItemLegend,
    QgsLayoutItemMap,
    QgsLegendRenderer,
    QgsMapLayer,
    QgsRectangle,
    QgsVectorLayer,
)

from ....core.arrays import BoolArray, FloatArray, IntArray, ObjectArray
from ....core.errors import InputError
from ....core.geo.geodesy import EqualAreaPlane
from ....core.geo.geometry import explode_parts
from ....core.geo.label_placement import compute_label_centers
from ....core.geo.map_frames import MapFrame, list_vertices
from ....core.i18n import tr
from ....core.planning.atlas_sheets import Sheet, assign_risk_bands, compute_band_fractions
from ...framework.crs import create_lonlat_crs, reproject_points
from ...framework.reports.maps.basemap import create_land_layers, select_towns
from ...framework.reports.maps.layers import replace_features
from ...framework.styles import DANGER_COLORS
from .map_layers import (
    SPAN_LABEL_COLOR,
    add_casing,
    create_shape_layer,
    create_span_label_layer,
    create_town_layer,
    measure_labels,
)
from .ranked_circuits import RankedCircuits

_MARGIN_FRACTION = 0.1
_MIN_EXTENT_M = 300
_MAX_EXTENT_M = 5_000_000  # beyond this, one UTM zone is unusable
_TOLERANCE_MM = 0.05
_CONTEXT_PIXELS_PER_MM = 5
_MAX_MAP_LABEL_LENGTH = 10
_BAND_COLORS = (*DANGER_COLORS[::-1], "#5f6b76")
_WORK_COLOR = "#5fd7f2"
_OTHER_CIRCUIT_COLOR = "#a4aab1"
_BORDER_COLOR = "#8fb4cc"


@dataclass(frozen=True)
class _UtmProjection:
    """The projection of degrees to the metres of ``crs``, with the datum transforms of ``context``."""

    crs: QgsCoordinateReferenceSystem
    context: QgsCoordinateTransformContext

    @classmethod
    def from_locations(cls, lonlat: FloatArray, context: QgsCoordinateTransformContext) -> Self:
        zone = int((EqualAreaPlane.from_locations(lonlat).center_lon + 180) // 6) % 60 + 1
        epsg_code = zone + (32600 if lonlat[:, 1].mean() >= 0 else 32700)
        return cls(QgsCoordinateReferenceSystem(f"EPSG:{epsg_code}"), context)

    def project(self, lonlat: FloatArray) -> FloatArray:
        return reproject_points(lonlat, create_lonlat_crs(), self.crs, self.context)

    def unproject(self, xy_m: FloatArray) -> FloatArray:
        return reproject_points(xy_m, self.crs, create_lonlat_crs(), self.context)


def _list_band_labels(fractions: FloatArray) -> list[str]:
    labels = [tr("Highest {fraction:.0%}", fraction=fraction) for fraction in fractions]
    return [*labels, tr("Lower risk"), tr("Not scored")]


class SheetMap:
    """Displays the sheets of ``circuits`` in ``item``.

    :param has_work: whether each span has planned work.
    :param background: the user's layers, the top one first.
    """

    def __init__(
        self, item: QgsLayoutItemMap, circuits: RankedCircuits, has_work: BoolArray, background: Sequence[QgsMapLayer]
    ) -> None:
        shapes = circuits.spans.shapes
        self._item = item
        self._size_mm = np.array([item.rect().width(), item.rect().height()])
        self._circuits = circuits
        self._has_work = has_work
        self._has_background = bool(background)
        self._has_lines = bool((shapes.dimension == 1).any())
        self._geometry = shapes.geometry if self._has_lines else shapely.points(circuits.midpoints)
        self._tree = shapely.STRtree(self._geometry)
        self._bands = assign_risk_bands(circuits.risk.combined, circuits.sizes.values)
        band_labels = _list_band_labels(compute_band_fractions(self._bands, circuits.sizes.values))
        self._band_layers = [
            create_shape_layer(label, self._has_lines, color, 0.8)
            for label, color in zip(band_labels, _BAND_COLORS, strict=True)
        ]
        self._work_layer = create_shape_layer(tr("Planned work"), self._has_lines, _WORK_COLOR, 2.6)
        self._other_layer = create_shape_layer(tr("Other circuits"), self._has_lines, _OTHER_CIRCUIT_COLOR, 0.2)
        self._border_layer = create_shape_layer("", True, _BORDER_COLOR, 0.4)
        self._town_layer = create_town_layer()
        self._label_layer = create_span_label_layer()
        self._leader_layer = create_shape_layer("", True, SPAN_LABEL_COLOR, 0.12)
        self._anchor_layer = create_shape_layer("", False, SPAN_LABEL_COLOR, 0.25)
        for layer in (*self._band_layers, self._leader_layer, self._anchor_layer) if background else ():
            add_casing(layer)
        label_layers = [self._label_layer, self._anchor_layer, self._leader_layer]
        span_layers = [*label_layers, *self._band_layers, self._work_layer, self._other_layer]
        item.setAtlasDriven(False)
        item.setFollowVisibilityPreset(False)
        item.setMapRotation(0)
        item.setKeepLayerSet(True)
        item.setLayers([*span_layers, self._town_layer, self._border_layer, *background])

    def fill_legend(self, legend: QgsLayoutItemLegend) -> None:
        """Replace the entries of ``legend`` with the symbols that occur in the atlas."""
        layers = [self._band_layers[band] for band in np.unique(self._bands)]
        if self._has_work.any():
            layers.append(self._work_layer)
        if len(self._circuits.names) > 1:
            layers.append(self._other_layer)
        legend.setAutoUpdateModel(False)
        legend.setLegendFilterByMapEnabled(False)
        root = legend.model().rootGroup()
        root.removeAllChildren()
        for layer in layers:
            QgsLegendRenderer.setNodeLegendStyle(root.addLayer(layer), Qgis.LegendComponent.Hidden)

    def show_sheet(self, sheet: Sheet) -> shapely.Polygon:
        """Zoom to ``sheet`` and fill the layers. Return the map's outline, in degrees."""
        framed_rows = sheet.listed_rows if sheet.number else sheet.circuit_rows
        lonlat = shapely.get_coordinates(self._geometry[framed_rows])
        projection = _UtmProjection.from_locations(lonlat, self._item.layout().project().transformContext())
        xy_m = projection.project(lonlat)
        extent_m = np.maximum(np.ptp(xy_m, axis=0), _MIN_EXTENT_M)
        if not extent_m.max() <= _MAX_EXTENT_M:
            raise InputError(
                tr(
                    "The circuit '{name}' extends over more than {limit:,} km. Check GROUP_FIELD and the coordinates.",
                    name=self._circuits.names[sheet.circuit_index],
                    limit=_MAX_EXTENT_M // 1000,
                )
            )
        meters_per_mm = (1 + 2 * _MARGIN_FRACTION) * (extent_m / self._size_mm).max()
        center_m = (xy_m.min(axis=0) + xy_m.max(axis=0)) / 2
        half_size_m = meters_per_mm * self._size_mm / 2
        bounds_m = (*(center_m - half_size_m), *(center_m + half_size_m))
        self._item.setCrs(projection.crs)
        self._item.zoomToExtent(QgsRectangle(*bounds_m))

        ring_m = shapely.get_coordinates(shapely.segmentize(shapely.box(*bounds_m), half_size_m.max() / 2))
        ring_lonlat = projection.unproject(ring_m)
        ring_lonlat[:, 0] = np.unwrap(ring_lonlat[:, 0], period=360)
        circuit_parts = self._fill_span_layers(sheet, ring_lonlat, projection, _TOLERANCE_MM * meters_per_mm)
        anchors_m = projection.project(self._circuits.midpoints[sheet.listed_rows])
        self._fill_label_layers(sheet, anchors_m, circuit_parts, center_m - half_size_m, meters_per_mm)
        self._fill_context_layers(ring_lonlat, projection, _TOLERANCE_MM * meters_per_mm)
        return shapely.Polygon(ring_lonlat)

    def _fill_span_layers(
        self, sheet: Sheet, ring_lonlat: FloatArray, projection: _UtmProjection, tolerance_m: float
    ) -> ObjectArray:
        """Fill the layers with the spans inside ``ring_lonlat``. Return the projected parts of the sheet's circuit."""
        outlines = shapely.polygons([ring_lonlat + np.array([lon_offset, 0]) for lon_offset in (-360, 0, 360)])
        rows: IntArray = np.union1d(self._tree.query(outlines)[1], sheet.listed_rows)
        parts, part_indices = explode_parts(self._geometry[rows])
        is_drawn = shapely.get_dimensions(parts) == int(self._has_lines)
        parts = shapely.transform(parts[is_drawn], projection.project)
        rows = rows[part_indices[is_drawn]]
        is_member = self._circuits.circuit_by_span[rows] == sheet.circuit_index
        for band, layer in enumerate(self._band_layers):
            _set_parts(layer, parts[is_member & (self._bands[rows] == band)], tolerance_m)
        _set_parts(self._work_layer, parts[is_member & self._has_work[rows]], tolerance_m)
        _set_parts(self._other_layer, parts[~is_member], tolerance_m)
        return parts[is_member]

    def _fill_label_layers(
        self,
        sheet: Sheet,
        anchors_m: FloatArray,
        circuit_parts: ObjectArray,
        origin_m: FloatArray,
        meters_per_mm: float,
    ) -> None:
        """Label ``anchors_m``, clear of ``circuit_parts``. ``origin_m`` is the map's south-west corner."""
        texts = self._list_span_labels(sheet)
        sizes = measure_labels(self._label_layer, texts)
        anchors = (anchors_m - origin_m) / meters_per_mm
        obstacles_m = shapely.get_coordinates(shapely.segmentize(circuit_parts, meters_per_mm))
        centers = compute_label_centers(anchors, sizes, (obstacles_m - origin_m) / meters_per_mm, self._size_mm)
        leader_ends = np.clip(anchors, centers - sizes / 2, centers + sizes / 2)
        leaders = shapely.linestrings(origin_m + meters_per_mm * np.stack([anchors, leader_ends], axis=1))
        replace_features(self._label_layer, list(shapely.points(origin_m + meters_per_mm * centers)), texts)
        replace_features(self._anchor_layer, [shapely.multipoints(anchors_m)], [""])
        replace_features(self._leader_layer, [shapely.multilinestrings(leaders)], [""])

    def _list_span_labels(self, sheet: Sheet) -> list[str]:
        """Return each listed span's number in the table, and on a work sheet its name if all names are short."""
        labels = self._circuits.labels
        names = [labels.texts[row] for row in sheet.listed_rows]
        has_short_names = sheet.number and labels.field_name and max(map(len, names)) <= _MAX_MAP_LABEL_LENGTH
        return [f"{number}: {name}" if has_short_names else str(number) for number, name in enumerate(names, start=1)]

    def _fill_context_layers(self, ring_lonlat: FloatArray, projection: _UtmProjection, tolerance_m: float) -> None:
        width_pixels, height_pixels = (_CONTEXT_PIXELS_PER_MM * self._size_mm).astype(int).tolist()
        frame = MapFrame.from_locations(ring_lonlat, width_pixels, (height_pixels, height_pixels))
        towns = select_towns(frame)
        replace_features(self._town_layer, list(shapely.points(projection.project(towns.lonlat))), towns.texts)
        if self._has_background:
            return
        _, land_layers = create_land_layers(frame)
        borders = np.empty(0, object)
        if land_layers:
            parts, _ = explode_parts(shapely.boundary(land_layers[0].shapes.geometry))
            outline_lonlat = list_vertices(frame.create_outline())
            clipped = [
                shapely.clip_by_rect(
                    parts, *(outline_lonlat.min(axis=0) + offset), *(outline_lonlat.max(axis=0) + offset)
                )
                for offset in np.array([[-360, 0], [0, 0], [360, 0]])
            ]
            borders, _ = explode_parts(np.concatenate(clipped))
        _set_parts(self._border_layer, shapely.transform(borders, projection.project), tolerance_m)


def _set_parts(layer: QgsVectorLayer, parts: ObjectArray, tolerance_m: float) -> None:
    """Replace the features of ``layer`` with one that has all ``parts``. Lines are merged and simplified."""
    if not len(parts):
        replace_features(layer, [], [])
    elif layer.geometryType() == Qgis.GeometryType.Point:
        replace_features(layer, [shapely.multipoints(parts)], [""])
    else:
        merged = shapely.line_merge(shapely.multilinestrings(parts))
        replace_features(layer, [shapely.simplify(merged, tolerance_m, preserve_topology=False)], [""])
