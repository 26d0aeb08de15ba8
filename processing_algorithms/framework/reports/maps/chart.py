"""A report's map: a main panel, a legend and up to three insets, in one image."""

from collections.abc import Iterable, Sequence
from itertools import islice
from string import ascii_uppercase

import numpy as np
from qgis.PyQt.QtCore import QRect
from qgis.PyQt.QtGui import QPainter

from .....core.geo.geometry import Shapes
from .....core.geo.map_frames import MapFrame, list_vertices
from .....core.i18n import tr
from .....core.progress import SILENT, Progress
from ..report import Block, ImageBlock, ParagraphBlock
from .basemap import describe_location
from .labels import DATA_STYLE, Labels
from .layers import ShapeLayer
from .painting import TEXT_HEIGHT_PIXELS, create_image, encode_png, paint_caption, paint_legend, render_panel

_IMAGE_WIDTH_PIXELS = 1248
_MAIN_WIDTH_PIXELS = 980
_MAIN_HEIGHT_RANGE_PIXELS = (480, 860)
_GAP_PIXELS = 18
_MAX_INSET_COUNT = 3
_MAX_INSET_CANDIDATE_COUNT = 50
_INSET_WIDTH_PIXELS = (_IMAGE_WIDTH_PIXELS - (_MAX_INSET_COUNT - 1) * _GAP_PIXELS) // _MAX_INSET_COUNT
_INSET_HEIGHT_PIXELS = 340
_MIN_INSET_MAGNIFICATION = 3
# These three values make an inset of one asset show its surroundings.
_MAX_INSET_MAGNIFICATION = 12
_MIN_INSET_KM_PER_PIXEL = 0.005
_INSET_ZOOM_OUT_FACTOR = 1.4


class MapChart:
    """A map whose main panel covers all of ``extent_shapes``. If none has a geometry, a paragraph replaces it."""

    def __init__(self, *extent_shapes: Shapes) -> None:
        vertices = np.vstack([list_vertices(shapes) for shapes in extent_shapes])
        self._has_extent = len(vertices) > 0
        if not self._has_extent:
            vertices = np.zeros((1, 2))
        self.frame = MapFrame.from_locations(vertices, _MAIN_WIDTH_PIXELS, _MAIN_HEIGHT_RANGE_PIXELS)
        self.inset_frames: list[MapFrame] = []
        self._shape_layers: list[ShapeLayer] = []
        self._labels = Labels(np.empty((0, 2)), [])

    def draw_shapes(
        self, shapes: Shapes, color: str, label: str, size: float, marker: str = "circle", fill_opacity: float = 0.25
    ) -> None:
        """Draw ``shapes`` over those drawn so far. See ``ShapeLayer`` for the other parameters."""
        if shapes.has_geometry.any():
            self._shape_layers.append(ShapeLayer(shapes, color, label, size, marker, fill_opacity))

    def draw_labels(self, shapes: Shapes, texts: Sequence[str]) -> None:
        """Draw each of ``texts`` near the corresponding one of ``shapes``. Earlier labels have priority."""
        self._labels = _concatenate_labels(self._labels, Labels(shapes.lonlat, texts))

    def add_insets(self, subjects: Iterable[Shapes]) -> None:
        """Add an inset for each of the first ``subjects`` that the main panel omits or shows too small."""
        for subject in islice(subjects, _MAX_INSET_CANDIDATE_COUNT):
            vertices = list_vertices(subject)
            if not len(vertices) or any(frame.contains(vertices).any() for frame in self.inset_frames):
                continue
            frame = MapFrame.from_locations(vertices, _INSET_WIDTH_PIXELS, (_INSET_HEIGHT_PIXELS, _INSET_HEIGHT_PIXELS))
            min_km_per_pixel = max(_MIN_INSET_KM_PER_PIXEL, self.frame.km_per_pixel / _MAX_INSET_MAGNIFICATION)
            frame = frame.limit_scale(max(min_km_per_pixel, _INSET_ZOOM_OUT_FACTOR * frame.km_per_pixel))
            is_magnified = frame.km_per_pixel * _MIN_INSET_MAGNIFICATION <= self.frame.km_per_pixel
            if is_magnified or not self.frame.contains(vertices).any():
                self.inset_frames.append(frame)
            if len(self.inset_frames) == _MAX_INSET_COUNT:
                return

    def render_image(self, caption: str, progress: Progress = SILENT) -> Block:
        """Return the map as a report block. Its location and the credits are appended to ``caption``.

        :param progress: is checked for cancellation.
        """
        if not self._has_extent:
            return ParagraphBlock(tr("There is no map, because none of its rows has a location."))
        main_height = self.frame.size_pixels[1]
        inset_top = main_height + _GAP_PIXELS + TEXT_HEIGHT_PIXELS
        image_height = inset_top + _INSET_HEIGHT_PIXELS if self.inset_frames else main_height
        image = create_image(_IMAGE_WIDTH_PIXELS, image_height)
        inset_outlines, inset_letters = self._create_inset_markers()
        main_labels = _concatenate_labels(inset_letters, self._labels)
        main_panel = render_panel(self.frame, self._shape_layers + inset_outlines, main_labels, progress)
        legend_left = _MAIN_WIDTH_PIXELS + _GAP_PIXELS
        legend_area = QRect(legend_left, 0, _IMAGE_WIDTH_PIXELS - legend_left, main_height)
        with QPainter(image) as painter:
            painter.drawImage(0, 0, main_panel)
            paint_legend(painter, [layer for layer in reversed(self._shape_layers) if layer.label], legend_area)
            for index, frame in enumerate(self.inset_frames):
                left = index * (_INSET_WIDTH_PIXELS + _GAP_PIXELS)
                title = f"{ascii_uppercase[index]} · {describe_location(frame.center_lonlat)}"
                paint_caption(painter, title, left, inset_top - TEXT_HEIGHT_PIXELS, _INSET_WIDTH_PIXELS)
                painter.drawImage(left, inset_top, render_panel(frame, self._shape_layers, self._labels, progress))
        context = tr(
            "Centre: {location}. North is up. Base map: Natural Earth and GeoNames.",
            location=describe_location(self.frame.center_lonlat),
        )
        return ImageBlock(encode_png(image), f"{caption} {context}")

    def _create_inset_markers(self) -> tuple[list[ShapeLayer], Labels]:
        """Return the outlines and the letters that locate the insets on the main panel."""
        outlines = [frame.create_outline() for frame in self.inset_frames]
        corners = np.array([list_vertices(outline)[0] for outline in outlines]).reshape(-1, 2)
        layers = [ShapeLayer(outline, DATA_STYLE.color, "", 1.5) for outline in outlines]
        return layers, Labels(corners, list(ascii_uppercase[: len(outlines)]))


def _concatenate_labels(first: Labels, second: Labels) -> Labels:
    return Labels(np.vstack([first.lonlat, second.lonlat]), [*first.texts, *second.texts])
