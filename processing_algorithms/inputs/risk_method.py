"""The parameter that selects the standard or the published method."""

from ...core.i18n import tr
from ..framework.parameters.choices import EnumParameter

METHOD = EnumParameter(
    "METHOD",
    tr("Method"),
    tr(
        "standard puts each factor on a fixed scale and predicts later fires better. published follows the source "
        "paper, for comparing with it."
    ),
    ("standard", "published"),
    advanced=True,
)
