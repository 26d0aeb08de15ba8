import gzip

import numpy as np
import pytest

from wildfire_grid_risk.core.errors import InputError
from wildfire_grid_risk.core.power.network import matpower, matpower_parser
from wildfire_grid_risk.tests.core.power.cases import read_problem

CASE = """function mpc = small
mpc.version = '2';
mpc.baseMVA = 100;
mpc.bus = [
    1   3 0  0 0 0 1 1 0 115 1 1.1 0.9;
    400 1 50 5 0 0 1 1 0 115 1 1.1 0.9;  % 50% of it is Zürich's
];
mpc.gen = [
    1 50 0 Inf -Inf 1 100 1 80 0;
];
mpc.branch = [
    1 400 0.01 0.1 0.02 60 0 0 0 0 1;
];
mpc.gencost = [
    2 0 0 3 0.1 20 5;
];
mpc.bus_name = { 'St John''s 5%'; 'Zürich' };
"""


def write_case(tmp_path, data):
    (tmp_path / "case.m").write_bytes(data if isinstance(data, bytes) else data.encode())
    return tmp_path / "case.m"


@pytest.mark.parametrize(
    "data",
    [
        CASE,
        CASE.replace("\n", "\r\n"),
        CASE.encode("utf-8-sig"),
        CASE.encode("utf-16"),
        CASE.encode("cp1252"),
        gzip.compress(CASE.encode(), mtime=0),
        CASE.replace("0.9;", "0.9").replace("0.01 0.1", "0.01, ...\n 0.1,"),
        CASE + "%{\nmpc.bus(:, 3) = 0;\n%}\nend\n",
    ],
    ids=["plain", "crlf", "bom", "utf-16", "cp1252", "gzip", "commas", "block comment"],
)
def test_encoding_and_syntax_variants_give_the_same_case(tmp_path, data):
    problem = read_problem(write_case(tmp_path, data))
    buses = problem.network.buses
    branches = problem.network.branches
    assert buses.ids[branches.to_bus].tolist() == ["400"]
    assert (buses.load_mw.tolist(), branches.x_pu[0], problem.network.generators.max_mvar[0]) == ([0, 50], 0.1, np.inf)
    assert problem.costs.compute_usd_h(np.array([10.0])) == pytest.approx(215)
    assert matpower.read_case(tmp_path / "case.m").buses.read_texts("name").tolist() == ["St John's 5%", "Zürich"]


def test_impedances_are_rebased_to_100_mva(tmp_path):
    branches = read_problem(write_case(tmp_path, CASE.replace("MVA = 100", "MVA = 10"))).network.branches
    assert [branches.r_pu[0], branches.x_pu[0], branches.b_pu[0]] == pytest.approx([0.1, 1, 0.002])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("1 400 0.01", "1 4 0.01", "mpc.branch, row 1: t_bus '4' is an unknown bus"),
        ("0.01 0.1", "0.01 0", "mpc.branch, row 1: x_pu '0' is a zero reactance"),
        ("400 1 50", "1 1 50", "mpc.bus, row 2: bus '1' is used by an earlier row"),
        ("50 5 0", "50 0", "mpc.bus, row 2 has 12 numbers"),
        ("50 5 0", "50/3 5 0", "mpc.bus, row 2: .*no arithmetic"),
        ("80 0;", "80 90;", "mpc.gen, row 1: pmin_mw '90' is above"),
        ("3 0.1 20 5", "3 -0.1 20 5", "row 1: cost_2 '-0.1' makes the cost non-convex"),
        ("2 0 0 3 0.1 20 5", "1 0 0 3 0 0 40 900 80 1000", "row 1: cost_curve .* is non-convex"),
        ("3 0.1 20 5", "4 1 0.1 20 5", "gencost, row 1 is a cubic"),
        ("mpc.bus_name", "mpc.bus(:, 3) = mpc.bus(:, 3) / 1e3;\nmpc.bus_name", "line 17: .* is code"),
        ("MVA = 100", "MVA = 100 / 10", "line 3: .* is code"),
        ("mpc.bus =", "bus =", "not a MATPOWER case of version 2"),
    ],
)
def test_an_invalid_case_error_names_the_row(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        read_problem(write_case(tmp_path, CASE.replace(old, new)))


def test_a_truncated_or_oversized_file_is_rejected(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="damaged gzip"):
        matpower.read_case(write_case(tmp_path, gzip.compress(CASE.encode())[:-20]))
    with pytest.raises(InputError, match="cut short"):
        matpower.read_case(write_case(tmp_path, CASE[: CASE.index("0.02")]))
    monkeypatch.setattr(matpower_parser, "MAX_CASE_BYTES", 100)
    with pytest.raises(InputError, match="limit of 100 bytes"):
        matpower.read_case(write_case(tmp_path, gzip.compress(CASE.encode())))
