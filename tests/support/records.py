"""Real games played into a store, and long records made from them."""

import random
import sqlite3
from contextlib import closing
from dataclasses import replace
from functools import cache

from core.coach.records import HelpKind
from core.dealing import Deal
from core.game import Game
from core.rules import built_in
from core.solver import Budget, Verdict, solve
from core.store.db import schema
from core.store.db.database import FILE_NAME
from core.store.store import Store
from core.store.tables.counting import Origin, Outcome, result_kind

FREECELL, KLONDIKE, BOZO = map(built_in, ("freecell", "klondike", "bozo"))
# Every deal of this is won in a dozen moves or so.
SMALL = replace(FREECELL, id="small", name="Small", aliases=(), published=None, ranks=3, piles=(3, 3, 3, 3))


def query(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return [row for statement in statements for row in connection.execute(statement).fetchall()]


def first_rows(path):
    """What is in the tables and columns that every format has."""
    with closing(schema.empty_database(1)) as first:
        names = [table for (table,) in first.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        columns = {table: [row[1] for row in first.execute(f"PRAGMA table_info({table})")] for table in names}
    return [
        query(path, f"SELECT {', '.join(columns[table])} FROM {table}") for table in names if table in schema.TABLES
    ]


def ids_in_progress(store):
    return {save.game_id for save in store.saved_games()}


def totals_by_id(store):
    """For a game whose rules have been edited, under those that were played last."""
    return {game.id: totals for game, totals in reversed(store.statistics().by_game.items())}


@cache
def winning_line(rules, position):
    result = solve(rules, position, Budget(nodes=1_000_000), shorten=False)
    assert result.verdict is Verdict.WINNABLE
    return result.moves


def deal(store, number, rules=SMALL, origin=None):
    return store.start(Game.dealt(rules, Deal(number)), origin)


def face_up(game):
    """A copy of a game's start, as if it were typed in with every card showing."""
    return Game(game.rules, game.start._replace(face_down=(0,) * len(game.start.tableau)))


def play(attempt, moves):
    for move in moves:
        attempt.game.play([move])
        attempt.save()
    return attempt


def move(attempt, times=1):
    """Make any legal move."""
    for _ in range(times):
        play(attempt, attempt.game.referee.legal_moves(attempt.game.position)[-1:])
    return attempt


def finish(attempt):
    """Win, or play a game without choices to its end."""
    if attempt.game.rules.has_choices:
        return play(attempt, winning_line(attempt.game.rules, attempt.game.position))
    while not attempt.is_over:
        move(attempt)
    return attempt


def win(store, number, rules=SMALL, origin=None):
    return finish(deal(store, number, rules, origin))


def lose(store, number, rules=SMALL, origin=None):
    attempt = move(deal(store, number, rules, origin))
    attempt.abandon()
    return attempt


def fill(folder, count, games=("bozo", "spider-1", "golf", "canfield", "freecell", "klondike")):
    """A record of `count` results by a player who improves: copies of real rows, with made-up figures."""
    with Store(folder) as store:
        for game in games:
            attempt = move(deal(store, 1, built_in(game)), 15)
            attempt.keep_verdict(0, Verdict.WINNABLE if attempt.game.rules.has_choices else Verdict.UNWINNABLE)
            attempt.abandon()
    dice = random.Random(count)
    with closing(sqlite3.connect(folder / FILE_NAME)) as database, database:
        models = database.execute("SELECT results.id, game, games.id FROM results JOIN games ON key = game").fetchall()
        last = database.execute("SELECT max(finished) FROM results").fetchone()[0]
        for number in range(len(models) + 1, count + 1):
            model, key, game = dice.choices(models, range(1, len(models) + 1))[0]
            row = _made_up(dice, built_in(game), skill=0.35 + 0.45 * number / count)
            finished = last - (count - number) * 20_000_000 // count
            database.execute(
                "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, 0, ?, ?, ?, ?, ?, ?, ?, ?, 0, ?, ?, 0, NULL)",
                (number, key, finished, f"{100_000_000 + number} random ordered", dice.getrandbits(63), *row),
            )
            database.execute(
                "INSERT INTO records SELECT ?, start, turns, cursor, verdicts, helped FROM records WHERE result = ?",
                (number, model),
            )
        database.execute("UPDATE results SET finished = finished - 20000000 WHERE id <= ?", (len(models),))


def _made_up(dice, rules, skill):
    origin = Origin.WINNABLE_ONLY if rules.has_choices and dice.random() < 0.1 else Origin.RANDOM
    winnable = origin is Origin.WINNABLE_ONLY or (rules.has_choices and dice.random() < 0.8)
    won = winnable and dice.random() < skill
    outcome = Outcome.WON if won else Outcome.LOST
    verdict = Verdict.WINNABLE if winnable else Verdict.UNWINNABLE
    marks = dice.choice([set(), set(), {HelpKind.UNDO}, {HelpKind.HINT}])
    standing = result_kind(outcome, marks, False, verdict, False)
    left = 0 if won else 2 * round(dice.triangular(8, 26, 20))
    figures = (dice.uniform(120, 600), dice.randrange(90, 180), left, won or not rules.has_choices)
    score = None if rules.scored_by == "none" else left if rules.scored_by == "golf" else 750 - 10 * left
    return origin, outcome, " ".join(marks), standing, *figures, verdict, rules.scored_by, score
