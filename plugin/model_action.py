"""The toolbox's context menu entry for the bundled models. QGIS offers "Edit Model" only for the user's own."""

from collections.abc import Callable

import qgis.gui
from qgis.core import QgsApplication, QgsProcessingModelAlgorithm
from qgis.PyQt.QtWidgets import QWidget

from ..core.i18n import tr


def add_model_action(provider_id: str) -> Callable[[], None]:
    """Add the entry for the models of the provider ``provider_id``, and return the function that removes it."""
    title = tr("Edit a Copy in the Model Designer…")
    if hasattr(qgis.gui, "QgsProcessingToolboxContextAction"):  # QGIS 4.4 and later
        return _register_native_action(provider_id, title)
    return _register_python_action(provider_id, title)


def _register_native_action(provider_id: str, title: str) -> Callable[[], None]:
    class EditModelCopyAction(qgis.gui.QgsProcessingToolboxContextAction):
        def isCompatibleWithAlgorithm(self, algorithm_provider_id: str, algorithm_name: str) -> bool:
            return algorithm_provider_id == provider_id and _is_model(f"{provider_id}:{algorithm_name}")

        def trigger(self, context: "qgis.gui.QgsProcessingActionContext") -> None:
            self.dialog = qgis.gui.QgsModelDesignerDialog()  # the reference keeps the window open
            self.dialog.setModel(_copy_model(f"{provider_id}:{context.algorithmName()}"))
            self.dialog.modelUpdated.connect(_refresh_user_models)
            _show_designer(self.dialog)

    registry = qgis.gui.QgsGui.processingGuiRegistry()
    registry.registerProviderToolboxContextAction(provider_id, EditModelCopyAction(title))
    return lambda: registry.deregisterProviderToolboxContextActions(provider_id)


def _register_python_action(provider_id: str, title: str) -> Callable[[], None]:
    from processing.gui.ContextAction import ContextAction
    from processing.gui.ProviderActions import ProviderContextMenuActions

    class EditModelCopyAction(ContextAction):
        def isEnabled(self) -> bool:
            return self.itemData.provider().id() == provider_id and _is_model(self.itemData.id())

        def execute(self) -> QWidget:
            from processing.modeler.ModelerDialog import ModelerDialog

            dialog = ModelerDialog.create(_copy_model(self.itemData.id()))
            saved_signal = dialog.modelUpdated if hasattr(dialog, "modelUpdated") else dialog.update_model
            saved_signal.connect(_refresh_user_models)
            _show_designer(dialog)
            return dialog

    action = EditModelCopyAction()
    action.name = title
    ProviderContextMenuActions.registerProviderContextMenuActions([action])
    return lambda: ProviderContextMenuActions.deregisterProviderContextMenuActions([action])


def _is_model(algorithm_id: str) -> bool:
    algorithm = QgsApplication.processingRegistry().createAlgorithmById(algorithm_id)
    return isinstance(algorithm, QgsProcessingModelAlgorithm)


def _copy_model(algorithm_id: str) -> QgsProcessingModelAlgorithm:
    return QgsApplication.processingRegistry().createAlgorithmById(algorithm_id).create_editable_copy()


def _refresh_user_models() -> None:
    QgsApplication.processingRegistry().providerById("model").refreshAlgorithms()


def _show_designer(dialog: QWidget) -> None:
    dialog.show()
    dialog.activate()
