"""Paint a scene: empty piles, cards, labels, and whatever is in the air."""

from bisect import bisect
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate, groupby, zip_longest
from typing import NamedTuple

from core.game.interaction import interaction_for
from core.rules import STOCK, Area, Move, Place, Position, Referee, Rules, referee_for
from tui.table.layout import CardSpot, Part, PileBox, Scene, Size
from tui.table.paint import sprites
from tui.table.paint.canvas import Stamp, centred
from tui.table.paint.look import Highlight, Look, Shade
from tui.table.paint.notes import PileNotes, bracket, comparison_notice
from tui.table.paint.sheet import Picture


class Highlighted(NamedTuple):
    """A highlight on the top `cards` cards of a pile, but for the top `spared`."""

    highlight: Highlight
    cards: int = 1
    spared: int = 0


class Flying(NamedTuple):
    """A card that is dragged or on its moves, with its corner at `x`, `y`."""

    spot: CardSpot
    x: int
    y: int
    highlight: Highlight = Highlight.NONE


@dataclass(frozen=True)
class Frame:
    """All that one picture of the table shows."""

    scene: Scene
    labels: Mapping[Place, str] = field(default_factory=dict)
    highlights: Mapping[Place, Highlighted] = field(default_factory=dict)
    cursor: Place | None = None
    # The cards of the scene that are not in their places.
    absent: Collection[CardSpot] = ()
    flying: Sequence[Flying] = ()
    # Without this, the player has to spot a row's matches unaided, until one is pointed out.
    marks_comparison: bool = True
    # Pictures that bouncing cards have left behind. They lie dim under the piles, so that those can be seen to empty.
    trails: Sequence[Flying] = ()


def notice(look: Look, window: Size, lines: Sequence[str]) -> Iterator[Stamp]:
    style = look.style(look.palette.key, look.palette.felt, bold=True)
    for y, line in enumerate(lines, max(window.height - len(lines), 0) // 2):
        yield centred(window.width // 2, y, sprites.words((line, style)))


_PLAIN = Highlighted(Highlight.NONE)


class Painter:
    def __init__(self, look: Look, frame: Frame) -> None:
        self.look, self.frame, self.scene = look, frame, frame.scene
        self.layout, self.piles, self.position = self.scene.layout, self.scene.layout.piles, self.scene.position
        self.referee = referee_for(self.scene.rules)
        self.interaction = interaction_for(self.referee)
        self.notes = PileNotes(look, frame.scene, frame.absent)
        self.points_at_match = any(
            highlight is Highlight.HINT and place.area is Area.TABLEAU
            for place, (highlight, *_) in frame.highlights.items()
        )
        self.watched = self._watched()
        self.highlights = {**dict.fromkeys(self.watched, Highlighted(Highlight.COMPARED)), **frame.highlights}
        self.caption_style = look.style(look.palette.caption, look.palette.felt)

    def stamps(self) -> Iterator[Stamp]:
        absent = self.frame.absent
        present = [spot for spot in self.scene.spots if not (absent and spot in absent)]
        occupied = {spot.place for spot in present}
        vacant = [box for place, box in self.scene.boxes.items() if place not in occupied and self._has_outline(box)]
        for box in (*vacant, *self.scene.awaited):
            yield Stamp(box.x, box.y, sprites.empty_pile(self.look, self._picture(box), self.notes.on(box.place)))
        for x, y, text in self.scene.captions:
            yield centred(x, y, sprites.words((text, self.caption_style)))
        yield from self._flying(self.frame.trails, Shade.DEEP)
        for _, pile in groupby(present, key=lambda spot: spot.place):
            *covered, last = pile
            yield from (self._card(spot) for spot in covered if spot.part is not Part.NOTHING)
            yield self._card(self._uncovered(last))
        yield from self._labels()
        if not self.frame.flying:
            yield from bracket(self.look, self.scene, self.watched, self.points_at_match)
        if self.frame.marks_comparison:
            yield from comparison_notice(self.look, self.scene)
        yield from self._flying(self.frame.flying)

    def _flying(self, flying: Sequence[Flying], shade: Shade = Shade.BRIGHT) -> Iterator[Stamp]:
        for (spot, x, y, highlight), over in zip_longest(flying, flying[1:]):
            picture = Picture(spot.size.width, spot.size.height, highlight=highlight, shade=shade)
            # The cards of a dragged run lie one row apart, which is too little for a large index.
            if over and highlight is Highlight.HELD and (over.x, over.y) == (x, y + 1):
                picture = picture._replace(height=1, part=Part.TOP)
            sprite = sprites.face(self.look, picture, spot.card) if spot.face_up else sprites.back(self.look, picture)
            yield Stamp(x, y, sprite)

    def _watched(self) -> tuple[Place, ...]:
        """The cards to mark as compared, or as next to turn. A game that is over has none."""
        watched = self.interaction.watched(self.position)
        is_unaided = self.layout.closes_up and not (self.frame.marks_comparison or self.points_at_match)
        return watched if watched and not is_unaided and self.referee.legal_moves(self.position) else ()

    def _has_outline(self, box: PileBox) -> bool:
        leaves_no_gap = self.layout.closes_up or self.layout.is_dial or self.piles.overlaps
        return box.place.area is not Area.TABLEAU or not leaves_no_gap

    def _uncovered(self, spot: CardSpot) -> CardSpot:
        """The highest card left on a pile shows whole while those above it are in the air."""
        if spot.depth == 1 or self.layout.is_dial:
            return spot
        zone, whole = self.scene.boxes[spot.place].zone, spot.whole
        x = max(min(whole.x, zone.x + zone.width - whole.width), zone.x)
        rect = whole._replace(x=x, height=min(whole.height, zone.y + zone.height - whole.y))
        return spot._replace(rect=rect, part=Part.WHOLE, folded=1, run_end=None)

    def _picture(self, box: PileBox) -> Picture:
        highlight = self.highlights.get(box.place, _PLAIN).highlight
        return Picture(*box.size, highlight=highlight, cursor=box.place == self.frame.cursor)

    def _card(self, spot: CardSpot) -> Stamp:
        highlight, count, spared = self.highlights.get(spot.place, _PLAIN)
        if spot.depth - spot.folded >= count or spot.depth <= spared:
            highlight = Highlight.NONE
        cursor = spot.place == self.frame.cursor and spot.depth == 1
        is_in_place = self.interaction.is_in_place(self.position, spot.place)
        shade = self._shade(spot)
        picture = Picture(spot.rect.width, spot.rect.height, spot.part, highlight, cursor, shade, is_in_place)
        if spot.face_up:
            sprite = sprites.face(self.look, picture, spot.card, spot.folded, spot.run_end)
        else:
            notes = self.notes.on(STOCK) if spot.place == STOCK else (str(spot.folded),) * (spot.folded > 1)
            sprite = sprites.back(self.look, picture, notes)
        return Stamp(spot.rect.x, spot.rect.y, sprite)

    def _shade(self, spot: CardSpot) -> Shade:
        """Cards in play are bright, and those under them dim. Where cards would run together, two shades take turns."""
        piles, slot, in_tableau = self.piles, spot.place.slot or 0, spot.place.area is Area.TABLEAU
        if in_tableau and piles.overlaps:
            if not any(self.position.tableau[cover] for cover in piles.tableau[slot].covered_by):
                return Shade.BRIGHT
            return _in_turn(len(piles.row_sizes) - bisect(list(accumulate(piles.row_sizes)), slot))
        if spot.part is Part.WHOLE or not spot.face_up:
            return Shade.BRIGHT
        if in_tableau and (run := _runs(self.scene.rules, self.position)[slot]):
            return Shade.BRIGHT if spot.depth <= run else Shade.BURIED
        if spot.rect.width <= 2:
            return _in_turn(slot if self.layout.closes_up else spot.depth + 1)
        return Shade.LIGHT

    def _labels(self) -> Iterator[Stamp]:
        look, colours = self.look, self.look.palette
        for place, box in self.scene.boxes.items():
            if box.label_row is None:
                continue
            key, highlight = self.frame.labels.get(place, ""), self.highlights.get(place, _PLAIN).highlight
            remark = self.notes.remark(place)
            if self.layout.is_dial and highlight is not Highlight.NONE:
                key, remark = remark, ""
            lit = highlight is not Highlight.NONE and bool(key)
            if lit:
                key = f"[{key}]" if highlight is Highlight.TARGET else f" {key} "
            style = look.style(colours.key, colours.felt, bold=True, reverse=lit)
            if len(key) + len(remark) >= box.size.width:
                remark = ""
            label = sprites.words((key, style), (" " * bool(key and remark) + remark, self.caption_style))
            centre = box.x + (box.room if self.layout.is_dial else box.size.width) // 2
            yield centred(centre, box.y + box.label_row, label)


def _in_turn(number: int) -> Shade:
    return Shade.DEEP if number % 2 else Shade.LIGHT


@lru_cache(maxsize=4)
def _runs(rules: Rules, position: Position) -> list[int | None]:
    interaction = interaction_for(referee_for(rules))
    return [interaction.top_run(position, place) for place in position.places(Area.TABLEAU)]


def highlights_for(referee: Referee, position: Position, moves: Sequence[Move]) -> dict[Place, Highlighted]:
    """The highlights that point out a move."""
    if not moves:
        return {}
    sources, target = interaction_for(referee).sources_and_target(position, moves)
    highlights = {place: Highlighted(Highlight.HINT, count) for place, count in sources.items()}
    return highlights if target is None else {target: Highlighted(Highlight.TARGET), **highlights}
