"""The exceptions that end a run early."""

from .redaction import redact_source


class InputError(Exception):
    """An input is invalid. The message gives the user the cause and a hint, with credentials redacted."""

    def __str__(self) -> str:
        return redact_source(super().__str__())


class Cancelled(Exception):
    """The user cancelled the run."""
