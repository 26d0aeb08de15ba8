"""Every algorithm at three sizes, through each interface. It runs inside the QGIS window: see ``__main__``."""

import math
import shutil
import sys
import tempfile
import time
import traceback
from contextlib import ExitStack
from functools import partial
from itertools import pairwise
from pathlib import Path
from unittest import mock

import processing
from qgis.core import (
    QgsApplication,
    QgsFeedback,
    QgsProcessingFeedback,
    QgsProcessingModelAlgorithm,
    QgsProcessingModelChildAlgorithm,
    QgsProcessingModelChildParameterSource,
    QgsProject,
)
from qgis.PyQt.QtCore import QEventLoop, QTimer
from qgis.PyQt.QtWidgets import QTextEdit

from .harness import time_call, time_qgis_process

SIZE_FRACTIONS = (0.01, 0.1, 1)
HEADER = (
    "| algorithm | large input | small | a tenth | large | growth | model, a tenth | `qgis_process`, small "
    "| `qgis_process`, large | peak memory | dialog, large | freeze | cancel |\n" + "|---" * 13 + "|"
)
MAX_GROWTH = 10 * math.log(1e5) / math.log(1e4)  # n log n, from 10,000 rows to 100,000
MAX_FREEZE_S = 0.5
MAX_CANCEL_S = 2
TICK_INTERVAL_MS = 20


def get_algorithm_id(case):
    return f"gridrisk:{case.algorithm}"


def create_parameters(case, directory):
    """Return the inputs of ``case``, with a new path for each required or requested output."""
    shutil.rmtree(directory := directory / "results", ignore_errors=True)
    directory.mkdir()
    parameters = {name: str(value) if isinstance(value, Path) else value for name, value in case.inputs.items()}
    for definition in (
        QgsApplication.processingRegistry().algorithmById(get_algorithm_id(case)).destinationParameterDefinitions()
    ):
        is_requested = definition.name() in case.outputs or not definition.flags() & definition.Flag.FlagOptional
        suffix = case.outputs.get(definition.name()) or definition.defaultFileExtension()
        parameters[definition.name()] = (
            str(directory / f"{definition.name()}.{suffix}").rstrip(".") if is_requested else None
        )
    return parameters


def time_in_python(case, directory, repeats):
    times_s = []
    for _ in range(repeats):
        run_case = partial(processing.run, get_algorithm_id(case), create_parameters(case, directory))
        times_s.append(time_call(run_case, 1)[1])
    return min(times_s)


def measure_cancel_polling(case, directory):
    """Return the run's seconds, the longest interval without a cancellation check, and the call stack at its end."""
    parameters = create_parameters(case, directory)
    start = time.perf_counter()
    last_poll = [start]
    longest = [(0.0, "")]

    def poll_cancellation(feedback=None):
        now = time.perf_counter()
        if now - last_poll[0] > longest[0][0]:
            longest[0] = now - last_poll[0], " < ".join(frame.name for frame in traceback.extract_stack()[-3:-10:-1])
        last_poll[0] = now
        return feedback is not None and QgsFeedback.isCanceled(feedback)

    with mock.patch.object(QgsProcessingFeedback, "isCanceled", poll_cancellation):
        processing.run(get_algorithm_id(case), parameters)
    poll_cancellation()
    return last_poll[0] - start, *longest[0]


def time_in_model(case, directory):
    model = QgsProcessingModelAlgorithm("one step")
    step = QgsProcessingModelChildAlgorithm(get_algorithm_id(case))
    for name, value in create_parameters(case, directory).items():
        step.addParameterSources(name, [QgsProcessingModelChildParameterSource.fromStaticValue(value)])
    model.addChildAlgorithm(step)
    return time_call(lambda: processing.run(model, {}), 1)[1]


def time_in_qgis_process(case, directory):
    return time_qgis_process(case.algorithm, **create_parameters(case, directory))


def process_events_for(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


def time_in_dialog(case, directory, cancel_after_s=None):
    """Return the seconds from Run, or from Cancel, until results are loaded, and the longest event loop stall."""
    parameters = create_parameters(case, directory)
    dialog = processing.createAlgorithmDialog(get_algorithm_id(case), parameters)
    dialog.show()
    process_events_for(0.1)
    # Timers also fire inside runAlgorithm, which blocks for an algorithm that runs on the main thread.
    tick_times = [time.perf_counter()]
    tick_timer = QTimer(timeout=lambda: tick_times.append(time.perf_counter()))
    tick_timer.start(TICK_INTERVAL_MS)
    cancel_timer = QTimer(timeout=dialog.cancelButton().click, singleShot=True)
    if cancel_after_s is not None:
        cancel_timer.start(round(cancel_after_s * 1000))
    dialog.runAlgorithm()
    while not dialog.runButton().isEnabled():
        process_events_for(TICK_INTERVAL_MS / 1000)
    tick_timer.stop()
    cancel_timer.stop()
    tick_times.append(time.perf_counter())
    seconds = tick_times[-1] - tick_times[0] - (cancel_after_s or 0)  # from when the click was due
    freeze_s = max(later - earlier for earlier, later in pairwise(tick_times))
    assert cancel_after_s is not None or dialog.results(), dialog.findChild(QTextEdit, "txtLog").toPlainText()
    dialog.close()
    QgsProject.instance().clear()
    process_events_for(0.1)
    return seconds, freeze_s


def format_against_limit(value, limit, unit):
    status = ", missed" if value > limit else ""
    return f"{value:.1f}{unit}{status}"


def measure_case(small, tenth, large, directory):
    small_s = time_in_python(small, directory, 2)
    tenth_s = time_in_python(tenth, directory, 2)
    first_s, unpolled_s, call_stack = measure_cancel_polling(large, directory)
    large_s = min(first_s, time_in_python(large, directory, 1))  # the better of two, like the tenth
    model_s = time_in_model(tenth, directory)
    (process_small_s, _) = time_in_qgis_process(small, directory)
    process_s, peak_gb = time_in_qgis_process(large, directory)
    (dialog_s, freeze_s) = time_in_dialog(large, directory)
    (cancel_s, _) = time_in_dialog(large, directory, large_s / 3)
    if unpolled_s > MAX_CANCEL_S:
        print(
            f"{large.algorithm} did not check for cancellation for {unpolled_s:.1f} s before {call_stack}",
            file=sys.stderr,
        )
    return [
        f"`{large.algorithm}`",
        large.size,
        *(f"{seconds:.2f} s" for seconds in (small_s, tenth_s, large_s)),
        format_against_limit(large_s / tenth_s, MAX_GROWTH, "×"),
        f"{model_s:.2f} s",
        *(f"{seconds:.1f} s" for seconds in (process_small_s, process_s)),
        f"{peak_gb:.2f} GB",
        f"{dialog_s:.1f} s",
        format_against_limit(freeze_s, MAX_FREEZE_S, " s"),
        format_against_limit(max(cancel_s, unpolled_s), MAX_CANCEL_S, " s"),
    ]


def iter_sweep_rows(case_factories):
    """Yield the table's rows."""
    for create_cases in case_factories:
        with ExitStack() as stack:
            *directories, results = (Path(stack.enter_context(tempfile.TemporaryDirectory())) for _ in range(4))
            for cases in zip(*map(create_cases, directories, SIZE_FRACTIONS), strict=True):
                yield "| " + " | ".join(measure_case(*cases, results)) + " |"
