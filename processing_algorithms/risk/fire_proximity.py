from dataclasses import replace

from ...core.i18n import tr
from ..framework.algorithm import GridRiskAlgorithm
from ..framework.parameters.common import ASSETS
from ..framework.parameters.outputs import LayerOutput
from ..framework.run_context import RunContext
from ..framework.styles import GraduatedStyle
from ..framework.toolbox_groups import RISK
from ..inputs.active_fires import ACTIVE, SCREENING, read_active_fires
from ..inputs.risk_method import METHOD
from .factors.proximity import (
    CONTAINMENT_FIELDS,
    DECAY_KM,
    NAME_FIELDS,
    PROXIMITY_FIELDS,
    STATIC_FIELDS,
    compute_fire_detail_fields,
    compute_fire_name_fields,
    compute_proximity_fields,
)

FIRES = replace(ACTIVE, name="FIRES")
OUTPUT = LayerOutput("OUTPUT", tr("Assets with fire proximity"), tr("The assets, with fire_km, fire_id and f_prox."))


class FireProximity(GridRiskAlgorithm):
    """Scores assets by their distance from the nearest active fire.

    The distance is true on the ellipsoid, from the nearest part of the asset, and is 0 inside a perimeter.
    'fire_id' is that fire's feature id, or its row number in a CSV file or spreadsheet.

    Static heat sources, prescribed burns, and contained or stale fires are left out and listed in the log.
    """

    algorithm_name = "fireproximity"
    title = tr("Active fire factor")
    toolbox_group = RISK
    parameters = (ASSETS, FIRES, replace(DECAY_KM, advanced=False), METHOD, *SCREENING, OUTPUT)

    def compute(self, run: RunContext) -> None:
        assets = run.read_table(ASSETS)
        if not run.has_value(FIRES):
            return run.write_layer(
                OUTPUT,
                assets,
                PROXIMITY_FIELDS.create_removal(),
                CONTAINMENT_FIELDS.create_removal(),
                STATIC_FIELDS.create_removal(),
                NAME_FIELDS.create_removal(),
            )
        fires = read_active_fires(run, FIRES, assets)
        fields = compute_proximity_fields(run, assets, fires.table, run.progress.create_subrange(0.2, 0.8))
        detail_fields = compute_fire_detail_fields(assets, fires, fields)
        name_fields = compute_fire_name_fields(fires, fields)
        run.write_layer(OUTPUT, assets, fields, *detail_fields, name_fields, style=GraduatedStyle("f_prox"))
