import time

import pytest

from wildfire_grid_risk.core.errors import Cancelled
from wildfire_grid_risk.core.parallel.executor import LOCAL_EXECUTOR, MAX_PENDING_PER_THREAD
from wildfire_grid_risk.core.parallel.thread_pool import THREAD_COUNT
from wildfire_grid_risk.core.progress import SILENT, Progress

pytestmark = pytest.mark.filterwarnings("error")


def test_results_and_progress_are_in_task_order():
    def run_task(base, task, progress):
        time.sleep(0.002 * (task % 3 == 0))
        return base + task

    fractions = []
    assert list(LOCAL_EXECUTOR.map(run_task, 7, range(300), Progress(fractions.append))) == list(range(7, 307))
    assert fractions == [completed_count / 300 for completed_count in range(1, 301)]


def test_pending_tasks_are_bounded_with_a_slow_consumer():
    started = []
    results = LOCAL_EXECUTOR.map(lambda _, task, progress: started.append(task), None, range(10_000), SILENT)
    next(results)
    time.sleep(0.2)
    assert len(started) <= MAX_PENDING_PER_THREAD * THREAD_COUNT + 1  # the pending tasks and the consumed one
    results.close()


def test_cancellation_stops_a_nonterminating_task():
    started = []

    def run_task(_, task, progress):
        started.append(task)
        while True:
            progress.raise_if_cancelled()

    with pytest.raises(Cancelled):
        list(LOCAL_EXECUTOR.map(run_task, None, range(100), Progress(is_cancelled=lambda: bool(started))))
