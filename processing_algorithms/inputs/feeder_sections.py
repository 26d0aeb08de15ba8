"""The devices of a distribution network that a plan may operate, and the solver's time limit."""

from ...core.i18n import tr
from ...core.power.feeders.sections import Sections, build_sections
from ..framework.parameters.expression import ExpressionParameter
from ..framework.parameters.numbers import NumberParameter
from ..framework.run_context import RunContext
from .feeders import FeederNetwork

SWITCHABLE = ExpressionParameter(
    "SWITCHABLE",
    tr("Operable devices"),
    tr("An expression that selects the devices that can be operated, such as type <> 'fuse'. Left empty: all."),
    parent_name="DEVICES",
    optional=True,
)
TIME_LIMIT_S = NumberParameter(
    "TIME_LIMIT_S",
    tr("Time limit (seconds)"),
    tr("For each search. At the limit, the best plan so far is given with its gap."),
    60.0,
    1,
    86_400,
    advanced=True,
)


def read_operable_sections(run: RunContext, network: FeederNetwork) -> Sections:
    """Return the sections of ``network`` between its sources and the devices that ``SWITCHABLE`` selects in ``run``."""
    is_operable = network.is_operable
    if run[SWITCHABLE] and len(network.devices):
        is_operable = is_operable & SWITCHABLE.select_rows(run, network.devices)
    return build_sections(network.trace, is_operable)


def warn_of_gap(run: RunContext, gap: float) -> None:
    """Log a warning in ``run`` if the fraction ``gap`` between a plan and the optimum is not 0."""
    if gap:
        run.log.add_warning(
            tr("The time limit came first. The plan is within {gap:.2%} of the best possible.", gap=gap)
        )
