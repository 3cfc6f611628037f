"""The lines of play that other moves have replaced, after an undo or a restart."""

from collections.abc import Hashable, Iterable, Sequence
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


class Openings:
    """A tree of lines of play. Each opening of a line has a number, and the empty one has 0."""

    def __init__(self) -> None:
        # By the number of the opening that is one turn shorter, and that turn.
        self._numbers: dict[tuple[int, Hashable], int] = {}

    def __len__(self) -> int:
        return len(self._numbers)

    def copy(self) -> "Openings":
        twin = Openings()
        twin._numbers = dict(self._numbers)
        return twin

    def extend(self, line: list[int], turns: Iterable[Hashable]) -> None:
        """Add turns to a line, which is given as the numbers of its openings, from the empty one on."""
        for turn in turns:
            line.append(self._numbers.setdefault((line[-1], turn), len(self._numbers) + 1))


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
        # Of the abandoned lines only, to tell when one is abandoned for a second time.
        self._openings = Openings()
        # The numbers of the present line's openings, by their length, as far as they have been looked up.
        self._present = [0]

    def copy(self) -> "AbandonedLines":
        twin = AbandonedLines()
        twin.branches, twin._openings, twin._present = list(self.branches), self._openings.copy(), list(self._present)
        return twin

    def add(self, line: Sequence[_Turn], shared: int) -> None:
        """Call before all but the first `shared` turns of the present line are replaced."""
        if shared >= len(line):
            return
        known = len(self._openings)
        self._openings.extend(self._present, [turn.moves for turn in line[len(self._present) - 1 :]])
        del self._present[shared + 1 :]
        # Of a line that was abandoned before, only the turns that lead to the previous branch are needed.
        end = len(line) if len(self._openings) > known else self.branches[-1].shared
        if shared < end:
            self.branches.append(Branch(shared, tuple(turn.moves for turn in line[shared:end])))

    def restore(self, line: Sequence[_Turn], branches: Sequence[Branch]) -> None:
        """Take up the branches of a saved game, oldest first, whose present line is this."""
        self.branches, self._openings, self._present = list(branches), Openings(), [0]
        numbers = [0]
        for shared, turns in reversed(branches):
            del numbers[shared + 1 :]
            self._openings.extend(numbers, [*(turn.moves for turn in line[len(numbers) - 1 : shared]), *turns])
