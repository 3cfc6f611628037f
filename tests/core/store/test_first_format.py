"""The files in first_format are what the first release wrote. Every release must open them: never write them anew."""

import shutil
from pathlib import Path

import pytest

from core.coach.records import HelpKind
from core.solver import Verdict
from core.store.settings import Settings, load_settings
from core.store.store import Store
from core.store.tables.counting import Origin
from tests.support.records import FREECELL, KLONDIKE, deal, move


@pytest.fixture(autouse=True)
def first_format(bozo_home):
    shutil.copytree(Path(__file__).with_name("first_format"), bozo_home)


@pytest.fixture
def opened():
    with Store() as store:
        yield store
        assert store.take_warnings() == []


def test_the_results_are_all_there_and_replay(opened):
    history = opened.history(newest_first=False)
    assert [(entry.deal_id, entry.summary, entry.verdict, entry.moves, entry.cards_left) for entry in history] == [
        ("freecell@ms:1", "Won clean", "winnable", 129, 0),
        ("freecell@2", "Won with undo", "winnable", 100, 0),
        ("freecell@ms:11982", "Lost", "unwinnable", 1, 52),
        ("golf@4", "Won assisted", "winnable", 51, 0),
        ("klondike@2", "Auto-solved", "winnable", 175, 0),
        ("klondike@3", "Lost", "unknown", 1, 52),
        ("golf@4", "Won (practice: replayed deal)", "winnable", 51, 0),
        ("bozo@7", "Lost", "unwinnable", 29, 42),
    ]
    for entry in history:
        game = opened.finished_game(entry.id)
        assert (game.move_count, game.referee.cards_left(game.position)) == (entry.moves, entry.cards_left)


def test_the_record_still_belongs_to_its_games_and_deals(opened):
    tally = opened.totals_for(FREECELL)
    assert (tally.won, tally.lost, tally.streak, round(tally.best_seconds)) == (2, 1, 2, 200)
    assert deal(opened, 2, FREECELL).practice == "replayed deal"
    move(deal(opened, 3, FREECELL)).abandon()
    assert opened.totals_for(FREECELL).lost == 2


def test_the_saved_game_resumes_with_its_history_marks_and_clock(opened):
    attempt = opened.resume()
    game = attempt.game
    assert (game.rules.rule_fields(), game.deal.number, game.cursor) == (KLONDIKE.rule_fields(), 5, 2)
    assert [" ".join(map(str, turn.moves)) for turn in game.turns] == ["draw t3>f", "t7>t2", "draw"]
    assert (attempt.marks, attempt.verdicts) == ({HelpKind.UNDO, HelpKind.VERDICT}, {1: Verdict.WINNABLE})
    assert attempt.seconds >= 42


def test_a_saved_game_of_the_player_s_own_needs_no_rules_file(opened):
    opened.resume()
    attempt = opened.resume()
    assert (attempt.game.rules.name, attempt.game.rules.draw, attempt.game.cursor) == ("Café Klondike", 2, 2)
    assert attempt.progress.origin is Origin.HAND_SHUFFLED


def test_every_setting_is_read():
    assert load_settings() == (
        Settings(
            theme="midnight",
            four_colour=True,
            suit_letters=True,
            ascii_only=True,
            animations=False,
            auto_play=False,
            auto_discard=True,
            live_verdict=True,
            winnable_only=True,
            difficulty="hard",
            hand_shuffle="overhand:10",
            key_set="vi",
            keys={"odds": "O", "undo": "ctrl+u"},
        ),
        [],
    )
