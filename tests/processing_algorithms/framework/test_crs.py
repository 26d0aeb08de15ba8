"""QGIS clears a cached CRS when the thread that created it ends, as a dialog's idle worker thread does."""

import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from osgeo import gdal
from qgis.core import QgsCoordinateReferenceSystem

from helpers import ProcessingError, create_layer, read_numbers, run_algorithm, write_raster

pytestmark = pytest.mark.usefixtures("provider")


def run_in_temporary_thread(function, before_exit=lambda result: None):
    """Return the result of ``function`` from a thread that has ended. ``before_exit`` runs while it is alive."""
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(function).result()
        before_exit(result)
    time.sleep(0.2)  # Python joins a thread just before its C++ thread-local storage is destroyed
    return result


@pytest.mark.parametrize("first_caller", ["plugin", "another tool"])
def test_a_later_background_run_still_reprojects(first_caller, tmp_path):
    ndvi = write_raster(tmp_path / "ndvi.tif", np.full((99, 99), 0.5, "f4"), 490_000, 4_220_000, 300, 32613)
    assets = tmp_path / "assets.csv"
    assets.write_text("lon,lat\n-105,38\n")

    def compute_ndvi():
        return read_numbers(
            run_algorithm("vegetationrisk", INPUT=assets, NDVI=ndvi, OUTPUT=tmp_path / "out.gpkg")["OUTPUT"], "ndvi"
        )

    def load_crs(_=None):
        return QgsCoordinateReferenceSystem.fromWkt(gdal.Open(str(ndvi)).GetProjection()).toWkt()

    QgsCoordinateReferenceSystem.invalidateCache()
    run_in_temporary_thread(compute_ndvi if first_caller == "plugin" else load_crs, before_exit=load_crs)
    assert run_in_temporary_thread(compute_ndvi) == pytest.approx([0.5])


def test_layer_with_a_cleared_crs_is_rejected():
    QgsCoordinateReferenceSystem.invalidateCache()
    assets = create_layer([(10, 10)], name=["a"])
    assets.setCrs(run_in_temporary_thread(lambda: QgsCoordinateReferenceSystem("EPSG:32614")))
    if assets.crs().toWkt():
        pytest.skip("this QGIS keeps its CRSs")
    with pytest.raises(ProcessingError, match="lost its definition of EPSG:32614"):
        run_algorithm("voltagerisk", INPUT=assets)
