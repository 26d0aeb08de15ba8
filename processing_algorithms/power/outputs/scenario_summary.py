"""The summary table of a set of scenarios."""

import numpy as np

from ....core.i18n import tr
from ....core.power.operational_risk.scenario_statistics import GroupStatistics
from ....core.power.operational_risk.scenarios import SERIES_KINDS, Scenarios
from ...framework.fields import DATETIME, REAL, TEXT, FieldSchema, format_utc_times
from ...framework.parameters.outputs import NO_GEOMETRY, LayerOutput
from ...framework.run_context import RunContext

SUMMARY = LayerOutput(
    "SUMMARY",
    tr("Scenario summary"),
    tr("The spread by step, kind and zone."),
    NO_GEOMETRY,
    optional=True,
    create_by_default=False,
)
_SUMMARY_FIELDS = FieldSchema(
    time=(DATETIME, tr("Time (UTC)")),
    kind=(TEXT, tr("Kind")),
    zone=(TEXT, tr("Zone")),
    forecast=(REAL, tr("Forecast (MW)")),
    p05_mw=(REAL, tr("5th percentile (MW)")),
    median_mw=(REAL, tr("Median (MW)")),
    p95_mw=(REAL, tr("95th percentile (MW)")),
)


def write_summary(run: RunContext, scenarios: Scenarios, statistics: GroupStatistics) -> None:
    """Write the ``statistics`` of ``scenarios`` to SUMMARY, with one row per step and series group."""
    series = scenarios.series
    step, group = np.indices(statistics.median_mw.shape).reshape(2, -1)
    zone_names = series.names[series.zone[series.group_first_series]].astype(object)
    fields = _SUMMARY_FIELDS(
        time=format_utc_times(scenarios.times_s)[step],
        kind=np.array(SERIES_KINDS, object)[statistics.group_kind[group]],
        zone=zone_names[group],
        forecast=series.sum_by_group(scenarios.forecast_mw).ravel(),
        p05_mw=statistics.p05_mw.ravel(),
        median_mw=statistics.median_mw.ravel(),
        p95_mw=statistics.p95_mw.ravel(),
    )
    run.write_layer(SUMMARY, run.create_table(len(step)), fields)
