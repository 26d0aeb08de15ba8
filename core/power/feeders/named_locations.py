"""The trace node of a customer that has no coordinates, but names its line or its transformer."""

from dataclasses import replace

import numpy as np

from ...arrays import IntArray
from .model import Customers, FeederTrace
from .sections import build_sections


def find_named_nodes(
    trace: FeederTrace, line_key: IntArray, transformer: IntArray, traced_transformer: IntArray
) -> IntArray:
    """Return a node of ``trace`` in the section of each customer; -1 unless exactly one supplied section is possible.

    :param line_key: the ``Lines.key`` that each customer names, or -1. It takes precedence over ``transformer``.
    :param transformer: the index of each customer's transformer, or -1.
    :param traced_transformer: the same for the customers of ``trace``.
    """
    node_section = build_sections(trace, np.ones(len(trace.devices.xy_m), bool)).node_section
    segments = trace.segments
    line_node = _find_common_nodes(trace.original_line, segments.line, segments.node, node_section)
    node_by_line = _find_common_nodes(line_key, trace.lines.key, line_node, node_section)
    node_by_transformer = _find_common_nodes(transformer, traced_transformer, trace.customer_node, node_section)
    return np.where(node_by_line >= 0, node_by_line, node_by_transformer)


def append_customers(trace: FeederTrace, customers: Customers, nodes: IntArray) -> FeederTrace:
    """Return ``trace`` with ``customers`` after its own, supplied at ``nodes``."""
    all_customers = Customers(
        np.vstack([trace.customers.xy_m, customers.xy_m]),
        np.concatenate([trace.customers.count, customers.count]),
        np.concatenate([trace.customers.load_kw, customers.load_kw]),
    )
    return replace(trace, customers=all_customers, customer_node=np.concatenate([trace.customer_node, nodes]))


def _find_common_nodes(query_keys: IntArray, keys: IntArray, nodes: IntArray, node_section: IntArray) -> IntArray:
    """Return the last of the ``nodes`` whose ``keys`` equal each of ``query_keys``; -1 if their sections differ."""
    last_node = np.full(max(query_keys.max(initial=0), keys.max(initial=0)) + 2, -1)
    np.maximum.at(last_node, keys, nodes)
    last_node[keys[node_section[nodes] != node_section[last_node[keys]]]] = -1
    last_node[-1] = -1  # the key -1 names nothing
    return last_node[query_keys]
