"""Fits a game's layout to a window: chooses the size of the cards, and gives each pile its box."""

from bisect import bisect
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from textual.geometry import Size

from core.errors import RulesError
from core.rules import WASTE, Area, Rules, built_in
from core.rules.catalogue.game_files import built_in_ids
from core.rules.model.layout import Arrangement, Form, Item, Items, Layout, Panel, Row, Spread, When
from core.rules.spec.layout import layout_of
from tui.table.layout.folding import FEWEST_SLOTS, SHORTEST_COLUMN, SHORTEST_FAN
from tui.table.layout.geometry import CARD_SIZES, Block, PileBox, bar_size, column_step, enclose, fan_step, is_large
from tui.table.layout.shapes import SHAPES, Attempt

# Smaller cards than these are a last resort: folding piles often is better than using them.
_ROOMY_SIZES = CARD_SIZES[: CARD_SIZES.index(Size(5, 3)) + 1]
_CRAMPED_SIZES = CARD_SIZES[-4:]
# The width that sets two groups of a row apart, where the window can spare it.
_GROUP_GAP = 4
# A tier is a row of the layout that has columns. With several tiers, a pile gets lines for at most this many covered
# cards, and the card size must leave this many lines for all the tiers to share.
_COVERED_IN_TIERS = 8
# A fan that can be read whole shows this much of each covered card, for up to this many cards.
_READABLE_STEP, _MOST_READABLE = 3, 12


def layout_for(rules: Rules) -> Layout:
    """A game saved before rules files had layouts takes that of the built-in game, or of the one that it varies."""
    game_id, is_variant, _ = rules.id.partition("+")
    if not rules.layout and game_id in built_in_ids():
        original = built_in(game_id)
        if original.layout and (is_variant or original == rules):
            return _borrowed(rules, original.layout)
    return layout_of(rules)


@lru_cache(maxsize=8)
def _borrowed(rules: Rules, rows: tuple[str, ...]) -> Layout:
    # A variant may have other piles than the layout names.
    with suppress(RulesError):
        return layout_of(replace(rules, layout=rows))
    return layout_of(rules)


@lru_cache(maxsize=64)
def plan_for(
    layout: Layout, window: Size, row_length: int = 0, arranged_as: Size | None = None, largest: Size = CARD_SIZES[0]
) -> Block | None:
    """The boxes with the largest cards that fit, or None if none do. Only a drawn row moves as the game goes on.

    If they can, the piles lie as they would in a window of the size `arranged_as`.
    """
    sizes = [(size, True) for size in _ROOMY_SIZES if size.width <= largest.width]
    sizes += [(size, False) for size in _CRAMPED_SIZES]
    candidates = list(_candidates(layout, sizes))
    if arranged_as and (model := _first_fit(layout, candidates, arranged_as, row_length)):
        candidates[:0] = [(model[0], size, roomy) for size, roomy in sizes]
    fit = _first_fit(layout, candidates, window, row_length)
    return fit[1] if fit else None


def _first_fit(
    layout: Layout, candidates: list[tuple[Arrangement, Size, bool]], window: Size, row_length: int
) -> tuple[Arrangement, Block] | None:
    for arrangement, size, roomy in candidates:
        placers = [_Placer(layout.piles, size, gap, roomy, row_length, window) for gap in range(1, size.width // 4 + 2)]
        # The widest gap is the best, but most sizes are ruled out at once by the narrowest.
        if placers[0].fitted(arrangement):
            return arrangement, next(filter(None, (placer.fitted(arrangement) for placer in reversed(placers))))
    return None


def _candidates(layout: Layout, sizes: list[tuple[Size, bool]]) -> Iterator[tuple[Arrangement, Size, bool]]:
    """Each arrangement to try, with a card size and whether the piles must have room to grow. The best come first."""
    for arrangements in (layout.written, layout.defaults):
        for size, roomy in sizes:
            applies = {When.ALWAYS: True, When.WITH_LARGE_CARDS: is_large(size), When.CRAMPED: not roomy}
            yield from ((arrangement, size, roomy) for arrangement in arrangements if applies[arrangement.when])


def _is_line(row: Row) -> bool:
    return row.form in (Form.LINE, Form.FOOTER)


def _has_columns(row: Row) -> bool:
    return row.form is not Form.FANS and any(item.spread is Spread.DOWN for item in row.items)


def _is_bar(row: Row) -> bool:
    """Whether it is a line with no columns and no tableau piles, such as the top row of Klondike."""
    return row.form is Form.LINE and not _has_columns(row) and not any(item.area is Area.TABLEAU for item in row.items)


def _is_deep(panel: Panel) -> bool:
    """Whether it has columns or lines of fans, which can use all the height that they get."""
    return any(row.form is Form.FANS or _has_columns(row) for row in panel)


def _width(lengths: list[tuple[int, int]], longest: int, gap: int) -> int:
    """The width of a line of piles, given the least and the most that each takes."""
    return sum(max(least, min(most, longest)) + gap for least, most in lengths) - gap


def _joined(blocks: list[Block], width: int, height: int) -> Block:
    boxes, captions = sum((block.boxes for block in blocks), ()), sum((block.captions for block in blocks), ())
    return Block(boxes, width, height, captions)


@dataclass(eq=False, repr=False)
class _Placer(Attempt):
    """One attempt at an arrangement. A method returns None if its part does not fit."""

    window: Size

    def fitted(self, arrangement: Arrangement) -> Block | None:
        """In the middle of the window."""
        block, (width, height) = self._place(arrangement), self.window
        if block is None or block.width > width or block.height > height:
            return None
        centred = block.moved((width - block.width) // 2, (height - block.height) // 2)
        return centred._replace(width=width, height=height)

    def _place(self, arrangement: Arrangement) -> Block | None:
        panels, (width, height) = arrangement.panels, self.window
        is_deep = any(map(_is_deep, panels))
        card = bar_size(self.size, self.window) if is_deep else self.size
        left, right = self._side(arrangement.left, card, -1), self._side(arrangement.right, card, height)
        margins = len(panels) - 1 + bool(left.boxes) + bool(right.boxes)
        free = width - left.width - right.width - margins * (self.gap + 1)

        # The fans share the width that the other piles leave: none is longer than `longest` unless it has to be.
        ranges = [[list(map(self._lengths, row.items)) for row in panel if _is_line(row)] for panel in panels]

        def widths(longest: int) -> list[int]:
            return [max((_width(line, longest, self.gap) for line in lines), default=0) for lines in ranges]

        if sum(widths(0)) > free:
            return None
        lengths = range(max((most for lines in ranges for line in lines for _, most in line), default=0) + 1)
        longest = bisect(lengths, free, key=lambda length: sum(widths(length))) - 1
        spare = free - sum(needed := widths(longest))

        is_airy = self.size.height > 7 and not is_deep and max(map(len, panels)) * (self.size.height + 2) <= height + 1
        blocks = [left]
        for panel, least in zip(panels, needed, strict=True):
            if (block := self._panel(panel, least + spare, longest, is_airy)) is None:
                return None
            spare -= block.width - least
            blocks.append(block)
        blocks = [block for block in (*blocks, right) if block.boxes]

        margin = self.gap + 1 + min(spare // max(margins + 2, 4), self.size.width // 2)
        x, tallest, placed = 0, max(block.height for block in blocks), []
        for block in blocks:
            # Beside columns the other panels start at the top. Otherwise all face each other's middles.
            placed.append(block.moved(x, 0 if is_deep else (tallest - block.height) // 2))
            x += block.width + margin
        return _joined(placed, x - margin, tallest)

    def _panel(self, rows: Panel, most_width: int, longest: int, is_airy: bool) -> Block | None:
        """Rows of a fixed height take theirs, and columns or a shape have the rest."""
        is_deep, tiers = _is_deep(rows), sum(map(_has_columns, rows))
        cards = [bar_size(self.size, self.window) if is_deep and _is_bar(row) else self.size for row in rows]
        # Blank lines go above a footer, under a lone bar, and between rows of large cards that can spare them.
        blanks = [
            at > 0 and (is_airy or row.form is Form.FOOTER or (is_deep and len(rows) == 2 and self.size.height > 5))
            for at, row in enumerate(rows)
        ]
        is_fixed = [_is_line(row) and not _has_columns(row) for row in rows]
        heights = [(1 + card.height) * fixed for card, fixed in zip(cards, is_fixed, strict=True)]
        free = self.window.height - sum(heights) - sum(blanks)
        if free < 0:
            return None

        lines: list[list[Block]] = []
        widths = [_width(list(map(self._lengths, row.items)), longest, self.gap) * _is_line(row) for row in rows]
        for at, (row, card) in enumerate(zip(rows, cards, strict=True)):
            if _is_line(row):
                room = free // max(sum(map(_has_columns, rows[at:])), 1) - 1
                if not all(self._has_room(item, room, len(rows), tiers) for item in row.items):
                    return None
                gap = self._gap_in(row, most_width)
                spare = max(widths) - widths[at] or min(most_width - widths[at], 2 * (card.width + gap))
                lines.append([self._line(group, card, gap, longest, spare, room, tiers) for group in row.groups])
            elif block := SHAPES[row.form](self, row, Size(most_width, free)):
                lines.append([block])
            else:
                return None
            free -= 0 if is_fixed[at] else max(block.height for block in lines[-1])

        natural = [sum(block.width + self.gap for block in line) - self.gap for line in lines]
        wished = (least + self._group_gaps(row) for row, least in zip(rows, natural, strict=True))
        width, y, placed = max(*natural, min(max(wished), most_width)), 0, []
        for at, (line, blank) in enumerate(zip(lines, blanks, strict=True)):
            slack, x, y = width - natural[at], 0, y + blank
            for turn, block in enumerate(line):
                shift = slack * turn // (len(line) - 1) if len(line) > 1 else slack // 2
                placed.append(block.moved(x + shift, y, cursor_row=at))
                x += block.width + self.gap
            y += max(block.height for block in line)
        return _joined(placed, width, y)

    def _line(self, items: Items, card: Size, gap: int, longest: int, spare: int, room: int, tiers: int) -> Block:
        """A card that is smaller than the others lies in the middle of the width that one of those takes.

        A long waste takes up `spare`, which makes its row as wide as the widest, or widens the widest by two places.
        """
        boxes, x, inset = [], 0, (self.size.width - card.width) // 2
        for item in items:
            least, most = self._lengths(item)
            length = max(least, min(most, longest)) + spare * (item.is_long_waste and item.spread is not Spread.DOWN)
            if item.place and item.spread is Spread.DOWN:
                covered = item.most if tiers == 1 else min(item.most, _COVERED_IN_TIERS)
                height = min(room, card.height + covered * column_step(card))
                boxes.append(PileBox(item.place, x, 1, card, item.spread, height))
            elif item.place:
                corner = x + inset + (length - self.size.width) * (item.spread is Spread.LEFT)
                fan = 0 if item.spread is Spread.SQUARED else length - 2 * inset
                boxes.append(PileBox(item.place, corner, 1, card, item.spread, fan))
            x += length + gap
        return Block(tuple(boxes), x - gap, max(enclose(boxes).height, 1 + card.height))

    def _lengths(self, item: Item) -> tuple[int, int]:
        """The least and the most width that a pile takes."""
        width = self.size.width
        if item.spread in (Spread.SQUARED, Spread.DOWN) or item.is_long_waste:
            return width, width
        if item.place == WASTE:
            return (2 * width + self.gap,) * 2
        readable = _READABLE_STEP * min(item.most, _MOST_READABLE)
        if item.area is Area.TABLEAU:
            # A pile that is built on seldom gains more than six cards, and those may lie closer.
            readable = min(readable, 2 * (item.dealt + 6))
        least = max(min(SHORTEST_FAN, width + 2 * item.most), (width + readable) * self.roomy)
        return least, max(least, width + fan_step(self.size) * item.most)

    def _gap_in(self, row: Row, most_width: int) -> int:
        """A footer has two more cells between its piles, if they fit."""
        wide = self.gap + 2
        fits = row.form is Form.FOOTER and sum(self._lengths(item)[1] + wide for item in row.items) - wide <= most_width
        return wide if fits else self.gap

    def _group_gaps(self, row: Row) -> int:
        """The extra width that a row would like between its groups. A fanned waste leaves enough of its own."""
        has_fan = any(item.place == WASTE and item.spread is not Spread.SQUARED for item in row.items)
        return 0 if has_fan or not _is_line(row) else _GROUP_GAP * (len(row.groups) - 1)

    def _has_room(self, item: Item, room: int, rows: int, tiers: int) -> bool:
        """Whether a column can do with this height, in a panel of so many rows, `tiers` of which are columns."""
        if item.spread is not Spread.DOWN:
            return True
        height, usual = self.size.height, 0
        if self.roomy and item.area is Area.TABLEAU:
            usual = item.usual + 3 * (height > 5)
            # Among many rows, the cards are not made small for the sake of piles that may never grow long.
            if tiers > 1:
                usual = _COVERED_IN_TIERS // tiers
            elif rows > 2 and not item.dealt:
                usual = FEWEST_SLOTS + 3 * (height > 5)
        return room >= min(max(SHORTEST_COLUMN, height + usual), height + item.most)

    def _side(self, items: Items, card: Size, cursor_row: int) -> Block:
        """Piles from top to bottom, going on in a new column when the height is used up."""
        piles, height, boxes, x, y = self.piles, self.window.height, list[PileBox](), 0, 1
        # Foundations that share a label may touch. Finished suits need only show their top edges.
        is_spaced = len(piles.foundations) * (card.height + 1) <= height
        foundation_step = column_step(card) if piles.collects else card.height + is_spaced
        for place, spread, _, usual, most in items:
            covered = usual if place == WASTE else most
            assert place is not None
            shares_label = place.area is Area.FOUNDATION and bool(boxes and place.slot) and not piles.at[place].course
            if shares_label:
                y = boxes[-1].y + foundation_step
            length = card.height + covered * (spread is not Spread.SQUARED)
            starts_deck = shares_label and not piles.collects and (place.slot or 0) % 4 == 0
            if boxes and (y + length > height or starts_deck):
                x, y = x + card.width + 1, 1
            box = PileBox(place, x, y, card, label_row=None if shares_label and y > 1 else -1, order=(cursor_row, 0))
            boxes.append(box._replace(spread=Spread.DOWN, room=length) if length > card.height else box)
            y += length + 1
        return enclose(boxes)
