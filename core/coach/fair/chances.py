"""The chance that a quick player wins from a position, seeing only what the real player has seen.

The quick player is the coach's look ahead, kept short and made to misjudge a little. So unlike the solver, it does
worse from an awkward position than from a comfortable one, even where both can be won.
"""

from functools import lru_cache
from typing import NamedTuple

from core.cards import Pile
from core.coach.fair.candidates import evaluator_for
from core.coach.fair.comparison import NETWORK_TURNS
from core.coach.fair.methods import USUAL_WEIGHT, Method, ever_hides_cards, method_for
from core.coach.fair.pile_evaluator import PileEvaluator
from core.coach.fair.trials import WHOLE_GAME, PlayOutTrials
from core.coach.jobs import scaled
from core.rules import Position, Rules, View, piles_of
from core.rules.play.view import with_blanks
from core.solver import Budget
from core.solver.engine.arrangement import Arrangement, Sampler
from core.solver.spaces.piles.placing import PlacingSpace
from core.solver.worker import Job

_LOOK_NODES = 20
# With no card left to turn, a short look often finds nothing to aim for, where a person would look again.
_LAST_LOOK_NODES = 60
# In a game like FreeCell it would hardly ever lose, so it looks less far, and makes a random move after half its lines.
_CARELESS_LOOK_NODES, _SLIPS_ONE_IN = 12, 2
# A game that has no weights counts its cost in far smaller units.
_NOISE, _NOISE_WITHOUT_WEIGHTS = 2 * USUAL_WEIGHT, 2
# A batch has this many play-outs, or fewer once they have searched this many positions.
_PLAY_OUTS_A_BATCH, _NODES_A_BATCH = 16, 40_000
# In a game like Calculation, each position takes this many times as long to judge.
_PLACING_SLOWNESS = 4
# A chance rests on this many batches, or on fewer once they have searched this many positions.
_BATCHES_A_CHANCE, _NODES_A_CHANCE = 4, 90_000
# Sets these samples apart from those by which the coach chooses its line, which flatter that line.
_FIRST_SEED = 1 << 32

_kept_evaluator = lru_cache(maxsize=2)(evaluator_for)


class Batch(NamedTuple):
    """Some play-outs from one position. Batches with the same number use the same samples."""

    worths: list[int]
    # How far from a win each ended; 0 unless it was lost.
    distances: list[int]
    wins: float
    nodes: int


@lru_cache(maxsize=4096)
def play_outs(rules: Rules, method: Method, unseen: Pile, position: Position, number: int) -> Batch:
    """`position` has blanks for the unseen cards. A review asks about each position several times, hence the cache."""
    evaluator, first = _kept_evaluator(rules, method), _FIRST_SEED + number * _PLAY_OUTS_A_BATCH
    is_careless = bool(piles_of(rules).cells) and not ever_hides_cards(rules)
    nodes = _CARELESS_LOOK_NODES if is_careless else _LOOK_NODES
    noise = _NOISE if isinstance(evaluator, PileEvaluator) else _NOISE_WITHOUT_WEIGHTS
    trials = PlayOutTrials(evaluator, nodes, NETWORK_TURNS if method.network else WHOLE_GAME, noise)
    trials.last_look_nodes = 0 if unseen else _LAST_LOOK_NODES
    trials.slips_one_in = _SLIPS_ONE_IN if is_careless else 0
    cards, sampler, worths, distances = Arrangement(position), Sampler(unseen), list[int](), list[int]()
    slowness = _PLACING_SLOWNESS if isinstance(evaluator.space, PlacingSpace) else evaluator.space.slowness
    for seed in range(first, first + _PLAY_OUTS_A_BATCH):
        worths += trials.run([cards], sampler, range(seed, seed + 1))[0]
        distances.append(trials.distance)
        if len(worths) > 1 and trials.nodes * slowness >= scaled(_NODES_A_BATCH):
            break
    return Batch(worths, distances, trials.wins, trials.nodes * slowness)


def chance_of_winning(rules: Rules, view: View, budget: Budget = Budget()) -> Job[float]:  # noqa: B008
    """From 0 to 1. It is an estimate, and no verdict."""
    method, position, batches = method_for(rules), with_blanks(view, 0), list[Batch]()
    nodes, most_nodes = 0, budget.nodes or scaled(_NODES_A_CHANCE)
    while len(batches) < _BATCHES_A_CHANCE and nodes < most_nodes:
        batches.append(play_outs(rules, method, view.unseen, position, len(batches)))
        yield (nodes := nodes + batches[-1].nodes)
    return round(sum(batch.wins for batch in batches) / sum(len(batch.worths) for batch in batches), 3)
