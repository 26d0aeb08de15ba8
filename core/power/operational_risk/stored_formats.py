"""The names in the ``.npz`` formats. Released files hold them, so they never change."""

from ..dispatch.settings import DispatchSettings
from ..dispatch.unit_commitment import Commitment
from .failures import Failures
from .scenarios import ForecastSeries, Scenarios
from .simulation import Samples
from .surrogates import SurrogateModel, Surrogates

# The value of the array "kind", for each class that is stored as a whole file.
STORED_KINDS: dict[type, str] = {
    Scenarios: "Scenarios",  # not translated
    Samples: "Samples",  # not translated
    Surrogates: "Surrogates",  # not translated
}

# For each earlier version that still opens, the keys that it lacks and the values that they had.
MISSING_VALUES_BY_VERSION: dict[int, dict[str, float]] = {1: {"rules.outage_rating_factor": 0.0}}

# For each class, the attribute that each stored key holds. The keys of a nested class are joined with ".".
ATTRIBUTE_BY_KEY: dict[type, dict[str, str]] = {
    ForecastSeries: {
        "names": "names",
        "kind": "kind",
        "zone": "zone",
        "capacity_mw": "capacity_mw",
    },
    Scenarios: {
        "series": "series",
        "start_s": "start_s",
        "forecast_mw": "forecast_mw",
        "errors": "errors",
    },
    DispatchSettings: {
        "reserve_mw": "reserve_mw",
        "reserve_shares": "reserve_fractions",
        "reserve_usd_mwh": "reserve_usd_mwh",
        "lost_load_usd_mwh": "lost_load_usd_mwh",
        "overload_usd_mwh": "overload_usd_mwh",
        "convention": "convention",
        "islands_survive": "islands_survive",
        "outage_rating_factor": "outage_rating_factor",
    },
    Commitment: {
        "first_hour": "first_hour",
        "is_on": "is_on",
    },
    Failures: {
        "scenario": "scenario",
        "step": "step",
        "branch": "branch",
    },
    Samples: {
        "network_id": "network_id",
        "rules": "settings",
        "scenarios": "scenarios",
        "commitment": "commitment",
        "failures": "failures",
        "outcomes": "outcomes",
    },
    SurrogateModel: {
        "weights": "weights",
        "low": "feature_min",
        "high": "feature_max",
        "centre": "target_center",
        "scale": "target_scale",
        "guard": "guard",
    },
    Surrogates: {
        "network_id": "network_id",
        "rules": "settings",
        "unit_ids": "unit_ids",
        "series": "series",
        "commitment": "commitment",
        "keys": "keys",
        "models": "models",
    },
}
