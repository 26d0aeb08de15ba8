"""Fuel beds from a table, and the surrogate's file."""

import numpy as np

from ...core.fire.physical.fuel_beds import DEFAULT_INPUTS, INPUT_NAMES, Beds
from ...core.fire.physical.surrogate import Surrogate, load_bundled_surrogate, load_surrogate
from ...core.i18n import tr
from ..framework.parameters.data_sources import FileParameter
from ..framework.run_context import RunContext
from ..framework.table import Table

MAX_RUN_COUNT = 500_000
SURROGATE_FILE_FILTER = tr("Fire surrogates") + " (*.json)"
# The valid range of each input of the physical model. Its constants were fitted on much narrower ranges.
INPUT_LIMITS = {
    "slope_deg": (0, 60),
    "bed_width_m": (0.1, 10_000),
    "clump_m": (0, 100),
    "depth_m": (0.005, 5),
    "gap_m": (0, 5),
    "load_kg_m2": (0.01, 20),
    "ignition_depth_m": (0.02, 20),
    "diameter_m": (0.0001, 0.02),
    "moisture_pct": (1, 300),  # less than 1 would be a fraction
    "wind_amplitude": (0, 1),
    "wind_m_s": (0, 30),
    "wind_period_s": (0, 600),
    "wind_type": (0, 1),
}
MIN_CLUMP_M = 0.02
MIN_GUST_PERIOD_S = 0.5


SURROGATE = FileParameter(
    "SURROGATE",
    tr("Your own surrogate"),
    tr("A file from 'Train fire surrogate', to use in place of the shipped one when the model is surrogate."),
    SURROGATE_FILE_FILTER,
    optional=True,
    advanced=True,
)


def read_surrogate(run: RunContext, model: str, purpose: str) -> Surrogate | None:
    """Return the ``SURROGATE`` file, or the bundled one for ``purpose``; None unless ``model`` is surrogate."""
    if model == "surrogate":
        return load_surrogate(run[SURROGATE]) if run.has_value(SURROGATE) else load_bundled_surrogate(purpose)
    if run.has_value(SURROGATE):
        raise SURROGATE.create_value_error(run[SURROGATE], tr("empty unless MODEL is surrogate"))
    return None


def read_beds(table: Table) -> Beds:
    """Return a validated bed for each row of ``table``."""
    values = {
        name: table.read_bounded_numbers(name, *INPUT_LIMITS[name], default=DEFAULT_INPUTS.get(name))
        for name in INPUT_NAMES
    }
    default_wind_type = (values["wind_amplitude"] > 0).astype(float)
    values["wind_type"] = table.read_bounded_numbers("wind_type", 0, 1, default=default_wind_type)
    beds = Beds(**values)
    table.reject_rows(~np.isin(beds.wind_type, (0, 1)), "wind_type", tr("must be 0 for steady or 1 for gusty"))
    beds = beds.zero_unused_inputs()
    lacks_clump = (beds.gap_m > 0) & (beds.clump_m < MIN_CLUMP_M)
    table.reject_rows(lacks_clump, "gap_m", tr("needs a clump_m of {minimum} or more", minimum=MIN_CLUMP_M))
    lacks_period = (beds.wind_type > 0) & (beds.wind_period_s < MIN_GUST_PERIOD_S)
    problem = tr("needs a wind_period_s of {minimum} or more", minimum=MIN_GUST_PERIOD_S)
    table.reject_rows(lacks_period, "wind_amplitude", problem)
    return beds
