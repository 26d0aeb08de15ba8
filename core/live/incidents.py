"""Incident types and statuses as agencies' feeds spell them, in English, Spanish and Portuguese.

An unrecognized value is an active wildfire, since excluding a fire is the more costly error.
"""

import html
import re
import unicodedata
from collections.abc import Collection

_PRESCRIBED_PATTERN = re.compile(
    r"^(rx|prescribed)\b|\b(prescribed|planned|controlled|permitted|permit|cultural) (burn|fire)"
    r"|\b(hazard|fuel) reduction\b|\bburn ?off\b"
    r"|\b(quemas?|fuegos?|queimas?|queimadas?|fogos?) (prescrit|prescript|controlad|autorizad)"
    r"|\bgestao de combustive"  # not translated
)
_NEGATED_PATTERN = re.compile(r"\b(no|non|not|un|nao|sin|sem) (a )?(prescri|plan|control|permi|autoriza)")
_ESCAPED_PATTERN = re.compile(r"escap|wild|out of control|descontrol|(fuera|fora) de control")  # not translated
_FALSE_ALARM_PATTERN = re.compile(
    r"(false|fire) alarm|falsa alarma|falso (alarme|alerta)|alarme falso|fa"  # not translated
)
_NON_FIRE_PATTERN = re.compile(
    r"\b(hazmat|hazardous materials?|mva|accident|crash|rescue|medical|flood(ing)?|storm"
    r"|tree down|earthquake"
    r"|hurricane|tornado|assist other agency|accidente|rescate|inundacion|sismo|materiales peligrosos"
    r"|acidente|resgate|salvamento|inundacao|queda de arvore|despiste|colisao)\b"  # not translated
)
_FIRE_PATTERN = re.compile(r"fire|burn|incendio|fuego|fogo|quema|queima")
# Matched against the whole value, so that "not yet under control" and "being controlled" stay active.
_CONTAINED_PATTERN = re.compile(
    r"(fully )?contained|controlled|under control|uc|out|ex|extinguished|safe|inactive|closed"
    r"|(controlad|extinguid|extint|liquidad|apagad|sofocad|dominad|encerrad|inactiv|inativ)[oa]"
    r"|bajo control|sob controle|(em )?(conclusao|vigilancia|rescaldo)"  # not translated
)
_LINE_BREAK_PATTERN = re.compile(r"(?i)<(?:br|/p|/div|/li|/tr)\b[^<>]*>|[;|]")
_CELL_END_PATTERN = re.compile(r"(?i)</t[dh]>")
_TAG_PATTERN = re.compile(r"<[^<>]*>")


def normalize_text(text: str) -> str:
    """Return the words of ``text`` in lower case, without accents or punctuation.

    >>> normalize_text(" Em_Conclusão. ")
    'em conclusao'
    """
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return " ".join(re.findall(r"[^\W_]+", unaccented.casefold()))


def is_escaped(text: str) -> bool:
    """Return whether the incident type or status ``text`` describes a wildfire or a burn that is out of control."""
    return bool(_ESCAPED_PATTERN.search(normalize_text(text)))


def is_prescribed(incident_type: str) -> bool:
    """Return whether ``incident_type`` is a prescribed burn that has not escaped.

    >>> [is_prescribed(text) for text in ("RX", "Quema prescrita", "WF", "Escaped prescribed fire")]
    [True, True, False, False]
    """
    words = normalize_text(incident_type)
    return bool(_PRESCRIBED_PATTERN.search(words)) and not (_NEGATED_PATTERN.search(words) or is_escaped(incident_type))


def is_false_alarm(text: str) -> bool:
    """Return whether the incident type or status ``text`` is a false alarm."""
    return bool(_FALSE_ALARM_PATTERN.fullmatch(normalize_text(text)))


def is_non_fire(incident_type: str) -> bool:
    """Return whether ``incident_type`` is a false alarm or an incident without a fire.

    >>> [is_non_fire(text) for text in ("MVA/Transport", "Falso alarme", "Accident with fire", "Other")]
    [True, True, False, False]
    """
    words = normalize_text(incident_type)
    return is_false_alarm(incident_type) or bool(_NON_FIRE_PATTERN.search(words) and not _FIRE_PATTERN.search(words))


def is_contained(status: str) -> bool:
    """Return whether ``status`` states that the fire is contained, controlled or extinguished.

    >>> [is_contained(text) for text in ("Under control", "Out of control", "Extinguido", "No controlado")]
    [True, False, True, False]
    """
    return bool(_CONTAINED_PATTERN.fullmatch(normalize_text(status)))


def parse_description(description: str) -> dict[str, str]:
    """Return the value of each normalized label in ``description``: "label: value" lines, or an HTML table.

    >>> parse_description("<b>STATUS:</b> Going <br />TYPE: Bush Fire")
    {'status': 'Going', 'type': 'Bush Fire'}
    """
    markup = _CELL_END_PATTERN.sub(":", re.sub(r"(?<=>)\s+(?=<)", "", html.unescape(description)))
    lines = _TAG_PATTERN.sub("", _LINE_BREAK_PATTERN.sub("\n", markup)).splitlines()
    pairs = (line.split(":", 1) for line in lines if ":" in line)
    return {normalize_text(label): value.strip(": \t\xa0") for label, value in pairs}


def get_labeled_value(values_by_label: dict[str, str], labels: Collection[str]) -> str:
    """Return the first value in ``values_by_label`` whose label is one of the normalized ``labels``, or ""."""
    return next((value for label, value in values_by_label.items() if label in labels), "")
