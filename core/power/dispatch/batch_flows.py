"""Finds the violated branch limits of many similar operating points, without a power flow for each."""

from typing import Any, NamedTuple

import numpy as np
import scipy

from ...arrays import FloatArray, IntArray
from ..network.topology import DcFlow

_MAX_CACHED_COEFFICIENTS = 16_000_000
_MIN_VARIATION_MW = 1e-9
_ROUNDING_FACTOR = 1.001  # keeps a sum in single precision an upper bound


class _SensitivityBlock(NamedTuple):
    """The flows per unit of some sources, shape (len(sources), branch_count)."""

    sources: IntArray
    flow_mw: FloatArray
    abs_flow_mw: FloatArray


class FlowScreen:
    """Bounds the flows of ``dc_flow`` over a batch by interval arithmetic, and computes those that may be too high.

    A *source* is a pattern of bus injections, such as one generator or one zone's load, and an operating point gives a
    level to each. The flows per unit of a source are computed when its level first differs within a batch.

    :param limit_mw: the flow limit of each branch.
    """

    def __init__(self, dc_flow: DcFlow, limit_mw: FloatArray) -> None:
        self._dc_flow = dc_flow
        self._limit_mw = limit_mw
        self._blocks: list[_SensitivityBlock] = []

    def compute_overloads_mw(self, sources: Any, levels: FloatArray) -> tuple[IntArray, FloatArray]:
        """Return n branches that include all overloaded ones, and their overloads, shape (point_count, n).

        An overload is 0 or negative within the limit.

        :param sources: sparse (bus_count, source_count) CSC matrix in MW. Later calls may only append columns.
        :param levels: shape (point_count, source_count).
        """
        min_level = levels.min(axis=0)
        max_level = levels.max(axis=0)
        center = (min_level + max_level) / 2
        radius = max_level - center
        cached_sources = [source for block in self._blocks for source in block.sources.tolist()]
        new_sources = np.setdiff1d(np.flatnonzero(radius > _MIN_VARIATION_MW), cached_sources)
        if (len(cached_sources) + len(new_sources)) * len(self._limit_mw) > _MAX_CACHED_COEFFICIENTS:
            return self._solve_each_point(sources, levels)
        if len(new_sources):
            self._blocks.append(self._compute_block(sources, new_sources))

        center_flow_mw = self._dc_flow.compute_flows_mw(sources @ center)
        max_flow_mw = np.abs(center_flow_mw)
        for block in self._blocks:
            max_flow_mw += _ROUNDING_FACTOR * (radius[block.sources].astype(np.float32) @ block.abs_flow_mw)
        branches = np.flatnonzero(max_flow_mw > self._limit_mw)
        flow_mw = np.tile(center_flow_mw[branches], (len(levels), 1))
        for block in self._blocks:
            flow_mw += (levels[:, block.sources] - center[block.sources]) @ block.flow_mw[:, branches]
        return branches, np.abs(flow_mw) - self._limit_mw[branches]

    def _solve_each_point(self, sources: Any, levels: FloatArray) -> tuple[IntArray, FloatArray]:
        rows = []
        for level in levels:
            overload_mw = np.abs(self._dc_flow.compute_flows_mw(sources @ level)) - self._limit_mw
            rows.append(scipy.sparse.csr_matrix(overload_mw.clip(0)))
        overloads_mw = scipy.sparse.vstack(rows, format="csr")
        branches = np.unique(overloads_mw.indices)
        return branches, overloads_mw[:, branches].toarray()

    def _compute_block(self, sources: Any, indices: IntArray) -> _SensitivityBlock:
        shift_flow_mw = self._dc_flow.compute_flows_mw(np.zeros(sources.shape[0]))
        flow_mw = np.empty((len(indices), len(shift_flow_mw)))
        for row, injection_mw in enumerate(sources[:, indices].T.toarray()):
            flow_mw[row] = self._dc_flow.compute_flows_mw(injection_mw) - shift_flow_mw
        return _SensitivityBlock(indices, flow_mw, np.abs(flow_mw, dtype=np.float32))
