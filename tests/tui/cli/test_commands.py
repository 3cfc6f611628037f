import errno
import io
import json
import re
import shlex
import sys
from datetime import date

import pytest

from core.folders import own_games_folder
from core.notation import parse_position
from core.solver import COMPILED
from tests.support.positions import EXAMPLE, edited
from tests.support.typing_up import bare, dealt, rows_of
from tui.cli import main
from tui.cli.parser import COMMANDS, parse_arguments

LOST = "game: golf\nFoundations: 5S\n7H\n" + "-\n" * 6
WON_IN_TWO = "game: golf\nFoundations: 5S\n7H 6H\n" + "-\n" * 6


@pytest.fixture
def bozo(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(line, given=b""):
        content = given.encode() if isinstance(given, str) else given
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
        try:
            status = main(shlex.split(line))
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def batch(*rows):
    return "".join((row if isinstance(row, str) else json.dumps(row)) + "\n" for row in rows)


def own_game(name, text):
    own_games_folder().mkdir(parents=True, exist_ok=True)
    (own_games_folder() / name).write_text(text, encoding="utf-8")


def test_version_names_the_build(bozo):
    assert re.fullmatch(rf"bozo [0-9.]+ \({'compiled' if COMPILED else 'interpreted'}\)\n", bozo("--version")[1])


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_has_examples_that_parse(bozo, command):
    status, out, _ = bozo(f"{command} --help")
    examples = re.findall(r"^  bozo (\w.*?)(?:  .*| [|>] .*)?$", out.partition("example")[2], re.MULTILINE)
    assert status == 0
    assert examples
    for example in examples:
        assert parse_arguments(shlex.split(example)).run


def test_games_lists_own_games_and_reports_broken_ones(bozo):
    own_game("mine.toml", 'parent = "golf"\nname = "[red]Mine[/] :smile:"')
    own_game("broken.toml", "drew = 2")
    status, out, err = bozo("games --json")
    games = json.loads(out)
    assert (status, [game["id"] for game in games if game["own"]], len(games) > 160) == (0, ["mine"], True)
    assert "broken.toml: there is no field 'drew'" in err
    assert "[red]Mine[/] :smile:" in bozo("games")[1]
    assert bozo("rules mine")[1].startswith("[red]Mine[/] :smile: (mine)")


def test_rules_gives_the_published_rate(bozo):
    assert "81.945%" in bozo("rules PATIENCE")[1]


@pytest.mark.parametrize(("game", "ours"), [("simple-simon", "93-96%"), ("open-will-o-the-wisp", "94-100%")])
def test_our_own_rate_stands_where_the_published_one_is_for_other_rules(bozo, game, ours):
    assert [game, ours] in [line.split()[:2] for line in bozo("games")[1].splitlines()]
    assert f"known: {ours} of deals: our solver won" in bozo(f"rules {game}")[1]
    listed = next(entry for entry in json.loads(bozo("games --json")[1]) if entry["id"] == game)
    assert listed["measured"]["won"] / listed["measured"]["deals"] < listed["published"]["rate"] / 100


def test_deal(bozo):
    assert bozo("deal freecell --deal ms:1")[1].startswith("game: freecell\ntableau: JD KD 2S 4C 3S 6D 6S\n")
    assert "stock: 2D 3D 4D" in bozo("deal ali-baba --shuffle none")[1]
    assert "tableau: KD QD" in bozo("deal ali-baba --shuffle none --start reversed")[1]
    assert bozo("deal golf@7+riffle:3") == bozo("deal golf --deal 7 --shuffle riffle:3")


@pytest.mark.parametrize("flag", ["", "--daily"])
def test_a_deal_that_was_not_numbered_says_its_number(bozo, flag):
    _, out, err = bozo(f"deal golf {flag}")
    assert bozo(f"deal golf --deal {err.split()[-1]}") == (0, out, "")


def test_a_deal_of_a_rules_file_can_be_piped_on(bozo, tmp_path):
    (tmp_path / "two.toml").write_text('parent = "klondike"\ndraw = 2')
    answer = bozo("solve --position - --json --nodes 100", bozo("deal two.toml --deal 1")[1])[1]
    assert json.loads(answer)["game"] == "two"


def test_a_position_saved_by_notepad(bozo, tmp_path):
    (tmp_path / "table.txt").write_bytes(EXAMPLE.replace("\n", "\r\n").encode("utf-16"))
    assert parse_position(bozo("deal --position table.txt")[1]) == parse_position(EXAMPLE)


@pytest.mark.parametrize("form", ["", "--json"])
def test_verify_accepts_what_solve_prints(bozo, form):
    status, out, _ = bozo(f"solve freecell --deal ms:1 --nodes 1000000 {form}")
    assert (status, bool(re.search(r"\bwinnable", out))) == (0, True)
    assert bozo("verify freecell --deal ms:1 --moves -", out)[0] == 0


def test_solve_says_when_it_sees_hidden_cards_and_when_it_gave_up(bozo):
    status, out, _ = bozo("solve spider --deal 1 --nodes 1")
    assert (status, ": unknown" in out, "face-down" in out) == (0, True, True)
    assert "face-down" not in bozo("solve --position -", LOST)[1]


def test_a_node_budget_is_reproducible(bozo):
    first, second = (json.loads(bozo("solve klondike@5 --nodes 3000 --memory 16 --json")[1]) for _ in range(2))
    assert {**first, "seconds": 0} == {**second, "seconds": 0}


@pytest.mark.parametrize(
    ("moves", "status", "said"),
    [
        ("t1>f t1>f", 0, "won after 2 moves"),
        ("t1>f", 1, "not won: 1 card left"),
        ("", 1, "not won"),
        ("t1>f t2>f t9>f", 1, "move 2 (t2>f) is illegal: there is no card on t2"),
        ("t1>f t1>f draw", 1, "move 3 (draw) is illegal"),
        ("t1>f\nhop", 2, "standard input: line 2, move 2: 'hop' is not a move"),
    ],
)
def test_verify(bozo, tmp_path, moves, status, said):
    (tmp_path / "table.txt").write_text(WON_IN_TWO)
    got, out, err = bozo("verify --position table.txt --moves -", moves)
    assert (got, said in out + err) == (status, True)


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r"), ("utf-16", "\r\n")])
def test_a_batch_answers_in_order_and_goes_on_after_bad_lines(bozo, encoding, line_end):
    rows = batch(
        {"id": "a", "position": WON_IN_TWO, "other": [1]},
        "not json",
        "",
        {"id": 4, "position": edited(EXAMPLE, "QD", "8C")},
        {"id": "e"},
        "[" * 50,
        "x" * 1_000_001,
        {"id": "h", "position": LOST},
    )
    status, out, _ = bozo("solve --batch - --json", rows.replace("\n", line_end).encode(encoding))
    first, *bad, last = map(json.loads, out.splitlines())
    assert status == 2
    assert (first["id"], first["game"], first["verdict"], first["moves"]) == ("a", "golf", "winnable", ["t1>f"] * 2)
    assert (last["id"], last["verdict"], last["moves"]) == ("h", "unwinnable", [])
    causes = ["line 2: it is not valid JSON", "line 6: duplicate card 8C", '"position"', "20 levels", "1,000,000"]
    assert [row["id"] for row in bad] == [None, 4, "e", None, None]
    assert all(cause in row["error"] for cause, row in zip(causes, bad, strict=True))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_batch_gives_the_same_ids_in_each_encoding(bozo, encoding):
    ids = ["plain", "café", "Müller’s “best”", "€"]
    rows = batch(*(json.dumps({"id": name, "position": LOST}, ensure_ascii=False) for name in ids))
    status, out, _ = bozo("solve --batch - --json", rows.encode(encoding))
    answers = [(answer["id"], answer["verdict"]) for answer in map(json.loads, out.splitlines())]
    assert (status, answers) == (0, [(name, "unwinnable") for name in ids])


@pytest.mark.parametrize("line", ["solve --batch -", "solve --position -", "verify golf@1 --moves -"])
def test_binary_input_is_refused(bozo, line):
    status, out, err = bozo(line, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    assert (status, out, "standard input: it is not a text file" in err) == (2, "", True)


def test_an_id_cannot_drive_the_terminal(bozo):
    status, out, _ = bozo("solve --batch -", batch({"id": "\x1b[2J\ud800", "position": LOST}))
    assert (status, out.partition(" (")[0]) == (0, r"\x1b[2J\ud800: unwinnable")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("slove", "did you mean 'solve'"),
        ("freecell", "run `bozo play freecell`"),
        ("--verison", "did you mean '--version'"),
        ("--", "bozo --help"),
        ("rules", "required: GAME"),
        ("rules klondyke", "did you mean 'klondike'"),
        ("rules '\x1b[2J.toml'", r"no rules file \x1b[2J.toml"),
        ("deal", "name a GAME"),
        ("deal golf --deal x", "'x' is not a deal number"),
        ("deal golf --deal ms:1", "FreeCell"),
        ("deal golf --deal 1 --shuffle wash", "'wash' is not a shuffle"),
        ("deal golf --deal 1 --start gathered", "'gathered' is not a deck to start from"),
        ("deal golf@1 --deal 2", "cannot go with --deal"),
        ("solve golf", "say which deal"),
        ("solve golf@1 --timelimit 3", "did you mean '--time-limit'"),
        ("solve golf@1 --time-limit nan", "--time-limit: 'nan' is not a number of seconds"),
        ("solve golf@1 --time-limit -1", "--time-limit"),
        ("solve golf@1 --memory 0", "--memory: '0' is not a whole number"),
        ("solve --position gone.txt", "gone.txt: it cannot be read"),
        ("solve --position .", ".: it cannot be read"),
        ("solve --position - --deal 1", "cannot go with --deal"),
        ("solve --batch - --deal 1", "cannot go with --deal"),
        ("verify --position - --moves -", "both"),
        ("play golf --deal 1 --winnable", "cannot go with --deal"),
        ("play", "needs a terminal"),
        ("", "needs a terminal"),
    ],
)
def test_bad_input_exits_2_with_one_line_that_names_the_cause(bozo, line, cause):
    status, out, err = bozo(line)
    assert (status, out) == (2, "")
    assert cause in err
    assert err.removesuffix("\n").isprintable()


def test_daily_lists_five_deals_that_solve_and_the_old_daily_deal_stays(bozo):
    status, output, _ = bozo("daily --date 2026-12-29 --json")
    listed = json.loads(output)
    assert (status, [row["challenge"] for row in listed]) == (
        0,
        ["klondike", "freecell", "spider", "pyramid", "tripeaks"],
    )
    assert json.loads(bozo(f"solve {listed[4]['deal']} --json")[1])["verdict"] == "winnable"
    assert bozo("deal golf@daily") == bozo(f"deal golf --deal {date.today():%Y%m%d}")


@pytest.mark.parametrize(("typed", "cause"), [("2027-02-29", "not a date: day"), ("tomorrow", "YYYY-MM-DD")])
def test_daily_names_what_is_wrong_with_a_date(bozo, typed, cause):
    status, output, error = bozo(f"daily --date {typed}")
    assert (status, output, cause in error) == (2, "", True)


def test_what_was_assumed_is_said_beside_the_result_and_in_json(bozo):
    rows = bare(rows_of(dealt("freecell")))
    status, out, err = bozo("deal --position -", rows)
    assert (status, out) == (0, bozo("deal freecell@2")[1])
    assert "FreeCell was assumed: it deals this layout" in err and "read as rows" in err
    said = [line.removeprefix("bozo: ") for line in err.splitlines()]
    for command in ("solve", "advise"):
        assert json.loads(bozo(f"{command} --position - --json --nodes 99", rows)[1])["assumed"] == said
        lines = batch({"id": "a", "position": rows}, {"id": "b", "position": out})
        answers = map(json.loads, bozo(f"{command} --batch - --json --nodes 99", lines)[1].splitlines())
        assert [answer.get("assumed") for answer in answers] == [said, None]
        assert f"a: {said[1]}" in bozo(f"{command} --batch - --nodes 99", lines)[2]


def test_a_question_gives_no_verdict(bozo):
    status, out, err = bozo("solve --position -", bare(rows_of(dealt("bakers-dozen"))))
    assert (status, out, err.count("\n")) == (2, "", 1) and "bakers-dozen" in err


def test_solve_shows_the_table_that_it_read(bozo):
    out = bozo("solve --position - --show --nodes 9", EXAMPLE)[1]
    assert (
        " t1    t2    t3    t4    t5    t6    t7\n KC   (6S)   -    (5D)  (AC)  (10C) (9S)\n       8C         (JS)"
        in out
    )
    shown = json.loads(bozo("solve --position - --show --json --nodes 9", EXAMPLE)[1])["position"]
    assert parse_position(shown) == parse_position(out.partition("\n\n")[0]) == parse_position(EXAMPLE)


@pytest.mark.parametrize(("system", "name", "status"), [("win32", None, 141), ("win32", "a?", 1), ("linux", None, 1)])
def test_an_invalid_write_is_a_closed_pipe_on_windows(bozo, monkeypatch, system, name, status):
    def fail(args):
        monkeypatch.setattr(sys, "platform", system)
        raise OSError(errno.EINVAL, "Invalid argument", name)

    monkeypatch.setattr("tui.cli.games.run_games", fail)
    found, _, err = bozo("games")
    assert (found, "Invalid argument" in err) == (status, status == 1)
