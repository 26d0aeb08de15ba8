"""Networks as other programs export them. Unless stated, a 100 MW load is behind one branch rated 60 MW."""

import json

import pytest

from helpers import (
    ProcessingError,
    create_layer,
    open_layer,
    read_column,
    read_numbers,
    run_algorithm,
    run_qgis_process,
)

BUSES = "bus,pd_mw\n1,0\n2,100"
GENERATORS = "bus,pmax_mw,cost_1\n1,300,20"
CASE = """mpc.baseMVA = 100;
mpc.bus = [1 3 0 0 0 0 1 1 0 132 1 1.1 0.9; 2 1 60 20 0 0 1 1 0 132 1 1.1 0.9; 3 2 0 0 0 0 1 1 0 132 1 1.1 0.9];
mpc.gen = [1 0 0 Inf -Inf 1 100 1 {slack_limits}; 3 25 0 99 -99 1 100 1 25 0];
mpc.branch = [1 2 0.02 0.10 0 Inf 0 0 0 0 1; 2 3 0.02 0.10 0 0 0 0 0 0 1];
mpc.gencost = [2 0 0 2 30 0; 2 0 0 2 10 0];
"""


@pytest.fixture
def write_network(provider, tmp_path):
    def write_tables(branches, buses=BUSES, generators=GENERATORS):
        paths = {}
        for name, text in {"BUSES": buses, "BRANCHES": branches, "GENERATORS": generators}.items():
            paths[name] = tmp_path / f"{name}.csv"
            paths[name].write_text(text + "\n")
        return paths

    return write_tables


@pytest.fixture
def import_case(provider, tmp_path):
    def import_layers(slack_limits):
        (tmp_path / "case.m").write_text(CASE.format(slack_limits=slack_limits))
        paths = {name: tmp_path / f"{name}.gpkg" for name in ("BUSES", "BRANCHES", "GENERATORS")}
        run_algorithm("importnetwork", CASE=tmp_path / "case.m", **paths)
        return paths

    return import_layers


@pytest.mark.parametrize(
    ("branches", "expected_shed_mw"),
    [
        ("f_bus,t_bus,x_pu,rate_a\n1,2,0.1,60", 40),
        ("f_bus,t_bus,x_pu,rate_mva,in_service\n1,2,0.1,60,0", 100),
        ("fbus,tbus,r,x,b,rateA,rateB,ratio,status\n1,2,0,0.1,0,60,90,0,1", 40),
        ("From Bus Number,To Bus Number,Line X (pu),RATE1,In Service\n1,2,0.1,60,Yes", 40),
        ("I,J,X,RATEA,ST\n1,2,0.1,60,0", 100),
        ("from,to,x_pu,rating_kva,status\n1,2,0.1,60000,Closed\n1,2,0.1,60000,Out of service", 40),
        ("bus1,bus2,x_pu,limit_mw,normally_open\n1,2,0.1,60,false\n1,2,0.1,10,true", 40),
        ("f_bus,t_bus,x_pu,rate_mw\n1,2,0.1,inf", 0),
    ],
)
def test_branch_limits_and_statuses_are_read_in_any_spelling(write_network, branches, expected_shed_mw):
    assert run_algorithm("dispatch", **write_network(branches))["SHED_MW"] == pytest.approx(expected_shed_mw)


def test_qgis_process_applies_rate_a(write_network, tmp_path):
    network = write_network("f_bus,t_bus,x_pu,rate_a\n1,2,0.1,60")
    process = run_qgis_process("dispatch", **network, OUTPUT=tmp_path / "out.csv")
    assert json.loads(process.stdout)["results"]["SHED_MW"] == pytest.approx(40)


@pytest.mark.parametrize(
    "tables",
    [
        (
            "name,bus0,bus1,x,r,x_pu,s_nom,s_max_pu\nL,A,B,12.1,2.42,0.001,100,0.6",
            "name,v_nom,p_set\nA,110,0\nB,110,100",
            "name,bus,p_nom,marginal_cost\nG,A,inf,20",
        ),
        (
            "from_bus,to_bus,length_km,x_ohm_per_km,r_ohm_per_km,max_i_ka,parallel,in_service\n"
            "0,1,20,1.21,0.242,0.15745916,2,True",
            "index,vn_kv,p_mw\n0,110,0\n1,110,100",
            "bus,max_p_mw,cp1_eur_per_mw\n0,300,20",
        ),
    ],
    ids=["pypsa", "pandapower"],
)
def test_physical_units_equal_per_unit_values(write_network, tables):
    expected = run_algorithm("powerflow", **write_network("f_bus,t_bus,x_pu,r_pu\n1,2,0.1,0.02"))
    network = write_network(*tables)
    actual = run_algorithm("powerflow", **network)
    assert [actual["MIN_VM_PU"], actual["LOSS_MW"]] == pytest.approx([expected["MIN_VM_PU"], expected["LOSS_MW"]])
    assert run_algorithm("dispatch", **network)["SHED_MW"] == pytest.approx(40, abs=1e-3)


@pytest.mark.parametrize(
    ("branches", "message", "setting"),
    [
        ("f_bus,t_bus,x_pu,Summer rating\n1,2,0.1,60", "may be a limit", {"BRANCHES_COLUMNS": "rate_mw=Summer rating"}),
        ("f_bus,t_bus,x_pu,rate_a,rate_mva\n1,2,0.1,60,90", "values differ", {"BRANCHES_COLUMNS": "rate_mw=rate_a"}),
        ("f_bus,t_bus,x,kv,rate_mw\n1,2,0.1,12,60", "pu or ohm. Set IMPEDANCE_UNIT", {"IMPEDANCE_UNIT": "ohm"}),
    ],
)
def test_an_ambiguous_column_requires_a_parameter(write_network, branches, message, setting):
    network = write_network(branches)
    with pytest.raises(ProcessingError, match=message):
        run_algorithm("dispatch", **network)
    assert run_algorithm("dispatch", **network, **setting)["SHED_MW"] == pytest.approx(40)


@pytest.mark.parametrize("slack_limits", ["0 0", "10 0", "Inf -Inf"])
def test_a_placeholder_slack_limit_does_not_prevent_a_power_flow(import_case, slack_limits):
    results = run_algorithm("powerflow", **import_case(slack_limits))
    assert results["MIN_VM_PU"] == pytest.approx(0.98331, abs=1e-5)
    assert results["LOSS_MW"] == pytest.approx(0.4253, abs=1e-4)
    assert ("beyond its capacity" in results["log"]) == ("Inf" not in slack_limits)


def test_dispatch_accepts_an_infinite_limit(import_case):
    results = run_algorithm("dispatch", **import_case("Inf 0"), RESERVE_MW=0)
    assert [results["SHED_MW"], results["COST"]] == pytest.approx([0, 25 * 10 + 35 * 30])


def test_dispatch_rejects_a_placeholder_limit(import_case):
    with pytest.raises(ProcessingError, match="pmax_mw '0' is a placeholder"):
        run_algorithm("dispatch", **import_case("0 0"))


def test_node_pairs_get_straight_geometry(write_network, tmp_path):
    network = write_network("from_node,to_node,x_pu\nA,B,0.1", "node_id,lon,lat,load_kw\nA,10,0,0\nB,11,0,900")
    network["GENERATORS"] = create_layer(None, bus=["A"], pmax_mw=[5], cost_1=[1])
    flows = run_algorithm("dispatch", **network, FLOWS="TEMPORARY_OUTPUT")["FLOWS"]
    assert read_numbers(flows, "flow_mw") == pytest.approx([0.9])
    lines = run_algorithm("buildlines", INPUT=network["BRANCHES"], NODES=network["BUSES"], OUTPUT=tmp_path / "l.gpkg")[
        "OUTPUT"
    ]
    for source in (flows, lines):
        assert run_algorithm("segmentlines", INPUT=source)["TOTAL_KM"] == pytest.approx(
            111.3195, abs=1e-3
        )  # 1° of the equator


def test_a_pair_with_an_unknown_node_has_no_geometry(provider):
    nodes = create_layer([(500_000, 4e6), (500_300, 4e6)], "EPSG:32610", id=[7, 8])
    results = run_algorithm("buildlines", INPUT=create_layer(None, source=[7, 7], target=[8, 9]), NODES=nodes)
    lengths_m = [feature.geometry().length() for feature in open_layer(results["OUTPUT"]).getFeatures()]
    assert lengths_m == pytest.approx([300, -1])
    assert read_column(results["OUTPUT"], "target") == [8, 9]
    assert results["SET_ASIDE"] == 1


@pytest.mark.parametrize("generators", [GENERATORS, GENERATORS + "\n2,5,90", "bus,pmax_mw,cost_1\n1,9999,20\n1,80,30"])
def test_the_default_reserve_is_attainable(write_network, generators):
    network = write_network("f_bus,t_bus,x_pu\n1,2,0.1", generators=generators)
    assert run_algorithm("dispatch", **network)["RESERVE_SHORT_MW"] == 0
    assert run_algorithm("dispatch", **network, RESERVE_MW=5000)["RESERVE_SHORT_MW"] > 0


@pytest.mark.parametrize(
    ("header", "value"),
    [("summer_ampacity", 314.918), ("Rating [A]", 314.918), ("Imax (kA)", 0.314918), ("kVA max", 6e4)],
)
def test_an_assigned_rating_keeps_the_unit_in_its_header(write_network, header, value):
    network = write_network(f"f_bus,t_bus,x_pu,kv,{header}\n1,2,0.1,110,{value}")
    assert run_algorithm("dispatch", **network, BRANCHES_COLUMNS=f"rate_mw={header}")["SHED_MW"] == pytest.approx(
        40, rel=1e-4
    )


@pytest.mark.parametrize(("header", "value"), [("X (ohm/km)", 1.21), ("x_ohm_per_mile", 1.947306)])
def test_an_assigned_impedance_per_length_is_multiplied_by_the_length(write_network, header, value):
    """A reactance of 0.1 per unit that carries 1 per unit at unity power factor: V⁴ - V² + 0.01 = 0."""
    network = write_network(f"f_bus,t_bus,kv,length_km,{header}\n1,2,110,10,{value}")
    results = run_algorithm("powerflow", **network, BRANCHES_COLUMNS=f"x_pu={header}")
    assert results["MIN_VM_PU"] == pytest.approx(0.994936, abs=1e-5)
