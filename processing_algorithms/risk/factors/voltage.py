"""The voltage factor."""

import numpy as np

from ....core.i18n import tr
from ....core.risk.voltage import compute_voltage_factor
from ...framework.fields import REAL, FieldSchema, FieldValues
from ...framework.parameters.numbers import NumberParameter
from ...framework.parameters.strings import FieldParameter
from ...framework.run_context import RunContext
from ...framework.table import Table

VOLTAGE_FIELD = FieldParameter(
    "VOLTAGE_FIELD",
    tr("Voltage field"),
    tr("Measured or solved voltage: per unit, or in any unit together with a nominal voltage field."),
    optional=True,
)
NOMINAL_FIELD = FieldParameter(
    "NOMINAL_FIELD",
    tr("Nominal voltage field"),
    tr("Needed when the voltage is not per unit. Both fields must be in the same unit."),
    optional=True,
    advanced=True,
)
V_MIN = NumberParameter(
    "V_MIN", tr("Lowest voltage (per unit)"), tr("The factor reaches 1 here."), 0.95, 0.5, 0.999, advanced=True
)
V_MAX = NumberParameter(
    "V_MAX", tr("Highest voltage (per unit)"), tr("The factor reaches 1 here."), 1.05, 1.001, 1.5, advanced=True
)
VOLTAGE_FIELDS = FieldSchema(volt_pu=(REAL, tr("Voltage (per unit)")), f_volt=(REAL, tr("Voltage factor")))
_MAX_PLAUSIBLE_PU = 2
_MIN_PLAUSIBLE_PU = 1 / _MAX_PLAUSIBLE_PU


def compute_voltage_fields(run: RunContext, assets: Table, field_name: str) -> FieldValues:
    """Return volt_pu and f_volt for ``assets``, with the limits of ``run``.

    :param field_name: the voltage field: per unit, or in the unit of ``NOMINAL_FIELD`` if that is set.
    """
    voltage_pu = assets.read_numbers(field_name)
    voltage_pu[assets.is_excluded] = np.nan  # otherwise voltage alone would rank an excluded row
    if nominal_field := run[NOMINAL_FIELD]:
        nominal_voltage = assets.read_numbers(nominal_field)
        assets.reject_rows(
            nominal_voltage <= 0, nominal_field, tr("is not a nominal voltage. Correct it, or leave it empty")
        )
        voltage_pu /= nominal_voltage
        problem = tr(
            "is far from its nominal voltage. Give '{field}' and '{nominal_field}' in the same unit",
            field=field_name,
            nominal_field=nominal_field,
        )
    else:
        problem = tr("is not per unit. For voltages in kV, also choose the nominal voltage field (NOMINAL_FIELD)")
    assets.reject_rows((voltage_pu < 0) | (voltage_pu > _MAX_PLAUSIBLE_PU), field_name, problem)
    energized_pu = voltage_pu[voltage_pu > 0]
    if len(energized_pu) and np.median(energized_pu) < _MIN_PLAUSIBLE_PU:
        assets.reject_rows((voltage_pu > 0) & (voltage_pu < _MIN_PLAUSIBLE_PU), field_name, problem)
    if np.isnan(voltage_pu).all():
        run.log.add_warning(
            tr("{title}: '{field}' has no values, so there is no voltage factor.", title=assets.title, field=field_name)
        )
    elif len(energized_pu) > 1 and (energized_pu == 1).all():
        run.log.add_warning(
            tr("Every voltage is exactly nominal, so it tells no asset from another. Is a power flow solved?")
        )
    return VOLTAGE_FIELDS(volt_pu=voltage_pu, f_volt=compute_voltage_factor(voltage_pu, run[V_MIN], run[V_MAX]))
