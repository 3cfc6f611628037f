"""Works out the outlook and the grade of a game's turns, each from what could be seen at the time."""

import asyncio
from time import monotonic

from core.coach.analysis import implied_verdict
from core.coach.fair import Outlook, judge, outlook
from core.coach.limits import Limits
from core.coach.records import ReviewResults, ReviewStore
from core.coach.steps import with_stock_rewound
from core.coach.tasks import run_job
from core.game import Game
from core.rules import View
from core.rules.play.view import SeenCards
from core.solver import Verdict
from core.solver.worker import Worker, WorkerLostError

# If the program is killed, no more work than this is lost.
SECONDS_BETWEEN_SAVES = 3.0


class PastViews:
    """What the player knew at each turn. `observe` would give away the cards that later turns showed."""

    def __init__(self, game: Game) -> None:
        self._game = game.copy()
        self._seen_cards = SeenCards(game.rules, game.start)
        self._views = [self._seen_cards.view()]

    def at(self, cursor: int) -> View:
        self._game.go_to(cursor)
        if told := self._game.told_view():
            return told
        for turn in self._game.turns[len(self._views) - 1 : cursor]:
            self._seen_cards.watch(turn.moves)
            self._views.append(self._seen_cards.view())
        return self._views[cursor]


class Grader:
    """Works out what a review of a game still lacks. Its methods raise WorkerLostError."""

    def __init__(self, game: Game, results: ReviewResults, worker: Worker, limits: Limits) -> None:
        self._game, self._results, self._worker, self._limits = game, results, worker, limits
        self.views = PastViews(game)
        self._outlooks: dict[View, Outlook] = {}

    @property
    def ungraded(self) -> set[int]:
        turns = range(len(self._game.turns)) if self._game.rules.has_choices else ()
        return set(turns) - self._results.judgements.keys()

    @property
    def without_outlook(self) -> set[int]:
        return set(range(len(self._game.turns) + 1)) - self._results.outlooks.keys()

    async def grade(self, cursor: int) -> None:
        # Only the player's own gesture is graded: auto-play is no decision, and may move cards not seen yet.
        played, view = self._game.turns[cursor].gesture, self.views.at(cursor)
        judgement = await run_job(self._worker, judge, self._game.rules, view, played, self._limits.grading)
        self._results.judgements.setdefault(cursor, judgement)

    async def add_outlook(self, cursor: int) -> None:
        view, limits = self.views.at(cursor), self._limits
        key = with_stock_rewound(self._game.referee, view)
        if key not in self._outlooks:
            self._outlooks[key] = self._proved_outlook(cursor) or await run_job(
                self._worker, outlook, self._game.rules, view, limits.grading, limits.review_samples
            )
        self._results.outlooks[cursor] = self._outlooks[key]

    def settle_outlooks(self) -> None:
        """An outlook's short search may have left a position undecided whose verdict has been proved since."""
        for cursor, found in self._results.outlooks.items():
            if found.is_exact and found.undecided:
                self._results.outlooks[cursor] = self._proved_outlook(cursor) or found

    def _proved_outlook(self, cursor: int) -> Outlook | None:
        """With nothing unseen, the outlook is the verdict."""
        verdict = implied_verdict(self._results.verdicts, cursor)
        is_proved = verdict is not Verdict.UNKNOWN and self.views.at(cursor).is_open
        return Outlook.of([verdict], is_exact=True) if is_proved else None


async def grade_for_a_while(game: Game, store: ReviewStore, worker: Worker, limits: Limits, seconds: float) -> bool:
    """Grade and keep some turns, with no outlook. Says whether it is worth coming back to this game."""
    deadline = monotonic() + min(seconds, SECONDS_BETWEEN_SAVES)
    results = await asyncio.to_thread(store.load_review, game)
    grader = Grader(game, results, worker, limits)
    # Replaying a long game here would hold up the table.
    await asyncio.to_thread(grader.views.at, len(game.turns))
    try:
        # From the end, since a review that is open on this game starts from the deal.
        for cursor in sorted(grader.ungraded, reverse=True):
            await grader.grade(cursor)
            if monotonic() > deadline:
                break
    except WorkerLostError:
        return False
    finally:
        store.save_review(game, results)
    return bool(grader.ungraded)
