"""Reading a workbook, beside QGIS's own reader."""

from datetime import datetime, timedelta

import numpy as np
import openpyxl
from qgis.core import QgsProcessingFeedback, QgsVectorLayer

from wildfire_grid_risk.core.progress import Progress
from wildfire_grid_risk.processing_algorithms.framework.readers.text_tables import read_text_table
from wildfire_grid_risk.processing_algorithms.framework.run_log import RunLog

from .harness import Benchmark

ROW_COUNT = 100_000


def write_outage_log(path):
    """Write a synthetic log of ``ROW_COUNT`` rows to ``path``, declaring its cell range as Excel does."""
    workbook = openpyxl.Workbook()
    workbook.active.append(["circuit", "start", "end", "customers"])
    for index in range(ROW_COUNT):
        start = datetime(2024, 1, 1) + timedelta(minutes=5 * index + 1)
        workbook.active.append([f"Circuit {index % 500}", start, start + timedelta(minutes=90), index % 997])
    workbook.save(path)


def benchmark_workbook_reading(directory):
    path = directory / "log.xlsx"
    write_outage_log(path)

    def read_with_plugin():
        progress = Progress(lambda fraction: None, lambda: False)
        table = read_text_table(path, None, "log", lambda name: True, RunLog(QgsProcessingFeedback()), progress)
        return table.read_numbers("customers")

    def read_with_qgis():
        layer = QgsVectorLayer(str(path), "log", "ogr")
        return [feature.attributes()[3] for feature in layer.getFeatures()]

    peers = {"QGIS's OGR provider": read_with_qgis}
    yield Benchmark(
        f"read a workbook, {ROW_COUNT:,} rows", read_with_plugin, peers, np.testing.assert_array_equal, 1, 2
    )


BENCHMARKS = (benchmark_workbook_reading,)
