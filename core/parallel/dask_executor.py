"""The executor that runs tasks on a Dask cluster.

Dask's client blocks indefinitely when the scheduler stops responding or has no workers, and its calls cannot be
interrupted. Every blocking call therefore runs in a daemon thread, while the calling thread polls for cancellation
and for a connection failure. One more daemon thread owns the client and sends the heartbeat.
"""

import hashlib
import platform
import re
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import closing, contextmanager, suppress
from functools import cache, partial
from importlib import metadata
from typing import Any

from ..dependencies import require_module
from ..errors import InputError
from ..fire.fuel_models import FUEL_MODELS_PATH
from ..i18n import tr
from ..paths import ROOT_DIRECTORY
from ..progress import SILENT, Progress
from .executor import MAX_PENDING_PER_THREAD, Executor

_CONNECT_TIMEOUT_S = 5.0
_HEARTBEAT_TIMEOUT_S = 30.0  # long enough for a worker to restart
_HEARTBEAT_INTERVAL_S = 0.2
_CLOSE_TIMEOUT_S = 0.5
_POLL_INTERVAL_S = 0.01
_THREAD_NAME = "gridrisk-cluster"
_ADDRESS_PATTERN = re.compile(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[0-9a-fA-F:]+\]):(?P<port>[0-9]{1,5})")
_COMPARED_PACKAGES = ("numpy", "scipy", "highspy", "distributed")

type _Versions = dict[str, str]  # "code" (a digest), "python" and each compared package


def is_scheduler_address(text: str) -> bool:
    """Return whether ``text`` is ``host:port``, optionally after ``tcp://`` or ``tls://``.

    >>> addresses = ("tls://head:8786", "[::1]:8786", "head", "head:87860", "http://head:8787")
    >>> [is_scheduler_address(address) for address in addresses]
    [True, True, False, False, False]
    """
    match = _ADDRESS_PATTERN.fullmatch(text)
    return match is not None and 0 < int(match["port"]) < 2**16


@contextmanager
def connect_to_cluster(address: str, progress: Progress = SILENT) -> Iterator["DaskExecutor"]:
    """Yield an executor for the scheduler at ``address``. ``progress`` can cancel the connection attempt.

    :raises InputError: if the scheduler is unreachable, has no workers, or the cluster has different plugin code.
    """
    require_module("distributed", tr("Running on a cluster"))
    with closing(DaskExecutor(address)) as executor:
        executor.wait_for_workers(progress)
        executor.check_versions(progress)
        yield executor


class DaskExecutor(Executor):
    """Runs tasks as Dask futures. Create it with ``connect_to_cluster``.

    :ivar address: the scheduler's address.
    :ivar thread_counts: the number of threads by worker address, at the last heartbeat that found a worker.
    :ivar version_mismatches: a description of each library version that differs between a worker and this machine.
    """

    def __init__(self, address: str) -> None:
        self.address = address
        self.thread_counts: dict[str, int] = {}
        self.version_mismatches: list[str] = []
        self._client: Any = None
        self._close_requested = threading.Event()
        self._deadline = time.monotonic() + _CONNECT_TIMEOUT_S
        self._heartbeat = _start_daemon_thread(self._run_heartbeat)

    @property
    def total_thread_count(self) -> int:
        return sum(self.thread_counts.values())

    def wait_for_workers(self, progress: Progress) -> None:
        """Block until the scheduler reports a worker, the connection fails, or ``progress`` is cancelled."""
        self._wait_until(lambda: bool(self.thread_counts), progress)

    def check_versions(self, progress: Progress) -> None:
        """Raise if the cluster's plugin code differs, and set ``version_mismatches``. ``progress`` can cancel it."""
        scheduler_versions, versions_by_worker = self._call_interruptibly(self._fetch_versions, progress)
        local_versions = _read_versions()
        _check_code_digest(tr("The scheduler"), scheduler_versions, local_versions["code"])
        mismatches = set()
        for address, versions in versions_by_worker.items():
            if isinstance(versions, OSError):  # the worker has just disconnected
                continue
            _check_code_digest(tr("Worker {address}", address=address), versions, local_versions["code"])
            for name, local_version in local_versions.items():
                if versions.get(name) != local_version:
                    mismatches.add(f"{name} {versions.get(name)} ≠ {local_version}")
        self.version_mismatches = sorted(mismatches)

    def close(self) -> None:
        """Disconnect. The scheduler then drops this client's tasks and data."""
        self._close_requested.set()
        wait([self._heartbeat], _CLOSE_TIMEOUT_S)

    def _iter_results[Result](
        self, function: Callable[..., Result], shared: Any, tasks: Sequence[Any], progress: Progress, use_threads: bool
    ) -> Iterator[Result]:
        if not tasks:
            return
        # Dask cancels a future once it is unreferenced, so _pinning_futures must live as long as this generator.
        shared_future, _pinning_futures = self._call_interruptibly(
            partial(self._broadcast_shared_input, shared), progress
        )
        code_digest = _read_versions()["code"]
        pending: deque[Any] = deque()
        for task in tasks:
            # The task is bound to the function so that Dask does not search it for futures.
            run_task = partial(_run_on_worker, code_digest, function, task)
            submit_task = partial(self._client.submit, run_task, shared_future, pure=False)
            pending.append(self._call_interruptibly(submit_task, progress))
            if len(pending) > MAX_PENDING_PER_THREAD * self.total_thread_count:
                yield self._fetch_result(pending.popleft(), progress)
        while pending:
            yield self._fetch_result(pending.popleft(), progress)

    def _broadcast_shared_input(self, shared: Any) -> tuple[Any, list[Any]]:
        """Return a future of ``shared``, and the futures that keep a replica of it on each worker.

        It is a task's result rather than scattered data, so the scheduler can restore it if every worker is replaced.
        """
        import dask
        from distributed.protocol import deserialize_bytes, serialize_bytes

        with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 TB"}):
            future = self._client.submit(deserialize_bytes, serialize_bytes(shared, on_error="raise"), pure=False)
        # Dask drops replicas that no task depends on. No worker has this resource, so these tasks stay pending.
        pinning_futures = self._client.map(id, [future] * len(self.thread_counts), resources={"never": 1}, pure=False)
        with suppress(Exception):  # only an optimization: a worker without a replica fetches one
            self._client.replicate([future])
        return future, pinning_futures

    def _fetch_result(self, future: Any, progress: Progress) -> Any:
        # Polling first leaves no thread blocked on an unfinished task after a cancellation.
        self._wait_until(future.done, progress)
        return self._call_interruptibly(future.result, progress)

    def _fetch_versions(self) -> tuple[Any, dict[str, Any]]:
        """Return the versions of the scheduler and of each worker, with an exception in place of any that failed."""
        versions_by_worker = self._client.run(_read_versions, on_error="return")
        try:
            return self._client.run_on_scheduler(_read_versions), versions_by_worker
        except ImportError as error:
            return error, versions_by_worker

    def _run_heartbeat(self) -> None:
        """Connect, and extend the deadline for as long as the scheduler responds and has workers."""
        from distributed import Client

        self._client = Client(self.address, timeout=_CONNECT_TIMEOUT_S, set_as_default=False)
        with closing(self._client):
            while not self._close_requested.is_set():
                thread_counts = self._client.nthreads(callback_timeout=_HEARTBEAT_TIMEOUT_S)
                if thread_counts:
                    self._deadline = time.monotonic() + _HEARTBEAT_TIMEOUT_S
                    self.thread_counts = thread_counts
                self._close_requested.wait(_HEARTBEAT_INTERVAL_S)

    def _wait_until(self, condition: Callable[[], bool], progress: Progress) -> None:
        while not condition():
            self._raise_if_interrupted(progress)
            time.sleep(_POLL_INTERVAL_S)

    def _call_interruptibly[Result](self, function: Callable[[], Result], progress: Progress) -> Result:
        """Return ``function()``, unless the run is cancelled or the connection fails first."""
        future = _start_daemon_thread(function)
        while not wait([future], _POLL_INTERVAL_S).done:
            self._raise_if_interrupted(progress)
        self._raise_if_interrupted(progress)  # a lost connection is the cause of any error in the call
        if error := future.exception():
            raise _convert_remote_error(error) from error
        return future.result()

    def _raise_if_interrupted(self, progress: Progress) -> None:
        progress.raise_if_cancelled()
        if problem := self._describe_connection_failure():
            raise _create_cluster_error(
                tr("The Dask scheduler at {address} {problem}", address=self.address, problem=problem)
            )

    def _describe_connection_failure(self) -> str:
        """Return the end of a sentence about the scheduler, or an empty string if there is no failure."""
        is_timed_out = time.monotonic() > self._deadline
        error = self._heartbeat.exception() if self._heartbeat.done() else None
        if self._client is None and (error or is_timed_out):
            reason = error or tr("no answer")
            return tr("could not be reached ({reason}). Check the address, and that it is running.", reason=reason)
        if error or (self._client is not None and self._client.status != "running"):
            return tr("was lost during the run. Start it, and run again.")
        if not is_timed_out:
            return ""
        if self.thread_counts:
            return tr("has lost all its workers, or stopped answering. Restart them.")
        return tr("has no workers. Start some with 'dask worker'.")


def _convert_remote_error(error: BaseException) -> InputError:
    if isinstance(error, InputError):
        return InputError(tr("On the cluster: {error}", error=error))
    return _create_cluster_error(
        tr("The cluster could not do the work ({error}). Check the workers' logs and memory.", error=repr(error))
    )


def _create_cluster_error(*sentences: str) -> InputError:
    return InputError(" ".join([*sentences, tr("Or leave SCHEDULER empty, to run on this machine.")]))


def _start_daemon_thread[Result](function: Callable[[], Result]) -> Future[Result]:
    """Return a future of ``function()``. A pool's thread would block QGIS's exit while a scheduler is unresponsive."""
    future: Future[Result] = Future()

    def run_function() -> None:
        try:
            future.set_result(function())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run_function, name=_THREAD_NAME, daemon=True).start()
    return future


@cache
def _read_versions() -> _Versions:
    """Return this machine's versions. ``core`` is hashed, because copies with one version number can differ."""
    paths = [*(ROOT_DIRECTORY / "core").rglob("*.py"), FUEL_MODELS_PATH]
    sources = sorted(path.read_text(encoding="utf-8") for path in paths)
    versions = {"code": hashlib.sha256("".join(sources).encode()).hexdigest(), "python": platform.python_version()}
    for package in _COMPARED_PACKAGES:
        try:
            versions[package] = metadata.version(package)
        except metadata.PackageNotFoundError:
            versions[package] = "missing"
    return versions


def _check_code_digest(node: str, versions: _Versions | Exception, expected_digest: str) -> None:
    """Raise unless ``versions``, which the scheduler or worker named ``node`` returned, has ``expected_digest``."""
    hint = tr("Install this version of the plugin with pip on the scheduler and every worker, and restart them.")
    if isinstance(versions, Exception):
        problem = tr("{node} cannot load {module} ({error}).", node=node, module=__name__, error=versions)
        raise _create_cluster_error(problem, hint)
    if versions["code"] != expected_digest:
        raise _create_cluster_error(tr("{node} has another version of the plugin's code.", node=node), hint)


def _run_on_worker[Result](code_digest: str, function: Callable[..., Result], task: Any, shared: Any) -> Result:
    _check_code_digest(tr("A worker that joined later"), _read_versions(), code_digest)
    return function(shared, task, SILENT)
