from datetime import datetime
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from wildfire_grid_risk.core.tabular.timestamps import parse_times

PACIFIC = ZoneInfo("America/Los_Angeles")
EXPECTED_S = 1601242200  # 2020-09-27 21:30 UTC, 14:30 in California


def raise_cell_error(cell, problem):
    raise LookupError(f"{cell} {problem}")


@pytest.mark.parametrize(
    "cell",
    [
        *("2020-09-27T21:30:00Z", "2020-09-27 14:30", "2020-09-27T23:30:00.000+02:00", "2020/09/27 21:30:00+00"),
        *(
            "9/27/2020 2:30 PM",
            "27.09.2020 14:30",
            "Sun 27/09/2020 14:30",
            "27 Sep 2020 21:30 GMT",
            " 2020-09-27 14:30 ",
        ),
        *("2020-09-27 14:30 UTC-7", "9/27/2020 21:30Z", "1601242200", "1601242200000", "44101.604166666664"),
    ],
)
def test_every_format_gives_the_same_timestamp(cell):
    np.testing.assert_array_equal(parse_times([cell, ""], raise_cell_error, PACIFIC), [EXPECTED_S, np.nan])


@pytest.mark.parametrize("name", ["America/Los_Angeles", "Australia/Lord_Howe", "Asia/Kathmandu"])
def test_local_times_round_trip(name):
    zone = ZoneInfo(name)
    times_s = np.random.default_rng(0).integers(1.6e9, 1.7e9, 3000).tolist()
    local_times = {time_s: datetime.fromtimestamp(time_s, zone) for time_s in times_s}
    unambiguous = {
        time_s: local_time
        for time_s, local_time in local_times.items()
        if local_time.replace(fold=1 - local_time.fold).timestamp() == time_s
    }
    assert parse_times(
        [f"{local_time:%Y-%m-%d %H:%M:%S}" for local_time in unambiguous.values()], raise_cell_error, zone
    ).tolist() == list(unambiguous)


@pytest.mark.parametrize(
    ("cell", "problem"),
    [
        ("2022-11-06 01:30", "came twice"),
        ("2022-03-13 02:30", "never came"),
        ("2022-02-30 10:00", "is not a date"),
        ("2022-02-03 10:00 CST", "ambiguous abbreviation"),
        ("2022-02-03 10:00 +99:00", "is not a date"),
        ("3/4/2022 10:00", "either the day or the month first"),
        ("10:00", "has no year"),
    ],
)
def test_an_ambiguous_or_invalid_time_is_rejected(cell, problem):
    with pytest.raises(LookupError, match=problem) as error:
        parse_times(["2022-01-01 00:00", cell], raise_cell_error, PACIFIC)
    assert str(error.value).startswith(cell)
