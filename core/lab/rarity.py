"""How the scores of a game without choices are spread, simulated on demand in about a tenth of a second."""

from functools import cache

from core.dealing.shuffler import Shuffler
from core.intervals import wilson
from core.lab import playouts
from core.lab.exact import no_discard_chance
from core.rules import Rules

SAMPLE_DEALS = 1_000 if playouts.__file__.endswith(".py") else 100_000
# With fewer such deals in the sample, a "1 in N" would be mostly noise.
_FEWEST_TO_QUOTE = 10


@cache
def _sample(rules: Rules) -> dict[int, int]:
    if rules.has_choices:
        raise ValueError(f"the cards left in {rules.name} depend on the player")
    playout = playouts.playout_for(rules, Shuffler(bytes(rules.deck), "random", 0))
    playout.play_deals(1, SAMPLE_DEALS)
    return playout.cards_left()


def expected_cards_left(rules: Rules) -> dict[int, float]:
    """The share of random deals that leave each number of cards, in a sample of `SAMPLE_DEALS`."""
    return {left: deals / SAMPLE_DEALS for left, deals in _sample(rules).items()}


def rarity_sentence(rules: Rules, cards_left: int) -> str:
    """How rare a final score is, counted from whichever end it is nearer."""
    sample = _sample(rules)
    untouched = cards_left == len(rules.deck)
    if untouched and (chance := no_discard_chance(rules)):
        return f"Not one discard: that happens in 1 deal in {round(1 / chance):,}."
    as_few = sum(deals for left, deals in sample.items() if left <= cards_left)
    as_many = sum(deals for left, deals in sample.items() if left >= cards_left)
    if as_few <= as_many:
        ending = f"with {cards_left} or fewer cards left" if cards_left else "in a win"
    else:
        ending = "with no discard" if untouched else f"with {cards_left} or more cards left"
    deals = min(as_few, as_many)
    share = deals / SAMPLE_DEALS
    if deals < _FEWEST_TO_QUOTE:
        bound = one_in(wilson(share, SAMPLE_DEALS).high, down=True)
        return f"Under 1 deal in {bound} ends {ending} ({deals or 'none'} of {SAMPLE_DEALS:,} simulated)."
    if share > 0.1:
        return f"About {share:.0%} of deals end {ending}."
    return f"About 1 deal in {one_in(share)} ends {ending}."


def one_in(share: float, down: bool = False) -> str:
    """The N of "1 in N", to two figures. A bound is rounded down, so that it stays true."""
    unit = 10 ** max(len(str(int(1 / share))) - 2, 0)
    return f"{(int if down else round)(1 / share / unit) * unit:,}"
