import random
import re

import numpy as np
import pytest

from wildfire_grid_risk.core.errors import InputError
from wildfire_grid_risk.core.power.flow.ac_power_flow import solve_power_flow
from wildfire_grid_risk.core.power.network.model import build_network
from wildfire_grid_risk.core.power.network.psse.conversion import convert_raw_text, read_raw_case
from wildfire_grid_risk.core.power.network.schema import find_indices
from wildfire_grid_risk.tests.core.power.cases import read_reference_rows

NAMES = ["variant14_v33", "variant14_v34", "variant14_v35", "wscc9"]


@pytest.fixture
def raw_directory(shared):
    return shared / "reference" / "power" / "psse"


@pytest.fixture
def raw_text(raw_directory):
    return (raw_directory / "variant14_v35.raw").read_text()


def insert_records(text, section, records):
    assert f"0 / END OF {section} DATA" in text
    return text.replace(f"0 / END OF {section} DATA", f"{records}\n0 / END OF {section} DATA")


@pytest.mark.parametrize("name", NAMES)
def test_voltages_and_totals_equal_the_reference(shared, raw_directory, name):
    case = read_raw_case(raw_directory / f"{name}.raw")
    network = build_network(*case[:3])
    case_name = name.partition("_")[0]
    rows = read_reference_rows(shared, f"psse/ac_voltages_{case_name}.csv")
    expected = [float(row["vm_pu"]) * np.exp(1j * np.radians(float(row["va_deg"]))) for row in rows]
    indices = find_indices(np.array([row["bus"] for row in rows]), network.buses.ids)
    assert np.abs(solve_power_flow(network, enforce_q_limits=False).voltage_pu[indices] - expected).max() < 1e-6
    (totals,) = (row for row in read_reference_rows(shared, "psse/totals.csv") if row["case"] == case_name)
    assert case.branches.columns["rate_mw"] @ network.branches.in_service == pytest.approx(float(totals["rate_mw"]))
    assert network.generators.max_mw @ network.generators.in_service == pytest.approx(float(totals["pmax_mw"]))
    assert case.omitted == []


def test_unconverted_equipment_is_reported_in_mw(raw_text):
    converters = "\n2010, 1\n2020, 1"
    for section, records in {
        "TWO-TERMINAL DC": f"A,1,5,100,500{converters}\nB,2,5,400,500{converters}\nC,0,5,9{converters}",
        "VSC DC LINE": "'V', 1, 0.7\n2010, 1, 1, 300\n2020, 2, 1, -20",
        "MULTI-TERMINAL DC": f"'M', 2, 1, 0, 1, 2010\n2010{',0' * 11}, 500\n2020{',0' * 11}, -4\n1, 2010",
        "IMPEDANCE CORRECTION": "1, -30, 1.1, 0\n0, 0, 0",
        "FACTS DEVICE": "'F', 2010, 2020, 1, 35",
        "GNE": "'G', 'MODEL', 1, 2010, 0, 1, 0\n1, 1, 2010\n0",
        "INDUCTION MACHINE": "2010, '1', 1, 1, 2, 1, 1, 1, 1, 1, 10, 0, 1, 7.5",
        "GENERATOR": "2030, '2', 12, 0, 9, -9, 1.044, 2040",
    }.items():
        raw_text = insert_records(raw_text, section, records)
    assert convert_raw_text(raw_text, "case.raw").omitted == [
        "DC lines (4; 324.0 MW)",
        "FACTS devices (1; 35.0 MW)",
        "induction machines (1; 7.5 MW)",
        "remote voltage control by generators (1; 12.0 MW)",
        "GNE devices (1; power unknown)",
    ]


def test_load_components_are_taken_at_nominal_voltage(raw_text):
    text = insert_records(raw_text, "LOAD", "2010 'Z' 1 1 1 10 1 20 2 40 -4 1 1 0 5 0.5 1")
    columns = convert_raw_text(text, "case.raw").buses.columns
    assert [columns[name][0] for name in ("pd_mw", "qd_mvar", "gs_mw", "bs_mvar")] == [25, 2.5, 40, -4]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("250.00, 35", "250.00, 32", "version '32'"),
        ("250.00, 35", "250.00, 36", "version '36'"),
        ("0, 250.00", "1, 250.00", "changes to another case"),
        ("2020, '1 ', 1, 1, 1, 21.7", "77, '1 ', 1, 1, 1, 21.7", r"line \d+: field 1 is '77'"),
        ("21.7", "nan", "field 6 is 'nan'"),
    ],
)
def test_invalid_files_are_rejected(raw_text, old, new, message):
    with pytest.raises(InputError, match=message):
        convert_raw_text(raw_text.replace(old, new), "case.raw")


def test_a_file_that_is_truncated_at_any_line_is_rejected(raw_text):
    lines = raw_text[: raw_text.index("0 / END OF INDUCTION")].splitlines()
    for line_count in range(2, len(lines) + 1):
        with pytest.raises(InputError, match="truncated"):
            convert_raw_text("\n".join(lines[:line_count]), "case.raw")


@pytest.mark.parametrize("name", NAMES)
def test_fuzzed_files_give_a_network_or_an_input_error(raw_directory, name):
    generator = random.Random(name)
    tokens = re.split(r"([,\n])", (raw_directory / f"{name}.raw").read_text())
    replacements = [
        "",
        "0",
        "-1",
        "2",
        "3",
        "1.5",
        "1e308",
        "1e-320",
        "9e11",
        "nan",
        "inf",
        "'",
        "/",
        "Q",
        "\n",
        "\n0\n",
        "²",
    ]
    accepted_count = 0
    for _ in range(150):
        mutated = tokens.copy()
        for _ in range(generator.randint(1, 4)):
            start = generator.randrange(len(mutated))
            mutated[start : start + generator.choice([1, 1, 1, 30])] = [generator.choice(replacements)]
        try:
            network = build_network(*convert_raw_text("".join(mutated), "case.raw")[:3])
        except InputError:
            continue
        assert np.isfinite([network.branches.x_pu, network.branches.tap]).all()
        accepted_count += 1
    assert 0 < accepted_count < 150
