"""How a step's parameters are bound to the inputs of the bundled model that runs it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ...core.i18n import tr

# An upper-case word, unless it is quoted or part of a path, as a user's column or file would be.
_PARAMETER_NAME = re.compile(r"(?<![\w'./\\])[A-Z][A-Z0-9_]+(?![\w'/\\]|\.\w)")


@dataclass(frozen=True)
class ModelBinding:
    """Empty outside a bundled model.

    :param aliases: the model's name for each step parameter whose name differs there.
    :param unbound_names: the step's parameters that the model does not have.
    :param shared_names: the step's parameters whose model input also goes to another step.
    """

    aliases: dict[str, str] = field(default_factory=dict)
    unbound_names: Sequence[str] = ()
    shared_names: Sequence[str] = ()

    def rename_parameters(self, message: str) -> str:
        """Return ``message`` with the model's parameter names, and a remark on those that the model lacks."""
        unbound_names = sorted(set(_PARAMETER_NAME.findall(message)).intersection(self.unbound_names))
        message = _PARAMETER_NAME.sub(lambda match: self.aliases.get(match[0], match[0]), message)
        if not unbound_names:
            return message
        return tr(
            "{message} (To set {names}, run this step by itself or edit a copy of the model.)",
            message=message,
            names=", ".join(unbound_names),
        )
