"""Which deals to play and how, and the tally of how they ended."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from typing import TYPE_CHECKING

from core.dealing import Deal, Shuffle
from core.dealing.deal import OURS
from core.errors import BadInputError
from core.intervals import Interval, effective_size, wilson
from core.rules import Rules, referee_for
from core.solver import Budget

if TYPE_CHECKING:
    from core.coach.fair.methods import Method


@dataclass
class DealTally:
    """How some deals ended. Tallies add up, so it does not matter how the deals were shared between workers."""

    deals: int = 0
    won: int = 0
    unknown: int = 0
    # Games without choices: how many deals left each number of cards.
    cards_left: Counter[int] = field(default_factory=Counter)
    # Gathered deals: how many chains had each (deals, won, unknown).
    chains: Counter[tuple[int, int, int]] = field(default_factory=Counter)
    cpu_seconds: float = field(default=0.0, compare=False)

    def __add__(self, other: "DealTally") -> "DealTally":
        return DealTally(
            self.deals + other.deals,
            self.won + other.won,
            self.unknown + other.unknown,
            self.cards_left + other.cards_left,
            self.chains + other.chains,
            self.cpu_seconds + other.cpu_seconds,
        )

    @property
    def lost(self) -> int:
        return self.deals - self.won - self.unknown

    @property
    def rate(self) -> float:
        """The share of deals that are known to be winnable."""
        return self.won / self.deals if self.deals else 0.0

    @property
    def mean_left(self) -> float:
        return self._moment(1) / self.deals

    @property
    def sd_left(self) -> float:
        return sqrt(self.deals * self._moment(2) - self._moment(1) ** 2) / self.deals

    def _moment(self, power: int) -> int:
        return sum(int(left**power) * deals for left, deals in self.cards_left.items())

    def interval(self, confidence: float = 0.95) -> Interval:
        """The Wilson interval, with unknown deals counted as lost for its low end and as won for its high end."""
        deals = max(self.deals, 1)
        least = wilson(self.won / deals, self.independent_deals(False, confidence), confidence)
        most = wilson((self.won + self.unknown) / deals, self.independent_deals(True, confidence), confidence)
        return Interval(least.low, most.high)

    def independent_deals(self, unknown_as_won: bool = False, confidence: float = 0.95) -> float:
        """How many independent deals would say as much as these. The deals of one chain are not independent."""
        if not self.chains:
            return self.deals
        groups: Counter[tuple[int, int]] = Counter()
        for (deals, won, unknown), chains in sorted(self.chains.items()):
            groups[deals, won + unknown * unknown_as_won] += chains
        return effective_size(groups, confidence)


# Gathered deals come in chains of this many, each with a fresh start, so that chains are independent of each other.
CHAIN_DEALS = 20
DEFAULT_NODES = 10_000_000
# The budget where results are wanted soon: for a table of many games, or the steps of a sweep.
QUICK_NODES = 1_000_000


@dataclass(frozen=True)
class Experiment:
    """The deals numbered from `first` upwards, all with the same kind of shuffle as `first`."""

    rules: Rules
    first: Deal = field(default=Deal(1))
    # Each deal shuffles the cards as they were picked up after the deal before, and not a deck in order.
    gathered: bool = False
    budget: Budget = field(default=Budget(nodes=DEFAULT_NODES))
    # Score the deals by the model that was fitted to the Bozo post's table, and not by the rules.
    reconstruction: bool = False
    # The fair player plays, and not the solver. The budget's nodes are then for each decision.
    fair: bool = False
    # How it plays. This is looked up once, so that every worker has the same weights, on whatever machine.
    method: "Method | None" = field(default=None, init=False, repr=False)

    def __post_init__(self) -> None:
        if self.gathered and self.first.scheme != OURS:
            raise BadInputError(f"deal {self.first.id} fixes its own shuffle; a gathered deck needs a plain number")
        referee_for(self.rules).deal(self.first)
        if self.fair:
            from core.coach.fair.methods import method_for

            object.__setattr__(self, "method", method_for(self.rules))

    @property
    def shuffle(self) -> Shuffle:
        return self.first.shuffle

    @property
    def start(self) -> str:
        return "gathered" if self.gathered else self.first.start

    @property
    def chain_length(self) -> int:
        """How many consecutive deals depend on each other. Work can be split only at multiples of this."""
        return CHAIN_DEALS if self.gathered else 1

    def deal(self, offset: int) -> Deal:
        first = self.first
        return Deal(first.number + offset, first.scheme, first.shuffle, first.start)


@dataclass
class Sample:
    """An experiment under way. Its tally is always of the first so many deals, with no gaps."""

    experiment: Experiment
    wanted: int
    tally: DealTally = field(default_factory=DealTally)

    def __post_init__(self) -> None:
        if self.wanted < 1:
            raise BadInputError(f"an experiment needs at least one deal, not {self.wanted}")
        # Refuses a run that would pass the highest deal number.
        self.experiment.deal(self.wanted - 1)
