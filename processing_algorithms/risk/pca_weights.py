import numpy as np

from ...core.i18n import tr
from ...core.risk.weights import FACTOR_NAMES, PrincipalComponents
from ..framework.algorithm import GridRiskAlgorithm
from ..framework.fields import INTEGER, REAL, FieldSchema, FieldValues
from ..framework.parameters.common import ASSET_TABLE
from ..framework.parameters.outputs import NO_GEOMETRY, REPORT, LayerOutput
from ..framework.parameters.strings import MultipleFieldsParameter
from ..framework.run_context import RunContext
from ..framework.styles import CATEGORICAL_COLORS, SingleSymbolStyle
from ..framework.table import create_unique_name
from ..framework.toolbox_groups import RISK
from ..inputs.scores import WEIGHT_FIELDS, read_factors
from .factors.scoring import fit_components
from .reports.pca import create_pca_blocks

FIELDS = MultipleFieldsParameter(
    "FIELDS",
    tr("Factors"),
    tr("Left empty: those of f_prox, f_hist, f_veg and f_volt that are present."),
    optional=True,
)
OUTPUT = LayerOutput(
    "OUTPUT", tr("PCA weights"), tr("A table of factor and weight, as 'Risk score' takes it."), NO_GEOMETRY
)
COMPONENTS = LayerOutput(
    "COMPONENTS",
    tr("Principal components"),
    tr("Eigenvalue, share of variance and loadings."),
    NO_GEOMETRY,
    optional=True,
)
SCORES = LayerOutput(
    "SCORES",
    tr("Projected scores"),
    tr("The assets, with their place on each component."),
    optional=True,
    create_by_default=False,
)
COMPONENT_FIELDS = FieldSchema(
    component=(INTEGER, tr("Component")), eigenvalue=(REAL, tr("Eigenvalue")), share=(REAL, tr("Share of variance"))
)


class PcaWeights(GridRiskAlgorithm):
    """Derives factor weights from principal component analysis.

    A factor's weight is the size of its loading on each component, times that component's share of variance, summed.
    This favours factors that vary, which are not always those that predict fire.
    """

    algorithm_name = "pcaweights"
    title = tr("PCA weights")
    toolbox_group = RISK
    parameters = (ASSET_TABLE, FIELDS, OUTPUT, COMPONENTS, SCORES, REPORT)

    def compute(self, run: RunContext) -> None:
        requested_names = run[FIELDS] or list(FACTOR_NAMES)
        assets = run.read_table(ASSET_TABLE, None if run.has_value(SCORES) else requested_names)
        factor_names = [assets.get_column(name).name for name in run[FIELDS]] or list(FACTOR_NAMES)
        pca = fit_components(run, read_factors(assets, factor_names))
        factor_count = len(pca.factors)
        weight_fields = WEIGHT_FIELDS(factor=np.array(pca.factors, object), weight=np.array(list(pca.weights.values())))
        run.write_layer(OUTPUT, run.create_table(factor_count), weight_fields)
        run.write_layer(COMPONENTS, run.create_table(factor_count), _bind_component_fields(pca))
        run.write_layer(SCORES, assets, _bind_projection_fields(pca), style=SingleSymbolStyle(CATEGORICAL_COLORS[0]))
        if run.has_value(REPORT):
            run.write_report(tr("PCA weights"), create_pca_blocks(pca))


def _bind_component_fields(pca: PrincipalComponents) -> FieldValues:
    """Return ``COMPONENT_FIELDS`` and one field of loadings per factor, with one row per component."""
    values = {
        "component": np.arange(1, len(pca.factors) + 1),
        "eigenvalue": pca.eigenvalues,
        "share": pca.variance_fractions,
    }
    definitions = dict(COMPONENT_FIELDS.definitions)
    for factor, loadings in zip(pca.factors, pca.loadings, strict=True):
        name = create_unique_name(factor, values)
        values[name] = loadings
        definitions[name] = (REAL, tr("Loading of {factor}", factor=factor))
    return FieldSchema(**definitions)(**values)


def _bind_projection_fields(pca: PrincipalComponents) -> FieldValues:
    """Return the fields pc1, pc2 and so on, with one row per asset."""
    values = {}
    definitions = {}
    for number, component_scores in enumerate(pca.scores.T, start=1):
        values[f"pc{number}"] = component_scores
        definitions[f"pc{number}"] = (REAL, tr("Score on component {number}", number=number))
    return FieldSchema(**definitions)(**values)
