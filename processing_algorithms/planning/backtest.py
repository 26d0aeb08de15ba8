from dataclasses import replace

import numpy as np

from ...core.arrays import FloatArray
from ...core.errors import InputError
from ...core.i18n import tr
from ...core.planning.event_periods import compute_record_end_s, format_date
from ...core.planning.ranking_metrics import RankingMetrics, evaluate_scores
from ...core.planning.record_period import find_outlying_times, infer_record_period
from ...core.planning.reliability import compute_reliability
from ...core.risk.history import KERNEL_KM, compute_history_factor
from ...core.units import SECONDS_PER_DAY
from ..framework.algorithm import GridRiskAlgorithm
from ..framework.fields import REAL, TEXT, FieldSchema, FieldValues
from ..framework.parameters.common import ASSET_TABLE, ASSETS, SEED
from ..framework.parameters.outputs import NO_GEOMETRY, REPORT, LayerOutput, NumberOutput
from ..framework.parameters.strings import MultipleFieldsParameter
from ..framework.readers.overlap import check_overlap
from ..framework.reports.report import Block
from ..framework.run_context import RunContext
from ..framework.styles import create_banded_style
from ..framework.table import Table
from ..framework.toolbox_groups import PLANNING
from ..inputs import fire_history
from ..inputs.asset_weights import LENGTH_NAMES
from ..inputs.burn_record import HISTORY_DATE_FIELD
from ..inputs.event_dates import END_DATE, START_DATE, format_date_range, is_date_column, read_event_times
from ..inputs.fire_outcomes import (
    DRAWS,
    FIRES,
    OUTCOME_PARAMETERS,
    FireOutcomes,
    LaterFires,
    read_later_fires,
    read_outcomes,
)
from ..inputs.incident_types import is_type_name, select_wildfires
from .outputs.ignition_backtest import IGNITION_PARAMETERS, IGNITIONS, evaluate_ignitions, read_later_ignitions
from .reports.ranking_metrics import create_influence_blocks, create_metrics_blocks, plot_top_ranked
from .reports.reliability import create_reliability_blocks, describe_reliability

FIELDS = MultipleFieldsParameter(
    "FIELDS", tr("Scores"), tr("Numeric fields in which higher means more dangerous. Put the main one first.")
)
HISTORY = replace(
    fire_history.HISTORY,
    help=tr(
        "The fires that the scores were made from. Their plain kernel density is tested too, as the score to beat."
    ),
    optional=True,
)
OUTPUT = LayerOutput("OUTPUT", tr("Back-test"), tr("One row for each score, with 95 % intervals."), NO_GEOMETRY)
EXPOSED = LayerOutput(
    "EXPOSED",
    tr("Exposed assets"),
    tr("The assets, with how much of each the fires reached."),
    optional=True,
    create_by_default=False,
)
METRIC_FIELDS = FieldSchema(
    score=(TEXT, tr("Score")),
    auc=(REAL, tr("AUC")),
    auc_low=(REAL, tr("AUC, low end")),
    auc_high=(REAL, tr("AUC, high end")),
    top20=(REAL, tr("Share of exposure in the top fifth")),
    top20_low=(REAL, tr("Top fifth, low end")),
    top20_high=(REAL, tr("Top fifth, high end")),
    gain=(REAL, tr("Gain in AUC over the last row")),
    gain_low=(REAL, tr("Gain, low end")),
    gain_high=(REAL, tr("Gain, high end")),
)
EXPOSED_FIELDS = FieldSchema(
    exposed=(REAL, tr("Share reached by later fires")), tested=(REAL, tr("Weight in the test (km, or 1)"))
)
AUC = NumberOutput("AUC", tr("AUC of the first score"))
TOP20 = NumberOutput("TOP20", tr("Share of exposure in the first score's top fifth"))
BASELINE_NAME = "kernel density"  # not translated


class Backtest(GridRiskAlgorithm):
    """Tests whether scores predicted the fires that came later.

    Line counts as exposed inside a later perimeter, or within reach of a later origin, and every km counts the same.
    Each score gets its AUC, and the share of the exposure that its top fifth holds, with intervals. With dated
    perimeters, the layer's 'burn_rate' is set beside the observed rate.

    The test is fair only if the scores were made, and chosen, without these fires. To test whether lines start
    fires, which is another question, give later ignitions instead of later fires. They are scored per km of overhead
    line, with length alone beside them.
    """

    algorithm_name = "backtest"
    title = tr("Back-test against later fires")
    toolbox_group = PLANNING
    parameters = (
        ASSET_TABLE,
        FIELDS,
        *(replace(FIRES, optional=True) if parameter is FIRES else parameter for parameter in OUTCOME_PARAMETERS),
        *IGNITION_PARAMETERS,
        HISTORY,
        HISTORY_DATE_FIELD,
        OUTPUT,
        EXPOSED,
        REPORT,
    )
    number_outputs = (AUC, TOP20)

    def compute(self, run: RunContext) -> None:
        if run.has_value(FIRES) == run.has_value(IGNITIONS):
            raise InputError(tr("Give either FIRES or IGNITIONS: fires that reach the lines, or that the lines start."))
        if run.has_value(IGNITIONS):
            _test_against_ignitions(run)
            return
        assets = run.read_table(ASSETS, None if run.has_value(EXPOSED) else [*run[FIELDS], *LENGTH_NAMES, "burn_rate"])
        scores = {assets.get_column(name).name: assets.read_numbers(name) for name in run[FIELDS]}
        fires = read_later_fires(run, assets)
        history = _read_history(run, assets, fires.time_s) if run.has_value(HISTORY) else None
        outcomes = read_outcomes(run, assets, scores, fires, run.progress.create_subrange(0.1, 0.5))
        exposure = outcomes.exposure
        if history is not None:
            baseline_name = (
                f"{BASELINE_NAME} of the history" if BASELINE_NAME in scores else BASELINE_NAME  # not translated
            )  # not translated
            scores[baseline_name] = _compute_baseline(run, assets, history)

        sample_scores = [values[exposure.row] for values in scores.values()]
        results = evaluate_scores(
            sample_scores, exposure, outcomes.block, run[DRAWS], run[SEED], run.progress.create_subrange(0.6, 0.9)
        )
        metrics_by_name = dict(zip(scores, results, strict=True))
        for name, metrics in metrics_by_name.items():
            if metrics.auc.high < 0.5:
                run.log.add_warning(
                    tr("{name} does worse than luck. Does a low value mean danger in it, as in a rank?", name=name)
                )

        reliability_blocks = _compare_burn_rates(run, assets, outcomes, fires)
        run.write_layer(OUTPUT, run.create_table(len(scores)), _create_metric_fields(metrics_by_name))
        fields = EXPOSED_FIELDS(exposed=exposure.exposed_fraction, tested=exposure.asset_weight)
        run.write_layer(
            EXPOSED, assets, fields, style=create_banded_style("100 * exposed", (20, 40, 60, 80), tr("% exposed"))
        )
        main_name = next(iter(scores))
        main_auc = results[0].auc.value
        run.set_number_output(AUC, main_auc)
        run.set_number_output(TOP20, results[0].top_capture.value)
        if run.has_value(REPORT):
            chart = plot_top_ranked(assets, scores[main_name], exposure.asset_weight)
            labels = [tr("kernel density") if name == BASELINE_NAME else name for name in scores]
            run.progress.report(0.93)
            blocks = create_metrics_blocks(dict(zip(labels, results, strict=True)), outcomes, fires)
            blocks += reliability_blocks
            run.progress.report(0.96)
            blocks += create_influence_blocks(
                main_name, sample_scores[0], main_auc, outcomes, fires, chart, run.progress
            )
            run.write_report(tr("Back-test"), blocks)


def _test_against_ignitions(run: RunContext) -> None:
    """Write the outputs of a back-test against IGNITIONS."""
    assets = run.read_table(ASSET_TABLE)
    scores = {assets.get_column(name).name: assets.read_numbers(name) for name in run[FIELDS]}
    if total_names := sorted({"ign_year", "loss_year"} & set(scores)):
        raise InputError(
            tr("{name} is a total, and the test is per km. Choose ign_rate or loss_km.", name=total_names[0])
        )
    record = read_later_ignitions(run)
    baselines = {}
    if run.has_value(HISTORY):
        if not len(assets.shapes):
            raise InputError(tr("{title} has no locations, and HISTORY needs them.", title=assets.title))
        history = _read_history(run, assets, record.day * float(SECONDS_PER_DAY))
        baselines[BASELINE_NAME] = _compute_baseline(run, assets, history)
    result = evaluate_ignitions(run, assets, scores, baselines, record, run.has_value(REPORT))
    metric_fields = _create_metric_fields(result.metrics_by_name)
    run.write_layer(OUTPUT, run.create_table(len(result.metrics_by_name)), metric_fields, result.metric_fields)
    run.write_layer(
        EXPOSED, assets, result.asset_fields, style=create_banded_style("ign_later", (0.5, 1.5, 3, 6), tr("ignitions"))
    )
    run.set_number_output(AUC, metric_fields.values["auc"][0])
    run.set_number_output(TOP20, metric_fields.values["top20"][0])
    if run.has_value(REPORT):
        run.write_report(tr("Back-test against ignitions"), result.report_blocks)


def _compare_burn_rates(run: RunContext, assets: Table, outcomes: FireOutcomes, fires: LaterFires) -> list[Block]:
    """Log the predicted and observed burning, and return its blocks; none without burn_rate and dated perimeters."""
    time_s = fires.time_s[~np.isnan(fires.time_s)]
    if outcomes.radius_km or not len(time_s) or not assets.find_column("burn_rate"):
        return []
    is_outlier = find_outlying_times(time_s, run[START_DATE], run[END_DATE])
    year_count = infer_record_period(time_s[~is_outlier], run[START_DATE], run[END_DATE]).year_count
    exposure = outcomes.exposure
    rate = assets.read_numbers("burn_rate")[exposure.row]
    bands = compute_reliability(rate, exposure.weight, exposure.is_exposed, year_count)
    if not bands:
        return []
    run.log.add_note(describe_reliability(bands, year_count))
    return create_reliability_blocks(bands, year_count)


def _compute_baseline(run: RunContext, assets: Table, history: Table) -> FloatArray:
    """Return the unweighted kernel density of ``history`` at ``assets``, in fires per 1,000 km²."""
    weights = np.ones(len(history))
    density = compute_history_factor(
        assets.shapes, history.shapes, weights, KERNEL_KM, run.progress.create_subrange(0.5, 0.6)
    )
    run.log.add_note(tr("Kernel density counts every past fire once, with σ = {kernel_km:g} km.", kernel_km=KERNEL_KM))
    return density.fires_per_1000_km2


def _read_history(run: RunContext, assets: Table, later_time_s: FloatArray) -> Table:
    """Return the wildfires of HISTORY, with a warning unless they all precede ``later_time_s``."""
    date_field = run[HISTORY_DATE_FIELD]
    history = run.read_table(HISTORY, lambda name: is_date_column(name, date_field) or is_type_name(name))
    check_overlap(assets, history)
    history = history[history.shapes.has_geometry & select_wildfires(run.log, history)]
    time_s = read_event_times(run, history, HISTORY_DATE_FIELD)
    if np.isnan(time_s).all() or np.isnan(later_time_s).all():
        run.log.add_warning(
            tr("Without dates in both fire layers, it cannot be checked that the test follows the history.")
        )
        return history
    end_s = compute_record_end_s(time_s)
    overlap_count = np.count_nonzero(later_time_s <= end_s)
    if overlap_count:
        run.log.add_warning(
            tr(
                "The test overlaps the history in time: {early:,} of the later fires ({span}) began by {day}, when "
                "the history ends. The scores may have seen them, and will look better than they are. Set START_DATE "
                "after that day.",
                early=overlap_count,
                span=format_date_range(later_time_s),
                day=format_date(end_s),
            )
        )
    return history


def _create_metric_fields(metrics_by_name: dict[str, RankingMetrics]) -> FieldValues:
    results = list(metrics_by_name.values())
    baseline = results[-1]
    auc, auc_low, auc_high = np.array([metrics.auc for metrics in results]).T
    top20, top20_low, top20_high = np.array([metrics.top_capture for metrics in results]).T
    gain, gain_low, gain_high = np.array([metrics.compute_auc_gain(baseline) for metrics in results]).T
    return METRIC_FIELDS(
        score=np.array(list(metrics_by_name), object),
        auc=auc,
        auc_low=auc_low,
        auc_high=auc_high,
        top20=top20,
        top20_low=top20_low,
        top20_high=top20_high,
        gain=gain,
        gain_low=gain_low,
        gain_high=gain_high,
    )
