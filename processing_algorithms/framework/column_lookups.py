"""The record of the columns that a run looked up by name in one table, and the user's overrides of those lookups."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ...core.i18n import tr
from .table_options import TableOptions

# Words that many unrelated headers share, so they are no evidence that two headers name the same quantity.
_GENERIC_WORDS = frozenset({"the", "per", "num", "max", "min", "avg", "pct", "kmh", "mph", "deg", "mva", "mvar", "bus"})
_MIN_WORD_LENGTH = 3


def normalize_name(name: str) -> str:
    """Return the header ``name`` in lower case, without spacing and punctuation."""
    return re.sub(r"[\W_]", "", name).casefold()


def split_words(name: str) -> set[str]:
    """Return the words of the header ``name`` that identify a quantity, in lower case.

    >>> sorted(split_words("maxWindSpeed_kmh"))
    ['speed', 'wind']
    """
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))
    return {word.casefold() for word in words if len(word) >= _MIN_WORD_LENGTH} - _GENERIC_WORDS


@dataclass
class ColumnLookups:
    """Shared by a table and all its row subsets.

    :param parameter_name: the parameter that holds ``overrides``, such as ``INPUT_COLUMNS``.
    :param overrides: the user's column for each expected name.
    :param options: the user's answers to the table's other ambiguities.
    :param notes: the messages about other inferences, such as the order of day and month.
    :param source_names: every header of the source, also of the columns that were not read.
    :param queried_names: every name that was looked up, normalized.
    :param used_names: the headers that a lookup returned.
    :param inferred: the header that was inferred for each expected name.
    :param unresolved: for the accepted names of each inference that found no column, its field parameter or "".
    """

    parameter_name: str = ""
    overrides: dict[str, str] = field(default_factory=dict)
    options: TableOptions = field(default_factory=TableOptions)
    notes: dict[str, None] = field(default_factory=dict)
    source_names: dict[str, None] = field(default_factory=dict)
    queried_names: set[str] = field(default_factory=set)
    used_names: set[str] = field(default_factory=set)
    inferred: dict[str, str] = field(default_factory=dict)
    unresolved: dict[tuple[str, ...], str] = field(default_factory=dict)

    def get_override(self, names: Sequence[str]) -> str | None:
        """Return the header that the user assigned to any of the expected ``names``, or None."""
        normalized_names = {normalize_name(name) for name in names}
        self.queried_names |= normalized_names
        matches = (
            actual for expected, actual in self.overrides.items() if normalize_name(expected) in normalized_names
        )
        return next(matches, None)

    def get_unknown_overrides(self) -> list[str]:
        """Return the expected names in ``overrides`` that no lookup asked for."""
        return [expected for expected in self.overrides if normalize_name(expected) not in self.queried_names]

    def format_override_hint(self, expected: str, actual: str) -> str:
        """Return the setting that assigns the column ``actual`` to the name ``expected``."""
        return f"{self.parameter_name}='{expected}={actual}'"

    def format_option_hint(self, key: str, *values: str) -> str:
        """Return the alternative settings that give the table option ``key`` one of ``values``."""
        return tr(" or ").join(self.format_override_hint(key, value) for value in values)

    def iter_notes(self) -> Iterator[str]:
        """Yield a message for each inference, such as a column that was found by a synonym."""
        yield from self.notes
        for expected, actual in self.inferred.items():
            if normalize_name(expected) != normalize_name(actual):
                yield tr("'{expected}' is read from the column '{actual}'.", expected=expected, actual=actual)

    def iter_warnings(self) -> Iterator[str]:
        """Yield a message for each expected column that is absent while an unused column resembles it."""
        unused_names = [name for name in self.source_names if name not in self.used_names]
        for names, parameter_name in self.unresolved.items():
            expected_words = split_words(names[0])
            similar_names = [name for name in unused_names if _has_common_stem(split_words(name), expected_words)]
            if similar_names:
                yield tr(
                    "no column was found for '{expected}', and {similar} was not used. To use it, set {setting}.",
                    expected=names[0],
                    similar=tr(" or ").join(f"'{name}'" for name in similar_names),
                    setting=parameter_name or self.format_override_hint(names[0], similar_names[0]),
                )


def _has_common_stem(words: set[str], other_words: set[str]) -> bool:
    """Return whether a word of one set starts with a word of the other, as "temperature" does with "temp"."""
    return any(word.startswith(other) or other.startswith(word) for word in words for other in other_words)
