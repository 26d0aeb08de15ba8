"""Statistics of each detected outage."""

from dataclasses import dataclass

import numpy as np

from ..arrays import (
    BoolArray,
    FloatArray,
    IntArray,
    ObjectArray,
    compute_group_nanmax,
    compute_group_sum,
    count_group_rows,
)
from ..units import SECONDS_PER_MINUTE
from .detection import Detection, Reports
from .extents import compute_extents


@dataclass(frozen=True)
class OutageSummary:
    """One row per outage. A time or duration is NaN if no restoration is known."""

    outline: ObjectArray  # polygons in degrees
    center: FloatArray  # (outage_count, 2) longitude and latitude
    span_m: FloatArray  # the maximum distance between two sensors
    is_upstream: BoolArray  # whether the span exceeds the area of one transformer
    start_s: FloatArray
    median_restore_s: FloatArray
    end_s: FloatArray  # the last accepted restoration
    minutes: FloatArray  # from the start to the median restoration
    sensor_count: IntArray
    sensor_minutes: FloatArray  # the duration, summed over the sensors
    cluster_count: IntArray  # the number of clusters that were merged

    def __len__(self) -> int:
        return len(self.start_s)

    def find_largest(self, count: int) -> IntArray:
        """Return the indices of up to ``count`` outages, by descending sensor minutes and then sensor count."""
        return np.lexsort((-self.sensor_count, -np.nan_to_num(self.sensor_minutes)))[:count]


def summarize_outages(detection: Detection, reports: Reports, distance_m: float) -> OutageSummary:
    """Return the statistics of each outage in the ``detection`` of ``reports``.

    :param distance_m: the maximum distance between two customers of one transformer.
    """
    is_interruption = detection.is_interruption
    outage = detection.outage[is_interruption]
    end_s = detection.end_s[is_interruption]
    interruption_minutes = (end_s - reports.time_s[is_interruption]) / SECONDS_PER_MINUTE
    extents = compute_extents(reports.lonlat[is_interruption], outage, detection.outage_count)
    return OutageSummary(
        outline=extents.outline,
        center=extents.center,
        span_m=extents.span_m,
        is_upstream=extents.span_m > distance_m,
        start_s=detection.start_s,
        median_restore_s=detection.median_restore_s,
        end_s=compute_group_nanmax(outage, end_s, detection.outage_count),
        minutes=(detection.median_restore_s - detection.start_s) / SECONDS_PER_MINUTE,
        sensor_count=count_group_rows(outage, detection.outage_count),
        sensor_minutes=compute_group_sum(outage, interruption_minutes, detection.outage_count),
        cluster_count=detection.cluster_count,
    )
