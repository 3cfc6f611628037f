import json

from tests.tui.cli.test_commands import bozo  # noqa: F401


def test_every_move_gets_a_grade_and_a_mistake_is_explained(bozo):  # noqa: F811
    answer = json.loads(bozo("review golf@2 --moves - --json", "draw draw draw draw")[1])
    turns = answer["turns"]
    mistakes = [turn for turn in turns if turn["grade"] == "mistake"]
    assert [turn["move"] for turn in turns] == ["draw"] * 4
    assert (answer["decisions"], answer["mistakes"]) == (sum(bool(turn["grade"]) for turn in turns), len(mistakes))
    assert 0 <= answer["accuracy"] < 50 and mistakes[0]["kind"] == "drew past a play"
    assert mistakes[0]["better"].endswith(">f") and mistakes[0]["reason"].startswith("draws past the ")
    assert "draw, drew past a play: it draws past" in bozo("review golf@2 --moves -", "draw " * 4)[1]


def test_a_game_with_nothing_to_decide_has_no_accuracy(bozo):  # noqa: F811
    assert json.loads(bozo("review bozo@1 --moves - --json", "draw")[1])["accuracy"] is None
    assert "nothing to decide" in bozo("review klondike@1 --moves -", "draw")[1]


def test_an_illegal_move_is_bad_input(bozo):  # noqa: F811
    status, out, err = bozo("review golf@2 --moves -", "draw t1>t2")
    assert (status, out) == (2, "") and "move 2 (t1>t2) is illegal" in err
