"""The lines of play that other moves have replaced, after an undo or a restart."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import takewhile
from operator import eq
from typing import NamedTuple, Protocol

from core.rules import Move


class Branch(NamedTuple):
    """The turns of an abandoned line that differ from those of the line that replaced it."""

    # How many turns the two lines have in common.
    shared: int
    turns: tuple[tuple[Move, ...], ...]


def shared_length(line: Iterable[object], other: Iterable[object]) -> int:
    """How many turns two lines have in common before they part."""
    return sum(takewhile(bool, map(eq, line, other)))


class Openings:
    """A prefix tree of lines of play. Each distinct prefix has a number, and the empty one has 0."""

    def __init__(self) -> None:
        # The key is the number of a prefix and one more turn.
        self._numbers: dict[tuple[int, Hashable], int] = {}

    def __len__(self) -> int:
        return len(self._numbers)

    def copy(self) -> "Openings":
        duplicate = Openings()
        duplicate._numbers = dict(self._numbers)
        return duplicate

    def extend(self, line: list[int], turns: Iterable[Hashable]) -> None:
        """Add turns to a line, which is given as the numbers of its prefixes, from the empty one on."""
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
        # Holds only the abandoned lines, so that one that is abandoned again is not stored twice.
        self._prefixes = Openings()
        # The numbers of the present line's prefixes, shortest first, as far as they have been looked up.
        self._present = [0]

    def copy(self) -> "AbandonedLines":
        duplicate = AbandonedLines()
        duplicate.branches, duplicate._present = list(self.branches), list(self._present)
        duplicate._prefixes = self._prefixes.copy()
        return duplicate

    def add(self, line: Sequence[_Turn], shared: int) -> None:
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

    def restore(self, line: Sequence[_Turn], branches: Sequence[Branch]) -> None:
        """Load the branches of a saved game, oldest first. `line` is its present line."""
        self.branches, self._prefixes, self._present = list(branches), Openings(), [0]
        numbers = [0]
        for shared, turns in reversed(branches):
            del numbers[shared + 1 :]
            self._prefixes.extend(numbers, [*(turn.moves for turn in line[len(numbers) - 1 : shared]), *turns])
