"""What the building and matching games share. All of it follows from the descriptions of the piles."""

from core.cards import Card, Pile, rank_of
from core.rules.model.moves import Move, Removal, Transfer
from core.rules.model.piles import PileRule
from core.rules.model.position import ANY_FOUNDATION, FOUNDATION, TABLEAU, WASTE, Area, Place, Position
from core.rules.play.dealing import redeal_refusal, redealt
from core.rules.play.referee import Referee, discard_tops, move_cards
from core.rules.spec.pile_sets import MOST_FOUNDATIONS
from core.rules.spec.record import Rules


class PileReferee(Referee):
    _homes = tuple(Place(FOUNDATION, slot) for slot in range(MOST_FOUNDATIONS))

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        # Replays are run by the million, so what every move asks is kept at hand.
        self._at, self._names = self.piles.at, self.piles.names
        self._collects = self.piles.collects
        self._refilled_areas = tuple(dict.fromkeys(place.area for place, _ in self.piles.refilled))
        self._turns_to_waste = self.piles.draw.turns_to_waste

    def fits(self, position: Position, card: Card, rule: PileRule, pile: Pile) -> bool:
        """Whether a pile's table takes the card."""
        names = self._names[position.base]
        if names[card] not in (rule.takes.on[names[pile[-1]]] if pile else rule.takes.empty):
            return False
        if rule.anchored and pile:
            return names[pile[0]] in rule.takes.empty
        return rule.follows is None or rank_of(card) in map(rank_of, position.foundations[rule.follows])

    def has_route(self, source: Place, target: Place, pile: Pile) -> bool:
        """Whether cards go from the one pile to the other, which holds `pile`."""
        rule = self._at[target]
        return self._at[source].name in (rule.takes_from if pile else rule.space_takes_from)

    def has_room(self, rule: PileRule, pile: Pile, count: int = 1) -> bool:
        return rule.capacity is None or len(pile) + count <= rule.capacity

    def foundation_for(self, position: Position, source: Place) -> Place | None:
        """The first foundation that takes the top card of a pile."""
        names, card = self._names[position.base], position.pile(source)[-1]
        name, giver, rules = names[card], self._at[source].name, self.piles.foundations
        # This is `fits`, `has_room` and `has_route`, written out because most of the moves of a replay come here.
        for slot, pile in enumerate(position.foundations):
            rule = rules[slot]
            if (
                name in (rule.takes.on[names[pile[-1]]] if pile else rule.takes.empty)
                and len(pile) != rule.capacity
                and giver in rule.takes_from
                and (rule.follows is None or self.fits(position, card, rule, pile))
                and self._homes[slot] != source
            ):
                return self._homes[slot]
        return None

    def cards_left(self, position: Position) -> int:
        return sum([len(pile) for area in self.piles.to_clear for pile in position.piles(area)]) - self.piles.kept

    def is_won(self, position: Position) -> bool:
        if any(position.tableau) and not self.piles.kept and TABLEAU in self.piles.to_clear:
            return False
        # Cards that are kept must have been dealt.
        return self.cards_left(position) == 0 and not (position.stock and Area.STOCK in self.piles.to_clear)

    def draw_refusal(self, position: Position) -> str | None:
        draw = self.piles.draw
        if self._turns_to_waste:
            return self.waste_draw_refusal(position)
        if self.piles.redeal and not position.stock:
            return redeal_refusal(self.piles, position)
        if not draw.onto:
            return "the stock fills gaps by itself" if self.piles.stock.exists else "this game has no stock"
        if not position.stock:
            return "the stock is used up"
        if not draw.onto_spaces and not all(map(position.pile, draw.onto)):
            return "fill every empty pile before dealing"
        return None

    def perform(self, position: Position, move: Move) -> Position:
        if isinstance(move, Transfer):
            target = move.target
            if target == ANY_FOUNDATION:
                target = self.foundation_for(position, move.source) or target
            return self.settle(move_cards(position, move.source, target, move.count))
        if isinstance(move, Removal):
            return self.settle(discard_tops(position, move.places))
        if self._turns_to_waste:
            position = self.draw_to_waste(position)
            return self._refill(position) if self._refilled_areas else position
        if self.piles.redeal and not position.stock:
            return self.settle(self.redeal(position))
        stock, onto = position.stock, self.piles.draw.targets(len(position.stock))
        for place, card in zip(onto, stock, strict=False):
            position = position.with_pile(place, (*position.pile(place), card))
        return self.settle(position._replace(stock=stock[len(onto) :]))

    def redeal(self, position: Position) -> Position:
        return redealt(self.piles, position)

    def settle(self, position: Position) -> Position:
        if any(position.face_down):
            position = self._turn_up(position)
        if self._collects:
            position = self._collect(position)
        return self._refill(position) if self._refilled_areas else position

    def _turn_up(self, position: Position) -> Position:
        tableau, face_down = position.tableau, position.face_down
        for slot, hidden in enumerate(face_down):
            if hidden and hidden >= len(tableau[slot]) and not self.is_covered(position, slot):
                face_down = (*face_down[:slot], max(len(tableau[slot]) - 1, 0), *face_down[slot + 1 :])
        if face_down is position.face_down:
            return position
        return tuple.__new__(Position, (tableau, face_down, *position[2:]))

    def _collect(self, position: Position) -> Position:
        """Take off each run that, read from its top, completes a foundation."""
        if all(position.foundations):
            return position
        home = Place(FOUNDATION, position.foundations.index(()))
        rule = self._at[home]
        size = rule.capacity or 0
        for slot, pile in enumerate(position.tableau):
            if len(pile) - position.face_down[slot] < size or not self.fits(position, pile[-1], rule, ()):
                continue
            run = pile[: -size - 1 : -1]
            if all(self.fits(position, card, rule, run[:place]) for place, card in enumerate(run)):
                position = position.with_pile(Place(TABLEAU, slot), pile[:-size]).with_pile(home, run)
                return self._collect(self._turn_up(position))
        return position

    def _refill(self, position: Position) -> Position:
        for area in self._refilled_areas:
            for place in () if all(position.piles(area)) else position.places(area):
                source = next(filter(position.pile, self._at[place].refilled_from), None)
                if source is None or position.pile(place):
                    continue
                if place == WASTE:
                    # The card that this turns may be the one that another empty pile was waiting for.
                    return self._refill(self.draw_to_waste(position))
                position = move_cards(position, source, place)
        return position
