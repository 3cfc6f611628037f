"""bozo learn"""

import argparse
import json
import signal
from collections import deque
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from statistics import fmean
from time import monotonic
from typing import TypeVar

from core.coach.fair.methods import (
    SHIPPED,
    UNFITTED,
    Method,
    Trial,
    file_name,
    method_text,
    network_path,
    read_method,
    shipped_method,
    suits_network,
)
from core.errors import BadInputError
from core.folders import own_weights_folder
from core.lab.learning import GAMES_A_ROUND, Fit, begin_fit, coached_games, fit_rounds, has_weights, quick_wins
from core.lab.network_training import Training, begin_training, train_rounds
from core.lab.pools import Pool, local_pool
from core.rules import Rules
from core.store.files import make_folder, write_whole
from tui.cli import inputs, stopped_by
from tui.cli.output import complain, show_progress, wrapped

_SAVE_SECONDS = 2
_ROUNDS_SHOWN = 10
_FRESH_QUICK_DEALS = 2000
_FIT_SUFFIX, _TRAINING_SUFFIX = ".progress", ".network-progress"

_Work = TypeVar("_Work", Fit, Training)


def add_learn_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_game(parser)
    add = parser.add_argument_group("the weights").add_argument
    rounds = f"how long to fit; each round plays {GAMES_A_ROUND} games (default %(default)s)"
    add("--rounds", metavar="N", type=inputs.whole_number(0, 10**9), default=400, help=rounds)
    network = "the same for the network, which only games like Spider have (default %(default)s)"
    add("--network-rounds", metavar="N", type=inputs.whole_number(0, 10**9), default=400, help=network)
    add("--refine", action="store_true", help="train the network slowly, with a longer look ahead and smaller steps")
    add("--afresh", action="store_true", help="start from unfitted weights and an untrained network")
    add = parser.add_argument_group("the trial of the best lines").add_argument
    add("--trial", choices=[trial.value for trial in Trial], help="use this kind, and do not compare them")
    deals = "the deals on which the kinds are compared (default %(default)s)"
    add("--deals", metavar="N", type=inputs.whole_number(1, 10**9), default=200, help=deals)
    add("--nodes", metavar="N", type=inputs.whole_number(1, 10**9), help="positions to search for each decision")
    add = parser.add_argument_group("the run").add_argument
    add("--jobs", metavar="N", type=inputs.whole_number(1, 1024), help="processes to use; default one for each core")
    add("--into", metavar="FOLDER", type=Path, help="write here, and not where the coach looks for your own weights")
    parser.epilog = """\
examples:
  bozo learn my-game.toml
  bozo learn forty-thieves --rounds 2000
  bozo learn golf --into assets/coach     in a checkout, to ship the result

Ctrl+C stops it, and the same command carries on from there."""


def run_learn(args: argparse.Namespace) -> int:
    rules = inputs.find_game(args.game)
    if not rules.has_choices:
        raise BadInputError(f"{rules.name} has no choices, so there is nothing to learn")
    path = (args.into or own_weights_folder()) / file_name(rules)
    before = read_method(path.parent, rules) or shipped_method(rules)
    make_folder(path.parent)
    try:
        with local_pool(args.jobs) as pool:
            method = before._replace(effort=args.nodes or before.effort)
            if args.rounds and has_weights(rules):
                method = _with_better_weights(rules, method, path, args, pool)
            if args.network_rounds and suits_network(rules):
                method = _with_better_network(rules, method, path, args, pool)
            trial = Trial(args.trial) if args.trial else _best_trial(rules, method, args.deals, pool)
    except KeyboardInterrupt:
        show_progress("")
        complain("interrupted; the same command carries on from here")
        return stopped_by(signal.SIGINT)
    method = method._replace(trial=trial)
    if is_written := method != before or args.into is not None:
        if method.network:
            _write(network_path(path), method.network)
        _write(path, method_text(method).encode())
    for suffix in (_FIT_SUFFIX, _TRAINING_SUFFIX):
        path.with_suffix(suffix).unlink(missing_ok=True)
    print(f"Written to {path}" if is_written else "The coach stays as it was.")
    return 0


def _with_better_weights(rules: Rules, method: Method, path: Path, args: argparse.Namespace, pool: Pool) -> Method:
    is_refit = not args.afresh and (path.exists() or (SHIPPED / file_name(rules)).exists())
    start, progress = UNFITTED if args.afresh else method.weights, path.with_suffix(_FIT_SUFFIX)
    fit = _resumed(progress, begin_fit(rules, start, args.rounds, is_refit))
    _follow(fit_rounds(rules, fit, pool), fit, progress)
    return _better_of(rules, method, method._replace(weights=fit.result()), "weights", pool)


def _with_better_network(rules: Rules, method: Method, path: Path, args: argparse.Namespace, pool: Pool) -> Method:
    start, progress = method._replace(network=b"") if args.afresh else method, path.with_suffix(_TRAINING_SUFFIX)
    training = _resumed(progress, begin_training(start, args.network_rounds, args.refine))
    _follow(train_rounds(rules, method, training, pool), training, progress)
    return _better_of(rules, method, method._replace(network=bytes.fromhex(training.network)), "network", pool)


def _resumed(progress: Path, new: _Work) -> _Work:
    """The saved work, if it had the same start and length."""
    try:
        saved = type(new)(**json.loads(progress.read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return new
    if (saved.rounds, saved.seed) != (new.rounds, new.seed):
        return new
    complain(f"resuming after round {saved.rounds_done} of {saved.rounds}")
    return saved


def _follow(rounds: Iterator[float], work: Fit | Training, progress: Path) -> None:
    """Show how the rounds go, and save the work now and then."""
    recent, saved_at = deque[float](maxlen=_ROUNDS_SHOWN), monotonic()
    try:
        for share in rounds:
            recent.append(share)
            show_progress(f"Round {work.rounds_done} of {work.rounds}: {fmean(recent):.1%} of quick games won")
            if monotonic() - saved_at > _SAVE_SECONDS:
                _write(progress, json.dumps(asdict(work)).encode())
                saved_at = monotonic()
    finally:
        _write(progress, json.dumps(asdict(work)).encode())


def _better_of(rules: Rules, old: Method, new: Method, part: str, pool: Pool) -> Method:
    show_progress(f"Trying the old and the new {part} on fresh deals")
    old_wins, new_wins = (quick_wins(rules, method, _FRESH_QUICK_DEALS, pool) for method in (old, new))
    show_progress("")
    wins = f"{new_wins:,} of {_FRESH_QUICK_DEALS:,} fresh deals with the new {part}, and {old_wins:,} before"
    outcome = "keeps the change" if new_wins > old_wins else "drops the change"
    print(wrapped(f"{rules.name}: in quick play the coach won {wins}, so it {outcome}."), flush=True)
    return new if new_wins > old_wins else old


def _best_trial(rules: Rules, method: Method, deals: int, pool: Pool) -> Trial:
    """The present kind stays unless another wins more."""
    wins = dict.fromkeys([method.trial, *Trial], 0)
    for trial in wins:
        for played, is_won in enumerate(coached_games(rules, method._replace(trial=trial), deals, pool), 1):
            wins[trial] += is_won
            show_progress(f"Trial '{trial}': {wins[trial]} of {played} deals won")
        show_progress("")
        print(f"With the trial '{trial}', the coach won {wins[trial]:,} of {deals:,} fresh deals.", flush=True)
    return max(wins, key=wins.__getitem__)


def _write(path: Path, content: bytes) -> None:
    write_whole(path, lambda draft: draft.write_bytes(content))
