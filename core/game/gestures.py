"""From the piles that a player points at to literal moves."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise, takewhile
from typing import TypeAlias

from core.cards import suit_of
from core.errors import IllegalMoveError
from core.game.shorthand import free_places, longest_run, single_moves
from core.rules import (
    ANY_FOUNDATION,
    DISCARD,
    DRAW,
    STOCK,
    Area,
    Move,
    Place,
    Position,
    Referee,
    Removal,
    Transfer,
)
from core.rules.families.build import BuildReferee
from core.rules.families.match import PairingReferee
from core.rules.families.row import DiscardingReferee

Way: TypeAlias = tuple[Move, ...]


def cards_moved(way: Sequence[Move]) -> int:
    """How many cards a way takes from the pile where it starts."""
    transfers = [move for move in way if isinstance(move, Transfer)]
    return sum(move.count for move in transfers if move.source == transfers[0].source) or 1


def ways_to_move(
    referee: Referee, position: Position, source: Place, target: Place, count: int | None = None
) -> list[Way]:
    """Each way to play from one pile to another, the likeliest first. `count` fixes how many cards are held.

    A full cell stands for the first free one, and a foundation or the discards for wherever the card goes home.
    """
    for place in (source, target):
        if not position.has(place):
            raise IllegalMoveError(f"there is no pile {place}")
    if isinstance(referee, DiscardingReferee) and source != STOCK:
        return [_discard_from_row(referee, position, source)]
    if source == STOCK and target.area in (Area.WASTE, Area.FOUNDATION, Area.STOCK):
        return _ways_from_stock(referee, position, target)
    if isinstance(referee, BuildReferee) and source.area is target.area is Area.TABLEAU and source != target:
        return _ways_between_piles(referee, position, source, target, count)
    if isinstance(referee, PairingReferee) and target.area not in (Area.DISCARD, Area.FOUNDATION):
        return _sets_with(referee, position, source, target) or [_checked(referee, position, Removal((source, target)))]
    landing = _landing_place(referee, position, source, target)
    return [_checked(referee, position, Transfer(source, landing, count or 1))]


def legal_targets(referee: Referee, position: Position, source: Place, count: int | None = None) -> list[Place]:
    """The piles to light while cards from `source` are held."""
    targets = []
    for area in Area:
        for target in position.places(area):
            with suppress(IllegalMoveError):
                ways = ways_to_move(referee, position, source, target, count)
                if target != source and any(_lands_on(referee, position, way[-1], target) for way in ways):
                    targets.append(target)
    return targets


def obvious_move(referee: Referee, position: Position, source: Place, count: int | None = None) -> Way | None:
    """What one key or a double press does with a pile: home, else a card, else a space, else a cell."""
    if not position.has(source):
        return None
    if source == STOCK or referee.rules.family == "clock":
        return None if referee.refusal(position, DRAW) else (DRAW,)
    ways = [
        way
        for target in legal_targets(referee, position, source, count)
        for way in ways_to_move(referee, position, source, target, count)
        if not is_idle(position, way)
    ]
    return max(ways, key=lambda way: _appeal(position, way), default=None)


def whole_runs(referee: Referee, position: Position, source: Place) -> list[Way]:
    """The gestures from a pile that stand for several moves."""
    if not isinstance(referee, BuildReferee) or referee.rules.lift != "one" or source.area is not Area.TABLEAU:
        return []
    pile, ways = position.pile(source), []
    for count in takewhile(lambda count: referee.is_run(position, pile[-count:]), range(2, len(pile) + 1)):
        for target in position.places(Area.TABLEAU):
            with suppress(IllegalMoveError):
                ways += ways_to_move(referee, position, source, target, count)
    return ways


def _checked(referee: Referee, position: Position, move: Move) -> Way:
    if reason := referee.refusal(position, move):
        raise IllegalMoveError(reason)
    return (move,)


def _landing_place(referee: Referee, position: Position, source: Place, target: Place) -> Place:
    if target.area is Area.CELL and (target.slot is None or position.pile(target)):
        cells = position.places(Area.CELL)
        return next((cell for cell in cells if not position.pile(cell)), cells[0])
    if target.area not in (Area.FOUNDATION, Area.DISCARD):
        return target
    if not position.foundations:
        return DISCARD
    starts_foundation = (
        isinstance(referee, BuildReferee) and target.area is Area.FOUNDATION and not position.pile(target)
    )
    return target if starts_foundation and not referee.refusal(position, Transfer(source, target)) else ANY_FOUNDATION


def _discard_from_row(referee: DiscardingReferee, position: Position, source: Place) -> Way:
    due, compared = referee.due_discard(position), referee.compared_slots(position)
    if due and compared and source.area is Area.TABLEAU and (source.slot or 0) >= compared[0]:
        return (due,)
    return _checked(referee, position, Transfer(source, DISCARD))


def _ways_from_stock(referee: Referee, position: Position, target: Place) -> list[Way]:
    if not isinstance(referee, PairingReferee):
        return [_checked(referee, position, DRAW)]
    if target.area is Area.WASTE and (sets := _sets_with(referee, position, STOCK, target)):
        return sets
    return [_checked(referee, position, DRAW)]


def _sets_with(referee: PairingReferee, position: Position, source: Place, target: Place) -> list[Way]:
    """The removals that take both cards. Naming one card twice finds the card that leaves alone."""
    if source == target:
        alone = Transfer(source, DISCARD)
        return [] if referee.refusal(position, alone) else [(alone,)]
    moves = referee.legal_moves(position)
    return [(move,) for move in moves if isinstance(move, Removal) and {source, target} <= set(move.places)]


def _ways_between_piles(
    referee: BuildReferee, position: Position, source: Place, target: Place, count: int | None
) -> list[Way]:
    pile = position.pile(source)
    face_up = len(pile) - position.face_down[source.slot or 0]
    ways, refusals = [], []
    for size in [count] if count else range(max(face_up, 1), 0, -1):
        try:
            ways.append(_carry(referee, position, Transfer(source, target, size)))
        except IllegalMoveError as refusal:
            fits = size <= len(pile) and not referee.landing_refusal(position, Transfer(source, target), pile[-size])
            refusals.append((fits, -size, refusal))
    if not ways:
        # The player most likely meant the card that would fit, and wants to know why it cannot get there.
        raise max(refusals, key=lambda refused: refused[:2])[2]
    return sorted(ways, key=lambda way: is_idle(position, way))


def _carry(referee: BuildReferee, position: Position, move: Transfer) -> Way:
    source, target, count = move.source, move.target, move.count
    pile = position.pile(source)
    if referee.rules.lift != "one" or not 1 < count <= len(pile) - position.face_down[source.slot or 0]:
        return _checked(referee, position, move)
    if not referee.is_run(position, pile[-count:]):
        raise IllegalMoveError("cards move one at a time, and these are not a run")
    if reason := referee.landing_refusal(position, move, pile[-count]):
        raise IllegalMoveError(reason)
    cells, spaces = free_places(referee.rules, position, target)
    if count > (longest := longest_run(cells, spaces)):
        room = "free cells and spaces" if position.cells else "spaces"
        raise IllegalMoveError(f"the run has {count} cards, and the {room} let you move only {longest}")
    way = tuple(single_moves(source, target, count, cells, spaces))
    referee.replay(position, way)
    return way


def _lands_on(referee: Referee, position: Position, move: Move, target: Place) -> bool:
    """Whether the move really ends there, and the target does not merely stand for another pile."""
    if isinstance(referee, DiscardingReferee):
        return target == DISCARD and move != DRAW
    if isinstance(move, Removal):
        return target in move.places
    if not isinstance(move, Transfer):
        return False
    if move.target != ANY_FOUNDATION:
        return move.target == target
    return target.area is Area.FOUNDATION and not referee.refusal(position, Transfer(move.source, target))


def is_idle(position: Position, way: Way) -> bool:
    """A whole pile to a space, or a card from one cell to another."""
    first, last = way[0], way[-1]
    if not isinstance(first, Transfer) or not isinstance(last, Transfer) or first.source.area is not last.target.area:
        return False
    return not position.pile(last.target) and cards_moved(way) == len(position.pile(first.source))


def _appeal(position: Position, way: Way) -> tuple[int, bool, int]:
    first, last = way[0], way[-1]
    if not isinstance(first, Transfer) or not isinstance(last, Transfer):
        # A set: cards of the tableau are worth more than those of the stock and waste.
        return 3, False, sum(place.area is Area.TABLEAU for place in last.places) if isinstance(last, Removal) else 0
    if last.target.area is not Area.TABLEAU:
        return 0 if last.target.area is Area.CELL else 4, False, 0
    count, under = cards_moved(way), position.pile(last.target)[-1:]
    joint = (*under, position.pile(first.source)[-count])
    return 2 if under else 1, any(suit_of(lower) == suit_of(upper) for lower, upper in pairwise(joint)), count
