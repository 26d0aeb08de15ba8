"""The SCHEDULER parameter, which selects the executor of a long simulation: local threads or a Dask cluster."""

from collections.abc import Callable
from typing import Any

from ....core.errors import InputError
from ....core.i18n import tr
from ....core.parallel.dask_executor import connect_to_cluster, is_scheduler_address
from ....core.parallel.executor import LOCAL_EXECUTOR, Executor
from ..arguments import Arguments
from ..run_context import RunContext
from .strings import StringParameter


class _SchedulerAddressParameter(StringParameter):
    """A string that is empty or the address of a Dask scheduler."""

    def parse_value(self, arguments: Arguments) -> str:
        address = super().parse_value(arguments)
        if address and not is_scheduler_address(address):  # the error omits the value, which may hold a password
            raise InputError(
                tr(
                    "{label} ({name}) must be tcp://host:port or tls://host:port, or empty.",
                    label=self.label,
                    name=self.name,
                )
            )
        return address


SCHEDULER = _SchedulerAddressParameter(
    "SCHEDULER",
    tr("Dask scheduler"),
    tr(
        "Left empty, the work is done on this machine. With an address, tcp://host:port or tls://host:port, the "
        "inputs are sent to that cluster and simulated there. Use only a cluster that you trust."
    ),
    optional=True,
    advanced=True,
)


def inject_executor(compute: Callable[[Any, RunContext, Executor], None]) -> Callable[[Any, RunContext], None]:
    """Return the method ``compute`` with its last argument bound to the executor that SCHEDULER selects.

    A cluster is validated before any input is read.
    """

    def connect_and_compute(algorithm: Any, run: RunContext) -> None:
        if not run[SCHEDULER]:
            return compute(algorithm, run, LOCAL_EXECUTOR)
        with connect_to_cluster(run[SCHEDULER], run.progress) as executor:
            run.log.add_note(
                tr(
                    "The cluster has {workers} workers, {threads} threads.",
                    workers=len(executor.thread_counts),
                    threads=executor.total_thread_count,
                )
            )
            if executor.version_mismatches:
                run.log.add_warning(
                    tr(
                        "Workers have {other_versions}. Results may differ from this machine's.",
                        other_versions=", ".join(executor.version_mismatches),
                    )
                )
            return compute(algorithm, run, executor)

    return connect_and_compute
