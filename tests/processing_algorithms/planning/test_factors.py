import numpy as np
import pytest

from helpers import (
    ProcessingError,
    create_layer,
    read_column,
    read_field_names,
    read_numbers,
    run_algorithm,
    write_raster,
)

CENTER = [(515_000, 4_385_000)]


def write_sloped_plane(path, cell_m=100, gradient=0.1, scale=1):
    """Write a 30 km square elevation raster that rises to the east, and return its path."""
    cells = np.tile((np.arange(30_000 // cell_m) + 0.5) * cell_m * gradient * scale, (30_000 // cell_m, 1))
    return write_raster(path, cells.astype(np.float32), 500_000, 4_400_000, cell_m, 32610)


@pytest.mark.parametrize(("cell_m", "unit", "scale"), [(50, "auto", 1), (1000, "auto", 1), (100, "feet", 1 / 0.3048)])
def test_relief_on_a_plane_is_half_the_rise_over_the_radius(cell_m, unit, scale, tmp_path):
    dem = write_sloped_plane(tmp_path / "dem.tif", cell_m, scale=scale)
    output = run_algorithm("terrainrisk", INPUT=create_layer(CENTER, "EPSG:32610"), DEM=dem, HEIGHT_UNIT=unit)["OUTPUT"]
    assert read_numbers(output, "relief_m") == pytest.approx([500], rel=0.005)
    assert read_numbers(output, "f_terr") == pytest.approx([5 / 6], rel=0.005)


def test_undeclared_fill_values_are_nodata(tmp_path):
    cells = np.full((50, 50), 300, np.int16)
    cells[:, :25] = -9999
    raster = write_raster(tmp_path / "r.tif", cells)
    assets = create_layer([(-120.75, 40.75), (-120.99, 40.75)])
    np.testing.assert_allclose(
        read_numbers(run_algorithm("terrainrisk", INPUT=assets, DEM=raster)["OUTPUT"], "f_terr"), [0, np.nan], atol=1e-4
    )
    output = run_algorithm("customfactor", INPUT=assets, RASTER=raster, LOW=0, HIGH=600)["OUTPUT"]
    assert read_column(output, "f_custom") == [pytest.approx(0.5), None]


def test_raster_unsuitable_for_relief_is_rejected(sample, tmp_path):
    with pytest.raises(ProcessingError, match="does not look like elevation"):
        run_algorithm("terrainrisk", INPUT=sample / "lines.gpkg", DEM=sample / "ndvi.tif")
    with pytest.raises(ProcessingError, match="too coarse"):
        run_algorithm("terrainrisk", INPUT=sample / "lines.gpkg", DEM=sample / "elevation.tif", RADIUS_M=100)
    with pytest.raises(ProcessingError, match="does not overlap"):
        run_algorithm("terrainrisk", INPUT=create_layer([(-100, 30)]), DEM=sample / "elevation.tif")


def test_a_raster_is_averaged_along_a_line(tmp_path):
    line = create_layer(["LineString(502000 4385000, 512000 4385000)"], "EPSG:32610")
    output = run_algorithm(
        "customfactor", INPUT=line, RASTER=write_sloped_plane(tmp_path / "r.tif"), NAME="f_wind", LOW=0, HIGH=1000
    )["OUTPUT"]
    assert read_numbers(output, "f_wind") == pytest.approx([0.7], rel=1e-3)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, [0, 0.1, 1, np.nan]),
        ({"INVERT": True}, [1, 0.9, 0, np.nan]),
        ({"LOW": 0, "HIGH": 40}, [0.25, 0.5, 1, np.nan]),
        ({"SCALING": "percentile"}, [0, 0.5, 1, np.nan]),
    ],
)
def test_a_field_is_scaled(settings, expected):
    output = run_algorithm("customfactor", INPUT=create_layer(None, age=[10, 20, 110, None]), FIELD="age", **settings)[
        "OUTPUT"
    ]
    np.testing.assert_allclose(read_numbers(output, "f_custom"), expected)


def test_rerun_replaces_the_factor_and_no_source_removes_it():
    first_output = run_algorithm("customfactor", INPUT=create_layer(None, age=[10, 20]), FIELD="age")["OUTPUT"]
    second_output = run_algorithm("customfactor", INPUT=first_output, FIELD="age", INVERT=True)["OUTPUT"]
    assert read_field_names(second_output) == read_field_names(first_output) and read_column(
        second_output, "f_custom"
    ) == [1, 0]
    assert read_field_names(run_algorithm("customfactor", INPUT=second_output)["OUTPUT"]) == ["age"]


@pytest.mark.parametrize(("settings", "message"), [({}, "from 5 to 5"), ({"NAME": 'a"b'}, "must be a letter")])
def test_invalid_factor_settings_are_rejected(settings, message):
    with pytest.raises(ProcessingError, match=message):
        run_algorithm("customfactor", INPUT=create_layer(None, age=[5, 5]), FIELD="age", **settings)


@pytest.mark.parametrize(
    ("settings", "expected_ratio"), [({}, 0.5), ({"HALF_LIFE_YEARS": 0}, 1), ({"START_DATE": "2010"}, 0)]
)
def test_event_weight_halves_after_one_half_life(settings, expected_ratio):
    lonlat = [(10, 45), (12, 45)]
    events = create_layer(lonlat, Date=["2008-06-01", "2015-06-01"])
    old_density, new_density = read_numbers(
        run_algorithm("densityfactor", INPUT=create_layer(lonlat), EVENTS=events, **settings)["OUTPUT"], "f_dens_v"
    )
    assert new_density == pytest.approx(1000 / (2 * np.pi * 10**2), rel=0.01)
    assert old_density / new_density == pytest.approx(expected_ratio, abs=0.01)
