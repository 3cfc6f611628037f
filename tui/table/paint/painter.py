"""Paint a scene: empty piles, cards, the labels and notes of the piles, and whatever is in the air."""

from bisect import bisect
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, groupby
from types import MappingProxyType
from typing import NamedTuple

from textual.geometry import Region

from core.cards import RANK_LABELS, Card, make_card, rank_of
from core.game.interaction import interaction_for
from core.rules import DISCARD, DRAW, STOCK, UNSEEN, WASTE, Area, Move, Place, Position, Referee, Rules, referee_for
from core.rules.model.layout import Spread
from core.rules.model.words import Shows
from tui.table.layout import CardSpot, Part, Scene, Size
from tui.table.paint import sprites
from tui.table.paint.canvas import Stamp, centred
from tui.table.paint.look import Highlight, Look, Shade
from tui.table.paint.sheet import Picture


class Highlighted(NamedTuple):
    """A highlight on the top `cards` cards of a pile, but for the top `spared`."""

    highlight: Highlight
    cards: int = 1
    spared: int = 0


class Flying(NamedTuple):
    """A card that is dragged or in flight, with its corner at `x`, `y`."""

    spot: CardSpot
    x: int
    y: int
    highlight: Highlight = Highlight.NONE


class Frame(NamedTuple):
    """All that one picture of the table shows."""

    scene: Scene
    labels: Mapping[Place, str] = MappingProxyType({})
    highlights: Mapping[Place, Highlighted] = MappingProxyType({})
    cursor: Place | None = None
    # The cards of the scene that are not in their places.
    absent: Collection[CardSpot] = ()
    flying: Sequence[Flying] = ()
    # Without this, the player has to spot a row's matches unaided, until one is pointed out.
    marks_comparison: bool = True
    # Pictures that bouncing cards have left behind. They lie dim under the piles, so that those can be seen to empty.
    trails: Sequence[Flying] = ()
    # The cards that the player is looking for. They are marked wherever they show.
    found: Collection[Card] = ()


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
        hinted = (place for place, marked in frame.highlights.items() if marked.highlight is Highlight.HINT)
        self.points_at_match = any(place.area is Area.TABLEAU for place in hinted)
        self.watched = self._watched()
        self.highlights = {**dict.fromkeys(self.watched, Highlighted(Highlight.COMPARED)), **frame.highlights}

    def stamps(self) -> Iterator[Stamp]:
        absent = self.frame.absent
        present = [spot for spot in self.scene.spots if not (absent and spot in absent)]
        occupied = {spot.place for spot in present}
        vacant = [box for place, box in self.scene.boxes.items() if place not in occupied]
        if self.layout.closes_up or self.layout.is_dial or self.piles.overlaps:
            # In these games an empty place of the tableau has no outline.
            vacant = [box for box in vacant if box.place.area is not Area.TABLEAU]
        for box in (*vacant, *self.scene.awaited):
            highlight = self.highlights.get(box.place, _PLAIN).highlight
            picture = Picture(*box.size, highlight=highlight, cursor=box.place == self.frame.cursor)
            yield Stamp(box.x, box.y, sprites.empty_pile(self.look, picture, self.notes_on(box.place)))
        for x, y, text in self.scene.captions:
            yield centred(x, y, sprites.words((text, self.look.caption_style)))
        yield from self._flying(self.frame.trails, Shade.DEEP)
        for _, pile in groupby(present, key=lambda spot: spot.place):
            *covered, last = pile
            yield from (self._card(spot) for spot in covered if spot.part is not Part.NOTHING)
            yield self._card(self._uncovered(last))
        yield from self._labels()
        if len(self.watched) == 2 and not self.frame.flying and (UNSEEN,) not in self.position.tableau:
            yield self._bracket()
        if self.frame.marks_comparison and self.scene.awaited and self.position.stock:
            yield self._comparison_notice()
        yield from self._flying(self.frame.flying)

    def _flying(self, flying: Sequence[Flying], shade: Shade = Shade.BRIGHT) -> Iterator[Stamp]:
        for spot, x, y, highlight in flying:
            picture = Picture(spot.size.width, spot.size.height, highlight=highlight, shade=shade)
            sprite = sprites.face(self.look, picture, spot.card) if spot.face_up else sprites.back(self.look, picture)
            yield Stamp(x, y, sprite)

    def _watched(self) -> tuple[Place, ...]:
        """The cards to mark as compared, or as next to turn. A game that is over has none."""
        watched = self.interaction.watched(self.position)
        is_unaided = self.layout.closes_up and not (self.frame.marks_comparison or self.points_at_match)
        return watched if watched and not is_unaided and self.referee.legal_moves(self.position) else ()

    def _uncovered(self, spot: CardSpot) -> CardSpot:
        """The highest card left on a pile shows whole while those above it are in the air."""
        if spot.depth == 1 or self.layout.is_dial:
            return spot
        zone, whole = self.scene.boxes[spot.place].zone, spot.whole
        x = max(min(whole.x, zone.right - whole.width), zone.x)
        rect = Region(x, whole.y, whole.width, min(whole.height, zone.bottom - whole.y))
        return spot._replace(rect=rect, part=Part.WHOLE, folded=1, run_end=None)

    def _card(self, spot: CardSpot) -> Stamp:
        highlight, count, spared = self.highlights.get(spot.place, _PLAIN)
        if spot.depth - spot.folded >= count or spot.depth <= spared:
            highlight = Highlight.NONE
        if highlight is Highlight.NONE and self.frame.found and spot.face_up and self._shows_found_card(spot):
            highlight = Highlight.FOUND
        cursor = spot.place == self.frame.cursor and spot.depth == 1
        is_in_place = self.interaction.is_in_place(self.position, spot.place)
        shade = self._shade(spot)
        picture = Picture(spot.rect.width, spot.rect.height, spot.part, highlight, cursor, shade, is_in_place)
        if spot.face_up:
            sprite = sprites.face(self.look, picture, spot.card, spot.folded, spot.run_end)
        else:
            notes = self._notes_on_stock() if spot.place == STOCK else (str(spot.folded),) * (spot.folded > 1)
            sprite = sprites.back(self.look, picture, notes)
        return Stamp(spot.rect.x, spot.rect.y, sprite)

    def _shows_found_card(self, spot: CardSpot) -> bool:
        """A fold is marked for any card in it."""
        return any(card in self.frame.found for card in self.position.pile(spot.place)[-spot.depth :][: spot.folded])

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
            remark = self.remark(place)
            if self.layout.is_dial and highlight is not Highlight.NONE:
                key, remark = remark, ""
            lit = highlight is not Highlight.NONE and bool(key)
            if lit:
                key = f"[{key}]" if highlight is Highlight.TARGET else f" {key} "
            style = look.style(colours.key, colours.felt, bold=True, reverse=lit)
            if len(key) + len(remark) >= box.size.width:
                remark = ""
            label = sprites.words((key, style), (" " * bool(key and remark) + remark, self.look.caption_style))
            centre = box.x + (box.room if self.layout.is_dial else box.size.width) // 2
            if place == WASTE and self.piles.waste_is_open and box.spread is Spread.RIGHT:
                # In a long fan the key follows the card that it plays.
                centre = max(
                    [centre, *(spot.rect.x + box.size.width // 2 for spot in self.scene.spots if spot.place == WASTE)]
                )
            yield centred(centre, box.y + box.label_row, label)

    def notes_on(self, place: Place) -> tuple[str, ...]:
        """What is written on the stock, or in an empty pile to say what it takes."""
        position = self.position
        if place == STOCK:
            return self._notes_on_stock()
        if (awaited := self.interaction.awaited(position, place)) is not None:
            return ("2" if awaited[1:] else self.look.name(awaited[0]) if awaited else "×",)
        rule = self.piles.at[place]
        if not rule.collects and (rank := self.piles.starting_rank(place, position.base)):
            # The base is not known until the player has chosen it, or has named the card that sets it.
            if self.piles.awaits_base(position):
                return ()
            if (UNSEEN,) in position.foundations:
                return ("?",)
            return (RANK_LABELS[rank] if rule.suit is None else self.look.name(make_card(rank, rule.suit)),)
        return ("out",) if place == DISCARD else ()

    def remark(self, place: Place) -> str:
        """What follows the key in a label: an hour, a rank, or a count that the pile does not show."""
        if self.layout.is_dial:
            return RANK_LABELS[(place.slot or 0) + 1]
        rule = self.piles.at[place]
        if place.area is Area.FOUNDATION and rule.course:
            return self._course_remark(place)
        # A stock that shows its top card has no back to carry its count.
        is_open_stock = place == STOCK and self.piles.stock.shows is Shows.TOP
        is_deep_reserve = place.area is Area.RESERVE and max(rule.dealt, len(self.position.pile(place))) > 1
        is_open_waste = place == WASTE and self.piles.waste_is_open
        count = self._count(place) if place == DISCARD or is_open_stock or is_deep_reserve or is_open_waste else 0
        return f"({count})" if count else ""

    def _count(self, place: Place) -> int:
        """Cards in the air do not count."""
        return len(self.position.pile(place)) - sum(spot.place == place for spot in self.frame.absent)

    def _notes_on_stock(self) -> tuple[str, ...]:
        state = str(self._count(STOCK) or ("×" if self.referee.refusal(self.position, DRAW) else "↻"))
        if not self.scene.pass_on_stock:
            return (state,)
        width, height = self.scene.boxes[STOCK].size
        word, count = self.scene.pass_on_stock
        lines = (state, word, count if len(count) <= width - 2 else count.replace(" of ", "/"))
        # On the smallest cards the pass takes the place of a sign, but not of a number.
        return lines if height > 4 or self.position.stock else lines[1:] if state == "↻" else lines[:1]

    def _course_remark(self, place: Place) -> str:
        """The rank that a foundation takes next, where that is hard to work out, or else the one on which it ends."""
        course, pile = self.piles.at[place].sequence, self.position.pile(place)
        lap = course.lap(self.piles.ranks)
        if len(lap) == 1 or len(pile) == len(lap) * course.laps:
            return ""
        if self.piles.needs_choice_of_foundation:
            return f"{RANK_LABELS[lap[len(pile) % len(lap)]]}?"
        return self.look.spell(f"…{RANK_LABELS[course.last]}")

    def _bracket(self) -> Stamp:
        """Joins the two compared cards. It says "match?", or what kind of match they are if that is pointed out."""
        first, last = (self.scene.boxes[place] for place in self.watched)
        ranks = {rank_of(self.position.pile(place)[0]) for place in self.watched}
        text = " match? " if not self.points_at_match else " same rank! " if len(ranks) == 1 else " same suit! "
        left, right = (box.x + box.zone.width // 2 for box in (first, last))
        inner = right - left - 1
        line = self.look.spell("╰" + (text if len(text) <= inner else "").center(inner, "─") + "╯")
        style = self.look.style(self.look.palette.key, self.look.palette.felt, bold=self.points_at_match)
        return Stamp(left, first.y + first.size.height, sprites.words((line, style)))

    def _comparison_notice(self) -> Stamp:
        """Says which cards will be compared, under a row that is still too short for that."""
        last = self.scene.awaited[-1]
        first = self.scene.boxes.get(Place(Area.TABLEAU, 0), self.scene.awaited[0])
        words = sprites.words(("The cards at the two ends will be compared", self.look.caption_style))
        return centred((first.x + last.x + last.size.width) // 2, last.y + last.size.height, words)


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
