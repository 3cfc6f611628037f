"""The benchmark's bookkeeping. Nothing here asserts on a time."""

import json

import pytest

from core.dealing import Deal
from core.notation import format_position
from core.rules import Catalogue, referee_for
from tests.benchmarks.__main__ import main
from tests.benchmarks.solving import fc_solve, sections, solvitaire
from tests.benchmarks.solving.measuring import Answer
from tests.benchmarks.solving.played import SOURCES
from tests.benchmarks.solving.report import against_solvitaire, worst_after_play


def test_a_run_in_two_parts_merges_into_one_table(tmp_path, capsys):
    files = [str(tmp_path / name) for name in "ab"]
    for part, file in zip(("1/2", "2/2"), files, strict=True):
        assert main(["deals", "--games", "elevens", "clock", "--count", "3", "--part", part, "--save", file]) == 0
    rows = sorted(line for line in capsys.readouterr().out.splitlines() if "| ours |" in line)
    assert main(["--merge", *files]) == 0
    assert [line for line in capsys.readouterr().out.splitlines() if "| ours |" in line] == rows
    assert [row.split()[1] for row in rows] == ["clock", "elevens"]


def test_a_verdict_that_contradicts_the_batch_file_fails_the_run(tmp_path, capsys):
    rules = Catalogue().find("bozo")
    position = format_position(rules, referee_for(rules).deal(Deal(1)))
    (tmp_path / "bozo.jsonl").write_text(json.dumps({"id": "x", "position": position, "expected": "winnable"}))
    assert main(["deals", "--games", "bozo", "--deals", str(tmp_path), "--time-limit", "100"]) == 1
    assert "bozo x: unwinnable, but its file says winnable" in capsys.readouterr().out


@pytest.mark.parametrize("arguments", [["--games", "nonesuch"], ["--merge", __file__]])
def test_bad_input_is_named(arguments, capsys):
    assert main(arguments) == 2
    assert arguments[1] in capsys.readouterr().err


def test_an_undecided_deal_costs_the_whole_limit():
    answers = [Answer("winnable", 0.1, 5, 40), Answer("unwinnable", 2.5, 5), Answer("unknown", 0.2, 4)]
    row = sections.summary(answers, 2, None)
    assert (row["total"], row["decided"], row["instant"], row["line"], row["p95"]) == (4.1, 2, 1, 40, 2.5)


def test_a_game_too_quick_for_the_peer_to_time_is_a_tie():
    row = {"source": "ours", "deals": 10, "decided": 9, "peer_decided": 9, "total": 0.1}
    rows = [row | {"game": "a", "peer_total": 10.0}, row | {"game": "b", "peer_total": 0.002, "peer_decided": 10}]
    (text,) = against_solvitaire(rows)
    assert "10.0 times" in text and "ties: b" in text and "fewer in b" in text


def test_both_of_solvitaires_passes_are_timed():
    counts = ", 0" * 9
    assert solvitaire.read_answer(f", timed-out, 200{counts}, unsolvable, 50{counts}, unsolvable") == Answer(
        "unwinnable", 0.25
    )
    assert solvitaire.read_answer(f", solved, 7{counts}{', ' * 11}, solved") == Answer("winnable", 0.007)


def test_fc_solves_range_is_read():
    output = "Started at 10.5\nUnsolved Board No. 2 at 11\nIntractable Board No. 3 at 12\nReached Board No. 3 at 12.5"
    assert fc_solve.read_range(output, 3) == (["winnable", "unwinnable", "unknown"], 2.0)


def test_positions_after_play_are_counted_by_their_source(capsys):
    assert main(["midgame", "--games", "golf", "bozo", "--count", "4"]) == 0
    printed = capsys.readouterr().out
    assert printed.count("4 of 4 |") >= 4 and "bozo" not in printed
    assert "The worst game after play is golf" in printed and "too few in no game" in printed


def test_the_worst_game_leaves_out_the_positions_that_were_taken_back():
    def row(game, played, taken_back):
        return {"game": game, "sources": dict.fromkeys(SOURCES, (played, 10)) | {"taken back": (taken_back, 90)}}

    worst, taken_back = worst_after_play([row("a", 8, 90), row("b", 9, 10)])
    assert "is a, with 80.0%" in worst and "100 of 180 decided, and too few in b" in taken_back
