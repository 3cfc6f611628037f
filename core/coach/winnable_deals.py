"""Finds deals that the solver has won, and picks among them by how often a casual player wins too."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from time import perf_counter
from typing import NamedTuple

from core.coach.casual import casual_wins
from core.coach.jobs import search
from core.dealing import Deal
from core.dealing.shuffler import Shuffler
from core.rules import Move, Position, Rules, referee_for
from core.solver import COMPILED, Budget, Solver, Verdict
from core.solver.worker import Job

# A deal of a given difficulty is the easiest, the middle or the hardest of this many winnable ones.
FIELD = 9
# The rank to pick, as a share of the way from the easiest to the hardest.
DIFFICULTIES = {"easy": 0.0, "medium": 0.5, "hard": 1.0}
CASUAL_GAMES = 100 if COMPILED else 10
FIRST_NODES = 50_000
# A game that loses this many deals and wins none has, most likely, fewer than one win in a thousand.
MOST_LOST = 3000
_PLAYED_AT_A_TIME = 50_000 if COMPILED else 500


class DealSearchLimits(NamedTuple):
    # After this long, settle for the winnable deals found so far; or, if every deal was lost, give up.
    seconds: float = 2.0
    # How long to go on for a first win while deals stay undecided.
    longest_seconds: float = 20.0
    # How long to go on in a game without choices, whose deals are played out by the million.
    playing_seconds: float = 120.0


class DealSearchResult(NamedTuple):
    """A winnable deal with its proof or, with no deal, what was tried."""

    deal: Deal | None
    moves: tuple[Move, ...]
    lost: int
    undecided: int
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


def find_winnable_deal(rules: Rules, difficulty: str, first: Deal, patience: DealSearchLimits) -> Job[DealSearchResult]:
    """Try deals from `first` upwards, yielding how many have been tried. Any other difficulty takes the first win."""
    if not rules.has_choices:
        return (yield from _play_until_a_win(rules, first.number, patience.playing_seconds))
    wanted = FIELD if difficulty in DIFFICULTIES else 1
    referee, started = referee_for(rules), perf_counter()
    field: list[_Candidate] = []
    lost = undecided = 0
    for tried in count():
        limit = patience.seconds if field or _nearly_all_lost(lost, undecided) else patience.longest_seconds
        seconds_left = limit - (perf_counter() - started)
        if len(field) == wanted or seconds_left <= 0 or lost == MOST_LOST:
            break
        deal = replace(first, number=first.number + tried)
        solver = Solver(rules, referee.deal(deal))
        # Most wins come quickly, so a stubborn deal is dropped, until it seems that all of them are stubborn.
        nodes = FIRST_NODES << (0 if field else min(undecided // 2, 10))
        yield from _counting(search(solver, Budget(seconds_left, nodes)), tried)
        verdict = solver.result(shorten=False).verdict
        lost += verdict is Verdict.UNWINNABLE
        undecided += verdict is Verdict.UNKNOWN
        if verdict is Verdict.WINNABLE:
            wins = (yield from _casual_wins(rules, solver.position, tried)) if wanted > 1 else 0
            field.append(_Candidate(deal, solver, (-wins, solver.effort.nodes)))
    if not field:
        return DealSearchResult(None, (), lost, undecided)
    field.sort(key=lambda candidate: candidate.hardness)
    chosen = field[round(DIFFICULTIES.get(difficulty, 0) * (len(field) - 1))]
    return DealSearchResult(chosen.deal, chosen.solver.result().moves, lost, undecided, len(field) >= len(DIFFICULTIES))


def _play_until_a_win(rules: Rules, first: int, seconds: float) -> Job[DealSearchResult]:
    from core.solver.playouts import playout_for

    playout, started, tried = playout_for(rules, Shuffler(bytes(rules.deck), "random", 0)), perf_counter(), 0
    while not tried or perf_counter() - started < seconds:
        lost = playout.first_win(first + tried, _PLAYED_AT_A_TIME)
        tried += lost
        if lost < _PLAYED_AT_A_TIME:
            deal = Deal(first + tried)
            # The proof, as ever, is a line that the referee has replayed.
            solver = Solver(rules, referee_for(rules).deal(deal))
            solver.run()
            if moves := solver.result().moves:
                return DealSearchResult(deal, moves, tried, 0)
            tried += 1
        yield tried
    return DealSearchResult(None, (), tried, 0)


def _nearly_all_lost(lost: int, undecided: int) -> bool:
    return lost > 10 * undecided


def _counting(slices: Iterable[int], tried: int) -> Job[None]:
    for _ in slices:
        yield tried


def _casual_wins(rules: Rules, position: Position, tried: int) -> Job[int]:
    wins, batch = 0, CASUAL_GAMES // 10
    for seed in range(0, CASUAL_GAMES, batch):
        wins += casual_wins(rules, position, range(seed, seed + batch))
        yield tried
    return wins
