"""How the scores of a game without choices are spread, simulated on demand in about a tenth of a second."""

from collections.abc import Mapping
from functools import cache

from core.dealing.shuffler import Shuffler
from core.intervals import wilson
from core.lab.exact import no_discard_chance
from core.rules import PileRules, Rules, piles_of
from core.solver import playouts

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
    """How a final score compares with those of random deals."""
    piles, chance = piles_of(rules), no_discard_chance(rules) if cards_left == len(rules.deck) else None
    no_discard = f"Not one discard: that happens in 1 deal in {round(1 / chance):,}." if chance else ""
    if no_discard and piles.row.keeps_cards:
        return no_discard
    as_good = deals_as_good(piles, _sample(rules), cards_left)
    share = as_good / SAMPLE_DEALS
    if as_good < _FEWEST_TO_QUOTE:
        bound = one_in(wilson(share, SAMPLE_DEALS).high, down=True)
        return f"Better than nearly every deal: under 1 in {bound} does as well ({as_good} of {SAMPLE_DEALS:,} tried)."
    digits = 0 if 0.01 <= share <= 0.99 or share == 1 else 1 if 0.001 <= share <= 0.999 else 2
    place = f"Better than {1 - share:.{digits}%} of deals"
    if no_discard:
        return f"{place}. {no_discard}"
    return f"{place}: about 1 in {one_in(share)} does as well." if share <= 0.5 else f"{place}."


def deals_as_good(piles: PileRules, deals_by_cards_left: Mapping[int, int], cards_left: int) -> int:
    """How many of the deals end at least as near to the goal."""
    shortfall = piles.short_of_goal(cards_left)
    return sum(deals for left, deals in deals_by_cards_left.items() if piles.short_of_goal(left) <= shortfall)


def one_in(share: float, down: bool = False) -> str:
    """The N of "1 in N", to two figures. A bound is rounded down, so that it stays true."""
    unit = 10 ** max(len(str(int(1 / share))) - 2, 0)
    return f"{(int if down else round)(1 / share / unit) * unit:,}"
