"""Elevation, canopy and fuel rasters with fill, flags, other units and several bands."""

import numpy as np
import pytest
from osgeo import gdal, osr

from helpers import ProcessingError, create_layer, read_numbers, read_raster, run_algorithm, write_raster

WEST_M = 499_700
NORTH_M = 4_300_000
FOOT_M = 0.3048
RAMP_M = np.tile(np.arange(20, dtype=np.float32) * 15, (20, 1))
# Rates of spread in m/min, from clean single-band rasters in metres.
LEVEL_GRASS_RATE = 2.847
RAMP_GRASS_RATE = 8.95
SHELTERED_SHRUB_RATE = 3.473


def create_cells(value, dtype=np.int16):
    return np.full((20, 20), value, dtype)


@pytest.fixture
def create_raster(tmp_path):
    def write_file(name, cells, cell_m=30, scale=None, offset=0, unit="", descriptions=()):
        path = write_raster(tmp_path / f"{name}.tif", cells, WEST_M, NORTH_M, cell_m, 32610)
        with gdal.Open(str(path), gdal.GA_Update) as dataset:
            dataset.GetRasterBand(1).SetUnitType(unit)
            if scale:
                dataset.GetRasterBand(1).SetScale(scale)
                dataset.GetRasterBand(1).SetOffset(offset)
            for number, description in enumerate(descriptions, 1):
                dataset.GetRasterBand(number).SetDescription(description)
        return path

    return write_file


@pytest.fixture
def compute_rates(create_raster):
    def run_surface_fire(fuel_code=102, **parameters):
        defaults = {"FUEL": create_raster("fuel", create_cells(fuel_code)), "SURFACE_ONLY": True}
        return read_raster(run_algorithm("surfacefire", **defaults | parameters)["OUTPUT"])[0]

    return run_surface_fire


def create_ramp_in_feet(path, crs_name):
    """The slope of RAMP_M, with heights and coordinates in feet, and a margin around the fuel raster."""
    crs = osr.SpatialReference()
    crs.SetFromUserInput("+proj=utm +zone=10 +datum=WGS84 +units=us-ft")
    if crs_name:
        vertical_crs = osr.SpatialReference()
        vertical_crs.SetFromUserInput(crs_name)
        horizontal_crs = crs
        crs = osr.SpatialReference()
        crs.SetCompoundCS("test", horizontal_crs, vertical_crs)
    cells = np.tile(np.arange(30, dtype=np.float32) * 15 / FOOT_M, (30, 1))
    write_raster(path, cells, (WEST_M - 140) / FOOT_M, (NORTH_M + 140) / FOOT_M, 30 / FOOT_M, None)
    with gdal.Open(str(path), gdal.GA_Update) as dataset:
        dataset.SetSpatialRef(crs)
    return path


@pytest.mark.parametrize(("fill", "dtype"), [(-9999, np.int16), (-3.4e38, np.float32), (65535, np.uint16)])
def test_undeclared_fill_is_masked_before_resampling(create_raster, compute_rates, fill, dtype):
    cells = create_cells(1500, dtype)
    cells[2:4, 2:4] = fill
    rates = compute_rates(DEM=create_raster("dem", cells, 90), WIND_KMH=5)
    np.testing.assert_allclose(rates, LEVEL_GRASS_RATE, rtol=1e-3)


def test_a_fine_dem_is_resampled_without_tile_seams(create_raster, compute_rates, monkeypatch):
    monkeypatch.setattr("wildfire_grid_risk.processing_algorithms.framework.readers.resampling._TILE_SIZE", 21)
    cells = np.tile(np.arange(60, dtype=np.float32) * 5, (60, 1))
    rates = compute_rates(DEM=create_raster("dem", cells, 10), WIND_KMH=0)
    np.testing.assert_allclose(rates[:, 2:-2], RAMP_GRASS_RATE, rtol=3e-3)


def test_a_vertical_crs_in_feet_is_converted_once(compute_rates, tmp_path):
    dem = create_ramp_in_feet(tmp_path / "dem.tif", "EPSG:6360")
    np.testing.assert_allclose(compute_rates(DEM=dem, WIND_KMH=0), RAMP_GRASS_RATE, rtol=3e-3)


def test_a_horizontal_crs_in_feet_requires_the_vertical_unit(compute_rates, tmp_path):
    dem = create_ramp_in_feet(tmp_path / "dem.tif", None)
    with pytest.raises(ProcessingError, match=r"metres or feet\. Set DEM_UNIT"):
        compute_rates(DEM=dem)
    with pytest.raises(ProcessingError, match="Set HEIGHT_UNIT"):
        run_algorithm("terrainrisk", INPUT=create_layer([(WEST_M + 300, NORTH_M - 300)], "EPSG:32610"), DEM=dem)
    np.testing.assert_allclose(compute_rates(DEM=dem, DEM_UNIT="feet", WIND_KMH=0), RAMP_GRASS_RATE, rtol=3e-3)


@pytest.mark.parametrize(
    ("cells", "metadata"),
    [
        (RAMP_M / FOOT_M, {"unit": "ft"}),
        (RAMP_M * 100, {"unit": "cm"}),
        (RAMP_M * 10 - 5000, {"scale": 0.1, "offset": 500}),
        ((RAMP_M / FOOT_M).round(), {"scale": FOOT_M, "unit": "ft"}),
    ],
)
def test_both_algorithms_apply_scale_and_unit_once(create_raster, compute_rates, cells, metadata):
    dem = create_raster("dem", cells, **metadata)
    assert compute_rates(DEM=dem, WIND_KMH=0).mean() == pytest.approx(RAMP_GRASS_RATE, rel=3e-3)
    assets = create_layer([(WEST_M + 300, NORTH_M - 300)], "EPSG:32610")
    relief_m = read_numbers(run_algorithm("terrainrisk", INPUT=assets, DEM=dem, RADIUS_M=240)["OUTPUT"], "relief_m")
    assert relief_m == pytest.approx([0.5 * 240 / 2], rel=0.01)


def test_metadata_that_the_values_contradict_requires_a_parameter(create_raster, compute_rates):
    unpacked = create_raster("unpacked", RAMP_M + 0.25, scale=0.1)
    with pytest.raises(ProcessingError, match="Set DEM_SCALING"):
        compute_rates(DEM=unpacked)
    np.testing.assert_allclose(compute_rates(DEM=unpacked, DEM_SCALING="none", WIND_KMH=0), RAMP_GRASS_RATE, rtol=3e-3)
    with pytest.raises(ProcessingError, match="Set DEM_UNIT"):
        compute_rates(DEM=create_raster("high", RAMP_M + 11_000, unit="m"))


@pytest.mark.parametrize(
    ("height", "flag", "cell_m", "metadata"),
    [(15, 101, 30, {}), (15, 255, 45, {}), (15, 999, 30, {}), (150, 255, 45, {}), (1500, 65535, 45, {"scale": 0.01})],
)
def test_a_flag_changes_no_other_canopy_height(create_raster, compute_rates, height, flag, cell_m, metadata):
    cells = create_cells(height, np.uint16)
    cells[0, 0] = flag
    cover = create_cells(60)
    cover[0, 0] = 200
    rates = compute_rates(
        122,
        CANOPY_COVER=create_raster("cover", cover, cell_m),
        CANOPY_HEIGHT=create_raster("height", cells, cell_m, **metadata),
    )
    np.testing.assert_allclose(rates[1:, 1:], SHELTERED_SHRUB_RATE, rtol=1e-3)


@pytest.mark.parametrize(
    ("cover", "height", "parameter"),
    [(60, create_cells(75), "HEIGHT_UNIT"), (60, RAMP_M / 2, "HEIGHT_UNIT"), (1, create_cells(15), "COVER_UNIT")],
)
def test_an_ambiguous_canopy_unit_requires_a_parameter(create_raster, compute_rates, cover, height, parameter):
    with pytest.raises(ProcessingError, match=f"Set {parameter}"):
        compute_rates(CANOPY_COVER=create_raster("a", create_cells(cover)), CANOPY_HEIGHT=create_raster("b", height))


@pytest.mark.parametrize("layout", ["unnamed", "named", "lcp", "lcp_feet"])
def test_each_parameter_reads_its_band_of_a_landscape_file(create_raster, compute_rates, tmp_path, layout):
    height = 492 if layout == "lcp_feet" else 150
    bands = np.array([create_cells(value) for value in (500, 0, -1, 122, 60, height, 20, 10)])
    path = create_raster("landscape", bands)
    if layout == "named":
        descriptions = ("LF2022_CBH_CONUS", "LF2022_CH_CONUS", "LF2022_FBFM40_CONUS", "US_ELEV2020", "US_230CC")
        path = create_raster("named", bands[[6, 5, 3, 0, 4]], descriptions=descriptions)
    elif layout != "unnamed":
        options = [f"CANOPY_HT_UNIT={'FEET_X_10' if layout == 'lcp_feet' else 'METERS_X_10'}"]
        gdal.Translate(str(tmp_path / "landscape.lcp"), str(path), format="LCP", creationOptions=options)
        path = tmp_path / "landscape.lcp"
    rates = compute_rates(FUEL=path, DEM=path, CANOPY_COVER=path, CANOPY_HEIGHT=path)
    np.testing.assert_allclose(rates, SHELTERED_SHRUB_RATE, rtol=1e-3)


def test_an_unknown_band_layout_requires_the_band_number(create_raster, compute_rates):
    canopy = {
        "CANOPY_COVER": create_raster("cover", create_cells(60)),
        "CANOPY_HEIGHT": create_raster("stack", np.array([create_cells(value) for value in range(14, 22)])),
    }
    with pytest.raises(ProcessingError, match=r"has 8 bands.*Set CANOPY_HEIGHT_BAND"):
        compute_rates(122, **canopy)
    np.testing.assert_allclose(compute_rates(122, **canopy, CANOPY_HEIGHT_BAND=2), SHELTERED_SHRUB_RATE, rtol=1e-3)


def test_aspect_and_slope_are_rejected_as_elevation(create_raster, compute_rates):
    cone_aspect = np.degrees(np.arctan2(*np.indices((20, 20)) - 9.5)) % 360
    for dem in (create_raster("terrain", cone_aspect), create_raster("LC20_SlpP_220", RAMP_M / 5)):
        with pytest.raises(ProcessingError, match="does not look like elevation"):
            compute_rates(DEM=dem)


@pytest.mark.parametrize(
    ("name", "codes", "message"),
    [
        ("classes", (0, 1, 2, 3, 4, 5, 6), "burn severity.*Set FUEL_CODING"),
        ("soil_burn_severity", (2, 4), "burn severity.*Set FUEL_CODING"),
        ("fuel", (1, 2, 3, 13, 31, 101, 650), "look like Canadian FBP"),
        ("fuel", (101, 102, 103, 108, 118), "look like Canadian FBP"),
        ("fuel", (2, 3, 11, 101, 102), "Canadian FBP.*Set FUEL_CODING"),
        ("fuel", (98, 211, 223, 233), "look like Portuguese"),
        ("fuel", (10, 30, 80), "look like ESA WorldCover"),
    ],
)
def test_other_codings_are_rejected_as_fuel_models(create_raster, name, codes, message):
    with pytest.raises(ProcessingError, match=message):
        run_algorithm("surfacefire", FUEL=create_raster(name, np.resize(np.int16(codes), (20, 20))))


def test_standard_coding_can_be_confirmed(create_raster, compute_rates):
    fuel = create_raster("grasses", np.resize(np.int16([1, 2, 3]), (20, 20)))
    assert compute_rates(FUEL=fuel, FUEL_CODING="standard")[0, 0] == pytest.approx(compute_rates(1)[0, 0])


@pytest.mark.parametrize("event", ["dogrib_2001", "glass_2020", "maria_2019", "tubbs_2017", "oristano_2013"])
def test_real_landscapes_are_read_with_default_settings(shared, event):
    directory = shared / "data" / "fire_events" / event
    paths = {name: directory / f"{name.lower()}.tif" for name in ("FUEL", "DEM", "CANOPY_COVER", "CANOPY_HEIGHT")}
    log = run_algorithm("surfacefire", **{name: path for name, path in paths.items() if path.exists()})["log"]
    assert "inferred as metres" in log
    assert ("inferred as decimetres" in log) == paths["CANOPY_HEIGHT"].exists()


@pytest.mark.parametrize("name", ["napa_sonoma/asp.tif", "landfire_vermont/LC20_Asp_220.tif"])
def test_real_aspect_is_rejected_by_its_values(shared, compute_rates, tmp_path, name):
    dem = tmp_path / "terrain.tif"
    gdal.Translate(str(dem), str(shared / "data" / "landscape" / name))
    with pytest.raises(ProcessingError, match="does not look like elevation"):
        compute_rates(DEM=dem)


def test_a_flagged_height_under_canopy_cover_takes_the_median_height(create_raster, compute_rates):
    heights = create_cells(15)
    heights[3, 3] = 101
    cover = create_raster("cover", create_cells(60))
    rates = compute_rates(122, CANOPY_COVER=cover, CANOPY_HEIGHT=create_raster("height", heights))
    np.testing.assert_allclose(rates, SHELTERED_SHRUB_RATE, rtol=1e-3)


def test_a_landscape_file_may_have_a_ninth_band(create_raster, compute_rates):
    path = create_raster(
        "landscape", np.array([create_cells(value) for value in (500, 0, -1, 122, 60, 150, 20, 10, 7)])
    )
    rates = compute_rates(FUEL=path, DEM=path, CANOPY_COVER=path, CANOPY_HEIGHT=path)
    np.testing.assert_allclose(rates, SHELTERED_SHRUB_RATE, rtol=1e-3)
