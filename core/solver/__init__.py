"""Decides whether a position can be won."""

from core.rules import Position, Rules
from core.solver.engine import table
from core.solver.result import Budget, Result, Verdict
from core.solver.shortcuts import ALL_SHORTCUTS, Shortcut

__all__ = ["ALL_SHORTCUTS", "COMPILED", "Budget", "Result", "Shortcut", "Verdict", "solve"]

COMPILED = not table.__file__.endswith(".py")


def solve(
    rules: Rules, position: Position, budget: Budget, shorten: bool = True, shortcuts: Shortcut = ALL_SHORTCUTS
) -> Result:
    """Decide a valid position within a budget."""
    # Imported late, because the table and the store need only the verdicts and should not wait for the spaces to load.
    from core.solver.solver import Solver

    solver = Solver(rules, position, budget.memory_mb, shortcuts)
    solver.run(budget.seconds, budget.nodes)
    return solver.result(shorten)
