"""Games with no choices: Bozo, One-Handed and Clock."""

from core.rules import Move, Position, Rules, referee_for
from core.rules.model.words import Effect, Family, TopUp
from core.solver.engine.arrangement import Arrangement
from core.solver.engine.space import Space
from core.solver.shortcuts import Shortcut


class ForcedSpace(Space):
    """Loading plays the game out. What is left to search is one line, and the only move is a step along it."""

    def __init__(self, rules: Rules, shortcuts: Shortcut) -> None:
        super().__init__(rules, shortcuts, 1)
        self.step = self.steps = 0
        self.ends_well = False

    def lay_out(self, cards: Arrangement, style: int) -> None:
        self.style, position = style, cards.position()
        self.step = self.steps = 0
        self.ends_well = self.play_clock(position) if self.rules.family is Family.CLOCK else self.play_row(position)

    def play_clock(self, position: Position) -> bool:
        piles = position.tableau
        heights, turned = [0] * 13, [0] * 13
        for card in position.discard:
            turned[card % 13] += 1
        slot = self.rules.ranks - 1
        cards = 0
        for pile in range(len(piles) - 1, -1, -1):
            heights[pile] = len(piles[pile])
            cards += heights[pile]
            if heights[pile] + turned[pile] > 4:
                slot = pile
        while heights[slot]:
            heights[slot] -= 1
            card = piles[slot][heights[slot]]
            slot = card % 13
            self.steps += 1
        return self.steps == cards

    def play_row(self, position: Position) -> bool:
        rules = self.rules
        row = [pile[0] for pile in position.tableau]
        stock, distance, compared = position.stock, rules.distances[0], position.compared
        nothing, between, tops_up = Effect.NOTHING, Effect.BETWEEN, rules.top_up is TopUp.ALWAYS
        drawn = 0
        while True:
            size = len(row)
            effect = nothing
            if size > distance and not compared:
                first, last = row[size - 1 - distance], row[size - 1]
                if first % 13 == last % 13:
                    effect = rules.rank_match
                elif first // 13 == last // 13:
                    effect = rules.suit_match
            if effect is not nothing:
                spared = 1 if effect is between else 0
                del row[size - 1 - distance + spared : size - spared]
                compared = not rules.recheck
            elif drawn < len(stock):
                count = max(rules.draw, distance + 1 - size) if tops_up or not row else rules.draw
                row += stock[drawn : drawn + count]
                drawn += count
                compared = False
            else:
                return not row
            self.steps += 1

    def safe_move(self) -> int:
        return 0 if self.step < self.steps else -1

    def make(self, move: int) -> int:
        self.step += 1
        return 0

    def undo(self, move: int, record: int) -> None:
        self.step -= 1

    def won(self) -> bool:
        return self.ends_well and self.step == self.steps

    def literal_moves(self, position: Position, line: list[int]) -> list[Move]:
        referee = referee_for(self.rules)
        moves = []
        for _ in line:
            (move,) = referee.legal_moves(position)
            moves.append(move)
            position = referee.perform(position, move)
        return moves
