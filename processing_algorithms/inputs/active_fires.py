"""The layer of active fires, without the rows that fire screening excludes."""

import time
from dataclasses import dataclass, replace

from ...core.arrays import FloatArray
from ...core.geo.geometry import Shapes
from ...core.i18n import tr
from ..framework.parameters.data_sources import LayerParameter
from ..framework.run_context import RunContext
from ..framework.table import Table
from . import fire_screening
from .detections import KNOWN_SOURCES
from .fire_names import DESCRIPTION_COLUMNS

ACTIVE = LayerParameter(
    "ACTIVE",
    tr("Active fires"),
    tr("Fires burning now, as points (such as FIRMS detections) or perimeters. A layer with no rows means no fires."),
    optional=True,
    may_be_empty=True,
)
SCREENING = (replace(KNOWN_SOURCES, advanced=True), fire_screening.KEEP_ALL)


@dataclass(frozen=True)
class ActiveFires:
    """The active wildfires of a layer.

    :param table: the rows that pass screening.
    :param contained_percent: containment for each row of ``table``; NaN if it is not reported.
    :param suspected_static: the detections that only this plugin's heuristics classify as static heat sources. They
        are not in ``table``.
    """

    table: Table
    contained_percent: FloatArray
    suspected_static: Shapes


def read_active_fires(run: RunContext, parameter: LayerParameter, assets: Table) -> ActiveFires:
    """Return the active wildfires in the layer ``parameter``, screened for ``assets``.

    The algorithm of ``run`` must declare the ``SCREENING`` parameters.
    """
    now_s = time.time()
    screened = fire_screening.read_screened_fires(
        run, parameter, assets, now_s=now_s, extra_columns=DESCRIPTION_COLUMNS
    )
    fire_screening.check_download(run, screened, now_s)
    is_active = ~screened.exclusion_reasons.astype(bool)
    suspected_static = screened.table.shapes[screened.is_suspected_static]
    return ActiveFires(screened.table[is_active], screened.contained_percent[is_active], suspected_static)
