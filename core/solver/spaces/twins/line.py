"""Writes the twin space's moves as literal ones, on real piles. A run moves between twins only when it has to."""

from core.rules import DRAW, WASTE, Area, Move, Place, Position, Rules, piles_of
from core.solver.spaces.twins.numbering import RESERVE, TABLEAU, TALON, TwinCards
from core.solver.spaces.writing import FoundationSlots, transfer


class TwinLine:
    """Cards are the twin space's bits, and piles are indexes into the tableau."""

    def __init__(self, rules: Rules, position: Position, cards: TwinCards) -> None:
        piles = piles_of(rules)
        names = piles.names[position.base]
        self.moves: list[Move] = []
        self._cards, self._foundations = cards, FoundationSlots(rules, position)
        self._places = position.places(Area.TABLEAU)
        self._piles = [[cards.bits[names[card]] for card in pile] for pile in position.tableau]
        self._pile_of = {card: index for index, pile in enumerate(self._piles) for card in pile}
        self._reserve = [cards.bits[names[card]] for pile in position.reserves for card in pile]
        self._refills = bool(piles.refilled)
        # The space sets these before each move: its loose cards, and the cards on which the move may land.
        self.loose = self.parents = 0

    def play(self, source: int, card: int, to_home: bool, draws: int) -> None:
        if source == TABLEAU:
            self._play_from_tableau(card, to_home)
            return
        if source == TALON:
            start = WASTE
        elif source == RESERVE:
            start, card = Place(Area.RESERVE, 0), self._reserve.pop()
        else:
            start = self._foundations.take(self._cards.cards[card])
        end = self._foundations.put(self._cards.cards[card]) if to_home else self._put(card, self._landing(card))
        self.moves += [DRAW] * draws
        self.moves.append(transfer(start, end))

    def _play_from_tableau(self, card: int, to_home: bool) -> None:
        if to_home:
            pile = self._piles[self._pile_of[card]]
            if pile[-1] != card:
                child = pile[pile.index(card) + 1]
                self._move_run(child, self._landing(child))
            # Making a space for the child may have moved the whole pile.
            source = self._pile_of[card]
            self._piles[source].pop()
            self.moves.append(transfer(self._places[source], self._foundations.put(self._cards.cards[card])))
        else:
            source = self._move_run(card, self._landing(card))
        if self._refills and self._reserve and not self._piles[source]:
            self._put(self._reserve.pop(), source)

    def _free_parent(self, card: int) -> int | None:
        parents = self._cards.parents[card] & self.parents
        for index, pile in enumerate(self._piles):
            if pile and parents >> pile[-1] & 1:
                return index
        return None

    def _landing(self, card: int) -> int:
        """A pile with a parent on top, or a space, which is made if need be by moving a whole pile onto a parent."""
        if (parent := self._free_parent(card)) is not None:
            return parent
        if [] in self._piles:
            return self._piles.index([])
        for pile in self._piles:
            if self.loose >> pile[0] & 1 and (parent := self._free_parent(pile[0])) is not None:
                return self._move_run(pile[0], parent)
        raise AssertionError("the twin space counted a space that cannot be made")

    def _move_run(self, card: int, target: int) -> int:
        """Move a card with those on it, and return the pile that they left."""
        source = self._pile_of[card]
        pile = self._piles[source]
        depth = pile.index(card)
        self.moves.append(transfer(self._places[source], self._places[target], len(pile) - depth))
        for moved in pile[depth:]:
            self._put(moved, target)
        del pile[depth:]
        return source

    def _put(self, card: int, target: int) -> Place:
        self._piles[target].append(card)
        self._pile_of[card] = target
        return self._places[target]
