import numpy as np
import pytest
from osgeo import gdal

from helpers import ProcessingError, create_layer, read_column, read_numbers, read_raster, run_algorithm, write_raster

# Behave's flame lengths (D2L2, 5 mph) over 8 ft.
GRASS_HAZARD = 1.39402 / 2.4384
FOREST_HAZARD = 2.2456 / 2.4384
GRASS_AND_FOREST_NDVI = (
    np.repeat([[0.25, 0.7]], [100], axis=0).repeat(50, axis=1).astype(np.float32)
)  # the border is at 120.5 W
ASSETS = [(-120.8, 40.5), (-120.5, 40.5), (-120.2, 40.5)]


def run_vegetation_risk(raster, geometries=ASSETS, **parameters):
    return run_algorithm("vegetationrisk", INPUT=create_layer(geometries), NDVI=raster, **parameters)["OUTPUT"]


@pytest.mark.parametrize("radius_m", [5, 500, 5000])
def test_means_are_area_weighted_at_any_radius(tmp_path, radius_m):
    result = run_vegetation_risk(write_raster(tmp_path / "a.tif", GRASS_AND_FOREST_NDVI), RADIUS_M=radius_m)
    np.testing.assert_allclose(read_numbers(result, "ndvi"), [0.25, 0.475, 0.7], atol=1e-4)
    np.testing.assert_allclose(
        read_numbers(result, "f_veg"), [GRASS_HAZARD, (GRASS_HAZARD + FOREST_HAZARD) / 2, FOREST_HAZARD], atol=1e-3
    )
    assert read_column(result, "veg_class") == ["grass", "grass and shrub", "forest"]


def test_lines_and_polygons_are_averaged_over_their_extent(tmp_path):
    raster = write_raster(tmp_path / "a.tif", GRASS_AND_FOREST_NDVI)
    for wkt in (
        "LineString(-120.8 40.5, -120.4 40.5)",
        "Polygon((-120.8 40.4, -120.4 40.4, -120.4 40.6, -120.8 40.6, -120.8 40.4))",
    ):
        assert read_numbers(run_vegetation_risk(raster, [wkt]), "ndvi") == pytest.approx(
            [0.75 * 0.25 + 0.25 * 0.7], abs=0.004
        )


@pytest.mark.parametrize("crs", ["EPSG:3857", "EPSG:3310", "+proj=sinu +R=6371007.181"])
def test_result_is_independent_of_the_raster_crs(tmp_path, crs):
    gdal.Warp(
        str(tmp_path / "b.tif"),
        str(write_raster(tmp_path / "a.tif", GRASS_AND_FOREST_NDVI)),
        dstSRS=crs,
        xRes=100,
        yRes=100,
    )
    offset_point = [(-120.5 + 1500 / 84_760, 40.5)]  # half a radius east of the border, so 80.45 % is forest
    result = run_vegetation_risk(tmp_path / "b.tif", offset_point, RADIUS_M=3000)
    assert read_numbers(result, "ndvi") == pytest.approx([0.25 + 0.45 * 0.8045], abs=0.003)


def test_raster_with_longitudes_from_0_to_360_is_sampled(tmp_path):
    assert read_numbers(run_vegetation_risk(write_raster(tmp_path / "a.tif", GRASS_AND_FOREST_NDVI, west=239)), "ndvi")[
        0
    ] == pytest.approx(0.25)


@pytest.mark.parametrize(
    ("scale", "dtype", "fill"),
    [
        (1, np.float32, 99999),
        (1, np.float32, -9999),
        (1e4, np.int16, -3000),
        (1e4, np.int16, -9999),
        (1e4, np.int16, 32767),
    ],
)
def test_scaled_ndvi_and_undeclared_fill_values_are_decoded(tmp_path, scale, dtype, fill):
    cells = (GRASS_AND_FOREST_NDVI * scale).round(4).astype(dtype)
    cells[:, 40:60] = fill
    result = run_vegetation_risk(write_raster(tmp_path / "a.tif", cells))
    np.testing.assert_allclose(read_numbers(result, "ndvi"), [0.25, np.nan, 0.7], atol=1e-4)
    assert read_column(result, "f_veg")[1] is None


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (np.random.default_rng(0).integers(0, 255, (3, 100, 100), np.uint8), "colour picture"),
        (np.random.default_rng(0).integers(0, 255, (100, 100), np.uint8), "does not look like NDVI"),
        (np.random.default_rng(0).integers(0, 4000, (100, 100), np.int16), "does not look like NDVI"),
        (np.random.default_rng(0).uniform(0, 900, (100, 100)), "does not look like NDVI"),
        (np.random.default_rng(0).integers(0, 2, (100, 100), np.uint8), "does not look like NDVI"),
        (np.full((100, 100), np.nan), "no data"),
    ],
)
def test_raster_that_is_not_ndvi_is_rejected(tmp_path, cells, message):
    with pytest.raises(ProcessingError, match=message):
        run_vegetation_risk(write_raster(tmp_path / "a.tif", cells))


def test_raster_without_overlap_or_crs_is_rejected(tmp_path):
    with pytest.raises(ProcessingError, match="does not overlap"):
        run_vegetation_risk(write_raster(tmp_path / "a.tif", GRASS_AND_FOREST_NDVI, west=10))
    with pytest.raises(ProcessingError, match="no CRS"):
        run_vegetation_risk(write_raster(tmp_path / "b.tif", GRASS_AND_FOREST_NDVI, epsg=None))


def test_fuel_replaces_ndvi_where_it_has_data(tmp_path):
    fuel = write_raster(tmp_path / "fuel.tif", np.full((100, 30), 91, np.int16))
    result = run_vegetation_risk(write_raster(tmp_path / "a.tif", GRASS_AND_FOREST_NDVI), FUEL=fuel)
    np.testing.assert_allclose(read_numbers(result, "f_veg")[[0, 2]], [0, FOREST_HAZARD], atol=1e-3)
    assert read_column(run_vegetation_risk(None, FUEL=fuel), "veg_class") == ["urban", None, None]


def test_class_and_ndvi_rasters_are_rejected_as_fuel_models(tmp_path):
    ndvi = write_raster(tmp_path / "a.tif", GRASS_AND_FOREST_NDVI)
    with pytest.raises(ProcessingError, match="is a vegetation class raster"):
        run_vegetation_risk(None, FUEL=run_algorithm("classifyvegetation", INPUT=ndvi)["OUTPUT"])
    with pytest.raises(ProcessingError, match="does not hold standard fuel model codes"):
        run_vegetation_risk(None, FUEL=ndvi)


def test_classes_have_inclusive_lower_bounds_and_fuel_parameters(tmp_path):
    ndvi = write_raster(
        tmp_path / "ndvi.tif", np.array([[-500, 0, 1000, 2000, 3499, 3500, 5000, 6000, -3000]], np.int16)
    )
    result = run_algorithm("classifyvegetation", INPUT=ndvi, FUEL=tmp_path / "fuel.tif", TABLE=tmp_path / "classes.csv")
    assert read_raster(result["OUTPUT"]).tolist() == [[1, 2, 3, 4, 4, 5, 6, 7, 0]]
    assert read_raster(result["FUEL"]).tolist() == [[98, 99, 101, 102, 102, 122, 145, 165, 0]]
    grass = [
        read_numbers(result["TABLE"], name)[3] for name in ("load_kg_m2", "depth_m", "sav_per_m", "packing", "flame_m")
    ]
    np.testing.assert_allclose(grass, [1.1 * 0.224170, 0.3048, 1820 / 0.3048, 0.00157828, 1.39402], rtol=1e-4)

    (tmp_path / "own.csv").write_text((tmp_path / "classes.csv").read_text().replace("TU5", "tl3"))
    edited = run_algorithm("classifyvegetation", INPUT=ndvi, CLASSES=tmp_path / "own.csv", FUEL=tmp_path / "fuel.tif")
    assert read_raster(edited["FUEL"])[0, 7] == 183


@pytest.mark.parametrize(
    ("red", "nir", "product"),
    [
        (9091, 18182, "landsat"),
        (7500, 20000, "landsat_level1"),
        (1500, 4000, "sentinel2"),
        (500, 3000, "auto"),
        (500, 3000, "modis"),
    ],
)
def test_offsets_are_removed(tmp_path, red, nir, product):
    bands = write_raster(tmp_path / "bands.tif", np.array([[[red, 0]], [[nir, 0]]], np.uint16))
    result = run_algorithm("ndvi", RED=bands, NIR=bands, NIR_BAND=2, PRODUCT=product)["OUTPUT"]
    np.testing.assert_allclose(read_raster(result), [[0.714, np.nan]], atol=1e-3)


def test_each_band_keeps_the_scale_that_its_file_declares(tmp_path):
    for name, raw_value, scale in (("red", 500, 1e-4), ("nir", 300, 1e-3)):
        path = write_raster(tmp_path / f"{name}.tif", np.full((1, 1), raw_value, np.uint16))
        with gdal.Open(str(path), gdal.GA_Update) as dataset:
            dataset.GetRasterBand(1).SetScale(scale)
    result = run_algorithm("ndvi", RED=tmp_path / "red.tif", NIR=tmp_path / "nir.tif")["OUTPUT"]
    np.testing.assert_allclose(read_raster(result), [[0.25 / 0.35]], atol=1e-6)


def test_ambiguous_product_and_identical_bands_are_rejected(tmp_path):
    red, nir = (
        write_raster(tmp_path / f"{digital_number}.tif", np.full((2, 2), digital_number, np.uint16))
        for digital_number in (1500, 4000)
    )
    with pytest.raises(ProcessingError, match="Set PRODUCT"):
        run_algorithm("ndvi", RED=red, NIR=nir)
    with pytest.raises(ProcessingError, match="same band"):
        run_algorithm("ndvi", RED=red, NIR=red)


def test_bands_on_different_grids_are_aligned(tmp_path):
    red = write_raster(tmp_path / "red.tif", np.full((2, 4), 0.1, np.float32))
    nir = write_raster(tmp_path / "nir.tif", np.full((1, 1), 0.3, np.float32), cell=0.02)
    np.testing.assert_allclose(
        read_raster(run_algorithm("ndvi", RED=red, NIR=nir)["OUTPUT"])[0], [0.5, 0.5, np.nan, np.nan], atol=1e-6
    )
