"""The one redaction step for text that may hold a data source: log lines, error messages and reports."""

import re
from pathlib import PurePath

REDACTED = "***"

# An already redacted value, a quoted value, a braced ODBC value, or a bare value.
_VALUE = r"""\*{3}(?=\))|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|\{[^}]*\}|[^\s;&|'"]+"""
_SECRET_KEY = r"[\w.:-]{0,40}?(?:password|passwd|pwd|secret|token|api[_-]?key|access[_-]?key|signature|credential)"
_AUTHORIZATION_KEY = r"[\w.:-]{0,40}?authorization"
_SCHEME_SEPARATOR = r"(?:://|%3A%2F%2F)"

_SUBSTITUTIONS = tuple(
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        # The user information of a URL: https://user:password@host. The password itself may hold "@" or "/".
        (r"(://)(?:[^\s/?#:]*:[^\s'\"]*|[^\s/?#]*)@", rf"\1{REDACTED}@"),
        # Oracle's and ODBC's user/password@database.
        (r"\b((?:OCI|ODBC|georaster):[^\s/@]+/)[^\s@]+@", rf"\1{REDACTED}@"),
        (rf"\b({_AUTHORIZATION_KEY}\s?[=:]\s?['\"]?)(?:(?:Basic|Bearer)\s+)?[^\s'\"&]+", rf"\1{REDACTED}"),
        (rf"\b({_SECRET_KEY}\s?=\s?)(?:{_VALUE})", rf"\1{REDACTED}"),
        # Signed URLs use arbitrary parameter names, so a query is removed whole. It may follow a bare file name.
        (r"(?<=[^\s?])\?[\w.%-]+=[^\s'\"|<>()]*", f"?{REDACTED}"),
        # A URL that is percent-encoded inside another source, as in a virtual layer or a WMS layer.
        (rf"({_SCHEME_SEPARATOR})[^\s/&'\"]*%40", rf"\1{REDACTED}%40"),
        (r"(%3F|(?:password|passwd|pwd|token|secret)%3D)[^\s&'\"|<>()]+", rf"\1{REDACTED}"),
        # NASA FIRMS takes its key as a path segment.
        (r"(/(?:api/(?:area|country|data_availability)/\w+|mapserver/w[fm]s/\w+)/)\w{16,}", rf"\1{REDACTED}"),
    )
)


def redact_source(text: str) -> str:
    """Return ``text`` without the passwords, tokens and URL signatures of any data source in it.

    >>> redact_source("dbname='grid' user='ana' password='p w' table=lines")
    "dbname='grid' user='ana' password=*** table=lines"
    >>> redact_source("NDVI (ndvi.tif?sv=2024&sig=abc): 10 by 10 cells")
    'NDVI (ndvi.tif?***): 10 by 10 cells'
    """
    for pattern, replacement in _SUBSTITUTIONS:
        text = pattern.sub(replacement, text)
    return text


def get_source_name(source: str, layer_name: str = "") -> str:
    """Return a short name for ``source``: ``layer_name``, unless it is part of a credential, else the file name.

    QGIS names a layer after the text behind the last slash of its source, which can be inside a credential.

    >>> get_source_name("https://files.example/ndvi.tif?sig=ab/cd", "cd")
    'ndvi.tif?***'
    >>> get_source_name("https://files.example/ndvi.tif?sig=ab/cd", "Greenness")
    'Greenness'
    """
    redacted_source = redact_source(source)
    if layer_name and (layer_name in redacted_source or layer_name not in source):
        return layer_name
    return PurePath(redacted_source).name
