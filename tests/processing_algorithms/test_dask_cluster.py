import importlib
import json
import os
import shutil
import signal
import socket
import sys
import threading
from contextlib import closing
from pathlib import Path

import cloudpickle
import numpy as np
import pytest
from dask_cluster import PLUGINS_DIRECTORY, LoopbackCluster, wait_until
from qgis.core import QgsApplication, QgsProcessingAlgRunnerTask, QgsProcessingFeedback
from qgis.PyQt.QtCore import QEventLoop

from examples import fire, power
from helpers import (
    ProcessingError,
    create_context,
    create_layer,
    get_algorithm,
    read_column,
    read_field_names,
    read_raster,
    run_algorithm,
    run_qgis_process,
    stringify_paths,
)
from wildfire_grid_risk.core.errors import InputError
from wildfire_grid_risk.core.fire.physical import simulation as physical
from wildfire_grid_risk.core.fire.spread import ensemble
from wildfire_grid_risk.core.parallel import dask_executor, thread_pool
from wildfire_grid_risk.core.power.operational_risk import simulation
from wildfire_grid_risk.core.progress import SILENT

SIMULATION_ALGORITHMS = ("burnprobability", "ignitionconsequence", "operationalrisk", "trainfiresurrogate")
CLUSTER_ALGORITHMS = (*SIMULATION_ALGORITHMS, "trainrisksurrogates", "realtimerisk")
pytestmark = pytest.mark.xdist_group("dask")  # so that only one worker starts module_cluster


@pytest.fixture(scope="module")
def get_inputs(sample, tmp_path_factory):
    directory = tmp_path_factory.mktemp("inputs")
    examples = fire.get_examples(sample, directory) | power.get_examples(sample, directory, scenario_count=64)
    return lambda name: examples[name]()


@pytest.fixture(scope="module")
def module_cluster(tmp_path_factory):
    with closing(LoopbackCluster(tmp_path_factory.mktemp("cluster"))) as cluster:
        yield cluster


@pytest.fixture
def cluster(module_cluster, monkeypatch):
    monkeypatch.setattr(physical, "_BED_BATCH_SIZE", 100)  # so that small jobs have several tasks
    monkeypatch.setattr(ensemble, "_MAX_BATCH_FIRE_COUNT", 5)
    monkeypatch.setattr(simulation, "_MAX_SCENARIOS_PER_GROUP_TASK", 16)
    module_cluster.scale_workers(2)
    yield module_cluster
    (module_cluster.directory / "hold").unlink(missing_ok=True)
    wait_until(lambda: not any(module_cluster.client.run(lambda dask_worker: len(dask_worker.state.tasks)).values()))
    for pattern in ("simulating-*", "die*"):
        for path in module_cluster.directory.glob(pattern):
            path.unlink()


@pytest.fixture
def disposable_cluster(tmp_path):
    with closing(LoopbackCluster(tmp_path)) as cluster:
        yield cluster


def read_marker_pids(cluster, prefix):
    """Return the ids of the worker processes that wrote a marker file with this prefix."""
    return {int(path.name.partition("-")[2]) for path in cluster.directory.glob(f"{prefix}-*")}


def run_and_read(name, inputs, **parameters):
    """Return the algorithm's numeric outputs and every value of its main output."""
    results = run_algorithm(name, **inputs, **parameters)
    output = results["OUTPUT"]
    numeric_outputs = {key: value for key, value in results.items() if isinstance(value, int | float)}
    if not isinstance(output, str):
        return numeric_outputs, {field: read_column(output, field) for field in read_field_names(output)}
    if output.endswith(".tif"):
        return numeric_outputs, read_raster(output)
    with Path(output).open("rb") as file:
        return numeric_outputs, dict(np.load(file)) if output.endswith(".npz") else json.load(file)


def call_when_simulating(cluster, callback):
    """Block workers in their first task until the test ends, so a run that returns has not waited for them."""

    def wait_and_call():
        wait_until(lambda: read_marker_pids(cluster, "simulating"))
        callback()

    (cluster.directory / "hold").touch()
    threading.Thread(target=wait_and_call).start()


def test_the_workers_cannot_import_qgis_or_gdal(cluster):
    for module in ("qgis", "osgeo"):
        errors = cluster.client.run(importlib.import_module, module, on_error="return")
        assert [str(error) for error in errors.values()] == ["not on a worker"] * 2


@pytest.mark.parametrize("name", CLUSTER_ALGORITHMS)
def test_results_equal_local_results_even_if_a_worker_is_killed(name, get_inputs, cluster):
    inputs = get_inputs(name)
    pids = {worker.pid for worker in cluster.workers}
    local = run_and_read(name, inputs)
    assert not read_marker_pids(cluster, "simulating")
    np.testing.assert_equal(run_and_read(name, inputs, SCHEDULER=cluster.address), local)
    assert read_marker_pids(cluster, "simulating") == pids
    if name in SIMULATION_ALGORITHMS:
        (cluster.directory / "die").touch()
        np.testing.assert_equal(run_and_read(name, inputs, SCHEDULER=cluster.address), local)
        (killed,) = (worker for worker in cluster.workers if worker.pid in read_marker_pids(cluster, "died"))
        assert killed.wait() == -signal.SIGKILL


def test_surrogate_range_warning_is_returned_from_a_single_worker_thread(get_inputs, cluster):
    cluster.scale_workers(1)
    weathers = create_layer(None, wind_kmh=[10, 200], wind_from_deg=[0, 90])
    inputs = get_inputs("burnprobability") | {"MODEL": "surrogate", "WEATHER": weathers, "FIRE_COUNT": 10, "HOURS": 0.5}

    def get_range_warnings(address):
        log = run_algorithm("burnprobability", **inputs, SCHEDULER=address)["log"]
        return [line for line in log.splitlines() if "training range" in line]

    local = get_range_warnings("")
    remote = get_range_warnings(cluster.address)
    assert local and remote == local and read_marker_pids(cluster, "simulating")


def test_shared_inputs_reach_each_worker_once(cluster):
    class RecordedInput:
        """Records the process id each time that it is deserialized."""

        def __reduce__(self):
            return record_deserialization, ()

    def record_deserialization():
        with Path("deserializations").open("a") as file:
            file.write(f"{os.getpid()} ")
        return RecordedInput()

    class SharedInput:
        def __reduce__(self):
            return cloudpickle.loads, (cloudpickle.dumps(RecordedInput()),)

    with dask_executor.connect_to_cluster(cluster.address) as executor:
        for task, result in enumerate(
            executor.map(lambda shared, task, progress: -task, SharedInput(), range(100), SILENT)
        ):
            assert result == -task
            cluster.client.amm.run_once()  # Dask's active memory manager drops unneeded replicas
    assert sorted((cluster.directory / "deserializations").read_text().split()) == sorted(
        str(worker.pid) for worker in cluster.workers
    )


def test_cluster_runs_through_qgis_process_and_twice_as_a_background_task(get_inputs, cluster, tmp_path):
    inputs = get_inputs("burnprobability")
    local = run_and_read("burnprobability", inputs)[1]
    inputs |= {"SCHEDULER": cluster.address}
    process = run_qgis_process("burnprobability", **inputs, OUTPUT=tmp_path / "0.tif")
    assert process.returncode == 0 and read_marker_pids(cluster, "simulating"), process.stderr
    for number in (1, 2):
        context = create_context()
        feedback = QgsProcessingFeedback()
        loop = QEventLoop()
        parameters = stringify_paths(inputs | {"OUTPUT": tmp_path / f"{number}.tif"})
        task = QgsProcessingAlgRunnerTask(get_algorithm("burnprobability"), parameters, context, feedback)
        task.executed.connect(loop.quit)
        QgsApplication.taskManager().addTask(task)
        loop.exec()
        assert "The cluster has 2 workers" in feedback.textLog()
    for number in range(3):
        np.testing.assert_array_equal(read_raster(tmp_path / f"{number}.tif"), local)


def test_cancel_does_not_wait_for_the_workers(get_inputs, cluster):
    feedback = QgsProcessingFeedback()
    call_when_simulating(cluster, feedback.cancel)
    with pytest.raises(ProcessingError, match="Cancelled"):
        run_algorithm("burnprobability", feedback, **get_inputs("burnprobability"), SCHEDULER=cluster.address)
    wait_until(lambda: not any(thread.name == dask_executor._THREAD_NAME for thread in threading.enumerate()))


def test_a_deserialization_failure_raises_an_input_error(cluster):
    class InvalidPickle:
        def __reduce__(self):
            return int, ("not a number",)

    with (
        dask_executor.connect_to_cluster(cluster.address) as executor,
        pytest.raises(InputError, match=r"could not do the work.*not a number"),
    ):
        list(executor.map(max, InvalidPickle(), range(3), SILENT))


def test_an_incompatible_or_disconnected_cluster_fails_the_run(get_inputs, disposable_cluster, tmp_path, monkeypatch):
    def assert_run_fails(message):
        with pytest.raises(ProcessingError, match=message):
            run_algorithm("burnprobability", **get_inputs("burnprobability"), SCHEDULER=disposable_cluster.address)

    with monkeypatch.context() as patch:
        patch.setattr(dask_executor, "_CONNECT_TIMEOUT_S", 1.5)
        assert_run_fails("has no workers")

    disposable_cluster.scale_workers(1, python_path=tmp_path / "nothing")
    assert_run_fails(r"Worker tcp://127.0.0.1:\d+ cannot load wildfire_grid_risk.*Install")

    modified_plugin = tmp_path / "modified" / "wildfire_grid_risk"
    for name in ("core", "resources"):
        shutil.copytree(PLUGINS_DIRECTORY / "wildfire_grid_risk" / name, modified_plugin / name)
    with (modified_plugin / "core" / "fire" / "extra.py").open("a") as file:
        file.write("_EXTRA_CONSTANT = 0.5\n")
    disposable_cluster.scale_workers(0)
    disposable_cluster.scale_workers(1, python_path=modified_plugin.parent)
    assert_run_fails(r"Worker tcp://127.0.0.1:\d+ has another version")

    disposable_cluster.scale_workers(0)
    disposable_cluster.scale_workers(1)
    call_when_simulating(disposable_cluster, disposable_cluster.workers[0].kill)
    with monkeypatch.context() as patch:
        patch.setattr(dask_executor, "_HEARTBEAT_TIMEOUT_S", 2)
        assert_run_fails("has lost all its workers")

    next(tmp_path.glob("simulating-*")).unlink()
    disposable_cluster.workers[0].wait()
    disposable_cluster.scale_workers(1)
    call_when_simulating(
        disposable_cluster, lambda: (disposable_cluster.client.close(), disposable_cluster.scheduler.kill())
    )
    assert_run_fails("was lost during the run")


@pytest.mark.parametrize("is_listening", [False, True])
def test_a_closed_or_unresponsive_port_fails_the_run(is_listening, get_inputs, monkeypatch):
    monkeypatch.setattr(dask_executor, "_CONNECT_TIMEOUT_S", 0.5)
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"tcp://127.0.0.1:{server.getsockname()[1]}"
        if not is_listening:
            server.close()
        with pytest.raises(ProcessingError, match=f"{address} could not be reached"):
            run_algorithm("burnprobability", **get_inputs("burnprobability"), SCHEDULER=address)


@pytest.mark.parametrize(
    "address", ["127.0.0.1", "http://127.0.0.1:1", "tcp://127.0.0.1:99999", "me:secret@127.0.0.1:1"]
)
def test_a_malformed_address_is_rejected_before_the_run(address):
    is_valid, message = get_algorithm("trainfiresurrogate").checkParameterValues(
        {"SCHEDULER": address}, create_context()
    )
    assert not is_valid and "must be tcp://host:port" in message and address not in message


@pytest.mark.parametrize("name", SIMULATION_ALGORITHMS[:3])
def test_local_threads_need_no_dask_or_socket_and_equal_one_thread(name, get_inputs, monkeypatch):
    monkeypatch.setattr(simulation, "_MIN_THREADED_BUS_COUNT", 0)
    monkeypatch.setattr(simulation, "_MAX_SCENARIOS_PER_GROUP_TASK", 16)
    monkeypatch.setattr(ensemble, "_MAX_BATCH_FIRE_COUNT", 5)
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.setattr(socket, "socket", None)
    expected = run_and_read(name, get_inputs(name))
    monkeypatch.setattr(thread_pool, "THREAD_COUNT", 1)
    np.testing.assert_equal(run_and_read(name, get_inputs(name)), expected)
