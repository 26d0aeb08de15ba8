import numpy as np
import shapely

from wildfire_grid_risk.core.fire import footprints

HEIGHT = 30
WIDTH = 40


def test_footprint_includes_covered_cells_and_excludes_disjoint_cells(monkeypatch):
    monkeypatch.setattr(footprints, "_GEOMETRY_BATCH_SIZE", 7)
    monkeypatch.setattr(footprints, "_CELL_BATCH_SIZE", 50)
    rng = np.random.default_rng(0)
    lines = shapely.linestrings(rng.uniform(-10, 50, (30, 3, 2)))
    areas = shapely.buffer(lines, rng.uniform(0.01, 6, 30))
    shapes = np.r_[lines, [None], areas, areas[:9] - areas[9:18], shapely.points(rng.uniform(-10, 50, (20, 2)))]
    actual = footprints.rasterize_geometries(shapes, (HEIGHT, WIDTH)).to_matrix(HEIGHT * WIDTH).toarray()

    y, x = np.divmod(np.arange(HEIGHT * WIDTH)[:, None], WIDTH)
    is_allowed, is_required = (
        shapely.intersects(shapes, shapely.box(x + inset, y + inset, x + 1 - inset, y + 1 - inset))
        for inset in (0, 0.13)
    )
    assert is_required.sum() > 3000 and not (is_required & ~actual).any() and not (actual & ~is_allowed).any()
