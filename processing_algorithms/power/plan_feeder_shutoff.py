from dataclasses import replace

import numpy as np
from qgis.core import Qgis

from ...core.arrays import FloatArray
from ...core.errors import InputError
from ...core.i18n import tr
from ...core.power.feeders.forecast import Schedule, find_hazardous_periods, schedule_shutoff, summarize_outages
from ...core.power.feeders.risk_curve import compute_risk_curve
from ...core.power.feeders.sections import Sections, distribute_to_segments
from ...core.power.feeders.shutoff import ShutoffPlanner
from ...core.power.feeders.switching import plan_switching
from ..framework.algorithm import GridRiskAlgorithm
from ..framework.fields import FieldValues
from ..framework.parameters.auto_detected_field import AutoDetectedFieldParameter
from ..framework.parameters.choices import BooleanParameter
from ..framework.parameters.numbers import NumberParameter
from ..framework.parameters.optional_values import OptionalNumberParameter
from ..framework.parameters.outputs import NO_GEOMETRY, REPORT, LayerOutput, NumberOutput
from ..framework.run_context import RunContext
from ..framework.toolbox_groups import FEEDERS
from ..inputs.feeder_sections import SWITCHABLE, TIME_LIMIT_S, read_operable_sections, warn_of_gap
from ..inputs.feeder_weather import WEATHER, WEATHER_PARAMETERS, ShutoffWeather, read_shutoff_weather
from ..inputs.feeders import (
    CRITICAL_FIELD,
    PLANNING_PARAMETERS,
    FeederNetwork,
    read_customer_values,
    read_feeder_network,
)
from ..inputs.forecast_time_zone import infer_local_zone
from ..inputs.ignition_fields import read_asset_totals
from .outputs.feeder_shutoff import CURVE_FIELDS, LINE_STYLE, NOTIFICATION_STYLE, SWITCHING_STYLE, FeederShutoff
from .reports.feeder_shutoff import create_feeder_shutoff_blocks

RISK_FIELD = AutoDetectedFieldParameter(
    "RISK_FIELD",
    tr("Risk field"),
    tr("The risk of each whole line, which must be additive: multiply a score or a rate per km by the length first."),
    known_names=("loss_year",),
    fallback_names=("ign_year", "ign_risk"),
)
RISK_REMOVED_PCT = OptionalNumberParameter(
    "RISK_REMOVED_PCT",
    tr("Risk to remove (%)"),
    tr("The de-energized lines hold at least this share of the risk. Give this or WEATHER."),
    0,
    100,
    optional=True,
)
USE_TIES = BooleanParameter(
    "USE_TIES", tr("Back-feed through ties"), tr("Closes normally open devices to keep customers supplied."), False
)
CRITICAL_WEIGHT = NumberParameter(
    "CRITICAL_WEIGHT",
    tr("Weight of a critical customer"),
    tr("Counts as this many customers in a plan for a share of risk. With 1, the fewest customers are de-energized."),
    1,
    1,
    10_000,
)
OUTPUT = LayerOutput("OUTPUT", tr("Feeder shutoff plan"), tr("The lines, and whether each stays energized."))
SWITCHING = LayerOutput(
    "SWITCHING",
    tr("Switching order"),
    tr("The devices to open and to close, in order."),
    Qgis.ProcessingSourceType.VectorPoint,
    optional=True,
)
NOTIFICATIONS = LayerOutput(
    "NOTIFICATIONS", tr("Customers to notify"), tr("The de-energized customer points, critical first."), optional=True
)
CURVE = LayerOutput(
    "CURVE",
    tr("Risk against customers"),
    tr("The risk that other plans remove, and the customers that they de-energize."),
    NO_GEOMETRY,
    optional=True,
    create_by_default=False,
)
CUSTOMERS_OUT = NumberOutput("CUSTOMERS_OUT", tr("Customers de-energized"))
CRITICAL_OUT = NumberOutput("CRITICAL_OUT", tr("Critical customers de-energized"))
CUSTOMER_HOURS = NumberOutput("CUSTOMER_HOURS", tr("Customer-hours de-energized"))
REMOVED_PCT = NumberOutput("REMOVED_PCT", tr("Risk removed (%)"))
GAP = NumberOutput("GAP", tr("Distance from the proven best, at most (share)"))
UNPLANNED_COUNT = NumberOutput("UNPLANNED_COUNT", tr("Feeders not planned"))
_GUST_SCALES = np.arange(15, 4, -1) / 10


class PlanFeederShutoff(GridRiskAlgorithm):
    """Chooses the devices to open and the ties to close on distribution feeders, and lists who loses power.

    For a share of the risk, the plan de-energizes the fewest customers, exactly. From a weather forecast, it
    de-energizes each section while gusts reach its threshold in dry air, and gives the times. Unknown weather counts
    as hazardous.

    The plan follows connectivity only. Back-feed needs an engineer's check of ampacity, voltage, phasing and
    protection.
    """

    algorithm_name = "planfeedershutoff"
    title = tr("Plan a feeder shutoff")
    toolbox_group = FEEDERS
    parameters = (
        *PLANNING_PARAMETERS,
        RISK_FIELD,
        RISK_REMOVED_PCT,
        *WEATHER_PARAMETERS,
        USE_TIES,
        SWITCHABLE,
        CRITICAL_FIELD,
        CRITICAL_WEIGHT,
        TIME_LIMIT_S,
        OUTPUT,
        SWITCHING,
        NOTIFICATIONS,
        CURVE,
        REPORT,
    )
    number_outputs = (CUSTOMERS_OUT, CRITICAL_OUT, CUSTOMER_HOURS, REMOVED_PCT, GAP, UNPLANNED_COUNT)

    def compute(self, run: RunContext) -> None:
        if run.has_value(WEATHER) == (run[RISK_REMOVED_PCT] is not None):
            raise InputError(tr("Give exactly one of RISK_REMOVED_PCT and WEATHER."))
        network = read_feeder_network(run, must_be_radial=True)
        trace = network.trace
        sections = read_operable_sections(run, network)
        risk = sections.sum_values(trace.segments.node, _read_segment_risk(run, network))
        customers = sections.sum_values(trace.customer_node, trace.customers.count)
        critical = read_customer_values(run, network.customers, CRITICAL_FIELD, is_count=True)
        critical = np.zeros(len(network.customers)) if critical is None else critical

        criterion: ShutoffWeather | ShutoffPlanner
        zone = None
        if run.has_value(WEATHER):
            criterion = read_shutoff_weather(run, network, sections, run[USE_TIES])
            zone = criterion.zone or infer_local_zone(run, network.lines)
            schedule = _schedule_from_weather(run, sections, criterion)
        else:
            cost = customers + (run[CRITICAL_WEIGHT] - 1) * sections.sum_values(trace.customer_node, critical)
            criterion = ShutoffPlanner(sections, cost, risk, run[USE_TIES], run.progress.create_subrange(0.8, 1))
            schedule = _schedule_from_risk(run, sections, criterion)
        load_kw = sections.sum_values(trace.customer_node, trace.customers.load_kw)
        operations = plan_switching(
            sections, schedule.is_energized, load_kw, customers, run.progress.create_subrange(0.6, 0.8)
        )
        plan = FeederShutoff(
            network, sections, schedule, summarize_outages(schedule), operations, customers, risk, critical, zone
        )
        _write_plan(run, plan, criterion)


def _read_segment_risk(run: RunContext, network: FeederNetwork) -> FloatArray:
    """Return the risk of each segment. A plan from weather needs no risk field, and then measures risk by length."""
    lines = network.lines
    if run.has_value(WEATHER) and not RISK_FIELD.find_column_name(run, lines):
        run.log.add_note(tr("There is no RISK_FIELD, so risk is measured by length."))
        return distribute_to_segments(network.trace, network.line_length_km)
    name = RISK_FIELD.require_column_name(run, lines)
    row_risk = read_asset_totals(lines, name)
    if not run.has_value(WEATHER):
        _check_risk_is_known(network, name, row_risk)
    run.log.exclude_rows(lines, np.isnan(row_risk), tr("'{field}' is empty, and counts as 0", field=name))
    risk = network.distribute_row_values(np.nan_to_num(row_risk))
    if not risk[network.trace.segments.node >= 0].any():
        raise InputError(
            tr("{title}: no supplied line has any '{field}'. Choose another RISK_FIELD.", title=lines.title, field=name)
        )
    return risk


def _check_risk_is_known(network: FeederNetwork, field_name: str, row_risk: FloatArray) -> None:
    """Raise an ``InputError`` if ``row_risk`` is NaN for a supplied line, which a plan would treat as safe."""
    segments = network.trace.segments
    rows = np.unique(network.trace.lines.row[segments.line[segments.node >= 0]])
    problem = tr("is no risk value, and a plan would treat the line as safe. Fill it in, with 0 for no risk")
    network.lines.reject_rows(rows[np.isnan(row_risk[rows])], field_name, problem)


def _schedule_from_risk(run: RunContext, sections: Sections, planner: ShutoffPlanner) -> Schedule:
    fraction = (run[RISK_REMOVED_PCT] or 0) / 100
    plan = planner.optimize(fraction, run[TIME_LIMIT_S])
    warn_of_gap(run, plan.gap)
    run.set_number_output(GAP, plan.gap)
    is_opened = ~plan.is_energized & plan.is_energized[sections.parent]
    return Schedule(np.array([np.nan]), plan.is_energized[None], is_opened)


def _schedule_from_weather(run: RunContext, sections: Sections, weather: ShutoffWeather) -> Schedule:
    forecast, exposure, rules = weather[:3]
    if find_hazardous_periods(forecast, exposure, rules.humidity_limit_pct, len(sections))[:, -1].any():
        run.log.add_warning(
            tr("The forecast ends in hazardous weather, so the last restoration times are the earliest possible.")
        )
    run.set_number_output(GAP, 0)
    return schedule_shutoff(sections, forecast, exposure, rules)


def _compute_risk_curve(run: RunContext, plan: FeederShutoff, planner: ShutoffPlanner) -> tuple[FieldValues, str]:
    """Return the curve of a plan for a share of the risk, and its caption."""
    if planner.uses_ties:
        curve, gap = planner.compute_curve(plan.customers, run[TIME_LIMIT_S])
        caption = tr("The best plan with ties for each 5 % of the risk.")
        if gap:
            run.log.add_warning(
                tr("TIME_LIMIT_S ended the search for the curve. Its plans are within {gap:.2%} of the best.", gap=gap)
            )
    else:
        curve = compute_risk_curve(plan.sections.parent, plan.customers, plan.risk)
        caption = tr("The best plans that close no tie and give critical customers no extra weight.")
    unknown = np.full(len(curve.customers_out), np.nan)
    risk_pct = 100 * curve.risk_removed / plan.risk.sum()
    return CURVE_FIELDS(
        risk_pct=risk_pct, cust_out=curve.customers_out, cust_hours=unknown, gust_scale=unknown
    ), caption


def _compute_gust_curve(run: RunContext, plan: FeederShutoff, weather: ShutoffWeather) -> tuple[FieldValues, str]:
    """Return the curve of a plan from a forecast, and its caption."""
    plans = []
    for scale in run.progress.create_subrange(0.8, 1).iter_items(_GUST_SCALES.tolist()):
        exposure = weather.exposure._replace(gust_limit_kmh=scale * weather.exposure.gust_limit_kmh)
        schedule = schedule_shutoff(plan.sections, weather.forecast, exposure, weather.rules)
        plans.append(replace(plan, outages=summarize_outages(schedule)))
    curve = CURVE_FIELDS(
        risk_pct=np.array([scaled.risk_removed_pct for scaled in plans]),
        cust_out=np.array([scaled.customers_out for scaled in plans]),
        cust_hours=np.array([scaled.customer_hours for scaled in plans]),
        gust_scale=_GUST_SCALES,
    )
    return curve, tr("The plans for gust thresholds from 50 % to 150 % of those given.")


def _write_plan(run: RunContext, plan: FeederShutoff, criterion: ShutoffWeather | ShutoffPlanner) -> None:
    run.write_layer(OUTPUT, plan.network.lines, plan.create_line_values(), style=LINE_STYLE)
    switching_table, switching = plan.create_switching(run)
    run.write_layer(SWITCHING, switching_table, switching, style=SWITCHING_STYLE)
    run.write_layer(NOTIFICATIONS, *plan.create_notifications(), style=NOTIFICATION_STYLE)
    run.set_number_output(UNPLANNED_COUNT, plan.unplanned_feeder_count)
    run.set_number_output(CUSTOMERS_OUT, plan.customers_out)
    run.set_number_output(CRITICAL_OUT, plan.critical_out)
    run.set_number_output(CUSTOMER_HOURS, plan.customer_hours)
    run.set_number_output(REMOVED_PCT, plan.risk_removed_pct)
    weather_text = plan.describe_weather(criterion) if isinstance(criterion, ShutoffWeather) else ""
    if weather_text:
        run.log.add_note(weather_text)
    if run.has_value(CURVE) or run.has_value(REPORT):
        if isinstance(criterion, ShutoffWeather):
            curve, caption = _compute_gust_curve(run, plan, criterion)
        else:
            curve, caption = _compute_risk_curve(run, plan, criterion)
        run.write_layer(CURVE, run.create_table(len(curve.values["risk_pct"])), curve)
        if run.has_value(REPORT):
            risk_name = RISK_FIELD.find_column_name(run, plan.network.lines)
            run.write_report(
                tr("Feeder shutoff plan"),
                create_feeder_shutoff_blocks(plan, risk_name, weather_text, switching, curve, caption),
            )
