"""Cards that nobody has named: how they are kept in a position, and which of them a player can read."""

from collections.abc import Callable, Iterator

from core.cards import UNSEEN, Card, Pile, Unnamed
from core.errors import BadInputError
from core.rules.model.position import Area, Place, Position
from core.rules.model.words import Family, Start
from core.rules.play.families import referee_for
from core.rules.play.view import View, face_down_in, without_seed
from core.rules.spec.record import Rules, piles_of


def map_cards(position: Position, change: Callable[[Card], Card]) -> Position:
    """The same piles with each card changed. Saved games rely on the order in which the cards are taken."""

    def pile(cards: Pile) -> Pile:
        return tuple(map(change, cards))

    return position._replace(
        tableau=tuple(map(pile, position.tableau)),
        foundations=tuple(map(pile, position.foundations)),
        cells=tuple(map(pile, position.cells)),
        reserves=tuple(map(pile, position.reserves)),
        stock=pile(position.stock),
        waste=pile(position.waste),
        discard=pile(position.discard),
    )


def cards_in_order(position: Position) -> list[Card]:
    """In the order in which `map_cards` takes them."""
    areas = (*position.tableau, *position.foundations, *position.cells, *position.reserves)
    return [card for pile in (*areas, position.stock, position.waste, position.discard) for card in pile]


def blanks_as_unseen(position: Position) -> View:
    unseen = sorted(int(card) for card in position.cards() if isinstance(card, Unnamed))
    return View(map_cards(position, lambda card: UNSEEN if isinstance(card, Unnamed) else int(card)), tuple(unseen))


def hide_face_down(rules: Rules, view: View) -> View:
    """Without the names of the cards that lie face down in the tableau or a reserve, and without the seed."""
    position, unseen = view.position, list(view.unseen)
    for place in (*position.places(Area.TABLEAU), *position.places(Area.RESERVE)):
        pile, hidden = position.pile(place), face_down_in(piles_of(rules), position, place)
        unseen += [card for card in pile[:hidden] if card != UNSEEN]
        position = position.with_pile(place, (UNSEEN,) * hidden + pile[hidden:])
    return View(without_seed(piles_of(rules), position), tuple(sorted(unseen)))


def showing_blanks(rules: Rules, position: Position) -> Iterator[tuple[Place, int]]:
    """The blanks that play depends on, each as its pile and its height there, from 0.

    The cards under the top of a waste, of a reserve that is dealt to or of a play pile,
    and the discards, may have been forgotten.
    """
    piles = piles_of(rules)
    for area in (Area.TABLEAU, Area.CELL, Area.RESERVE, Area.FOUNDATION, Area.WASTE, Area.STOCK, Area.DISCARD):
        for place in position.places(area):
            pile = position.pile(place)
            if not pile or (area is Area.DISCARD and rules.family is not Family.CLOCK):
                continue
            is_heap = piles.at[place].fanned or (area is Area.FOUNDATION and rules.family is not Family.BUILD)
            lowest = len(pile) - 1 if is_heap else face_down_in(piles, position, place)
            yield from ((place, height) for height in range(lowest, len(pile)) if isinstance(pile[height], Unnamed))


def blank_deal(rules: Rules) -> View:
    """A deal of which nothing is known but the cards that always start the foundations."""
    deal = piles_of(rules).deal
    if deal.plays_home or deal.unused or rules.family is Family.GAPS:
        raise BadInputError(f"the cards decide how {rules.name} is laid out, so type or paste the position in full")
    dealt = referee_for(rules).lay_out(list(map(Unnamed, rules.deck)))
    if deal.start not in (Start.CARD, Start.FELLOWS):
        dealt = dealt._replace(foundations=tuple(tuple(map(int, pile)) for pile in dealt.foundations))
    return blanks_as_unseen(dealt)
