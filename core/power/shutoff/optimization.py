"""Optimal power shutoff (Rhodes, Ntaimo and Roald, arXiv 2004.07156), solved as a mixed-integer program."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...arrays import BoolArray, FloatArray
from ...errors import InputError
from ...i18n import tr
from ...progress import SILENT, Progress
from ..network.model import Network
from ..network.schema import BASE_MVA
from ..network.topology import find_islands
from ..solver import create_solver, run_cancellably
from .program import ComponentRisks, ShutoffProgram

_OPTIMALITY_GAP = 1e-4  # as a fraction of the objective's range; also the weight of the secondary objective
_CLOSED_BRANCH_PENALTY = 1e-4  # relative to the largest objective coefficient
_SOLUTION_STATUS_FEASIBLE = 2  # HiGHS's kSolutionStatusFeasible
_GREEDY_TIME_FRACTION = 0.7


@dataclass(frozen=True)
class ShutoffPlan:
    """A solution of the shutoff program."""

    is_closed: BoolArray  # per branch
    is_energized: BoolArray  # per branch: closed, and connected to a source
    served_mw: FloatArray  # per bus
    risk: float  # the remaining total
    gap: float  # the optimality gap, as a fraction of the objective's range
    solution: FloatArray  # the value of each column
    basis: Any  # the HiGHS basis, for warm starts


@dataclass(frozen=True)
class _Objective:
    """The cost per column to minimize, subject to a minimum served load."""

    cost: FloatArray
    min_load_pu: float
    progress: Progress


class ShutoffOptimizer:
    """Finds shutoff plans for ``network`` with the component ``risks``.

    In every method, ``time_limit_s`` bounds the search, which starts from the best of ``initial_plans``.

    :param switchable: the branches that can be opened.
    :param is_published: use the paper's scales (load per unit, risk as given), and open every branch that serves no
        load. Otherwise, load and risk are fractions of their totals.
    :param has_sections: count the risk of a branch that is not ``switchable`` only while it is connected to a source.
    """

    def __init__(
        self,
        network: Network,
        risks: ComponentRisks,
        switchable: BoolArray,
        is_published: bool = False,
        has_sections: bool = False,
    ) -> None:
        self._network = network
        self._fixed_risk = risks.fixed
        self._is_published = is_published
        self.switchable = switchable & network.branches.in_service
        self.load_mw = network.buses.compute_demand_mw().clip(0)
        self._passive = network.branches.in_service & ~switchable & has_sections
        program = ShutoffProgram(network, risks, self.switchable, self._passive)
        self._program = program
        self._load_fraction = program.load_pu / (program.load_pu.sum() or 1)
        self._risk_fraction = program.risk / (program.risk.sum() or 1)

    def compute_percentages(self, plan: ShutoffPlan) -> tuple[float, float]:
        """Return the percentage of the load that ``plan`` serves, and the percentage of the risk that remains."""
        total_risk = self._program.risk.sum() + self._fixed_risk
        return 100 * plan.served_mw.sum() / self.load_mw.sum(), 100 * plan.risk / total_risk

    def optimize_tradeoff(
        self, alpha: float, time_limit_s: float, initial_plans: Sequence[ShutoffPlan], progress: Progress = SILENT
    ) -> ShutoffPlan:
        """Return the plan that maximizes (1 - ``alpha``) * load - ``alpha`` * risk.

        ``alpha`` is clipped to the inside of [0, 1], so that the other term breaks ties at either end.
        """
        program = self._program
        alpha = min(max(alpha, _OPTIMALITY_GAP), 1 - _OPTIMALITY_GAP)
        load = program.load_pu if self._is_published else self._load_fraction
        risk = program.risk if self._is_published else self._risk_fraction
        objective = self._create_objective(alpha * risk - (1 - alpha) * load, 0, progress)
        return self._search_plan(objective, time_limit_s, initial_plans)

    def minimize_risk(
        self, load_mw: float, time_limit_s: float, initial_plans: Sequence[ShutoffPlan], progress: Progress = SILENT
    ) -> ShutoffPlan:
        """Return the plan of minimum risk that serves at least ``load_mw``. Ties go to the higher served load."""
        cost = self._risk_fraction - _OPTIMALITY_GAP * self._load_fraction
        objective = self._create_objective(cost, load_mw / BASE_MVA - 1e-8, progress)
        feasible_plans = [plan for plan in initial_plans if plan.served_mw.sum() >= load_mw - 1e-5]
        return self._search_plan(objective, time_limit_s, feasible_plans)

    def maximize_load(self, opened: BoolArray, time_limit_s: float, progress: Progress = SILENT) -> ShutoffPlan:
        """Return the plan of maximum served load in which exactly the switchable branches in ``opened`` are open."""
        objective = self._create_objective(_OPTIMALITY_GAP * self._risk_fraction - self._load_fraction, 0, progress)
        return self._solve_program(objective, time_limit_s, None, opened)

    def _create_objective(self, cost: FloatArray, min_load_pu: float, progress: Progress) -> _Objective:
        cost = cost / np.abs(cost).max()
        if self._is_published:
            cost[self._program.columns["closed"]] += _CLOSED_BRANCH_PENALTY
        return _Objective(cost, min_load_pu, progress)

    def _search_plan(
        self, objective: _Objective, time_limit_s: float, initial_plans: Sequence[ShutoffPlan]
    ) -> ShutoffPlan:
        start_time_s = time.monotonic()
        solution = None
        if initial_plans:
            initial_plan = min(initial_plans, key=lambda plan: objective.cost @ plan.solution)
            solution = self._open_branches_greedily(objective, _GREEDY_TIME_FRACTION * time_limit_s, initial_plan)
        remaining_s = time_limit_s - (time.monotonic() - start_time_s)
        return self._solve_program(objective, max(remaining_s, 0.1), solution)

    def _open_branches_greedily(
        self, objective: _Objective, time_limit_s: float, initial_plan: ShutoffPlan
    ) -> FloatArray:
        """Return a solution improved by opening one branch at a time, in order of descending risk.

        Each trial is a warm-started LP with all other switches fixed. On a large network, branch and bound alone finds
        few improvements within the time limit.
        """
        program = self._program
        solution = initial_plan.solution
        lower = np.where(program.is_binary, solution.round(), program.lower)
        upper = np.where(program.is_binary, solution.round(), program.upper)
        # Trials maximize the served load with no lower bound, since an infeasible trial would lose the warm start.
        max_load_objective = self._create_objective(-self._load_fraction, 0, objective.progress)
        solver = self._build_solver(max_load_objective, time_limit_s, lower, upper)
        if initial_plan.basis.valid:
            solver.setBasis(initial_plan.basis)
        run_cancellably(solver, objective.progress)
        # The dual simplex stops as soon as its bound proves that a trial serves less than the minimum load.
        margin = _OPTIMALITY_GAP + max_load_objective.cost[program.columns["closed"]].sum()
        solver.setOptionValue("objective_bound", margin - objective.min_load_pu / program.load_pu.max())
        candidates = np.flatnonzero(self.switchable & initial_plan.is_closed)
        for branch in candidates[np.argsort(-program.risk[candidates], kind="stable")].tolist():
            solver.changeColBounds(branch, 0, 0)
            run_cancellably(solver, objective.progress)
            if solver.getModelStatus().name == "kTimeLimit":
                break
            trial = np.array(solver.getSolution().col_value)
            is_acceptable = (
                solver.getModelStatus().name == "kOptimal" and program.load_pu @ trial >= objective.min_load_pu
            )
            if is_acceptable and objective.cost @ trial < objective.cost @ solution:
                solution = trial
            else:
                solver.changeColBounds(branch, 1, 1)
        return solution

    def _solve_program(
        self, objective: _Objective, time_limit_s: float, solution: FloatArray | None, opened: BoolArray | None = None
    ) -> ShutoffPlan:
        """Return the best plan that HiGHS finds from the incumbent ``solution``. ``opened`` fixes the switch states."""
        program = self._program
        cost = objective.cost
        objective_range = np.abs(cost).sum()
        lower = program.lower.copy()
        upper = program.upper.copy()
        branch_columns = program.columns["closed"]
        if opened is not None:
            upper[branch_columns] *= ~(opened & self.switchable)
            lower[branch_columns] = upper[branch_columns]
        solver = self._build_solver(objective, time_limit_s, lower, upper)
        solver.setOptionValue("mip_rel_gap", 0.0)
        if not (program.is_binary & (lower < upper)).any():
            solver.setOptionValue("solver", "ipm")  # faster than a cold simplex start on a large network
        solver.setOptionValue("mip_abs_gap", 1e-6 if self._is_published else _OPTIMALITY_GAP * objective_range)
        if solution is not None:
            solver.setSolution(len(cost), np.arange(len(cost), dtype=np.int32), solution)
        run_cancellably(solver, objective.progress)
        info = solver.getInfo()
        is_optimal = solver.getModelStatus().name == "kOptimal"
        # After unscaling, an optimum can violate a row by a few watts, and HiGHS then flags it as infeasible.
        is_feasible = is_optimal or info.primal_solution_status == _SOLUTION_STATUS_FEASIBLE
        if is_feasible and (solution is None or info.objective_function_value < cost @ solution):
            solution = np.array(solver.getSolution().col_value)
        if solution is None:
            raise InputError(
                tr(
                    "No shutoff plan was found in {seconds:g} s. Raise TIME_LIMIT_S, or check the limits.",
                    seconds=time_limit_s,
                )
            )
        lower_bound = max(info.mip_dual_bound, np.minimum(cost * lower.clip(0, 1), cost * upper.clip(0, 1)).sum())
        gap = 0.0 if is_optimal else (cost @ solution - lower_bound) / objective_range
        return self._build_plan(solution, gap, solver.getBasis())

    def _build_solver(self, objective: _Objective, time_limit_s: float, lower: FloatArray, upper: FloatArray) -> Any:
        program = self._program
        matrix = self._program.matrix
        column_count = len(lower)
        solver = create_solver(time_limit=time_limit_s)
        all_columns = np.arange(column_count, dtype=np.int32)
        solver.HandleUserInterrupt = True
        solver.addVars(column_count, lower, upper)
        solver.changeColsCost(column_count, all_columns, objective.cost)
        is_integer = program.is_binary & (lower < upper)
        solver.changeColsIntegrality(column_count, all_columns, is_integer.astype(np.uint8))
        row_lower = np.append(program.row_lower[:-1], objective.min_load_pu)
        solver.addRows(
            len(row_lower), row_lower, program.row_upper, matrix.nnz, matrix.indptr, matrix.indices, matrix.data
        )
        return solver

    def _build_plan(self, solution: FloatArray, gap: float, basis: Any) -> ShutoffPlan:
        network = self._network
        columns = self._program.columns
        generators = self._network.generators
        state = np.where(self._program.is_binary, solution.round(), solution)
        energized = state[columns["closed"]] > 0.5
        closed = energized | self._passive
        if not self._is_published:
            island = find_islands(network, closed)
            source_buses = np.append(generators.bus[generators.can_supply], np.flatnonzero(network.buses.load_mw < 0))
            is_energized = np.isin(island, island[source_buses])
            energized = closed & is_energized[network.branches.from_bus]
            state[columns["closed"]] = energized
            if self._passive.any():  # a switch between two de-energized sections needs no operation
                closed |= (
                    self.switchable & ~is_energized[network.branches.from_bus] & ~is_energized[network.branches.to_bus]
                )
        served_mw = state[columns["served"]].clip(0, 1) * self.load_mw
        risk = float(self._program.risk @ state) + self._fixed_risk
        return ShutoffPlan(closed, energized, served_mw, risk, gap, solution, basis)
