import io
import json
import shutil
from datetime import date, timedelta
from pathlib import Path

import pytest

from core.coach.deals.challenges import Challenge
from core.coach.records import HelpKind
from core.dealing import Deal
from core.game import score_of
from core.rules import Catalogue, built_in
from core.store.db.database import FILE_NAME
from core.store.export import write_history, write_statistics
from core.store.store import Store
from core.store.tables.challenges import ChallengeWin, DealtChallenge, streaks
from core.store.tables.results import Selection
from tests.support.records import KLONDIKE, deal, finish, lose, move, query, win

VEGAS, GOLF = built_in("vegas"), built_in("golf")


def exported(write, store):
    text = io.StringIO()
    write(store, Selection(), "json", text)
    return json.loads(text.getvalue())


def test_the_bankroll_carries_over_and_auto_solve_gives_no_stake_back(store):
    lost = score_of(lose(store, 1, VEGAS).game)
    win(store, 2, VEGAS)
    handed_over = move(deal(store, 3, VEGAS))
    handed_over.mark(HelpKind.AUTO_SOLVE)
    handed_over.abandon()
    win(store, 2, VEGAS)
    scores = store.totals_for(VEGAS).scores
    assert (scores.best, scores.bankroll) == (208, lost + 208 - 52)


def test_a_win_with_hints_is_not_the_best_score_nor_is_a_loss_of_spider(store):
    hinted = deal(store, 3, KLONDIKE)
    hinted.mark(HelpKind.HINT)
    finish(hinted)
    lose(store, 1, built_in("spider"))
    assert [store.totals_for(built_in(game)).scores.best for game in ("klondike", "spider")] == [None, None]
    points = score_of(win(store, 2, KLONDIKE).game)
    assert store.totals_for(KLONDIKE).scores.best == points


def test_nine_deals_of_golf_make_a_match(store):
    holes = [score_of(lose(store, number, GOLF).game) for number in range(11)]
    scores = store.totals_for(GOLF).scores
    assert (scores.best, scores.holes, scores.best_match) == (min(holes), tuple(holes[9:]), sum(holes[:9]))


def test_a_saved_game_has_the_score_that_it_had(bozo_home):
    timed = Catalogue().find("klondike, timed")
    with Store() as store:
        attempt = move(deal(store, 3, timed), 30)
        score = score_of(attempt.game, 21)
        attempt.put_aside()
    with Store() as store:
        game = store.resume().game
        assert (game.rules.scored_by, score_of(game, 21)) == ("timed", score)


def test_the_exports_have_the_scores(store):
    win(store, 2, VEGAS)
    assert '"best_score": 208, "bankroll": 208' in json.dumps(exported(write_statistics, store))
    assert '"scoring": "vegas", "score": 208' in json.dumps(exported(write_history, store))


@pytest.mark.parametrize("at_once", [100, 0])
@pytest.mark.parametrize("fixture", ["first_format", "second_format", "third_format"])
def test_earlier_games_get_their_scores(fixture, at_once, bozo_home, monkeypatch):
    monkeypatch.setattr("core.store.db.migrations._SCORED_AT_ONCE", at_once)
    shutil.copytree(Path(__file__).with_name(fixture), bozo_home)
    with Store() as store:
        while not at_once and store.score_earlier_games(2):
            pass
        own = [line for line in store.history(Selection(), 99) if HelpKind.AUTO_SOLVE not in line.marks]
        assert [line.score for line in own] == [score_of(store.finished_game(line.id), line.seconds) for line in own]
        assert {line.scoring for line in own} == {store.finished_game(line.id).rules.scored_by for line in own}
    assert query(bozo_home / FILE_NAME, "SELECT id FROM results WHERE scoring IS NULL") == []


def test_a_challenge_is_ticked_by_a_win_of_ones_own_and_a_reset_keeps_the_tick(store):
    challenge = Challenge(date(2026, 12, 29), "tripeaks")
    store.challenges.keep(challenge, Deal(20261229042))
    solved = deal(store, 20261229042, challenge.rules)
    solved.mark(HelpKind.AUTO_SOLVE)
    finish(solved)
    assert store.challenges.dealt()[challenge].earliest_win is None
    won = win(store, 20261229042, challenge.rules)
    store.reset()
    store.challenges.keep(challenge, Deal(1))
    kept, earliest_win = store.challenges.dealt()[challenge]
    assert (kept.number, earliest_win.is_replay, earliest_win.score) == (20261229042, True, score_of(won.game))


@pytest.mark.parametrize(
    ("days_ago", "expected"), [([], (0, 0)), ([0], (1, 1)), ([1, 2], (2, 2)), ([2, 3], (0, 2)), ([0, 2, 3, 4], (1, 3))]
)
def test_a_streak_lasts_until_a_whole_day_is_missed(days_ago, expected):
    today, won = date(2027, 1, 2), DealtChallenge(Deal(1), ChallengeWin(False, frozenset(), 1, 1, None))
    dealt = {Challenge(today - timedelta(days), "pyramid"): won for days in days_ago}
    dealt[Challenge(today - timedelta(1), "spider")] = DealtChallenge(Deal(1))
    assert streaks(dealt, today) == expected
