"""The computations, which take and return arrays and small frozen dataclasses. Never imports QGIS."""
