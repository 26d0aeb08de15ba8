from dataclasses import replace

import numpy as np

from ...core.clustering.hdbscan import Clusters
from ...core.errors import InputError
from ...core.i18n import tr
from ...core.risk.susceptibility import FireCells
from ...core.risk.weights import FACTOR_NAMES, HISTORY, LIKELIHOOD, LIKELIHOOD_WEIGHTS, PROXIMITY, VEGETATION, VOLTAGE
from ..framework.algorithm import GridRiskAlgorithm
from ..framework.fields import FieldValues
from ..framework.parameters.choices import EnumParameter
from ..framework.parameters.common import ASSETS
from ..framework.parameters.outputs import REPORT, NumberOutput
from ..framework.readers.rasters import Raster
from ..framework.reports.asset_labels import LABEL_FIELD
from ..framework.run_context import RunContext
from ..framework.table import Table
from ..framework.toolbox_groups import RISK
from ..inputs import active_fires, burn_record, fire_history, fire_sizes, regions
from ..inputs.elevation import DEM_UNIT
from ..inputs.land_surfaces import DEM, LAND_COVER, open_land_surfaces
from ..inputs.risk_method import METHOD
from ..inputs.scores import (
    WEIGHT_VALUES,
    WEIGHTS,
    has_custom_weights,
    read_factors,
    read_weights,
    warn_about_unused_factors,
)
from ..inputs.vegetation import CLASSES, FUEL, NDVI, NDVI_SCALE
from .factors import clusters, history, likelihood, proximity, vegetation, voltage
from .factors.scoring import fit_components, score_assets
from .outputs.scores import RANKED, RISK_STYLE, bind_score_fields
from .reports.assessment import write_assessment_report

REGIONS = replace(
    regions.REGIONS,
    help=tr("Polygons such as counties, by which the published method rates fire history. Only that method uses them."),
    optional=True,
    advanced=True,
)
WEIGHTING = EnumParameter(
    "WEIGHTING",
    tr("Weighting"),
    tr(
        "auto ranks by burn likelihood, or by the paper's weights under the published method. The others weight the "
        "four factors: pca from these data, custom as you give them, and published as the paper does."
    ),
    ("auto", "pca", "custom", "published"),
    advanced=True,
)
ASSET_COUNT = NumberOutput("ASSET_COUNT", tr("Assets ranked"))
MAX_RISK = NumberOutput("MAX_RISK", tr("Highest risk"))


class AssessRisk(GridRiskAlgorithm):
    """Ranks grid assets by wildfire risk, and says what drives each score.

    Give your assets and a record of past fires. Elevation and land cover improve the ranking most, and active fires
    raise it. Lines are scored along their length. Flares, prescribed burns and contained fires are not active.

    'risk' runs from 0 to 1 and includes today's fires. 'base_risk' leaves them out: use it for planning. It follows
    'burn_rate', how often the asset is inside a fire perimeter. Neither is the chance that an asset starts a fire.
    """

    algorithm_name = "assessrisk"
    title = tr("Assess wildfire risk")
    toolbox_group = RISK
    parameters = (
        ASSETS,
        fire_history.HISTORY,
        active_fires.ACTIVE,
        DEM,
        LAND_COVER,
        NDVI,
        FUEL,
        voltage.VOLTAGE_FIELD,
        METHOD,
        REGIONS,
        WEIGHTING,
        replace(WEIGHTS, advanced=True),
        replace(WEIGHT_VALUES, advanced=True),
        fire_sizes.SIZE_FIELD,
        fire_sizes.SIZE_UNIT,
        *burn_record.PERIOD_PARAMETERS,
        likelihood.COEFFICIENTS,
        DEM_UNIT,
        fire_history.KERNEL_KM,
        proximity.DECAY_KM,
        *active_fires.SCREENING,
        vegetation.RADIUS_M,
        NDVI_SCALE,
        CLASSES,
        voltage.NOMINAL_FIELD,
        voltage.V_MIN,
        voltage.V_MAX,
        replace(clusters.MIN_CLUSTER_SIZE, advanced=True),
        clusters.MIN_SAMPLES,
        clusters.PERSISTENCE,
        clusters.PRECISION_KM,
        LABEL_FIELD,
        RANKED,
        replace(clusters.HOTSPOTS, create_by_default=False),
        REPORT,
    )
    number_outputs = (ASSET_COUNT, MAX_RISK)

    def compute(self, run: RunContext) -> None:
        _check_options(run)

        # Read and validate every input before the long computations start.
        is_likelihood_score = run[METHOD] == "standard" and run[WEIGHTING] == "auto"
        weights = LIKELIHOOD_WEIGHTS if is_likelihood_score else read_weights(run)
        has_likelihood = run[METHOD] == "standard" and LIKELIHOOD in weights
        assets = run.read_table(ASSETS)
        computed_names = (*FACTOR_NAMES, LIKELIHOOD) if has_likelihood else FACTOR_NAMES
        custom_factors = read_factors(assets, [name for name in weights if name not in computed_names])
        warn_about_unused_factors(run, assets)
        voltage_fields = voltage.VOLTAGE_FIELDS.create_null_values(len(assets))
        if run[voltage.VOLTAGE_FIELD]:
            voltage_fields = voltage.compute_voltage_fields(run, assets, run[voltage.VOLTAGE_FIELD])
        vegetation_sources = vegetation.open_vegetation_sources(run)
        if vegetation_sources and vegetation_sources.ndvi:
            _log_band_description(run, vegetation_sources.ndvi.raster)
        fires = None
        if run.has_value(active_fires.ACTIVE):
            fires = active_fires.read_active_fires(run, active_fires.ACTIVE, assets)
        fire_record = burn_record.read_history_table(run, assets)
        history_source = _read_history_source(run, assets, fire_record)
        likelihood_sources = None
        if has_likelihood and isinstance(history_source, fire_history.FireEvents):
            likelihood_sources = _open_likelihood_sources(run, history_source, vegetation_sources)
        elif run.has_value(DEM) or run.has_value(LAND_COVER):
            run.log.add_warning(tr("DEM and LAND_COVER are not used: this METHOD and WEIGHTING have no burn rate."))

        vegetation_fields = vegetation.VEGETATION_FIELDS.create_null_values(len(assets))
        if vegetation_sources:
            vegetation_fields = vegetation.compute_vegetation_fields(
                run, assets, vegetation_sources, run.progress.create_subrange(0.15, 0.35)
            )
        proximity_fields = proximity.PROXIMITY_FIELDS.create_null_values(len(assets))
        if fires is not None:
            proximity_fields = proximity.compute_proximity_fields(
                run, assets, fires.table, run.progress.create_subrange(0.35, 0.5)
            )
        history_fields = _compute_history_fields(run, assets, fire_record, history_source)

        factors = {
            PROXIMITY: proximity_fields.values[PROXIMITY],
            HISTORY: history_fields.values[HISTORY],
            VEGETATION: vegetation_fields.values[VEGETATION],
            VOLTAGE: voltage_fields.values[VOLTAGE],
            **custom_factors,
        }
        likelihood_fields = [] if LIKELIHOOD in custom_factors else [likelihood.LIKELIHOOD_FIELDS.create_removal()]
        if likelihood_sources:
            progress = run.progress.create_subrange(0.7, 0.85)
            likelihood_fields = [likelihood.compute_likelihood_fields(run, assets, likelihood_sources, progress)]
            factors[LIKELIHOOD] = likelihood_fields[0].values[LIKELIHOOD]
        if run[WEIGHTING] == "pca":
            weights = fit_components(run, factors).weights
        scores = score_assets(run, factors, weights, run[METHOD])

        name_fields = proximity.compute_fire_name_fields(fires, proximity_fields)
        if not name_fields.values:
            name_fields = proximity.NAME_FIELDS.create_null_values(len(assets))
        run.write_layer(
            RANKED,
            assets,
            proximity_fields,
            *proximity.compute_fire_detail_fields(assets, fires, proximity_fields),
            name_fields,
            history_fields,
            vegetation_fields,
            voltage_fields,
            *likelihood_fields,
            *bind_score_fields(scores),
            style=RISK_STYLE,
        )
        run.set_number_output(ASSET_COUNT, np.count_nonzero(~np.isnan(scores.risk)))
        run.set_number_output(MAX_RISK, np.nanmax(scores.risk))
        if run.has_value(REPORT):
            run.progress.report(0.9)
            fire_km = proximity_fields.values["fire_km"]
            explanation = {}
            if likelihood_sources:
                explanation = likelihood_fields[0].values | name_fields.values
            write_assessment_report(run, assets, fires.table if fires else None, factors, fire_km, scores, explanation)


def _check_options(run: RunContext) -> None:
    is_published = run[METHOD] == "published"
    if is_published and not run.has_value(REGIONS):
        raise InputError(tr("The published method rates fire history by region. Give REGIONS, such as counties."))
    if has_custom_weights(run) != (run[WEIGHTING] == "custom"):
        raise InputError(tr("For your own weights, give WEIGHTS or WEIGHT_VALUES and also set WEIGHTING to custom."))
    if run.has_value(REGIONS) and not is_published:
        run.log.add_note(tr("The regions are not used: only the published method needs them."))


def _log_band_description(run: RunContext, raster: Raster) -> None:
    """Log the band's description, which for a downloaded raster states the dates of its composite."""
    if description := raster.band.GetDescription():
        run.log.add_note(tr("{title} is labelled '{label}'.", title=raster.title, label=description))


def _open_likelihood_sources(
    run: RunContext, events: fire_history.FireEvents, rasters: vegetation.VegetationSources | None
) -> likelihood.LikelihoodSources:
    land = open_land_surfaces(run, rasters.ndvi if rasters else None, rasters.fuel if rasters else None)
    return likelihood.LikelihoodSources(
        burn_record.read_burn_record(run, events), land, likelihood.read_coefficients(run)
    )


def _read_history_source(run: RunContext, assets: Table, fire_record: Table) -> Table | fire_history.FireEvents:
    """Return the regions for the published method, or the fires for the standard method."""
    if run[METHOD] == "published":
        return regions.read_regions(run, REGIONS, assets, ())
    return fire_history.read_fire_events(run, fire_record)


def _compute_history_fields(
    run: RunContext, assets: Table, fire_record: Table, source: Table | fire_history.FireEvents
) -> FieldValues:
    """Return fire_dens and f_hist from the result ``source`` of ``_read_history_source``, and write any hot spots."""
    if isinstance(source, fire_history.FireEvents):
        fires = fire_history.weight_fire_events(run, source)
        fields = history.compute_standard_history_fields(run, assets, fires, run.progress.create_subrange(0.5, 0.6))
        if run.has_value(clusters.HOTSPOTS):
            _find_and_write_clusters(run, fire_record)
        return fields
    fire_clusters = _find_and_write_clusters(run, fire_record)
    cells = FireCells(fire_record.shapes.lonlat, fire_clusters.label, source.shapes, run.progress)
    ratings = clusters.compute_region_susceptibility(run, cells, run.progress.create_subrange(0.7, 0.8))
    return history.compute_published_history_fields(
        run, assets, source, ratings.frequency_per_km2, ratings.normalized_frequency
    )


def _find_and_write_clusters(run: RunContext, fire_record: Table) -> Clusters:
    fire_clusters = clusters.find_clusters(run, fire_record, run.progress.create_subrange(0.6, 0.7))
    clusters.write_hot_spots(run, fire_record, fire_clusters)
    return fire_clusters
