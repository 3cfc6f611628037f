"""Trains the coach's network on the games that it plays, by temporal-difference learning.

Each position for which a line was chosen should be worth what the next one is, and the last what the game turned out to
be worth. That tells far more than a game's result alone, which is mostly luck.
"""

from array import array
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple
from zlib import crc32

from core.coach.fair.candidates import evaluator_for
from core.coach.fair.methods import Method
from core.coach.fair.network import Trainer, untrained_network
from core.coach.fair.trials import CERTAIN
from core.lab.learning import FIRST_FITTING_DEAL, FITTING_DEALS, GAMES_A_ROUND, quick_game, shared_out
from core.lab.pools import Pool
from core.rules import Rules

# Playing takes far longer than training, so the games of the last rounds are kept, and each is used several times.
_ROUNDS_KEPT, _USES, _GAMES_A_STEP = 40, 4, 8
# A position's target has this share of the next one's target, and the rest is that one's estimate. It is TD's lambda.
_SHARE_OF_TARGET = 0.5
_FEWEST_AVERAGED_STEPS = 200


class _Schedule(NamedTuple):
    look_nodes: int
    # The size of a step in the first round and in the last.
    first_rate: float
    last_rate: float
    # The result is an average over about this last share of the steps so far.
    averaged_share: float


_ROUGH, _FINE = _Schedule(600, 1e-3, 2e-4, 0.1), _Schedule(2000, 3e-4, 1e-4, 0.2)


class _PlayedGame(NamedTuple):
    worth: int
    positions: list["array[int]"]


@dataclass
class Training:
    """A training under way. It holds plain values, so that it can be saved and resumed."""

    rounds: int
    seed: int
    # In hexadecimal.
    network: str
    is_refining: bool
    rounds_done: int = 0


def begin_training(method: Method, rounds: int, is_refining: bool = False) -> Training:
    start = method.network or untrained_network()
    # Saved work is known by its seed, so the two schedules must have different ones.
    seed = crc32(start + repr(method.weights).encode(), is_refining)
    return Training(rounds, seed, start.hex(), is_refining)


def train_rounds(rules: Rules, method: Method, training: Training, pool: Pool) -> Iterator[float]:
    """Play the rounds that are left, and yield the share of games won in each. Any number of workers train alike."""
    trainer, kept = Trainer(bytes.fromhex(training.network)), deque[_PlayedGame](maxlen=_ROUNDS_KEPT * GAMES_A_ROUND)
    steps_a_round = _USES * GAMES_A_ROUND // _GAMES_A_STEP
    look_nodes, first_rate, last_rate, averaged_share = _FINE if training.is_refining else _ROUGH
    while training.rounds_done < training.rounds:
        random = Random(f"{training.seed} {training.rounds_done}")
        first, method = random.getrandbits(48), method._replace(network=bytes.fromhex(training.network))
        games = shared_out(pool, _play_games, range(first, first + GAMES_A_ROUND), rules, method, look_nodes)
        kept += games
        rate = first_rate * (last_rate / first_rate) ** (training.rounds_done / training.rounds)
        averaged_steps = max(averaged_share * training.rounds_done * steps_a_round, _FEWEST_AVERAGED_STEPS)
        for _ in range(steps_a_round):
            for game in random.choices(kept, k=_GAMES_A_STEP):
                target = game.worth / CERTAIN
                for inputs in reversed(game.positions):
                    target += (1 - _SHARE_OF_TARGET) * trainer.show(inputs, target)
            trainer.step(rate, 1 / averaged_steps)
        training.network, training.rounds_done = trainer.result().hex(), training.rounds_done + 1
        yield sum(game.worth == CERTAIN for game in games) / GAMES_A_ROUND


def _play_games(rules: Rules, method: Method, look_nodes: int, seeds: range) -> list[_PlayedGame]:
    evaluator, games = evaluator_for(rules, method), []
    for seed in seeds:
        positions: list[array[int]] = []
        worth = quick_game(evaluator, FIRST_FITTING_DEAL + seed % FITTING_DEALS, seed, positions, look_nodes)
        games.append(_PlayedGame(worth, positions))
    return games
