"""How dark each card is: those in play are bright, and those that wait under them are dim."""

from bisect import bisect
from functools import lru_cache
from itertools import accumulate

from core.game.interaction import interaction_for
from core.rules import Area, Position, Referee
from core.rules.model.words import Family
from tui.table.layout import Part, Spot
from tui.table.paint.look import Shade


def shade_of(referee: Referee, position: Position, spot: Spot) -> Shade:
    """Where cards would run together, two shades take turns."""
    rules, slot = referee.rules, spot.place.slot or 0
    in_tableau = spot.place.area is Area.TABLEAU
    if in_tableau and referee.piles.overlaps:
        if not any(position.tableau[cover] for cover in rules.covers[slot]):
            return Shade.BRIGHT
        return _in_turn(rules.rows - bisect(list(accumulate(rules.row_sizes)), slot))
    if spot.part is Part.WHOLE or not spot.face_up:
        return Shade.BRIGHT
    if in_tableau and (run := _runs(referee, position)[slot]):
        return Shade.BRIGHT if spot.depth <= run else Shade.BURIED
    if spot.rect.width <= 2:
        return _in_turn(slot if rules.family is Family.ROW else spot.depth + 1)
    return Shade.LIGHT


def _in_turn(number: int) -> Shade:
    return Shade.DEEP if number % 2 else Shade.LIGHT


@lru_cache(maxsize=4)
def _runs(referee: Referee, position: Position) -> list[int | None]:
    return [interaction_for(referee).top_run(position, place) for place in position.places(Area.TABLEAU)]
