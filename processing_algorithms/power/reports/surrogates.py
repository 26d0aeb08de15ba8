"""The report of the validation of risk surrogates."""

from ....core.i18n import tr
from ...framework.fields import FieldValues
from ...framework.reports.report import Block, HeadingBlock, ParagraphBlock, TableBlock


def _create_table(field_values: FieldValues) -> TableBlock:
    rows = zip(*(values.tolist() for values in field_values.values.values()), strict=True)
    return TableBlock([alias for _, alias in field_values.schema.definitions.values()], list(rows))


def create_surrogate_blocks(loss_values: FieldValues, validation_values: FieldValues) -> list[Block]:
    """Return tables of the error rates by loss function (``loss_values``) and by model (``validation_values``)."""
    return [
        HeadingBlock(tr("The two losses")),
        _create_table(loss_values),
        ParagraphBlock(
            tr(
                "On the fifth of the scenarios that was held out, stressed ones included. A step is unsafe if it is "
                "short of reserve or sheds load. The last column is the fair comparison, since any model misses less "
                "if it raises more alarms. The loss is our reconstruction of the published method."
            )
        ),
        HeadingBlock(tr("Each surrogate")),
        _create_table(validation_values),
        ParagraphBlock(
            tr(
                "These errors are the bare nets'. In real time a scenario is cleared only if it still looks safe with "
                "the guard's extra load. A surrogate with no guard failed its validation, and clears nothing."
            )
        ),
    ]
