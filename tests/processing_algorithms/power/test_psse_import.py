import gzip

import pytest

from helpers import create_layer, open_layer, read_column, run_algorithm


def test_a_gzipped_raw_file_is_imported_with_its_star_buses_located(provider, shared, tmp_path):
    text = (shared / "reference" / "power" / "psse" / "variant14_v33.raw").read_bytes()
    path = tmp_path / "SUMMER.RAW.gz"
    path.write_bytes(gzip.compress(text))
    coordinates = create_layer(["Point(-121 38)", "Point(-121 39)"], bus=[2040, 2070])
    outputs = dict.fromkeys(("BUSES", "BRANCHES", "GENERATORS"), "TEMPORARY_OUTPUT")
    results = run_algorithm("importnetwork", CASE=path, COORDINATES=coordinates, **outputs)
    buses = open_layer(results["BUSES"]).getFeatures()
    assert {bus["bus"]: bus.geometry().asPoint().y() for bus in buses if bus.hasGeometry()} == {
        2040: 38,
        2070: 39,
        1_000_001: 38,
        1_000_002: 38,
    }
    assert "9" in read_column(results["BRANCHES"], "circuit")
    assert read_column(results["GENERATORS"], "gen")[:2] == ["2010_1", "2020_1"]
    layers = {name: results[name] for name in outputs}
    assert read_column(run_algorithm("powerflow", **layers)["OUTPUT"], "vm_pu")[0] == pytest.approx(1.036)
