"""Satellite products, scales and flag values of NDVI inputs."""

import numpy as np
import pytest
from osgeo import gdal

from helpers import ProcessingError, create_layer, read_numbers, read_raster, run_algorithm, write_raster

INLAND_SHORE_AND_SEA = [(-120.9, 40.8), (-120.8, 40.8), (-120.7, 40.8)]


def set_band_metadata(path, scale, offset, metadata=None):
    with gdal.Open(str(path), gdal.GA_Update) as dataset:
        band = dataset.GetRasterBand(1)
        band.SetScale(scale)
        band.SetOffset(offset)
        band.SetMetadata(metadata or {})
    return path


def compute_mean_ndvi(path, **parameters):
    return read_numbers(
        run_algorithm("vegetationrisk", INPUT=create_layer(INLAND_SHORE_AND_SEA), NDVI=path, **parameters)["OUTPUT"],
        "ndvi",
    )


def compute_ndvi(directory, prefix, red, nir, dtype=np.uint16):
    red_path = write_raster(directory / f"{prefix}_B4.tif", np.full((2, 2), red, dtype))
    nir_path = write_raster(directory / f"{prefix}_B5.tif", np.full((2, 2), nir, dtype))
    return read_raster(run_algorithm("ndvi", RED=red_path, NIR=nir_path)["OUTPUT"])


@pytest.mark.parametrize(
    ("prefix", "red", "nir", "dtype", "expected"),
    [
        ("LC08_L1TP_example", 9500, 15500, np.uint16, 0.4),
        ("lc09_l1gt_044034", 7500, 20000, np.float32, 0.714),
        ("LC08_L2SP_example", 9091, 18182, np.uint16, 0.714),
        ("LC08_L2SP_converted", 0.05, 0.3, np.float32, 0.714),
    ],
)
def test_landsat_level_is_read_from_the_name(tmp_path, prefix, red, nir, dtype, expected):
    np.testing.assert_allclose(compute_ndvi(tmp_path, prefix, red, nir, dtype), expected, atol=1e-3)


@pytest.mark.parametrize(
    ("prefix", "red", "message"),
    [("scene", 9500, r"landsat or landsat_level1\. Set PRODUCT"), ("LE07_L1TP_example", 60, "Level 1 of Landsat")],
)
def test_landsat_with_unknown_gain_is_rejected(tmp_path, prefix, red, message):
    with pytest.raises(ProcessingError, match=message):
        compute_ndvi(tmp_path, prefix, red, 2 * red)


@pytest.mark.parametrize(
    ("land", "sea", "scale", "offset", "metadata"),
    [
        (70, 254, 0.004, -0.08, {"flag_values": "{254,255}", "valid_range": "{0,250}"}),
        (70, 254, 0.004, -0.08, {}),
        (2000, 9000, 1e-4, 0, {"flag_values": "9000 9001"}),
        (2000, -2500, 1e-4, 0, {"valid_min": "-2000"}),
        (2000, -32000, 1e-4, 0, {"valid_range": "-1, 1"}),
        (0.2, 99999, 1e-4, 0, {}),
    ],
)
def test_flags_are_masked_and_the_scale_is_applied_once(tmp_path, land, sea, scale, offset, metadata):
    cells = np.full((40, 40), land, np.float32)
    cells[:, 20:] = sea
    path = set_band_metadata(write_raster(tmp_path / "coast.tif", cells), scale, offset, metadata)
    np.testing.assert_allclose(compute_mean_ndvi(path), [0.2, 0.2, np.nan], atol=1e-4)


@pytest.mark.parametrize(("name", "fill"), [("ndvi", 800), ("greenness", -3000), ("NDVI_2024", 9999)])
def test_ndvi_times_1000_requires_the_scale(tmp_path, name, fill):
    cells = np.full((40, 40), 800, np.int16)
    cells[:3] = fill
    path = write_raster(tmp_path / f"{name}.tif", cells)
    with pytest.raises(ProcessingError, match="NDVI_SCALE"):
        compute_mean_ndvi(path)
    np.testing.assert_allclose(compute_mean_ndvi(path, NDVI_SCALE="times1000"), 0.8, atol=1e-4)


@pytest.mark.parametrize(
    "creation_options", [[], ["INTERLEAVE=BAND"], ["ENDIANNESS=BIG"], ["TILED=YES"], ["COMPRESS=DEFLATE"]], ids=str
)
def test_ndvi_of_several_strips_is_independent_of_the_file_layout(tmp_path, creation_options):
    bands = np.random.default_rng(0).integers(0, 200, (2, 700, 600), np.uint16)
    source = write_raster(tmp_path / "source.tif", bands, no_data=7)
    path = tmp_path / "bands.tif"
    gdal.Translate(str(path), str(source), creationOptions=creation_options).Close()
    red, nir = np.where((bands == 7) | (bands.sum(axis=0) == 0), np.nan, bands)
    results = run_algorithm("ndvi", RED=path, NIR=path, NIR_BAND=2, PRODUCT="reflectance")
    np.testing.assert_allclose(read_raster(results["OUTPUT"]), (nir - red) / (nir + red), atol=1e-6)


def test_a_truncated_band_is_rejected(tmp_path):
    cells = np.full((700, 600), 100, np.uint16)
    nir = write_raster(tmp_path / "nir.tif", cells)
    red = tmp_path / "red.tif"
    gdal.Translate(str(red), str(nir)).Close()  # which writes the header before the cells
    red.write_bytes(red.read_bytes()[:-1000])
    with pytest.raises(ProcessingError, match=r"red\.tif.* is damaged or cut short \(.+\)"):
        run_algorithm("ndvi", RED=red, NIR=nir, PRODUCT="reflectance")
