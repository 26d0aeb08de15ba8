"""Satellite detections in a layer, and the static heat sources among them."""

import numpy as np

from ...core.arrays import BoolArray, FloatArray, ObjectArray, map_unique_values
from ...core.i18n import tr
from ...core.live.detections import VIIRS_PIXEL_KM, Detections
from ...core.live.firms import convert_hhmm_to_seconds
from ...core.live.static_sources import Sites, find_at_known_sources, find_marked_by_firms
from ...core.units import SECONDS_PER_DAY
from ..framework.parameters.data_sources import LayerParameter
from ..framework.readers.overlap import check_overlap
from ..framework.run_context import RunContext
from ..framework.table import Table

KNOWN_SOURCES = LayerParameter(
    "KNOWN_SOURCES",
    tr("Known heat sources"),
    tr(
        "Refineries, flares and the like, as points or areas; or a FIRMS archive of several months, from which they "
        "are learned. A detection there that is much stronger than usual still counts as a fire."
    ),
    optional=True,
    may_be_empty=True,
)
DETECTION_COLUMNS = ("acq_date", "acq_time", "frp", "scan", "track", "daynight", "type")
# The stored values of the field static_why.
FAINT_AND_REPEATED = "faint and repeated"  # not translated
PERSISTENT = "persistent"
MARKED_BY_FIRMS = "marked by FIRMS"  # not translated
AT_KNOWN_SOURCE = "known source"  # not translated
_INVALID_HHMM = 9999


def read_detections(table: Table) -> tuple[BoolArray, Detections]:
    """Return a mask of the rows of ``table`` that have a location and an acq_date, and those rows as detections."""
    day = table.read_optional_times("acq_date") / SECONDS_PER_DAY
    is_pixel = ~np.isnan(day) & table.shapes.has_geometry
    pixels = table[is_pixel]
    hhmm = map_unique_values(_parse_hhmm, pixels.read_optional_texts("acq_time"), int)
    pixels.reject_rows((hhmm > 2400) | (hhmm % 100 > 59), "acq_time", tr("is not a time. Write it like 0648, in UTC"))
    date_includes_time = day[is_pixel] % 1 != 0
    day_fraction = np.where(date_includes_time, 0, convert_hhmm_to_seconds(hhmm) / SECONDS_PER_DAY)
    pixel_km = np.column_stack([pixels.read_optional_numbers(name) for name in ("scan", "track")])
    return is_pixel, Detections(
        lonlat=pixels.shapes.lonlat,
        day=day[is_pixel] + day_fraction,
        power_mw=pixels.read_optional_numbers("frp"),
        pixel_km=np.fmax(pixel_km, VIIRS_PIXEL_KM),
        is_night=np.isin(pixels.read_optional_texts("daynight"), ("N", "n")),
    )


def read_static_reasons(
    run: RunContext, pixels: Table, detections: Detections, apply_rules: bool = True
) -> ObjectArray:
    """Return the static_why value of each of ``detections``, or None for a fire.

    :param run: the run of an algorithm that declares ``KNOWN_SOURCES``.
    :param pixels: the rows from which ``detections`` were read.
    :param apply_rules: if false, only ``KNOWN_SOURCES`` is used.
    """
    reasons = np.full(len(detections), None)
    if apply_rules and len(detections):
        if np.isnan(detections.power_mw).all():
            run.log.add_warning(
                tr("{title} has no frp column, so static heat sources cannot be told from fires.", title=pixels.title)
            )
        sites = Sites(detections, run.progress.create_silent())
        run.progress.raise_if_cancelled()
        reasons[sites.find_faint_and_repeated()] = FAINT_AND_REPEATED
        reasons[sites.find_persistent()] = PERSISTENT
        reasons[find_marked_by_firms(detections, _read_firms_type(pixels))] = MARKED_BY_FIRMS
    if run.has_value(KNOWN_SOURCES):
        sources, limit_mw = _read_known_sources(run)
        check_overlap(pixels, sources, allow_disjoint=True)
        reasons[find_at_known_sources(detections, sources.shapes, limit_mw)] = AT_KNOWN_SOURCE
    return reasons


def _parse_hhmm(text: str) -> int:
    """Return the time in ``text`` as 100 * hour + minute.

    >>> [_parse_hhmm(text) for text in ("0648", "648.0", "6:48:00", "", "noon")]
    [648, 648, 648, 0, 9999]
    """
    digits = "".join(text.split(":")[:2]).removesuffix(".0") or "0"
    return int(digits) if digits.isdecimal() and len(digits) <= 4 else _INVALID_HHMM


def _read_firms_type(pixels: Table) -> FloatArray | float:
    column = pixels.find_column("type")
    return column.to_numbers() if column else 0


def _read_known_sources(run: RunContext) -> tuple[Table, FloatArray]:
    """Return the known sources, and the maximum radiative power of each in MW (NaN if unknown)."""
    table = run.read_table(KNOWN_SOURCES, (*DETECTION_COLUMNS, "static", "max_frp"))
    if not table.find_column("acq_date"):
        sources = table[table.read_optional_numbers("static") != 0]  # an EVENTS layer contains fires too
        return sources, sources.read_optional_numbers("max_frp")
    is_pixel, archive = read_detections(table)
    pixels = table[is_pixel]
    sites = Sites(archive, run.progress.create_silent())
    # The faint-and-repeated rule is not applied: its false positives would hide fires for years.
    is_persistent = sites.find_persistent()
    is_source = is_persistent | find_marked_by_firms(archive, _read_firms_type(pixels))
    log_message = run.log.add_note if is_source.any() else run.log.add_warning
    log_message(
        tr(
            "{title}: {count:,} static sources are learned from this archive.",
            title=table.title,
            count=len(np.unique(sites.site_index[is_source])),
        )
    )
    return pixels[is_source], np.where(is_persistent, sites.power_limit_mw, np.nan)[is_source]
