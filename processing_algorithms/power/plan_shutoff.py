from dataclasses import replace

import numpy as np

from ...core.arrays import AnyArray, FloatArray
from ...core.errors import InputError
from ...core.i18n import tr
from ...core.power.network.switching import compute_switch_risk
from ...core.power.shutoff.load_targets import compute_deenergized_fraction, plan_for_load_target
from ...core.power.shutoff.optimization import ShutoffOptimizer
from ...core.power.shutoff.study import (
    compute_risk_curve,
    compute_threshold_plans,
    create_branch_risks,
    create_published_risks,
    select_riskiest_branches,
)
from ...core.power.solver import import_highspy
from ..framework.algorithm import GridRiskAlgorithm
from ..framework.fields import INTEGER, REAL, FieldSchema
from ..framework.parameters.choices import EnumParameter
from ..framework.parameters.numbers import NumberParameter
from ..framework.parameters.optional_values import OptionalNumberParameter
from ..framework.parameters.outputs import NO_GEOMETRY, REPORT, LayerOutput, NumberOutput
from ..framework.parameters.strings import FieldParameter
from ..framework.reports.asset_labels import LABEL_FIELD, read_asset_labels
from ..framework.run_context import RunContext
from ..framework.styles import DANGER_COLORS, NORMAL_COLOR, CategorizedStyle, create_banded_style
from ..framework.table import Table
from ..framework.toolbox_groups import POWER
from ..inputs.network import NETWORK_PARAMETERS, NetworkLayers, read_network
from ..inputs.switches import SWITCH_EXPRESSION, SWITCH_FIELD, read_switches
from .reports.shutoff import CURVE_FIELDS, create_shutoff_blocks

RISK_FIELD = FieldParameter(
    "RISK_FIELD",
    tr("Risk field"),
    tr("What each branch risks while energized. Without a field risk: loss_year, or ign_year."),
    "risk",
    parent_name="BRANCHES",
)
ALPHA = OptionalNumberParameter(
    "ALPHA",
    tr("Weight of risk against load"),
    tr(
        "From 0, which serves all it can, to 1, which only lowers risk. Give this or SERVE_PCT. With neither, the "
        "plan has the least risk that sheds no more load."
    ),
    0,
    1,
    optional=True,
)
SERVE_PCT = OptionalNumberParameter(
    "SERVE_PCT",
    tr("Load to serve (%)"),
    tr("The plan has the least risk that serves this much."),
    0,
    100,
    optional=True,
)
METHOD = EnumParameter(
    "METHOD",
    tr("Method"),
    tr(
        "standard weighs shares of the total load and of the total branch risk. published weighs load per unit "
        "against risk as given, and counts the power_risk of buses and generators too, as PowerModelsWildfire.jl does."
    ),
    ("standard", "published"),
    advanced=True,
)
SWITCHABLE = NumberParameter(
    "SWITCHABLE",
    tr("Branches that may be opened"),
    tr("This many of the riskiest that have a switch. More is slower."),
    100,
    1,
    10**6,
    advanced=True,
)
TIME_LIMIT_S = NumberParameter(
    "TIME_LIMIT_S",
    tr("Time limit (seconds)"),
    tr("For the plan, and as much again for the curve. At the limit, the best plan so far is given with its gap."),
    60.0,
    1,
    86_400,
    advanced=True,
)
BRANCH_LABEL_FIELD = replace(
    LABEL_FIELD,
    help=tr("Identifies each branch in the report. Left empty, its id in the network."),
    parent_name="BRANCHES",
)
OUTPUT = LayerOutput("OUTPUT", tr("Shutoff plan"), tr("The branches, and whether each stays energized."))
SERVED = LayerOutput("SERVED", tr("Load served"), tr("The buses, with the load that they keep."), optional=True)
CURVE = LayerOutput(
    "CURVE",
    tr("Risk against load"),
    tr("For the threshold rule and the best plans."),
    NO_GEOMETRY,
    optional=True,
    create_by_default=False,
)
SERVED_MW = NumberOutput("SERVED_MW", tr("Load served (MW)"))
RISK = NumberOutput("RISK", tr("Risk that remains"))
OPENED = NumberOutput("OPENED", tr("Branches opened"))
GAP = NumberOutput("GAP", tr("Distance from the proven best, at most (share)"))
_BRANCH_FIELDS = FieldSchema(
    energized=(INTEGER, tr("Energized (1 or 0)")), opened=(INTEGER, tr("Opened by the plan (1 or 0)"))
)
_BUS_FIELDS = FieldSchema(
    served_mw=(REAL, tr("Load served (MW)")), dark_share=(REAL, tr("Share of its load that is shut off"))
)
_BRANCH_STYLE = CategorizedStyle(
    "if(energized, 1, 0)", {1: NORMAL_COLOR, 0: DANGER_COLORS[2]}, labels={1: tr("energized"), 0: tr("shut off")}
)
_SERVED_STYLE = create_banded_style("100 * dark_share", (1, 25, 50, 99), tr("% shut off"))
_THRESHOLD_COUNT = 8


class PlanShutoff(GridRiskAlgorithm):
    """Chooses the branches to de-energize that remove most wildfire risk for the least lost load.

    Only branches with a switch are opened. A radial feeder must identify them by a field or an expression.

    The report sets the best plans beside the plain rule that opens every branch above a threshold.

    This is advice for planners, not a switching order. It is a DC model in which every island with a generator
    survives. It knows nothing of voltages, stability, N-1 security, protection or critical customers.
    """

    algorithm_name = "planshutoff"
    title = tr("Plan a power shutoff")
    toolbox_group = POWER
    parameters = (
        *NETWORK_PARAMETERS,
        RISK_FIELD,
        SWITCH_FIELD,
        SWITCH_EXPRESSION,
        ALPHA,
        SERVE_PCT,
        METHOD,
        SWITCHABLE,
        TIME_LIMIT_S,
        BRANCH_LABEL_FIELD,
        OUTPUT,
        SERVED,
        CURVE,
        REPORT,
    )
    number_outputs = (SERVED_MW, RISK, OPENED, GAP)

    def compute(self, run: RunContext) -> None:
        import_highspy(tr("A shutoff plan"))
        alpha = run[ALPHA]
        serve_pct = run[SERVE_PCT]
        if alpha is not None and serve_pct is not None:
            raise InputError(tr("Give either ALPHA or SERVE_PCT, not both."))
        layers = read_network(run)
        time_limit_s = run[TIME_LIMIT_S]
        progress = run.progress
        risk_name = _choose_risk_field(run, layers.branches)
        shutoff, risk = _read_problem(run, layers, risk_name)
        plans_by_threshold = compute_threshold_plans(
            shutoff, risk, _THRESHOLD_COUNT, time_limit_s, progress.create_subrange(0, 0.2)
        )
        initial_plans = list(plans_by_threshold.values())
        if alpha is not None:
            plan = shutoff.optimize_tradeoff(alpha, time_limit_s, initial_plans, progress)
        else:
            plan = plan_for_load_target(shutoff, serve_pct, initial_plans, time_limit_s, progress)
        if plan.gap:
            run.log.add_warning(
                tr("The time limit came first. The plan is within {gap:.2%} of the best possible.", gap=plan.gap)
            )

        is_opened = layers.network.branches.in_service & ~plan.is_closed
        branch_values = _BRANCH_FIELDS(energized=plan.is_energized.astype(int), opened=is_opened.astype(int))
        run.write_layer(OUTPUT, layers.branches, branch_values, style=_BRANCH_STYLE)
        bus_values = _BUS_FIELDS(served_mw=plan.served_mw, dark_share=compute_deenergized_fraction(shutoff, plan))
        run.write_layer(SERVED, layers.buses, bus_values, style=_SERVED_STYLE)
        run.set_number_output(SERVED_MW, float(plan.served_mw.sum()))
        run.set_number_output(RISK, plan.risk)
        run.set_number_output(OPENED, int(is_opened.sum()))
        run.set_number_output(GAP, plan.gap)
        if run.has_value(CURVE) or run.has_value(REPORT):
            curve = compute_risk_curve(
                shutoff, plans_by_threshold, plan, time_limit_s, progress.create_subrange(0.6, 1)
            )
            columns = dict(zip(CURVE_FIELDS.definitions, np.array(curve).T, strict=True))
            run.write_layer(CURVE, run.create_table(len(curve)), CURVE_FIELDS(**columns))
            if run.has_value(REPORT):
                labels = _read_branch_labels(run, layers)
                run.write_report(
                    tr("Power shutoff plan"),
                    create_shutoff_blocks(layers, labels, shutoff, plan, curve, risk, risk_name),
                )


def _read_branch_labels(run: RunContext, layers: NetworkLayers) -> AnyArray:
    if not run[BRANCH_LABEL_FIELD]:
        return layers.network.branches.ids
    return np.array(read_asset_labels(run, layers.branches, BRANCH_LABEL_FIELD).texts, object)


def _read_optional_risk(table: Table, name: str) -> FloatArray:
    """Return the column ``name`` of ``table``, or NaN if it is absent."""
    return table.read_non_negative_numbers(name) if table.find_column(name) else np.full(len(table), np.nan)


def _choose_risk_field(run: RunContext, branches: Table) -> str:
    """Return the field with the risk of a whole branch. An ignition field per km is replaced by its total."""
    requested_name = run[RISK_FIELD]
    if requested_name == RISK_FIELD.default:
        column = branches.find_column(requested_name, "loss_year", "ign_year")
    else:
        total_names = {"ign_rate": "ign_year", "loss_km": "loss_year"}
        column = branches.find_column(total_names.get(requested_name.lower(), requested_name))
    if column is None:
        return requested_name
    run.log.add_note(tr("Risk is taken from the field {name}.", name=column.name))
    return column.name


def _read_problem(run: RunContext, layers: NetworkLayers, field_name: str) -> tuple[ShutoffOptimizer, FloatArray]:
    """Return the shutoff problem for ``field_name`` of ``layers``, and each branch's risk for the threshold rule."""
    network = layers.network
    in_service = network.branches.in_service
    risk = layers.branches.read_non_negative_numbers(field_name)
    if not (risk[in_service] > 0).any():
        raise InputError(
            tr(
                "{title}: no branch in service has any '{field}'. Choose another RISK_FIELD.",
                title=layers.branches.title,
                field=field_name,
            )
        )
    if not (network.buses.compute_demand_mw() > 0).any():
        raise InputError(tr("{title} has no load to weigh against the risk. Fill in pd_mw.", title=layers.buses.title))
    layers.check_slack_capacity()
    has_switch = read_switches(run, layers)
    has_sections = not has_switch[in_service].all()
    if run[METHOD] == "published":
        tables = (layers.branches, layers.buses, layers.generators)
        _, bus_risk, generator_risk = (_read_optional_risk(table, "power_risk") for table in tables)
        fixed_risk = np.concatenate([_read_optional_risk(table, "fixed_risk") for table in tables])
        risks = create_published_risks(network, risk, bus_risk, generator_risk, fixed_risk)
        return ShutoffOptimizer(network, risks, has_switch, is_published=True, has_sections=has_sections), risks.branch
    if has_sections:
        run.log.exclude_rows(layers.branches, np.isnan(risk) & in_service & ~has_switch, tr("no risk value"))
        switch_risk = compute_switch_risk(network, risk, has_switch)
        is_switchable = select_riskiest_branches(switch_risk, in_service, run[SWITCHABLE])
        run.log.add_note(tr("The {count:,} switches that isolate most risk may be opened.", count=is_switchable.sum()))
        return ShutoffOptimizer(
            network, create_branch_risks(network, risk), is_switchable, has_sections=True
        ), switch_risk
    run.log.exclude_rows(layers.branches, np.isnan(risk) & in_service, tr("no risk value, so they are never opened"))
    is_switchable = select_riskiest_branches(risk, in_service, run[SWITCHABLE])
    risk_fraction = risk[is_switchable].sum() / np.nansum(risk[in_service])
    run.log.add_note(
        tr(
            "The {count:,} riskiest branches may be opened. They hold {share:.1%} of the risk.",
            count=is_switchable.sum(),
            share=risk_fraction,
        )
    )
    return ShutoffOptimizer(network, create_branch_risks(network, risk), is_switchable), risk
