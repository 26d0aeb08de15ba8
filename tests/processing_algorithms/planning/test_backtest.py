"""The back-test and fitted weights."""

import csv

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from helpers import ProcessingError, create_layer, read_column, read_numbers, run_algorithm


@pytest.fixture
def assets():
    return create_layer([(1, 1), (2, 1), (3, 1), (4, 1), (5, 1)], score=[0.9, 0.7, 0.5, 0.3, 0.1], rank=[1, 2, 3, 4, 5])


@pytest.fixture
def fires():
    dates = ["2016-01-01", "2017-12-31T23:00Z", "2018-01-01"]
    return create_layer([(1, 1.01), (3, 1.01), (5, 1.01)], date=dates, hectares=[500.0, 300, 500])


def test_the_california_kernel_density_row_is_reproduced_and_agrees_with_scikit_learn(shared, tmp_path):
    data_directory = shared / "data"
    history = tmp_path / "history.csv"
    with (data_directory / "fires/fpa_fod_us_large_1992_2015.csv").open() as source, history.open("w") as destination:
        csv.writer(destination).writerows(row for row in csv.reader(source) if row[-2] in ("STATE", "CA"))
    segments = run_algorithm(
        "segmentlines", INPUT=data_directory / "grid/california_lines/transmission_lines.shp", LENGTH_KM=2
    )["OUTPUT"]
    results = run_algorithm(
        "backtest",
        INPUT=run_algorithm("firehistory", INPUT=segments, FIRES=history)["OUTPUT"],
        FIELDS="f_hist",
        FIRES=data_directory / "fires/calfire_incidents_to_2022.csv",
        HISTORY=history,
        MIN_ACRES=1000,
        START_DATE=2016,
        EXPOSED="TEMPORARY_OUTPUT",
    )
    assert read_column(results["OUTPUT"], "score") == ["f_hist", "kernel density"]
    assert read_numbers(results["OUTPUT"], "auc")[1] == pytest.approx(0.79, abs=0.02)
    assert read_numbers(results["OUTPUT"], "top20")[1] == pytest.approx(0.47, abs=0.02)
    assert "overlaps" not in results["log"]
    score, exposed_fraction, length_km = (
        read_numbers(results["EXPOSED"], name) for name in ("f_hist", "exposed", "length_km")
    )
    outcome = np.repeat([1, 0], len(length_km))
    weight = np.r_[length_km * exposed_fraction, length_km * (1 - exposed_fraction)]
    assert results["AUC"] == pytest.approx(roc_auc_score(outcome, np.tile(score, 2), sample_weight=weight), abs=1e-9)


@pytest.mark.parametrize(
    ("filters", "auc"),
    [
        ({}, 0.5),
        ({"END_DATE": "2017"}, 5 / 6),
        ({"START_DATE": "2017-12-31"}, 1 / 6),
        ({"END_DATE": "2017-12", "MIN_ACRES": 1000}, 1),
    ],
)
def test_filters_on_date_and_size(assets, fires, filters, auc):
    assert run_algorithm("backtest", INPUT=assets, FIELDS="score", FIRES=fires, **filters)["AUC"] == pytest.approx(auc)


def test_a_long_line_is_exposed_only_where_the_perimeter_covers_it():
    lines = create_layer(["LineString(1 0, 2 0)", "LineString(2 0, 2.5 0)"], score=[0.9, 0.1])
    burned = create_layer(["Polygon((1.2 -1, 1.45 -1, 1.45 1, 1.2 1, 1.2 -1))"], name=["a"])
    results = run_algorithm(
        "backtest", INPUT=lines, FIELDS="score", FIRES=burned, RADIUS_KM=0, EXPOSED="TEMPORARY_OUTPUT"
    )
    assert read_numbers(results["EXPOSED"], "exposed") == pytest.approx([0.25, 0], abs=0.002)
    assert results["AUC"] == pytest.approx((0.75 / 2 + 0.5) / 1.25, abs=0.002)


@pytest.mark.parametrize(
    ("dates", "warning"),
    [
        ({"DISCOVERY_DATE": ["2016-03-01"]}, "overlaps the history in time: 1 of"),
        ({"FIRE_YEAR": [2017]}, "overlaps the history in time: 2 of"),
        ({"name": ["a"]}, "cannot be checked"),
    ],
)
def test_overlap_of_test_and_history_logs_a_warning(assets, fires, dates, warning):
    assert (
        warning
        in run_algorithm(
            "backtest", INPUT=assets, FIELDS="score", FIRES=fires, HISTORY=create_layer([(1, 1)], **dates)
        )["log"]
    )


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"RADIUS_KM": 0.5}, "no positives"),
        ({"MIN_ACRES": 1e5}, "no positives"),
        ({"START_DATE": "2030"}, "runs from 2016-01-01 to 2018-01-01"),
        ({"START_DATE": "2016-13"}, "must be a year, month or day"),
        ({"FIELDS": []}, "is required"),
        ({"FIELDS": "scoer"}, "has no field 'scoer'"),
    ],
)
def test_invalid_backtest_inputs_are_rejected(assets, fires, settings, message):
    with pytest.raises(ProcessingError, match=message):
        run_algorithm("backtest", **{"INPUT": assets, "FIELDS": "score", "FIRES": fires} | settings)


def test_bare_years_cannot_be_filtered_by_month(assets):
    with pytest.raises(ProcessingError, match="gives only years"):
        run_algorithm(
            "backtest", INPUT=assets, FIELDS="score", FIRES=create_layer([(1, 1)], year=[2017]), START_DATE="2017-06"
        )


def test_backtest_without_negatives_is_rejected(assets):
    with pytest.raises(ProcessingError, match="of every asset"):
        run_algorithm("backtest", INPUT=assets, FIELDS="score", FIRES=assets.clone())


def test_report_lists_the_most_influential_fire_first(assets, tmp_path):
    fires = create_layer([(1, 1), (2, 1), (5, 1)], name=["Usual", "Plain", "<b>Stray"])
    run_algorithm("backtest", INPUT=assets, FIELDS=["score", "rank"], FIRES=fires, REPORT=tmp_path / "r.html")
    html = (tmp_path / "r.html").read_text()
    assert html.index("&lt;b&gt;Stray") < html.index("Usual")


def test_fitted_weights_favor_the_predictive_factor_and_are_valid_for_scoring(tmp_path):
    rng = np.random.default_rng(0)
    lonlat = rng.random((1500, 2)) * 3 + [-122, 38]
    good, noise = rng.random((2, 1500))
    assets = create_layer(lonlat, good=good, noise=noise, safe=1 - good)
    fire_inputs = {"FIRES": create_layer(lonlat[good**4 > rng.random(1500)]), "RADIUS_KM": 0.1}
    results = run_algorithm(
        "fitweights", INPUT=assets, FIELDS="good;noise", **fire_inputs, OUTPUT=tmp_path / "weights.csv"
    )
    assert read_numbers(results["OUTPUT"], "weight")[0] > 0.9 and results["CV_AUC"] > 0.85
    risk = read_numbers(run_algorithm("riskscore", INPUT=assets, WEIGHTS=results["OUTPUT"])["OUTPUT"], "risk")
    assert np.corrcoef(risk, good)[0, 1] > 0.99
    with pytest.raises(ProcessingError, match="None of safe is higher"):
        run_algorithm("fitweights", INPUT=assets, FIELDS="safe", **fire_inputs)


def test_fitting_with_too_few_blocks_is_rejected(assets, fires):
    with pytest.raises(ProcessingError, match="only 3 blocks"):
        run_algorithm("fitweights", INPUT=assets, FIELDS="score", FIRES=fires)
