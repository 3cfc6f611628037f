"""The winning lines known for one game, so that a player who follows one is never handed another."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from core.game import Game
from core.game.canonical import canonical_position
from core.game.shorthand import MoveSequence
from core.rules import Move, Position, Referee
from core.solver.carrying import carry_line

# How far back to look for the place where the player left a line.
RECENT_TURNS = 6


class _Waypoint(NamedTuple):
    """The position that is reached after `played` moves of a line."""

    position: Position
    line: MoveSequence
    played: int

    @property
    def distance(self) -> int:
        return len(self.line) - self.played


class WinningLines:
    """Each position keeps the shortest line known from it. So every move gets nearer the win, and hints cannot loop."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._waypoints: dict[Position, _Waypoint] = {}

    def add(self, start: Position, moves: Sequence[Move]) -> None:
        """Keep a line that has been replayed to a win."""
        line = tuple(moves)
        for played, position in enumerate(accumulate(line, self._game.referee.perform, initial=start)):
            waypoint, known = _Waypoint(position, line, played), self._waypoint(position)
            if known is None or waypoint.distance <= known.distance:
                self._waypoints[canonical_position(self._game.rules, position)] = waypoint

    def line_from(self, position: Position) -> MoveSequence | None:
        waypoint = self._waypoint(position)
        return self._joined(waypoint, position) if waypoint else None

    def line_at(self, cursor: int) -> MoveSequence | None:
        """A line from a place in the history, even if auto-play or a harmless move has led off the known ones."""
        if not self._waypoints:
            return None
        last_known = next(filter(None, map(self._waypoint, self._backwards_from(cursor))), None)
        return self._joined(last_known, self._game.position_at(cursor)) if last_known else None

    def line_by_redoing(self, cursor: int) -> MoveSequence | None:
        """The player's own later moves, as far as a position from which a win is known, and on from there."""
        game, redone = self._game, list[Move]()
        for turn in game.turns[cursor:]:
            redone += turn.moves
            rest = () if game.referee.is_won(turn.position) else self.line_from(turn.position)
            if rest is not None:
                self.add(game.position_at(cursor), [*redone, *rest])
                return self.line_from(game.position_at(cursor))
        return None

    def _waypoint(self, position: Position) -> _Waypoint | None:
        return self._waypoints.get(canonical_position(self._game.rules, position))

    def _backwards_from(self, cursor: int) -> Iterator[Position]:
        game = self._game
        yield game.position_at(cursor)
        for earlier in range(cursor - 1, max(cursor - RECENT_TURNS, 0) - 1, -1):
            moves = game.turns[earlier].moves[:-1]
            yield from reversed(list(accumulate(moves, game.referee.perform, initial=game.position_at(earlier))))

    def _joined(self, waypoint: _Waypoint, position: Position) -> MoveSequence | None:
        rest = waypoint.line[waypoint.played :]
        line = carried(self._game.referee, waypoint.position, rest, position)
        if line is not None and position != waypoint.position:
            self.add(position, line)
        return line


def carried(
    referee: Referee, start: Position, moves: MoveSequence, position: Position, must_win: bool = True
) -> MoveSequence | None:
    """A line from `start`, carried over to a position that is like it."""
    line = carry_line(referee, moves, accumulate(moves, referee.perform, initial=start), position, must_win)
    return None if line is None else tuple(line)
