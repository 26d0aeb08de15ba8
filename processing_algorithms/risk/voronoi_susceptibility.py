import numpy as np

from ...core.clustering.hdbscan import NOISE
from ...core.i18n import tr
from ...core.risk.susceptibility import FireCells
from ..framework.algorithm import GridRiskAlgorithm
from ..framework.column_lookups import normalize_name
from ..framework.fields import INTEGER, REAL, FieldSchema
from ..framework.parameters.data_sources import LayerParameter
from ..framework.parameters.outputs import POLYGONS, LayerOutput
from ..framework.parameters.strings import FieldParameter
from ..framework.run_context import RunContext
from ..framework.styles import GraduatedStyle, create_cyclic_style
from ..framework.toolbox_groups import RISK
from ..inputs.incident_types import is_type_name, select_wildfires
from ..inputs.regions import REGIONS, read_regions
from .factors.clusters import compute_region_susceptibility

FIRES = LayerParameter("INPUT", tr("Clustered fires"), tr("The output of 'Cluster fires', noise included."))
CLUSTER_FIELD = FieldParameter(
    "CLUSTER_FIELD", tr("Cluster field"), tr("Whole numbers; NULL or negative for noise."), "cluster"
)
OUTPUT = LayerOutput("OUTPUT", tr("Regional susceptibility"), tr("The regions, with S, F, WF and NF."), POLYGONS)
CELLS = LayerOutput(
    "CELLS",
    tr("Voronoi cells"),
    tr("Each fire's cell, clipped to the regions."),
    POLYGONS,
    optional=True,
    create_by_default=False,
)
REGION_FIELDS = FieldSchema(
    suscept=(REAL, tr("Susceptibility S (%)")),
    freq=(REAL, tr("Frequency F (clustered fires per km²)")),
    wfreq=(REAL, tr("Weighted frequency WF")),
    nfreq=(REAL, tr("Normalised frequency NF")),
)
CELL_FIELDS = FieldSchema(
    cluster=(INTEGER, tr("Cluster (NULL for noise)")), fires=(INTEGER, tr("Fires")), area_km2=(REAL, tr("Area (km²)"))
)


class VoronoiSusceptibility(GridRiskAlgorithm):
    """Rates regions by how much of them lies nearest to a clustered fire.

    S is the share of a region that the Voronoi cells of clustered fires cover. F is its clustered fires per km².
    WF is F times the covered area, and NF is WF scaled from 0 to 1 across the regions.

    NF is the published method's fire history factor: pass these regions to 'Fire history factor'.
    """

    algorithm_name = "voronoisusceptibility"
    title = tr("Voronoi susceptibility of regions")
    toolbox_group = RISK
    parameters = (FIRES, REGIONS, CLUSTER_FIELD, OUTPUT, CELLS)

    def compute(self, run: RunContext) -> None:
        fires = run.read_table(
            FIRES, lambda name: normalize_name(name) == normalize_name(run[CLUSTER_FIELD]) or is_type_name(name)
        )
        fires = fires[select_wildfires(run.log, fires)]
        cluster_numbers = fires.read_numbers(run[CLUSTER_FIELD])
        fires.reject_rows(
            cluster_numbers % 1 > 0, run[CLUSTER_FIELD], tr("is not a cluster number. Choose the cluster field")
        )
        regions = read_regions(run, REGIONS, fires, None)
        fire_labels = np.where(cluster_numbers >= 0, cluster_numbers, NOISE).astype(int)
        voronoi_diagram = FireCells(fires.shapes.lonlat, fire_labels, regions.shapes, run.progress)
        ratings = compute_region_susceptibility(run, voronoi_diagram, run.progress.create_subrange(0.4, 0.6))
        fields = REGION_FIELDS(
            suscept=ratings.percent,
            freq=ratings.frequency_per_km2,
            wfreq=ratings.weighted_frequency,
            nfreq=ratings.normalized_frequency,
        )
        run.write_layer(OUTPUT, regions, fields, style=GraduatedStyle("suscept", range(0, 101, 20), unit="%"))
        if run.has_value(CELLS):
            cells = voronoi_diagram.build_cells(run.progress.create_subrange(0.6, 0.9))
            cell_labels = np.where(cells.cluster == NOISE, np.nan, cells.cluster)
            fields = CELL_FIELDS(cluster=cell_labels, fires=cells.fire_count, area_km2=cells.area_km2)
            cell_layer = run.create_layer(cells.polygon, crs_source=regions)
            run.write_layer(CELLS, cell_layer, fields, style=create_cyclic_style("cluster", tr("noise")))
