"""The watch list: each asset's nearest fire, and the change since the previous list."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
import shapely

from ..arrays import BoolArray, FloatArray, IntArray, ObjectArray, mask_with_none
from ..geo.geodesy import compute_azimuth_and_distance
from ..geo.geometry import Shapes
from ..geo.nearest import NearestTargets, find_nearest
from ..progress import Progress
from ..units import SECONDS_PER_HOUR
from .active_fires import FireAttributes
from .download_record import DownloadRecord, find_observed_assets

MIN_CHANGE_KM = 0.1
COMPASS_POINTS = np.array(["N", "NE", "E", "SE", "S", "SW", "W", "NW"])
_HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # a large odd number, which mixes the bits
_KEY_STEPS_PER_DEGREE = 1e5
_KEY_ROUNDING_OFFSET = 0.381966  # keeps round coordinates away from the boundary between two steps


@dataclass(frozen=True)
class PreviousEntries:
    """Each asset's entry on the previous watch list; NaN, None or False if it was not threatened.

    :param distance_km: the distance to its fire.
    :param fire_name: the name of that fire.
    :param last_seen_s: when that fire was last seen, in seconds since 1970.
    :param pixel_count: the number of detections of that fire.
    :param static_km: the distance to a suspected static source.
    :param is_static_only: whether it was listed only for a suspected static source.
    """

    distance_km: FloatArray
    fire_name: ObjectArray
    last_seen_s: FloatArray
    pixel_count: FloatArray
    static_km: FloatArray
    is_static_only: BoolArray

    @classmethod
    def create_empty(cls, asset_count: int) -> Self:
        """Return the entries of ``asset_count`` assets of which none was listed."""
        unknown = np.full(asset_count, np.nan)
        return cls(unknown, np.full(asset_count, None), unknown, unknown, unknown, np.zeros(asset_count, bool))


@dataclass(frozen=True)
class WatchEntries:
    """Each asset's entry on a watch list. An unconfirmed asset retains the values of its previous entry.

    :param change: the result of ``classify_changes``; None if the asset is not listed.
    :param fire_index: the row of its fire; -1 if there is none, or the asset is unconfirmed or cleared.
    :param distance_km: the distance to the fire.
    :param previous_km: the distance on the previous list; NaN for a new threat.
    :param static_km: the distance to a suspected static source within the last band, or NaN.
    :param is_static_only: whether its only threat is a suspected static source.
    :param bearing_deg: the azimuth from the asset to the fire; NaN at distance 0, or if ``fire_index`` is -1.
    :param direction: that azimuth as a compass point, or None.
    :param fire_name: as in ``FireAttributes``, as are ``age_h``, ``pixel_count`` and ``contained_percent``.
    """

    change: ObjectArray
    fire_index: IntArray
    distance_km: FloatArray
    previous_km: FloatArray
    static_km: FloatArray
    is_static_only: BoolArray
    bearing_deg: FloatArray
    direction: ObjectArray
    fire_name: ObjectArray
    age_h: FloatArray
    pixel_count: FloatArray
    contained_percent: FloatArray

    def sort_listed_assets(self) -> IntArray:
        """Return the indices of the listed assets: near a fire, near a static source, then cleared; nearest first."""
        rows = np.flatnonzero(self.change.astype(bool))
        is_cleared = self.change[rows] == "cleared"
        return rows[np.lexsort((self.distance_km[rows], self.is_static_only[rows], is_cleared))]


def compute_watch_entries(
    assets: Shapes,
    fires: Shapes,
    attributes: FireAttributes,
    *,
    previous: PreviousEntries,
    records: Iterable[DownloadRecord],
    bands_km: FloatArray,
    now_s: float,
    progress: Progress,
) -> WatchEntries:
    """Return the entry of each of ``assets``, given ``fires``, their ``attributes`` and the ``previous`` entries.

    :param records: the recent and complete downloads from which ``fires`` come. Only they can lower a threat.
    :param bands_km: the ascending upper limits of the distance bands.
    :param now_s: the reference time for ages, in seconds since 1970.
    :param progress: receives progress and is polled for cancellation.
    """
    radius_km = bands_km[-1]
    threat, static_km = find_nearest_threats(assets, fires, attributes.is_suspected_static, radius_km, progress)
    distance_km = threat.distance_km.round(3)
    is_static_threat = np.append(attributes.is_suspected_static, False)[threat.target]

    # A fire is new to an asset that was listed only for a suspected static source, even if it is farther.
    has_fire = (distance_km <= radius_km) & ~is_static_threat
    is_first_fire = has_fire & previous.is_static_only & (distance_km > previous.distance_km + MIN_CHANGE_KM)
    previous_km = np.where(is_first_fire, np.nan, previous.distance_km)
    is_confirmed = _find_confirmed_assets(assets, previous, records, radius_km)
    change = classify_changes(distance_km, previous_km, bands_km, is_confirmed)

    is_unconfirmed = change == "unconfirmed"
    is_cleared = change == "cleared"
    fire_index = np.where(is_unconfirmed | is_cleared, -1, threat.target)
    has_no_fire = fire_index < 0
    bearing_deg, direction = compute_bearings(threat)
    previous_age_h = (now_s - previous.last_seen_s) / SECONDS_PER_HOUR

    def get_fire_values(values: FloatArray) -> FloatArray:
        return np.append(values, np.nan)[fire_index]

    return WatchEntries(
        change=change,
        fire_index=fire_index,
        distance_km=np.where(is_unconfirmed, previous_km, distance_km),
        previous_km=previous_km,
        static_km=np.where(is_unconfirmed, previous.static_km, static_km.round(3)),
        is_static_only=np.where(is_unconfirmed, previous.is_static_only, is_static_threat) & ~is_cleared,
        bearing_deg=np.where(has_no_fire, np.nan, bearing_deg),
        direction=mask_with_none(has_no_fire, direction),
        fire_name=np.where(has_no_fire, previous.fire_name, np.r_[attributes.name, [None]][fire_index]),
        age_h=np.where(is_unconfirmed, previous_age_h, get_fire_values(attributes.age_h)).round(1),
        pixel_count=np.where(is_unconfirmed, previous.pixel_count, get_fire_values(attributes.pixel_count)),
        contained_percent=get_fire_values(attributes.contained_percent),
    )


def find_band_indices(distance_km: FloatArray, bands_km: FloatArray) -> IntArray:
    """Return the band of each ``distance_km``, given the upper limits ``bands_km``; their count if beyond or NaN."""
    return np.searchsorted(bands_km, distance_km)


def classify_changes(
    distance_km: FloatArray, previous_km: FloatArray, bands_km: FloatArray, is_confirmed: BoolArray | bool
) -> ObjectArray:
    """Return each asset's change: new, closer, same, farther, unconfirmed, cleared, or None if it is not listed.

    :param distance_km: the current distance to a fire; NaN if there is none.
    :param previous_km: the distance on the previous list; NaN if the asset was not on it.
    :param bands_km: the ascending upper limits of the distance bands.
    :param is_confirmed: whether the data can show that the asset is safer, which farther and cleared require.

    >>> distance_km = np.array([1, 3, np.nan, 50])
    >>> classify_changes(distance_km, np.array([np.nan, 4, 4, np.nan]), np.array([2, 5]), True).tolist()
    ['new', 'closer', 'cleared', None]
    """
    band = find_band_indices(distance_km, bands_km)
    previous_band = find_band_indices(previous_km, bands_km)
    is_near = band < len(bands_km)
    was_listed = ~np.isnan(previous_km)
    condition_by_change = {  # the first true condition applies
        "new": ~was_listed,
        "closer": is_near & ((distance_km <= previous_km - MIN_CHANGE_KM) | (band < previous_band)),
        "same": is_near & (distance_km < previous_km + MIN_CHANGE_KM),
        "farther": is_near & is_confirmed,
        "unconfirmed": np.full(len(band), np.logical_not(is_confirmed)),
    }
    change = np.select(list(condition_by_change.values()), list(condition_by_change), "cleared")
    return mask_with_none(~(is_near | was_listed), change)


def find_nearest_threats(
    assets: Shapes, fires: Shapes, is_suspected_static: BoolArray, radius_km: float, progress: Progress
) -> tuple[NearestTargets, FloatArray]:
    """Return the threat to each of ``assets``, and its distance in km to a suspected static source, or NaN.

    The threat is the nearest of ``fires``. One that ``is_suspected_static`` counts only within ``radius_km``, and is
    the threat only if no other is that near, so that a flare cannot mask an approaching fire.

    :param progress: receives progress and is polled for cancellation.
    """
    fire_indices = np.flatnonzero(~is_suspected_static)
    static_indices = np.flatnonzero(is_suspected_static)
    fire = find_nearest(assets, fires[fire_indices], progress)
    static = find_nearest(assets, fires[static_indices], progress.create_silent())
    is_static_near = static.distance_km <= radius_km
    is_replaced = is_static_near & ~(fire.distance_km <= radius_km)
    threat = NearestTargets(
        target=np.where(is_replaced, np.r_[static_indices, -1][static.target], np.r_[fire_indices, -1][fire.target]),
        distance_km=np.where(is_replaced, static.distance_km, fire.distance_km),
        start=np.where(is_replaced[:, None], static.start, fire.start),
        end=np.where(is_replaced[:, None], static.end, fire.end),
    )
    return threat, np.where(is_static_near, static.distance_km, np.nan)


def compute_bearings(threat: NearestTargets) -> tuple[FloatArray, ObjectArray]:
    """Return the azimuth to each ``threat`` in whole degrees and as a compass point; NaN and None at distance 0."""
    azimuth_deg = compute_azimuth_and_distance(threat.start, threat.end)[0]
    bearing_deg = np.where(threat.distance_km > 0, azimuth_deg.round() % 360, np.nan)
    octant = np.round(np.nan_to_num(bearing_deg) / 45).astype(int) % 8
    return bearing_deg, mask_with_none(np.isnan(bearing_deg), COMPASS_POINTS[octant])


def compute_location_keys(shapes: Shapes) -> IntArray:
    """Return a 64-bit hash of the location of each of ``shapes``, at a resolution of about a meter.

    It is independent of row order, feature ids and CRS. Watch lists store these keys, so a change to the hash needs
    a new version of that format.
    """
    coordinates = shapes.data
    if not shapes.are_points:
        centroids = shapely.bounds(shapely.centroid(shapes.data))[:, :2]
        coordinates = np.hstack([shapely.bounds(shapes.data), centroids])
    quantized = np.floor(np.nan_to_num(coordinates) * _KEY_STEPS_PER_DEGREE + _KEY_ROUNDING_OFFSET).astype(np.int64)
    keys = np.zeros(len(quantized), np.uint64)
    for column in quantized.view(np.uint64).T:
        keys = (keys ^ column) * _HASH_MULTIPLIER
        keys ^= keys >> np.uint64(32)
    return keys


def _find_confirmed_assets(
    assets: Shapes, previous: PreviousEntries, records: Iterable[DownloadRecord], radius_km: float
) -> BoolArray:
    """Return whether each asset was on the previous list, and ``records`` would show a fire within ``radius_km``."""
    was_listed = ~np.isnan(previous.distance_km)
    is_confirmed = np.zeros(len(assets), bool)
    is_confirmed[was_listed] = find_observed_assets(
        records, assets[was_listed], radius_km, previous.last_seen_s[was_listed], previous.pixel_count[was_listed] > 0
    )
    return is_confirmed
