"""A real Dask scheduler and workers, each a process on loopback that cannot import QGIS or GDAL.

Workers preload this file, so that a test can stop them in the middle of a simulation.
"""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

PLUGINS_DIRECTORY = Path(__file__).parents[1] / ".dev" / "plugins"
LOOPBACK_OPTIONS = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.02)
    raise TimeoutError(condition)


class LoopbackCluster:
    def __init__(self, directory, python_path=PLUGINS_DIRECTORY):
        from distributed import Client

        self.directory = directory
        self.workers = []
        self._processes = []
        for name in ("qgis", "osgeo"):
            (directory / f"{name}.py").write_text("raise ImportError('not on a worker')")
        scheduler_file = directory / "scheduler.json"
        self.scheduler = self._start_process(
            python_path, "scheduler", "--port", "0", "--scheduler-file", scheduler_file
        )
        wait_until(lambda: scheduler_file.exists() and scheduler_file.read_text().endswith("}"))
        self.address = json.loads(scheduler_file.read_text())["address"]
        self.client = Client(self.address, set_as_default=False)

    def _start_process(self, python_path, *arguments):
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (self.directory, python_path)))}
        command = [sys.executable, "-P", "-m", "dask", *map(str, arguments), *LOOPBACK_OPTIONS]
        with (self.directory / "log.txt").open("a") as log:
            self._processes.append(
                subprocess.Popen(command, cwd=self.directory, env=environment, stdout=log, stderr=log)
            )
        return self._processes[-1]

    def scale_workers(self, count, python_path=PLUGINS_DIRECTORY):
        self.workers = [worker for worker in self.workers if worker.poll() is None]
        while len(self.workers) > count:
            self.workers.pop().kill()
        options = ["--no-nanny", "--nthreads", 1, "--local-directory", self.directory]
        if python_path == PLUGINS_DIRECTORY:
            options += ["--preload", __file__]
        self.workers += [
            self._start_process(python_path, "worker", self.address, *options) for _ in range(count - len(self.workers))
        ]
        wait_until(lambda: len(self.client.nthreads()) == count)

    def close(self):
        self.client.close()
        for process in self._processes:
            process.kill()
            process.wait()


def dask_setup(worker):
    """Replace the cancellation check, which every simulation calls, with a test hook.

    The hook writes a marker file, blocks while the file 'hold' exists, and kills one worker if the file 'die' exists.
    """
    from wildfire_grid_risk.core.progress import Progress

    def run_hook(progress):
        Path(f"simulating-{os.getpid()}").touch()
        while Path("hold").exists():
            time.sleep(0.02)
        try:
            Path("die").rename(f"died-{os.getpid()}")  # atomic, so it succeeds in only one worker
        except FileNotFoundError:
            return
        os.kill(os.getpid(), signal.SIGKILL)

    Progress.raise_if_cancelled = run_hook
