"""What some deals came to. Tallies add up, so it does not matter how the deals were split."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt

from core.intervals import Interval, effective_size, wilson


@dataclass
class DealTally:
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
        return Interval(self._wilson(False, confidence).low, self._wilson(True, confidence).high)

    def independent_deals(self, unknown_wins: bool = False, confidence: float = 0.95) -> float:
        """How many independent deals these are worth."""
        if not self.chains:
            return self.deals
        groups: Counter[tuple[int, int]] = Counter()
        for (deals, won, unknown), chains in sorted(self.chains.items()):
            groups[deals, won + unknown * unknown_wins] += chains
        return effective_size(groups, confidence)

    def _wilson(self, unknown_wins: bool, confidence: float) -> Interval:
        share = (self.won + self.unknown * unknown_wins) / max(self.deals, 1)
        return wilson(share, self.independent_deals(unknown_wins, confidence), confidence)
