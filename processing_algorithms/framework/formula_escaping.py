"""The reversible escape that stops a spreadsheet from evaluating a text cell of a CSV or ODS file."""

import re

# Text that already starts with apostrophes is escaped too, so that unescaping restores it.
_FORMULA = re.compile(r"'*\s*(?:[=@]|of:=|[+-](?![\d.,]*(?:[eE][+-]?\d+)?\s*$))")


def escape_formula(text: str) -> str:
    """Return ``text`` with a leading apostrophe if a spreadsheet would evaluate it.

    >>> escape_formula("=A1"), escape_formula("-1.5")
    ("'=A1", '-1.5')
    """
    return f"'{text}" if _FORMULA.match(text) else text


def unescape_formula(text: str) -> str:
    """Return ``text`` without the apostrophe that ``escape_formula`` adds.

    >>> unescape_formula("'=A1"), unescape_formula("'tis")
    ('=A1', "'tis")
    """
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
