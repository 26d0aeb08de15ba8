"""Reports: a list of blocks, rendered as one self-contained HTML page in which all text is escaped."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache, cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any

from qgis.core import Qgis

from ....core.i18n import tr
from ....core.paths import RESOURCES_DIRECTORY
from ....core.plugin_metadata import read_plugin_metadata
from ....core.redaction import redact_source
from ..model_provenance import ModelStep
from ..run_log import LogEntries, RunLog

if TYPE_CHECKING:
    from jinja2 import Template


@dataclass(frozen=True)
class HeadingBlock:
    """A section heading with plain ``text``."""

    text: str


@dataclass(frozen=True)
class ParagraphBlock:
    """A paragraph of plain ``text``."""

    text: str


@dataclass(frozen=True)
class MetricsBlock:
    """A row of key metrics.

    :param metrics: the formatted value and the label of each.
    """

    metrics: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class ImageBlock:
    """An embedded image.

    :param png_base64: the PNG file, encoded as Base64.
    :param caption: also its alternative text.
    """

    png_base64: str
    caption: str


@dataclass(frozen=True)
class StackedBar:
    """A table cell that is drawn as a stacked bar.

    :param segments: the fraction of the full width, the color and the tooltip of each.
    """

    segments: Sequence[tuple[float, str, str]]


@dataclass(frozen=True)
class TableBlock:
    """A table.

    :param header: the column headings.
    :param rows: cells that are text, numbers or stacked bars. None and NaN are shown as a dash.
    :param legend: the color and label of each kind of bar segment.
    :param formatted_columns: the indices of the columns whose numbers are already text.
    """

    header: Sequence[str]
    rows: Sequence[Sequence[Any]]
    legend: Sequence[tuple[str, str]] = ()
    formatted_columns: Sequence[int] = ()

    @cached_property
    def numeric_columns(self) -> set[int]:
        """The indices of the columns that contain a number, which are right-aligned."""
        indices = {index for row in self.rows for index, cell in enumerate(row) if isinstance(cell, Real)}
        return indices.union(self.formatted_columns)


type Block = HeadingBlock | ParagraphBlock | MetricsBlock | ImageBlock | TableBlock
# The name by which the template selects the markup of each class.
_TEMPLATE_KINDS = {
    HeadingBlock: "heading",
    ParagraphBlock: "paragraph",
    MetricsBlock: "metrics",
    ImageBlock: "image",
    StackedBar: "bar",
}


@dataclass(frozen=True)
class _Exclusion:
    """The rows of one layer that were excluded for one reason, as the template reads them."""

    layer_title: str
    reason: str
    id_label: str
    ids: list[int]


@dataclass(frozen=True)
class _Provenance:
    """The log and settings of one run, as the template reads them. The reporting run has no title or caveat."""

    title: str
    caveat: str
    warnings: list[str]
    notes: list[str]
    inputs_table: TableBlock
    settings_table: TableBlock
    exclusions: list[_Exclusion]


@cache
def _load_template() -> "Template":
    from jinja2 import Environment, FileSystemLoader

    loader = FileSystemLoader(RESOURCES_DIRECTORY / "templates")
    environment = Environment(loader=loader, autoescape=True, finalize=_redact_value)
    environment.filters |= {
        "get_kind": _get_template_kind,
        "format_cell": _format_cell,
        "format_id_ranges": _format_id_ranges,
    }
    return environment.get_template("report.html")


def render_report(
    title: str,
    blocks: Sequence[Block],
    algorithm_id: str,
    settings: Sequence[Sequence[Any]],
    run_log: RunLog,
    earlier_steps: Sequence[ModelStep],
) -> str:
    """Return the HTML page with ``title`` and ``blocks``, followed by the provenance of the results.

    :param algorithm_id: the algorithm that writes the report.
    :param settings: the label, name and value of each parameter that it used.
    :param run_log: its inputs, notes, warnings and excluded rows.
    :param earlier_steps: the model steps on which its results depend.
    """
    plugin_version = read_plugin_metadata()["version"]
    timestamp = f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC"
    return _load_template().render(
        tr=tr,
        title=title,
        origin=f"{timestamp} · {algorithm_id} · Wildfire Grid Risk {plugin_version} · QGIS {Qgis.version()}",
        blocks=blocks,
        current_step=_collect_provenance(run_log.entries, settings),
        earlier_steps=[_collect_provenance(step.log, step.settings, step.title, step.caveat) for step in earlier_steps],
    )


def _collect_provenance(
    run_log: LogEntries, settings: Sequence[Sequence[Any]], title: str = "", caveat: str = ""
) -> _Provenance:
    return _Provenance(
        title=title,
        caveat=caveat,
        warnings=run_log.warnings,
        notes=run_log.notes,
        inputs_table=TableBlock((tr("Input"), tr("Contents")), run_log.inputs),
        settings_table=TableBlock((tr("Setting"), tr("Name"), tr("Value")), settings),
        exclusions=[_Exclusion(rows.table_title, rows.reason, rows.id_label, rows.ids) for rows in run_log.exclusions],
    )


def _get_template_kind(value: Any) -> str | None:
    return _TEMPLATE_KINDS.get(type(value))


def _redact_value(value: Any) -> Any:
    """Redact a template's plain text. Markup is exempt: it is a macro's output, whose values were redacted."""
    return redact_source(value) if type(value) is str else value


def _format_cell(value: Any) -> str:
    if value is None or value != value:  # only NaN differs from itself
        return "–"
    if isinstance(value, float):
        return f"{value:,.3f}"
    if isinstance(value, int):
        return f"{value:,}"
    return str(value)


def _format_id_ranges(ids: list[int]) -> str:
    """Return ``ids`` in ascending order, with consecutive values merged into ranges.

    >>> _format_id_ranges([2, 3, 4, 9])
    '2–4, 9'
    """
    unique_ids = set(ids)
    starts = sorted(row_id for row_id in unique_ids if row_id - 1 not in unique_ids)
    ends = sorted(row_id for row_id in unique_ids if row_id + 1 not in unique_ids)
    return ", ".join(f"{start}–{end}" if end > start else str(start) for start, end in zip(starts, ends, strict=True))
