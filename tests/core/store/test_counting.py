"""The rules of docs/statistics.md."""

from dataclasses import replace

import pytest

from core.coach.records import HelpKind
from core.dealing import Deal, Shuffle
from core.game import Game
from core.solver import Verdict
from core.store.store import Store
from core.store.tables.counting import Origin, Outcome, ResultKind
from core.store.tables.results import DealFilter, Selection
from tests.support.records import BOZO, SMALL, deal, finish, ids_in_progress, lose, move, totals_by_id, win


def record(store):
    tally = store.statistics().overall
    return tally.played, tally.won, tally.lost


@pytest.fixture
def clock(monkeypatch):
    class Clock:
        now = 0.0

        def monotonic(self):
            return self.now

    monkeypatch.setattr("core.store.saves.attempt.time", clock := Clock())
    return clock


def test_a_game_counts_from_its_first_move(store):
    untouched = deal(store, 1)
    assert not untouched.abandoning_loses
    untouched.abandon()
    assert record(store) == (0, 0, 0)
    begun = move(deal(store, 1))
    assert begun.abandoning_loses
    begun.abandon()
    assert record(store) == (1, 0, 1)


def test_quitting_is_no_loss():
    with Store() as store:
        move(deal(store, 1))
    with Store() as store:
        assert record(store) == (0, 0, 0)
        assert ids_in_progress(store) == {"small"}
        assert finish(store.resume()).summary == "Won clean"
        assert record(store) == (1, 1, 0)
        assert ids_in_progress(store) == set()


def test_restarting_and_dealing_anew_is_a_loss_even_after_quitting():
    with Store() as store:
        attempt = move(deal(store, 1), 2)
        attempt.game.restart()
        attempt.save()
    with Store() as store:
        store.resume().abandon()
        assert record(store) == (1, 0, 1)


@pytest.mark.parametrize("mark", [HelpKind.HINT, HelpKind.VERDICT, HelpKind.REWIND])
def test_help_makes_an_assisted_win_and_survives_restarting_and_quitting(mark):
    with Store() as store:
        attempt = move(deal(store, 1))
        attempt.mark(mark)
        attempt.game.restart()
        attempt.save()
    with Store() as store:
        assert finish(store.resume()).summary == "Won assisted"
        assert record(store) == (1, 1, 0)
        assert store.totals_for(SMALL).count(ResultKind.ASSISTED) == 1


@pytest.mark.parametrize("go_back", [Game.undo, Game.restart])
@pytest.mark.parametrize("saved_between", [True, False])
def test_going_back_makes_a_win_with_undo(store, go_back, saved_between):
    attempt = move(deal(store, 1), 2)
    go_back(attempt.game)
    if saved_between:
        attempt.save()
    assert finish(attempt).summary == "Won with undo"
    assert store.totals_for(SMALL).count(ResultKind.WITH_UNDO) == 1


def test_a_result_is_recorded_once_whatever_happens_afterwards(store):
    attempt = win(store, 1)
    attempt.game.undo()
    attempt.save()
    attempt.mark(HelpKind.HINT)
    attempt.game.redo()
    attempt.save()
    attempt.abandon()
    assert (attempt.summary, store.statistics().overall.result_kinds) == ("Won clean", ResultKind.CLEAN)


def test_an_auto_solved_game_stands_apart(store):
    win(store, 1)
    watched = deal(store, 2)
    assert watched.auto_solve_changes_count
    watched.mark(HelpKind.AUTO_SOLVE)
    assert not watched.auto_solve_changes_count
    assert finish(watched).outcome is Outcome.AUTO_SOLVED
    tally = store.totals_for(SMALL)
    assert (tally.played, tally.won, tally.auto_solved, tally.streak) == (1, 1, 1, 1)


def test_handing_a_game_over_cannot_save_a_streak_or_dodge_a_loss(store):
    win(store, 1)
    for number, end in ((2, finish), (3, lambda attempt: attempt.abandon())):
        attempt = move(deal(store, number))
        attempt.mark(HelpKind.AUTO_SOLVE)
        end(move(attempt))
        assert store.totals_for(SMALL).streak == 0
    assert (record(store), store.totals_for(SMALL).auto_solved) == ((2, 1, 1), 1)


@pytest.mark.parametrize("first", [win, lose])
def test_replaying_a_deal_farms_nothing(store, clock, first):
    first(store, 1)
    before = store.totals_for(SMALL)
    for replay in (win, win, lose):
        assert replay(store, 1).practice == "replayed deal"
    after = store.totals_for(SMALL)
    assert (after.played, after.won, after.practice) == (1, before.won, 3)
    assert replace(after, result_kinds=before.result_kinds) == before
    assert after.best_streak == before.best_streak


def test_a_deal_is_known_by_its_cards_and_not_by_its_name(store):
    finish(store.start(Game.dealt(SMALL, Deal(1, shuffle=Shuffle("none")))))
    assert store.start(Game.dealt(SMALL, Deal(2, shuffle=Shuffle("riffle", 0)))).practice == "replayed deal"
    win(store, 3)
    assert deal(store, 3, replace(SMALL, id="copy")).practice == "replayed deal"
    assert deal(store, 3, replace(SMALL, cells=3)).practice is None


def test_a_deal_that_is_saved_half_played_cannot_be_started_afresh(store):
    move(deal(store, 1)).put_aside()
    assert win(store, 1).practice == "replayed deal"
    assert finish(store.resume()).practice is None
    assert record(store) == (1, 1, 0)


def test_a_typed_in_position_is_practice(store):
    game = Game.dealt(SMALL, Deal(1))
    typed = finish(store.start(Game(SMALL, game.start)))
    assert typed.summary == "Won (practice: typed-in position)"
    assert record(store) == (0, 0, 0)


def test_a_gathered_and_hand_shuffled_game_counts(store):
    finish(store.start(Game(SMALL, Game.dealt(SMALL, Deal(1)).start), Origin.HAND_SHUFFLED))
    assert record(store) == (1, 1, 0)


def test_a_proof_that_arrives_later_mends_the_streak(store):
    for number, end in enumerate([win, win, lose, win]):
        end(store, number)
    tally = store.totals_for(SMALL)
    assert (tally.streak, tally.best_streak, tally.winnable_win_rate) == (1, 2, (0.75, 1.0))
    (waiting,) = store.unjudged(10)
    assert (waiting.rules, waiting.start) == (SMALL, Game.dealt(SMALL, Deal(2)).start)
    store.record_verdict(waiting.id, Verdict.UNWINNABLE)
    tally = store.totals_for(SMALL)
    assert (tally.streak, tally.best_streak, tally.winnable_win_rate, tally.win_rate) == (3, 3, (1.0, 1.0), 0.75)
    assert store.unjudged() == []


def test_a_deal_that_defeats_the_solver_goes_to_the_back_of_the_queue(store):
    lose(store, 1), lose(store, 2)
    newer, older = store.unjudged(2)
    store.record_verdict(newer.id, Verdict.UNKNOWN)
    assert store.unjudged(2) == [older, newer._replace(tries=1)]


def test_verdicts_that_need_no_search(store):
    lose(store, 1, origin=Origin.WINNABLE_ONLY)
    for number, cursor, verdict in ((2, 1, Verdict.WINNABLE), (3, 0, Verdict.UNWINNABLE), (4, 1, Verdict.UNWINNABLE)):
        attempt = move(deal(store, number))
        attempt.keep_verdict(cursor, verdict)
        attempt.abandon()
    lose(store, 5), win(store, 5)
    verdicts = [entry.verdict for entry in store.history(newest_first=False)]
    assert verdicts == ["winnable", "winnable", "unwinnable", "unknown", "winnable", "winnable"]


def test_winnable_only_deals_can_be_filtered(store):
    win(store, 1, origin=Origin.WINNABLE_ONLY), lose(store, 2)
    rates = {deals: store.statistics(Selection(None, deals)).overall.win_rate for deals in DealFilter}
    assert rates == {DealFilter.ALL: 0.5, DealFilter.ORDINARY: 0, DealFilter.WINNABLE_ONLY: 1}


def test_a_game_without_choices_ends_by_itself_with_its_cards_left(store):
    attempt = finish(deal(store, 1, BOZO))
    lose(store, 2, BOZO), finish(deal(store, 1, BOZO))
    assert attempt.outcome is Outcome.LOST
    assert store.cards_left(store.selection_for(BOZO)) == {len(attempt.game.position.tableau): 1}
    assert store.history(newest_first=False)[0].verdict is Verdict.UNWINNABLE


def test_the_clock_runs_from_the_first_move_and_not_while_paused_or_closed(clock):
    with Store() as store:
        attempt = deal(store, 1)
        for step in (move, lambda _: attempt.pause(), lambda _: attempt.unpause()):
            clock.now += 100
            step(attempt)
        clock.now += 7
        attempt.game.restart()
        attempt.save()
        clock.now += 3
    clock.now += 5000
    with Store() as store:
        attempt = store.resume()
        clock.now += 1
        finish(attempt)
        clock.now += 50
        assert attempt.seconds == store.totals_for(SMALL).best_seconds == 111


def test_best_and_median_are_of_wins_only(store, clock):
    moves = []
    for number, seconds in enumerate([30, 10, 70, 20]):
        attempt = move(deal(store, number))
        clock.now += seconds
        moves.append(finish(attempt).game.move_count)
    lose(store, 9)
    tally = store.statistics().overall
    assert (tally.best_seconds, tally.median_seconds) == (10, 25)
    assert (tally.best_moves, tally.median_moves) == (min(moves), sum(sorted(moves)[1:3]) / 2)


def test_editing_the_rules_starts_a_new_record_and_renaming_does_not(store):
    edited = replace(SMALL, cells=3)
    win(store, 1), lose(store, 2, edited), win(store, 3, replace(SMALL, name="Tiny"))
    win(store, 4, replace(SMALL, id="other", name="Small"))
    rows = {game.name: (tally.won, tally.lost) for game, tally in store.statistics().by_game.items()}
    assert rows == {"Tiny (rules 1)": (2, 0), "Small (small, rules 2)": (0, 1), "Small (other)": (1, 0)}
    assert (store.totals_for(edited).lost, totals_by_id(store)["small"].won) == (1, 2)
