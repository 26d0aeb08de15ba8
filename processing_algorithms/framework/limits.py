"""Maximum input sizes. A larger input is rejected before it can exhaust memory."""

from ...core.errors import InputError
from ...core.i18n import tr

MAX_ROWS = 10_000_000
MAX_TABLE_BYTES = 2_000_000_000
MAX_RASTER_CELLS = 4_000_000_000  # for steps that rewrite a whole raster
MAX_RADIUS_CELLS = 1_000


def check_limit(title: str, count: float, limit: int, unit: str, hint: str) -> None:
    """Raise an ``InputError`` if ``count`` exceeds ``limit``.

    :param title: the input's name in messages.
    :param unit: the translated plural of what is counted, such as "rows".
    :param hint: a translated sentence that says how to reduce the input.
    """
    if count > limit:
        raise InputError(
            tr(
                "{title} has more than the limit of {limit:,} {unit}. {cure}",
                title=title,
                limit=limit,
                unit=unit,
                cure=hint,
            )
        )


def check_row_count(title: str, row_count: int) -> None:
    """Raise an ``InputError`` if the ``row_count`` of the table named ``title`` exceeds ``MAX_ROWS``."""
    check_limit(title, row_count, MAX_ROWS, tr("rows"), tr("Filter it to the study area, or run it in parts."))
