"""Classification of detections as static heat sources, such as flares, kilns and smelters.

The rules use no map data. Excluding a fire is the more costly error, so both require repeated detections of a site,
and neither can flag a new fire.
"""

from functools import cached_property

import numpy as np
import scipy

from ..arrays import BoolArray, FloatArray, IntArray, compute_group_max, compute_group_min, find_unique_pairs
from ..clustering.fire_events import label_fire_events
from ..geo.geodesy import to_xyz_km
from ..geo.geometry import Shapes
from ..geo.nearest import find_nearest
from ..progress import SILENT, Progress
from .detections import Detections

SITE_RADIUS_KM = 0.75  # two VIIRS pixels: the geolocation scatter of a fixed source

FAINT_MAX_POWER_MW = 5.0
FAINT_MIN_SPAN_DAYS = 1.9  # two nights apart, as overpass times drift by an hour or two
# The embers of a large fire are faint too, but have strong pixels, daytime pixels or many other sites nearby.
STRONG_PIXEL_RADIUS_KM = 20.0
NEIGHBOR_RADIUS_KM = 10.0
MAX_NEIGHBOR_SITES = 8
FRINGE_RADIUS_KM = 1.125  # three pixels: a plant has smaller stacks around its main one

PERSISTENT_MIN_WEEKS = 5
PERSISTENT_MIN_SPAN_DAYS = 45
DAYTIME_MIN_SPAN_DAYS = 90  # agricultural burning occurs by day, and for a whole season
MIN_NIGHT_FRACTION = 0.15
PERSISTENT_MAX_SPREAD_KM = 1.0
PERSISTENT_MAX_MEDIAN_MW = 15.0  # repeated agricultural burns are stronger
FLARE_UP_RATIO = 3.0  # relative to a site's median power

_VIIRS_POWER_LIMIT_MW = 10.0  # for pixels under 1 km
_MODIS_POWER_LIMIT_MW = 30.0  # MODIS detects nothing under 3 MW
_FIRMS_STATIC_TYPES = (2, 3)  # on land and offshore. A volcano, type 1, is a threat.


class Sites:
    """The ``detections``, clustered by location regardless of time. Every result has one value per detection.

    :ivar site_index: the site of each detection.
    """

    def __init__(self, detections: Detections, progress: Progress = SILENT) -> None:
        self.detections = detections
        self.site_index = label_fire_events(
            detections.lonlat, np.zeros(len(detections)), SITE_RADIUS_KM, progress=progress
        )
        self._detection_counts = np.bincount(self.site_index)
        self._xyz_km = to_xyz_km(detections.lonlat)
        centroid_km = np.column_stack([self._compute_site_mean(axis) for axis in self._xyz_km.T])
        self._offset_km = np.linalg.norm(self._xyz_km - centroid_km, axis=1)
        site_count = len(self._detection_counts)
        first_day = compute_group_min(self.site_index, detections.day, site_count)
        last_day = compute_group_max(self.site_index, detections.day, site_count)
        self._span_days = (last_day - first_day)[self.site_index]

    def find_faint_and_repeated(self) -> BoolArray:
        """Return a mask of the small, faint sites seen only at night, with no sign of a fire nearby.

        This rule needs only a few days of data.
        """
        is_faint = self.detections.power_mw <= FAINT_MAX_POWER_MW
        is_eligible = is_faint & self.detections.is_night & (self._offset_km <= SITE_RADIUS_KM)
        is_candidate = (self._compute_site_mean(is_eligible) == 1) & (self._span_days >= FAINT_MIN_SPAN_DAYS)
        candidate_xyz_km = self._xyz_km[is_candidate]

        is_near_fire = self._find_near(candidate_xyz_km, ~is_faint, STRONG_PIXEL_RADIUS_KM)
        is_near_fire |= self._find_near(candidate_xyz_km, ~self.detections.is_night, NEIGHBOR_RADIUS_KM)
        _, first_rows = np.unique(self.site_index, return_index=True)
        site_tree = scipy.spatial.cKDTree(self._xyz_km[first_rows])
        neighbor_count = site_tree.query_ball_point(candidate_xyz_km, NEIGHBOR_RADIUS_KM, return_length=True) - 1

        is_isolated = np.zeros(len(self.detections), bool)
        is_isolated[is_candidate] = ~is_near_fire & (neighbor_count <= MAX_NEIGHBOR_SITES)
        return self._add_fringe(self._compute_site_mean(is_isolated) == 1)

    def find_persistent(self) -> BoolArray:
        """Return a mask of the sites that recur for weeks without spreading, except flare-ups and outlying pixels.

        This rule needs months of data.
        """
        site_weeks = find_unique_pairs(np.column_stack([self.site_index, self.detections.day // 7])).values
        week_count = np.bincount(site_weeks[:, 0].astype(int))[self.site_index]
        is_seen_at_night = self._compute_site_mean(self.detections.is_night) >= MIN_NIGHT_FRACTION
        spread_km = np.sqrt(self._compute_site_mean(self._offset_km**2))
        pixel_width_km = self._compute_site_mean(self.detections.pixel_km[:, 0])

        is_persistent = week_count >= PERSISTENT_MIN_WEEKS
        is_persistent &= self._span_days >= np.where(is_seen_at_night, PERSISTENT_MIN_SPAN_DAYS, DAYTIME_MIN_SPAN_DAYS)
        is_persistent &= spread_km <= np.clip(pixel_width_km, SITE_RADIUS_KM, PERSISTENT_MAX_SPREAD_KM)
        is_persistent &= self._median_power_mw <= PERSISTENT_MAX_MEDIAN_MW
        is_central = self._offset_km <= np.maximum(2 * spread_km, SITE_RADIUS_KM)
        return is_persistent & is_central & (self.detections.power_mw <= self.power_limit_mw)

    @property
    def power_limit_mw(self) -> FloatArray:
        """The radiative power above which a detection is a flare-up of its site."""
        return np.fmax(FLARE_UP_RATIO * self._median_power_mw, FAINT_MAX_POWER_MW)

    @cached_property
    def _median_power_mw(self) -> FloatArray:
        """The lower median of the site. NaN sorts last."""
        power_mw = self.detections.power_mw
        counts = self._detection_counts
        median_rows: IntArray = np.cumsum(counts) - counts + (counts - 1) // 2
        sorted_power_mw = power_mw[np.lexsort((power_mw, self.site_index))]
        return sorted_power_mw[median_rows][self.site_index]

    def _compute_site_mean(self, values: FloatArray) -> FloatArray:
        return (np.bincount(self.site_index, values) / self._detection_counts)[self.site_index]

    def _find_near(self, xyz_km: FloatArray, is_target: BoolArray, radius_km: float) -> BoolArray:
        """Return whether each point of ``xyz_km`` is within ``radius_km`` of a detection that ``is_target``."""
        distance_km, _ = scipy.spatial.cKDTree(self._xyz_km[is_target]).query(xyz_km, distance_upper_bound=radius_km)
        return np.isfinite(distance_km)

    def _add_fringe(self, is_static: BoolArray) -> BoolArray:
        """Return ``is_static``, extended to night pixels with under half the power of an adjacent static pixel."""
        power_mw = self.detections.power_mw
        static_tree = scipy.spatial.cKDTree(self._xyz_km[is_static])
        _, nearest_index = static_tree.query(self._xyz_km, distance_upper_bound=FRINGE_RADIUS_KM)
        nearest_power_mw = np.append(power_mw[is_static], 0)[nearest_index]  # 0 if none is within the radius
        return is_static | (self.detections.is_night & (power_mw < nearest_power_mw / 2))


def find_marked_by_firms(detections: Detections, firms_type: FloatArray | float) -> BoolArray:
    """Return a mask of the ``detections`` whose ``firms_type`` code is a static source, and whose power is normal.

    FIRMS assigns the type by location alone, so it also marks wildfires that burn there.
    """
    return np.isin(firms_type, _FIRMS_STATIC_TYPES) & _is_within_power_limit(detections)


def find_at_known_sources(detections: Detections, sources: Shapes, limit_mw: FloatArray) -> BoolArray:
    """Return a mask of the ``detections`` within a pixel or two of one of ``sources``, and within its power limit.

    :param limit_mw: the maximum known radiative power of each source; NaN selects the default limit.
    """
    nearest_source = find_nearest(Shapes(detections.lonlat), sources)
    is_near = nearest_source.distance_km <= np.maximum(detections.pixel_km[:, 0] * 0.75, SITE_RADIUS_KM)
    return is_near & _is_within_power_limit(detections, np.append(limit_mw, np.nan)[nearest_source.target])


def _is_within_power_limit(detections: Detections, limit_mw: FloatArray | float = np.nan) -> BoolArray:
    """Return whether the power is at most the greater of ``limit_mw`` and the sensor's default limit."""
    default_limit_mw = np.where(detections.pixel_km[:, 0] >= 1, _MODIS_POWER_LIMIT_MW, _VIIRS_POWER_LIMIT_MW)
    return detections.power_mw <= np.fmax(default_limit_mw, limit_mw)
