"""The watch list's report: headline counts, a map, and tables of the fires, the assets and the excluded rows."""

from collections import Counter
from datetime import UTC, datetime, tzinfo

import numpy as np

from ....core.arrays import AnyArray, IntArray
from ....core.geo.geometry import Shapes
from ....core.geo.nearest import find_nearest
from ....core.i18n import tr
from ....core.live.active_fires import UNNAMED_PREFIX, summarize_excluded_sites
from ....core.progress import Progress
from ...framework.reports.asset_labels import AssetLabels
from ...framework.reports.compass import COMPASS_LABELS
from ...framework.reports.maps.chart import MapChart
from ...framework.reports.report import Block, HeadingBlock, MetricsBlock, ParagraphBlock, TableBlock
from ...framework.styles import CATEGORICAL_COLORS, UNKNOWN_COLOR
from ...framework.table import Table
from ...inputs.local_time import find_local_zone, format_utc_and_local_time
from ...inputs.watch_list import WatchedFires
from ..outputs.watch_bands import CLEARED, SUSPECTED_STATIC, Band, list_bands_in_draw_order

type _Columns = dict[str, AnyArray]

_MAX_TABLE_ROWS = 100
_NEW_OR_CLOSER = ("new", "closer")
_STILL_THREATENED = ("same", "farther", "unconfirmed")
_CHANGE_LABELS = {
    "new": tr("new"),
    "closer": tr("closer"),
    "same": tr("same"),
    "farther": tr("farther"),
    "unconfirmed": tr("unconfirmed"),
    "cleared": tr("cleared"),
}


def build_watch_report(
    assets: Table,
    labels: AssetLabels,
    asset_rows: IntArray,
    fire_rows: IntArray,
    columns: _Columns,
    fires: WatchedFires,
    bands: list[Band],
    now_s: float,
    progress: Progress,
) -> list[Block]:
    """Return the blocks of the report.

    :param assets: all assets, listed or not.
    :param labels: the label of each of ``assets``.
    :param asset_rows: the index in ``assets`` of each row of the watch list.
    :param fire_rows: the index in ``fires.table`` of each row's nearest fire, or -1.
    :param columns: the values of the watch list, by field name.
    :param fires: the active and the excluded fires.
    :param bands: the distance bands, nearest first.
    :param now_s: the time of the check, in seconds since 1970.
    :param progress: is polled for cancellation.
    """
    zone = find_local_zone(assets.shapes)
    change = columns["change"]
    is_static_only = columns["band"] == SUSPECTED_STATIC.value
    is_cleared = change == "cleared"
    is_threatened = ~is_cleared & ~is_static_only
    is_new_or_closer = is_threatened & np.isin(change, _NEW_OR_CLOSER)
    metrics = [
        (f"{np.sum(columns['band'] == band.value):,}", tr("assets {band} from a fire", band=band.label))
        for band in bands
    ]
    metrics += [
        (f"{is_new_or_closer.sum():,}", tr("new or closer")),
        (f"{is_static_only.sum():,}", tr("near only a suspected static source")),
        (f"{is_cleared.sum():,}", CLEARED.label),
    ]
    blocks: list[Block] = [
        MetricsBlock(metrics),
        ParagraphBlock(
            tr(
                "As of {clock}. {age} Satellites pass a few times a day and cannot see through cloud, so an asset "
                "that is not listed, or is cleared, is not proven safe.",
                clock=format_utc_and_local_time(datetime.fromtimestamp(now_s, UTC), zone),
                age=_describe_data_age(fires),
            )
        ),
        _draw_map(assets, asset_rows, fire_rows, columns, fires, bands, progress),
    ]
    if is_threatened.any():
        fire_table = _build_fire_table({name: values[is_threatened] for name, values in columns.items()}, zone)
        blocks += [HeadingBlock(tr("Fires")), *_truncate_table(fire_table, len(fire_table.rows))]
    for title, is_in_section in (
        (tr("New or closer"), is_new_or_closer),
        (tr("Still threatened"), is_threatened & np.isin(change, _STILL_THREATENED)),
        (tr("Near a suspected static source, which may be a smouldering fire"), is_static_only),
        (tr("Cleared"), is_cleared),
    ):
        rows = np.flatnonzero(is_in_section)
        if len(rows):
            asset_table = _build_asset_table(labels, asset_rows, columns, rows[:_MAX_TABLE_ROWS])
            blocks += [HeadingBlock(f"{title} ({len(rows):,})"), *_truncate_table(asset_table, len(rows))]
    if len(fires.excluded):
        excluded_table = _build_excluded_table(assets, fires, progress)
        blocks.append(HeadingBlock(tr("Left out, nearest to an asset first")))
        blocks += _truncate_table(excluded_table, len(excluded_table.rows))
    return blocks


def _describe_data_age(fires: WatchedFires) -> str:
    if not np.isnan(fires.newest_age_h):
        return tr("The newest sighting is {age_h:,.1f} hours old.", age_h=fires.newest_age_h)
    if len(fires.table):
        return tr("The fires carry no dates.")
    return tr("The layer has no active fires.")


def _truncate_table(table: TableBlock, total_row_count: int) -> list[Block]:
    """Return the first rows of ``table``, and a note if they are fewer than ``total_row_count``."""
    blocks: list[Block] = [TableBlock(table.header, table.rows[:_MAX_TABLE_ROWS])]
    if total_row_count > _MAX_TABLE_ROWS:
        note = tr("These are the first {shown} of {count:,}.", shown=_MAX_TABLE_ROWS, count=total_row_count)
        blocks.append(ParagraphBlock(note))
    return blocks


def _format_distance(distance_km: float) -> str | None:
    return None if np.isnan(distance_km) else f"{distance_km:,.1f} km"


def _format_age(age_h: float) -> str | None:
    return None if np.isnan(age_h) else tr("{age_h:,.1f} h ago", age_h=age_h)


def _format_time(iso_time: str | None, zone: tzinfo) -> str | None:
    return iso_time and format_utc_and_local_time(datetime.fromisoformat(iso_time), zone)


def _format_direction(direction: str | None, bearing_deg: float) -> str | None:
    return direction and f"{COMPASS_LABELS[direction]} ({bearing_deg:.0f}°)"


def _format_fire_name(name: str | None) -> str | None:
    if name and name.startswith(UNNAMED_PREFIX):
        return tr("unnamed, near {place}", place=name.removeprefix(UNNAMED_PREFIX))
    return name


def _format_threat(columns: _Columns, row: int) -> str | None:
    name = _format_fire_name(columns["fire_name"][row])
    static_km = columns["static_km"][row]
    if static_km < columns["dist_km"][row]:
        return tr("{name} (suspected static source at {distance})", name=name, distance=_format_distance(static_km))
    contained_percent = columns["fire_cont"][row]
    if not np.isnan(contained_percent):
        return tr("{name} ({percent:g} % contained)", name=name, percent=contained_percent)
    return name


def _draw_map(
    assets: Table,
    asset_rows: IntArray,
    fire_rows: IntArray,
    columns: _Columns,
    fires: WatchedFires,
    bands: list[Band],
    progress: Progress,
) -> Block:
    rows_with_fire = np.flatnonzero(fire_rows >= 0)
    listed_shapes = assets.shapes[asset_rows]
    threatening_fires = fires.table.shapes[np.unique(fire_rows[rows_with_fire])]
    chart = MapChart(listed_shapes if len(asset_rows) else assets.shapes, threatening_fires)
    chart.draw_shapes(assets.shapes, UNKNOWN_COLOR, tr("other assets"), 1.5)
    chart.draw_shapes(fires.table.shapes, CATEGORICAL_COLORS[0], tr("active fire"), 4, marker="triangle")
    for band in list_bands_in_draw_order(bands):
        band_rows = asset_rows[columns["band"] == band.value]
        chart.draw_shapes(assets.shapes[band_rows], band.color, f"{band.label} ({len(band_rows):,})", 4)
    chart.draw_shapes(fires.excluded.shapes.to_points(), "black", tr("left out"), 4, marker="cross2")
    nearest_row_by_fire = {columns["fire_name"][row]: row for row in rows_with_fire[::-1]}
    nearest_rows = np.array(sorted(nearest_row_by_fire.values()), int)[:_MAX_TABLE_ROWS]
    threats = [find_nearest(listed_shapes[[row]], fires.table.shapes[fire_rows[[row]]]) for row in nearest_rows]
    fire_lonlat = np.array([threat.end[0] for threat in threats]).reshape(-1, 2)
    names = columns["fire_name"][nearest_rows]
    is_named = np.array([bool(name) and not name.startswith(UNNAMED_PREFIX) for name in names], bool)
    chart.draw_labels(Shapes(fire_lonlat[is_named]), names[is_named].tolist())
    # An inset is centered on the fire's nearest point, so that it shows the fire as well as the asset.
    chart.add_insets(Shapes(np.vstack([threat.start, 2 * threat.end - threat.start])) for threat in threats)
    return chart.render_image(tr("Assets by distance from the nearest active fire."), progress)


def _build_fire_table(columns: _Columns, zone: tzinfo) -> TableBlock:
    """Return one row per fire name. The rows of ``columns`` are in order of distance."""
    names = columns["fire_name"].tolist()
    nearest_row_by_name = {name: row for row, name in reversed(list(enumerate(names)))}
    new_counts = Counter(columns["fire_name"][np.isin(columns["change"], _NEW_OR_CLOSER)].tolist())
    table_rows = []
    for name, asset_count in Counter(names).items():
        row = nearest_row_by_name[name]
        pixel_count = columns["pixels"][row]
        table_rows.append(
            (
                _format_fire_name(name),
                asset_count,
                new_counts[name],
                _format_distance(columns["dist_km"][row]),
                None if np.isnan(pixel_count) else int(pixel_count),
                _format_time(columns["first_seen"][row], zone),
                _format_age(columns["age_h"][row]),
            )
        )
    header = (
        tr("Fire"),
        tr("Assets"),
        tr("New or closer"),
        tr("Nearest"),
        tr("Detections"),
        tr("First seen"),
        tr("Last seen"),
    )
    return TableBlock(header, table_rows)


def _build_asset_table(labels: AssetLabels, asset_rows: IntArray, columns: _Columns, rows: IntArray) -> TableBlock:
    table_rows = [
        (
            labels.texts[asset_rows[row]],
            _CHANGE_LABELS[columns["change"][row]],
            _format_distance(columns["dist_km"][row]),
            _format_distance(columns["prev_km"][row]),
            _format_threat(columns, row),
            _format_direction(columns["direction"][row], columns["bearing"][row]),
            _format_age(columns["age_h"][row]),
        )
        for row in rows
    ]
    header = (labels.header, tr("Change"), tr("Distance"), tr("Before"), tr("Fire"), tr("Fire lies"), tr("Last seen"))
    return TableBlock(header, table_rows)


def _build_excluded_table(assets: Table, fires: WatchedFires, progress: Progress) -> TableBlock:
    shapes = fires.excluded.shapes
    table_rows = []
    for site in summarize_excluded_sites(shapes, fires.exclusion_reasons, assets.shapes, progress.create_silent()):
        lon, lat = shapes.lonlat[site.nearest_row]
        reason = fires.exclusion_reasons[site.nearest_row]
        table_rows.append((f"{lat:.4f}, {lon:.4f}", reason, site.row_count, _format_distance(site.distance_km)))
    return TableBlock((tr("Lat, lon"), tr("Why"), tr("Rows"), tr("From an asset")), table_rows)
