"""The dialog that shows which libraries load, and how to install the rest."""

import importlib
from html import escape
from typing import NamedTuple

from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtWidgets import QApplication, QDialog, QDialogButtonBox, QTextBrowser, QVBoxLayout, QWidget

from ..core.dependencies import Library, build_install_command, get_install_hint, list_libraries
from ..core.i18n import tr


class _LibraryStatus(NamedTuple):
    is_importable: bool
    text: str  # the version, or the reason why the import fails


def create_dependency_dialog(parent: QWidget | None) -> QDialog:
    """Return the dialog, as a child of ``parent`` that is deleted when it closes."""
    dialog = QDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(tr("Dependencies of Wildfire Grid Risk"))
    dialog.resize(760, 520)
    browser = QTextBrowser()
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    statuses = {library: _check_library(library) for library in list_libraries()}
    footer_html = f"<p>{tr('Everything is installed.')}</p>"
    missing_packages = [library.package for library, status in statuses.items() if not status.is_importable]
    if missing_packages:
        command = build_install_command(missing_packages)
        footer_html = f"<p>{get_install_hint()}</p><p><code>{escape(command)}</code></p>"
        copy_button = buttons.addButton(tr("Copy the Command"), QDialogButtonBox.ButtonRole.ActionRole)
        copy_button.clicked.connect(lambda: QApplication.clipboard().setText(command))
    browser.setHtml(_format_table(statuses) + footer_html)
    layout = QVBoxLayout(dialog)
    layout.addWidget(browser)
    layout.addWidget(buttons)
    return dialog


def _check_library(library: Library) -> _LibraryStatus:
    if not library.is_installed():
        return _LibraryStatus(False, tr("Missing"))
    try:
        module = importlib.import_module(library.module.partition(".")[0])
    except Exception as error:  # a build for another NumPy version can raise any exception
        return _LibraryStatus(False, tr("Does not load: {error}", error=error))
    return _LibraryStatus(True, getattr(module, "__version__", tr("Installed")))


def _format_table(statuses: dict[Library, _LibraryStatus]) -> str:
    rows = [[f"<b>{title}</b>" for title in (tr("Package"), tr("Version"), tr("Need"), tr("What it is for"))]]
    for library, status in statuses.items():
        status_html = escape(status.text)
        if not status.is_importable:
            status_html = f"<b style='color:#dd513a'>{status_html}</b>"
        requirement = tr("Required") if library.is_required else tr("Optional")
        rows.append([escape(library.package), status_html, requirement, library.purpose])
    rows_html = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return f"<table cellpadding='4'>{rows_html}</table>"
