"""Positions that differ only in ways that cannot matter."""

from core.cards import Pile
from core.rules import Area, PileRules, Position, Rules, piles_of
from core.rules.model.words import Family


def likeness(rules: Rules, position: Position) -> Position:
    """A key shared by positions that differ only in the cell, space or foundation used, or in cards out of play."""
    if rules.family is Family.MATCH:
        return position._replace(foundations=tuple(pile[-1:] for pile in position.foundations), discard=())
    if rules.family is not Family.BUILD:
        return position
    piles = piles_of(rules)
    if not piles.has_plain_foundations and all(rule.follows is None for rule in piles.foundations):
        position = position._replace(cells=tuple(sorted(position.cells)), foundations=_futures(piles, position))
    elif {Area.CELL, Area.FOUNDATION} <= piles.alike:
        position = position._replace(
            cells=tuple(sorted(position.cells)), foundations=tuple(sorted(position.foundations))
        )
    is_dealt_on = (piles.draw.deals_across and position.stock) or piles.has_redeal_left(position)
    if Area.TABLEAU not in piles.alike or is_dealt_on or not position.tableau:
        return position
    tableau, face_down = zip(*sorted(zip(position.tableau, position.face_down, strict=True)), strict=True)
    return position._replace(tableau=tableau, face_down=face_down)


def _futures(piles: PileRules, position: Position) -> tuple[Pile, ...]:
    """Each foundation as its kind, and its cards if they can come back, or else its size and what it takes next."""
    futures, names = [], piles.names[position.base]
    for rule, pile in zip(piles.foundations, position.foundations, strict=True):
        takes = sorted(rule.takes.on[names[pile[-1]]]) if pile and len(pile) != rule.capacity else ()
        futures.append((piles.foundations.index(rule), *(pile if rule.gives_to else (len(pile), *takes))))
    return tuple(sorted(futures))
