"""The place of every card of a position."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from textual.geometry import Region, Size

from core.cards import Card, Pile, rank_of
from core.rules import DISCARD, STOCK, WASTE, Area, Place, Position, Rules
from core.rules.model.layout import Layout, Spread
from core.rules.play.view import face_down_in
from tui.table.layout.folding import NARROWEST_TOP, SHORTEST_TOP, Fold, Slot, fold_pile
from tui.table.layout.geometry import CARD_SIZES, Block, Caption, PileBox, column_step, fan_step
from tui.table.layout.placer import layout_for, plan_for


class Part(Enum):
    """How much of a card shows."""

    WHOLE = auto()
    TOP = auto()
    LEFT = auto()
    RIGHT = auto()
    NOTHING = auto()


_PART_SHOWING = {Spread.DOWN: Part.TOP, Spread.RIGHT: Part.LEFT, Spread.LEFT: Part.RIGHT}


class CardSpot(NamedTuple):
    """One card on the table. `depth` is 1 for the top of its pile, and `rect` is the part that shows."""

    place: Place
    depth: int
    card: Card
    face_up: bool
    rect: Region
    part: Part
    size: Size
    # Where the spot stands for a fold: how many cards it holds, counting this one, and the last one of a run.
    folded: int = 1
    run_end: Card | None = None

    @property
    def whole(self) -> Region:
        """Where the card would lie with nothing on it."""
        overhang = self.size.width - self.rect.width if self.part is Part.RIGHT else 0
        return Region(self.rect.x - overhang, self.rect.y, *self.size)


class Scene(NamedTuple):
    rules: Rules
    layout: Layout
    position: Position
    window: Size
    boxes: dict[Place, PileBox]
    # In the order of painting: later cards lie on earlier ones.
    spots: tuple[CardSpot, ...]
    captions: tuple[Caption, ...]
    # Places that a row has yet to reach.
    awaited: tuple[PileBox, ...]
    # The two lines of "pass 1 of 3", if the felt has no room for them.
    pass_on_stock: tuple[str, str] | None
    arranged_as: Size | None
    largest_card: Size

    def spot_at(self, x: int, y: int) -> CardSpot | None:
        showing = (spot for spot in reversed(self.spots) if spot.part is not Part.NOTHING)
        return next((spot for spot in showing if spot.rect.contains(x, y)), None)

    def place_at(self, x: int, y: int) -> Place | None:
        """The pile with a card, its label or its free room at this cell."""
        if spot := self.spot_at(x, y):
            return spot.place
        boxes = reversed(self.boxes.values())
        return next((box.place for box in boxes if box.zone.contains(x, y) or box.label_zone.contains(x, y)), None)


def lay_out(
    rules: Rules,
    position: Position,
    window: Size,
    focus: tuple[Place, int] | None = None,
    arranged_as: Size | None = None,
    largest_card: Size = CARD_SIZES[0],
) -> Scene | None:
    """None if the window is too small. `focus` is a pile and a depth in it: that card is kept out of any fold.

    `arranged_as` is the size of a larger window whose arrangement of the piles is to be kept.
    """
    # Before its first frame a table has no size, and trying every card size on that would delay the frame.
    return (
        _scene(rules, layout_for(rules), position, window, focus, arranged_as, largest_card) if window.width else None
    )


@lru_cache(maxsize=4)
def _scene(
    rules: Rules,
    layout: Layout,
    position: Position,
    window: Size,
    focus: tuple[Place, int] | None,
    arranged_as: Size | None,
    largest_card: Size,
) -> Scene | None:
    piles, boxes, spots = layout.piles, {}, list[CardSpot]()
    plan = plan_for(layout, window, len(position.tableau) if piles.row.is_drawn else 0, arranged_as, largest_card)
    if plan is None:
        return None
    for box in plan.boxes:
        place = box.place
        # A gap in a peak or at the end of a row is no pile: nothing can go there.
        if not position.has(place) or (piles.overlaps and place.area is Area.TABLEAU and not position.pile(place)):
            continue
        boxes[place] = box
        pile = position.pile(place)
        if layout.is_dial:
            spots += _hour(box, pile, position.discard)
        elif pile:
            face_down = face_down_in(piles, position, place)
            in_focus = len(pile) - focus[1] if focus and focus[0] == place else None
            fanned = piles.at[place].fanned or len(pile)
            if place == WASTE and piles.waste_is_open:
                fanned = _most_readable(box)
            spots += _pile(box, pile, face_down, fanned, in_focus)
    awaited = tuple(box for box in plan.boxes if box.place not in boxes) if piles.row.is_drawn else ()
    passes = None
    if piles.draw.passes not in (1, None):
        passes = "round" if piles.redeal else "pass", f"{position.pass_number} of {piles.draw.passes}"
    beside = _beside_stock(plan, passes) if passes else ()
    captions = plan.captions + beside
    on_stock = None if beside else passes
    return Scene(
        rules, layout, position, window, boxes, tuple(spots), captions, awaited, on_stock, arranged_as, largest_card
    )


def _most_readable(box: PileBox) -> int:
    """How many cards a pile has room to show without folding any."""
    if box.spread is Spread.DOWN:
        return box.room - box.size.height + 1
    return max(box.room - box.size.width, 0) // (3 if box.size.width > 7 else 2) + 1


def _pile(box: PileBox, pile: Pile, face_down: int, fanned: int, focus: int | None) -> Iterator[CardSpot]:
    def spot(index: int, rect: Region, part: Part, folded: int = 1, run_end: Card | None = None) -> CardSpot:
        depth = len(pile) - index
        return CardSpot(box.place, depth, pile[index], index >= face_down, rect, part, box.size, folded, run_end)

    top, base = len(pile) - 1, Region(box.x, box.y, *box.size)
    squared = top if box.spread is Spread.SQUARED else max(len(pile) - fanned, 0)
    yield from (spot(index, base, Part.NOTHING) for index in range(squared))
    if box.spread is Spread.SQUARED:
        yield spot(top, box.zone, Part.LEFT) if box.room else spot(top, base, Part.WHOLE)
        return

    hidden = min(face_down, top)
    step, top_length = _spacing(box, top - squared, hidden)
    slots = fold_pile(pile[squared:top], hidden, (box.room - top_length) // step, focus)
    part = _PART_SHOWING[box.spread]
    full_length = box.size.height if box.spread is Spread.DOWN else box.size.width
    lengths = _lengths(box, slots, step, hidden)
    for (start, stop, fold), offset, length in zip(slots, accumulate(lengths, initial=0), lengths, strict=False):
        start, stop, rect = start + squared, stop + squared, _along(box, offset, length)
        if fold is Fold.PAIR:
            left, right = rect.split_vertical((rect.width + 1) // 2)
            first, second = (right, left) if box.spread is Spread.LEFT else (left, right)
            yield from (spot(start, first, part), spot(start + 1, second, part))
        else:
            yield spot(start, rect, part, stop - start, pile[stop - 1] if fold is Fold.RUN else None)
            yield from (spot(index, rect, Part.NOTHING) for index in range(start + 1, stop))
    yield spot(top, _along(box, sum(lengths), min(full_length, box.room - sum(lengths))), Part.WHOLE)


def _lengths(box: PileBox, slots: list[Slot], step: int, face_down: int) -> list[int]:
    """The rows that a column has to spare set its face-up cards further apart, from the top card back."""
    lengths, extra = [step] * len(slots), column_step(box.size) - 1
    if box.spread is Spread.DOWN and extra:
        faces = sum(slot.start >= face_down for slot in slots)
        opened = min(max(box.room - box.size.height - len(slots), 0) // extra, faces)
        lengths[len(slots) - opened :] = [step + extra] * opened
    return lengths


def _spacing(box: PileBox, covered: int, face_down: int) -> tuple[int, int]:
    """The length of a covered card's slot, and the least that the top card keeps."""
    needed = covered - face_down + min(face_down, 1)
    width, height = box.size
    if box.spread is Spread.DOWN:
        return 1, max(min(box.room - needed, height), SHORTEST_TOP + (height > 5))
    step = max(min((box.room - width) // max(covered, 1), fan_step(box.size)), 2)
    return step, max(min(box.room - needed * step, width), NARROWEST_TOP)


def _along(box: PileBox, offset: int, length: int) -> Region:
    width, height = box.size
    if box.spread is Spread.DOWN:
        return Region(box.x, box.y + offset, width, length)
    x = box.x + offset if box.spread is Spread.RIGHT else box.x + width - offset - length
    return Region(x, box.y, length, height)


def _hour(box: PileBox, pile: Pile, turned: Pile) -> Iterator[CardSpot]:
    """A pile of the clock: the cards still face down, then those of its rank that have been turned."""
    hour = (box.place.slot or 0) + 1
    cards = [(box.place, len(pile) - index, card) for index, card in enumerate(pile)]
    cards += [(DISCARD, len(turned) - index, card) for index, card in enumerate(turned) if rank_of(card) == hour]
    widths = [2 if place == DISCARD else 1 for place, _, _ in cards[:-1]] + [box.size.width]
    x = box.x + (box.room - sum(widths)) // 2
    for (place, depth, card), width in zip(cards, widths, strict=False):
        part = Part.WHOLE if width == box.size.width else Part.LEFT
        yield CardSpot(place, depth, card, place == DISCARD, Region(x, box.y, width, box.size.height), part, box.size)
        x += width


@lru_cache(maxsize=16)
def _beside_stock(plan: Block, lines: tuple[str, str]) -> tuple[Caption, ...]:
    """The words in one line or two, on felt that no pile or label can ever cover; none if there is no such place."""
    boxes, table = {box.place: box for box in plan.boxes}, Region(0, 0, plan.width, plan.height)
    taken = [zone for box in plan.boxes for zone in (box.zone, box.label_zone) if zone.area]
    stock = Region(boxes[STOCK].x, boxes[STOCK].y, *boxes[STOCK].size)
    for texts in ((" ".join(lines),), lines):
        width, middle = max(map(len, texts)), stock.y + (stock.height - len(texts)) // 2
        below = stock.x + max(stock.width - width, 0) // 2, stock.bottom
        left, right = (stock.x - width - 1, middle), (stock.right + 1, middle)
        for x, y in (below, left) if WASTE in boxes else (below, left, right):
            rect = Region(x, y, width, len(texts))
            if table.contains_region(rect) and not any(map(rect.overlaps, taken)):
                return tuple(Caption(x + width // 2, row, text) for row, text in enumerate(texts, y))
    return ()
