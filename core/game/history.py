"""A game in progress: its moves, with undo and redo."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from itertools import chain, takewhile
from typing import NamedTuple, Self

from core.cards import Card
from core.dealing import Deal
from core.errors import IllegalMoveError
from core.game.abandoned import AbandonedLines, Branch
from core.game.auto_play import automatic_moves, finishing_moves
from core.game.dead_end import has_useful_move
from core.rules import Area, Move, Position, Rules, Transfer, View, referee_for


class Turn(NamedTuple):
    """One step of the history: the player's move with the moves that it stands for or sets off."""

    moves: tuple[Move, ...]
    position: Position

    @property
    def gesture(self) -> tuple[Move, ...]:
        """What the player did: the first move or, for a run, its single moves. The cards that followed are left out."""
        return (*self.moves[:1], *takewhile(stays_in_play, self.moves[1:]))


def stays_in_play(move: Move) -> bool:
    return isinstance(move, Transfer) and move.target.area in (Area.TABLEAU, Area.CELL)


class Game:
    """A start, the turns played from it, and a cursor into them. Turns past the cursor can be redone."""

    # Whether `turns` may be filled with new objects though no move was taken back.
    remakes_turns = False

    def __init__(self, rules: Rules, start: Position, deal: Deal | None = None) -> None:
        self.rules = rules
        self.referee = referee_for(rules)
        self.start = start
        # None for a position that was typed in or shuffled from a gathered deck.
        self.deal = deal
        self.turns: list[Turn] = []
        self.cursor = 0
        # The lines that other moves have replaced. What they showed is still known.
        self._abandoned = AbandonedLines()

    @classmethod
    def dealt(cls, rules: Rules, deal: Deal) -> "Game":
        return cls(rules, referee_for(rules).deal(deal), deal)

    def position_at(self, cursor: int) -> Position:
        return self.turns[cursor - 1].position if cursor else self.start

    @property
    def position(self) -> Position:
        return self.position_at(self.cursor)

    @property
    def has_blanks(self) -> bool:
        """Whether some card has yet to be named, so that the positions hold stand-ins, which prove nothing."""
        return False

    @property
    def is_asking(self) -> bool:
        """Whether a card has turned up that must be named before anything else is done."""
        return False

    def told_view(self) -> View | None:
        """What the player knows, in a game where they name the cards themselves. `observe` asks this first."""
        return None

    def shown_at(self, cursor: int) -> Position:
        """The position to draw or write out. It has UNSEEN in the place of each stand-in."""
        return self.position_at(cursor)

    @property
    def shown(self) -> Position:
        return self.shown_at(self.cursor)

    @property
    def typed_start(self) -> Position:
        """The start as it was given, before any card was named."""
        return self.start

    def known_start(self, cursor: int | None = None) -> Position:
        """The start, with UNSEEN for each card that had not been named by that turn, or by the last."""
        return self.start

    def afresh(self) -> "Game":
        """The same deal, with no move made."""
        return Game(self.rules, self.start, self.deal)

    def copy(self) -> Self:
        """The same game, to be moved through or played on apart from this one."""
        twin = copy(self)
        twin.turns, twin._abandoned = list(self.turns), self._abandoned.copy()
        return twin

    def has_useful_move(self) -> bool:
        return has_useful_move(self.referee, self.position)

    def finishing_moves(self) -> tuple[Move, ...]:
        return finishing_moves(self.referee, self.position)

    @property
    def is_won(self) -> bool:
        return self.referee.is_won(self.position)

    @property
    def move_count(self) -> int:
        """The literal moves up to the cursor."""
        return self.moves_before(self.cursor)

    def moves_before(self, cursor: int) -> int:
        return sum(len(turn.moves) for turn in self.turns[:cursor])

    def lines_played(self) -> Iterator[list[Move]]:
        """Each line of moves that has been played from the start. The last leads to the present position."""
        line = [turn.moves for turn in self.turns]
        yield list(chain(*line))
        for shared, turns in reversed(self.abandoned):
            line[shared:] = turns
            yield list(chain(*line))
        yield [move for turn in self.turns[: self.cursor] for move in turn.moves]

    @property
    def abandoned(self) -> Sequence[Branch]:
        """The ends of the lines that other moves have replaced, oldest first. See `AbandonedLines`."""
        return self._abandoned.branches

    def restore_abandoned(self, branches: Sequence[Branch]) -> None:
        """Call once the turns of a saved game are played. A damaged branch is dropped, with those that hang on it."""
        sound: list[Branch] = []
        positions = [self.start, *(turn.position for turn in self.turns)]
        with suppress(IllegalMoveError):
            for branch in reversed(branches):
                if not 0 <= branch.shared < len(positions):
                    break
                del positions[branch.shared + 1 :]
                for moves in branch.turns:
                    positions.append(self._after_abandoned_turn(positions[-1], moves))
                sound.append(branch)
        self._abandoned.restore(self.turns, sound[::-1])

    def _after_abandoned_turn(self, position: Position, moves: Iterable[Move]) -> Position:
        return self.referee.replay(position, moves)

    def play(self, moves: Iterable[Move], auto_play: bool = False, auto_discard: bool = False) -> Turn:
        """Play the player's moves and the automatic ones that they set off, all as one turn.

        `auto_play` sends safe cards home; `auto_discard` makes the discards of a row game that has no choices.
        """
        played = tuple(moves)
        turn = self.play_turn(played)
        if not (auto_play if self.rules.has_choices else auto_discard):
            return turn
        automatic = automatic_moves(self.referee, turn.position, self._taken_back())
        self.turns[-1] = Turn(played + automatic, self.referee.replay(turn.position, automatic))
        return self.turns[-1]

    def _taken_back(self) -> set[Card]:
        """The cards that the player has brought down from a foundation, up to the cursor."""
        cards = set()
        for cursor, turn in enumerate(self.turns[: self.cursor]):
            for number, move in enumerate(turn.moves):
                if isinstance(move, Transfer) and move.source.area is Area.FOUNDATION:
                    before = self.referee.replay(self.position_at(cursor), turn.moves[:number])
                    cards.add(before.pile(move.source)[-1])
        return cards

    def play_turn(self, moves: Iterable[Move]) -> Turn:
        """Play literal moves as one turn. If one is illegal, nothing changes."""
        played = tuple(moves)
        position = self.position
        for move in played:
            position = self.referee.apply(position, move)
        turn = Turn(played, position)
        self._abandoned.add(self.turns, self.cursor)
        self.turns[self.cursor :] = [turn]
        self.cursor += 1
        return turn

    def go_to(self, cursor: int) -> bool:
        """Move the cursor, and say whether it moved."""
        if cursor == self.cursor or not 0 <= cursor <= len(self.turns):
            return False
        self.cursor = cursor
        return True

    def undo(self) -> bool:
        return self.go_to(self.cursor - 1)

    def redo(self) -> bool:
        return self.go_to(self.cursor + 1)

    def restart(self) -> bool:
        return self.go_to(0)
