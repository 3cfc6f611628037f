"""Finds deals that the solver has won, and picks among them by how often a casual player wins too."""

from dataclasses import replace
from itertools import count
from time import perf_counter
from typing import NamedTuple

from core.coach.deals.casual import casual_wins
from core.coach.jobs import search
from core.coach.limits import DealSearchLimits
from core.dealing import Deal
from core.dealing.shuffler import Shuffler
from core.rules import Move, Position, Rules, referee_for
from core.solver import COMPILED, Budget, Verdict
from core.solver.solver import Solver
from core.solver.worker import Job

# A deal of a given difficulty is the easiest, the middle or the hardest of this many winnable ones.
DEALS_COMPARED = 9
# The rank to pick, as a share of the way from the easiest to the hardest.
DIFFICULTIES = {"easy": 0.0, "medium": 0.5, "hard": 1.0}
CASUAL_GAMES = 100 if COMPILED else 10
FIRST_NODES = 50_000
# A game that loses this many deals and wins none has, most likely, fewer than one win in a thousand.
MOST_LOST = 3000
_PLAYED_AT_A_TIME = 50_000 if COMPILED else 500


class DealSearchResult(NamedTuple):
    """A winnable deal with its proof or, with no deal, what was tried."""

    deal: Deal | None = None
    moves: tuple[Move, ...] = ()
    lost: int = 0
    undecided: int = 0
    # Whether it was picked from enough winnable deals to bear the name of its difficulty.
    is_graded: bool = False

    @property
    def too_rare(self) -> bool:
        return self.deal is None and _nearly_all_lost(self.lost, self.undecided)


class _Candidate(NamedTuple):
    deal: Deal
    solver: Solver
    # Sorts the easiest first. Where casual play wins equally often, as when it never does, the search's effort decides.
    hardness: tuple[int, int]


def find_winnable_deal(rules: Rules, difficulty: str, first: Deal, limits: DealSearchLimits) -> Job[DealSearchResult]:
    """Try deals from `first` upwards, yielding how many have been tried. With no difficulty, take the first win."""
    if not rules.has_choices:
        return (yield from _play_until_a_win(rules, first.number, limits.playing_seconds))
    wanted = DEALS_COMPARED if difficulty in DIFFICULTIES else 1
    referee, started = referee_for(rules), perf_counter()
    winnable: list[_Candidate] = []
    lost = undecided = 0
    for tried in count():
        limit = limits.seconds if winnable or _nearly_all_lost(lost, undecided) else limits.longest_seconds
        seconds_left = limit - (perf_counter() - started)
        if len(winnable) == wanted or seconds_left <= 0 or lost == MOST_LOST:
            break
        deal = replace(first, number=first.number + tried)
        solver = Solver(rules, referee.deal(deal))
        # Most wins come quickly, so a hard deal is dropped. While every deal seems hard, each gets more nodes.
        nodes = FIRST_NODES << (0 if winnable else min(undecided // 2, 10))
        yield from (tried for _ in search(solver, Budget(seconds_left, nodes)))
        verdict = solver.result(shorten=False).verdict
        lost += verdict is Verdict.UNWINNABLE
        undecided += verdict is Verdict.UNKNOWN
        if verdict is Verdict.WINNABLE:
            wins = (yield from _casual_wins(rules, solver.position, tried)) if wanted > 1 else 0
            winnable.append(_Candidate(deal, solver, (-wins, solver.effort.nodes)))
    if not winnable:
        return DealSearchResult(lost=lost, undecided=undecided)
    winnable.sort(key=lambda candidate: candidate.hardness)
    chosen = winnable[round(DIFFICULTIES.get(difficulty, 0) * (len(winnable) - 1))]
    is_graded = len(winnable) >= len(DIFFICULTIES)
    return DealSearchResult(chosen.deal, chosen.solver.result().moves, lost, undecided, is_graded)


def _play_until_a_win(rules: Rules, first: int, seconds: float) -> Job[DealSearchResult]:
    from core.solver.playouts import playout_for

    playout, started, tried = playout_for(rules, Shuffler(bytes(rules.deck), "random", 0)), perf_counter(), 0
    while not tried or perf_counter() - started < seconds:
        lost = playout.first_win(first + tried, _PLAYED_AT_A_TIME)
        tried += lost
        if lost < _PLAYED_AT_A_TIME:
            deal = Deal(first + tried)
            # The proof must be a line that the referee has replayed.
            solver = Solver(rules, referee_for(rules).deal(deal))
            solver.run()
            if moves := solver.result().moves:
                return DealSearchResult(deal, moves, lost=tried)
            tried += 1
        yield tried
    return DealSearchResult(lost=tried)


def _nearly_all_lost(lost: int, undecided: int) -> bool:
    return lost > 10 * undecided


def _casual_wins(rules: Rules, position: Position, tried: int) -> Job[int]:
    wins, batch = 0, CASUAL_GAMES // 10
    for seed in range(0, CASUAL_GAMES, batch):
        wins += casual_wins(rules, position, range(seed, seed + batch))
        yield tried
    return wins
