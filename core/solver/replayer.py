"""Replays a line at compiled speed, in the generic space with no shortcut, which perft holds to the referee."""

from core.rules import ANY_FOUNDATION, WASTE, Draw, Move, Position, Rules, Transfer
from core.solver.engine.space import EXACT
from core.solver.spaces.piles import packing, tables
from core.solver.spaces.piles.space import PileSpace
from core.solver.spaces.piles.strategy import GENERIC
from core.solver.spaces.registry import plain_strategy_for

ANY_HOME = -1


class Replayer:
    def __init__(self, rules: Rules) -> None:
        self.space = PileSpace(rules, 0)
        self.numbers = {place: pile for pile, place in enumerate(tables.tables_of(rules).places)}
        self.numbers |= {WASTE: packing.FROM_WASTE, ANY_FOUNDATION: ANY_HOME}

    def wins(self, position: Position, moves: list[Move]) -> bool:
        """Each move must be one that the space lists. False may also mean a move in a form that it does not list."""
        space = self.space
        space.load(position, EXACT)
        for move in moves:
            if isinstance(move, Draw):
                listed = self.listed(packing.DRAWN, 0, 0)
            elif isinstance(move, Transfer) and move.source in self.numbers and move.target in self.numbers:
                listed = self.listed(self.numbers[move.source], self.numbers[move.target], move.count)
            else:
                return False
            if listed < 0:
                return False
            space.make(listed)
        return space.won()

    def listed(self, source: int, target: int, count: int) -> int:
        space = self.space
        for index in range(space.generate()):
            move = space.moves[index]
            if move >= packing.SET or packing.source_of(move) != source:
                continue
            landing = packing.target_of(move)
            lands = space.reserves_end <= landing < space.homes_end if target == ANY_HOME else landing == target
            if lands and count == (1 if source == packing.FROM_WASTE else packing.detail_of(move)):
                return move
        return -1


def replayer_for(rules: Rules) -> Replayer | None:
    """None for a game that the generic space does not play alone, or in which cards are discarded."""
    plays = plain_strategy_for(rules) is GENERIC and not len(tables.tables_of(rules).sets)
    return Replayer(rules) if plays else None
