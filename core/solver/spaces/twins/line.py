"""Lays the twin space's moves out on real piles, moving runs between twins only where a move needs it."""

from core.rules import Position, Rules, piles_of
from core.solver.spaces.twins.cards import TwinCards
from core.solver.spaces.twins.writing import MoveList


class TwinLine:
    """Cards are the twin space's bits. `loose` is its mask of loose cards before the move."""

    def __init__(self, rules: Rules, position: Position, cards: TwinCards) -> None:
        piles = piles_of(rules)
        bits = cards.bits_from(piles.names[position.base])
        self.writer = MoveList(position, piles.names[position.base])
        self._cards = cards
        self._piles = [[bits[card] for card in pile] for pile in position.tableau]
        self._pile_of = {card: index for index, pile in enumerate(self._piles) for card in pile}
        self._reserve = [bits[card] for pile in position.reserves for card in pile]
        self._refills = bool(piles.refilled)
        # The cards on which the next move may land. It takes a space if it finds none.
        self.parents = cards.deck

    def from_tableau(self, card: int, to_home: bool, loose: int) -> None:
        if to_home:
            pile = self._piles[self._pile_of[card]]
            if pile[-1] != card:
                child = pile[pile.index(card) + 1]
                self._move_run(child, self._landing(child, loose))
            source = self._pile_of[card]
            self._piles[source].pop()
            self.writer.to_home(source, self._cards.cards[card])
        else:
            source = self._move_run(card, self._landing(card, loose))
        if self._refills and self._reserve and not self._piles[source]:
            self._put(self._reserve.pop(), source)

    def from_talon(self, card: int, draws: int, to_home: bool, loose: int) -> None:
        target = None if to_home else self._put(card, self._landing(card, loose))
        self.writer.from_talon(draws, self._cards.cards[card], target)

    def from_reserve(self, to_home: bool, loose: int) -> None:
        card = self._reserve.pop()
        if to_home:
            self.writer.to_home(len(self._piles), self._cards.cards[card])
        else:
            self.writer.between(len(self._piles), self._put(card, self._landing(card, loose)), 1)

    def from_home(self, card: int, loose: int) -> None:
        self.writer.from_home(self._cards.cards[card], self._put(card, self._landing(card, loose)))

    def _free_parent(self, card: int) -> int | None:
        parents = self._cards.parents[card] & self.parents
        for index, pile in enumerate(self._piles):
            if pile and parents >> pile[-1] & 1:
                return index
        return None

    def _landing(self, card: int, loose: int) -> int:
        """A free parent, or a space, which is made if need be by moving a whole pile onto a parent."""
        if (parent := self._free_parent(card)) is not None:
            return parent
        if [] in self._piles:
            return self._piles.index([])
        for pile in self._piles:
            if loose >> pile[0] & 1 and (parent := self._free_parent(pile[0])) is not None:
                return self._move_run(pile[0], parent)
        raise AssertionError("the twin space counted a space that cannot be made")

    def _move_run(self, card: int, target: int) -> int:
        """Move a card with those on it, and return the pile that they left."""
        source = self._pile_of[card]
        pile = self._piles[source]
        depth = pile.index(card)
        self.writer.between(source, target, len(pile) - depth)
        for moved in pile[depth:]:
            self._put(moved, target)
        del pile[depth:]
        return source

    def _put(self, card: int, target: int) -> int:
        self._piles[target].append(card)
        self._pile_of[card] = target
        return target
