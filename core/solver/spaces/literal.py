"""The space of last resort: it asks the referee and takes no shortcut, so it is slow and can play anything.

It also plays the games without choices, such as Bozo and Clock, which have only one line to follow.
"""

from core.rules import Move, Position, Referee, Rules, referee_for
from core.solver.engine.arrangement import Arrangement
from core.solver.engine.memory import OutOfRoomError
from core.solver.engine.space import Space

MOST_MOVES = 8192


class LiteralSpace(Space):
    """Each position that is met gets a number, which is its key, and also the move that leads to it."""

    def __init__(self, rules: Rules, shortcuts: int) -> None:
        super().__init__(rules, shortcuts, MOST_MOVES)
        self.referee = referee_for(rules)
        self.snapshot_size, self.slowness = 4, 100
        self.release()

    def release(self) -> None:
        Space.release(self)
        self.numbers: dict[Position, int] = {}
        # For each number: its position, and the `guess_distance` of that.
        self.positions: list[Position] = []
        self.distances: list[int] = []

    def lay_out(self, cards: Arrangement, style: int) -> None:
        self.style, self.account = style, None
        self.present = self.number_of(cards.position())
        self.hides_stock = cards.hides_stock

    def number_of(self, position: Position) -> int:
        if position not in self.numbers:
            if self.account is not None:
                # No less than Python takes for the parts that a move does not share with the last position.
                self.account.take(500 + 8 * len(self.rules.deck) + 64 * len(position.tableau))
            self.distances.append(guess_distance(self.referee, position))
            self.positions.append(position)
            self.numbers[position] = len(self.positions) - 1
        return self.numbers[position]

    def generate(self) -> int:
        position = self.positions[self.present]
        moves = self.referee.legal_moves(position)
        if len(moves) > MOST_MOVES:
            raise OutOfRoomError
        self.listed = 0
        for move in moves:
            number = self.number_of(self.referee.perform(position, move))
            self.list_move(number, -self.distances[number])
        return self.listed

    def make(self, move: int) -> int:
        record, self.present = self.present, move
        return record

    def undo(self, move: int, record: int) -> None:
        self.present = record

    def key(self) -> int:
        return self.present

    def won(self) -> bool:
        return self.score() == 0

    def score(self) -> int:
        return self.distances[self.present]

    def concealed(self) -> int:
        position = self.positions[self.present]
        return sum(position.face_down) + sum(map(len, position.reserves)) + self.hides_stock * len(position.stock)

    def save(self, at: int) -> None:
        for byte in range(4):
            self.snapshots[at + byte] = self.present >> 8 * byte & 255

    def restore(self, at: int) -> None:
        self.present = 0
        for byte in range(4):
            self.present |= self.snapshots[at + byte] << 8 * byte

    def literal_moves(self, position: Position, line: list[int]) -> list[Move]:
        moves = []
        for number in line:
            for move in self.referee.legal_moves(position):
                if self.referee.perform(position, move) == self.positions[number]:
                    moves.append(move)
                    break
            position = self.positions[number]
        return moves


def guess_distance(referee: Referee, position: Position) -> int:
    """How far from a win a position looks, judged with no knowledge of its game. Only a win is at 0."""
    if referee.is_won(position):
        return 0
    names, blocking = referee.piles.names[position.base], 0
    for pile in position.tableau:
        lowest = 13
        for card in pile:
            blocking += names[card] % 13 > lowest
            lowest = min(lowest, names[card] % 13)
    waiting = len(position.stock) + len(position.waste) + sum(map(len, position.cells + position.reserves))
    return 1 + 8 * max(referee.cards_left(position), 0) + 6 * (blocking + sum(position.face_down)) + 4 * waiting
