import numpy as np
import pytest
import shapely

from wildfire_grid_risk.core.errors import InputError
from wildfire_grid_risk.core.geo.geometry import Shapes
from wildfire_grid_risk.core.geo.smoothing import compute_local_moments
from wildfire_grid_risk.core.planning.reliability import compute_reliability
from wildfire_grid_risk.core.risk.likelihood import fitting, model
from wildfire_grid_risk.core.risk.likelihood.assets import find_influential_fires
from wildfire_grid_risk.core.risk.likelihood.fuel_cover import LAND_COVER_LEGENDS, list_plausible_legends
from wildfire_grid_risk.core.risk.likelihood.land import LandSurfaces, Surface
from wildfire_grid_risk.core.risk.likelihood.record import (
    FireRecord,
    compute_history_terms,
    estimate_detection_area_km2,
)


def create_record(locations, area_km2, age_years, year_count=20):
    count = len(locations)
    area_km2 = np.broadcast_to(area_km2, count).astype(float)
    age_years = np.broadcast_to(age_years, count).astype(float)
    return FireRecord(Shapes(np.array(locations)), np.arange(count), area_km2, age_years, year_count)


def test_history_terms_equal_their_formulas():
    record = create_record([(10.0, 0.0), (10.0, 0.0)], [50, 1], 7)  # the second fire is under 500 acres
    terms = compute_history_terms(record, np.array([[10.0, 0.0], [30.0, 0.0]]))
    weight = 0.5 / np.sum(0.5 ** ((np.arange(20) + 0.5) / 7))
    assert terms["frequency"][0] == pytest.approx(1e4 * weight / (2 * np.pi * 10**2), rel=0.015)
    assert terms["burned_area"][0] == pytest.approx(100 * 51 / 20 / (2 * np.pi * 25**2), rel=0.015)
    assert np.isnan(terms["frequency"][1])


def test_small_fires_add_burned_area_but_no_frequency():
    terms = compute_history_terms(create_record([(10.0, 0.0)], 1, 7), np.array([[10.0, 0.0]]))
    assert terms["frequency"][0] == 0 < terms["burned_area"][0]


def test_repeated_detections_add_no_area():
    lonlat = np.array([[10.0, 0.001], [10.0, 0.001], [10.0, 0.015]])
    assert estimate_detection_area_km2(lonlat, np.zeros(3, int)).sum() == 2


@pytest.mark.parametrize("cell_km", [0.03, 1])
@pytest.mark.parametrize("location", [(10.5, 0.5), (-179.999, 60.0)])
def test_deviation_of_a_slope_is_gradient_times_sigma(cell_km, location):
    mean, deviation = compute_local_moments(lambda lonlat: 1110 * lonlat[:, 1], cell_km, np.array([location]), 3)
    assert mean == pytest.approx([1110 * location[1]], abs=0.01)
    assert deviation == pytest.approx([30], rel=0.02)  # 10 m per km


def test_a_location_uses_the_first_set_whose_terms_it_has():
    sets = [
        model.CoefficientSet(0.01, {"frequency": 1, "fuel": 0.5}, {"frequency": 0.5, "fuel": 1}, ""),
        model.CoefficientSet(0.002, {"frequency": 1}, {"frequency": 1}, ""),
    ]
    terms = {"frequency": np.array([3.9, 3.9, np.nan]), "fuel": np.array([0.2, np.nan, 1])}
    np.testing.assert_allclose(model.predict_burn_rates(sets, terms).rate, [0.01, 0.008, np.nan])


def test_bundled_coefficients_are_positive_and_survive_a_round_trip(tmp_path):
    sets = model.read_model()
    assert all(min(entry.exponents.values()) > 0 and entry.provenance for entry in sets)
    path = tmp_path / "model.json"
    path.write_text(model.format_model(sets))
    assert model.read_model(path) == sets
    path.write_text(model.format_model(sets).replace('"version": 1', '"version": 2'))
    with pytest.raises(InputError, match="of version 1"):
        model.read_model(path)


def test_refit_recovers_the_effect_of_fuel():
    def read_fuel(lonlat):
        return (lonlat[:, 0] % 1 < 0.5).astype(float)

    rng = np.random.default_rng(0)
    candidates = rng.uniform((10, 0), (13, 2), (3000, 2))
    locations = candidates[rng.random(3000) < (read_fuel(candidates) + 0.05) / 1.05]
    record = create_record(locations, 8, rng.uniform(0, 20, len(locations)))
    refit = fitting.refit_model(model.read_model(), record, LandSurfaces(fuel=[Surface(read_fuel, 1)]), "test")
    assert refit.coefficients.exponents["fuel"] == pytest.approx(1, abs=0.2)
    assert refit.validated_auc > 0.68
    with pytest.raises(InputError, match="at least 8 years"):
        fitting.refit_model(model.read_model(), record.truncate(15), LandSurfaces(), "test")


def test_burned_locations_are_in_a_perimeter_or_a_disc():
    record = create_record([shapely.box(0, 0, 1, 1), shapely.Point(5, 0)], [np.nan, np.pi * 4], 1)
    lonlat = np.array([[0.9, 0.9], [1.01, 0.5], [5.017, 0], [5.019, 0]])
    assert fitting.find_burned_locations(record, lonlat).tolist() == [True, False, True, False]


def test_influential_fires_are_the_near_and_the_large():
    record = create_record([(10.3, 0.0), (10.01, 0.0), (10.2, 0.0), (12.0, 0.0)], [5, 5, 500, 500], 1)
    rows = find_influential_fires(record, np.array([[10.0, 0.0], [12.0, 0.0], [np.nan, np.nan]]))
    assert rows.tolist() == [[2, 1, 0], [3, -1, -1], [-1, -1, -1]]


@pytest.mark.parametrize(
    ("name", "forest", "crops", "town"),
    [
        ("igbp", 1, 12, 13),
        ("worldcover", 10, 40, 50),
        ("nlcd", 42, 82, 23),
        ("corine", 312, 211, 111),
        ("corine_grid", 24, 12, 1),
    ],
)
def test_legend_is_inferred_and_decoded(name, forest, crops, town):
    codes = np.array([forest, crops, town, 255])
    assert list_plausible_legends(codes) == [name]
    np.testing.assert_array_equal(LAND_COVER_LEGENDS[name].decode_fuel(codes), [1, 0, 0, np.nan])


def test_reliability_weights_each_band_by_length():
    rate = np.array([0.001, 0.001, 0.1, np.nan])
    low, high = compute_reliability(rate, np.array([3.0, 1, 4, 9]), np.array([False, True, True, True]), 2)
    assert low == pytest.approx((0.0005, 0.002, 0.5, 1 - np.exp(-0.002), 0.25))
    assert high[2:] == pytest.approx((0.5, 1 - np.exp(-0.2), 1))
