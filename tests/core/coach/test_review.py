import asyncio
import random

import pytest

from core.cards import format_card
from core.coach import jobs
from core.coach.fair.chances import chance_of_winning
from core.coach.review import wording
from core.coach.review.game_review import GameReview
from core.coach.review.grading import PastViews
from core.coach.review.judgement import judge
from core.coach.scorecard import Grade, Judgement, MistakeKind
from core.coach.steps import with_stock_rewound
from core.coach.wording import WIDTH
from core.game import Game
from core.game.real_cards import RealGame
from core.rules import DRAW, UNSEEN, View, observe, parse_move
from core.solver import Verdict
from core.solver.worker import WorkerLostError
from core.store.store import Store
from tests.support.coaching import PATIENT, dealt, until_done
from tests.support.reviews import golf, toss_up


async def finished(review):
    review.resume()
    await until_done(review.judging)
    await until_done(review.grading)
    # A late grade may leave one more verdict to find.
    await until_done(review.judging)
    return review


def opened(game, store=None, on_change=lambda: None):
    return GameReview(game, PATIENT, on_change, store=store)


def said(review):
    first, second, pointed = wording.remarks(review, lambda step: str(step[0]), format_card)
    lines = [wording.summary(review), first, second]
    assert len(lines[0]) <= WIDTH
    return [*lines, " ".join(map(str, pointed))]


def played_at_random(name, turns):
    game, dice = dealt(name, 1), random.Random(1)
    for _ in range(turns):
        game.play([dice.choice(game.referee.legal_moves(game.position))], auto_play=True)
    return game


async def test_a_toss_up_that_loses_is_bad_luck_and_is_graded_as_when_it_wins(asked):
    lucky, unlucky = [await finished(opened(toss_up("t1>f", stock))) for stock in ("7D 2S", "2S 7D")]
    assert (lucky.results.judgements, lucky.results.chances) == (unlucky.results.judgements, unlucky.results.chances)
    assert said(lucky)[0] == "No move lost it: it can still be won. No mistakes in 1 decision."
    summary, first, second, pointed = said(unlucky)
    assert summary.startswith("Bad luck: move 1 lost it, but was ")
    assert first.startswith("Move 1 lost it: t1>f. Bad luck: it was ") and first.endswith("on view.")
    assert (second, pointed) == ("This wins: t2>f. The solver sees face-down cards.", "t2>f")


async def test_a_move_that_loses_however_the_cards_lie_is_a_mistake_and_its_better_move_must_win(asked):
    reviews = [await finished(opened(toss_up("draw", stock))) for stock in ("7D 2S", "2S 7D")]
    assert [said(review)[3] for review in reviews] == ["t1>f", "t2>f"]
    assert 0.2 < reviews[0].chance_at(0) < 0.8 and reviews[0].chance_at(1) == 0
    # The fair player prefers the same move in both, and it wins in only one.
    (summary, first, second, pointed), unlucky = sorted(map(said, reviews))
    assert summary == "Not luck: move 1 lost it, and was a mistake. 1 mistake in 1 decision."
    assert first.startswith("Move 1 lost it, a mistake: draw. You drew past a play: it draws past the ")
    assert first.endswith("which could go on the 5C. The solver sees face-down cards.")
    assert second.startswith(f"Better: {pointed}") and second.endswith("). It keeps the win.")
    assert unlucky[0] == "Partly luck: move 1 lost it, and was a mistake. 1 mistake in 1 decision."
    assert unlucky[1].endswith("The best play on view loses too.")
    assert unlucky[2] == f"This wins: {unlucky[3]}. The solver sees face-down cards."


@pytest.mark.parametrize("grade_comes_first", [True, False])
async def test_a_losing_move_is_never_called_better_whichever_answer_comes_first(asked, grade_comes_first):
    def look():
        if review.losing_turn == 0:
            remarks.append(said(review))

    remarks, review = [], opened(toss_up("draw"), on_change=look)
    losing = Judgement(Grade.MISTAKE, 0.5, (parse_move("t2>f"),), MistakeKind.DREW_PAST)
    if not grade_comes_first:
        review.look_harder()
        await until_done(review.judging)
    review.results.judgements[0] = losing
    await finished(review)
    assert review.is_finished and remarks[-1][0].startswith("Partly luck")
    assert not [remark for remark in remarks if "t2>f" in "".join(remark) or "Not luck" in remark[0]]


async def test_an_impossible_deal_is_bad_luck(asked):
    review = await finished(opened(golf(("KD 4H",), "2S 7D", "t1>f")))
    assert said(review)[0].startswith("Bad luck: this deal could never be won.")


async def test_a_loss_with_no_card_unseen_is_never_luck(asked, monkeypatch):
    def too_short_to_tell(*_):
        yield 0
        return Judgement(Grade.FINE)

    monkeypatch.setattr("core.coach.review.grading.judge", too_short_to_tell)
    review = await finished(opened(golf(("4S", "5D 6H"), "-", "t1>f")))
    assert said(review)[0].startswith("Not luck: move 1")


@pytest.mark.parametrize("name", ["klondike", "spider", "canfield"])
def test_a_past_view_is_what_the_player_knew_then(name):
    game = played_at_random(name, 20)
    views, replay = PastViews(game), Game(game.rules, game.start)
    assert len(views.at(20).unseen) < len(views.at(0).unseen)
    for cursor, turn in enumerate(game.turns):
        assert views.at(cursor) == observe(replay)
        replay.play(turn.moves)


def test_views_share_a_chance_only_if_drawing_leads_back():
    game = dealt("klondike", 3)
    start = game.start._replace(stock=game.start.stock[:8])
    for drawn in range(9):
        position = start._replace(waste=start.stock[:drawn], stock=start.stock[drawn:])
        later = [game.referee.replay(position, [DRAW] * draws) for draws in range(1, 9)]
        keys = [with_stock_rewound(game.referee, View(each, ())) for each in (position, later[-1])]
        assert (keys[0] == keys[1]) == (position in later)


async def test_going_round_a_known_stock_costs_no_more_play_outs(asked):
    game = dealt("klondike", 3)
    for _ in range(20):
        game.play([DRAW])
    review = await finished(opened(game))
    assert (len(review.results.chances), review.results.decisions) == (21, 0)
    assert sum(job is chance_of_winning for job, *_ in asked) == 9


async def test_it_starts_from_the_position_on_show_and_stops_and_resumes_where_it_was(asked):
    def stop_after_three():
        if len(review.results.judgements) == 3 and not stops:
            stops.append(review.stop())

    stops, review = [], opened(played_at_random("golf", 8), on_change=stop_after_three)
    review.game.go_to(4)
    review.final_verdict = Verdict.UNKNOWN
    await finished(review)
    await asyncio.sleep(0)
    assert 4 in review.results.judgements and set(review.results.judgements) <= {3, 4, 5, 6}
    assert not (review.is_working or review.is_finished)
    assert said(review)[0].endswith("so far.")
    await finished(review)
    assert review.is_finished and sum(job is chance_of_winning for job, *_ in asked) <= 10


async def test_a_finished_game_reopens_with_nothing_left_to_work_out(asked):
    with Store() as store:
        store.start(game := toss_up("draw")).abandon()
        first = await finished(opened(game, store))
    asked.clear()
    with Store() as store:
        again = opened(store.finished_game(store.history()[0].id), store)
        assert (again.progress, again.results, again.verdicts()) == (1, first.results, first.verdicts())
        assert said(await finished(again)) == said(first)
    assert not [job for job, *_ in asked if job in (judge, chance_of_winning)]


async def test_real_cards_that_were_never_named_get_grades_and_no_verdict(asked):
    known = toss_up("")
    game = RealGame(known.rules, View(known.start._replace(stock=(UNSEEN,) * 2), tuple(sorted(known.start.stock))))
    game.play([parse_move("t1>f")])
    review = await finished(opened(game))
    review.look_harder()
    assert said(review)[0] == "No verdicts, as some cards were never named. No mistakes in 1 decision."
    assert (review.is_finished, review.results.verdicts, len(review.results.chances)) == (True, {}, 2)
    assert not [job for job, *_ in asked if job is jobs.decide]


async def test_a_process_that_dies_stops_the_grading_until_it_is_resumed(asked, monkeypatch):
    async def die(*_):
        raise WorkerLostError("it ran out of memory")

    with monkeypatch.context() as short_of_memory:
        short_of_memory.setattr("core.coach.review.grading.run_job", die)
        review = await finished(opened(toss_up("t1>f")))
    assert said(review)[0].startswith("Grading stopped: it ran out of memory.")
    assert (await finished(review)).is_finished


def test_a_chance_never_reads_as_a_verdict():
    assert [wording.percent_of(chance) for chance in (0, 0.62, 1)] == ["under 5%", "about 60%", "over 95%"]


async def test_the_chance_with_no_card_unseen_agrees_with_a_loss_that_is_proved_later(asked):
    game = dealt("chessboard", 1)
    game.play([parse_move("t2>t3")])
    review = GameReview(game, PATIENT, lambda: None)
    review.results.chances[1] = 0.5
    assert (await finished(review)).chance_at(1) == 0


async def test_giving_up_a_good_position_is_named_at_the_end(asked):
    for was_given_up, remark in ((True, " You gave up a good position (over 95%)."), (False, "")):
        review = await finished(
            GameReview(golf(("3S 4S",), "-", "t1>f"), PATIENT, lambda: None, None, None, was_given_up)
        )
        review.game.go_to(1)
        assert said(review)[1] == f"The end. Cards left: 1.{remark}"
