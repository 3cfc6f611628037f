import csv
import json
import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

from core.intervals import wilson
from core.lab.experiment import Experiment
from core.lab.playing import play_range
from core.lab.pools import Pool
from core.rules import Catalogue, built_in
from tests.support.lab import PATIENCE_SECONDS, ROOT, children_of, eventually, is_running
from tui.cli import main

needs_proc = pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="finds processes through /proc")


@pytest.fixture
def odds(capsys, monkeypatch):
    """Runs the command with threads for workers, which start faster than processes."""

    @contextmanager
    def thread_pool(jobs):
        with ThreadPoolExecutor(1) as executor:
            yield Pool(executor, lambda: 1)

    def run(line, *more, status=0):
        assert main(["odds", *line.split(), *map(str, more)]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    monkeypatch.setattr("tui.cli.odds.local_pool", thread_pool)
    monkeypatch.setenv("COLUMNS", "80")
    return run


def test_real_processes_give_the_same_counts_for_any_number_of_jobs(capsys):
    results = []
    for jobs in ("1", "3"):
        assert main(["odds", "ali-baba", "--deals", "200", "--nodes", "150", "--jobs", jobs, "--json"]) == 0
        results.append(json.loads(capsys.readouterr().out))
    result = results[0]
    assert results[1] == result
    assert result["won"] + result["lost"] + result["unknown"] == result["deals"] == 200
    assert result["unknown"] > 0
    assert result["low"] == wilson(result["won"] / 200, 200).low
    assert result["high"] == pytest.approx(wilson(1 - result["lost"] / 200, 200).high)
    assert (result["game"], result["published"], result["complete"]) == ("ali-baba", 0.396809, True)


def test_bozo_is_shown_three_ways(odds):
    text = odds("bozo --deals 20000")
    assert "No win seen: the rate is under 1 in 5,200" in text
    assert "1 deal in 5,386 (worked out exactly: 0.000185683708955516)" in text
    assert re.search(r"Our deals +The blog +With its slips\nWins +< 0\.020% +5\.97% +\d\.\d\d%", text)
    assert re.search(r"Overlap with the blog's chart +\d% +9\d%", text)
    assert re.search(r"\n0 +none seen +none seen +5\.966% ", text)
    assert "comes from a blog" in text and not re.search(r"\bdf\b|[Cc]hi-square|[Rr]econstruction", text)
    assert "█" in text


def test_json_and_csv_hold_the_cards_left(odds):
    result = json.loads(odds("bozo --deals 3000 --json"))
    tally = play_range(Experiment(built_in("bozo")), 0, 3000)
    assert result["cards_left"] == {str(left): deals for left, deals in tally.cards_left.items()}
    assert (result["mean_left"], result["sd_left"]) == (tally.mean_left, tally.sd_left)
    assert result["chi_square"]["statistic"] > 100 * result["reconstruction"]["chi_square"]["statistic"]
    ours, model = csv.DictReader(odds("bozo --deals 3000 --csv").splitlines())
    assert (ours["model"], int(ours["left_34"]), float(ours["high"])) == ("rules", tally.cards_left[34], result["high"])
    assert (model["model"], int(model["won"])) == ("reconstruction", result["reconstruction"]["won"])


def test_gathered_deals_are_called_dependent(odds):
    text = " ".join(odds("golf --deals 30 --nodes 500 --shuffle riffle:3 --start gathered").split())
    assert "3 riffles of the gathered deck" in text
    assert "not independent" in text
    assert "These 30 count as 2 independent deals" in text
    assert "Published, fully shuffled: 45.109%" in text


def test_a_sweep_plots_each_number_of_shuffles_beside_its_distance(odds):
    text = odds("one-handed --sweep riffle:7 --deals 1000")
    assert text.count("●") == 7 + 1
    assert re.search(r"\n7 +1,000 .* 0\.334\nrandom +1,000 .* 0\.000\n", text)
    steps = json.loads(odds("one-handed --sweep overhand:2 --start reversed --deals 200 --json"))
    assert [(step["shuffle"], step["distance"]) for step in steps] == [
        ("overhand:1", None),
        ("overhand:2", None),
        ("random", 0),
    ]
    assert steps[1] == json.loads(odds("one-handed --shuffle overhand:2 --start reversed --deals 200 --json"))


def test_a_sweep_with_no_wins_plots_the_cards_left(odds):
    assert "cards left (too few wins to plot)" in odds("bozo --sweep riffle:2 --deals 100")


def test_the_literature_covers_every_published_game_and_marks_a_miss(odds, tmp_path):
    rows = json.loads(odds("--literature --deals 1 --nodes 20 --json"))
    assert [row["game"] for row in rows] == [rules.id for rules in Catalogue().games() if rules.published]
    assert not re.search("MISS\n", odds("clock --literature --deals 2000"))
    wrong = tmp_path / "=wrong.toml"
    wrong.write_text('parent = "clock"\nname = "[red]x[/b]"\n[published]\nrate = 20\nsource = "[bold]a guess"\n')
    wrong.write_text(wrong.read_text() + 'note = "from [i]memory"')
    table = odds("--literature --deals 2000", wrong)
    assert re.search(r"\nwrong +2,000 .* 20% +MISS\n", table) and "wrong: from [i]memory." in table
    text = odds("--deals 2000", wrong)
    assert all(words in text for words in ("OUTSIDE", "[red]x[/b]", "[bold]a guess"))
    assert odds("--deals 5 --csv", wrong).splitlines()[1].startswith("wrong,")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "name a GAME"),
        ("golf --deals 0", "--deals"),
        ("golf --jobs 0", "--jobs"),
        ("golf --time-limit nan", "--time-limit"),
        ("golf --json --csv", "--csv"),
        ("golf --start sorted", "ordered, reversed or gathered"),
        ("golf --shuffle faro", "not a shuffle"),
        ("golf --first ms:1", "laid out as FreeCell"),
        ("freecell --first ms:8589934591 --deals 2", "out of range"),
        ("golf --first politaire:1 --start gathered", "needs a plain number"),
        ("golf --first politaire:1 --sweep riffle", "needs a plain number"),
        ("golf --sweep random", "cannot sweep"),
        ("golf --sweep riffle:0", "cannot sweep"),
        ("golf --sweep riffle --shuffle riffle:2", "cannot go with --shuffle"),
        ("--literature --sweep riffle", "random deals"),
        ("acme --literature", "no published win rate"),
        ("golf --scheduler=", "needs an address"),
    ],
)
def test_bad_input_names_the_cause(odds, line, cause):
    assert cause in odds(line, status=2)


def test_a_missing_dask_says_how_to_get_it(odds, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "'dask' extra" in odds("golf --scheduler unused", status=2)


def test_a_file_that_is_no_checkpoint_is_left_alone(odds, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("my notes")
    assert "is not a checkpoint" in odds("clock --checkpoint", notes, status=2)
    assert notes.read_text() == "my notes"
    assert "is not a checkpoint" in odds("clock --checkpoint", tmp_path, status=2)
    assert "cannot write" in odds("clock --checkpoint", tmp_path / "missing" / "run", status=2)


def test_a_run_stopped_before_any_deal_still_reports(odds, monkeypatch):
    monkeypatch.setattr("tui.cli.odds.run", lambda *_: iter(()))
    assert "No deal is decided yet" in odds("bozo")
    assert json.loads(odds("bozo --json"))["mean_left"] is None
    assert "random" in odds("bozo --sweep riffle")
    assert "0 games compared" in odds("--literature")


@contextmanager
def endless_run(checkpoint):
    """A real process, once its checkpoint holds some deals, and its workers. None of them may outlive the block."""
    arguments = ["odds", "clock", "--shuffle", "riffle:40", "--deals", str(10**15), "--jobs", "1", "--json"]
    command = [
        sys.executable,
        "-c",
        "import sys, tui.cli, tui.cli.odds as odds; odds._SAVE_SECONDS = 0.05; sys.exit(tui.cli.main())",
        *arguments,
        "--checkpoint",
        checkpoint,
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, text=True, start_new_session=True, **pipes) as process:
        try:
            eventually(lambda: checkpoint.exists() and saved_deals(checkpoint))
            (worker,) = children_of(process.pid, "spawn_main")
            yield process, worker
        finally:
            process.kill()
    eventually(lambda: not is_running(worker))


def saved_deals(checkpoint):
    return json.loads(checkpoint.read_text())["samples"][0]["tally"]["deals"]


@needs_proc
@pytest.mark.slow
def test_a_killed_run_resumes_to_the_same_counts(odds, tmp_path):
    with endless_run(tmp_path / "run"):
        pass
    line = f"clock --shuffle riffle:40 --json --deals {saved_deals(tmp_path / 'run') + 100}"
    assert odds(line, "--checkpoint", tmp_path / "run") == odds(line)


@needs_proc
@pytest.mark.parametrize(
    ("kills_a_worker", "stop"), [(False, signal.SIGTERM), pytest.param(True, signal.SIGINT, marks=pytest.mark.slow)]
)
def test_a_run_outlives_a_worker_and_once_stopped_prints_what_is_known(odds, tmp_path, kills_a_worker, stop):
    with endless_run(tmp_path / "run") as (process, worker):
        if kills_a_worker:
            os.kill(worker, signal.SIGKILL)
            eventually(lambda: set(children_of(process.pid, "spawn_main")) - {worker})
            before = saved_deals(tmp_path / "run")
            eventually(lambda: saved_deals(tmp_path / "run") > before)
        (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
        out, err = process.communicate(timeout=PATIENCE_SECONDS)
    result = json.loads(out)
    assert (process.returncode, result["complete"], result["deals"]) == (-stop, False, saved_deals(tmp_path / "run"))
    assert "interrupted" in err
    assert len(err.splitlines()) == 1
    unbroken = json.loads(odds(f"clock --shuffle riffle:40 --json --deals {result['deals']}"))
    assert result["cards_left"] == unbroken["cards_left"]


def test_a_plot_is_titled_by_what_it_shows(odds):
    title, top, *_ = odds("bozo --sweep riffle:2 --deals 500").splitlines()
    assert title == "Bozo: the mean number of cards left after riffles of the ordered deck"
    assert 30 < int(top.split()[0]) < 40
    title, top, *_ = odds("clock --sweep riffle:2 --deals 500").splitlines()
    assert title == "Clock: the win rate after riffles of the ordered deck" and "%" in top
    assert re.search(r"\nThe share of deals by cards left\n *[0-9]+%", odds("bozo --deals 500"))


def test_undecided_deals_alone_give_no_rate(odds):
    assert "No deal is decided yet." in odds("spider --deals 2 --nodes 1")
    assert "<" not in odds("spider --sweep riffle:2 --deals 2 --nodes 1")


@pytest.mark.slow
def test_the_fair_player_wins_less_than_the_solver_and_is_not_held_to_the_published_rate(odds, tmp_path):
    line = "tripeaks --deals 10 --nodes 3000"
    fair, solved = (json.loads(odds(f"{line} --json {flag}")) for flag in ("--fair", ""))
    assert 0 < fair["won"] < solved["won"]
    assert (fair["model"], fair["won"] + fair["lost"], fair["miss"]) == ("fair", 10, None)
    assert fair["seconds_a_deal"] > 0
    report = odds(f"{line} --fair --checkpoint", tmp_path / "run.json")
    assert f"Won {fair['won']}, lost {fair['lost']}, at " in report
    assert "Published, with every card known" in report
    assert "run.json" in odds(f"{line} --checkpoint", tmp_path / "run.json", status=2)


def test_the_fair_player_has_no_published_rates_and_nothing_to_choose_in_some_games(odds):
    assert "--literature takes no --fair" in odds("--literature --fair", status=2)
    assert odds("clock --deals 100 --fair --json") == odds("clock --deals 100 --json")
