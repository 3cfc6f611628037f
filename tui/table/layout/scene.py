"""The place of every card of a position."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from core.cards import Card, Pile, rank_of
from core.rules import DISCARD, Area, Place, Position, Rules, piles_of
from core.rules.model.words import Family
from core.rules.play.view import face_down_in
from tui.table.layout.folding import Fold, Slot, fold_pile
from tui.table.layout.geometry import Caption, Rect, Seat, Size, Spread, column_step, fan_step
from tui.table.layout.passes import beside_stock, pass_lines
from tui.table.layout.piles import NARROWEST_TOP, SHORTEST_TOP
from tui.table.layout.plan import is_drawn_row, plan_for


class Part(Enum):
    """How much of a card shows."""

    WHOLE = auto()
    TOP = auto()
    LEFT = auto()
    RIGHT = auto()
    NOTHING = auto()


_PART_SHOWING = {Spread.DOWN: Part.TOP, Spread.RIGHT: Part.LEFT, Spread.LEFT: Part.RIGHT}


class Spot(NamedTuple):
    """One card on the table. `depth` is 1 for the top of its pile, and `rect` is the part that shows."""

    place: Place
    depth: int
    card: Card
    face_up: bool
    rect: Rect
    part: Part
    size: Size
    # Where the spot stands for a fold: how many cards it holds, counting this one, and the last one of a run.
    folded: int = 1
    run_end: Card | None = None

    @property
    def whole(self) -> Rect:
        """Where the card would lie with nothing on it."""
        overhang = self.size.width - self.rect.width if self.part is Part.RIGHT else 0
        return Rect(self.rect.x - overhang, self.rect.y, *self.size)


@dataclass(frozen=True)
class Scene:
    rules: Rules
    position: Position
    seats: dict[Place, Seat]
    # In the order of painting: later cards lie on earlier ones.
    spots: tuple[Spot, ...]
    captions: tuple[Caption, ...]
    # Places that a row has yet to reach.
    awaited: tuple[Seat, ...] = ()
    # The two lines of "pass 1 of 3", if the felt has no room for them.
    pass_on_stock: tuple[str, str] | None = None

    def spot_at(self, x: int, y: int) -> Spot | None:
        showing = (spot for spot in reversed(self.spots) if spot.part is not Part.NOTHING)
        return next((spot for spot in showing if spot.rect.contains(x, y)), None)

    def place_at(self, x: int, y: int) -> Place | None:
        """The pile with a card, its label or its free room at this cell."""
        if spot := self.spot_at(x, y):
            return spot.place
        for place, seat in reversed(self.seats.items()):
            on_label = seat.label_row == y - seat.y and seat.x <= x < seat.x + seat.size.width
            if on_label or seat.zone.contains(x, y):
                return place
        return None


@lru_cache(maxsize=4)
def lay_out(rules: Rules, position: Position, window: Size, focus: tuple[Place, int] | None = None) -> Scene | None:
    """None if the window is too small. `focus` is a pile and a depth in it: that card is kept out of any fold."""
    # A table has no size before its first frame, which should not wait while every size of card is tried on that.
    if not window.width:
        return None
    plan = plan_for(rules, window, len(position.tableau) if is_drawn_row(rules) else 0)
    if plan is None:
        return None
    piles, seats, spots = piles_of(rules), {}, list[Spot]()
    for seat in plan.seats:
        place = seat.place
        # A gap in a peak or at the end of a row is no pile: nothing can go there.
        if not position.has(place) or (piles.overlaps and place.area is Area.TABLEAU and not position.pile(place)):
            continue
        seats[place] = seat
        pile = position.pile(place)
        if rules.family is Family.CLOCK:
            spots += _hour(seat, pile, position.discard)
        elif pile:
            face_down = face_down_in(piles, position, place)
            in_focus = len(pile) - focus[1] if focus and focus[0] == place else None
            spots += _pile(seat, pile, face_down, piles.at[place].fanned or len(pile), in_focus)
    awaited = tuple(seat for seat in plan.seats if seat.place not in seats) if is_drawn_row(rules) else ()
    passes = pass_lines(piles, position)
    beside = beside_stock(plan, passes) if passes else ()
    return Scene(rules, position, seats, tuple(spots), plan.captions + beside, awaited, None if beside else passes)


def _pile(seat: Seat, pile: Pile, face_down: int, fanned: int, focus: int | None) -> Iterator[Spot]:
    def spot(index: int, rect: Rect, part: Part, folded: int = 1, run_end: Card | None = None) -> Spot:
        return Spot(
            seat.place, len(pile) - index, pile[index], index >= face_down, rect, part, seat.size, folded, run_end
        )

    top, base = len(pile) - 1, Rect(seat.x, seat.y, *seat.size)
    squared = top if seat.spread is Spread.SQUARED else max(len(pile) - fanned, 0)
    yield from (spot(index, base, Part.NOTHING) for index in range(squared))
    if seat.spread is Spread.SQUARED:
        yield spot(top, base._replace(width=seat.room), Part.LEFT) if seat.room else spot(top, base, Part.WHOLE)
        return

    hidden = min(face_down, top)
    step, top_length = _spacing(seat, top - squared, hidden)
    slots = fold_pile(pile[squared:top], hidden, (seat.room - top_length) // step, focus)
    part = _PART_SHOWING[seat.spread]
    full_length = seat.size.height if seat.spread is Spread.DOWN else seat.size.width
    lengths = _lengths(seat, slots, step, hidden)
    for (start, stop, fold), offset, length in zip(slots, accumulate(lengths, initial=0), lengths, strict=False):
        start, stop, rect = start + squared, stop + squared, _along(seat, offset, length)
        if fold is Fold.PAIR:
            first, second = _halves(rect, mirrored=seat.spread is Spread.LEFT)
            yield from (spot(start, first, part), spot(start + 1, second, part))
        else:
            yield spot(start, rect, part, stop - start, pile[stop - 1] if fold is Fold.RUN else None)
            yield from (spot(index, rect, Part.NOTHING) for index in range(start + 1, stop))
    yield spot(top, _along(seat, sum(lengths), min(full_length, seat.room - sum(lengths))), Part.WHOLE)


def _lengths(seat: Seat, slots: list[Slot], step: int, face_down: int) -> list[int]:
    """The rows that a column has to spare show the large index of its face-up cards, from the top card back."""
    lengths, extra = [step] * len(slots), column_step(seat.size) - 1
    if seat.spread is Spread.DOWN and extra:
        faces = sum(slot.start >= face_down for slot in slots)
        opened = min(max(seat.room - seat.size.height - len(slots), 0) // extra, faces)
        lengths[len(slots) - opened :] = [step + extra] * opened
    return lengths


def _spacing(seat: Seat, covered: int, face_down: int) -> tuple[int, int]:
    """The length of a covered card's slot, and the least that the top card keeps."""
    needed = covered - face_down + min(face_down, 1)
    width, height = seat.size
    if seat.spread is Spread.DOWN:
        return 1, max(min(seat.room - needed, height), SHORTEST_TOP + (height > 5))
    step = max(min((seat.room - width) // max(covered, 1), fan_step(seat.size)), 2)
    return step, max(min(seat.room - needed * step, width), NARROWEST_TOP)


def _along(seat: Seat, offset: int, length: int) -> Rect:
    width, height = seat.size
    if seat.spread is Spread.DOWN:
        return Rect(seat.x, seat.y + offset, width, length)
    x = seat.x + offset if seat.spread is Spread.RIGHT else seat.x + width - offset - length
    return Rect(x, seat.y, length, height)


def _halves(rect: Rect, mirrored: bool) -> tuple[Rect, Rect]:
    half = (rect.width + 1) // 2
    left, right = rect._replace(width=half), rect._replace(x=rect.x + half, width=rect.width - half)
    return (right, left) if mirrored else (left, right)


def _hour(seat: Seat, pile: Pile, turned: Pile) -> Iterator[Spot]:
    """A pile of the clock: the cards still face down, then those of its rank that have been turned."""
    cards = [(seat.place, len(pile) - index, card) for index, card in enumerate(pile)]
    cards += [
        (DISCARD, len(turned) - index, card)
        for index, card in enumerate(turned)
        if rank_of(card) - 1 == seat.place.slot
    ]
    widths = [2 if place == DISCARD else 1 for place, _, _ in cards[:-1]] + [seat.size.width]
    x = seat.x + (seat.room - sum(widths)) // 2
    for (place, depth, card), width in zip(cards, widths, strict=False):
        part = Part.WHOLE if width == seat.size.width else Part.LEFT
        yield Spot(place, depth, card, place == DISCARD, Rect(x, seat.y, width, seat.size.height), part, seat.size)
        x += width
