"""The texts and the table of each sheet."""

from collections.abc import Iterator
from datetime import date

import numpy as np

from ....core.arrays import FloatArray, IntArray
from ....core.i18n import tr
from ....core.planning.atlas_sheets import Sheet
from ....core.units import KM_PER_MILE
from ...framework.reports.maps.basemap import describe_location
from ...framework.reports.number_formats import format_quantity
from ...inputs.scores import get_factor_label
from .ranked_circuits import RankedCircuits
from .reasons import RankReasons
from .span_table import TableColumn
from .span_work import SpanWork


def _format_integers(values: FloatArray) -> list[str]:
    return ["" if np.isnan(value) else f"{value:.0f}" for value in values.tolist()]


class SheetContent:
    """Formats ``circuits`` and their ``work``, which is None without a work list."""

    def __init__(self, circuits: RankedCircuits, work: SpanWork | None) -> None:
        spans = circuits.spans
        self._circuits = circuits
        self._work = work
        self._reasons = RankReasons(circuits)
        self._risk = circuits.risk.combined
        self._downstream_customers = spans.read_optional_numbers("cust_down")
        self._customers = spans.read_optional_texts("customers")
        self._protectors = spans.read_optional_texts("protector")

    def create_texts(self, sheet: Sheet, sheet_number: int, sheet_count: int) -> dict[str, str]:
        """Return the text of each label of ``sheet``, number ``sheet_number`` of ``sheet_count``, by item id."""
        location = describe_location(self._circuits.midpoints[sheet.listed_rows[0]])
        if sheet.number:
            subtitle = tr("Work sheet {number} of {count}", number=sheet.number, count=sheet.work_sheet_count)
        else:
            subtitle = tr(
                "Overview. Spans listed, the highest risk first: {count:,} of {total:,}",
                count=len(sheet.listed_rows),
                total=len(sheet.circuit_rows),
            )
        rank = self._circuits.summary.rank[sheet.circuit_index]
        rank_text = tr("Rank {rank:,.0f} of {count:,}", rank=rank, count=len(self._circuits.names))
        return {
            "title": " ".join(self._circuits.names[sheet.circuit_index].split()),
            "rank": tr("not scored") if np.isnan(rank) else rank_text,
            "subtitle": tr("{subtitle}. Span 1: {location}.", subtitle=subtitle, location=location),
            "summary": "\n".join(self._iter_summary_lines(sheet)),
            "reasons": "\n".join(self._reasons.describe_circuit(sheet.circuit_index, sheet.circuit_rows)),
            "work": "\n".join(self._iter_work_lines(sheet)),
            "footer": tr(
                "Sheet {number:,} of {count:,} · {date} · North is up · Midpoints: WGS 84 · Towns: GeoNames",
                number=sheet_number,
                count=sheet_count,
                date=date.today().isoformat(),
            ),
        }

    def _format_size(self, rows: IntArray) -> str:
        size = self._circuits.sizes.values[rows].sum()
        if self._circuits.sizes.is_length:
            return f"{format_quantity(size)}\xa0km ({format_quantity(size / KM_PER_MILE)}\xa0mi)"
        return tr("Assets: {count:,}", count=len(rows))

    def _iter_summary_lines(self, sheet: Sheet) -> Iterator[str]:
        rows = sheet.circuit_rows
        yield self._format_size(rows)
        if len(underground_rows := rows[self._circuits.is_underground[rows]]):
            yield tr("Underground: {size}", size=self._format_size(underground_rows))
        if (fraction := self._circuits.summary.risk_fraction[sheet.circuit_index]) >= 0:
            yield tr("Share of all risk: {fraction:.2%}", fraction=fraction)
        if (customer_count := np.fmax.reduce(self._downstream_customers[rows])) >= 0:
            yield tr("Customers downstream of a span: up to {count:,.0f}", count=customer_count)
        if unscored_count := np.isnan(self._risk[rows]).sum():
            yield tr("Spans without a score: {count:,}", count=unscored_count)

    def _iter_work_lines(self, sheet: Sheet) -> Iterator[str]:
        if self._work is None:
            yield tr("No work list was given.")
            return
        rows = sheet.circuit_rows[self._work.measure[sheet.circuit_rows] != ""]
        if not len(rows):
            yield tr("No work is planned on this circuit.")
            return
        measures = self._work.measure[rows]
        for measure in dict.fromkeys(measures):
            yield f"{measure}: {self._format_size(rows[measures == measure])}"
        if not np.isnan(cost := self._work.cost[rows].sum()):
            yield tr("Cost: {cost:,.0f}", cost=cost)
        yield tr("Spans with work: {count:,}", count=len(rows))
        if sheet.work_sheet_count:
            yield tr("Work sheets: {count:,}", count=sheet.work_sheet_count)

    def create_columns(self, sheet: Sheet) -> list[TableColumn]:
        """Return the columns of the table of ``sheet``, without those that are empty on it."""
        circuits = self._circuits
        rows = sheet.listed_rows
        length_km = circuits.sizes.values[rows] if circuits.sizes.is_length else np.full(len(rows), np.nan)
        risk_header = tr("Risk per km") if circuits.sizes.is_length else tr("Risk")
        columns = [
            TableColumn("#", [str(number) for number in range(1, len(rows) + 1)], is_numeric=True),
            TableColumn(circuits.labels.header, [circuits.labels.texts[row] for row in rows]),
            TableColumn(tr("Length (m)"), _format_integers(1000 * length_km), is_numeric=True),
            TableColumn(tr("Underground"), [tr("yes") if flag else "" for flag in circuits.is_underground[rows]]),
            TableColumn(risk_header, list(map(format_quantity, self._risk[rows])), is_numeric=True),
            TableColumn(tr("Main driver"), list(map(get_factor_label, circuits.drivers[rows]))),
            TableColumn(tr("Customers"), self._customers[rows].tolist(), is_numeric=True),
            TableColumn(
                tr("Customers downstream"), _format_integers(self._downstream_customers[rows]), is_numeric=True
            ),
            TableColumn(tr("Protective device"), self._protectors[rows].tolist()),
        ]
        if self._work is not None:
            columns += [
                TableColumn(tr("Measure"), self._work.measure[rows].tolist()),
                TableColumn(tr("Year"), _format_integers(self._work.year[rows]), is_numeric=True),
                TableColumn(tr("Job"), _format_integers(self._work.job[rows]), is_numeric=True),
            ]
        coordinates = [f"{lat:.5f}, {lon:.5f}" for lon, lat in circuits.midpoints[rows]]
        columns.append(TableColumn(tr("Latitude, longitude"), coordinates, is_numeric=True))
        return [column for column in columns if any(column.cells)]
