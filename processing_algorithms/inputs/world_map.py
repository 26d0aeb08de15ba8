"""The countries of an area, from the world map that QGIS installs."""

from collections import defaultdict
from pathlib import Path

import shapely
from osgeo import gdal
from qgis.core import QgsApplication

from ...core.arrays import FloatArray
from ...core.live.area import BoundingBox

_COAST_MARGIN_DEG = 0.1  # the map is coarse, and a substation can stand on reclaimed land
_LAND_WEIGHT = 1e-9  # relative to one point, so land decides only if no point is on land
# Parts of a map feature that count as another country: name, west, south, east, north. None is the unnamed feature.
_TERRITORY_BOUNDS: dict[str | None, list[tuple[str, float, float, float, float]]] = {
    "France": [  # not translated
        ("French Guiana", -55, 2, -51, 6),  # not translated
        ("Guadeloupe", -62, 15.7, -60.8, 16.7),  # not translated
        ("Martinique", -61.4, 14.2, -60.6, 15),  # not translated
        ("Mayotte", 44.8, -13.2, 45.5, -12.5),  # not translated
        ("Reunion", 55, -21.6, 56, -20.7),  # not translated
    ],
    "Norway": [  # not translated
        ("Svalbard and Jan Mayen", 10, 74, 35, 81),  # not translated
        ("Svalbard and Jan Mayen", -10, 70.5, -7, 72),  # not translated
    ],
    None: [
        ("Cyprus", 32, 34, 35, 36),  # not translated
        ("Somalia", 42, 7, 50, 12),  # not translated
        ("Kazakhstan", 62, 45, 65, 47),  # not translated
        ("Cuba", -76, 19, -75, 21),  # not translated
        ("India", 76, 35, 78, 36),  # not translated
        ("Australia", 96, -13, 106, -10),  # not translated
    ],
}


def compute_country_fractions(box: BoundingBox, lonlat: FloatArray | None = None) -> dict[str, float]:
    """Return the fraction of each country that has land in ``box``, largest first.

    :param box: the area, in degrees.
    :param lonlat: points in the box, shape (n, 2). If given, the fractions are of these points rather than of the land.
    """
    path = Path(QgsApplication.pkgDataPath()) / "resources" / "data" / "world_map.gpkg"
    weights: dict[str, float] = defaultdict(float)
    with gdal.OpenEx(str(path), gdal.OF_VECTOR) as dataset:
        countries = dataset.GetLayerByName("countries")
        for part in box.split_at_antimeridian():
            bounds = part.to_polygon().buffer(_COAST_MARGIN_DEG, join_style="mitre").bounds
            countries.SetSpatialFilterRect(*bounds)
            for country in countries:
                land = shapely.clip_by_rect(shapely.from_wkb(bytes(country.geometry().ExportToWkb())), *bounds)
                for name, territory in _split_territories(country["NAME"], land).items():
                    weights[name] += _compute_weight(territory, lonlat)
    total = sum(weights.values())
    return {name: weights[name] / total for name in sorted(weights, key=lambda name: -weights[name]) if weights[name]}


def _split_territories(country: str | None, land: shapely.Geometry) -> dict[str, shapely.Geometry]:
    polygons = defaultdict(list)
    for polygon in shapely.get_parts(land):
        territories = _TERRITORY_BOUNDS.get(country, ())
        names = (name for name, *bounds in territories if shapely.box(*bounds).contains(polygon))
        if name := next(names, country):
            polygons[name].append(polygon)
    return {name: shapely.multipolygons(parts) for name, parts in polygons.items()}


def _compute_weight(land: shapely.Geometry, lonlat: FloatArray | None) -> float:
    if lonlat is None:
        return land.area
    return land.area * _LAND_WEIGHT + shapely.contains_xy(land, *lonlat.T).sum()
