"""The daily challenges: five deals a day, each proved winnable, and found alike by every build with no network."""

from datetime import date
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from core.dealing import Deal
from core.game import Game, format_deal_id
from core.rules import Rules, built_in, referee_for

if TYPE_CHECKING:
    from core.solver.worker import Job

LEVELS = ("easy", "medium", "hard")
# For each event, its game at each level.
EVENTS = {
    "klondike": ("klondike-1", "klondike", "klondike"),
    "freecell": ("freecell",) * 3,
    "spider": ("spider-1", "spider-2", "spider"),
    "pyramid": ("pyramid",) * 3,
    "tripeaks": ("tripeaks",) * 3,
}

# From Monday: the level, and the place wanted in a field of deals that is sorted from the smoothest to the roughest.
_WEEK = ((0, 0), (0, 6), (1, 20), (1, 30), (1, 40), (2, 53), (2, 59))
_FIELD = 60
_NUMBERS_A_DAY = 1000
# Counted in nodes and not in seconds, so that a slow machine passes over the same deals as a fast one.
_PROOF_NODES = 40_000


class Challenge(NamedTuple):
    """One of a day's five. Its deal takes a search: see `find_deal`."""

    day: date
    event: str

    @property
    def title(self) -> str:
        return built_in(self.event).name

    @property
    def level(self) -> str:
        return level_of(self.day)

    @property
    def rules(self) -> Rules:
        return built_in(EVENTS[self.event][LEVELS.index(self.level)])

    def deal_id(self, deal: Deal) -> str:
        return format_deal_id(self.rules, deal)


def level_of(day: date) -> str:
    return LEVELS[_WEEK[day.weekday()][0]]


def challenges_of(day: date) -> list[Challenge]:
    return [Challenge(day, event) for event in EVENTS]


def challenge_like(game: Game) -> Challenge | None:
    """The challenge that has this game's rules and its day in the deal's number. Its own deal may be another."""
    if game.deal is None or game.deal.scheme or game.deal != Deal(game.deal.number):
        return None
    stamp = game.deal.number // _NUMBERS_A_DAY
    try:
        day = date(stamp // 10_000, stamp // 100 % 100, stamp % 100)
    except (ValueError, OverflowError):
        return None
    return next((challenge for challenge in challenges_of(day) if challenge.rules == game.rules), None)


def find_deal(challenge: Challenge) -> "Job[Deal]":
    """Of the deals that the solver wins, the one nearest to the day's place in the field. It yields the deals tried."""
    from core.coach.jobs import search
    from core.coach.roughness import roughness
    from core.solver import Budget, Solver

    day, rules = challenge.day, challenge.rules
    wanted = _WEEK[day.weekday()][1]
    referee, tried = referee_for(rules), 0
    for first in count((day.year * 10_000 + day.month * 100 + day.day) * _NUMBERS_A_DAY, _FIELD):
        starts = {deal: referee.deal(deal) for deal in map(Deal, range(first, first + _FIELD))}
        field = sorted(starts, key=lambda deal: roughness(rules, starts[deal]))
        for place in sorted(range(_FIELD), key=lambda place: abs(place - wanted)):
            solver = Solver(rules, starts[field[place]])
            yield from (tried for _ in search(solver, Budget(nodes=_PROOF_NODES)))
            # The last slice may run past the budget, by more on a fast machine.
            if solver.effort.nodes < _PROOF_NODES and solver.result(shorten=False).moves:
                return field[place]
            tried += 1
    raise AssertionError("the numbers have no end")
