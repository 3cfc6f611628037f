"""The lines of play that other moves have replaced, after an undo or a restart."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from operator import eq
from typing import NamedTuple, Protocol

from core.rules import Move


class Branch(NamedTuple):
    """The end of a line, from where it parts from the line that came after it."""

    # How many turns the two lines have in common.
    shared: int
    turns: tuple[tuple[Move, ...], ...]


def shared_length(line: Iterable[object], other: Iterable[object]) -> int:
    """How many turns two lines have in common before they part."""
    return sum(takewhile(bool, map(eq, line, other)))


class _Turn(Protocol):
    @property
    def moves(self) -> tuple[Move, ...]: ...


class AbandonedLines:
    """To get the lines back, start from the present one and apply the branches from the newest to the oldest.

    If the present line is A B E and the branches are (1, [D]) and (2, [C]), the lines before it were A B C and A D.
    """

    def __init__(self) -> None:
        # Oldest first. This only ever grows at its end, so a save has only the new ones to encode.
        self.branches: list[Branch] = []
        # A number for each opening of an abandoned line, by the number of the opening one turn shorter, and that turn.
        self._openings: dict[tuple[int, tuple[Move, ...]], int] = {}
        # The numbers of the present line's openings, by their length, as far as they have been looked up.
        self._present = [0]

    def copy(self) -> "AbandonedLines":
        twin = AbandonedLines()
        twin.branches, twin._openings, twin._present = list(self.branches), dict(self._openings), list(self._present)
        return twin

    def add(self, line: Sequence[_Turn], shared: int) -> None:
        """Call before all but the first `shared` turns of the present line are replaced."""
        if shared >= len(line):
            return
        known = len(self._openings)
        self._look_up(self._present, [turn.moves for turn in line[len(self._present) - 1 :]])
        del self._present[shared + 1 :]
        # Of a line that was abandoned before, only the turns that lead to the previous branch are needed.
        end = len(line) if len(self._openings) > known else self.branches[-1].shared
        if shared < end:
            self.branches.append(Branch(shared, tuple(turn.moves for turn in line[shared:end])))

    def restore(self, line: Sequence[_Turn], branches: Sequence[Branch]) -> None:
        """Take up the branches of a saved game, oldest first, whose present line is this."""
        self.branches, self._openings, self._present = list(branches), {}, [0]
        numbers = [0]
        for shared, turns in reversed(branches):
            del numbers[shared + 1 :]
            self._look_up(numbers, [*(turn.moves for turn in line[len(numbers) - 1 : shared]), *turns])

    def _look_up(self, numbers: list[int], turns: Sequence[tuple[Move, ...]]) -> None:
        for moves in turns:
            numbers.append(self._openings.setdefault((numbers[-1], moves), len(self._openings) + 1))
