from dataclasses import replace

from ...core.i18n import tr
from ..framework.algorithm import GridRiskAlgorithm
from ..framework.parameters.common import ASSET_TABLE
from ..framework.parameters.outputs import LayerOutput
from ..framework.run_context import RunContext
from ..framework.styles import GraduatedStyle
from ..framework.toolbox_groups import RISK
from .factors.voltage import NOMINAL_FIELD, V_MAX, V_MIN, VOLTAGE_FIELD, VOLTAGE_FIELDS, compute_voltage_fields

FIELD = replace(VOLTAGE_FIELD, name="FIELD")
OUTPUT = LayerOutput("OUTPUT", tr("Assets with voltage"), tr("The assets, with volt_pu and f_volt."))


class VoltageRisk(GridRiskAlgorithm):
    """Scores assets by how far their voltage is from nominal.

    The factor is 0 at nominal voltage, and 1 at and beyond the limits. It needs measured or solved voltages: a
    voltage class such as 115 kV says nothing of stress.
    """

    algorithm_name = "voltagerisk"
    title = tr("Voltage factor")
    toolbox_group = RISK
    parameters = (ASSET_TABLE, FIELD, replace(NOMINAL_FIELD, advanced=False), V_MIN, V_MAX, OUTPUT)

    def compute(self, run: RunContext) -> None:
        assets = run.read_table(ASSET_TABLE)
        if not run[FIELD]:
            return run.write_layer(OUTPUT, assets, VOLTAGE_FIELDS.create_removal())
        run.write_layer(OUTPUT, assets, compute_voltage_fields(run, assets, run[FIELD]), style=GraduatedStyle("f_volt"))
