"""The review of one game: where it was lost, judged with every card known, and how well it was played on view."""

import asyncio
from collections.abc import Callable, Mapping
from time import monotonic

from core.coach.analysis import Analysis, TurningPoint, implied_verdict
from core.coach.limits import Limits, escalated
from core.coach.records import ReviewResults, ReviewStore
from core.coach.review.grading import SECONDS_BETWEEN_SAVES, Grader
from core.coach.review.judgement import mistake_of
from core.coach.tasks import OneTask
from core.game import Game
from core.game.shorthand import MoveSequence
from core.rules import View
from core.solver import Budget, Verdict
from core.solver.worker import Worker, WorkerLostError


class GameReview:
    """It works in two processes, so that a hard verdict does not hold up the grades. The given game is not changed."""

    def __init__(
        self,
        game: Game,
        limits: Limits,
        on_change: Callable[[], None],
        known: Mapping[int, Verdict] | None = None,
        store: ReviewStore | None = None,
        was_given_up: bool = False,
    ) -> None:
        # The move that lost it is past the cursor once the player has gone back, so every turn is taken.
        self.game = game.copy()
        self.game.go_to(self.end)
        # With real cards that were never named, there can be no verdicts.
        self.has_blanks = self.game.has_blanks
        self.game.go_to(0)
        self.given_up_at = self.end if was_given_up else None
        self.results = store.load_review(game) if store else ReviewResults()
        self.results.verdicts = {} if self.has_blanks else self.results.verdicts | dict(known or {})
        # The verdict on the last position. It is set once the search for any turning point has ended too.
        self.final_verdict: Verdict | None = None
        self.point: TurningPoint | None = None
        # If the move that lost the game was a mistake: the verdict after the line that the fair player prefers.
        self.verdict_of_better: Verdict | None = None
        # How many positions the present search has tried.
        self.nodes = 0
        # Why the grading ended early, if the player did not stop it.
        self.obstacle = ""
        self.is_judging = self.is_grading = False
        self.judging, self.grading = OneTask(), OneTask()
        self._limits, self._on_change, self._store = limits, on_change, store
        self._solver, self._fair_player = Worker(), Worker()
        self._analysis = Analysis(self.game, self.results, self._solver, self._count_nodes)
        self._grader = Grader(self.game, self.results, self._fair_player, limits)
        self._saved = self.results.up_to(self.end)
        self._tries = 0
        if not self.has_blanks:
            self._analysis.known_verdict(self.end)

    @property
    def end(self) -> int:
        return len(self.game.turns)

    @property
    def progress(self) -> float:
        """The part of the chances and grades that has been worked out."""
        whole = self.end + 1 + self.end * self.game.rules.has_choices
        return 1 - (len(self._grader.ungraded) + len(self._grader.without_chance)) / whole

    @property
    def is_working(self) -> bool:
        return self.is_judging or self.is_grading

    @property
    def is_finished(self) -> bool:
        return self.progress == 1 and (self.final_verdict is not None or self.has_blanks) and not self._better_to_judge

    @property
    def _better_to_judge(self) -> MoveSequence:
        """The better line at the move that lost the game, if it has no verdict yet."""
        cursor = self.losing_turn
        if cursor is None or cursor not in self.results.mistakes or self.verdict_of_better is not None:
            return ()
        return self.results.judgements[cursor].better

    @property
    def losing_turn(self) -> int | None:
        """The cursor of the move that lost the game, where that is known exactly."""
        return self.point.last_winnable if self.point and self.point.is_exact else None

    def verdict_at(self, cursor: int) -> Verdict:
        return implied_verdict(self.results.verdicts, cursor)

    def chance_at(self, cursor: int) -> float | None:
        """With no card unseen a proved loss leaves none, whatever an estimate says."""
        is_lost = self.verdict_at(cursor) is Verdict.UNWINNABLE and self.view_at(cursor).is_open
        return 0.0 if is_lost else self.results.chances.get(cursor)

    def verdicts(self) -> list[Verdict]:
        return [self.verdict_at(cursor) for cursor in range(self.end + 1)]

    def view_at(self, cursor: int) -> View:
        return self._grader.views.at(cursor)

    def winning_line(self, cursor: int) -> MoveSequence:
        return self._analysis.lines.line_at(cursor) or ()

    def mistake_beside(self, cursor: int, step: int) -> int | None:
        """The next mistake, or with a negative step the one before. The last is followed by the first."""
        mistakes = self.results.mistakes[:: 1 if step > 0 else -1]
        return next((at for at in mistakes if (at - cursor) * step > 0), next(iter(mistakes), None))

    def resume(self) -> None:
        if self.final_verdict is None or self._better_to_judge:
            self.look_harder()
        if not self.is_grading and self.progress < 1:
            self.is_grading, self.obstacle = True, ""
            self.grading.start(self._grade())

    def look_harder(self) -> None:
        """Search for the verdicts that are still unknown, for longer each time."""
        if not (self.is_judging or self.has_blanks):
            self.is_judging = True
            self.judging.start(self._judge())

    def stop(self) -> None:
        """End both processes, and save what has been worked out."""
        self.is_judging, self.is_grading, self.nodes = False, False, 0
        for task, worker in ((self.judging, self._solver), (self.grading, self._fair_player)):
            task.cancel()
            worker.close()
        self._save()

    def _save(self) -> None:
        if self._store and self.results != self._saved:
            self._store.save_review(self.game, self.results)
            self._saved = self.results.up_to(self.end)

    def _count_nodes(self, nodes: int) -> None:
        self.nodes = nodes
        self._on_change()

    async def _judge(self) -> None:
        analysis, budget = self._analysis, escalated(self._limits.quick, self._tries)
        verdict = (await analysis.verdict(self.end, budget)).verdict
        if verdict is Verdict.UNKNOWN:
            # The deal may yet turn out to be lost, which settles the end too.
            await analysis.verdict(0, budget)
            verdict = analysis.known_verdict(self.end)
        if verdict is Verdict.UNWINNABLE:
            self.point = await analysis.turning_point(budget)
            if self.point.last_winnable is not None:
                self._on_change()
                await analysis.line(self.point.last_winnable, budget)
                self._blame_a_loss_in_full_view()
                await self._judge_better(self.point.last_winnable, budget)
        self.final_verdict, self.is_judging, self.nodes = verdict, False, 0
        self._tries += 1
        self._save()
        self._on_change()

    def _blame_a_loss_in_full_view(self) -> None:
        """With nothing unseen it cannot be luck, even where the fair player's short search saw no difference."""
        cursor = self.losing_turn
        if cursor is not None and cursor not in self.results.mistakes and self.view_at(cursor).is_open:
            played, position = self.game.turns[cursor].gesture, self.game.position_at(cursor)
            self.results.judgements[cursor] = mistake_of(self.game.referee, position, played, self.winning_line(cursor))

    async def _judge_better(self, cursor: int, budget: Budget) -> None:
        """The fair player does not see every card, so the line that it prefers may lose as well."""
        if self.verdict_of_better is Verdict.UNKNOWN:
            self.verdict_of_better = None
        if better := self._better_to_judge:
            after = self.game.referee.replay(self.game.position_at(cursor), better)
            self.verdict_of_better = (await self._analysis.decide(after, budget)).verdict

    async def _grade(self) -> None:
        saved_at = monotonic()
        try:
            while (cursor := self._next_cursor()) is not None:
                if cursor in self._grader.without_chance:
                    await self._grader.add_chance(cursor)
                if cursor in self._grader.ungraded:
                    await self._grader.grade(cursor)
                self._on_change()
                if self._store and monotonic() - saved_at > SECONDS_BETWEEN_SAVES:
                    self._save()
                    # The grading for the statistics may be at work on this game too, from its other end.
                    self.results.take_in(await asyncio.to_thread(self._store.load_review, self.game))
                    saved_at = monotonic()
                if self._better_to_judge:
                    self.look_harder()
        except WorkerLostError as error:
            self.obstacle = str(error)
        self.is_grading = False
        self._fair_player.close()
        self._save()
        self._on_change()

    def _next_cursor(self) -> int | None:
        """The position on show, the move that lost the game, and then the nearest, favouring later ones."""
        here = self.game.cursor

        def remoteness(cursor: int) -> float:
            return 0.5 if cursor == self.losing_turn else max(cursor - here, 2 * (here - cursor))

        return min(self._grader.ungraded | self._grader.without_chance, key=remoteness, default=None)
