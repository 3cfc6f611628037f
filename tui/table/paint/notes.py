"""What is written on a pile and beside its key."""

from collections.abc import Collection

from core.cards import RANK_LABELS
from core.game.interaction import interaction_for
from core.rules import DISCARD, DRAW, STOCK, UNSEEN, Area, Place, referee_for
from core.rules.model.words import Family, Shows
from tui.table.layout import Scene, Spot
from tui.table.paint.look import Look


class PileNotes:
    def __init__(self, look: Look, scene: Scene, absent: Collection[Spot]) -> None:
        self.look, self.scene, self.absent = look, scene, absent
        self.rules, self.position = scene.rules, scene.position
        self.referee = referee_for(self.rules)
        self.piles = self.referee.piles

    def on(self, place: Place) -> tuple[str, ...]:
        """What is written on the stock, or in an empty pile to say what it takes."""
        position = self.position
        if place == STOCK:
            return self._on_stock()
        if (awaited := interaction_for(self.referee).awaited(position, place)) is not None:
            return ("2" if awaited[1:] else self.look.name(awaited[0]) if awaited else "×",)
        if not self.piles.at[place].collects and (rank := self.piles.starting_rank(place, position.base)):
            # The base is not known until the card that sets it has been named.
            return ("?" if (UNSEEN,) in position.foundations else RANK_LABELS[rank],)
        return ("out",) if place == DISCARD else ()

    def remark(self, place: Place) -> str:
        """The quiet half of a label: an hour, or a count that the pile does not show."""
        if self.rules.family is Family.CLOCK:
            return RANK_LABELS[(place.slot or 0) + 1]
        if place.area is Area.FOUNDATION and self.rules.foundations:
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
        width, height = self.scene.seats[STOCK].size
        word, count = self.scene.pass_on_stock
        lines = (state, word, count if len(count) <= width - 2 else count.replace(" of ", "/"))
        # On the smallest cards the pass takes the place of a sign, but not of a number.
        return lines if height > 4 or self.position.stock else lines[1:] if state == "↻" else lines[:1]

    def _course_remark(self, place: Place) -> str:
        """The rank that a foundation takes next, where that is hard to work out, or else the one on which it ends."""
        course, pile = self.rules.courses[place.slot or 0], self.position.pile(place)
        lap = course.lap(self.rules.ranks)
        if len(lap) == 1 or len(pile) == len(lap) * course.laps:
            return ""
        if self.piles.needs_choice_of_foundation:
            return f"{RANK_LABELS[lap[len(pile) % len(lap)]]}?"
        return self.look.spell(f"…{RANK_LABELS[course.last]}")
