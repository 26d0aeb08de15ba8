"""Behaviour on QGIS and Python versions other than the one under test, with their interfaces mocked."""

import sys
from unittest.mock import Mock

import pytest
import qgis.gui
from processing.gui.ProviderActions import ProviderContextMenuActions
from qgis.core import QgsApplication

import wildfire_grid_risk
from helpers import get_algorithm
from wildfire_grid_risk.plugin.model_action import add_model_action


def test_an_old_python_gets_a_version_message(monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 9, 5, "final", 0))
    with pytest.raises(RuntimeError, match=r"requires Python 3\.12 or later, but this QGIS has Python 3\.9"):
        wildfire_grid_risk.classFactory(Mock())


def test_qgis_4_is_offered_only_geotiff(provider):
    assert provider.supportedOutputRasterLayerFormatAndExtensions() == [("GTiff", "tif")]


def test_qgis_4_4_gets_a_native_context_action(provider, monkeypatch):
    class ContextAction:
        def __init__(self, name):
            self.name = name

    gui = Mock()
    monkeypatch.setattr(qgis.gui, "QgsProcessingToolboxContextAction", ContextAction, raising=False)
    monkeypatch.setattr(qgis.gui, "QgsGui", gui)
    monkeypatch.setattr(qgis.gui, "QgsModelDesignerDialog", Mock())
    monkeypatch.delattr(ProviderContextMenuActions, "actions")
    registry = gui.processingGuiRegistry()

    remove_action = add_model_action("gridrisk")
    _, action = registry.registerProviderToolboxContextAction.call_args.args
    assert action.isCompatibleWithAlgorithm("gridrisk", "todaysfires")
    assert not action.isCompatibleWithAlgorithm("gridrisk", "assessrisk")
    action.trigger(Mock(algorithmName=lambda: "todaysfires"))
    (model,) = action.dialog.setModel.call_args.args
    assert model.childAlgorithms().keys() == get_algorithm("todaysfires").create().childAlgorithms().keys()
    action.dialog.modelUpdated.connect.assert_called_once()
    remove_action()
    registry.deregisterProviderToolboxContextActions.assert_called_once_with("gridrisk")


@pytest.mark.parametrize("signal_name", ["update_model", "modelUpdated"])
def test_earlier_versions_get_a_python_context_action(provider, signal_name, monkeypatch):
    dialog = Mock(spec=[signal_name, "show", "activate"])
    monkeypatch.setitem(
        sys.modules, "processing.modeler.ModelerDialog", Mock(**{"ModelerDialog.create": lambda _: dialog})
    )
    remove_action = add_model_action("gridrisk")
    action = ProviderContextMenuActions.actions[-1]
    registry = QgsApplication.processingRegistry()
    action.setData(registry.algorithmById("gridrisk:assessrisk"), None)
    assert not action.isEnabled()
    action.setData(registry.algorithmById("gridrisk:todaysfires"), None)
    assert action.isEnabled()
    action.execute()
    getattr(dialog, signal_name).connect.assert_called_once()
    remove_action()
    assert action not in ProviderContextMenuActions.actions
