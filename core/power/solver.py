"""Creation and cancellable execution of the HiGHS solver."""

from typing import Any

from ..dependencies import require_module
from ..errors import Cancelled
from ..i18n import tr
from ..progress import Progress

_OPTIONS: dict[str, object] = {
    "output_flag": False,
    "simplex_dual_edge_weight_strategy": 1,  # Devex: steepest-edge weights cost more than a few pivots
}


def import_highspy(purpose: str = "") -> Any:
    """Return the ``highspy`` module. If it is not installed, the error names ``purpose``."""
    return require_module("highspy", purpose or tr("Dispatch"))


def create_solver(**options: object) -> Any:
    """Return a ``highspy.Highs`` instance with the default options, overridden by ``options``."""
    solver = import_highspy().Highs()
    for option, value in (_OPTIONS | options).items():
        solver.setOptionValue(option, value)
    return solver


def run_cancellably(solver: Any, progress: Progress) -> None:
    """Run ``solver`` in a background thread, and raise ``Cancelled`` as soon as ``progress`` is canceled.

    HiGHS does not poll for interrupts during a warm start or at the root node of a search.
    """
    solver.setOptionValue("threads", 1)  # on Windows, a thread that exits while HiGHS has workers can deadlock
    try:
        progress.run_cancellable(solver.run)
    except Cancelled:
        solver.cancelSolve()  # the background thread stops at its next interrupt check
        raise
    solver.setOptionValue("threads", 0)  # automatic: the calling thread may already have a HiGHS worker pool
