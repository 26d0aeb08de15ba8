"""The painting of a map's panels, scale bars and legend onto an image."""

import base64
from collections.abc import Sequence
from itertools import takewhile

import numpy as np
from qgis.core import QgsMapRendererCustomPainterJob, QgsMapSettings, QgsRectangle, QgsRenderContext
from qgis.PyQt.QtCore import QBuffer, QPointF, QRect, QSize, Qt
from qgis.PyQt.QtGui import QColor, QFont, QImage, QPainter, QPainterPath, QPen, QPolygonF

from .....core.geo.gazetteer import load_gazetteer
from .....core.geo.map_frames import MapFrame, round_scale_length
from .....core.progress import Progress
from .....core.units import KM_PER_MILE
from ...parameters.units import METRIC_UNITS
from .basemap import create_land_layers, select_towns
from .labels import (
    TOWN_STYLE,
    LabelLayout,
    Labels,
    find_obstacles,
    lay_out_data_labels,
    lay_out_town_labels,
    measure_texts,
)
from .layers import ShapeLayer

TEXT_HEIGHT_PIXELS = 26
_DOTS_PER_INCH = 130
_INCHES_PER_METER = 39.37
_FONT_SIZE_PIXELS = 15
_TEXT_COLOR = "#1d2126"
_BORDER_COLOR = "#9aa0a6"
_PADDING_PIXELS = 10
_ARROW_LENGTH_PIXELS = 15
_SWATCH_SIZE = QSize(26, 22)
_MAX_SCALE_BAR_FRACTION = 0.25
_PNG_QUALITY = 70  # Qt's faster compression


def create_image(width_pixels: int, height_pixels: int) -> QImage:
    """Return a white image of the given size."""
    image = QImage(width_pixels, height_pixels, QImage.Format.Format_RGB32)
    image.setDotsPerMeterX(round(_DOTS_PER_INCH * _INCHES_PER_METER))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    image.fill(QColor("white"))
    return image


def encode_png(image: QImage) -> str:
    """Return ``image`` as a PNG file in Base64."""
    buffer = QBuffer()
    image.save(buffer, "PNG", _PNG_QUALITY)
    return base64.b64encode(buffer.data().data()).decode()


def render_panel(frame: MapFrame, shape_layers: Sequence[ShapeLayer], labels: Labels, progress: Progress) -> QImage:
    """Return the map of ``frame`` with a base map, ``labels`` and a scale bar.

    ``shape_layers`` are in drawing order, and town names are above only those polygon layers that come first.
    ``progress`` is checked for cancellation.
    """
    background_color, land_layers = create_land_layers(frame)
    polygon_layers = list(takewhile(lambda layer: layer.dimensions == [2], shape_layers))
    image = _render_shapes(frame, [*land_layers, *polygon_layers], QColor(background_color), progress)
    overlay = _render_shapes(frame, shape_layers[len(polygon_layers) :], QColor("transparent"), progress)
    with QPainter(overlay) as painter:
        _paint_scale_bar(painter, frame)
    data_labels = lay_out_data_labels(frame, labels, find_obstacles(overlay))
    data_labels.paint_labels(overlay)
    towns = select_towns(frame)
    if towns.texts:
        lay_out_town_labels(frame, towns, find_obstacles(overlay), data_labels).paint_labels(image)
    else:
        _paint_town_pointer(image, frame)
    with QPainter(image) as painter:
        painter.drawImage(0, 0, overlay)
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.setPen(QColor(_BORDER_COLOR))
        painter.drawRect(image.rect().adjusted(0, 0, -1, -1))
    return image


def _render_shapes(
    frame: MapFrame, layers: Sequence[ShapeLayer], background_color: QColor, progress: Progress
) -> QImage:
    """Return an ARGB32 image of ``frame`` with ``layers`` on ``background_color``."""
    settings = QgsMapSettings()
    settings.setBackgroundColor(QColor("transparent"))
    settings.setOutputDpi(_DOTS_PER_INCH)
    settings.setOutputSize(QSize(*frame.size_pixels))
    settings.setExtent(QgsRectangle(*frame.bounds_km))
    image = create_image(*frame.size_pixels).convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(background_color)
    for layer in layers:
        progress.raise_if_cancelled()
        for qgis_layer in layer.iter_qgis_layers(frame):
            progress.raise_if_cancelled()
            settings.setLayers([qgis_layer])
            with QPainter(image) as painter:
                QgsMapRendererCustomPainterJob(settings, painter).renderSynchronously()
    return image


def _paint_town_pointer(image: QImage, frame: MapFrame) -> None:
    """Paint an arrow at the edge of ``frame`` toward the town nearest to its center, with its name and distance."""
    (town,) = load_gazetteer().find_nearest(frame.center_lonlat[None])
    azimuth = np.radians(town.azimuth_deg)
    direction = np.array([-np.sin(azimuth), np.cos(azimuth)])  # toward the town, with y down
    size = np.array(frame.size_pixels, float)
    scale_bar_height = 2 * TEXT_HEIGHT_PIXELS if direction[0] < 0 < direction[1] else 0
    max_offset = size / 2 - _PADDING_PIXELS - (0, scale_bar_height)
    tip = size / 2 + direction / np.abs(direction / max_offset).max()
    tail = tip - _ARROW_LENGTH_PIXELS * direction
    half_width = _ARROW_LENGTH_PIXELS / 3 * np.array([direction[1], -direction[0]])
    arrow = QPainterPath()
    arrow.addPolygon(QPolygonF([QPointF(*corner) for corner in (tip, tail + half_width, tail - half_width)]))
    texts = [f"{town.name} · {METRIC_UNITS.length.format_quantity(town.distance_km)}"]
    sizes = measure_texts(texts, TOWN_STYLE)
    offset = direction / np.abs(direction).max() * (sizes / 2 + _PADDING_PIXELS / 2)
    centers = np.clip(tail - offset, sizes / 2, size - sizes / 2)
    LabelLayout(texts, tail[None], centers, sizes, TOWN_STYLE).paint_labels(image)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillPath(arrow, QColor(TOWN_STYLE.color))


def _set_text_style(painter: QPainter) -> None:
    font = QFont(painter.font())
    font.setPixelSize(_FONT_SIZE_PIXELS)
    painter.setFont(font)
    painter.setPen(QColor(_TEXT_COLOR))


def _paint_scale_bar(painter: QPainter, frame: MapFrame) -> None:
    length_km = round_scale_length(_MAX_SCALE_BAR_FRACTION * frame.size_km[0])
    length_pixels = round(length_km / frame.km_per_pixel)
    text = f"{length_km:,g} km · {float(f'{length_km / KM_PER_MILE:.2g}'):,g} mi"
    _set_text_style(painter)
    width_pixels = max(length_pixels, painter.fontMetrics().horizontalAdvance(text))
    left = 2 * _PADDING_PIXELS
    bottom = frame.size_pixels[1] - 2 * _PADDING_PIXELS
    box = QRect(left, bottom - TEXT_HEIGHT_PIXELS, width_pixels, TEXT_HEIGHT_PIXELS)
    painter.fillRect(box.adjusted(-6, 0, 6, 6), QColor(255, 255, 255, 200))
    painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, text)
    painter.setPen(QPen(QColor(_TEXT_COLOR), 3, cap=Qt.PenCapStyle.FlatCap))
    painter.drawLine(left, bottom, left + length_pixels, bottom)


def paint_caption(painter: QPainter, text: str, left: int, top: int, width_pixels: int) -> None:
    """Paint one line of plain ``text`` from the pixel (``left``, ``top``), shortened to ``width_pixels``."""
    _set_text_style(painter)
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, width_pixels)
    painter.drawText(QRect(left, top, width_pixels, TEXT_HEIGHT_PIXELS), Qt.AlignmentFlag.AlignVCenter, text)


def paint_legend(painter: QPainter, layers: Sequence[ShapeLayer], area: QRect) -> None:
    """Paint the symbol and the label of each of ``layers``, from the top of ``area``."""
    _set_text_style(painter)
    text_area = area.adjusted(_SWATCH_SIZE.width() + _PADDING_PIXELS, 0, 0, 0)
    for layer in layers:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(area.left(), text_area.top())
        symbol = layer.create_symbol(layer.dimensions[0])
        symbol.drawPreviewIcon(painter, _SWATCH_SIZE, QgsRenderContext.fromQPainter(painter))
        painter.restore()
        text_box = painter.drawText(text_area, Qt.TextFlag.TextWordWrap, layer.label)
        text_area.setTop(text_area.top() + text_box.height() + _PADDING_PIXELS)
