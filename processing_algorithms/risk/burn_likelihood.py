from dataclasses import replace

import numpy as np

from ...core.errors import InputError
from ...core.geo.zonal import Window
from ...core.i18n import tr
from ...core.risk.likelihood.fitting import refit_model
from ...core.risk.likelihood.grid import compute_rate_grid
from ...core.risk.likelihood.model import CoefficientSet, format_model
from ..framework.algorithm import GridRiskAlgorithm
from ..framework.crs import create_lonlat_crs
from ..framework.parameters.choices import BooleanParameter
from ..framework.parameters.common import ASSETS
from ..framework.parameters.outputs import FileOutput, LayerOutput, NumberOutput, RasterOutput
from ..framework.readers.rasters import RasterGrid
from ..framework.run_context import RunContext
from ..framework.styles import ColorRampStyle, GraduatedStyle
from ..framework.table import Table
from ..framework.toolbox_groups import RISK
from ..framework.writers.rasters import RasterLayout
from ..inputs import vegetation
from ..inputs.burn_record import PERIOD_PARAMETERS, read_burn_record, read_history_table
from ..inputs.elevation import DEM_UNIT
from ..inputs.fire_history import HISTORY, read_fire_events
from ..inputs.fire_sizes import SIZE_FIELD, SIZE_UNIT
from ..inputs.land_surfaces import DEM, LAND_COVER, open_land_surfaces
from .factors.likelihood import COEFFICIENTS, LikelihoodSources, compute_likelihood_fields, read_coefficients
from .outputs.map_tip import ExplainedStyle

REFIT = BooleanParameter(
    "REFIT",
    tr("Fit the coefficients to this record"),
    tr("Needs 8 years or more of dated fires with sizes. The log compares the fit with the coefficients it replaces."),
    False,
    advanced=True,
)
OUTPUT = LayerOutput(
    "OUTPUT", tr("Assets with burn likelihood"), tr("The assets, with burn_rate, f_like and each term's effect.")
)
RASTER = RasterOutput(
    "RASTER",
    tr("Burn rate raster"),
    tr("The burn rate per year around the assets, in cells of 0.01°, or coarser over a continent."),
    optional=True,
    create_by_default=False,
)
FITTED = FileOutput(
    "FITTED",
    tr("Coefficients used"),
    tr("With their provenance. Give this file as COEFFICIENTS to use a fit again."),
    "JSON (*.json)",
    optional=True,
    create_by_default=False,
)
MAX_BURN_RATE = NumberOutput("MAX_BURN_RATE", tr("Highest burn rate (per year)"))
_RASTER_LAYOUT = RasterLayout(
    "burn rate",  # not translated
    np.float32,
    np.nan,
    ColorRampStyle((0, 0.002, 0.005, 0.01, 0.03)),
)


class BurnLikelihood(GridRiskAlgorithm):
    """Estimates how often each asset is inside a fire perimeter.

    The annual rate is a product of four terms: how often large fires start nearby, how much land has burned, the share
    of fuel, and relief. Only past fires are required; elevation and land cover improve the ranking most.

    'f_like' is that rate on a fixed scale from 0 to 1, where 0.5 is once in 200 years. The coefficients come from the
    western United States, and the level is uncertain by a factor of two even there. Elsewhere, refit them.
    """

    algorithm_name = "burnlikelihood"
    title = tr("Burn likelihood")
    toolbox_group = RISK
    parameters = (
        ASSETS,
        HISTORY,
        DEM,
        LAND_COVER,
        vegetation.FUEL,
        vegetation.NDVI,
        COEFFICIENTS,
        REFIT,
        SIZE_FIELD,
        SIZE_UNIT,
        *PERIOD_PARAMETERS,
        DEM_UNIT,
        vegetation.NDVI_SCALE,
        OUTPUT,
        RASTER,
        FITTED,
    )
    number_outputs = (MAX_BURN_RATE,)

    def compute(self, run: RunContext) -> None:
        model = read_coefficients(run)
        assets = run.read_table(ASSETS)
        ndvi = vegetation.open_ndvi(run, vegetation.NDVI) if run.has_value(vegetation.NDVI) else None
        fuel = vegetation.open_fuel(run, vegetation.FUEL) if run.has_value(vegetation.FUEL) else None
        land = open_land_surfaces(run, ndvi, fuel)
        record = read_burn_record(run, read_fire_events(run, read_history_table(run, assets)))
        sources = LikelihoodSources(record, land, model)
        if run[REFIT]:
            sources = replace(sources, model=[_refit_coefficients(run, sources), *model])

        fields = compute_likelihood_fields(run, assets, sources, run.progress.create_subrange(0.4, 0.7))
        if np.isnan(fields.values["burn_rate"]).all():
            raise InputError(tr("No asset has a burn rate. Give a HISTORY and COEFFICIENTS that apply to them."))
        if run.has_value(RASTER):
            _write_raster(run, assets, sources)
        if run.has_value(FITTED):
            run.stage_file(FITTED).write_text(format_model(sources.model), encoding="utf-8")
        run.write_layer(OUTPUT, assets, fields, style=ExplainedStyle(GraduatedStyle("f_like")))
        run.set_number_output(MAX_BURN_RATE, np.nanmax(fields.values["burn_rate"]))


def _refit_coefficients(run: RunContext, sources: LikelihoodSources) -> CoefficientSet:
    provenance = tr("Fitted to {title}.", title=sources.record.table.title)
    progress = run.progress.create_subrange(0.1, 0.4)
    refit = refit_model(sources.model, sources.record.fires, sources.land, provenance, progress)
    comparison = tr(
        "On blocks of the map that the fit did not see, its AUC is {fitted:.3f}. The coefficients that it replaces "
        "have {previous:.3f}.",
        fitted=refit.validated_auc,
        previous=refit.previous_auc,
    )
    add_message = run.log.add_warning if refit.validated_auc < refit.previous_auc else run.log.add_note
    add_message(comparison)
    return replace(refit.coefficients, provenance=f"{provenance} {comparison}")


def _write_raster(run: RunContext, assets: Table, sources: LikelihoodSources) -> None:
    progress = run.progress.create_subrange(0.7, 0.9)
    grid = compute_rate_grid(assets.shapes, sources.record.fires, sources.land, sources.model, progress)
    height, width = grid.rate.shape
    raster = run.create_raster(
        RASTER, RasterGrid((width, height), grid.geotransform, create_lonlat_crs()), _RASTER_LAYOUT
    )
    raster.write_window(Window(0, 0, width, height), grid.rate)
