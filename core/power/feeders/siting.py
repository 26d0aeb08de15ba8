"""The locations of new sectionalizing devices that avoid the most customer interruptions."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...arrays import BoolArray, FloatArray, IntArray, compute_group_sum
from ...progress import SILENT, Progress
from .model import FeederTrace
from .program import UnitProgram
from .sections import Sections, find_upstream_nodes, sum_customers_by_node
from .trees import find_marked_ancestors, sum_subtrees


class Siting(NamedTuple):
    """A set of new devices."""

    nodes: IntArray  # each is between one of these nodes and its parent
    interruptions: float
    gap: float  # the fraction by which ``interruptions`` may exceed the optimum


@dataclass(frozen=True)
class SitingProblem:
    """A tree and its events. In an event, the nearest device upstream of each flagged node opens.

    :param parent: the parent of each node. Node 0 is the root.
    :param customers: the customers at each node.
    :param has_device: whether an operable device or a source is between each node and its parent.
    :param is_candidate: whether a new device may be installed there.
    :param is_flagged: whether each node must be de-energized, shape (event_count, node_count).
    """

    parent: IntArray
    customers: FloatArray
    has_device: BoolArray
    is_candidate: BoolArray
    is_flagged: BoolArray

    def count_interruptions(self, new_nodes: IntArray) -> float:
        """Return the customers out, summed over the events, with new devices above ``new_nodes``."""
        has_device = self.has_device.copy()
        has_device[new_nodes] = True
        head = find_marked_ancestors(self.parent, has_device)
        total = 0.0
        for is_flagged in self.is_flagged:
            is_opened = np.zeros(len(head), bool)
            is_opened[head[is_flagged]] = True
            total += self.customers[find_marked_ancestors(self.parent, is_opened) > 0].sum()
        return total

    def optimize(self, device_count: int, time_limit_s: float = 60.0, progress: Progress = SILENT) -> Siting:
        """Return the best set of at most ``device_count`` new devices, without any that gains nothing.

        :param time_limit_s: the time after which the best set so far is returned.
        :param progress: is polled for cancellation.
        """
        candidates = np.flatnonzero(self.is_candidate & ~self.has_device)
        if not device_count or not len(candidates):
            return Siting(candidates[:0], self.count_interruptions(candidates[:0]), 0.0)
        program = UnitProgram()
        is_installed = np.full(len(self.parent), -1)
        is_installed[candidates] = program.add_variables(np.zeros(len(candidates)), is_binary=True)
        program.add_constraints(1, 0, device_count, (0, is_installed[candidates], 1))
        for is_flagged in self.is_flagged:
            self._add_event(program, is_installed, is_flagged)
        solution = program.solve(time_limit_s, progress)

        nodes = candidates[solution.values[is_installed[candidates]] > 0.5]
        interruptions = self.count_interruptions(nodes)
        for node in nodes.tolist():
            if self.count_interruptions(nodes[nodes != node]) == interruptions:
                nodes = nodes[nodes != node]
        gap = 0.0 if solution.is_optimal else float(np.clip(1 - solution.lower_bound / max(interruptions, 1), 0, 1))
        return Siting(nodes, interruptions, gap)

    def _add_event(self, program: UnitProgram, is_installed: IntArray, is_flagged: BoolArray) -> None:
        """Add an outage variable for each node with a flagged node below it. Any other follows its nearest such one."""
        is_relevant = sum_subtrees(self.parent, is_flagged) > 0
        is_relevant[0] = False
        nodes = np.flatnonzero(is_relevant)
        if not len(nodes):
            return
        cost = compute_group_sum(find_marked_ancestors(self.parent, is_relevant), self.customers, len(self.parent))
        is_out = np.full(len(self.parent), -1)
        is_out[nodes] = program.add_variables(cost[nodes])
        flagged = np.flatnonzero(is_flagged)
        program.add_constraints(len(flagged), 1, 1, (np.arange(len(flagged)), is_out[flagged], 1))

        # An outage always passes downstream, and upstream unless a device stops it.
        nodes = nodes[self.parent[nodes] > 0]
        rows = np.arange(len(nodes))
        program.add_constraints(len(rows), 0, np.inf, (rows, is_out[nodes], 1), (rows, is_out[self.parent[nodes]], -1))
        nodes = nodes[~self.has_device[nodes]]
        rows = np.arange(len(nodes))
        can_install = is_installed[nodes] >= 0
        new_devices = (rows[can_install], is_installed[nodes[can_install]], 1)
        program.add_constraints(
            len(rows), 0, np.inf, (rows, is_out[self.parent[nodes]], 1), (rows, is_out[nodes], -1), new_devices
        )


def create_siting_problem(trace: FeederTrace, sections: Sections, events: BoolArray) -> SitingProblem:
    """Return the problem of adding devices to the ``sections`` of ``trace``, at the upstream ends of its lines.

    :param events: whether each line row must be de-energized, shape (event_count, row_count).
    """
    node_count = len(trace.parent)
    node_section = sections.node_section[:-1]
    line_node = find_upstream_nodes(trace)
    is_candidate = np.zeros(node_count, bool)
    is_candidate[line_node[line_node >= 0]] = True
    is_candidate &= trace.node_line >= 0
    segments = trace.segments
    is_flagged = np.zeros((len(events), node_count), bool)
    for event, is_row_flagged in enumerate(events):
        flagged_lines = trace.original_line[is_row_flagged[trace.lines.row]]
        is_flagged[event, segments.node[np.isin(segments.line, flagged_lines) & (segments.node >= 0)]] = True
    customers = sum_customers_by_node(trace, trace.customers.count)
    return SitingProblem(trace.parent, customers, node_section != node_section[trace.parent], is_candidate, is_flagged)
