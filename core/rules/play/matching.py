"""Matching games: Golf, Pyramid, Aces Up, Perpetual Motion, Monte Carlo and their kin."""

from abc import abstractmethod
from collections.abc import Iterator
from itertools import chain, combinations, product

from core.cards import Card, format_card, rank_of, suit_of
from core.rules.model.card_tables import higher_in_suit
from core.rules.model.moves import Draw, Move, Removal, Transfer
from core.rules.model.position import ANY_FOUNDATION, DISCARD, TABLEAU, Area, Place, Position
from core.rules.play.dealing import in_next_pass
from core.rules.play.pile_referee import PileReferee
from core.rules.play.referee import occupied, top_card
from core.rules.text.matching import sets_in_brief


class MatchReferee(PileReferee):
    """What all matching games share: single cards move, from among those in play."""

    def source_refusal(self, position: Position, place: Place) -> str | None:
        if place.area in (Area.FOUNDATION, Area.DISCARD):
            return "a card that has been played stays played"
        if not position.pile(place):
            return f"there is no card on {place}"
        if not self._at[place].gives_to:
            return f"the {place.area.name.lower()}'s cards are not in play"
        if place.area is Area.TABLEAU and self.is_covered(position, place.slot or 0):
            return "that card is covered"
        return None

    def card_refusal(self, position: Position, move: Transfer | Removal) -> str | None:
        if isinstance(move, Transfer) and move.count != 1:
            return "cards move one at a time"
        for place in move.places if isinstance(move, Removal) else (move.source,):
            if reason := self.source_refusal(position, place):
                return reason
        return self.match_refusal(position, move)

    @abstractmethod
    def match_refusal(self, position: Position, move: Transfer | Removal) -> str | None:
        """Why cards that are in play cannot make this move."""


class NeighbourReferee(MatchReferee):
    """A card one rank above or below goes on the play pile."""

    def candidates(self, position: Position) -> Iterator[Move]:
        for source in self.open_places(position):
            yield Transfer(source, ANY_FOUNDATION)
            yield from (Transfer(source, cell) for cell in position.places(Area.CELL))

    def match_refusal(self, position: Position, move: Transfer | Removal) -> str | None:
        if isinstance(move, Removal) or move.target.area not in (Area.FOUNDATION, Area.CELL):
            return "cards go one at a time to the foundation" + (" or a cell" if position.cells else "")
        rule, pile = self._at[move.target], position.pile(move.target)
        if not self.has_route(move.source, move.target, ()):
            return "a card leaves a cell only for the foundation"
        if not self.has_room(rule, pile):
            return "a cell holds one card"
        card = top_card(position, move.source)
        if self.fits(position, card, rule, pile):
            return None
        if not rule.takes.on[pile[-1]]:
            return f"no card goes on {format_card(pile[-1])}: draw from the stock"
        return f"{format_card(card)} is not one rank above or below {format_card(pile[-1])}"


class PairingReferee(MatchReferee):
    """Cards leave in sets: two of a rank, two that make a total, or a listed group."""

    def is_set(self, cards: list[Card]) -> bool:
        discarding, ranks = self.piles.discarding, tuple(sorted(map(rank_of, cards)))
        return ranks in discarding.sets and discarding.allows_suits(ranks, list(map(suit_of, cards)))

    def candidates(self, position: Position) -> Iterator[Move]:
        ranks = {place: rank_of(top_card(position, place)) for place in self.open_places(position)}
        order, found = list(ranks), list[list[Place]]()
        for wanted in self.piles.discarding.sets:
            choices = (
                combinations([place for place in order if ranks[place] == rank], wanted.count(rank))
                for rank in set(wanted)
            )
            found += (sorted(chain(*chosen), key=order.index) for chosen in product(*choices))
        for places in sorted(found, key=lambda places: (len(places), [*map(order.index, places)])):
            yield Removal(tuple(places)) if len(places) > 1 else Transfer(places[0], DISCARD)

    def match_refusal(self, position: Position, move: Transfer | Removal) -> str | None:
        if isinstance(move, Transfer) and move.target != DISCARD:
            return "cards are only removed in this game"
        places = move.places if isinstance(move, Removal) else (move.source,)
        if len(set(places)) < len(places):
            return "a card cannot pair with itself"
        cards = [top_card(position, place) for place in places]
        if self.is_set(cards):
            return None
        return f"{' + '.join(map(format_card, cards))} is not a match: remove {sets_in_brief(self.piles)}"


class LowerReferee(MatchReferee):
    """A card is discarded while a higher one of its suit shows, ace high."""

    def candidates(self, position: Position) -> Iterator[Move]:
        for source in self.open_places(position):
            yield from (Transfer(source, target) for target in (DISCARD, *position.places(Area.TABLEAU)))

    def match_refusal(self, position: Position, move: Transfer | Removal) -> str | None:
        if isinstance(move, Removal) or move.target.area not in self._at[move.source].gives_to:
            return "a card goes alone, to the discards or to an empty pile"
        card = top_card(position, move.source)
        if move.target.area is Area.TABLEAU:
            fits = self.fits(position, card, self._at[move.target], position.pile(move.target))
            return None if fits else "a card moves only to an empty pile"
        higher = higher_in_suit(self.piles.ranks)[card]
        if any(pile and pile[-1] in higher for pile in position.tableau):
            return None
        return f"no higher card of its suit shows beside {format_card(card)}"


class FoursReferee(PairingReferee):
    """Perpetual Motion: cards of a rank gather to the left, and leave once a deal shows all four."""

    def leftmost_alike(self, position: Position, place: Place) -> Place:
        rank = rank_of(top_card(position, place))
        return next(other for other, pile in occupied(position, TABLEAU) if rank_of(pile[-1]) == rank)

    def shows_four(self, position: Position) -> bool:
        return self.is_set([pile[-1] for pile in position.tableau if pile])

    def candidates(self, position: Position) -> Iterator[Move]:
        if self.shows_four(position):
            yield Removal(tuple(position.places(TABLEAU)))
        yield from (Transfer(place, self.leftmost_alike(position, place)) for place in self.open_places(position))

    def match_refusal(self, position: Position, move: Transfer | Removal) -> str | None:
        if isinstance(move, Removal) or move.target.area is not TABLEAU:
            return super().match_refusal(position, move)
        if self.shows_four(position):
            return "all four are of one rank, so they leave together"
        target = self.leftmost_alike(position, move.source)
        if target == move.source:
            return f"no card of its rank lies to the left of {format_card(top_card(position, target))}"
        return None if target == move.target else "a card goes onto the leftmost card of its rank"

    def redeal(self, position: Position) -> Position:
        stock = tuple(card for pile in position.tableau for card in pile)
        return in_next_pass(self.piles, position._replace(tableau=((),) * len(position.tableau), stock=stock))


class GridReferee(PairingReferee):
    """Pairing on a grid that closes up, as in Monte Carlo."""

    def match_refusal(self, position: Position, move: Transfer | Removal) -> str | None:
        if (reason := super().match_refusal(position, move)) or not isinstance(move, Removal):
            return reason
        (row, column), (other_row, other_column) = (
            divmod(place.slot or 0, self.piles.grid_width) for place in move.places
        )
        if abs(row - other_row) <= 1 and abs(column - other_column) <= 1:
            return None
        return " and ".join(format_card(top_card(position, place)) for place in move.places) + " do not touch"

    def closed_up(self, position: Position) -> Position:
        """The cards slide back in reading order, and the stock fills the end."""
        cards, size = [pile for pile in position.tableau if pile], len(position.tableau)
        room = size - len(cards)
        cards += [(card,) for card in position.stock[:room]]
        return position._replace(tableau=(*cards, *[()] * (size - len(cards))), stock=position.stock[room:])

    def draw_refusal(self, position: Position) -> str | None:
        if not self.piles.closes_on_draw:
            return "the grid closes up by itself"
        return "there is no gap to close" if self.closed_up(position) == position else None

    def perform(self, position: Position, move: Move) -> Position:
        return self.closed_up(position) if isinstance(move, Draw) else super().perform(position, move)

    def settle(self, position: Position) -> Position:
        return position if self.piles.closes_on_draw else self.closed_up(position)
