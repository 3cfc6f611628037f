"""Answers what a player asks about the cards that they have seen: which lie in the stock, and where one is."""

from bisect import bisect
from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import accumulate, groupby

from core.cards import UNSEEN, Card, Pile
from core.rules import STOCK, Area, PileRules, Place, Position, View
from core.text.words import counted, numbered, ordinal, sentence

CardNames = Callable[[Card], str]
_SINGLE_PILES = {Area.STOCK: "the stock", Area.WASTE: "the waste", Area.DISCARD: "the discards"}


def place_name(piles: PileRules, place: Place, keys: Mapping[Place, str]) -> str:
    """A pile by the key that plays it, as in "pile 4" and "cell z", or else by where it lies."""
    key, slot = keys.get(place), place.slot or 0
    if place.area in _SINGLE_PILES:
        return _SINGLE_PILES[place.area]
    if place.area is Area.FOUNDATION and not piles.needs_choice_of_foundation:
        return "the foundation" if len(piles.foundations) == 1 else f"foundation {slot + 1}"
    if place.area is not Area.TABLEAU:
        return f"{place.area.name.lower()} {key or slot + 1}"
    if piles.row_sizes and not key:
        ends = list(accumulate(piles.row_sizes))
        row = bisect(ends, slot)
        return f"row {row + 1}, card {slot + 1 - (ends[row - 1] if row else 0)}"
    return f"{'place' if piles.row_sizes or piles.row.distances else 'pile'} {key or slot + 1}"


def seen_in_stock(piles: PileRules, view: View, name_of: CardNames) -> list[str]:
    """A sentence for the stock, and one for the pile that it is turned onto."""
    position, step = view.position, piles.draw.at_a_time
    if not (piles.stock.dealt or position.stock):
        return ["This game has no stock."]
    if set(position.stock) == {UNSEEN}:
        lines = [f"Stock: {numbered(len(position.stock), 'card')}, not seen yet."]
    elif not position.stock:
        lines = ["Stock: empty."]
    elif step > 1 and piles.draw.turns_to_waste:
        draws = (position.stock[first : first + step] for first in range(0, len(position.stock), step))
        listing = "; ".join(_listing(cards, name_of) for cards in draws)
        lines = [f"Stock, draw by draw, of which the last card lands on top: {listing}."]
    else:
        lines = [f"Stock, from the next card: {_listing(position.stock, name_of)}."]
    if piles.draw.goes_to_one_pile:
        place = piles.draw.onto[0]
        title, cards = place.area.name.capitalize(), position.pile(place)[::-1]
        lines.append(f"{title}, from the top: {_listing(cards, name_of)}." if cards else f"{title}: empty.")
    return lines


def _listing(cards: Pile, name_of: CardNames) -> str:
    stretches = ((is_unseen, list(stretch)) for is_unseen, stretch in groupby(cards, lambda card: card == UNSEEN))
    return ", ".join(
        f"{len(run)} unseen" if is_unseen else ", ".join(map(name_of, run)) for is_unseen, run in stretches
    )


def whereabouts(
    piles: PileRules, view: View, wanted: Collection[Card], name_of: CardNames, keys: Mapping[Place, str]
) -> str:
    """Where each of these cards lies, as far as the player has seen."""
    found = sorted(_sightings(piles, view.position, wanted, keys))
    unseen = sum(card in wanted for card in view.unseen)
    parts = [f"{name_of(card)} {where}" for card, where in found]
    if unseen:
        parts.append(f"{unseen} not seen yet" if parts or len(wanted) > 1 else f"{name_of(min(wanted))} not seen yet")
    return sentence("; ".join(parts) or "this game has no such card")


def _sightings(
    piles: PileRules, position: Position, wanted: Collection[Card], keys: Mapping[Place, str]
) -> Iterator[tuple[Card, str]]:
    for place in (place for area in Area for place in position.places(area)):
        for above, card in enumerate(reversed(position.pile(place))):
            if card not in wanted:
                continue
            name = place_name(piles, place, keys)
            if place == STOCK:
                yield card, f"{ordinal(above + 1)} in {name}"
            elif place.area in (Area.FOUNDATION, Area.DISCARD):
                yield card, "discarded" if place.area is Area.DISCARD else "played" if piles.matching else "home"
            else:
                yield card, f"in {name}" + f" under {counted(above, 'card')}" * bool(above)
