"""``python -m i18n.catalogue [LANGUAGE]`` brings the catalogues up to date with the source, or starts a new one."""

import ast
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[1]
SOURCE_FILES = sorted(
    path for package in ("core", "processing_algorithms", "plugin") for path in (ROOT / package).rglob("*.py")
)


def get_marked_literal(node: ast.AST) -> ast.Constant | None:
    is_tr = isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == "tr"
    return node.args[0] if is_tr and isinstance(node.args[0], ast.Constant) else None


def get_assigned_names(node: ast.ClassDef) -> list[str]:
    return [ast.unparse(statement.targets[0]) for statement in node.body if isinstance(statement, ast.Assign)]


def extract_from_code(path: Path) -> Iterator[str]:
    """Yield the texts that are passed to ``tr``, and each paragraph of an algorithm's help."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if literal := get_marked_literal(node):
            yield literal.value
        elif isinstance(node, ast.ClassDef) and "algorithm_name" in get_assigned_names(node):
            yield from (" ".join(paragraph.split()) for paragraph in ast.get_docstring(node).split("\n\n"))


def extract_from_template(path: Path) -> list[str]:
    return re.findall(r'\btr\("([^"]+)"', path.read_text(encoding="utf-8"))


def extract_from_model(path: Path) -> list[str]:
    """Return the model's name, group and help, and the labels of its inputs, steps and outputs."""
    model = ElementTree.parse(path)
    xpaths = [f"./Option[@name='{name}']" for name in ("model_name", "model_group")]
    xpaths += [f"./Option[@name='parameterDefinitions']/Option/Option[@name='{n}']" for n in ("description", "help")]
    xpaths += ["./Option[@name='help']/Option", "./Option[@name='children']//Option[@name='component_description']"]
    return [text for xpath in xpaths for element in model.iterfind(xpath) if (text := element.get("value"))]


def extract_texts() -> dict[str, str]:
    """Return the first file that contains each English text."""
    readers = [(path, extract_from_code) for path in SOURCE_FILES]
    readers += [(path, extract_from_template) for path in sorted((ROOT / "resources/templates").glob("*.html"))]
    readers += [(path, extract_from_model) for path in sorted((ROOT / "resources/models").glob("*.model3"))]
    file_by_text: dict[str, str] = {}
    for path, read in readers:
        for text in read(path):
            file_by_text.setdefault(text, path.relative_to(ROOT).as_posix())
    return file_by_text


def write_catalogue(language: str, translations: dict[str, str]) -> None:
    root = ElementTree.Element("TS", version="2.1", language=language, sourcelanguage="en")
    contexts = {}
    for text, file in extract_texts().items():
        if file not in contexts:
            contexts[file] = ElementTree.SubElement(root, "context")
            ElementTree.SubElement(contexts[file], "name").text = file
        message = ElementTree.SubElement(contexts[file], "message")
        ElementTree.SubElement(message, "source").text = text
        state = {} if text in translations else {"type": "unfinished"}
        ElementTree.SubElement(message, "translation", state).text = translations.get(text)
    ElementTree.indent(root, "")
    ElementTree.ElementTree(root).write(ROOT / "i18n" / f"{language}.ts", "utf-8", xml_declaration=True)


if __name__ == "__main__":
    from wildfire_grid_risk.core.i18n import list_languages, read_catalog

    for language in sys.argv[1:] or list_languages():
        write_catalogue(language, read_catalog(language))
