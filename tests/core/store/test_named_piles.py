"""Games whose rules files declare named sets of piles are kept like any other, and their layout is only a label."""

import json
import random
import shutil
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from core.dealing import Deal
from core.folders import own_games_folder
from core.game import Game
from core.rules import Catalogue, Transfer, built_in, piles_of
from core.rules.catalogue.fingerprint import fingerprint
from core.solver import Budget, Verdict, solve
from core.store import codec
from core.store.db.backups import read_backup
from core.store.db.database import FILE_NAME
from core.store.store import Store
from tests.support.records import deal, lose, move, play, query, win

BUILT_IN = ["terrace", "windmill", "royal-cotillion", "chessboard"]
HEADING = 'ranks = 3\nstart = "choice"\n'
LEFT = '[pile.left]\ndeal = [2, 2, 2]\nbuild = "up-or-down suit wrap"\n'
RIGHT = '[pile."höger"]\ndeal = [2, 2, 2]\nbuild = "down any wrap"\n'
WIDE, TALL = ["left foundations höger"], ["foundations", "left höger"]


def own_game(sets=LEFT + RIGHT, folder=None, **labels):
    path = (folder or own_games_folder()) / "mine.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = [f"{name} = {json.dumps(value)}\n" for name, value in labels.items()]
    path.write_text("".join([*lines, HEADING, sets]), "utf-8")
    return Catalogue().find(str(path))


def game_called(name):
    return own_game(layout=WIDE) if name == "mine" else built_in(name)


def state(game):
    return game.rules, game.rules.layout, game.start, game.turns, game.cursor, game.position


def play_at_random(attempt, times):
    dice, game = random.Random(times), attempt.game
    while len(game.turns) < times and (moves := game.referee.legal_moves(game.position)):
        play(attempt, [dice.choice(moves)])
    return attempt


@pytest.mark.parametrize("name", [*BUILT_IN, "mine"])
def test_a_game_is_saved_finished_counted_backed_up_and_merged(name, tmp_path):
    rules = game_called(name)
    with Store() as store:
        saved, lost = play_at_random(deal(store, 1, rules), 6), play_at_random(deal(store, 2, rules), 5)
        saved.game.undo()
        saved.save()
        lost.abandon()
        backup_path = store.back_up(tmp_path / "backup.sqlite3")
    with Store(tmp_path / "other") as other, read_backup(backup_path) as backup:
        lose(other, 3, rules)
        assert [other.merge(backup)[:5] for _ in range(2)] == [(1, 0, 0, 0, 1), (0, 1, 0, 0, 0)]
        assert (other.totals_for(rules).lost, len(other.played_games())) == (2, 1)
        assert state(other.resume().game) == state(saved.game)
    with Store() as store:
        assert state(store.resume().game) == state(saved.game)
        assert state(store.finished_game(store.history()[0].id)) == state(lost.game)
        assert [(deal.rules, deal.start) for deal in store.unjudged(5)] == [(rules, lost.game.start)]
        assert (store.totals_for(rules).lost, store.take_warnings()) == (1, [])


def test_a_win_of_the_player_s_own_game_is_counted(store):
    rules = own_game()
    won = win(store, 1, rules)
    assert (store.totals_for(rules).won, store.finished_game(store.result_of(won)).is_won) == (1, True)


@pytest.mark.slow
@pytest.mark.parametrize("name", BUILT_IN)
def test_a_win_of_a_built_in_game_is_counted(store, name):
    games = (Game.dealt(built_in(name), Deal(number)) for number in range(1, 100))
    searches = ((game, solve(game.rules, game.start, Budget(nodes=20_000), shorten=False)) for game in games)
    game, result = next((game, result) for game, result in searches if result.verdict is Verdict.WINNABLE)
    attempt = store.start(game)
    game.play(result.moves)
    attempt.save()
    assert (store.totals_for(game.rules).won, store.finished_game(store.result_of(attempt)).is_won) == (1, True)


@pytest.mark.parametrize("is_typed", [False, True], ids=["dealt", "typed"])
@pytest.mark.parametrize("name", ["terrace", "chessboard", "mine"])
def test_a_game_resumes_before_and_after_its_base_is_chosen(name, is_typed):
    rules = game_called(name)
    awaits_base, game = piles_of(rules).awaits_base, Game.dealt(rules, Deal(1))
    with Store() as store:
        store.start(Game(rules, game.start) if is_typed else game)
    with Store() as store:
        attempt = store.resume()
        start, referee = attempt.game.position, attempt.game.referee
        assert (awaits_base(start), start) == (True, game.start)
        homeward = [
            move
            for move in referee.legal_moves(start)
            if isinstance(move, Transfer) and referee.apply(start, move).foundations != start.foundations
        ]
        chosen = play(attempt, [max(homeward, key=lambda move: referee.apply(start, move).base)]).game.position
        assert chosen.base != start.base
    with Store() as store:
        attempt = store.resume()
        assert (awaits_base(attempt.game.position), attempt.game.position) == (False, chosen)
        attempt.game.undo()
        assert attempt.game.position == start
        attempt.abandon()
        store.start(Game(rules, chosen))
    with Store() as store:
        assert (store.resume().game.start, store.take_warnings()) == (chosen, [])


@pytest.mark.parametrize(
    "sets",
    [RIGHT + LEFT, LEFT + RIGHT.replace("down any", "up any"), LEFT + RIGHT + 'takes_from = ["left"]'],
    ids=["order of sets", "building", "route"],
)
def test_a_change_to_the_sets_makes_another_game(store, sets):
    before = own_game()
    lose(store, 1, before), move(deal(store, 2, before)).put_aside()
    after = own_game(sets)
    assert fingerprint(after) != fingerprint(before)
    assert (store.totals_for(after).played, store.resume(after)) == (0, None)
    assert (store.totals_for(before).played, store.resume().game.rules) == (1, before)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({}, {"layout": TALL}),
        ({"layout": WIDE}, {"layout": TALL}),
        ({"layout": WIDE}, {}),
        ({}, {"category": "No building"}),
    ],
    ids=["layout added", "layout changed", "layout removed", "category"],
)
def test_a_change_of_label_keeps_the_record_and_the_newest_layout_is_shown(old, new):
    before = own_game(**old)
    with Store() as store:
        lose(store, 1, before), move(deal(store, 2, before)), move(deal(store, 3, before))
        store.puzzles.add(Game.dealt(before, Deal(4)), None, date.today())
    after = own_game(**new)
    assert fingerprint(after) == fingerprint(before)
    with Store() as store:
        assert [(line.game.name, store.totals_for(after).lost) for line in store.history()] == [("Mine", 1)]
        games = [store.finished_game(store.history()[0].id), store.puzzles.due(date.today())[0].game]
        games += [store.puzzles.losses(1)[0].game, store.resume().game, store.resume(after).game]
        assert [game.rules.layout for game in games] == [after.layout] * 5
        assert [game.rules.category for game in store.played_games()] == [after.category]


def test_a_file_given_by_its_path_keeps_its_own_layout(store, tmp_path):
    own_game(layout=WIDE)
    attempt = deal(store, 1, own_game(folder=tmp_path, layout=TALL))
    attempt.progress.unlisted = True
    move(attempt).put_aside()
    with Store() as other:
        assert list(other.resume().game.rules.layout) == TALL


def test_a_merge_keeps_the_layout_that_was_played_last(tmp_path):
    for name, layout in (("old", WIDE), ("new", TALL)):
        with Store(tmp_path / name) as store:
            lose(store, len(layout), own_game(folder=tmp_path, layout=layout))
    for source, target in (("old", "new"), ("new", "old")):
        with Store(tmp_path / target) as store, read_backup(tmp_path / source / FILE_NAME) as backup:
            store.merge(backup)
            assert [list(game.rules.layout) for game in store.played_games()] == [TALL]


def test_a_save_from_before_its_game_had_a_layout_is_shown_in_it(store):
    own_games_folder().mkdir()
    (own_games_folder() / "flat.toml").write_text('parent = "freecell"\nlayout = ["foundations cells", "tableau"]')
    rules = Catalogue(own_games_folder()).find("flat")
    move(deal(store, 1, replace(rules, layout=(), category=""))).put_aside()
    [(stored,)] = query(store.folder / FILE_NAME, "SELECT rules FROM games")
    assert not {"pile", "layout", "category"} & json.loads(stored).keys()
    assert store.resume().game.rules.layout == rules.layout != ()


@pytest.mark.parametrize(
    "record", sorted(Path(__file__).parent.glob(f"*/{FILE_NAME}")), ids=lambda path: path.parent.name
)
def test_the_stored_rules_of_old_records_still_match_their_fingerprints_and_starts(record, bozo_home):
    shutil.copytree(record.parent, bozo_home)
    with Store() as store:
        assert all(game.is_record_of(game.rules) for game in store.played_games())
        layouts = query(bozo_home / FILE_NAME, "SELECT id, layout FROM results")
        assert [(result, codec.layout_number_of(store.finished_game(result))) for result, _ in layouts] == layouts != []
