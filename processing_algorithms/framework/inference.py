"""The choice of a unit, scale, band, layer or coding that an input may leave unstated."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...core.errors import InputError
from ...core.i18n import tr
from .run_log import RunLog


@dataclass(frozen=True)
class Interpretation[Value]:
    """One way to read an input.

    :param value: what the reader uses, such as a conversion factor. Equal values give equal results.
    :param label: how messages name it; preferably the parameter value that selects it.
    """

    value: Value
    label: str


def choose_interpretation[Value](
    run_log: RunLog,
    subject: str,
    parameter_name: str,
    *,
    requested: Interpretation[Value] | None = None,
    declared: Interpretation[Value] | None = None,
    plausible: Sequence[Interpretation[Value]] = (),
) -> Value:
    """Return the value of the requested, else the declared, else the only plausible interpretation, and log it.

    :param run_log: receives the choice, unless it was requested.
    :param subject: the input and the quantity, such as "Elevation (dem.tif), vertical unit".
    :param parameter_name: the parameter with which the user states the interpretation.
    :param requested: the value of that parameter, if it is set.
    :param declared: what the input's own metadata states.
    :param plausible: every interpretation that is consistent with the input's values.
    :raises InputError: if the plausible interpretations differ in value, or if there is none.
    """
    if requested is not None:
        return requested.value
    if declared is not None:
        run_log.add_note(tr("{subject}: {label}, as the input declares.", subject=subject, label=declared.label))
        return declared.value
    if not plausible:
        raise InputError(
            tr("{subject} cannot be inferred. Set {parameter}.", subject=subject, parameter=parameter_name)
        )
    first = plausible[0]
    if any(other.value != first.value for other in plausible[1:]):
        raise InputError(
            tr(
                "{subject} is ambiguous: it could be {labels}. Set {parameter}.",
                subject=subject,
                labels=tr(" or ").join(interpretation.label for interpretation in plausible),
                parameter=parameter_name,
            )
        )
    run_log.add_note(
        tr(
            "{subject}: inferred as {label}. Set {parameter} if that is incorrect.",
            subject=subject,
            label=first.label,
            parameter=parameter_name,
        )
    )
    return first.value
