"""A game in progress: its moves with undo and redo, and the lines of play that other moves have replaced."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from functools import reduce
from itertools import accumulate, takewhile
from operator import eq
from typing import NamedTuple, Self

from core.cards import Card
from core.dealing import Deal
from core.errors import IllegalMoveError
from core.game.auto_play import automatic_moves, finishing_moves
from core.game.dead_end import has_useful_move
from core.rules import Area, Move, Position, Rules, Transfer, View, referee_for


class Turn(NamedTuple):
    """One step of the history: the player's move with the moves that it stands for or sets off."""

    moves: tuple[Move, ...]
    position: Position

    @property
    def gesture(self) -> tuple[Move, ...]:
        """What the player did: the first move or, for a run, its single moves. Automatic moves are left out."""
        return (*self.moves[:1], *takewhile(stays_in_play, self.moves[1:]))


def stays_in_play(move: Move) -> bool:
    return isinstance(move, Transfer) and move.target.area in (Area.TABLEAU, Area.CELL)


def unchanged_turns(turns: Sequence[Turn], earlier: Sequence[Turn]) -> int:
    """How many of a game's first turns are still those of an earlier copy of the list. It compares by identity."""
    count = min(len(turns), len(earlier))
    while count and turns[count - 1] is not earlier[count - 1]:
        count -= 1
    return count


class Branch(NamedTuple):
    """The turns of an abandoned line that differ from those of the line that replaced it."""

    # How many turns the two lines have in common.
    shared: int
    turns: tuple[tuple[Move, ...], ...]


def shared_length(line: Iterable[object], other: Iterable[object]) -> int:
    """How many turns two lines have in common before they part."""
    return sum(takewhile(bool, map(eq, line, other)))


class PrefixTree(dict[tuple[int, Hashable], int]):
    """Numbers the distinct prefixes of lines of play, the empty one as 0. A key is a prefix's number and a turn."""

    def extend(self, line: list[int], turns: Iterable[Hashable]) -> None:
        """Add turns to a line, which is given as the numbers of its prefixes, from the empty one on."""
        for turn in turns:
            line.append(self.setdefault((line[-1], turn), len(self) + 1))


class AbandonedLines:
    """To get the lines back, start from the present one and apply the branches from the newest to the oldest.

    If the present line is A B E and the branches are (1, [D]) and (2, [C]), the lines before it were A B C and A D.
    """

    def __init__(self, line: Sequence[Turn] = (), branches: Sequence[Branch] = ()) -> None:
        """A saved game gives its present line and its branches."""
        # Oldest first. This only ever grows at its end, so a save has only the new ones to encode.
        self.branches = list(branches)
        # Holds only the abandoned lines, so that one that is abandoned again is not stored twice.
        self._prefixes = PrefixTree()
        # The numbers of the present line's prefixes, shortest first, as far as they have been looked up.
        self._present = [0]
        numbers = [0]
        for shared, turns in reversed(branches):
            del numbers[shared + 1 :]
            self._prefixes.extend(numbers, [*(turn.moves for turn in line[len(numbers) - 1 : shared]), *turns])

    def copy(self) -> "AbandonedLines":
        duplicate = AbandonedLines()
        duplicate.branches, duplicate._present = list(self.branches), list(self._present)
        duplicate._prefixes = PrefixTree(self._prefixes)
        return duplicate

    def add(self, line: Sequence[Turn], shared: int) -> None:
        """Call before all but the first `shared` turns of the present line are replaced."""
        if shared >= len(line):
            return
        known = len(self._prefixes)
        self._prefixes.extend(self._present, [turn.moves for turn in line[len(self._present) - 1 :]])
        del self._present[shared + 1 :]
        # Of a line that was abandoned before, only the turns that lead to the previous branch are needed.
        end = len(line) if len(self._prefixes) > known else self.branches[-1].shared
        if shared < end:
            self.branches.append(Branch(shared, tuple(turn.moves for turn in line[shared:end])))


class _Totals(NamedTuple):
    """Running totals of the turns up to some cursor."""

    moves: int = 0
    # The cards that the player has taken back from a foundation. Auto-play leaves them alone.
    taken_back: frozenset[Card] = frozenset()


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
        # One for each cursor, worked out on demand.
        self._totals = [_Totals()]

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

    @property
    def withdrawn_names(self) -> Mapping[int, Card]:
        """The names that were given and then taken back, by the number of the blank. They are offered again."""
        return {}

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

    def unplayed_copy(self) -> "Game":
        """The same deal, with no move made."""
        return Game(self.rules, self.start, self.deal)

    def copy(self) -> Self:
        """The same game, which can be undone or played on without affecting this one."""
        duplicate = copy(self)
        duplicate.turns, duplicate._totals = list(self.turns), list(self._totals)
        duplicate._abandoned = self._abandoned.copy()
        return duplicate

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
        return self._totals_at(min(cursor, len(self.turns))).moves

    def _totals_at(self, cursor: int) -> _Totals:
        for number in range(len(self._totals) - 1, cursor):
            self._totals.append(self._totals_after(number, self.turns[number].moves))
        return self._totals[cursor]

    def _totals_after(self, cursor: int, moves: tuple[Move, ...]) -> _Totals:
        count, taken_back = self._totals_at(cursor)
        for number, move in enumerate(moves):
            if isinstance(move, Transfer) and move.source.area is Area.FOUNDATION and stays_in_play(move):
                before = self.referee.replay(self.position_at(cursor), moves[:number])
                taken_back |= {before.pile(move.source)[-1]}
        return _Totals(count + len(moves), taken_back)

    def branches(self) -> Iterator[Branch]:
        """The present line with its turns to redo, then each earlier line from where it leaves the one before."""
        yield Branch(0, tuple(turn.moves for turn in self.turns))
        yield from reversed(self.abandoned)

    @property
    def abandoned(self) -> Sequence[Branch]:
        """The ends of the lines that other moves have replaced, oldest first. See `AbandonedLines`."""
        return self._abandoned.branches

    def restore_abandoned(self, branches: Sequence[Branch]) -> None:
        """Call once the turns of a saved game are played. A damaged branch is dropped, with all that are older."""
        self._abandoned = AbandonedLines(self.turns, self._playable_branches(branches))

    def _playable_branches(self, branches: Sequence[Branch]) -> Sequence[Branch]:
        positions, first = [self.start, *(turn.position for turn in self.turns)], len(branches)
        with suppress(IllegalMoveError):
            for shared, turns in reversed(branches):
                if shared >= len(positions):
                    break
                positions[shared:] = accumulate(turns, self.referee.replay, initial=positions[shared])
                first -= 1
        return branches[first:]

    def play(self, moves: Iterable[Move], auto_play: bool = False, auto_discard: bool = False) -> Turn:
        """Play the player's moves and the automatic ones that they set off, all as one turn.

        `auto_play` sends safe cards home; `auto_discard` makes the discards of a row game that has no choices.
        If a move is illegal, nothing changes.
        """
        played = tuple(moves)
        turn = Turn(played, reduce(self.referee.apply, played, self.position))
        if auto_play if self.rules.has_choices else auto_discard:
            automatic = automatic_moves(self.referee, turn.position, self._totals_after(self.cursor, played).taken_back)
            turn = Turn(played + automatic, self.referee.replay(turn.position, automatic))
        self._replace_turns(self.cursor, [turn])
        self.cursor += 1
        return turn

    def _replace_turns(self, first: int, turns: Sequence[Turn]) -> None:
        """Put these in the place of all the turns from `first` on. `self.turns` changes in no other way."""
        replaced = self.turns[first : first + len(turns)]
        repeated = shared_length((turn.moves for turn in turns), (turn.moves for turn in replaced))
        self._abandoned.add(self.turns, first + repeated)
        self.turns[first:] = turns
        del self._totals[first + 1 :]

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
