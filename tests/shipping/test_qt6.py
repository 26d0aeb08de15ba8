"""QGIS 4 runs on Qt 6, which drops spellings that Qt 5 still takes. Each name is resolved against the real classes."""

import ast
import enum
import importlib
from functools import reduce

import pytest

from wildfire_grid_risk.i18n.catalogue import ROOT, SOURCE_FILES

REMOVED_NAMES = {"QVariant", "QRegExp", "QRegExpValidator", "QDesktopWidget", "QTextCodec", "qApp"}
REMOVED_METHODS = {"exec_", "print_", "toTime_t", "fromTime_t", "setCodec", "setMargin"}


def get_imported_objects(tree):
    """Return the QGIS and Qt objects that the module imports, by their local names."""
    objects = {"qgis": importlib.import_module("qgis")}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and not node.level and node.module.partition(".")[0] == "qgis":
            for alias in node.names:
                module = __import__(node.module, fromlist=[alias.name])
                objects[alias.asname or alias.name] = getattr(module, alias.name)
    return objects


def resolve_node(node, names):
    first, *rest = ast.unparse(node).split(".")
    return reduce(lambda owner, name: getattr(owner, name, None), rest, names.get(first))


def is_enum_member(value):
    return isinstance(value, enum.Enum) or type(type(value)).__name__ == "enumtype"  # sip's own kind


def iter_node_errors(node, names):
    if isinstance(node, ast.Import | ast.ImportFrom):
        words = set(ast.unparse(node).replace(",", " ").replace(".", " ").split())
        yield from sorted(words & (REMOVED_NAMES | {"PyQt5", "PyQt6"}))
    elif isinstance(node, ast.Attribute):
        value = resolve_node(node, names)
        owner = resolve_node(node.value, names)
        is_unscoped = is_enum_member(value) and isinstance(owner, type) and type(value) is not owner
        if is_unscoped or node.attr in REMOVED_METHODS | REMOVED_NAMES:
            yield ast.unparse(node)


def find_qt6_errors(source):
    tree = ast.parse(source)
    names = get_imported_objects(tree)
    for node in ast.walk(tree):  # a short name for a class, or for an instance of one
        if isinstance(node, ast.Assign):
            target = node.targets[0]
            value = node.value
            is_paired = isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple)
            for name, expression in zip(target.elts, value.elts, strict=False) if is_paired else [(target, value)]:
                if isinstance(
                    resolved_object := resolve_node(
                        expression.func if isinstance(expression, ast.Call) else expression, names
                    ),
                    type,
                ):
                    names[ast.unparse(name)] = resolved_object
    return [fault for node in ast.walk(tree) for fault in iter_node_errors(node, names)]


def test_the_source_uses_no_name_that_qt6_removes():
    errors = {
        path.relative_to(ROOT).as_posix(): find_qt6_errors(path.read_text(encoding="utf-8")) for path in SOURCE_FILES
    }
    assert errors and {file: file_errors for file, file_errors in errors.items() if file_errors} == {}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Qt.WaitCursor", "Qt.CursorShape.WaitCursor"),
        ("Qgis.Critical", "Qgis.MessageLevel.Critical"),
        ("QgsWkbTypes.Point", "Qgis.WkbType.Point"),
        ("QMetaType.Double", "QMetaType.Type.Double"),
        ("qgis.core.QgsFeatureSink.FastInsert", "qgis.core.QgsFeatureSink.Flag.FastInsert"),
        ("short = Qt; short.red", "short = Qt.GlobalColor; short.red"),
        ("box = QMessageBox(); box.Yes", "box = QMessageBox(); box.StandardButton.Yes"),
        ("from qgis.PyQt.QtCore import QVariant", "from qgis.PyQt.QtCore import QDate"),
        ("from qgis.PyQt import QtCore; QtCore.QVariant.Int", "from qgis.PyQt import QtCore; QtCore.QDate"),
        ("from PyQt5.QtCore import QDate", "from qgis.PyQt.QtCore import QDate"),
        ("dialog.exec_()", "dialog.exec()"),
    ],
)
def test_the_check_distinguishes_qt5_from_qt6_names(old, new):
    imports = (
        "from qgis.core import Qgis, QgsWkbTypes\n"
        "from qgis.PyQt.QtCore import QMetaType, Qt\n"
        "from qgis.PyQt.QtWidgets import QMessageBox\n"
    )
    assert find_qt6_errors(imports + old) and not find_qt6_errors(imports + new)
