"""Paint a scene: empty piles, cards, labels, and whatever is in the air."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from core.cards import RANK_LABELS, rank_of
from core.game.interaction import interaction_for
from core.rules import DISCARD, DRAW, STOCK, UNSEEN, WASTE, Area, Place, referee_for
from core.rules.choices import Family
from core.rules.piles import Shows
from tui.table.layout import Part, Scene, Seat, Size, Spot
from tui.table.paint import sprites
from tui.table.paint.canvas import Stamp
from tui.table.paint.look import Highlight, Look, Sprite
from tui.table.paint.shading import shade_of
from tui.table.paint.sprites import Picture


class Highlighted(NamedTuple):
    """A highlight on the top `cards` cards of a pile, but for the top `spared`."""

    highlight: Highlight
    cards: int = 1
    spared: int = 0


class Flying(NamedTuple):
    """A card that is dragged or on its way, with its corner at `x`, `y`."""

    spot: Spot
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
    absent: Collection[Spot] = ()
    flying: Sequence[Flying] = ()


def notice(look: Look, window: Size, lines: Sequence[str]) -> Iterator[Stamp]:
    style = look.style(look.palette.key, look.palette.felt, bold=True)
    for y, line in enumerate(lines, max(window.height - len(lines), 0) // 2):
        yield _centred(window.width // 2, y, sprites.words((line, style)))


_PLAIN = Highlighted(Highlight.NONE)


def _centred(x: int, y: int, sprite: Sprite) -> Stamp:
    return Stamp(max(x - len(sprite[0]) // 2, 0), y, sprite)


class Painter:
    def __init__(self, look: Look, frame: Frame) -> None:
        self.look, self.frame, self.scene = look, frame, frame.scene
        self.rules, self.position = frame.scene.rules, frame.scene.position
        self.referee = referee_for(self.rules)
        self.piles = self.referee.piles
        self.interaction = interaction_for(self.referee)
        self.watched = self.interaction.watched(self.position)
        self.highlights = {**dict.fromkeys(self.watched, Highlighted(Highlight.COMPARED)), **frame.highlights}
        self.caption_style = look.style(look.palette.caption, look.palette.felt)

    def stamps(self) -> Iterator[Stamp]:
        absent = self.frame.absent
        present = [spot for spot in self.scene.spots if not (absent and spot in absent)]
        occupied = {spot.place for spot in present}
        vacant = [seat for place, seat in self.scene.seats.items() if place not in occupied and self._has_outline(seat)]
        for seat in (*vacant, *self.scene.awaited):
            yield Stamp(seat.x, seat.y, sprites.vacancy(self.look, self._picture(seat), self._notes(seat.place)))
        for x, y, text in self.scene.captions:
            yield _centred(x, y, sprites.words((text, self.caption_style)))
        for _, pile in groupby(present, key=lambda spot: spot.place):
            *covered, last = pile
            yield from (self._card(spot) for spot in covered if spot.part is not Part.NOTHING)
            yield self._card(self._uncovered(last))
        yield from self._labels()
        yield from self._bracket()
        for spot, x, y, highlight in self.frame.flying:
            picture = Picture(*spot.size, highlight=highlight)
            sprite = sprites.face(self.look, picture, spot.card) if spot.face_up else sprites.back(self.look, picture)
            yield Stamp(x, y, sprite)

    def _has_outline(self, seat: Seat) -> bool:
        return seat.place.area is not Area.TABLEAU or (
            self.rules.family in (Family.BUILD, Family.MATCH, Family.GAPS) and not self.piles.overlaps
        )

    def _uncovered(self, spot: Spot) -> Spot:
        """The highest card left on a pile shows whole while those above it are in the air."""
        if spot.depth == 1 or self.rules.family is Family.CLOCK:
            return spot
        zone, whole = self.scene.seats[spot.place].zone, spot.whole
        x = max(min(whole.x, zone.x + zone.width - whole.width), zone.x)
        rect = whole._replace(x=x, height=min(whole.height, zone.y + zone.height - whole.y))
        return spot._replace(rect=rect, part=Part.WHOLE, folded=1, run_end=None)

    def _picture(self, seat: Seat) -> Picture:
        highlight = self.highlights.get(seat.place, _PLAIN).highlight
        return Picture(*seat.size, highlight=highlight, cursor=seat.place == self.frame.cursor)

    def _card(self, spot: Spot) -> Stamp:
        highlight, count, spared = self.highlights.get(spot.place, _PLAIN)
        if spot.depth - spot.folded >= count or spot.depth <= spared:
            highlight = Highlight.NONE
        cursor = spot.place == self.frame.cursor and spot.depth == 1
        is_in_place = self.interaction.is_in_place(self.position, spot.place)
        shade = shade_of(self.referee, self.position, spot)
        picture = Picture(spot.rect.width, spot.rect.height, spot.part, highlight, cursor, shade, is_in_place)
        if spot.face_up:
            sprite = sprites.face(self.look, picture, spot.card, spot.folded, spot.run_end)
        else:
            notes = self._notes(STOCK) if spot.place == STOCK else (str(spot.folded),) * (spot.folded > 1)
            sprite = sprites.back(self.look, picture, notes)
        return Stamp(spot.rect.x, spot.rect.y, sprite)

    def _notes(self, place: Place) -> tuple[str, ...]:
        """What is written on the stock, or in an empty pile to say what it takes."""
        position, passes = self.position, self.piles.draw.passes
        if place == STOCK:
            state = str(len(position.stock) or ("×" if self.referee.refusal(position, DRAW) else "↻"))
            if passes in (1, None):
                return (state,)
            deal = f"{position.pass_number}/{passes}"
            # With no stock to count, one line says it all, and fits the smallest card.
            return (state, deal) if self.piles.stock.dealt else (deal if state == "↻" else state,)
        if (awaited := self.interaction.awaited(position, place)) is not None:
            return ("2" if awaited[1:] else self.look.name(awaited[0]) if awaited else "×",)
        if not self.piles.at[place].collects and (rank := self.piles.starting_rank(place, position.base)):
            # The base is not known until the card that sets it has been named.
            return ("?" if (UNSEEN,) in position.foundations else RANK_LABELS[rank],)
        return ("out",) if place == DISCARD else ()

    def _labels(self) -> Iterator[Stamp]:
        look, colours = self.look, self.look.palette
        for place, seat in self.scene.seats.items():
            if seat.label_row is None:
                continue
            key, highlight = self.frame.labels.get(place, ""), self.highlights.get(place, _PLAIN).highlight
            remark = self._remark(seat)
            if self.rules.family is Family.CLOCK and highlight is not Highlight.NONE:
                key, remark = remark, ""
            lit = highlight is not Highlight.NONE and bool(key)
            if lit:
                key = f"[{key}]" if highlight is Highlight.TARGET else f" {key} "
            style = look.style(colours.key, colours.felt, bold=True, reverse=lit)
            if len(key) + len(remark) >= seat.size.width:
                remark = ""
            label = sprites.words((key, style), (" " * bool(key and remark) + remark, self.caption_style))
            centre = seat.x + (seat.room if self.rules.family is Family.CLOCK else seat.size.width) // 2
            yield _centred(centre, seat.y + seat.label_row, label)

    def _remark(self, seat: Seat) -> str:
        """The quiet half of a label: an hour, or a count that the pile does not show."""
        place, count = seat.place, len(self.position.pile(seat.place))
        if self.rules.family is Family.CLOCK:
            return RANK_LABELS[(place.slot or 0) + 1]
        # A stock that shows its top card has no back to carry its count and pass.
        if self.piles.stock.shows is Shows.TOP and self.position.stock:
            if place == STOCK:
                return f"({count})"
            if place == WASTE:
                return "".join(self._notes(STOCK)[1:])
        if place.area is Area.FOUNDATION and self.rules.foundations:
            return self._course_remark(place)
        is_deep_reserve = place.area is Area.RESERVE and max(self.piles.at[place].dealt, count) > 1
        return f"({count})" if count and (place == DISCARD or is_deep_reserve) else ""

    def _course_remark(self, place: Place) -> str:
        """The rank that a foundation takes next, where that is hard to work out, or else the one on which it ends."""
        course, pile = self.rules.courses[place.slot or 0], self.position.pile(place)
        lap = course.lap(self.rules.ranks)
        if len(lap) == 1 or len(pile) == len(lap) * course.laps:
            return ""
        if self.piles.homes_differ:
            return f"{RANK_LABELS[lap[len(pile) % len(lap)]]}?"
        return self.look.spell(f"…{RANK_LABELS[course.last]}")

    def _bracket(self) -> Iterator[Stamp]:
        """Join the two compared cards of a row. It asks the question, and answers it only when the match is shown."""
        if len(self.watched) != 2 or self.frame.flying or (UNSEEN,) in self.position.tableau:
            return
        first, last = (self.scene.seats[place] for place in self.watched)
        ranks = {rank_of(self.position.pile(place)[0]) for place in self.watched}
        shown = any(
            highlight is Highlight.HINT
            for place, (highlight, *_) in self.highlights.items()
            if place.area is Area.TABLEAU
        )
        text = " match? " if not shown else " same rank! " if len(ranks) == 1 else " same suit! "
        inner = last.x - first.x - 1
        line = self.look.spell("╰" + (text if len(text) <= inner else "").center(inner, "─") + "╯")
        style = self.look.style(self.look.palette.key, self.look.palette.felt, bold=shown)
        yield Stamp(first.x + first.size.width // 2, first.y + first.size.height, sprites.words((line, style)))
