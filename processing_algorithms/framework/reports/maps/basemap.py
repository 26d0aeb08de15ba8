"""The geographic context of a map: land and borders from QGIS's world map, and towns from the gazetteer."""

from pathlib import Path

import numpy as np
import shapely
from osgeo import gdal
from qgis.core import QgsApplication

from .....core.arrays import FloatArray, ObjectArray, find_first_occurrences
from .....core.geo.gazetteer import NearestTown, load_gazetteer
from .....core.geo.geometry import Shapes
from .....core.geo.map_frames import MapFrame, list_vertices
from .....core.i18n import tr
from ...parameters.units import METRIC_UNITS, DisplayUnit
from ..compass import format_compass_point
from .labels import Labels
from .layers import ShapeLayer

LAND_COLOR = "#f7f6f1"
_SEA_COLOR = "#dbe9f2"
_BORDER_COLOR = "#d3d0c6"
_MIN_COASTLINE_KM_PER_PIXEL = 0.12  # the world map's coastline is up to a few km off
_TOWN_CELL_PIXELS = 130  # at most one town is labelled in each cell
_MIN_REPORTED_DISTANCE_KM = 1.5


def create_land_layers(frame: MapFrame) -> tuple[str, list[ShapeLayer]]:
    """Return the background color of ``frame``, and its states and provinces if their scale suits it."""
    path = Path(QgsApplication.pkgDataPath(), "resources", "data", "world_map.gpkg")
    if frame.km_per_pixel < _MIN_COASTLINE_KM_PER_PIXEL or not path.exists():
        return LAND_COLOR, []
    regions = Shapes(_read_regions(path, list_vertices(frame.create_outline())))
    return _SEA_COLOR, [
        ShapeLayer(regions, LAND_COLOR, "", 1, fill_opacity=1),
        ShapeLayer(regions, _BORDER_COLOR, "", 1.2, fill_opacity=0),
    ]


def _read_regions(path: Path, outline_lonlat: FloatArray) -> ObjectArray:
    """Return the states and provinces that intersect the bounding box of ``outline_lonlat``, modulo 360 degrees."""
    west, south = outline_lonlat.min(axis=0)
    east, north = outline_lonlat.max(axis=0)
    wkb_by_id: dict[int, bytes] = {}
    with gdal.OpenEx(str(path), gdal.OF_VECTOR) as dataset:
        layer = dataset.GetLayerByName("states_provinces")
        for lon_offset in (-360, 0, 360):
            layer.SetSpatialFilterRect(west + lon_offset, south, east + lon_offset, north)
            wkb_by_id |= {feature.GetFID(): bytes(feature.GetGeometryRef().ExportToWkb()) for feature in layer}
    return np.array([shapely.from_wkb(wkb) for wkb in wkb_by_id.values()], dtype=object)


def select_towns(frame: MapFrame) -> Labels:
    """Return the largest town in each part of ``frame``, in descending order of population."""
    gazetteer = load_gazetteer()
    rows = gazetteer.find_within(frame.center_lonlat, frame.size_km.max())
    rows = rows[frame.contains(gazetteer.lonlat[rows])]
    rows = rows[np.argsort(-gazetteer.population[rows], kind="stable")]
    cells = np.floor(frame.plane.project(gazetteer.lonlat[rows]) / (_TOWN_CELL_PIXELS * frame.km_per_pixel))
    rows = rows[np.sort(find_first_occurrences(cells))]
    return Labels(gazetteer.lonlat[rows], [gazetteer.names[row] for row in rows])


def describe_location(lonlat: FloatArray) -> str:
    """Return the position of ``lonlat``, a pair of degrees, relative to the nearest town."""
    return describe_locations(lonlat[None], METRIC_UNITS.length)[0]


def describe_locations(lonlat: FloatArray, unit: DisplayUnit) -> list[str]:
    """Return the position of each of ``lonlat``, of shape (n, 2) in degrees, in ``unit`` from the nearest town."""
    return [_format_position(town, unit) for town in load_gazetteer().find_nearest(lonlat)]


def _format_position(town: NearestTown, unit: DisplayUnit) -> str:
    if town.distance_km < _MIN_REPORTED_DISTANCE_KM:
        return town.name
    return tr(
        "{distance} {direction} of {town}",
        distance=unit.format_quantity(town.distance_km),
        direction=format_compass_point(town.azimuth_deg),
        town=town.name,
    )
