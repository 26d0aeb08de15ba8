"""The manual as web pages. Browsers do not render its Markdown files, so Qt renders it on first use."""

import re
import shutil
from functools import cache
from pathlib import Path

from qgis.core import QgsApplication, QgsProcessingUtils
from qgis.PyQt.QtCore import QUrl
from qgis.PyQt.QtGui import QDesktopServices, QTextBlock, QTextCharFormat, QTextCursor, QTextDocument, QTextFormat

from ..core.paths import ROOT_DIRECTORY

_REDIRECT_HTML = '<meta http-equiv="refresh" content="0;url=docs/reference.html#{}">'  # not translated
_LINK_TO_PAGE = re.compile(r'(href="[^":#]+)\.md\b')
_QT_HEAD_AND_BODY_TAG = re.compile(r".*?<body[^>]*>", re.DOTALL)
_BLOCK_STYLE = re.compile(r'(<(?:p|h\d|ul|ol|li|pre|table|td)\b[^>]*?) style="[^"]*"')


def open_manual() -> None:
    """Open the manual's index in the default browser."""
    QDesktopServices.openUrl(QUrl.fromLocalFile(str(_render_manual() / "docs" / "index.html")))


def get_reference_url(algorithm_name: str) -> str:
    """Return the URL of the reference section of ``algorithm_name``."""
    if QgsApplication.platform() != "desktop":  # qgis_process deletes the rendered pages when it exits
        return f"{(ROOT_DIRECTORY / 'docs' / 'reference.md').as_uri()}#{algorithm_name}"
    # Windows and macOS drop the fragment of a file URL, so a separate page redirects to it.
    page = _render_manual() / f"{algorithm_name}.html"
    page.write_text(_REDIRECT_HTML.format(algorithm_name))
    return page.as_uri()


def create_anchor(heading: str) -> str:
    """Return the URL fragment of ``heading``, by the convention of Markdown renderers."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


@cache
def _render_manual() -> Path:
    """Return the directory of the rendered pages. It is temporary: QGIS removes it on exit."""
    directory = Path(QgsProcessingUtils.generateTempFilename("manual"))
    shutil.copytree(ROOT_DIRECTORY / "docs" / "images", directory / "docs" / "images", copy_function=shutil.copyfile)
    shutil.copyfile(ROOT_DIRECTORY / "LICENSE", directory / "LICENSE")
    template = (ROOT_DIRECTORY / "resources" / "templates" / "manual.html").read_text(encoding="utf-8")
    for source in (
        ROOT_DIRECTORY / "README.md",
        ROOT_DIRECTORY / "CHANGELOG.md",
        *(ROOT_DIRECTORY / "docs").glob("*.md"),
    ):
        page = directory / source.relative_to(ROOT_DIRECTORY).with_suffix(".html")
        index_path = "docs/index.html" if source.parent == ROOT_DIRECTORY else "index.html"
        header_html = template.replace("{index}", index_path)
        page.write_text(header_html + _render_body(source.read_text(encoding="utf-8")), encoding="utf-8")
    return directory


def _render_body(markdown: str) -> str:
    document = QTextDocument()
    document.setMarkdown(markdown)
    block = document.begin()
    while block.isValid():
        _format_block(block)
        block = block.next()
    html = _QT_HEAD_AND_BODY_TAG.sub("", document.toHtml(), 1)
    return _LINK_TO_PAGE.sub(r"\1.html", _BLOCK_STYLE.sub(r"\1", html))


def _format_block(block: QTextBlock) -> None:
    """Add an anchor to a heading, and mark a line of code as preformatted, which Qt 5 does not do."""
    cursor = QTextCursor(block)
    block_format = block.blockFormat()
    if block_format.headingLevel():
        anchor = QTextCharFormat()
        anchor.setAnchor(True)
        anchor.setAnchorNames([create_anchor(block.text())])
        cursor.movePosition(QTextCursor.MoveOperation.NextCharacter, QTextCursor.MoveMode.KeepAnchor)
        cursor.mergeCharFormat(anchor)
    elif block_format.hasProperty(QTextFormat.Property.BlockCodeLanguage):
        block_format.setNonBreakableLines(True)
        cursor.setBlockFormat(block_format)
