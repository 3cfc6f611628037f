"""Which deals to play, and how."""

from dataclasses import dataclass, field

from core.dealing import Deal, Shuffle
from core.dealing.deal import OURS
from core.errors import BadInputError
from core.lab.tally import DealTally
from core.rules import Rules, referee_for
from core.solver import Budget

# Gathered deals come in chains of this many, each with a fresh start, so that chains are independent of each other.
CHAIN_DEALS = 20
DEFAULT_NODES = 10_000_000
# Where many games or steps must each show something soon.
QUICK_NODES = 1_000_000


@dataclass(frozen=True)
class Experiment:
    """The deals from `first` upwards, each shuffled as it is. A gathered deal starts from the cards of the last."""

    rules: Rules
    first: Deal = field(default=Deal(1))
    gathered: bool = False
    budget: Budget = field(default=Budget(nodes=DEFAULT_NODES))
    # Score the deals by the model that was fitted to the Bozo post's table, and not by the rules.
    reconstruction: bool = False
    # The fair player plays, and not the solver. The budget's nodes are then for each decision.
    fair: bool = False

    def __post_init__(self) -> None:
        if self.gathered and self.first.scheme != OURS:
            raise BadInputError(f"deal {self.first.id} fixes its own shuffle; a gathered deck needs a plain number")
        referee_for(self.rules).deal(self.first)

    @property
    def shuffle(self) -> Shuffle:
        return self.first.shuffle

    @property
    def start(self) -> str:
        return "gathered" if self.gathered else self.first.start

    @property
    def grain(self) -> int:
        """Work can be split only at multiples of this many deals."""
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
        # Refuses a run that would pass the highest deal number.
        self.experiment.deal(self.wanted - 1)
