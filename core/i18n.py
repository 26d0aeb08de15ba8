"""Translation of user-visible text. Catalogs are Qt Linguist ``.ts`` files, parsed as XML so ``core`` needs no Qt."""

from functools import cache
from xml.etree import ElementTree

from .paths import ROOT_DIRECTORY

CATALOG_DIRECTORY = ROOT_DIRECTORY / "i18n"

_active_catalog: dict[str, str] = {}


def tr(text: str, /, **values: object) -> str:
    """Return ``text``, a string literal, in the active language, formatted with ``values`` by ``str.format``.

    >>> tr("{count:,} fires near {name}", count=1200, name="{0}")
    '1,200 fires near {0}'
    """
    translation = _active_catalog.get(text, text)
    return translation.format(**values) if values else translation


def set_language(language: str) -> None:
    """Activate ``language``, such as "es". Call it before importing any algorithm: labels are translated at import."""
    _active_catalog.clear()
    _active_catalog.update(read_catalog(language))


def list_languages() -> list[str]:
    """Return the codes of the languages that have a catalog."""
    return sorted(path.stem for path in CATALOG_DIRECTORY.glob("*.ts"))


@cache
def read_catalog(language: str) -> dict[str, str]:
    """Return the translations into ``language`` by English source text; empty if it has no catalog."""
    if language not in list_languages():
        return {}
    messages = ElementTree.parse(CATALOG_DIRECTORY / f"{language}.ts").iter("message")
    translations = ((message.findtext("source", ""), message.findtext("translation")) for message in messages)
    return {source: translation for source, translation in translations if translation}


def is_same_text(first: str, second: str) -> bool:
    """Return whether ``first`` and ``second`` are equal, or are translations of the same source text."""
    return first == second or bool(_find_source_texts(first) & _find_source_texts(second))


@cache
def _find_source_texts(text: str) -> set[str]:
    """Return ``text`` and every English text that it is a translation of."""
    sources = {text}
    for language in list_languages():
        sources.update(source for source, translation in read_catalog(language).items() if translation == text)
    return sources
