"""Outputs that are already loaded in the project, where QGIS would keep their previous fields and legend."""

import hashlib
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

from qgis.core import (
    QgsDataProvider,
    QgsMapLayer,
    QgsMapLayerStyle,
    QgsProcessingContext,
    QgsProject,
    QgsReadWriteContext,
)
from qgis.PyQt.QtCore import QMetaObject, QObject, Qt, QThread, pyqtSlot
from qgis.PyQt.QtXml import QDomDocument

from .destinations import Destination, create_file_destination, find_destination_layers, find_project_layers

_STYLE_PROPERTY = "gridrisk/default_style"


def load_default_style(layer: QgsMapLayer) -> None:
    """Load the default style of ``layer``, and store its digest so that a later run can detect a user's changes."""
    layer.loadDefaultStyle()
    layer.setCustomProperty(_STYLE_PROPERTY, _compute_style_digest(layer))


def reload_layers(project: QgsProject | None, destinations: Collection[Destination]) -> None:
    """Reload the layers of ``project`` that show ``destinations``, keeping a user's style. Main thread only."""
    for layer in find_project_layers(project, destinations):
        has_default_style = layer.customProperty(_STYLE_PROPERTY) == _compute_style_digest(layer)
        layer.reload()  # closes the connections to the old file
        layer.setDataSource(layer.source(), layer.name(), layer.providerType(), QgsDataProvider.ProviderOptions())
        if has_default_style:
            load_default_style(layer)
        layer.triggerRepaint()


@contextmanager
def release_layers(context: QgsProcessingContext, paths: list[Path]) -> Iterator[None]:
    """Close the layers of ``context`` and its project that show any of ``paths``, and reopen them after the block."""
    destinations = [create_file_destination(path) for path in paths]
    temporary_layers = list(context.temporaryLayerStore().mapLayers().values())
    layers = find_project_layers(context.project(), destinations)
    layers += [
        layer for destination in destinations for layer in find_destination_layers(temporary_layers, destination)
    ]
    with ExitStack() as stack:
        for layer in layers:
            style = QgsMapLayerStyle()
            stack.callback(_call_in_layer_thread, layer, partial(_reopen_layer, layer, layer.source(), style))
            _call_in_layer_thread(layer, partial(_close_layer, layer, style))
        yield


def _close_layer(layer: QgsMapLayer, style: QgsMapLayerStyle) -> None:
    style.readFromLayer(layer)
    layer.reload()  # closes the pooled connections
    layer.setDataSource(
        "/vsimem/gridrisk_closed", layer.name(), layer.providerType(), QgsDataProvider.ProviderOptions()
    )


def _reopen_layer(layer: QgsMapLayer, source: str, style: QgsMapLayerStyle) -> None:
    layer.setDataSource(source, layer.name(), layer.providerType(), QgsDataProvider.ProviderOptions())
    style.writeToLayer(layer)


class _QueuedCall(QObject):
    def __init__(self, function: Callable[[], None]) -> None:
        super().__init__()
        self._function = function
        self.future: Future[None] = Future()

    @pyqtSlot()
    def call_function(self) -> None:
        try:
            self._function()
        except Exception as error:
            self.future.set_exception(error)
        else:
            self.future.set_result(None)


def _call_in_layer_thread(layer: QgsMapLayer, function: Callable[[], None]) -> None:
    """An algorithm runs in a worker thread, and a project's layers may be changed only in the main thread."""
    if layer.thread() == QThread.currentThread():
        return function()
    call = _QueuedCall(function)
    call.moveToThread(layer.thread())
    QMetaObject.invokeMethod(call, "call_function", Qt.ConnectionType.QueuedConnection)
    call.future.result()


def _compute_style_digest(layer: QgsMapLayer) -> str:
    document = QDomDocument()
    root = document.appendChild(document.createElement("style"))
    layer.writeSymbology(root, document, "", QgsReadWriteContext(), QgsMapLayer.StyleCategory.Symbology)
    # Qt writes attributes in another order each time that QGIS starts.
    return hashlib.sha256(ElementTree.canonicalize(document.toString()).encode()).hexdigest()
