from dataclasses import replace

from ...core.i18n import tr
from ..framework.algorithm import GridRiskAlgorithm
from ..framework.parameters.common import ASSETS
from ..framework.parameters.outputs import LayerOutput
from ..framework.run_context import RunContext
from ..framework.styles import GraduatedStyle
from ..framework.toolbox_groups import RISK
from ..inputs.class_rasters import CLASS_RASTER
from ..inputs.risk_method import METHOD
from ..inputs.vegetation import CLASSES, FUEL, NDVI, NDVI_SCALE
from .factors.vegetation import RADIUS_M, VEGETATION_FIELDS, compute_vegetation_fields, open_vegetation_sources

OUTPUT = LayerOutput("OUTPUT", tr("Assets with vegetation"), tr("The assets, with ndvi, veg_class and f_veg."))


class VegetationRisk(GridRiskAlgorithm):
    """Scores assets by how fiercely the vegetation around them would burn.

    Each cell gets a fuel model, and from it a flame length in dry reference weather. The factor is the mean around
    the asset, with 1 for flames of 2.4 m (8 ft) or more.

    NDVI measures greenness, not fuel: lawns and irrigated crops look like forest. Use a fuel raster if you have one.
    """

    algorithm_name = "vegetationrisk"
    title = tr("Vegetation factor")
    toolbox_group = RISK
    parameters = (
        ASSETS,
        NDVI,
        CLASS_RASTER,
        FUEL,
        replace(RADIUS_M, advanced=False),
        METHOD,
        NDVI_SCALE,
        CLASSES,
        OUTPUT,
    )

    def compute(self, run: RunContext) -> None:
        assets = run.read_table(ASSETS)
        sources = open_vegetation_sources(run)
        if sources is None:
            return run.write_layer(OUTPUT, assets, VEGETATION_FIELDS.create_removal())
        fields = compute_vegetation_fields(run, assets, sources, run.progress.create_subrange(0.1, 0.8))
        run.write_layer(OUTPUT, assets, fields, style=GraduatedStyle("f_veg"))
