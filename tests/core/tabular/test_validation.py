"""The error format and the checks that layers and case files share."""

from dataclasses import dataclass

import numpy as np
import pytest

from wildfire_grid_risk.core.errors import InputError
from wildfire_grid_risk.core.tabular.validation import Cell, ValidatedTable, find_duplicates


@dataclass
class SingleColumnTable(ValidatedTable):
    values: np.ndarray
    title: str = "Buses"

    def get_cell(self, row, name):
        return Cell(f"row {row + 1}", name, str(self.values[row]))


def test_duplicate_error_names_the_first_repeat_and_the_count():
    table = SingleColumnTable(np.array(["b", "a", "b", "a"]))
    with pytest.raises(InputError) as raised:
        table.check_unique(table.values, "bus", "is repeated")
    assert str(raised.value) == "Buses, row 3: bus 'b' is repeated (2 rows are like this)."


@pytest.mark.parametrize("value", [-0.5, 1.5, np.nan])
def test_range_check_accepts_the_limits_and_rejects_other_values(value):
    table = SingleColumnTable(np.array([0, 1, value]))
    with pytest.raises(InputError) as raised:
        table.check_range(table.values, "load", 0, 1, "MW")
    assert str(raised.value) == f"Buses, row 3: load '{value}' must be a number from 0 to 1 MW."


@pytest.mark.parametrize("keys", [[], [3], [3, 1, 3, 2, 1, 3]])
def test_duplicates_match_a_list_search(keys):
    assert find_duplicates(np.array(keys)).tolist() == [key in keys[:index] for index, key in enumerate(keys)]
    assert find_duplicates(np.array(keys), include_first=True).tolist() == [keys.count(key) > 1 for key in keys]
