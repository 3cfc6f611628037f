"""Works out the player's chance and the grade at each turn of a game, from what could be seen at the time."""

import asyncio
from collections.abc import Callable
from time import monotonic

from core.coach.fair.chances import chance_of_winning
from core.coach.jobs import finish
from core.coach.limits import Limits
from core.coach.records import ReviewResults, ReviewStore
from core.coach.review.judgement import PlayedTurn, judge
from core.coach.scorecard import TURNS_IN_A_PLAN
from core.coach.steps import with_stock_rewound
from core.coach.tasks import run_job
from core.game import Game
from core.rules import View
from core.rules.play.view import SeenCards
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

    def turn(self, cursor: int) -> PlayedTurn:
        """Only the player's own gesture is graded: auto-play is no decision, and may move cards not seen yet."""
        turn, *later = self._game.turns[cursor : cursor + TURNS_IN_A_PLAN + 1]
        view, first, automatic = self.at(cursor), cursor, turn.moves[len(turn.gesture) :]
        while first and _knows_the_same(self.at(first - 1), view):
            first -= 1
        following = filter(None, (automatic, *(turn.moves for turn in later)))
        return PlayedTurn(view, turn.gesture, tuple(following), self.at(first))


def _knows_the_same(view: View, other: View) -> bool:
    is_same_deal = view.position.pass_number == other.position.pass_number or not view.awaits_shuffle
    return view.unseen == other.unseen and is_same_deal


class Grader:
    """Works out what a review of a game still lacks. Its methods raise WorkerLostError."""

    def __init__(self, game: Game, results: ReviewResults, worker: Worker, limits: Limits) -> None:
        self._game, self._results, self._worker, self._limits = game, results, worker, limits
        self.views = PastViews(game)
        self._chances: dict[View, float] = {}

    @property
    def ungraded(self) -> set[int]:
        turns = range(len(self._game.turns)) if self._game.rules.has_choices else ()
        return set(turns) - self._results.judgements.keys()

    @property
    def without_chance(self) -> set[int]:
        return set(range(len(self._game.turns) + 1)) - self._results.chances.keys()

    async def grade(self, cursor: int) -> None:
        judgement = await run_job(self._worker, judge, self._game.rules, self.views.turn(cursor), self._limits.grading)
        self._results.judgements.setdefault(cursor, judgement)

    async def add_chance(self, cursor: int) -> None:
        rules, view = self._game.rules, self.views.at(cursor)
        if (key := with_stock_rewound(self._game.referee, view)) not in self._chances:
            self._chances[key] = await run_job(self._worker, chance_of_winning, rules, view, self._limits.grading)
        self._results.chances[cursor] = self._chances[key]


def grade_whole_game(game: Game, on_turn: Callable[[int], None] = lambda cursor: None) -> ReviewResults:
    """Here and now, with no verdicts."""
    results, views = ReviewResults(), PastViews(game)
    for cursor in range(len(game.turns) if game.rules.has_choices else 0):
        on_turn(cursor)
        results.judgements[cursor] = finish(judge(game.rules, views.turn(cursor)))
        results.chances[cursor] = finish(chance_of_winning(game.rules, views.at(cursor)))
    return results


async def grade_for_a_while(game: Game, store: ReviewStore, worker: Worker, limits: Limits, seconds: float) -> bool:
    """Grade and keep some turns, and the chance at the end. Says whether it is worth coming back to this game."""
    deadline = monotonic() + min(seconds, SECONDS_BETWEEN_SAVES)
    results = await asyncio.to_thread(store.load_review, game)
    grader = Grader(game, results, worker, limits)
    # Replaying a long game here would hold up the table.
    await asyncio.to_thread(grader.views.at, len(game.turns))
    try:
        if len(game.turns) in grader.without_chance:
            await grader.add_chance(len(game.turns))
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
