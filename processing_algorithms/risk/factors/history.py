"""The fire history factor."""

import numpy as np

from ....core.arrays import FloatArray
from ....core.i18n import tr
from ....core.progress import Progress
from ....core.risk import history
from ...framework.fields import REAL, FieldSchema, FieldValues
from ...framework.run_context import RunContext
from ...framework.table import Table
from ...inputs.fire_history import KERNEL_KM, PastFires

HISTORY_FIELDS = FieldSchema(fire_dens=(REAL, tr("Past fires per 1,000 km²")), f_hist=(REAL, tr("Fire history factor")))


def compute_standard_history_fields(
    run: RunContext, assets: Table, fires: PastFires, progress: Progress
) -> FieldValues:
    """Return fire_dens and f_hist for ``assets``, from the kernel density of ``fires`` with ``run``'s bandwidth."""
    density = history.compute_history_factor(assets.shapes, fires.shapes, fires.weight, run[KERNEL_KM], progress)
    outside_rows = np.flatnonzero(np.isnan(density.factor) & assets.shapes.has_geometry)
    if len(outside_rows):
        run.log.add_warning(
            tr(
                "{count:,} assets, from {row_name} on, lie over {reach_km} km outside the fire record, and "
                "have no fire history factor. Check their coordinates, or use a wider record.",
                count=len(outside_rows),
                row_name=assets.get_row_name(outside_rows[0]),
                reach_km=history.COVERAGE_RADIUS_KM,
            )
        )
    return HISTORY_FIELDS(fire_dens=density.fires_per_1000_km2, f_hist=density.factor)


def compute_published_history_fields(
    run: RunContext, assets: Table, regions: Table, fires_per_km2: FloatArray, normalized_frequency: FloatArray
) -> FieldValues:
    """Return fire_dens and f_hist for ``assets``, as means over the ``regions`` that each lies in.

    :param run: is warned of assets outside every region.
    :param fires_per_km2: the frequency F of each region.
    :param normalized_frequency: NF of each region, from 0 to 1; NaN if undefined.
    """
    density, factor = history.compute_regional_means(
        assets.shapes, regions.shapes, fires_per_km2 * 1000, normalized_frequency
    )
    if outside_count := np.count_nonzero(np.isnan(density) & assets.shapes.has_geometry):
        run.log.add_warning(
            tr(
                "{outside:,} assets lie outside {title}, and have no fire history factor.",
                outside=outside_count,
                title=regions.title,
            )
        )
    return HISTORY_FIELDS(fire_dens=density, f_hist=factor)
