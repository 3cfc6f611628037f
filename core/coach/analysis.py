"""Answers questions about one game's history, from what is known where it can and from the solver where it cannot."""

from collections.abc import Callable

from core.coach import jobs
from core.coach.front_end import VerdictKeeper
from core.coach.jobs import Answer, Options
from core.coach.lines import WinningLines
from core.coach.tasks import run_job
from core.coach.turning_point import TurningPoint, implied_verdict, next_to_judge, turning_point
from core.game import Game
from core.game.ways import MoveSequence
from core.rules import Move, Position
from core.solver import Budget, Verdict
from core.solver.worker import Worker, WorkerLostError


class Analysis:
    def __init__(self, game: Game, keeper: VerdictKeeper, worker: Worker, on_progress: Callable[[int], None]) -> None:
        self.game = game
        self.lines = WinningLines(game)
        self._keeper = keeper
        self._worker = worker
        self._on_progress = on_progress
        self._holds_memory = False

    def known_verdict(self, cursor: int) -> Verdict:
        """The verdict if it needs no search."""
        game = self.game
        verdict = implied_verdict(self._keeper.verdicts, cursor)
        if verdict is Verdict.UNKNOWN and (
            game.referee.is_won(game.position_at(len(game.turns))) or self.lines.line_at(cursor) is not None
        ):
            verdict = Verdict.WINNABLE
            self._keeper.keep_verdict(cursor, verdict)
        return verdict

    async def verdict(self, cursor: int, budget: Budget) -> Answer:
        """Like `line`, but a win that is already known comes without its moves."""
        known = self.known_verdict(cursor)
        return await self.line(cursor, budget) if known is Verdict.UNKNOWN else Answer(known)

    async def line(self, cursor: int, budget: Budget) -> Answer:
        if self.known_verdict(cursor) is Verdict.UNWINNABLE:
            return Answer(Verdict.UNWINNABLE)
        kept = self.lines.line_at(cursor)
        answer = await self.decide(self.game.position_at(cursor), budget) if kept is None else _won(kept)
        if answer.verdict is Verdict.UNKNOWN and (redone := self.lines.line_by_redoing(cursor)) is not None:
            answer = _won(redone)
        if answer.verdict is not Verdict.UNKNOWN:
            self._keeper.keep_verdict(cursor, answer.verdict)
        return answer

    async def decide(self, position: Position, budget: Budget) -> Answer:
        """Any position of this game. A search that is left undecided carries on when it is asked for again."""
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
        return _won(self.lines.line_from(position) or ())

    async def options(self, position: Position) -> Options:
        try:
            return await run_job(self._worker, jobs.options, self.game.rules, position)
        except WorkerLostError:
            unrated: list[MoveSequence] = [(move,) for move in self.game.referee.legal_moves(position)]
            return Options(unrated, [])

    async def turning_point(self, budget: Budget) -> TurningPoint:
        """Where the game was lost. Some position must be known to be lost."""
        verdicts = dict(self._keeper.verdicts)
        while (cursor := next_to_judge(verdicts)) is not None:
            verdicts[cursor] = (await self.verdict(cursor, budget)).verdict
        return turning_point(verdicts)

    def let_go(self) -> None:
        """Free the memory of a search that will not be carried on."""
        if self._holds_memory and self._worker.pid is not None:
            self._worker.submit(jobs.forget)
        self._holds_memory = False


def _won(moves: tuple[Move, ...]) -> Answer:
    return Answer(Verdict.WINNABLE, moves)
