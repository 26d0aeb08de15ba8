"""Ambiguities in a table, and the keys of NAME_COLUMNS that resolve them."""

import csv
from datetime import datetime

import openpyxl
import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from helpers import ProcessingError, create_layer, read_column, run_algorithm

pytestmark = pytest.mark.usefixtures("provider")
HEADER = ["start", "end", "customers"]
ONE_HOUR = "2024-01-25 10:00;2024-01-25 11:00"


def write_table(directory, text):
    path = directory / "table.csv"
    path.write_text(text, encoding="utf-8")
    return path


def compute_saifi(source, options=None):
    return run_algorithm("reliabilityindices", INPUT=source, CUSTOMERS_SERVED=10_000, INPUT_COLUMNS=options)["SAIFI"]


def create_workbook(customer_count=100):
    workbook = openpyxl.Workbook()
    workbook.active.title = "Outages"
    workbook.active.append(HEADER)
    workbook.active.append([datetime(2024, 1, 25, 10), datetime(2024, 1, 25, 11), customer_count])
    return workbook


@pytest.mark.parametrize(
    "other_cells", [("a", "b"), ("12.1", "12.2"), ("12.1", "2,5")], ids=["words", "dotted codes", "both marks"]
)
def test_decimal_mark_resolves_an_ambiguous_number(tmp_path, other_cells):
    text = f"start;end;customers;other\n{ONE_HOUR};1.250;{other_cells[0]}\n{ONE_HOUR};300;{other_cells[1]}\n"
    path = write_table(tmp_path, text)
    with pytest.raises(ProcessingError, match="INPUT_COLUMNS='decimal_mark=comma'"):
        compute_saifi(path)
    assert compute_saifi(path, "decimal_mark=comma") == pytest.approx(0.155)


@pytest.mark.parametrize("suffix", [".gpkg", ".csv", ".xlsx"])
def test_copied_numbers_are_unchanged_and_not_misread_by_a_later_step(tmp_path, suffix):
    path = write_table(tmp_path, f"start;end;customers;hours\n{ONE_HOUR};1.251;1,0\n{ONE_HOUR};300;1,50\n")
    copy = tmp_path / f"copy{suffix}"
    run_algorithm("voltagerisk", INPUT=path, OUTPUT=copy)
    assert read_column(run_algorithm("voltagerisk", INPUT=copy)["OUTPUT"], "hours") == ["1,0", "1,50"]
    options = None
    if suffix == ".xlsx":  # a text cell has no comment to declare its mark
        with pytest.raises(ProcessingError, match="decimal_mark=comma"):
            compute_saifi(copy)
        options = "decimal_mark=comma"
    assert compute_saifi(copy, options) == pytest.approx(0.1551)


def test_a_text_field_without_a_declared_mark_is_ambiguous():
    source = create_layer(None, start=["2024-01-25 10:00"], end=["2024-01-25 11:00"], customers=["1.251"])
    with pytest.raises(ProcessingError, match="decimal_mark=comma"):
        compute_saifi(source)
    assert compute_saifi(source, "decimal_mark=comma") == pytest.approx(0.1251)


@pytest.mark.parametrize("in_memory", [False, True])
def test_padded_decimals_of_a_comma_separated_file_are_read_by_a_later_step(in_memory, tmp_path):
    path = write_table(tmp_path, "name,vm_pu\na,1.010\nb,1.020\n")
    copy = run_algorithm("voltagerisk", INPUT=path, OUTPUT="memory:" if in_memory else tmp_path / "copy.gpkg")["OUTPUT"]
    assert read_column(copy, "vm_pu") == ["1.010", "1.020"]
    assert read_column(run_algorithm("voltagerisk", INPUT=copy, FIELD="vm_pu")["OUTPUT"], "vm_pu") == [1.01, 1.02]


def test_copied_decimal_commas_keep_their_mark(tmp_path):
    run_algorithm("voltagerisk", INPUT=write_table(tmp_path, "name;span\na;1,5\nb;2,25\n"), OUTPUT=tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["span"] for row in csv.DictReader(file)] == ["1,5", "2,25"]


def test_coordinates_with_three_decimals_after_a_comma(tmp_path):
    output = run_algorithm("voltagerisk", INPUT=write_table(tmp_path, "lon;lat\n-8,125;40,375\n"))["OUTPUT"]
    assert next(output.getFeatures()).geometry().asWkt() == "Point (-8.125 40.375)"


@pytest.mark.parametrize(("order", "day_count"), [("day_first", 1), ("month_first", 31)])
def test_date_order_resolves_an_ambiguous_date(tmp_path, order, day_count):
    path = write_table(tmp_path, "start,end,customers\n03/03/2024 10:00,04/03/2024 10:00,10\n")
    with pytest.raises(ProcessingError, match=f"INPUT_COLUMNS='date_order={order}'"):
        compute_saifi(path)
    results = run_algorithm("reliabilityindices", INPUT=path, CUSTOMERS_SERVED=10, INPUT_COLUMNS=f"date_order={order}")
    assert results["SAIDI"] == pytest.approx(day_count * 1440)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("date_order=month_first", "does not have the order"),
        ("date_order=dmy", "date_order is 'dmy', but must be day_first or month_first"),
    ],
)
def test_incorrect_options_are_rejected(tmp_path, options, message):
    path = write_table(tmp_path, "start,end,customers\n25/03/2024 10:00,25/03/2024 11:00,10\n")
    with pytest.raises(ProcessingError, match=message):
        compute_saifi(path, options)


@pytest.mark.parametrize("sheet_name", ["Read me", "Léame", "Data dictionary", "2023"])
def test_the_sheet_is_inferred_beside_documentation_and_otherwise_chosen(tmp_path, sheet_name):
    workbook = create_workbook()
    workbook.create_sheet(sheet_name, 0).append(["customers", "The number interrupted"])
    path = tmp_path / "log.xlsx"
    workbook.save(path)
    if sheet_name == "2023":
        with pytest.raises(ProcessingError, match="INPUT_COLUMNS='sheet=NAME'"):
            compute_saifi(path)
    else:
        assert (
            "the sheet 'Outages' is read"
            in run_algorithm("reliabilityindices", INPUT=path, CUSTOMERS_SERVED=1000)["log"]
        )
    assert compute_saifi(path, "sheet=Outages") == pytest.approx(0.01)


@pytest.mark.parametrize("epoch", [None, CALENDAR_MAC_1904], ids=["1900", "1904"])
@pytest.mark.parametrize("customer_count", [7, 61, 4321])
def test_a_number_displayed_as_a_date_keeps_its_value(tmp_path, customer_count, epoch):
    workbook = create_workbook(customer_count)
    workbook.epoch = epoch or workbook.epoch
    workbook.active["C2"].number_format = "m/d/yy"
    workbook.save(tmp_path / "log.xlsx")
    assert compute_saifi(tmp_path / "log.xlsx") == pytest.approx(customer_count / 10_000)


def test_a_recent_date_is_not_a_number(tmp_path):
    create_workbook(datetime(2024, 1, 5)).save(tmp_path / "log.xlsx")
    with pytest.raises(ProcessingError, match="'2024-01-05' is not a number"):
        compute_saifi(tmp_path / "log.xlsx")
