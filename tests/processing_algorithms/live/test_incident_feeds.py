"""Reported incidents that are not active wildfires. The feeds are synthetic, except in the last test."""

import json

import numpy as np
import pytest

from helpers import ProcessingError, create_layer, read_column, read_numbers, run_algorithm, write_raster

LOCATIONS = [(-120.0 + index, 38.0) for index in range(4)]
PERIMETERS = [f"Polygon(({x - 0.01} 37.99, {x + 0.01} 37.99, {x} 38.01, {x - 0.01} 37.99))" for x, _ in LOCATIONS]
TYPES_AND_STATUSES = [
    ("Bush Fire", "Not yet controlled"),
    ("Hazard Reduction", "Being controlled"),
    ("MVA/Transport", "Responding"),
    ("Grass Fire", "Under control"),
]
# In each feed, only the first row is an active wildfire.
FEEDS = {
    "WFIGS": {
        "attr_PercentContained": [40.0, 100.0, None, None],
        "attr_IncidentTypeCategory": ["WF", "WF", "WF", "RX"],
        "poly_DateCurrent": [1_690_000_000_000, 1_680_000_000_000, 1_680_000_000_000, 1_690_000_000_000],
    },
    "CAL FIRE": {
        "PercentContained": ["40 %", "100%", "", ""],
        "Updated": ["2024-07-27T07:00Z", "2024-07-27T07:00Z", "2024-03-01T07:00Z", "2024-07-27T07:00Z"],
        "ExtinguishedDate": ["", "", "", "2024-07-26"],
    },
    "description": {
        "category": ["Advice"] * 4,
        "description": [
            f"ALERT LEVEL: Advice <br />LOCATION: Planned Burn Rd <br />STATUS: {status} <br />TYPE: {kind} <br />"
            for kind, status in TYPES_AND_STATUSES
        ],
    },
    "HTML table": {
        "PopupInfo": [
            f"<table><tr><th>Type</th>\n<td>{kind}</td></tr><tr><td>Status:</td><td>{status}</td></tr></table>"
            for kind, status in TYPES_AND_STATUSES
        ]
    },
    "Spanish": {
        "Tipo": ["Incendio forestal", "Quema prescrita", "Falsa alarma", "Incendio forestal"],
        "Estado": ["Sonora"] * 4,
        "Situación": ["No controlado", "Activo", "Activo", "EXTINGUIDO"],
        "Fecha inicio": ["05/01/2024", "sin dato", "", ""],
    },
    "Portuguese": {
        "Natureza": ["Queimada", "Fogo Controlado", "Queda de Árvore", "Mato"],
        "Estado": ["Em Curso", "Em Curso", "Em Curso", "Conclusão"],
    },
    "Portuguese description": {
        "Descrição": [
            "Tipo: Mato; Situação: Ativo",
            "Tipo: Queima controlada",
            "Estado: Falso Alarme",
            "Situa&ccedil;&atilde;o: Extinto",
        ]
    },
    "escaped burn": {"type": ["Planned Burn"] * 4, "status": ["Out of control", "Going", "Safe", ""]},
}


@pytest.mark.parametrize("feed_name", FEEDS)
def test_only_active_wildfires_count(feed_name):
    inputs = {
        "INPUT": create_layer(LOCATIONS, index=[0, 1, 2, 3]),
        "FIRES": create_layer(PERIMETERS, **FEEDS[feed_name]),
    }
    proximity = run_algorithm("fireproximity", **inputs)
    assert read_column(proximity["OUTPUT"], "fire_id") == [1] * 4 and proximity["SET_ASIDE"] == 3
    assert read_column(run_algorithm("watchlist", **inputs)["OUTPUT"], "index") == [0]
    assert (
        read_numbers(run_algorithm("fireproximity", **inputs, KEEP_ALL=True)["OUTPUT"], "fire_km").tolist() == [0] * 4
    )


def test_contained_and_stale_perimeters_are_listed_and_containment_is_shown(tmp_path):
    assets = create_layer(LOCATIONS)
    fires = create_layer(PERIMETERS, **FEEDS["WFIGS"])
    history = create_layer([(x + 0.1, y) for x, y in LOCATIONS])
    ranked = run_algorithm("assessrisk", INPUT=assets, ACTIVE=fires, HISTORY=history, REPORT=tmp_path / "risk.html")[
        "OUTPUT"
    ]
    assert read_column(ranked, "rank")[0] == 1 and read_column(ranked, "fire_cont") == [40] * 4
    assert read_column(ranked, "risk")[1:] == read_column(ranked, "base_risk")[1:]
    options = {"MAX_AGE_H": 72, "AS_OF": "2023-07-23", "REPORT": tmp_path / "watch.html"}
    assert read_column(run_algorithm("watchlist", INPUT=assets, FIRES=fires, **options)["OUTPUT"], "fire_cont") == [40]
    assert "40 % contained" in (tmp_path / "watch.html").read_text()
    for name in ("risk.html", "watch.html"):
        report = (tmp_path / name).read_text()
        assert "100 % contained" in report and "not updated for over 30 days" in report


def test_a_contained_perimeter_is_not_spread(tmp_path):
    fuel = write_raster(tmp_path / "fuel.tif", np.full((40, 40), 102, np.uint8), 600_000, 4_400_000, 100, 32610)
    for percent, is_burning in ((100.0, False), (90.0, True)):
        fires = create_layer([(602_000, 4_398_000)], "EPSG:32610", contained=[percent])
        assert (run_algorithm("spreadfire", ACTIVE=fires, FUEL=fuel, HOURS=1)["BURNED_HA"] > 0) == is_burning


def test_conflicting_columns_are_rejected_without_an_override():
    fires = create_layer(LOCATIONS[:2], estado=["Extinguido", "Activo"], situacion=["Activo", "Controlado"])
    with pytest.raises(ProcessingError, match="FIRES_COLUMNS='status=estado'"):
        run_algorithm("fireproximity", INPUT=create_layer(LOCATIONS), FIRES=fires)
    results = run_algorithm(
        "fireproximity", INPUT=create_layer(LOCATIONS), FIRES=fires, FIRES_COLUMNS="status=situacion"
    )
    assert read_column(results["OUTPUT"], "fire_id") == [1] * 4
    assert "'status' is read from the column 'situacion'" in results["log"]


@pytest.mark.parametrize(
    ("file_name", "field_name"),
    [
        ("wfigs_perimeters_2023-06-20.geojson", "attr_PercentContained"),
        ("calfire_active_2024-07-28.geojson", "PercentContained"),
    ],
)
def test_real_feeds_exclude_only_contained_fires(file_name, field_name, shared):
    path = shared / "data" / "active_fires" / file_name
    expected_count = sum(
        feature["properties"][field_name] == 100 for feature in json.loads(path.read_text())["features"]
    )
    assert run_algorithm("fireproximity", INPUT=create_layer(LOCATIONS), FIRES=path)["SET_ASIDE"] == expected_count > 0
