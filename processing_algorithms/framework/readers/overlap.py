"""A check that two layers cover the same region, with a diagnosis of common coordinate errors."""

import numpy as np

from ....core.arrays import FloatArray
from ....core.errors import InputError
from ....core.geo.nearest import compute_nearest_distance_km, thin_locations
from ....core.geo.sampling import sample_shapes
from ....core.i18n import tr
from ..table import Table

MAX_SEPARATION_KM = 200
_SAMPLE_ROW_COUNT = 5_000
_CORRECTION_BY_CAUSE = {
    tr("longitude and latitude look swapped in one of them"): lambda lonlat: lonlat[:, ::-1],
    tr("the longitudes of one of them look to have lost their minus sign"): lambda lonlat: lonlat * [-1, 1],
    tr("the latitudes of one of them look to have lost their minus sign"): lambda lonlat: lonlat * [1, -1],
}


def check_overlap(table: Table, other: Table, allow_disjoint: bool = False) -> None:
    """Raise an ``InputError`` if all shapes of ``table`` are farther than ``MAX_SEPARATION_KM`` from ``other``.

    :param allow_disjoint: raise only if swapped axes or a missing sign explain the distance.
    """
    if not (len(table) and len(other)):
        return
    for max_row_count in (_SAMPLE_ROW_COUNT, max(len(table), len(other))):  # a sample usually suffices
        lonlat = _sample_points(table, max_row_count)
        other_lonlat = thin_locations(_sample_points(other, max_row_count))
        min_distance_km = compute_nearest_distance_km(lonlat, other_lonlat).min()
        if min_distance_km <= MAX_SEPARATION_KM:
            return
    causes = [
        cause
        for cause, correct_coordinates in _CORRECTION_BY_CAUSE.items()
        if np.median(compute_nearest_distance_km(lonlat, correct_coordinates(other_lonlat))) <= MAX_SEPARATION_KM
    ]
    if causes or not allow_disjoint:
        raise InputError(
            tr(
                "{one} and {other} do not overlap: they are {gap_km:,.0f} km apart at their closest. It seems that "
                "{cause}. Mend that layer, or choose one for the same area.",
                one=table.title,
                other=other.title,
                gap_km=min_distance_km,
                cause=causes[0] if causes else tr("they cover different areas, or one has the wrong CRS"),
            )
        )


def _sample_points(table: Table, max_row_count: int) -> FloatArray:
    rows = np.flatnonzero(table.shapes.has_geometry)
    return sample_shapes(table.shapes[rows[:: len(rows) // max_row_count + 1]], MAX_SEPARATION_KM / 2).lonlat
