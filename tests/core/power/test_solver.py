from concurrent.futures import ThreadPoolExecutor

from wildfire_grid_risk.core.power.solver import create_solver, run_cancellably
from wildfire_grid_risk.core.progress import SILENT


def create_one_variable_lp(**options):
    solver = create_solver(**options)
    solver.addCol(1, 2, 5, 0, [], [])
    return solver


def test_a_solver_runs_in_either_thread_after_a_multithreaded_solve():
    """HiGHS fixes its worker count at a thread's first solve, and then rejects any other count."""

    def run_in_both_threads():
        create_one_variable_lp(threads=4).run()
        solver = create_one_variable_lp()
        run_cancellably(solver, SILENT)
        return solver.getModelStatus().name, solver.run().name, solver.getObjectiveValue()

    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(run_in_both_threads).result() == ("kOptimal", "kOk", 2)
