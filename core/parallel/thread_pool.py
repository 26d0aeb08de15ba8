"""A parallel map for array work. It uses threads, because a subprocess of QGIS can start a second QGIS."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

THREAD_COUNT = min(os.cpu_count() or 1, 8)


def map_in_threads[Item, Result](
    function: Callable[[Item], Result], items: Iterable[Item], prefetch_per_thread: int = 1
) -> Iterator[Result]:
    """Yield ``function(item)`` for each of ``items``, in order, computed in a thread pool.

    ``items`` is consumed in the caller's thread, at most ``prefetch_per_thread`` items per thread ahead of the next
    result, so memory use is bounded. If iteration stops early, the items that have not started are dropped.

    >>> list(map_in_threads(abs, [-1, 2, -3]))
    [1, 2, 3]
    """
    pool = ThreadPoolExecutor(THREAD_COUNT)
    pending: deque[Future[Result]] = deque()
    try:
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) > prefetch_per_thread * THREAD_COUNT:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
