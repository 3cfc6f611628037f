"""Random rules records and positions: anything that validation lets through, sensible or not."""

import random
from contextlib import suppress

from core.dealing import Deal
from core.errors import PositionError, RulesError
from core.rules import Area, Rules, check_position, referee_for
from core.rules.fields import FIELD_SPECS
from core.rules.values import Either, Flag, ListOf, OneOf

_LABELS = ("id", "name", "aliases", "description", "family")
_FAMILIES = ["build"] * 10 + ["match"] * 7 + ["row"] * 2 + ["clock"]


def _random_value(kind, chooser):
    if isinstance(kind, Either):
        return _random_value(chooser.choice([kind.first, kind.second]), chooser)
    if isinstance(kind, ListOf):
        length = chooser.choice([1, 1, chooser.randint(0, kind.longest)])
        return tuple(_random_value(kind.item, chooser) for _ in range(length))
    if isinstance(kind, OneOf | Flag):
        return chooser.choice(getattr(kind, "choices", [False, True]))
    small = chooser.randint(kind.lowest, min(kind.lowest + 3, kind.highest))
    return chooser.choice([small, small, chooser.randint(kind.lowest, kind.highest), kind.highest])


def _piles_for(fields, chooser):
    """Pile sizes that have a fair chance of adding up."""
    decks = fields.get("decks", 1)
    started = {"none": 0, "aces": 4 * decks, "twos": 4 * decks}.get(fields.get("start", "none"), 1)
    cards = 4 * decks * fields["ranks"] - started - fields.get("filled_cells", 0) - sum(fields.get("reserves", ()))
    if fields.get("stock", "none") != "none":
        cards = chooser.randint(0, max(cards, 0))
    piles = [0] * chooser.choice(
        [chooser.randint(1, 8), chooser.randint(1, 8), chooser.randint(1, chooser.choice([20, 60]))]
    )
    for card in range(cards):
        piles[card % len(piles) if chooser.random() < 0.6 else chooser.randrange(len(piles))] += 1
    return tuple(piles)


def random_rules(seed, most_ranks=13):
    chooser = random.Random(seed)
    family = chooser.choice(_FAMILIES)
    names = [name for name, spec in FIELD_SPECS.items() if family in spec.families and name not in _LABELS]
    while True:
        fields = {name: _random_value(FIELD_SPECS[name].kind, chooser) for name in names if chooser.random() < 0.6}
        fields["ranks"] = chooser.choice([most_ranks, chooser.randint(2, most_ranks)])
        if "piles" in names:
            fields["piles"] = _piles_for(fields, chooser)
            if isinstance(fields.get("face_down"), tuple):
                fields["face_down"] = tuple(chooser.randrange(max(size, 1)) for size in fields["piles"])
        with suppress(RulesError):
            return Rules(family=family, **fields)


def _disturbed(position, chooser):
    """The position with cards swapped, moved or turned, whether or not any rule allows it."""
    places = [place for area in Area for place in position.places(area)]
    source, target = chooser.choice([place for place in places if position.pile(place)]), chooser.choice(places)
    cards, onto = list(position.pile(source)), list(position.pile(target))
    change = chooser.randrange(5)
    if change == 0 and position.tableau:
        hidden = list(position.face_down)
        slot = chooser.randrange(len(hidden))
        hidden[slot] = chooser.choice([0, max(len(position.tableau[slot]) - 1, 0)])
        return position._replace(face_down=tuple(hidden))
    if source == target:
        return position._replace(pass_number=chooser.randint(1, 3))
    if change < 3 and onto:
        one, other = chooser.randrange(len(cards)), chooser.randrange(len(onto))
        cards[one], onto[other] = onto[other], cards[one]
    else:
        keep = chooser.choice([len(cards) - 1, chooser.randrange(len(cards))])
        cards, onto = cards[:keep], onto + cards[keep:]
    return position.with_pile(source, tuple(cards)).with_pile(target, tuple(onto))


def random_position(rules, seed):
    """A position that `check_position` accepts. Many could never arise in play, but anyone can type them."""
    chooser, referee = random.Random(seed), referee_for(rules)
    position = referee.deal(Deal(seed))
    for _ in range(chooser.choice([0, 3, 12])):
        if legal := referee.legal_moves(position):
            position = referee.perform(position, chooser.choice(legal))
    for _ in range(chooser.choice([0, 5, 60])):
        changed = _disturbed(position, chooser)
        with suppress(PositionError):
            check_position(rules, changed)
            position = changed
    return position
