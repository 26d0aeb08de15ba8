"""The report of a hardening plan: totals, the buy-down curve, a map and the first jobs."""

from collections.abc import Sequence

import numpy as np

from ....core.arrays import FloatArray
from ....core.i18n import tr
from ....core.planning.hardening import NO_MEASURE
from ....core.planning.work_list import BuyDownCurve, WorkList
from ....core.progress import Progress
from ...framework.reports.asset_labels import AssetLabels
from ...framework.reports.charts import create_figure, render_figure
from ...framework.reports.maps.chart import MapChart
from ...framework.reports.report import Block, HeadingBlock, ImageBlock, MetricsBlock, ParagraphBlock, TableBlock
from ...framework.styles import CATEGORICAL_COLORS, DANGER_COLORS, UNKNOWN_COLOR
from ...framework.table import Table
from ..outputs.work_list import SHUTOFF_LABEL, assign_measure_colors

_TOP_COUNT = 25
_LABEL_FIELD_NAMES = ("feeder", "section", "circuit", "name", "id", "source_id", "segment")
_OUTCOME_HEADER = (tr("Km"), tr("Cost"), tr("Risk removed"))
_BUDGET_MULTIPLES = (0.25, 0.5, 2, 4)


def create_plan_blocks(
    work: WorkList,
    segments: Table,
    labels: AssetLabels,
    yearly_budgets: FloatArray,
    yearly_unit: str,
    progress: Progress,
) -> list[Block]:
    """Return the report of the ``work`` that ``yearly_budgets`` buy on ``segments``, which ``labels`` identify.

    :param yearly_unit: the unit of the risk per year, or "" for a relative score.
    """
    budget = float(yearly_budgets.sum())
    cost = work.cost.sum()
    removed_fraction = work.removed_fraction
    budget_rows = [
        (_format_cost(budget * multiple), f"{work.curve.interpolate_fraction(budget * multiple):.2%}")
        for multiple in _BUDGET_MULTIPLES
    ]
    gap = np.ceil(round(work.plan.gap * 1e5, 4)) / 1e5  # rounded up, because it is a bound
    progress.raise_if_cancelled()
    return [
        MetricsBlock(
            [
                (f"{removed_fraction:.1%}", tr("of the risk removed")),
                (_format_cost(cost), tr("spent, of {budget}", budget=_format_cost(budget))),
                (
                    f"{work.length_km[work.treated_rows].sum():,.0f} km",
                    tr("treated, in {count:,} segments", count=len(work.treated_rows)),
                ),
                (f"{gap:.3%}", tr("is the most that it can fall short of the best plan")),
            ]
        ),
        *([ParagraphBlock(describe_yearly_loss(work, yearly_unit))] if yearly_unit else []),
        ParagraphBlock(
            tr(
                "Going down a list by risk removed per unit of cost would remove {share:.1%}. The plan takes each "
                "measure to remove its stated share of a segment's risk, whatever is done to the segments beside it.",
                share=work.compute_greedy_fraction(budget),
            )
        ),
        *_create_shutoff_blocks(work),
        _create_measure_table(work),
        *([_create_year_table(work, yearly_budgets)] if len(yearly_budgets) > 1 else []),
        HeadingBlock(tr("What other budgets would buy")),
        _plot_buy_down_curve(work.curve, cost, removed_fraction, budget),
        TableBlock((tr("Budget"), tr("Risk removed, at most")), budget_rows, formatted_columns=(0, 1)),
        HeadingBlock(tr("The work")),
        *([_plot_work_map(work, segments, progress)] if segments.stored_geometry else []),
        _create_job_table(work, segments, labels),
    ]


def describe_yearly_loss(work: WorkList, yearly_unit: str) -> str:
    """Return the sentence that states the risk that ``work`` removes, in ``yearly_unit`` per year."""
    return tr(
        "The plan avoids {removed:,.3f} of the {total:,.3f} {unit} per year from fires that the lines start.",
        removed=work.plan.risk_removed,
        total=work.total_risk,
        unit=yearly_unit,
    )


def _create_shutoff_blocks(work: WorkList) -> list[Block]:
    if work.shutoffs is None or not work.shutoffs.base_hours:
        return []
    base_hours = work.shutoffs.base_hours
    avoided_hours = work.cumulative_avoided_hours[-1]
    if work.plan.shutoff_value:
        objective = tr("The plan gives up fire risk where the shutoff hours are worth more, at RISK_PER_HOUR.")
    else:
        objective = tr(
            "Shutoff hours did not affect the choice of work. To weigh them, raise RISK_PER_HOUR: at {weight:.2g}, "
            "all the shutoffs count as much as all the fire risk.",
            weight=work.total_risk / base_hours,
        )
    metrics = [
        (f"{avoided_hours:,.0f}", tr("customer-hours of shutoff avoided per year")),
        (f"{base_hours - avoided_hours:,.0f}", tr("remain, of {total:,.0f}", total=base_hours)),
    ]
    rule = tr(
        "A customer is spared only if every overhead line in the sections back to the source withstands the gust. "
        "Back-feed through ties is not counted."
    )
    return [MetricsBlock(metrics), ParagraphBlock(f"{rule} {objective}")]


def _create_measure_table(work: WorkList) -> TableBlock:
    rows = []
    for index, name in enumerate(work.measures.names):
        totals = work.compute_measure_totals(index)
        rows.append(
            (
                name,
                _format_cost(cost_per_km) if (cost_per_km := work.measures.cost_per_km[index]) else None,
                f"{work.measures.effectiveness[index]:.0%}",
                totals.segment_count,
                f"{totals.length_km:,.1f}",
                _format_cost(totals.cost),
                f"{totals.removed_fraction:.2%}",
            )
        )
    header = (tr("Measure"), tr("Cost per km"), tr("Effectiveness"), tr("Segments"), *_OUTCOME_HEADER)
    return TableBlock(header, rows, formatted_columns=range(1, len(header)))


def _create_year_table(work: WorkList, yearly_budgets: FloatArray) -> TableBlock:
    years = work.schedule_years(yearly_budgets)
    table_rows = []
    for year, budget in enumerate(yearly_budgets.tolist(), start=1):
        rows = work.treated_rows[years == year]
        length_km = work.length_km[rows].sum()
        removed_fraction = work.removed_risk[rows].sum() / work.total_risk
        cost = _format_cost(work.cost[rows].sum())
        table_rows.append((year, _format_cost(budget), f"{length_km:,.1f}", cost, f"{removed_fraction:.2%}"))
    header = (tr("Year of the plan"), tr("Budget"), *_OUTCOME_HEADER)
    return TableBlock(header, table_rows, formatted_columns=range(len(header)))


def _format_cost(amount: float) -> str:
    return f"{amount:,.0f}" if amount >= 1000 else f"{amount:.4g}"


def _plot_buy_down_curve(curve: BuyDownCurve, cost: float, removed_fraction: float, budget: float) -> ImageBlock:
    figure, panels = create_figure(3.4, column_count=2)
    full_cost = curve.cost[-1] or 1
    zoomed_cost = min(_BUDGET_MULTIPLES[-1] * budget, full_cost) or full_cost
    for axes, max_cost in zip(panels, (zoomed_cost, full_cost), strict=True):
        is_in_millions = max_cost > 1e7
        unit = 1e6 if is_in_millions else 1
        label = tr("Spending (millions)") if is_in_millions else tr("Spending")
        spending = np.linspace(0, max_cost, 500)
        axes.plot(spending / unit, 100 * (1 - curve.interpolate_fraction(spending)), color=CATEGORICAL_COLORS[0])
        axes.plot(cost / unit, 100 * (1 - removed_fraction), "o", color=DANGER_COLORS[2], label=tr("this plan"))
        axes.set(xlabel=label, ylabel=tr("Risk that remains (%)"))
    panels[0].legend(frameon=False)
    return render_figure(figure, tr("The risk buy-down curve, near this budget and in full. No plan can lie below it."))


def _plot_work_map(work: WorkList, segments: Table, progress: Progress) -> Block:
    shapes = segments.shapes
    chart = MapChart(shapes)
    chart.draw_shapes(shapes[work.plan.measure == NO_MEASURE], UNKNOWN_COLOR, tr("no work"), 1.5)
    for name, color in assign_measure_colors(work.measures).items():
        chart.draw_shapes(shapes[work.measure_name == name], color, name, 3.5)
    chart.add_insets(shapes[[row]] for row in work.treated_rows)
    return chart.render_image(tr("Where each measure goes."), progress)


def _create_job_table(work: WorkList, segments: Table, asset_labels: AssetLabels) -> TableBlock:
    """Return the first jobs of ``work``, each with the labels of its first segment."""
    job_number = work.compute_running_totals().job_number
    job_rows = [work.treated_rows[job_number == number] for number in np.unique(job_number)[:_TOP_COUNT]]
    first_rows = np.array([rows[0] for rows in job_rows], int)
    labeled_names = asset_labels.header.split("/")
    label_columns = [segments.find_column(name) for name in _LABEL_FIELD_NAMES if name not in labeled_names]
    varying_names = [column.name for column in label_columns if column and len(set(column.to_texts())) > 1]
    columns: dict[str, Sequence[str | int]] = {
        name: segments[first_rows].get_column(name).to_texts() for name in varying_names
    }
    columns[asset_labels.header] = [asset_labels.texts[rows[0]] + (",…" if len(rows) > 1 else "") for rows in job_rows]
    if any(len(rows) > 1 for rows in job_rows):
        columns[tr("Segments")] = list(map(len, job_rows))
    header = (tr("Job number"), *columns, tr("Measure"), *_OUTCOME_HEADER)
    jobs = [
        (
            index + 1,
            *(values[index] for values in columns.values()),
            work.measure_name[rows[0]],
            work.length_km[rows].sum(),
            _format_cost(work.cost[rows].sum()),
            f"{work.removed_risk[rows].sum() / work.total_risk:.3%}",
        )
        for index, rows in enumerate(job_rows)
    ]
    if work.shutoffs is None:
        return TableBlock(header, jobs)
    hours = work.cumulative_avoided_hours
    return TableBlock(
        (*header, SHUTOFF_LABEL), [(*job, f"{hours[number]:,.0f}") for number, job in enumerate(jobs, start=1)]
    )
