"""The layer of ranked assets."""

from ....core.i18n import tr
from ....core.risk.score import RISK_CLASSES, Scores
from ...framework.fields import FieldValues
from ...framework.parameters.outputs import LayerOutput
from ...framework.styles import DANGER_COLORS, CategorizedStyle
from ...inputs.scores import BASE_SCORE_FIELDS, SCORE_FIELDS
from .map_tip import ExplainedStyle

RANKED = LayerOutput(
    "OUTPUT", tr("Assets ranked by risk"), tr("The assets, with their score, rank and what drives it.")
)
RISK_CLASS_LABELS = {
    "very low": tr("very low"),  # not translated
    "low": tr("low"),
    "moderate": tr("moderate"),
    "high": tr("high"),
    "very high": tr("very high"),  # not translated
}
_CLASS_STYLE = CategorizedStyle(
    "risk_class",
    dict(zip(RISK_CLASSES, DANGER_COLORS, strict=True)),
    other_label=tr("not scored"),
    labels=RISK_CLASS_LABELS,
)
RISK_STYLE = ExplainedStyle(_CLASS_STYLE)


def bind_score_fields(scores: Scores) -> tuple[FieldValues, FieldValues]:
    """Return the values of ``SCORE_FIELDS`` and ``BASE_SCORE_FIELDS`` for ``scores``."""
    score_fields = SCORE_FIELDS(
        risk=scores.risk,
        base_risk=scores.base_risk,
        rank=scores.rank,
        risk_class=scores.risk_class,
        driver=scores.driver,
        missing=scores.missing,
    )
    return score_fields, BASE_SCORE_FIELDS(base_rank=scores.base_rank, base_class=scores.base_class)
