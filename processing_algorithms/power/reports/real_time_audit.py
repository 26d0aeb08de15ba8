"""The report section on the screening and the audit of a real-time update."""

from ....core.i18n import tr
from ....core.power.operational_risk.audit_statistics import compute_max_miss_rate, count_scenarios
from ....core.power.operational_risk.real_time import CLEARED, RealTimeAssessment
from ...framework.reports.report import Block, HeadingBlock, ParagraphBlock, TableBlock

_STATUS_LABELS = (  # indexed by screening status
    tr("cleared as safe"),
    tr("doubtful"),
    tr("predicted unsafe"),
    tr("out of the trained range"),
    tr("unseen topology or schedule"),
)


def create_audit_blocks(update: RealTimeAssessment) -> list[Block]:
    """Return the numbers of scenarios of ``update`` by screening status, and its false alarms and misses."""
    rows = [(label, *count_scenarios(update, status)) for status, label in enumerate(_STATUS_LABELS)]
    text = tr(
        "False alarms: {false_alarms:,} scenarios were flagged and proved safe, which costs only time.",
        false_alarms=update.false_alarm_count,
    )
    audited_count = int(update.is_audited.sum())
    if audited_count:
        text += " " + (
            tr(
                "Misses: {audit_misses} of the {audited:,} audited, out of {cleared:,} cleared. An audit of this size "
                "can only show that under {most:.1%} of the cleared are unsafe. On it, the surrogates' cost was off "
                "by {audit_cost_error:.2%} on average. Reserve and cost in cleared scenarios are the surrogates' "
                "estimates.",
                audit_misses=update.audit_miss_count,
                audited=audited_count,
                cleared=count_scenarios(update, CLEARED).total_count,
                most=compute_max_miss_rate(update),
                audit_cost_error=update.audit_cost_error,
            )
        )
    return [
        HeadingBlock(tr("What the surrogates did")),
        TableBlock((tr("Verdict"), tr("Scenarios"), tr("Solved exactly"), tr("Proved unsafe")), rows),
        ParagraphBlock(text),
    ]
