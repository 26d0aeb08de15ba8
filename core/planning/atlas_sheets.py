"""The division of circuits into atlas sheets, and the span data that the sheets display."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import BoolArray, FloatArray, IntArray
from ..geo.geodesy import EqualAreaPlane, to_xyz_km

RISK_BAND_FRACTIONS = (0.01, 0.05, 0.2, 0.5)
_MATCH_TOLERANCE_KM = 0.003  # allows for rounding, and for a datum shift between two copies of a layer
_MIN_SPLIT_FRACTION = 0.25


@dataclass(frozen=True)
class Sheet:
    """One sheet of a circuit.

    :param circuit_index: the circuit's index in order of rank.
    :param number: 0 for the overview, and from 1 for the work sheets.
    :param work_sheet_count: the number of work sheets of the circuit.
    :param circuit_rows: all spans of the circuit, by descending risk.
    :param listed_rows: the spans that the sheet numbers on its map and lists in its table.
    """

    circuit_index: int
    number: int
    work_sheet_count: int
    circuit_rows: IntArray
    listed_rows: IntArray


def iter_sheets(
    rows_by_circuit: Sequence[IntArray], risk: FloatArray, has_work: BoolArray, lonlat: FloatArray, max_row_count: int
) -> Iterator[Sheet]:
    """Yield each circuit's overview, then its work sheets if it has work, and more spans than one sheet lists.

    :param rows_by_circuit: the spans of each circuit, in order of rank.
    :param risk: of each span, per km; NaN if unknown.
    :param has_work: whether each span has planned work that must be listed.
    :param lonlat: the midpoint of each span, in degrees.
    :param max_row_count: the number of spans that one sheet can list.
    """
    for circuit_index, unordered_rows in enumerate(rows_by_circuit):
        rows = unordered_rows[np.argsort(-risk[unordered_rows], kind="stable")]
        clusters = []
        if len(rows) > max_row_count and has_work[rows].any():
            work_rows = rows[has_work[rows]]
            xy_km = EqualAreaPlane.from_locations(lonlat[work_rows]).project(lonlat[work_rows])
            clusters = [work_rows[indices] for indices in split_locations(xy_km, max_row_count)]
        for number, listed_rows in enumerate([rows[:max_row_count], *clusters]):
            yield Sheet(circuit_index, number, len(clusters), rows, listed_rows)


def split_locations(xy: FloatArray, max_count: int) -> list[IntArray]:
    """Return the indices of the fewest compact clusters of at most ``max_count`` of ``xy``, of shape (n, 2).

    Each cut is across the longer side of the bounding box, at the widest gap that adds no cluster. The indices of a
    cluster are in order along its longer side.

    >>> split_locations(np.array([[0.0, 0], [9, 0], [1, 0], [8, 0], [7, 0]]), 3)
    [array([0, 2]), array([4, 3, 1])]
    """
    coordinates = xy[:, np.ptp(xy, axis=0).argmax()]
    order = np.argsort(coordinates, kind="stable")
    if len(xy) <= max_count:
        return [order]
    cluster_count = np.ceil(len(xy) / max_count)
    cuts = np.arange(1, len(xy))
    lower_count = np.ceil(cuts / max_count)
    upper_count = np.ceil((len(xy) - cuts) / max_count)
    is_balanced = np.minimum(lower_count, upper_count) >= _MIN_SPLIT_FRACTION * cluster_count
    is_allowed = is_balanced & (lower_count + upper_count == cluster_count)
    cut = cuts[is_allowed][np.diff(coordinates[order])[is_allowed].argmax()]
    return [half[indices] for half in np.split(order, [cut]) for indices in split_locations(xy[half], max_count)]


def assign_risk_bands(risk: FloatArray, size: FloatArray) -> IntArray:
    """Return the index of the first of ``RISK_BAND_FRACTIONS`` that holds each span and all spans of equal ``risk``.

    The fractions are of the total ``size``, from the highest risk down. The index is 4 below the last, and 5 for NaN.
    The highest risk is never below the last fraction, however many spans share it.

    >>> assign_risk_bands(np.array([3, 2, 1, 1, np.nan]), np.array([1, 9, 20, 70, 5])).tolist()
    [0, 2, 4, 4, 5]
    """
    is_scored = ~np.isnan(risk)
    _, level = np.unique(-risk[is_scored], return_inverse=True)
    cumulative_size = np.bincount(level, size[is_scored]).cumsum()
    bands = np.full(len(risk), len(RISK_BAND_FRACTIONS) + 1)
    band_by_level = np.searchsorted(RISK_BAND_FRACTIONS, (cumulative_size / cumulative_size[-1]).round(9))
    band_by_level[0] = min(band_by_level[0], len(RISK_BAND_FRACTIONS) - 1)
    bands[is_scored] = band_by_level[level]
    return bands


def compute_band_fractions(bands: IntArray, size: FloatArray) -> FloatArray:
    """Return ``RISK_BAND_FRACTIONS``, each raised to the fraction of the scored ``size`` in ``bands`` up to its own.

    >>> compute_band_fractions(np.array([3, 3, 4, 5]), np.array([40, 30, 30, 5])).tolist()
    [0.01, 0.05, 0.2, 0.7]
    """
    band_count = len(RISK_BAND_FRACTIONS)
    cumulative_size = np.bincount(bands, size, band_count + 1).cumsum()
    return np.maximum(RISK_BAND_FRACTIONS, cumulative_size[:band_count] / cumulative_size[band_count])


def match_work_to_spans(
    work_lonlat: FloatArray, work_circuit: IntArray, span_lonlat: FloatArray, span_circuit: IntArray, risk: FloatArray
) -> IntArray:
    """Return the span that has the midpoint and the circuit of each row of a work list; -1 if there is none.

    A span is matched at most once. Of spans with the same midpoint, the one with the highest ``risk`` is first.

    :param work_lonlat: the midpoint of each row, in degrees; NaN if unknown.
    :param work_circuit: the circuit index of each row.
    :param span_lonlat: the midpoint of each span, in degrees; NaN if unknown.
    :param span_circuit: the circuit index of each span.
    """
    from scipy.spatial import cKDTree

    # As a fourth coordinate, the circuit index separates circuits by at least 1 km.
    work_points = np.column_stack([to_xyz_km(work_lonlat), work_circuit])
    span_points = np.column_stack([to_xyz_km(span_lonlat), span_circuit])
    work_rows = np.flatnonzero(np.isfinite(work_points).all(axis=1))
    span_rows = np.flatnonzero(np.isfinite(span_points).all(axis=1))
    pairs = cKDTree(work_points[work_rows]).sparse_distance_matrix(
        cKDTree(span_points[span_rows]), _MATCH_TOLERANCE_KM, output_type="ndarray"
    )
    pair_work = work_rows[pairs["i"]]
    pair_span = span_rows[pairs["j"]]
    order = np.lexsort((pair_work, -risk[pair_span], pairs["v"].round(6)))
    span_by_work = np.full(len(work_lonlat), -1)
    matched_spans = set()
    for work_row, span_row in zip(pair_work[order].tolist(), pair_span[order].tolist(), strict=True):
        if span_by_work[work_row] < 0 and span_row not in matched_spans:
            span_by_work[work_row] = span_row
            matched_spans.add(span_row)
    return span_by_work
