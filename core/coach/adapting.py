"""Carries a line over to a position that is nearly its start: other cells or spaces used, more cards home."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from core.cards import Card, Pile
from core.rules import ANY_FOUNDATION, DRAW, WASTE, Area, Move, Place, Position, Referee, Transfer
from core.rules.model.words import Family, Refill, Stock

# A suit may be on another foundation, and a reserve card may have dropped into a space that auto-play made.
_ALSO_FOUND_IN = {Area.FOUNDATION: Area.FOUNDATION, Area.RESERVE: Area.TABLEAU}


def adapted_line(referee: Referee, old: Position, moves: Sequence[Move], new: Position) -> tuple[Move, ...] | None:
    """Moves that win from `new` as `moves` win from `old`. They are replayed, so a poor likeness only gives None."""
    line = carried_line(referee, old, moves, new)
    return line if line is not None and referee.is_won(referee.replay(new, line)) else None


def carried_line(referee: Referee, old: Position, moves: Sequence[Move], new: Position) -> tuple[Move, ...] | None:
    """Legal moves that do in `new` what `moves` do in `old`, or None."""
    places: dict[Place, Place] = {}
    line = []
    for move in moves:
        # Spaces made in another order are refilled in another order, so there the piles keep changing partners.
        if not places or referee.rules.refill is Refill.RESERVE:
            places = _matching_places(old, new, Area.TABLEAU) | _matching_places(old, new, Area.CELL)
        steps = _counterparts(referee, old, move, new, places) if referee.rules.family is Family.BUILD else [move]
        for step in steps:
            if referee.refusal(new, step):
                return None
            new = referee.perform(new, step)
            line.append(step)
        old = referee.perform(old, move)
    return tuple(line)


def _matching_places(old: Position, new: Position, area: Area) -> dict[Place, Place]:
    """For each old pile, the new one that is most like it."""
    fits = []
    for before in old.places(area):
        for after in new.places(area):
            pile, other = old.pile(before), new.pile(after)
            fits.append((_shared_bottom(pile, other), before == after, pile == other, before, after))
    places: dict[Place, Place] = {}
    for *_, before, after in sorted(fits, reverse=True):
        if before not in places and after not in places.values():
            places[before] = after
    return places


def _shared_bottom(pile: Pile, other: Pile) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(pile, other, strict=False))))


def _counterparts(
    referee: Referee, old: Position, move: Move, new: Position, places: dict[Place, Place]
) -> Iterator[Move]:
    """What does in `new` the work of one move in `old`. A card that is already home needs no move."""
    if not isinstance(move, Transfer):
        # Once the stocks differ, the draws are made when a card is wanted.
        if referee.rules.stock is not Stock.WASTE or (old.stock, old.waste) == (new.stock, new.waste):
            yield move
        return
    lifted = old.pile(move.source)[-move.count :]
    source = places.get(move.source, move.source)
    if source == WASTE and (turned := _turning_to(referee, new, lifted[0])):
        yield from [DRAW] * len(turned)
        new = turned[-1]
    elif source.area in _ALSO_FOUND_IN:
        sources = (source, *new.places(_ALSO_FOUND_IN[source.area]))
        source = next((place for place in sources if new.pile(place)[-1:] == lifted), source)
    count = next((size for size in range(len(lifted), 0, -1) if new.pile(source)[-size:] == lifted[:size]), 0)
    if not count:
        return
    target = places.get(move.target, ANY_FOUNDATION)
    if target == ANY_FOUNDATION or new.pile(target)[-1:] == old.pile(move.target)[-1:]:
        yield Transfer(source, target, count)
    elif source.area is not Area.FOUNDATION:
        # The card that they were to lie on has gone home, which is safe only when they can follow it.
        yield from [Transfer(source, ANY_FOUNDATION)] * count


def _turning_to(referee: Referee, position: Position, card: Card) -> list[Position]:
    """The positions after each draw that brings a card to the top of the waste; none if drawing cannot."""
    turned: list[Position] = []
    while position.waste[-1:] != (card,):
        if referee.refusal(position, DRAW) or (position := referee.perform(position, DRAW)) in turned:
            return []
        turned.append(position)
    return turned
