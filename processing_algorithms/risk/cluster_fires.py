import numpy as np

from ...core.clustering.hdbscan import NOISE
from ...core.i18n import tr
from ..framework.algorithm import GridRiskAlgorithm
from ..framework.fields import INTEGER, REAL, FieldSchema
from ..framework.parameters.data_sources import LayerParameter
from ..framework.parameters.outputs import LayerOutput, NumberOutput
from ..framework.run_context import RunContext
from ..framework.styles import create_cyclic_style
from ..framework.toolbox_groups import RISK
from ..inputs.incident_types import select_wildfires
from .factors import clusters

FIRES = LayerParameter(
    "INPUT", tr("Fires"), tr("Fire origins or detections. A perimeter counts as one point inside it.")
)
OUTPUT = LayerOutput("OUTPUT", tr("Clustered fires"), tr("The fires, each with its cluster, or NULL for noise."))
CLUSTER_COUNT = NumberOutput("CLUSTER_COUNT", tr("Clusters"))
CLUSTER_FIELDS = FieldSchema(
    cluster=(INTEGER, tr("Cluster (NULL for noise)")), strength=(REAL, tr("Strength of membership"))
)


class ClusterFires(GridRiskAlgorithm):
    """Finds fire hot spots of any shape and density, with HDBSCAN.

    Distances are great circles, whatever the CRS. Cluster 1 is the largest, and fires in no cluster are noise.
    'strength' is 1 in the densest part of a cluster, and falls towards its edge.
    """

    algorithm_name = "clusterfires"
    title = tr("Cluster fires (HDBSCAN)")
    toolbox_group = RISK
    parameters = (
        FIRES,
        clusters.MIN_CLUSTER_SIZE,
        clusters.MIN_SAMPLES,
        clusters.PERSISTENCE,
        clusters.PRECISION_KM,
        OUTPUT,
        clusters.HOTSPOTS,
    )
    number_outputs = (CLUSTER_COUNT,)

    def compute(self, run: RunContext) -> None:
        fires = run.read_table(FIRES)
        is_wildfire = select_wildfires(run.log, fires)
        wildfire_clusters = clusters.find_clusters(run, fires[is_wildfire], run.progress.create_subrange(0.1, 0.8))
        fire_clusters = clusters.scatter_clusters(wildfire_clusters, is_wildfire)
        labels = np.where(fire_clusters.label == NOISE, np.nan, fire_clusters.label)
        fields = CLUSTER_FIELDS(cluster=labels, strength=fire_clusters.strength)
        run.write_layer(OUTPUT, fires, fields, style=create_cyclic_style("cluster", tr("noise")))
        clusters.write_hot_spots(run, fires, fire_clusters)
        run.set_number_output(CLUSTER_COUNT, fire_clusters.count)
