"""The notes of reviews: keeping them, counting their mistakes, and what trouble does to them."""

import shutil
from pathlib import Path

import pytest

from core.coach.records import HelpKind, ReviewResults
from core.coach.scorecard import TURNS_IN_A_PLAN, MistakeKind
from core.game.real_cards import RealGame
from core.rules import DRAW, UNSEEN, View, parse_move
from core.solver import Verdict
from core.store.db.database import FILE_NAME
from core.store.store import Store
from core.store.tables.counting import Origin
from core.store.tables.results import DealFilter, Selection
from core.store.tables.statistics import Totals
from tests.support.records import BOZO, KLONDIKE, SMALL, deal, finish, first_rows, lose, move, play, query
from tests.support.reviews import give_up_graded, notes_with, toss_up


def graded(store, number, mistakes, rules=KLONDIKE, origin=None):
    return give_up_graded(store, play(deal(store, number, rules, origin), [DRAW] * 4), mistakes)


def test_notes_are_added_to_and_a_game_counts_once_every_turn_is_graded(store):
    attempt = move(deal(store, 1, KLONDIKE), 4)
    attempt.abandon()
    game, whole = attempt.game, notes_with(attempt.game, 3)
    whole.keep_verdict(2, Verdict.WINNABLE)
    store.save_review(game, whole.up_to(2))
    assert (store.history()[0].mistakes, store.totals_for(KLONDIKE).mistakes, store.ungraded().id) == (None, (), 1)
    with Store() as other:
        other.save_review(game, ReviewResults(judgements={at: whole.judgements[at] for at in (2, 3)}))
    with Store() as later:
        assert (later.load_review(later.finished_game(1)), later.ungraded()) == (whole, None)
        assert (later.history()[0].decisions, later.totals_for(KLONDIKE).mistakes) == (4, (3,))


def test_notes_on_a_game_in_play_hold_as_far_as_its_moves_do(store):
    attempt = play(deal(store, 3, KLONDIKE), [DRAW] * 16)
    notes = notes_with(attempt.game, 1)
    store.save_review(attempt.game, notes)
    assert store.load_review(attempt.game) == notes
    attempt.game.go_to(14)
    attempt.game.play([DRAW, DRAW])
    assert store.load_review(attempt.game) == notes.up_to(14 - TURNS_IN_A_PLAN)
    assert store.load_review(deal(store, 4, KLONDIKE).game) == ReviewResults()


def test_only_the_player_s_own_games_that_count_are_queued_and_counted(store):
    own = lose(store, 1).game
    lose(store, 1), finish(deal(store, 1, BOZO))
    helped = move(deal(store, 2))
    helped.mark(HelpKind.AUTO_SOLVE)
    helped.abandon()
    assert (store.ungraded().game.turns, store.ungraded({1})) == (own.turns, None)
    for game in (own, helped.game):
        store.save_review(game, notes_with(game, 1))
    assert (store.totals_for(SMALL).lost, store.totals_for(SMALL).mistakes) == (2, (1,))


def test_mistakes_follow_the_selection_and_go_with_a_reset(store):
    (
        graded(store, 1, 4),
        graded(store, 2, 1, origin=Origin.WINNABLE_ONLY),
        give_up_graded(store, move(deal(store, 1)), 0),
    )
    assert store.statistics().overall.mistakes == (4, 1, 0)
    assert store.statistics(Selection(None, DealFilter.ORDINARY)).overall.mistakes_per_game == 2
    store.reset(store.selection_for(KLONDIKE))
    assert query(store.folder / FILE_NAME, "SELECT result FROM grades") == [(3,)]


def test_the_trend_of_accuracy_is_a_moving_mean():
    assert Totals(accuracies=(40, 20, 0)).accuracy_trend(50) == (10, [40, 30, 20])
    assert Totals(accuracies=(50,) * 10 + (10,) * 10).accuracy_trend(3) == (10, [50, 30, 10])


def test_accuracy_and_kinds_leave_out_the_turns_that_had_help(store):
    attempt = deal(store, 1, KLONDIKE)
    attempt.mark(HelpKind.HINT, turns=2)
    give_up_graded(store, play(attempt, [DRAW] * 4), 3)
    totals = store.totals_for(KLONDIKE)
    assert (totals.mistakes, totals.mistake_kinds) == ((3,), (MistakeKind.DREW_PAST,))
    assert totals.accuracies == (store.history()[0].accuracy,) == (28.7,)


def test_a_game_that_had_help_at_every_turn_has_no_accuracy(store):
    attempt = deal(store, 1, KLONDIKE)
    attempt.mark(HelpKind.HINT, turns=4)
    give_up_graded(store, play(attempt, [DRAW] * 4), 0)
    assert (store.totals_for(KLONDIKE).accuracy, store.ungraded()) == (None, None)


def test_giving_up_with_a_good_chance_is_a_kind_of_mistake(store):
    for number, chance in enumerate((0.2, 0.7), 1):
        attempt = play(deal(store, number, KLONDIKE), [DRAW])
        attempt.abandon()
        (notes := notes_with(attempt.game, 0)).chances[1] = chance
        store.save_review(attempt.game, notes)
    assert store.totals_for(KLONDIKE).mistake_kinds == (MistakeKind.GAVE_UP,)


@pytest.mark.parametrize(
    "text",
    [
        "[",
        '{"chances": {"0": 7}, "judgements": {}}',
        '{"chances": {}, "judgements": {"9": [null, 0, "", null, false]}}',
        '{"chances": {}, "judgements": {"0": ["mistake", 1, "t9>t1", "OTHER", false]}}',
    ],
)
def test_notes_that_do_not_fit_are_worked_out_again(store, text):
    game = graded(store, 1, 2)
    query(store.folder / FILE_NAME, f"UPDATE grades SET notes = '{text}'")
    with Store() as later:
        assert (later.load_review(game), later.take_warnings()) == (ReviewResults(), [])


@pytest.mark.parametrize("root", ["sqlite_master", "results", "grades_counted"])
def test_a_damaged_database_keeps_the_grades_of_the_results_that_it_keeps(bozo_home, root):
    with Store() as store:
        game = graded(store, 1, 2)
    shutil.rmtree(bozo_home / "backups")
    path = bozo_home / FILE_NAME
    [(page,)] = query(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{root}'") or [(1,)]
    data = path.read_bytes()
    path.write_bytes(data[: (page - 1) * 4096] + bytes(4096) + data[page * 4096 :])
    with Store() as store:
        store.history(), graded(store, 2, 1)
        assert "was damaged" in store.take_warnings()[0]
        kept = root != "results"
        assert store.totals_for(KLONDIKE).mistakes == ((2, 1) if kept else (1,))
        assert store.load_review(game) == (notes_with(game, 2) if kept else ReviewResults())


def test_games_from_the_second_format_are_kept_whole_and_can_be_graded(bozo_home):
    shutil.copytree(Path(__file__).with_name("second_format"), bozo_home)
    path = bozo_home / FILE_NAME
    before = first_rows(path)
    with Store() as store:
        assert first_rows(path) == before
        result_id, game = store.ungraded()
        store.save_review(game, notes_with(game, 1))
        assert (result_id, store.statistics().overall.mistakes, store.take_warnings()) == (3, (1,), [])
    assert [backup.name[:8] for backup in bozo_home.glob("backups/format-*")] == ["format-2"]


def test_a_deal_with_unnamed_cards_is_never_queued_for_a_verdict_and_keeps_its_notes(store):
    known = toss_up("")
    game = RealGame(known.rules, View(known.start._replace(stock=(UNSEEN,) * 2), tuple(sorted(known.start.stock))))
    give_up_graded(store, play(store.start(game), [parse_move("t1>f")]), 1)
    assert (store.history()[0].verdict, store.unjudged()) == (Verdict.UNKNOWN, [])
    assert query(store.folder / FILE_NAME, "SELECT tries FROM results") == [(0,)]
    with Store() as later:
        assert later.load_review(later.finished_game(1)).mistakes == [0]
