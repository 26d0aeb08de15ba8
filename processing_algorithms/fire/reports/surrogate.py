"""The report of a trained fire surrogate."""

from collections.abc import Sequence

from ....core.fire.physical.fuel_beds import MAX_CREDIBLE_SPREAD_M_S
from ....core.fire.physical.training import Evaluation, TrainingResult
from ....core.i18n import tr
from ...framework.reports.charts import create_figure, render_figure
from ...framework.reports.report import Block, HeadingBlock, ImageBlock, MetricsBlock, ParagraphBlock, TableBlock
from ...framework.styles import CATEGORICAL_COLORS

_OUTPUT_LABELS = (tr("Spread rate (m/s)"), tr("Flame length (m)"), tr("Flame zone depth (m)"))


def create_training_blocks(result: TrainingResult, error_labels: Sequence[str]) -> list[Block]:
    """Return the report of ``result``; ``error_labels`` name the mean absolute errors of its three outputs."""
    test = result.test
    errors = [(f"{error:.3f}", label) for error, label in zip(test.mean_absolute_errors, error_labels, strict=True)]
    evaluations = {tr("Training"): result.training, tr("Validation"): result.validation, tr("Test"): test}
    score_rows = [_format_scores(name, evaluation) for name, evaluation in evaluations.items()]
    ranges = result.surrogate.ranges
    range_rows = [(name, f"{minimum:g}", f"{maximum:g}") for name, (minimum, maximum) in ranges.items()]
    counts = test.confusion_counts
    return [
        MetricsBlock([(f"{test.accuracy:.1%}", tr("Spread told from no spread")), *errors]),
        _plot_predictions(test),
        HeadingBlock(tr("Mean absolute errors, with their standard deviations")),
        TableBlock((tr("Part"), tr("Runs"), tr("Spread or not"), *_OUTPUT_LABELS), score_rows),
        ParagraphBlock(
            tr(
                "Of the {spread:,} test fires that spread, {missed:,} were said not to. Of the {went_out:,} that went "
                "out, {false_alarms:,} were said to spread. {too_fast:,} runs over {limit:g} m/s were "
                "left out. These errors are against the physical model, not against real fires.",
                spread=counts.positives,
                missed=counts.false_negatives,
                went_out=counts.negatives,
                false_alarms=counts.false_positives,
                too_fast=result.excluded_count,
                limit=MAX_CREDIBLE_SPREAD_M_S,
            )
        ),
        HeadingBlock(tr("Training ranges")),
        TableBlock((tr("Input"), tr("From"), tr("To")), range_rows),
    ]


def _format_scores(name: str, evaluation: Evaluation) -> tuple[str | int, ...]:
    statistics = zip(evaluation.mean_absolute_errors, evaluation.error_standard_deviations, strict=True)
    errors = [f"{mean:.3f} ({deviation:.3f})" for mean, deviation in statistics]
    return name, evaluation.run_count, f"{evaluation.accuracy:.1%}", *errors


def _plot_predictions(test: Evaluation) -> ImageBlock:
    figure, panels = create_figure(3.3, column_count=3)
    for axes, label, simulated, predicted in zip(panels, _OUTPUT_LABELS, test.simulated, test.predicted, strict=True):
        axes.plot(simulated, predicted, ".", color=CATEGORICAL_COLORS[0], markersize=3, alpha=0.4)
        axes.axline((0, 0), slope=1, color="black", linewidth=0.6)
        axes.set(title=label, xlabel=tr("Physical model"), ylabel=tr("Surrogate"))
    return render_figure(
        figure, tr("Predicted against true, on the test runs. A perfect surrogate would lie on the line.")
    )
