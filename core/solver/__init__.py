"""Decides whether a position can be won. docs/solver.md explains how."""

from importlib import import_module
from typing import TYPE_CHECKING

from core.solver.engine import table
from core.solver.result import Budget, Effort, Result, Verdict
from core.solver.shortcuts import ALL_SHORTCUTS, Shortcut

if TYPE_CHECKING:
    from core.solver.solver import Solver, first_descent, rated_moves, solve

COMPILED = not table.__file__.endswith(".py")

__all__ = [
    "ALL_SHORTCUTS",
    "COMPILED",
    "Budget",
    "Effort",
    "Result",
    "Shortcut",
    "Solver",
    "Verdict",
    "first_descent",
    "rated_moves",
    "solve",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """The search spaces load on first use: the table and the store need only the verdicts."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("core.solver.solver"), name)
