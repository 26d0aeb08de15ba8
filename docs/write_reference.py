"""``make reference`` writes reference.md from the algorithms' own declarations."""

import html
import re
from itertools import groupby
from pathlib import Path

from qgis.core import Qgis, QgsApplication, QgsProcessingAlgorithm, QgsProcessingParameterDefinition

from wildfire_grid_risk.plugin.manual import create_anchor
from wildfire_grid_risk.plugin.models import BundledModel
from wildfire_grid_risk.plugin.provider import GridRiskProvider

PAGE = Path(__file__).with_name("reference.md")
_INTRODUCTION = """# Algorithm reference

`make reference` writes this page from the code. Run an algorithm as `gridrisk:` and its name. A parameter
marked † is under Advanced in the dialog.

Each layer parameter, such as `INPUT`, also has `INPUT_X`, `INPUT_Y` and `INPUT_CRS`, for
[tables with coordinate columns](files.md#layers-and-tables). Every table has `INPUT_COLUMNS`, for column names and
formats that are not recognised.
"""
_KINDS = {
    "source": "layer or table",
    "sink": "output layer",
    "rasterDestination": "output raster",
    "fileDestination": "output file",
    "folderDestination": "output folder",
    "boolean": "true or false",
    "string": "text",
    "crs": "CRS",
    "authcfg": "stored credentials",
}


def render_reference(provider: GridRiskProvider) -> str:
    algorithms = sorted(
        (algorithm.create() for algorithm in provider.algorithms()),
        key=lambda algorithm: (algorithm.group(), algorithm.name()),
    )
    contents = ["| group | algorithms |", "|---|---|"]
    sections = []
    for group, group_algorithms in groupby(algorithms, lambda algorithm: algorithm.group()):
        members = list(group_algorithms)
        contents.append(
            f"| {group} | " + ", ".join(f"[{algorithm.name()}](#{algorithm.name()})" for algorithm in members) + " |"
        )
        sections += [f"## {group}\n", *map(_render_section, members)]
    return "\n".join([_INTRODUCTION, *contents, "", *sections])


def _render_section(algorithm: QgsProcessingAlgorithm) -> str:
    definitions = algorithm.parameterDefinitions()
    layers = [definition.name() for definition in definitions if definition.type() == "source"]
    companions = {f"{layer}_{suffix}" for layer in layers for suffix in ("X", "Y", "CRS", "COLUMNS")}
    text = algorithm.helpContent()["ALG_DESC"] if isinstance(algorithm, BundledModel) else algorithm.shortHelpString()
    lines = [
        f"### {algorithm.name()}\n",
        f"**{algorithm.displayName()}.** {_escape_markdown(html.unescape(text))}\n",
        "| parameter | takes | default | meaning |",
        "|---|---|---|---|",
        *(_render_row(definition) for definition in definitions if definition.name() not in companions),
    ]
    if number_outputs := [
        definition for definition in algorithm.outputDefinitions() if definition.type() == "outputNumber"
    ]:
        lines += [
            "\nIt also returns:\n",
            *(
                f"- `{definition.name()}`: {_escape_markdown(definition.description())}"
                for definition in number_outputs
            ),
        ]
    _, group_title = algorithm.group().split(". ", 1)
    return "\n".join([*lines, f"\nMore: [{group_title}](index.md#{create_anchor(group_title)}).\n"])


def _render_row(definition: QgsProcessingParameterDefinition) -> str:
    flag = Qgis.ProcessingParameterFlag
    default = definition.defaultValue()
    name = f"`{definition.name()}`"
    has_default = isinstance(default, str | int | float) and default != ""
    if definition.flags() & flag.Advanced:
        name += " †"
    default_text = f"{default:.12g}" if isinstance(default, float) else str(default) if has_default else ""
    if not (has_default or definition.flags() & flag.Optional):
        default_text = "(required)"
    meaning = f"{definition.description()}. {definition.help()}".strip()
    return (
        "| "
        + " | ".join([name, _describe_type(definition), _escape_markdown(default_text), _escape_markdown(meaning)])
        + " |"
    )


def _describe_type(definition: QgsProcessingParameterDefinition) -> str:
    # SIP can return the wrapper of a deleted definition at the same address, which lacks the subclass's methods.
    properties = definition.toVariantMap()
    if definition.type() == "enum":
        return ", ".join(f"`{word}`" for word in properties["options"])
    if definition.type() == "number":
        return f"{properties['min']:,.12g} to {properties['max']:,.12g}"
    return _KINDS.get(definition.type(), definition.type())


def _escape_markdown(text: str) -> str:
    return re.sub(r"([|*<\\])", r"\\\1", text)


if __name__ == "__main__":
    application = QgsApplication([], False)
    application.initQgis()
    provider = GridRiskProvider()
    provider.register()
    PAGE.write_text(render_reference(provider), encoding="utf-8")
    application.exitQgis()
