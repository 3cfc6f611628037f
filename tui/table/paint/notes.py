"""What is written on a pile, beside its key, and under a row whose cards are compared."""

from collections.abc import Collection, Iterator

from core.cards import RANK_LABELS, make_card, rank_of
from core.game.interaction import interaction_for
from core.rules import DISCARD, DRAW, STOCK, UNSEEN, Area, Place, referee_for
from core.rules.model.words import Shows
from tui.table.layout import CardSpot, Scene
from tui.table.paint import sprites
from tui.table.paint.canvas import Stamp, centred
from tui.table.paint.look import Look


class PileNotes:
    def __init__(self, look: Look, scene: Scene, absent: Collection[CardSpot]) -> None:
        self.look, self.scene, self.absent = look, scene, absent
        self.position, self.piles, self.referee = scene.position, scene.layout.piles, referee_for(scene.rules)

    def on(self, place: Place) -> tuple[str, ...]:
        """What is written on the stock, or in an empty pile to say what it takes."""
        position = self.position
        if place == STOCK:
            return self._on_stock()
        if (awaited := interaction_for(self.referee).awaited(position, place)) is not None:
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
        if self.scene.layout.is_dial:
            return RANK_LABELS[(place.slot or 0) + 1]
        if place.area is Area.FOUNDATION and self.piles.at[place].course:
            return self._course_remark(place)
        # A stock that shows its top card has no back to carry its count.
        is_open_stock = place == STOCK and self.piles.stock.shows is Shows.TOP
        is_deep_reserve = (
            place.area is Area.RESERVE and max(self.piles.at[place].dealt, len(self.position.pile(place))) > 1
        )
        count = self._count(place) if place == DISCARD or is_open_stock or is_deep_reserve else 0
        return f"({count})" if count else ""

    def _count(self, place: Place) -> int:
        """Cards in the air do not count."""
        return len(self.position.pile(place)) - sum(spot.place == place for spot in self.absent)

    def _on_stock(self) -> tuple[str, ...]:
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


def bracket(look: Look, scene: Scene, compared: tuple[Place, ...], answers: bool) -> Iterator[Stamp]:
    """Joins the two compared cards. It says "match?", or with `answers` what kind of match they are."""
    if len(compared) != 2 or (UNSEEN,) in scene.position.tableau:
        return
    first, last = (scene.boxes[place] for place in compared)
    ranks = {rank_of(scene.position.pile(place)[0]) for place in compared}
    text = " match? " if not answers else " same rank! " if len(ranks) == 1 else " same suit! "
    left, right = (box.x + box.zone.width // 2 for box in (first, last))
    inner = right - left - 1
    line = look.spell("╰" + (text if len(text) <= inner else "").center(inner, "─") + "╯")
    style = look.style(look.palette.key, look.palette.felt, bold=answers)
    yield Stamp(left, first.y + first.size.height, sprites.words((line, style)))


def comparison_notice(look: Look, scene: Scene) -> Iterator[Stamp]:
    """Says which cards will be compared, under a row that is still too short for that."""
    if scene.awaited and scene.position.stock:
        last = scene.awaited[-1]
        first = scene.boxes.get(Place(Area.TABLEAU, 0), scene.awaited[0])
        style = look.style(look.palette.caption, look.palette.felt)
        words = sprites.words(("The cards at the two ends will be compared", style))
        yield centred((first.x + last.x + last.size.width) // 2, last.y + last.size.height, words)
