"""The customers without coordinates, which are traced through the line or the transformer that they name."""

import numpy as np

from ...core.arrays import IntArray
from ...core.i18n import tr
from ...core.power.feeders.model import FeederTrace
from ...core.power.feeders.named_locations import find_named_nodes
from ..framework.run_context import RunContext
from ..framework.table import Table
from .identifiers import factorize_ids, read_ids


def trace_unlocated_customers(
    run: RunContext, customers: Table, trace: FeederTrace, line_ids: list[str]
) -> tuple[IntArray, IntArray]:
    """Return the rows of ``customers`` that have no location but a known section, and their nodes in ``trace``.

    :param run: logs these rows, and warns of the other rows without a location.
    :param trace: has the located rows of ``customers``.
    :param line_ids: the id of each ``Lines.key``.
    """
    line_column = customers.find_column("line_id", "span_id")
    transformer_column = customers.find_column("transformer_id", "xfmr_id", "site_id")
    rows = np.flatnonzero(customers.is_excluded)
    if not len(rows):
        return rows, rows
    line_key = np.full(len(rows), -1)
    if line_column:
        key_by_id = {line_id: key for key, line_id in enumerate(line_ids)}
        line_key[:] = [key_by_id.get(line_id, -1) for line_id in read_ids(customers[rows], line_column.name)]
    transformer = np.full(len(customers), -1)
    if transformer_column:
        _, transformer = factorize_ids(customers, transformer_column.name)
    nodes = find_named_nodes(trace, line_key, transformer[rows], transformer[~customers.is_excluded])
    is_traced = nodes >= 0
    if is_traced.any():
        run.log.remove_exclusions(customers[rows[is_traced]])
        run.log.add_note(
            tr(
                "{title}: rows without a location that are counted after all, on the line or transformer that they "
                "name: {count:,}.",
                title=customers.title,
                count=is_traced.sum(),
            )
        )
    if not is_traced.all():
        run.log.add_warning(
            tr(
                "{title}: rows that are neither counted nor notified, because they have no location and no 'line_id' "
                "or 'transformer_id' that lies in one supplied section: {count:,}.",
                title=customers.title,
                count=np.count_nonzero(~is_traced),
            )
        )
    return rows[is_traced], nodes[is_traced]
