"""Progress reporting and cancellation, without QGIS."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass

from .errors import Cancelled

_POLL_INTERVAL_S = 0.1


@dataclass(frozen=True)
class Progress:
    """The callbacks through which a computation reports progress and learns of cancellation.

    :ivar on_fraction: receives the completed fraction, from 0 to 1.
    :ivar is_cancelled: returns whether the user has cancelled the run.
    """

    on_fraction: Callable[[float], None] = lambda fraction: None
    is_cancelled: Callable[[], bool] = lambda: False

    def raise_if_cancelled(self) -> None:
        """Raise ``Cancelled`` if the user has cancelled the run."""
        if self.is_cancelled():
            raise Cancelled

    def report(self, fraction: float) -> None:
        """Report the completed ``fraction``, from 0 to 1, or raise ``Cancelled``."""
        self.raise_if_cancelled()
        self.on_fraction(fraction)

    def create_subrange(self, start: float, end: float) -> "Progress":
        """Return the progress of a step that covers the fractions from ``start`` to ``end`` of this one.

        >>> Progress(print).create_subrange(0.5, 1).report(0.5)
        0.75
        """
        return Progress(lambda fraction: self.on_fraction(start + fraction * (end - start)), self.is_cancelled)

    def create_silent(self) -> "Progress":
        """Return a progress that can be cancelled but reports nothing, for a step of unknown length."""
        return Progress(is_cancelled=self.is_cancelled)

    def iter_items[Item](self, items: Sequence[Item]) -> Iterator[Item]:
        """Yield ``items``, and report progress before each."""
        for index, item in enumerate(items):
            self.report(index / len(items))
            yield item

    def iter_chunks(self, count: int, size: int) -> Iterator[slice]:
        """Yield slices of at most ``size`` that cover ``range(count)``, and report progress before each."""
        return self.iter_items([slice(start, min(start + size, count)) for start in range(0, count, size)])

    def run_cancellable[Result](self, function: Callable[..., Result], *arguments: object) -> Result:
        """Return ``function(*arguments)``, a long call that cannot be interrupted, or raise ``Cancelled``.

        The call runs in its own thread, which continues after a cancellation. It must therefore not use QGIS, GDAL
        or a ``Progress``, which may be destroyed before it returns.

        >>> SILENT.run_cancellable(max, 2, 3)
        3
        """
        self.raise_if_cancelled()
        pool = ThreadPoolExecutor(1)
        future = pool.submit(function, *arguments)
        pool.shutdown(wait=False)
        while wait([future], _POLL_INTERVAL_S).not_done:
            self.raise_if_cancelled()
        return future.result()


SILENT = Progress()
