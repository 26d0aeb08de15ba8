"""The limits of the fire models, and the warnings for a fire that meets them."""

import numpy as np
import scipy

from ....core.arrays import BoolArray
from ....core.fire.landscape import Landscape
from ....core.i18n import tr
from ...framework.run_context import RunContext
from ...inputs.georeferenced_landscape import GeoreferencedLandscape, get_fuel_label

MAX_FIRE_COUNT = 200_000
SURFACE_FIRE_CAVEAT = tr(
    "Only surface fire is modelled: no crown fire, no embers, no suppression, and no bending of the wind by terrain. "
    "In strong wind a real fire throws embers over barriers, and can arrive much sooner."
)
SPREAD_CAVEAT = tr(
    "Suppression and the bending of wind by terrain are not modelled, and the defaults rest on three real fires. Give "
    "the wind on the ridges: with a sheltered station's wind, fire is far too slow. 'Not reached' never means safe."
)


def get_caveat(landscape: Landscape) -> str:
    """Return the caveat of the model that ``landscape`` uses."""
    return SURFACE_FIRE_CAVEAT if landscape.surface_only else SPREAD_CAVEAT


def warn_outside_training(run: RunContext, landscape: Landscape, is_used: BoolArray) -> None:
    """Warn if any cell of ``landscape`` in the mask ``is_used`` is outside the surrogate's training range."""
    if outside_count := np.count_nonzero(landscape.is_outside_training & is_used):
        run.log.add_warning(
            tr(
                "In {count:,} of {total:,} cells the fuel, wind or slope lies outside the surrogate's training "
                "range. It was not extrapolated: Rothermel's model was used there.",
                count=outside_count,
                total=np.count_nonzero(is_used),
            )
        )


def warn_at_limits(run: RunContext, study_area: GeoreferencedLandscape, is_burned: BoolArray) -> None:
    """Warn if the mask ``is_burned`` meets the surrogate's limits, or the nodata or the edge of ``study_area``."""
    landscape = study_area.landscape
    warn_outside_training(run, landscape, is_burned)
    if study_area.is_nodata.any():
        is_touched = study_area.is_nodata & scipy.ndimage.maximum_filter(is_burned, 3)
        if is_touched.any():
            run.log.add_warning(
                tr(
                    "Fire meets {area_ha:,.1f} ha where {title} has no data. It was taken as {fuel} (GAP_FUEL).",
                    area_ha=is_touched.sum() * landscape.cell_area_ha,
                    title=study_area.raster.title,
                    fuel=get_fuel_label(landscape.fuel[is_touched][0]),
                )
            )
    if is_burned[[0, -1]].any() or is_burned[:, [0, -1]].any():
        run.log.add_warning(
            tr(
                "Fire reaches the edge of {title}. What lies beyond is not counted: a larger raster would show it.",
                title=study_area.raster.title,
            )
        )
