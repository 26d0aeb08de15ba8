"""The executor interface for long simulations, and its local implementation. ``dask_executor`` has the remote one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ..progress import Progress
from .thread_pool import map_in_threads

# Enough to keep every thread busy behind one slow task, and few enough to bound the memory of unread results.
MAX_PENDING_PER_THREAD = 32


class Executor(ABC):
    """Runs independent tasks that share one input."""

    def map[Shared, Task, Result](
        self,
        function: Callable[[Shared, Task, Progress], Result],
        shared: Shared,
        tasks: Sequence[Task],
        progress: Progress,
        use_threads: bool = True,
    ) -> Iterator[Result]:
        """Yield ``function(shared, task, progress)`` for each of ``tasks``, in order.

        :param function: may run on another machine, and more than once. It must therefore be a module-level function
            without side effects.
        :param shared: the input that all tasks use. It is sent to each remote worker once.
        :param progress: receives the fraction of tasks completed. Local tasks also poll it for cancellation.
        :param use_threads: False runs local tasks serially, for work that holds the GIL.

        >>> list(LOCAL_EXECUTOR.map(lambda base, exponent, progress: base**exponent, 2, range(4), Progress()))
        [1, 2, 4, 8]
        """
        results = self._iter_results(function, shared, tasks, progress.create_silent(), use_threads)
        for completed_count, result in enumerate(results, start=1):
            progress.report(completed_count / len(tasks))
            yield result

    @abstractmethod
    def _iter_results[Result](
        self, function: Callable[..., Result], shared: Any, tasks: Sequence[Any], progress: Progress, use_threads: bool
    ) -> Iterator[Result]:
        """Yield the results of ``tasks`` in order, without reporting progress."""


class ThreadExecutor(Executor):
    """Runs tasks in threads on this machine."""

    def _iter_results[Result](
        self, function: Callable[..., Result], shared: Any, tasks: Sequence[Any], progress: Progress, use_threads: bool
    ) -> Iterator[Result]:
        def run_task(task: Any) -> Result:
            return function(shared, task, progress)

        if len(tasks) < 2 or not use_threads:
            return map(run_task, tasks)
        return map_in_threads(run_task, tasks, MAX_PENDING_PER_THREAD)


LOCAL_EXECUTOR = ThreadExecutor()
