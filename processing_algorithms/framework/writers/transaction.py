"""The outputs that are committed together: those of one algorithm, or of all the steps of a bundled model."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial

from qgis.core import QgsProcessingContext, QgsProcessingFeedback

from ....core.progress import Progress
from .destinations import Destination
from .loaded_layers import release_layers
from .staging import Staging, translate_disk_errors


class OutputTransaction:
    """Collects staged outputs for the run that has ``context``. ``feedback`` can cancel the commit."""

    def __init__(self, context: QgsProcessingContext, feedback: QgsProcessingFeedback) -> None:
        self._context = context
        self.progress = Progress(lambda fraction: None, feedback.isCanceled)
        self.warn = feedback.pushWarning  # a model step's own feedback is deleted before the commit
        self.staging = Staging()
        self.destinations: list[tuple[str, Destination]] = []  # with the name of each output
        self.written_destinations: list[Destination] = []  # the layers and rasters, for reloading in the project
        self.deferred_results: dict[str, Callable[[], str]] = {}  # by the staged value that a model step returned

    @translate_disk_errors()
    def commit(self) -> dict[str, str]:
        """Commit every output, and return the final value for each key of ``deferred_results``."""
        self._close_staged_layers()
        self.staging.commit(self.progress, partial(release_layers, self._context))
        return {staged_value: get_result() for staged_value, get_result in self.deferred_results.items()}

    def close(self) -> None:
        """Delete what is still staged."""
        self.deferred_results.clear()  # they refer back to this object, and the cycle would keep the inputs open
        self._close_staged_layers()
        self.staging.discard_staged()

    def _close_staged_layers(self) -> None:
        """A model step opens the staged result of an earlier step, and Windows cannot move an open file."""
        store = self._context.temporaryLayerStore()
        for layer_id, layer in store.mapLayers().items():
            if self.staging.is_staged(layer.source()):
                store.removeMapLayer(layer_id)


_model_transaction: ContextVar[OutputTransaction | None] = ContextVar("model_transaction", default=None)


def get_model_transaction() -> OutputTransaction | None:
    """Return the transaction of the bundled model that is running, or None outside one."""
    return _model_transaction.get()


@contextmanager
def share_transaction(transaction: OutputTransaction) -> Iterator[OutputTransaction]:
    """Make every algorithm that runs in the block stage into ``transaction``, and close it afterwards."""
    token = _model_transaction.set(transaction)
    try:
        yield transaction
    finally:
        _model_transaction.reset(token)
        transaction.close()
