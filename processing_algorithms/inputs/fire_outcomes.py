"""Later fires, and the exposure of the assets to them."""

from dataclasses import dataclass, replace

import numpy as np

from ...core.arrays import FloatArray, IntArray
from ...core.errors import InputError
from ...core.i18n import tr
from ...core.planning import ranking_metrics
from ...core.planning.exposure import Exposure, compute_exposure
from ...core.progress import Progress
from ..framework.limits import check_limit
from ..framework.parameters.common import SEED
from ..framework.parameters.data_sources import LayerParameter
from ..framework.parameters.numbers import NumberParameter
from ..framework.parameters.optional_values import OptionalNumberParameter
from ..framework.readers.overlap import check_overlap
from ..framework.run_context import RunContext
from ..framework.table import Table
from . import fire_sizes
from .asset_weights import AssetSizes, read_sizes
from .event_dates import DATE_FIELD, END_DATE, START_DATE, read_event_times, select_period
from .incident_types import select_wildfires

FIRES = LayerParameter(
    "FIRES", tr("Later fires"), tr("Origins or perimeters of fires that came after everything the scores rest on.")
)
RADIUS_KM = OptionalNumberParameter(
    "RADIUS_KM",
    tr("Reach of a fire (km)"),
    tr("Line within this distance of a later fire is exposed. Left empty, it is 0 for perimeters and 10 for points."),
    0,
    100,
    optional=True,
)
MIN_ACRES = NumberParameter(
    "MIN_ACRES",
    tr("Smallest fire (acres)"),
    tr("Leaves out smaller fires, which follow people more than danger. 300 or 1,000 is usual."),
    0.0,
    0,
    1e7,
)
BLOCK_KM = NumberParameter(
    "BLOCK_KM",
    tr("Block size (km)"),
    tr("Neighbours share their fires, so the map is resampled in squares of this side. Keep it above twice the reach."),
    ranking_metrics.BLOCK_KM,
    1,
    1000,
    advanced=True,
)
DRAWS = NumberParameter(
    "DRAWS", tr("Bootstrap draws"), tr("How many resamples make each interval."), 2000, 100, 100_000, advanced=True
)
SIZE_FIELD = replace(fire_sizes.SIZE_FIELD, parent_name="FIRES")
OUTCOME_PARAMETERS = (
    FIRES,
    RADIUS_KM,
    MIN_ACRES,
    START_DATE,
    END_DATE,
    SIZE_FIELD,
    fire_sizes.SIZE_UNIT,
    DATE_FIELD,
    BLOCK_KM,
    DRAWS,
    SEED,
)
_MIN_EXPOSED_BLOCK_COUNT = 10
_MAX_BLOCK_COUNT = 100_000
_ORIGIN_RADIUS_KM = 10.0


@dataclass(frozen=True)
class LaterFires:
    """The fires that scores are tested against."""

    table: Table
    time_s: FloatArray  # since 1970; NaN if unknown


@dataclass(frozen=True)
class FireOutcomes:
    """The exposure of the tested assets."""

    exposure: Exposure
    block: IntArray  # the bootstrap block of each sample
    sizes: AssetSizes
    radius_km: float  # within which a fire exposes a sample


def read_later_fires(run: RunContext, assets: Table) -> LaterFires:
    """Return the wildfires of FIRES that pass the date and size filters. The layer must overlap ``assets``."""
    fires = run.read_table(FIRES)
    check_overlap(assets, fires)
    time_s = read_event_times(run, fires, DATE_FIELD)
    is_selected = select_period(run, fires, time_s) & select_wildfires(run.log, fires)
    if run[MIN_ACRES]:
        acres = fire_sizes.read_fire_acres(run, fires)
        if acres is None:
            raise InputError(
                tr("{title} gives no fire sizes, and MIN_ACRES needs them. Choose SIZE_FIELD.", title=fires.title)
            )
        run.log.exclude_rows(fires, is_selected & np.isnan(acres), tr("no size"))
        is_selected &= acres >= run[MIN_ACRES]
        if not is_selected.any():
            raise InputError(
                tr(
                    "{title} has no fire of {min_acres:,.0f} acres or more in the period, so there are no positives "
                    "to test against. Lower MIN_ACRES, or widen the dates.",
                    title=fires.title,
                    min_acres=run[MIN_ACRES],
                )
            )
    run.log.add_note(tr("{count:,} of {total:,} later fires count.", count=is_selected.sum(), total=len(fires)))
    return LaterFires(fires[is_selected], time_s[is_selected])


def read_outcomes(
    run: RunContext, assets: Table, scores: dict[str, FloatArray], fires: LaterFires, progress: Progress
) -> FireOutcomes:
    """Return the exposure of ``assets`` to ``fires``.

    :param scores: values by asset. An asset with NaN in any of them is excluded, so that the metrics are comparable.
    """
    sizes = read_sizes(run, assets)
    radius_km = _choose_radius_km(run, fires)
    is_tested = sizes.is_valid
    for name, values in scores.items():
        run.log.exclude_rows(assets, is_tested & np.isnan(values), tr("no {name}", name=name))
        is_tested &= ~np.isnan(values)
        if not is_tested.any():
            raise InputError(
                tr(
                    "{title}: {name} is empty in every row that could be tested. Leave it out.",
                    title=assets.title,
                    name=name,
                )
            )
    fire_exposure = compute_exposure(assets.shapes, sizes.values, fires.table.shapes, radius_km, progress)
    fire_exposure = fire_exposure[is_tested[fire_exposure.row]]
    if not fire_exposure.is_exposed.any():
        raise InputError(
            tr(
                "None of the {count:,} later fires came within {radius_km:g} km of an asset, so there are no "
                "positives to test against. Use a larger RADIUS_KM, a smaller MIN_ACRES or more years of fires.",
                count=len(fires.table),
                radius_km=radius_km,
            )
        )
    if fire_exposure.is_exposed.all():
        raise InputError(
            tr(
                "Later fires came within {radius_km:g} km of every asset, so no ranking can be better than another. "
                "Use a smaller RADIUS_KM, a larger MIN_ACRES or fewer years of fires.",
                radius_km=radius_km,
            )
        )
    block = fire_exposure.assign_blocks(run[BLOCK_KM])
    check_limit(assets.title, block.max(), _MAX_BLOCK_COUNT, tr("blocks"), tr("Use a larger BLOCK_KM."))
    exposed_block_count = len(np.unique(block[fire_exposure.is_exposed]))
    if exposed_block_count < _MIN_EXPOSED_BLOCK_COUNT:
        run.log.add_warning(
            tr(
                "Fires reached the assets in only {count} of the {block_km:g} km blocks. With fewer than "
                "{fewest} the intervals are themselves unsure, and often too narrow.",
                count=exposed_block_count,
                block_km=run[BLOCK_KM],
                fewest=_MIN_EXPOSED_BLOCK_COUNT,
            )
        )
    return FireOutcomes(fire_exposure, block, sizes, radius_km)


def _choose_radius_km(run: RunContext, fires: LaterFires) -> float:
    if (radius_km := run[RADIUS_KM]) is not None:
        return radius_km
    if (fires.table.shapes.dimension == 2).all():
        run.log.add_note(tr("Line counts as exposed inside a later perimeter. Set RADIUS_KM for a wider reach."))
        return 0.0
    run.log.add_note(
        tr(
            "Line counts as exposed within {radius_km:g} km of a later fire. Perimeters would test where it burned.",
            radius_km=_ORIGIN_RADIUS_KM,
        )
    )
    return _ORIGIN_RADIUS_KM
