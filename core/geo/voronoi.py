"""Voronoi cells that tile a bounding box of the plane, for any arrangement of seeds.

GEOS can return overlapping cells for gridded or cocircular seeds. Here the vertices of every cell are the
circumcenters of one Delaunay triangulation, so adjacent cells share their edges exactly.
"""

import numpy as np
import scipy
import shapely

from ..arrays import FloatArray, IntArray, ObjectArray

_JITTER_KM = 1e-5  # 1 cm, so that no four seeds are cocircular
_OUTER_SEED_DIRECTIONS = np.array([[-1, -1], [1, -1.01], [1.02, 1], [-1, 1.03]])  # not cocircular either


class Voronoi:
    """A Voronoi diagram.

    :param seeds_km: the seeds, shape (n, 2), at least 1 m apart.
    :param bounds_km: the west, south, east and north limits of the box that the cells must cover.
    """

    def __init__(self, seeds_km: FloatArray, bounds_km: FloatArray) -> None:
        points_km = np.vstack([seeds_km, bounds_km.reshape(2, 2)])
        center_km = (points_km.min(axis=0) + points_km.max(axis=0)) / 2
        # Four distant seeds make the outer cells finite. Their own cells lie outside the box.
        outer_distance_km = 2 * np.ptp(points_km, axis=0).max() + 1
        outer_seeds_km = center_km + outer_distance_km * _OUTER_SEED_DIRECTIONS
        jitter_km = np.random.default_rng(0).uniform(-_JITTER_KM, _JITTER_KM, seeds_km.shape)
        self._seeds_km = np.vstack([seeds_km + jitter_km, outer_seeds_km])
        self._seed_count = len(seeds_km)
        delaunay = scipy.spatial.Delaunay(self._seeds_km - center_km)
        self._triangles = delaunay.simplices
        self._adjacent_triangles = delaunay.neighbors
        self._circumcenters_km = _compute_circumcenters(self._seeds_km[self._triangles])

    def build_cells(self) -> ObjectArray:
        """Return one polygon per seed; an empty one for a seed that the triangulation omits."""
        seed = self._triangles.ravel()
        triangle = np.repeat(np.arange(len(self._triangles)), 3)
        is_inner = seed < self._seed_count
        seed = seed[is_inner]
        triangle = triangle[is_inner]
        # Sort each seed's triangles by the angle of their centroids, because circumcenters can nearly coincide.
        centroids_km = self._seeds_km[self._triangles].mean(axis=1)
        east_km, north_km = (centroids_km[triangle] - self._seeds_km[seed]).T
        order = np.lexsort((np.arctan2(north_km, east_km), seed))
        ring_seeds, ring_index = np.unique(seed[order], return_inverse=True)
        rings = shapely.linearrings(self._circumcenters_km[triangle[order]], indices=ring_index)
        cells = np.full(self._seed_count, shapely.Polygon())
        cells[ring_seeds] = shapely.polygons(rings)
        return cells

    def dissolve_cells(self, seed_indices: IntArray) -> ObjectArray:
        """Return the union of the cells of ``seed_indices``, as disjoint polygons. Only its boundary is built."""
        is_selected = np.zeros(len(self._seeds_km), dtype=bool)
        is_selected[seed_indices] = True
        # A boundary edge is dual to a triangle's side that runs from a selected seed to an unselected one.
        is_start_selected = is_selected[np.roll(self._triangles, 1, axis=1)]
        is_end_selected = is_selected[np.roll(self._triangles, 2, axis=1)]
        triangle, side = np.nonzero(is_start_selected & ~is_end_selected)
        adjacent = self._adjacent_triangles[triangle, side]
        edges = shapely.linestrings(
            np.stack([self._circumcenters_km[triangle], self._circumcenters_km[adjacent]], axis=1)
        )
        # Rounding can make the edges of very close seeds cross, and polygonize drops faces unless they are noded.
        boundary = shapely.node(shapely.line_merge(shapely.multilinestrings(edges)))
        faces = shapely.get_parts(shapely.polygonize([boundary]))
        # The faces without a selected seed are holes.
        selected_points = shapely.points(self._seeds_km[np.intersect1d(seed_indices, self._triangles)])
        face_index, _ = shapely.STRtree(selected_points).query(faces, predicate="contains")
        return faces[np.unique(face_index)]


def _compute_circumcenters(triangles: FloatArray) -> FloatArray:
    """Return the circumcenter of each of ``triangles``, shape (n, 3, 2), with vertices a, b and c."""
    a = triangles[:, 0]
    bx, by = (triangles[:, 1] - a).T
    cx, cy = (triangles[:, 2] - a).T
    b_squared = bx**2 + by**2
    c_squared = cx**2 + cy**2
    numerator = np.column_stack([cy * b_squared - by * c_squared, bx * c_squared - cx * b_squared])
    return a + numerator / (2 * (bx * cy - by * cx))[:, None]
