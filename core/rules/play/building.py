"""Building games: Klondike, FreeCell, Canfield, Spider, Yukon and their kin."""

from collections.abc import Container, Iterator
from itertools import pairwise

from core.cards import RANK_NAMES, Card, Pile, format_card, rank_of
from core.rules.model.card_tables import ANY_CARD, CardTable, real_rank
from core.rules.model.moves import Move, Removal, Transfer
from core.rules.model.piles import PileRule
from core.rules.model.position import ANY_FOUNDATION, CELL, FOUNDATION, RESERVE, STOCK, TABLEAU, Area, Place, Position
from core.rules.model.words import Start
from core.rules.play.pile_referee import PileReferee
from core.rules.play.referee import occupied, top_card
from core.rules.text.building import sets_in_words
from core.text.words import counted, listed, with_article

_CLOSED_AREAS = (Area.STOCK, Area.DISCARD)
_CHOOSE_FIRST = "first send one of the dealt cards to a foundation, to choose the base rank"


class BuildReferee(PileReferee):
    def height(self, position: Position, card: Card) -> int:
        """A card's place on its foundation: 0 for the base rank, and round from there."""
        return (card % 13 + 1 - position.base) % self.rules.ranks

    def is_run(self, position: Position, place: Place, cards: Pile) -> bool:
        """Whether each card builds on the one before it, as that pile builds."""
        return self._follow(position, cards, self._at[place].takes.on)

    def _follow(self, position: Position, cards: Pile, table: CardTable) -> bool:
        names = self._names[position.base]
        return all(names[card] in table[names[under]] for under, card in pairwise(cards))

    def is_founded(self, position: Position, place: Place) -> bool:
        """Whether a place of the gallery has a card of its first rank at the bottom."""
        rule, pile = self._at[place], position.pile(place)
        return rule.anchored and bool(pile) and self.fits(position, pile[0], rule, ())

    def cards_left(self, position: Position) -> int:
        if not self.piles.kept:
            return super().cards_left(position)
        founded = (place for place in position.places(TABLEAU) if self.is_founded(position, place))
        return super().cards_left(position) + self.piles.kept - sum(len(position.pile(place)) for place in founded)

    def wanted(self, position: Position) -> set[Card]:
        """The cards that a foundation would take now, by their names in the tables."""
        names, cards = self._names[position.base], set[Card]()
        for rule, pile in zip(self.piles.foundations, position.foundations, strict=False):
            if len(pile) != rule.capacity and not rule.collects:
                cards |= rule.takes.on[names[pile[-1]]] if pile else rule.takes.empty
        return cards

    def candidates(self, position: Position) -> Iterator[Move]:
        names, wanted = self._names[position.base], self.wanted(position)
        tableau = zip(position.places(TABLEAU), self.piles.tableau, position.tableau, strict=False)
        targets = [
            (place, rule.takes.on[names[pile[-1]]] if pile else rule.takes.empty) for place, rule, pile in tableau
        ]
        cells = [cell for cell in position.places(CELL) if not position.pile(cell)]
        for source, pile in occupied(position, TABLEAU, Area.WASTE, RESERVE, CELL, FOUNDATION):
            if names[pile[-1]] in wanted:
                yield from (Transfer(source, home) for home in self._homes_for(position, source))
            for count in range(1, len(pile) + 1 if source.area is TABLEAU else 2):
                for target, takes in targets:
                    if names[pile[-count]] in takes:
                        yield Transfer(source, target, count)
            yield from (Transfer(source, cell) for cell in cells)

    def _homes_for(self, position: Position, source: Place) -> Iterator[Place]:
        """The first foundation that takes a pile's top card, and each later one that would make a difference."""
        taking: list[tuple[PileRule, Pile]] = []
        card = top_card(position, source)
        for home, rule, pile in zip(self._homes, self.piles.foundations, position.foundations, strict=False):
            takes = self.fits(position, card, rule, pile) and self.has_room(rule, pile)
            if takes and self.has_route(source, home, pile) and home != source and (rule, pile) not in taking:
                yield home if taking else ANY_FOUNDATION
                taking.append((rule, pile))

    def card_refusal(self, position: Position, move: Transfer | Removal) -> str | None:
        if isinstance(move, Removal):
            return "cards are not removed together in this game"
        source, target = move.source, move.target
        if source.area in _CLOSED_AREAS:
            return "cards leave the stock only by drawing" if source == STOCK else "this game has no discards"
        if source == ANY_FOUNDATION:
            return "say which foundation the card comes from, as in f1"
        pile = position.pile(source)
        if not pile:
            return f"there is no card on {source}"
        if source == target:
            return "the cards are there already"
        if not 1 <= move.count <= len(pile):
            return f"{source} holds only {len(pile)} cards"
        gives_to = self._at[source].gives_to
        if source.area is FOUNDATION and not gives_to:
            return f"cards do not come back from {'that' if self.piles.gives_back else 'a'} foundation in this game"
        if target.area is TABLEAU and TABLEAU in gives_to:
            lifted = pile[-move.count :]
            return self.lift_refusal(position, source, lifted) or self.landing_refusal(position, move, lifted[0])
        if move.count > 1:
            return "only one card at a time goes there"
        if target.area is not FOUNDATION and target.area is not CELL and target.area is not TABLEAU:
            return f"no card can be put on the {_name(target.area)}"
        if target.area is FOUNDATION and (FOUNDATION in gives_to or self._collects):
            return self._home_refusal(position, move, pile[-1])
        if target.area not in gives_to:
            return f"a card from {self._sets({self._at[source].name})} plays {_only_to(gives_to)}"
        return "a cell holds one card" if position.pile(target) else self.landing_refusal(position, move, pile[-1])

    def lift_refusal(self, position: Position, source: Place, lifted: Pile) -> str | None:
        """Why these top cards cannot move together to another tableau pile."""
        count = len(lifted)
        if source.area is not TABLEAU:
            return None if count == 1 else "only the top card of that pile plays"
        slot = source.slot or 0
        lifts = self.piles.tableau[slot].lifts
        face_up = len(position.tableau[slot]) - position.face_down[slot]
        if count > face_up:
            return "face-down cards cannot be moved"
        if lifts.only_whole and count < face_up and not (lifts.or_top_card and count == 1):
            return f"only {'the top card or ' * lifts.or_top_card}a whole pile moves to another"
        if count == 1 or self._follow(position, lifted, lifts.riders):
            return None
        if lifts.singly or self.is_run(position, source, lifted):
            return lifts.refusal
        return f"the cards from {format_card(lifted[0])} up are not a run"

    def landing_refusal(self, position: Position, move: Transfer, card: Card) -> str | None:
        """Why `card`, with the others that move, cannot land on the pile that the move names."""
        rule, pile = self._at[move.target], position.pile(move.target)
        sources = rule.takes_from if pile else rule.space_takes_from
        has_route = self._at[move.source].name in sources
        if rule.capacity is None and has_route and self.fits(position, card, rule, pile):
            return None
        if not pile and not rule.takes.empty:
            return "no card may be moved to a space"
        if not has_route:
            cards = f"only a card from {self._sets(sources)}" if sources else "no card"
            return f"{cards} may {'go there' if pile else 'fill a space'}"
        if not self.has_room(rule, pile, move.count):
            return f"{move.target} holds at most {counted(rule.capacity or 0, 'card')}"
        if self.fits(position, card, rule, pile):
            return None
        if not pile:
            return f"only {self._first_card(position, move.target)} may fill {'that' if rule.anchored else 'a'} space"
        under = format_card(pile[-1])
        if rule.anchored and not self.is_founded(position, move.target):
            return f"nothing goes on {under}: that row starts with {self._first_card(position, move.target)}"
        if not rule.takes.words:
            return "piles do not build in this game" if self._has_one_set() else "that pile does not build"
        subject = "that row builds" if rule.anchored else "piles build" if self._has_one_set() else "that pile builds"
        building = f"{subject} {rule.takes.words}"
        return f"{format_card(card)} does not go on {under}: {building.removesuffix(' in any suit')}"

    def _home_refusal(self, position: Position, move: Transfer, card: Card) -> str | None:
        target = move.target
        if target == ANY_FOUNDATION and self.foundation_for(position, move.source):
            return None
        if self._collects:
            return "single cards do not go home: a whole suit leaves by itself"
        for home in self._homes[: len(position.foundations)] if target == ANY_FOUNDATION else [target]:
            rule, pile = self._at[home], position.pile(home)
            if self.fits(position, card, rule, pile) and self.has_room(rule, pile):
                if self.has_route(move.source, home, pile) and home != move.source:
                    return None
                return f"a card from {self._sets({self._at[move.source].name})} does not go there"
        rule = self._at[target]
        refused = f"{format_card(card)} does not go {'home yet' if target == ANY_FOUNDATION else 'there'}"
        if any(other.follows is not None for other in self.piles.foundations):
            first = self._first_card(position, target)
            return f"{refused}: a suit starts with {first}, and takes only ranks that the one before it holds"
        if FOUNDATION in self.piles.alike:
            return f"{refused}: foundations build {rule.takes.words} from {self._first_card(position, target)}"
        if target == ANY_FOUNDATION:
            return f"{refused}: no foundation takes it next"
        rank = self.next_rank(position, target)
        return f"{refused}: that foundation " + (
            f"builds {rule.takes.words}, and needs {with_article(RANK_NAMES[rank])}" if rank else "is complete"
        )

    def next_rank(self, position: Position, place: Place) -> int | None:
        """The rank that a foundation takes next; None once it is complete."""
        rule, pile = self._at[place], position.pile(place)
        cards = rule.takes.on[self._names[position.base][pile[-1]]] if pile else rule.takes.empty
        return real_rank(min(cards), position.base, self.rules.ranks) if cards and self.has_room(rule, pile) else None

    def _first_card(self, position: Position, place: Place) -> str:
        rank = self.piles.starting_rank(place, position.base)
        return with_article(RANK_NAMES[rank]) if rank else "another card"

    def _has_one_set(self) -> bool:
        return len({rule.name for rule in self.piles.tableau if not rule.anchored}) == 1

    def _sets(self, names: Container[str]) -> str:
        return sets_in_words(self.piles, names)


class ChosenBaseReferee(BuildReferee):
    """The first card that goes to a foundation may be of any rank, and that rank then starts all the others."""

    def _must_choose(self, position: Position) -> bool:
        return self.piles.deal.start is Start.OPENING_CHOICE and self.piles.awaits_base(position)

    def _if_chosen(self, position: Position, source: Place) -> Position:
        """With the base that the top card of a pile would set, if none is set."""
        is_choice = self.piles.awaits_base(position) and position.pile(source)
        return position._replace(base=rank_of(top_card(position, source))) if is_choice else position

    def fits(self, position: Position, card: Card, rule: PileRule, pile: Pile) -> bool:
        is_choice = rule.area is FOUNDATION and self.piles.awaits_base(position)
        return is_choice or super().fits(position, card, rule, pile)

    def wanted(self, position: Position) -> set[Card]:
        return set(ANY_CARD) if self.piles.awaits_base(position) else super().wanted(position)

    def foundation_for(self, position: Position, source: Place) -> Place | None:
        if self._must_choose(position) and source.area is not TABLEAU:
            return None
        return super().foundation_for(self._if_chosen(position, source), source)

    def card_refusal(self, position: Position, move: Transfer | Removal) -> str | None:
        is_choice = isinstance(move, Transfer) and (move.source.area, move.target.area) == (TABLEAU, FOUNDATION)
        return _CHOOSE_FIRST if self._must_choose(position) and not is_choice else super().card_refusal(position, move)

    def draw_refusal(self, position: Position) -> str | None:
        return _CHOOSE_FIRST if self._must_choose(position) else super().draw_refusal(position)

    def perform(self, position: Position, move: Move) -> Position:
        if isinstance(move, Transfer) and move.target.area is FOUNDATION:
            position = self._if_chosen(position, move.source)
        return super().perform(position, move)

    def settle(self, position: Position) -> Position:
        return position if self._must_choose(position) else super().settle(position)


def _name(area: Area) -> str:
    return area.name.lower()


def _only_to(areas: frozenset[Area]) -> str:
    """As in "only to the tableau or a foundation"."""
    words = [f"{'the' if area is TABLEAU else 'a'} {_name(area)}" for area in Area if area in areas]
    return f"only to {listed(words, 'or')}" if words else "nowhere"
