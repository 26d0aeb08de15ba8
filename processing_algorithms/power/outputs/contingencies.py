"""The layers of a contingency analysis."""

import numpy as np
import shapely

from ....core.arrays import AnyArray, IntArray, ObjectArray
from ....core.geo.geometry import Shapes, explode_parts
from ....core.i18n import tr
from ....core.power.contingency.analysis import ContingencyRanking, ContingencyResults
from ....core.power.contingency.base_case import BaseCase
from ...framework.fields import INTEGER, REAL, TEXT, FieldSchema
from ...framework.parameters.outputs import LayerOutput
from ...framework.run_context import RunContext
from ...framework.styles import VectorStyle, create_banded_style
from ...inputs.network import NetworkLayers

OUTPUT = LayerOutput("OUTPUT", tr("Contingencies"), tr("A row for each outage, with its lost load and overloads."))
FLOWS = LayerOutput(
    "FLOWS",
    tr("Worst flows"),
    tr("The branches, with their highest flow in any outage."),
    optional=True,
    create_by_default=False,
)
OUTAGE_FIELDS = FieldSchema(
    outage_id=(TEXT, tr("Contingency")),
    kind=(TEXT, tr("Kind (branch or group)")),
    branches=(TEXT, tr("Branches out")),
    bus_count=(INTEGER, tr("Buses disconnected")),
    island_mw=(REAL, tr("Load disconnected (MW)")),
    trip_mw=(REAL, tr("Generation disconnected (MW)")),
    loading=(REAL, tr("Highest flow as a share of its limit")),
    over_mw=(REAL, tr("Overloads, summed (MW)")),
    added_mw=(REAL, tr("Largest added overload (MW)")),
    added_on=(TEXT, tr("Branch with that overload")),
    impact_mw=(REAL, tr("Lost load plus added overload (MW)")),
    likelihood=(REAL, tr("Fire likelihood")),
    risk_mw=(REAL, tr("Likelihood × impact (MW)")),
    rank=(INTEGER, tr("Rank (1 is worst)")),
)
_BRANCH_FIELDS = FieldSchema(
    flow_mw=(REAL, tr("Flow (MW)")),
    max_mw=(REAL, tr("Highest flow in any outage (MW)")),
    max_load=(REAL, tr("Highest flow as a share of the post-outage limit")),
    outage_id=(TEXT, tr("Contingency that causes it")),
)
_FLOW_STYLE = create_banded_style(
    "100 * max_load", (75, 100, 125, 150), tr("% of the limit"), tr("out, unsolved or unlimited")
)


def write_outages(
    run: RunContext,
    layers: NetworkLayers,
    outage_ids: AnyArray,
    results: ContingencyResults,
    ranking: ContingencyRanking,
) -> None:
    """Write ``results`` and ``ranking`` to OUTPUT, by ``outage_ids``, with the lines of the branches of ``layers``."""
    branch_ids = layers.network.branches.ids
    is_single = np.arange(len(outage_ids)) < results.single_count
    field_values = OUTAGE_FIELDS(
        outage_id=outage_ids,
        kind=np.where(is_single, "branch", "group"),
        branches=np.array([", ".join(branch_ids[members]) for members in results.members], object),
        bus_count=results.bus_count,
        island_mw=results.island_mw,
        trip_mw=results.trip_mw,
        loading=results.loading,
        over_mw=results.overload_mw,
        added_mw=results.added_overload_mw,
        added_on=np.array([*branch_ids.tolist(), None], object)[results.overloaded_branch],
        **ranking._asdict(),
    )
    if layers.branches.stored_geometry is None:
        rows = run.create_table(len(outage_ids))
    else:
        rows = run.create_layer(_collect_lines(layers.branches.shapes, results.members), layers.branches)
    run.write_layer(OUTPUT, rows, field_values, style=_create_outage_style(ranking))


def write_worst_flows(
    run: RunContext,
    layers: NetworkLayers,
    outage_ids: AnyArray,
    base: BaseCase,
    results: ContingencyResults,
    rating_factor: float,
) -> None:
    """Write the branches of ``layers`` to FLOWS, with their flows in ``base`` and their highest in ``results``.

    :param outage_ids: the id of each contingency.
    :param rating_factor: the post-outage limit as a multiple of each branch's limit.
    """
    branches = layers.network.branches
    field_values = _BRANCH_FIELDS(
        flow_mw=base.flow_mw + base.dc_line_mw,
        max_mw=results.max_flow_mw + np.abs(base.dc_line_mw),
        max_load=np.where(branches.is_dc, np.nan, branches.compute_loading(results.max_flow_mw) / rating_factor),
        outage_id=np.array([*outage_ids.tolist(), None], object)[results.max_flow_cause],
    )
    run.write_layer(FLOWS, layers.branches, field_values, style=_FLOW_STYLE)


def _collect_lines(shapes: Shapes, members: list[IntArray]) -> ObjectArray:
    """Return one multi-line per item of ``members``, from those rows of ``shapes``; None if they have no line."""
    contingency = np.repeat(np.arange(len(members)), [len(rows) for rows in members])
    parts, source = explode_parts(shapes.geometry[np.concatenate(members)])
    is_line = shapely.get_dimensions(parts) == 1
    lines = np.full(len(members), None, object)
    if is_line.any():
        shapely.multilinestrings(parts[is_line], indices=contingency[source[is_line]], out=lines)
    return lines


def _create_outage_style(ranking: ContingencyRanking) -> VectorStyle:
    """Return a style of the risk, or of the impact if no risk is known, in powers of ten up to the highest value."""
    has_risk = np.isfinite(ranking.risk_mw).any()
    max_mw = np.nanmax(ranking.risk_mw if has_risk else ranking.impact_mw)
    exponent = int(np.floor(np.log10(max_mw / 2))) if max_mw > 0 else 0
    edges = tuple(float(f"1e{exponent + offset}") for offset in range(-3, 1))
    if has_risk:
        return create_banded_style("risk_mw", edges, tr("MW × likelihood"))
    return create_banded_style("impact_mw", edges, "MW")
