"""The California study, the back-test, and every kind of public file. Run with -s to see the figures."""

import csv

import numpy as np
import pytest
import shapely
from osgeo import gdal
from pyproj import Geod
from qgis.core import QgsCoordinateReferenceSystem, QgsFeatureRequest, QgsProject
from scipy.spatial import cKDTree
from sklearn.metrics import roc_auc_score

from helpers import ProcessingError, create_layer, open_layer, read_column, read_numbers, read_raster, run_algorithm
from wildfire_grid_risk.core.geo.geodesy import to_xyz_km

LARGE_FIRES = "fires/fpa_fod_us_large_1992_2015.csv"
ALL_SIZES = "fires/fpa_fod_california_2011_2015.csv"
BUSES = "grid/cats/CATS_buses.csv"
LINES = "grid/california_lines/transmission_lines.shp"
VIIRS = "active_fires/SUOMI_VIIRS_C2_USA_contiguous_and_Hawaii_7d.csv"
NDVI = "vegetation/MOD_NDVI_M_2018-01-01_rgb_3600x1800.FLOAT.TIFF"
HDF = "vegetation/MOD13A3.A2020061.h08v04.006.2020100131338.hdf"
FIVE_REGIONS = {
    "West": "Alaska,California,Colorado,Hawaii,Idaho,Montana,Nevada,Oregon,Utah,Washington,Wyoming",
    "Southwest": "Arizona,New Mexico,Oklahoma,Texas",
    "Midwest": "Illinois,Indiana,Iowa,Kansas,Michigan,Minnesota,Missouri,Nebraska,North Dakota,Ohio,"
    "South Dakota,Wisconsin",
    "Southeast": "Alabama,Arkansas,Florida,Georgia,Kentucky,Louisiana,Mississippi,North Carolina,South Carolina,"
    "Tennessee,Virginia,West Virginia",
    "Northeast": "Connecticut,Delaware,District of Columbia,Maine,Maryland,Massachusetts,New Hampshire,New Jersey,"
    "New York,Pennsylvania,Rhode Island,Vermont",
}


@pytest.fixture(scope="module")
def data(shared):
    return shared / "data"


@pytest.fixture(scope="module")
def california_inputs(data):
    return {"HISTORY": data / LARGE_FIRES, "ACTIVE": data / VIIRS, "NDVI": data / NDVI}


def read_csv_rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def parse_lonlat(records, longitude_name, latitude_name):
    return np.array([[float(row[longitude_name]), float(row[latitude_name])] for row in records])


def is_within_km(locations, targets, distance_km):
    return cKDTree(to_xyz_km(targets)).query(to_xyz_km(locations))[0] <= distance_km


def read_geometries(path):
    request = QgsFeatureRequest().setDestinationCrs(
        QgsCoordinateReferenceSystem("EPSG:4326"), QgsProject.instance().transformContext()
    )
    return shapely.from_wkb([feature.geometry().asWkb().data() for feature in open_layer(path).getFeatures(request)])


@pytest.fixture(scope="module")
def glass_fire_detections(data):
    detections = parse_lonlat(read_csv_rows(data / VIIRS), "longitude", "latitude")
    return detections[is_within_km(detections, np.array([[-122.53, 38.57]]), 20)]


def test_buses_near_the_glass_fire_are_in_the_top_decile(data, california_inputs, glass_fire_detections):
    rank = read_numbers(run_algorithm("assessrisk", INPUT=data / BUSES, **california_inputs)["OUTPUT"], "rank")
    near_fire = is_within_km(parse_lonlat(read_csv_rows(data / BUSES), "Lon", "Lat"), glass_fire_detections, 2)
    print(f"\n{near_fire.sum()} buses by the Glass Fire; worst rank {rank[near_fire].max():.0f}")
    assert np.isfinite(rank).sum() == 8870 and near_fire.sum() > 5
    assert rank[near_fire].max() <= 887


def test_lines_near_the_glass_fire_are_in_the_top_decile(data, california_inputs, glass_fire_detections):
    rank = read_numbers(run_algorithm("assessrisk", INPUT=data / LINES, **california_inputs)["OUTPUT"], "rank")
    vertices, line = shapely.get_coordinates(
        shapely.segmentize(read_geometries(data / LINES), 0.002), return_index=True
    )
    near_fire = np.unique(line[is_within_km(vertices, glass_fire_detections, 2)])
    print(f"\n{len(near_fire)} lines by the Glass Fire; worst rank {rank[near_fire].max():.0f}")
    assert np.isfinite(rank).sum() == 4829 and len(near_fire) > 5
    assert rank[near_fire].max() <= 482


def test_australia_with_detections_as_the_history(data):
    archive = data / "australia/fire_archive_M6_96619.csv"
    result = run_algorithm(
        "assessrisk",
        INPUT=data / "australia/network_nodes.csv",
        HISTORY=archive,
        NDVI=data / NDVI,
    )
    assert result["ASSET_COUNT"] == 912 and "which count once each" in result["log"]
    detections = parse_lonlat([row for row in read_csv_rows(archive) if row["type"] == "0"], "longitude", "latitude")
    nodes = parse_lonlat(read_csv_rows(data / "australia/network_nodes.csv"), "LONGITUDE", "LATITUDE")
    history = read_numbers(result["OUTPUT"], "f_hist")
    assert history[is_within_km(nodes, detections, 5)].min() > history[~is_within_km(nodes, detections, 40)].max()


@pytest.fixture(scope="module")
def backtest_sample(data):
    """Points 2 km apart on the lines; positive where a fire of 1,000 acres started within 10 km in 2016 to 2022."""
    locations = []
    geod = Geod(ellps="WGS84")
    for line in read_geometries(data / LINES):
        count = round(geod.geometry_length(line) / 2000)
        locations += list(
            shapely.line_interpolate_point(line, (np.arange(count) + 0.5) / max(count, 1), normalized=True)
        )
    locations = shapely.get_coordinates(locations)
    later_fires = [
        row
        for row in read_csv_rows(data / "fires/calfire_incidents_to_2022.csv")
        if row["incident_date_created"] >= "2016"
        and float(row["incident_acres_burned"] or 0) >= 1000
        and 32 < float(row["incident_latitude"]) < 43
    ]
    return create_layer(locations), is_within_km(
        locations, parse_lonlat(later_fires, "incident_longitude", "incident_latitude"), 10
    )


@pytest.mark.parametrize(
    ("history", "state", "min_auc", "min_capture_fraction"),
    [(LARGE_FIRES, "CA", 0.77, 0.45), (LARGE_FIRES, None, 0.77, 0.45), (ALL_SIZES, None, 0.70, 0.2)],
)
def test_base_risk_predicts_later_fires(data, backtest_sample, history, state, min_auc, min_capture_fraction):
    assets, is_positive = backtest_sample
    fires = open_layer(data / history)
    if state:
        fires.setSubsetString(f"STATE = '{state}'")
    risk = read_numbers(
        run_algorithm("assessrisk", INPUT=assets, HISTORY=fires, NDVI=data / NDVI)["OUTPUT"], "base_risk"
    )
    auc = roc_auc_score(is_positive, risk)
    top_quintile = np.argsort(-risk)[: len(risk) // 5]
    capture_fraction = is_positive[top_quintile].sum() / is_positive.sum()
    print(f"\n{history} {state}: {len(risk)} points, AUC {auc:.3f}, top fifth {capture_fraction:.1%}")
    assert auc >= min_auc and capture_fraction >= min_capture_fraction


def test_published_model_on_california_counties(data, california_inputs, backtest_sample):
    outputs = dict.fromkeys(("ranked_assets", "pca_weights", "regional_susceptibility"), "TEMPORARY_OUTPUT")
    counties = data / "regions/CA_Counties_TIGER2016.shp"
    result = run_algorithm("publishedassessment", INPUT=data / BUSES, REGIONS=counties, **california_inputs, **outputs)
    assert np.isfinite(read_numbers(result["ranked_assets"], "rank")).sum() == 8870
    assert read_numbers(result["pca_weights"], "weight").sum() == pytest.approx(1)
    ratings = dict(
        zip(*(read_column(result["regional_susceptibility"], name) for name in ("NAME", "nfreq")), strict=True)
    )
    assert ratings["San Francisco"] == 0 and ratings["San Diego"] > 0.5

    inputs = california_inputs | {
        "INPUT": backtest_sample[0],
        "ACTIVE": None,
        "REGIONS": counties,
        "METHOD": "published",
    }
    auc = roc_auc_score(
        backtest_sample[1], np.nan_to_num(read_numbers(run_algorithm("assessrisk", **inputs)["OUTPUT"], "base_risk"))
    )
    print(f"\npublished method: AUC {auc:.3f}")
    assert auc < 0.77  # below the standard method's minimum


def test_published_model_on_five_national_regions(data, california_inputs):
    states = data / "regions/us_states_500k.geojson"
    state_names = read_column(states, "NAME")
    shapes = read_geometries(states)
    region_wkts = [
        shapely.union_all(shapes[np.isin(state_names, region_states.split(","))]).wkt
        for region_states in FIVE_REGIONS.values()
    ]
    outputs = dict.fromkeys(("ranked_assets", "regional_susceptibility"), "TEMPORARY_OUTPUT")
    nodes = create_layer([(-121, 36), (-98, 38.5), (-72.7, 44), (-81, 26), (-112, 33)])
    ratings = run_algorithm(
        "publishedassessment", INPUT=nodes, REGIONS=create_layer(region_wkts), **california_inputs, **outputs
    )["regional_susceptibility"]
    table = {name: read_numbers(ratings, name) for name in ("suscept", "freq", "wfreq", "nfreq")}
    print("\n", list(FIVE_REGIONS), table)
    assert table["nfreq"].argmax() == 0 and table["nfreq"].argmin() == 4
    west_km2 = Geod(ellps="WGS84").geometry_area_perimeter(shapely.from_wkt(region_wkts[0]))[0] / 1e6  # across 180°
    assert table["wfreq"][0] / table["freq"][0] / table["suscept"][0] * 100 == pytest.approx(abs(west_km2), rel=1e-4)


@pytest.mark.parametrize(
    ("file", "count", "excluded_count"),
    [
        (ALL_SIZES, 31579, 0),
        ("fires/calfire_incidents_to_2022.csv", 2064, None),
        ("fires/geomac_perimeters_california_2017.geojson", 122, 0),
        ("active_fires/MODIS_C6_USA_contiguous_and_Hawaii_7d.csv", 8805, 0),
        ("active_fires/MODIS_C6_1_USA_contiguous_and_Hawaii_24h.csv", 1049, 0),
        ("active_fires/modis_2019_Canada.csv", 40577, 0),
        ("active_fires/MODIS_C6_Global_24h.zip", 12577, 0),
        ("active_fires/MODIS_C6_USA_contiguous_and_Hawaii_24h.kml", 484, 0),
        ("active_fires/calfire_active_2024-07-28.geojson", 30, 0),
        ("active_fires/wfigs_perimeters_2023-06-20.geojson", 30, 0),
        ("grid/cats/CATS_gens.csv", 3892, None),
        ("grid/cats/CATS_branches_straight.geojson", 10823, 0),
        ("grid/cats/substations.geojson", 3249, 0),
        ("grid/rts_gmlc/bus.csv", 73, 0),
        ("regions/cpuc_hftd.gpkg", 2, 0),
        ("regions/california_iou_territories.gpkg", 3, 0),
        ("regions/us_states_500k.geojson", 52, 0),
        ("regions/CA_Counties_TIGER2016.shp", 58, 0),
        ("ignitions/pge_ignitions_2014_2020.csv", 3151, None),
        ("ignitions/cpuc_three_utilities_2014_2019.csv", 3191, None),
    ],
)
def test_every_layer_is_accepted_as_assets_and_as_fires(data, tmp_path, file, count, excluded_count):
    linked_data = tmp_path / "data"
    linked_data.symlink_to(data)  # an identical path for both inputs is rejected
    result = run_algorithm("assessrisk", INPUT=data / file, HISTORY=linked_data / file, OUTPUT=tmp_path / "out.gpkg")
    assert open_layer(result["OUTPUT"]).featureCount() == count
    if excluded_count == 0:
        assert result["ASSET_COUNT"] == count
    else:
        assert 0.5 * count < result["ASSET_COUNT"] <= count


@pytest.mark.parametrize(
    "file", ["grid/rts_gmlc/branch.csv", "australia/network_edges.csv", "australia/generators.csv"]
)
def test_tables_with_no_coordinates_are_rejected(data, file):
    with pytest.raises(ProcessingError, match="no longitude and latitude columns"):
        run_algorithm("fireproximity", INPUT=data / file)


def test_modis_hdf_gives_true_ndvi_without_cloud(data):
    subdatasets = [name for name, _ in gdal.Open(str(data / HDF)).GetSubDatasets()]
    raw_ndvi = read_raster(subdatasets[0])
    reliability = read_raster(subdatasets[-1])
    is_reliable = (raw_ndvi != -3000) & (reliability <= 1)
    computed = read_raster(run_algorithm("ndvi", RED=data / HDF, NIR=data / HDF)["OUTPUT"])
    assert np.isnan(computed[(raw_ndvi != -3000) & ~is_reliable]).all() and (reliability > 1).any()
    assert np.nanmedian(np.abs(computed - raw_ndvi / 1e4)[is_reliable]) < 0.002
    np.testing.assert_array_equal(
        read_raster(run_algorithm("classifyvegetation", INPUT=data / HDF)["OUTPUT"]) > 0, is_reliable
    )
    ranked = run_algorithm(
        "standardassessment", INPUT=data / BUSES, HISTORY=data / ALL_SIZES, NDVI=data / HDF, ranked_assets="memory:"
    )
    ndvi = read_numbers(ranked["ranked_assets"], "ndvi")
    assert 350 < np.isfinite(ndvi).sum() < 420 and 0.4 < np.nanmedian(ndvi) < 0.7


def test_sentinel_2_bands(data):
    red, nir = (data / f"vegetation/sentinel2_red_clover_valley_20200802_{band}.tif" for band in ("B04", "B08"))
    assert np.nanmean(read_raster(run_algorithm("ndvi", RED=red, NIR=nir)["OUTPUT"])) == pytest.approx(0.38, abs=0.005)


@pytest.mark.parametrize(
    ("source", "file", "location"),
    [
        ("NDVI", "vegetation/MOD_NDVI_M_2022-09-01_rgb_720x360.FLOAT.TIFF", (-121, 39)),
        ("FUEL", "landscape/napa_sonoma/fbfm13.tif", (-122.49745, 38.56295)),
        ("FUEL", "landscape/napa_sonoma/fbfm40.tif", (-122.49745, 38.56295)),
        ("FUEL", "landscape/landfire_vermont/LC22_F40_230.tif", None),
    ],
)
def test_vegetation_rasters_open(data, source, file, location):
    info = gdal.Info(str(data / file), format="json")
    location = location or np.mean(info["wgs84Extent"]["coordinates"][0][:4], axis=0).tolist()
    result = run_algorithm("vegetationrisk", INPUT=create_layer([location]), **{source: data / file})["OUTPUT"]
    assert 0 < read_numbers(result, "f_veg")[0] <= 1 and read_column(result, "veg_class")[0]


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("landscape/california_elevation.tif", "does not look like NDVI"),
        ("landscape/napa_sonoma/dem.tif", "does not look like NDVI"),
        ("landscape/napa_sonoma/fbfm40.tif", "does not look like NDVI"),
        ("vegetation/sentinel2_red_clover_valley_20200802_B08.tif", "does not look like NDVI"),
        ("fires/mtbs_CA_2018.zip", "does not look like NDVI"),
        ("vegetation/ornl/MOD13Q1_subset.json", "could not be opened as a raster"),
    ],
)
def test_other_rasters_are_rejected_as_ndvi(data, file, message):
    with pytest.raises(ProcessingError, match=message):
        run_algorithm("vegetationrisk", INPUT=create_layer([(-122.5, 38.56)]), NDVI=data / file)
