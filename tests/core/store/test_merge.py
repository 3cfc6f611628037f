import io
import json
import random
import shutil
import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from itertools import count, permutations
from pathlib import Path

import pytest

from core.coach.deals.challenges import Challenge
from core.coach.records import HelpKind, ReviewResults
from core.coach.scorecard import Grade, Judgement
from core.dealing import Deal
from core.game import Game
from core.rules import built_in
from core.rules.model.words import Scoring
from core.solver import Verdict
from core.store import codec
from core.store.db import database, schema
from core.store.db.backups import read_backup
from core.store.db.database import FILE_NAME
from core.store.db.merge import MergeSummary, merge
from core.store.export import write_history, write_statistics
from core.store.saves.attempt import GameAttempt
from core.store.store import Store
from core.store.tables import grades, results, statistics
from core.store.tables.results import Selection
from tests.core.store.sampling import parametrize_sampled
from tests.support.records import (
    SMALL,
    deal,
    face_up,
    fill,
    finish,
    ids_in_progress,
    lose,
    move,
    play,
    query,
    win,
    winning_line,
)

TODAY = date(2027, 1, 2)
GOLF = built_in("golf")
VEGAS = replace(SMALL, id="small-vegas", name="Small Vegas", cells=3, scoring=Scoring.VEGAS)
CHALLENGE, WINNABLE_DEAL = Challenge(date(2026, 12, 29), "tripeaks"), 20261229042
FIXTURES = sorted(path.parent.name for path in Path(__file__).parent.glob(f"*/{FILE_NAME}"))
NOTHING = MergeSummary()


class Clock:
    """Stands still until it is moved on. Every game takes no time."""

    def __init__(self):
        self.now = 1_800_000_000.0

    def tick(self, seconds=0.25):
        self.now += seconds


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(time, "time", lambda: clock.now)
    monkeypatch.setattr(GameAttempt, "seconds", property(lambda attempt: attempt.progress.seconds))
    return clock


@pytest.fixture
def computer(tmp_path, monkeypatch):
    # Every merge reads the same few starts again, which would take a third of these tests' time.
    monkeypatch.setattr(codec, "decode_start", cache(codec.decode_start))
    stores, numbers = [], count()

    def new():
        stores.append(Store(tmp_path / f"computer-{next(numbers)}"))
        return stores[-1]

    yield new
    for store in stores:
        store.close()


@pytest.fixture
def laptop(computer):
    return computer()


@pytest.fixture
def desktop(computer):
    return computer()


def sql(store, *statements):
    return query(store.folder / FILE_NAME, *statements)


def send(source, target):
    """Merge as the Store does, without its backup. Only the target's own open games have an owner."""
    with (
        closing(sqlite3.connect(source.folder / FILE_NAME)) as connection,
        closing(sqlite3.connect(":memory:")) as copy,
        closing(sqlite3.connect(target.folder / FILE_NAME)) as record,
        record,
    ):
        connection.backup(copy)
        copy.execute("PRAGMA query_only = ON")
        record.execute("PRAGMA synchronous = OFF")
        record.execute("BEGIN")
        return merge(copy, record, lambda owner: owner is not None)


def exchange(*stores):
    """Leave all with the same record, and check that more merging would change none."""
    for source, target in permutations(stores, 2):
        send(source, target)
    for source, target in permutations(stores, 2):
        before = rows(target)
        assert send(source, target)._replace(already_there=0) == NOTHING
        assert rows(target) == before
        assert shown(source) == shown(target)


def rows(store):
    return {table: sorted(sql(store, f"SELECT * FROM {table}"), key=repr) for table in schema.TABLES}


def exported(store, write):
    text = io.StringIO()
    write(store, Selection(), "json", text)
    return json.loads(text.getvalue())


def saves(store, columns="turns, cursor, marks"):
    return sorted(sql(store, f"SELECT {columns} FROM saves"))


def shown(store):
    """All that a player can see of a record."""
    return {
        "statistics": exported(store, write_statistics),
        "history": exported(store, write_history),
        "holes": store.totals_for(GOLF).scores.holes,
        "recent": store.recent_games(),
        "ticks": store.challenges.dealt(),
        "puzzles": sorted(sql(store, "SELECT state, misses, due, lost, start, turns FROM puzzles"), key=repr),
        "losses": [loss.game and loss.game.start for loss in store.puzzles.losses(99)],
        "favourites": store.favourites.ids(),
        "saves": saves(store, "layout, turns, cursor, marks, abandoned"),
    }


def summaries(store):
    return [line.summary for line in store.history(newest_first=False)]


def grade(store, game, turns):
    """Call the first so many turns mistakes."""
    judgements = {turn: Judgement(Grade.MISTAKE, 0.5) for turn in range(turns)}
    store.save_review(game, ReviewResults({0: Verdict.WINNABLE}, {}, judgements))


def resume(store, turns=None):
    """The latest saved game, or the one with these turns."""
    ids = [save_id for save_id, text in saves(store, "id, turns") if turns in (None, text)]
    return store.resume_saved(next(save for save in store.saved_games() if save.id in ids))


def play_choice(attempt, choice):
    moves = attempt.game.referee.legal_moves(attempt.game.position)
    return play(attempt, [moves[choice % len(moves)]])


def undo(attempt, times=1):
    attempt.game.go_to(max(attempt.game.cursor - times, 0))
    attempt.save()
    return attempt


def put_aside(attempt):
    attempt.put_aside()
    return attempt.turns_text


# Results


def test_results_come_with_their_moves_and_existing_ids_stay(laptop, desktop, clock):
    won = win(laptop, 1)
    clock.tick()
    lose(desktop, 2, GOLF)
    (own,) = desktop.history()
    assert send(laptop, desktop) == MergeSummary(results=1)
    assert send(laptop, desktop) == MergeSummary(already_there=1)
    newer, older = desktop.history()
    assert (newer, desktop.finished_game(older.id).turns) == (own, won.game.turns)
    exchange(laptop, desktop)


def test_two_results_of_one_record_are_never_taken_for_each_other(laptop, desktop):
    lose(laptop, 1)
    send(laptop, desktop)
    copy = "INSERT INTO results SELECT id + 1, {} FROM results"
    names = [name for _, name, *_ in sql(laptop, "PRAGMA table_info(results)")[1:]]
    sql(laptop, copy.format(", ".join("1" if name == "replay" else name for name in names)))
    assert send(laptop, desktop) == MergeSummary(results=1, already_there=1)
    assert send(laptop, desktop) == MergeSummary(already_there=2)


def test_the_id_of_a_result_that_was_reset_is_not_used_again(laptop, desktop):
    lose(desktop, 1), lose(laptop, 2)
    desktop.reset()
    send(laptop, desktop)
    assert [line.id for line in desktop.history()] == [2]


def test_a_result_that_both_have_gains_what_it_lacks(laptop, desktop):
    attempt = move(deal(laptop, 1, GOLF), 3)
    attempt.abandon()
    send(laptop, desktop)
    sql(desktop, "DELETE FROM records", "UPDATE results SET scoring = NULL, score = NULL")
    laptop.record_verdict(1, Verdict.UNWINNABLE)
    grade(laptop, attempt.game, 3)
    assert send(laptop, desktop) == MergeSummary(already_there=1, grades=1)
    assert (shown(desktop), rows(desktop)["records"]) == (shown(laptop), rows(laptop)["records"])


def test_fuller_grades_win_both_ways(laptop, desktop):
    attempt = move(deal(laptop, 1, GOLF), 3)
    attempt.abandon()
    send(laptop, desktop)
    grade(laptop, attempt.game, 1), grade(desktop, attempt.game, 2)
    assert (send(laptop, desktop).grades, send(desktop, laptop).grades) == (0, 1)
    grade(laptop, attempt.game, 3)
    exchange(desktop, laptop)
    assert desktop.statistics().overall.mistakes == (3,)


@pytest.mark.parametrize("verdict", [Verdict.UNKNOWN, Verdict.UNWINNABLE])
def test_a_win_on_either_computer_shows_that_a_lost_deal_was_winnable(laptop, desktop, clock, verdict):
    lose(laptop, 1)
    laptop.record_verdict(1, verdict)
    clock.tick()
    win(desktop, 1)
    exchange(laptop, desktop)
    assert laptop.statistics().overall.result_kinds == "wp"
    assert {line.verdict for line in laptop.history()} == {Verdict.WINNABLE}


@parametrize_sampled("order", [(0, 1, 2), (2, 1, 0), (2, 0, 1)], one_in=3)
def test_a_deal_played_on_three_computers_counts_once(computer, clock, order):
    stores = [computer() for _ in order]
    for store, end in zip(stores, (lose, win, win), strict=True):
        end(store, 1)
        clock.tick()
    first, second, third = (stores[number] for number in order)
    assert (send(first, second).replays, send(second, third).replays) == (1, 1)
    exchange(first, second, third)
    assert summaries(first) == ["Lost", *["Won (practice: replayed deal)"] * 2]


def test_a_deal_finished_on_both_in_one_second_of_an_old_format_counts_the_same_both_ways(computer):
    counted = []
    for order in (1, -1):
        stores = [computer(), computer()]
        for store, end, seconds in zip(stores, (lose, win), (9, 5), strict=True):
            end(store, 1)
            sql(store, f"UPDATE results SET seconds = {seconds}")
        source, target = stores[::order]
        send(source, target)
        counted.append([line.summary for line in target.history() if not line.practice])
    assert counted == [["Won clean"]] * 2


def test_everything_that_has_an_order_follows_the_dates(laptop, desktop, clock):
    games = []
    for number in range(1, 7):
        attempt = move(deal((laptop, desktop)[number % 2], number, GOLF), number)
        attempt.abandon()
        games.append(attempt.game)
        clock.tick()
    send(desktop, laptop)
    history = laptop.history(newest_first=False)
    assert [line.deal.number for line in history] == [1, 2, 3, 4, 5, 6]
    assert history == laptop.history()[::-1] == list(laptop.whole_history(Selection()))
    assert laptop.totals_for(GOLF).scores.holes == tuple(line.score for line in history)
    assert laptop.history(Selection(before=history[3].id), newest_first=False) == history[:3]
    assert [loss.id for loss in laptop.puzzles.losses(2)] == [history[5].id, history[4].id]
    assert laptop.ungraded().id == laptop.unjudged()[0].id == history[5].id
    with closing(sqlite3.connect(laptop.folder / FILE_NAME)) as connection:
        assert results.history_after(connection, Selection(), history[2].id, 2) == history[3:5]
    for game in games:
        grade(laptop, game, len(game.turns))
    assert laptop.statistics().overall.mistakes == (1, 2, 3, 4, 5, 6)


def test_a_loss_on_one_computer_breaks_a_streak_on_the_other(laptop, desktop, clock):
    for number, (store, end) in enumerate([(laptop, win), (laptop, win), (desktop, lose), (laptop, win)]):
        end(store, number, VEGAS)
        clock.tick()
    bankroll = sum(store.totals_for(VEGAS).scores.bankroll for store in (laptop, desktop))
    exchange(laptop, desktop)
    tally = desktop.totals_for(VEGAS)
    assert (tally.streak, tally.best_streak, tally.scores.bankroll) == (1, 2, bankroll)


def test_the_statistics_and_the_history_are_read_in_date_order_without_sorting(bozo_home):
    fill(bozo_home, 30)
    statements = []
    with closing(sqlite3.connect(bozo_home / FILE_NAME)) as connection:
        connection.set_trace_callback(statements.append)
        for selection in (Selection(), Selection((3,)), Selection((3,), before=20)):
            statistics.gather(connection, selection)
            results.history(connection, selection, 9, 0, newest_first=True)
            results.history_after(connection, selection, 0, 9)
            results.history_after(connection, selection, 10, 9)
        grades.newest_ungraded(connection, ())
        results.read_unjudged(connection, 1)
        connection.set_trace_callback(None)
        plans = {text: str(connection.execute(f"EXPLAIN QUERY PLAN {text}").fetchall()) for text in statements}
    # Only the mistakes are sorted: few games are graded, and the others are not read.
    assert [text for text, plan in plans.items() if "TEMP B-TREE" in plan and "SELECT game, mistakes" not in text] == []


# Games


def test_a_game_keeps_its_latest_name_and_other_rules_stay_apart(laptop, desktop, clock):
    lose(laptop, 1, GOLF), lose(laptop, 1)
    clock.tick()
    lose(desktop, 2, replace(SMALL, cells=2))
    clock.tick()
    lose(desktop, 3, replace(SMALL, name="Renamed"))
    send(desktop, laptop), send(laptop, desktop)
    for store in (laptop, desktop):
        played = [(game.rules.name, tally.played) for game, tally in store.statistics().by_game.items()]
        assert played == [("Renamed", 2), ("Small", 1), ("Golf", 1)]


FORGET_THE_RULES = {
    "placeholder": "UPDATE games SET fingerprint = 'lost ' || key, rules = ''",
    "unreadable": "UPDATE games SET rules = '{', last_played = last_played + 9",
    "missing": "DELETE FROM games",
}


@parametrize_sampled("damage", FORGET_THE_RULES, one_in=3)
@pytest.mark.parametrize("into_damaged", [True, False])
def test_a_game_whose_rules_were_lost_gets_them_back(laptop, desktop, clock, damage, into_damaged):
    lose(laptop, 9, GOLF), lose(desktop, 1)
    send(desktop, laptop)
    clock.tick()
    win(desktop, 2), put_aside(move(deal(desktop, 3)))
    sql(desktop, FORGET_THE_RULES[damage])
    source, target = (laptop, desktop) if into_damaged else (desktop, laptop)
    send(source, target)
    assert {game.rules for game in target.played_games()} == {GOLF, SMALL}
    assert (target.totals_for(SMALL).result_kinds, target.totals_for(GOLF).played) == ("lc", 1)
    assert target.resume(SMALL).game.cursor == 1


@pytest.mark.parametrize("damage", ["placeholder", "missing"])
def test_lost_games_that_only_have_the_same_key_stay_apart(laptop, desktop, damage):
    lose(laptop, 1), win(desktop, 2, replace(SMALL, cells=2))
    sql(laptop, FORGET_THE_RULES[damage]), sql(desktop, FORGET_THE_RULES["placeholder"])
    for _ in range(2):
        send(laptop, desktop), send(desktop, laptop)
    for store in (laptop, desktop):
        assert sorted(tally.result_kinds for tally in store.statistics().by_game.values()) == ["c", "l"]
        assert len(store.played_games()) == 2


@pytest.mark.parametrize("damage", FORGET_THE_RULES)
def test_a_game_that_has_lost_its_rules_and_has_no_result_does_not_stop_a_merge(laptop, desktop, damage):
    put_aside(move(deal(laptop, 1, GOLF)))
    sql(laptop, FORGET_THE_RULES[damage])
    lose(laptop, 2)
    assert send(laptop, desktop) == MergeSummary(results=1)
    assert desktop.saved_games() == []


# Saves


@pytest.fixture
def shared_save(laptop, desktop, clock):
    """A game of Golf two turns old, which both computers have."""
    turns = put_aside(move(deal(laptop, 1, GOLF), 2))
    send(laptop, desktop)
    clock.tick()
    return turns


@pytest.fixture
def two_ways(laptop, desktop, clock):
    """The turns of a game as the laptop and the desktop went on with it. Only the laptop has merged the other."""
    put_aside(move(deal(laptop, 1)))
    send(laptop, desktop)
    clock.tick()
    ways = [put_aside(play_choice(resume(store), choice)) for choice, store in enumerate((laptop, desktop))]
    assert send(desktop, laptop).saved_games == 1
    clock.tick()
    return ways


def test_only_begun_saves_come_over_and_none_is_open(laptop, desktop):
    deal(laptop, 1, GOLF), move(deal(laptop, 2)), laptop.start(face_up(Game.dealt(built_in("klondike"), Deal(1))))
    assert send(laptop, desktop) == MergeSummary(saved_games=2)
    assert (ids_in_progress(desktop), saves(desktop, "seat")) == ({"small", "klondike"}, [(None,)] * 2)


@pytest.mark.parametrize("undone", [0, 2])
def test_the_save_that_has_played_more_wins_even_if_the_other_was_opened_later(
    laptop, desktop, clock, shared_save, undone
):
    attempt = undo(resume(laptop), undone)
    turns = put_aside(play_choice(attempt, 0))
    clock.tick()
    put_aside(resume(desktop))
    assert (send(desktop, laptop).saved_games, send(laptop, desktop).saved_games) == (0, 1)
    assert saves(desktop, "id, turns") == saves(laptop, "id, turns") == [(attempt.progress.id, turns)]


def test_of_equal_saves_the_later_wins_and_no_mark_is_lost(laptop, desktop, clock, shared_save):
    hinted = resume(laptop)
    hinted.mark(HelpKind.HINT)
    hinted.put_aside()
    clock.tick()
    put_aside(undo(resume(desktop)))
    exchange(laptop, desktop)
    assert saves(laptop) == [(shared_save, 1, "hint undo")]


def test_a_line_that_only_one_computer_tried_is_not_lost(laptop, desktop, computer):
    put_aside(move(deal(laptop, 1)))
    third = computer()
    send(laptop, desktop), send(laptop, third)
    put_aside(play_choice(undo(play_choice(resume(laptop), 0)), 1))
    put_aside(move(play_choice(resume(desktop), 1)))
    put_aside(play_choice(resume(third), 0))
    exchange(laptop, desktop, third)
    assert sorted(cursor for _, cursor, _ in saves(third)) == [2, 3]


@pytest.mark.parametrize("undone", [0, 2])
def test_a_save_that_was_finished_on_the_other_computer_goes(laptop, desktop, shared_save, undone):
    play_choice(undo(resume(laptop), undone), 0).abandon()
    assert send(desktop, laptop) == NOTHING
    assert send(laptop, desktop) == MergeSummary(results=1)
    assert saves(laptop) == saves(desktop) == []


@pytest.mark.parametrize(
    ("change", "left"),
    [
        ("UPDATE results SET moves = moves", 0),
        ("UPDATE results SET finished = finished - 9", 1),
        ("UPDATE records SET turns = 'draw' || char(10)", 1),
    ],
)
def test_an_older_result_ends_the_save_that_it_continues(laptop, desktop, shared_save, change, left):
    move(resume(laptop)).abandon()
    sql(laptop, "UPDATE results SET save = NULL", change)
    exchange(laptop, desktop)
    assert len(saves(desktop)) == left


def test_a_save_of_a_deal_that_the_other_computer_has_played_becomes_practice(laptop, desktop):
    put_aside(move(deal(laptop, 1))), lose(desktop, 1)
    exchange(laptop, desktop)
    assert resume(laptop).practice == "replayed deal"


def test_a_game_that_went_two_ways_is_kept_twice(laptop, desktop, two_ways):
    exchange(laptop, desktop)
    assert [turns for turns, *_ in saves(desktop)] == sorted(two_ways)


@parametrize_sampled(("player", "way", "order"), [(0, 0, 1), (0, 1, -1), (1, 1, 1), (1, 1, -1)], one_in=3)
class TestEitherWayCanGoOn:
    def test_played_on(self, laptop, desktop, two_ways, player, way, order):
        further = put_aside(move(resume((laptop, desktop)[player], two_ways[way])))
        exchange(*(laptop, desktop)[::order])
        assert [turns for turns, *_ in saves(laptop)] == sorted([further, two_ways[1 - way]])

    def test_finished_after_an_undo(self, laptop, desktop, clock, two_ways, player, way, order):
        attempt = resume((laptop, desktop)[player], two_ways[way])
        two_ways[way] = put_aside(move(attempt))
        send(desktop, laptop)
        play_choice(undo(resume((laptop, desktop)[player], two_ways[way])), 0).abandon()
        exchange(*(laptop, desktop)[::order])
        assert [turns for turns, *_ in saves(laptop)] == [two_ways[1 - way]]
        clock.tick()
        finish(resume(desktop))
        exchange(*(laptop, desktop)[::order])
        assert (saves(laptop), summaries(laptop)) == ([], ["Lost", "Won (practice: replayed deal)"])


def test_an_open_save_is_not_changed_and_its_further_state_comes_in_beside_it(laptop, desktop, shared_save):
    further = put_aside(move(resume(laptop)))
    on_the_table = resume(desktop)
    (before,) = rows(desktop)["saves"]
    assert [send(laptop, desktop).saved_games for _ in range(2)] == [1, 0]
    assert before in rows(desktop)["saves"]
    on_the_table.put_aside()
    assert [turns for turns, *_ in saves(desktop)] == [shared_save, further]
    exchange(laptop, desktop)
    assert [turns for turns, *_ in saves(desktop)] == [further]


def test_an_open_save_outlasts_its_result_until_it_is_put_aside(laptop, desktop, shared_save):
    move(resume(laptop)).abandon()
    on_the_table = resume(desktop)
    before = rows(desktop)["saves"]
    send(laptop, desktop)
    assert rows(desktop)["saves"] == before
    on_the_table.put_aside()
    exchange(laptop, desktop)
    assert saves(desktop) == []


@parametrize_sampled("damage", ["turns = turns || 'nonsense'", "start = ''", "verdicts = '['", "saved = 'x'"], one_in=3)
def test_a_spoilt_save_does_not_replace_a_sound_one(laptop, desktop, shared_save, damage):
    put_aside(move(resume(laptop)))
    sql(laptop, f"UPDATE saves SET {damage}")
    assert send(laptop, desktop) == NOTHING
    assert resume(desktop).turns_text == shared_save


def test_a_sound_save_comes_in_beside_one_that_cannot_be_read(laptop, desktop, shared_save):
    sql(desktop, "UPDATE saves SET start = '', unreadable = 1")
    assert [send(laptop, desktop).saved_games for _ in range(2)] == [1, 0]
    assert resume(desktop).turns_text == shared_save


# Challenges, puzzles and favourites


def win_at_once(store, number, rules):
    attempt = deal(store, number, rules)
    *moves, last = winning_line(rules, attempt.game.position)
    attempt.game.play(moves)
    return play(attempt, [last])


def play_challenge(store, end=win_at_once):
    store.challenges.keep(CHALLENGE, Deal(WINNABLE_DEAL))
    return end(store, WINNABLE_DEAL, CHALLENGE.rules)


def set_puzzle(store, today=TODAY):
    """From the newest loss."""
    (loss,) = store.puzzles.losses(1)
    return store.puzzles.add(loss.game, loss, today)


def test_a_challenge_keeps_its_earliest_win(laptop, desktop, clock):
    play_challenge(laptop)
    first = laptop.challenges.dealt()
    clock.tick(60)
    play_challenge(desktop)
    sql(desktop, "UPDATE challenges SET moves = 999", "UPDATE results SET moves = 999")
    laptop.reset()
    exchange(laptop, desktop)
    assert desktop.challenges.dealt() == first


def test_a_tick_is_a_replay_if_the_other_computer_lost_the_deal_first(laptop, desktop, clock):
    play_challenge(laptop, lose)
    clock.tick()
    play_challenge(desktop)
    assert (send(laptop, desktop).challenges, send(desktop, laptop).challenges) == (0, 1)
    assert [store.challenges.dealt()[CHALLENGE].earliest_win.is_replay for store in (laptop, desktop)] == [True, True]


def test_a_challenge_that_was_dealt_differently_takes_the_deal_that_was_won(laptop, desktop):
    laptop.challenges.keep(CHALLENGE, Deal(1))
    play_challenge(desktop)
    exchange(laptop, desktop)
    assert laptop.challenges.game_of(CHALLENGE).deal == Deal(WINNABLE_DEAL)


@pytest.mark.parametrize("has_old_ids", [False, True])
def test_two_puzzles_from_one_loss_are_one(laptop, desktop, clock, has_old_ids):
    win(desktop, 2)
    clock.tick()
    lose(laptop, 1)
    send(laptop, desktop)
    for store, misses in ((laptop, 2), (desktop, 1)):
        puzzle = set_puzzle(store)
        for _ in range(misses):
            store.puzzles.note_missed(puzzle.id, TODAY - timedelta(misses))
        if has_old_ids:
            sql(store, f"UPDATE puzzles SET id = 'old {misses}'")
    assert (send(desktop, laptop).puzzles, send(laptop, desktop).puzzles) == (0, 1)
    assert (desktop.puzzles.due(TODAY), desktop.puzzles.losses(9)) == ([], [])
    (puzzle,) = desktop.puzzles.due(TODAY + timedelta(1))
    assert puzzle.misses == 2
    desktop.puzzles.note_solved(puzzle.id)
    exchange(laptop, desktop)
    assert laptop.puzzles.counts(TODAY) == (1, 0, 0)


def test_a_puzzle_beats_a_loss_that_was_passed_over_and_outlasts_a_reset(laptop, desktop):
    lose(laptop, 1)
    send(laptop, desktop)
    desktop.puzzles.pass_over(*desktop.puzzles.losses(1))
    puzzle = set_puzzle(laptop)
    laptop.reset()
    exchange(laptop, desktop)
    assert ([kept.id for kept in desktop.puzzles.due(TODAY)], laptop.puzzles.losses(9)) == ([puzzle.id], [])


def test_the_latest_choice_of_a_favourite_wins(laptop, desktop, clock):
    choices = [(laptop, "golf", True), (desktop, "yukon", True), (laptop, "bozo", True), (desktop, "golf", False)]
    for store, game, is_favourite in choices:
        store.favourites.choose(game, is_favourite)
        clock.tick()
    assert send(desktop, laptop) == MergeSummary(favourites=2)
    exchange(laptop, desktop)
    assert desktop.favourites.ids() == ["yukon", "bozo"]


def test_a_star_can_be_taken_off_on_a_computer_whose_clock_is_behind(laptop, desktop, clock):
    laptop.favourites.choose("golf", True)
    send(laptop, desktop)
    clock.tick(-3600)
    desktop.favourites.choose("golf", False)
    exchange(laptop, desktop)
    assert laptop.favourites.ids() == []


# Play that could not be written


def miss_twice(store):
    puzzle = set_puzzle(store)
    store.puzzles.note_missed(puzzle.id, TODAY), store.puzzles.note_missed(puzzle.id, TODAY + timedelta(3))


PLAY = {
    "star": lambda store: store.favourites.choose("yukon", True),
    "unstar": lambda store: store.favourites.choose("golf", False),
    "open a challenge": lambda store: store.challenges.keep(CHALLENGE._replace(event="spider"), Deal(5)),
    "open it again": lambda store: store.challenges.keep(CHALLENGE, Deal(5)),
    "win a challenge": lambda store: win_at_once(store, WINNABLE_DEAL, CHALLENGE.rules),
    "set a puzzle": set_puzzle,
    "set a fresh puzzle": lambda store: store.puzzles.add(Game.dealt(SMALL, Deal(7)), None, TODAY),
    "set and miss": miss_twice,
    "miss": lambda store: store.puzzles.note_missed(store.puzzles.due(date.max)[0].id, TODAY),
    "solve": lambda store: store.puzzles.note_solved(store.puzzles.due(date.max)[0].id),
    "withdraw": lambda store: store.puzzles.withdraw(store.puzzles.due(date.max)[0].id),
}


@parametrize_sampled("name", PLAY, one_in=3)
def test_play_made_in_an_empty_record_and_merged_is_the_same_as_play_written_directly(
    laptop, desktop, computer, clock, monkeypatch, name
):
    lose(laptop, 1), lose(laptop, 2)
    laptop.puzzles.note_missed(set_puzzle(laptop).id, TODAY)
    laptop.challenges.keep(CHALLENGE, Deal(WINNABLE_DEAL))
    laptop.favourites.choose("golf", True)
    send(laptop, desktop)
    clock.tick()
    before, latest, keep = shown(laptop), {}, laptop._writer.write

    def note_and_keep(change, subject=None, is_play=False):
        if is_play:
            latest[subject] = change
        keep(change, subject, is_play)

    monkeypatch.setattr(laptop._writer, "write", note_and_keep)
    PLAY[name](laptop)
    after, unwritten = shown(laptop), computer()
    for store in (unwritten, unwritten, laptop):
        with closing(sqlite3.connect(store.folder / FILE_NAME)) as connection, connection:
            for change in latest.values():
                change(connection)
    send(unwritten, desktop)
    assert shown(desktop) == shown(laptop) == after
    assert (after == before) == (name == "open it again")


def test_a_challenge_won_while_the_record_was_locked_is_ticked_at_the_next_start(bozo_home, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0)
    with Store() as store:
        store.challenges.keep(CHALLENGE, Deal(WINNABLE_DEAL))
    with closing(sqlite3.connect(bozo_home / FILE_NAME, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with Store(in_background=True) as store:
            win_at_once(store, WINNABLE_DEAL, CHALLENGE.rules)
        assert other.execute("SELECT won FROM challenges").fetchall() == [(None,)]
    with Store() as store:
        assert store.challenges.dealt()[CHALLENGE].earliest_win.is_replay is False


# Whole records


@parametrize_sampled("fixture", FIXTURES, one_in=6)
def test_a_stored_record_merges_into_an_empty_one_and_into_itself(laptop, tmp_path, fixture):
    folder = shutil.copytree(Path(__file__).with_name(fixture), tmp_path / "upgraded")
    copy = shutil.copy(folder / FILE_NAME, tmp_path)
    with Store(folder) as upgraded, read_backup(Path(copy)) as backup:
        before = shown(upgraded)
        assert upgraded.merge(backup) == MergeSummary(already_there=backup.results)
        assert shown(upgraded) == before
        summary = laptop.merge(backup)
        assert (summary.results, summary.replays, summary.saved_games) == (backup.results, 0, backup.saved_games)
        assert shown(laptop) | {"saves": laptop.saved_games()} == before | {"saves": upgraded.saved_games()}


@pytest.mark.slow
def test_no_spoilt_value_in_a_source_stops_a_merge(laptop, desktop):
    grade(laptop, lose(laptop, 1).game, 1)
    set_puzzle(laptop), play_challenge(laptop), put_aside(move(deal(laptop, 2)))
    laptop.favourites.choose("golf", True)
    with closing(sqlite3.connect(laptop.folder / FILE_NAME)) as record, closing(schema.empty_database()) as sound:
        record.backup(sound)
        columns = [(table, name) for table, names in schema.column_names(sound).items() for name in names]
        values = ("NULL", "''", "x'ff'", "9e999")
        damage = [f"UPDATE OR IGNORE {table} SET {name} = {value}" for table, name in columns for value in values]
        source, targets, tried = schema.empty_database(), [schema.empty_database(), sound], 0
        with closing(source), closing(targets[0]):
            for statement in [*damage, *(f"DELETE FROM {table}" for table in schema.TABLES)]:
                sound.backup(source)
                try:
                    source.execute(statement)
                except sqlite3.IntegrityError:
                    continue
                tried += 1
                for target in targets:
                    target.execute("BEGIN")
                    merge(source, target)
                    mistyped = (
                        f"SELECT 1 FROM {table} WHERE {schema.mistyped(target, table)}" for table in schema.TABLES
                    )
                    assert not target.execute(" UNION ".join(mistyped)).fetchall(), statement
                    target.rollback()
    assert tried > len(columns)


def random_play(dice):
    """Something that can be done alike on any computer."""
    number, rules, game = dice.randrange(6), dice.choice([SMALL, VEGAS]), dice.choice(["golf", "yukon", "bozo"])
    is_favourite, turns = dice.random() < 0.6, dice.randrange(1, 4)

    def lose_and_miss_the_puzzle(store):
        lose(store, unplayed)
        store.puzzles.note_missed(set_puzzle(store).id, TODAY + timedelta(number))

    def lose_and_grade(store):
        attempt = move(deal(store, unplayed, GOLF), turns)
        attempt.abandon()
        grade(store, attempt.game, turns)

    unplayed = dice.randrange(100, 1_000_000)
    return dice.choice(
        [
            lambda store: win(store, number, rules),
            lambda store: lose(store, number, rules),
            lambda store: lose(store, number, GOLF),
            lambda store: put_aside(move(deal(store, unplayed), turns)),
            lambda store: store.favourites.choose(game, is_favourite),
            lambda store: play_challenge(store, lose),
            lose_and_miss_the_puzzle,
            lose_and_grade,
        ]
    )


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_computers_that_merge_at_random_end_as_one_that_played_it_all(computer, clock, seed):
    dice, alone = random.Random(seed), computer()
    stores = [computer() for _ in range(2 + seed % 2)]
    for step in range(30):
        clock.tick(dice.choice([0.25, 60]))
        action = play_challenge if step == 20 else random_play(dice)
        action(dice.choice(stores)), action(alone)
        if dice.random() < 0.3:
            send(*dice.sample(stores, 2))
    exchange(*stores)
    assert shown(stores[0]) == shown(alone)


@pytest.mark.parametrize("seed", [pytest.param(0, marks=pytest.mark.slow), 67])
def test_saves_that_are_played_on_at_random_settle_and_count_once(computer, clock, seed):
    dice, stores = random.Random(seed), [computer() for _ in range(3)]
    for number in range(2):
        put_aside(move(deal(stores[0], number)))
    for _ in range(40):
        clock.tick()
        store, other = dice.sample(stores, 2)
        if dice.random() < 0.4 or not (saved := store.saved_games()):
            send(other, store)
            once = rows(store)
            assert (send(other, store).saved_games, rows(store)) == (0, once)
            continue
        attempt = undo(store.resume_saved(dice.choice(saved)), dice.choice([0, 0, 1, 3]))
        play_choice(attempt, dice.randrange(3))
        attempt.abandon() if dice.random() < 0.1 else attempt.put_aside()
    exchange(*stores)
    counted = [line.deal for line in stores[0].history() if not line.practice]
    assert sorted(one.number for one in counted) == sorted({line.deal.number for line in stores[0].history()})
    assert {one.number for one in counted} | {save.deal.number for save in stores[0].saved_games()} == {0, 1}
