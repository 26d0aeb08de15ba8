"""The labels of a map panel: their layout, clear of the data and of each other, and their painting.

QGIS's labeling engine is not used, because it has no room for the labels of a cluster of assets.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from qgis.PyQt.QtCore import QLineF, QPointF
from qgis.PyQt.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPainterPath, QPen

from .....core.arrays import FloatArray
from .....core.geo.label_placement import compute_adjacent_label_centers, compute_label_centers, select_disjoint_boxes
from .....core.geo.map_frames import MapFrame

_PIXELS_PER_MM = 5
_PADDING_PIXELS = (6, -1)  # a font's height already includes a margin
_HALO_WIDTH_PIXELS = 3.5
_DOT_RADIUS_PIXELS = 1.5
_MAJOR_TOWN_FRACTION = 0.15  # where they have no room, these get a leader line and the others are omitted
_MAX_TOWN_GAP_MM = 8
_MAX_LABEL_COUNT = 60
_MAX_LABELED_AREA_FRACTION = 0.12


class LabelStyle(NamedTuple):
    """The color and the font of labels."""

    color: str
    size_pixels: int
    is_bold: bool

    def create_font(self) -> QFont:
        """Return the application's font in this size and weight."""
        font = QFont()
        font.setPixelSize(self.size_pixels)
        font.setBold(self.is_bold)
        return font


DATA_STYLE = LabelStyle("#1d2126", 15, is_bold=True)
TOWN_STYLE = LabelStyle("#5c6066", 13, is_bold=False)


class Labels(NamedTuple):
    """Plain ``texts`` for the locations ``lonlat``, of shape (n, 2) in degrees, the most important first."""

    lonlat: FloatArray
    texts: Sequence[str]


@dataclass(frozen=True)
class LabelLayout:
    """Labels on a panel. Each array has the shape (n, 2), in pixels from the top left corner."""

    texts: list[str]
    anchors: FloatArray
    centers: FloatArray
    sizes: FloatArray
    style: LabelStyle

    def paint_labels(self, image: QImage) -> None:
        """Paint onto ``image`` a dot at each anchor, a leader line, and the text on a white halo."""
        leader_ends = np.clip(self.anchors, self.centers - self.sizes / 2, self.centers + self.sizes / 2)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(self.style.color), 0.8))
            painter.setBrush(QColor(self.style.color))
            for anchor, leader_end in zip(self.anchors.tolist(), leader_ends.tolist(), strict=True):
                painter.drawEllipse(QPointF(*anchor), _DOT_RADIUS_PIXELS, _DOT_RADIUS_PIXELS)
                painter.drawLine(QLineF(*anchor, *leader_end))
            self._paint_texts(painter)

    def _paint_texts(self, painter: QPainter) -> None:
        font = self.style.create_font()
        metrics = QFontMetricsF(font)
        for text, (x, y) in zip(self.texts, self.centers.tolist(), strict=True):
            path = QPainterPath()
            path.addText(x - metrics.horizontalAdvance(text) / 2, y + metrics.capHeight() / 2, font, text)
            painter.strokePath(path, QPen(QColor("white"), _HALO_WIDTH_PIXELS))
            painter.fillPath(path, QColor(self.style.color))


def find_obstacles(overlay: QImage) -> FloatArray:
    """Return the center (mm), of shape (n, 2), of each 1 mm cell in which the ARGB32 ``overlay`` is not transparent."""
    pixels = np.frombuffer(overlay.constBits().asstring(overlay.sizeInBytes()), np.uint32)
    is_painted = pixels.reshape(overlay.height(), overlay.width()) != 0
    for axis in (0, 1):
        is_painted = np.logical_or.reduceat(is_painted, np.arange(0, is_painted.shape[axis], _PIXELS_PER_MM), axis)
    return np.argwhere(is_painted)[:, ::-1] + 0.5


def lay_out_data_labels(frame: MapFrame, labels: Labels, obstacles_mm: FloatArray) -> LabelLayout:
    """Return the first ``labels`` in ``frame`` for which there is room, away from ``obstacles_mm`` if possible."""
    rows = np.flatnonzero(frame.contains(labels.lonlat))[:_MAX_LABEL_COUNT]
    texts = [" ".join(labels.texts[row].split()) for row in rows.tolist()]
    sizes = measure_texts(texts, DATA_STYLE)
    count = np.searchsorted(sizes.prod(axis=1).cumsum(), _MAX_LABELED_AREA_FRACTION * np.prod(frame.size_pixels))
    anchors = frame.to_pixels(labels.lonlat[rows[:count]])
    sizes = sizes[:count]
    map_size_mm = np.divide(frame.size_pixels, _PIXELS_PER_MM)
    centers_mm = compute_label_centers(anchors / _PIXELS_PER_MM, sizes / _PIXELS_PER_MM, obstacles_mm, map_size_mm)
    centers = centers_mm * _PIXELS_PER_MM
    rows = np.flatnonzero(select_disjoint_boxes(centers, sizes))
    return LabelLayout([texts[row] for row in rows], anchors[rows], centers[rows], sizes[rows], DATA_STYLE)


def lay_out_town_labels(
    frame: MapFrame, towns: Labels, obstacles_mm: FloatArray, data_labels: LabelLayout
) -> LabelLayout:
    """Return the ``towns`` of ``frame``, largest first, that have room between ``obstacles_mm`` and ``data_labels``."""
    anchors = frame.to_pixels(towns.lonlat)
    sizes = measure_texts(towns.texts, TOWN_STYLE)
    map_size_mm = np.divide(frame.size_pixels, _PIXELS_PER_MM)
    anchors_mm = anchors / _PIXELS_PER_MM
    sizes_mm = sizes / _PIXELS_PER_MM
    centers_mm = compute_adjacent_label_centers(anchors_mm, sizes_mm, obstacles_mm, map_size_mm)
    major_count = math.ceil(_MAJOR_TOWN_FRACTION * len(anchors))
    rows = np.flatnonzero(np.isnan(centers_mm[:major_count, 0]))
    centers_mm[rows] = compute_label_centers(
        anchors_mm[rows], sizes_mm[rows], obstacles_mm, map_size_mm, _MAX_TOWN_GAP_MM
    )
    centers = centers_mm * _PIXELS_PER_MM
    is_disjoint = select_disjoint_boxes(
        np.vstack([data_labels.centers, centers]), np.vstack([data_labels.sizes, sizes])
    )
    rows = np.flatnonzero(is_disjoint[len(data_labels.texts) :])
    texts = [towns.texts[row] for row in rows.tolist()]
    return LabelLayout(texts, anchors[rows], centers[rows], sizes[rows], TOWN_STYLE)


def measure_texts(texts: Sequence[str], style: LabelStyle) -> FloatArray:
    """Return the width and height in pixels of each of ``texts`` in ``style``, with padding, of shape (n, 2)."""
    metrics = QFontMetricsF(style.create_font())
    sizes = np.array([(metrics.horizontalAdvance(text), metrics.height()) for text in texts])
    return sizes.reshape(-1, 2) + _PADDING_PIXELS
