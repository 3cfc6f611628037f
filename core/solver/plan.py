"""The steps of a plan. Each space has a plan, which is the searches to try in turn until one gives a verdict."""

from typing import NamedTuple, TypeAlias

from core.solver.engine.space import EXACT, Space


class Exhaust(NamedTuple):
    """Resume the one exhaustive depth-first search for this many nodes. The first such step sets its style."""

    nodes: int
    style: int = EXACT


class Dive(NamedTuple):
    """A fresh depth-first search, with up to `noise` added to each rating."""

    nodes: int
    style: int = EXACT
    noise: int = 0


class BestFirst(NamedTuple):
    """A fresh search that always extends the state with the lowest score, plus `move_cost` for each move to it."""

    nodes: int
    style: int = EXACT
    noise: int = 0
    move_cost: int = 0


class Beam(NamedTuple):
    """A fresh search that keeps the `width` best states after each move, until `patience` moves bring no better one."""

    width: int
    patience: int
    style: int = EXACT
    noise: int = 0
    nodes: int = 2**62
    # Each stage begins with this many times `width` states, because a deal from the stock ruins most of them.
    crowd: int = 1
    # A penalty that keeps the beam varied: it is added to a state's score for each kept state of the same `family`.
    sameness: int = 0


class Refute(NamedTuple):
    """A fresh depth-first search of an easier game. A loss there proves the real game lost. A win proves nothing."""

    nodes: int
    easier: Space
    style: int = EXACT


Step: TypeAlias = Refute | Exhaust | Dive | BestFirst | Beam
