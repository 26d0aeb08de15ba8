"""The number output that gives the age of the newest data."""

import time

import numpy as np

from ....core.i18n import tr
from ....core.units import SECONDS_PER_HOUR
from ...framework.fields import format_utc_times
from ...framework.parameters.outputs import NumberOutput
from ...framework.run_context import RunContext

DATA_AGE_H = NumberOutput("DATA_AGE_H", tr("Age of the newest data (hours)"))


def report_data_age(run: RunContext, newest_s: float) -> None:
    """Set ``DATA_AGE_H`` of ``run`` from ``newest_s`` (seconds since 1970; NaN if unknown), and log that time."""
    run.set_number_output(DATA_AGE_H, np.round((time.time() - newest_s) / SECONDS_PER_HOUR, 1))
    if not np.isnan(newest_s):
        run.log.add_note(tr("The newest data are from {time}.", time=format_utc_times(np.array([newest_s]))[0]))
