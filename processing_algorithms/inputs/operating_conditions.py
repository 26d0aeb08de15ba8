"""The inputs common to the exact and real-time assessments: scenarios, a commitment, and branch failures."""

import numpy as np

from ...core.errors import InputError
from ...core.i18n import tr
from ...core.power.dispatch.settings import DispatchProblem, DispatchSettings
from ...core.power.dispatch.unit_commitment import Commitment
from ...core.power.network.schema import GENERATOR_FIELDS, ColumnSpec, find_indices
from ...core.power.operational_risk import archive
from ...core.power.operational_risk.failures import Failures, convert_score_to_probability
from ...core.power.operational_risk.scenarios import Scenarios
from ...core.units import SECONDS_PER_HOUR
from ..framework.fields import format_utc_times
from ..framework.limits import check_limit
from ..framework.parameters.choices import EnumParameter
from ..framework.parameters.common import SEED
from ..framework.parameters.data_sources import FileParameter, TableParameter
from ..framework.parameters.numbers import NumberParameter
from ..framework.parameters.optional_values import OptionalNumberParameter
from ..framework.parameters.strings import FieldParameter
from ..framework.run_context import RunContext
from .network import NetworkLayers
from .network_columns import read_column_table
from .time_series import read_times_s

ARCHIVE_FILE_FILTER = tr("NumPy archives") + " (*.npz)"
SCENARIOS = FileParameter(
    "SCENARIOS", tr("Scenarios"), tr("The file that 'Generate scenarios' writes."), ARCHIVE_FILE_FILTER
)
COMMITMENT = TableParameter(
    "COMMITMENT",
    tr("Commitment schedule"),
    tr("A table of gen, time and on (1 or 0). A row holds from its hour until that unit's next row."),
    optional=True,
    advanced=True,
)
OUTAGE_FIELD = FieldParameter(
    "OUTAGE_FIELD",
    tr("Branch failure field"),
    tr("Say what it holds in OUTAGE_KIND."),
    parent_name="BRANCHES",
    optional=True,
)
OUTAGE_KIND = EnumParameter(
    "OUTAGE_KIND",
    tr("The failure field holds"),
    tr(
        "probability: of failing within the scenarios' horizon. arrival: minutes until the fire reaches the branch, "
        "empty if it never does. score: a relative risk from 0 to 1, which PROBABILITY_AT_1 turns into a probability."
    ),
    ("nothing", "probability", "arrival", "score"),
)
PROBABILITY_AT_1 = OptionalNumberParameter(
    "PROBABILITY_AT_1",
    tr("Chance that a branch scored 1 fails"),
    tr("Within the scenarios' horizon, from 0 to 1. It is your assumption: a risk score says nothing of it."),
    0,
    1,
    optional=True,
)
SCORE_EXPONENT = NumberParameter(
    "SCORE_EXPONENT",
    tr("Score exponent"),
    tr("Probability = PROBABILITY_AT_1 × score ^ this."),
    1.0,
    0.1,
    20,
    advanced=True,
)
FIRE_AGE_MIN = NumberParameter(
    "FIRE_AGE_MIN",
    tr("Age of the fire at the first step (minutes)"),
    tr("Taken off the arrival times. Negative if the fire starts later."),
    0.0,
    -1e6,
    1e6,
    advanced=True,
)
FAILURE_PARAMETERS = (OUTAGE_FIELD, OUTAGE_KIND, PROBABILITY_AT_1, SCORE_EXPONENT, FIRE_AGE_MIN)
MAX_FAILURES = 20_000_000
_COMMITMENT_FIELDS = {"gen": GENERATOR_FIELDS["gen"]._replace(default=None), "on": ColumnSpec()}
_RANGE_PROBLEM_BY_KIND = {
    "probability": tr("is not a probability from 0 to 1. Scale the field"),
    "score": tr("is not a score from 0 to 1. Scale the field"),
}


def read_scenarios(run: RunContext) -> Scenarios:
    """Return the scenarios in the ``SCENARIOS`` file of ``run``."""
    scenarios = archive.load_archive(run[SCENARIOS], Scenarios, tr("Generate scenarios"))
    start = format_utc_times(scenarios.times_s)[0]
    run.log.record_input(
        tr("Scenarios"),
        tr("{count:,} of {steps} steps, from {start}", count=len(scenarios), steps=scenarios.step_count, start=start),
    )
    return scenarios


def build_dispatch_problem(layers: NetworkLayers, settings: DispatchSettings, scenarios: Scenarios) -> DispatchProblem:
    """Return the dispatch problem of ``layers`` under ``settings``, with the variable generators of ``scenarios``."""
    return DispatchProblem.from_network(
        layers.network, layers.read_costs(), settings, scenarios.series.find_generator_indices(layers.network)
    )


def read_commitment(run: RunContext, layers: NetworkLayers, base: Commitment) -> Commitment:
    """Return ``base``, overridden by the ``COMMITMENT`` table of ``run`` for the generators of ``layers``."""
    table = run.read_table(COMMITMENT)
    columns = read_column_table(table, _COMMITMENT_FIELDS, synonyms={})
    generator = find_indices(columns.read_texts("gen"), layers.network.generators.ids)
    times_s = read_times_s(table)
    columns.reject_rows(generator < 0, "gen", tr("is an unknown generator. Use the generators' gen field"))
    columns.reject_rows(
        times_s % SECONDS_PER_HOUR != 0,
        "gen",
        tr("is scheduled within an hour. Commitments change on the hour, in UTC"),
    )
    is_on = columns.read_booleans("on")
    if times_s.min() >= (base.hours[-1] + 1) * SECONDS_PER_HOUR:
        raise InputError(
            tr("{title} starts after the scenarios end. Check its times, and the scenarios' START.", title=table.title)
        )
    return base.apply_changes(generator, times_s, is_on)


def read_failures(run: RunContext, layers: NetworkLayers, scenarios: Scenarios) -> Failures:
    """Return the branch failures of ``layers`` in ``scenarios``, as the ``FAILURE_PARAMETERS`` of ``run`` define."""
    field_name = run[OUTAGE_FIELD]
    kind = run[OUTAGE_KIND]
    table = layers.branches
    if bool(field_name) == (kind == "nothing"):
        raise InputError(
            tr(
                "For branch failures, give OUTAGE_FIELD and also say in OUTAGE_KIND whether it holds a probability, a "
                "fire's arrival time or a risk score. A risk score is not a probability."
            )
        )
    if not field_name:
        return Failures.create_empty()
    max_probability = run[PROBABILITY_AT_1]
    if (kind == "score") != (max_probability is not None):
        raise InputError(
            tr("A risk score needs PROBABILITY_AT_1, the chance that a branch scored 1 fails. Nothing else does.")
        )
    values = table.read_numbers(field_name)
    in_service = layers.network.branches.in_service
    if kind == "arrival":
        table.reject_rows(values < 0, field_name, tr("is a negative time. Leave it empty if the fire never arrives"))
        arrival_min = np.where(in_service, values - run[FIRE_AGE_MIN], np.nan)
        failures = Failures.from_arrival_times(arrival_min, len(scenarios), scenarios.step_count)
    else:
        table.reject_rows((values < 0) | (values > 1), field_name, _RANGE_PROBLEM_BY_KIND[kind])
        run.log.exclude_rows(table, np.isnan(values) & in_service, tr("no value, so they never fail"))
        probability = np.nan_to_num(values) * in_service
        if max_probability is not None:
            probability = convert_score_to_probability(probability, max_probability, run[SCORE_EXPONENT])
            mapping = f"{max_probability:g} × {field_name} ^ {run[SCORE_EXPONENT]:g}"
            run.log.add_note(
                tr(
                    "Assumed, not estimated: a branch fails within the horizon with probability {mapping}.",
                    mapping=mapping,
                )
            )
        hint = tr("Use fewer scenarios, or lower probabilities.")
        check_limit(tr("The assessment"), probability.sum() * len(scenarios), MAX_FAILURES, tr("branch failures"), hint)
        failures = Failures.from_probabilities(
            probability, len(scenarios), scenarios.step_count, run[SEED], run.progress.create_silent()
        )
    run.log.add_note(
        tr("On average {count:,.2f} branches fail in a scenario.", count=len(failures.branch) / len(scenarios))
    )
    return failures
