"""The report of a set of scenarios."""

import numpy as np

from ....core.i18n import tr
from ....core.power.operational_risk.forecast_errors import ErrorModel
from ....core.power.operational_risk.scenario_statistics import GroupStatistics
from ....core.power.operational_risk.scenarios import LOAD, OTHER, SOLAR, WIND, Scenarios
from ....core.progress import Progress
from ...framework.reports.charts import create_figure, render_figure
from ...framework.reports.report import Block, HeadingBlock, TableBlock
from .operational_risk import FAN_CAPTION, draw_fan_chart

_KIND_LABELS = {LOAD: tr("Load"), WIND: tr("Wind"), SOLAR: tr("Solar")}


def create_scenario_blocks(
    scenarios: Scenarios, statistics: GroupStatistics, model: ErrorModel, progress: Progress
) -> list[Block]:
    """Return fan charts of the ``statistics`` of ``scenarios``, and a table of their error ``model``."""
    series = scenarios.series
    group_kind = statistics.group_kind
    kinds = np.unique(group_kind[group_kind != OTHER])
    figure, panels = create_figure(3, len(kinds))
    for kind, axes in zip(kinds, panels, strict=True):
        progress.raise_if_cancelled()
        time = draw_fan_chart(axes, statistics.sum_kind_mw(kind), f"{_KIND_LABELS[kind]} (MW)")
        axes.plot(time, scenarios.forecast_mw[:, series.kind == kind].sum(axis=1), "--", color="black", lw=1)

    zone_names = series.names[series.zone[series.group_first_series]].astype(object)
    rows = [
        (
            _KIND_LABELS[group_kind[group]],
            zone_names[group],
            tr("fitted") if model.is_fitted[group] else tr("assumed"),
            *model.summarize_group(group),
        )
        for group in np.flatnonzero(group_kind != OTHER).tolist()
    ]
    header = (
        tr("Kind"),
        tr("Zone"),
        tr("Errors"),
        tr("5th percentile"),
        tr("Median"),
        tr("95th percentile"),
        tr("Correlation after an hour"),
    )
    return [
        render_figure(figure, FAN_CAPTION + " " + tr("The forecast is dashed.")),
        HeadingBlock(tr("Errors, as shares")),
        TableBlock(header, rows),
    ]
