"""The back-test of scores against later ignitions, per km of overhead line."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ....core.arrays import FloatArray, scatter_rows
from ....core.errors import InputError
from ....core.i18n import tr
from ....core.planning.ranking_metrics import RankingMetrics
from ....core.planning.rate_metrics import (
    assign_blocks,
    compute_occurrence_auc,
    compute_quantile_rates,
    evaluate_rates,
)
from ...framework.fields import REAL, FieldSchema, FieldValues
from ...framework.parameters.common import SEED
from ...framework.reports.report import Block
from ...framework.run_context import RunContext
from ...framework.table import Table
from ...inputs import ignition_records, overhead_lines
from ...inputs.fire_outcomes import BLOCK_KM, DRAWS, MIN_ACRES
from ...inputs.ignition_records import IgnitionRecord, read_ignition_record
from ...inputs.overhead_lines import match_ignitions, read_overhead_lengths
from ..reports.ignition_backtest import create_ignition_backtest_blocks

IGNITIONS = replace(
    ignition_records.OPTIONAL_IGNITIONS,
    label=tr("Later ignitions"),
    help=tr("Instead of later fires: the fires that your equipment started after everything the scores rest on."),
)
IGNITION_DATE_FIELD = replace(
    ignition_records.DATE_FIELD, name="IGNITION_DATE_FIELD", label=tr("Ignitions' date field")
)
IGNITION_PARAMETERS = (
    IGNITIONS,
    replace(overhead_lines.ID_FIELD, advanced=True),
    replace(overhead_lines.LENGTH_FIELD, advanced=True),
    overhead_lines.OVERHEAD,
    overhead_lines.MAX_DISTANCE_M,
    IGNITION_DATE_FIELD,
)
LENGTH_ALONE_NAME = "length alone"  # not translated
_METRIC_FIELDS = FieldSchema(asset_auc=(REAL, tr("AUC for whether an asset had an ignition")))
_ASSET_FIELDS = FieldSchema(ign_later=(REAL, tr("Later ignitions")), tested=(REAL, tr("Weight in the test (km, or 1)")))
_MIN_BLOCK_COUNT = 10


class IgnitionBacktest(NamedTuple):
    """The results of a back-test against ignitions."""

    metrics_by_name: dict[str, RankingMetrics]
    metric_fields: FieldValues  # one row per entry of ``metrics_by_name``
    asset_fields: FieldValues
    report_blocks: list[Block]


def read_later_ignitions(run: RunContext) -> IgnitionRecord:
    """Return the record IGNITIONS, within the period of ``run``."""
    if run[MIN_ACRES]:
        raise InputError(tr("MIN_ACRES applies only to FIRES. Set it to 0, and filter IGNITIONS instead."))
    return read_ignition_record(run, IGNITIONS, IGNITION_DATE_FIELD)


def evaluate_ignitions(
    run: RunContext,
    assets: Table,
    scores: dict[str, FloatArray],
    baselines: dict[str, FloatArray],
    record: IgnitionRecord,
    has_report: bool,
) -> IgnitionBacktest:
    """Return the skill of ``scores``, then of length alone, then of ``baselines``, against the ignitions of ``record``.

    :param scores: values per km, one for each of ``assets``, as are ``baselines``. NaN in any excludes the asset.
    :param has_report: whether to create the report blocks.
    """
    length_km = read_overhead_lengths(run, assets, prefers_rated_lengths=True).length_km
    scores = scores | {LENGTH_ALONE_NAME: np.ones(len(assets))} | baselines  # equal rates make counts follow length
    matched = match_ignitions(run, assets, length_km, record)
    lines = matched.lines
    rows = matched.asset_rows
    group_counts = np.bincount(matched.group, minlength=len(lines.group_km)).astype(float)
    asset_counts = (group_counts / lines.group_km)[lines.group] * lines.length_km

    # Ignitions are matched first, so that those of an unscored asset are not given to its neighbor.
    is_tested = length_km > 0
    for name, values in scores.items():
        run.log.exclude_rows(assets, is_tested & np.isnan(values), tr("no {name}", name=name))
        is_tested &= ~np.isnan(values)
    tested_km = lines.length_km * is_tested[rows]
    group_km = np.bincount(lines.group, tested_km)
    groups = np.flatnonzero(group_km)
    exposure_km = group_km[groups]
    counts = (group_counts * group_km / lines.group_km)[groups]
    if not counts.any():
        raise InputError(tr("No ignition of {title} is on an asset that has every score.", title=record.table.title))
    group_scores = [
        # Single precision retains the ties that rounding errors in the mean would break.
        (np.bincount(lines.group, np.nan_to_num(values[rows]) * tested_km)[groups] / exposure_km).astype(np.float32)
        for values in scores.values()
    ]

    block = assign_blocks(lines.group_lonlat[groups], run[BLOCK_KM])
    if (block_count := len(np.unique(block[counts > 0]))) < _MIN_BLOCK_COUNT:
        run.log.add_warning(
            tr("Ignitions lie in only {count} blocks, so the intervals are unsure. Lower BLOCK_KM.", count=block_count)
        )
    progress = run.progress.create_subrange(0.6, 0.9)
    results = evaluate_rates(group_scores, counts, exposure_km, block, run[DRAWS], run[SEED], progress)
    metrics_by_name = dict(zip(scores, results, strict=True))
    asset_auc = np.array([compute_occurrence_auc(score * exposure_km, counts) for score in group_scores])
    blocks = []
    if has_report:
        quantiles = compute_quantile_rates(group_scores[0], counts, exposure_km * record.period.year_count)
        blocks = create_ignition_backtest_blocks(metrics_by_name, asset_auc, quantiles, record.period)
    asset_fields = _ASSET_FIELDS(
        ign_later=np.where(is_tested, scatter_rows(rows, asset_counts, len(assets)), np.nan),
        tested=np.where(is_tested, length_km, 0),
    )
    return IgnitionBacktest(metrics_by_name, _METRIC_FIELDS(asset_auc=asset_auc), asset_fields, blocks)
