"""What ``qgis --code`` runs for the sweep. QGIS redirects Python's streams, so it writes to the process's own."""

import os
import sys
import traceback

from qgis.core import QgsApplication
from qgis.PyQt.QtCore import QTimer


def get_load_time_s():
    """Return the plugin's load time, from QGIS's startup profiler."""
    return QgsApplication.profiler().profileTime("Load plugins/wildfire_grid_risk", "startup")


def sweep_and_quit():
    sys.stdout, sys.stderr = (os.fdopen(number, "w", 1, "utf-8") for number in (1, 2))
    try:
        from benchmarks import harness, sweep

        print(f"Loading the plugin took {get_load_time_s():.3f} s.\n\n{sweep.HEADER}")
        for row in sweep.iter_sweep_rows(harness.get_declared_functions("CASES", *os.environ["BENCHMARK"].split(":"))):
            print(row)
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


QTimer.singleShot(1000, sweep_and_quit if os.environ["BENCHMARK"] else lambda: os._exit(0))
