"""The "Live data" group. Inputs are synthetic and seeded, and the download comes from a server on loopback."""

from functools import partial

import numpy as np
import shapely
from osgeo import gdal

from .harness import Benchmark, run_algorithm
from .live_services import ARCHIVE_PATH, start_server
from .synthetic import query_values, sample_locations_m, write_layer, write_point_layer


def write_detections(directory, count, seed=7):
    """Write ``count`` detections: multi-day fires at the density of a severe season, and 10 % isolated pixels."""
    rng = np.random.default_rng(seed)
    fire_index = np.where(rng.random(count) < 0.1, np.arange(count), rng.integers(0, count // 200 or 1, count))
    start_day = rng.integers(0, count // 100, count)[fire_index]
    xy_m = sample_locations_m(count, seed + 1)[fire_index] + rng.normal(0, 900, (count, 2))
    day = np.datetime_as_string(np.datetime64("2015-01-01") + start_day + rng.integers(0, 5, count))
    columns = {"acq_date": day, "frp": rng.lognormal(2, 1, count), "daynight": rng.choice(["D", "N"], count)}
    untyped_path = write_layer(directory / f"plain{count}.gpkg", shapely.points(xy_m), **columns)
    cast_query = f"SELECT *, CAST(acq_date AS timestamp) AS seen FROM {untyped_path.stem}"
    path = directory / f"pixels{count}.gpkg"
    gdal.VectorTranslate(
        str(path),
        str(untyped_path),
        SQLStatement=cast_query,
        SQLDialect="OGRSQL",
        layerName="pixels",
    )
    return path


def benchmark_grouping(directory):
    from sklearn.metrics import adjusted_rand_score

    def assert_equivalent(actual, expected):
        event = query_values(actual["OUTPUT"], "SELECT event FROM {}")
        cluster = query_values(expected["OUTPUT"], "SELECT CLUSTER_ID FROM {}")
        assert adjusted_rand_score(event, cluster) > 0.9  # the plugin links by cells and separates static sources

    for count in (5_000, 15_000):
        pixels = write_detections(directory, count)
        settings = {"DATETIME_FIELD": "seen", "MIN_SIZE": 1, "EPS": 2000, "EPS2": 3 * 86_400_000}
        yield Benchmark(
            f"Group {count:,} detections",
            partial(run_algorithm, "gridrisk:groupdetections", INPUT=pixels, OUTPUT=directory / "out.gpkg"),
            {
                "native:stdbscanclustering": partial(
                    run_algorithm,
                    "native:stdbscanclustering",
                    INPUT=pixels,
                    **settings,
                    OUTPUT=directory / "out_peer.gpkg",
                )
            },
            assert_equivalent,
            2,
            repeat_count=1,
        )


def benchmark_watch_list(directory):
    def assert_equivalent(actual, expected):
        nearest_km = [
            np.sort(query_values(results["OUTPUT"], f"SELECT {expression} FROM {{}}"))[:1000]
            for results, expression in ((actual, "dist_km"), (expected, "distance / 1000"))
        ]
        np.testing.assert_allclose(*nearest_km, rtol=2e-3, atol=1e-3)

    for asset_count, count in ((10_000, 20_000), (100_000, 40_000)):
        assets = write_point_layer(directory, f"assets{asset_count}", asset_count, 2)
        pixels = write_detections(directory, count)
        settings = {"MAX_DISTANCE": 10_000, "DISCARD_NONMATCHING": True, "FIELDS_TO_COPY": ["acq_date"]}
        yield Benchmark(
            f"Watch list, {asset_count:,} assets and {count:,} detections",
            partial(run_algorithm, "gridrisk:watchlist", INPUT=assets, FIRES=pixels, OUTPUT=directory / "out.gpkg"),
            {
                "native:joinbynearest": partial(
                    run_algorithm,
                    "native:joinbynearest",
                    INPUT=assets,
                    INPUT_2=pixels,
                    **settings,
                    OUTPUT=directory / "out_peer.gpkg",
                )
            },
            assert_equivalent,
            2,
        )


def benchmark_download(directory):
    parameters = {
        "SOURCE": "firms",
        "COUNTRY": "United States",
        "START_YEAR": 2019,
        "END_YEAR": 2019,
        "USE_CACHE": False,
    }

    def run_plugin(url):
        return run_algorithm(
            "gridrisk:downloadfirehistory",
            EXTENT="-124,-114,32,42",
            BASE_URL=url,
            **parameters,
            OUTPUT=directory / "out.gpkg",
        )

    def run_peer(url):
        table = run_algorithm("native:filedownloader", URL=url + ARCHIVE_PATH, OUTPUT=directory / "out.csv")["OUTPUT"]
        options = ["X_POSSIBLE_NAMES=longitude", "Y_POSSIBLE_NAMES=latitude", "AUTODETECT_TYPE=YES"]
        output = directory / "out_peer.gpkg"
        output.unlink(missing_ok=True)
        gdal.VectorTranslate(str(output), gdal.OpenEx(table, open_options=options), spatFilter=(-124, 32, -114, 42))
        return {"OUTPUT": output}

    def assert_equivalent(*all_results):
        np.testing.assert_array_equal(
            *(query_values(results["OUTPUT"], "SELECT latitude FROM {}") for results in all_results)
        )

    for count in (50_000, 500_000):
        with start_server(archived_count=count) as url:
            peers = {"native:filedownloader, ogr2ogr": partial(run_peer, url)}
            yield Benchmark(
                f"Download and cut an archive of {count:,} rows", partial(run_plugin, url), peers, assert_equivalent, 2
            )


BENCHMARKS = (benchmark_grouping, benchmark_watch_list, benchmark_download)
