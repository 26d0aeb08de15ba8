"""The plugin object that QGIS loads and unloads."""

import sys
from collections.abc import Callable
from typing import Any

from qgis.core import Qgis, QgsApplication, QgsMessageLog
from qgis.PyQt.QtCore import QTimer

from ..core.dependencies import build_install_command, get_install_hint, list_libraries
from ..core.i18n import set_language, tr
from .provider import GridRiskProvider

_PACKAGE = __name__.rsplit(".", 2)[0]


class WildfireGridRiskPlugin:
    """Registers the provider and the menu with the QGIS interface ``iface``, which is None in qgis_process."""

    def __init__(self, iface: Any) -> None:
        set_language(QgsApplication.locale())
        self._iface = iface
        self._provider = GridRiskProvider()
        self._missing_packages = [
            library.package for library in list_libraries() if library.is_required and not library.is_installed()
        ]
        self._cleanup_callbacks: list[Callable[[], object]] = []

    def initProcessing(self) -> None:
        if self._missing_packages:  # qgis_process prints critical messages
            command = build_install_command(self._missing_packages)
            message = f"{self._describe_missing_packages()} {get_install_hint()} {command}"
            QgsMessageLog.logMessage(message, self._provider.name(), Qgis.MessageLevel.Critical)
        elif not self._cleanup_callbacks:  # QGIS may call this as well as initGui
            self._provider.register()
            self._cleanup_callbacks.append(lambda: QgsApplication.processingRegistry().removeProvider(self._provider))

    def initGui(self) -> None:
        from .menu import add_menu

        self.initProcessing()
        self._startup_timer = QTimer()
        self._startup_timer.setSingleShot(True)
        self._startup_timer.timeout.connect(self._add_model_action)
        self._startup_timer.start(0)
        self._cleanup_callbacks += [self._startup_timer.stop, add_menu(self._iface, can_run=not self._missing_packages)]
        if self._missing_packages:
            hint = tr("See Plugins → Wildfire Grid Risk → Check Dependencies.")
            self._iface.messageBar().pushMessage(
                f"{self._describe_missing_packages()} {hint}", Qgis.MessageLevel.Critical, 0
            )

    def _add_model_action(self) -> None:
        """Run after ``initGui``: QGIS may load this plugin before Processing, whose slow import this needs."""
        from .model_action import add_model_action

        self._cleanup_callbacks.append(add_model_action(self._provider.id()))

    def unload(self) -> None:
        while self._cleanup_callbacks:
            self._cleanup_callbacks.pop()()
        # QGIS unloads only the modules that an import statement named. The others would be stale after an upgrade.
        for module in [name for name in sys.modules if name.startswith(f"{_PACKAGE}.")]:
            del sys.modules[module]

    def _describe_missing_packages(self) -> str:
        return tr("Wildfire Grid Risk cannot start without: {packages}.", packages=", ".join(self._missing_packages))
