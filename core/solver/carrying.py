"""Carries a line over to a position that is nearly its start: other cells or spaces used, or more cards home.

Say a line puts the 5♥ in the first cell and later plays it to the 6♠. If the player uses the second cell, the carried
line takes the 5♥ from there. If the 5♥ has gone home by itself, the carried line leaves that move out. Every move is
put to the referee, so where the positions differ too much there is no line, and never a wrong one.
"""

from collections.abc import Iterable, Iterator, Sequence

from core.cards import Card, Pile
from core.game.interaction import interaction_for
from core.rules import ANY_FOUNDATION, DRAW, WASTE, Area, Move, Place, Position, Referee, Transfer
from core.rules.model.words import Family


def carry_line(
    referee: Referee, moves: Sequence[Move], olds: Iterable[Position], new: Position, must_win: bool = True
) -> list[Move] | None:
    """Legal moves that do in `new` what `moves` did. `olds` are the positions from which each of those was played.

    With `must_win`, the given line has to be a winning one, and the result is None unless it wins too.
    """
    line: list[Move] = []
    for number, (move, old) in enumerate(zip(moves, olds, strict=False)):
        if new == old:
            return [*line, *moves[number:]]
        for step in _matching_moves(referee, old, move, new):
            if referee.refusal(new, step):
                return None
            new = referee.perform(new, step)
            line.append(step)
    return line if referee.is_won(new) or not must_win else None


def _matching_moves(referee: Referee, old: Position, move: Move, new: Position) -> Iterator[Move]:
    """The moves that do in `new` the work of one move in `old`. Cards that have already left their pile need none."""
    # Once the stocks differ, the draws are made when a card is wanted.
    draws_on_demand = (
        (old.stock, old.waste) != (new.stock, new.waste)
        and referee.rules.family is Family.BUILD
        and referee.piles.draw.turns_to_waste
    )
    if not isinstance(move, Transfer):
        yield from () if draws_on_demand else (move,)
        return
    lifted = old.pile(move.source)[-move.count :]
    if draws_on_demand and move.source == WASTE and (turned := _draws_to(referee, new, lifted[0])):
        yield from [DRAW] * len(turned)
        new = turned[-1]
    source = _matching_source(referee, old, move.source, lifted, new)
    count = next((size for size in range(len(lifted), 0, -1) if new.pile(source)[-size:] == lifted[:size]), 0)
    if not count:
        return
    if move.target.area is Area.FOUNDATION:
        yield Transfer(source, _matching_foundation(referee, old, move, new))
        return
    target = _matching_place(referee, old, move.target, 1, new)
    if new.foundations == old.foundations or new.pile(target)[-1:] == old.pile(move.target)[-1:]:
        yield from _uncovering(referee, new, Transfer(source, target, count))
    elif source.area is not Area.FOUNDATION:
        # The card that they were to lie on has gone home, which is safe only when they can follow it.
        yield from [Transfer(source, ANY_FOUNDATION)] * count


def _matching_place(referee: Referee, old: Position, place: Place, count: int, new: Position) -> Place:
    """Where an old pile lies now, going by all its cards, or else its top `count`, or else its bottom ones."""
    pile = old.pile(place)
    if new.has(place) and new.pile(place) == pile:
        return place

    def fit(other: Place) -> tuple[bool, bool, int, bool]:
        cards = new.pile(other)
        # If more cards have gone home, the top ones may be among them, and those that match may be their doubles.
        has_top = new.foundations == old.foundations and cards[-count:] == pile[-count:]
        return cards == pile, has_top, _shared_bottom(cards, pile), other == place

    return max(_interchangeable_places(referee, place, new), key=fit)


def _interchangeable_places(referee: Referee, place: Place, position: Position) -> list[Place]:
    """Only a pile with the same rules can stand in for another."""
    rules = referee.piles.at
    return [other for other in position.places(place.area) if rules[other].plays_like(rules[place])]


def _shared_bottom(pile: Pile, other: Pile) -> int:
    pairs = enumerate(zip(pile, other, strict=False))
    return next((depth for depth, (card, other_card) in pairs if card != other_card), min(len(pile), len(other)))


def _matching_source(referee: Referee, old: Position, place: Place, lifted: Pile, new: Position) -> Place:
    """A card of a reserve may meanwhile have dropped into a pile that is refilled from there."""
    source = _matching_place(referee, old, place, len(lifted), new)
    refilled = [other for other, rule in referee.piles.refilled if place in rule.refilled_from]
    return next((other for other in (source, *refilled) if new.pile(other)[-1:] == lifted), source)


def _matching_foundation(referee: Referee, old: Position, move: Transfer, new: Position) -> Place:
    """Where a card may fit foundations that go on differently, it goes to one of the same set and size as before."""
    if new.foundations == old.foundations:
        return move.target
    if not referee.piles.needs_choice_of_foundation:
        return ANY_FOUNDATION
    home = interaction_for(referee).sources_and_target(old, (move,))[1] or move.target
    return max(
        _interchangeable_places(referee, home, new),
        key=lambda other: (new.pile(other) == old.pile(home), len(new.pile(other)) == len(old.pile(home))),
    )


def _uncovering(referee: Referee, position: Position, move: Transfer) -> list[Move]:
    """If the lowest card of a run has not been turned up, the cards on it step aside so that it can be."""
    source, target, count = move.source, move.target, move.count
    if source.area is Area.TABLEAU and len(position.pile(source)) - position.face_down[source.slot or 0] == count - 1:
        for aside in position.places(Area.TABLEAU):
            if aside != target and not referee.refusal(position, step := Transfer(source, aside, count - 1)):
                return [step, Transfer(source, target), Transfer(aside, target, count - 1)]
    return [move]


def _draws_to(referee: Referee, position: Position, card: Card) -> list[Position]:
    """The positions after each draw that brings a card to the top of the waste; none if drawing cannot."""
    turned: list[Position] = []
    while position.waste[-1:] != (card,):
        if referee.refusal(position, DRAW) or (position := referee.perform(position, DRAW)) in turned:
            return []
        turned.append(position)
    return turned
