"""A saved game and a result keep all the rules that they began with, whatever has their id later."""

import io
import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from core.dealing import Deal
from core.game import Game, score_of
from core.rules import Catalogue
from core.rules.model.words import Scoring
from core.store.db.database import FILE_NAME
from core.store.export import write_statistics
from core.store.store import Store
from core.store.tables.results import Selection
from tests.core.store.sampling import parametrize_sampled
from tests.support.records import KLONDIKE, deal, lose, move, query
from tui.cli import main
from tui.statistics.columns import fitted

STANDARD = replace(KLONDIKE, id="mine", name="Mine", aliases=(), published=None)
VEGAS = replace(STANDARD, scoring=Scoring.VEGAS)


def test_a_save_and_a_result_keep_their_scoring(store):
    lost, saved = lose(store, 1, VEGAS), move(deal(store, 2, VEGAS), 3)
    saved.put_aside()
    lose(store, 3, STANDARD)
    games = [store.finished_game(store.history()[1].id), store.resume().game]
    assert [game.rules.scored_by for game in games] == [Scoring.VEGAS] * 2
    assert [score_of(game) for game in games] == [score_of(lost.game), score_of(saved.game)]


@parametrize_sampled("fixture", ["first_format", "second_format", "third_format", "fourth_format"], one_in=3)
def test_the_saves_of_older_formats_keep_their_scoring(fixture, bozo_home):
    shutil.copytree(Path(__file__).with_name(fixture), bozo_home)
    [(count,)] = query(bozo_home / FILE_NAME, "SELECT count(*) FROM saves")
    shutil.copytree(bozo_home, bozo_home / "copy")
    with Store(bozo_home / "copy") as copy:
        before = [attempt.game for attempt in iter(copy.resume, None)]
    with Store() as store:
        for game in before:
            lose(store, 4242, replace(game.rules, scoring=game.rules.scorings[-1]))
        after = [attempt.game for attempt in iter(store.resume, None)]
        assert store.take_warnings() == []
    begun = [[(game.rules.scored_by, game.turns) for game in games if game.turns] for games in (before, after)]
    assert (len(before), begun[1]) == (count, begun[0])
    assert begun[0]


@pytest.mark.parametrize("other", [VEGAS, replace(STANDARD, draw=2)], ids=["scoring", "moves"])
def test_a_save_is_not_given_for_another_game_of_its_id(store, other):
    move(deal(store, 1, STANDARD)).put_aside()
    assert (store.resume(other), store.resume_deal(Game.dealt(other, Deal(1)))) == (None, None)
    assert store.resume(replace(STANDARD, name="Renamed")).game.rules.name == "Renamed"


def test_a_bankroll_outlasts_a_change_of_scoring(store, capsys):
    lose(store, 1, VEGAS), lose(store, 2, STANDARD)
    assert (store.totals_for(VEGAS).scores.bankroll, store.totals_for(STANDARD).scores.scoring) == (-52, "standard")
    text = io.StringIO()
    write_statistics(store, Selection(), "json", text)
    (row,) = json.loads(text.getvalue())["games"]
    assert (row["played"], row["bankroll"], row["other_scores"][0]["best_score"]) == (2, -52, -52)
    main(["stats", "mine"])
    assert "Vegas scoring: best score -$52, bankroll -$52" in capsys.readouterr().out


def test_play_under_rules_that_the_catalogue_no_longer_has_is_told_apart(store):
    earlier = replace(KLONDIKE, draw=2)
    lose(store, 1, earlier), move(deal(store, 2, earlier)).put_aside()
    assert [line.game.name for line in store.history()] == ["Klondike (other rules)"]
    lose(store, 3, KLONDIKE), lose(store, 4, KLONDIKE), move(deal(store, 5, KLONDIKE)).put_aside()
    move(deal(store, 6, replace(KLONDIKE, scoring=Scoring.VEGAS))).put_aside()
    record = store.statistics()
    assert {game.name: tally.lost for game, tally in record.by_game.items()} == {
        "Klondike": 2,
        "Klondike (other rules)": 1,
    }
    assert (record.totals_for(KLONDIKE).lost, record.under_other_rules(KLONDIKE).lost) == (2, 1)
    names = ["Klondike (Vegas scoring)", "Klondike (Standard scoring)", "Klondike (other rules)"]
    assert [save.name for save in store.saved_games()] == names


def test_a_narrow_column_keeps_what_tells_two_games_apart():
    assert fitted("Will o' the Wisp (other rules)", 22) == "Will o.. (other rules)"
    assert fitted("Will o' the Wisp", 10) == "Will o' .."


def test_a_reset_by_path_spares_a_file_of_the_same_name_elsewhere(store, tmp_path):
    for draw in (1, 2):
        path = tmp_path / str(draw) / "game.toml"
        path.parent.mkdir()
        path.write_text(f'parent = "klondike"\ndraw = {draw}')
        lose(store, 1, Catalogue().find(str(path)))
    main(["stats", str(path), "--reset", "--yes"])
    assert [line.game.rules.draw for line in store.history()] == [1]
