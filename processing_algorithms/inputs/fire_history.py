"""A record of past fires, and the weight of each row in the fire density."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ...core.arrays import FloatArray, IntArray
from ...core.clustering.fire_events import label_fire_events
from ...core.geo.geometry import Shapes
from ...core.i18n import tr
from ...core.risk import history
from ...core.units import SECONDS_PER_DAY
from ..framework.column_lookups import normalize_name
from ..framework.parameters.data_sources import LayerParameter
from ..framework.parameters.numbers import NumberParameter
from ..framework.readers.overlap import check_overlap
from ..framework.run_context import RunContext
from ..framework.table import Table
from .fire_sizes import SIZE_FIELD, is_size_name, read_fire_acres
from .incident_types import is_type_name, select_wildfires

HISTORY = LayerParameter(
    "HISTORY", tr("Past fires"), tr("Fire origins, perimeters or satellite detections, over as many years as you have.")
)
KERNEL_KM = NumberParameter(
    "KERNEL_KM",
    tr("Reach of a past fire (km)"),
    tr("The standard deviation of the bell curve over which each past fire is spread. Standard method only."),
    history.KERNEL_KM,
    1,
    50,
    advanced=True,
)
_DETECTION_COLUMNS = ("acqdate", "type")


@dataclass(frozen=True)
class PastFires:
    """The located rows of a fire record.

    :param shapes: their geometry.
    :param weight: each row's weight in the fire density, of shape (row_count,).
    """

    shapes: Shapes
    weight: FloatArray


@dataclass(frozen=True)
class FireEvents:
    """The located rows of a fire record, with their sizes or else their grouping into fires.

    :param table: the rows.
    :param acres: each row's size, with NaN if unknown; None if the record has no sizes.
    :param labels: the index of each row's fire if the rows are satellite detections; otherwise None.
    """

    table: Table
    acres: FloatArray | None = None
    labels: IntArray | None = None


def read_fire_record(
    run: RunContext,
    parameter: LayerParameter,
    assets: Table,
    is_extra_column: Callable[[str], bool] = lambda name: False,
) -> Table:
    """Return the wildfires in the layer ``parameter`` of ``run``, which is expected to overlap ``assets``.

    :param is_extra_column: selects columns to read besides those of size and type.
    """
    required_names = (normalize_name(run[SIZE_FIELD]), *_DETECTION_COLUMNS)

    def is_required_column(name: str) -> bool:
        return (
            is_size_name(name) or is_type_name(name) or normalize_name(name) in required_names or is_extra_column(name)
        )

    fires = run.read_table(parameter, is_required_column)
    check_overlap(assets, fires)
    return fires[select_wildfires(run.log, fires)]


def read_past_fires(run: RunContext, fires: Table) -> PastFires:
    """Return the located rows of ``fires``, weighted by size, else by satellite fire event, else equally.

    :param run: a run whose algorithm declares ``SIZE_FIELD`` and ``SIZE_UNIT``.
    """
    return weight_fire_events(run, read_fire_events(run, fires))


def read_fire_events(run: RunContext, fires: Table) -> FireEvents:
    """Return the located rows of ``fires``, for a ``run`` whose algorithm declares ``SIZE_FIELD`` and ``SIZE_UNIT``."""
    fires = fires[fires.shapes.has_geometry]
    acres = read_fire_acres(run, fires)
    if acres is not None:
        return FireEvents(fires, acres)
    if fires.find_column("acq_date"):
        return _group_detections(run, fires)
    run.log.add_warning(
        tr("{title} gives no fire sizes, so small fires count as much as large ones.", title=fires.title)
    )
    return FireEvents(fires)


def weight_fire_events(run: RunContext, events: FireEvents) -> PastFires:
    """Return ``events`` with their weights in the fire density, and log the rule to ``run``."""
    fires = events.table
    acres = events.acres
    if acres is not None:
        large_count = np.count_nonzero(acres >= history.LARGE_FIRE_ACRES)
        run.log.add_note(
            tr(
                "{large:,} of {count:,} past fires reach {acres:.0f} acres and count in full. Smaller ones "
                "count less, by the square of their size.",
                large=large_count,
                count=len(fires),
                acres=history.LARGE_FIRE_ACRES,
            )
        )
        if unknown_count := np.isnan(acres).sum():
            run.log.add_note(
                tr(
                    "{title}: {unknown:,} fires have no size, and count as an average one.",
                    title=fires.title,
                    unknown=unknown_count,
                )
            )
        return PastFires(fires.shapes, history.compute_size_weight(acres))
    if events.labels is not None:
        return PastFires(fires.shapes, history.compute_event_weight(events.labels))
    return PastFires(fires.shapes, np.ones(len(fires)))


def _group_detections(run: RunContext, detections: Table) -> FireEvents:
    if type_column := detections.find_column("type"):
        is_static = type_column.to_numbers() > 0
        run.log.exclude_rows(detections, is_static, tr("marked by FIRMS as a volcano, industry or offshore"))
        if is_static.all():
            detections.reject_row(
                0, type_column.name, tr("is not a vegetation fire, nor is any other row. Choose another history")
            )
        detections = detections[~is_static]
    time_days = detections.read_times("acq_date") / SECONDS_PER_DAY
    detections.reject_rows(np.isnan(time_days), "acq_date", tr("is empty. Fill it in, or remove the row"))
    event_labels = label_fire_events(detections.shapes.lonlat, time_days)
    run.log.add_note(
        tr(
            "{count:,} satellite detections make {fires:,} fires, which count once each.",
            count=len(detections),
            fires=event_labels.max() + 1,
        )
    )
    return FireEvents(detections, labels=event_labels)
