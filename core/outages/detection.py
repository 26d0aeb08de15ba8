"""Detection of outages in loss-of-power reports, with a status for each report.

The clustering follows Odero and Bariya, "A Clustering Algorithm for Power Outage Detection". The default thresholds,
the merging of clusters and the validation of restoration times are this project's own.
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from ..arrays import (
    BoolArray,
    FloatArray,
    IntArray,
    compute_group_min,
    compute_group_nanmax,
    compute_group_nanmedian,
    count_group_unique,
    factorize_pairs,
    scatter_rows,
)
from ..clustering.spatiotemporal import label_spatiotemporal_clusters
from ..geo.geodesy import to_xyz_km
from ..progress import SILENT, Progress
from ..units import METERS_PER_KM
from .cluster_merging import ReportClusters, merge_clusters
from .deployment import Deployment
from .restoration import estimate_restore_times

NO_OUTAGE = -1


class ReportStatus(IntEnum):
    """The classification of one report. From CONFIRMED on, it counts as an interruption."""

    FALSE_REPORT = 0  # in no outage
    REPEAT = 1  # not the sensor's first report of the outage
    CONFIRMED = 2
    EARLY_STEP = 3  # restored before the outage's median, together with its neighbors
    NO_RESTORE = 4
    LATE_RESTORE = 5  # restored later than expected
    FALSE_RESTORE = 6  # restored earlier than expected, as by a generator

    @property
    def stored_value(self) -> str:
        """The text of the ``verdict`` field."""
        return _STORED_VERDICTS[self]


_STORED_VERDICTS = {
    ReportStatus.FALSE_REPORT: "false report",  # not translated
    ReportStatus.REPEAT: "repeat",  # not translated
    ReportStatus.CONFIRMED: "confirmed",  # not translated
    ReportStatus.EARLY_STEP: "early step",  # not translated
    ReportStatus.NO_RESTORE: "no restore",  # not translated
    ReportStatus.LATE_RESTORE: "late restore",  # not translated
    ReportStatus.FALSE_RESTORE: "false restore",  # not translated
}


@dataclass(frozen=True)
class Reports:
    """Loss-of-power reports, one per row."""

    lonlat: FloatArray  # (report_count, 2) degrees
    time_s: FloatArray  # time of the loss of power
    restore_s: FloatArray  # time of restoration; NaN if unknown
    sensor: IntArray  # sensor index in the deployment


@dataclass(frozen=True)
class Thresholds:
    """The settings of outage detection."""

    distance_m: float = 300.0  # the maximum distance between neighboring reports
    window_s: float = 120.0  # the maximum time difference between neighboring reports
    min_sensors: int = 2  # the minimum number of different sensors in an outage
    is_merging_enabled: bool = True  # whether to merge clusters
    gap_m: float = 2000.0  # the maximum gap between merged clusters that are not on a known common feeder


@dataclass(frozen=True)
class Detection:
    """The result of outage detection. Outages are indexed from 0 in order of their start."""

    outage: IntArray  # (report_count,) outage index, or NO_OUTAGE
    status: IntArray  # (report_count,) ReportStatus values
    end_s: FloatArray  # (report_count,) the accepted restoration time; NaN if unknown
    start_s: FloatArray  # (outage_count,)
    median_restore_s: FloatArray  # (outage_count,) NaN if unknown
    cluster_count: IntArray  # (outage_count,) the number of clusters that were merged

    @property
    def outage_count(self) -> int:
        """The number of outages."""
        return len(self.start_s)

    @property
    def is_interruption(self) -> BoolArray:
        """A mask of the reports that has one for each sensor of each outage."""
        return self.status > ReportStatus.REPEAT

    def count_statuses(self) -> list[int]:
        """Return the number of reports with each status, indexed by ``ReportStatus``."""
        return np.bincount(self.status, minlength=len(ReportStatus)).tolist()


def detect_outages(
    reports: Reports, deployment: Deployment, thresholds: Thresholds, progress: Progress = SILENT
) -> Detection:
    """Return the outages in ``reports``, which must not be empty, and the status of each report.

    :param deployment: all sensors, including those that did not report.
    :param thresholds: the settings of clustering and merging.
    :param progress: receives progress and signals cancellation.
    """
    xyz_m = to_xyz_km(reports.lonlat) * METERS_PER_KM
    outage, cluster_count = _label_outages(reports, xyz_m, deployment, thresholds, progress.create_subrange(0, 0.8))
    outage_count = len(cluster_count)

    # A sensor's reports in one outage are one interruption, from its first loss of power to its last restoration.
    rows = np.flatnonzero(outage != NO_OUTAGE)
    rows = rows[np.argsort(reports.time_s[rows], kind="stable")]
    interruption, first_indices = factorize_pairs(outage[rows], reports.sensor[rows])
    first_rows = rows[first_indices]
    interruption_outage = outage[first_rows]
    restore_s = compute_group_nanmax(interruption, reports.restore_s[rows], len(first_rows))

    median_restore_s = compute_group_nanmedian(interruption_outage, restore_s, outage_count)
    expected_restore_s = estimate_restore_times(
        interruption_outage,
        xyz_m[first_rows],
        restore_s,
        median_restore_s,
        thresholds.distance_m,
        thresholds.window_s,
        progress.create_subrange(0.8, 1),
    )
    status = np.where(outage == NO_OUTAGE, ReportStatus.FALSE_REPORT, ReportStatus.REPEAT)
    status[first_rows] = _classify_restorations(
        restore_s, expected_restore_s, median_restore_s[interruption_outage], thresholds.window_s
    )

    accepted_restore_s = np.where(status[first_rows] <= ReportStatus.EARLY_STEP, restore_s, expected_restore_s)
    end_s = reports.restore_s.copy()
    end_s[rows] = np.maximum(accepted_restore_s[interruption], reports.time_s[rows])
    start_s = compute_group_min(interruption_outage, reports.time_s[first_rows], outage_count)
    return Detection(outage, status, end_s, start_s, median_restore_s, cluster_count)


def _classify_restorations(
    restore_s: FloatArray, expected_s: FloatArray, median_s: FloatArray, window_s: float
) -> IntArray:
    """Return the ``ReportStatus`` of each interruption. The first condition that holds applies."""
    conditions = {
        ReportStatus.NO_RESTORE: np.isnan(restore_s),
        ReportStatus.FALSE_RESTORE: restore_s < expected_s - window_s,
        ReportStatus.LATE_RESTORE: restore_s > expected_s + window_s,
        ReportStatus.EARLY_STEP: restore_s < median_s - window_s,
    }
    return np.select(list(conditions.values()), list(conditions), ReportStatus.CONFIRMED)


def _label_outages(
    reports: Reports, xyz_m: FloatArray, deployment: Deployment, thresholds: Thresholds, progress: Progress
) -> tuple[IntArray, IntArray]:
    """Return the outage index of each report, or ``NO_OUTAGE``, and the number of clusters in each outage."""
    distance_m = thresholds.distance_m
    window_s = thresholds.window_s
    cluster = label_spatiotemporal_clusters(
        xyz_m, reports.time_s, distance_m, window_s, progress.create_subrange(0, 0.6)
    )
    cluster_count = cluster.max() + 1
    is_confirmed = count_group_unique(cluster, reports.sensor, cluster_count) >= thresholds.min_sensors

    if thresholds.is_merging_enabled:
        clusters = ReportClusters(xyz_m, reports.time_s, reports.restore_s, reports.sensor, cluster, is_confirmed)
        cluster_component = merge_clusters(
            clusters, deployment, window_s, distance_m, thresholds.gap_m, progress.create_subrange(0.6, 1)
        )
        component = cluster_component[cluster]
        is_outage = count_group_unique(component, reports.sensor, cluster_count) >= thresholds.min_sensors
    else:
        cluster_component = np.arange(cluster_count)
        component = cluster
        is_outage = is_confirmed

    # The x coordinate breaks ties in time, so that the outage indices do not depend on the row order.
    outage_components = np.flatnonzero(is_outage)
    min_x_m = compute_group_min(component, xyz_m[:, 0], cluster_count)[outage_components]
    start_s = compute_group_min(component, reports.time_s, cluster_count)[outage_components]
    outage_components = outage_components[np.lexsort((min_x_m, start_s))]
    component_outage = scatter_rows(outage_components, np.arange(len(outage_components)), cluster_count, NO_OUTAGE)
    return component_outage[component], np.bincount(cluster_component)[outage_components]
