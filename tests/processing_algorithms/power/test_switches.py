"""Shutoffs on a feeder: a trunk 1-2-3-4-5 and a lateral 2-6-7, with switches on the branches 2-3, 4-5 and 2-6."""

import pytest

from helpers import ProcessingError, create_layer, read_column, run_algorithm


def create_feeder(**branch_columns):
    ends = {"f_bus": [1, 2, 3, 4, 2, 6], "t_bus": [2, 3, 4, 5, 6, 7]}
    return {
        "BUSES": create_layer(None, bus=[1, 2, 3, 4, 5, 6, 7], pd_mw=[0, 6, 0, 1, 1, 0, 2]),
        "BRANCHES": create_layer(None, **ends, x_pu=[0.1] * 6, risk=[1, 0, 8, 0, 0, 3], **branch_columns),
        "GENERATORS": create_layer(None, bus=[1], pmax_mw=[50]),
    }


@pytest.mark.parametrize(
    ("branch_columns", "settings"),
    [
        ({"is_switch": [0, 1, 0, 1, 1, 0]}, {}),
        ({"Switchable": ["no", "yes", "no", "yes", "yes", None]}, {}),
        ({"kind": ["line", "Recloser", "line", "switch", "fuse", "line"]}, {}),
        ({"switch_id": [None, "S1", None, "S2", "S3", None]}, {}),
        ({"switch_id": ["N/A", "S1", "-", "S2", "S3", "NULL"]}, {}),
        ({"device_id": list("ABCDEF"), "element": ["line", "switch", "line", "switch", "fuse", "line"]}, {}),
        ({"scada": [0, 1, 0, 1, 1, 0]}, {"SWITCH_FIELD": "scada"}),
        ({}, {"SWITCH_EXPRESSION": "t_bus IN (3, 5, 6)"}),
    ],
)
def test_only_a_switch_is_opened_and_its_downstream_risk_is_removed(provider, branch_columns, settings):
    results = run_algorithm("planshutoff", **create_feeder(**branch_columns), SERVE_PCT=80, **settings)
    assert read_column(results["OUTPUT"], "opened") == [0, 1, 0, 0, 0, 0]
    assert read_column(results["OUTPUT"], "energized") == [1, 0, 0, 0, 1, 1]
    assert [results["SERVED_MW"], results["RISK"]] == pytest.approx([8, 4])


def test_a_feeder_must_identify_its_switches(provider):
    with pytest.raises(ProcessingError, match="no field identifies its switches"):
        run_algorithm("planshutoff", **create_feeder(), SERVE_PCT=80)


def test_a_radial_transmission_line_has_circuit_breakers(provider):
    results = run_algorithm("planshutoff", **create_feeder(kv=[115] * 6), SERVE_PCT=80)
    assert read_column(results["OUTPUT"], "opened") == [0, 0, 1, 0, 0, 0]
