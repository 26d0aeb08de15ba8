"""The submenu of Plugins. Each action imports its code when it is triggered, to keep the start of QGIS fast."""

from collections.abc import Callable
from typing import Any

from qgis.PyQt.QtWidgets import QMenu

from ..core.i18n import tr
from .icons import load_icon


def add_menu(iface: Any, can_run: bool) -> Callable[[], None]:
    """Add the menu to the QGIS interface ``iface``, and return the function that removes it.

    :param can_run: whether to enable the actions that run algorithms.
    """
    menu = QMenu("Wildfire Grid Risk", iface.mainWindow())  # not translated
    menu.setIcon(load_icon("plugin"))
    for icon_name, text, handler, is_enabled in (
        ("sample", tr("Load the Sample Project"), _load_sample, can_run),
        ("risk", tr("Assess Wildfire Risk…"), _open_assessment, can_run),
        ("dependencies", tr("Check Dependencies…"), _check_dependencies, True),
        ("help", tr("Help"), _open_help, True),
    ):
        action = menu.addAction(load_icon(icon_name), text)
        action.setEnabled(is_enabled)
        action.triggered.connect(lambda _, handler=handler: handler(iface))
    iface.pluginMenu().addMenu(menu)

    def remove_menu() -> None:
        iface.pluginMenu().removeAction(menu.menuAction())
        menu.deleteLater()

    return remove_menu


def _load_sample(iface: Any) -> None:
    from .sample_project import load_sample_project

    load_sample_project(iface)


def _open_assessment(iface: Any) -> None:
    import processing

    from .sample_project import get_assessment_inputs

    processing.execAlgorithmDialog("gridrisk:assessrisk", get_assessment_inputs())


def _check_dependencies(iface: Any) -> None:
    from .dependencies import create_dependency_dialog

    create_dependency_dialog(iface.mainWindow()).exec()


def _open_help(iface: Any) -> None:
    from .manual import open_manual

    open_manual()
