"""What people choose a game by: its kind, decks, length and luck, the words for those, and which games are alike."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

from core.dealing import Deal
from core.rules.catalogue.measured import fair_counts, luck_in, usual_length
from core.rules.play.families import referee_for
from core.rules.play.view import hides_cards
from core.rules.spec.record import Rules, piles_of

DECKS = ("One deck", "Two decks", "Three decks")
LENGTHS = ("Short", "Medium", "Long")
# A win takes at most this many moves in a short game, and at least this many in a long one.
SHORT_MOVES, LONG_MOVES = 75, 165
# The fair player wins at least this share of an easy game's deals, and at most this share of a hard one's.
_EASY_SHARE, _HARD_SHARE = 0.7, 0.15
_OTHER_WORDS = {
    "Short": ("quick", "fast"),
    "Two decks": ("double deck",),
    "One deck": ("single deck",),
    "Skill": ("strategy",),
    "Mostly skill": ("skill", "strategy"),
    "Mostly luck": ("luck", "chance"),
    "All luck": ("luck", "chance", "no choices", "no skill"),
}


class Traits(NamedTuple):
    """The length and the luck are empty for a game that has not been measured."""

    kind: str
    decks: str
    length: str
    luck: str


def traits_of(rules: Rules) -> Traits:
    moves = usual_length(rules)
    length = "" if moves is None else LENGTHS[(moves > SHORT_MOVES) + (moves >= LONG_MOVES)]
    return Traits(rules.listed_under, DECKS[rules.decks - 1], length, luck_in(rules))


def phrases_for(rules: Rules) -> Iterator[str]:
    """What someone who wants such a game might type, other than its name."""
    traits, piles, counts = traits_of(rules), piles_of(rules), fair_counts(rules)
    for trait in filter(None, traits):
        yield from (trait, trait.removesuffix("-like"), *_OTHER_WORDS.get(trait, ()))
    yield "stock" if piles.stock.dealt else "no stock"
    if piles.draw.goes_to_one_pile:
        yield from (f"{verb} {piles.draw.at_a_time}" for verb in ("draw", "turn"))
        yield f"{piles.draw.passes or 'unlimited'} passes"
    if not hides_cards(rules, referee_for(rules).deal(Deal(1))):
        yield from ("open", "face up", "no hidden cards")
    if rules.suits < 4:
        yield f"{rules.suits} suits"
    has_pairs = 2 in map(len, piles.discarding.sets)
    features = {"cells": piles.cells, "reserve": piles.reserves, "redeal": piles.redeal, "pairs": has_pairs}
    yield from (word for word, has_it in features.items() if has_it)
    if counts and not _HARD_SHARE < counts.won / counts.deals < _EASY_SHARE:
        yield "easy" if counts.won / counts.deals >= _EASY_SHARE else "hard"


def most_like(rules: Rules, games: Sequence[Rules]) -> list[Rules]:
    """The games that are like it, the closest first. A shared rule counts for more the fewer games have it."""
    features = [_features(game) for game in (rules, *games)]
    frequency = Counter(feature for game in features for feature in game)

    def weight(some: frozenset[str]) -> float:
        return sum(log(1 + len(features) / frequency[feature]) for feature in some)

    likeness = [weight(features[0] & other) / weight(features[0] | other) for other in features[1:]]
    ranked = sorted(zip(likeness, games, strict=True), key=lambda pair: -pair[0])
    others = [(share, game) for share, game in ranked if game.id != rules.id]
    return [game for share, game in others if 4 * share >= others[0][0]]


def _features(rules: Rules) -> frozenset[str]:
    piles, kind = piles_of(rules), rules.listed_under
    first = piles.tableau[0] if piles.tableau else piles.foundations[0]
    described = {"columns": len(piles.tableau), "build": first.build, "lift": first.lift, "draw": piles.draw.at_a_time}
    # The kind counts several times, since it is the judgement of people who know the games.
    named = (*rules.changed_fields().items(), *described.items(), *enumerate([kind] * 3))
    return frozenset(f"{name}={value}" for name, value in named)
