from dataclasses import replace

from ...core.errors import InputError
from ...core.i18n import tr
from ..framework.algorithm import GridRiskAlgorithm
from ..framework.parameters.common import ASSETS
from ..framework.parameters.data_sources import LayerParameter
from ..framework.parameters.outputs import LayerOutput
from ..framework.run_context import RunContext
from ..framework.styles import GraduatedStyle
from ..framework.toolbox_groups import RISK
from ..inputs.fire_history import HISTORY, KERNEL_KM, read_fire_record, read_past_fires
from ..inputs.fire_sizes import SIZE_FIELD, SIZE_UNIT
from ..inputs.regions import read_regions
from ..inputs.risk_method import METHOD
from ..inputs.scores import read_factors
from .factors.history import HISTORY_FIELDS, compute_published_history_fields, compute_standard_history_fields

FIRES = replace(HISTORY, name="FIRES", optional=True)
SUSCEPTIBILITY = LayerParameter(
    "SUSCEPTIBILITY",
    tr("Regional susceptibility"),
    tr("Instead of past fires: the output of 'Voronoi susceptibility of regions'. It gives the published factor."),
    optional=True,
)
OUTPUT = LayerOutput("OUTPUT", tr("Assets with fire history"), tr("The assets, with fire_dens and f_hist."))


class FireHistory(GridRiskAlgorithm):
    """Scores assets by how often large fires have burned around them.

    Give past fires or regional susceptibility. From fires, the factor is 0.5 where they are as dense as around a
    typical past fire, and nears 1 where they are far denser. From regions, it is the published factor: the normalised
    frequency of the asset's region.
    """

    algorithm_name = "firehistory"
    title = tr("Fire history factor")
    toolbox_group = RISK
    parameters = (
        ASSETS,
        FIRES,
        SUSCEPTIBILITY,
        replace(METHOD, help=tr("If both sources are given, standard uses the fires and published the regions.")),
        replace(SIZE_FIELD, parent_name="FIRES"),
        SIZE_UNIT,
        KERNEL_KM,
        OUTPUT,
    )

    def compute(self, run: RunContext) -> None:
        source = _choose_source(run)
        assets = run.read_table(ASSETS)
        if source is None:
            return run.write_layer(OUTPUT, assets, HISTORY_FIELDS.create_removal())
        if source is FIRES:
            fires = read_past_fires(run, read_fire_record(run, FIRES, assets))
            fields = compute_standard_history_fields(run, assets, fires, run.progress.create_subrange(0.2, 0.8))
        else:
            regions = read_regions(run, SUSCEPTIBILITY, assets, ("freq", "nfreq"))
            normalized_frequency = read_factors(regions, ["nfreq"])["nfreq"]
            fields = compute_published_history_fields(
                run, assets, regions, regions.read_numbers("freq"), normalized_frequency
            )
        run.write_layer(OUTPUT, assets, fields, style=GraduatedStyle("f_hist"))


def _choose_source(run: RunContext) -> LayerParameter | None:
    """Return the input of ``run`` that the factor is computed from, or None if it has neither."""
    is_published = run[METHOD] == "published"
    if run.has_value(SUSCEPTIBILITY) and (is_published or not run.has_value(FIRES)):
        run.log.add_note(tr("f_hist is the published factor, from the regions of SUSCEPTIBILITY."))
        return SUSCEPTIBILITY
    if not run.has_value(FIRES):
        return None
    if is_published:
        raise InputError(tr("The published method takes SUSCEPTIBILITY, not FIRES. Give it, or change METHOD."))
    if run.has_value(SUSCEPTIBILITY):
        run.log.add_warning(tr("SUSCEPTIBILITY is not used, because FIRES is given. Leave FIRES empty to use it."))
    return FIRES
