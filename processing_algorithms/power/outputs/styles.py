"""The style of branch flows."""

from ....core.i18n import tr
from ...framework.styles import CategorizedStyle, create_banded_style


def create_loading_style(field_name: str) -> CategorizedStyle:
    """Return a style for branches whose field ``field_name`` is the flow as a fraction of the rating."""
    return create_banded_style(
        f"100 * {field_name}", (25, 50, 75, 99), tr("% of the limit"), tr("out, unsolved or unlimited")
    )
