"""Answers questions about one game's history, from what is known where it can and from the solver where it cannot.

Every position before a winnable one is winnable too, and every one after a lost one is lost. So a few verdicts imply
the rest, and the move that lost a game can be found by bisection.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from core.coach import jobs
from core.coach.jobs import Answer
from core.coach.records import VerdictStore
from core.coach.tasks import run_job
from core.game import Game
from core.game.canonical import canonical_position
from core.game.shorthand import MoveSequence
from core.rules import Move, Position, Referee
from core.solver import Budget, Verdict
from core.solver.carrying import carry_line
from core.solver.worker import Worker, WorkerLostError

# How far back to look for the place where the player left a line.
_RECENT_TURNS = 6


class TurningPoint(NamedTuple):
    """Where a game was lost, as two cursors into its history. The positions between them are undecided."""

    last_winnable: int | None
    first_lost: int

    @property
    def is_exact(self) -> bool:
        return self.first_lost == (0 if self.last_winnable is None else self.last_winnable + 1)


def implied_verdict(verdicts: Mapping[int, Verdict], cursor: int) -> Verdict:
    for judged, verdict in verdicts.items():
        if (verdict is Verdict.WINNABLE and judged >= cursor) or (verdict is Verdict.UNWINNABLE and judged <= cursor):
            return verdict
    return Verdict.UNKNOWN


def last_winnable(verdicts: Mapping[int, Verdict]) -> int | None:
    return max((cursor for cursor, verdict in verdicts.items() if verdict is Verdict.WINNABLE), default=None)


def turning_point(verdicts: Mapping[int, Verdict]) -> TurningPoint:
    """At least one of the verdicts must be a loss."""
    first_lost = min(cursor for cursor, verdict in verdicts.items() if verdict is Verdict.UNWINNABLE)
    return TurningPoint(last_winnable(verdicts), first_lost)


def next_to_judge(verdicts: Mapping[int, Verdict]) -> int | None:
    """The cursor whose verdict would say most, or None once the turning point is as close as it can be got.

    If some positions stayed unknown, it bisects the stretch after the last of them, and then the one before the first.
    """
    winnable, first_lost = turning_point(verdicts)
    if winnable is None and 0 not in verdicts:
        # Many deals are lost from the start, and one search shows it.
        return 0
    lowest = winnable or 0
    unknown = [cursor for cursor in verdicts if lowest <= cursor < first_lost and cursor != winnable]
    gaps = [(max(unknown), first_lost), (lowest, min(unknown))] if unknown else [(lowest, first_lost)]
    return next(((low + high) // 2 for low, high in gaps if high - low > 1), None)


class _Waypoint(NamedTuple):
    """The position that is reached after `played` moves of a line."""

    position: Position
    line: MoveSequence
    played: int


class WinningLines:
    """The winning lines known for one game, so that a player who follows one is never handed another.

    Each position keeps the shortest line known from it. So every move gets nearer the win, and hints cannot loop.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self._waypoints: dict[Position, _Waypoint] = {}

    def add(self, start: Position, moves: Sequence[Move]) -> None:
        """Keep a line that has been replayed to a win."""
        line = tuple(moves)
        for played, position in enumerate(accumulate(line, self._game.referee.perform, initial=start)):
            key = canonical_position(self._game.rules, position)
            known = self._waypoints.get(key)
            if known is None or len(line) - played <= len(known.line) - known.played:
                self._waypoints[key] = _Waypoint(position, line, played)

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
        for earlier in range(cursor - 1, max(cursor - _RECENT_TURNS, 0) - 1, -1):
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


class Analysis:
    def __init__(self, game: Game, store: VerdictStore, worker: Worker, on_progress: Callable[[int], None]) -> None:
        self.game = game
        self.lines = WinningLines(game)
        self._store = store
        self._worker = worker
        self._on_progress = on_progress
        self._holds_memory = False

    def known_verdict(self, cursor: int) -> Verdict:
        """The verdict if it needs no search."""
        game = self.game
        verdict = implied_verdict(self._store.verdicts, cursor)
        if verdict is Verdict.UNKNOWN and (
            game.referee.is_won(game.position_at(len(game.turns))) or self.lines.line_at(cursor) is not None
        ):
            verdict = Verdict.WINNABLE
            self._store.keep_verdict(cursor, verdict)
        return verdict

    async def verdict(self, cursor: int, budget: Budget) -> Answer:
        """Like `line`, but a win that is already known comes without its moves."""
        known = self.known_verdict(cursor)
        return await self.line(cursor, budget) if known is Verdict.UNKNOWN else Answer(known)

    async def line(self, cursor: int, budget: Budget) -> Answer:
        if self.known_verdict(cursor) is Verdict.UNWINNABLE:
            return Answer(Verdict.UNWINNABLE)
        position, kept = self.game.position_at(cursor), self.lines.line_at(cursor)
        answer = await self.decide(position, budget) if kept is None else Answer(Verdict.WINNABLE, kept)
        if answer.verdict is Verdict.UNKNOWN and (redone := self.lines.line_by_redoing(cursor)) is not None:
            answer = Answer(Verdict.WINNABLE, redone)
        if answer.verdict is not Verdict.UNKNOWN:
            self._store.keep_verdict(cursor, answer.verdict)
        return answer

    async def decide(self, position: Position, budget: Budget) -> Answer:
        """The position need not be in the history. A search that was left undecided carries on when asked again."""
        if self.lines.line_from(position) is None:
            self._holds_memory = True
            try:
                answer = await run_job(
                    self._worker, jobs.decide, self.game.rules, position, budget, on_progress=self._on_progress
                )
            except WorkerLostError as error:
                return Answer(Verdict.UNKNOWN, obstacle=str(error))
            if answer.verdict is not Verdict.WINNABLE:
                return answer
            self.lines.add(position, answer.moves)
        return Answer(Verdict.WINNABLE, self.lines.line_from(position) or ())

    async def turning_point(self, budget: Budget) -> TurningPoint:
        """Where the game was lost. Some position must be known to be lost."""
        verdicts = dict(self._store.verdicts)
        while (cursor := next_to_judge(verdicts)) is not None:
            verdicts[cursor] = (await self.verdict(cursor, budget)).verdict
        return turning_point(verdicts)

    def free_memory(self) -> None:
        """Free the memory of a search that will not be carried on."""
        if self._holds_memory and self._worker.pid is not None:
            self._worker.submit(jobs.forget)
        self._holds_memory = False
