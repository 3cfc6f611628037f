"""The files in seventh_format are what that format wrote. Every release must open them: never write them anew."""

import shutil
from pathlib import Path

from core.coach.records import HelpKind
from core.coach.scorecard import MistakeKind
from core.rules import built_in
from core.store.db.database import FILE_NAME
from core.store.store import Store
from tests.support.records import KLONDIKE, query

RECORD = "seventh_format"


def test_accuracy_and_kinds_of_mistake_are_read(opened):
    totals = opened.totals_for(KLONDIKE)
    assert (totals.mistakes, totals.accuracies, totals.mistake_kinds) == ((3,), (28.7,), (MistakeKind.DREW_PAST,))
    assert (opened.load_review(opened.finished_game(1)).mistakes, opened.ungraded()) == ([0, 1, 2], None)


def test_a_save_keeps_its_bookmark_and_its_helped_turns(opened):
    attempt = opened.resume(built_in("golf"))
    assert (attempt.game.cursor, attempt.progress.helped) == (3, {1})
    assert attempt.return_to_bookmark() and attempt.game.cursor == 2


def test_every_turn_of_an_earlier_game_with_a_hint_counts_as_helped(bozo_home):
    shutil.copytree(Path(__file__).with_name("sixth_format"), bozo_home)
    query(bozo_home / FILE_NAME, f"UPDATE saves SET marks = '{HelpKind.HINT}'")
    with Store() as store:
        attempt = store.resume(built_in("golf"))
        assert attempt.progress.helped == set(range(len(attempt.game.turns) + 1))
