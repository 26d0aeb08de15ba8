"""Every prose string literal is an argument of ``tr``, or its line has the comment ``# not translated``."""

import ast
import re
import string

import pytest

from wildfire_grid_risk.i18n.catalogue import ROOT, SOURCE_FILES, get_marked_literal

PROSE = re.compile(r"(?<![\w.-])[a-z]{2,},? [a-z]{2,}(?![\w(=])|^[A-Z][a-z]+(?:$|[ ,.:-])")
SQL = re.compile(r"\b(SELECT|INSERT|CREATE|UPDATE|DELETE|PRAGMA|DROP|ALTER|ATTACH)\b")


def get_placeholders(text):
    return {(name, format_spec) for _, name, format_spec, _ in string.Formatter().parse(text) if name is not None}


def iter_errors(node, lines):
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):  # a docstring
        return
    if isinstance(node, ast.Call) and ast.unparse(node.func) == "TypeVar":
        return
    children = [value for name, value in ast.iter_fields(node) if name not in ("annotation", "returns")]
    if literal := get_marked_literal(node):
        children = [node.keywords]
        if {name for name, _ in get_placeholders(literal.value)} != {keyword.arg for keyword in node.keywords}:
            yield node.lineno, "the values do not match the text"
    elif isinstance(node, ast.Call) and ast.unparse(node.func) == "tr" and isinstance(node.args[0], ast.JoinedStr):
        yield node.lineno, "an f-string is never found in a catalogue"
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        is_exempt = "# not translated" in lines[node.end_lineno - 1] or SQL.search(node.value)
        if PROSE.search(node.value) and not is_exempt:
            yield node.lineno, node.value
    for child in (item for value in children for item in (value if isinstance(value, list) else [value])):
        if isinstance(child, ast.AST):
            yield from iter_errors(child, lines)


def find_errors(source):
    return list(iter_errors(ast.parse(source), source.splitlines()))


@pytest.mark.parametrize("path", SOURCE_FILES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_prose_is_marked(path):
    assert find_errors(path.read_text(encoding="utf-8")) == []


@pytest.mark.parametrize("source", ['f("Report")', 'f(f"{n} rows are empty")', 'tr(f"{n}")', 'tr("{n} km", m=1)'])
def test_unmarked_or_malformed_text_is_detected(source):
    assert find_errors(source)
