import json
from dataclasses import asdict, replace
from itertools import islice

import pytest

from core.coach.fair.methods import UNFITTED, Method, Trial, file_name, method_for, method_text, shipped_method
from core.coach.fair.network import untrained_network
from core.folders import own_weights_folder
from core.lab.learning import begin_fit, fit_rounds
from core.lab.network_training import begin_training, train_rounds
from core.lab.pools import local_pool
from core.rules import Catalogue, built_in
from tui.cli import main

OWN_GAME = 'name = "Short Golf"\nparent = "golf"\npiles = [4, 4, 4, 4, 4, 4, 4]\n'
GOLF, SPIDERETTE = built_in("golf"), built_in("spiderette")


@pytest.fixture
def few_fresh_deals(monkeypatch):
    monkeypatch.setattr("tui.cli.learn._FRESH_QUICK_DEALS", 20)


def learn(game, *options):
    return main(["learn", str(game), "--jobs", "1", *options])


def keep(rules, text):
    own_weights_folder().mkdir(parents=True, exist_ok=True)
    (own_weights_folder() / file_name(rules)).write_text(text)


@pytest.mark.slow
def test_it_keeps_weights_that_win_more_and_the_coach_then_uses_them(tmp_path, capsys):
    (path := tmp_path / "short.toml").write_text(OWN_GAME)
    rules = Catalogue().find(str(path))
    assert method_for(rules) == shipped_method(GOLF)
    backwards = tuple((-early, -late) for early, late in UNFITTED)
    keep(rules, method_text(Method(Trial.NONE, 1000, backwards)))
    assert learn(path, "--afresh", "--rounds", "5", "--deals", "4") == 0
    said = " ".join(capsys.readouterr().out.split())
    assert "so it keeps the change" in said
    assert said.count("of 4 fresh deals") == len(Trial)
    assert method_for(rules).weights not in (backwards, UNFITTED)
    assert [path.name for path in own_weights_folder().iterdir()] == [file_name(rules)]


@pytest.mark.slow
def test_it_leaves_weights_that_are_better_alone(capsys):
    assert learn("calculation", "--afresh", "--rounds", "1", "--trial", method_for(built_in("calculation")).trial) == 0
    assert " ".join(capsys.readouterr().out.split()).endswith("drops the change. The coach stays as it was.")
    assert not any(own_weights_folder().iterdir())


@pytest.mark.slow
def test_a_fit_that_is_stopped_resumes_and_ends_the_same_with_any_number_of_workers(tmp_path, capsys):
    whole, stopped = begin_fit(GOLF, UNFITTED, 6), begin_fit(GOLF, UNFITTED, 6)
    with local_pool(2) as pool:
        list(fit_rounds(GOLF, whole, pool))
        list(islice(fit_rounds(GOLF, stopped, pool), 4))
    (tmp_path / "golf.progress").write_text(json.dumps(asdict(stopped)))
    (tmp_path / "golf.toml").write_text(method_text(Method(weights=tuple((-a, -b) for a, b in UNFITTED))))
    assert learn("golf", "--afresh", "--rounds", "6", "--trial", "none", "--into", str(tmp_path)) == 0
    assert "resuming after round 4 of 6" in capsys.readouterr().err
    assert (tmp_path / "golf.toml").read_text() == method_text(Method(Trial.NONE, weights=whole.result()))
    assert not (tmp_path / "golf.progress").exists()


@pytest.mark.usefixtures("few_fresh_deals")
@pytest.mark.slow
def test_training_ends_the_same_with_any_number_of_workers_and_resumes_where_it_stopped(tmp_path, capsys):
    method = Method(Trial.NONE, weights=tuple((-early, -late) for early, late in UNFITTED))
    trainings = [begin_training(method, 3) for _ in range(2)]
    for jobs, training in enumerate(trainings, 1):
        with local_pool(jobs) as pool:
            list(islice(train_rounds(SPIDERETTE, method, training, pool), 2))
    assert trainings[0] == trainings[1] != replace(begin_training(method, 3), rounds_done=2)
    (tmp_path / "spiderette.network-progress").write_text(json.dumps(asdict(trainings[0])))
    (tmp_path / "spiderette.toml").write_text(method_text(method))
    assert (
        learn("spiderette", "--rounds", "0", "--network-rounds", "3", "--trial", "none", "--into", str(tmp_path)) == 0
    )
    said = capsys.readouterr()
    assert "resuming after round 2 of 3" in said.err
    assert "with the new network" in " ".join(said.out.split())
    assert not list(tmp_path.glob("*progress"))


@pytest.mark.usefixtures("few_fresh_deals")
@pytest.mark.slow
def test_refining_does_not_resume_a_rough_training(tmp_path, capsys):
    method = Method(Trial.NONE)
    (tmp_path / "spiderette.toml").write_text(method_text(method))
    rough = replace(begin_training(method, 1), rounds_done=1)
    (tmp_path / "spiderette.network-progress").write_text(json.dumps(asdict(rough)))
    options = "--rounds", "0", "--network-rounds", "1", "--refine", "--trial", "none", "--into", str(tmp_path)
    assert learn("spiderette", *options) == 0
    said = capsys.readouterr()
    assert "resuming" not in said.err
    assert "with the new network" in " ".join(said.out.split())


@pytest.mark.parametrize("content", [b"", b"\xff" * len(untrained_network())], ids=["empty", "not numbers"])
def test_a_damaged_network_is_named(content, capsys):
    keep(SPIDERETTE, method_text(Method()))
    (own_weights_folder() / "spiderette.network").write_bytes(content)
    assert main(["advise", "spiderette@1"]) == 2
    assert "spiderette.network: it is not a network" in " ".join(capsys.readouterr().err.split())


def test_a_game_without_choices_is_refused(capsys):
    assert learn("bozo") == 2
    assert "no choices" in capsys.readouterr().err


def test_a_file_that_takes_the_id_of_a_built_in_game_does_not_take_its_place():
    assert file_name(GOLF) == "golf.toml" != file_name(replace(GOLF, piles=(4,) * 7))


DAMAGED = [
    ("trial = ", "Invalid value"),
    ('trial = "none"\n[weights]\n', "'effort' is missing"),
    ('trial = "guess"\neffort = 9\n[weights]\n', "'guess'"),
    ('trial = "none"\neffort = 9\n[weights]\nluck = [1, 1]\n', "'luck' is not a feature"),
    ('trial = "none"\neffort = 9\n[weights]\ncard = [1, 1e99]\n', "not a whole number"),
]


@pytest.mark.parametrize(("text", "cause"), DAMAGED)
def test_a_damaged_file_is_named_with_the_cause(text, cause, capsys):
    keep(GOLF, text)
    assert main(["advise", "golf@1"]) == main(["odds", "golf", "--fair"]) == 2
    said = capsys.readouterr().err
    assert said.count("golf.toml") == said.count(cause) == 2
