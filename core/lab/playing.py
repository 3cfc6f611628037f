"""Plays one range of an experiment's deals. This is all that a worker runs."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import inf
from time import thread_time
from typing import TypeAlias
from zlib import crc32

from core.cards import Pile
from core.dealing import Shuffle, shuffle_deck
from core.dealing.deal import OURS
from core.dealing.shuffler import Shuffler
from core.lab.experiment import CHAIN_DEALS, DealTally, Experiment
from core.lab.gathering import gather
from core.rules import referee_for
from core.rules.play.foreign_deals import dealt_as
from core.solver import Verdict
from core.solver.playouts import Playout, Reconstruction, playout_for
from core.solver.replayer import Replayer, replayer_for
from core.solver.solver import Solver, first_descent

# Added to the seed of a chain's opening game, so that it differs from every deal number.
_OPENING_SEEDS = 2**63
# One deal in this many has its win replayed by the referee, even where compiled code could do it.
_REFEREED_ONE_IN = 50

# Plays a deck, adds it to a tally, and returns the cards as they are picked up afterwards.
_Player: TypeAlias = Callable[[Pile, DealTally], Pile]


class _OutOfTimeError(Exception):
    """The range has used up its processor time. The unfinished deal is not counted."""


def play_range(experiment: Experiment, offset: int, deals: int, cpu_seconds: float = inf) -> DealTally:
    """The tally of `deals` deals, starting `offset` after the experiment's first; of fewer, if time runs out."""
    started = thread_time()
    tally = DealTally()
    if experiment.first.scheme == OURS and not (experiment.rules.has_choices or experiment.gathered):
        playout = _playout(experiment)
        playout.play_deals(experiment.first.number + offset, deals)
        cards_left = Counter(playout.cards_left())
        tally = DealTally(deals, cards_left[playout.goal], cards_left=cards_left)
    else:
        play = _player(experiment, started + cpu_seconds)
        with suppress(_OutOfTimeError):
            for place in range(offset, offset + deals, experiment.chain_length):
                if experiment.gathered:
                    tally += _play_chain(experiment, play, place, min(CHAIN_DEALS, offset + deals - place))
                else:
                    play(experiment.deal(place).arrange(experiment.rules.deck), tally)
    tally.cpu_seconds = thread_time() - started
    return tally


def _play_chain(experiment: Experiment, play: _Player, offset: int, deals: int) -> DealTally:
    """A chain opens with a fully shuffled game, which only supplies the first cards to gather."""
    opening, chain = experiment.first.number + offset, DealTally()
    deck = play(shuffle_deck(experiment.rules.deck, Shuffle(), _OPENING_SEEDS + opening), DealTally())
    for seed in range(opening, opening + deals):
        deck = play(shuffle_deck(deck, experiment.shuffle, seed), chain)
    chain.chains[chain.deals, chain.won, chain.unknown] = 1
    return chain


def _playout(experiment: Experiment) -> Playout:
    rules, shuffle = experiment.rules, experiment.shuffle
    start = rules.deck[::-1] if experiment.start == "reversed" else rules.deck
    shuffler = Shuffler(bytes(start), shuffle.kind, shuffle.times)
    return Reconstruction(rules, shuffler) if experiment.reconstruction else playout_for(rules, shuffler)


def _player(experiment: Experiment, deadline: float) -> _Player:
    """Games without choices need no deadline: they all take as long, so their ranges are cut to fit."""
    if experiment.fair:
        return partial(_play_fairly, experiment, deadline)
    if experiment.rules.has_choices:
        return partial(_solve, experiment, deadline, replayer_for(experiment.rules))
    return partial(_play_out, _playout(experiment))


def _play_out(playout: Playout, deck: Pile, tally: DealTally) -> Pile:
    left, gathered = playout.play_deck(bytes(deck))
    tally.deals += 1
    tally.won += left == playout.goal
    tally.cards_left[left] += 1
    return tuple(gathered)


def _solve(experiment: Experiment, deadline: float, replayer: Replayer | None, deck: Pile, tally: DealTally) -> Pile:
    rules, budget, referee = experiment.rules, experiment.budget, referee_for(experiment.rules)
    position = dealt_as(experiment.first.scheme, rules, deck, referee.lay_out)
    left = inf if deadline == inf else deadline - thread_time()
    is_cut_short = left < (budget.seconds or inf)
    solver = Solver(rules, position, budget.memory_mb)
    solver.run(left if is_cut_short else budget.seconds, budget.nodes)
    result = solver.result(False, replayer if crc32(bytes(deck)) % _REFEREED_ONE_IN else None)
    won, unknown = result.verdict is Verdict.WINNABLE, result.verdict is Verdict.UNKNOWN
    # Counting the deal as unknown would make the counts differ from those of a longer run.
    if is_cut_short and unknown and result.seconds >= left:
        raise _OutOfTimeError
    tally.deals += 1
    tally.won += won
    tally.unknown += unknown
    if not experiment.gathered:
        return deck
    return gather(referee.replay(position, result.moves if won else first_descent(rules, position)))


def _play_fairly(experiment: Experiment, deadline: float, deck: Pile, tally: DealTally) -> Pile:
    from core.coach.fair.advice import fair_lines

    referee = referee_for(experiment.rules)
    position = dealt_as(experiment.first.scheme, experiment.rules, deck, referee.lay_out)
    for line in fair_lines(experiment.rules, position, experiment.budget, experiment.method):
        if thread_time() > deadline:
            raise _OutOfTimeError
        position = referee.replay(position, line)
    tally.deals += 1
    tally.won += referee.is_won(position)
    return gather(position) if experiment.gathered else deck
