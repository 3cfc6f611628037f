import pytest

from core.coach.limits import DealSearchLimits
from core.game import Game
from core.rules import built_in
from core.solver import Budget, Verdict
from core.store.store import Store
from tests.support.coaching import dealt, until_done
from tests.support.reviews import toss_up


def give_up(store, game):
    attempt = store.start(game)
    game.play(game.referee.legal_moves(game.position)[:1])
    attempt.save()
    attempt.abandon()


async def find(at, game):
    found = []
    at.coach.find_winnable_deal(built_in(game), lambda *answer: found.extend(answer))
    await at.settled()
    return found


async def test_every_deal_on_record_is_judged_and_then_the_process_goes(table_with_worker):
    with Store() as store:
        for game, deal in (("freecell", "ms:1"), ("bozo", 1), ("spider", 1)):
            give_up(store, dealt(game, deal))
        at = table_with_worker(dealt("golf", 1), store, {"background_delay": 0, "background": Budget(nodes=20)})
        await until_done(at.coach.background.task)
        assert [deal.tries for deal in store.unjudged(9) if deal.rules.id == "spider"] == [1]
        assert at.coach.background.worker.pid is None

        at = table_with_worker(dealt("golf", 1), store, {"background_delay": 0, "background": Budget(nodes=2000)})
        await until_done(at.coach.background.task)
        assert [entry.verdict for entry in store.history()][1:] == [Verdict.UNWINNABLE, Verdict.WINNABLE]
        assert at.messages == [""]


@pytest.mark.parametrize("name", ["tripeaks", pytest.param("golf", marks=pytest.mark.slow)])
async def test_a_winnable_deal_is_ready_ahead_of_time_with_its_proof(table_with_worker, name):
    with Store() as store:
        settings = {"winnable_only": True, "difficulty": "hard", "proven_hints": True}
        at = table_with_worker(dealt(name, 1), store, {"background_delay": 0}, **settings)
        await until_done(at.coach.background.task)
        deal, message = await find(at, name)
        assert message == "This deal can be won. Difficulty: hard."
        at.open(Game.dealt(built_in(name), deal))
        assert not at.attempt.marks
        await at.follow_hints()
        assert at.game.is_won
        assert at.coach.conversation.worker.pid is None


async def test_a_winning_deal_of_bozo_is_found(table, monkeypatch):
    monkeypatch.setattr("core.coach.live.coach.random_deal", lambda: dealt("bozo", 3_287_000).deal)
    found = await find(table(dealt("bozo", 1)), "bozo")
    assert found == [dealt("bozo", 3_288_672).deal, "This deal can be won. It is the first of 1,673 tried that can."]


async def test_a_game_whose_wins_were_too_rare_is_not_searched_again(table_with_worker, monkeypatch):
    monkeypatch.setattr("core.coach.live.coach.random_deal", lambda: dealt("bozo", 1).deal)
    at = table_with_worker(dealt("bozo", 1), limits={"deals": DealSearchLimits(playing_seconds=0)})
    deal, message = await find(at, "bozo")
    assert (deal, message.split(":")[0]) == (None, "Winnable deals are too rare")
    at.coach.conversation.worker.close()
    assert (await find(at, "bozo"))[0] is None
    assert at.coach.conversation.worker.pid is None


async def test_finished_games_are_graded_until_the_sitting_s_time_is_spent(table_with_worker):
    with Store() as store:
        for game in (toss_up("draw"), toss_up("t1>f", "2S 7D")):
            attempt = store.start(game)
            attempt.keep_verdict(0, Verdict.WINNABLE)
            attempt.abandon()
        for seconds, mistakes in ((0, ()), (1e-9, (0,)), (3600, (1, 0))):
            at = table_with_worker(dealt("golf", 1), store, {"background_delay": 0, "grading_seconds": seconds})
            await until_done(at.coach.background.task)
            assert (store.statistics().overall.mistakes, at.coach.background.worker.pid) == (mistakes, None)
