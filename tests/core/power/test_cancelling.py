from itertools import count
from threading import Event
from unittest import mock

import numpy as np
import pytest

from wildfire_grid_risk.core.errors import Cancelled
from wildfire_grid_risk.core.power.dispatch import economic_dispatch, program
from wildfire_grid_risk.core.power.operational_risk import archive, mlp
from wildfire_grid_risk.core.power.solver import run_cancellably
from wildfire_grid_risk.core.progress import Progress
from wildfire_grid_risk.tests.core.power.cases import create_load_scenarios, create_two_bus_problem


def create_cancelling_progress(poll_count):
    counter = count()
    return Progress(is_cancelled=lambda: next(counter) >= poll_count)


def test_cancellation_does_not_wait_for_an_uninterruptible_solver():
    release = Event()
    finished = Event()
    solver = mock.Mock(run=lambda: (release.wait(30), finished.set()))
    with pytest.raises(Cancelled):
        run_cancellably(solver, create_cancelling_progress(1))
    assert solver.cancelSolve.called and not finished.is_set()
    release.set()


def test_a_warm_dispatch_continues_in_a_background_thread(monkeypatch):
    problem = create_two_bus_problem({"rate_mw": [40, 40]})
    dispatcher = economic_dispatch.Dispatcher(problem)
    available = problem.network.generators.available_mw
    assert dispatcher.solve_step(np.array([0, 50.0]), available).output_mw == pytest.approx([50, 0])
    monkeypatch.setattr(program, "_MIN_CANCELLABLE_COEFFICIENTS", 0)
    assert dispatcher.solve_step(np.array([0, 100.0]), available).output_mw == pytest.approx([80, 20])


def test_mlp_training_can_be_cancelled_between_updates():
    with pytest.raises(Cancelled):
        mlp.train_weights(*np.ones((3, 5, 1)), 1, create_cancelling_progress(10))


def test_saving_can_be_cancelled(tmp_path):
    with pytest.raises(Cancelled):
        archive.save_archive(
            tmp_path / "scenarios.npz",
            create_load_scenarios(create_two_bus_problem().network, 5),
            create_cancelling_progress(3),
        )
