"""Merging of the report clusters into which a fixed distance threshold splits one large outage.

A *cluster* is a connected component of reports that are neighbors in space and time. It is *confirmed* if it has
enough sensors to be an outage by itself. The transformers of a feeder are often farther apart than the distance
threshold, so one feeder fault gives many clusters. Odero and Bariya, whose clustering this is, leave that problem
open; the rules here are this project's own.

The clusters are the nodes of a graph. Three rules add edges between clusters that lost power at the same time, and
each connected component is one merged outage:

1. Feeder: the clusters are on the same feeder, at any distance.
2. Gap: the clusters are within ``max_gap_m`` and no sensor lies between them (``Deployment.find_gaps``), so nothing
   indicates that the area between them had power.
3. Restoration: the clusters are near each other and regained power at the same time, and rule 1 or 2 has already
   merged one of them with some other cluster.

Edges are arrays of shape (2, edge_count) that hold cluster indices.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import (
    BoolArray,
    FloatArray,
    IntArray,
    compute_group_nanmedian,
    count_group_unique,
    expand_counts,
    label_components,
    scatter_rows,
)
from ..clustering.spatiotemporal import TIME_TOLERANCE_S, label_spatiotemporal_clusters
from ..progress import Progress
from .deployment import Deployment

_GAP_BATCH_SIZE = 20_000
_BURST_OFFSET_M = 2e7  # exceeds the Earth's diameter

# Guards against false reports that coincide by chance
_MIN_CONFIRMED_CLUSTERS = 2
_MIN_CLUSTERS_ACROSS_GAPS = 3  # confirmed or not


@dataclass(frozen=True)
class ReportClusters:
    """Loss-of-power reports, and the cluster of each."""

    xyz_m: FloatArray  # (report_count, 3) geocentric coordinates
    time_s: FloatArray  # (report_count,) time of the loss of power
    restore_s: FloatArray  # (report_count,) time of restoration; NaN if unknown
    sensor: IntArray  # (report_count,) sensor index in the deployment
    cluster: IntArray  # (report_count,) cluster index
    is_confirmed: BoolArray  # (cluster_count,)

    @property
    def cluster_count(self) -> int:
        return len(self.is_confirmed)

    def select_reports(self, rows: IntArray) -> "ReportClusters":
        """Return only the reports at the indices ``rows``. Cluster indices are unchanged."""
        return ReportClusters(
            self.xyz_m[rows],
            self.time_s[rows],
            self.restore_s[rows],
            self.sensor[rows],
            self.cluster[rows],
            self.is_confirmed,
        )


def merge_clusters(
    clusters: ReportClusters,
    deployment: Deployment,
    window_s: float,
    min_gap_m: float,
    max_gap_m: float,
    progress: Progress,
) -> IntArray:
    """Return the index of the merged component of each of ``clusters``, shape (cluster_count,).

    :param deployment: all sensors, including those that did not report.
    :param window_s: the maximum time difference between simultaneous reports.
    :param min_gap_m: the clustering distance. Simultaneous reports within it are already in one cluster.
    :param max_gap_m: the maximum distance that the gap and restoration rules bridge.
    :param progress: receives progress and signals cancellation.
    """
    padded_window_s = window_s + TIME_TOLERANCE_S
    edges = [_find_feeder_edges(clusters, deployment, padded_window_s)]

    # A burst is a cluster at the larger distance max_gap_m. Rules 2 and 3 cannot connect different bursts, so they
    # need only the reports of the bursts that are still split.
    burst_distance_m = max(min_gap_m, max_gap_m)
    burst = label_spatiotemporal_clusters(
        clusters.xyz_m, clusters.time_s, burst_distance_m, window_s, progress.create_subrange(0, 0.4)
    )
    rows = _find_split_burst_rows(burst, clusters.cluster)
    if len(rows) and max_gap_m > min_gap_m:
        gap_edges = _find_gap_edges(
            clusters.select_reports(rows),
            deployment,
            padded_window_s,
            min_gap_m,
            max_gap_m,
            progress.create_subrange(0.4, 1),
        )
        edges.append(gap_edges)

        component = label_components(clusters.cluster_count, *np.hstack(edges))
        is_merged = np.bincount(component)[component] > 1
        rows = _find_split_burst_rows(burst, component[clusters.cluster])
        restoration_edges = _find_restoration_edges(
            clusters.select_reports(rows), burst[rows], is_merged, window_s, max_gap_m, progress.create_silent()
        )
        edges.append(restoration_edges)
    return label_components(clusters.cluster_count, *np.hstack(edges))


def _find_split_burst_rows(burst: IntArray, label: IntArray) -> IntArray:
    """Return the indices of the reports whose ``burst`` has more than one value of ``label``; both are by report."""
    reference_label = scatter_rows(burst, label, len(burst), -1)  # by burst, the label of an arbitrary member
    mismatch_count = np.bincount(burst, label != reference_label[burst])
    return np.flatnonzero(mismatch_count[burst])


def _find_feeder_edges(clusters: ReportClusters, deployment: Deployment, window_s: float) -> IntArray:
    """Return the edges of rule 1, between clusters that lost power at the same time on one feeder."""
    feeder = deployment.feeder[clusters.sensor]
    rows = np.flatnonzero(feeder >= 0)
    rows = rows[np.lexsort((clusters.time_s[rows], feeder[rows]))]
    event = _label_feeder_events(feeder[rows], clusters.time_s[rows], window_s)

    # A long feeder has false reports at all times. An event is evidence of a feeder fault only if it has several
    # confirmed clusters, or more than half of the feeder's sensors.
    cluster = clusters.cluster[rows]
    is_confirmed = clusters.is_confirmed[cluster]
    confirmed_cluster_count = count_group_unique(event[is_confirmed], cluster[is_confirmed], len(rows))[event]
    reporting_sensor_count = count_group_unique(event, clusters.sensor[rows], len(rows))[event]
    feeder_sensor_count = np.bincount(deployment.feeder + 1)[feeder[rows] + 1]  # + 1 admits the unknown feeder, -1
    has_majority = reporting_sensor_count > feeder_sensor_count / 2
    rows = rows[(confirmed_cluster_count >= _MIN_CONFIRMED_CLUSTERS) | has_majority]

    # An edge from each report to the next of its event connects all the clusters of that event.
    event = _label_feeder_events(feeder[rows], clusters.time_s[rows], window_s)
    predecessors = np.flatnonzero(np.diff(event) == 0)
    return clusters.cluster[np.array([rows[predecessors], rows[predecessors + 1]])]


def _label_feeder_events(feeder: IntArray, time_s: FloatArray, window_s: float) -> IntArray:
    """Return the event index of each report, for reports sorted by ``feeder`` and then by ``time_s``.

    An event is a sequence of reports on one feeder in which each follows the previous one within ``window_s``.
    """
    is_new_feeder = np.diff(feeder, prepend=-1) != 0
    is_after_window = np.diff(time_s, prepend=0) > window_s
    return np.cumsum(is_new_feeder | is_after_window) - 1


def _find_gap_edges(
    clusters: ReportClusters,
    deployment: Deployment,
    window_s: float,
    min_gap_m: float,
    max_gap_m: float,
    progress: Progress,
) -> IntArray:
    """Return the edges of rule 2, between clusters that lost power at the same time with no sensor between them."""
    # Complex numbers sort by real part and then by imaginary part. With location + 1j * time as the key, one binary
    # search finds the reports from a given location within a time range.
    keys = deployment.location[clusters.sensor] + 1j * clusters.time_s
    order = np.argsort(keys)
    keys = keys[order]
    cluster = clusters.cluster[order]
    location_starts = np.searchsorted(keys.real, np.arange(len(deployment.lonlat) + 1))
    report_counts = np.diff(location_starts)  # by location
    gaps = deployment.find_gaps(np.flatnonzero(report_counts), min_gap_m, max_gap_m)

    edge_batches = [np.empty((2, 0), int)]
    for batch in progress.iter_chunks(len(gaps.length_m), _GAP_BATCH_SIZE):
        # For each report at one end of a gap, find the range of simultaneous reports at the other end.
        from_location = gaps.from_location[batch]
        gap_index, report_offset = expand_counts(report_counts[from_location])
        from_report = location_starts[from_location][gap_index] + report_offset
        query_keys = gaps.to_location[batch][gap_index] + 1j * keys.imag[from_report]
        match_start = np.searchsorted(keys, query_keys - 1j * window_s)
        match_stop = np.searchsorted(keys, query_keys + 1j * window_s)
        has_match = match_stop > match_start

        # The range is two windows long and at one location, so it holds at most two clusters: those of its first
        # and its last report.
        from_cluster = cluster[from_report[has_match]]
        edge_batches.append(np.array([from_cluster, cluster[match_start[has_match]]]))
        edge_batches.append(np.array([from_cluster, cluster[match_stop[has_match] - 1]]))
    return _drop_coincidental_edges(np.hstack(edge_batches), clusters.is_confirmed)


def _drop_coincidental_edges(edges: IntArray, is_confirmed: BoolArray) -> IntArray:
    """Return ``edges`` without those that only pair an unconfirmed cluster with one other cluster.

    One false report next to an outage, or next to another false report, occurs too often by chance.
    """
    component = label_components(len(is_confirmed), *edges)
    confirmed_count = np.bincount(component, is_confirmed)
    cluster_count = np.bincount(component)
    is_supported = (confirmed_count >= _MIN_CONFIRMED_CLUSTERS) | (cluster_count >= _MIN_CLUSTERS_ACROSS_GAPS)
    return edges[:, is_supported[component[edges[0]]]]


def _find_restoration_edges(
    clusters: ReportClusters,
    burst: IntArray,
    is_merged: BoolArray,
    window_s: float,
    max_gap_m: float,
    progress: Progress,
) -> IntArray:
    """Return the edges of rule 3, from a merged cluster to the clusters of its burst that regained power with it.

    Where feeders cross or run in parallel, the energized sensors of one lie between the clusters of the other's
    outage, so rule 2 does not apply.

    :param burst: (report_count,) burst index.
    :param is_merged: (cluster_count,) whether rule 1 or 2 has connected the cluster to another.
    """
    rows = np.flatnonzero(~np.isnan(clusters.restore_s))
    cluster = clusters.cluster[rows]
    median_restore_s = compute_group_nanmedian(cluster, clusters.restore_s[rows], clusters.cluster_count)[cluster]

    # Group the reports again, by the time of restoration. The offset keeps each group within one burst.
    offset_xyz_m = clusters.xyz_m[rows] + burst[rows, None] * _BURST_OFFSET_M
    restoration_group = label_spatiotemporal_clusters(offset_xyz_m, median_restore_s, max_gap_m, window_s, progress)

    # Connect the clusters of each group to an arbitrary merged cluster of that group; -1 if it has none.
    is_in_merged = is_merged[cluster]
    target_by_group = scatter_rows(restoration_group[is_in_merged], cluster[is_in_merged], len(rows), -1)
    target_cluster = target_by_group[restoration_group]
    return np.array([cluster, target_cluster])[:, target_cluster >= 0]
