from core.coach import jobs
from core.coach.deals.casual import casual_wins
from core.coach.deals.winnable import find_winnable_deal
from core.coach.fair import finish
from core.coach.limits import DealSearchLimits
from core.dealing import Deal, parse_deal
from core.rules import built_in, referee_for
from core.solver import Budget, Verdict
from tests.support.layouts import sketch

FREECELL = built_in("freecell")
IMPOSSIBLE = referee_for(FREECELL).deal(parse_deal("ms:11982"))


def test_asking_again_carries_on_where_the_search_stopped():
    finish(jobs.forget())
    first, second = (finish(jobs.decide(FREECELL, IMPOSSIBLE, Budget(nodes=100))) for _ in range(2))
    assert (first.verdict, first.obstacle) == (Verdict.UNKNOWN, "")
    assert second.nodes >= first.nodes + 100
    finish(jobs.forget())
    assert finish(jobs.decide(FREECELL, IMPOSSIBLE, Budget(nodes=100))).nodes == first.nodes


def test_a_search_without_memory_says_that_more_time_will_not_help():
    finish(jobs.forget())
    answer = finish(jobs.decide(FREECELL, IMPOSSIBLE, Budget(memory_mb=0)))
    assert (answer.verdict, answer.obstacle) == (Verdict.UNKNOWN, "its memory is full")


def test_a_line_that_does_not_replay_is_not_blamed_on_memory(monkeypatch):
    monkeypatch.setattr("core.solver.solver.short_line", lambda *_: [])
    answer = finish(jobs.decide(FREECELL, referee_for(FREECELL).deal(Deal(1)), Budget()))
    assert (answer.verdict, answer.obstacle) == (Verdict.UNKNOWN, "the line that it found does not replay")


def test_options_count_the_four_free_cells_as_one():
    to_cells = [step for step in finish(jobs.options(FREECELL, IMPOSSIBLE)) if step[0].target.area == "c"]
    assert sorted(step[0].source.slot for step in to_cells) == list(range(8))


def test_casual_play_wins_a_forced_line_and_sometimes_takes_the_wrong_fork():
    golf, seeds = built_in("golf"), range(100)
    assert casual_wins(golf, sketch("5C 4C 3C ||||||", "2S"), seeds) == 100
    assert 0 < casual_wins(golf, sketch("5C 4C 3C | 2H AH |||||", "2S"), seeds) < 100


def test_easy_deals_are_won_more_often_than_hard_ones_by_fresh_casual_play():
    rules = built_in("tripeaks")
    referee, wins = referee_for(rules), dict.fromkeys(["easy", "medium", "hard"], 0)
    for difficulty in wins:
        for first in (100, 200, 300):
            find = finish(find_winnable_deal(rules, difficulty, Deal(first), DealSearchLimits(3600, 3600)))
            assert referee.is_won(referee.replay(referee.deal(find.deal), find.moves))
            wins[difficulty] += casual_wins(rules, referee.deal(find.deal), range(1000, 1200))
    assert wins["easy"] > wins["medium"] >= wins["hard"]
