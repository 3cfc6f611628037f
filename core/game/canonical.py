"""One key for positions that differ only in ways that cannot matter, such as which free cell holds a card."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from core.cards import Pile
from core.rules import Area, PileRules, Position, Rules, piles_of
from core.rules.model.words import Family

_Item = TypeVar("_Item", Pile, tuple[Pile, int])


def canonical_position(rules: Rules, position: Position) -> Position:
    """The position with interchangeable piles sorted and cards out of play dropped. Compare it, but do not play it."""
    if rules.family is Family.MATCH:
        return position._replace(foundations=tuple(pile[-1:] for pile in position.foundations), discard=())
    if rules.family is not Family.BUILD:
        return position
    piles = piles_of(rules)
    has_redeal = piles.has_redeal_left(position)
    column_sets, foundation_sets, cell_sets = _interchangeable_sets(piles, bool(position.stock), has_redeal)
    tableau, face_down, foundations, cells = position[:4]
    if column_sets:
        tableau, face_down = zip(*_sorted_within(column_sets, zip(tableau, face_down, strict=True)), strict=True)
    if piles.has_plain_foundations or any(rule.follows is not None for rule in piles.foundations):
        foundations = _sorted_within(foundation_sets, foundations)
    else:
        foundations = _foundation_states(piles, position)
    return Position(tableau, face_down, foundations, _sorted_within(cell_sets, cells), *position[4:])


@lru_cache(maxsize=256)
def _interchangeable_sets(piles: PileRules, has_stock: bool, has_redeal: bool) -> tuple[list[slice], ...]:
    """The sets of columns, of foundations and of cells whose piles all have one rule, and will be dealt no cards."""
    sets: dict[Area, list[slice]] = {area: [] for area in Area}
    for first, *others in piles.sets.values():
        is_dealt_to = (has_stock and first in piles.draw.onto) or (has_redeal and first.area is Area.TABLEAU)
        if not is_dealt_to and all(piles.at[first].plays_like(piles.at[other]) for other in others):
            start = first.slot or 0
            sets[first.area].append(slice(start, start + 1 + len(others)))
    return sets[Area.TABLEAU], sets[Area.FOUNDATION], sets[Area.CELL]


def _sorted_within(sets: list[slice], piles: Iterable[_Item]) -> tuple[_Item, ...]:
    items = list(piles)
    for span in sets:
        items[span] = sorted(items[span])
    return tuple(items)


def _foundation_states(piles: PileRules, position: Position) -> tuple[Pile, ...]:
    """Each foundation as its rule, with its cards if they can leave it, or else its size and what it takes next."""
    states, names = [], piles.names[position.base]
    for rule, pile in zip(piles.foundations, position.foundations, strict=True):
        takes = sorted(rule.takes.on[names[pile[-1]]]) if pile and len(pile) != rule.capacity else ()
        states.append((piles.foundations.index(rule), *(pile if rule.gives_to else (len(pile), *takes))))
    return tuple(sorted(states))
