"""The spans of an atlas, and the ranking of their circuits."""

from copy import copy
from dataclasses import dataclass, replace

import numpy as np

from ....core.arrays import BoolArray, FloatArray, IntArray, ObjectArray, split_indices_by_key
from ....core.geo.sampling import compute_midpoints
from ....core.i18n import tr
from ....core.planning.aggregation import RiskSummary, summarize_groups
from ....core.planning.asset_risk import AssetRisk
from ...framework.parameters.common import ASSETS
from ...framework.reports.asset_labels import LABEL_FIELD, AssetLabels, read_asset_labels
from ...framework.run_context import RunContext
from ...framework.table import Table
from ...inputs.asset_groups import GROUP_FIELD, read_groups
from ...inputs.asset_weights import AssetSizes, read_drivers, read_risk, read_sizes
from ...inputs.eligibility import find_underground_spans

RANKED_ASSETS = replace(ASSETS, label=tr("Ranked assets"), help=tr("Spans or other assets with a risk field."))
CIRCUIT_FIELD = replace(GROUP_FIELD, help=tr("Assets with the same value share a sheet."), optional=False)
SPAN_LABEL_FIELD = replace(LABEL_FIELD, advanced=False)


@dataclass(frozen=True)
class RankedCircuits:
    """Spans and their circuits.

    :param drivers: the main factor of each span, or "".
    :param is_underground: whether a field marks each span as underground.
    :param midpoints: of each span, in degrees.
    :param circuit_by_span: the index of each span's circuit in order of rank.
    :param summary: the risk of each circuit, in order of rank.
    :param names: of the circuits, in order of rank.
    """

    spans: Table
    labels: AssetLabels
    sizes: AssetSizes
    risk: AssetRisk
    drivers: ObjectArray
    is_underground: BoolArray
    midpoints: FloatArray
    circuit_by_span: IntArray
    summary: RiskSummary
    names: list[str]

    def list_circuit_rows(self) -> list[IntArray]:
        """Return the spans of each circuit, in order of rank."""
        return split_indices_by_key(self.circuit_by_span)


def read_ranked_circuits(run: RunContext) -> RankedCircuits:
    """Return the assets of ``run``, with their circuits ranked by total risk."""
    spans = run.read_table(RANKED_ASSETS)
    sizes = read_sizes(run, spans)
    spans = spans[sizes.is_valid]  # so that every circuit has a span to draw
    sizes = replace(sizes, values=sizes.values[sizes.is_valid])
    risk = read_risk(run, spans, sizes)
    drivers = read_drivers(spans, risk)
    silent_run = copy(run)  # the progress counts sheets
    silent_run.progress = run.progress.create_silent()
    groups = read_groups(silent_run, replace(spans, stored_geometry=None), sizes)  # no merged geometry is needed
    summary = summarize_groups(groups.membership, risk, drivers)
    circuit_by_group = np.argsort(summary.group)
    return RankedCircuits(
        spans,
        read_asset_labels(run, spans, SPAN_LABEL_FIELD),
        sizes,
        risk,
        drivers,
        find_underground_spans(run, spans),
        compute_midpoints(spans.shapes),
        circuit_by_group[groups.membership.group],
        summary,
        [groups.names[group] for group in summary.group],
    )
