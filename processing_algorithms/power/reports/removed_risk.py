"""The sentence of a shutoff report that says which risk the plan removes."""

from ....core.i18n import tr
from ...framework.reports.number_formats import format_quantity
from ...framework.reports.report import ParagraphBlock
from ...framework.table import Table
from ...inputs.ignition_fields import describe_yearly_unit


def describe_removed_risk(lines: Table, field_name: str, removed_risk: float, total_risk: float) -> ParagraphBlock:
    """Return a paragraph that gives ``removed_risk`` and ``total_risk`` in the unit of ``field_name`` of ``lines``."""
    removed = format_quantity(removed_risk)
    total = format_quantity(total_risk)
    if unit := describe_yearly_unit(lines, field_name):
        text = tr(
            "Risk is '{name}'. The de-energized lines hold {removed} of {total} {unit}. That is a yearly rate, not "
            "what this one shutoff avoids.",
            name=field_name,
            removed=removed,
            total=total,
            unit=unit,
        )
    else:
        text = tr(
            "Risk is '{name}'. The de-energized lines hold {removed} of {total}.",
            name=field_name,
            removed=removed,
            total=total,
        )
    return ParagraphBlock(text)
