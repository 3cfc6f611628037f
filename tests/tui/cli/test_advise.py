import json
import subprocess
import sys

import pytest

from core.cards import format_card
from core.notation import format_position, parse_moves
from core.rules import observe
from tests.support.positions import EXAMPLE, edited
from tests.support.real_cards import dealt_game, seen_text
from tests.tui.cli.test_commands import LOST, WON_IN_TWO, batch, bozo  # noqa: F401

PLAYED = " ".join(card for card in map(format_card, range(52)) if card not in ("9S", "8D", "5C"))
KEYS = ["id", "game", "moves", "reason", "share", "low", "high", "samples", "seconds"]


@pytest.fixture
def advice(bozo):  # noqa: F811
    def ask(text, flags="--position -"):
        status, out, _ = bozo(f"advise {flags} --nodes 300 --json", text)
        answer = json.loads(out)
        assert (status, list(answer)) == (0, KEYS)
        assert answer["low"] <= answer["share"] <= answer["high"]
        return {key: answer[key] for key in KEYS[2:-1]}

    return ask


def test_the_answer_depends_only_on_what_is_seen(advice):
    assert advice(EXAMPLE) == advice(edited(EXAMPLE, "(5D) (JS)", "(6C) (??)", "(6C) QS", "(JS) QS"))
    assert advice("", "canfield --deal 4") == advice(seen_text(dealt_game("canfield", 4)))


def test_with_nothing_unseen_the_share_is_a_verdict(advice):
    won, lost = advice(WON_IN_TWO), advice(LOST)
    assert (won["moves"], won["share"], won["low"], won["high"]) == (["t1>f", "t1>f"], 1, 1, 1)
    assert (lost["moves"], lost["share"], lost["low"], lost["high"]) == ([], 0, 0, 0)
    over = advice("game: golf\nfoundation: ??x51 5S\n" + "tableau: -\n" * 7)
    assert (over["moves"], over["reason"], over["low"]) == ([], "the game is won", 1)


def test_the_text_gives_the_chances_the_reason_and_the_moves(bozo):  # noqa: F811
    out = " ".join(bozo("advise bozo --deal 1 --nodes 300")[1].split())
    assert "52 cards unseen" in out
    assert "of the ways that the hidden cards could lie" in out
    assert out.endswith("no choice. Moves: draw")
    assert "It cannot be won." in bozo("advise --position -", LOST)[1]


def test_commands_that_need_every_card_point_to_advise(bozo):  # noqa: F811
    text = seen_text(dealt_game("golf"))
    for command in ("solve --position -", "verify --position - --moves x", "solve --batch -"):
        status, _, err = bozo(command, batch({"id": 1, "position": text}) if "batch" in command else text)
        assert (status, "`bozo advise`" in err) == (2, True)
    assert bozo("deal --position -", text.replace("??", "?"))[1] == text


def test_a_line_stops_at_the_last_unseen_card_though_it_can_be_only_one(advice):
    text = f"game: golf\nfoundation: {PLAYED} 5C\ntableau: 9S\n" + "tableau: -\n" * 6 + "stock: ??"
    assert (advice(text)["moves"], advice(text)["low"]) == (["draw"], 1)


def test_a_program_plays_a_game_through_the_pipe():
    command = [sys.executable, "-c", "import sys, tui.cli; sys.exit(tui.cli.main())"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    game = dealt_game("golf", 3)
    with subprocess.Popen([*command, "advise", "--batch", "-", "--json", "--nodes", "100"], **pipes) as child:

        def ask(text):
            print(json.dumps({"id": game.cursor, "position": text}), file=child.stdin, flush=True)
            return json.loads(child.stdout.readline())

        assert "too few" in ask(edited(seen_text(game), "?? ", ""))["error"]
        while moves := ask(format_position(game.rules, observe(game).position))["moves"]:
            game.play(parse_moves(" ".join(moves)))
        child.stdin.close()
        assert child.wait() == 2
    assert game.is_won or not game.position.stock
