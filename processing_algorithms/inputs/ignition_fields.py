"""The fields of ignition rates and of expected losses, which later steps read."""

import numpy as np

from ...core.arrays import FloatArray
from ...core.i18n import tr
from ...core.planning.segments import Routes
from ..framework.fields import REAL, TEXT, FieldSchema
from ..framework.table import Table

RATE_FIELDS = FieldSchema(
    ign_rate=(REAL, tr("Ignitions per km per year")),
    ign_year=(REAL, tr("Ignitions per year")),
    oh_km=(REAL, tr("Overhead length (km)")),
    oh_share=(REAL, tr("Overhead km per km of geometry")),
)
LOSS_FIELDS = FieldSchema(
    loss_fire=(REAL, tr("Loss per ignition")),
    loss_km=(REAL, tr("Expected loss per km per year")),
    loss_year=(REAL, tr("Expected loss per year")),
    loss_unit=(TEXT, tr("Unit of the loss")),
)
RATE_NAMES = ("ign_rate", "ign_year")
LOSS_NAMES = ("loss_km", "loss_year")


def read_overhead_fraction(assets: Table, size: FloatArray) -> FloatArray:
    """Return the overhead km per unit of each asset's ``size``, which is its length in km or 1.

    Lines may have been split since they were rated, so their ratio is read and not their length.
    """
    if (assets.shapes.dimension == 1).any():
        return assets.read_non_negative_numbers("oh_share") if assets.find_column("oh_share") else np.ones(len(assets))
    return assets.read_non_negative_numbers("oh_km") / size if assets.find_column("oh_km") else np.ones(len(assets))


def read_asset_totals(assets: Table, name: str) -> FloatArray:
    """Return the additive column ``name`` of ``assets``. For RATE_NAMES and LOSS_NAMES, return each asset's total.

    The total of a rated line is computed from its length, because it may have been split since it was rated.
    """
    names = next((names for names in (RATE_NAMES, LOSS_NAMES) if name.lower() in names), None)
    if names is None:
        return assets.read_non_negative_numbers(name)
    per_km_name, total_name = names
    is_line = assets.shapes.dimension == 1
    has_only_totals = assets.find_column(total_name) and not assets.find_column("oh_share")
    if has_only_totals or not (is_line.any() and assets.find_column(per_km_name)):
        return assets.read_non_negative_numbers(total_name)
    length_km = np.where(is_line, Routes(assets.shapes).length_km, np.nan)
    return assets.read_non_negative_numbers(per_km_name) * length_km * read_overhead_fraction(assets, length_km)


def describe_yearly_unit(assets: Table, name: str) -> str:
    """Return the unit of the totals of the column ``name`` of ``assets``, such as "ha per year"; "" if unknown."""
    if name.lower() in RATE_NAMES:
        return tr("ignitions per year")
    loss_unit = read_loss_unit(assets) if name.lower() in LOSS_NAMES else ""
    return loss_unit and tr("{unit} per year", unit=loss_unit)


def read_loss_unit(assets: Table) -> str:
    """Return the unit of the expected losses of ``assets``, or "" if they state none."""
    return next(filter(None, assets[np.arange(min(len(assets), 1))].read_optional_texts("loss_unit")), "")
