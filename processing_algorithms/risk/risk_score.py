from ...core.i18n import tr
from ...core.risk.weights import LIKELIHOOD, LIKELIHOOD_WEIGHTS
from ..framework.algorithm import GridRiskAlgorithm
from ..framework.parameters.choices import EnumParameter
from ..framework.parameters.common import ASSET_TABLE
from ..framework.parameters.outputs import REPORT
from ..framework.reports.asset_labels import LABEL_FIELD
from ..framework.run_context import RunContext
from ..framework.toolbox_groups import RISK
from ..inputs.scores import (
    WEIGHT_VALUES,
    WEIGHTS,
    has_custom_weights,
    read_factors,
    read_weights,
    warn_about_unused_factors,
)
from .factors.scoring import score_assets
from .outputs.scores import RANKED, RISK_STYLE, bind_score_fields
from .reports.assessment import write_assessment_report
from .reports.explanation import read_explanation

METHOD = EnumParameter(
    "METHOD",
    tr("Method"),
    tr(
        "published is the paper's weighted mean, in which a distant fire lowers the score. With standard, as in "
        "'Assess wildfire risk', an active fire can only raise risk above base_risk."
    ),
    ("published", "standard"),
)


class RiskScore(GridRiskAlgorithm):
    """Combines factors into a risk score, and ranks the assets.

    The default weights are the published ones: f_prox 0.4497, f_hist 0.2986, f_veg 0.1984 and f_volt 0.0533. A table
    of weights may name any field that runs from 0 to 1. With the standard method and no weights, 'base_risk' is
    the f_like of 'Burn likelihood', if the layer has it.

    A factor that is absent or NULL leaves the sum, and the other weights are rescaled. 'base_risk' leaves out f_prox.
    """

    algorithm_name = "riskscore"
    title = tr("Risk score")
    toolbox_group = RISK
    parameters = (ASSET_TABLE, WEIGHTS, WEIGHT_VALUES, METHOD, LABEL_FIELD, RANKED, REPORT)

    def compute(self, run: RunContext) -> None:
        weights = read_weights(run)
        assets = run.read_table(ASSET_TABLE)
        if run[METHOD] == "standard" and not has_custom_weights(run) and assets.find_column(LIKELIHOOD):
            weights = LIKELIHOOD_WEIGHTS
        warn_about_unused_factors(run, assets)
        factors = read_factors(assets, weights)
        scores = score_assets(run, factors, weights, run[METHOD])
        run.write_layer(RANKED, assets, *bind_score_fields(scores), style=RISK_STYLE)
        if run.has_value(REPORT):
            fire_km = assets.read_optional_numbers("fire_km")
            write_assessment_report(run, assets, None, factors, fire_km, scores, read_explanation(assets))
